import type { Cell } from '../model/result.ts';

/** For csv-stringify: RFC 4180, with the byte order mark without which Excel does not assume UTF-8. */
export const CSV_DIALECT = { bom: true, record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ } as const;

/**
 * Matches the positions at which a spreadsheet would detect the start of a formula. A dash or a sign alone is not one.
 * If Excel splits columns at semicolons, it ignores the quotes around a field in mid-line, so a cell may also start
 * inside a field.
 */
const FORMULA_START = /(?<=^|[;\t\r])(?=\s*[=@＝＠]|\s*[-+＋－](?![-+\s]*$))/g;

/**
 * Yields a table as rows of `columnCount` strings, for a CSV file or the clipboard. Numbers have a decimal point and no
 * other formatting, dates are as `2024-01-31`, and a merged cell is written to its top-left position. `cells` must be
 * sorted by row.
 */
export function* iterateGridRows(cells: Iterable<Cell>, columnCount: number): Iterable<string[]> {
  const createEmptyRow = (): string[] => new Array<string>(columnCount).fill('');
  let [row, rowIndex, rowCount] = [createEmptyRow(), 0, 0];
  for (const cell of cells) {
    for (; rowIndex < cell.row; rowIndex++, row = createEmptyRow()) yield row;
    row[cell.col] = cell.value === undefined ? escapeFormula(cell.text) : String(cell.value);
    rowCount = Math.max(rowCount, cell.row + (cell.rowSpan ?? 1));
  }
  for (; rowIndex < rowCount; rowIndex++, row = createEmptyRow()) yield row;
}

export const escapeFormula = (text: string): string => text.replace(FORMULA_START, "'");
