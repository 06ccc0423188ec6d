export function getMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/**
 * Returns the key with the greatest total weight, or undefined if no item has a positive weight. The default weight is
 * 1.
 */
export function getMode<T, K>(
  items: Iterable<T>,
  getKey: (item: T) => K,
  getWeight?: (item: T) => number,
): K | undefined {
  const totals = new Map<K, number>();
  let mode: K | undefined;
  let maxTotal = 0;
  for (const item of items) {
    const key = getKey(item);
    const total = (totals.get(key) ?? 0) + (getWeight?.(item) ?? 1);
    totals.set(key, total);
    if (total > maxTotal) [mode, maxTotal] = [key, total];
  }
  return mode;
}

export function countMatches<T>(items: Iterable<T>, predicate: (item: T) => boolean): number {
  let count = 0;
  for (const item of items) if (predicate(item)) count++;
  return count;
}

/** Returns the fraction of `items` that satisfy `predicate`, or 0 if `items` is empty. */
export function getRatio<T>(items: readonly T[], predicate: (item: T) => boolean): number {
  return items.length === 0 ? 0 : countMatches(items, predicate) / items.length;
}

export function minBy<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}
