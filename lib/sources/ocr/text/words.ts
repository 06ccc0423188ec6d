import { getAdjacentPairs, groupAdjacent, type NonEmptyArray } from '../../../core/collections/arrays.ts';
import { getMedian, getRatio } from '../../../core/collections/statistics.ts';
import { getCentreX, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { isIdeographic } from '../../../core/text/line-text.ts';
import { type Character, isDigit } from './characters.ts';

export type Word = NonEmptyArray<Character>;

/** How much wider than the usual gap between letters a space is: if the network read none, and if it read one. */
const MIN_SPACE_EM = { unread: 0.155, read: 0.07, ideographic: 0.5, beforePunctuation: 0.3 };
/** Assumed gap between letters, for a line that has too few to measure it. */
const DEFAULT_LETTER_GAP_EM = 0.09;
const MIN_MEASURED_GAP_COUNT = 6;
/** The gap after a separator is up to this many times the one before it. */
const SEPARATOR_GAP_RATIO = 1.6;
/** The digits of most fonts have one width, so that a narrow 1 has wide gaps around it. */
const MIN_DIGIT_WIDTH_EM = 0.44;

/** Splits `characters` by the gaps in their ink, since the network omits many spaces. `size` is the font size. */
export function splitWords(characters: readonly Character[], size: number): Word[] {
  const pitch = measureFixedPitch(characters);
  if (pitch) {
    const widen = (character: Character): Character => ({
      ...character,
      left: getCentreX(character) - pitch / 2,
      right: getCentreX(character) + pitch / 2,
    });
    return groupAdjacent(characters.map(widen), (a, b) => b.left - a.right < 1.5 * PITCH_TOLERANCE * pitch);
  }

  const getGap = (a: Character, b: Character): number =>
    (b.left - a.right - getBearing(a, size) - getBearing(b, size)) / size;
  const gaps = getAdjacentPairs(characters).map(([a, b]) => getGap(a, b));
  const letterGap = gaps.length < MIN_MEASURED_GAP_COUNT ? DEFAULT_LETTER_GAP_EM : getMedian(gaps);
  return groupAdjacent(characters, (a, b, word) => {
    const gap = getGap(a, b);
    if (isIdeographic(a.text) || isIdeographic(b.text) || /[^\0-\u2fff]/.test(a.text + b.text))
      return gap < MIN_SPACE_EM.ideographic;
    if (/[.,:;)]/.test(b.text) || a.text === '(') return gap - letterGap < MIN_SPACE_EM.beforePunctuation;
    // In a monospaced font, a separator has wide gaps on both sides, and the wider one after it.
    const digitBefore = /[.,]/.test(a.text) && isDigit(b) && isDigit(word.at(-2)) && word.at(-2);
    if (digitBefore)
      return gap - Math.max(letterGap, SEPARATOR_GAP_RATIO * getGap(digitBefore, a)) < MIN_SPACE_EM.unread;
    return gap - letterGap < MIN_SPACE_EM[b.followsSpace ? 'read' : 'unread'];
  });
}

/** Returns the distance by which the glyph of `character` extends beyond its ink, on top of what all glyphs do. */
export const getBearing = (character: Character, size: number): number =>
  character.text === '1' ? Math.max(0, MIN_DIGIT_WIDTH_EM * size - getWidth(character)) / 2 : 0;

/** The distance between two letters of a monospaced font is within this fraction of the pitch. */
const PITCH_TOLERANCE = 0.21;
/** A greater distance, in units of the pitch, includes a space. */
const MIN_SPACED_DISTANCE = 1.7;
const MIN_REGULAR_RATIO = 0.9;
/** Proportional capitals are nearly regular too, but deviate from their pitch by more than this fraction. */
const MAX_MEDIAN_DEVIATION = 0.06;

