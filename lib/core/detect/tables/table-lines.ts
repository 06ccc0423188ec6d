import { flatMapFast, getAdjacentPairs, groupAdjacent, type NonEmptyArray } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import type { Phrase, Word } from '../../model/layout.ts';
import { isBullet, isNumberOrPlaceholder, POINT_UNITS } from '../../text/patterns.ts';
import {
  buildTextLines,
  createTextLine,
  mergePhrases,
  ONLY_SUPERSCRIPTS,
  splitAtLeaders,
  splitPhrase,
  type TextLine,
} from './text-lines.ts';
import { FONT_SIZE_TOLERANCE_PT } from './tolerances.ts';

/** Texts that overlap by more than this are overprinted. */
const MIN_OVERPRINT_OVERLAP_EM = 2;

const CURRENCY = /^[(-]?[A-Z]{0,3}\p{Sc}\(?$/u;
const NUMBER_SUFFIX = new RegExp(`^(?:\\)|%|\\)%|%\\)|${POINT_UNITS})$`);

/** Every affix matches, and most words do not. */
const AFFIX_START = /^(?:[^\p{L}\d(]|\(\p{Sc}|[A-Z]{1,3}\p{Sc}|\p{Lm}|o$|pp$|bps?$)/u;

/** A currency sign that follows a word more closely than this is part of the text. */
const MAX_SPACE_WIDTH_EM = 0.4;

/** Maximum gap between a text and its suffix, footnote mark or bullet. A leading currency sign has no limit. */
const MAX_AFFIX_GAP_EM = 3.5;

/** Groups `phrases` into table lines, without leaders and overprinted text. */
export const buildTableLines = (phrases: readonly Phrase[]): TextLine[] =>
  buildTextLines(flatMapFast(phrases, splitAtLeaders)).map(removeOverprint).map(attachAffixes);

/** Merges separately typeset currency signs, suffixes and footnote marks with their number, and a bullet with its item. */
export function attachAffixes(line: TextLine): TextLine {
  const words = flatMapFast(line.cellTexts, (cellText) => cellText.words);
  if (!words.some(({ text }) => AFFIX_START.test(text))) return line;
  const signsFollow = CURRENCY.test(words.at(-1)?.text ?? '') || words.some(({ text }) => /\d,\d\d$/.test(text));
  /** A sign that is far from its own number may be close to the number in the adjacent column. */
  const isCellBoundary = (previous: Word, word: Word): boolean =>
    (NUMBER_SUFFIX.test(previous.text) && isNumberOrPlaceholder(word.text)) ||
    (!signsFollow &&
      CURRENCY.test(word.text) &&
      isNumberOrPlaceholder(words[words.indexOf(word) + 1]?.text ?? '') &&
      (isNumberOrPlaceholder(previous.text) ||
        NUMBER_SUFFIX.test(previous.text) ||
        word.left - previous.right > MAX_SPACE_WIDTH_EM * word.size));
  const cellTexts = flatMapFast(line.cellTexts, (cellText) =>
    countMatches(cellText.words, ({ text }) => /\p{L}{4}/u.test(text)) > 0 &&
    !CURRENCY.test(cellText.words.at(-1)?.text ?? '')
      ? [cellText]
      : splitPhrase(cellText, isCellBoundary),
  );
  const groups = groupAdjacent(cellTexts, (previous, cellText, group) => {
    const gapEm = (cellText.left - previous.right) / previous.size;
    const followsNumber = isNumberOrPlaceholder(previous.text) && gapEm < MAX_AFFIX_GAP_EM;
    if (CURRENCY.test(previous.text)) return group.length === 1 && isNumberOrPlaceholder(cellText.text);
    if (CURRENCY.test(cellText.text)) return followsNumber && signsFollow;
    if (NUMBER_SUFFIX.test(cellText.text)) return followsNumber;
    const isMark = cellText.words.every((word) => ONLY_SUPERSCRIPTS.test(word.text));
    return gapEm < MAX_AFFIX_GAP_EM && (isMark || (isBullet(previous.text) && cellText.text.length > 1));
  });
  return createTextLine(groups.map(mergePhrases) as NonEmptyArray<Phrase>);
}

/** Removes smaller text that overprints `line`, as a page footer does on a table that overflows. */
function removeOverprint(line: TextLine): TextLine {
  const [a, b] =
    getAdjacentPairs(line.cellTexts).find(
      ([previous, next]) =>
        previous.right - next.left > MIN_OVERPRINT_OVERLAP_EM * next.size &&
        Math.abs(previous.size - next.size) > FONT_SIZE_TOLERANCE_PT,
    ) ?? [];
  if (!a || !b) return line;
  const smallerSize = Math.min(a.size, b.size);
  return createTextLine(
    line.cellTexts.filter((cellText) => Math.abs(cellText.size - smallerSize) > 0.1) as NonEmptyArray<Phrase>,
  );
}
