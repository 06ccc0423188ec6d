import { buildTopicPattern } from '../../../language/vocabulary.ts';
import type { DecimalSeparator } from '../../../text/tokens/conventions.ts';
import type { DateToken } from '../../../text/tokens/date.ts';
import { PLACEHOLDER_YEAR, parseAnyMonthName, parseFullDate } from '../../dates/yearless.ts';
import { createSpan, type DateSpan, type RowText } from './printed-row.ts';

const NAME = '[a-z]{3,10}';
const YEAR = '(?:19|20)\\d\\d';
const ORDINAL = '(?:st|nd|rd|th|er)?';

/** Matches a date in the key of a row. Any word may take the position of the month, and is validated afterwards. */
const DATE = new RegExp(
  [
    `(?<![a-z\\d]|\\d[.,/])(?:${buildTopicPattern('weekday')}\\.?,? )?(?:`,
    [
      `(?<isoYear>${YEAR}) ?[-/.年] ?(?<isoMonth>\\d\\d?) ?[-/.月] ?(?<isoDay>\\d\\d?)(?: ?日)?`,
      `(?<first>\\d\\d?)(?<separator>[-/.]|\\. (?=\\d\\d?\\. ${YEAR}))(?<second>\\d\\d?)(?:\\k<separator>(?<year>${YEAR}|\\d\\d)|[-/.](?!\\d))?`,
      // In "02 Jan 03 Jan" the second number is a day, not a year.
      `(?<day>\\d\\d?)${ORDINAL}(?:\\.? ?|[-/]| de | of )(?<name>${NAME})\\.?(?:(?:,? ?|[-/]| del? )(?<year>${YEAR})|(?:[-/ ]| ?')?(?<year>\\d\\d)(?![\\d.,:/]| ${buildTopicPattern('monthNames')}(?![a-z])))?`,
      `(?<name>${NAME})\\.?[- ]?(?<day>\\d\\d?)${ORDINAL}(?:(?:, ?|[-/ ])(?<year>${YEAR})|/(?<year>\\d\\d))?`,
    ].join('|'),
    ')(?![a-z\\d]|[.,/]\\d| ?%)',
  ].join(''),
  'g',
);

/** Finds dates in rows, and parses each spelling once. */
export class DateFinder {
  readonly #decimal: DecimalSeparator;
  readonly #tokens = new Map<string, DateToken | undefined>();
  readonly #months = new Map<string, number | undefined>();

  constructor(decimal: DecimalSeparator) {
    this.#decimal = decimal;
  }

  findDates(row: RowText): DateSpan[] {
    const dates: DateSpan[] = [];
    for (let match = DATE.exec(row.key); match; match = DATE.exec(row.key)) {
      const parts = match.groups as Partial<Record<string, string>>;
      const spelling = this.#isAmount(match, dates) ? undefined : this.#toNumericSpelling(parts);
      const token = spelling && this.#tokens.getOrInsertComputed(spelling, parseFullDate);
      if (token && (token.readings['day-first'] ?? token.readings['month-first'])) {
        const { start, end, left, right } = createSpan(row, match.index, match.index + match[0].length);
        dates.push({ start, end, left, right, token, hasYear: Boolean(parts.year ?? parts.isoYear) });
      } else {
        DATE.lastIndex = match.index + 1;
      }
    }
    return dates;
  }

  /** Where the point is the decimal separator, "12.05" is a date only if it starts its row, or follows such a date. */
  #isAmount({ 0: text, index }: RegExpExecArray, [firstDate]: readonly DateSpan[]): boolean {
    if (!/^\d+\.\d+$/.test(text)) return false;
    if (!/^\d\d\.(?:0[1-9]|1[0-2])$/.test(text)) return true;
    const followsSuchDate = firstDate?.token.separator === '.' && !firstDate.hasYear && firstDate.end === index - 1;
    return this.#decimal === '.' && index > 0 && !followsSuchDate;
  }

  #toNumericSpelling(parts: Partial<Record<string, string>>): string | undefined {
    const { isoYear, isoMonth, isoDay, first, separator = '', second, day, name, year = `${PLACEHOLDER_YEAR}` } = parts;
    if (isoYear) return `${isoYear}-${isoMonth}-${isoDay}`;
    if (!name) return [first, second, year].join(separator.trim());
    const month = this.#months.getOrInsertComputed(name, parseAnyMonthName);
    return month ? `${year.padStart(4, '20')}-${month}-${day}` : undefined;
  }
}
