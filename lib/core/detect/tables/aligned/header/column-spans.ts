import { getLast } from '../../../../collections/arrays.ts';
import {
  type Box,
  getBoundingBox,
  getCentreX,
  getCentreY,
  getOverlapX,
  getOverlapY,
  getWidth,
} from '../../../../geometry/box.ts';
import type { Rule } from '../../../../model/page-content.ts';
import type { Borders } from '../../borders.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from '../../tolerances.ts';
import {
  type ColumnRange,
  coversMostWidth,
  findUnderline,
  getHeaderCellBox,
  type HeaderCell,
  intersectsColumns,
} from './header-cell.ts';

/** Header cells with a larger vertical overlap are side by side. */
const MIN_VERTICAL_OVERLAP_EM = 0.3;

/** Maximum distance from a header cell down to its underline. */
const UNDERLINE_SEARCH_DISTANCE_EM = 2;

/** A column may be this much nearer to the adjacent header cell, since numbers are not centred in their column. */
const COLUMN_BIAS_EM = 2;

/** Fraction of a column's width. A header cell farther from the centre of a range is not centred on it. */
const MAX_CENTRE_OFFSET_RATIO = 0.3;

/** A range with one more column is preferred, unless the header cell is this much farther from its centre. */
const CENTRE_OFFSET_PER_COLUMN_EM = 1.5;

/** A header cell and the cells around it. */
interface SpanContext {
  readonly cell: HeaderCell;
  readonly box: Box;
  readonly em: number;
  readonly beside: readonly HeaderCell[];
  readonly below: readonly HeaderCell[];
  /** The columns between the adjacent header cells. */
  readonly availableRange: ColumnRange;
  /** The horizontal extent of each column's entries. */
  readonly extents: readonly Box[];
}

/**
 * Returns the columns that `cell` spans: those between the rules beside it, or those over its underline, or else those
 * on which it is centred.
 */
export function computeColumnSpan(
  cell: HeaderCell,
  headerCells: readonly HeaderCell[],
  extents: readonly Box[],
  borders: Borders,
): ColumnRange {
  const context = createSpanContext(cell, headerCells, extents);
  const { box, em, below } = context;
  if (cell.last === 0 || below.length === 0) return cell;

  const directlyBelow = below.filter((other) => intersectsColumns(other, cell));
  const maxY = Math.min(
    box.bottom + UNDERLINE_SEARCH_DISTANCE_EM * em,
    ...directlyBelow.map((other) => getCentreY(other.phrases[0])),
  );
  const underline = findUnderline(getLast(cell.phrases), maxY, borders.horizontal);
  const ruledColumns = findRuledColumns(context, findEnclosingBox(box, borders.vertical), underline);
  if (ruledColumns.length > 0)
    return { first: Math.min(cell.first, ...ruledColumns), last: Math.max(cell.last, ...ruledColumns) };

  const extent = extents[cell.first] as Box;
  const fitsOneColumn = cell.first === cell.last && (coversMostWidth(box, extent) || coversMostWidth(extent, box));
  const maySpanMore = directlyBelow.length > 0 && (cell.isGroupHeader || underline);
  return fitsOneColumn && !maySpanMore ? cell : findCentredRange(context);
}

function createSpanContext(cell: HeaderCell, headerCells: readonly HeaderCell[], extents: readonly Box[]): SpanContext {
  const [box, em] = [getHeaderCellBox(cell), cell.phrases[0].size];
  const beside = headerCells.filter(
    (other) => other !== cell && getOverlapY(getHeaderCellBox(other), box) > MIN_VERTICAL_OVERLAP_EM * em,
  );
  const starts = beside.filter((other) => other.last < cell.first).map((other) => other.last + 1);
  const ends = beside.filter((other) => other.first > cell.last).map((other) => other.first - 1);
  const availableRange = {
    first: Math.max(Math.min(1, cell.first), ...starts),
    last: Math.min(extents.length - 1, ...ends),
  };
  return {
    cell,
    box,
    em,
    beside,
    below: headerCells.filter((other) => getHeaderCellBox(other).top > box.bottom - MIN_VERTICAL_OVERLAP_EM * em),
    availableRange,
    extents,
  };
}

