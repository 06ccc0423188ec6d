import { getAdjacentPairs, groupAdjacent, groupBy, type NonEmptyArray } from '../../collections/arrays.ts';
import { getMedian } from '../../collections/statistics.ts';
import { compareMatches } from '../labels.ts';
import type { Pair } from './pair.ts';

/** The boundary between two consecutive pairs, where a record may start. */
interface PairGap {
  readonly before: Pair;
  readonly after: Pair;
  /** The first pair of the document. */
  readonly first: Pair;
  /** True if the vertical gap is larger than between most pairs. */
  readonly isWide: boolean;
}

/**
 * Starting a record costs 1 minus the weights of the matching features. The weights sum to less than 1, so a record
 * starts only where repeated labels require it.
 */
const RECORD_START_FEATURES: readonly { readonly weight: number; readonly matches: (gap: PairGap) => boolean }[] = [
  { weight: 0.15, matches: ({ before, after }) => before.containerId !== after.containerId },
  { weight: 0.1, matches: ({ before, after }) => before.heading !== after.heading },
  {
    weight: 0.2,
    matches: ({ before, after, first }) =>
      before.heading !== after.heading && getHeadingPattern(after) === getHeadingPattern(first),
  },
  { weight: 0.05, matches: ({ before, after }) => before.page !== after.page },
  { weight: 0.08, matches: ({ isWide }) => isWide },
  { weight: 0.04, matches: ({ after, first }) => after.match.field === first.match.field },
  { weight: 0.02, matches: ({ before, after }) => before.labelBox[1] !== after.labelBox[1] },
];

/** Cost of starting a record inside a group of adjacent pairs that repeats no label. */
const SPLIT_PENALTY = 2;

const getHeadingPattern = ({ heading }: Pair): string | undefined => heading?.text.replace(/\d+/g, '');

const getLabelHeight = ({ labelBox }: Pair): number => labelBox[3] - labelBox[1];
const getVerticalGap = (before: Pair, after: Pair): number =>
  after.labelBox[1] - Math.max(before.box[3], before.labelBox[3]);

/** Returns the cost of starting a record at each of `pairs`. */
function computeStartCosts(pairs: readonly Pair[], first: Pair): Map<Pair, number> {
  const medianGap = getMedian(
    getAdjacentPairs(pairs).map(([before, after]) => Math.max(0, getVerticalGap(before, after))),
  );
  const isWideGap = (before: Pair, after: Pair): boolean =>
    before.page === after.page &&
    (getVerticalGap(before, after) > medianGap + getLabelHeight(after) / 2 || after.labelBox[3] < before.labelBox[1]);
  const costs = new Map<Pair, number>();
  for (const [before, after] of getAdjacentPairs(pairs)) {
    const gap = { before, after, first, isWide: isWideGap(before, after) };
    costs.set(
      after,
      RECORD_START_FEATURES.reduce((cost, { weight, matches }) => cost - (matches(gap) ? weight : 0), 1),
    );
  }
  const isSameGroup = (a: Pair, b: Pair): boolean =>
    a.containerId === b.containerId && a.heading === b.heading && a.page === b.page && !isWideGap(a, b);
  for (const group of groupAdjacent(pairs, isSameGroup)) {
    if (new Set(group.map(({ match }) => match.field)).size < group.length) continue;
    for (const pair of group.slice(1)) costs.set(pair, (costs.get(pair) ?? 0) + SPLIT_PENALTY);
  }
  return costs;
}

/**
 * A repeated label costs this divided by the field count, so a new record starts once about half of the template's
 * labels repeat.
 */
const REPEAT_COST_FACTOR = 2.2;
/** Above this field count, the cost of a conflict decreases in inverse proportion to the count. */
const MAX_SHORT_TEMPLATE_FIELD_COUNT = 10;
const MAX_CONFLICT_COST = 0.5;
/** Tolerance for floating-point error when costs are compared. */
const COST_EPSILON = 1e-9;

