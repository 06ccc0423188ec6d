import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod';
import { hasBuiltinPrefix, type TemplateOption } from '../core/model/builtin-templates.ts';
import { MAX_TEMPLATE_COUNT } from '../core/model/limits.ts';
import { type Options, optionsSchema, parseJson, parseOptions } from '../core/model/options.ts';
import { type Overrides, overridesSchema } from '../core/model/overrides.ts';
import { builtinNameSchema, templateSchema } from '../core/model/template.ts';
import { describeError } from './messages.ts';
import { UsageError } from './usage-error.ts';

/**
 * Rejects control characters: in JSON, an unescaped backslash in a Windows path can form an escape such as a line feed.
 */
const pathSchema = z
  .string()
  .trim()
  .min(1)
  .refine((text) => !/\p{Cc}/u.test(text), 'a backslash must be doubled; / will do too');

export const configSchema = optionsSchema
  .extend({
    input_dir: pathSchema.optional().describe('The directory to convert when the command names none.'),
    output_dir: pathSchema.optional().describe('The output directory. By default, the directory of each PDF.'),
    templates: z
      .array(z.union([pathSchema, templateSchema]))
      .max(MAX_TEMPLATE_COUNT)
      .optional()
      .describe('Templates, paths of files that hold one, or "builtin:bank-statement" and "builtin:invoice".'),
    overrides: z
      .union([pathSchema, overridesSchema])
      .optional()
      .describe('Corrections to tables, joins and cells, or the path of a file that holds them.'),
  })
  .meta({ title: 'sheetlift config.json' });

export interface Config {
  readonly inputDir?: string | undefined;
  readonly outputDir?: string | undefined;
  readonly options: Options;
}

export function readJson(file: string): unknown {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (cause) {
    throw new UsageError(`${file} cannot be read: ${describeError(cause)}.`, { cause });
  }
  return parseJson(bytes, file);
}

/** Returns the built-in template that `reference` names, or else the template in the file at that path. */
export const readTemplate = (reference: string): TemplateOption =>
  hasBuiltinPrefix(reference)
    ? parseOptions(reference, reference, builtinNameSchema)
    : parseOptions(readJson(reference), reference, templateSchema);

export const readOverrides = (file: string): Overrides => parseOptions(readJson(file), file, overridesSchema);

/** Returns true if `value` has keys but none of sheetlift's. Many other programs also use a `config.json`. */
export function isForeignConfig(value: unknown): boolean {
  const keys = Object.keys(value ?? {}).filter((key) => key !== '$schema');
  return keys.length > 0 && !keys.some((key) => Object.hasOwn(configSchema.shape, key.trim().toLowerCase()));
}

/** Validates `value`, and resolves relative paths against the directory of `file`. */
export function parseConfig(value: unknown, file: string): Config {
  const { input_dir, output_dir, templates, overrides, ...options } = parseOptions(value, file, configSchema);
  const resolvePath = (path: string): string => {
    const expanded = path.replaceAll('\\', '/').replace(/^~(?=\/|$)/, homedir);
    return isAbsolute(expanded) ? expanded : join(dirname(file), expanded);
  };
  return {
    inputDir: input_dir && resolvePath(input_dir),
    outputDir: output_dir && resolvePath(output_dir),
    options: {
      ...options,
      overrides: typeof overrides === 'string' ? readOverrides(resolvePath(overrides)) : overrides,
      templates: templates?.map((template) =>
        typeof template === 'string'
          ? readTemplate(hasBuiltinPrefix(template) ? template : resolvePath(template))
          : template,
      ),
    },
  };
}
