import { createImage, downsample, type GreyImage } from './grey-image.ts';

const MAX_SKEW_DEGREES = 10;
/** The search refines the angle in these steps, each within two of the previous step. */
const SEARCH_STEPS_DEGREES = [0.25, 0.05, 0.01];
/** A smaller skew moves nothing by more than a pixel. */
const MIN_SKEW_DEGREES = 0.025;

const SAMPLE_SIZE_PX = 3;
/** Minimum difference in level between the two sides of an edge. */
const MIN_EDGE_CONTRAST = 48;
/** Bounds the time of the search. */
const MAX_POINT_COUNT = 30_000;

const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;

/**
 * Returns the angle in degrees by which the content of `image` is rotated clockwise. It is the one at which edges
 * align best in rows and in columns, so the text may also run sideways.
 */
export function measureSkew(image: GreyImage): number {
  const sample = downsample(image, SAMPLE_SIZE_PX);
  const [lowerEdges, rightEdges] = [findEdgePoints(sample, sample.width), findEdgePoints(sample, 1)];
  const diagonal = sample.width + sample.height;
  const scoreAngle = (degrees: number): number => {
    const slope = Math.tan(toRadians(degrees));
    return (
      scoreAlignment(lowerEdges.ys, lowerEdges.xs, -slope, diagonal) +
      scoreAlignment(rightEdges.xs, rightEdges.ys, slope, diagonal)
    );
  };
  let [best, bestScore, range] = [0, scoreAngle(0), MAX_SKEW_DEGREES];
  for (const step of SEARCH_STEPS_DEGREES) {
    for (let angle = best - range, end = best + range; angle <= end; angle += step) {
      const score = scoreAngle(angle);
      if (score > bestScore) [best, bestScore] = [angle, score];
    }
    range = 2 * step;
  }
  return Math.abs(best) < MIN_SKEW_DEGREES ? 0 : Math.round(best * 100) / 100;
}

/** Returns the pixels that are darker than the one `offset` further on, except at the image's own edges. */
function findEdgePoints({ pixels, width, height }: GreyImage, offset: number): { xs: number[]; ys: number[] } {
  const indexes: number[] = [];
  const margin = Math.ceil(Math.min(width, height) / 50);
  for (let y = margin; y < height - margin; y++)
    for (let i = y * width + margin; i < (y + 1) * width - margin; i++)
      if (pixels[i + offset]! - pixels[i]! >= MIN_EDGE_CONTRAST) indexes.push(i);
  const interval = Math.ceil(indexes.length / MAX_POINT_COUNT);
  const kept = indexes.filter((_, i) => i % interval === 0);
  return { xs: kept.map((i) => i % width), ys: kept.map((i) => Math.floor(i / width)) };
}

/** Projects points along `slope`, and returns the energy of the differences between neighbouring bins. */
function scoreAlignment(positions: number[], distances: number[], slope: number, diagonal: number): number {
  // Each point is spread over four half-pixel bins, so that an angle of 0 gains nothing from the pixel grid.
  const bins = new Float32Array(4 * diagonal + 8);
  for (let i = 0; i < positions.length; i++) {
    const position = 2 * (positions[i]! + distances[i]! * slope) + diagonal;
    const bin = Math.floor(position);
    bins[bin]! += bin + 1 - position;
    bins[bin + 1]! += 1;
    bins[bin + 2]! += 1;
    bins[bin + 3]! += 1;
    bins[bin + 4]! += position - bin;
  }
  let energy = 0;
  for (let i = 4; i < bins.length; i++) energy += (bins[i]! - bins[i - 4]!) ** 2;
  return energy;
}

/** Returns `image` rotated anticlockwise by `degrees` about its centre. Uncovered corners get `paperLevel`. */
export function deskew(image: GreyImage, degrees: number, paperLevel: number): GreyImage {
  if (degrees === 0) return image;
  const { pixels, width, height } = image;
  const result = createImage(width, height, paperLevel);
  const [sin, cos] = [Math.sin(toRadians(degrees)), Math.cos(toRadians(degrees))];
  const [centreX, centreY] = [(width - 1) / 2, (height - 1) / 2];
  for (let y = 0; y < height; y++) {
    let sourceX = centreX - centreX * cos - (y - centreY) * sin;
    let sourceY = centreY - centreX * sin + (y - centreY) * cos;
    for (let x = 0; x < width; x++, sourceX += cos, sourceY += sin) {
      if (sourceX < 0 || sourceY < 0 || sourceX >= width - 1 || sourceY >= height - 1) continue;
      const column = sourceX | 0;
      const row = sourceY | 0;
      const i = row * width + column;
      const upper = pixels[i]! + (pixels[i + 1]! - pixels[i]!) * (sourceX - column);
      const lower = pixels[i + width]! + (pixels[i + width + 1]! - pixels[i + width]!) * (sourceX - column);
      result.pixels[y * width + x] = upper + (lower - upper) * (sourceY - row) + 0.5;
    }
  }
  return result;
}
