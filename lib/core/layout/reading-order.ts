import { flatMapFast, flattenFast, groupAdjacent, type NonEmptyArray } from '../collections/arrays.ts';
import { countMatches, getMedian } from '../collections/statistics.ts';
import { type Box, getBoundingBox, getHeight, getOverlapY, getWidth } from '../geometry/box.ts';

/** In line heights. Anything narrower than a page column is a margin or a tab stop. */
const MIN_COLUMN_WIDTH_EM = 11;
const MIN_GUTTER_WIDTH_EM = 0.8;

type Interval = readonly [left: number, right: number];

/** Sorts `boxes` from top to bottom and left to right, but column by column where the page has columns. */
export function sortInReadingOrder<T extends Box>(boxes: readonly T[], em = getMedian(boxes.map(getHeight))): T[] {
  return flatMapFast(groupBandsIntoBlocks(splitIntoBands(boxes), em), ({ bands, gutters }) => {
    const blockBoxes = flattenFast(bands);
    const gutter = gutters.find((candidate) => isColumnGutter(blockBoxes, candidate, em));
    if (!gutter) return flatMapFast(bands, sortByLines);
    return flatMapFast(
      [blockBoxes.filter((box) => box.left < gutter[0]), blockBoxes.filter((box) => box.left >= gutter[0])],
      (side) => sortInReadingOrder(side, em),
    );
  });
}

/** Splits `boxes` at every vertical gap that spans the full width. */
function splitIntoBands<T extends Box>(boxes: readonly T[]): NonEmptyArray<T>[] {
  let bottom = -Infinity;
  return groupAdjacent(
    boxes.toSorted((a, b) => a.top - b.top),
    (previous, box) => {
      bottom = Math.max(bottom, previous.bottom - 0.25 * Math.min(getHeight(previous), getHeight(box)));
      return box.top < bottom;
    },
  );
}

interface Block<T> {
  readonly bands: T[][];
  gutters: Interval[];
}

/** Groups consecutive `bands` while they share a gutter in the middle of the page. */
function groupBandsIntoBlocks<T extends Box>(bands: readonly T[][], em: number): Block<T>[] {
  const { left, right } = getBoundingBox(flattenFast(bands));
  const middle: Interval = [left + MIN_COLUMN_WIDTH_EM * em, right - MIN_COLUMN_WIDTH_EM * em];
  const blocks: Block<T>[] = [];
  for (const band of bands) {
    const currentBlock = blocks.at(-1);
    const gutters = currentBlock ? subtractBoxes(currentBlock.gutters, band, em) : [];
    if (currentBlock && gutters.length > 0) {
      currentBlock.bands.push(band);
      currentBlock.gutters = gutters;
    } else {
      blocks.push({ bands: [band], gutters: subtractBoxes([middle], band, em) });
    }
  }
  return blocks;
}

function subtractBoxes(freeIntervals: Interval[], boxes: readonly Box[], em: number): Interval[] {
  return boxes.reduce(
    (intervals, box) =>
      flatMapFast(intervals, ([left, right]): Interval[] => [
        [left, Math.min(right, box.left)],
        [Math.max(left, box.right), right],
      ]).filter(([left, right]) => right - left >= MIN_GUTTER_WIDTH_EM * em),
    freeIntervals,
  );
}

/** Returns true if both sides of the gutter contain several lines of wide content. Labels and their values do not. */
function isColumnGutter(boxes: readonly Box[], [gutter]: Interval, em: number): boolean {
  return [boxes.filter((box) => box.left < gutter), boxes.filter((box) => box.left >= gutter)].every((side) => {
    const wideBoxes = side.filter((box) => getWidth(box) >= MIN_COLUMN_WIDTH_EM * em);
    return wideBoxes.length >= 3 || countMatches(wideBoxes, (box) => getHeight(box) > 2.5 * em) > 0;
  });
}

function sortByLines<T extends Box>(band: readonly T[]): T[] {
  const isOnSameLine = (a: Box, b: Box): boolean =>
    getOverlapY(a, b) > 0.5 * Math.min(getHeight(a), getHeight(b)) && b.top - a.top < getHeight(b);
  return flatMapFast(
    groupAdjacent(band, (_, box, [first]) => isOnSameLine(first, box)),
    (line) => line.sort((a, b) => a.left - b.left),
  );
}
