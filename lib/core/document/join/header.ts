import { countMatches } from '../../collections/statistics.ts';
import type { BoundaryRow, BoundaryTable, ColumnProfile } from '../../model/fingerprint.ts';
import { getFilledTexts } from '../../page/fingerprint/boundary-table.ts';
import { getValueKind, isNumberOrDateKind, memoize, toComparisonKey } from '../../text/cell-text.ts';
import { isCarried, parseContinuedTitle, removePageReference } from '../../text/markers.ts';
import { extractUnit, isTimePeriod } from '../../text/patterns.ts';
import type { TitleSet } from './titles.ts';

/** The result of comparing the first rows of a later fragment with those of the table's first fragment. */
export interface HeaderMatch {
  /** Number of leading rows of the later fragment that only repeat the table's first rows. */
  readonly repeatedRowCount: number;
  /** Number of the table's first rows that this repetition identifies as its header. */
  readonly headerRows: number;
}

/** A text with fewer alphanumeric characters per digit than this is a value, not a header cell. */
const MIN_CHARACTERS_PER_DIGIT = 5;
/** On a later page, the lines of the same header may have been grouped into up to this many additional rows. */
const MAX_EXTRA_ROW_COUNT = 2;

/**
 * Returns the comparison key of a header cell. It ignores the exceptions listed after a unit in the stub, and a page
 * number inside the table border, since both may differ between pages.
 */
const getCellKey = memoize((text: string): string => {
  const unit = /^[(（][^()（）]*[)）]$/.test(text) ? extractUnit(text) : undefined;
  return toComparisonKey(unit?.split(',')[0] ?? removePageReference(parseContinuedTitle(text) ?? text));
});

const getRowKey = (row: BoundaryRow): string => getFilledTexts(row).map(getCellKey).join('');

/**
 * Returns the keys of `rows` concatenated column by column, so that the result is independent of how the header lines
 * were grouped into rows.
 */
function getBlockKey(rows: readonly BoundaryRow[]): string {
  return (rows[0]?.texts ?? []).flatMap((_, col) => rows.map((row) => getCellKey(row.texts[col] ?? ''))).join('');
}

/**
 * Returns true if `text` can name a column. "Up to $500" and "0x2A-0x2B" are values, while "Q1 2024" and "12 weeks
 * ended" are header texts.
 */
function isHeaderText(text: string): boolean {
  const digitCount = text.replace(/\D/g, '').length;
  const isMostlyLetters =
    toComparisonKey(text).length >= MIN_CHARACTERS_PER_DIGIT * digitCount &&
    (digitCount === 0 || !/\p{Sc}/u.test(text));
  return getValueKind(text) === 'text' && (isMostlyLetters || isTimePeriod(text));
}

/**
 * Returns true if `row` has header texts in the numeric `columns`, or consecutive column numbers. Such a row is not a
 * data row.
 */
function isColumnHeaderRow(row: BoundaryRow, columns: readonly ColumnProfile[]): boolean {
  const filledTexts = getFilledTexts(row);
  const isColumnNumbering =
    filledTexts.length > 2 &&
    filledTexts.every(
      (text, index) => toComparisonKey(text) === `${index + Number(toComparisonKey(filledTexts[0] ?? ''))}`,
    );
  const numericColumnTexts = row.texts.filter(
    (text, col) => isNumberOrDateKind(columns[col]?.kind) && getValueKind(text),
  );
  return isColumnNumbering || countMatches(numericColumnTexts, isHeaderText) > numericColumnTexts.length / 2;
}

/**
 * Returns the number of header rows of `table`. The page stage sees only one page, so `table.headerRows` may be too
 * low.
 */
function estimateHeaderRowCount(table: BoundaryTable): number {
  const { firstRows, headerRows, columns } = table;
  const rowCount = firstRows.findIndex((row, index) => index >= headerRows && !isColumnHeaderRow(row, columns));
  if (rowCount !== 0) return rowCount < 0 ? firstRows.length : rowCount;
  return firstRows[0]?.texts.some((text) => isNumberOrDateKind(getValueKind(text))) ? 0 : 1;
}

/**
 * Finds the rows of `later` that repeat the header of `first`. `titles` are the texts above `first`; they include its
 * header if the page stage left that out of the table.
 */
