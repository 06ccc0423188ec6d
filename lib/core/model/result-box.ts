import type { ResultBox } from './result.ts';

export function getEnclosingResultBox(items: readonly { readonly box: ResultBox }[]): ResultBox {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { box } of items) {
    left = Math.min(left, box[0]);
    top = Math.min(top, box[1]);
    right = Math.max(right, box[2]);
    bottom = Math.max(bottom, box[3]);
  }
  return [left, top, right, bottom];
}

export const overlaps = (a: ResultBox, b: ResultBox): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

export const getResultBoxArea = ([left, top, right, bottom]: ResultBox): number => (right - left) * (bottom - top);

export const containsPoint = (
  [left, top, right, bottom]: ResultBox,
  x: number,
  y: number,
  tolerance: number,
): boolean => x >= left - tolerance && x <= right + tolerance && y >= top - tolerance && y <= bottom + tolerance;

export const containsResultBoxCentre = (outer: ResultBox, [left, top, right, bottom]: ResultBox): boolean =>
  containsPoint(outer, (left + right) / 2, (top + bottom) / 2, 0);
