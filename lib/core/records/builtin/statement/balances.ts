import { BALANCE_FILLER, BALANCE_WORDS, OTHER_BALANCE, OVERDRAWN } from '../../../language/statement-words.ts';
import { toMinorUnits } from '../amounts.ts';
import { removeCurrencies } from '../rows/currency.ts';
import { buildWordRegex, KeywordMatcher, toKey } from '../rows/keywords.ts';
import { iterateRowsBelow } from '../rows/labelled-value.ts';
import {
  containsSpan,
  createSpan,
  type DateSpan,
  getEnclosingPhrase,
  getGapX,
  getRowBox,
  getSpanKey,
  maskText,
  type NumberSpan,
  type PrintedRow,
  type SignMark,
  type Span,
} from '../rows/printed-row.ts';
import type { Header } from './header.ts';
import type { LabelledBalance } from './items.ts';

const BALANCE_MATCHER = new KeywordMatcher(BALANCE_WORDS);
const FILLER = buildWordRegex(BALANCE_FILLER, 'g');
const IS_OTHER_BALANCE = buildWordRegex(OTHER_BALANCE);
const IS_OVERDRAWN = buildWordRegex(OVERDRAWN);

/** A label may have this many unknown words, such as the name of the account. */
const MAX_UNKNOWN_WORD_COUNT = 2;
/** Maximum distance from a label to its amount in a horizontal summary. */
const MAX_SUMMARY_HEIGHT_EM = 5;
/** Maximum distance between the two lines of a label. */
const MAX_LABEL_LINE_DISTANCE_EM = 1.6;

type Label = Span & { readonly role: LabelledBalance['role'] };

/** Returns the words of `row` from `start` to `end` that are not expected in the label of a balance. */
function findUnknownWords(row: PrintedRow, start: number, end: number): string[] {
  const text = removeCurrencies(maskText(row.text, [...row.dates, ...row.numbers]).slice(start, end));
  return (
    toKey(text)
      .replace(FILLER, ' ')
      .match(/[a-z]{2,}/g) ?? []
  );
}

const findLabels = (row: PrintedRow): Label[] =>
  BALANCE_MATCHER.findAll(row.key).map(({ topic, start, end }) => ({ ...createSpan(row, start, end), role: topic }));

/** Returns the balances that follow their labels in `row`, and the spans that they occupy. */
export function findInlineBalances(
  row: PrintedRow,
  header: Header | undefined,
): { balances: LabelledBalance[]; spans: Span[] } {
  const [balances, spans]: [LabelledBalance[], Span[]] = [[], []];
  if (row.numbers.length === 0) return { balances, spans };
  for (const label of findLabels(row)) {
    const previousEnd = spans.at(-1)?.end ?? 0;
    const amounts = label.start >= previousEnd ? findAmountsAfter(row, label) : [];
    const amount = amounts.at(-1);
    if (!amount) continue;
    const phrase = getEnclosingPhrase(row, label);
    const previousAmountEnd = row.numbers.findLast((number) => number.isMoney && number.end <= label.start)?.end ?? 0;
    const start = Math.max(phrase.start, previousEnd, previousAmountEnd);
    const wordsBefore = findUnknownWords(row, start, label.start);
    const wordsAfter = findUnknownWords(row, label.end, amount.start);
    if (!isBalanceLabel(row, label, wordsBefore, wordsAfter)) continue;
    const span = createSpan(row, start, amount.end);
    const date = row.dates.findLast(({ end }) => end > previousEnd && end <= amount.start);
    const mark = amount.mark ?? (IS_OVERDRAWN.test(getSpanKey(row, span)) ? 'debit' : getColumnMark(amount, header));
    for (const other of label.role === 'neutral' ? [] : amounts.slice(0, -1))
      balances.push(createBalance(row, label, other, date));
    balances.push({ ...createBalance(row, label, amount, date), mark });
    spans.push(span);
  }
  return { balances, spans };
}

/** After a date, the words of a label may be the name of a shop, so they must be the whole description. */
function isBalanceLabel(row: PrintedRow, label: Label, wordsBefore: string[], wordsAfter: string[]): boolean {
  const words = [...wordsBefore, ...wordsAfter];
  if (words.length === 0) return true;
  const labelKey = getSpanKey(row, label);
  if (words.some((word) => IS_OTHER_BALANCE.test(word)) || !/[ /]/.test(labelKey) || label.role === 'due') return false;
  if (labelKey === 'new balance' && wordsAfter.length > 0) return false;
  if ((row.dates[0]?.start ?? Infinity) < label.start) return wordsAfter.length === 0 && labelKey !== 'new balance';
  return words.length <= MAX_UNKNOWN_WORD_COUNT;
}

