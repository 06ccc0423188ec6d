import { countMatches } from '../../../collections/statistics.ts';
import type { DateOrder } from '../../../text/tokens/conventions.ts';
import { resolvePeriodStart } from '../../dates/reference-dates.ts';
import { findNearestDate, YearResolver } from '../../dates/year-resolver.ts';
import { getMonthDayPart } from '../../dates/yearless.ts';
import { getIsoDate } from '../rows/date-order.ts';
import { filterItems, type Item, type PrintedDate } from './items.ts';

export interface Period {
  readonly from: string;
  readonly to: string;
}

/** Number of leading periods and entries that are compared, to find the period of the statement. */
const SAMPLE_COUNT = 50;

/** Resolves the dates of one statement. */
export class Calendar {
  readonly period: Period | undefined;
  readonly #order: DateOrder | undefined;
  /** The period or date near which dates without a year lie. */
  readonly reference: Period | undefined;
  readonly #resolver: YearResolver;
  readonly #days: readonly string[];
  readonly #hasYears: boolean;
  readonly #datesByDay = new Map<string, string | undefined>();

  /** `items` are those of the statement. If they have no date with a year, that of `previous` applies. */
  constructor(items: readonly Item[], order: DateOrder | undefined, previous: Calendar | undefined) {
    this.#order = order;
    const dates = filterItems(items, 'entry').flatMap(({ date, uncertainty }) => (date && !uncertainty ? date : []));
    this.#hasYears = 2 * countMatches(dates, ({ hasYear }) => hasYear) >= dates.length;
    this.#days = [...new Set(dates.flatMap(({ token }) => getIsoDate(token, order) ?? []).map(getMonthDayPart))];
    this.period = this.#findPeriod(items);
    const otherDates = filterItems(items, 'date');
    const referenceDate = [
      otherDates.find(({ isLabelled }) => isLabelled)?.date,
      filterItems(items, 'balance').findLast(({ date }) => date?.hasYear)?.date,
      ...(previous?.period ? [] : otherDates.map(({ date }) => date)),
    ]
      .map((date) => date && (getIsoDate(date.token, order) ?? getIsoDate(date.token, 'day-first')))
      .find(Boolean);
    this.reference = this.period ?? (referenceDate ? { from: referenceDate, to: referenceDate } : previous?.reference);
    this.#resolver = new YearResolver(this.reference ? [{ page: 1, rank: 'period', ...this.reference }] : []);
  }

  /** Returns the ISO date of `date`, or undefined if its year or its order of day and month is not known. */
  resolveDate = (date: PrintedDate | undefined): string | undefined => {
    const isoDate = date && getIsoDate(date.token, this.#order);
    // In a list without years, "24" after a date starts the description.
    if (!isoDate || (date.hasYear && (this.#hasYears || !this.reference))) return isoDate;
    return this.#datesByDay.getOrInsertComputed(getMonthDayPart(isoDate), (day) =>
      this.#resolver.resolveDate(day, 1, this.#days),
    );
  };

  /** Returns the first printed period that covers most entries, or else the first. */
  #findPeriod(items: readonly Item[]): Period | undefined {
    const periods = filterItems(items, 'period')
      .slice(0, SAMPLE_COUNT)
      .flatMap(({ start, end }) => this.#resolvePeriod(start, end) ?? []);
    const days = this.#days.slice(0, SAMPLE_COUNT);
    const coversMostDays = (period: Period): boolean => {
      const resolver = new YearResolver([{ page: 1, rank: 'period', ...period }]);
      return 2 * countMatches(days, (day) => resolver.covers(day, 1)) >= days.length;
    };
    return periods.find(coversMostDays) ?? periods[0];
  }

  #resolvePeriod(start: PrintedDate, end: PrintedDate): Period | undefined {
    const [startDate, endDate] = [getIsoDate(start.token, this.#order), getIsoDate(end.token, this.#order)];
    if (!startDate || !endDate) return undefined;
    const from = start.hasYear ? startDate : resolvePeriodStart(startDate, endDate);
    const to = end.hasYear ? endDate : findNearestDate(getMonthDayPart(endDate), startDate);
    return to && from <= to ? { from, to } : undefined;
  }
}
