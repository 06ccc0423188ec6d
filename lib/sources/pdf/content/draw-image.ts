import type { PointTest } from '../canvas/canvas.ts';
import { memoizeOnce } from '../memoize-once.ts';
import { getItems, getNumber, toStream } from '../pdfjs/objects.ts';
import type { Dict, Stream } from '../pdfjs/types.ts';
import type { InterpreterContext } from './context.ts';
import { isPaintUnblended, resolvePaint } from './graphics-state.ts';
import { type Matrix, transformBox } from './matrix.ts';

const UNIT_SQUARE = { left: 0, top: 0, right: 1, bottom: 1 };

/** Out of 255. Content is illegible below a pixel with this alpha. */
const MIN_OPAQUE_ALPHA = 245;
/** A larger soft mask is not decoded, and counts as transparent. */
const MAX_SOFT_MASK_PIXEL_COUNT = 2 ** 24;

interface ImageProperties {
  readonly pixelWidth: number | undefined;
  readonly pixelHeight: number | undefined;
  /** Whether the image is a stencil for the fill paint. */
  readonly isStencil: boolean;
  /** Tests a point of the unit square, whose origin is the image's bottom left corner. Undefined if unknown. */
  readonly isOpaqueAt: PointTest | undefined;
}

export function drawImageXObject(context: InterpreterContext, dict: Dict): void {
  drawImage(context, {
    pixelWidth: getNumber(dict, 'Width'),
    pixelHeight: getNumber(dict, 'Height'),
    isStencil: dict.get('ImageMask') === true,
    isOpaqueAt: createOpacityTest(dict),
  });
}

export function drawInlineImage(context: InterpreterContext): void {
  const header = context.scanner.getOperatorSource().toString('latin1');
  context.scanner.skipInlineImage();
  if (context.hidden) return;
  drawImage(context, {
    pixelWidth: Number(/\/W(?:idth)?\s+(\d+)/.exec(header)?.[1]) || undefined,
    pixelHeight: Number(/\/H(?:eight)?\s+(\d+)/.exec(header)?.[1]) || undefined,
    isStencil: /\/I(?:M|mageMask)\s+true/.test(header),
    isOpaqueAt: () => true,
  });
}

function drawImage({ canvas, state }: InterpreterContext, image: ImageProperties): void {
  const { pixelWidth, pixelHeight, isStencil, isOpaqueAt } = image;
  const paint = resolvePaint(state, isStencil ? state.fill : { ...state.fill, colour: undefined });
  if (!paint) return;
  const box = transformBox(UNIT_SQUARE, state.matrix);
  // A single-pixel stencil is a rectangle, which is how TeX draws rules.
  if (isStencil && pixelWidth === 1 && pixelHeight === 1) canvas.fillBox(box, { ...paint, opaque: false }, state.clip);
  else {
    const canCover = !isStencil && isOpaqueAt && isPaintUnblended(state, state.fill);
    const hidesPoint = canCover ? transformPointTest(isOpaqueAt, state.matrix) : undefined;
    canvas.addImage({ ...box, pixelWidth, pixelHeight }, paint, state.clip, hidesPoint);
  }
}

/** Converts `test` from the unit square to the page, onto which the matrix maps that square. */
function transformPointTest(test: PointTest, { a, b, c, d, e, f }: Matrix): PointTest {
  const determinant = a * d - b * c;
  return (pageX, pageY) => {
    const x = (d * (pageX - e) - c * (pageY - f)) / determinant;
    const y = (a * (pageY - f) - b * (pageX - e)) / determinant;
    return x >= 0 && x <= 1 && y >= 0 && y <= 1 && test(x, y);
  };
}

/** The soft mask is decoded only if the image is drawn over text. */
function createOpacityTest(dict: Dict): PointTest | undefined {
  if (dict.has('Mask') || getNumber(dict, 'SMaskInData')) return undefined;
  if (!dict.has('SMask')) return () => true;
  const getMaskTest = memoizeOnce(() => {
    try {
      return decodeSoftMask(toStream(dict.get('SMask')));
    } catch {
      return undefined;
    }
  });
  return (x, y) => getMaskTest()?.(x, y) ?? false;
}

/** Returns undefined unless `mask` has one byte per pixel once its general-purpose filters are applied. */
function decodeSoftMask(mask: Stream | undefined): PointTest | undefined {
  if (!mask || getItems(mask.dict, 'Decode')[0]) return undefined;
  const [width, height] = [getNumber(mask.dict, 'Width') ?? 0, getNumber(mask.dict, 'Height') ?? 0];
  const alphas = width * height <= MAX_SOFT_MASK_PIXEL_COUNT ? mask.getBytes() : undefined;
  if (alphas?.length !== width * height) return undefined;
  return (x, y) => (alphas[Math.floor((1 - y) * height) * width + Math.floor(x * width)] ?? 0) >= MIN_OPAQUE_ALPHA;
}
