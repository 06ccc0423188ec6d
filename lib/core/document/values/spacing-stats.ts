import type { JoinedCell } from '../../model/document.ts';
import type { NumberToken } from '../../text/tokens/number-token.ts';

/** Two or more numbers or dashes on one line, such as `8 12`, `1,234 567` and `— — $ 5`. */
const VALUE_LIST_PATTERN = /^(?:(?:\p{Sc} ?)?(?:\(?\d[\d.,]*\)?|[-–—])(?: ?%)?(?: |$)){2,}$/u;

/** How much wider than its characters a number may be before its space counts as a column gap. */
const WIDTH_TOLERANCE_EM = 0.5;
/** Assumed character width in a table that has no number without a space. That of a wide or monospaced font. */
const DEFAULT_CHARACTER_WIDTH_EM = 0.65;

/**
 * Evidence that the cells of a column contain the values of two printed columns. In such a column, `— 975` is not
 * negative and `2 239` is not one number.
 */
export class SpacingStats {
  /** Cells with several values that cannot be parsed as one number. */
  valueListCount = 0;
  /** The greatest mean character width of a number without a space. */
  maxCharacterWidthEm = 0;
  /** The greatest mean character width of a number with a space, after `WIDTH_TOLERANCE_EM` is subtracted. */
  #maxSpacedCharacterWidthEm = 0;

  countCell({ text, textWidthEm }: JoinedCell, token: NumberToken | undefined): void {
    if (!token?.readings['.'] && !token?.readings[',']) {
      if (VALUE_LIST_PATTERN.test(text)) this.valueListCount++;
      return;
    }
    // A currency sign is often aligned with the opposite edge of the column.
    if (!textWidthEm || token.prefix || token.suffix || token.wrap || token.footnoteMarks) return;
    if (/\s/.test(text)) {
      const widthEm = (textWidthEm - WIDTH_TOLERANCE_EM) / text.length;
      this.#maxSpacedCharacterWidthEm = Math.max(this.#maxSpacedCharacterWidthEm, widthEm);
    } else this.maxCharacterWidthEm = Math.max(this.maxCharacterWidthEm, textWidthEm / text.length);
  }

  /** Returns true if a space within a number is wider than the characters of `tableSpacings`, one per column, explain. */
  hasColumnGap(tableSpacings: readonly SpacingStats[]): boolean {
    if (this.#maxSpacedCharacterWidthEm === 0) return false;
    const characterWidthEm = Math.max(...tableSpacings.map((spacing) => spacing.maxCharacterWidthEm));
    return this.#maxSpacedCharacterWidthEm > (characterWidthEm || DEFAULT_CHARACTER_WIDTH_EM);
  }
}
