import { minBy } from '../../core/collections/statistics.ts';
import type { ResultBox } from '../../core/model/result.ts';
import type { SourceLocation } from '../grid/grid.ts';
import type { Target } from '../review/page-items.ts';
import type { Vector } from './screen-coordinates.ts';

/** A gap across the direction of movement counts this many times as much as one along it. */
const LATERAL_GAP_WEIGHT = 3;
/** Of two items that are equally near, the one whose centre is less offset wins. */
const CENTRE_OFFSET_WEIGHT = 0.01;
/** The largest page that PDF allows at the default user unit. */
const MAX_PAGE_SIZE_PT = 14_400;

type Interval = readonly [start: number, end: number];

/** Returns the extent of `box` along the unit vector (`x`, `y`). */
function projectBox([left, top, right, bottom]: ResultBox, [x, y]: Vector): Interval {
  const [a, b] = [left * x + top * y, right * x + bottom * y];
  return [Math.min(a, b), Math.max(a, b)];
}

const getCentre = ([start, end]: Interval): number => (start + end) / 2;
const getGap = (a: Interval, b: Interval): number => Math.max(0, a[0] - b[1], b[0] - a[1]);

/** Returns the nearest of `targets` whose centre is beyond `origin` in `direction`. */
function findNeighbour(targets: readonly Target[], origin: ResultBox, direction: Vector): Target | undefined {
  const lateralAxis: Vector = [direction[1], direction[0]];
  const [originAlong, originAcross] = [projectBox(origin, direction), projectBox(origin, lateralAxis)];
  const candidates = targets.flatMap((target) => {
    const { box } = target.location;
    return box ? { target, along: projectBox(box, direction), across: projectBox(box, lateralAxis) } : [];
  });
  return minBy(
    candidates.filter(({ along }) => getCentre(along) > originAlong[1]),
    ({ along, across }) =>
      getGap(along, originAlong) +
      LATERAL_GAP_WEIGHT * getGap(across, originAcross) +
      CENTRE_OFFSET_WEIGHT * Math.abs(getCentre(across) - getCentre(originAcross)),
  )?.target;
}

/**
 * Returns the item that an arrow key selects from `location`. Past the last item of a page, a vertical `direction`
 * continues on the next page that has items.
 */
export function findNextTarget(
  getTargets: (page: number) => Target[],
  pageCount: number,
  { page = 1, box }: SourceLocation,
  direction: Vector,
): Target | undefined {
  if (!box) return undefined;
  const step = direction[1];
  let target = findNeighbour(getTargets(page), box, direction);
  const edgeY = step > 0 ? 0 : MAX_PAGE_SIZE_PT;
  for (let other = page + step; !target && step !== 0 && other >= 1 && other <= pageCount; other += step)
    target = findNeighbour(getTargets(other), [box[0], edgeY, box[2], edgeY], direction);
  return target;
}
