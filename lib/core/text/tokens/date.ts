import { getWordPatterns, LANGUAGES, type Language } from '../../language/vocabulary.ts';
import type { Conventions, DateOrder, Value } from './conventions.ts';
import { type NormalizedText, quoteFormatLiteral } from './normalized-text.ts';

/** Four digits below this year are more likely part of a code. */
const MIN_YEAR = 1500;
/** Four digits above this year are more likely part of a code. */
const MAX_YEAR = 2199;

/** Two-digit years up to this value are 20xx. */
const MAX_SHORT_YEAR_2000S = 39;
/** Two-digit years from this value are 19xx. Between the two bounds, the century is unknown. */
const MIN_SHORT_YEAR_1900S = 80;

/** In characters, as in `1/2/24`. */
const MIN_DATE_LENGTH = 6;

/** Windows language codes, which make Excel display month names in the document's language. */
const LANGUAGE_CODES: Record<Language, string> = { de: '407', en: '409', fr: '40C', es: 'C0A', zh: '804' };

const MONTHS = LANGUAGES.flatMap((language) =>
  getWordPatterns(language, 'monthNames').map((names, i) => ({
    language,
    month: i + 1,
    names: new RegExp(`^(?:${names})$`),
  })),
);

const YEAR_FIRST = /^(\d{4})([-/.]|\s?年\s?)(\d\d?)([-/.]|\s?月\s?)(\d\d?)(\s?日)?$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|er)?(\.? ?|[-/]| de )(\p{L}{3,10})(\.?,? ?|[-/]| del? )(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(\p{L}{3,10})(\.? ?|[-/])(\d\d?)(?:st|nd|rd|th)?(, ?|[-/ ])(\d{4})$/u;

/** A parsed date whose day-month order is not resolved yet. */
export interface DateToken {
  /** The value under each order. Both are equal if the month is named or the year comes first. */
  readonly readings: Readonly<Record<DateOrder, Value | undefined>>;
  /** Separator between the components. Set only for numeric dates that end with the year. */
  readonly separator?: string;
  /** True if the year has two digits. If its century is unknown, both readings are undefined. */
  readonly shortYear?: boolean;
}

/** Returns the 1-based month that `word` names or abbreviates in any supported language. */
export function parseMonthName(word: string): number | undefined {
  return findMonthsByName(word)[0]?.month;
}

/** Returns the date formatted as `2024-01-31`, or undefined if it is invalid. */
export function toIsoDate(year: number, month: number, day: number): string | undefined {
  if (year < MIN_YEAR || year > MAX_YEAR || month < 1 || month > 12 || day < 1) return undefined;
  if (day > 28 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day) return undefined;
  return `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
}

export function parseDateToken({ body, footnoteMarks }: NormalizedText, language?: string): DateToken | undefined {
  if (body.length < MIN_DATE_LENGTH) return undefined;
  const text = body.replace(/(?<=[-/.年月])\n|\n(?=[-/.年月日])/g, '').replaceAll('\n', ' ');
  return (
    parseYearFirstDate(text, footnoteMarks) ??
    parseYearLastDate(text, footnoteMarks) ??
    parseNamedMonthDate(text, footnoteMarks, language)
  );
}

/** Parses eight `digits` as `yyyymmdd`. Only the column header can establish that they are a date. */
export function parseCompactDate(digits: string): Value | undefined {
  return createDateValue(digits.slice(0, 4), Number(digits.slice(4, 6)), digits.slice(6), 'yyyymmdd');
}

/** Returns the order under which the date is valid, or undefined unless there is exactly one. */
export function getOnlyValidOrder({ readings }: DateToken): DateOrder | undefined {
  if (readings['day-first'] && readings['month-first']) return undefined;
  return readings['day-first'] ? 'day-first' : readings['month-first'] && 'month-first';
}

export const isOrderAmbiguous = ({ readings }: DateToken): boolean =>
  readings['day-first']?.value !== readings['month-first']?.value;

/**
 * Returns the order that the conventions specify for the separator of `date`. Falls back to day-first if the order does
 * not affect the value.
 */
export function resolveDateOrder({ order, dottedOrder }: Conventions, date: DateToken): DateOrder | undefined {
  return (date.separator === '.' ? dottedOrder : order) ?? (isOrderAmbiguous(date) ? undefined : 'day-first');
}

function parseYearFirstDate(text: string, footnoteMarks: string): DateToken | undefined {
  const match = YEAR_FIRST.exec(text);
  if (!match) return undefined;
  const [, year = '', firstSeparator = '', month = '', secondSeparator = '', day = '', daySuffix = ''] = match;
  if (
    daySuffix ? !(firstSeparator.includes('年') && secondSeparator.includes('月')) : firstSeparator !== secondSeparator
  )
    return undefined;
  const format = `yyyy${quoteFormatLiteral(firstSeparator)}${buildPlaceholder('m', month)}${quoteFormatLiteral(secondSeparator)}${buildPlaceholder('d', day)}`;
  return createUnambiguousToken(
    createDateValue(year, Number(month), day, format + quoteFormatLiteral(daySuffix + footnoteMarks)),
    year,
  );
}

function parseYearLastDate(text: string, footnoteMarks: string): DateToken | undefined {
  const match = YEAR_LAST.exec(text);
  if (!match) return undefined;
  const [, firstComponent = '', separator = '', secondComponent = '', year = ''] = match;
  // Reject version and section numbers like 1.2.10.
  if (year.length === 2 && separator !== '/' && (firstComponent.length < 2 || secondComponent.length < 2))
    return undefined;
  const padded = firstComponent.length === 2 && secondComponent.length === 2;
  const buildDateFormat = (firstLetter: string, secondLetter: string): string =>
    [
      firstLetter.repeat(padded || firstComponent[0] === '0' ? 2 : 1),
      secondLetter.repeat(padded || secondComponent[0] === '0' ? 2 : 1),
      buildPlaceholder('y', year),
    ].join(quoteFormatLiteral(separator)) + quoteFormatLiteral(footnoteMarks);
  const readings = {
    'day-first': createDateValue(year, Number(secondComponent), firstComponent, buildDateFormat('d', 'm')),
    'month-first': createDateValue(year, Number(firstComponent), secondComponent, buildDateFormat('m', 'd')),
  };
  const shortYear = year.length === 2;
  if (
    !readings['day-first'] &&
    !readings['month-first'] &&
    !(shortYear && Math.min(+firstComponent, +secondComponent) <= 12)
  )
    return undefined;
  return { readings, separator: separator.trim(), shortYear };
}

function parseNamedMonthDate(text: string, footnoteMarks: string, language: string | undefined): DateToken | undefined {
  const dayFirst = DAY_THEN_NAME.exec(text);
  const match = dayFirst ?? NAME_THEN_DAY.exec(text);
  if (!match) return undefined;
  const [, firstComponent = '', firstSeparator = '', secondComponent = '', secondSeparator = '', year = ''] = match;
  const [day, name] = dayFirst ? [firstComponent, secondComponent] : [secondComponent, firstComponent];
  // In "15 Mar, 10" the last number may be an hour, or a number from the next column.
  if (year.length === 2 && secondSeparator.includes(',')) return undefined;
  const candidates = findMonthsByName(name);
  const namedMonth =
    candidates.find((month) => month.language === language) ??
    candidates.find((month) => month.language === (firstSeparator.startsWith('.') && dayFirst ? 'de' : 'en')) ??
    candidates[0];
  if (!namedMonth) return undefined;
  const abbreviated = name.length === 3 || (dayFirst ? secondSeparator : firstSeparator).startsWith('.');
  const [dayFormat, monthFormat] = [day[0] === '0' ? 'dd' : 'd', abbreviated ? 'mmm' : 'mmmm'];
  const format = dayFirst
    ? `${dayFormat}${quoteFormatLiteral(firstSeparator)}${monthFormat}${quoteFormatLiteral(secondSeparator.replace('.', ''))}`
    : `${monthFormat}${quoteFormatLiteral(firstSeparator.replace('.', ''))}${dayFormat}${quoteFormatLiteral(secondSeparator)}`;
  const code = `[$-${LANGUAGE_CODES[namedMonth.language]}]`;
  return createUnambiguousToken(
    createDateValue(
      year,
      namedMonth.month,
      day,
      code + format + buildPlaceholder('y', year) + quoteFormatLiteral(footnoteMarks),
    ),
    year,
  );
}

function findMonthsByName(word: string): typeof MONTHS {
  const name = word.toLowerCase();
  return MONTHS.filter(({ names }) => names.test(name));
}

function createUnambiguousToken(value: Value | undefined, year: string): DateToken | undefined {
  const shortYear = year.length === 2;
  return value || shortYear ? { readings: { 'day-first': value, 'month-first': value }, shortYear } : undefined;
}

function createDateValue(year: string, month: number, day: string, format: string): Value | undefined {
  const value = toIsoDate(expandYear(year), month, Number(day));
  return value ? { type: 'date', value, format } : undefined;
}

function expandYear(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  if (year <= MAX_SHORT_YEAR_2000S) return 2000 + year;
  return year >= MIN_SHORT_YEAR_1900S ? 1900 + year : 0;
}

const buildPlaceholder = (letter: string, digits: string): string => letter.repeat(digits.length);
