import { existsSync } from 'node:fs';
import type { Options } from '../core/model/options.ts';
import type { OcrMode } from '../core/model/page-options.ts';
import type { Config } from './config.ts';
import { sanitizeForTerminal } from './messages.ts';
import { UsageError } from './usage-error.ts';

/** The flags that control how a PDF is read. */
export interface ReadFlags {
  readonly pages?: string;
  readonly password?: string;
  readonly locale?: string;
  readonly lang?: 'de' | 'en';
  readonly ocr?: OcrMode;
  readonly template?: readonly string[];
  /** The path of a file with overrides. */
  readonly overrides?: string;
  /** False with `--no-join`. */
  readonly join?: boolean;
  readonly config?: string;
}

export interface Settings {
  readonly paths: readonly string[];
  readonly outputDir: string | undefined;
  readonly options: Options;
}

const DEFAULT_CONFIG_PATH = 'config.json';

/**
 * Merges `flags` over `config.json`. The schemas are slow to load, so they are imported only if there is something to
 * validate.
 */
export async function resolveSettings(pathArguments: readonly string[], flags: ReadFlags): Promise<Settings> {
  const { inputDir, outputDir, options } = await loadConfig(pathArguments, flags.config);
  const paths = pathArguments.length === 0 && inputDir ? [inputDir] : pathArguments;
  if (paths.length === 0) {
    throw new UsageError(`Name a PDF or a directory, or set "input_dir" in ${flags.config ?? DEFAULT_CONFIG_PATH}.`);
  }
  return {
    paths,
    outputDir,
    options: {
      ...options,
      ...(await validateFlags(flags, options)),
      lang: flags.lang ?? options.lang,
      ocr: flags.ocr ?? options.ocr,
      join: flags.join === false ? false : options.join,
      password: flags.password || options.password,
    },
  };
}

async function loadConfig(pathArguments: readonly string[], explicitPath: string | undefined): Promise<Config> {
  const file = explicitPath ?? DEFAULT_CONFIG_PATH;
  if (!explicitPath && !existsSync(file)) return { options: {} };
  const { isForeignConfig, parseConfig, readJson } = await import('./config.ts');
  const value = readJson(file);
  if (explicitPath || pathArguments.length === 0 || !isForeignConfig(value)) return parseConfig(value, file);
  console.error(sanitizeForTerminal(`${file} is ignored, since it has none of sheetlift's keys.`));
  return { options: {} };
}

async function validateFlags(
  { pages, locale, template, overrides }: ReadFlags,
  configOptions: Options,
): Promise<Options> {
  if (pages === undefined && locale === undefined && !template && overrides === undefined) return {};
  const [{ parseOptions }, { readOverrides, readTemplate }] = await Promise.all([
    import('../core/model/options.ts'),
    import('./config.ts'),
  ]);
  const options = {
    pages: pages ?? configOptions.pages,
    locale: locale ?? configOptions.locale,
    templates: template?.map(readTemplate) ?? configOptions.templates,
    overrides: overrides === undefined ? configOptions.overrides : readOverrides(overrides),
  };
  return parseOptions(options, 'The command line');
}
