import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Cell, Table } from '../../core/model/result.ts';
import { getTableSize } from '../../core/model/table-size.ts';
import { CSV_DIALECT, escapeFormula, iterateGridRows } from '../../core/sheets/grid.ts';
import { toSerialDate } from '../../core/sheets/serial-date.ts';

/**
 * HTML attributes that give a cell's type and value to Excel (`mso-`, `x:`) and LibreOffice (`sd`), which then do not
 * parse its text: 00123 keeps its zeros, and a number keeps its value in any locale. 1033 (en-US) is the locale id of
 * `sdval`.
 */
const CELL_ATTRIBUTES: Readonly<Record<Cell['type'], (value: string) => string>> = {
  text: () => `style="mso-number-format:'\\@'" sdnum="1033;0;@"`,
  number: (value) => `x:num="${value}" sdval="${value}" sdnum="1033;"`,
  date: (value) => (toSerialDate(value) ? `sdval="${toSerialDate(value)}" sdnum="1033;0;YYYY-MM-DD"` : ''),
};

export type CellValue = Pick<Cell, 'text' | 'type' | 'value'>;

export interface ClipboardContent {
  readonly text: string;
  readonly html: string;
}

/** Returns the same CSV text that the CLI writes for `table`. */
export const formatCsv = (table: Table): string =>
  stringify([...iterateGridRows(table.cells, getTableSize(table).columnCount)], CSV_DIALECT);

/**
 * Returns `table` as tab-separated text and as HTML. Spreadsheets parse pasted text like typed input, so numbers use
 * the decimal separator of `userLocale`.
 */
export function formatForClipboard(table: Pick<Table, 'cells'>, userLocale: string): ClipboardContent {
  const decimalSeparator = (1.5).toLocaleString(userLocale).includes(',') ? ',' : '.';
  const rows = [...iterateGridRows(table.cells, getTableSize(table).columnCount)];
  const htmlRows = rows.map((row) => row.map(() => '<td></td>'));
  for (const { row, col, type, text: printedText } of table.cells) {
    const [textCells, htmlCells] = [rows[row], htmlRows[row]] as [string[], string[]];
    const value = textCells[col] as string;
    const text = type === 'number' ? value.replace('.', decimalSeparator) : value;
    textCells[col] = text;
    // The attributes mark a text as text, so it needs no apostrophe to prevent a formula.
    htmlCells[col] = `<td ${CELL_ATTRIBUTES[type](value)}>${escapeHtml(type === 'text' ? printedText : text)}</td>`;
  }
  return {
    text: stringify(rows, { delimiter: '\t' }),
    html: `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><table>${htmlRows.map((htmlCells) => `<tr>${htmlCells.join('')}</tr>`).join('')}</table></html>`,
  };
}

/** Like `formatForClipboard`, for one cell. Its plain text is neither quoted nor followed by a line break. */
export function formatCellForClipboard({ text, type, value }: CellValue, userLocale: string): ClipboardContent {
  const cell: Cell = { page: 1, box: [0, 0, 0, 0], row: 0, col: 0, text, type, value };
  const content = formatForClipboard({ cells: [cell] }, userLocale);
  return { html: content.html, text: type === 'text' ? escapeFormula(text) : content.text.trimEnd() };
}

const escapeHtml = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
