import { groupAdjacent } from '../../../collections/arrays.ts';
import {
  getEnclosingPhrase,
  hasLetters,
  maskText,
  type NumberSpan,
  type PrintedRow,
  type Span,
} from './printed-row.ts';

export type Extent = Pick<Span, 'left' | 'right'>;

/** Returns the numbers of `row` that start or end their phrase, apart from other numbers and dates. */
export function findCellNumbers(row: PrintedRow): NumberSpan[] {
  if (row.numbers.length === 0) return [];
  const text = maskText(row.text, [...row.dates, ...row.numbers]);
  return row.numbers.filter((number) => {
    const { start, end } = getEnclosingPhrase(row, number);
    const [isFirst, isLast] = [!hasLetters(text.slice(start, number.start)), !hasLetters(text.slice(number.end, end))];
    return number.isMoney ? isFirst || isLast : isFirst && isLast;
  });
}

/** Returns the extents of the columns that `numbers` form, from left to right. */
export function findColumnExtents(numbers: readonly Extent[]): Extent[] {
  return groupAdjacent(
    numbers.toSorted((a, b) => a.left - b.left),
    (_, number, group) => group.some(({ right }) => number.left < right),
  ).map((group) => ({ left: group[0].left, right: Math.max(...group.map(({ right }) => right)) }));
}
