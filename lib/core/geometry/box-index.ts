import type { Box } from './box.ts';

/** About one line of text, so that a small box shares its buckets with few others. */
const BUCKET_HEIGHT_PT = 12;

/** Beyond the tallest page. It bounds the memory used for a box far outside the page. */
const MAX_BUCKET_INDEX = 2000;

/** Returns the indexed boxes that touch `area`, each once, and in their original order if `area` has no height. */
export type BoxIndex<T> = (area: Box) => T[];

export function indexBoxes<T extends Box>(boxes: readonly T[]): BoxIndex<T> {
  const getBucketIndex = (y: number): number =>
    Math.min(MAX_BUCKET_INDEX, Math.max(0, Math.floor(y / BUCKET_HEIGHT_PT)));
  const buckets: T[][] = [];
  for (const box of boxes) {
    for (let i = getBucketIndex(box.top); i <= getBucketIndex(box.bottom); i++) {
      const bucket = buckets[i];
      if (bucket) bucket.push(box);
      else buckets[i] = [box];
    }
  }
  return (area) => {
    const matches: T[] = [];
    const firstIndex = getBucketIndex(area.top);
    for (let i = firstIndex; i <= getBucketIndex(area.bottom); i++) {
      for (const box of buckets[i] ?? []) {
        const touches =
          box.left <= area.right && box.right >= area.left && box.top <= area.bottom && box.bottom >= area.top;
        // A box that spans several buckets is returned only from the first that `area` covers.
        if (touches && (i === firstIndex || getBucketIndex(box.top) === i)) matches.push(box);
      }
    }
    return matches;
  };
}
