import { flatMapFast, getAdjacentPairs, groupBy, type NonEmptyArray } from '../../../collections/arrays.ts';
import { countMatches, getMedian, getRatio } from '../../../collections/statistics.ts';
import { getBoundingBox, getWidth } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isNumberOrPlaceholder } from '../../../text/patterns.ts';
import { isInterleaved, type TextLine } from '../text-lines.ts';
import { MIN_COLUMN_MAJORITY_RATIO } from '../tolerances.ts';

/** Number of missing rules that a ruled body may have, per rule between rows. */
const MAX_MISSING_RULE_RATIO = 0.2;

/** A printed line of a table's body, with the text that starts in each column. */
export interface BodyLine {
  readonly line: TextLine;
  readonly cells: ReadonlyMap<number, Phrase>;
  /** True if a border separates it from the line above. */
  readonly hasRuleAbove: boolean;
}

/** Statistics over all lines of one table body. */
export interface BodyStats {
  readonly lines: readonly BodyLine[];
  /** Whether the first and the last line have a row label. This shows how the cells are aligned vertically. */
  readonly startsWithKey: boolean;
  readonly endsWithKey: boolean;
  /** Indexes of the columns that contain mostly values, and so do not wrap. */
  readonly valueColumns: ReadonlySet<number>;
  /** Index of the first column with several entries, which contains the row labels. */
  readonly keyColumn: number;
  /** Width of each column's text, in points. */
  readonly columnWidths: ReadonlyMap<number, number>;
  /** Smallest distance between baselines, in points. */
  readonly minPitch: number;
  /** Typical distance between the baselines of lines that are certainly in different rows, in points. */
  readonly rowPitch: number | undefined;
  /** True if borders separate nearly all lines that are certainly in different rows. */
  readonly isRuled: boolean;
}

const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;

/** Rules that are more lines apart separate groups of rows, not single rows. */
const MAX_RULED_ROW_LINE_COUNT = 12;

export function computeBodyStats(lines: readonly BodyLine[]): BodyStats {
  const columns = [...groupCellsByColumn(lines)].map(([col, entries]) => ({
    col,
    cells: entries.map(([, cell]) => cell),
  }));
  const valueColumns = new Set(
    columns
      .filter(({ cells }) => getRatio(cells, (cell) => isNumberOrPlaceholder(cell.text)) >= MIN_COLUMN_MAJORITY_RATIO)
      .map(({ col }) => col),
  );
  // A single text on the first line may end a row from the previous page, so it does not identify the key column.
  const [singleFirstCell] = lines[0]?.cells.size === 1 ? lines[0].cells.values() : [];
  const multiEntryColumns = columns.filter(({ cells }) => countMatches(cells, (cell) => cell !== singleFirstCell) > 1);

  const pairs = getAdjacentPairs(lines);
  const keyCandidates = (multiEntryColumns.length > 1 ? multiEntryColumns : columns).toSorted((a, b) => a.col - b.col);
  const isRightToLeft = getRatio(keyCandidates.at(-1)?.cells ?? [], ({ text }) => RIGHT_TO_LEFT.test(text)) > 0.5;
  const keyColumn = keyCandidates.at(isRightToLeft ? -1 : 0)?.col ?? 0;
  const conflictingPairs = pairs.filter(([upper, lower]) => hasValueConflict([upper], lower, valueColumns));
  // In a sparse body, there may be no adjacent lines with values in the same column.
  const isRow = (line: BodyLine): boolean => line.cells.has(keyColumn) && hasValues(line, { valueColumns });
  const distinctRowPairs = conflictingPairs.length > 0 ? conflictingPairs : pairs.filter((pair) => pair.every(isRow));
  const rowStarts = [...lines.keys()].filter((i) => i > 0 && lines[i]?.hasRuleAbove);
  const lineCounts = getAdjacentPairs([0, ...rowStarts, lines.length]).map(([from, to]) => to - from);
  return {
    lines,
    startsWithKey: !!lines[0]?.cells.has(keyColumn),
    endsWithKey: !!lines.at(-1)?.cells.has(keyColumn),
    valueColumns,
    keyColumn,
    columnWidths: new Map(columns.map(({ col, cells }) => [col, getWidth(getBoundingBox(cells))])),
    minPitch: Math.min(
      ...pairs.filter(([upper, lower]) => !isInterleaved(upper.line, lower.line)).map((pair) => getPitch(...pair)),
    ),
    rowPitch: distinctRowPairs.map((pair) => getPitch(...pair)).sort((a, b) => a - b)[distinctRowPairs.length >> 2],
    isRuled:
      rowStarts.length >= 2 &&
      countMatches(distinctRowPairs, ([, lower]) => !lower.hasRuleAbove) <= MAX_MISSING_RULE_RATIO * rowStarts.length &&
      getMedian(lineCounts) <= MAX_RULED_ROW_LINE_COUNT,
  };
}

export const groupCellsByColumn = (lines: readonly BodyLine[]): Map<number, NonEmptyArray<[number, Phrase]>> =>
  groupBy(
    flatMapFast(lines, (line) => [...line.cells]),
    ([col]) => col,
  );

export const getPitch = (upper: BodyLine, lower: BodyLine): number => lower.line.baseline - upper.line.baseline;

export const hasKey = (line: BodyLine, body: BodyStats): boolean => line.cells.has(body.keyColumn);

export function hasValues({ cells }: BodyLine, { valueColumns }: Pick<BodyStats, 'valueColumns'>): boolean {
  for (const [col, cell] of cells) if (valueColumns.has(col) && isNumberOrPlaceholder(cell.text)) return true;
  return false;
}

/**
 * Returns true if `lower` has a value in a column where `row` already has one, or in several where it has words. A range
 * that wraps at its dash is one value.
 */
export function hasValueConflict(
  row: readonly BodyLine[],
  lower: BodyLine,
  valueColumns: ReadonlySet<number>,
): boolean {
  let headedCount = 0;
  for (const [col, cell] of lower.cells) {
    if (!valueColumns.has(col) || !isNumberOrPlaceholder(cell.text)) continue;
    const earlier = row.findLast((line) => line.cells.has(col))?.cells.get(col);
    if (!earlier || /\d[-–/]$/.test(earlier.text)) continue;
    if (isNumberOrPlaceholder(earlier.text) || ++headedCount > 1) return true;
  }
  return false;
}
