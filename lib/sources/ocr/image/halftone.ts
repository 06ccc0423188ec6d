import type { GreyImage } from './grey-image.ts';

const BLOCK_SIZE_PX = 16;
/** A dot differs by this level from nearly all pixels at `DOT_RADIUS_PX` around it. */
const MIN_DOT_CONTRAST = 56;
const DOT_RADIUS_PX = 2;
/** Number of dot pixels in a block of halftone and its eight neighbours. Punctuation has far fewer. */
const MIN_NEIGHBOURHOOD_DOT_COUNT = 30;
const BLUR_RADIUS_PX = 2;

/** Blurs the areas of `image` where a black-and-white scan shows grey as a pattern of dots, in place. */
export function smoothHalftones(image: GreyImage): void {
  const [columnCount, rowCount] = [Math.ceil(image.width / BLOCK_SIZE_PX), Math.ceil(image.height / BLOCK_SIZE_PX)];
  const dotCounts = countDotsByBlock(image, columnCount, rowCount);
  let original: Uint8Array | undefined;
  for (let row = 1; row < rowCount - 2; row++) {
    for (let column = 1; column < columnCount - 2; column++) {
      const block = row * columnCount + column;
      let dotCount = 0;
      for (let i = block - columnCount; i <= block + columnCount; i += columnCount)
        dotCount += dotCounts[i - 1]! + dotCounts[i]! + dotCounts[i + 1]!;
      if (dotCounts[block] === 0 || dotCount < MIN_NEIGHBOURHOOD_DOT_COUNT) continue;
      original ??= image.pixels.slice();
      blurBlock(original, image, column * BLOCK_SIZE_PX, row * BLOCK_SIZE_PX);
    }
  }
}

function countDotsByBlock({ pixels, width, height }: GreyImage, columnCount: number, rowCount: number): Uint16Array {
  const counts = new Uint16Array(columnCount * rowCount);
  const [dx, dy] = [DOT_RADIUS_PX, DOT_RADIUS_PX * width];
  const offsets = [-dx, dx, -dy, dy, -dy - dx, -dy + dx, dy - dx, dy + dx];
  for (let y = DOT_RADIUS_PX; y < height - DOT_RADIUS_PX; y++) {
    for (let x = DOT_RADIUS_PX; x < width - DOT_RADIUS_PX; x++) {
      const i = y * width + x;
      let similarCount = 0;
      for (let k = 0; k < offsets.length && similarCount < 2; k++)
        if (Math.abs(pixels[i]! - pixels[i + offsets[k]!]!) < MIN_DOT_CONTRAST) similarCount++;
      if (similarCount < 2) counts[Math.floor(y / BLOCK_SIZE_PX) * columnCount + Math.floor(x / BLOCK_SIZE_PX)]!++;
    }
  }
  return counts;
}

function blurBlock(source: Uint8Array, { pixels, width }: GreyImage, left: number, top: number): void {
  for (let y = top; y < top + BLOCK_SIZE_PX; y++) {
    for (let x = left; x < left + BLOCK_SIZE_PX; x++) {
      let sum = 0;
      for (let row = y - BLUR_RADIUS_PX; row <= y + BLUR_RADIUS_PX; row++)
        for (let dx = -BLUR_RADIUS_PX; dx <= BLUR_RADIUS_PX; dx++) sum += source[row * width + x + dx]!;
      pixels[y * width + x] = sum / (2 * BLUR_RADIUS_PX + 1) ** 2;
    }
  }
}
