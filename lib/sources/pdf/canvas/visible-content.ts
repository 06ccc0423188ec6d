import { indexBoxes } from '../../../core/geometry/box-index.ts';
import type { PageContent } from '../../../core/model/page-content.ts';
import { mergeAccents } from './accents.ts';
import type { Canvas } from './canvas.ts';
import { mergeImageStrips } from './images.ts';
import { removeOverprint } from './overprint.ts';
import { findShadingStrips } from './shading.ts';
import { filterVisibleGlyphs } from './visible-glyphs.ts';
import { findVisibleRules } from './visible-rules.ts';

export type VisibleContent = Pick<PageContent, 'glyphs' | 'rules' | 'fills' | 'shapes' | 'images'>;

/** Returns the content of `canvas` that is visible after all painting. */
export function getVisibleContent(canvas: Canvas): VisibleContent {
  const queryAreas = indexBoxes(canvas.paintedAreas);
  const { images, thinImages } = mergeImageStrips(canvas);
  const glyphs = removeOverprint(filterVisibleGlyphs(canvas, queryAreas));
  const rules = findVisibleRules(canvas, queryAreas, thinImages);
  const shadingStrips = findShadingStrips(rules, queryAreas);
  return {
    glyphs: canvas.needsPostProcessing ? mergeAccents(glyphs) : glyphs,
    rules: rules.filter((rule) => !shadingStrips.has(rule)),
    fills: canvas.fills.concat(
      [...shadingStrips].map(({ left, top, right, bottom, colour }) => ({ left, top, right, bottom, colour })),
    ),
    shapes: canvas.shapes,
    images,
  };
}
