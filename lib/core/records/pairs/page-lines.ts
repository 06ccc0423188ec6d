import { groupAdjacent } from '../../collections/arrays.ts';
import type { Line } from '../../model/result.ts';
import { getEnclosingResultBox } from '../../model/result-box.ts';

export type TextLine = Line & { readonly text: string };

/** Maximum difference between the vertical centres of texts on the same line, relative to the line height. */
const SAME_LINE_TOLERANCE_RATIO = 0.45;
/** Maximum gap between the characters of a letter-spaced label, relative to the line height. */
const MAX_LETTER_SPACING_RATIO = 3;
/** The boxes of adjacent lines may overlap by this much because of rounding. */
const OVERLAP_TOLERANCE_PT = 1;

export const getLineHeight = ({ box }: Line): number => box[3] - box[1];
const getCentreY = ({ box }: Line): number => (box[1] + box[3]) / 2;
const isOnSameLine = (a: Line, b: Line): boolean =>
  Math.abs(getCentreY(a) - getCentreY(b)) < SAME_LINE_TOLERANCE_RATIO * Math.max(getLineHeight(a), getLineHeight(b));

/** Merges the characters of a short Chinese label that is letter-spaced to the width of its neighbours: `姓　　名：`. */
export function mergeLetterSpacedLabels(lines: readonly TextLine[]): TextLine[] {
  const isLetterSpaced = (a: TextLine, b: TextLine): boolean =>
    /^\p{sc=Han}$/u.test(a.text) &&
    /^\p{sc=Han}(?:$|[:：])/u.test(b.text) &&
    isOnSameLine(a, b) &&
    b.box[0] - a.box[2] < MAX_LETTER_SPACING_RATIO * getLineHeight(a);
  return groupAdjacent(lines, isLetterSpaced).map((group) =>
    group.length === 1
      ? group[0]
      : { ...group[0], text: group.map((line) => line.text).join(''), box: getEnclosingResultBox(group) },
  );
}

/** Spatial queries on the lines of one page. */
export class PageLines {
  readonly #lines: readonly TextLine[];

  constructor(lines: readonly TextLine[]) {
    this.#lines = lines.filter((line) => line.text);
  }

  get rightMargin(): number {
    return getEnclosingResultBox(this.#lines)[2];
  }

  /** Returns the lines that have the same left edge as `line`. */
  findLeftAligned(line: TextLine): TextLine[] {
    return this.#lines.filter(({ box }) => Math.abs(box[0] - line.box[0]) < getLineHeight(line) / 2);
  }

  /** Returns the nearest line to the right of `line`. */
  findRightNeighbour(line: TextLine): TextLine | undefined {
    const isRight = (other: TextLine): boolean =>
      other.box[0] > line.box[0] && other.box[0] >= line.box[2] - OVERLAP_TOLERANCE_PT && isOnSameLine(line, other);
    return this.#lines.filter(isRight).sort((a, b) => a.box[0] - b.box[0])[0];
  }

  /** Returns the nearest line below `line`, within `maxGapRatio` line heights. */
  findLineBelow(line: TextLine, maxGapRatio: number): TextLine | undefined {
    const [left, , right, bottom] = line.box;
    const isBelow = ({ box }: TextLine): boolean =>
      box[1] > getCentreY(line) &&
      box[1] < bottom + maxGapRatio * getLineHeight(line) &&
      box[0] < right &&
      box[2] > left;
    return this.#lines.filter(isBelow).sort((a, b) => a.box[1] - b.box[1])[0];
  }

  /** Returns true if other text on the same line ends between `minX` and the left edge of `line`. */
  isPreceded(line: TextLine, minX: number): boolean {
    return this.#lines.some((other) => other.box[2] > minX && other.box[2] <= line.box[0] && isOnSameLine(other, line));
  }
}
