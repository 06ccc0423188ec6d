import { TOTAL_WORDS } from '../../../language/invoice-words.ts';
import { toMinorUnits } from '../amounts.ts';
import { findCellNumbers } from '../rows/cell-numbers.ts';
import { removeCurrencies } from '../rows/currency.ts';
import { KeywordMatcher, toKey } from '../rows/keywords.ts';
import {
  getDistanceEm,
  getGapX,
  getSpanKey,
  hasLetters,
  type NumberSpan,
  type PrintedRow,
} from '../rows/printed-row.ts';

export type TotalTopic = keyof typeof TOTAL_WORDS;

/** An amount of an invoice that is not part of an item. */
export interface LabelledAmount {
  readonly row: PrintedRow;
  readonly number: NumberSpan;
  /** Signed, in minor units. */
  readonly value: number;
  /** Undefined if its label has no known word, as that of a discount or of freight. */
  readonly topic: TotalTopic | undefined;
  /** The key of its label, or an empty string. */
  readonly label: string;
  /** True if it is the last amount of its row. */
  readonly isLast: boolean;
}

const TOTAL_MATCHER = new KeywordMatcher(TOTAL_WORDS);
const TOPICS = Object.keys(TOTAL_WORDS) as TotalTopic[];

/** Maximum distance from a column heading to the amounts of a tax table below it. */
const MAX_HEADING_DISTANCE_EM = 6;

export const getValue = ({ magnitude, mark }: NumberSpan): number =>
  (mark === 'minus' ? -1 : 1) * toMinorUnits(magnitude);

/** Returns the most specific topic that the words of `key` have. */
export function classifyLabel(key: string): TotalTopic | undefined {
  const topics = TOTAL_MATCHER.findTopics(key);
  return TOPICS.find((topic) => topics.has(topic));
}

/** Returns the share of the letters of `key` that are words of a total's label. */
export function getKeywordRatio(key: string): number {
  const countLetters = (text: string): number => text.match(/[a-z]/g)?.length ?? 0;
  const keywords = TOTAL_MATCHER.findAll(key).map(({ start, end }) => key.slice(start, end));
  return countLetters(keywords.join('')) / Math.max(1, countLetters(key));
}

/** Returns the amounts in `rows`, except those in `itemRows`. Whole numbers count only if `allowsIntegers`. */
export function findLabelledAmounts(
  rows: readonly PrintedRow[],
  itemRows: ReadonlySet<PrintedRow>,
  allowsIntegers: boolean,
): LabelledAmount[] {
  return rows.flatMap((row, index) => {
    if (itemRows.has(row)) return [];
    const cellNumbers = findCellNumbers(row);
    const numbers = row.numbers.filter((number) => number.isMoney || (allowsIntegers && cellNumbers.includes(number)));
    return numbers.map((number, numberIndex): LabelledAmount => {
      const isLast = number === numbers.at(-1);
      const ownLabel = getLabelBefore(row, numbers[numberIndex - 1]?.end ?? 0, number);
      const heading = classifyLabel(ownLabel) && numbers.length === 1 ? '' : findHeading(rows, index, number);
      // In "VAT 19% of 100.00 19.00" the label of the row applies to its last amount.
      const isBase = !isLast && !getLabelBefore(row, number.end, numbers[numberIndex + 1] as NumberSpan);
      const rowLabel = isBase ? '' : ownLabel || getLabelBefore(row, 0, numbers[0] as NumberSpan);
      const label = ownLabel && !isBase ? ownLabel : classifyLabel(heading) ? heading : rowLabel;
      return { row, number, value: getValue(number), topic: classifyLabel(label), label, isLast };
    });
  });
}

/** Returns the last phrase with a known word between `start` and `number`, or else the last with any letters. */
function getLabelBefore(row: PrintedRow, start: number, number: NumberSpan): string {
  const parts = toKey(removeCurrencies(row.text.slice(start, number.start)))
    .split('\t')
    .filter(hasLetters);
  return (parts.slice(-2).findLast(classifyLabel) ?? parts.at(-1) ?? '').trim();
}

/** Returns the key of the nearest text above `number`. */
function findHeading(rows: readonly PrintedRow[], index: number, number: NumberSpan): string {
  const row = rows[index] as PrintedRow;
  for (let upperIndex = index - 1; upperIndex >= 0; upperIndex--) {
    const upperRow = rows[upperIndex] as PrintedRow;
    if (getDistanceEm(upperRow, row) > MAX_HEADING_DISTANCE_EM) break;
    const phrase = upperRow.phrases.find((other) => getGapX(other, number) < 0);
    const hasMoney = upperRow.numbers.some(
      ({ isMoney, start }) => isMoney && phrase && start >= phrase.start && start < phrase.end,
    );
    if (phrase && !hasMoney) return getSpanKey(upperRow, phrase);
  }
  return '';
}
