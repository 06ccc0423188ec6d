import { countMatches } from '../../core/collections/statistics.ts';
import { type Box, containsCentre, getArea, getHeight, getWidth, intersects } from '../../core/geometry/box.ts';
import { indexBoxes } from '../../core/geometry/box-index.ts';
import { MAX_IMAGE_PIXEL_COUNT } from '../../core/model/limits.ts';
import type { PageContent, PageImage } from '../../core/model/page-content.ts';
import type { OcrMode } from '../../core/model/page-options.ts';
import type { Warning } from '../../core/model/result.ts';
import type { OcrEngine, RegionContent } from './engine.ts';
import { findLayerNumbers, reconcileNumbers } from './text-layer.ts';

export interface OcrSource extends Disposable {
  /** Returns `content` with the text that only its pixels show, or with a warning that this text was not read. */
  completePage(content: PageContent): Promise<PageContent>;
}

export interface OcrSettings {
  readonly mode: OcrMode;
  readonly password?: string | undefined;
  /** Called before a page is recognized, which takes about a thousand times as long as reading its text layer. */
  onRecognize?(): void;
}

const MESSAGES = {
  'unread-image': 'has a picture of a table that was not read. Set the option "ocr" to "auto" to read it.',
  'illegible-text': 'has print that OCR could not read, such as handwriting. Check the result against the page.',
  'image-too-large': `has an image of more than ${MAX_IMAGE_PIXEL_COUNT / 1e6} megapixels, which OCR does not read. Scan it at 300 dpi.`,
  'ocr-failed': 'could not be rendered for OCR. Print it to a new PDF, and convert that.',
} as const;

const addWarning = (content: PageContent, code: keyof typeof MESSAGES): PageContent => ({
  ...content,
  warnings: [...content.warnings, { code, page: content.number, message: `Page ${content.number} ${MESSAGES[code]}` }],
  complete: false,
});

/** A page with fewer numbers in its OCR text layer has no table that is worth the time to verify them. */
const MIN_LAYER_NUMBER_COUNT = 6;

/** `bytes` is the PDF. The engine is loaded when the first page needs it. */
export function createOcrSource(bytes: Uint8Array, { mode, password, onRecognize }: OcrSettings): OcrSource {
  let openedEngine: OcrEngine | undefined;

  async function withEngine(
    content: PageContent,
    images: readonly PageImage[],
    useEngine: (engine: OcrEngine) => Promise<PageContent>,
  ): Promise<PageContent> {
    if (images.some(isTooLarge)) return addWarning(content, 'image-too-large');
    const { openEngine, RenderError } = await import('./engine.ts');
    openedEngine ??= await openEngine(bytes, password);
    try {
      return await useEngine(openedEngine);
    } catch (error) {
      if (error instanceof RenderError) return addWarning(content, 'ocr-failed');
      throw error;
    }
  }

  function readWholePage(content: PageContent): Promise<PageContent> {
    onRecognize?.();
    return withEngine(content, content.images, async (engine) =>
      replaceContent(content, await engine.readRegion(content, getPageBox(content))),
    );
  }

  async function readTableImages(content: PageContent): Promise<PageContent> {
    const images = findUntranscribedImages(content);
    if (images.length === 0) return content;
    return withEngine(content, images, async (engine) => {
      let result = content;
      for (const image of images.filter((candidate) => engine.isTableImage(content, candidate))) {
        if (mode === 'off') return addWarning(content, 'unread-image');
        onRecognize?.();
        result = replaceImage(result, image, await engine.readRegion(content, image));
      }
      return result;
    });
  }

  async function verifyTextLayer(content: PageContent): Promise<PageContent> {
    const numbers = mode === 'off' || content.images.length === 0 ? [] : findLayerNumbers(content.glyphs);
    if (numbers.length < MIN_LAYER_NUMBER_COUNT) return content;
    onRecognize?.();
    return withEngine(content, content.images, async (engine) => {
      const recognizedGlyphs = await engine.readWords(content, numbers);
      if (recognizedGlyphs.length === 0) return content;
      return { ...content, glyphs: reconcileNumbers(content.glyphs, numbers, recognizedGlyphs), ocr: { skew: 0 } };
    });
  }

  return {
    async completePage(content) {
      if (mode === 'force' || lacksUsableText(content)) return mode === 'off' ? content : readWholePage(content);
      return readTableImages(await verifyTextLayer(content));
    },
    [Symbol.dispose]: () => openedEngine?.[Symbol.dispose](),
  };
}

