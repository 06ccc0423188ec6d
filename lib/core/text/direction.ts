import bidiModule, { type Bidi } from 'bidi-js';

const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const LATIN = /\p{Script=Latin}/u;
const MIRRORED_BRACKETS: Readonly<Record<string, string>> = { '(': ')', ')': '(', '[': ']', ']': '[' };

export const isRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** Converts the `glyphs` of a right-to-left word from visual to logical order. Embedded numbers keep their order. */
export const toLogicalWordOrder = (glyphs: readonly string[]): string => reorderUnits(glyphs, 'rtl').join('');

/** Converts the `words` of a line from visual to logical order. The script with the most words sets the direction. */
export function toLogicalLineOrder(words: readonly string[]): string {
  const isRightToLeftLine = words.filter(isRightToLeft).length >= words.filter((word) => LATIN.test(word)).length;
  const units = words.flatMap((word) => [' ', word]).slice(1);
  const line = reorderUnits(units, isRightToLeftLine ? 'rtl' : 'ltr').join('');
  // Some fonts map a bracket by its shape, others by its meaning. Mirror the brackets if one closes before any opens.
  return /^[^([]*[)\]].*[([]/.test(line)
    ? line.replace(/[()[\]]/g, (bracket) => MIRRORED_BRACKETS[bracket] ?? bracket)
    : line;
}

// The package's types declare a default export, but its CommonJS module is the function itself.
const createBidi = bidiModule as unknown as () => Bidi;

/** Created on first use, since most documents have no right-to-left text. */
let bidi: Bidi | undefined;

/**
 * Reorders `units` by the Unicode bidirectional algorithm, without splitting any. The algorithm converts logical to
 * visual order, and for text without embedding controls it also converts back.
 */
function reorderUnits(units: readonly string[], direction: 'ltr' | 'rtl'): string[] {
  bidi ??= createBidi();
  const text = units
    .map((unit) => (RIGHT_TO_LEFT.exec(unit) ?? /\p{L}/u.exec(unit) ?? /\p{N}/u.exec(unit))?.[0][0] ?? unit[0] ?? ' ')
    .join('');
  return bidi
    .getReorderedIndices(text, bidi.getEmbeddingLevels(text, direction))
    .map((index) => units[index] as string);
}
