import { getAdjacentPairs } from '../../../collections/arrays.ts';
import { getMode } from '../../../collections/statistics.ts';
import { DATE_ORDERS, type DateOrder } from '../../../text/tokens/conventions.ts';
import { type DateToken, getOnlyValidOrder, isOrderAmbiguous } from '../../../text/tokens/date.ts';
import { countDaysBetween } from '../../dates/year-resolver.ts';
import { sumBy } from '../amounts.ts';

/** With fewer dates, the issuer's country is better evidence than how close together the dates are. */
const MIN_SEQUENCE_DATE_COUNT = 4;

const DAYS_PER_YEAR = 365.25;

/** Evidence for the order of day and month, apart from the dates themselves. */
export interface DateOrderHints {
  /** From the `locale` option. */
  readonly localeOrder: DateOrder | undefined;
  readonly currency: string | undefined;
  readonly language: string | undefined;
}

/** Returns the ISO date of `token` under `order`, or undefined if it depends on an unknown order. */
export function getIsoDate(token: DateToken, order: DateOrder | undefined): string | undefined {
  const knownOrder = getOnlyValidOrder(token) ?? (isOrderAmbiguous(token) ? order : 'day-first');
  return knownOrder && (token.readings[knownOrder]?.value as string | undefined);
}

/**
 * Infers the order of day and month in `sequence`, a list of distinct dates that are expected to be close together.
 * `otherDates` are the document's remaining dates.
 */
export function inferDateOrder(
  sequence: readonly DateToken[],
  otherDates: readonly DateToken[],
  { localeOrder, currency, language }: DateOrderHints,
): DateOrder | undefined {
  const getValidOrder = (dates: readonly DateToken[]): DateOrder | undefined =>
    getMode(dates, getOnlyValidOrder, (date) => (getOnlyValidOrder(date) ? 1 : 0));
  const isDotted = (sequence.length > 0 ? sequence : otherDates).some(({ separator }) => separator === '.');
  const closestOrder = findClosestOrder(sequence);
  const isDayFirstRegion = (currency && currency !== 'CAD') || (language && language !== 'en' && language !== 'zh');
  const regionOrder =
    currency === 'USD' && language !== 'es' ? 'month-first' : isDayFirstRegion ? 'day-first' : undefined;
  return (
    getValidOrder(sequence) ??
    localeOrder ??
    (isDotted ? 'day-first' : undefined) ??
    getValidOrder(otherDates) ??
    (sequence.length >= MIN_SEQUENCE_DATE_COUNT ? (closestOrder ?? regionOrder) : (regionOrder ?? closestOrder))
  );
}

/** Ignores the years of `a` and `b`, since a date without a year has a placeholder. */
function countDaysApart(a: string, b: string): number {
  const dayCount = Math.abs(countDaysBetween(a, b)) % DAYS_PER_YEAR;
  return Math.round(Math.min(dayCount, DAYS_PER_YEAR - dayCount));
}

/** Returns the order under which consecutive dates of `sequence` are closer together, if there is one. */
function findClosestOrder(sequence: readonly DateToken[]): DateOrder | undefined {
  const [dayFirstDays = 0, monthFirstDays = 0] = DATE_ORDERS.map((order) =>
    sumBy(getAdjacentPairs(sequence.flatMap((date) => getIsoDate(date, order) ?? [])), ([from, to]) =>
      countDaysApart(from, to),
    ),
  );
  if (dayFirstDays === monthFirstDays) return undefined;
  return dayFirstDays < monthFirstDays ? 'day-first' : 'month-first';
}
