import type { CheckStatus } from '../../../model/builtin-templates.ts';
import { sumBy } from '../amounts.ts';
import { getBalanceValue, type Link } from './running-balance.ts';
import { COSTS, getAmount } from './signs.ts';
import type { Statement } from './statements.ts';

/** What the balances of a statement show. Amounts are in minor units. */
export interface CheckResult {
  readonly status: CheckStatus;
  readonly opening: number | undefined;
  readonly closing: number | undefined;
  /** The opening balance plus the transactions, if there is a closing balance to compare it with. */
  readonly computedClosing: number | undefined;
  /** The running balances that do not follow from the one before, in chronological order. */
  readonly mismatches: readonly Link[];
}

export function checkStatement(statement: Statement): CheckResult {
  const { readings, isOwed, isBalanced, runningBalance } = statement;
  const [opening, printedClosing] = [statement.opening, statement.closing].map(
    (balance) => balance && getBalanceValue(balance, isOwed),
  );
  // If the total is right and most balances are not, the column is not a running balance of this list.
  const isRunning = !isBalanced || runningBalance.matchedCount >= runningBalance.mismatches.length;
  const mismatches = isRunning ? runningBalance.mismatches : [];
  const isConfirmed = mismatches.length === 0 && isConfirmedByRunningBalance(statement);
  // A balance that is not labelled as closing may be that of the day of printing.
  const closing = isBalanced || !isConfirmed || statement.closing?.role === 'closing' ? printedClosing : undefined;
  const computedClosing =
    opening === undefined || closing === undefined ? undefined : opening + sumBy(readings, getAmount);
  const hasFailed = mismatches.length > 0 || (computedClosing !== undefined && computedClosing !== closing);
  const endsWithClosing = closing === undefined || closing === runningBalance.lastMatch?.printed;
  const status = hasFailed ? 'failed' : isBalanced || (isConfirmed && endsWithClosing) ? 'passed' : 'unverified';
  return { status, opening, closing, computedClosing, mismatches };
}

/** Without an opening balance, no balance precedes the first transaction. Its sign must then be printed. */
function isConfirmedByRunningBalance({ readings, runningBalance }: Statement): boolean {
  const unconfirmed = readings.filter(
    ({ entry, factor, isConfirmed }) => !isConfirmed && entry.magnitude > 0 && (factor !== 0 || entry.balance),
  );
  const [first, second] = unconfirmed;
  return (
    runningBalance.matchedCount > 0 &&
    !second &&
    (!first || (first.signCost > COSTS.guess && first.entry.balance !== undefined))
  );
}
