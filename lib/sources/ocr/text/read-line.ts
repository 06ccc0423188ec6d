import { getMedian } from '../../../core/collections/statistics.ts';
import { type Box, getArea, getCentreX, getCentreY, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { isIdeographic } from '../../../core/text/line-text.ts';
import type { InkLine } from '../image/text-lines.ts';
import type { Network } from '../network/network.ts';
import {
  alignCharacters,
  type Character,
  flagOversized,
  normalizeForms,
  resolveStems,
  widenPunctuation,
} from './characters.ts';
import { hasDashShape, type LineMetrics, measureLine } from './line-metrics.ts';
import { getDash, matchMarks, measureDashes } from './punctuation.ts';
import { recognizeLine, splitLongLine, type TextImage } from './recognize-line.ts';
import { resolveLookalikes, restoreHyphens, splitWords, type Word } from './words.ts';

/** A recognized line. Lengths are in pixels. */
export interface TextLine {
  readonly ink: InkLine;
  readonly words: readonly Word[];
  readonly baseline: number;
  /** The font size. */
  readonly size: number;
  /** The mean probability of its characters. */
  readonly confidence: number;
}

export const mapCharacters = (lines: readonly TextLine[], map: (character: Character) => Character): TextLine[] =>
  lines.map((line) => ({ ...line, words: line.words.map((word) => word.map(map) as Word) }));

/** Heights above the baseline, averaged over common fonts. */
export const CAPITAL_HEIGHT_EM = 0.72;
const X_HEIGHT_EM = 0.51;
const DASH_HEIGHT_EM = 0.28;
const IDEOGRAPH_HEIGHT_EM = 0.93;
const IDEOGRAPH_DESCENT_EM = 0.1;

/** The network's input is widened by these factors in turn, until it is sure of every character. */
const STRETCH_FACTORS = [0.82, 1.12];
const MIN_CERTAIN_PROBABILITY = 0.8;
/** A line that is lower than this fraction of the page's capitals has no letters. */
const MIN_LETTER_HEIGHT_RATIO = 0.42;
/** A reading with a higher mean error is of no text, and is not repeated. */
const MAX_RETRIED_ERROR = 0.6;

/** Returns undefined for a speck. */
export function readLine(ink: InkLine, page: TextImage, network: Network): TextLine | undefined {
  if (getHeight(ink) < MIN_LETTER_HEIGHT_RATIO * page.textHeight || isBullet(ink, page.textHeight))
    return readLoneMark(ink, page.textHeight);
  const metrics = measureLine(ink);
  const characters = splitLongLine(ink).flatMap((piece) => readCharacters(piece, metrics, page, network));
  const { size, baseline } = measureType(characters, ink, metrics);
  const refined = widenPunctuation(measureDashes(resolveStems(characters, ink), metrics.letterHeight), size);
  const words = splitWords(refined, size).map(restoreHyphens).map(resolveLookalikes);
  return { ink, words, baseline, size, confidence: 1 - getMeanError(characters) };
}

function readCharacters(ink: InkLine, metrics: LineMetrics, page: TextImage, network: Network): Character[] {
  let best: Character[] | undefined;
  // Descenders make the letters smaller in the network's input, so they are widened to the same pitch.
  const ascent = Math.max(0.7 * getHeight(ink), metrics.getBaseline(getCentreX(ink)) - ink.top);
  for (const factor of STRETCH_FACTORS) {
    const stretch = (factor * getHeight(ink)) / ascent;
    const predictions = matchMarks(ink, normalizeForms(recognizeLine(ink, page, network, stretch)), metrics);
    const characters = flagOversized(alignCharacters(ink, predictions), ascent);
    if (!best || getMeanError(characters) < getMeanError(best)) best = characters;
    if (best.length === 0) continue;
    const isCertain = best.filter(isAlphanumeric).every(({ probability }) => probability >= MIN_CERTAIN_PROBABILITY);
    if (isCertain || getMeanError(best) > MAX_RETRIED_ERROR) break;
  }
  return best ?? [];
}

const isAlphanumeric = ({ text }: Character): boolean => /[\p{L}\p{N}]/u.test(text);

const getMeanError = (characters: readonly Character[]): number =>
  characters.length === 0
    ? 1
    : characters.reduce((sum, { probability }) => sum + 1 - probability, 0) / characters.length;

function measureType(
  characters: readonly Character[],
  ink: Box,
  metrics: LineMetrics,
): Pick<TextLine, 'size' | 'baseline'> {
  const ideographs = characters.filter(({ text }) => isIdeographic(text));
  if (ideographs.length > 0) {
    const size = Math.max(...ideographs.map(getHeight), getMedian(ideographs.map(getWidth))) / IDEOGRAPH_HEIGHT_EM;
    return {
      size,
      baseline: getMedian(ideographs.map(getCentreY)) + (IDEOGRAPH_HEIGHT_EM / 2 - IDEOGRAPH_DESCENT_EM) * size,
    };
  }
  const getRise = (pattern: RegExp): number =>
    getMedian(
      characters
        .filter(({ text }) => pattern.test(text))
        .map((character) => metrics.getBaseline(getCentreX(character)) - character.top),
    );
  const size = getRise(/[A-Z\dbdhkl]/) / CAPITAL_HEIGHT_EM || getRise(/[acegmnopqrsuvwxyz]/) / X_HEIGHT_EM;
  return { size: size > 0 ? size : getHeight(ink) / CAPITAL_HEIGHT_EM, baseline: metrics.getBaseline(getCentreX(ink)) };
}

/** In units of the height of the page's capitals. */
const BULLET_SIZE_RANGE = { minimum: 0.3, maximum: 0.8 };

function isBullet(ink: InkLine, textHeight: number): boolean {
  const sides = [getWidth(ink), getHeight(ink)];
  return (
    sides.every(
      (side) => side >= BULLET_SIZE_RANGE.minimum * textHeight && side <= BULLET_SIZE_RANGE.maximum * textHeight,
    ) &&
    Math.max(...sides) < 1.3 * Math.min(...sides) &&
    ink.components[0]!.area > 0.72 * getArea(ink)
  );
}

/** Reads a dash or a bullet by its shape. Without letters beside it, the network cannot tell its size. */
function readLoneMark(ink: InkLine, textHeight: number): TextLine | undefined {
  const dashes = ink.components
    .filter((component) => hasDashShape(component, textHeight))
    .sort((a, b) => a.left - b.left);
  const marks = isBullet(ink, textHeight)
    ? [{ ...ink, text: '•' }]
    : dashes.map((dash) => ({ ...dash, text: getDash(dash, textHeight) }));
  const [first, ...others] = marks.map(
    ({ left, top, right, bottom, text }): Character => ({
      left,
      top,
      right,
      bottom,
      text,
      x: left,
      probability: 1,
      alternatives: [],
      followsSpace: false,
    }),
  );
  if (!first) return undefined;
  const size = textHeight / CAPITAL_HEIGHT_EM;
  return { ink, words: [[first, ...others]], baseline: getCentreY(first) + DASH_HEIGHT_EM * size, size, confidence: 1 };
}
