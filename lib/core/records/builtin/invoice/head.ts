import { minBy } from '../../../collections/statistics.ts';
import { HEAD_WORDS, LEGAL_FORM } from '../../../language/invoice-words.ts';
import type { DateToken } from '../../../text/tokens/date.ts';
import { buildWordRegex, KeywordMatcher, toKey } from '../rows/keywords.ts';
import { iterateValueCandidates, type ValueCandidate } from '../rows/labelled-value.ts';
import {
  containsSpan,
  createSpan,
  type DateSpan,
  getDistanceEm,
  getEnclosingPhrase,
  getGapX,
  getSpanKey,
  getSpanText,
  hasLetters,
  type PrintedRow,
  type Span,
} from '../rows/printed-row.ts';
import { parseItemHeader } from './item-rows.ts';

/** The values that identify an invoice. */
export interface InvoiceHead {
  /** True if the page names itself an invoice, in its title or in the label of its number or date. */
  readonly isInvoice: boolean;
  readonly number: string | undefined;
  /** True if `number` follows a label or a title that names an invoice. */
  readonly isNumberLabelled: boolean;
  readonly date: DateToken | undefined;
  readonly dueDate: DateToken | undefined;
  readonly seller: string | undefined;
}

type Topic = keyof typeof HEAD_WORDS;

interface Label extends Span {
  readonly topic: Topic;
  readonly rowIndex: number;
  /** Number of words before it in its phrase, not counting those before a separator. */
  readonly precedingWordCount: number;
}

