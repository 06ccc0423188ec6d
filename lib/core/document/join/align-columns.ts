import { getRatio } from '../../collections/statistics.ts';
import type { BoundaryTable, ColumnProfile } from '../../model/fingerprint.ts';
import { toComparisonKey } from '../../text/cell-text.ts';

/**
 * A column at its most recent position. `from` and `to` are the x of its edges; `left` and `right` are the x-extent of
 * its text.
 */
export interface PositionedColumn extends ColumnProfile {
  readonly from: number;
  readonly to: number;
  /** Comparison key of its header cell, or '' if it has none. */
  readonly headerKey: string;
}

export interface ColumnAlignment {
  /**
   * `same`: all columns are at the same positions, apart from a margin shift. `nested`: one fragment lacks some
   * columns. `count`: the same number of columns, with different widths. `none`: no match.
   */
  readonly fit: 'same' | 'nested' | 'count' | 'none';
  /** For each column of the later fragment, the index of the earlier column that it continues. */
  readonly matches: readonly (number | undefined)[];
  /** Offset of the later columns to the right, in points. */
  readonly shift: number;
  /** True if the columns that one fragment lacks lie within its own columns, as if its cells were merged. */
  readonly hasMergedColumns: boolean;
}

/** Maximum distance between two edges that count as the same. */
const EDGE_TOLERANCE_EM = 0.4;
/** Required overlap of two columns, as a fraction of the narrower one's width. */
const MIN_OVERLAP_RATIO = 0.5;
/** Fraction of the columns that must be aligned. Wrapped or centred text is aligned with no edge. */
const MIN_ALIGNED_RATIO = 0.6;
/** A column narrower than this fraction of the matched column's width is only a subdivision of it. */
const MIN_SAME_WIDTH_RATIO = 0.9;
/** Edges within this distance were typeset at the same x. This breaks ties between columns that overlap equally. */
const EXACT_EDGE_TOLERANCE_PT = 1;
/** Similarity added for equal header cells, which outweigh position: full overlap adds 1. */
const HEADER_WEIGHT = 3;
/** Similarity added for the same value kind. It only breaks ties. */
const KIND_WEIGHT = 0.5;

export function getPositionedColumns(table: BoundaryTable, headerRows: number): PositionedColumn[] {
  const header = table.firstRows.slice(0, headerRows);
  return table.columns.map((column, col) => ({
    ...column,
    from: table.columnEdges[col] ?? 0,
    to: table.columnEdges[col + 1] ?? 0,
    headerKey: toComparisonKey(
      header.findLast((row) => row.texts[col] && !row.colSpanCells.some((cell) => cell.col === col))?.texts[col] ?? '',
    ),
  }));
}

export function translateColumn(column: PositionedColumn, offset: number): PositionedColumn {
  return {
    ...column,
    from: column.from + offset,
    to: column.to + offset,
    left: column.left + offset,
    right: column.right + offset,
  };
}

export interface AlignmentContext {
  readonly em: number;
  /** True if both fragments have vertical rules between their columns. */
  readonly ruled: boolean;
  readonly sameHeader: boolean;
}

/** The later fragment's columns, translated by `-shift` points. */
interface ShiftCandidate {
  readonly shift: number;
  readonly columns: readonly PositionedColumn[];
}

export function alignColumns(
  earlier: readonly PositionedColumn[],
  later: readonly PositionedColumn[],
  context: AlignmentContext,
): ColumnAlignment {
  const tolerance = EDGE_TOLERANCE_EM * context.em;
  const candidates = getShiftCandidates(earlier, later);
  const hasSameCount = earlier.length === later.length;
  const identityMapping = { matches: later.map((_, col) => col), hasMergedColumns: false };

  const exactCandidate = candidates.find(
    ({ columns }) => hasSameCount && columns.every((column, col) => isSamePosition(earlier[col], column, context)),
  );
  if (exactCandidate) return { ...identityMapping, fit: 'same', shift: exactCandidate.shift };

  const mergedCandidate = candidates.find(
    ({ columns }) => context.ruled && !hasSameCount && hasSharedRules(earlier, columns, tolerance),
  );
  if (mergedCandidate) {
    const startColumns = mergedCandidate.columns.map(({ from }) =>
      earlier.findIndex((other) => Math.abs(other.from - from) <= tolerance),
    );
    const matches = startColumns.map((col, index) => (col < 0 || col === startColumns[index - 1] ? undefined : col));
    return { fit: 'nested', matches, shift: mergedCandidate.shift, hasMergedColumns: true };
  }

  const paired = pairColumns(earlier, candidates, context);
  const matchesByCount = hasSameCount && (paired.fit === 'none' || (paired.fit === 'nested' && context.sameHeader));
  return matchesByCount ? { ...identityMapping, fit: 'count', shift: paired.shift } : paired;
}

