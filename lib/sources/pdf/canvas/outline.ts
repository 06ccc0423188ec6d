import type { Box } from '../../../core/geometry/box.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
  /** Whether the segment from the previous point to this one is a curve. */
  readonly curve: boolean;
}

/** One subpath with its bounding box. */
export interface Outline extends Box {
  readonly points: readonly Point[];
  /**
   * A `box` may have rounded corners. A `rectilinear` outline has only horizontal and vertical edges, like an L or a
   * frame.
   */
  readonly kind: 'box' | 'rectilinear' | 'freeform';
  readonly curved: boolean;
}

/** Rounding error of an axis-aligned edge. It grows with the edge's length, by `AXIS_TOLERANCE_PER_LENGTH`. */
const AXIS_TOLERANCE_PT = 0.2;
const AXIS_TOLERANCE_PER_LENGTH = 0.005;

/** Fraction of a rounded box's perimeter that is straight. For a circle it is 0. */
const MIN_STRAIGHT_PERIMETER_RATIO = 0.45;

export function isAxisAligned(from: Point, to: Point): boolean {
  const width = Math.abs(to.x - from.x);
  const height = Math.abs(to.y - from.y);
  return (
    !to.curve && Math.min(width, height) <= AXIS_TOLERANCE_PT + AXIS_TOLERANCE_PER_LENGTH * Math.max(width, height)
  );
}

export const getManhattanDistance = (from: Point, to: Point): number =>
  Math.abs(to.x - from.x) + Math.abs(to.y - from.y);

export function createOutline(points: readonly Point[]): Outline {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  let curved = false;
  for (const { x, y, curve } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
    curved ||= curve;
  }
  return {
    left,
    top,
    right,
    bottom,
    points,
    kind: classifyOutline(points, { left, top, right, bottom }, curved),
    curved,
  };
}

/** Classifies `points` as a closed outline, since filling closes it implicitly. */
function classifyOutline(
  points: readonly Point[],
  { left, top, right, bottom }: Box,
  curved: boolean,
): Outline['kind'] {
  let isOnBorder = true;
  let straightLength = 0;
  let from = points.at(-1) as Point;
  for (const to of points) {
    if (!to.curve) {
      if (!isAxisAligned(from, to)) return 'freeform';
      const isHorizontal = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
      const inset = isHorizontal ? Math.min(to.y - top, bottom - to.y) : Math.min(to.x - left, right - to.x);
      const length = getManhattanDistance(from, to);
      isOnBorder &&= inset <= AXIS_TOLERANCE_PT || length <= AXIS_TOLERANCE_PT;
      straightLength += length;
    }
    from = to;
  }
  if (!curved) return isOnBorder ? 'box' : 'rectilinear';
  return isOnBorder && straightLength >= MIN_STRAIGHT_PERIMETER_RATIO * 2 * (right - left + bottom - top)
    ? 'box'
    : 'freeform';
}

/** Tests the point (`x`, `y`) by the even-odd rule, whose region is part of that of the non-zero rule. */
export function isInsideOutlines(outlines: readonly Outline[], x: number, y: number): boolean {
  let isInside = false;
  for (const { points, top, bottom } of outlines) {
    if (y < top || y > bottom) continue;
    let from = points.at(-1) as Point;
    for (const to of points) {
      if (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y))
        isInside = !isInside;
      from = to;
    }
  }
  return isInside;
}
