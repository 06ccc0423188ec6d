import type { NonEmptyArray } from '../../collections/arrays.ts';
import { getRatio } from '../../collections/statistics.ts';
import { getBoundingBox, getHeight } from '../../geometry/box.ts';
import type { BoundaryLine, BoundaryTable } from '../../model/fingerprint.ts';
import { getFilledTexts, summarizeTable } from '../../page/fingerprint/boundary-table.ts';
import { countItemsAround, groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';
import { getValueKind, isNumberOrDateKind } from '../../text/cell-text.ts';
import { isTableCaption, startsMidSentence, startsNote } from '../../text/patterns.ts';
import { type AnnotatedPage, isInMargin } from '../furniture/furniture.ts';
import { type PositionedColumn, translateColumn } from './align-columns.ts';
import { buildOrphanTable, findColumnIndex } from './orphan-table.ts';
import type { PlacedTable } from './placed-table.ts';

/** Text within this distance of a column edge is aligned with it. */
const ALIGNMENT_TOLERANCE_EM = 0.3;
/** Maximum vertical gap between two rows. */
const MAX_ROW_GAP_EM = 2;
/** Maximum vertical gap between two lines of one cell. */
const MAX_LINE_GAP_EM = 0.45;
/** Fraction by which the font size of a row may differ from the table's. */
const FONT_SIZE_TOLERANCE_RATIO = 0.12;

/** More text rows than this would have been detected as a table on their own page, if they were one. */
export const MAX_ORPHAN_LINE_COUNT = 5;

/**
 * Fraction of a row's texts that must be aligned with their columns. A number longer than all previous ones is not
 * aligned.
 */
const MIN_ALIGNED_RATIO = 0.7;

/** A full row occurs within this many text rows. The remainder of a cell or a subheading may precede it. */
const MAX_LINES_TO_FULL_ROW = 3;

type TextRow = NonEmptyArray<BoundaryLine>;

const getColumnEdges = (columns: readonly PositionedColumn[]): number[] => [
  columns[0]?.from ?? 0,
  ...columns.map((column) => column.to),
];
const getVerticalGap = (a: TextRow, b: TextRow): number => Math.max(b[0].top - a[0].bottom, a[0].top - b[0].bottom);

/** Returns the maximum vertical gap between two rows of `table`, in points. */
export function getMaxRowGap(table: BoundaryTable): number {
  return Math.max(
    MAX_ROW_GAP_EM * table.size,
    Math.min(getHeight(table) / table.rowCount, 2 * MAX_ROW_GAP_EM * table.size),
  );
}

/**
 * Returns true if no text of `textRow` overlaps a neighbouring column and, unless `asHeader` is true, most texts are
 * aligned with their own column.
 */
function fitsColumns(textRow: TextRow, columns: readonly PositionedColumn[], em: number, asHeader: boolean): boolean {
  if (textRow.some((line) => Math.abs(line.size - em) > FONT_SIZE_TOLERANCE_RATIO * em * (asHeader ? 2 : 1)))
    return false;
  if (isTableCaption(textRow[0].text) || startsNote(textRow[0].text)) return false;
  const edges = getColumnEdges(columns);
  if (!textRow.every((line) => isClearOfNeighbours(line, columns, findColumnIndex(edges, line)))) return false;
  const isAligned = (line: BoundaryLine): boolean => {
    const col = findColumnIndex(edges, line);
    const column = columns[col];
    return (
      column !== undefined &&
      isAlignedInColumn(line, column, ALIGNMENT_TOLERANCE_EM * em, textRow.length > 1 || col === 0)
    );
  };
  return asHeader || getRatio(textRow, isAligned) >= MIN_ALIGNED_RATIO;
}

function isClearOfNeighbours(
  { left, right }: BoundaryLine,
  columns: readonly PositionedColumn[],
  col: number,
): boolean {
  const [before, column, after] = [columns[col - 1], columns[col], columns[col + 1]];
  if (!column || right < column.from || left > column.to) return false;
  return !(before?.filledCount && left < before.right) && !(after?.filledCount && right > after.left);
}

/**
 * Returns true if `line` is aligned with `column` within `tolerance` points. Lying inside the column suffices only if
 * `allowsAnyPosition` is true, since a single text may be a centred heading.
 */
function isAlignedInColumn(
  line: BoundaryLine,
  column: PositionedColumn,
  tolerance: number,
  allowsAnyPosition: boolean,
): boolean {
  const [left, right] = [line.left - column.left, column.right - line.right];
  const isOnEdge = Math.min(Math.abs(left), Math.abs(right)) <= tolerance;
  if (!allowsAnyPosition) return isOnEdge && !(isNumberOrDateKind(column.kind) && getValueKind(line.text) === 'text');
  return (
    isOnEdge ||
    Math.min(left, right) >= -tolerance ||
    column.filledCount === 0 ||
    Math.abs(left - right) <= 2 * tolerance
  );
}

/**
 * Returns the longest prefix of `textRows` that fits `columns`, and the columns at the best shift. Facing pages may
 * have mirrored margins.
 */
function findLeadingRows(
  textRows: readonly TextRow[],
  columns: readonly PositionedColumn[],
  table: BoundaryTable,
  asHeader: boolean,
): { matchedRows: TextRow[]; columns: PositionedColumn[] } {
  const multiCellRow = textRows.slice(0, MAX_LINES_TO_FULL_ROW).find((textRow) => textRow.length > 1) ?? [];
  const shifts = [0];
  if (multiCellRow.length > columns.length / 2) {
    shifts.push(
      (multiCellRow[0]?.left ?? 0) - (columns[0]?.left ?? 0),
      (multiCellRow.at(-1)?.right ?? 0) - (columns.at(-1)?.right ?? 0),
    );
  }
  return shifts
    .map((shift) => {
      const shiftedColumns = columns.map((column) => translateColumn(column, shift));
      const end = textRows.findIndex(
        (textRow, index) =>
          getVerticalGap(textRows[index - 1] ?? textRow, textRow) > getMaxRowGap(table) ||
          !fitsColumns(textRow, shiftedColumns, table.size, asHeader),
      );
      return { matchedRows: textRows.slice(0, end < 0 ? undefined : end), columns: shiftedColumns };
    })
    .reduce((best, other) => (other.matchedRows.length > best.matchedRows.length ? other : best));
}

/**
 * Groups `textRows` into table rows. A text row that only adds words to cells of the row above, or completes its label,
 * belongs to that row.
 */
function groupIntoRows(textRows: readonly TextRow[], columns: readonly PositionedColumn[], em: number): TextRow[][] {
  const edges = getColumnEdges(columns);
  const getColumnIndexes = (textRow: TextRow): number[] => textRow.map((line) => findColumnIndex(edges, line));
  const rows: TextRow[][] = [];
  for (const textRow of textRows) {
    const row = rows.at(-1);
    const previousTextRow = row?.at(-1);
    const isClose = previousTextRow !== undefined && getVerticalGap(previousTextRow, textRow) < MAX_LINE_GAP_EM * em;
    const [currentColumns, rowColumns] = [getColumnIndexes(textRow), row?.flatMap(getColumnIndexes) ?? []];
    const isTextOnly = textRow.every((line) => !isNumberOrDateKind(columns[findColumnIndex(edges, line)]?.kind));
    const isWrapped =
      isTextOnly &&
      currentColumns.every((col) => rowColumns.includes(col)) &&
      (!currentColumns.includes(0) || startsMidSentence(textRow[0].text));
    const endsLabel = rowColumns.every((col) => col === 0) && startsMidSentence(textRow[0].text);
    if (row && isClose && (isWrapped || endsLabel)) row.push(textRow);
    else rows.push([textRow]);
  }
  return rows;
}

function buildOrphanFragment(
  annotatedPage: AnnotatedPage,
  rows: readonly TextRow[][],
  columns: readonly PositionedColumn[],
  headerRows: number,
): PlacedTable | undefined {
  const lines = new Map(rows.flat(2).map((line) => [line.line, line]));
  if (lines.size === 0) return undefined;
  const orphanRows = {
    rows: rows.map((row) => row.flat().map((line) => line.line)),
    columnEdges: getColumnEdges(columns),
    headerRows,
  };
  const summary = {
    ...summarizeTable(buildOrphanTable(orphanRows, (index) => lines.get(index))),
    line: Math.min(...lines.keys()),
  };
  const otherItems = [...annotatedPage.lines.filter((line) => !lines.has(line.line)), ...annotatedPage.tables];
  return { annotatedPage, orphanRows, table: { ...summary, ...countItemsAround(otherItems, summary) } };
}

/** Returns true if each row has at most one text, so that the fragment could also be a heading or prose. */
export function isBareLabel({ table }: PlacedTable): boolean {
  return table.firstRows.every((row) => getFilledTexts(row).length < 2);
}

/**
 * Builds a fragment from the first `textRows` that fit `tableColumns`, skipping others in the page margin. Labels after
 * the last full row are omitted, unless the table continues directly below them, at y `nextTableTop`.
 */
export function findLeadingOrphanRows(
  annotatedPage: AnnotatedPage,
  textRows: readonly TextRow[],
  tableColumns: readonly PositionedColumn[],
  table: BoundaryTable,
  nextTableTop = Infinity,
): PlacedTable | undefined {
  const start = textRows.findIndex(
    (textRow, index) =>
      !isInMargin(textRow[0], annotatedPage) ||
      findLeadingRows(textRows.slice(index), tableColumns, table, false).matchedRows.length > 0,
  );
  const { matchedRows, columns } = findLeadingRows(textRows.slice(Math.max(0, start)), tableColumns, table, false);
  const rows = groupIntoRows(matchedRows, columns, table.size);
  const isAdjacentToTable = nextTableTop - getBoundingBox(matchedRows.flat()).bottom < getMaxRowGap(table);
  const edges = getColumnEdges(columns);
  const lastFullRowIndex = rows.findLastIndex((row) => row.flat().some((line) => findColumnIndex(edges, line) > 0));
  return buildOrphanFragment(
    annotatedPage,
    isAdjacentToTable ? rows : rows.slice(0, Math.max(1, lastFullRowIndex + 1)),
    columns,
    0,
  );
}

/**
 * Builds a fragment from the last `lines` that can start a table with `tableColumns`: its header, and possibly a few
 * rows.
 */
export function findTrailingOrphanRows(
  annotatedPage: AnnotatedPage,
  lines: readonly BoundaryLine[],
  tableColumns: readonly PositionedColumn[],
  table: BoundaryTable,
): PlacedTable | undefined {
  const { matchedRows, columns } = findLeadingRows(groupIntoTextRows(lines).reverse(), tableColumns, table, true);
  if (matchedRows.length > MAX_ORPHAN_LINE_COUNT) return undefined;
  const isFull = (textRow: TextRow): boolean => textRow.length > Math.max(1, columns.length / 2);
  const textRows = matchedRows.slice(0, matchedRows.findLastIndex(isFull) + 1).reverse();
  const [first] = textRows;
  const isHeader =
    first !== undefined && (first[0].bold || first.every((line) => getValueKind(line.text) !== 'number'));
  return buildOrphanFragment(annotatedPage, groupIntoRows(textRows, columns, table.size), columns, Number(isHeader));
}
