/** Labels give only the text of each field, option, section and hint. This locates the words that print it. */
import { minBy } from '../../../lib/core/collections/statistics.ts';
import { type Box, getOverlapX, getOverlapY } from '../../../lib/core/geometry/box.ts';
import { indexBoxes } from '../../../lib/core/geometry/box-index.ts';
import { isOnSameLine } from '../../../lib/core/geometry/neighbours.ts';
import type { Phrase, Word } from '../../../lib/core/model/layout.ts';

export interface FieldLabel {
  readonly label: string;
  readonly type: string;
  readonly number?: string;
  readonly options?: readonly string[];
  readonly optional?: boolean;
  readonly writeIn?: boolean;
}

export interface PageLabels {
  readonly fields: readonly FieldLabel[];
  readonly sections: readonly { title: string; number?: string; optional?: boolean }[];
  readonly hints: readonly { text: string; field?: FieldLabel; optional?: boolean }[];
}

export interface LabelledText {
  readonly role: 'label' | 'option' | 'section' | 'hint';
  readonly text: string;
  readonly number?: string;
  /** The field that the text names, is an option of, or explains. */
  readonly field?: FieldLabel;
  readonly isOptional: boolean;
  /** Empty if the text was not found. */
  words: Word[];
}

interface Occurrence {
  readonly words: Word[];
  readonly cost: number;
}

/** Labels record only the first words of a text with at least this many letters and digits. */
export const MIN_TRUNCATED_LENGTH = 40;
const MIN_MATCHED_RATIO = 0.8;

