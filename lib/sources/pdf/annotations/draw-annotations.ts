import { type Box, getWidth } from '../../../core/geometry/box.ts';
import { ASCENT_RATIO, type Widget } from '../../../core/model/page-content.ts';
import type { Canvas } from '../canvas/canvas.ts';
import { BLACK } from '../canvas/colour.ts';
import type { InterpreterEnvironment } from '../content/context.ts';
import { hasArea, intersectBoxes, parseRectangle, transformBox } from '../content/matrix.ts';
import { isCorrupt, isMisspelling } from '../corruption.ts';
import { normalizeGlyphText } from '../fonts/characters.ts';
import { DEFAULT_FONT } from '../fonts/font-style.ts';
import type { PageFrame } from '../page-frame.ts';
import { getDict, getName, getNumber, toDict, toStream, toText } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';
import { ResourceLimitError } from '../resource-limit-error.ts';
import { type Annotation, drawAppearance, drawAsCover } from './appearance.ts';
import { getDisplayValue } from './display-value.ts';
import { isSignedSignature, parseWidget } from './widget.ts';

/** Annotation subtypes that count as page content. */
const CONTENT_SUBTYPES = new Set(['FreeText', 'Stamp', 'Watermark', 'Ink', 'Widget']);
/** Annotation subtypes that only comment on the page, but may hide its text. Notes and links do neither. */
const COVER_SUBTYPES = new Set(['Square', 'Circle', 'Polygon', 'Line', 'PolyLine', 'Highlight', 'Redact']);

/** Bits of an annotation's `/F` entry. */
const HIDDEN_FLAG = 1 << 1;
const NO_VIEW_FLAG = 1 << 5;

/** Draws the annotations of `page` that count as page content, and returns its form widgets, which are not drawn. */
export async function drawAnnotations(
  page: Dict,
  frame: PageFrame,
  environment: InterpreterEnvironment,
  isFillable: boolean,
): Promise<Widget[]> {
  const widgets: Widget[] = [];
  const entries = page.get('Annots') ?? [];
  if (!Array.isArray(entries)) environment.canvas.damaged = true;
  for (const entry of Array.isArray(entries) ? new Set(entries) : []) {
    try {
      const annotation = parseAnnotation(entry, frame, environment);
      const box = annotation && intersectBoxes(transformBox(annotation.rectangle, frame.matrix), frame.box);
      if (!annotation || !box || !hasArea(box)) continue;
      const { dict, subtype } = annotation;
      if (subtype === 'Widget' && (isFillable || !isSignedSignature(dict))) {
        for (const widget of parseWidget(dict, box))
          widgets.push(await applyDisplayValue(widget, annotation, environment));
      } else if (COVER_SUBTYPES.has(subtype)) await drawAsCover(annotation, environment);
      else {
        await drawAppearance(annotation, environment);
        if (subtype === 'FreeText' && !dict.has('AP')) drawFreeText(dict, box, environment.canvas);
      }
    } catch (error) {
      if (error instanceof ResourceLimitError) throw error;
      environment.canvas.damaged = true;
    }
  }
  return widgets;
}

/** Returns undefined if `entry` does not affect the page's content. */
function parseAnnotation(
  entry: unknown,
  frame: PageFrame,
  environment: InterpreterEnvironment,
): Annotation | undefined {
  const value = environment.resourceCache.resolve(entry);
  // A deleted annotation is null.
  if (value === null) return undefined;
  const dict = toDict(value);
  if (!dict || isCorruptAnnotation(dict)) environment.canvas.damaged = true;
  const subtype = (dict && getName(dict, 'Subtype')) ?? '';
  if (!dict || (!CONTENT_SUBTYPES.has(subtype) && !COVER_SUBTYPES.has(subtype))) return undefined;
  const rectangle = parseRectangle(dict.get('Rect'), dict);
  return rectangle && isAnnotationVisible(dict, environment) ? { dict, subtype, rectangle, frame } : undefined;
}

function isCorruptAnnotation(dict: Dict): boolean {
  const subtype = getName(dict, 'Subtype');
  // Some producers list a field, which has no subtype, beside its widgets.
  if (subtype === undefined) return !dict.has('FT') && !dict.has('T');
  if (!CONTENT_SUBTYPES.has(subtype)) return [...CONTENT_SUBTYPES].some((expected) => isMisspelling(subtype, expected));
  const hasNoText =
    subtype === 'FreeText' && !toStream(getDict(dict, 'AP').get('N')) && (dict.has('AP') || !dict.has('Contents'));
  return isCorrupt(dict) || hasNoText || (subtype !== 'Widget' && !dict.has('Rect'));
}

/** Returns `widget` with the text that it shows as its value. The background of a filled widget hides the page's text. */
async function applyDisplayValue(
  widget: Widget,
  annotation: Annotation,
  environment: InterpreterEnvironment,
): Promise<Widget> {
  if (widget.kind !== 'text' || !widget.value) return widget;
  const { glyphs } = await drawAsCover(annotation, environment);
  return { ...widget, value: getDisplayValue(widget, glyphs) };
}

const isAnnotationVisible = (annotation: Dict, { layers }: InterpreterEnvironment): boolean =>
  ((getNumber(annotation, 'F') ?? 0) & (HIDDEN_FLAG | NO_VIEW_FLAG)) === 0 && layers.isVisible(annotation.get('OC'));

/** Font size of a free text annotation whose `/DA` entry has none. */
const DEFAULT_FONT_SIZE_PT = 10;
/** Assumed advance of each character of a free text annotation. */
const DEFAULT_ADVANCE_EM = 0.5;
/** Assumed baseline distance of a free text annotation. */
const LEADING_EM = 1.2;

/** Lays out in `box` the `/Contents` of a free text annotation that has no appearance stream. */
function drawFreeText(annotation: Dict, box: Box, canvas: Canvas): void {
  const size = Number(/([\d.]+)\s+Tf/.exec(toText(annotation.get('DA')) ?? '')?.[1]) || DEFAULT_FONT_SIZE_PT;
  for (const [lineIndex, line] of (toText(annotation.get('Contents')) ?? '').split(/\r\n?|\n/).entries()) {
    const characters = [...line].map(normalizeGlyphText).filter(Boolean);
    const advance = Math.min(DEFAULT_ADVANCE_EM * size, getWidth(box) / characters.length);
    const top = box.top + (lineIndex * LEADING_EM + 1 - ASCENT_RATIO) * size;
    for (const [index, text] of characters.entries()) {
      const left = box.left + index * advance;
      canvas.glyphs.push({
        left,
        top,
        right: left + advance,
        bottom: top + size,
        text,
        size,
        angle: 0,
        font: DEFAULT_FONT,
        colour: BLACK,
      });
    }
  }
}
