import {
  type Box,
  expandBox,
  getArea,
  getCentreX,
  getCentreY,
  getHeight,
  getWidth,
} from '../../../core/geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../../core/geometry/box-index.ts';
import { TEXT_LAYER_CONFIDENCE } from '../../../core/model/confidence.ts';
import { type Glyph, type PageImage, WHITE } from '../../../core/model/page-content.ts';
import { memoizeOnce } from '../memoize-once.ts';
import type { Canvas, PaintedArea } from './canvas.ts';
import { isSimilarColour } from './colour.ts';

/** Fraction of a glyph's box, on each side, that may be empty. Opaque paint over the remainder hides the glyph. */
const BEARING_RATIO = 0.15;

/** Solid glyphs that can be the background of white glyphs. */
const SOLID_GLYPH_PATTERN = /^[■●◆█◼⬛⬤]$/;

/** A page with at least this many shapes and no painted text has had its text converted to outlines. */
export const MIN_OUTLINED_TEXT_SHAPE_COUNT = 200;

/** Fraction of the page's area that the images of a scanned page cover. */
export const MIN_SCAN_AREA_RATIO = 0.6;
/** About 50 dots per inch. An image with a lower resolution cannot show text. */
const MIN_SCAN_PIXELS_PER_SQUARE_PT = 0.5;

/** Returns the visible glyphs of `canvas`, followed by the hidden glyphs that are the OCR text of a scan. */
export function filterVisibleGlyphs(canvas: Canvas, queryAreas: BoxIndex<PaintedArea>): Glyph[] {
  const visibleGlyphs: Glyph[] = [];
  const hiddenGlyphs: Glyph[] = [];
  // Gradients are often drawn as many thin stripes.
  const getOtherBackgrounds = memoizeOnce(() =>
    indexBoxes([...canvas.strokes, ...canvas.glyphs.filter(({ text }) => SOLID_GLYPH_PATTERN.test(text))]),
  );
  const hasOtherContrastingBackground = (glyph: Glyph): boolean =>
    findAtCentre(getOtherBackgrounds(), glyph).some(({ colour }) => !isSimilarColour(colour, glyph.colour));
  // Consecutive glyphs are mostly on one line, so they share one query.
  let lineY = Number.NaN;
  let lineAreas: PaintedArea[] = [];
  canvas.glyphs.forEach((glyph, glyphIndex) => {
    if (getCentreY(glyph) !== lineY) {
      lineY = getCentreY(glyph);
      lineAreas = queryAreas({ left: -Infinity, top: lineY, right: Infinity, bottom: lineY });
    }
    const visibility = getGlyphVisibility(glyph, glyphIndex, lineAreas, queryAreas);
    const isVisible =
      visibility === 'visible' || (visibility === 'low-contrast' && hasOtherContrastingBackground(glyph));
    (isVisible ? visibleGlyphs : hiddenGlyphs).push(glyph);
  });
  if (hiddenGlyphs.length + canvas.unpaintedGlyphs.length === 0) return visibleGlyphs;
  if (canvas.shapes.length >= MIN_OUTLINED_TEXT_SHAPE_COUNT && countCharacters(visibleGlyphs) === 0)
    return visibleGlyphs.concat(canvas.unpaintedGlyphs, hiddenGlyphs);
  const ocrGlyphs = selectOcrGlyphs(canvas, hiddenGlyphs, visibleGlyphs, queryAreas);
  return visibleGlyphs.concat(ocrGlyphs.map((glyph) => ({ ...glyph, confidence: TEXT_LAYER_CONFIDENCE })));
}

const countCharacters = (glyphs: readonly Glyph[]): number => glyphs.filter(({ text }) => text !== ' ').length;

/** Returns the boxes at the centre of `glyph`, in painting order. */
function findAtCentre<Item extends Box>(query: BoxIndex<Item>, glyph: Glyph): Item[] {
  const [x, y] = [getCentreX(glyph), getCentreY(glyph)];
  return query({ left: x, top: y, right: x, bottom: y });
}