export const toKey = (text = ''): string =>
  text
    .replace(/[⁰¹²³⁴-⁹]/g, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const getGap = (a: Box, b: Box): number => Math.max(0, -getOverlapX(a, b)) / 6 + Math.max(0, -getOverlapY(a, b));

/** Returns the texts of `labels`, each with its words in `phrases`. */
export function alignLabels(labels: PageLabels, phrases: readonly Phrase[]): LabelledText[] {
  const create = (role: LabelledText['role'], text: string, item, field?: FieldLabel): LabelledText => ({
    role,
    text,
    number: role === 'option' ? undefined : item.number,
    field,
    isOptional: Boolean(item.optional || item.writeIn),
    words: [],
  });
  const sequences = [
    labels.sections.map((section) => create('section', section.title, section)),
    labels.fields.flatMap((field) => [
      create('label', field.label, field, field),
      ...(field.options ?? []).map((option) => create('option', option, field, field)),
    ]),
    labels.hints.map((hint) => create('hint', hint.text, hint, hint.field)),
  ];
  const findOccurrences = createOccurrenceFinder(phrases);
  const texts = sequences.flat();
  const occurrences = new Map(texts.map((text) => [text, findOccurrences(text)]));
  const takenWords = new Set<Word>();
  const isFree = ({ words }: Occurrence): boolean => words.every((word) => !takenWords.has(word));
  const take = (text: LabelledText, occurrence?: Occurrence): void => {
    text.words = occurrence?.words ?? [];
    for (const word of text.words) takenWords.add(word);
  };
  // Unambiguous texts come first, the longest first. They anchor the others, since labels are in reading order.
  const textCounts = Map.groupBy(texts, (text) => toKey(text.text));
  for (const text of texts.toSorted((a, b) => +a.isOptional - +b.isOptional || b.text.length - a.text.length)) {
    const free = occurrences.get(text).filter(isFree);
    const isLongOrSetOff = text.text.length > 20 || free[0]?.cost < 1;
    if (free.length === 1 && isLongOrSetOff && textCounts.get(toKey(text.text)).length === 1) take(text, free[0]);
  }
  for (const sequence of sequences) {
    for (const [index, text] of sequence.entries()) {
      if (text.words.length > 0 || text.field?.writeIn) continue;
      const previous = sequence.findLast((other, i) => i < index && other.words.length > 0)?.words.at(-1);
      const next = sequence.find((other, i) => i > index && other.words.length > 0)?.words[0];
      const measureCost = ({ words: [first], cost }: Occurrence): number => {
        const measureStep = (from?: Box, to?: Box): number => {
          if (!from || !to) return 0;
          const isBackward = isOnSameLine(from, to) ? to.left < from.left : to.top < from.top;
          return Math.min(2, getGap(from, to) / 60) + (isBackward ? 1 : 0);
        };
        const prominence = text.role === 'section' ? first.size / 2 + 2 * +first.font.bold : 0;
        return cost + measureStep(previous, first) + measureStep(first, next) / 3 + first.top / 500 - prominence;
      };
      const free = occurrences.get(text).filter(isFree);
      take(text, minBy(free, measureCost));
    }
  }
  return texts;
}

function createOccurrenceFinder(phrases: readonly Phrase[]): (text: LabelledText) => Occurrence[] {
  const keys = new Map(phrases.flatMap(({ words }) => words.map((word) => [word, toKey(word.text)] as const)));
  const words = [...keys.keys()].filter((word) => keys.get(word));
  const queryWords = indexBoxes(words);
  const [previousWords, nextWords] = [-1, 1].map(
    (step) => new Map(phrases.flatMap(({ words }) => words.map((word, i) => [word, words[i + step]] as const))),
  );
  /** Follows `key` from the word `first`: along the line, and then onto the next lines. */
  const trace = (first: Word, key: string, start: number): { words: Word[]; matchedLength: number } => {
    const path = [first];
    let [position, matchedLength] = [start, start];
    while (position < key.length) {
      const last = path.at(-1);
      const { size } = last;
      const area = {
        left: first.left - 40 * size,
        top: last.top,
        right: last.right + 25 * size,
        bottom: last.bottom + 2.6 * size,
      };
      const getSkip = (word: Word): number => {
        const wordKey = keys.get(word);
        if (wordKey.startsWith(key.slice(position))) return 0;
        const skip = key.indexOf(wordKey, position) - position;
        return skip === 0 || (skip > 0 && skip < 25 && wordKey.length > 3) ? skip : Infinity;
      };
      const next = minBy(queryWords(area), (word) => {
        if (path.includes(word)) return Infinity;
        const isSameLine = isOnSameLine(word, last) && word.rotation === 0;
        const distance = isSameLine
          ? word.left > last.left
            ? (word.left - last.right) / size
            : Infinity
          : 4 +
            (4 * (word.top - last.top) +
              Math.min(Math.abs(word.left - first.left), previousWords.get(word) ? Infinity : 8 * size) +
              Math.max(0, word.left - last.right)) /
              size;
        const cost = distance + 3 * getSkip(word);
        return cost < 45 ? cost : Infinity;
      });
      if (!next) break;
      position += getSkip(next) + keys.get(next).length;
      matchedLength += keys.get(next).length;
      path.push(next);
    }
    return { words: path, matchedLength };
  };
  const isSetOff = (word: Word, neighbour?: Word): boolean =>
    !neighbour ||
    !/\p{L}{2}/u.test(neighbour.text) ||
    neighbour.font.name !== word.font.name ||
    -getOverlapX(word, neighbour) > 0.5 * word.size;
  return ({ text, number, role }) => {
    const key = toKey(text);
    const numberKey = toKey(number ?? '');
    const occurrences = words.flatMap((first) => {
      const wordKey = keys.get(first);
      const start = [wordKey, numberKey && wordKey.startsWith(numberKey) ? wordKey.slice(numberKey.length) : ''].find(
        (candidate) =>
          candidate &&
          (key.startsWith(candidate) ||
            (key.length > 2 && candidate.length < key.length + 2 && candidate.startsWith(key))),
      );
      if (!start) return [];
      const { words: path, matchedLength } = trace(first, key, start.length);
      const matchedRatio = Math.min(1, matchedLength / key.length);
      if (matchedRatio < MIN_MATCHED_RATIO && matchedLength < MIN_TRUNCATED_LENGTH) return [];
      const [previous, last] = [previousWords.get(first), path.at(-1)];
      const startsText = isSetOff(first, previous) || /[.:?]$/.test(previous.text);
      const endsText =
        role === 'hint' ||
        isSetOff(last, nextWords.get(last)) ||
        /[.:?]$/.test(last.text) ||
        /^\(/.test(nextWords.get(last).text);
      const spread = path.reduce((sum, word, i) => sum + (i > 0 && nextWords.get(path[i - 1]) !== word ? 0.3 : 0), 0);
      const hasOtherCase = /^\p{Lu}/u.test(text) !== /^\P{L}*\p{Lu}/u.test(first.text);
      return {
        words: path,
        cost: 10 * (1 - matchedRatio) + 2 * +!startsText + 1.5 * +!endsText + Math.min(0.9, spread) + +hasOtherCase,
      };
    });
    return occurrences;
  };
}
