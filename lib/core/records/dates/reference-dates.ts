import { isBirthDateHeader } from '../../document/values/header-patterns.ts';
import { buildTopicPattern } from '../../language/vocabulary.ts';
import type { TypedTable } from '../../model/document.ts';
import { buildWholeWordPattern } from '../../text/keywords.ts';
import { countWords } from '../../text/patterns.ts';
import { type Conventions, DATE_ORDERS, type DateOrder } from '../../text/tokens/conventions.ts';
import {
  type DateToken,
  getOnlyValidOrder,
  parseMonthName,
  resolveDateOrder,
  toIsoDate,
} from '../../text/tokens/date.ts';
import type { DocumentContent } from '../content.ts';
import { getMonthDayPart, parseFullDate, parseYearlessDate } from './yearless.ts';

/** A printed date or period from which the year of a yearless date can be inferred. */
export interface ReferenceDate {
  readonly page: number;
  /** In descending order of reliability. A `mention` is any other date, such as one in a sentence. */
  readonly rank: 'period' | 'dateline' | 'mention';
  /** ISO date, such as `2024-01-31`. For a single date, `from` equals `to`. */
  readonly from: string;
  readonly to: string;
}

/** A line with more words is a sentence, whose dates may refer to any time. */
const MAX_DATELINE_WORD_COUNT = 16;
/** Number of leading table rows that are searched for a period or the date of an opening balance. */
const MAX_SCANNED_ROW_COUNT = 12;

/** A month without a day is treated as a period that ends on this day, the last that every month has. */
const LAST_COMMON_MONTH_DAY = 28;

const MONTH_NAME = '\\p{sc=Latin}{3,10}\\.?';
const DAY = '\\d\\d?(?:st|nd|rd|th|er)?';
const FULL_DATE = [
  '\\d{4}\\s?[-/.年]\\s?\\d\\d?\\s?[-/.月]\\s?\\d\\d?(?:\\s?日)?',
  '\\d\\d?[-/.] ?\\d\\d?[-/.] ?(?:\\d{4}|\\d\\d)',
  `${DAY}(?:\\.? ?|-| de )${MONTH_NAME}(?:,? |-| de )\\d{4}`,
  `${MONTH_NAME} ${DAY},? \\d{4}`,
].join('|');
const YEARLESS = `\\d\\d?[/.]\\d\\d?\\.?|${DAY}\\.? ${MONTH_NAME}|${MONTH_NAME} ${DAY}`;
const RANGE_SEPARATOR = `\\s*(?:[-–—~～]|${buildTopicPattern('periodLink')})\\s*`;
const DATE_OR_RANGE = new RegExp(
  `(?<![\\d.,/])(?:(?:(${FULL_DATE})|(${YEARLESS}))${RANGE_SEPARATOR})?(${FULL_DATE})(?![\\d/]|[.,]\\d)`,
  'giu',
);
const MONTH_WITH_YEAR = new RegExp(
  `(?<!\\p{L})(${MONTH_NAME}),? ((?:19|20)\\d\\d)(?!\\d)|(\\d{4})\\s?年\\s?(\\d\\d?)\\s?月`,
  'gu',
);
const DATELINE_PREFIX = new RegExp(
  `${buildWholeWordPattern(buildTopicPattern('dateline'))}|^\\P{L}*$|^\\p{L}+,\\s*$`,
  'iu',
);
const YEAR = /(?<![\d.,-])(?:19|20)\d\d(?![\d-]|[.,]\d)/g;

/** Returns the dates and periods that `content` has outside its long lists, sorted by page. */
export function findReferenceDates(content: DocumentContent, getConventions: () => Conventions): ReferenceDate[] {
  const references: ReferenceDate[] = [];
  const addReferences = (page: number, text = ''): void => {
    if (/\d\d/.test(text) && !isBirthDateHeader(text))
      references.push(...parseReferenceDates(text, page, getConventions));
  };
  for (const { page, text } of content.lines()) addReferences(page, text);
  for (const { page, label, value } of content.fields) if (value) addReferences(page, `${label} ${value}`);
  for (const table of content.tables) for (const [page, text] of extractRowTexts(table)) addReferences(page, text);
  return (references.length > 0 ? references : findYearInHeadings(content)).sort((a, b) => a.page - b.page);
}

