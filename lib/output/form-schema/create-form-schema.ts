import { MULTIPLE_CHOICE } from '../../core/language/multiple-choice.ts';
import type { Field, Result } from '../../core/model/result.ts';
import { buildFormTree, type FormNode, type GroupNode, type SectionNode } from './form-tree.ts';
import { assignKeys } from './property-keys.ts';

/** What the printed form shows and JSON Schema has no keyword for. */
export type FormAnnotation = Pick<Field, 'page'> &
  Partial<Pick<Field, 'number' | 'type' | 'format' | 'unit' | 'maxLength' | 'condition'>>;

/** The keywords of JSON Schema 2020-12 that a form's schema and its subschemas use. */
export interface FormSchema {
  $schema?: string;
  title?: string;
  description?: string;
  type: 'object' | 'array' | 'string' | 'number' | 'boolean';
  format?: 'date';
  enum?: string[];
  maxLength?: number;
  items?: FormSchema;
  maxItems?: number;
  minItems?: number;
  uniqueItems?: true;
  properties?: Record<string, FormSchema>;
  required?: string[];
  additionalProperties?: false;
  'x-form'?: FormAnnotation;
}

/** Day, month and year. */
const FULL_DATE_PART_COUNT = 3;

/** Returns the JSON Schema of the answers to the form that `result` describes. It contains no filled-in value. */
export function createFormSchema(result: Pick<Result, 'title' | 'source' | 'sections' | 'fields'>): FormSchema {
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: result.title ?? result.source.name,
    ...createObjectSchema(buildFormTree(result.sections, result.fields)),
  };
}

function createObjectSchema(nodes: readonly FormNode[]): FormSchema {
  const entries = [...assignKeys(nodes)];
  const required = entries.flatMap(([key, node]) => (isRequired(node) ? key : []));
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([key, node]) => [key, createNodeSchema(node)])),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

/** A field with a condition is required only of some applicants. A grid may have no rows. */
function isRequired(node: FormNode): boolean {
  if (node.kind === 'field') return node.field.required === true && !node.field.condition;
  return !(node.kind === 'group' && node.repeats) && node.children.some(isRequired);
}

function createNodeSchema(node: FormNode): FormSchema {
  if (node.kind === 'section') return createSectionSchema(node);
  return node.kind === 'group' ? createGroupSchema(node) : createFieldSchema(node.field);
}

function createSectionSchema({ section: { title, hint, page, number }, children }: SectionNode): FormSchema {
  return {
    title,
    ...(hint && { description: hint }),
    'x-form': { page, ...(number && { number }) },
    ...createObjectSchema(children),
  };
}

function createGroupSchema({ title, repeats, children }: GroupNode): FormSchema {
  const annotations = { title, 'x-form': { page: children[0].field.page } };
  const objectSchema = createObjectSchema(children);
  return { ...annotations, ...(repeats ? { type: 'array', maxItems: repeats, items: objectSchema } : objectSchema) };
}

function createFieldSchema(field: Field): FormSchema {
  const { label, hint, page, number, type, format, unit, maxLength, condition } = field;
  const valueSchema = createValueSchema(field);
  return {
    title: label,
    ...(hint && { description: hint }),
    ...valueSchema,
    'x-form': {
      page,
      ...(number && { number }),
      type,
      ...(format && { format }),
      ...(unit && { unit }),
      ...(maxLength && !valueSchema.maxLength && { maxLength }),
      ...(condition && { condition }),
    },
  };
}

function createValueSchema(field: Field): FormSchema {
  const { type, format, maxLength, options } = field;
  switch (type) {
    case 'checkbox':
      return { type: 'boolean' };
    case 'number':
      return { type: 'number' };
    case 'date':
      return { type: 'string', ...(isFullDateFormat(format) && { format: 'date' }) };
    case 'choice': {
      const optionSchema: FormSchema = { type: 'string', ...(options?.length && { enum: [...new Set(options)] }) };
      if (!allowsSeveralOptions(field)) return optionSchema;
      return { type: 'array', items: optionSchema, uniqueItems: true, ...(field.required && { minItems: 1 }) };
    }
    case 'text':
    case 'signature':
      return { type: 'string', ...(maxLength && { maxLength }) };
  }
}

/** Returns false for a `format` such as `MM/YYYY`, which lacks the day or the year. */
function isFullDateFormat(format: string | undefined): boolean {
  const words = format?.toLowerCase().match(/\p{L}+/gu);
  return !words || new Set(words.length > 1 ? words : words[0]).size >= FULL_DATE_PART_COUNT;
}

/** Returns true if the form's wording, or the ticks of a filled form, show that the options are not exclusive. */
function allowsSeveralOptions({ label, group, hint, repeats, ticked = [] }: Field): boolean {
  return (!repeats && ticked.length > 1) || MULTIPLE_CHOICE.test([group, label, hint].join('\n'));
}
