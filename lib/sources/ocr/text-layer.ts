/** Compares the invisible text that another program's OCR left on a scan with sheetlift's own reading. */
import { groupAdjacent, type NonEmptyArray } from '../../core/collections/arrays.ts';
import { type Box, getBoundingBox, getOverlapX, getOverlapY, getWidth } from '../../core/geometry/box.ts';
import { indexBoxes } from '../../core/geometry/box-index.ts';
import { MIN_CERTAIN_CONFIDENCE, TEXT_LAYER_CONFIDENCE } from '../../core/model/confidence.ts';
import type { Glyph } from '../../core/model/page-content.ts';

export interface GlyphWord extends Box {
  readonly glyphs: NonEmptyArray<Glyph>;
  readonly text: string;
}

const MAX_LETTER_GAP_EM = 0.15;
/** A number that is this far from the text before it stands in a column, not in a sentence. */
const MIN_COLUMN_GAP_EM = 0.8;
/** Two readings are of one word if they share this fraction of the width of each. */
const MIN_OVERLAP_RATIO = 0.6;

function groupWords(glyphs: readonly Glyph[]): GlyphWord[] {
  return groupAdjacent(
    glyphs.filter(({ angle, confidence }) => angle === 0 && confidence !== undefined),
    (a, b) =>
      a.text !== ' ' &&
      b.text !== ' ' &&
      b.left >= a.left &&
      getOverlapY(a, b) > a.size / 2 &&
      b.left - a.right < MAX_LETTER_GAP_EM * a.size,
  )
    .filter(([first]) => first.text !== ' ')
    .map((word) => ({ ...getBoundingBox(word), glyphs: word, text: word.map(({ text }) => text).join('') }));
}

const isNumeric = ({ text }: GlyphWord): boolean => /\d/.test(text) && !/\p{L}{2}/u.test(text);

/** Returns the numbers of an OCR text layer among `glyphs` that may be the cells of a table. */
export function findLayerNumbers(glyphs: readonly Glyph[]): GlyphWord[] {
  const words = groupWords(glyphs);
  const findWords = indexBoxes(words);
  return words.filter((word) => {
    const y = (word.top + word.bottom) / 2;
    const gap = { left: word.left - MIN_COLUMN_GAP_EM * word.glyphs[0].size, top: y, right: word.left, bottom: y };
    return isNumeric(word) && !findWords(gap).some((other) => other !== word && /\p{L}/u.test(other.text));
  });
}

const unifyDashes = (text: string): string => text.replace(/[−–—]/g, '-');

/**
 * Returns `glyphs` with new confidences for `numbers`: high where `recognizedGlyphs` read the same, and none where
 * they read otherwise. If that other reading is certain, it replaces the number.
 */
export function reconcileNumbers(
  glyphs: readonly Glyph[],
  numbers: readonly GlyphWord[],
  recognizedGlyphs: readonly Glyph[],
): Glyph[] {
  const findRecognized = indexBoxes(groupWords(recognizedGlyphs));
  const replacements = new Map<Glyph, Glyph[]>();
  for (const number of numbers) {
    const y = (number.top + number.bottom) / 2;
    const match = findRecognized({ ...number, top: y, bottom: y }).find(
      (word) => getOverlapX(word, number) >= MIN_OVERLAP_RATIO * Math.max(getWidth(word), getWidth(number)),
    );
    if (!match) continue;
    for (const glyph of number.glyphs) replacements.set(glyph, []);
    replacements.set(number.glyphs[0], reconcileNumber(number, match));
  }
  return glyphs.flatMap((glyph) => replacements.get(glyph) ?? glyph);
}

function reconcileNumber(number: GlyphWord, recognized: GlyphWord): Glyph[] {
  const confidence = Math.min(...recognized.glyphs.map((glyph) => glyph.confidence ?? 0));
  if (unifyDashes(number.text) === unifyDashes(recognized.text))
    return number.glyphs.map((glyph) => ({ ...glyph, confidence: Math.max(confidence, MIN_CERTAIN_CONFIDENCE) }));
  if (confidence < MIN_CERTAIN_CONFIDENCE || !isNumeric(recognized))
    return number.glyphs.map((glyph) => ({ ...glyph, confidence: 0 }));
  const advance = getWidth(number) / recognized.glyphs.length;
  return recognized.glyphs.map(({ text }, i) => ({
    ...number.glyphs[0],
    left: number.left + i * advance,
    right: number.left + (i + 1) * advance,
    text,
    confidence: TEXT_LAYER_CONFIDENCE,
  }));
}
