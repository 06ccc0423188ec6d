import { type Box, getCentreX, getCentreY, invertRotation, rotateBox, rotateSize } from '../geometry/box.ts';
import type { Page } from './page.ts';
import type { ResultBox } from './result.ts';

export type PageFrame = Pick<Page, 'rotation' | 'width' | 'height' | 'ocr'>;

const roundToTenth = (points: number): number => Math.round(points * 10) / 10;

/** Converts `box` from unrotated layout coordinates to those of `page` as displayed, rounded to 0.1 pt. */
export function toDisplayedBox(box: Box, page: PageFrame): ResultBox {
  const { left, top, right, bottom } = applySkew(rotateBox(box, page.rotation, page), page, page.ocr?.skew ?? 0);
  return [roundToTenth(left), roundToTenth(top), roundToTenth(right), roundToTenth(bottom)];
}

/** The inverse of `toDisplayedBox`. */
export function toLayoutBox([left, top, right, bottom]: ResultBox, page: PageFrame): Box {
  const box = applySkew({ left, top, right, bottom }, page, -(page.ocr?.skew ?? 0));
  return rotateBox(box, invertRotation(page.rotation), rotateSize(page, page.rotation));
}

/** Moves `box` to where its centre is after the displayed `page` is rotated clockwise by `skew` degrees. */
function applySkew(box: Box, page: PageFrame, skew: number): Box {
  if (skew === 0) return box;
  const pageBox = rotateBox({ left: 0, top: 0, right: page.width, bottom: page.height }, page.rotation, page);
  const [x, y] = [getCentreX(box) - getCentreX(pageBox), getCentreY(box) - getCentreY(pageBox)];
  const radians = (skew * Math.PI) / 180;
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  const [dx, dy] = [x * cos - y * sin - x, x * sin + y * cos - y];
  return { left: box.left + dx, top: box.top + dy, right: box.right + dx, bottom: box.bottom + dy };
}
