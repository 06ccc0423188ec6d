import { parseSignMark } from '../../parse-number.ts';
import { removeCurrencies } from '../rows/currency.ts';
import {
  collapseSpaces,
  createSpan,
  type DateSpan,
  getDistanceEm,
  getEnclosingPhrase,
  getSpanText,
  getWordAt,
  hasLetters,
  maskText,
  type NumberSpan,
  type PrintedRow,
  type SignMark,
  type Span,
} from '../rows/printed-row.ts';
import type { RowAmounts } from './columns.ts';
import { classifyText, getHeadingKey, isEmphasized } from './sections.ts';

/** The positions and style of the last dated entry. */
export interface ListGeometry {
  readonly left: number;
  readonly dateLeft: number;
  readonly descriptionLeft: number | undefined;
  /** Text that starts beyond this is in a panel beside the list. */
  readonly right: number;
  readonly amount: NumberSpan;
  readonly amountSize: number;
  readonly size: number;
  readonly isBold: boolean;
}

export interface Description {
  readonly text: string;
  /** The position and offset of its first phrase with letters, if it has one. */
  readonly left?: number;
  readonly start?: number;
}

/** Returns the date of `row` that is in a date column, and not in a description. */
export function findColumnDate(
  row: PrintedRow,
  geometry: ListGeometry | undefined,
  hasAmount: boolean,
): DateSpan | undefined {
  const isNear = (a: number, b: number | undefined): boolean => b !== undefined && Math.abs(a - b) < row.size / 2;
  return row.dates.find((date) => {
    if (isNear(date.left, geometry?.dateLeft)) return true;
    const phrase = getEnclosingPhrase(row, date);
    if (hasLetters(row.text.slice(phrase.start, date.start))) return false;
    if (!geometry) return hasAmount || phrase === row.phrases[0];
    const isInDescription = isNear(date.left, geometry.descriptionLeft) && geometry.dateLeft < date.left;
    if (hasAmount) return !isInDescription || !hasLetters(row.text.slice(date.end, phrase.end));
    return phrase === row.phrases[0] && date.left < (geometry.descriptionLeft ?? Infinity) - row.size;
  });
}

/** Returns the text of `row` apart from its dates, its amounts and any panel beside the list. */
export function getDescription(
  row: PrintedRow,
  { amount, balance }: RowAmounts,
  date: DateSpan | undefined,
  geometry: ListGeometry | undefined,
): Description {
  const textWithoutValues = maskText(row.text, [...row.dates, ...row.numbers.filter(({ isMoney }) => isMoney)]);
  const hasText = ({ start, end }: Pick<Span, 'start' | 'end'>): boolean =>
    /[\p{L}\p{N}]/u.test(removeCurrencies(textWithoutValues.slice(start, end)));
  const startsPhrase = (span: Span): boolean =>
    !hasLetters(textWithoutValues.slice(getEnclosingPhrase(row, span).start, span.start));
  const cellDates = date ? row.dates.filter((other) => other === date || startsPhrase(other)) : [];
  const text = maskText(row.text, [...cellDates, ...[amount, balance].filter((span) => span !== undefined)]);
  const parts: string[] = [];
  let first: Span | undefined;
  for (const { 0: part, index } of text.matchAll(/[^\t ](?:[^\t]*[^\t ])?/g)) {
    const span = createSpan(row, index, index + part.length);
    const lastValue = balance ?? amount;
    const isInPanel = lastValue
      ? first !== undefined && span.start > lastValue.start
      : geometry !== undefined && span.left > geometry.right;
    if (isInPanel || !hasText(span)) continue;
    parts.push(part);
    if (hasLetters(part)) first ??= span;
  }
  return { text: collapseSpaces(parts.join(' ')), left: first?.left, start: first?.start };
}

/** Returns the mark that a cell such as "Debit" or "CR" gives to the amount in `row`. */
export function findSignWord(row: PrintedRow): SignMark | undefined {
  for (const phrase of row.phrases) {
    const text = getSpanText(row, phrase);
    const sign = /^(?:[CD]R?|[CD]r|DB|[SH]|debit|credit|Debit|Credit|DEBIT|CREDIT)$/.test(text) && parseSignMark(text);
    if (sign) return sign < 0 ? 'debit' : 'credit';
  }
  return undefined;
}

/** Maximum distance from an amount to a mark below it. */
const MAX_MARK_DISTANCE_EM = 1.6;

/** Returns the mark at the end of `row`, if it is printed below the amount that ends at `right` in `amountRow`. */
export function findMarkBelow(
  row: PrintedRow,
  amountRow: PrintedRow,
  { right }: Pick<Span, 'right'>,
): SignMark | undefined {
  const phrase = row.phrases.at(-1);
  const isBelow =
    phrase && Math.abs(phrase.right - right) < row.size && getDistanceEm(amountRow, row) < MAX_MARK_DISTANCE_EM;
  return isBelow && phrase.end - phrase.start === 2 ? findSignWord({ ...row, phrases: [phrase] }) : undefined;
}

/** Returns the geometry of the entry that starts in `firstRow` and has its `amounts` in `row`. */
export function measureGeometry(
  firstRow: PrintedRow,
  row: PrintedRow,
  date: DateSpan,
  amounts: RowAmounts & { readonly amount: NumberSpan },
): ListGeometry {
  const { amount, balance } = amounts;
  const { left, start = 0 } = getDescription(firstRow, firstRow === row ? amounts : {}, date, undefined);
  return {
    left: firstRow.phrases[0]?.left ?? 0,
    dateLeft: date.left,
    descriptionLeft: left,
    right: Math.max(amount.right, balance?.right ?? 0, date.right, (left ?? 0) + 1),
    amount,
    amountSize: getWordAt(row, amount.start).size,
    size: row.size,
    isBold: getWordAt(firstRow, start).bold,
  };
}

export const translateGeometry = (geometry: ListGeometry, offset: number): ListGeometry => ({
  ...geometry,
  left: geometry.left + offset,
  dateLeft: geometry.dateLeft + offset,
  descriptionLeft: geometry.descriptionLeft && geometry.descriptionLeft + offset,
});

/** Returns true if the text of `row`, which starts at `left`, is a line of a description and not a heading. */
export function isInDescriptionColumn(
  row: PrintedRow,
  left: number,
  geometry: ListGeometry,
  isAdjacent: boolean,
): boolean {
  if (geometry.descriptionLeft === undefined) return false;
  const offsetEm = (left - geometry.descriptionLeft) / row.size;
  const isHeading = !geometry.isBold && isEmphasized(row, geometry.size) && classifyText(getHeadingKey(row) ?? '');
  const isIndented = left > geometry.left + row.size / 2;
  if (isHeading || (offsetEm < -0.5 && !(isIndented && isAdjacent))) return false;
  return isAdjacent || (offsetEm < 0.5 && geometry.dateLeft < geometry.descriptionLeft);
}