export function compareHeaders(first: BoundaryTable, later: BoundaryTable, titles: TitleSet): HeaderMatch {
  const header = first.firstRows.slice(0, Math.max(estimateHeaderRowCount(first), later.headerRows));
  const keys = header.map(getRowKey);
  let headerMatch: HeaderMatch = { repeatedRowCount: 0, headerRows: 0 };
  for (const [rowIndex, row] of later.firstRows.entries()) {
    const index = keys.indexOf(getRowKey(row), headerMatch.headerRows);
    if (index >= 0) headerMatch = { repeatedRowCount: rowIndex + 1, headerRows: index + 1 };
    else if (!isMarkerRow(row)) break;
  }
  const blockKeys = header.map((_, index) => getBlockKey(header.slice(0, index + 1)));
  for (
    let repeatedRowCount = headerMatch.repeatedRowCount + 1;
    repeatedRowCount <= Math.min(later.firstRows.length, header.length + MAX_EXTRA_ROW_COUNT);
    repeatedRowCount++
  ) {
    const rowCount = blockKeys.indexOf(getBlockKey(later.firstRows.slice(0, repeatedRowCount))) + 1;
    if (rowCount > headerMatch.headerRows) headerMatch = { repeatedRowCount, headerRows: rowCount };
  }
  const headerTexts = later.firstRows.slice(0, later.headerRows).flatMap(getFilledTexts);
  const isKnown = (text: string): boolean => titles.has(text) || text.split('\n').every((line) => titles.has(line));
  const isHeaderOutsideTable =
    headerMatch.repeatedRowCount === 0 &&
    headerTexts.every(isKnown) &&
    !headerTexts.some((text) => isHeaderCellText(text, header));
  return isHeaderOutsideTable ? { ...headerMatch, repeatedRowCount: later.headerRows } : headerMatch;
}

/** Returns true if the only content of `row` is a "continued" marker. */
export function isMarkerRow(row: BoundaryRow): boolean {
  const [text, ...more] = getFilledTexts(row);
  const title = text !== undefined && more.length === 0 ? parseContinuedTitle(text.replaceAll('\n', ' ')) : undefined;
  // The remainder of a split row may also end in a marker word: "until the trial was concluded."
  return title !== undefined && !/^\p{Ll}/u.test(title);
}

export const hasNoDataNumber = (row: BoundaryRow): boolean =>
  row.texts.every((text) => getValueKind(text) !== 'number' || isTimePeriod(text));

export function isHeaderOnlyTable(table: BoundaryTable): boolean {
  return (
    table.rowCount <= table.headerRows ||
    (table.rowCount === 1 && table.firstRows.every((row) => row.bold && hasNoDataNumber(row)))
  );
}

interface HeaderComparison {
  readonly first: BoundaryTable;
  readonly later: BoundaryTable;
  readonly headerMatch: HeaderMatch;
  readonly sameColumns: boolean;
  /**
   * The profiles of the table's columns so far. Like `lastRowTexts`, the table's last row, they are indexed by the
   * later fragment's columns.
   */
  readonly columns: readonly ColumnProfile[];
  readonly lastRowTexts: readonly string[];
}

/** Returns true if `later` has a header of its own after its repeated rows. */
export function hasOwnHeader({
  first,
  later,
  headerMatch,
  sameColumns,
  columns,
  lastRowTexts,
}: HeaderComparison): boolean {
  const remainingRows = later.firstRows
    .slice(headerMatch.repeatedRowCount)
    .filter((row) => !isMarkerRow(row) && !isCarried(row.texts));
  const row = remainingRows.find((otherRow) => otherRow.texts.slice(1).some(Boolean));
  if (!row) return false;
  const header = first.firstRows.slice(0, first.headerRows);
  // A different title inside the table border precedes the header that both tables share.
  if (row !== remainingRows[0] && header.some((otherRow) => getRowKey(otherRow) === getRowKey(row))) return true;
  if (
    row.texts.some(
      (text, col) => getValueKind(text) === 'text' && text === lastRowTexts[col] && !isHeaderCellText(text, header),
    )
  )
    return false;

  const filledTexts = getFilledTexts(row);
  const coveredColumnCount = filledTexts.length + row.colSpanCells.reduce((sum, { span }) => sum + span - 1, 0);
  const isFullRow = coveredColumnCount > Math.max(1, countMatches(lastRowTexts, Boolean) / 2);
  // "Withdrawn" or "TBD" may replace numbers. If the header is bold, a non-bold row with a label is not a header.
  const isPlainEntry =
    sameColumns && header.length > 0 && header.every((otherRow) => otherRow.bold) && !row.bold && row.texts[0] !== '';
  const hasTextInNumericColumns = isFullRow && !isPlainEntry && isColumnHeaderRow(row, columns);
  const repeatsAll = headerMatch.headerRows > 0 && headerMatch.headerRows >= first.headerRows;
  if (later.firstRows.indexOf(row) >= later.headerRows) return hasTextInNumericColumns && !repeatsAll;

  // The page stage classified the row as a header, as it does every first row of text.
  const divergesFromHeader = headerMatch.headerRows > 0 && !repeatsAll;
  const hasSharedHeaderCells = filledTexts.length > 1 && filledTexts.some((text) => isHeaderCellText(text, header));
  const hasPeriodHeaders = row.texts.some(
    (text, col) => isTimePeriod(text) && columns[col]?.kind === 'number' && !lastRowTexts.some(isTimePeriod),
  );
  const isEmphasized = row.bold && isFullRow && !later.lastRows.at(-1)?.bold;
  return (
    hasTextInNumericColumns ||
    hasSharedHeaderCells ||
    hasPeriodHeaders ||
    (hasNoDataNumber(row) && (divergesFromHeader || isEmphasized))
  );
}

function isHeaderCellText(text: string, header: readonly BoundaryRow[]): boolean {
  const key = getCellKey(text);
  return key !== '' && header.some((row) => row.texts.some((headerText) => getCellKey(headerText) === key));
}
