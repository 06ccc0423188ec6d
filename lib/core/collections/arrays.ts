export type NonEmptyArray<T> = [T, ...T[]];

export const getLast = <T>(items: Readonly<NonEmptyArray<T>>): T => items[items.length - 1] as T;

/** Groups consecutive `items`. A new group starts wherever `isSameGroup` returns false. */
export function groupAdjacent<T>(
  items: Iterable<T>,
  isSameGroup: (previous: T, item: T, group: NonEmptyArray<T>) => boolean,
): NonEmptyArray<T>[] {
  const groups: NonEmptyArray<T>[] = [];
  let currentGroup: NonEmptyArray<T> | undefined;
  for (const item of items) {
    if (currentGroup && isSameGroup(getLast(currentGroup), item, currentGroup)) {
      currentGroup.push(item);
    } else {
      currentGroup = [item];
      groups.push(currentGroup);
    }
  }
  return groups;
}

/** `Map.groupBy`, with a type that says no group is empty. */
export const groupBy = <T, K>(items: Iterable<T>, getKey: (item: T) => K): Map<K, NonEmptyArray<T>> =>
  Map.groupBy(items, getKey) as Map<K, NonEmptyArray<T>>;

/**
 * Binary search: returns the index of the first item that satisfies `predicate`, or `sorted.length`. All later items
 * must satisfy it too.
 */
export function findPartitionPoint<T>(sorted: readonly T[], predicate: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (predicate(sorted[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Returns each item paired with its successor. */
export function getAdjacentPairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, i) => [items[i] as T, item]);
}

/** Equivalent to `flatMap`, which V8 runs several times slower than this loop. For code that runs once per word. */
export function flatMapFast<T, U>(items: readonly T[], mapItem: (item: T, index: number) => readonly U[]): U[] {
  const results: U[] = [];
  for (let i = 0; i < items.length; i++) {
    const mapped = mapItem(items[i] as T, i);
    for (let j = 0; j < mapped.length; j++) results.push(mapped[j] as U);
  }
  return results;
}

/** Equivalent to `flat`, and faster for the same reason as `flatMapFast`. */
export const flattenFast = <T>(lists: readonly (readonly T[])[]): T[] => flatMapFast(lists, (list) => list);