const getPageBox = ({ width, height }: PageContent): Box => ({ left: 0, top: 0, right: width, bottom: height });

const isTooLarge = ({ pixelWidth = 0, pixelHeight = 0 }: PageImage): boolean =>
  pixelWidth * pixelHeight > MAX_IMAGE_PIXEL_COUNT;

const isUnreadTextWarning = ({ code }: Warning): boolean => code === 'no-text-layer' || code === 'unreadable-text';

/** With fewer unmapped glyphs than this fraction, a page's text layer is still more exact than OCR. */
const MIN_UNMAPPED_RATIO = 0.85;

/** Returns true if `content` is a picture, or if its fonts map nearly none of its glyphs to characters. */
function lacksUsableText({ warnings, glyphs }: PageContent): boolean {
  if (!warnings.some(isUnreadTextWarning)) return false;
  return (
    warnings.some(({ code }) => code === 'no-text-layer') ||
    countMatches(glyphs, ({ text }) => text === '\ufffd') >=
      MIN_UNMAPPED_RATIO * countMatches(glyphs, ({ text }) => text !== ' ')
  );
}

/** A smaller image has no room for a legible table. */
const MIN_TABLE_SIZE_PT = { width: 130, height: 36 };
const MIN_TABLE_PIXEL_COUNT = 15_000;
/** An image under more glyphs than this is a background, or a scan with a text layer. */
const MAX_OVERLAID_GLYPH_COUNT = 20;

function findUntranscribedImages({ images, glyphs }: PageContent): PageImage[] {
  const candidates = images.filter(
    (image) =>
      getWidth(image) >= MIN_TABLE_SIZE_PT.width &&
      getHeight(image) >= MIN_TABLE_SIZE_PT.height &&
      (image.pixelWidth ?? 0) * (image.pixelHeight ?? 0) >= MIN_TABLE_PIXEL_COUNT &&
      countMatches(glyphs, (glyph) => glyph.text !== ' ' && containsCentre(image, glyph)) <= MAX_OVERLAID_GLYPH_COUNT,
  );
  // The layers of one picture, such as its background and its mask, are rendered together.
  const distinct: PageImage[] = [];
  for (const image of candidates.sort((a, b) => getArea(b) - getArea(a)))
    if (!distinct.some((larger) => containsCentre(larger, image))) distinct.push(image);
  return distinct;
}

function replaceContent(content: PageContent, recognized: RegionContent): PageContent {
  const { glyphs, rules, fills, skew } = recognized;
  if (glyphs.length === 0 && !recognized.isBlank) return content;
  const { number, width, height, widgets, complete } = content;
  const warnings = content.warnings.filter((warning) => !isUnreadTextWarning(warning));
  const graphics = { rules, fills, shapes: [], images: [] };
  return warnIfIllegible(
    { number, width, height, glyphs, ...graphics, widgets, warnings, complete, ocr: { skew } },
    recognized,
  );
}

function replaceImage(content: PageContent, image: Box, recognized: RegionContent): PageContent {
  if (recognized.glyphs.length === 0) return addWarning(content, 'illegible-text');
  const findGlyphs = indexBoxes(content.glyphs.filter((glyph) => intersects(glyph, image)));
  const isInTextLayer = (glyph: Box): boolean => findGlyphs(glyph).some((other) => containsCentre(other, glyph));
  const merged = {
    ...content,
    glyphs: content.glyphs.concat(recognized.glyphs.filter((glyph) => !isInTextLayer(glyph))),
    rules: content.rules.concat(recognized.rules),
    fills: content.fills.concat(recognized.fills),
    images: content.images.filter((other) => !containsCentre(image, other)),
    ocr: { skew: 0 },
  };
  return warnIfIllegible(merged, recognized);
}

const warnIfIllegible = (content: PageContent, { isPartlyIllegible }: RegionContent): PageContent =>
  isPartlyIllegible ? addWarning(content, 'illegible-text') : content;
