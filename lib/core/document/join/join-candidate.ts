import { countMatches, getRatio } from '../../collections/statistics.ts';
import type { BoundaryRow, BoundaryTable } from '../../model/fingerprint.ts';
import { hasColumnRules } from '../../page/fingerprint/boundary-table.ts';
import { getValueKind } from '../../text/cell-text.ts';
import {
  alignColumns,
  type ColumnAlignment,
  getPositionedColumns,
  isContentComparable,
  type PositionedColumn,
} from './align-columns.ts';
import { type BreakRows, findBreakRows } from './break-rows.ts';
import { compareHeaders, type HeaderMatch, hasNoDataNumber, hasOwnHeader, isHeaderOnlyTable } from './header.ts';
import type { InterveningItem, PlacedTable } from './placed-table.ts';
import { type CellPair, getCellFragment, isSpanAcrossBreak, isSplitRow } from './split-row.ts';
import type { TablePlanBuilder } from './table-plan-builder.ts';

/**
 * The comparison of the table so far with a fragment that may continue it. Column indexes are those of the table so
 * far.
 */
export interface JoinCandidate extends FragmentPair, CellMerges {
  readonly interveningItems: readonly InterveningItem[];
  readonly headerMatch: HeaderMatch;
  /**
   * True if the table so far ends in the header row of another block inside its border, whose numbers start on the next
   * page.
   */
  readonly endsInHeaderRow: boolean;
  /** True if the later fragment has a header that differs from the table's. */
  readonly hasDifferentHeader: boolean;
  /** The cell texts of the rows that are not excluded, ordered by distance from the page break. */
  readonly upperRows: readonly (readonly string[])[];
  readonly lowerRows: readonly (readonly string[])[];
}

interface FragmentPair {
  readonly builder: TablePlanBuilder;
  readonly lower: PlacedTable;
  /** The columns of the later fragment. */
  readonly laterColumns: readonly PositionedColumn[];
  readonly alignment: ColumnAlignment;
  readonly breakRows: BreakRows;
  /** True if both fragments have vertical rules between their columns. */
  readonly ruled: boolean;
  /** True if the table so far consists only of a header. */
  readonly isHeaderOnly: boolean;
}

interface CellMerges {
  readonly hasSplitRow: boolean;
  readonly spanningColumns: readonly number[];
  /** True if the page break separates two levels of the header. */
  readonly isHeaderSplit: boolean;
}

const NO_CELL_MERGES: CellMerges = { hasSplitRow: false, spanningColumns: [], isHeaderSplit: false };

/** Fraction of a column's other rows that must be filled for an empty cell to be evidence of a split row. */
const MIN_FILLED_RATIO = 0.85;
/** A column is capitalised if less than this fraction of its cells start with a lower-case letter. */
const MAX_LOWER_CASE_RATIO = 0.3;

export function compareFragments(
  builder: TablePlanBuilder,
  lower: PlacedTable,
  interveningItems: readonly InterveningItem[],
): JoinCandidate {
  const [first, upperTable, lowerTable] = [builder.first.table, builder.last.table, lower.table];
  const headerMatch = compareHeaders(first, lowerTable, builder.titles);
  const ruled = hasColumnRules(upperTable) && hasColumnRules(lowerTable);
  const laterColumns = getPositionedColumns(lowerTable, headerMatch.repeatedRowCount || lowerTable.headerRows);
  const alignment = alignColumns(builder.columns, laterColumns, {
    em: lowerTable.size,
    ruled,
    sameHeader: headerMatch.repeatedRowCount > 0,
  });
  const breakRows = findBreakRows(builder.last, lower, headerMatch.repeatedRowCount);
  const isHeaderOnly = builder.fragmentCount === 1 && isHeaderOnlyTable(first);
  const fragmentPair: FragmentPair = { builder, lower, laterColumns, alignment, breakRows, ruled, isHeaderOnly };

  const keptUpperRows = getKeptLastRows(upperTable, breakRows);
  const keptLowerRows = getKeptFirstRows(lowerTable, breakRows);
  const upperRows = keptUpperRows.map((row) => builder.lastFragmentColumns.map((col) => row.texts[col] ?? ''));
  const lowerRows = keptLowerRows.map((row) => getNextColumnIndexes(fragmentPair).map((col) => row.texts[col] ?? ''));
  const [lastRow, nextRow] = [keptUpperRows[0], keptLowerRows[0]];
  const endsInHeaderRow =
    !isHeaderOnly && ruled && lastRow !== undefined && isHeaderAboveNumbers(fragmentPair, lastRow, lowerRows[0]);
  const cellMerges =
    lastRow && nextRow && !endsInHeaderRow
      ? findCellMerges(fragmentPair, lastRow, nextRow, [...upperRows, ...lowerRows.slice(1)])
      : NO_CELL_MERGES;

  const columnProfiles = laterColumns.map((column, col) => {
    const earlier = builder.columns[alignment.matches[col] ?? -1];
    return earlier?.kind && !isHeaderOnly && isContentComparable(earlier, column, alignment) ? earlier : column;
  });
  const lastRowTexts = alignment.matches.map((col) => upperRows[0]?.[col ?? -1] ?? '');
  const sameColumns = alignment.fit === 'same';
  const isHeaderRemainder = isHeaderOnly
    ? cellMerges.hasSplitRow || cellMerges.isHeaderSplit
    : ruled && sameColumns && isBreakBetweenHeaderLevels(lastRow, nextRow);
  const hasDifferentHeader =
    !isHeaderRemainder &&
    hasOwnHeader({ first, later: lowerTable, headerMatch, sameColumns, columns: columnProfiles, lastRowTexts });
  return {
    ...fragmentPair,
    ...cellMerges,
    interveningItems,
    headerMatch,
    endsInHeaderRow,
    hasDifferentHeader,
    upperRows,
    lowerRows,
  };
}

