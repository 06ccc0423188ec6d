import type { Box, Size } from '../geometry/box.ts';
import type { Warning } from './result.ts';

/** 0xRRGGBB, composited on a white background. A pattern or a gradient is a middle grey. */
export type Colour = number;

export const WHITE: Colour = 0xffffff;

export interface Font {
  /** The font name without any subset prefix. */
  readonly name: string;
  readonly bold: boolean;
  readonly italic: boolean;
}

/**
 * Fraction of a glyph's box above its baseline. It is the same for all fonts, since their own metrics are often wrong.
 */
export const ASCENT_RATIO = 0.8;

/** One character, or the characters of a ligature. Its box is as long as its advance and one em high. */
export interface Glyph extends Box {
  /**
   * A space that the PDF draws is `' '`. Symbol fonts are mapped to the symbol displayed, such as `☐`, `☑` or `•`. A
   * glyph without a Unicode mapping is U+FFFD.
   */
  readonly text: string;
  /** The font size (one em), in points. */
  readonly size: number;
  /** The direction of writing, in whole degrees clockwise from 0 to 359. */
  readonly angle: number;
  readonly font: Font;
  readonly colour: Colour;
  /** Whether a clip path cuts its text off here, as the edge of a spreadsheet's cell does. */
  readonly isCutOff?: boolean;
  /** From 0 to 1. Only a glyph that was read by OCR has it. */
  readonly confidence?: number;
}

/** A straight horizontal or vertical line, stroked or filled. Its box is as thick as the line. It may be white. */
export interface Rule extends Box {
  readonly horizontal: boolean;
  readonly colour: Colour;
}

/**
 * A filled axis-aligned rectangle, with square or rounded corners, that is not a rule. White fills on a grey background
 * are inputs.
 */
export interface Fill extends Box {
  readonly colour: Colour;
}

/**
 * The bounding box of a path with curves or slanted lines, such as part of a chart, a radio button or a drawn check
 * mark.
 */
export interface Shape extends Box {
  readonly filled: boolean;
  readonly curved: boolean;
}

/** One visible control of a fillable form. Each button of a radio group is one. */
export interface Widget extends Box {
  readonly kind: 'text' | 'checkbox' | 'radio' | 'list' | 'signature';
  readonly name: string;
  readonly tooltip?: string;
  /** The text displayed or selected; for a checkbox, the name of its "on" state. */
  readonly value?: string;
  readonly ticked?: boolean;
  readonly options?: readonly string[];
  readonly maxLength?: number;
  readonly comb?: boolean;
  readonly multiline?: boolean;
  readonly required?: boolean;
  readonly readOnly?: boolean;
  /** The source of its format action, such as `AFDate_FormatEx("dd.mm.yyyy");`. */
  readonly formatAction?: string;
}

/** An image as displayed. */
export interface PageImage extends Box {
  /** The number of samples across the image and down it, in its own orientation. */
  readonly pixelWidth?: number;
  readonly pixelHeight?: number;
}

/**
 * An element of a tagged PDF's structure tree that has text on the page. Elements that only group or style, such as
 * `Sect`, `TBody` and `Span`, are replaced by their children.
 */
export interface Tag {
  /** One of Table, TR, TH, TD, H, H1 to H6, Title, Caption, TOC, TOCI, L, LI, P, Figure, Formula and Note. */
  readonly role: string;
  /** The bounding box of its glyphs on this page. Only an empty cell has none. */
  readonly box?: Box;
  /** In drawing order, except that the cells of a row are in logical order. */
  readonly children: readonly Tag[];
  /** Only on a cell, and only if above 1. */
  readonly rowSpan?: number;
  readonly colSpan?: number;
}

/**
 * The visible content of one page as displayed, with rotation and crop applied. Glyphs and fills are in drawing order,
 * except for a scan's text and thin strips of shading, which come last.
 */
export interface PageContent extends Size {
  readonly number: number;
  /** Excludes hidden text and overprinted copies, but includes a scan's invisible text. */
  readonly glyphs: readonly Glyph[];
  readonly rules: readonly Rule[];
  readonly fills: readonly Fill[];
  readonly shapes: readonly Shape[];
  readonly images: readonly PageImage[];
  readonly widgets: readonly Widget[];
  /** The roots of the page's part of the structure tree. */
  readonly tags?: readonly Tag[];
  /** The boxes of text that the PDF marks as not being content, such as running headers. */
  readonly artifacts?: readonly Box[];
  /** Present if OCR read any of the page. Its boxes are then those of the page rotated anticlockwise by `skew` degrees. */
  readonly ocr?: { readonly skew: number };
  readonly warnings: readonly Warning[];
  /** False if some of the page could not be read. */
  readonly complete: boolean;
}