/**
 * Yields the text of each leading row of `table`. In the body of a list only date cells count, since a description may
 * mention any date.
 */
function* extractRowTexts(table: TypedTable): Iterable<[page: number, text: string]> {
  const isList = table.headerRows > 0 && table.columnCount > 2 && table.rowCount > table.headerRows + 1;
  let rowIndex = 0;
  for (const { page, cells } of table.rows()) {
    const relevantCells = isList && rowIndex >= table.headerRows ? cells.filter((cell) => cell.type === 'date') : cells;
    yield [page, relevantCells.map((cell) => cell.text).join(' ')];
    if (++rowIndex === MAX_SCANNED_ROW_COUNT) return;
  }
}

function parseReferenceDates(text: string, page: number, getConventions: () => Conventions): ReferenceDate[] {
  const inSentence = countWords(text) > MAX_DATELINE_WORD_COUNT;
  const periodRank = inSentence ? 'mention' : 'period';
  const dateReferences = [...text.matchAll(DATE_OR_RANGE)].flatMap(
    ({ 1: fullStart, 2: yearlessStart, 3: fullEnd = '', index }): ReferenceDate[] => {
      const [start, end] = [
        fullStart ? parseFullDate(fullStart) : parseYearlessDate(yearlessStart ?? ''),
        parseFullDate(fullEnd),
      ];
      if (!end) return [];
      const knownOrder =
        getOnlyValidOrder(end) ?? (start && getOnlyValidOrder(start)) ?? resolveDateOrder(getConventions(), end);
      // If the order of day and month is unknown, use both: the year is the same in each.
      return (knownOrder ? [knownOrder] : DATE_ORDERS).flatMap((order) => {
        const [from, to] = [getIsoDate(start, order), getIsoDate(end, order)];
        if (!to) return [];
        if (from) return { page, rank: periodRank, from: fullStart ? from : resolvePeriodStart(from, to), to };
        const rank = !inSentence && DATELINE_PREFIX.test(text.slice(0, index)) ? 'dateline' : 'mention';
        return { page, rank, from: to, to };
      });
    },
  );
  const monthReferences = [...text.replace(DATE_OR_RANGE, ' ').matchAll(MONTH_WITH_YEAR)].flatMap(
    ([, name, year, zhYear, zhMonth]) => {
      const from = toIsoDate(
        Number(year ?? zhYear),
        name ? (parseMonthName(name.replace('.', '')) ?? 0) : Number(zhMonth),
        1,
      );
      return from
        ? [
            {
              page,
              rank: inSentence ? 'mention' : 'dateline',
              from,
              to: `${from.slice(0, 8)}${LAST_COMMON_MONTH_DAY}`,
            } as const,
          ]
        : [];
    },
  );
  return [...dateReferences, ...monthReferences];
}

const getIsoDate = (date: DateToken | undefined, order: DateOrder): string | undefined =>
  date?.readings[order]?.value as string | undefined;

/** Returns the last date up to `end` with the month and day of `start`, as for the start of "15 Dec to 14 Jan 2025". */
export const resolvePeriodStart = (start: string, end: string): string =>
  `${Number(end.slice(0, 4)) - Number(getMonthDayPart(start) > getMonthDayPart(end))}-${getMonthDayPart(start)}`;

function findYearInHeadings({ sections, tables }: DocumentContent): ReferenceDate[] {
  const headings = [...sections.map((section) => section.title), ...tables.map((table) => table.caption ?? '')];
  const [year, otherYear] = new Set(headings.flatMap((heading) => heading.match(YEAR) ?? []));
  return year && !otherYear ? [{ page: 1, rank: 'period', from: `${year}-01-01`, to: `${year}-12-31` }] : [];
}
