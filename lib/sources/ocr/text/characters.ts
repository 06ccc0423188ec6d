import { getMedian, minBy } from '../../../core/collections/statistics.ts';
import { type Box, getCentreX, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { isIdeographic } from '../../../core/text/line-text.ts';
import { type Component, clipRuns, countInkByRow, createComponent } from '../image/components.ts';
import type { InkLine } from '../image/text-lines.ts';
import type { Prediction } from './decode.ts';

/** A recognized character. Its box is that of its ink. */
export interface Character extends Prediction, Box {
  /** Whether the network read a space before it. */
  readonly followsSpace: boolean;
}

const REPLACEMENTS: Readonly<Record<string, string>> = {
  '￡': '£',
  '￥': '¥',
  '￠': '¢',
  '　': ' ',
  '─': '—',
  '∈': '€',
};
const LATIN_REPLACEMENTS: Readonly<Record<string, string>> = { '。': '.', '、': ',', '【': '[', '】': ']' };
const FULL_WIDTH_PATTERN = /[！-～]/;

/** The network often gives the full-width form of a character, which belongs only beside ideographs. */
export function normalizeForms(predictions: readonly Prediction[]): Prediction[] {
  return predictions.map((prediction, i) => {
    const isAmongIdeographs = [predictions[i - 1], predictions[i + 1]].some(
      (other) => other && isIdeographic(other.text),
    );
    const normalize = (text: string): string => {
      if (isAmongIdeographs && !/[\p{L}\p{N}]/u.test(text)) return REPLACEMENTS[text] ?? text;
      return (
        REPLACEMENTS[text] ??
        LATIN_REPLACEMENTS[text] ??
        (FULL_WIDTH_PATTERN.test(text) ? text.normalize('NFKC') : text)
      );
    };
    const text = normalize(prediction.text);
    const alternatives = prediction.alternatives.map((other) => ({ ...other, text: normalize(other.text) }));
    const probability = alternatives.reduce(
      (sum, other) => sum + (other.text === text ? other.probability : 0),
      prediction.probability,
    );
    return { x: prediction.x, text, probability, alternatives: alternatives.filter((other) => other.text !== text) };
  });
}

/** Divides the ink of `line` among `predictions`, at the widest gap between each two, and omits their spaces. */
export function alignCharacters(line: InkLine, predictions: readonly Prediction[]): Character[] {
  const gaps = findGaps(line.components);
  const printed = predictions.flatMap((prediction, i) =>
    prediction.text === ' ' ? [] : { ...prediction, followsSpace: predictions[i - 1]?.text === ' ' },
  );
  let left = line.left;
  return printed.map((prediction, i) => {
    const next = printed[i + 1];
    const candidates = next ? gaps.filter((gap) => getCentreX(gap) > prediction.x && getCentreX(gap) <= next.x) : [];
    const gap = minBy(candidates, (candidate) => -getWidth(candidate));
    const right = next ? Math.round(gap ? getCentreX(gap) : (prediction.x + next.x) / 2) : line.right;
    const slice = { left, top: line.top, right: Math.max(left + 1, right), bottom: line.bottom };
    left = slice.right;
    const ink = createComponent(clipRuns(line.components, slice));
    const { left: inkLeft, top, right: inkRight, bottom } = ink.area > 0 ? ink : slice;
    return { ...prediction, left: inkLeft, top, right: inkRight, bottom };
  });
}

/** Returns the ranges of columns without ink between `components`. */
function findGaps(components: readonly Component[]): Box[] {
  const gaps: Box[] = [];
  let inkEnd = Infinity;
  for (const { left, right } of components.toSorted((a, b) => a.left - b.left)) {
    if (left >= inkEnd) gaps.push({ left: inkEnd, top: 0, right: left, bottom: 0 });
    inkEnd = inkEnd === Infinity ? right : Math.max(inkEnd, right);
  }
  return gaps;
}

export const isDigit = (character: Pick<Prediction, 'text'> | undefined): boolean => /^\d$/.test(character?.text ?? '');

/** The maximum width of the characters that match each pattern, in units of the height of capitals. */
const MAX_WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[il]/, 0.85],
  [/[\da-kn-vx-z]/, 1.15],
  [/[A-LN-VX-Z]/, 1.45],
  [/[\p{L}\p{N}]/u, 2],
];
/** Confidence in a character whose ink is wide enough for two. */
const OVERSIZED_PROBABILITY = 0.3;

/** The network sometimes skips a character, whose ink then goes to its neighbour. Lowers the confidence in that. */
export function flagOversized(characters: readonly Character[], capitalHeight: number): Character[] {
  return characters.map((character) => {
    const [, maxWidth = Infinity] = MAX_WIDTHS.find(([pattern]) => pattern.test(character.text)) ?? [];
    const isOversized = getWidth(character) > maxWidth * Math.max(capitalHeight, getHeight(character));
    return isOversized
      ? { ...character, probability: Math.min(character.probability, OVERSIZED_PROBABILITY), alternatives: [] }
      : character;
  });
}

/** The network must give the l this probability. */
const MIN_STEM_PROBABILITY = 0.01;
/** Below the dot of an i, a row has less than this fraction of the stem's ink, even if blur connects the two. */
const MAX_NECK_RATIO = 0.7;

/** The network often reads an l as an i. Restores it if there is no gap below the supposed dot. */
export function resolveStems(characters: readonly Character[], line: InkLine): Character[] {
  return characters.map((character) => {
    const mayBeL = character.alternatives.some(
      ({ text, probability }) => text === 'l' && probability >= MIN_STEM_PROBABILITY,
    );
    if (character.text !== 'i' || !mayBeL) return character;
    const inkByRow = countInkByRow(line.components, character);
    const neck = Math.min(...inkByRow.slice(Math.ceil(0.1 * inkByRow.length), Math.ceil(0.4 * inkByRow.length)));
    return neck < MAX_NECK_RATIO * getMedian(inkByRow) ? character : { ...character, text: 'l' };
  });
}

const FULL_WIDTH_FORMS: Readonly<Record<string, string>> = { ',': '，', ';': '；', ':': '：' };
/** Chinese punctuation has its ink at the left of its square, and no space after it. */
const FULL_WIDTH_ADVANCE_EM = 0.8;

/** Gives the punctuation between Chinese clauses its full-width form and its width. `size` is the font size. */
export function widenPunctuation(characters: readonly Character[], size: number): Character[] {
  return characters.map((character, i) => {
    const next = characters[i + 1];
    const isWide = next && isIdeographic(next.text) && next.left - character.right > size / 2;
    const text = (isWide && FULL_WIDTH_FORMS[character.text]) || character.text;
    const right = Math.min(character.left + FULL_WIDTH_ADVANCE_EM * size, next?.left ?? Infinity);
    return /[，。、；：]/.test(text) ? { ...character, text, right } : character;
  });
}
