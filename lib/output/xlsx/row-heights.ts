import type { SheetRow } from '../../core/sheets/sheet.ts';
import { isIdeographic } from '../../core/text/line-text.ts';
import { countWrappedLines } from '../../core/text/text-width.ts';
import { getStyleFont } from './styles.ts';

const BODY_FONT_SIZE_PT = 11;
const LINE_HEIGHT_PT = 15;
const IDEOGRAPHIC_LINE_HEIGHT_PT = 17;
/** Excel's limit. */
const MAX_ROW_HEIGHT_PT = 409;

/**
 * Fits the row heights of one sheet to the text. Not every spreadsheet application does this on opening, and none does
 * for merged cells.
 */
export class RowHeights {
  readonly #widths: readonly number[];
  /** The heights, in points, that merged cells require of the following rows. */
  readonly #pendingHeights: number[] = [];

  constructor(widths: readonly number[]) {
    this.#widths = widths;
  }

  /**
   * Returns the XML height attributes for `row`, the next row of the sheet. Auto-fit stays enabled unless a merged cell
   * determines the height.
   */
  getNextRowAttributes(row: SheetRow): string {
    let unmergedHeight = LINE_HEIGHT_PT;
    for (const { col, value, styleName, bold, indent, rowSpan = 1, colSpan = 1 } of row.cells) {
      if (typeof value !== 'string') continue;
      const font = getStyleFont(styleName ?? row.styleName ?? 'body');
      const scale = (font.size ?? BODY_FONT_SIZE_PT) / BODY_FONT_SIZE_PT;
      const lineHeight = isIdeographic(value) ? IDEOGRAPHIC_LINE_HEIGHT_PT : LINE_HEIGHT_PT;
      let width = 0;
      for (let i = col; i < col + colSpan; i++) width += this.#widths[i] ?? 0;
      const requiredHeight =
        countWrappedLines(value, width / scale, { bold: bold || font.bold, indent }) * lineHeight * scale;
      if (rowSpan === 1 && colSpan === 1) unmergedHeight = Math.max(unmergedHeight, requiredHeight);
      else
        for (let i = 0; i < rowSpan; i++)
          this.#pendingHeights[i] = Math.max(this.#pendingHeights[i] ?? 0, requiredHeight / rowSpan);
    }
    const mergedHeight = this.#pendingHeights.shift() ?? 0;
    const height = Math.min(MAX_ROW_HEIGHT_PT, Math.ceil(Math.max(unmergedHeight, mergedHeight)));
    if (height === LINE_HEIGHT_PT) return '';
    return mergedHeight > unmergedHeight ? ` ht="${height}" customHeight="1"` : ` ht="${height}"`;
  }
}
