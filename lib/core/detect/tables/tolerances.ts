/**
 * A text box is as wide as its advance, so it may extend this far over a rule or an edge that its glyphs do not cross.
 */
export const TEXT_OVERFLOW_TOLERANCE_PT = 1;

/** A smaller offset is coincidence, or the width of a digit. */
export const MIN_INDENT_EM = 0.3;

/** A larger vertical gap between two lines is a blank line. */
export const MIN_BLANK_LINE_GAP_EM = 0.8;

/** The lines of one cell overlap vertically by less than this, even with tight leading. */
export const MIN_INTERLEAVE_OVERLAP_EM = 0.15;

/** Font sizes that differ by less are equal. */
export const FONT_SIZE_TOLERANCE_PT = 0.5;

/** The fraction of a column's cells that determines its kind. The rest are headings, remarks and wrapped lines. */
export const MIN_COLUMN_MAJORITY_RATIO = 0.6;
