import type { Cell } from '../model/result.ts';

/** Day 0 of Excel's serial dates, which are incorrect before March 1900. */
const EPOCH = Date.UTC(1899, 11, 30);
const MIN_DATE = '1900-03-01';
const MILLISECONDS_PER_DAY = 86_400_000;

/** Returns the serial number of an ISO `date` such as `2024-01-31`, or undefined if it is before `MIN_DATE`. */
export const toSerialDate = (date: string): number | undefined =>
  date >= MIN_DATE ? (Date.parse(date) - EPOCH) / MILLISECONDS_PER_DAY : undefined;

/**
 * Returns true if `text` starts with a valid ISO date. `Date` alone parses "5.1.2024" as May, and 30 February as March.
 */
export function isIsoDate(text: string): boolean {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:T|$)/.exec(text) ?? [];
  return day !== undefined && new Date(day).toJSON()?.startsWith(day) === true;
}

/** Returns the number to write for a table cell, or undefined if its text is to be written. */
export const getNumericValue = ({ value }: Pick<Cell, 'value'>): number | undefined =>
  typeof value === 'string' ? toSerialDate(value) : value;
