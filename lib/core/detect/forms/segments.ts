import { flatMapFast, groupAdjacent } from '../../collections/arrays.ts';
import { countMatches, minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getCentreX, getCentreY } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { getLeftStrip, getRightStrip, isOnSameLine } from '../../geometry/neighbours.ts';
import { createPhrase, sortByPosition } from '../../layout/phrases.ts';
import type { Phrase, Word } from '../../model/layout.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { parseNumbering } from '../../text/numbering.ts';
import { ARROW, COMMON_LABEL, isFormatHint, isYesOrNo, PART } from '../../text/prompts.ts';
import type { Input, Segment } from './elements.ts';
import { FAR, measureBoundary } from './measurements.ts';
import type { FormPageIndex } from './page-index.ts';
import trees from './weights/word-split.json' with { type: 'json' };

export interface PageWithInputs extends FormPageIndex {
  readonly inputs: readonly Input[];
  readonly queryInputs: BoxIndex<Input>;
}

/** The boundary before `words[index]`, in a line of words with no input between them. */
export interface WordBoundary {
  readonly words: readonly Word[];
  readonly index: number;
  /** True if the layout put the two words into different phrases. */
  readonly isPhraseStart: boolean;
  readonly page: PageWithInputs;
}

/** Maximum width of an ordinary space. */
const MAX_SPACE_WIDTH_EM = 0.45;
/** Maximum gap between two words of one text, or between a text and the number or checkbox next to it. */
const MAX_GAP_EM = 4;
/** Distance above and below a line within which inputs and aligned words are searched for. */
const VERTICAL_SEARCH_DISTANCE_EM = 2;
/** Length of "Section 12.3". */
const MAX_NUMBER_LENGTH = 12;

export const WORD_SPLIT_MODEL: TreeModel<WordBoundary> = { measure: measureWordBoundary, trees };

export const isNumberOnly = (text: string): boolean =>
  text.length <= MAX_NUMBER_LENGTH && parseNumbering(text)?.rest === '';

/** Splits the lines of `page` at its inputs and between texts, and attaches each number to its text. */
export function buildSegments(page: PageWithInputs): Segment[] {
  const inputWords = new Set(flatMapFast(page.inputs, (input) => input.words));
  const phraseStarts = new Set(page.phrases.map((phrase) => phrase.words[0]));
  const isText = (word: Word): boolean => word.kind !== 'leader' && !inputWords.has(word) && !ARROW.test(word.text);
  const isSameLine = (previous: Word, word: Word): boolean => {
    if (!isText(previous) || !isText(word) || previous.rotation !== word.rotation) return false;
    if (word.rotation !== 0) return !phraseStarts.has(word);
    if (!phraseStarts.has(word) && word.left - previous.right < MAX_SPACE_WIDTH_EM * word.size) return true;
    const gap = getGapBox(previous, word);
    return (
      isOnSameLine(previous, word) &&
      word.left > previous.left &&
      word.left - previous.right < MAX_GAP_EM * word.size &&
      !page.queryInputs(gap).some((input) => input.left > previous.left && input.right < word.right) &&
      !page.queryRules(gap).some((rule) => !rule.horizontal)
    );
  };
  const lines = groupAdjacent(
    flatMapFast(page.phrases, (phrase) => phrase.words),
    isSameLine,
  ).filter(([first]) => isText(first));
  const phrases = flatMapFast(lines, (words) => {
    let index = 0;
    return groupAdjacent(words, (_, word, group) => {
      const boundary = { words, index: ++index, isPhraseStart: phraseStarts.has(word), page };
      if (group.length === 1 && isNumberOnly(group[0].text)) return !boundary.isPhraseStart;
      return !isSplitCandidate(boundary) || evaluateTrees(WORD_SPLIT_MODEL, boundary) <= 0;
    }).map(createPhrase);
  });
  return attachNumbers(sortByPosition(phrases), page);
}

const getGapBox = (before: Box, after: Box): Box => ({
  left: before.right,
  right: after.left,
  top: getCentreY(after),
  bottom: getCentreY(after),
});

/** Cheap pre-filter: returns false for an ordinary space within a sentence. */
function isSplitCandidate({ words, index, isPhraseStart, page }: WordBoundary): boolean {
  const [before, after] = [words[index - 1] as Word, words[index] as Word];
  const gap = (after.left - before.right) / page.em;
  // A parenthetical or a translation belongs to the text before it.
  const isSupplement = /^[(（]/.test(after.text) ? gap < 1.5 : gap < MAX_SPACE_WIDTH_EM && /\p{Lo}$/u.test(before.text);
  if (after.rotation !== 0 || (isSupplement && !/[)）]$/.test(before.text))) return false;
  return (
    isPhraseStart ||
    after.left - before.right > MAX_SPACE_WIDTH_EM * after.size ||
    before.font.name !== after.font.name ||
    /[:：?？.)]$/.test(before.text) ||
    (index >= words.length - 2 && findGapToInput(words.at(-1) as Word, page, 'checkbox') < FAR)
  );
}

