import { getRoundingTolerance } from '../model/check.ts';
import type { Series } from './series.ts';

/** A printed total, compared with the sum of its operands. */
export interface Comparison {
  readonly printed: number;
  readonly computed: number;
  readonly unit: number;
  readonly isPercent: boolean;
  /** Whether the two differ by no more than rounding explains. */
  readonly holds: boolean;
  /** Whether nothing is added: fewer than two operands are other than 0, or all but one cancel each other. */
  readonly isTrivial: boolean;
  /** The negative decimal logarithm of the probability that the two agree by chance. 0 if they do not agree. */
  readonly evidence: number;
  /** Whether `printed` lies among the operands, as an average, a rate or a closing balance does. */
  readonly mayBeAverage: boolean;
  readonly exceedsOperands: boolean;
  /** Whether the two differ by no more than the greatest operand. */
  readonly isNear: boolean;
}

/** A term of a sum. `count` is the number of printed amounts that it stands for. */
export interface Operand<S extends Series = Series> {
  readonly series: S;
  readonly sign: 1 | -1;
  readonly count: number;
}

/** Returns true if `a` and `b` differ by at most `tolerance` times `unit`. */
export const isWithinUnits = (a: number, b: number, unit: number, tolerance = 0): boolean =>
  Math.abs(a - b) < (tolerance + 0.5) * unit;

const getGreatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : getGreatestCommonDivisor(b, a % b));

/** Amounts that are rounded to tens, hundreds or thousands keep more than four significant digits. */
const MIN_ROUNDED_MAGNITUDE = 10_000;

/** Returns the multiple of a unit to which amounts are rounded, given their common `divisor` and greatest `magnitude`. */
const getRoundingStep = (divisor: number, magnitude: number): number =>
  [1000, 100, 10].find((step) => divisor === step && magnitude >= step * MIN_ROUNDED_MAGNITUDE) ?? 1;

/**
 * Compares the number of `total` at `position` with the sum of `operands`, each at its own position or else at the same.
 * Returns undefined if the total has no number there, or an operand is unknown or has another scale.
 */
export function compareSum(
  total: Series,
  operands: readonly (Operand & { readonly position?: number })[],
  position: number,
): Comparison | undefined {
  const unit = total.units[position] as number;
  if (unit === 0) return undefined;
  const [printed, isPercent] = [total.values[position] as number, total.percentFlags[position] as boolean];
  let [computed, absoluteSum, min, max, divisor, termCount] = [0, 0, Infinity, -Infinity, 0, 0];
  /** How far `printed` is from the nearest operand. Only so much is explained by adding the others. */
  let distance = Infinity;
  for (const { series, sign, count, position: operandPosition = position } of operands) {
    const value = series.values[operandPosition] as number;
    if (value === 0) continue;
    if (Number.isNaN(value) || series.percentFlags[operandPosition] !== isPercent) return undefined;
    if (sign < 0 && (series.units[operandPosition] as number) > unit) return undefined;
    computed += sign * value;
    distance = Math.min(distance, Math.abs(printed - sign * value));
    absoluteSum += Math.abs(value);
    min = Math.min(min, value);
    max = Math.max(max, value);
    divisor = getGreatestCommonDivisor(Math.round(Math.abs(value) / unit), divisor);
    termCount += count;
  }
  const maxMagnitude = termCount > 0 ? Math.max(max, -min) : 0;
  const remainder = absoluteSum - maxMagnitude;
  const error = Math.round(Math.abs(printed - computed) / unit);
  const holds = isWithinUnits(
    printed,
    computed,
    unit * getRoundingStep(divisor, maxMagnitude / unit),
    getRoundingTolerance(termCount),
  );
  // Round operands agree by chance more often. So does a large operand, which hides the error of small ones.
  const resolution = unit * (error === 0 ? Math.max(divisor, 1) : 2 * error + 1);
  const isTrivial = termCount < 2 || (distance === 0 && error === 0);
  const hasOneSign = min > 0 || max < 0;
  return {
    printed,
    computed,
    unit,
    isPercent,
    holds,
    isTrivial,
    evidence: holds && !isTrivial ? Math.max(0, Math.log10(Math.min(distance, remainder) / resolution)) : 0,
    mayBeAverage:
      hasOneSign &&
      min <= printed &&
      printed <= max &&
      !(termCount > 2 && Math.abs(printed) > remainder && Math.abs(printed) < maxMagnitude),
    exceedsOperands: Math.abs(printed) > maxMagnitude,
    isNear: Math.abs(printed - computed) <= maxMagnitude,
  };
}

export const isConfirmation = (comparison: Comparison | undefined): boolean =>
  comparison?.holds === true && !comparison.isTrivial;

export const isExactSum = ({ printed, computed, unit, isTrivial }: Comparison): boolean =>
  !isTrivial && isWithinUnits(printed, computed, unit);

export const isMismatch = ({ holds, isTrivial }: Comparison): boolean => !holds && !isTrivial;

export const hasSubtraction = (operands: readonly Pick<Operand, 'sign'>[]): boolean =>
  operands.some(({ sign }) => sign < 0);

/** Returns true if the failed `comparison` is of the same kind of number as one of `confirmations`. */
export const hasSameScale = (comparison: Comparison, confirmations: Iterable<Comparison>): boolean =>
  Iterator.from(confirmations).some(
    ({ isPercent, unit }) =>
      isPercent === comparison.isPercent &&
      (unit === comparison.unit || (comparison.exceedsOperands && comparison.isNear)),
  );
