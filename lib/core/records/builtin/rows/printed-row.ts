import { findPartitionPoint, getAdjacentPairs } from '../../../collections/arrays.ts';
import type { Box } from '../../../geometry/box.ts';
import type { DateToken } from '../../../text/tokens/date.ts';

/** A range of characters in the text of a row, with its horizontal extent in points. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly left: number;
  readonly right: number;
}

export interface WordSpan extends Span {
  readonly bold: boolean;
  readonly size: number;
}

/** What is printed with a number to give its sign. Brackets count as `minus`. */
export type SignMark = 'minus' | 'plus' | 'debit' | 'credit';

export interface NumberSpan extends Span {
  /** The absolute value. */
  readonly magnitude: number;
  readonly decimalCount: number;
  readonly mark: SignMark | undefined;
  /** The symbol or code, as printed. */
  readonly currency: string | undefined;
  /** True if it has two decimals, a currency, or a debit or credit mark. */
  readonly isMoney: boolean;
}

export interface DateSpan extends Span {
  /** If `hasYear` is false, only the month and day of its readings are meaningful. */
  readonly token: DateToken;
  readonly hasYear: boolean;
}

/** The text of a row, before its numbers and dates are found. */
export interface RowText {
  /** A space separates the words of a phrase, and a tab separates phrases. */
  readonly text: string;
  /** `text` in lower case and without accents. It has the same length, so the two share their offsets. */
  readonly key: string;
  readonly words: readonly WordSpan[];
}

/** All text on one baseline of a page, whichever tables, fields or paragraphs it belongs to. */
export interface PrintedRow extends RowText {
  readonly page: number;
  readonly baseline: number;
  readonly size: number;
  readonly phrases: readonly Span[];
  readonly numbers: readonly NumberSpan[];
  readonly dates: readonly DateSpan[];
}

const ASCENT_EM = 0.8;
const DESCENT_EM = 0.2;

/** Returns the word of `row` that contains the character at `offset`, or else the next word. */
export const getWordAt = ({ words }: RowText, offset: number): WordSpan =>
  (words[findPartitionPoint(words, (word) => word.end > offset)] ?? words.at(-1)) as WordSpan;

/** Returns the span of the characters from `start` to `end`. Positions inside a word are interpolated. */
export function createSpan(row: RowText, start: number, end: number): Span {
  const getX = (word: Span, offset: number): number =>
    word.left + ((word.right - word.left) * Math.max(0, offset - word.start)) / (word.end - word.start);
  return { start, end, left: getX(getWordAt(row, start), start), right: getX(getWordAt(row, end - 1), end) };
}

/** Returns the spans of `row` that the global `pattern` matches in its key. */
export const findSpans = (row: RowText, pattern: RegExp): Span[] =>
  Array.from(row.key.matchAll(pattern), (match) => createSpan(row, match.index, match.index + match[0].length));

export const findPhrases = (row: RowText): Span[] => findSpans(row, /[^\t ](?:[^\t]*[^\t ])?/g);

export const getSpanText = ({ text }: RowText, { start, end }: Span): string => text.slice(start, end);
export const getSpanKey = ({ key }: RowText, { start, end }: Span): string => key.slice(start, end);

export const containsSpan = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** Returns the horizontal gap between `a` and `b` in points. It is negative if they overlap. */
export const getGapX = (a: Pick<Span, 'left' | 'right'>, b: Pick<Span, 'left' | 'right'>): number =>
  Math.max(a.left, b.left) - Math.min(a.right, b.right);

/** Returns the distance from the baseline of `upper` to that of `lower`, in ems of the larger font. */
export const getDistanceEm = (upper: PrintedRow, lower: PrintedRow): number =>
  upper.page === lower.page ? (lower.baseline - upper.baseline) / Math.max(upper.size, lower.size) : Infinity;

/** A gap this many times another is the one between two entries of a list. */
const MIN_ENTRY_GAP_RATIO = 1.15;

/** Returns the index of the row of `rows` below which the gap is widest, or undefined if they are evenly spaced. */
export function findWidestGap(rows: readonly PrintedRow[]): number | undefined {
  const gaps = getAdjacentPairs(rows).map(([upper, lower]) => lower.baseline - upper.baseline);
  const maxGap = Math.max(...gaps);
  return maxGap > MIN_ENTRY_GAP_RATIO * Math.min(...gaps) ? gaps.lastIndexOf(maxGap) : undefined;
}

/** Returns the phrase of `row` in which `span` starts. */
export const getEnclosingPhrase = ({ phrases }: PrintedRow, span: Span): Span =>
  phrases.find((phrase) => span.start < phrase.end) ?? span;

export const hasLetters = (text: string): boolean => /\p{L}{2}|\p{sc=Han}/u.test(text);

export const getMoney = (row: PrintedRow): NumberSpan[] => row.numbers.filter((number) => number.isMoney);

/** Returns `text` with a tab in place of each character of `spans`. */
export function maskText(text: string, spans: readonly Pick<Span, 'start' | 'end'>[]): string {
  let masked = text;
  for (const { start, end } of spans) masked = masked.slice(0, start) + '\t'.repeat(end - start) + masked.slice(end);
  return masked;
}

/** Returns `row` without `spans`. Offsets do not change. */
export function removeSpans(row: PrintedRow, spans: readonly Pick<Span, 'start' | 'end'>[]): PrintedRow {
  if (spans.length === 0) return row;
  const isKept = (item: Span): boolean => spans.every(({ start, end }) => item.end <= start || end <= item.start);
  const masked = { ...row, text: maskText(row.text, spans), key: maskText(row.key, spans) };
  return {
    ...masked,
    phrases: findPhrases(masked),
    numbers: row.numbers.filter(isKept),
    dates: row.dates.filter(isKept),
  };
}

/** Returns `text` with single spaces between its words. */
export const collapseSpaces = (text: string): string => text.split(/\s+/).filter(Boolean).join(' ');

/** Returns the box of `row` from the start of `first` to the end of `last`, by default the whole row. */
export function getRowBox(row: PrintedRow, first = row.phrases[0], last = row.phrases.at(-1)): Box {
  const { baseline, size } = row;
  const [left, right] = [first?.left ?? 0, last?.right ?? 0];
  return { left, top: baseline - ASCENT_EM * size, right, bottom: baseline + DESCENT_EM * size };
}
