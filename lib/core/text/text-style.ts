import { getMode } from '../collections/statistics.ts';
import type { Word } from '../model/layout.ts';
import type { Colour } from '../model/page-content.ts';
import { memoize } from './cell-text.ts';

/** The typography of a text. Texts of one style have the same role in a document. */
export interface TextStyle {
  /** In points, rounded to a half. */
  readonly size: number;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly capitals: boolean;
  readonly family: string;
  /** Distinguishes what `bold` and `family` do not, such as a light and a medium weight. */
  readonly fontKey: string;
  readonly colour: Colour;
}

/** Font sizes that differ by no more than this are one size. */
const SIZE_TOLERANCE_PT = 0.5;
/** Of 255. The channels of a grey differ by less. */
const MIN_CHROMA = 48;

/** Returns the start of the font's name, which is its family: "Arial" of "Arial-BoldMT". */
export const getFontFamily = (word: Word): string => word.font.name.slice(0, 5);

/** Returns a font's name without the parts in which two embeddings of one font differ. */
const getFontKey = memoize((name) => name.replace(/PS|MT|Regular|Identity-H|[-,_ ]/g, ''));

/** Returns true if `text` is in capitals. A short word such as "IBAN" is an abbreviation instead. */
export const isCapitals = (text: string): boolean =>
  !/\p{Ll}/u.test(text) && /\p{Lu}{5}|\p{Lu}{4} \p{Lu}{2}|\p{Lu} \p{Lu}{4}/u.test(text);

/** Returns true if `colour` is not a grey. */
export function isChromatic(colour: Colour): boolean {
  const channels = [colour >> 16, (colour >> 8) & 255, colour & 255];
  return Math.max(...channels) - Math.min(...channels) >= MIN_CHROMA;
}

/** Returns the word whose font has the most characters in `words`, which must not be empty. */
function findDominantWord(words: readonly Word[]): Word {
  const first = words[0] as Word;
  if (words.every((word) => word.font === first.font && word.size === first.size)) return words.at(-1) as Word;
  const getWeight = (word: Word): number => (word.kind === 'text' ? word.text.length : 0);
  const font = getMode(words, (word) => word.font, getWeight) ?? first.font;
  return words.filter((word) => word.font === font).reduce((a, b) => (getWeight(b) > getWeight(a) ? b : a));
}

/** Returns the dominant style of a phrase, or of any other `text` with its `words`. */
export function getTextStyle({ words, text }: { readonly words: readonly Word[]; readonly text: string }): TextStyle {
  const word = findDominantWord(words);
  return {
    size: Math.round(2 * word.size) / 2,
    bold: word.font.bold,
    italic: word.font.italic,
    capitals: isCapitals(text),
    family: getFontFamily(word),
    fontKey: getFontKey(word.font.name),
    colour: word.colour,
  };
}

/** Returns a key that is equal for equal styles, by which texts are clustered. */
export const getStyleKey = ({ size, bold, italic, capitals, fontKey, colour }: TextStyle): string =>
  `${size} ${+bold}${+italic}${+capitals} ${fontKey} ${colour}`;

export const isSameSize = (a: { readonly size: number }, b: { readonly size: number }): boolean =>
  Math.abs(a.size - b.size) <= SIZE_TOLERANCE_PT;

type Prominence = Pick<TextStyle, 'size' | 'bold'> & Partial<TextStyle>;

/** Returns a positive number if `a` is more prominent than `b`: by size, then by weight, capitals and slant. */
export function compareProminence(a: Prominence, b: Prominence): number {
  if (!isSameSize(a, b)) return a.size - b.size;
  return +a.bold - +b.bold || +!!a.capitals - +!!b.capitals || +!!b.italic - +!!a.italic;
}
