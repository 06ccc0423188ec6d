// pdf.js expands each range of a CMap into one entry per code. Many fonts map all 65,536 codes in one range, and a
// damaged font may map millions, so wide ranges are stored unexpanded and evaluated on lookup.
import { core } from './core.ts';
import type { CMap } from './types.ts';

/** The standard allows only the last byte to vary within a range, so a valid range is no wider. */
const MAX_EXPANDED_CODE_COUNT = 256;

const wideRanges = new WeakMap<CMap, { low: number; high: number; first: string }[]>();
const { lookup, mapBfRange } = core.CMap.prototype;

core.CMap.prototype.mapBfRange = function (low, high, first): void {
  if (high - low < MAX_EXPANDED_CODE_COUNT) mapBfRange.call(this, low, high, first);
  else wideRanges.getOrInsert(this, []).push({ low, high, first });
};

core.CMap.prototype.lookup = function (code): number | string | undefined {
  const expandedEntry = lookup.call(this, code);
  const range =
    expandedEntry === undefined && wideRanges.get(this)?.findLast(({ low, high }) => code >= low && code <= high);
  if (!range) return expandedEntry;
  const first = range.first.padStart(2, '\0');
  const codeUnit = first.charCodeAt(first.length - 2) * 256 + first.charCodeAt(first.length - 1) + code - range.low;
  return first.slice(0, -2) + String.fromCharCode((codeUnit >> 8) & 0xff, codeUnit & 0xff);
};
