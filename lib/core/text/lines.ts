import { groupAdjacent, type NonEmptyArray } from '../collections/arrays.ts';

interface PositionedText {
  readonly left: number;
  readonly baseline: number;
  readonly size: number;
}

/** Baselines this close are one line. It is less than the half line by which a vertically centred cell is offset. */
const BASELINE_TOLERANCE_EM = 0.42;

/** Groups `texts`, given in any order, into printed lines: from top to bottom, and each from left to right. */
export function groupIntoLines<T extends PositionedText>(
  texts: readonly T[],
  toleranceEm = BASELINE_TOLERANCE_EM,
): NonEmptyArray<T>[] {
  return groupAdjacent(
    texts.toSorted((a, b) => a.baseline - b.baseline),
    (_, text, [first]) => text.baseline - first.baseline < toleranceEm * Math.max(first.size, text.size),
  ).map((line) => line.sort((a, b) => a.left - b.left));
}
