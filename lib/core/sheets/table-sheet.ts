import type { Row, TypedCell, TypedTable } from '../model/document.ts';
import type { Cell, Check } from '../model/result.ts';
import type { WorkbookMessages } from './messages.ts';
import { getNumericValue } from './serial-date.ts';
import {
  computeColumnWidth,
  FILTER_BUTTON_INDENT,
  FILTER_BUTTON_WIDTH,
  type Sheet,
  type SheetCell,
  type SheetRow,
} from './sheet.ts';

/**
 * Number of body rows from which numeric columns are detected. Their header cells and dashes are aligned like numbers.
 */
const SAMPLE_ROW_COUNT = 40;
/** In digit widths. */
const PAGE_COLUMN_WIDTH = 5;

/** The cells of `failedChecks`, which are checks of `table`, are highlighted. */
export function createTableSheet(
  table: TypedTable,
  name: string,
  messages: WorkbookMessages,
  failedChecks: readonly Check[] = [],
): Sheet {
  const { columnCount, headerRows } = table;
  const isMultiPage = table.pages.length > 1;
  const filter = headerRows > 0;
  const widths = [...table.widths, ...(isMultiPage ? [PAGE_COLUMN_WIDTH] : [])].map((width) =>
    computeColumnWidth(filter ? width + FILTER_BUTTON_WIDTH : width),
  );

  function createPageCell(page: number, rowIndex: number): SheetCell | undefined {
    if (rowIndex >= headerRows) return { col: columnCount, value: page, styleName: 'muted' };
    return rowIndex === 0 ? { col: columnCount, value: messages.page, align: 'right', rowSpan: headerRows } : undefined;
  }

  function* generateRows(): Iterable<SheetRow> {
    const failedChecksByRow = Map.groupBy(failedChecks, ({ row }) => row);
    let rowIndex = 0;
    for (const { row, numericColumnIndexes } of iterateRowsWithNumericColumns(table)) {
      const inHeader = rowIndex < headerRows;
      const cells = row.cells.map((cell) => toSheetCell(cell, numericColumnIndexes.has(cell.col), inHeader));
      for (const { col } of failedChecksByRow.get(rowIndex) ?? []) {
        const index = cells.findIndex((cell) => cell.col === col);
        if (cells[index]) cells[index] = { ...cells[index], styleName: 'problem' };
      }
      const page = isMultiPage && createPageCell(row.page, rowIndex);
      if (page) cells.push(page);
      yield inHeader
        ? { cells: cells.map((cell) => indentFilterHeading(cell, headerRows - rowIndex)), styleName: 'header' }
        : { cells };
      rowIndex++;
    }
  }

  return { name, widths, headerRows, filter, rows: generateRows };
}

/**
 * Indents a right-aligned header `cell` that ends in the row of the filter buttons. `remainingRowCount` is the number
 * of header rows from the cell's first row on.
 */
function indentFilterHeading(cell: SheetCell, remainingRowCount: number): SheetCell {
  const isUnderButton = cell.align === 'right' && (cell.rowSpan ?? 1) === remainingRowCount;
  return isUnderButton ? { ...cell, indent: FILTER_BUTTON_INDENT } : cell;
}

/**
 * Yields each row of `table` with the indexes of the numeric columns. The first rows are buffered until those are
 * known.
 */
function* iterateRowsWithNumericColumns(
  table: TypedTable,
): Iterable<{ row: Row<TypedCell>; numericColumnIndexes: ReadonlySet<number> }> {
  const sample: Row<TypedCell>[] = [];
  let numericColumnIndexes: ReadonlySet<number> | undefined;
  for (const row of table.rows()) {
    if (numericColumnIndexes) yield { row, numericColumnIndexes };
    else if (sample.push(row) === Math.min(table.rowCount, table.headerRows + SAMPLE_ROW_COUNT)) {
      numericColumnIndexes = findNumericColumns(sample.slice(table.headerRows).flatMap(({ cells }) => cells));
      for (const bufferedRow of sample) yield { row: bufferedRow, numericColumnIndexes };
    }
  }
}

/** Returns the columns in which the body `cells` are mostly numbers, or only dashes as placeholders for numbers. */
export function findNumericColumns(cells: Iterable<Cell>): Set<number> {
  const scoresByColumn = new Map<number, number>();
  for (const { col, type, text } of cells) {
    const score = type === 'number' ? 1 : /[\p{L}\d]/u.test(text) ? -1 : 0;
    scoresByColumn.set(col, (scoresByColumn.get(col) ?? 0) + score);
  }
  return new Set(
    [...scoresByColumn].filter(([col, score]) => score > 0 || (score === 0 && col > 0)).map(([col]) => col),
  );
}

function toSheetCell(cell: TypedCell, isNumericColumn: boolean, inHeader: boolean): SheetCell {
  const { col, rowSpan, colSpan, indent, bold, text } = cell;
  const number = getNumericValue(cell);
  const format = number === undefined ? undefined : cell.format;
  return {
    col,
    value: number ?? text,
    format,
    styleName: cell.uncertain && 'problem',
    align: getAlignment(cell, isNumericColumn, inHeader),
    bold,
    indent,
    rowSpan,
    colSpan,
  };
}

/** A header cell that spans several columns is centred, and any content of a numeric column is right-aligned. */
export function getAlignment(
  { col, colSpan = 1, indent, type }: Cell,
  isNumericColumn: boolean,
  inHeader: boolean,
): SheetCell['align'] {
  if (colSpan > 1 && inHeader && col > 0) return 'center';
  return isNumericColumn && !indent && (colSpan === 1 || type === 'number') ? 'right' : 'left';
}