/**
 * Returns `later` unshifted, left-aligned with `earlier` and right-aligned with it, since facing pages may have
 * mirrored margins.
 */
function getShiftCandidates(
  earlier: readonly PositionedColumn[],
  later: readonly PositionedColumn[],
): ShiftCandidate[] {
  const getEdgeShift = (edge: 'from' | 'left' | 'to' | 'right', index: number): number =>
    (later.at(index)?.[edge] ?? 0) - (earlier.at(index)?.[edge] ?? 0);
  const shifts = new Set([
    0,
    getEdgeShift('from', 0),
    getEdgeShift('left', 0),
    getEdgeShift('to', -1),
    getEdgeShift('right', -1),
  ]);
  return [...shifts].map((shift) => ({ shift, columns: later.map((column) => translateColumn(column, -shift)) }));
}

function pairColumns(
  earlier: readonly PositionedColumn[],
  candidates: readonly ShiftCandidate[],
  context: AlignmentContext,
): ColumnAlignment {
  const { shift, columns, matches } = candidates
    .map((candidate) => ({ ...candidate, ...findBestMatching(earlier, candidate.columns) }))
    .reduce((best, other) => (other.score > best.score ? other : best));
  const pairs = getMatchedPairs(earlier, columns, matches);
  const alignedRatio = getRatio(pairs, ([a, b]) => isSamePosition(a, b, context) || hasSameHeaderKey(a, b));
  const [minCount, maxCount] = [Math.min(earlier.length, columns.length), Math.max(earlier.length, columns.length)];
  const alignment = { matches, shift, hasMergedColumns: false };
  if (pairs.length === maxCount)
    return { ...alignment, fit: !context.ruled && alignedRatio >= MIN_ALIGNED_RATIO ? 'same' : 'count' };
  const isNested = context.ruled
    ? alignedRatio === 1 && pairs.length === minCount
    : alignedRatio >= MIN_ALIGNED_RATIO && pairs.length >= Math.max(maxCount / 2, minCount - 1);
  return { ...alignment, fit: isNested && pairs.length >= Math.min(2, columns.length) ? 'nested' : 'none' };
}

/** Returns an `[earlier, later]` pair for each column of `later` that has an entry in `matches`. */
export function getMatchedPairs(
  earlier: readonly PositionedColumn[],
  later: readonly PositionedColumn[],
  matches: ColumnAlignment['matches'],
): [PositionedColumn, PositionedColumn][] {
  return later.flatMap((column, col): [PositionedColumn, PositionedColumn][] => {
    const other = earlier[matches[col] ?? -1];
    return other ? [[other, column]] : [];
  });
}

/**
 * Returns true if matched columns `a` and `b` must have the same kind of content in a joined table. A merged column may
 * contain anything.
 */
export function isContentComparable(
  a: PositionedColumn,
  b: PositionedColumn,
  { hasMergedColumns }: ColumnAlignment,
): boolean {
  const widths = [a.to - a.from, b.to - b.from];
  return !hasMergedColumns || Math.min(...widths) > MIN_SAME_WIDTH_RATIO * Math.max(...widths);
}

const hasSameHeaderKey = (a: PositionedColumn, b: PositionedColumn): boolean =>
  a.headerKey !== '' && a.headerKey === b.headerKey;

/**
 * Returns true if `a` and `b` are at the same position. Ruled columns are compared by their edges; unruled ones also by
 * the left edge, right edge or centre of their text.
 */
