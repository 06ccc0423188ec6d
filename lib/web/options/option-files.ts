import type { TemplateOption } from '../../core/model/builtin-templates.ts';
import type { Options } from '../../core/model/options.ts';
import type { Template } from '../../core/model/template.ts';
import { throwUnreachable } from '../service/request.ts';

export const OPTION_FILE_TYPES = '.json,.jsonc,application/json';

export const isOptionFile = ({ name }: File): boolean => /\.jsonc?$/i.test(name);

const getTemplateName = (template: TemplateOption): string => (typeof template === 'string' ? template : template.name);

/**
 * Reads, validates and merges `files`. The validator is imported lazily, since it is larger than the rest of the bundle.
 */
export async function readOptionFiles(files: readonly File[]): Promise<Options> {
  const { parseOptionFile } = await import('./parse-option-file.ts').catch(throwUnreachable);
  const readFile = async (file: File): Promise<Options> =>
    parseOptionFile(new Uint8Array(await file.arrayBuffer()), file.name);
  return (await Promise.all(files.map(readFile))).reduce(mergeOptions, {});
}

/** Returns `options` updated with `loaded`. A loaded template replaces only a template of the same name. */
export function mergeOptions(options: Options, loaded: Options): Options {
  const templates = [...(options.templates ?? []), ...(loaded.templates ?? [])];
  const templatesByName = new Map(templates.map((template) => [getTemplateName(template), template]));
  return { ...options, ...loaded, templates: templates.length > 0 ? [...templatesByName.values()] : undefined };
}

/** Formats `templates` as JSON for editing, with each list of labels on one line. */
export function formatTemplates(templates: readonly Template[]): string {
  if (templates.length === 0) return '';
  const strippedTemplates = templates.map((template) => ({ ...template, $schema: undefined }));
  const text = JSON.stringify(strippedTemplates.length === 1 ? strippedTemplates[0] : strippedTemplates, null, 2);
  return text.replace(/\[\n(?: +".*",?\n)+ +\]/g, (list) => list.replace(/,\n +/g, ', ').replace(/\n +/g, ''));
}
