import type { Box, Rotation, Size } from '../geometry/box.ts';
import type { Colour, Fill, Font, Rule, Shape, Tag, Widget } from './page-content.ts';

export interface Word extends Box {
  /** In reading order, with raised footnote marks as Unicode superscripts. */
  readonly text: string;
  /** A `leader` is a sequence of dots or underscores; a `tick` is a checkbox or check mark character. */
  readonly kind: 'text' | 'leader' | 'tick';
  readonly baseline: number;
  readonly size: number;
  readonly font: Font;
  readonly colour: Colour;
  /** Relative to the rest of the page: non-zero for a rotated heading. */
  readonly rotation: Rotation;
  /** True if a space character separates this word from the word to its left. */
  readonly spaced: boolean;
}

/** Words on one baseline, with neither a gutter nor a rule between them. */
export interface Phrase extends Box {
  /** From left to right. */
  readonly words: readonly Word[];
  readonly text: string;
  readonly baseline: number;
  readonly size: number;
  readonly bold: boolean;
  readonly rotation: Rotation;
}

/** A page's text as words and phrases, with the page rotated so that most of its text is unrotated. */
export interface Layout extends Size {
  readonly number: number;
  /** Rotating the layout by this angle gives the page as displayed. */
  readonly rotation: Rotation;
  /** The most common font size on the page, in points. */
  readonly em: number;
  /** From top to bottom, and on one baseline from left to right. */
  readonly phrases: readonly Phrase[];
  /** Slanted text, or text overlaid across the page. It is not part of `phrases`. */
  readonly watermarks: readonly Phrase[];
  /** Dashes and collinear adjacent segments are merged. */
  readonly rules: readonly Rule[];
  readonly fills: readonly Fill[];
  readonly shapes: readonly Shape[];
  readonly images: readonly Box[];
  readonly widgets: readonly Widget[];
  /** Empty for an untagged page. */
  readonly tags: readonly Tag[];
  /** The boxes of text that the PDF marks as not being content. */
  readonly artifacts: readonly Box[];
}
