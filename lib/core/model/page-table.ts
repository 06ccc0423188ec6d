import * as z from 'zod';
import { boxShape, rotationSchema } from './stored-shapes.ts';

/** A table cell. Its box is its extent in the grid, not the bounding box of its text. */
const pageCellSchema = z.object({
  ...boxShape,
  row: z.number(),
  col: z.number(),
  rowSpan: z.number(),
  colSpan: z.number(),
  /**
   * Printed lines are separated by line feeds. Empty only for a merged cell with no text; other empty cells are
   * omitted.
   */
  text: z.string(),
  /** The x-extent of the text, from which its alignment is derived. */
  textLeft: z.number(),
  textRight: z.number(),
  bold: z.boolean(),
  /** Indentation level, from 0. */
  indent: z.number(),
  /** The lowest confidence among its glyphs, if they were read by OCR. */
  confidence: z.number().optional(),
});

/** A table, or a fragment of a table, on one page. */
export const pageTableSchema = z.object({
  ...boxShape,
  /**
   * Ascending, with one more entry than there are columns; likewise `rowEdges`. For a table that is rotated within its
   * layout, the edges are those of the unrotated table.
   */
  columnEdges: z.array(z.number()).readonly(),
  rowEdges: z.array(z.number()).readonly(),
  /** Set if the table is rotated within its layout. */
  rotation: rotationSchema.optional(),
  /** By row, then by column. */
  cells: z.array(pageCellSchema).readonly(),
  headerRows: z.number(),
  /** Set if an override made this table. */
  forced: z.boolean().optional(),
  ruling: z.enum(['grid', 'rows', 'columns', 'none']),
  /** Set if its structure scored low. */
  isUncertain: z.boolean().optional(),
  /** The size and name of the table's most common font. */
  size: z.number(),
  font: z.string(),
  /** `caption`, `unit` and `notes` also remain in the page's lines. */
  caption: z.string().optional(),
  unit: z.string().optional(),
  /** The sentence that introduces a table without a caption. */
  introduction: z.string().optional(),
  notes: z.array(z.string()).readonly(),
});

export type PageCell = Readonly<z.infer<typeof pageCellSchema>>;
export type PageTable = Readonly<z.infer<typeof pageTableSchema>>;
