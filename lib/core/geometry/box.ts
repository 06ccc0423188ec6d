/** A rectangle in points. The origin is the page's top left corner, and y grows downwards. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Degrees clockwise. Text with a rotation of 90 is written from top to bottom. */
export type Rotation = 0 | 90 | 180 | 270;

export const getWidth = (box: Box): number => box.right - box.left;
export const getHeight = (box: Box): number => box.bottom - box.top;
export const getArea = (box: Box): number => getWidth(box) * getHeight(box);
export const getCentreX = (box: Box): number => (box.left + box.right) / 2;
export const getCentreY = (box: Box): number => (box.top + box.bottom) / 2;

/** Returns the horizontal overlap of `a` and `b` in points. A negative value is the gap between them. */
export const getOverlapX = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** Returns the vertical overlap of `a` and `b` in points. A negative value is the gap between them. */
export const getOverlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export const intersects = (a: Box, b: Box): boolean => getOverlapX(a, b) > 0 && getOverlapY(a, b) > 0;

export function contains(outer: Box, inner: Box, tolerance = 0): boolean {
  return (
    inner.left >= outer.left - tolerance &&
    inner.right <= outer.right + tolerance &&
    inner.top >= outer.top - tolerance &&
    inner.bottom <= outer.bottom + tolerance
  );
}

export function containsCentre(outer: Box, inner: Box): boolean {
  const x = getCentreX(inner);
  const y = getCentreY(inner);
  return x >= outer.left && x < outer.right && y >= outer.top && y < outer.bottom;
}

export function getBoundingBox(boxes: Iterable<Box>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    if (box.left < left) left = box.left;
    if (box.top < top) top = box.top;
    if (box.right > right) right = box.right;
    if (box.bottom > bottom) bottom = box.bottom;
  }
  return { left, top, right, bottom };
}

export function expandBox(box: Box, marginX: number, marginY = marginX): Box {
  return { left: box.left - marginX, top: box.top - marginY, right: box.right + marginX, bottom: box.bottom + marginY };
}

/** Returns the box after its page, of size `width` by `height`, is rotated clockwise by `rotation`. */
export function rotateBox({ left, top, right, bottom }: Box, rotation: Rotation, { width, height }: Size): Box {
  switch (rotation) {
    case 0:
      return { left, top, right, bottom };
    case 90:
      return { left: height - bottom, top: left, right: height - top, bottom: right };
    case 180:
      return { left: width - right, top: height - bottom, right: width - left, bottom: height - top };
    case 270:
      return { left: top, top: width - right, right: bottom, bottom: width - left };
  }
}

export const rotateSize = ({ width, height }: Size, rotation: Rotation): Size =>
  rotation % 180 === 0 ? { width, height } : { width: height, height: width };

export const invertRotation = (rotation: Rotation): Rotation => ((360 - rotation) % 360) as Rotation;

/** Returns the area that `a` and `b` share. Its width or height is negative if they are disjoint. */
export function getIntersection(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** Returns the parts of `box` above, below, left and right of `hole`. */
export function subtractBox(box: Box, hole: Box): Box[] {
  if (!intersects(box, hole)) return [box];
  const { left, top, right, bottom } = getIntersection(box, hole);
  return [
    { ...box, bottom: top },
    { ...box, top: bottom },
    { left: box.left, top, right: left, bottom },
    { left: right, top, right: box.right, bottom },
  ].filter((part) => getArea(part) > 0);
}
