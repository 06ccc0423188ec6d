import { flatMapFast, groupAdjacent, type NonEmptyArray } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import { type Box, getBoundingBox, getOverlapY, getWidth } from '../../geometry/box.ts';
import { createPhrase } from '../../layout/phrases.ts';
import type { Phrase, Word } from '../../model/layout.ts';
import { groupIntoLines } from '../../text/lines.ts';
import { isDataNumber } from '../../text/patterns.ts';
import { SUPERSCRIPT } from '../../text/superscripts.ts';
import { MIN_INTERLEAVE_OVERLAP_EM } from './tolerances.ts';

/** The cell texts of one line, from left to right. A cell text is a phrase that belongs to one cell. */
export interface TextLine extends Box {
  readonly cellTexts: NonEmptyArray<Phrase>;
  readonly baseline: number;
  readonly size: number;
}

export const ONLY_SUPERSCRIPTS = new RegExp(`^${SUPERSCRIPT}+$`);

export const isDotLeader = (word: Word): boolean => word.kind === 'leader' && !/[_＿]/.test(word.text);

/** Splits `phrase` between the words for which `shouldSplit` returns true, but never before a footnote mark. */
export function splitPhrase(phrase: Phrase, shouldSplit: (previous: Word, word: Word) => boolean): Phrase[] {
  if (phrase.words.length === 1 || phrase.rotation !== 0) return [phrase];
  const wordGroups = groupAdjacent(
    phrase.words,
    (previous, word) =>
      !shouldSplit(previous, word) || ONLY_SUPERSCRIPTS.test(word.text) || (!word.spaced && /^[*†‡]/.test(word.text)),
  );
  return wordGroups.length === 1 ? [phrase] : wordGroups.map(createPhrase);
}

/** Splits `phrase` at its dot leaders and removes them, since they only connect one cell to the next. */
export function splitAtLeaders(phrase: Phrase): Phrase[] {
  if (!phrase.words.some(isDotLeader)) return [phrase];
  return groupAdjacent(phrase.words, (previous, word) => !isDotLeader(previous) && !isDotLeader(word))
    .filter(([word]) => !isDotLeader(word))
    .map(createPhrase);
}

/** Groups `phrases` into lines by baseline. A rotated header cell is on the line at its bottom edge. */
export const buildTextLines = (phrases: readonly Phrase[]): TextLine[] => groupIntoLines(phrases).map(createTextLine);

export function createTextLine(cellTexts: NonEmptyArray<Phrase>): TextLine {
  const mainText = cellTexts.reduce((widest, cellText) => (getWidth(cellText) > getWidth(widest) ? cellText : widest));
  const { left, top, right, bottom } = getBoundingBox(cellTexts);
  return { left, top, right, bottom, cellTexts, baseline: mainText.baseline, size: mainText.size };
}

/**
 * Returns true if `upper` and `lower` overlap vertically, as a centred cell does with the lines of a wrapped cell
 * beside it.
 */
export const isInterleaved = (upper: TextLine | Phrase, lower: TextLine | Phrase): boolean =>
  getOverlapY(upper, lower) > MIN_INTERLEAVE_OVERLAP_EM * lower.size;

export const isBoldLine = (line: TextLine): boolean => line.cellTexts.every((cellText) => cellText.bold);

/** Returns the vertical gap in points between `a` and `b`, given in either order. */
export const getVerticalGap = (a: Box, b: Box): number => Math.max(a.top - b.bottom, b.top - a.bottom);

export const getLineText = (line: TextLine): string => line.cellTexts.map((cellText) => cellText.text).join(' ');

export const mergePhrases = (cellTexts: NonEmptyArray<Phrase>): Phrase =>
  cellTexts.length === 1 ? cellTexts[0] : createPhrase(flatMapFast(cellTexts, (cellText) => cellText.words));

/** Returns the vertical gap between `a` and `b`, in ems of the smaller font. */
export const getLineGapEm = (a: TextLine, b: TextLine): number => getVerticalGap(a, b) / Math.min(a.size, b.size);

export const countDataNumbers = (line: TextLine): number =>
  countMatches(line.cellTexts, ({ text }) => isDataNumber(text));
