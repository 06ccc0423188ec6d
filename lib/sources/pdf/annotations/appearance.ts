import { type Box, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { Canvas, type PaintedArea } from '../canvas/canvas.ts';
import { BLACK } from '../canvas/colour.ts';
import type { InterpreterEnvironment } from '../content/context.ts';
import { createInitialState } from '../content/graphics-state.ts';
import { drawForm, interpret } from '../content/interpret.ts';
import { createMatrix, hasArea, multiplyMatrices, transformBox } from '../content/matrix.ts';
import { parseFormXObject } from '../content/resources.ts';
import type { PageFrame } from '../page-frame.ts';
import { getDict, getItems, getName, getNumber, toDict, toNumber, toStream } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';

/** A visible annotation. */
export interface Annotation {
  readonly dict: Dict;
  readonly subtype: string;
  /** In user space. */
  readonly rectangle: Box;
  readonly frame: PageFrame;
}

/** Draws the normal appearance stream of `annotation` scaled to its rectangle or, if it has none, its background. */
export async function drawAppearance(annotation: Annotation, environment: InterpreterEnvironment): Promise<void> {
  const { dict, rectangle, frame } = annotation;
  if (!dict.has('AP'))
    return interpret(buildBackgroundContent(annotation), createInitialState(frame.matrix, frame.box), environment);
  const normalAppearance = getDict(dict, 'AP').get('N');
  const stream = toStream(normalAppearance) ?? toStream(toDict(normalAppearance)?.get(getName(dict, 'AS') ?? ''));
  if (!stream) return;
  const form = parseFormXObject(stream);
  const bounds = transformBox(form.bounds ?? rectangle, form.matrix);
  if (!hasArea(bounds)) return;
  const [scaleX, scaleY] = [getWidth(rectangle) / getWidth(bounds), getHeight(rectangle) / getHeight(bounds)];
  const [offsetX, offsetY] = [rectangle.left - scaleX * bounds.left, rectangle.top - scaleY * bounds.top];
  const matrix = multiplyMatrices(frame.matrix, createMatrix(scaleX, 0, 0, scaleY, offsetX, offsetY));
  await drawForm(form, createInitialState(matrix, frame.box), environment);
}

/**
 * Draws `annotation` on a separate canvas, which it returns. The page's canvas gains none of its text or graphics, but
 * loses the text that it covers.
 */
export async function drawAsCover(annotation: Annotation, environment: InterpreterEnvironment): Promise<Canvas> {
  const canvas = new Canvas(annotation.frame.box, environment.canvas);
  await drawAppearance(annotation, { ...environment, canvas });
  // A viewer's own rendering of a highlight is always blended, so only a black one hides text.
  const isCover = ({ colour }: PaintedArea): boolean => annotation.subtype !== 'Highlight' || colour === BLACK;
  for (const area of canvas.paintedAreas.filter(isCover)) environment.canvas.addTextCover(area);
  return canvas;
}

/** The entry with the colour in which viewers fill an annotation that has no appearance stream. */
const BACKGROUND_KEYS: Readonly<Record<string, string>> = { Square: 'IC', FreeText: 'C', Highlight: 'C' };
/** Keyed by the number of colour components. */
const FILL_COLOUR_OPERATORS: Readonly<Record<number, string>> = { 1: 'g', 3: 'rg', 4: 'k' };

/** Returns the operators that fill the annotation, or none if it is transparent. */
function buildBackgroundContent({ dict, subtype, rectangle }: Annotation): Buffer {
  const getNumbers = (key: string): number[] => getItems(dict, key).map((item) => toNumber(item) ?? 0);
  const formatOperands = (operands: number[]): string => operands.map((operand) => operand.toFixed(3)).join(' ');
  const components = getNumbers(BACKGROUND_KEYS[subtype] ?? '');
  const colourOperator = FILL_COLOUR_OPERATORS[components.length];
  if (!colourOperator || (getNumber(dict, 'CA') ?? 1) < 1) return Buffer.alloc(0);
  const quadPoints = getNumbers('QuadPoints');
  // The second and third corner of a quadrilateral are opposite each other.
  const diagonals = Array.from({ length: quadPoints.length >> 3 }, (_, index) =>
    quadPoints.slice(8 * index + 2, 8 * index + 6),
  );
  if (diagonals.length === 0) diagonals.push([rectangle.left, rectangle.top, rectangle.right, rectangle.bottom]);
  const fills = diagonals.map(
    ([x1 = 0, y1 = 0, x2 = 0, y2 = 0]) => `${formatOperands([x1, y1, x2 - x1, y2 - y1])} re f`,
  );
  return Buffer.from(`${formatOperands(components)} ${colourOperator} ${fills.join(' ')}`);
}
