import { type Box, getHeight, getWidth } from '../../geometry/box.ts';
import { getBrightness } from '../../geometry/brightness.ts';
import type { Word } from '../../model/layout.ts';
import type { Measurements } from '../../scoring/boosted-trees.ts';
import { isIdeographic } from '../../text/line-text.ts';
import { isBullet } from '../../text/patterns.ts';
import { COLON_END, endsSentence, isUnfinished, QUESTION_END } from '../../text/prompts.ts';
import { getFontFamily } from '../../text/text-style.ts';
import type { Region } from './regions.ts';

/** The distance in ems that is reported for something that does not exist. */
export const FAR = 99;

/** Measures the punctuation and the change of style where the text `before` is followed by the text `after`. */
export function measureBoundary(before: Word, after: Word): Measurements {
  return {
    afterColon: COLON_END.test(before.text),
    afterQuestion: QUESTION_END.test(before.text),
    afterSentence: endsSentence(before.text),
    afterBracket: /[)）]$/.test(before.text),
    afterUnfinished: isUnfinished(before.text),
    startsLowerCase: /^\p{Ll}/u.test(after.text),
    startsUpperCase: /^\p{Lu}/u.test(after.text),
    startsBracket: /^[([（]/.test(after.text),
    startsBullet: isBullet(after.text) || /^[-–*]$/.test(after.text),
    sizeIncrease: Math.max(1, after.size / before.size),
    sizeDecrease: Math.max(1, before.size / after.size),
    startsBold: after.font.bold && !before.font.bold,
    endsBold: before.font.bold && !after.font.bold,
    italicChange: +after.font.italic - +before.font.italic,
    fontChange: getFontFamily(before) !== getFontFamily(after) || before.colour !== after.colour,
    scriptChange: /\p{Lo}/u.test(before.text) !== /\p{Lo}/u.test(after.text),
    ideographicCount: +isIdeographic(before.text) + +isIdeographic(after.text),
  };
}

/** Measures `region` and the position of `box` in it. */
export function measureCell(box: Box, region: Region, em: number): Measurements {
  const toEms = (distance: number): number => (region.isRectangular ? distance / em : FAR);
  return {
    cellBrightness: getBrightness(region.colour),
    cellWidth: toEms(getWidth(region)),
    cellHeight: toEms(getHeight(region)),
    cellPaddingLeft: toEms(box.left - region.left),
    cellPaddingRight: toEms(region.right - box.right),
    cellPaddingTop: toEms(box.top - region.top),
    cellPaddingBottom: toEms(region.bottom - box.bottom),
  };
}