/** Returns the gap in ems between `box` and the next input of `kind` on its line. */
function findGapToInput(box: Box, page: PageWithInputs, kind: Input['kind']): number {
  const inputs = page.queryInputs(getRightStrip(box, MAX_GAP_EM * page.em));
  const gaps = inputs.map((input) =>
    input.kind === kind && isOnSameLine(input, box) ? input.left - box.right : Infinity,
  );
  return Math.min(FAR, Math.min(...gaps) / page.em);
}

function measureWordBoundary({ words, index, isPhraseStart, page }: WordBoundary): Measurements {
  const { em } = page;
  const [first, before, after, last] = [0, index - 1, index, -1].map((i) => words.at(i)) as [Word, Word, Word, Word];
  const getGap = (i: number): number =>
    words[i] && words[i - 1] ? (words[i].left - (words[i - 1] as Word).right) / after.size : FAR;
  const searchArea = expandBox(after, em, VERTICAL_SEARCH_DISTANCE_EM * em);
  const inputOffsets = page.queryInputs(searchArea).map((input) => Math.abs(input.left - after.left) / em);
  return {
    ...measureBoundary(before, after),
    isPhraseStart,
    gap: getGap(index),
    gapDifference: Math.min(Math.abs(getGap(index) - getGap(index - 1)), Math.abs(getGap(index) - getGap(index + 1))),
    baselineShift: Math.abs(after.baseline - before.baseline) / em,
    wordsBefore: index,
    wordsAfter: words.length - index,
    lengthBefore: before.text.length,
    lengthAfter: after.text.length,
    lineWidth: (last.right - first.left) / em,
    alignedInputOffset: Math.min(FAR, ...inputOffsets),
    alignedWordCount: countMatches(page.queryWords(searchArea), (word) => Math.abs(word.left - after.left) < 0.5),
    isSpanned: page.queryWords(expandBox(getGapBox(before, after), 0, 1.5 * em)).length - 2,
    checkboxGap: findGapToInput(last, page, 'checkbox'),
    inputGap: findGapToInput(last, page, 'input'),
    followsCheckbox: page.queryInputs(getLeftStrip(first, 2 * em)).some((input) => input.kind === 'checkbox'),
    isSameRegion: page.findRegion(before) === page.findRegion(after),
    endsInColon: /[:：]$/.test(last.text),
    isYesOrNo: isYesOrNo(after.text),
    isNumber: isNumberOnly(after.text),
    isCommonLabel: COMMON_LABEL.test(after.text),
    formatHintCount: +isFormatHint(before.text) + +isFormatHint(after.text),
  };
}

/** Sets the number of each of `phrases`: the one that it starts with, or the one that hangs before it. */
function attachNumbers(phrases: readonly Phrase[], page: PageWithInputs): Segment[] {
  const queryPhrases = indexBoxes(phrases);
  const hangingNumbers = new Map<Phrase, Phrase>();
  for (const number of phrases.filter(({ text }) => isNumberOnly(text))) {
    const searchArea = getRightStrip(number, MAX_GAP_EM * Math.max(page.em, number.size));
    const text = minBy(
      queryPhrases(searchArea).filter((other) => isOnSameLine(other, number) && other.left > getCentreX(number)),
      (other) => other.left,
    );
    if (text && /\p{L}{2}|\p{Lo}/u.test(text.text) && parseNumbering(text.text)?.bare !== false) {
      const isOption = page.queryInputs(getLeftStrip(number, page.em)).some((input) => input.kind === 'checkbox');
      if (!isOption && page.queryInputs(getGapBox(number, text)).length === 0) hangingNumbers.set(text, number);
    }
  }
  const attachedNumbers = new Set(hangingNumbers.values());
  const integers = new Set(phrases.map(({ text }) => Number.parseInt(text, 10)));
  return phrases
    .filter((phrase) => !attachedNumbers.has(phrase))
    .map((phrase) => {
      const hangingNumber = hangingNumbers.get(phrase);
      if (hangingNumber) {
        const number = parseNumbering(hangingNumber.text)?.number;
        return { ...createPhrase([...hangingNumber.words, ...phrase.words]), number, textLeft: phrase.left };
      }
      const number = parseLeadingNumber(phrase, integers);
      return { ...phrase, number, textLeft: ((number && phrase.words[1]) || phrase).left };
    });
}

/** A number without punctuation counts only if it is set off from the text, or `integers` has an adjacent number. */
function parseLeadingNumber(
  { text, words: [first, second] }: Phrase,
  integers: ReadonlySet<number>,
): string | undefined {
  const numbering = parseNumbering(text);
  if (!numbering || PART.test(text)) return numbering?.number;
  if (!numbering.bare) return numbering.rest ? numbering.number : undefined;
  const integer = Number.parseInt(numbering.number, 10);
  const isSetOff =
    first && second && (second.left - first.right > MAX_SPACE_WIDTH_EM * first.size || first.font !== second.font);
  const isInSequence = integer > 0 && (integers.has(integer - 1) || integers.has(integer + 1));
  return (isSetOff || isInSequence) && /^[\p{Lu}\p{Lo}]/u.test(numbering.rest) ? numbering.number : undefined;
}
