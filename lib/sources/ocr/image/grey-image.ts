import type { Box, Rotation, Size } from '../../../core/geometry/box.ts';

/** Rows of pixels, from 0 for black to `WHITE_LEVEL`. */
export interface GreyImage extends Size {
  readonly pixels: Uint8Array;
}

export const WHITE_LEVEL = 255;

export const createImage = (width: number, height: number, level = 0): GreyImage => ({
  pixels: new Uint8Array(width * height).fill(level),
  width,
  height,
});

export const clipBox = ({ left, top, right, bottom }: Box, { width, height }: Size): Box => ({
  left: Math.max(0, left),
  top: Math.max(0, top),
  right: Math.min(width, right),
  bottom: Math.min(height, bottom),
});

export const scaleBox = ({ left, top, right, bottom }: Box, factor: number): Box => ({
  left: left * factor,
  top: top * factor,
  right: right * factor,
  bottom: bottom * factor,
});

export const translateBox = ({ left, top, right, bottom }: Box, dx: number, dy: number): Box => ({
  left: left + dx,
  top: top + dy,
  right: right + dx,
  bottom: bottom + dy,
});

export function fillBox(image: GreyImage, box: Box, level: number): void {
  const { left, top, right, bottom } = clipBox(box, image);
  if (right <= left) return;
  for (let y = top; y < bottom; y++) image.pixels.fill(level, y * image.width + left, y * image.width + right);
}

/** Returns the number of pixels of each level in `box`. */
export function computeHistogram({ pixels, width, height }: GreyImage, box?: Box): Uint32Array {
  const { left, top, right, bottom } = box ?? { left: 0, top: 0, right: width, bottom: height };
  const histogram = new Uint32Array(WHITE_LEVEL + 1);
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) histogram[pixels[y * width + x]!]!++;
  return histogram;
}

/** Returns the level that `fraction` of the pixels do not exceed. */
export function getQuantile(histogram: Uint32Array, fraction: number): number {
  let remainder = fraction * histogram.reduce((sum, count) => sum + count, 0);
  return histogram.findIndex((count) => {
    remainder -= count;
    return remainder <= 0;
  });
}

/** Returns the means of the whole squares of `factor` × `factor` pixels. */
export function downsample({ pixels, width, height }: GreyImage, factor: number): GreyImage {
  const result = createImage(Math.floor(width / factor), Math.floor(height / factor));
  const sums = new Uint32Array(width);
  for (let y = 0; y < result.height; y++) {
    sums.fill(0);
    for (let row = y * factor; row < (y + 1) * factor; row++)
      for (let x = 0; x < width; x++) sums[x]! += pixels[row * width + x]!;
    for (let x = 0; x < result.width; x++) {
      let sum = 0;
      for (let i = 0; i < factor; i++) sum += sums[x * factor + i]!;
      result.pixels[y * result.width + x] = sum / (factor * factor);
    }
  }
  return result;
}

/** A transposition copies strips of this many rows, which stay in the cache. */
const STRIP_ROW_COUNT = 16;

export function transpose({ pixels, width, height }: GreyImage): GreyImage {
  const transposed = new Uint8Array(pixels.length);
  for (let top = 0; top < height; top += STRIP_ROW_COUNT) {
    const bottom = Math.min(height, top + STRIP_ROW_COUNT);
    for (let x = 0; x < width; x++)
      for (let y = top; y < bottom; y++) transposed[x * height + y] = pixels[y * width + x]!;
  }
  return { pixels: transposed, width: height, height: width };
}

export const transposeBox = ({ left, top, right, bottom }: Box): Box => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});

/** Returns a copy of `image` that is rotated clockwise by `rotation`. */
export function rotateImage(image: GreyImage, rotation: Rotation): GreyImage {
  if (rotation === 0) return { ...image, pixels: image.pixels.slice() };
  if (rotation === 180) return { ...image, pixels: image.pixels.toReversed() };
  const result = transpose(image);
  for (let y = 0; y < result.height; y++) result.pixels.subarray(y * result.width, (y + 1) * result.width).reverse();
  if (rotation === 270) result.pixels.reverse();
  return result;
}
