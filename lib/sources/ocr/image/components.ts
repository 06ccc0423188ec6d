import { groupBy } from '../../../core/collections/arrays.ts';
import { type Box, getHeight, getWidth } from '../../../core/geometry/box.ts';
import type { GreyImage } from './grey-image.ts';

/** The ink pixels of row `y` from `left` to before `right`. */
export interface Run {
  readonly y: number;
  readonly left: number;
  readonly right: number;
}

/** Connected ink: a letter, a part of one, or several that touch. */
export interface Component extends Box {
  /** From top to bottom. */
  readonly runs: readonly Run[];
  /** The number of its pixels. */
  readonly area: number;
}

export function createComponent(runs: readonly Run[]): Component {
  let [left, top, right, bottom, area] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (const run of runs) {
    left = Math.min(left, run.left);
    right = Math.max(right, run.right);
    top = Math.min(top, run.y);
    bottom = Math.max(bottom, run.y + 1);
    area += run.right - run.left;
  }
  return { left, top, right, bottom, runs, area };
}

/** Returns the runs of pixels of `image` that are darker than `threshold`, by row and then by column. */
export function findRuns({ pixels, width, height }: GreyImage, threshold: number): Run[] {
  const runs: Run[] = [];
  for (let y = 0, start = 0; y < height; y++, start += width) {
    for (let x = 0; x < width; x++) {
      if (pixels[start + x]! >= threshold) continue;
      const left = x;
      while (x < width && pixels[start + x]! < threshold) x++;
      runs.push({ y, left, right: x });
    }
  }
  return runs;
}

/** Groups the `runs` that touch, diagonally too. They must be sorted by row and then by column. */
export function connectRuns(runs: readonly Run[]): Component[] {
  const parents = Int32Array.from(runs.keys());
  const findRoot = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  let first = 0;
  for (const [index, { y, left, right }] of runs.entries()) {
    while (runs[first]!.y < y - 1 || (runs[first]!.y === y - 1 && runs[first]!.right < left)) first++;
    for (let above = first; runs[above]!.y < y && runs[above]!.left <= right; above++)
      parents[findRoot(index)] = findRoot(above);
  }
  return [...groupBy(runs.keys(), findRoot).values()].map((indexes) => createComponent(indexes.map((i) => runs[i]!)));
}

/** Returns the parts of `components` that lie in `box`, as runs that `connectRuns` accepts. */
export function clipRuns(components: readonly Component[], box: Box): Run[] {
  const clipped: Run[] = [];
  for (const component of components) {
    if (component.right <= box.left || component.left >= box.right) continue;
    for (const { y, left, right } of component.runs) {
      if (y >= box.top && y < box.bottom && right > box.left && left < box.right)
        clipped.push({ y, left: Math.max(left, Math.floor(box.left)), right: Math.min(right, Math.ceil(box.right)) });
    }
  }
  return clipped.sort((a, b) => a.y - b.y || a.left - b.left);
}

/** Returns the number of pixels of `components` in each row of `box`. */
export function countInkByRow(components: readonly Component[], box: Box): number[] {
  const counts = new Array<number>(getHeight(box)).fill(0);
  for (const { y, left, right } of clipRuns(components, box)) counts[y - box.top]! += right - left;
  return counts;
}

/** Lower components are punctuation or noise at any legible font size. */
const MIN_LETTER_HEIGHT_PX = 8;

/** Returns the height that `fraction` of the letters among `components` do not exceed, or 0 if there are none. */
export function getLetterHeight(components: readonly Component[], fraction: number): number {
  const heights = components
    .filter((component) => getHeight(component) >= MIN_LETTER_HEIGHT_PX && getWidth(component) > 2)
    .map(getHeight)
    .sort((a, b) => a - b);
  return heights[Math.floor(fraction * heights.length)] ?? 0;
}
