import { type Box, containsCentre, expandBox, getArea } from '../../core/geometry/box.ts';
import type { Warning } from '../../core/model/result.ts';
import type { VisibleContent } from './canvas/visible-content.ts';
import { MIN_OUTLINED_TEXT_SHAPE_COUNT, MIN_SCAN_AREA_RATIO } from './canvas/visible-glyphs.ts';
import { UNREADABLE } from './fonts/characters.ts';

/** Width of each margin, as a fraction of the page's width or height. */
const MARGIN_RATIO = 0.1;

const MESSAGES = {
  damaged: 'is damaged, so some of it may be missing. Check the result against the page.',
  'resource-limit': 'holds more than is safe to read, so some of it is missing. Check the result against the page.',
  'no-text-layer': 'is a picture in which no text was read. If it shows printed text, set the option "ocr" to "auto".',
  'unreadable-text':
    'has text in a font that does not say which characters it shows. Set the option "ocr" to "force" to read it.',
} as const;

export type PageWarningCode = keyof typeof MESSAGES;

export const createPageWarning = (code: PageWarningCode, page: number): Warning => ({
  code,
  page,
  message: `Page ${page} ${MESSAGES[code]}`,
});

export function isTextLayerMissing({ glyphs, images, shapes }: VisibleContent, pageBox: Box): boolean {
  if (!glyphs.some(({ text }) => text !== ' '))
    return images.length > 0 || shapes.length >= MIN_OUTLINED_TEXT_SHAPE_COUNT;
  // A page-sized image with text only in the margins is a scan with a stamp or a page number.
  if (!images.some((image) => getArea(image) > MIN_SCAN_AREA_RATIO * getArea(pageBox))) return false;
  const bodyBox = expandBox(pageBox, -MARGIN_RATIO * pageBox.right, -MARGIN_RATIO * pageBox.bottom);
  return !glyphs.some((glyph) => glyph.text !== ' ' && containsCentre(bodyBox, glyph));
}

export const hasUnreadableText = ({ glyphs }: VisibleContent): boolean =>
  glyphs.some(({ text }) => text === UNREADABLE);

export const hasReadableText = ({ glyphs }: VisibleContent): boolean =>
  glyphs.some(({ text }) => text !== UNREADABLE && text !== ' ');
