import * as z from 'zod';
import { BUILTIN_NAMES, expandTemplates, type TemplateOption } from './builtin-templates.ts';
import { createKeywordSchema } from './keyword-schema.ts';
import { MAX_FIELD_LABEL_COUNT, MAX_TEMPLATE_COUNT, MAX_TEMPLATE_FIELD_COUNT } from './limits.ts';

const FIELD_TYPES = ['text', 'number', 'date', 'boolean', 'choice'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

const label = z
  .string()
  .trim()
  .refine((text) => /^$|[\p{L}\p{N}\p{S}%#]/u.test(text), 'expected a label as it is printed');
const labels = z.array(label).min(1).max(MAX_FIELD_LABEL_COUNT, { abort: true });

const MAX_PATTERN_LENGTH = 500;

function isRegularExpression(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

const fieldSchema = z.strictObject({
  labels: labels.optional().describe('The printed labels that name the value. If several do, the first listed wins.'),
  minus: labels.optional().describe('Labels under which a number is negative, such as "Withdrawal".'),
  minusSections: labels.optional().describe('In a rows template: headings under which a number is negative.'),
  pattern: z
    .string()
    .min(1)
    .max(MAX_PATTERN_LENGTH)
    .refine(isRegularExpression, 'expected a regular expression')
    .optional()
    .describe('A regular expression that picks the value out of the text: its first group, or else its whole match.'),
  type: createKeywordSchema(FIELD_TYPES).optional().describe('By default, text.'),
  required: z.boolean().optional().describe('Whether a record without this value has a problem.'),
  shared: z.boolean().optional().describe('The value is printed once for many records, as an account number is.'),
  fillDown: z.boolean().optional().describe('In a rows template: an empty cell stands for the value above it.'),
});

type ValueParser = (text: string) => unknown;

export type TemplateField = z.infer<typeof fieldSchema> & { parse?: ValueParser | undefined };

export interface Template {
  $schema?: string | undefined;
  name: string;
  kind: 'rows' | 'pairs';
  fields: Record<string, TemplateField>;
}

type FieldRule = readonly [key: string, breaks: (field: TemplateField, template: Template) => unknown, message: string];

const FIELD_RULES: readonly FieldRule[] = [
  ['labels', ({ labels, minus }) => !labels && !minus, 'missing, expected a list in [ ]'],
  [
    'labels',
    ({ labels, shared }, { kind }) => labels?.includes('') && (shared || kind !== 'rows'),
    'must not be empty',
  ],
  ['minus', ({ minus, type }) => minus && type !== 'number', 'needs "type": "number"'],
  ['minus', ({ minus, labels }) => minus?.some((text) => labels?.includes(text)), 'repeats one of the labels'],
  ['minusSections', ({ minusSections, type }) => minusSections && type !== 'number', 'needs "type": "number"'],
  [
    'minusSections',
    ({ minusSections, shared }, { kind }) => minusSections && (shared || kind !== 'rows'),
    'is only for a column',
  ],
  ['fillDown', ({ fillDown, shared }, { kind }) => fillDown && (shared || kind !== 'rows'), 'is only for a column'],
];

function checkFields(template: Template, context: z.RefinementCtx): void {
  const addIssue = (message: string, ...path: string[]): void =>
    context.addIssue({ code: 'custom', message, path: ['fields', ...path] });
  const fields = Object.entries(template.fields);
  if (fields.length > MAX_TEMPLATE_FIELD_COUNT) addIssue(`expected at most ${MAX_TEMPLATE_FIELD_COUNT} fields`);
  if (fields.every(([, field]) => field.shared)) addIssue('expected at least one field that is not shared');
  for (const [name, field] of fields) {
    if (!name.trim()) addIssue('a field needs a name');
    for (const [key, isViolated, message] of FIELD_RULES) if (isViolated(field, template)) addIssue(message, name, key);
  }
}

const createTemplateSchema = (field: z.ZodType<TemplateField>): z.ZodType<Template> =>
  z
    .strictObject({
      $schema: z.string().optional(),
      name: z.string().trim().min(1).describe('Names the records, and their sheet.'),
      kind: createKeywordSchema(['rows', 'pairs']).describe(
        'A record for each row of a table, or for each set of labelled values.',
      ),
      fields: z.record(z.string(), field),
    })
    .superRefine(checkFields);

export const templateSchema = createTemplateSchema(fieldSchema).meta({ title: 'sheetlift template' });

/** Schema of a template defined in code, whose fields may have a `parse` function. */
export const codedTemplateSchema = createTemplateSchema(
  fieldSchema.extend({
    parse: z.custom<ValueParser>((value) => typeof value === 'function', 'expected a function').optional(),
  }),
);

/** It tests the type first, so that an error in a template object is not reported as an unknown name. */
export const builtinNameSchema = z.string().meta({ enum: BUILTIN_NAMES }).pipe(z.enum(BUILTIN_NAMES));

/**
 * Returns the schema of a list of `template` and built-in names. The names must be unique, since records identify their
 * template by name.
 */
export const createTemplateListSchema = (template: z.ZodType<Template>): z.ZodType<TemplateOption[]> =>
  z
    .array(z.union([builtinNameSchema, template]))
    .max(MAX_TEMPLATE_COUNT, { abort: true })
    .superRefine((templates, context) => {
      const usedNames = new Set<string>();
      for (const [index, item] of templates.entries()) {
        const names = expandTemplates([item]).map(({ name }) => name);
        const path = typeof item === 'string' ? [index] : [index, 'name'];
        if (names.some((name) => usedNames.has(name)))
          context.addIssue({ code: 'custom', message: 'an earlier template has this name', path });
        for (const name of names) usedNames.add(name);
      }
    });
