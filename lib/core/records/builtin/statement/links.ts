import type { PrintedAmount } from './items.ts';

/** With more amounts between two balances, some choice of signs would match by coincidence. */
const MAX_LINK_AMOUNT_COUNT = 8;

/**
 * Counts the pairs of consecutive balances in `rows`, and those whose change equals the amounts between them under some
 * choice of signs.
 */
export function countBalanceLinks(
  rows: Iterable<{ readonly magnitude: number; readonly balance?: PrintedAmount | undefined }>,
): { linkCount: number; matchedCount: number } {
  let [linkCount, matchedCount] = [0, 0];
  let previous: PrintedAmount | undefined;
  let magnitudes: number[] = [];
  for (const { magnitude, balance } of rows) {
    magnitudes.push(magnitude);
    if (!balance) continue;
    if (previous && magnitudes.length <= MAX_LINK_AMOUNT_COUNT) {
      const change = balance.magnitude + (balance.mark === previous.mark ? -1 : 1) * previous.magnitude;
      linkCount++;
      if (canSumTo(magnitudes, change)) matchedCount++;
    }
    [previous, magnitudes] = [balance, []];
  }
  return { linkCount, matchedCount };
}

function canSumTo(magnitudes: readonly number[], target: number, start = 0): boolean {
  const magnitude = magnitudes[start];
  if (magnitude === undefined) return target === 0;
  return canSumTo(magnitudes, target - magnitude, start + 1) || canSumTo(magnitudes, target + magnitude, start + 1);
}
