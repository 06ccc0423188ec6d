import { type Box, contains, getHeight, getWidth, type Size } from '../../../core/geometry/box.ts';
import type { Colour, Fill, Glyph, PageImage, Shape } from '../../../core/model/page-content.ts';
import { hasArea, intersectBoxes } from '../content/matrix.ts';
import { ResourceLimitError } from '../resource-limit-error.ts';

export interface ResolvedPaint {
  readonly colour: Colour;
  /** False if `colour` is a placeholder for a pattern, a gradient or an image. */
  readonly isSolid: boolean;
  /** Whether the paint hides the content below it. */
  readonly opaque: boolean;
}

export interface Clip {
  readonly box: Box;
  /**
   * The visible region: all of `box`, a list of rectangles in it (such as a frame), or a shape that `box` only bounds.
   */
  readonly region: 'box' | 'shape' | readonly Box[];
}

export type PointTest = (x: number, y: number) => boolean;

const HIDES_ALL_POINTS: PointTest = () => true;

/** A filled area, which may be the background of text or may cover it. */
export interface PaintedArea extends Box {
  /** Undefined if the area has more than one colour. */
  readonly colour: Colour | undefined;
  /** Whether the area hides all earlier content in its box. */
  readonly opaque: boolean;
  /** Whether the area hides earlier text at a point of its box. Undefined if it hides none. */
  readonly hidesPoint: PointTest | undefined;
  readonly image: PageImage | undefined;
  /** Index in the painting order of the areas. */
  readonly zIndex: number;
  /** Z-order: the numbers of glyphs and strokes that were drawn before this area. */
  readonly glyphCount: number;
  readonly strokeCount: number;
}

/** A thin, straight painted object: a rule, or a dash or dot of a rule. */
export interface Stroke extends Box {
  readonly colour: Colour;
}

/** A marked-content sequence that belongs to a structure element. */
export interface TaggedContent {
  /** The key of its content stream in the parent tree. */
  readonly structParents: number;
  readonly mcid: number;
  /** The bounding box of its glyphs. */
  readonly box: Box;
}

/** Word's thickest common border is 3 points. A thicker bar is treated as a fill. */
export const MAX_RULE_THICKNESS_PT = 3.2;

export const isThin = (box: Box): boolean => Math.min(getWidth(box), getHeight(box)) <= MAX_RULE_THICKNESS_PT;

/** Width given to a zero-width line, which a device draws as thin as it can. */
export const HAIRLINE_WIDTH_PT = 0.2;

/** Limits for one page. A form XObject counts each time it is drawn. A detailed map is below both limits. */
const PAGE_LIMITS = { byteCount: 128 * 2 ** 20, objectCount: 1_000_000 };
/** Fixed cost of starting a form XObject, in bytes of content. */
const FORM_OVERHEAD_BYTES = 256;

/** All objects that a page paints, in painting order and clipped, before visibility filtering. */
export class Canvas {
  readonly size: Size;
  readonly glyphs: Glyph[] = [];
  /** Glyphs that are positioned but not painted. */
  readonly unpaintedGlyphs: Glyph[] = [];
  readonly strokes: Stroke[] = [];
  readonly fills: Fill[] = [];
  readonly shapes: Shape[] = [];
  readonly images: (PageImage & Stroke)[] = [];
  readonly paintedAreas: PaintedArea[] = [];
  readonly taggedContents: TaggedContent[] = [];
  readonly artifacts: Box[] = [];
  /** Whether any glyph is an accent or is unreadable. */
  needsPostProcessing = false;
  /** Whether any content could not be drawn. */
  damaged = false;
  readonly #budget: { consumedBytes: number };

  /** A canvas for part of a page shares the byte budget of `pageCanvas`. */
  constructor(pageBox: Box, pageCanvas?: Canvas) {
    this.#budget = pageCanvas ? pageCanvas.#budget : { consumedBytes: 0 };
    this.size = { width: getWidth(pageBox), height: getHeight(pageBox) };
  }

