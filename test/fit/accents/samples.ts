import { groupAdjacent } from '../../../lib/core/collections/arrays.ts';
import { containsCentre, expandBox, getBoundingBox, getCentreX, getWidth } from '../../../lib/core/geometry/box.ts';
import type { Glyph } from '../../../lib/core/model/page-content.ts';
import { computeInkThreshold } from '../../../lib/sources/ocr/image/background.ts';
import { connectRuns, findRuns } from '../../../lib/sources/ocr/image/components.ts';
import { createImage, type GreyImage, scaleBox } from '../../../lib/sources/ocr/image/grey-image.ts';
import { createInkLine } from '../../../lib/sources/ocr/image/text-lines.ts';
import { openRenderer } from '../../../lib/sources/ocr/renderer.ts';
import { createInput } from '../../../lib/sources/ocr/text/recognize-line.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import { buildPdf, createPage, drawParagraph } from '../../pdf-builder/index.ts';
import type { Random } from '../random.ts';

/** The network's input for a few characters. */
export interface Sample {
  readonly pixels: Float32Array;
  /** For each step, the extra character at it, '' for none, or undefined at the edge of an extra character. */
  readonly labels: readonly (string | undefined)[];
}

const SCALE = 300 / 72;
const WINDOW_GLYPH_COUNT = 9;
/** The fraction of a glyph's width, around its centre, whose steps have its label. */
const CORE_RATIO = 0.6;

/** Returns a PDF of random words in the standard fonts, in which a third of the characters are of `alphabet`. */
export function generatePdf(alphabet: string, random: Random): Promise<Uint8Array> {
  const plainAlphabets = ['aeiouaeiouncsabcdefghijklmnopqrstuvwxyz', 'AEOUNCBSDFGHIKLMPRTVWZ', '01234567896,.$%-/(@&'];
  const pickCharacter = (): string =>
    random.pick(...random.pick(alphabet, alphabet, alphabet, ...Array(3).fill(plainAlphabets[0]), ...plainAlphabets));
  const lines = random.repeat(36, 36, () =>
    drawParagraph(random.repeat(2, 2, () => random.repeat(3, 5, pickCharacter).join('')).join(' '), {
      font: random.pick('sans', 'sans', 'serif', 'serif', 'mono'),
      bold: random.chance(0.3),
      italic: random.chance(0.2),
      size: random.number(7.5, 12),
    }),
  );
  return buildPdf(createPage({ size: [160, 1000], margin: 10 }, ...lines));
}

/** Yields up to `count` samples from the first page of `bytes`. Two in three have a character of `alphabet`. */
export async function* samplePdf(
  bytes: Uint8Array,
  alphabet: string,
  count: number,
  random: Random,
): AsyncGenerator<Sample> {
  using pdf = await openPdf(bytes, { name: '' });
  using renderer = await openRenderer(bytes);
  const page = await pdf.draw(1);
  const windows = groupAdjacent(
    page.glyphs.filter(({ angle, size, colour }) => angle === 0 && size >= 6.5 && size < 20 && colour < 0x404040),
    (a, b, group) =>
      group.length < WINDOW_GLYPH_COUNT && a.top === b.top && b.left > a.left && b.left - a.right < a.size / 2,
  )
    .filter((glyphs) => glyphs.length > 2 && !/\ufffd|[._ ]{3}/.test(glyphs.map(({ text }) => text).join('')))
    .map((glyphs) => ({ glyphs, order: random.number() }))
    .sort((a, b) => a.order - b.order)
    .map(({ glyphs }) => glyphs);
  const hasExtra = (glyphs: readonly Glyph[]): boolean => glyphs.some(({ text }) => alphabet.includes(text));
  const positives = windows.filter(hasExtra).slice(0, (2 * count) / 3);
  for (const glyphs of [...positives, ...windows.filter((window) => !hasExtra(window)).slice(0, count / 3)]) {
    const region = expandBox(getBoundingBox(glyphs), 0, 0.2 * glyphs[0].size);
    const image = degradeImage(renderer.render(page, region, SCALE), random);
    const boxes = glyphs.map(({ left, top, right, bottom }) =>
      scaleBox(
        { left: left - region.left, top: top - region.top, right: right - region.left, bottom: bottom - region.top },
        SCALE,
      ),
    );
    const bounds = expandBox(getBoundingBox(boxes), 0, 0.08 * SCALE * glyphs[0].size);
    const ink = connectRuns(findRuns(image, computeInkThreshold(image))).filter(
      (component) =>
        component.area > 4 && containsCentre(bounds, component) && component.top > 0 && component.bottom < image.height,
    );
    if (ink.length < glyphs.length / 3) continue;
    // A longer line is higher than these few characters, since it has both ascenders and descenders.
    const line = {
      ...createInkLine(ink),
      ...(random.chance(0.6) && { top: bounds.top + 3, bottom: bounds.bottom - 3 }),
    };
    const { pixels, getX } = createInput(line, image, 0.72 * SCALE * glyphs[0].size, random.number(0.8, 1.3));
    const stepWidth = getX(1) - getX(0);
    const labels = Array.from({ length: pixels.length / 48 / 8 }, (_, step) => {
      let label: string | undefined = '';
      for (const [i, { text }] of glyphs.entries()) {
        const distance = Math.abs(getX(step) - getCentreX(boxes[i]));
        if (!alphabet.includes(text)) continue;
        if (distance <= Math.max(CORE_RATIO * getWidth(boxes[i]), stepWidth) / 2) return text;
        if (distance <= getWidth(boxes[i]) / 2) label = undefined;
      }
      return label;
    });
    yield { pixels, labels };
  }
}

/** Blurs `image`, adds noise, and for every third one applies a threshold, which thins or thickens its strokes. */
function degradeImage({ pixels, width, height }: GreyImage, random: Random): GreyImage {
  const result = createImage(width, height, 255);
  const [blur, noise, threshold] = [
    random.number(0, 1),
    random.number(0, 25),
    random.chance(0.33) && random.number(115, 185),
  ];
  for (let i = width + 1; i < pixels.length - width - 1; i++) {
    let sum = 0;
    for (const row of [i - width, i, i + width]) sum += pixels[row - 1] + pixels[row] + pixels[row + 1];
    const level = (1 - blur) * pixels[i] + (blur * sum) / 9 + random.number(-noise, noise);
    result.pixels[i] = threshold ? (level < threshold ? 0 : 255) : Math.max(0, Math.min(255, level));
  }
  return result;
}
