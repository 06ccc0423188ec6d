import './zod-without-eval.ts';
import { type Options, parseJson, parseOptions } from '../../core/model/options.ts';
import { overridesSchema } from '../../core/model/overrides.ts';
import { builtinNameSchema, createTemplateListSchema, templateSchema } from '../../core/model/template.ts';

/** A template has none of these keys. */
const OVERRIDE_KEYS = ['tables', 'joins', 'cells'];

/**
 * Parses `bytes` as overrides, one template or a list of templates, with the service's validation. A thrown error names the
 * location in `origin`.
 */
export function parseOptionFile(bytes: Uint8Array, origin: string): Options {
  const value = parseJson(bytes, origin);
  if (Array.isArray(value)) return { templates: parseOptions(value, origin, createTemplateListSchema(templateSchema)) };
  if (typeof value === 'string') return { templates: [parseOptions(value, origin, builtinNameSchema)] };
  if (OVERRIDE_KEYS.some((key) => Object.hasOwn(value ?? {}, key)))
    return { overrides: parseOptions(value, origin, overridesSchema) };
  return { templates: [parseOptions(value, origin, templateSchema)] };
}
