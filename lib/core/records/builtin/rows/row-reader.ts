import { groupAdjacent, type NonEmptyArray } from '../../../collections/arrays.ts';
import { getMode } from '../../../collections/statistics.ts';
import type { PagePhrase, Pages } from '../../../model/page.ts';
import type { DecimalSeparator } from '../../../text/tokens/conventions.ts';
import { DateFinder } from './find-dates.ts';
import { findNumbers, inferNumberStyle, type NumberStyle } from './find-numbers.ts';
import { toKey } from './keywords.ts';
import { findPhrases, maskText, type PrintedRow, type RowText, type WordSpan } from './printed-row.ts';

/** Phrases whose baselines differ by less are on one line. */
const BASELINE_TOLERANCE_EM = 0.3;
/** A cell that is centred beside two lines is about 0.6 em from each, and joins the row of the first. */
const MAX_CENTRED_OFFSET_EM = 0.78;
/** A sign or bracket at most this far from a phrase belongs to it. Further away, a dash fills an empty cell. */
const MAX_SIGN_GAP_EM = 1.2;
/** Number of leading pages from which the number style is inferred. */
const SAMPLE_PAGE_COUNT = 10;
/** No row of a statement or an invoice has more phrases. The limit bounds the work per row. */
const MAX_ROW_PHRASE_COUNT = 64;

const LONE_SIGN = /^(?:[-+(]?\p{Sc}|[-+()])$/u;

const getLeft = ({ words }: PagePhrase): number => words[0]?.[1] ?? 0;
const getRight = ({ words }: PagePhrase): number => words.at(-1)?.[2] ?? 0;

/** Reads the printed rows of a document, one page at a time. */
export class RowReader {
  readonly #pages: Pages;
  readonly #style: NumberStyle;
  readonly #dateFinder: DateFinder;

  /** `decimal` is the separator that the user's locale sets, if any. */
  constructor(pages: Pages, decimal: DecimalSeparator | undefined) {
    this.#pages = pages;
    const samplePhrases = pages.numbers.slice(0, SAMPLE_PAGE_COUNT).flatMap((page) => pages.get(page).phrases ?? []);
    const sampleTexts = samplePhrases.map(({ words }) => words.map(([text]) => text).join(' '));
    this.#style = inferNumberStyle(sampleTexts, decimal);
    this.#dateFinder = new DateFinder(this.#style.decimal);
  }

  /** Yields the rows of each page, from top to bottom. */
  *iteratePages(): Generator<PrintedRow[]> {
    for (const page of this.#pages.numbers)
      yield groupIntoRows(this.#pages.get(page).phrases ?? []).map((phrases) => this.#createRow(page, phrases));
  }

  #createRow(page: number, phrases: NonEmptyArray<PagePhrase>): PrintedRow {
    const { baseline } = phrases[0];
    const size = getMode(phrases, (phrase) => phrase.size) ?? phrases[0].size;
    const row = joinPhrases(phrases.toSorted((a, b) => getLeft(a) - getLeft(b)));
    const { text, key, words } = row;
    const hasDigits = /\d/.test(text);
    const dates = hasDigits ? this.#dateFinder.findDates(row) : [];
    const numbers = hasDigits ? findNumbers(row, maskText(text, dates), this.#style) : [];
    return { page, baseline, size, text, key, words, phrases: findPhrases(row), numbers, dates };
  }
}

function groupIntoRows(phrases: readonly PagePhrase[]): NonEmptyArray<PagePhrase>[] {
  const getOffsetEm = (upper: PagePhrase, lower: PagePhrase): number =>
    (lower.baseline - upper.baseline) / Math.min(upper.size, lower.size);
  const lines = groupAdjacent(
    phrases.toSorted((a, b) => a.baseline - b.baseline),
    (_, phrase, line) => getOffsetEm(line[0], phrase) < BASELINE_TOLERANCE_EM && line.length < MAX_ROW_PHRASE_COUNT,
  );
  const overlaps = (a: PagePhrase, b: PagePhrase): boolean => getLeft(a) < getRight(b) && getLeft(b) < getRight(a);
  return groupAdjacent(
    lines,
    (_, line, [firstLine, secondLine]) =>
      !secondLine &&
      getOffsetEm(firstLine[0], line[0]) < MAX_CENTRED_OFFSET_EM &&
      !firstLine.some((upper) => line.some((lower) => overlaps(upper, lower))),
  ).map((rowLines) => rowLines.flat() as NonEmptyArray<PagePhrase>);
}

function joinPhrases(phrases: readonly PagePhrase[]): RowText {
  let text = '';
  const words: WordSpan[] = [];
  let previousText = '';
  for (const { words: phraseWords, bold, size } of phrases) {
    for (const [index, [printed, left, right]] of phraseWords.entries()) {
      const word = printed.replace(/[\u2010-\u2015\u2212]/g, '-').replace(/\s/g, ' ');
      const isNear = left - (words.at(-1)?.right ?? 0) < MAX_SIGN_GAP_EM * size;
      const continuesPhrase = index > 0 || (isNear && (LONE_SIGN.test(word) || LONE_SIGN.test(previousText)));
      if (text) text += continuesPhrase ? ' ' : '\t';
      words.push({ start: text.length, end: text.length + word.length, left, right, bold, size });
      text += word;
      previousText = word;
    }
  }
  return { text, key: toKey(text), words };
}
