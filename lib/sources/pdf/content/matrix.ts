import type { Box } from '../../../core/geometry/box.ts';
import { resolveNumbers } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';

/** Maps (x, y) to (ax + cy + e, bx + dy + f). */
export interface Matrix {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
}

export const createMatrix = (a = 1, b = 0, c = 0, d = 1, e = 0, f = 0): Matrix => ({ a, b, c, d, e, f });

export const IDENTITY: Matrix = createMatrix();

/** Returns the matrix that applies `inner` first, then `outer`. */
export function multiplyMatrices(outer: Matrix, inner: Matrix): Matrix {
  const { a, b, c, d, e, f } = outer;
  return createMatrix(
    a * inner.a + c * inner.b,
    b * inner.a + d * inner.b,
    a * inner.c + c * inner.d,
    b * inner.c + d * inner.d,
    a * inner.e + c * inner.f + e,
    b * inner.e + d * inner.f + f,
  );
}

/** Returns the bounding box of a box after transformation by a matrix. */
export function transformBox({ left, top, right, bottom }: Box, { a, b, c, d, e, f }: Matrix): Box {
  return {
    left: e + Math.min(a * left, a * right) + Math.min(c * top, c * bottom),
    top: f + Math.min(b * left, b * right) + Math.min(d * top, d * bottom),
    right: e + Math.max(a * left, a * right) + Math.max(c * top, c * bottom),
    bottom: f + Math.max(b * left, b * right) + Math.max(d * top, d * bottom),
  };
}

/** Returns the intersection of `a` and `b`. If they are disjoint, the result has a negative width or height. */
export function intersectBoxes(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export const hasArea = (box: Box): boolean => box.right > box.left && box.bottom > box.top;

export const getMatrix = (dict: Dict, key: string): Matrix =>
  createMatrix(...(resolveNumbers(dict.get(key), dict, 6) ?? []));

/** Parses `value` as a PDF rectangle, in its own coordinate space and with `top` as the smaller y. */
export function parseRectangle(value: unknown, owner: Dict): Box | undefined {
  const corners = resolveNumbers(value, owner, 4);
  if (!corners) return undefined;
  const [left = 0, top = 0, right = 0, bottom = 0] = corners;
  return transformBox({ left, top, right, bottom }, IDENTITY);
}
