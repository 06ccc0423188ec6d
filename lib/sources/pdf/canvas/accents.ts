import { getCentreX, getCentreY } from '../../../core/geometry/box.ts';
import type { Glyph } from '../../../core/model/page-content.ts';
import { COMBINING_MARK, SPACING_ACCENTS } from '../fonts/characters.ts';

/** Distance from a letter's box, perpendicular to the baseline. An accent over a capital is raised. */
const MAX_PERPENDICULAR_DISTANCE_EM = 0.5;
/** Distance from a letter's box along the baseline. A mark with zero advance is located at the box's edge. */
const MAX_COMBINING_MARK_DISTANCE_EM = 0.3;

/** Depth of a spacing accent's centre inside its letter's box. */
const MIN_SPACING_ACCENT_DEPTH_EM = 0.05;
/** Distances that differ by less are a tie, which is resolved in favour of the preceding letter. */
const TIE_TOLERANCE_EM = 0.01;

const DOTTED_BY_DOTLESS: Readonly<Record<string, string>> = { ı: 'i', ȷ: 'j' };

/** Merges each accent that is drawn as a separate glyph into the letter that precedes or follows it in `glyphs`. */
export function mergeAccents(glyphs: readonly Glyph[]): Glyph[] {
  const merged: Glyph[] = [];
  let pendingMark = '';
  for (const [index, glyph] of glyphs.entries()) {
    const isCombining = COMBINING_MARK.test(glyph.text);
    const mark = isCombining ? glyph.text : SPACING_ACCENTS.get(glyph.text);
    if (mark) {
      const previous = merged.at(-1);
      const [previousDistance, nextDistance] = [
        measureAccentDistance(glyph, previous),
        measureAccentDistance(glyph, glyphs[index + 1]),
      ];
      // A spacing accent remains a separate character unless it overlaps a letter.
      if (
        Math.min(previousDistance, nextDistance) <
        (isCombining ? MAX_COMBINING_MARK_DISTANCE_EM : -MIN_SPACING_ACCENT_DEPTH_EM)
      ) {
        if (previous && previousDistance <= nextDistance + TIE_TOLERANCE_EM)
          merged[merged.length - 1] = addAccent(previous, mark);
        else pendingMark = mark;
        continue;
      }
    }
    merged.push(pendingMark ? addAccent(glyph, pendingMark) : glyph);
    pendingMark = '';
  }
  return merged;
}

/**
 * Returns the distance in ems along the baseline from the centre of `accent` to the box of `letter`: negative inside
 * the box, `Infinity` if `letter` cannot take the accent.
 */
function measureAccentDistance(accent: Glyph, letter: Glyph | undefined): number {
  if (!letter || !/^\p{L}/u.test(letter.text) || SPACING_ACCENTS.has(letter.text)) return Infinity;
  const x = Math.max(letter.left - getCentreX(accent), getCentreX(accent) - letter.right) / letter.size;
  const y = Math.max(letter.top - getCentreY(accent), getCentreY(accent) - letter.bottom) / letter.size;
  const [parallelDistance, perpendicularDistance] = letter.angle % 180 === 0 ? [x, y] : [y, x];
  return perpendicularDistance < MAX_PERPENDICULAR_DISTANCE_EM ? parallelDistance : Infinity;
}

const addAccent = (letter: Glyph, mark: string): Glyph => ({
  ...letter,
  text: ((DOTTED_BY_DOTLESS[letter.text] ?? letter.text) + mark).normalize('NFC'),
});