/** Tests `glyph` against `lineAreas`, the areas at the height of its centre, in reverse painting order. */
function getGlyphVisibility(
  glyph: Glyph,
  glyphIndex: number,
  lineAreas: readonly PaintedArea[],
  queryAreas: BoxIndex<PaintedArea>,
): 'visible' | 'covered' | 'low-contrast' {
  const x = getCentreX(glyph);
  let isCoverTested = false;
  for (let areaIndex = lineAreas.length - 1; areaIndex >= 0; areaIndex--) {
    const area = lineAreas[areaIndex] as PaintedArea;
    if (x < area.left || x >= area.right) continue;
    if (area.glyphCount > glyphIndex) {
      if (!isCoverTested && isCovered(glyph, queryAreas, ({ glyphCount }) => glyphCount > glyphIndex)) return 'covered';
      isCoverTested = true;
    } else if (area.colour === undefined || !isSimilarColour(area.colour, glyph.colour)) return 'visible';
    else if (area.opaque) return 'low-contrast';
  }
  return isSimilarColour(glyph.colour, WHITE) ? 'low-contrast' : 'visible';
}

/** Returns true if the areas that satisfy `isAbove` together hide the centre and the corners of `glyph`. */
function isCovered(glyph: Glyph, queryAreas: BoxIndex<PaintedArea>, isAbove: (area: PaintedArea) => boolean): boolean {
  const { left, top, right, bottom } = expandBox(
    glyph,
    -BEARING_RATIO * getWidth(glyph),
    -BEARING_RATIO * getHeight(glyph),
  );
  const isHidden = (x: number, y: number): boolean =>
    queryAreas({ left: x, top: y, right: x, bottom: y }).some((area) => isAbove(area) && area.hidesPoint?.(x, y));
  return (
    isHidden(getCentreX(glyph), getCentreY(glyph)) &&
    isHidden(left, top) &&
    isHidden(right, top) &&
    isHidden(left, bottom) &&
    isHidden(right, bottom)
  );
}

/**
 * Returns the glyphs that transcribe a scan: unpainted ones on any image, and `hiddenGlyphs` under the images of a
 * scanned page, unless other paint covers the scan there. Images with as many `visibleGlyphs` are only a background.
 */
function selectOcrGlyphs(
  canvas: Canvas,
  hiddenGlyphs: readonly Glyph[],
  visibleGlyphs: readonly Glyph[],
  queryAreas: BoxIndex<PaintedArea>,
): Glyph[] {
  const minScanArea = MIN_SCAN_AREA_RATIO * canvas.size.width * canvas.size.height;
  const canShowText = (image: PageImage | undefined): boolean => {
    const pixelCount = (image?.pixelWidth ?? 0) * (image?.pixelHeight ?? 0);
    return (
      image !== undefined &&
      (getArea(image) > minScanArea || pixelCount > MIN_SCAN_PIXELS_PER_SQUARE_PT * getArea(image))
    );
  };
  const findImageArea = (glyph: Glyph): PaintedArea | undefined => {
    const areas = findAtCentre(queryAreas, glyph);
    return areas.findLast(({ image }) => canShowText(image)) ?? areas.find(({ image }) => image);
  };
  const isOnVisibleImage = (glyph: Glyph): boolean => {
    const imageArea = findImageArea(glyph);
    return (
      imageArea !== undefined &&
      !isCovered(glyph, queryAreas, (area) => area.zIndex > imageArea.zIndex && !canShowText(area.image))
    );
  };
  const scanArea = canvas.images.filter(canShowText).reduce((sum, image) => sum + getArea(image), 0);
  const isScannedPage = scanArea > (countCharacters(visibleGlyphs) === 0 ? 0 : minScanArea);
  const ocrGlyphs = canvas.unpaintedGlyphs.concat(isScannedPage ? hiddenGlyphs : []).filter(isOnVisibleImage);
  return countCharacters(ocrGlyphs) > countCharacters(visibleGlyphs.filter(findImageArea)) ? ocrGlyphs : [];
}
