import type { SheetCell } from '../../core/sheets/sheet.ts';
import { getColumnName } from './column-name.ts';

/** Excel's limit for one cell. */
const MAX_CELL_CHAR_COUNT = 32_767;
/** The longest continuation marker is ` [→ XFD]`. */
const MAX_CHUNK_CHAR_COUNT = MAX_CELL_CHAR_COUNT - 8;

const isTooLong = ({ value }: SheetCell): boolean => typeof value === 'string' && value.length > MAX_CELL_CHAR_COUNT;

/**
 * Returns the `cells` of a row with each text that exceeds Excel's limit split into chunks. The further chunks are
 * cells in the columns from `firstFreeCol` on, and each chunk ends with the column of the next, as in `[→ H]`.
 */
export function splitLongTexts(cells: readonly SheetCell[], firstFreeCol: number): readonly SheetCell[] {
  if (!cells.some(isTooLong)) return cells;
  const splitCells: SheetCell[] = [];
  let nextCol = firstFreeCol;
  for (let cell of cells) {
    while (isTooLong(cell)) {
      const text = String(cell.value);
      const end = MAX_CHUNK_CHAR_COUNT - Number(/[\ud800-\udbff]/.test(text.charAt(MAX_CHUNK_CHAR_COUNT - 1)));
      splitCells.push({ ...cell, value: `${text.slice(0, end)} [→ ${getColumnName(nextCol)}]` });
      cell = { col: nextCol++, value: text.slice(end) };
    }
    splitCells.push(cell);
  }
  return splitCells.sort((a, b) => a.col - b.col);
}
