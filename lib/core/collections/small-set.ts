const NO_ITEMS: readonly never[] = [];

/** A set of a few items, with linear lookup. It uses a fraction of the memory of a `Set`, which matters per column. */
export class SmallSet<Item> implements Iterable<Item> {
  #items: readonly Item[] = NO_ITEMS;

  get size(): number {
    return this.#items.length;
  }

  has(item: Item): boolean {
    return this.#items.includes(item);
  }

  add(item: Item): void {
    // Unlike `push`, `concat` reserves no spare capacity.
    if (!this.has(item)) this.#items = this.#items.concat([item]);
  }

  [Symbol.iterator](): Iterator<Item> {
    return this.#items.values();
  }
}
