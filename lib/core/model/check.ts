import { countMatches } from '../collections/statistics.ts';
import type { Check } from './result.ts';

/** Printed amounts have no more decimal digits. Rounding to these removes the error of binary arithmetic. */
const MAX_DECIMAL_COUNT = 9;
/** Precision of a spreadsheet number. */
const MAX_SIGNIFICANT_DIGIT_COUNT = 15;

/** Returns `sum` without the error of binary arithmetic: 0.1 + 0.2 gives 0.3. */
export const roundSum = (sum: number): number =>
  Number(Number(sum.toFixed(MAX_DECIMAL_COUNT)).toPrecision(MAX_SIGNIFICANT_DIGIT_COUNT)) + 0;

/** Returns the absolute difference of `printed` and `computed`, without digits that neither of them can have. */
export function getDifference({ printed, computed }: Pick<Check, 'printed' | 'computed'>): number {
  const integerDigitCount = Math.ceil(Math.log10(Math.max(Math.abs(printed), Math.abs(computed), 1)));
  return roundSum(
    Number(Math.abs(printed - computed).toFixed(Math.max(0, MAX_SIGNIFICANT_DIGIT_COUNT - integerDigitCount))),
  );
}

/** Returns a check that passed if `printed` and `computed` differ by at most `tolerance`. */
export function createCheck({ kind, printed, computed, ...location }: Omit<Check, 'passed'>, tolerance = 0): Check {
  const roundedSum = roundSum(computed);
  const passed = getDifference({ printed, computed: roundedSum }) <= tolerance;
  return { kind, passed, ...location, printed, computed: roundedSum };
}

/**
 * Returns by how many units of the last printed digit a total may differ from the sum of `operandCount` rounded amounts:
 * the worst case for a few amounts, and four standard deviations for many.
 */
export const getRoundingTolerance = (operandCount: number): number =>
  Math.min(Math.floor((operandCount + 1) / 2), Math.ceil(4 * Math.sqrt((operandCount + 1) / 12)));

export const countFailedChecks = (checks: readonly Check[]): number => countMatches(checks, ({ passed }) => !passed);
