import * as z from 'zod';

const page = z.int().min(1);
const index = z.int().min(0);
const box = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .describe('Left, top, right and bottom, in points on the page as displayed.');

const source = z.object({
  name: z.string(),
  pages: index,
  sha256: z.string(),
  selectedPages: z
    .string()
    .optional()
    .describe('The pages that were read, such as "2-3,7", if the option `pages` left out any.'),
});

const lineClass = z.enum(['section', 'input', 'hint', 'table', 'furniture', 'other']);

const line = z.object({
  page,
  box,
  class: lineClass,
  number: z.string().optional(),
  content: z.string().optional().describe('The text less its number and fill marks.'),
  text: z.string().optional(),
  reason: z.string().optional().describe('Why the line has its class.'),
  table: index.optional().describe('For class "table", the index of the table that stands here.'),
});

const section = z.object({
  page,
  box,
  number: z.string().optional(),
  title: z.string(),
  level: z.int().min(1),
  hint: z.string().optional(),
});

const field = z.object({
  page,
  box,
  section: index.optional(),
  number: z.string().optional(),
  label: z.string(),
  group: z.string().optional().describe('The question that several fields answer together.'),
  type: z.enum(['text', 'number', 'date', 'checkbox', 'choice', 'signature']),
  options: z.array(z.string()).optional(),
  maxLength: z.int().min(1).optional(),
  format: z.string().optional(),
  unit: z.string().optional(),
  required: z.boolean().optional(),
  hint: z.string().optional(),
  condition: z.string().optional(),
  repeats: z.int().min(2).optional(),
  value: z.string().optional().describe('What was filled in. A ticked checkbox has "☑"; a choice, its ticked options.'),
  ticked: z.array(z.string()).optional().describe('The ticked options of a choice, one by one.'),
});

const cell = z.object({
  page,
  box,
  row: index,
  col: index,
  rowSpan: z.int().min(1).optional(),
  colSpan: z.int().min(1).optional(),
  indent: z.int().min(1).optional(),
  text: z.string(),
  type: z.enum(['text', 'number', 'date']),
  value: z.union([z.number(), z.string()]).optional().describe('12.5% is 0.125; a date is "2024-01-31".'),
  confidence: z.number().min(0).max(1).optional().describe('Only on a cell that was read by OCR.'),
  corrected: z.literal(true).optional().describe('Only on a cell whose text an override set.'),
  uncertain: z.literal(true).optional().describe('A number that stays text, since OCR may have misread it.'),
});

const join = z.object({ after: page, score: z.number(), reasons: z.array(z.string()) });

const table = z.object({
  pages: z.array(page),
  name: z.string().optional().describe('The caption, or else the sentence or the heading that introduces the table.'),
  caption: z.string().optional(),
  unit: z.string().optional(),
  notes: z.array(z.string()),
  headerRows: index,
  duplicateOf: index.optional(),
  cells: z.array(cell),
  joins: z.array(join),
});

const problem = z.object({
  code: z.string(),
  field: z.string(),
  message: z.string(),
  text: z.string().optional().describe('The value as printed.'),
  page: page.optional(),
  box: box.optional(),
});

const record = z.object({
  template: z.string(),
  page,
  table: index.optional(),
  row: index.optional(),
  box: box.optional(),
  values: z.record(z.string(), z.unknown()),
  problems: z.array(problem),
});

const check = z.object({
  kind: z.enum(['column-total', 'row-total', 'running-balance', 'statement-balance', 'invoice-total']),
  passed: z.boolean(),
  table: index.optional(),
  page,
  row: index.optional(),
  col: index.optional(),
  box: box.optional(),
  label: z.string().optional().describe('What was checked: the label of a total, an account or an invoice number.'),
  printed: z.number(),
  computed: z.number().describe('What the other amounts add up to.'),
});

const warning = z.object({
  code: z.string(),
  page: page.optional(),
  table: index.optional(),
  row: index.optional().describe('The row of `table` in which a check failed.'),
  col: index.optional().describe('The column of `table` whose cells stay text, or in which a check failed.'),
  template: z.string().optional().describe('The name of the template that matched nothing.'),
  override: z.string().optional().describe('The key of the override that matched nothing, such as "cells[0]".'),
  message: z.string(),
});

export const resultSchema = z
  .object({
    version: z.literal(1),
    complete: z.boolean(),
    source,
    title: z.string().optional().describe('The title of the document. Its lines have the reason "title".'),
    language: z.string().optional(),
    ocrPages: z.array(page).optional().describe('The pages of which OCR read all or part.'),
    lines: z.array(line),
    sections: z.array(section),
    fields: z.array(field),
    tables: z.array(table),
    records: z.array(record),
    checks: z.array(check).default([]).describe('Absent only from results that an earlier release stored.'),
    warnings: z.array(warning),
  })
  .meta({ title: 'sheetlift result' });

export type Result = z.infer<typeof resultSchema>;
export type ResultBox = z.infer<typeof box>;
export type Source = z.infer<typeof source>;
export type LineClass = z.infer<typeof lineClass>;
export type Line = z.infer<typeof line>;
export type Section = z.infer<typeof section>;
export type Field = z.infer<typeof field>;
export type Cell = z.infer<typeof cell>;
export type Join = z.infer<typeof join>;
export type Table = z.infer<typeof table>;
export type Problem = z.infer<typeof problem>;
export type ResultRecord = z.infer<typeof record>;
export type Check = z.infer<typeof check>;
export type Warning = z.infer<typeof warning>;