/**
 * Returns the cost of one label with two different values. One conflict may be a form that asks for "Date" twice; in a
 * short template, two conflicts indicate two records.
 */
const computeConflictCost = (fieldCount: number): number =>
  Math.min(MAX_CONFLICT_COST, (MAX_CONFLICT_COST * MAX_SHORT_TEMPLATE_FIELD_COUNT) / fieldCount);

/**
 * Splits `allPairs` into as few blocks as their repeated labels allow, at the most likely boundaries. Splitting only at
 * a repeated label would give a block that lacks its first label the value of the next block.
 */
export function splitIntoBlocks(allPairs: readonly Pair[], fieldCount: number): NonEmptyArray<Pair>[] {
  const { pairs, repeatedHeaderPairs } = partitionRepeatedHeaderPairs(allPairs);
  const [first] = pairs;
  if (!first) return [];
  const costs = computeStartCosts(pairs, first);
  /** For the pairs before each index: the minimum cost, and the start index of the last block at that cost. */
  const best = [{ cost: 0, start: 0 }];
  for (const [start, startPair] of pairs.entries()) {
    const startCost = (best[start]?.cost ?? 0) + (costs.get(startPair) ?? 0);
    for (const [offset, repeatCost] of computeRepeatCosts(pairs, start, fieldCount).entries()) {
      const end = start + offset + 1;
      if (startCost + repeatCost <= (best[end]?.cost ?? Infinity) + COST_EPSILON)
        best[end] = { cost: startCost + repeatCost, start };
    }
  }
  const blocks: NonEmptyArray<Pair>[] = [];
  for (let end = pairs.length; end > 0; end = best[end]?.start ?? 0) {
    blocks.push(pairs.slice(best[end]?.start, end) as NonEmptyArray<Pair>);
  }
  return blocks.reverse().map((block) => {
    const pageHeaderPairs = [...new Set(block.map(({ page }) => page))].flatMap(
      (page) => repeatedHeaderPairs.get(page) ?? [],
    );
    return [
      ...block,
      ...pageHeaderPairs.filter((headerPair) => !block.some(({ match }) => match.field === headerPair.match.field)),
    ];
  });
}

/**
 * Returns the cost of repeated labels for each length of a block that begins at `start`, up to the length at which a
 * split is always cheaper.
 */
function computeRepeatCosts(pairs: readonly Pair[], start: number, fieldCount: number): number[] {
  const costs: number[] = [];
  const seen = new Map<string, Pair>();
  let cost = 0;
  for (let pair = pairs[start]; pair && cost <= 1 + SPLIT_PENALTY; pair = pairs[start + costs.length]) {
    const key = `${pair.match.minus} ${pair.match.field}`;
    const earlier = seen.get(key);
    const conflicting =
      earlier &&
      compareMatches(earlier.match, pair.match) === 0 &&
      earlier.text &&
      pair.text &&
      earlier.text !== pair.text;
    if (earlier) cost += Math.max(REPEAT_COST_FACTOR / fieldCount, conflicting ? computeConflictCost(fieldCount) : 0);
    seen.set(key, pair);
    costs.push(cost);
  }
  return costs;
}

/**
 * Separates the pairs in running headers that repeat the previous value of their field. They start no record, and apply
 * to every block on their page.
 */
function partitionRepeatedHeaderPairs(allPairs: readonly Pair[]): {
  pairs: Pair[];
  repeatedHeaderPairs: Map<number, Pair[]>;
} {
  const lastTextByField = new Map<string, string>();
  const pairsByIsRepeat = groupBy(allPairs, ({ match, text, furniture }) => {
    const isRepeat = furniture && lastTextByField.get(match.field) === text;
    lastTextByField.set(match.field, text);
    return isRepeat;
  });
  return {
    pairs: pairsByIsRepeat.get(false) ?? [],
    repeatedHeaderPairs: groupBy(pairsByIsRepeat.get(true) ?? [], (headerPair) => headerPair.page),
  };
}
