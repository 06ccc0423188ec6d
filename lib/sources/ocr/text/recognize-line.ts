import { minBy } from '../../../core/collections/statistics.ts';
import { type Box, getCentreY, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { createImage, type GreyImage, WHITE_LEVEL } from '../image/grey-image.ts';
import type { Segmentation } from '../image/segment-page.ts';
import { createInkLine, type InkLine } from '../image/text-lines.ts';
import { INPUT_HEIGHT_PX, MAX_STEP_COUNT, type Network, STEP_WIDTH_PX } from '../network/network.ts';
import { decodeSteps, type Prediction } from './decode.ts';

export type TextImage = Pick<Segmentation, 'textImage' | 'textHeight'>;

/** Height of a line's ink in the network's input. */
const INK_HEIGHT_PX = 32;
const MARGIN_PX = 6;
/** The blurred edge of a letter extends this far beyond its ink. */
const HALO_PX = 3;
/** Attention is quadratic in the input's width, so a line is cut into pieces of at most this many times its height. */
const MAX_PIECE_ASPECT_RATIO = 22;

/** `stretch` is the factor by which the letters are widened for the network. */
export function recognizeLine(
  line: InkLine,
  { textImage: image, textHeight }: TextImage,
  network: Network,
  stretch: number,
): Prediction[] {
  const { pixels, getX } = createInput(line, image, textHeight, stretch);
  return decodeSteps(network.predict(pixels), getX);
}

/** Returns the network's input for `line`, and a function that gives the centre of each step in `image`. */
export function createInput(
  line: InkLine,
  image: GreyImage,
  textHeight: number,
  stretch: number,
): { pixels: Float32Array; getX(step: number): number } {
  // A line of short letters or of dashes is not enlarged beyond recognition.
  const scaleY = INK_HEIGHT_PX / Math.max(getHeight(line), 0.8 * textHeight);
  const maxInkWidth = MAX_STEP_COUNT * STEP_WIDTH_PX - 2 * MARGIN_PX;
  const scaleX = Math.min(stretch * scaleY, maxInkWidth / getWidth(line));
  const width = Math.ceil((getWidth(line) * scaleX + 2 * MARGIN_PX) / STEP_WIDTH_PX) * STEP_WIDTH_PX;
  const left = line.left - (width / scaleX - getWidth(line)) / 2;
  const top = getCentreY(line) - INPUT_HEIGHT_PX / scaleY / 2;
  const window = { left, top, right: left + width / scaleX, bottom: top + INPUT_HEIGHT_PX / scaleY };
  return {
    pixels: resampleLine(line, image, window, width),
    getX: (step) => left + ((step + 0.5) * STEP_WIDTH_PX) / scaleX,
  };
}

/** Cuts `line` at the widest gap near its middle, recursively. */
export function splitLongLine(line: InkLine): InkLine[] {
  if (getWidth(line) <= MAX_PIECE_ASPECT_RATIO * getHeight(line)) return [line];
  const components = line.components.toSorted((a, b) => a.left - b.left);
  let inkEnd = line.left;
  const gaps = components.flatMap((component, index) => {
    const width = component.left - inkEnd;
    inkEnd = Math.max(inkEnd, component.right);
    const position = (component.left - line.left) / getWidth(line);
    return position > 0.25 && position < 0.75 ? { index, width } : [];
  });
  const widest = minBy(gaps, ({ width }) => -width);
  if (!widest) return [line];
  return [components.slice(0, widest.index), components.slice(widest.index)].map(createInkLine).flatMap(splitLongLine);
}

/** Returns the network's input for `window`: the ink of `line` alone, without specks or neighbouring lines. */
function resampleLine(line: InkLine, image: GreyImage, window: Box, width: number): Float32Array {
  const [originX, originY] = [Math.floor(window.left), Math.floor(window.top)];
  const crop = createImage(Math.ceil(getWidth(window)) + 3, Math.ceil(getHeight(window)) + 3, WHITE_LEVEL);
  let darkest = WHITE_LEVEL - 1;
  for (const run of line.components.flatMap(({ runs }) => runs)) {
    const left = Math.max(0, originX, run.left - HALO_PX);
    const right = Math.min(image.width, originX + crop.width, run.right + HALO_PX);
    for (let y = Math.max(0, originY, run.y - HALO_PX); y <= Math.min(image.height - 1, run.y + HALO_PX); y++) {
      for (let x = left; x < right; x++) {
        const level = image.pixels[y * image.width + x]!;
        crop.pixels[(y - originY) * crop.width + x - originX] = level;
        if (level < darkest) darkest = level;
      }
    }
  }

  const [pitchX, pitchY] = [getWidth(window) / width, getHeight(window) / INPUT_HEIGHT_PX];
  const pixels = new Float32Array(width * INPUT_HEIGHT_PX);
  const gain = 2 / (WHITE_LEVEL - darkest) / 4;
  for (let y = 0; y < INPUT_HEIGHT_PX; y++) {
    for (let x = 0; x < width; x++) {
      const sourceX = window.left - originX + (x + 0.25) * pitchX - 0.5;
      const sourceY = window.top - originY + (y + 0.25) * pitchY - 0.5;
      const sum =
        interpolateLevel(crop, sourceX, sourceY) +
        interpolateLevel(crop, sourceX + pitchX / 2, sourceY) +
        interpolateLevel(crop, sourceX, sourceY + pitchY / 2) +
        interpolateLevel(crop, sourceX + pitchX / 2, sourceY + pitchY / 2);
      pixels[y * width + x] = (sum - 4 * darkest) * gain - 1;
    }
  }
  return pixels;
}

function interpolateLevel({ pixels, width }: GreyImage, x: number, y: number): number {
  const i = (y | 0) * width + (x | 0);
  const upper = pixels[i]! + (pixels[i + 1]! - pixels[i]!) * (x % 1);
  const lower = pixels[i + width]! + (pixels[i + width + 1]! - pixels[i + width]!) * (x % 1);
  return upper + (lower - upper) * (y % 1);
}
