import type { Check } from '../model/result.ts';
import type { AmountRow } from './series.ts';

/** A relation between the columns of a table that is found in its first rows, and then verified in every row. */
export interface Relation {
  /** The number of rows so far in which it holds. */
  readonly confirmationCount: number;
  addRow(row: AmountRow): void;
  getChecks(): Check[];
}

/** A relation is established if it holds in at least this many rows. */
const MIN_CONFIRMATION_COUNT = 2;
/** Beyond its first failure, an established relation holds in at least this many rows for each in which it fails. */
const MIN_CONFIRMATIONS_PER_FAILURE = 4;

/**
 * Returns `lastPassed`, which stands for the `confirmationCount` rows in which a relation holds, and the `failed` checks
 * if the relation is established. Returns no check for a relation that fails too often to be one.
 */
export function summarizeRelation(lastPassed: Check, confirmationCount: number, failed: readonly Check[]): Check[] {
  if (failed.length === 0) return [lastPassed];
  const requiredCount = MIN_CONFIRMATION_COUNT + MIN_CONFIRMATIONS_PER_FAILURE * (failed.length - 1);
  return confirmationCount >= requiredCount ? [lastPassed, ...failed] : [];
}
