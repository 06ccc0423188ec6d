/** Amounts are added as integers. No currency has a smaller unit than a thousandth. */
const MINOR_UNITS_PER_UNIT = 1000;

export const toMinorUnits = (amount: number): number => Math.round(amount * MINOR_UNITS_PER_UNIT);

/** Adding zero turns negative zero, which a spreadsheet does not have, into zero. */
export const fromMinorUnits = (minorUnits: number): number => minorUnits / MINOR_UNITS_PER_UNIT + 0;

export function sumBy<T>(items: Iterable<T>, getValue: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += getValue(item);
  return sum;
}
