import { VoteCounter } from '../../collections/vote-counter.ts';
import type { DateOrder } from '../../text/tokens/conventions.ts';
import { type DateToken, getOnlyValidOrder, parseDateToken, parseMonthName } from '../../text/tokens/date.ts';
import { normalizeCellText } from '../../text/tokens/normalized-text.ts';

/** A leap year, so that every month and day is valid in it. */
export const PLACEHOLDER_YEAR = 2000;

/** A month and a day, such as `07-31`. */
export type MonthDay = string;

export const getMonthDayPart = (date: string): MonthDay => date.slice(5);

/** Languages whose month names the vocabulary lacks, or has only with accents. Their names come from `Intl`. */
const EXTRA_LANGUAGES = ['nl', 'it', 'pt', 'de'];
let extraMonthNames: Map<string, string> | undefined;

const getMonthKey = (word: string): string => word.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');

function getMonthNames(language: string, month: 'short' | 'long'): string[] {
  const format = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, index) => format.format(Date.UTC(PLACEHOLDER_YEAR, index)).replace('.', ''));
}

function translateMonthName(word: string): string {
  if (parseMonthName(word)) return word;
  if (!extraMonthNames) {
    const english = getMonthNames('en', 'short');
    const lists = EXTRA_LANGUAGES.flatMap((language) => [
      getMonthNames(language, 'short'),
      getMonthNames(language, 'long'),
    ]);
    extraMonthNames = new Map(
      lists.flatMap((names) => names.map((name, index) => [getMonthKey(name), english[index] ?? name])),
    );
  }
  return extraMonthNames.get(getMonthKey(word)) ?? word;
}

/** Returns the 1-based month that `word` names, also in one of `EXTRA_LANGUAGES`. */
export const parseAnyMonthName = (word: string): number | undefined => parseMonthName(translateMonthName(word));

/** Parses `text` as a date that includes its year. */
export function parseFullDate(text: string): DateToken | undefined {
  const parseText = (spelling: string): DateToken | undefined => {
    const normalized = normalizeCellText(spelling);
    return normalized && parseDateToken(normalized);
  };
  return (
    parseText(text) ??
    (/^\d\d?\W{1,2}[a-zç]{3,10}\W{1,2}\d+$/i.test(text)
      ? parseText(text.replace(/\p{L}+/u, translateMonthName))
      : undefined)
  );
}

/**
 * Parses "19.01.", "01/19", "2 Jul", "Jul 2" or "1月19日". The year of the result is `PLACEHOLDER_YEAR`, so only its
 * month and day are meaningful.
 */
export function parseYearlessDate(text: string): DateToken | undefined {
  if (text.includes('月')) return parseFullDate(`${PLACEHOLDER_YEAR}年${text.replace(/(?<=\d)$/, '日')}`);
  const [, first, separator, second] = /^(\d\d?)([-/.]) ?(\d\d?)\.?$/.exec(text) ?? [];
  if (separator) return parseFullDate([first, second, PLACEHOLDER_YEAR].join(separator));
  return /\p{L}/u.test(text) ? parseFullDate(`${text} ${PLACEHOLDER_YEAR}`) : undefined;
}

/** Summary of the yearless dates in one column. */
export interface ColumnDays {
  readonly order: DateOrder | undefined;
  /** The column's days under each date order. */
  readonly days: Readonly<Record<DateOrder, readonly MonthDay[]>>;
}

export function collectColumnDays(cells: Iterable<{ readonly text: string }>): ColumnDays {
  const dates = new Map<string, DateToken>();
  for (const { text } of cells) {
    const date = dates.get(text) ?? parseYearlessDate(text);
    if (date) dates.set(text, date);
  }
  const orderVotes = new VoteCounter<DateOrder>();
  for (const order of [...dates.values()].map(getOnlyValidOrder)) if (order) orderVotes.addVote(order);
  const getDays = (order: DateOrder): MonthDay[] =>
    [...dates.values()]
      .flatMap(({ readings }) => readings[order] ?? [])
      .map(({ value }) => getMonthDayPart(String(value)));
  return {
    order: orderVotes.getWinner(),
    days: { 'day-first': getDays('day-first'), 'month-first': getDays('month-first') },
  };
}