function isSamePosition(
  a: PositionedColumn | undefined,
  b: PositionedColumn,
  { em, ruled }: AlignmentContext,
): boolean {
  if (!a) return false;
  const isNear = (x: number, y: number): boolean => Math.abs(x - y) <= EDGE_TOLERANCE_EM * em;
  const sameEdges = isNear(a.from, b.from) && isNear(a.to, b.to);
  if (ruled || sameEdges) return sameEdges;
  if (!a.filledCount || !b.filledCount) return getOverlapRatio(a.left, a.right, b.left, b.right) > MIN_OVERLAP_RATIO;
  return isNear(a.left, b.left) || isNear(a.right, b.right) || isNear((a.left + a.right) / 2, (b.left + b.right) / 2);
}

/**
 * Returns true if both fragments have the same outer edges and most rules of the one with fewer columns are rules of
 * the other, within `tolerance` points. Its cells then merge the other's columns.
 */
function hasSharedRules(
  earlier: readonly PositionedColumn[],
  later: readonly PositionedColumn[],
  tolerance: number,
): boolean {
  const [coarseColumns, fineColumns] = earlier.length < later.length ? [earlier, later] : [later, earlier];
  const isNear = (x = 0, y = 0): boolean => Math.abs(x - y) <= tolerance;
  const hasSameFrame =
    isNear(coarseColumns[0]?.from, fineColumns[0]?.from) && isNear(coarseColumns.at(-1)?.to, fineColumns.at(-1)?.to);
  return (
    hasSameFrame &&
    getRatio(coarseColumns, (column) => fineColumns.some((other) => isNear(column.to, other.to))) >= MIN_ALIGNED_RATIO
  );
}

function getOverlapRatio(from: number, to: number, otherFrom: number, otherTo: number): number {
  const overlapWidth = Math.min(to, otherTo) - Math.max(from, otherFrom);
  return Math.max(0, overlapWidth) / Math.max(1, Math.min(to - from, otherTo - otherFrom));
}

/** Returns a score for `a` and `b` being the same column. 0 excludes the match. */
function computeSimilarity(a: PositionedColumn, b: PositionedColumn): number {
  const hasSameKey = hasSameHeaderKey(a, b);
  const textOverlap = getOverlapRatio(a.left, a.right, b.left, b.right);
  const extentOverlap =
    Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from)) / (Math.max(a.to, b.to) - Math.min(a.from, b.from));
  if (!hasSameKey && textOverlap < MIN_OVERLAP_RATIO && extentOverlap < MIN_OVERLAP_RATIO) return 0;
  const hasExactEdge =
    Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(a.from - b.from)) <
    EXACT_EDGE_TOLERANCE_PT;
  const sameKind = a.kind !== undefined && a.kind === b.kind;
  return (
    textOverlap +
    extentOverlap +
    Number(hasExactEdge) +
    HEADER_WEIGHT * Number(hasSameKey) +
    KIND_WEIGHT * Number(sameKind)
  );
}

interface Matching {
  readonly score: number;
  readonly matches: readonly (number | undefined)[];
}

/** Returns the order-preserving matching of `later` to `earlier` with the highest total similarity. */
function findBestMatching(earlier: readonly PositionedColumn[], later: readonly PositionedColumn[]): Matching {
  const emptyMatching: Matching = { score: 0, matches: [] };
  /** `best[n]` is the best matching of the later columns so far that uses only the first n earlier columns. */
  let best = [emptyMatching, ...earlier.map(() => emptyMatching)];
  for (const column of later) {
    const previousBest = best;
    best = [];
    for (const [count, { score, matches }] of previousBest.entries()) {
      const [other, prefixMatching] = [earlier[count - 1], previousBest[count - 1] ?? emptyMatching];
      const similarity = other ? computeSimilarity(other, column) : 0;
      const narrower = best.at(-1);
      if (similarity > 0 && prefixMatching.score + similarity > Math.max(score, narrower?.score ?? 0)) {
        best.push({ score: prefixMatching.score + similarity, matches: [...prefixMatching.matches, count - 1] });
      } else {
        best.push(narrower && narrower.score >= score ? narrower : { score, matches: [...matches, undefined] });
      }
    }
  }
  return best.at(-1) ?? emptyMatching;
}
