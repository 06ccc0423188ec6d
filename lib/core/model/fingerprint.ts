import * as z from 'zod';
import { pageTableSchema } from './page-table.ts';
import { resultSchema } from './result.ts';
import { boxShape, sizeShape } from './stored-shapes.ts';

/** A line near the top or the bottom of its page. */
const boundaryLineSchema = z.object({
  ...boxShape,
  /** Index into the page's lines. */
  line: z.number(),
  class: resultSchema.shape.lines.element.shape.class,
  text: z.string(),
  size: z.number(),
  bold: z.boolean(),
});

const valueKindSchema = z.enum(['number', 'date', 'text']);

/** Statistics of the body cells of one column. */
const columnProfileSchema = z.object({
  /** The x-extent of its text, or the column edges if it is empty. */
  left: z.number(),
  right: z.number(),
  /** Number of body rows in which a non-empty cell starts in this column. */
  filledCount: z.number(),
  /** Set only if most of its cells have the same kind. */
  kind: valueKindSchema.optional(),
  /** Set if one of its cells spans several rows. */
  hasRowSpan: z.literal(true).optional(),
  /** For a column of numbers, their sum in units of the last digit. */
  digitSum: z.number().optional(),
});

const boundaryRowSchema = z.object({
  /** Cell text by column, '' where no cell starts. A long text is truncated in the middle. */
  texts: z.array(z.string()).readonly(),
  bold: z.boolean(),
  /** The cells that span several columns. */
  colSpanCells: z.array(z.object({ col: z.number(), span: z.number() })).readonly(),
  /** The cells that span several rows and cover this row, including those that start above it. */
  rowSpanCells: z.array(z.object({ row: z.number(), col: z.number(), text: z.string() })).readonly(),
  /** By column, the number of additional characters that fit on the cell's last printed line. */
  freeCharacterCounts: z.array(z.number()).readonly(),
});

/** One of a page's first or last tables. */
const boundaryTableSchema = z.object({
  ...boxShape,
  ...pageTableSchema.pick({ columnEdges: true, headerRows: true, ruling: true, size: true, font: true }).shape,
  /** Index of the table's placeholder line. */
  line: z.number(),
  forced: z.boolean().optional(),
  caption: z.string().optional(),
  notes: z.array(z.string()).readonly(),
  /** Equal for tables with the same text in the same cells. */
  digest: z.number(),
  rowCount: z.number(),
  columns: z.array(columnProfileSchema).readonly(),
  /** Its first and its last rows, from top to bottom. A short table has the same rows in both. */
  firstRows: z.array(boundaryRowSchema).readonly(),
  lastRows: z.array(boundaryRowSchema).readonly(),
  /** Number of the page's lines and tables above and below the table, including those that the fingerprint omits. */
  itemCountAbove: z.number(),
  itemCountBelow: z.number(),
});

/**
 * The top and bottom of a page, as plain JSON: the only input of join planning. Boxes are in layout coordinates, in
 * which most text is unrotated.
 */
export const fingerprintSchema = z.object({
  ...sizeShape,
  page: z.number(),
  complete: z.boolean(),
  /** Both lists are in reading order. */
  lines: z.array(boundaryLineSchema).readonly(),
  tables: z.array(boundaryTableSchema).readonly(),
});

export type BoundaryLine = Readonly<z.infer<typeof boundaryLineSchema>>;
export type ValueKind = z.infer<typeof valueKindSchema>;
export type ColumnProfile = Readonly<z.infer<typeof columnProfileSchema>>;
export type BoundaryRow = Readonly<z.infer<typeof boundaryRowSchema>>;
export type BoundaryTable = Readonly<z.infer<typeof boundaryTableSchema>>;
export type Fingerprint = Readonly<z.infer<typeof fingerprintSchema>>;
