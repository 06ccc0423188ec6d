import type { TypedCell, TypedTable } from '../model/document.ts';
import { countWords } from '../text/patterns.ts';
import { hasCheckboxes } from './checkboxes.ts';
import type { DocumentContent } from './content.ts';
import { getLabelKey, getTextBeforeColon, stripNumberingAndMarks } from './labels.ts';
import { getTopRows } from './rows/find-header.ts';
import { getColumnSpan } from './rows/header.ts';

/** Enough for any form. It bounds the work on other documents. */
const MAX_LABEL_COUNT = 500;
/** A text with more words is a sentence. */
const MAX_LABEL_WORD_COUNT = 8;
/** A cell that spans more rows groups the labels next to it. */
const MAX_LABEL_ROW_SPAN = 2;
/** Minimum fraction of the cells in a numeric column that start with a number. */
const MIN_NUMERIC_CELL_RATIO = 0.8;

const isLabelCandidate = (text: string): boolean =>
  /^\P{N}*\p{L}\P{N}*$/u.test(stripNumberingAndMarks(text)) &&
  countWords(text) <= MAX_LABEL_WORD_COUNT &&
  !hasCheckboxes(text);

/** Returns the header cells above each column of `table`, from top to bottom. */
export function getHeaderPaths(table: TypedTable): TypedCell[][] {
  const header = getTopRows(table).slice(0, table.headerRows).flat();
  return Array.from({ length: table.columnCount }, (_, col) =>
    header.filter((cell) => cell.text && cell.col <= col && col < cell.col + getColumnSpan(cell)),
  );
}

/** Returns the header text of each column. A text that is not unique is prefixed with the header cells above it. */
export function getColumnNames(table: TypedTable): string[] {
  const paths = getHeaderPaths(table);
  const leafCells = [...new Set(paths.map((path) => path.at(-1)))];
  const isUnique = (cell: TypedCell): boolean =>
    leafCells.every((other) => other === cell || other?.text !== cell.text);
  return leafCells.flatMap((cell, index) => {
    if (!cell) return index === 0 && leafCells.length > 1 ? '' : [];
    const path = paths.find((candidate) => candidate.at(-1) === cell) ?? [];
    return (isUnique(cell) ? [cell] : path).map(({ text }) => text).join(' ');
  });
}

/** Whether a table has a record in each row, rather than labels beside their values. */
export function isList(table: TypedTable): boolean {
  const { headerRows, rowCount, columnCount } = table;
  if (headerRows === 0 || rowCount < headerRows + 2) return false;
  const topRows = getTopRows(table);
  const hasPlainHeader = topRows
    .slice(0, headerRows)
    .flat()
    .every(({ text }) => !hasCheckboxes(text) && !/[:：]$/.test(text));
  const body = topRows.slice(headerRows).flat();
  const isNumericColumn = (col: number): boolean => {
    const cells = body.filter((cell) => cell.col === col && cell.text);
    return (
      cells.length > 1 &&
      cells.filter((cell) => /^\P{L}*\d/u.test(cell.text)).length >= MIN_NUMERIC_CELL_RATIO * cells.length
    );
  };
  return (
    hasPlainHeader &&
    (rowCount > 2 * topRows.length || Array.from({ length: columnCount }).some((_, col) => isNumericColumn(col)))
  );
}

/** Returns the probable labels of single values: those of form fields, before colons, and in label/value tables. */
export function findPairLabels({ fields, tables, lines }: Omit<DocumentContent, 'joined'>): string[] {
  const labels = new Map<string, string>();
  const addLabel = (text: string | undefined): void => {
    const label = text && stripNumberingAndMarks(text);
    if (label && labels.size < MAX_LABEL_COUNT && !labels.has(getLabelKey(label)))
      labels.set(getLabelKey(label), label);
  };
  const addLabelBeforeColon = (text: string): void => {
    const label = getTextBeforeColon(text);
    if (label && isLabelCandidate(label)) addLabel(label);
  };
  for (const { label, type } of fields) if (type !== 'signature') addLabel(label);
  for (const { text, table, reason } of lines()) {
    const lineTable = tables[table ?? -1];
    if (text && (fields.length === 0 || reason === 'text')) addLabelBeforeColon(text);
    if (!lineTable || isList(lineTable) || lineTable.rowCount > MAX_LABEL_COUNT) continue;
    for (const cell of findLabelCells(lineTable))
      (/[:：]./.test(cell.text) ? addLabelBeforeColon : addLabel)(cell.text);
  }
  return [...labels.values()];
}

const containsLabel = ({ text }: TypedCell): boolean => isLabelCandidate(text.split(/[:：]/)[0] ?? '');

/**
 * Returns every other row if the values are below their labels. Otherwise returns each row's bold cells, or every other
 * cell.
 */
function findLabelCells(table: TypedTable): TypedCell[] {
  const rows = [...table.rows()].map(({ cells }) => cells.filter((cell) => cell.text));
  const [evenRows, oddRows] = [rows.filter((_, row) => row % 2 === 0), rows.filter((_, row) => row % 2 === 1)];
  const startsWithValue = ([first]: readonly TypedCell[]): boolean => first?.col === 0 && !containsLabel(first);
  const hasValuesBelow =
    rows.length === 2 ? table.headerRows === 1 && table.columnCount > 2 : oddRows.some(startsWithValue);
  if (hasValuesBelow && evenRows.flat().every(containsLabel)) return evenRows.flat();
  return rows.flatMap((cells) => {
    const bold = cells.filter((cell) => cell.bold);
    const labels =
      bold.length > 0 ? bold : excludeValueCells(cells.filter((cell) => (cell.rowSpan ?? 1) <= MAX_LABEL_ROW_SPAN));
    return labels.filter(
      (cell) => containsLabel(cell) && (cell.colSpan !== table.columnCount || /[:：]/.test(cell.text)),
    );
  });
}

/** Removes the cell after each label, which is its value, unless the label's own cell contains the value. */
function excludeValueCells(cells: readonly TypedCell[]): TypedCell[] {
  let valueColumn = -1;
  return cells.filter((cell) => {
    if (cell.col === valueColumn) return false;
    if (!/[:：]./.test(cell.text)) valueColumn = cell.col + getColumnSpan(cell);
    return true;
  });
}