  consumeByteBudget(byteCount: number): void {
    this.#budget.consumedBytes += byteCount + FORM_OVERHEAD_BYTES;
    if (this.#budget.consumedBytes > PAGE_LIMITS.byteCount) throw new ResourceLimitError();
  }

  /**
   * Throws `ResourceLimitError` if the page has too many objects. `pendingCount` is the number of further objects that
   * the interpreter holds.
   */
  checkObjectLimit(pendingCount: number): void {
    const objectCount =
      this.glyphs.length +
      this.unpaintedGlyphs.length +
      this.strokes.length +
      this.paintedAreas.length +
      this.shapes.length;
    if (objectCount + pendingCount > PAGE_LIMITS.objectCount) throw new ResourceLimitError();
  }

  /** Fills an axis-aligned rectangle: as a stroke if its clipped box is thin, otherwise as a fill. */
  fillBox(unclippedBox: Box, paint: ResolvedPaint, clip: Clip): void {
    const box = intersectBoxes(unclippedBox, clip.box);
    if (!hasArea(box)) return;
    const { region } = clip;
    if (typeof region !== 'string')
      for (const clipBox of region) this.fillBox(box, paint, { box: clipBox, region: 'box' });
    else if (isThin(box)) this.addStroke(box, paint, clip);
    else if (region === 'shape' && contains(unclippedBox, clip.box))
      this.addShape(box, paint, clip, { filled: true, curved: true });
    else {
      this.fills.push(createColouredBox(box, paint));
      const opaque = paint.opaque && region === 'box';
      this.#addPaintedArea(box, getSolidColour(paint), opaque, opaque ? HIDES_ALL_POINTS : undefined);
    }
  }

  addStroke(unclippedBox: Box, paint: ResolvedPaint, clip: Clip): void {
    const box = intersectBoxes(unclippedBox, clip.box);
    if (hasArea(box)) this.strokes.push(createColouredBox(box, paint));
  }

  addShape(
    unclippedBox: Box,
    paint: ResolvedPaint,
    clip: Clip,
    { filled, curved }: Pick<Shape, 'filled' | 'curved'>,
    containsPoint?: PointTest,
  ): void {
    const box = intersectBoxes(unclippedBox, clip.box);
    if (!hasArea(box)) return;
    this.shapes.push({ left: box.left, top: box.top, right: box.right, bottom: box.bottom, filled, curved });
    if (filled)
      this.#addPaintedArea(
        box,
        getSolidColour(paint),
        false,
        paint.opaque && clip.region === 'box' ? containsPoint : undefined,
      );
  }

  addImage(unclippedImage: PageImage, paint: ResolvedPaint, clip: Clip, hidesPoint: PointTest | undefined): void {
    const box = intersectBoxes(unclippedImage, clip.box);
    if (!hasArea(box)) return;
    const image = { ...unclippedImage, ...box, colour: paint.colour };
    this.images.push(image);
    this.#addPaintedArea(box, undefined, false, clip.region === 'box' ? hidesPoint : undefined, image);
  }

  /** Hides the text under `area`, which was painted on another canvas. */
  addTextCover(area: PaintedArea): void {
    if (area.hidesPoint) this.#addPaintedArea(area, area.colour, false, area.hidesPoint);
  }

  #addPaintedArea(
    { left, top, right, bottom }: Box,
    colour: Colour | undefined,
    opaque: boolean,
    hidesPoint: PointTest | undefined,
    image?: PageImage,
  ): void {
    this.paintedAreas.push({
      left,
      top,
      right,
      bottom,
      colour,
      opaque,
      hidesPoint,
      image,
      zIndex: this.paintedAreas.length,
      glyphCount: this.glyphs.length,
      strokeCount: this.strokes.length,
    });
  }
}

const getSolidColour = (paint: ResolvedPaint): Colour | undefined => (paint.isSolid ? paint.colour : undefined);

const createColouredBox = ({ left, top, right, bottom }: Box, { colour }: ResolvedPaint): Stroke => ({
  left,
  top,
  right,
  bottom,
  colour,
});
