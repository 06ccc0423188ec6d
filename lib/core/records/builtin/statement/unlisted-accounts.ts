import type { Item, LabelledBalance } from './items.ts';
import { getAccountKey } from './metadata.ts';
import type { Segment } from './segments.ts';
import type { Statement } from './statements.ts';

/**
 * Returns a segment for each account in `items` that has an opening and a closing balance, but none of `statements`.
 * It has no transactions, or they were not found, and its check tells which.
 */
export function findUnlistedAccounts(items: readonly Item[], statements: readonly Statement[]): Segment[] {
  const knownAccounts = new Set(statements.map(({ account = '' }) => getAccountKey(account)));
  const knownOpenings = new Set(statements.map(({ opening }) => opening?.magnitude));
  const segments: Segment[] = [];
  let account: Extract<Item, { kind: 'account' }> | undefined;
  let period: Item | undefined;
  let opening: LabelledBalance | undefined;
  for (const item of items) {
    if (item.kind === 'account') [account, opening] = [item, undefined];
    if (item.kind === 'period') period = item;
    if (item.kind !== 'balance' || !item.isMoney || item.isBelowLabel || !account) continue;
    if (item.role === 'opening') opening = item;
    const key = getAccountKey(account.number);
    if (item.role !== 'closing' || !opening || knownAccounts.has(key) || knownOpenings.has(opening.magnitude)) continue;
    knownAccounts.add(key);
    segments.push({
      leading: [account, ...(period ? [period] : []), opening, item],
      following: [],
      hasNewOpening: true,
    });
  }
  return segments;
}
