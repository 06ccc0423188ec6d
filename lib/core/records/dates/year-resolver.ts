import { findPartitionPoint, groupBy } from '../../collections/arrays.ts';
import { toIsoDate } from '../../text/tokens/date.ts';
import type { ReferenceDate } from './reference-dates.ts';
import { getMonthDayPart, type MonthDay } from './yearless.ts';

/** Maximum distance by which a transaction's value date may lie outside the period of its statement. */
const PERIOD_TOLERANCE_DAYS = 10;
/**
 * Relative to a single reference date, a day up to this far ahead is resolved into the future, and a later one into the
 * past.
 */
const QUARTER_DAYS = 92;
const YEAR_DAYS = 365;
const MILLISECONDS_PER_DAY = 86_400_000;

export const countDaysBetween = (from: string, to: string): number =>
  (Date.parse(to) - Date.parse(from)) / MILLISECONDS_PER_DAY;

/** A month and day in one specific year, with its distance from a reference date. */
interface DateCandidate {
  readonly date: string;
  readonly distanceDays: number;
}

/**
 * Returns the dates of `day` that lie between `maxDaysBefore` days before `from` and `maxDaysAfter` days after `to`.
 */
function findDateCandidates(
  day: MonthDay,
  { from, to }: Pick<ReferenceDate, 'from' | 'to'>,
  maxDaysBefore: number,
  maxDaysAfter: number,
): DateCandidate[] {
  const candidates: DateCandidate[] = [];
  for (let year = Number(from.slice(0, 4)) - 1; year <= Number(to.slice(0, 4)) + 1; year++) {
    const date = toIsoDate(year, Number(day.slice(0, 2)), Number(day.slice(3)));
    if (!date) continue;
    const [daysBefore, daysAfter] = [countDaysBetween(date, from), countDaysBetween(to, date)];
    if (daysBefore <= maxDaysBefore && daysAfter <= maxDaysAfter)
      candidates.push({ date, distanceDays: Math.max(0, daysBefore, daysAfter) });
  }
  return candidates;
}

/** Returns the date of `day` that is within half a year of `date`, which is another date in the same row. */
export const findNearestDate = (day: MonthDay, date: string): string | undefined =>
  findDateCandidates(day, { from: date, to: date }, YEAR_DAYS / 2, YEAR_DAYS / 2)[0]?.date;

/** Infers the year of a month and day from the document's reference dates, where they determine it unambiguously. */
export class YearResolver {
  /** For each rank, its reference dates grouped by page. */
  readonly #referencesByRank = new Map<ReferenceDate['rank'], (readonly [ReferenceDate, ...ReferenceDate[]])[]>();
  readonly #retrospectiveCache = new WeakMap<readonly MonthDay[], Map<string, boolean>>();

  constructor(references: readonly ReferenceDate[]) {
    for (const [rank, rankReferences] of groupBy(references, (reference) => reference.rank)) {
      this.#referencesByRank.set(rank, [...groupBy(rankReferences, (reference) => reference.page).values()]);
    }
  }

  /** Returns true if `day` lies in a printed period that applies to `page`. */
  covers(day: MonthDay, page: number): boolean {
    return this.#getActiveReferences('period', page).some((period) => findDateCandidates(day, period, 0, 0).length > 0);
  }

  /**
   * Returns true if the month and day of `date` lie in a printed period, but `date` is more than a quarter away from
   * every period.
   */
  contradicts(date: string, page: number): boolean {
    const isFar = ({ from, to }: ReferenceDate): boolean =>
      Math.max(countDaysBetween(date, from), countDaysBetween(to, date)) > QUARTER_DAYS;
    return this.#getActiveReferences('period', page).every(isFar) && this.covers(getMonthDayPart(date), page);
  }

  /**
   * Returns the ISO date of `day` on `page`, or undefined if the year is uncertain. `columnDays` are all days of the
   * same column.
   */
  resolveDate(day: MonthDay, page: number, columnDays: readonly MonthDay[]): string | undefined {
    const periods = this.#getActiveReferences('period', page);
    const candidatesInPeriod = periods.flatMap((period) =>
      findDateCandidates(day, period, PERIOD_TOLERANCE_DAYS, PERIOD_TOLERANCE_DAYS),
    );
    if (candidatesInPeriod.length > 0) return findUnanimousDate(candidatesInPeriod, 0);
    for (const references of [
      this.#getActiveReferences('dateline', page),
      periods,
      this.#getActiveReferences('mention', page),
    ]) {
      const nearbyCandidates = references.flatMap((reference) => {
        const maxDaysAhead = this.#isRetrospective(reference, columnDays) ? PERIOD_TOLERANCE_DAYS : QUARTER_DAYS;
        const periodDays = Math.min(YEAR_DAYS, countDaysBetween(reference.from, reference.to));
        return findDateCandidates(day, reference, YEAR_DAYS - maxDaysAhead - periodDays, maxDaysAhead).slice(-1);
      });
      if (nearbyCandidates.length > 0) return findUnanimousDate(nearbyCandidates, QUARTER_DAYS);
    }
    return undefined;
  }

  /**
   * Returns the references of `rank` on the last page up to `page` that has any, since one file may contain many
   * statements.
   */
  #getActiveReferences(rank: ReferenceDate['rank'], page: number): readonly ReferenceDate[] {
    const pages = this.#referencesByRank.get(rank) ?? [];
    return pages[Math.max(0, findPartitionPoint(pages, ([first]) => first.page > page) - 1)] ?? [];
  }

  /**
   * Returns true if one of `columnDays` is more than a quarter away from the reference date `to`. Such a list covers
   * the past year, so its January is not the next one.
   */
  #isRetrospective({ to }: ReferenceDate, columnDays: readonly MonthDay[]): boolean {
    return this.#retrospectiveCache
      .getOrInsertComputed(columnDays, () => new Map())
      .getOrInsertComputed(to, () =>
        columnDays.some((day) => findDateCandidates(day, { from: to, to }, QUARTER_DAYS, QUARTER_DAYS).length === 0),
      );
  }
}

/**
 * Returns the date on which all `candidates` agree, or else the one on which those within `maxDistanceDays` of their
 * reference agree.
 */
function findUnanimousDate(candidates: readonly DateCandidate[], maxDistanceDays: number): string | undefined {
  const getCommonDate = (group: readonly DateCandidate[]): string | undefined =>
    group.every(({ date }) => date === group[0]?.date) ? group[0]?.date : undefined;
  return (
    getCommonDate(candidates) ?? getCommonDate(candidates.filter(({ distanceDays }) => distanceDays <= maxDistanceDays))
  );
}
