import { flatMapFast, groupAdjacent, groupBy, type NonEmptyArray } from '../collections/arrays.ts';
import { type Box, getCentreX, type Rotation } from '../geometry/box.ts';
import { buildTopicPattern } from '../language/vocabulary.ts';
import type { Word } from '../model/layout.ts';
import { isRightToLeft, toLogicalLineOrder } from './direction.ts';

const IDEOGRAPHIC = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]/;

/** Returns true if `text` contains Chinese or Japanese characters or punctuation. These scripts use no spaces. */
export const isIdeographic = (text: string): boolean => IDEOGRAPHIC.test(text);

/** Returns the text of the `words` of one line, given from left to right. */
export function joinLineWords(words: readonly Word[]): string {
  let text = '';
  for (const word of words) text += word.spaced && text ? ` ${word.text}` : word.text;
  return isRightToLeft(text) ? toLogicalLineOrder(text.split(' ')) : text;
}

const LINE_COORDINATE: Record<Rotation, (word: Word) => number> = {
  0: (word) => word.baseline,
  90: (word) => -getCentreX(word),
  180: (word) => -word.bottom,
  270: getCentreX,
};

const WORD_COORDINATE: Record<Rotation, (box: Box) => number> = {
  0: (box) => box.left,
  90: (box) => box.top,
  180: (box) => -box.right,
  270: (box) => -box.bottom,
};

/** Groups `words`, given in any order, into their printed lines. */
export function groupWordsIntoLines(words: readonly Word[]): NonEmptyArray<Word>[] {
  return flatMapFast([...groupBy(words, (word) => word.rotation)], ([rotation, group]) => {
    const [getLineCoordinate, getWordCoordinate] = [LINE_COORDINATE[rotation], WORD_COORDINATE[rotation]];
    group.sort((a, b) => getLineCoordinate(a) - getLineCoordinate(b));
    return groupAdjacent(
      group,
      (_, word, [first]) => getLineCoordinate(word) - getLineCoordinate(first) < 0.5 * Math.max(first.size, word.size),
    ).map((line) => line.sort((a, b) => getWordCoordinate(a) - getWordCoordinate(b)));
  });
}

/** Returns the text of `words`, given in any order, with a newline between printed lines. */
export function joinWords(words: readonly Word[]): string {
  return words.length === 1 ? (words[0] as Word).text : groupWordsIntoLines(words).map(joinLineWords).join('\n');
}

/** Joins the lines of `text` into one. Two numeric lines stay separate, so that they are not read as one number. */
export function joinWrappedLines(text: string): string {
  if (!text.includes('\n')) return text;
  const lines = text.split('\n');
  return lines.map((line, i) => (i === 0 ? line : getLineSeparator(lines[i - 1] as string, line) + line)).join('');
}

const NUMERIC_LINE = /^[^\p{L}]*\d[^\p{L}]*$/u;

function getLineSeparator(before: string, after: string): string {
  if (/\S[-–/]$/.test(before) && !/^(?:und|oder|bzw|and|or)\b/.test(after)) return '';
  if (NUMERIC_LINE.test(before) && NUMERIC_LINE.test(after)) return '\n';
  return isIdeographic(before.slice(-1)) || isIdeographic(after.charAt(0)) ? '' : ' ';
}

/** A hyphen that breaks a word at a line's end, unlike that of "Vor- und Nachname". */
const BROKEN_WORD = new RegExp(`(?<=\\p{Ll})-\\n(?!${buildTopicPattern('conjunction')}[ .])(?=\\p{Ll})`, 'gu');

/** Joins `lines` with spaces, and removes the hyphens of words that a line break splits. */
export function joinParagraphLines(lines: readonly { readonly text: string }[]): string {
  const printed = lines.map((line) => line.text).join('\n');
  return joinWrappedLines(printed.replace(BROKEN_WORD, '')).replaceAll('\n', ' ');
}
