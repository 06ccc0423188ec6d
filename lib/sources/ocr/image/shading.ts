import { groupAdjacent } from '../../../core/collections/arrays.ts';
import { getRatio } from '../../../core/collections/statistics.ts';
import { type Box, contains, expandBox, getBoundingBox, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { indexBoxes } from '../../../core/geometry/box-index.ts';
import {
  clipBox,
  computeHistogram,
  downsample,
  fillBox,
  type GreyImage,
  getQuantile,
  scaleBox,
  WHITE_LEVEL,
} from './grey-image.ts';

/** A rectangle of one grey level. */
export interface Shading extends Box {
  readonly level: number;
}

/** Shading is detected on the means of square cells of this size, which suppresses noise. */
const CELL_SIZE_PX = 4;
const MIN_SIZE_CELLS = 7;
/** A region grows from a patch of this size whose cells all have one level. */
const SEED_SIZE_CELLS = { width: 6, height: 3 };
/** Minimum difference in level between shading and paper. */
const MIN_SHADING_CONTRAST = 12;
/** A region that reaches this fraction of each side of its bounding box is that rectangle, with text in it. */
const MIN_SIDE_COVERAGE = 0.4;
/** The rows of one rectangle start and end within this distance of each other. */
const EDGE_TOLERANCE_CELLS = 2;

export const measurePaperLevel = (image: GreyImage): number =>
  getQuantile(computeHistogram(downsample(image, 2 * CELL_SIZE_PX)), 0.8);

/** Returns the shaded rectangles of `image`, followed by the rectangles of bare paper within them. */
export function detectShading(image: GreyImage, paperLevel: number): Shading[] {
  const cells = downsample(image, CELL_SIZE_PX);
  const isShaded = (level: number): boolean => level <= paperLevel - MIN_SHADING_CONTRAST;
  const visited = new Uint8Array(cells.pixels.length);
  const rectangles: Shading[] = [];
  for (let y = 0; y + SEED_SIZE_CELLS.height < cells.height; y++) {
    for (let x = 0; x + SEED_SIZE_CELLS.width < cells.width; x++) {
      if (visited[y * cells.width + x]) continue;
      const level = getSeedLevel(cells, x, y, paperLevel);
      if (level === undefined) continue;
      const region = growRegion(cells, visited, y * cells.width + x, level, getTolerance(level, paperLevel));
      for (const box of toRectangles(region, cells.width)) rectangles.push({ ...box, level });
    }
  }
  const shaded = rectangles.filter((rectangle) => isShaded(rectangle.level) && hasEdge(cells, rectangle));
  const findShaded = indexBoxes(shaded);
  const bare = rectangles.filter(
    (rectangle) => !isShaded(rectangle.level) && findShaded(rectangle).some((box) => contains(box, rectangle)),
  );
  return [...shaded, ...bare].map((rectangle) => ({ ...scaleBox(rectangle, CELL_SIZE_PX), level: rectangle.level }));
}

/** Dark shading is noisier, above all if it was a halftone. */
const getTolerance = (level: number, paperLevel: number): number => 6 + 0.22 * Math.max(0, paperLevel - level);

function getSeedLevel({ pixels, width }: GreyImage, left: number, top: number, paperLevel: number): number | undefined {
  const first = pixels[top * width + left]!;
  const tolerance = getTolerance(first, paperLevel);
  let sum = 0;
  for (let y = top; y < top + SEED_SIZE_CELLS.height; y++) {
    for (let i = y * width + left; i < y * width + left + SEED_SIZE_CELLS.width; i++) {
      if (Math.abs(pixels[i]! - first) > tolerance) return undefined;
      sum += pixels[i]!;
    }
  }
  return Math.round(sum / (SEED_SIZE_CELLS.width * SEED_SIZE_CELLS.height));
}

/**
 * Returns the indexes of the connected squares of 2 × 2 cells that have `level`, and marks them in `visited`. Single
 * cells would follow rules out of the shading.
 */
function growRegion(
  { pixels, width }: GreyImage,
  visited: Uint8Array,
  seed: number,
  level: number,
  tolerance: number,
): number[] {
  const isMatch = (i: number): boolean => Math.abs((pixels[i] ?? Infinity) - level) <= tolerance;
  const region = [seed];
  const visit = (i: number): void => {
    if (visited[i] !== 0 || i % width === width - 1) return;
    if (!(isMatch(i) && isMatch(i + 1) && isMatch(i + width) && isMatch(i + width + 1))) return;
    visited[i] = 1;
    region.push(i);
  };
  visited[seed] = 1;
  for (const i of region) {
    visit(i - 1);
    visit(i + 1);
    visit(i - width);
    visit(i + width);
  }
  return region;
}

/** Returns the bounding box of `region` if it is a rectangle. Otherwise cuts it where the extent of its rows changes. */
function toRectangles(region: readonly number[], width: number): Box[] {
  const rowsByY: { left: number; top: number; right: number; bottom: number }[] = [];
  for (const i of region) {
    const [x, y] = [i % width, Math.floor(i / width)];
    rowsByY[y] ??= { left: x, top: y, right: x + 2, bottom: y + 2 };
    const row = rowsByY[y];
    row.left = Math.min(row.left, x);
    row.right = Math.max(row.right, x + 2);
  }
  const rows = Object.values(rowsByY);
  const bounds = getBoundingBox(rows);
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= EDGE_TOLERANCE_CELLS;
  const isRectangle =
    [rows.slice(0, 3), rows.slice(-3)].every(
      (edge) => getWidth(getBoundingBox(edge)) >= (1 - MIN_SIDE_COVERAGE / 2) * getWidth(bounds),
    ) && getRatio(rows, (row) => isNear(row.left, bounds.left) || isNear(row.right, bounds.right)) >= MIN_SIDE_COVERAGE;
  const boxes = isRectangle
    ? [bounds]
    : groupAdjacent(rows, (_, row, [first]) => isNear(row.left, first.left) && isNear(row.right, first.right)).map(
        getBoundingBox,
      );
  return boxes.filter((box) => Math.min(getWidth(box), getHeight(box)) >= MIN_SIZE_CELLS);
}

/** Returns false if `shading` fades into what is above and below it, as a shadow does. */
function hasEdge(cells: GreyImage, shading: Shading): boolean {
  return [shading.top - 2, shading.top - 1, shading.bottom, shading.bottom + 1].some((top) => {
    if (top < 0 || top >= cells.height) return false;
    const rowLevel = getQuantile(computeHistogram(cells, { ...shading, top, bottom: top + 1 }), 0.5);
    return Math.abs(rowLevel - shading.level) >= MIN_SHADING_CONTRAST;
  });
}

/** Shading that is lighter than this fraction of the paper's level never has light text. */
const MAX_DARK_LEVEL_RATIO = 0.72;
/** On shading that is darker than this fraction, dark text would be illegible. */
const MIN_LEGIBLE_LEVEL_RATIO = 0.3;
/** Fraction of the range between dark shading and paper that is noise in the shading. */
const NOISE_RATIO = 0.35;

/** Redraws each of `shadings` that has light text as a frame around dark text on paper, in place. */
export function invertLightText(image: GreyImage, shadings: readonly Shading[], paperLevel: number): void {
  const darkShadings = shadings.filter((shading) => hasLightText(image, shading, paperLevel));
  if (darkShadings.length === 0) return;
  const original = image.pixels.slice();
  for (const shading of darkShadings) fillBox(image, expandBox(shading, CELL_SIZE_PX), 0);
  for (const { left, top, right, bottom, level } of darkShadings) {
    const scale = paperLevel / ((1 - NOISE_RATIO) * (paperLevel - level));
    for (let y = top; y < bottom; y++)
      for (let i = y * image.width + left; i < y * image.width + right; i++)
        image.pixels[i] = Math.min(paperLevel, Math.max(0, (paperLevel - original[i]!) * scale));
  }
  for (const { left, top, right, bottom } of shadings.filter((shading) => !darkShadings.includes(shading)))
    for (let y = top; y < bottom; y++)
      image.pixels.set(original.subarray(y * image.width + left, y * image.width + right), y * image.width + left);
}

function hasLightText(image: GreyImage, shading: Shading, paperLevel: number): boolean {
  const { level } = shading;
  if (level > MAX_DARK_LEVEL_RATIO * paperLevel) return false;
  if (level < MIN_LEGIBLE_LEVEL_RATIO * paperLevel) return true;
  const histogram = computeHistogram(image, clipBox(expandBox(shading, -CELL_SIZE_PX), image));
  const countLevels = (from: number, to: number): number =>
    histogram.subarray(from, to + 1).reduce((sum, count) => sum + count, 0);
  return countLevels(paperLevel - (paperLevel - level) / 4, WHITE_LEVEL) > countLevels(0, level / 2);
}
