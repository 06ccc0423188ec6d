import { deflateSync } from 'node:zlib';
import { drawImage, PDFDocument } from '@cantoo/pdf-lib';
import type { Rotation } from '../../lib/core/geometry/box.ts';
import { type GreyImage, rotateImage } from '../../lib/sources/ocr/image/grey-image.ts';
import { deskew } from '../../lib/sources/ocr/image/skew.ts';
import { openRenderer } from '../../lib/sources/ocr/renderer.ts';

export interface ScanSetup {
  readonly dpi?: number;
  /** Clockwise, in degrees. */
  readonly skew?: number;
  readonly rotation?: Rotation;
  /** The amplitude of uniform noise, in grey levels. */
  readonly noise?: number;
  /** Whether the scan is black and white only. */
  readonly bilevel?: boolean;
}

/** Returns the first page of `pdf` as a scanner sees it. */
export async function scanPage(pdf: Uint8Array, setup: ScanSetup = {}, number = 1): Promise<GreyImage> {
  const { dpi = 200, skew = 0, rotation = 0, noise = 0, bilevel } = setup;
  const { width, height } = (await PDFDocument.load(pdf)).getPage(number - 1).getSize();
  using renderer = await openRenderer(pdf);
  const page = renderer.render({ number, width, height }, { left: 0, top: 0, right: width, bottom: height }, dpi / 72);
  const image = rotateImage(deskew(page, -skew, 255), rotation);
  let seed = number;
  const pixels = image.pixels.map((level) => {
    seed = (seed * 48271) % 0x7fffffff;
    const noisy = 10 + 0.9 * level + noise * (seed / 0x3fffffff - 1);
    return bilevel ? (noisy < 150 ? 0 : 255) : Math.max(0, Math.min(255, noisy));
  });
  return { ...image, pixels };
}

/** Draws `image` on page `pageIndex` of `document`. `y` is the distance of its top from the top of the page. */
export function drawGreyImage(
  document: PDFDocument,
  pageIndex: number,
  image: GreyImage,
  { x = 0, y = 0, dpi = 200 },
): void {
  const page = document.getPage(pageIndex);
  const stream = document.context.stream(deflateSync(image.pixels, { level: 1 }), {
    Subtype: 'Image',
    Width: image.width,
    Height: image.height,
    ColorSpace: 'DeviceGray',
    BitsPerComponent: 8,
    Filter: 'FlateDecode',
  });
  const [width, height] = [(image.width * 72) / dpi, (image.height * 72) / dpi];
  const none = { type: 'degrees', angle: 0 };
  const placement = { x, y: page.getHeight() - y - height, width, height, rotate: none, xSkew: none, ySkew: none };
  page.pushOperators(...drawImage(page.node.newXObject('Scan', document.context.register(stream)), placement));
}

/** Returns a PDF that has only an image of each page of `pdf`. */
export async function scanPdf(pdf: Uint8Array, setup: ScanSetup = {}): Promise<Uint8Array> {
  const { dpi = 200 } = setup;
  const document = await PDFDocument.create({ updateMetadata: false });
  for (const index of (await PDFDocument.load(pdf)).getPageIndices()) {
    const image = await scanPage(pdf, setup, index + 1);
    document.addPage([(image.width * 72) / dpi, (image.height * 72) / dpi]);
    drawGreyImage(document, index, image, { dpi });
  }
  return document.save();
}
