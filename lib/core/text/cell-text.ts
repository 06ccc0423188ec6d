import type { ValueKind } from '../model/fingerprint.ts';
import { isNumericText, isPlaceholder } from './patterns.ts';

/** Enough for the texts of a few consecutive pages. */
const MAX_CACHE_ENTRY_COUNT = 4096;

/**
 * Caches the results of `derive`, in a bounded cache. Each text at a page boundary is compared many times, and most
 * recur on the next page.
 */
export function memoize(derive: (text: string) => string): (text: string) => string {
  const cache = new Map<string, string>();
  return (text) => {
    if (cache.size > MAX_CACHE_ENTRY_COUNT) cache.clear();
    return cache.getOrInsertComputed(text, derive);
  };
}

/**
 * Returns the letters and digits of `text` in lower case, so that spaces, line breaks, hyphens and case never affect a
 * comparison.
 */
export const toComparisonKey = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{Nd}]+/gu, '');

const DATE =
  /^(?:\d{1,4}([./-])\d\d?\1\d{1,4}|\d\d\.\d\d\.|\d{4}\s*年[\s\d月日]+|\d\d?[ .-]*\p{L}{3}[ .-]*(?:\d\d|\d{4})?)$/u;

/**
 * Classifies `text` approximately, for comparing columns. Returns `undefined` for empty text and for a placeholder such
 * as a dash, which fits any column.
 */
export function getValueKind(text = ''): ValueKind | undefined {
  if (!text || isPlaceholder(text)) return undefined;
  if (DATE.test(text)) return 'date';
  return isNumericText(text) ? 'number' : 'text';
}

export const isNumberOrDateKind = (kind: ValueKind | undefined): boolean => kind === 'number' || kind === 'date';

/** Returns a 53-bit hash of `text`, chained to `previousDigest`. */
export function computeDigest(text: string, previousDigest = 0): number {
  let low = previousDigest >>> 0;
  let high = Math.floor(previousDigest / 2 ** 32);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193) ^ (high >>> 13);
    high = Math.imul(high ^ code, 0x9e3779b1) ^ (low >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
