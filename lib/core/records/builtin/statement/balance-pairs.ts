import type { LabelledBalance, PrintedDate } from './items.ts';
import { COSTS } from './signs.ts';

export interface BalancePair {
  readonly opening: LabelledBalance;
  readonly closing: LabelledBalance;
  readonly cost: number;
}

export interface BalanceCandidates {
  /** The pairs that the transactions may add up to. */
  readonly pairs: readonly BalancePair[];
  /** The likeliest balances, which are reported if no pair adds up. */
  readonly opening: LabelledBalance | undefined;
  readonly closing: LabelledBalance | undefined;
}

/** The balances of a statement by where they are printed. */
export interface PrintedBalances {
  /** Before its first transaction. */
  readonly leading: readonly LabelledBalance[];
  /** From there to the start of the next statement. */
  readonly following: readonly LabelledBalance[];
  /** Elsewhere in the document, where a summary may precede or follow all lists. */
  readonly nearby: readonly LabelledBalance[];
}

/** Limits the candidates for each role, and so the chance that a pair adds up by coincidence. */
const MAX_CANDIDATE_COUNT = 4;

function selectDistinct(balances: readonly LabelledBalance[]): LabelledBalance[] {
  const byValue = new Map<string, LabelledBalance>();
  for (const balance of balances) byValue.getOrInsert(`${balance.magnitude} ${balance.mark}`, balance);
  return [...byValue.values()].slice(0, MAX_CANDIDATE_COUNT);
}

type DateResolver = (date: PrintedDate | undefined) => string | undefined;

const filterRole = (balances: readonly LabelledBalance[], role: LabelledBalance['role']): LabelledBalance[] =>
  balances.filter((balance) => balance.role === role);

/** Returns the balances that may open and close a statement. A neutral label counts only for a role that has no other. */
export function listBalanceCandidates(
  printed: PrintedBalances,
  resolveDate: DateResolver,
  isNewestFirst: boolean,
): BalanceCandidates {
  const { leading } = printed;
  const leadingOpenings = filterRole(leading, 'opening').reverse();
  // After the list, a different opening balance starts the summary of another account.
  const otherStart = printed.following.findIndex(
    ({ role, magnitude }) =>
      role === 'opening' &&
      leadingOpenings.length > 0 &&
      leadingOpenings.every((other) => other.magnitude !== magnitude),
  );
  const following = otherStart < 0 ? printed.following : printed.following.slice(0, otherStart);
  const nearby = [...printed.following.slice(following.length), ...printed.nearby];
  const neutral = findNeutralBalances({ leading, following, nearby }, resolveDate, isNewestFirst);
  const labelledOpenings = [...leadingOpenings, ...filterRole(following, 'opening')];
  const labelledClosings = filterRole([...leading, ...following], 'closing').reverse();
  const openings = selectDistinct(labelledOpenings.length > 0 ? labelledOpenings : neutral.openings);
  const closings = selectDistinct([
    ...(labelledClosings.length > 0 ? labelledClosings : neutral.closings),
    ...filterRole([...leading, ...following], 'due'),
  ]);
  const addNearby = (balances: LabelledBalance[], role: LabelledBalance['role']): [LabelledBalance, cost: number][] =>
    [...balances, ...selectDistinct(filterRole(nearby, role))].map((balance, index) => [
      balance,
      index < balances.length ? 0 : COSTS.guess,
    ]);
  const pairs = addNearby(openings, 'opening').flatMap(([opening, openingCost]) =>
    addNearby(closings, 'closing').flatMap(([closing, closingCost]) =>
      opening === closing ? [] : { opening, closing, cost: openingCost + closingCost },
    ),
  );
  return { pairs, opening: openings[0], closing: closings.find((closing) => closing !== openings[0]) };
}

/** Of balances with different dates, the first opens a statement and the last closes it. Otherwise their position tells. */
function findNeutralBalances(
  { leading, following }: PrintedBalances,
  resolveDate: DateResolver,
  isNewestFirst: boolean,
): Record<'openings' | 'closings', LabelledBalance[]> {
  const [above, below] = [filterRole(leading, 'neutral'), filterRole(following, 'neutral')];
  const dated = [...above, ...below]
    .flatMap((balance) => {
      const date = resolveDate(balance.date);
      return date ? { balance, date } : [];
    })
    .sort((a, b) => a.date.localeCompare(b.date));
  const [first, last] = [dated[0], dated.at(-1)];
  const isSorted = first && last && first.date !== last.date;
  const [openings, closings] = isNewestFirst ? [below.slice(-1), above] : [above, below.slice(-1)];
  return isSorted
    ? { openings: [first.balance, ...openings], closings: [last.balance, ...closings] }
    : { openings, closings };
}
