export interface Candidate<Item> {
  readonly item: Item;
  readonly benefit: number;
}

/** The minimum price increment. The total benefit is within this, for each bidder, of the maximum. */
const EPSILON = 0.05;

/**
 * Assigns at most one item to each bidder and at most one bidder to each item, with the greatest total benefit
 * (Bertsekas's auction algorithm). An unassigned bidder has the benefit 0.
 */
export function solveAssignment<Bidder, Item>(
  candidates: ReadonlyMap<Bidder, readonly Candidate<Item>[]>,
): Map<Bidder, Item> {
  const prices = new Map<Item, number>();
  const owners = new Map<Item, Bidder>();
  const queue = [...candidates.keys()];
  for (const bidder of queue) {
    let bestItem: Item | undefined;
    let [bestValue, secondValue] = [0, 0];
    for (const { item, benefit } of candidates.get(bidder) ?? []) {
      const value = benefit - (prices.get(item) ?? 0);
      if (value > bestValue) [bestItem, bestValue, secondValue] = [item, value, bestValue];
      else secondValue = Math.max(secondValue, value);
    }
    if (bestItem === undefined) continue;
    prices.set(bestItem, (prices.get(bestItem) ?? 0) + bestValue - secondValue + EPSILON);
    const previousOwner = owners.get(bestItem);
    if (previousOwner !== undefined) queue.push(previousOwner);
    owners.set(bestItem, bidder);
  }
  return new Map([...owners].map(([item, bidder]) => [bidder, item]));
}
