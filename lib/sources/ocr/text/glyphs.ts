/** Turns recognized lines into glyphs like those of a text layer: few font sizes, two weights, common baselines. */
import { groupAdjacent } from '../../../core/collections/arrays.ts';
import { getMedian, minBy } from '../../../core/collections/statistics.ts';
import { type Box, getCentreY, getHeight } from '../../../core/geometry/box.ts';
import { ASCENT_RATIO, type Font, type Glyph } from '../../../core/model/page-content.ts';
import type { Character } from './characters.ts';
import type { TextLine } from './read-line.ts';
import { getBearing, type Word } from './words.ts';

const REGULAR_FONT: Font = { name: 'OCR', bold: false, italic: false };
const BOLD_FONT: Font = { name: 'OCR-Bold', bold: true, italic: false };

/** Measurements of one font size differ by up to this fraction. */
const SIZE_TOLERANCE = 0.1;
const BASELINE_TOLERANCE_EM = 0.15;
/** Bold strokes are at least this many times as thick as those of most of the text. */
const MIN_BOLD_STROKE_RATIO = 1.27;
/** The distance by which a glyph extends beyond its ink on each side. */
const BEARING_EM = 0.035;
/** The edges of a superscript's ink are at least this far above the baseline. */
const MIN_SUPERSCRIPT_RISE_EM = { bottom: 0.22, top: 0.62 };
const SUPERSCRIPT_SIZE_RATIO = 0.65;

const countCharacters = (line: TextLine): number => line.words.flat().length;

export function createGlyphs(measuredLines: readonly TextLine[]): Glyph[] {
  const lines = alignBaselines(unifySizes(measuredLines));
  const weights = lines.map(measureWeight);
  const regularWeight = getMedian(lines.flatMap((line, i) => Array<number>(countCharacters(line)).fill(weights[i]!)));
  return lines.flatMap((line, i) => {
    const font = weights[i]! >= MIN_BOLD_STROKE_RATIO * regularWeight ? BOLD_FONT : REGULAR_FONT;
    return line.words.flatMap((word) => createWordGlyphs(word, line, font));
  });
}

/** Gives the lines near the most common size that size, then does the same with the remaining lines. */
function unifySizes(lines: readonly TextLine[]): TextLine[] {
  const counts = new Map(lines.map((line) => [line, countCharacters(line)]));
  const unified: TextLine[] = [];
  while (counts.size > 0) {
    const findNear = (size: number, tolerance: number): TextLine[] =>
      [...counts.keys()].filter((line) => Math.abs(line.size - size) <= tolerance * size);
    const sizes = new Set([...counts.keys()].map(({ size }) => size));
    const size = minBy(sizes, (candidate) =>
      findNear(candidate, SIZE_TOLERANCE / 2).reduce((sum, line) => sum - counts.get(line)!, 0),
    )!;
    for (const line of findNear(size, SIZE_TOLERANCE)) {
      unified.push({ ...line, size });
      counts.delete(line);
    }
  }
  return unified;
}

function alignBaselines(lines: readonly TextLine[]): TextLine[] {
  return groupAdjacent(
    lines.toSorted((a, b) => a.baseline - b.baseline),
    (_, line, [first]) => line.baseline - first.baseline <= BASELINE_TOLERANCE_EM * first.size,
  ).flatMap((row) => {
    const baseline = getMedian(row.map((line) => line.baseline));
    return row.map((line) => ({ ...line, baseline })).sort((a, b) => a.ink.left - b.ink.left);
  });
}

/** Returns the thickness of the line's strokes, relative to its size. Scanning thickens all strokes alike. */
function measureWeight({ ink, size }: TextLine): number {
  const lengths = ink.components
    .flatMap(({ runs }) => runs.map(({ left, right }) => right - left))
    .sort((a, b) => a - b);
  const stems = lengths.slice(Math.floor(0.2 * lengths.length), Math.ceil(0.7 * lengths.length));
  return stems.reduce((sum, length) => sum + length, 0) / stems.length / size ** 0.75;
}

/** The glyphs of `word` adjoin, and a space follows them. */
function createWordGlyphs(word: Word, { size, baseline }: TextLine, font: Font): Glyph[] {
  const getMargin = (character: Character): number => getBearing(character, size) + BEARING_EM * size;
  let left = word[0].left - getMargin(word[0]);
  const glyphs = word.map((character, i) => {
    const next = word[i + 1];
    const right = Math.max(left, next ? (character.right + next.left) / 2 : character.right + getMargin(character));
    const isSuperscript =
      /[\da-hj-zA-Z]/.test(character.text) &&
      baseline - character.bottom >= MIN_SUPERSCRIPT_RISE_EM.bottom * size &&
      baseline - character.top >= MIN_SUPERSCRIPT_RISE_EM.top * size;
    const glyph = isSuperscript
      ? createGlyph(character.text, { left, right }, character.bottom, SUPERSCRIPT_SIZE_RATIO * size)
      : createGlyph(character.text, { left, right }, baseline, size);
    left = right;
    return { ...glyph, font, confidence: character.probability };
  });
  return [...glyphs, { ...createGlyph(' ', { left, right: left }, baseline, size), font }];
}

function createGlyph(
  text: string,
  { left, right }: Pick<Box, 'left' | 'right'>,
  baseline: number,
  size: number,
): Glyph {
  const top = baseline - ASCENT_RATIO * size;
  return { left, top, right, bottom: top + size, text, size, angle: 0, font: REGULAR_FONT, colour: 0 };
}

/** The dots of a leader become periods that adjoin. */
export function createLeaderGlyphs(dots: readonly Box[], size: number): Glyph[] {
  const baseline = getMedian(dots.map(({ bottom }) => bottom));
  return dots.map((dot, i) =>
    createGlyph('.', { left: dot.left, right: dots[i + 1]?.left ?? dot.right }, baseline, size),
  );
}

/** The glyph is centred on the box, as the letters beside it usually are. */
export function createCheckboxGlyph(box: Box, ticked: boolean, size: number): Glyph {
  return createGlyph(ticked ? '☒' : '☐', box, getCentreY(box) + Math.min(getHeight(box), 0.7 * size) / 2, size);
}
