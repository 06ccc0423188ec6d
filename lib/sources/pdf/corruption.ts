import { isMalformed } from './pdfjs/malformed.ts';
import { isDamaged } from './pdfjs/streams.ts';
import type { Dict, Stream } from './pdfjs/types.ts';

/** The keys that decide which text a page shows, and whose absence is not an error in itself. */
const CONTENT_KEYS = [
  ...['Contents', 'Resources', 'MediaBox', 'CropBox', 'Annots', 'Matrix', 'Subtype', 'Filter'],
  ...['Encoding', 'BaseEncoding', 'Differences', 'ToUnicode', 'FirstChar', 'Widths', 'BaseFont'],
];

/** Returns true if `name` is `expected` with one character changed, removed from its end or appended. */
export function isMisspelling(name: string, expected: string): boolean {
  const lengthDifference = Math.abs(name.length - expected.length);
  if (lengthDifference > 0) return lengthDifference === 1 && (name.startsWith(expected) || expected.startsWith(name));
  let differenceCount = 0;
  for (let index = 0; index < name.length && differenceCount < 2; index++)
    if (name.charCodeAt(index) !== expected.charCodeAt(index)) differenceCount++;
  return differenceCount === 1;
}

/** Returns true if `dict` has invalid syntax, or a misspelling of a key that it lacks. */
export function isCorrupt(dict: Dict): boolean {
  if (isMalformed(dict)) return true;
  for (const key of dict.getKeys()) {
    if (CONTENT_KEYS.some((expected) => isMisspelling(key, expected) && !dict.has(expected))) return true;
  }
  return false;
}

/** Returns true if the dictionary of `stream` is corrupt, or if its data, once read, could not be decoded. */
export const isCorruptStream = (stream: Stream): boolean => isDamaged(stream) || isCorrupt(stream.dict);
