import { flattenFast } from '../../../collections/arrays.ts';
import { getBoundingBox, getCentreX } from '../../../geometry/box.ts';
import { computeLogOdds } from '../../../scoring/model.ts';
import type { Borders } from '../borders.ts';
import { findTrackIndex } from '../grid.ts';
import { COLUMN_BOUNDARY_MODEL, createBoundary, type Gutter, separatesAmounts, splitsValues } from './column-model.ts';
import type { Segment } from './segments.ts';

/** Smaller differences are rounding errors. */
const EPSILON_PT = 0.01;

interface Interval {
  readonly left: number;
  readonly right: number;
}

interface Strip extends Interval {
  /** The number of texts that cover it. */
  readonly coverCount: number;
}

/**
 * Returns the column edges of the lines whose `segments` are given, including the two outer edges. Every valley of the
 * text's horizontal profile starts as a boundary, and the least likely is removed until all are likely.
 */
export function detectColumnEdges(segments: readonly Segment[][], borders: Borders): number[] {
  const all = flattenFast(segments);
  const box = getBoundingBox(all.map(({ phrase }) => phrase));
  const rows = segments.filter((line) => line.length > 1);
  const lonePhrases = flattenFast(segments.filter((line) => line.length === 1)).map(({ phrase }) => phrase);
  const profile = buildProfile(flattenFast(rows).map(({ phrase }) => phrase));
  const gutters = profile
    .filter(
      ({ coverCount }, i) =>
        coverCount < (profile[i - 1]?.coverCount ?? 0) && coverCount <= (profile[i + 1]?.coverCount ?? -1),
    )
    .map((valley) => ({ ...valley, x: findEdgeInGutter(valley, lonePhrases) }));
  const getEdges = (): number[] => [box.left, ...gutters.map(({ x }) => x), box.right];

  const initialEdges = getEdges();
  const columns = initialEdges.slice(1).map((): Segment[] => []);
  for (const segment of all) columns[findTrackIndex(initialEdges, getCentreX(segment.phrase))]?.push(segment);
  const scoreGutter = (index: number): number => {
    const boundary = createBoundary(gutters[index] as Gutter, columns[index] ?? [], columns[index + 1] ?? [], {
      box,
      borders,
      rowCount: rows.length,
    });
    if (splitsValues(boundary)) return -Infinity;
    return separatesAmounts(boundary) ? Infinity : computeLogOdds(COLUMN_BOUNDARY_MODEL, boundary);
  };
  const scores = gutters.map((_, index) => scoreGutter(index));
  for (let lowest = Math.min(...scores); lowest < 0; lowest = Math.min(...scores)) {
    const index = scores.indexOf(lowest);
    gutters.splice(index, 1);
    scores.splice(index, 1);
    columns.splice(
      index,
      2,
      flattenFast(columns.slice(index, index + 2)).sort((a, b) => a.lineIndex - b.lineIndex),
    );
    for (const neighbour of [index - 1, index]) if (gutters[neighbour]) scores[neighbour] = scoreGutter(neighbour);
  }
  return getEdges();
}

/** Divides the width into strips wherever one of `intervals` starts or ends. */
function buildProfile(intervals: readonly Interval[]): Strip[] {
  const starts = Float64Array.from(intervals.map(({ left }) => left)).sort();
  const ends = Float64Array.from(intervals.map(({ right }) => right)).sort();
  const strips: Strip[] = [];
  let left = starts[0] ?? 0;
  for (let startCount = 0, endCount = 0; endCount < ends.length;) {
    const [start = Infinity, end = Infinity] = [starts[startCount], ends[endCount]];
    const right = Math.min(start, end);
    if (right - left > EPSILON_PT) strips.push({ left, right, coverCount: startCount - endCount });
    if (start <= end) startCount++;
    else endCount++;
    left = right;
  }
  return strips;
}

/** Returns the centre of the part of `gutter` that `lonePhrases` cover least. */
function findEdgeInGutter(gutter: Interval, lonePhrases: readonly Interval[]): number {
  const overlaps = lonePhrases
    .filter(({ left, right }) => right > gutter.left && left < gutter.right)
    .map(({ left, right }) => ({ left: Math.max(left, gutter.left), right: Math.min(right, gutter.right) }));
  const [best = gutter] = buildProfile([gutter, ...overlaps]).sort(
    (a, b) => a.coverCount - b.coverCount || b.right - b.left - (a.right - a.left),
  );
  return (best.left + best.right) / 2;
}
