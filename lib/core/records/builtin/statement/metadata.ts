import { getAdjacentPairs } from '../../../collections/arrays.ts';
import { ACCOUNT_LABEL, DOCUMENT_WORDS, PERIOD_LINK, STATEMENT_DATE_LABEL } from '../../../language/statement-words.ts';
import { parseFullDate } from '../../dates/yearless.ts';
import { findCurrencyVotes } from '../rows/currency-votes.ts';
import { buildAlternation, buildWordRegex, KeywordMatcher } from '../rows/keywords.ts';
import { iterateValueCandidates } from '../rows/labelled-value.ts';
import {
  containsSpan,
  findSpans,
  getEnclosingPhrase,
  getRowBox,
  getSpanKey,
  type PrintedRow,
} from '../rows/printed-row.ts';
import type { Metadata, PrintedDate } from './items.ts';

const DOCUMENT_MATCHER = new KeywordMatcher(DOCUMENT_WORDS);
const ACCOUNT_LABELS = buildWordRegex(ACCOUNT_LABEL, 'g');
const STATEMENT_DATE_LABELS = buildWordRegex(STATEMENT_DATE_LABEL, 'g');
const IS_PERIOD_LINK = new RegExp(`^[\\s:]*(?:[-~]|${buildAlternation(PERIOD_LINK)})[\\s:]*$`);
const DAY_BEFORE_LINK = new RegExp(`(?<![\\d./-])(\\d\\d?)(?:st|er|\\.)? ?(?:-|${buildAlternation(PERIOD_LINK)}) ?$`);
const IBAN = /(?<![A-Z\d])[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?(?![A-Za-z\d])/;
const ACCOUNT_NUMBER = /^(?:[Xx*•]|\.{3})?[\dXx*• ./-]*\d(?![\d,]|\.\d\d\b)/;
const MONTH_WITH_YEAR = /(?<![a-z])([a-z]{3,10})\.?,? (?:de )?((?:19|20)\d\d)(?!\d)/;

const MIN_ACCOUNT_DIGIT_COUNT = 4;
/** A phrase with more words is a sentence, which may mention any kind of account. */
const MAX_TITLE_WORD_COUNT = 9;
/** The last day that every month has. It represents a month that is printed without a day. */
const LAST_COMMON_MONTH_DAY = 28;

/** Returns the last digits of an account's `number`, which are printed even if the others are masked. */
export const getAccountKey = (number: string): string => number.replace(/\D/g, '').slice(-MIN_ACCOUNT_DIGIT_COUNT);

/** Returns what `rows[index]`, a row outside the lists, says about its statement. */
export function findMetadata(rows: readonly PrintedRow[], index: number, isHeader: boolean): Metadata[] {
  const row = rows[index] as PrintedRow;
  const location = { page: row.page, top: getRowBox(row).top };
  const account = findAccountNumber(rows, index);
  const metadata: Metadata[] = account ? [{ kind: 'account', number: account, ...location }] : [];
  for (const [start, end] of getAdjacentPairs(row.dates)) {
    if (IS_PERIOD_LINK.test(row.key.slice(start.end, end.start)) && (start.hasYear || end.hasYear))
      metadata.push({ kind: 'period', start, end, ...location });
  }
  const shortPeriod = findPeriodInMonth(row);
  if (shortPeriod) metadata.push({ kind: 'period', ...shortPeriod, ...location });
  const statementDate = findStatementDate(rows, index);
  const date = statementDate ?? row.dates.find(({ hasYear }) => hasYear) ?? findMonth(row);
  if (date) metadata.push({ kind: 'date', date, isLabelled: statementDate !== undefined, ...location });
  for (const vote of findCurrencyVotes(rows, index, isHeader || account !== undefined))
    metadata.push({ kind: 'currency', vote, ...location });
  for (const { topic, start, end } of DOCUMENT_MATCHER.findAll(row.key)) {
    const phrase = row.phrases.find((other) => start < other.end);
    if (phrase && row.words.filter((word) => containsSpan(phrase, word)).length <= MAX_TITLE_WORD_COUNT)
      metadata.push({ kind: 'keyword', topic, word: row.key.slice(start, end), ...location });
  }
  return metadata;
}

function findAccountNumber(rows: readonly PrintedRow[], index: number): string | undefined {
  const row = rows[index] as PrintedRow;
  for (const label of findSpans(row, ACCOUNT_LABELS)) {
    for (const candidate of iterateValueCandidates(rows, index, label)) {
      if (candidate.row !== row && getEnclosingPhrase(row, label).start !== label.start) break;
      const isValue = [...candidate.row.dates, ...candidate.row.numbers.filter(({ isMoney }) => isMoney)].some(
        ({ start, end }) => start <= candidate.start && candidate.start < end,
      );
      const isInDescription = /^\d{4} \p{L}/u.test(candidate.text) && getSpanKey(row, label) === 'card';
      const number =
        isValue || isInDescription
          ? undefined
          : (IBAN.exec(candidate.text) ?? ACCOUNT_NUMBER.exec(candidate.text))?.[0];
      if (number && getAccountKey(number).length === MIN_ACCOUNT_DIGIT_COUNT) return number;
    }
  }
  return undefined;
}

/** Returns a period whose start is printed as a day alone, as in "1 - 31 May 2024". */
function findPeriodInMonth({ key, dates: [end] }: PrintedRow): { start: PrintedDate; end: PrintedDate } | undefined {
  const day = end?.hasYear && !end.token.separator && DAY_BEFORE_LINK.exec(key.slice(0, end.start))?.[1];
  const token = day && parseFullDate(`${String(end.token.readings['day-first']?.value).slice(0, 8)}${day}`);
  return token ? { start: { token, hasYear: true }, end } : undefined;
}

function findStatementDate(rows: readonly PrintedRow[], index: number): PrintedDate | undefined {
  for (const label of findSpans(rows[index] as PrintedRow, STATEMENT_DATE_LABELS)) {
    for (const { row, start } of iterateValueCandidates(rows, index, label)) {
      const date = row.dates.find((other) => other.start === start && other.hasYear);
      if (date) return date;
    }
  }
  return undefined;
}

function findMonth({ key }: PrintedRow): PrintedDate | undefined {
  const [, name, year] = MONTH_WITH_YEAR.exec(key) ?? [];
  const token = name && parseFullDate(`${LAST_COMMON_MONTH_DAY} ${name} ${year}`);
  return token ? { token, hasYear: true } : undefined;
}