const HEAD_MATCHER = new KeywordMatcher(HEAD_WORDS);
const HAS_LEGAL_FORM = buildWordRegex(`(?<=[a-z],? )(?:${LEGAL_FORM})`);
/** A code with a digit, after any remark in brackets and any word for "number". */
const INVOICE_NUMBER =
  /^(?:\([^)]*\) )?(?:N[or°º]?\.?:? ?(?=\d)|N[or°º]\.?:? |# ?)?((?:[A-Z]{1,4} )?(?=\S*\d)[\p{L}\d](?:[\p{L}\d/._-]*[\p{L}\d])?)(?![\p{L}\d%]|,\d)/u;
const NAME_SEPARATOR = /\s[-|•●]\s|\s?·|,\s(?!Inc|LLC|Ltd)/;

/** After more words of its phrase, a label is part of a sentence. */
const MAX_PRECEDING_WORD_COUNT = 3;
/** Maximum distance from the title to a number that has no label. */
const MAX_TITLE_DISTANCE_EM = 2.5;
/** Maximum distance from the label of the buyer to the name of its company. */
const MAX_BUYER_DISTANCE_EM = 4;

/** The name of a company is preferred to other text that is up to this many rows above it. */
const MAX_LETTERHEAD_ROW_COUNT = 3;

/** Returns the head that `rows`, the rows of one page, contain. */
export function readHead(rows: readonly PrintedRow[]): InvoiceHead {
  const labels = rows.flatMap((row, index) => (parseItemHeader(rows, index) ? [] : findLabels(row, index)));
  const findValue = <Value>(
    topic: Topic,
    maxWordCount: number,
    parse: (candidate: ValueCandidate) => Value | undefined,
    isBelowAllowed = true,
  ): Value | undefined => {
    for (const label of labels.filter((other) => other.topic === topic && other.precedingWordCount <= maxWordCount)) {
      const row = rows[label.rowIndex] as PrintedRow;
      const endsPhrase = !hasLetters(row.text.slice(label.end, getEnclosingPhrase(row, label).end));
      for (const candidate of iterateValueCandidates(rows, label.rowIndex, label)) {
        const value = candidate.row === row || (isBelowAllowed && endsPhrase) ? parse(candidate) : undefined;
        if (value !== undefined) return value;
      }
    }
    return undefined;
  };
  const labelledNumber =
    findValue('number', MAX_PRECEDING_WORD_COUNT, parseNumber) ?? findValue('title', 1, parseNumber, false);
  const titles = labels.filter(({ topic, precedingWordCount }) => topic === 'title' && precedingWordCount <= 1);
  const dueDate = findValue('dueDate', Infinity, parseDate);
  const labelledDate = findValue('date', Infinity, parseDate);
  const otherDates = new Set([dueDate]);
  findValue('otherDate', Infinity, (candidate) => void otherDates.add(parseDate(candidate)));
  const parseOwnDate = (candidate: ValueCandidate): DateSpan | undefined => {
    const date = parseDate(candidate);
    return otherDates.has(date) ? undefined : date;
  };
  const dates = rows.flatMap((row) => row.dates.filter(({ hasYear }) => hasYear));
  const titleDate = titles.flatMap((title) => {
    const row = rows[title.rowIndex] as PrintedRow;
    return row.dates.filter(
      (date) => date.hasYear && !otherDates.has(date) && containsSpan(getEnclosingPhrase(row, title), date),
    );
  });
  const date =
    labelledDate ??
    titleDate[0] ??
    findValue('anyDate', 0, parseOwnDate) ??
    dates.find((other) => !otherDates.has(other)) ??
    dates.find((other) => other !== dueDate);
  return {
    isInvoice: labelledNumber !== undefined || titles.some((title) => isTitle(rows, title)),
    number: labelledNumber ?? findNumberNearTitle(rows, titles) ?? findValue('anyNumber', 0, parseNumber, false),
    isNumberLabelled: labelledNumber !== undefined,
    date: date?.token,
    dueDate: dueDate?.token,
    seller: findValue('seller', 0, parseName) ?? findSellerInLetterhead(rows, labels),
  };
}

function findLabels(row: PrintedRow, rowIndex: number): Label[] {
  return HEAD_MATCHER.findAll(row.key).map(({ topic, start, end }) => {
    const span = createSpan(row, start, end);
    const precedingText =
      row.key
        .slice(getEnclosingPhrase(row, span).start, start)
        .split(topic === 'title' ? /[/|·•]/ : /[/|·•\d]/)
        .at(-1) ?? '';
    return { ...span, topic, rowIndex, precedingWordCount: precedingText.match(/\p{L}+/gu)?.length ?? 0 };
  });
}

function isTitle(rows: readonly PrintedRow[], title: Label): boolean {
  const row = rows[title.rowIndex] as PrintedRow;
  const followingText = row.key.slice(title.end, getEnclosingPhrase(row, title).end);
  return (followingText.match(/\p{L}+/gu)?.length ?? 0) <= MAX_PRECEDING_WORD_COUNT;
}

function parseNumber({ row, start, text }: ValueCandidate): string | undefined {
  const number = INVOICE_NUMBER.exec(text)?.[1];
  const isOtherValue =
    row.dates.some((date) => date.start === start && date.hasYear && date.end >= start + (number?.length ?? 0)) ||
    row.numbers.some((other) => other.start === start && other.isMoney);
  return isOtherValue ? undefined : number;
}

/** Returns the date at the start of `candidate`, or after a translation or a word such as "on". */
const parseDate = ({ row, start, end }: ValueCandidate): DateSpan | undefined =>
  row.dates.find(
    (date) =>
      date.hasYear &&
      date.start >= start &&
      date.start < end &&
      /^(?:\p{L}{1,3} |\/[^:]*: ?)?$/u.test(row.text.slice(start, date.start)),
  );

/** Returns the name in `candidate`, unless it is another label or continues the phrase of its label. */
function parseName({ row, start, end, text }: ValueCandidate): string | undefined {
  const keyword = HEAD_MATCHER.findAll(toKey(text)).at(-1);
  const isLabel = (keyword && keyword.end >= text.length - 1) || text.endsWith(':') || /^\d/.test(text);
  const isProse =
    /\p{L} $/u.test(row.text.slice(0, start)) || row.dates.some((date) => date.start >= start && date.start < end);
  return isLabel || isProse || !hasLetters(text) || /\d{3}/.test(text) ? undefined : text.split(NAME_SEPARATOR)[0];
}

function findNumberNearTitle(rows: readonly PrintedRow[], titles: readonly Label[]): string | undefined {
  for (const title of titles) {
    const titleRow = rows[title.rowIndex] as PrintedRow;
    for (const row of rows.slice(Math.max(0, title.rowIndex - 1), title.rowIndex + 3)) {
      const phrase = row.phrases.find((other) => getGapX(other, title) < 0);
      if (!phrase || row === titleRow || Math.abs(getDistanceEm(titleRow, row)) > MAX_TITLE_DISTANCE_EM) continue;
      const text = getSpanText(row, phrase);
      const number = parseNumber({ ...phrase, row, text });
      if (number && text.endsWith(number)) return number;
    }
  }
  return undefined;
}

/** Returns the first name of a company that is not under the buyer's label, or else the page's first text. */
function findSellerInLetterhead(rows: readonly PrintedRow[], labels: readonly Label[]): string | undefined {
  const isBuyer = (row: PrintedRow, phrase: Span): boolean =>
    labels.some(({ topic, rowIndex, precedingWordCount, left, right }) => {
      const distanceEm = getDistanceEm(rows[rowIndex] as PrintedRow, row);
      const isNear =
        distanceEm === 0
          ? right <= phrase.right
          : distanceEm > 0 && distanceEm < MAX_BUYER_DISTANCE_EM && getGapX({ left, right }, phrase) < 0;
      return topic === 'buyer' && precedingWordCount === 0 && isNear;
    });
  const names = rows.flatMap((row, rowIndex) =>
    row.phrases.flatMap((phrase) => {
      const hasLabel = labels.some(
        (label) => label.rowIndex === rowIndex && label.precedingWordCount === 0 && containsSpan(phrase, label),
      );
      const [name = ''] = getSpanText(row, phrase).split(NAME_SEPARATOR);
      if (hasLabel || !hasLetters(name) || /[\d@:]/.test(name) || isBuyer(row, phrase)) return [];
      return { name, rowIndex, isCompany: HAS_LEGAL_FORM.test(getSpanKey(row, phrase).slice(0, name.length)) };
    }),
  );
  // The letterhead precedes the buyer's address, so a company much further down is probably the buyer.
  return minBy(names, ({ rowIndex, isCompany }) => rowIndex - (isCompany ? MAX_LETTERHEAD_ROW_COUNT : 0))?.name;
}
