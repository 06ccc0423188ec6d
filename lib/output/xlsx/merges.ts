import type { SheetCell } from '../../core/sheets/sheet.ts';

/** Columns are 0-based and rows are 1-based. All four bounds are inclusive. */
export interface CellRange {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  bottom: number;
}

/**
 * The merged ranges of one sheet, collected row by row in linear time. A range is truncated before any cell that it
 * would cover: Excel would hide that cell's text, and rejects a file with overlapping merges.
 */
export class MergedRanges {
  readonly #ranges: CellRange[] = [];
  readonly #lastRangeByColumn: (CellRange | undefined)[] = [];

  add({ col, rowSpan = 1, colSpan = 1 }: SheetCell, row: number, nextCol = Infinity): void {
    const right = Math.min(col + colSpan, nextCol) - 1;
    const range = right > col || rowSpan > 1 ? { left: col, top: row, right, bottom: row + rowSpan - 1 } : undefined;
    for (let column = col; column <= right; column++) {
      const rangeAbove = this.#lastRangeByColumn[column];
      if (rangeAbove && rangeAbove.bottom >= row) rangeAbove.bottom = row - 1;
      this.#lastRangeByColumn[column] = range;
    }
    if (range) this.#ranges.push(range);
  }

  /** Returns the ranges that span more than one cell, truncated to `rowCount` rows. */
  getRanges(rowCount: number): CellRange[] {
    for (const range of this.#lastRangeByColumn) if (range) range.bottom = Math.min(range.bottom, rowCount);
    return this.#ranges.filter(({ left, top, right, bottom }) => right > left || bottom > top);
  }
}
