import { computeHistogram, createImage, downsample, type GreyImage, transpose, WHITE_LEVEL } from './grey-image.ts';

const CELL_SIZE_PX = 4;
/** Anything dark that is narrower than twice this, in either direction, is ink and not background. */
const CLOSING_RADIUS_CELLS = 4;
/** Dividing by a darker background would only amplify noise. */
const MIN_BACKGROUND_LEVEL = 64;

/** Divides `image` by its local background, in place, so that shading, shadows and tinted paper become white. */
export function removeBackground(image: GreyImage): void {
  const cells = downsample(image, CELL_SIZE_PX);
  const background = filterSquare(filterSquare(cells, 1), -1);
  const gains = new Float32Array(image.width);
  for (let y = 0; y < image.height; y++) {
    if (y % CELL_SIZE_PX === 0) {
      const start = Math.min(cells.height - 1, y / CELL_SIZE_PX) * cells.width;
      for (let x = 0; x < image.width; x++) {
        const level = background.pixels[start + Math.min(cells.width - 1, Math.floor(x / CELL_SIZE_PX))]!;
        gains[x] = WHITE_LEVEL / Math.max(MIN_BACKGROUND_LEVEL, level);
      }
    }
    for (let x = 0, i = y * image.width; x < image.width; x++, i++)
      image.pixels[i] = Math.min(WHITE_LEVEL, image.pixels[i]! * gains[x]!);
  }
}

/** Returns the maximum of each pixel's square neighbourhood if `sign` is 1, and the minimum if it is -1. */
const filterSquare = (image: GreyImage, sign: 1 | -1): GreyImage =>
  transpose(filterRows(transpose(filterRows(image, sign)), sign));

function filterRows({ pixels, width, height }: GreyImage, sign: 1 | -1): GreyImage {
  const result = createImage(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let extreme = -WHITE_LEVEL;
      const end = y * width + Math.min(width - 1, x + CLOSING_RADIUS_CELLS);
      for (let i = y * width + Math.max(0, x - CLOSING_RADIUS_CELLS); i <= end; i++)
        extreme = Math.max(extreme, sign * pixels[i]!);
      result.pixels[y * width + x] = sign * extreme;
    }
  }
  return result;
}

/** Bounds of the threshold: thin strokes are never black, and noise is never far from white. */
const THRESHOLD_RANGE = { minimum: 140, maximum: 200 };

/** Returns the level below which a pixel of `image`, whose background is white, is ink. It uses Otsu's method. */
export function computeInkThreshold(image: GreyImage): number {
  const histogram = computeHistogram(image);
  const levelSum = histogram.reduce((sum, count, level) => sum + count * level, 0);
  let [darkCount, darkSum, threshold, maxVariance] = [0, 0, 0, 0];
  for (const [level, count] of histogram.entries()) {
    darkCount += count;
    darkSum += count * level;
    const lightCount = image.pixels.length - darkCount;
    const variance = darkCount * lightCount * (darkSum / darkCount - (levelSum - darkSum) / lightCount) ** 2;
    if (variance > maxVariance) [threshold, maxVariance] = [level + 1, variance];
  }
  return Math.min(THRESHOLD_RANGE.maximum, Math.max(THRESHOLD_RANGE.minimum, threshold));
}
