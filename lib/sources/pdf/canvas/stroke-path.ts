import { type Box, expandBox } from '../../../core/geometry/box.ts';
import type { Matrix } from '../content/matrix.ts';
import { type Canvas, type Clip, HAIRLINE_WIDTH_PT, MAX_RULE_THICKNESS_PT, type ResolvedPaint } from './canvas.ts';
import { getManhattanDistance, isAxisAligned, type Outline, type Point } from './outline.ts';

export interface StrokeStyle {
  readonly lineWidth: number;
  readonly matrix: Matrix;
  readonly clip: Clip;
}

/** A stroke counts as a line up to this thickness. A thicker one can be the background of text, and is a fill. */
const MAX_STROKE_THICKNESS_PT = 2 * MAX_RULE_THICKNESS_PT;

/** In a freeform outline, a shorter straight edge is part of an illustration rather than of a frame. */
const MIN_FRAME_EDGE_LENGTH_PT = 12;

/**
 * Strokes `outlines` on `canvas`: horizontal and vertical edges as rules, the remainder as a shape. If `filled` is
 * true, the shape has already been added.
 */
export function strokePath(
  canvas: Canvas,
  outlines: readonly Outline[],
  style: StrokeStyle,
  paint: ResolvedPaint,
  filled: boolean,
): void {
  const { lineWidth, matrix, clip } = style;
  const halfWidthX = Math.max(HAIRLINE_WIDTH_PT, Math.abs(lineWidth) * Math.sqrt(matrix.a ** 2 + matrix.c ** 2)) / 2;
  const halfWidthY = Math.max(HAIRLINE_WIDTH_PT, Math.abs(lineWidth) * Math.sqrt(matrix.b ** 2 + matrix.d ** 2)) / 2;
  for (const outline of outlines) {
    const { points, curved } = outline;
    const isRectilinear = curved
      ? outline.kind === 'box'
      : points.every((to, index) => isAxisAligned(points[index - 1] ?? to, to));
    if (!isRectilinear && !filled)
      canvas.addShape(expandBox(outline, halfWidthX, halfWidthY), paint, clip, { filled: false, curved });
    if (!isRectilinear && !isMostlyAxisAligned(points)) continue;
    const isDot = outline.left === outline.right && outline.top === outline.bottom;
    if (isDot) canvas.addStroke(expandBox(outline, halfWidthX, halfWidthY), paint, clip);
    for (let index = 1; index < points.length; index++) {
      const from = points[index - 1] as Point;
      const to = points[index] as Point;
      if (
        !isAxisAligned(from, to) ||
        getManhattanDistance(from, to) <= (isRectilinear ? (curved ? HAIRLINE_WIDTH_PT : 0) : MIN_FRAME_EDGE_LENGTH_PT)
      )
        continue;
      const isHorizontal = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
      const edge = getCentreLine(from, to, isHorizontal, isRectilinear && curved ? outline : undefined);
      // Connected edges extend into their shared corner.
      const hasCorners = points.length > 2;
      const box = expandBox(
        edge,
        hasCorners || !isHorizontal ? halfWidthX : 0,
        hasCorners || isHorizontal ? halfWidthY : 0,
      );
      if (2 * (isHorizontal ? halfWidthY : halfWidthX) > MAX_STROKE_THICKNESS_PT) canvas.fillBox(box, paint, clip);
      else canvas.addStroke(box, paint, clip);
    }
  }
}

/**
 * Returns the centre line of the edge between `from` and `to`. A side of `roundedBox` is extended to the corners of
 * that box.
 */
function getCentreLine(from: Point, to: Point, isHorizontal: boolean, roundedBox: Box | undefined): Box {
  if (isHorizontal) {
    const y = (from.y + to.y) / 2;
    return {
      left: roundedBox?.left ?? Math.min(from.x, to.x),
      top: y,
      right: roundedBox?.right ?? Math.max(from.x, to.x),
      bottom: y,
    };
  }
  const x = (from.x + to.x) / 2;
  return {
    left: x,
    top: roundedBox?.top ?? Math.min(from.y, to.y),
    right: x,
    bottom: roundedBox?.bottom ?? Math.max(from.y, to.y),
  };
}

function isMostlyAxisAligned(points: readonly Point[]): boolean {
  let lengthDifference = 0;
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1] as Point;
    const to = points[index] as Point;
    lengthDifference += isAxisAligned(from, to) ? getManhattanDistance(from, to) : -getManhattanDistance(from, to);
  }
  return lengthDifference > 0;
}