/** Returns true if `lastRow` has text above the numbers of `nextTexts`, in columns that were not numeric so far. */
function isHeaderAboveNumbers(
  { builder, breakRows }: FragmentPair,
  lastRow: BoundaryRow,
  nextTexts: readonly string[] = [],
): boolean {
  const headerCells = builder.columns.flatMap(({ kind }, col) =>
    kind !== 'number' && getValueKind(nextTexts[col]) === 'number'
      ? getCellFragment(lastRow, builder.lastFragmentColumns, col)
      : [],
  );
  const textCellCount = countMatches(headerCells, ({ text }) => getValueKind(text) === 'text');
  return breakRows.lower.size === 0 && textCellCount > 1 && hasNoDataNumber(lastRow);
}

/**
 * Returns true if the page break separates a multi-column header cell from its subheaders, next to a stub cell that
 * spans both rows.
 */
function isBreakBetweenHeaderLevels(lastRow: BoundaryRow | undefined, nextRow: BoundaryRow | undefined): boolean {
  if (!lastRow?.texts[0] || nextRow?.texts[0] !== '') return false;
  return lastRow.colSpanCells.some(({ col }) => col > 0) && hasNoDataNumber(lastRow);
}

/** Returns, for each logical column, the index of the later fragment's column, or -1. */
function getNextColumnIndexes({ builder, alignment }: FragmentPair): number[] {
  return builder.columns.map((_, col) => alignment.matches.indexOf(col));
}

function getKeptFirstRows({ firstRows }: BoundaryTable, breakRows: BreakRows): BoundaryRow[] {
  const keptRows = firstRows.slice(breakRows.lower.size);
  return keptRows.map((row) => ({
    ...row,
    rowSpanCells: row.rowSpanCells.filter((cell) => !breakRows.lower.has(cell.row)),
  }));
}

function getKeptLastRows({ lastRows, rowCount }: BoundaryTable, breakRows: BreakRows): BoundaryRow[] {
  return lastRows.toReversed().filter((_, offset) => !breakRows.upper.has(rowCount - 1 - offset));
}

function findCellMerges(
  fragmentPair: FragmentPair,
  lastRow: BoundaryRow,
  nextRow: BoundaryRow,
  nearbyRows: readonly string[][],
): CellMerges {
  const { ruled, isHeaderOnly, breakRows } = fragmentPair;
  const cellPairs = buildCellPairs(fragmentPair, lastRow, nextRow, nearbyRows);
  const hasSplitRow = isSplitRow(cellPairs, ruled, lastRow.bold === nextRow.bold);
  if (!isHeaderOnly) {
    const spanningColumns = cellPairs.flatMap((cellPair, col) =>
      ruled && !hasSplitRow && isSpanAcrossBreak(cellPair) ? col : [],
    );
    return { ...NO_CELL_MERGES, hasSplitRow, spanningColumns };
  }
  // If the table so far is only a header, only the remainder of that header is merged into it.
  const emptyColumns = cellPairs.flatMap(({ lower }, col) => (lower.text ? [] : col));
  if (breakRows.lower.size > 0 || !hasNoDataNumber(nextRow) || lastRow.bold !== nextRow.bold) return NO_CELL_MERGES;
  const hasSubcolumns = lastRow.colSpanCells.length > 0 || fragmentPair.alignment.hasMergedColumns;
  if (hasSubcolumns && emptyColumns.includes(0))
    return { hasSplitRow: false, spanningColumns: emptyColumns, isHeaderSplit: true };
  return { ...NO_CELL_MERGES, hasSplitRow: hasSplitRow && emptyColumns.length > 0 };
}

function buildCellPairs(
  fragmentPair: FragmentPair,
  lastRow: BoundaryRow,
  nextRow: BoundaryRow,
  nearbyRows: readonly string[][],
): CellPair[] {
  const { builder, lower, laterColumns, breakRows } = fragmentPair;
  const { rowCount, headerRows } = lower.table;
  const nextColumns = getNextColumnIndexes(fragmentPair);
  // The page stage may have classified the first row as a header, and omitted it from `filledCount`.
  const isFirstRowCounted = headerRows <= breakRows.lower.size;
  const otherRowCount = builder.rowCount - 1 + rowCount - headerRows - Number(isFirstRowCounted);
  return builder.columns.map((column, col) => {
    const [upper, lowerCell] = [
      getCellFragment(lastRow, builder.lastFragmentColumns, col),
      getCellFragment(nextRow, nextColumns, col),
    ];
    const laterColumn = laterColumns[nextColumns[col] ?? -1];
    const cellCount = column.filledCount + (laterColumn?.filledCount ?? 0);
    const otherCellCount = cellCount - Number(upper.text !== '') - Number(isFirstRowCounted && lowerCell.text !== '');
    const texts = nearbyRows.flatMap((row) => row[col] || []);
    return {
      upper,
      lower: lowerCell,
      kind: column.kind ?? laterColumn?.kind,
      hasRowSpan: column.hasRowSpan ?? laterColumn?.hasRowSpan,
      isUsuallyFilled: otherCellCount >= MIN_FILLED_RATIO * otherRowCount,
      capitalised: getRatio(texts, (text) => /^\p{Ll}/u.test(text)) < MAX_LOWER_CASE_RATIO,
    };
  });
}