/** Returns `box` widened to the nearest vertical rule on each side, or undefined if a side has none. */
function findEnclosingBox(box: Box, verticals: readonly Rule[]): Box | undefined {
  const crossingRules = verticals.filter((rule) => rule.top < getCentreY(box) && rule.bottom > getCentreY(box));
  const before = crossingRules.findLast((rule) => rule.right <= box.left + TEXT_OVERFLOW_TOLERANCE_PT);
  const after = crossingRules.find((rule) => rule.left >= box.right - TEXT_OVERFLOW_TOLERANCE_PT);
  return before && after && { ...box, left: before.right, right: after.left };
}

/**
 * Returns the columns that `enclosed` or `underline` covers. Returns none if other header cells share those rules, or
 * if they cover the stub too.
 */
function findRuledColumns(
  { cell, beside, availableRange, extents }: SpanContext,
  enclosed: Box | undefined,
  underline: Rule | undefined,
): number[] {
  const coversStub = (box: Box): boolean => coversMostWidth(box, extents[0] as Box);
  const isEnclosed = enclosed && (cell.first === 0 || !coversStub(enclosed));
  const ruledBox = isEnclosed ? enclosed : underline;
  if (!ruledBox) return [];
  const columns = [...extents.keys()].filter(
    (col) =>
      col >= availableRange.first && col <= availableRange.last && coversMostWidth(ruledBox, extents[col] as Box),
  );
  const isShared = beside.some((other) => getOverlapX(getHeaderCellBox(other), ruledBox) > 0);
  const isConclusive = isEnclosed ? !isShared || columns.length === 1 : !isShared && !coversStub(ruledBox);
  return isConclusive ? columns : [];
}

/**
 * Returns the widest range on which `cell` is centred that splits no header cell below and takes no column of an
 * adjacent cell.
 */
function findCentredRange({ cell, box, em, beside, below, availableRange, extents }: SpanContext): ColumnRange {
  const hasCellBelow = (other: HeaderCell): boolean =>
    below.some(
      (lower) => intersectsColumns(lower, other) && getHeaderCellBox(lower).top > getCentreY(getLast(other.phrases)),
    );
  const competingCells = beside.filter((other) => other.last > 0 && hasCellBelow(other));
  const isAssignable = (col: number): boolean => {
    const getDistance = (other: Box): number => Math.abs(getCentreX(extents[col] as Box) - getCentreX(other));
    const hasLowerCell = below.some((other) => intersectsColumns(other, { first: col, last: col }));
    return (
      hasLowerCell &&
      competingCells.every((other) => getDistance(box) < getDistance(getHeaderCellBox(other)) + COLUMN_BIAS_EM * em)
    );
  };
  let best = { first: cell.first, last: cell.last, score: -Infinity };
  for (let first = availableRange.first; first <= cell.first; first++) {
    for (let last = cell.last; last <= availableRange.last; last++) {
      const span = getBoundingBox([extents[first] as Box, extents[last] as Box]);
      const centreOffset = Math.abs(getCentreX(span) - getCentreX(box));
      const score = last - first - centreOffset / em / CENTRE_OFFSET_PER_COLUMN_EM;
      if (score <= best.score || centreOffset > MAX_CENTRE_OFFSET_RATIO * (getWidth(span) / (last - first + 1) + em))
        continue;
      const splitsNoCell = below.every(
        (other) => !intersectsColumns(other, { first, last }) || (other.first >= first && other.last <= last),
      );
      if (splitsNoCell && isAssignable(first) && isAssignable(last)) best = { first, last, score };
    }
  }
  return { first: best.first, last: best.last };
}
