import type { FillRule } from '../canvas/fill-path.ts';
import type { Point } from '../canvas/outline.ts';
import type { Matrix } from './matrix.ts';

/** A curve that deviates less from a horizontal or vertical line is treated as that line. */
const FLATNESS_TOLERANCE_PT = 0.05;

const transformPoint = ({ a, b, c, d, e, f }: Matrix, x: number, y: number, curve = false): Point => ({
  x: a * x + c * y + e,
  y: b * x + d * y + f,
  curve,
});

/** The current path, in the coordinates of the displayed page. */
export class Path {
  subpaths: Point[][] = [];
  /** Set if the path is to become the clip path. */
  clipRule: FillRule | undefined;

  moveTo(matrix: Matrix, x: number, y: number): void {
    this.subpaths.push([transformPoint(matrix, x, y)]);
  }

  lineTo(matrix: Matrix, x: number, y: number): void {
    const points = this.subpaths.at(-1);
    if (points) points.push(transformPoint(matrix, x, y));
    else this.moveTo(matrix, x, y);
  }

  /**
   * Adds only the curve's midpoint and end point, which suffice for its bounds. If `firstControl` is undefined, the
   * current point is used.
   */
  curveTo(
    matrix: Matrix,
    firstControl: readonly [number, number] | undefined,
    x2: number,
    y2: number,
    x: number,
    y: number,
  ): void {
    const points = this.subpaths.at(-1);
    const start = points?.at(-1);
    if (!points || !start) return;
    const control1 = firstControl ? transformPoint(matrix, firstControl[0], firstControl[1]) : start;
    const control2 = transformPoint(matrix, x2, y2);
    const end = transformPoint(matrix, x, y, true);
    const isHorizontal =
      Math.abs(control1.y - start.y) + Math.abs(control2.y - start.y) + Math.abs(end.y - start.y) <
      FLATNESS_TOLERANCE_PT;
    const isVertical =
      Math.abs(control1.x - start.x) + Math.abs(control2.x - start.x) + Math.abs(end.x - start.x) <
      FLATNESS_TOLERANCE_PT;
    if (isHorizontal || isVertical) {
      this.lineTo(matrix, x, y);
      return;
    }
    const middleX = (start.x + 3 * (control1.x + control2.x) + end.x) / 8;
    const middleY = (start.y + 3 * (control1.y + control2.y) + end.y) / 8;
    points.push({ x: middleX, y: middleY, curve: true }, end);
  }

  addRectangle(matrix: Matrix, x: number, y: number, width: number, height: number): void {
    const start = transformPoint(matrix, x, y);
    const [right, top] = [x + width, y + height];
    this.subpaths.push([
      start,
      transformPoint(matrix, right, y),
      transformPoint(matrix, right, top),
      transformPoint(matrix, x, top),
      start,
    ]);
  }

  close(): void {
    const points = this.subpaths.at(-1);
    if (points?.[0]) points.push(points[0]);
  }

  clear(): void {
    this.subpaths = [];
    this.clipRule = undefined;
  }
}
