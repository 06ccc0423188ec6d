import { getAdjacentPairs, groupAdjacent, type NonEmptyArray } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import type { DateOrder } from '../../../text/tokens/conventions.ts';
import { sumBy } from '../amounts.ts';
import { listBalanceCandidates } from './balance-pairs.ts';
import type { Period } from './calendar.ts';
import { type Entry, filterItems, type Item, isLikely, type LabelledBalance } from './items.ts';
import { countBalanceLinks } from './links.ts';
import { createParts, type Part } from './parts.ts';
import { type Reconciliation, reconcile } from './reconcile.ts';
import type { Segment } from './segments.ts';
import { inferConvention } from './signs.ts';

/** The transactions of one account in one period. */
export interface Statement extends Reconciliation {
  readonly page: number;
  readonly account: string | undefined;
  readonly currency: string | undefined;
  readonly period: Period | undefined;
  /** The ISO date of each of `readings`. */
  readonly dates: readonly (string | undefined)[];
}

/** A statement that does not add up is joined with at most this many of those after it. */
const MAX_JOINED_GROUP_COUNT = 2;
/** Number of leading entries from which the direction of a list is inferred. */
const SAMPLE_ENTRY_COUNT = 200;

const isConsistent = ({ isBalanced, runningBalance }: Statement): boolean =>
  isBalanced || (runningBalance.matchedCount > 0 && runningBalance.mismatches.length === 0);

/** Returns the statements in `segments`. Whether a segment starts a statement is decided by what adds up. */
export function buildStatements(segments: readonly Segment[], order: DateOrder | undefined): Statement[] {
  const groups = groupAdjacent(
    createParts(segments, order),
    (_, part) => !part.hasNewOpening || part.following.length === 0,
  );
  const statements: Statement[] = [];
  for (let index = 0; index < groups.length; index++) {
    const group = groups[index] as NonEmptyArray<Part>;
    let results = readGroup(group);
    for (let count = 1; count <= MAX_JOINED_GROUP_COUNT && index + count < groups.length; count++) {
      if (results.every(({ isBalanced }) => isBalanced)) break;
      const joined = buildStatement(groups.slice(index, index + count + 1).flat() as NonEmptyArray<Part>);
      const isSamePeriod = joined.period?.to === results[0]?.period?.to;
      if (joined.isBalanced && isSamePeriod) [results, index] = [[joined], index + count];
    }
    statements.push(...results);
  }
  return statements;
}

/** Reads `group`, whose later parts have no opening balance of their own, as one statement or as one for each part. */
function readGroup(group: NonEmptyArray<Part>): Statement[] {
  const whole = buildStatement(group);
  const lists = groupAdjacent(group, (_, part) => part.following.length === 0);
  if (lists.length === 1) return [whole];
  const separate = lists.map(buildStatement);
  if (separate.every(({ isBalanced }) => isBalanced)) return separate;
  if (whole.isBalanced || (isConsistent(whole) && !separate.some(({ isBalanced }) => isBalanced))) return [whole];
  const hasSeveralCurrencies = new Set(separate.map(({ currency }) => currency)).size > 1;
  const hasSeveralAccounts = new Set(separate.map(({ account }) => account)).size > 1;
  const areSeparate =
    hasSeveralCurrencies ||
    separate.some(({ isBalanced }) => isBalanced) ||
    (hasSeveralAccounts && separate.every(isConsistent));
  return areSeparate ? separate : [whole];
}

function buildStatement(parts: NonEmptyArray<Part>): Statement {
  const [first] = parts;
  const items = parts.flatMap(({ leading, following }) => [leading, following]).flat();
  const entries = filterItems(items, 'entry');
  const dates = parts.flatMap(({ leading, following, calendar }) =>
    filterItems([...leading, ...following], 'entry').map(({ date }) => calendar.resolveDate(date)),
  );
  const hasWholeAmounts = entries.length > 0 && !entries.some(({ hasDecimals }) => hasDecimals);
  const getBalances = (someItems: readonly Item[]): LabelledBalance[] =>
    filterItems(someItems, 'balance').filter(({ isMoney }) => isMoney || hasWholeAmounts);
  const isNewestFirst = isListedNewestFirst(entries, dates);
  const balances = {
    leading: getBalances(first.leading),
    following: getBalances(items.slice(first.leading.length)),
    nearby: getBalances([...(parts.at(-1)?.nearby ?? []), ...first.nearby]),
  };
  const candidates = listBalanceCandidates(balances, first.calendar.resolveDate, isNewestFirst);
  const convention = inferConvention(
    entries,
    sumBy(parts, ({ cardScore }) => cardScore),
  );
  const periods = parts.flatMap(({ calendar, following }) =>
    following.length > 0 || parts.length === 1 ? (calendar.period ?? []) : [],
  );
  return {
    ...reconcile(entries, candidates, convention, isNewestFirst),
    page: items[0]?.page ?? 1,
    account: first.account ?? parts.at(-1)?.account,
    currency: first.currency,
    period: first.calendar.period ?? periods[0],
    dates,
  };
}

/** The running balance shows the direction of a list. Without one, its dates do. */
function isListedNewestFirst(entries: readonly Entry[], dates: readonly (string | undefined)[]): boolean {
  const sample = entries.slice(0, SAMPLE_ENTRY_COUNT).filter(isLikely);
  const [forward, backward] = [countBalanceLinks(sample), countBalanceLinks(sample.toReversed())];
  if (forward.matchedCount !== backward.matchedCount) return backward.matchedCount > forward.matchedCount;
  const pairs = getAdjacentPairs(dates.slice(0, SAMPLE_ENTRY_COUNT).filter((date) => date !== undefined));
  return countMatches(pairs, ([a, b]) => a > b) > countMatches(pairs, ([a, b]) => a < b);
}
