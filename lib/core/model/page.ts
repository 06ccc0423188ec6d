import * as z from 'zod';
import { pageTableSchema } from './page-table.ts';
import { resultSchema } from './result.ts';
import { boxShape, rotationSchema, sizeShape } from './stored-shapes.ts';

/** A span of text of one class outside the tables, or the placeholder of a table. */
const pageLineSchema = z.object({
  ...boxShape,
  class: resultSchema.shape.lines.element.shape.class,
  /** The reason code for `class`, such as `numbered-heading`. */
  reason: z.string(),
  text: z.string(),
  /** `text` without its number and fill marks. */
  content: z.string(),
  number: z.string().optional(),
  size: z.number(),
  bold: z.boolean(),
  /** For class `table`, the index into the page's tables. */
  table: z.number().optional(),
});

/** A heading as detected on its own page. Its level is resolved over the whole document. */
const pageSectionSchema = z.object({
  ...boxShape,
  /** Indexes into the page's lines. */
  lines: z.array(z.number()).readonly(),
  number: z.string().optional(),
  title: z.string(),
  hint: z.string().optional(),
  size: z.number(),
  bold: z.boolean(),
  italic: z.boolean().optional(),
  capitals: z.boolean().optional(),
  /** Set if the whole document decides whether this is a heading. `logOdds` are from its page alone. */
  candidate: z.object({ logOdds: z.number(), reason: z.string(), styleKey: z.string() }).optional(),
});

const pageFieldSchema = z.object({
  ...boxShape,
  ...resultSchema.shape.fields.element.omit({ page: true, box: true, section: true }).shape,
  /** Index into the page's sections. Without one, the field belongs to the last section of an earlier page. */
  section: z.number().optional(),
});

/** Words on one baseline with no gutter between them, whatever line or cell they belong to. */
const pagePhraseSchema = z.object({
  baseline: z.number(),
  size: z.number(),
  bold: z.boolean(),
  /** The text, left edge and right edge of each word, from left to right. */
  words: z.array(z.tuple([z.string(), z.number(), z.number()])).readonly(),
});

/** The output of the page stage, as plain JSON. Boxes are in layout coordinates, in which most text is unrotated. */
export const pageSchema = z.object({
  ...sizeShape,
  number: z.number(),
  /** Rotating a box by this angle gives its position on the page as displayed. */
  rotation: rotationSchema,
  /** In reading order, like the lists below. */
  lines: z.array(pageLineSchema).readonly(),
  tables: z.array(pageTableSchema).readonly(),
  sections: z.array(pageSectionSchema).readonly(),
  fields: z.array(pageFieldSchema).readonly(),
  /** The font size of the page's prose. */
  bodySize: z.number().optional(),
  /** Present only if `PageOptions.keepsPhrases` is set. */
  phrases: z.array(pagePhraseSchema).readonly().optional(),
  /** Present if OCR read any of the page. Boxes are also rotated clockwise by `skew` degrees to be displayed. */
  ocr: z.object({ skew: z.number() }).optional(),
  /** Whether any of its fields has a widget. */
  fillable: z.boolean().optional(),
  /** The indexes of the table overrides that matched on this page. */
  matchedOverrides: z.array(z.number()).readonly().optional(),
  warnings: z.array(resultSchema.shape.warnings.element).readonly(),
  complete: z.boolean(),
});

/**
 * The pages that were read. They may be stored on disk, so callers should retain only the few that they are processing.
 */
export interface Pages {
  /** Ascending. */
  readonly numbers: readonly number[];
  get(pageNumber: number): Page;
}

export type PageLine = Readonly<z.infer<typeof pageLineSchema>>;
export type PageSection = Readonly<z.infer<typeof pageSectionSchema>>;
export type PageField = Readonly<z.infer<typeof pageFieldSchema>>;
export type PagePhrase = Readonly<z.infer<typeof pagePhraseSchema>>;
export type Page = Readonly<z.infer<typeof pageSchema>>;
