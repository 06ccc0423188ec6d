import { getRoundingTolerance } from '../model/check.ts';
import { isWithinUnits, type Operand } from './comparison.ts';
import type { Series } from './series.ts';

/** A sum is searched at this many positions, so that one wrong amount and one average do not hide it. */
const MAX_SEARCH_POSITION_COUNT = 3;
/** Up to this many operands may have any signs. Of more, all are added, or all but the first are subtracted. */
const MAX_SIGNED_OPERAND_COUNT = 4;

/**
 * Returns each list of operands that ends with the last of `operands`, and whose sum equals `total` at one of the
 * positions where `total` has the most digits.
 */
export function findSumCandidates<S extends Series>(total: Series, operands: readonly Operand<S>[]): Operand<S>[][] {
  /** Keyed by the signs of the operands. */
  const candidates = new Map<string, Operand<S>[]>();
  const addCandidate = (length: number, isSubtracted: (depth: number) => boolean): void => {
    const candidate = operands
      .slice(-length)
      .map((operand, index): Operand<S> => ({ ...operand, sign: isSubtracted(length - 1 - index) ? -1 : 1 }));
    candidates.set(candidate.map(({ sign }) => sign).join(), candidate);
  };
  for (const position of selectSearchPositions(total)) {
    const printed = total.values[position] as number;
    const unit = total.units[position] as number;
    /** The sum of the operands so far under each combination of signs. Bit `depth` of an index means subtraction. */
    const signedSums = [0];
    let sum = 0;
    let termCount = 0;
    for (let length = 1; length <= operands.length; length++) {
      const { series, count } = operands[operands.length - length] as Operand<S>;
      const value = series.values[position] as number;
      if (Number.isNaN(value)) break;
      termCount += count;
      const tolerance = getRoundingTolerance(termCount);
      if (length > 1 && isWithinUnits(printed, value + sum, unit, tolerance)) addCandidate(length, () => false);
      if (length > 1 && isWithinUnits(printed, value - sum, unit, tolerance))
        addCandidate(length, (depth) => depth < length - 1);
      sum += value;
      if (length > MAX_SIGNED_OPERAND_COUNT) continue;
      for (let signs = 0, combinationCount = signedSums.length; signs < combinationCount; signs++) {
        const partialSum = signedSums[signs] as number;
        signedSums[signs] = partialSum + value;
        signedSums[signs + combinationCount] = partialSum - value;
        if (signs > 0 && isWithinUnits(printed, partialSum + value, unit, tolerance))
          addCandidate(length, (depth) => Boolean(signs & (1 << depth)));
      }
    }
  }
  return [...candidates.values()];
}

function selectSearchPositions({ values, units }: Series): number[] {
  const positions: number[] = [];
  for (let position = 0; position < units.length; position++) if (units[position] !== 0) positions.push(position);
  if (positions.length <= MAX_SEARCH_POSITION_COUNT) return positions;
  const countUnits = (position: number): number => Math.abs(values[position] as number) / (units[position] as number);
  return positions.sort((a, b) => countUnits(b) - countUnits(a)).slice(0, MAX_SEARCH_POSITION_COUNT);
}
