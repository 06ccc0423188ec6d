import { flatMapFast, groupBy } from '../collections/arrays.ts';
import { getMode } from '../collections/statistics.ts';
import { invertRotation, type Rotation } from '../geometry/box.ts';
import { mergeCollinear } from '../geometry/rules.ts';
import type { Layout } from '../model/layout.ts';
import type { Glyph, PageContent } from '../model/page-content.ts';
import { attachFootnoteMarks } from './footnote-marks.ts';
import { mergeJustifiedWords } from './justified.ts';
import { mergeSparseLeaders } from './leaders.ts';
import { buildPhrases, sortByPosition } from './phrases.ts';
import { buildRotatedPhrases, rotateGlyphs, rotateGraphics } from './rotation.ts';
import { buildSlantedPhrases, isWatermark } from './watermarks.ts';

/** The text of a skewed scan deviates from a right angle by no more than this. */
const MAX_SKEW_DEGREES = 4;

/** Used for a page without text. */
const DEFAULT_FONT_SIZE_PT = 10;

export function buildLayout(content: PageContent): Layout {
  const isUnrotated = content.glyphs.every((glyph) => glyph.angle === 0);
  const rotation = isUnrotated ? 0 : getDominantRotation(content.glyphs);
  const graphics = rotation === 0 ? content : rotateGraphics(content, invertRotation(rotation));
  const glyphs = rotation === 0 ? content.glyphs : rotateGlyphs(content.glyphs, invertRotation(rotation), content);
  const rules = mergeCollinear(graphics.rules);
  const verticalRules = rules.filter((rule) => !rule.horizontal);

  const glyphsByRotation: ReadonlyMap<Rotation | undefined, readonly Glyph[]> = isUnrotated
    ? new Map([[0, glyphs]])
    : groupBy(glyphs, getGlyphRotation);
  const phrases = flatMapFast([...glyphsByRotation], ([glyphRotation, group]) => {
    if (glyphRotation === undefined) return [];
    return glyphRotation === 0
      ? buildPhrases(group, verticalRules)
      : buildRotatedPhrases(group, glyphRotation, rules, graphics);
  });
  const em =
    getMode(
      phrases,
      (phrase) => Math.round(phrase.size * 2) / 2,
      (phrase) => phrase.text.length,
    ) || DEFAULT_FONT_SIZE_PT;
  const unrotatedWatermarks = new Set(phrases.filter((phrase) => isWatermark(phrase, phrases, em)));

  const contentPhrases = mergeSparseLeaders(
    phrases.filter((phrase) => !unrotatedWatermarks.has(phrase)),
    verticalRules,
  );

  const { width, height, fills, shapes, images, widgets, tags = [], artifacts = [] } = graphics;
  return {
    number: content.number,
    width,
    height,
    rotation,
    em,
    phrases: mergeJustifiedWords(sortByPosition(attachFootnoteMarks(contentPhrases, verticalRules, em)), verticalRules),
    watermarks: [...buildSlantedPhrases(glyphsByRotation.get(undefined) ?? []), ...unrotatedWatermarks],
    rules,
    fills,
    shapes,
    images,
    widgets,
    tags,
    artifacts,
  };
}

/** Returns the nearest multiple of 90 degrees, or undefined for a slanted glyph. */
function getGlyphRotation({ angle }: Glyph): Rotation | undefined {
  if (angle === 0) return 0;
  const nearest = Math.round(angle / 90) * 90;
  return Math.abs(angle - nearest) <= MAX_SKEW_DEGREES ? ((nearest % 360) as Rotation) : undefined;
}

function getDominantRotation(glyphs: readonly Glyph[]): Rotation {
  const glyphCounts = { 0: 0, 90: 0, 180: 0, 270: 0 };
  for (const glyph of glyphs) {
    const rotation = getGlyphRotation(glyph);
    if (rotation !== undefined) glyphCounts[rotation]++;
  }
  // Rotated header cells may have more glyphs than the numbers below them, so unrotated glyphs count double.
  glyphCounts[0] *= 2;
  return ([0, 90, 180, 270] as const).reduce((best, rotation) =>
    glyphCounts[rotation] > glyphCounts[best] ? rotation : best,
  );
}
