/** The part of OCR that needs the renderer. It is a bundle of its own, which only a document with images loads. */
import { createLazy } from '../../core/collections/lazy.ts';
import { type Box, getArea, invertRotation, rotateBox } from '../../core/geometry/box.ts';
import type { Glyph, PageContent } from '../../core/model/page-content.ts';
import { scaleBox, translateBox } from './image/grey-image.ts';
import { hasFlatBackground, hasTableLayout } from './image/table-test.ts';
import { type ImageContent, readImage, readImageAt } from './read-image.ts';
import { openRenderer } from './renderer.ts';

export { RenderError } from './renderer.ts';

/** What OCR found in a region, in points on the page as displayed, apart from the rotation by `skew`. */
export type RegionContent = Pick<ImageContent, 'glyphs' | 'rules' | 'fills' | 'isBlank' | 'isPartlyIllegible' | 'skew'>;

export interface OcrEngine extends Disposable {
  isTableImage(page: PageContent, region: Box): boolean;
  readRegion(page: PageContent, region: Box): Promise<RegionContent>;
  /** Reads only the lines of `page` that touch `words`. They must be upright, and are not deskewed. */
  readWords(page: PageContent, words: readonly Box[]): Promise<readonly Glyph[]>;
}

const POINTS_PER_INCH = 72;
const PIXELS_PER_INCH = { reading: 300, tableTest: 200, photoTest: 36 };
/** A larger region is rendered at a lower resolution. A3 fits. */
const MAX_RENDERED_PIXEL_COUNT = 18_000_000;

const getNetwork = createLazy(async () => (await import('./network/network.ts')).loadNetwork());

const getScale = (region: Box, pixelsPerInch: number): number =>
  Math.min(pixelsPerInch / POINTS_PER_INCH, Math.sqrt(MAX_RENDERED_PIXEL_COUNT / getArea(region)));

export async function openEngine(bytes: Uint8Array, password: string | undefined): Promise<OcrEngine> {
  const renderer = await openRenderer(bytes, password);
  return {
    isTableImage: (page, region) =>
      hasFlatBackground(renderer.render(page, region, getScale(region, PIXELS_PER_INCH.photoTest))) &&
      hasTableLayout(renderer.render(page, region, getScale(region, PIXELS_PER_INCH.tableTest))),
    async readRegion(page, region) {
      const scale = getScale(region, PIXELS_PER_INCH.reading);
      return toPageCoordinates(readImage(renderer.render(page, region, scale), await getNetwork()), region, scale);
    },
    async readWords(page, words) {
      const region = { left: 0, top: 0, right: page.width, bottom: page.height };
      const scale = getScale(region, PIXELS_PER_INCH.reading);
      const boxes = words.map((word) => scaleBox(word, scale));
      const content = readImageAt(renderer.render(page, region, scale), boxes, await getNetwork());
      return toPageCoordinates(content, region, scale).glyphs;
    },
    [Symbol.dispose]: () => renderer[Symbol.dispose](),
  };
}

function toPageCoordinates(content: ImageContent, region: Box, scale: number): RegionContent {
  const angle = invertRotation(content.rotation);
  const convert = <T extends Box>(box: T): T => ({
    ...box,
    ...translateBox(scaleBox(rotateBox(box, angle, content), 1 / scale), region.left, region.top),
  });
  return {
    glyphs: content.glyphs.map((glyph) => ({
      ...convert(glyph),
      size: glyph.size / scale,
      angle: (glyph.angle + angle) % 360,
    })),
    rules: content.rules.map((rule) => ({ ...convert(rule), horizontal: rule.horizontal === (angle % 180 === 0) })),
    fills: content.fills.map(convert),
    isBlank: content.isBlank,
    isPartlyIllegible: content.isPartlyIllegible,
    skew: content.skew,
  };
}
