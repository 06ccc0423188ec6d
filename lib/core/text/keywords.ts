/**
 * Returns a regular expression source that matches `source` only as whole words. Only Latin letters prevent a boundary,
 * since Chinese has no spaces between words.
 */
export const buildWholeWordPattern = (source: string): string => `(?<![a-zà-ÿ])(?:${source})(?![a-zà-ÿ])`;

/**
 * Returns true if `text` matches `words` and contains no other letters except matches of `filler`. Both patterns must
 * be global.
 */
export function containsOnlyWords(text: string, words: RegExp, filler: RegExp): boolean {
  const remainder = text.replace(words, '');
  return remainder !== text && !/\p{L}/u.test(remainder.replace(filler, ''));
}