/** Returns the distance between characters if it is the same for narrow and wide ones. */
function measureFixedPitch(characters: readonly Character[]): number | undefined {
  if (characters.length < 3 || characters.some(({ text }) => isIdeographic(text))) return undefined;
  const distances = getAdjacentPairs(characters).map(([a, b]) => getCentreX(b) - getCentreX(a));
  const pitch = getMedian([0, ...distances]);
  const unspaced = distances.filter((distance) => distance < MIN_SPACED_DISTANCE * pitch);
  const regularRatio = getRatio(unspaced, (distance) => Math.abs(distance / pitch - 1) <= PITCH_TOLERANCE);
  const deviation = getMedian(unspaced.map((distance) => Math.abs(distance / pitch - 1)));
  const isFixed =
    unspaced.length >= 2 &&
    regularRatio >= MIN_REGULAR_RATIO &&
    (unspaced.length < MIN_MEASURED_GAP_COUNT || deviation <= MAX_MEDIAN_DEVIATION);
  return isFixed && getRatio(characters, (character) => getWidth(character) <= 1.1 * pitch) >= MIN_REGULAR_RATIO
    ? pitch
    : undefined;
}

/** The hyphen of a monospaced font is as wide as a dash. Only a range of numbers is likely to have a dash in a word. */
export const restoreHyphens = (word: Word): Word =>
  (/^\P{L}?[\d.,]*–[\d.,\p{Sc}]*\P{L}?$/u.test(getText(word)) && word[0].text !== '–') || word.length === 1
    ? word
    : (word.map((character) => (character.text === '–' ? { ...character, text: '-' } : character)) as Word);

export const getText = (word: readonly Character[]): string => word.map(({ text }) => text).join('');

const DIGITS_BY_LOOKALIKE: Readonly<Record<string, string>> = { O: '0', o: '0', l: '1', I: '1', '|': '1' };
/** Confidence in a 1 that the network took for a letter or a bar. */
const LOOKALIKE_PROBABILITY = 0.7;
/** Without a digit beside it, a letter is read as a digit only if the network gives that this probability. */
const MIN_LONE_DIGIT_PROBABILITY = 0.1;

/** A capital O is wider than this fraction of its height, and a zero is narrower. */
const MAX_ZERO_ASPECT_RATIO = 0.8;
/** A dollar sign is this many times as high as a digit, and an S is not. */
const MIN_DOLLAR_HEIGHT_RATIO = 1.14;

/** Tells apart the characters that look alike without their context: O and 0, l and 1, l and I, S and $. */
export function resolveLookalikes(word: Word): Word {
  const [first, ...others] = word;
  const text = getText(word);
  if (/^l[b-df-gjkmnp-tv-xzA-Z]/.test(text) && !/^lbs?\b/.test(text)) return [{ ...first, text: 'I' }, ...others];
  if (/^S\d[\d.,]/.test(text) && getHeight(first) > MIN_DOLLAR_HEIGHT_RATIO * getHeight(others[0]!))
    return [{ ...first, text: '$' }, ...others];
  if (/[^\P{L}OolI]/u.test(text)) return word;
  return word.map((character) => {
    const digit = DIGITS_BY_LOOKALIKE[character.text] ?? character.text;
    const candidates = [character, ...character.alternatives];
    const sumProbabilities = (matches: (candidate: string) => boolean): number =>
      candidates.reduce((sum, candidate) => sum + (matches(candidate.text) ? candidate.probability : 0), 0);
    const isDigitLike =
      (digit === '0' && getWidth(character) < MAX_ZERO_ASPECT_RATIO * getHeight(character)) ||
      sumProbabilities((candidate) => candidate === digit) > (word.some(isDigit) ? 0 : MIN_LONE_DIGIT_PROBABILITY);
    if (!isDigitLike || character.alternatives.length === 0) return character;
    const probability = sumProbabilities((candidate) => (DIGITS_BY_LOOKALIKE[candidate] ?? candidate) === digit);
    const isCertain = character.text === digit || digit === '0';
    return {
      ...character,
      text: digit,
      probability: isCertain ? probability : Math.min(probability, LOOKALIKE_PROBABILITY),
    };
  }) as Word;
}
