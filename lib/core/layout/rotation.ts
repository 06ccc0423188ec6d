import { type Box, invertRotation, type Rotation, rotateBox, rotateSize, type Size } from '../geometry/box.ts';
import type { Phrase } from '../model/layout.ts';
import { ASCENT_RATIO, type Glyph, type PageContent, type Rule, type Tag } from '../model/page-content.ts';
import { buildPhrases, createPhrase } from './phrases.ts';

type PageGraphics = Omit<PageContent, 'number' | 'glyphs' | 'warnings' | 'complete'>;

/** Rotates the non-text content of `page` clockwise by `angle`. */
export function rotateGraphics(page: PageGraphics, angle: Rotation): PageGraphics {
  const rotateBoxes = <T extends Box>(boxes: readonly T[]): T[] =>
    boxes.map((box) => ({ ...box, ...rotateBox(box, angle, page) }));
  const rotateTag = (tag: Tag): Tag => ({
    ...tag,
    box: tag.box && rotateBox(tag.box, angle, page),
    children: tag.children.map(rotateTag),
  });
  return {
    ...rotateSize(page, angle),
    rules: rotateRules(page.rules, angle, page),
    fills: rotateBoxes(page.fills),
    shapes: rotateBoxes(page.shapes),
    images: rotateBoxes(page.images),
    widgets: rotateBoxes(page.widgets),
    tags: page.tags?.map(rotateTag),
    artifacts: rotateBoxes(page.artifacts ?? []),
  };
}

export function rotateGlyphs(glyphs: readonly Glyph[], angle: Rotation, page: Size): Glyph[] {
  return glyphs.map((glyph) => {
    const { left, top, right, bottom } = rotateBox(glyph, angle, page);
    const { text, size, font, colour, isCutOff } = glyph;
    return { left, top, right, bottom, text, size, angle: (glyph.angle + angle) % 360, font, colour, isCutOff };
  });
}

/** Returns `phrase` after its page, of size `page`, is rotated clockwise by `angle`. */
export function rotatePhrase(phrase: Phrase, angle: Rotation, page: Size): Phrase {
  const rotation = ((phrase.rotation + angle) % 360) as Rotation;
  return createPhrase(
    phrase.words.map((word) => {
      const box = rotateBox(word, angle, page);
      return {
        ...word,
        ...box,
        rotation,
        baseline: rotation === 0 ? box.top + ASCENT_RATIO * word.size : box.bottom,
      };
    }),
  );
}

/** Builds phrases from `glyphs` that all have the same non-zero `rotation`. */
export function buildRotatedPhrases(
  glyphs: readonly Glyph[],
  rotation: Rotation,
  rules: readonly Rule[],
  page: Size,
): Phrase[] {
  const angle = invertRotation(rotation);
  const unrotatedGlyphs = rotateGlyphs(glyphs, angle, page);
  const verticalRules = rotateRules(rules, angle, page).filter((rule) => !rule.horizontal);
  return buildPhrases(
    unrotatedGlyphs,
    verticalRules.sort((a, b) => a.left - b.left),
  ).map((phrase) => rotatePhrase(phrase, rotation, rotateSize(page, angle)));
}

function rotateRules(rules: readonly Rule[], angle: Rotation, page: Size): Rule[] {
  return rules.map((rule) => ({
    ...rotateBox(rule, angle, page),
    horizontal: rule.horizontal === (angle % 180 === 0),
    colour: rule.colour,
  }));
}
