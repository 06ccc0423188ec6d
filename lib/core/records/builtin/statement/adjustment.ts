/** One way to read a group of entries other than the likeliest. */
export interface Alternative {
  /** The factor of each entry's magnitude: 1 for money in, -1 for money out, and 0 if it is no transaction. */
  readonly factor: number;
  /** How much it changes the sum of all amounts, in minor units. */
  readonly change: number;
  /** How much evidence it contradicts. */
  readonly cost: number;
}

/** A set of alternatives, at most one for each group, as a linked list. */
export interface Adjustment {
  readonly change: number;
  readonly cost: number;
  readonly last?: { readonly group: number; readonly factor: number; readonly rest: Adjustment };
}

/**
 * Only this many of the cheapest adjustments are considered. Each further one is another chance that a wrong reading
 * adds up by coincidence.
 */
const MAX_ADJUSTMENT_COUNT = 256;
const MAX_ADJUSTMENT_COST = 8;
/** Only the groups with the cheapest alternatives are considered, which bounds the time of a search. */
const MAX_GROUP_COUNT = 32;

const NO_ADJUSTMENT: Adjustment = { change: 0, cost: 0 };

/** Returns the cheapest adjustments, in order of cost, given the alternatives of each group. */
export function listAdjustments(groups: readonly (readonly Alternative[])[]): Adjustment[] {
  const getMinCost = (group: number): number => Math.min(...(groups[group] ?? []).map(({ cost }) => cost));
  const cheapestGroups = [...groups.keys()]
    .filter((group) => getMinCost(group) <= MAX_ADJUSTMENT_COST)
    .sort((a, b) => getMinCost(a) - getMinCost(b))
    .slice(0, MAX_GROUP_COUNT);
  let adjustments = [NO_ADJUSTMENT];
  for (const group of cheapestGroups) {
    const extended = adjustments.flatMap((rest) =>
      (groups[group] ?? []).map(({ factor, change, cost }) => ({
        change: rest.change + change,
        cost: rest.cost + cost,
        last: { group, factor, rest },
      })),
    );
    adjustments = [...adjustments, ...extended.filter(({ cost }) => cost <= MAX_ADJUSTMENT_COST)]
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MAX_ADJUSTMENT_COUNT);
  }
  return adjustments;
}

/** Yields the group and the factor of each alternative in `adjustment`. */
export function* iterateChoices(adjustment: Adjustment): Generator<{ group: number; factor: number }> {
  for (let choice = adjustment.last; choice; choice = choice.rest.last) yield choice;
}
