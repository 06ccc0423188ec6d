import { minBy } from '../../../collections/statistics.ts';
import { sumBy } from '../amounts.ts';
import { iterateChoices, listAdjustments } from './adjustment.ts';
import type { BalanceCandidates, BalancePair } from './balance-pairs.ts';
import type { Entry, LabelledBalance } from './items.ts';
import { checkRunningBalance, getBalanceValue, type RunningBalance } from './running-balance.ts';
import {
  type AmountConvention,
  COSTS,
  createReadings,
  getAmount,
  groupReadings,
  listAlternatives,
  type Reading,
} from './signs.ts';

/** The reading of a statement that agrees best with its balances. */
export interface Reconciliation {
  /** In printed order. */
  readonly readings: readonly Reading[];
  readonly isOwed: boolean;
  readonly opening: LabelledBalance | undefined;
  readonly closing: LabelledBalance | undefined;
  /** True if the opening balance and the transactions give the closing balance. */
  readonly isBalanced: boolean;
  readonly runningBalance: RunningBalance;
  readonly cost: number;
}

/** The cost of a check that fails. A reading that contradicts more evidence than this is not preferred to it. */
const FAILURE_COST = 12;
/** The cost of reading a minus the other way round than the statement's words suggest. */
const OPPOSITE_SIGN_COST = 6;

/**
 * Chooses the signs of `entries`, which of them are transactions, and the opening and closing balance, so that the
 * statement adds up with the least evidence contradicted. If nothing adds up, returns the likeliest reading.
 */
export function reconcile(
  entries: readonly Entry[],
  candidates: BalanceCandidates,
  convention: AmountConvention,
  isNewestFirst: boolean,
): Reconciliation {
  const { isCard, isChargePositive } = convention;
  const opposite = { isCard: isCard || !isChargePositive, isChargePositive: !isChargePositive };
  const attempts: [AmountConvention, isOwed: boolean, cost: number][] = [
    [convention, isCard, 0],
    [convention, !isCard, COSTS.weak],
    [opposite, true, OPPOSITE_SIGN_COST],
    [opposite, false, OPPOSITE_SIGN_COST],
  ];
  let best: Reconciliation | undefined;
  for (const [amountConvention, isOwed, cost] of attempts) {
    if (best && best.cost <= cost) break;
    const readings = createReadings(entries, amountConvention);
    const result = reconcileReadings(readings, candidates, isOwed, isNewestFirst);
    if (!best || result.cost + cost < best.cost) best = { ...result, cost: result.cost + cost };
  }
  return best as Reconciliation;
}

function reconcileReadings(
  readings: Reading[],
  { pairs, opening, closing }: BalanceCandidates,
  isOwed: boolean,
  isNewestFirst: boolean,
): Reconciliation {
  const openings = [...new Set([opening, ...pairs.map((pair) => pair.opening)])].flatMap((balance) =>
    balance ? getBalanceValue(balance, isOwed) : [],
  );
  const runningBalance = checkRunningBalance(
    isNewestFirst ? readings.toReversed() : readings,
    opening ? openings : [],
    isOwed,
  );
  const match = adjustToPair(readings, pairs, isOwed);
  const failureCount = runningBalance.mismatches.length + Number(!match && pairs.length > 0);
  return {
    readings,
    isOwed,
    opening: match?.pair.opening ?? opening,
    closing: match?.pair.closing ?? closing,
    isBalanced: match !== undefined,
    runningBalance,
    cost: runningBalance.cost + (match?.cost ?? 0) + FAILURE_COST * failureCount,
  };
}

/** Changes the unconfirmed `readings` so that they sum to the change of one of `pairs`, if that is possible. */
function adjustToPair(
  readings: readonly Reading[],
  pairs: readonly BalancePair[],
  isOwed: boolean,
): { pair: BalancePair; cost: number } | undefined {
  const sum = sumBy(readings, getAmount);
  const groups = groupReadings(readings.filter(({ isConfirmed }) => !isConfirmed));
  const adjustments = listAdjustments(groups.map(listAlternatives));
  const matches = pairs.flatMap((pair) => {
    const difference = getBalanceValue(pair.closing, isOwed) - getBalanceValue(pair.opening, isOwed) - sum;
    const adjustment = adjustments.find(({ change }) => change === difference);
    return adjustment ? { pair, adjustment, cost: pair.cost + adjustment.cost } : [];
  });
  const match = minBy(matches, ({ cost }) => cost);
  for (const { group, factor } of match ? iterateChoices(match.adjustment) : [])
    for (const reading of groups[group] ?? []) reading.factor = factor;
  return match;
}