/** Returns the amounts that follow `label`. In a list, the totals of the columns may precede the balance. */
function findAmountsAfter(row: PrintedRow, label: Span): NumberSpan[] {
  const labelEnd = getEnclosingPhrase(row, label).end;
  const following: NumberSpan[] = [];
  for (const number of row.numbers.filter(({ start }) => start >= label.end)) {
    const previousAmount = following.findLast(({ isMoney }) => isMoney);
    const isSeparated = previousAmount
      ? /\p{L}{2}/u.test(removeCurrencies(row.text.slice(previousAmount.end, number.start)))
      : findUnknownWords(row, labelEnd, number.start).length > 0;
    if (isSeparated) break;
    following.push(number);
  }
  const money = following.filter(({ isMoney }) => isMoney);
  return money.length > 0 ? money : following.filter(({ start }) => start > labelEnd).slice(-1);
}

/** In a list without a balance column, a balance that is owed is printed in the debit column. */
function getColumnMark(amount: Span, header: Header | undefined): SignMark | undefined {
  const cells = header?.cells ?? [];
  const hasColumns = cells.some(({ role }) => role === 'credit') && !cells.some(({ role }) => role === 'balance');
  return hasColumns && cells.find((cell) => getGapX(cell, amount) < 0)?.role === 'debit' ? 'debit' : undefined;
}

/** Returns the balances whose labels start in `rows[index]`, with the row below in which each is printed. */
export function findBalancesBelowLabels(
  rows: readonly PrintedRow[],
  index: number,
  headerLineIndexes: ReadonlySet<number>,
): { balance: LabelledBalance; row: PrintedRow }[] {
  const row = rows[index] as PrintedRow;
  return [...findLabels(row), ...findWrappedLabels(rows, index)].flatMap((label) => {
    const phrase = getEnclosingPhrase(row, label);
    const date = row.dates.find((other) => containsSpan(phrase, other));
    const isSentence =
      row.phrases.length === 1 && findUnknownWords(row, 0, label.start).length > MAX_UNKNOWN_WORD_COUNT;
    const isOnlyLabel = findUnknownWords(row, phrase.start, phrase.end).length <= 2 * MAX_UNKNOWN_WORD_COUNT;
    const isShopName =
      getSpanKey(row, label) === 'new balance' &&
      isOnlyLabel &&
      findUnknownWords(row, label.end, phrase.end).length > 0;
    if ((label.role === 'neutral' && !date) || isSentence || isShopName) return [];
    if (isOnlyLabel && IS_OTHER_BALANCE.test(getSpanKey(row, phrase))) return [];
    for (const [offset, lowerRow] of [...iterateRowsBelow(rows, index, MAX_SUMMARY_HEIGHT_EM)].entries()) {
      if (headerLineIndexes.has(index + offset + 1)) break;
      const extent = isOnlyLabel ? phrase : label;
      const amount = lowerRow.numbers.find((number) => number.isMoney && getGapX(number, extent) < row.size);
      if (!amount) continue;
      const hasOwnLabel =
        findUnknownWords(lowerRow, getEnclosingPhrase(lowerRow, amount).start, amount.start).length > 0;
      return hasOwnLabel
        ? []
        : { balance: { ...createBalance(lowerRow, label, amount, date), isBelowLabel: true }, row: lowerRow };
    }
    return [];
  });
}

/** Returns the labels that start in `rows[index]` and end in the next row, as "Opening" above "balance" does. */
function findWrappedLabels(rows: readonly PrintedRow[], index: number): Label[] {
  const row = rows[index] as PrintedRow;
  const [lowerRow] = iterateRowsBelow(rows, index, MAX_LABEL_LINE_DISTANCE_EM);
  if (!lowerRow || lowerRow.numbers.some(({ isMoney }) => isMoney)) return [];
  return row.phrases.flatMap((phrase) => {
    const lowerPhrase = lowerRow.phrases.find((other) => getGapX(other, phrase) < 0);
    if (!lowerPhrase) return [];
    const upperKey = getSpanKey(row, phrase);
    const [match] = BALANCE_MATCHER.findAll(`${upperKey} ${getSpanKey(lowerRow, lowerPhrase)}`);
    return match?.start === 0 && match.end > upperKey.length ? { ...phrase, role: match.topic } : [];
  });
}

const createBalance = (row: PrintedRow, { role }: Label, amount: NumberSpan, date?: DateSpan): LabelledBalance => ({
  kind: 'balance',
  page: row.page,
  ...getRowBox(row, amount, amount),
  role,
  date,
  magnitude: toMinorUnits(amount.magnitude),
  mark: amount.mark,
  isMoney: amount.isMoney,
  isBelowLabel: false,
});
