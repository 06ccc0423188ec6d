import { type Box, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { computeInkThreshold, removeBackground } from './background.ts';
import { closeGaps, removeRuleFragments } from './broken-rules.ts';
import { type Checkbox, extractCheckboxes } from './checkboxes.ts';
import { connectRuns, findRuns, getLetterHeight } from './components.ts';
import { extractDottedLines } from './dotted-lines.ts';
import type { GreyImage } from './grey-image.ts';
import { extractRules, type RuleBoxes } from './rules.ts';
import { detectShading, invertLightText, type Shading } from './shading.ts';
import { findTextLines, type InkLine } from './text-lines.ts';

/** What an upright, deskewed image shows, before any text is recognized. All lengths are in pixels. */
export interface Segmentation {
  /** Dark text on white, without rules or shading. */
  readonly textImage: GreyImage;
  /** The height of the capitals of most of the text. */
  readonly textHeight: number;
  readonly lines: readonly InkLine[];
  readonly leaders: readonly (readonly Box[])[];
  readonly checkboxes: readonly Checkbox[];
  readonly rules: RuleBoxes;
  readonly shadings: readonly Shading[];
}

/** That of 10-point text at 300 pixels per inch. Used for an image without text. */
const DEFAULT_TEXT_HEIGHT_PX = 30;
/** In most text, more than a fifth of the letters are capitals, digits or letters with ascenders. */
const CAPITAL_QUANTILE = 0.8;
/** Minimum area of a period, as a fraction of the square of the text height. Smaller components are noise. */
const MIN_MARK_AREA_RATIO = 0.006;
/** Maximum height of a letter, in units of the text height. */
const MAX_LETTER_HEIGHT = 8;

/** Overwrites `image`. */
export function segmentPage(image: GreyImage, paperLevel: number): Segmentation {
  const shadings = detectShading(image, paperLevel);
  invertLightText(image, shadings, paperLevel);
  removeBackground(image);
  const threshold = computeInkThreshold(image);
  const textHeight =
    getLetterHeight(connectRuns(findRuns(image, threshold)), CAPITAL_QUANTILE) || DEFAULT_TEXT_HEIGHT_PX;

  const solid = extractRules(image, threshold, textHeight);
  const dotted = extractDottedLines(connectRuns(findRuns(image, threshold)), textHeight);
  const rules = closeGaps(
    { horizontal: [...solid.horizontal, ...dotted.horizontal], vertical: [...solid.vertical, ...dotted.vertical] },
    textHeight,
  );
  const { checkboxes, remainder } = extractCheckboxes(
    removeRuleFragments(dotted.remainder, rules, textHeight),
    textHeight,
  );
  const letters = remainder.filter(
    (component) =>
      component.area >= MIN_MARK_AREA_RATIO * textHeight ** 2 &&
      getHeight(component) <= MAX_LETTER_HEIGHT * textHeight &&
      getWidth(component) > 1,
  );
  const lines = findTextLines(letters, rules.vertical);
  return { textImage: image, textHeight, lines, leaders: dotted.leaders, checkboxes, rules, shadings };
}
