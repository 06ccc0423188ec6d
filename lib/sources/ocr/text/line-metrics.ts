import { type Box, getCentreX, getCentreY, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { getLetterHeight } from '../image/components.ts';
import type { InkLine } from '../image/text-lines.ts';

/** What the ink of a line shows of its type, before its characters are known. In pixels. */
export interface LineMetrics {
  /** The height of its taller letters. */
  readonly letterHeight: number;
  getBaseline(x: number): number;
}

/** The baseline at a point is measured on this many letters around it, since paper is never quite flat. */
const LOCAL_LETTER_COUNT = 12;
/** Fewer than two thirds of the letters descend below the baseline. */
const BASELINE_QUANTILE = 0.34;

export function measureLine(line: InkLine): LineMetrics {
  const letterHeight = getLetterHeight(line.components, 0.7) || getHeight(line);
  const letters = line.components.filter((component) => getHeight(component) >= 0.6 * letterHeight);
  return {
    letterHeight,
    getBaseline(x) {
      const getDistance = (box: Box): number => Math.abs(getCentreX(box) - x);
      const bottoms = letters
        .toSorted((a, b) => getDistance(a) - getDistance(b))
        .slice(0, LOCAL_LETTER_COUNT)
        .map(({ bottom }) => bottom)
        .sort((a, b) => a - b);
      return bottoms[Math.floor(BASELINE_QUANTILE * bottoms.length)] ?? line.bottom;
    },
  };
}

/** In units of the letter height. */
const MAX_SEPARATOR_SIZE = 0.55;
const MAX_DASH_HEIGHT = 0.3;
const MIN_DASH_WIDTH = 0.2;
const MIN_DASH_ASPECT_RATIO = 1.35;
/** The centre of a dash is within this range above the baseline. That of a period or a comma is below it. */
const DASH_RISE_RANGE = { minimum: 0.22, maximum: 0.7 };

export const hasDashShape = (box: Box, letterHeight: number): boolean =>
  getHeight(box) <= MAX_DASH_HEIGHT * letterHeight &&
  getWidth(box) >= Math.max(MIN_DASH_WIDTH * letterHeight, MIN_DASH_ASPECT_RATIO * getHeight(box));

/** Tells by its size and position whether `box` is a period or a comma, a dash, or neither. */
export function classifyMark(box: Box, { letterHeight, getBaseline }: LineMetrics): 'separator' | 'dash' | undefined {
  if (getHeight(box) > MAX_SEPARATOR_SIZE * letterHeight) return undefined;
  const rise = (getBaseline(getCentreX(box)) - getCentreY(box)) / letterHeight;
  if (rise >= DASH_RISE_RANGE.minimum)
    return rise <= DASH_RISE_RANGE.maximum && hasDashShape(box, letterHeight) ? 'dash' : undefined;
  return rise > -0.2 && getWidth(box) <= MAX_SEPARATOR_SIZE * letterHeight ? 'separator' : undefined;
}
