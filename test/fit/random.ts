/** A seeded pseudo-random source (a 32-bit linear congruential generator with output mixing). */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  number(min = 0, max = 1): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 15), 0x2c1b3c6d);
    return min + ((max - min) * ((mixed ^ (mixed >>> 13)) >>> 0)) / 2 ** 32;
  }

  /** Both bounds are included. */
  integer(min: number, max: number): number {
    return Math.floor(this.number(min, max + 1));
  }

  chance(probability: number): boolean {
    return this.number() < probability;
  }

  pick<const T>(...items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }

  /** Returns between `min` and `max` results of `create`. */
  repeat<T>(min: number, max: number, create: (index: number) => T): T[] {
    return Array.from({ length: this.integer(min, max) }, (_, index) => create(index));
  }
}
