import { sumBy } from '../amounts.ts';
import { iterateChoices, listAdjustments } from './adjustment.ts';
import type { Entry, PrintedAmount } from './items.ts';
import { COSTS, getAmount, listAlternatives, type Reading } from './signs.ts';

/** A printed balance, and what the previous balance and the transactions since give. In minor units. */
export interface Link {
  readonly entry: Entry;
  readonly printed: number;
  readonly computed: number;
}

export interface RunningBalance {
  /** Number of balances that agree with the one before. */
  readonly matchedCount: number;
  readonly lastMatch: Link | undefined;
  readonly mismatches: readonly Link[];
  /** The cost of the evidence that was contradicted to make balances agree. */
  readonly cost: number;
}

/** Returns the signed value of `balance`. `isOwed` is true if a balance without a mark is one that the holder owes. */
export function getBalanceValue({ magnitude, mark }: PrintedAmount, isOwed: boolean): number {
  if (mark === 'debit' || mark === 'credit') return mark === 'debit' ? -magnitude : magnitude;
  return (mark === 'minus') === isOwed ? magnitude : -magnitude;
}

/**
 * Compares each balance in `readings`, which are in chronological order, with the previous one. Where they disagree,
 * changes the readings between them to the cheapest that agree, if any do. The first is compared with `openings`.
 */
export function checkRunningBalance(
  readings: readonly Reading[],
  openings: readonly number[],
  isOwed: boolean,
): RunningBalance {
  const mismatches: Link[] = [];
  let [matchedCount, cost] = [0, 0];
  let lastMatch: Link | undefined;
  let previousBalances = openings;
  let pending: Reading[] = [];
  for (const reading of readings) {
    const { entry } = reading;
    if (
      (entry.uncertainty === 'excluded-section' || (entry.uncertainty === 'repeated' && entry.balance)) &&
      reading.factor === 0
    )
      continue;
    pending.push(reading);
    if (!entry.balance) continue;
    const printed = getBalanceValue(entry.balance, isOwed);
    const sum = sumBy(pending, getAmount);
    const adjustmentCost = adjustReadings(
      pending,
      previousBalances.map((previous) => printed - previous - sum),
    );
    // A row of totals has a sum where the balance would be.
    if (adjustmentCost === undefined && reading.factor === 0) continue;
    if (adjustmentCost !== undefined) {
      for (const confirmed of pending) confirmed.isConfirmed = true;
      matchedCount++;
      cost += adjustmentCost;
      lastMatch = { entry, printed, computed: printed };
    } else if (previousBalances[0] !== undefined) {
      mismatches.push({ entry, printed, computed: previousBalances[0] + sum });
    }
    [previousBalances, pending] = [[printed], []];
  }
  return { matchedCount, lastMatch, mismatches, cost };
}

/** Changes the sum of `readings` by one of `changes`. Returns the cost beyond guesses, or undefined if it cannot. */
function adjustReadings(readings: readonly Reading[], changes: readonly number[]): number | undefined {
  if (changes.includes(0)) return 0;
  const adjustment = listAdjustments(readings.map((reading) => listAlternatives([reading]))).find(({ change }) =>
    changes.includes(change),
  );
  if (!adjustment) return undefined;
  let { cost } = adjustment;
  for (const { group, factor } of iterateChoices(adjustment)) {
    (readings[group] as Reading).factor = factor;
    cost -= COSTS.guess;
  }
  return cost;
}
