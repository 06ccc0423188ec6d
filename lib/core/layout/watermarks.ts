import { groupAdjacent } from '../collections/arrays.ts';
import { countMatches } from '../collections/statistics.ts';
import { getBoundingBox, getCentreX, getCentreY, intersects } from '../geometry/box.ts';
import { getBrightness } from '../geometry/brightness.ts';
import type { Phrase } from '../model/layout.ts';
import type { Glyph } from '../model/page-content.ts';
import { createPhrase } from './phrases.ts';

/** In ems of the page. Text this large that overlaps other text is a watermark, not a heading. */
const MIN_WATERMARK_SIZE_EM = 2.5;

/** Text brighter than this is pale. */
const MIN_PALE_BRIGHTNESS = 0.6;
/** Pale text is a watermark from this smaller size, in ems of the page. */
const MIN_PALE_WATERMARK_SIZE_EM = 1.5;

/**
 * Maximum font size of the covered text, relative to the watermark. It excludes the touching lines of one large title.
 */
const MAX_COVERED_SIZE_RATIO = 0.7;

/** Builds one phrase from each sequence of slanted `glyphs` that are drawn consecutively and close together. */
export function buildSlantedPhrases(glyphs: readonly Glyph[]): Phrase[] {
  const isNear = (a: Glyph, b: Glyph): boolean =>
    Math.hypot(getCentreX(a) - getCentreX(b), getCentreY(a) - getCentreY(b)) < 2 * a.size;
  return groupAdjacent(glyphs, isNear).flatMap((group) => {
    const text = group
      .map((glyph) => glyph.text)
      .join('')
      .trim();
    const box = getBoundingBox(group);
    const { size, font, colour } = group[0];
    return text
      ? [
          createPhrase([
            { ...box, text, kind: 'text', baseline: box.bottom, size, font, colour, rotation: 0, spaced: true },
          ]),
        ]
      : [];
  });
}

/** Returns true if the unrotated `phrase` is printed across other text, and is very large, or large and pale. */
export function isWatermark(phrase: Phrase, allPhrases: readonly Phrase[], em: number): boolean {
  const isPale =
    phrase.size > MIN_PALE_WATERMARK_SIZE_EM * em &&
    phrase.words.every((word) => getBrightness(word.colour) > MIN_PALE_BRIGHTNESS);
  const isVeryLarge = phrase.size >= MIN_WATERMARK_SIZE_EM * em;
  if (!isPale && !isVeryLarge) return false;
  const innerBox = { ...phrase, top: phrase.top + 0.25 * phrase.size, bottom: phrase.bottom - 0.25 * phrase.size };
  return (
    countMatches(
      allPhrases,
      (other) => other.size < MAX_COVERED_SIZE_RATIO * phrase.size && intersects(innerBox, other),
    ) >= (isPale && isVeryLarge ? 1 : 2)
  );
}
