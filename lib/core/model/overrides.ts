import * as z from 'zod';
import {
  MAX_CELL_OVERRIDE_CHARACTERS,
  MAX_CELL_OVERRIDE_COUNT,
  MAX_JOIN_OVERRIDE_COUNT,
  MAX_OVERRIDE_COLUMN_EDGE_COUNT,
  MAX_PAGE_SELECTION_CHARACTERS,
  MAX_TABLE_OVERRIDE_COUNT,
} from './limits.ts';
import { isPageSelection } from './page-selection.ts';

export const pageSelectionSchema = z
  .string()
  .max(MAX_PAGE_SELECTION_CHARACTERS, { abort: true })
  .refine(isPageSelection, 'expected pages counted from 1, such as "1-3,7" or "5-"');

const pageNumberSchema = z.int().min(1, 'expected a page number, counted from 1');

const boxSchema = z
  .tuple([z.number(), z.number(), z.number(), z.number()], 'expected four numbers: [left, top, right, bottom]')
  .refine(
    ([left, top, right, bottom]) => left < right && top < bottom,
    'expected [left, top, right, bottom], with left < right and top < bottom',
  );

const tableOverrideSchema = z
  .strictObject({
    pages: pageSelectionSchema.describe('The pages to which it applies, such as "3" or "3-5".'),
    box: boxSchema.describe('Left, top, right and bottom, in points on the page as displayed.'),
    columns: z
      .array(z.number())
      .max(MAX_OVERRIDE_COLUMN_EDGE_COUNT)
      .optional()
      .describe('The edges between columns: x, or y for a table that is displayed sideways. By default, detected.'),
    headerRows: z
      .int()
      .min(0, 'expected 0 or more')
      .optional()
      .describe('The number of header rows. By default, detected.'),
    remove: z.boolean().optional().describe('If true, the box contains no table, and its text becomes lines.'),
  })
  .superRefine(({ box: [left, top, right, bottom], columns, headerRows, remove }, context) => {
    const reject = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    const areEdgesBetween = (min: number, max: number): boolean => (columns ?? []).every((x) => min < x && x < max);
    if (remove && columns) reject('columns', 'not allowed together with "remove"');
    if (remove && headerRows !== undefined) reject('headerRows', 'not allowed together with "remove"');
    if (!areEdgesBetween(left, right) && !areEdgesBetween(top, bottom))
      reject('columns', `expected the edges between columns, each inside the box: between ${left} and ${right}`);
  });

const joinOverrideSchema = z.strictObject({
  after: pageNumberSchema.describe('The page before the page break.'),
  join: z.boolean().describe('Whether the last table of that page and the first of the next are one table.'),
});

const cellOverrideSchema = z.strictObject({
  page: pageNumberSchema,
  point: z
    .tuple([z.number(), z.number()], 'expected two numbers: [x, y]')
    .describe('A point inside the cell, in points on the page as displayed.'),
  text: z.string().max(MAX_CELL_OVERRIDE_CHARACTERS).describe('The text as it would be printed. "" empties the cell.'),
});

export const overridesSchema = z
  .strictObject({
    $schema: z.string().optional(),
    tables: z.array(tableOverrideSchema).max(MAX_TABLE_OVERRIDE_COUNT).optional(),
    joins: z.array(joinOverrideSchema).max(MAX_JOIN_OVERRIDE_COUNT).optional(),
    cells: z.array(cellOverrideSchema).max(MAX_CELL_OVERRIDE_COUNT).optional(),
  })
  .meta({ title: 'sheetlift overrides', description: 'Corrections to tables, joins and cells.' });

export type Overrides = z.infer<typeof overridesSchema>;
export type TableOverride = z.infer<typeof tableOverrideSchema>;
export type JoinOverride = z.infer<typeof joinOverrideSchema>;
export type CellOverride = z.infer<typeof cellOverrideSchema>;
