import { flatMapFast, groupBy } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import { getWidth } from '../../../geometry/box.ts';
import type { Phrase, Word } from '../../../model/layout.ts';
import { isNumberOrPlaceholder, isNumericText } from '../../../text/patterns.ts';
import { splitPhrase, type TextLine } from '../text-lines.ts';

/** Advance of every character in a monospace font, whose spaces are as wide as gutters. */
const MONOSPACE_ADVANCE_EM = 0.6;

/** Wider than a space, so in a dense table a gap of this width may be a gutter. */
const MIN_GUTTER_WIDTH_EM = 0.45;

/** Two adjacent matches are separate entries, however small the gap. */
const COMPLETE_AMOUNT = /^[-−$€£]?\d+(?:[.,]\d+)+%?$/;

/** An amount with spaces as thousands separators. It is never split, however wide the spaces are. */
const SPACED_AMOUNT = /^[-−+(]?\d{1,3}(?: \d{3})+[.,]\d+\D*$/;

/** Splits `phrase` into the smallest segments that could be separate cells. */
export function splitAtCandidateGaps(phrase: Phrase): Phrase[] {
  if (SPACED_AMOUNT.test(phrase.text)) return [phrase];
  return splitPhrase(phrase, (before, word) => {
    if (COMPLETE_AMOUNT.test(before.text) && COMPLETE_AMOUNT.test(word.text)) return true;
    if (word.left - before.right < MIN_GUTTER_WIDTH_EM * word.size || isAffixGap(before, word)) return false;
    return !isMonospace(word) || (isNumericText(before.text) && isNumericText(word.text));
  });
}

const isMonospace = (word: Word): boolean =>
  Math.abs(getWidth(word) / word.size / word.text.length - MONOSPACE_ADVANCE_EM) < 0.01;

/** The smallest part of a line that could be a cell. */
export interface Segment {
  readonly phrase: Phrase;
  readonly lineIndex: number;
  /** False if only a space or a narrow gap precedes it. */
  readonly startsPhrase: boolean;
  /** True if its line has no other. */
  readonly isAlone: boolean;
  readonly isValue: boolean;
}

/** A space is a candidate gap if words on at least this many lines, and on half of all rows, start after it. */
const MIN_ALIGNED_WORD_COUNT = 3;

/** Splits each of `lines` at its candidate gaps, and before words that are aligned down the whole table. */
export function splitIntoSegments(lines: readonly TextLine[]): Segment[][] {
  const wordStarts = groupBy(
    flatMapFast(lines, (line) => flatMapFast(line.cellTexts, ({ words }) => words)),
    (word) => Math.round(word.left),
  );
  const minCount = Math.max(MIN_ALIGNED_WORD_COUNT, countMatches(lines, (line) => line.cellTexts.length > 1) / 2);
  const isAlignedStart = (before: Word, word: Word): boolean =>
    word.spaced &&
    (wordStarts.get(Math.round(word.left))?.length ?? 0) >= minCount &&
    !isAffixGap(before, word) &&
    !(/^[-−(]?\d{1,3}$/.test(before.text) && /^\d{3}(?!\d)/.test(word.text)) &&
    !(isMonospace(word) && !isNumericText(before.text));
  return lines.map((line, lineIndex) => {
    const parts = flatMapFast(line.cellTexts, (cellText) =>
      flatMapFast(splitAtCandidateGaps(cellText), (part) =>
        SPACED_AMOUNT.test(part.text) ? [part] : splitPhrase(part, isAlignedStart),
      ).map((phrase, index) => ({ phrase, startsPhrase: index === 0 })),
    );
    return parts.map(({ phrase, startsPhrase }) => ({
      phrase,
      lineIndex,
      startsPhrase,
      isAlone: parts.length === 1,
      isValue: isNumberOrPlaceholder(phrase.text),
    }));
  });
}

/** Returns true if the gap lies between a text and its sign, bullet or closing bracket. */
export const isAffixGap = (before: Word, word: Word): boolean =>
  /^\p{Sc}$|^[•·]$|^\([^)]*$/u.test(before.text) || /^(?:[%)\p{Sc}]|pp|bps?)$/u.test(word.text);
