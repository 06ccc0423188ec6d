import { deflateSync } from 'node:zlib';
import { degrees, PDFDocument, PDFName } from '@cantoo/pdf-lib';
import type { Rotation } from '../../lib/core/geometry/box.ts';
import { type Block, drawStack, MARGIN_PT } from './blocks.ts';
import { Canvas } from './canvas.ts';
import { Fonts } from './fonts.ts';

export const A4 = [595, 842] as const;
export const A4_LANDSCAPE = [842, 595] as const;

export interface PageSetup {
  /** Width and height of the drawing area, before any rotation. */
  readonly size?: readonly [number, number];
  readonly margin?: number;
  /** The page's /Rotate. The content is stored with the inverse rotation, so it is displayed unrotated. */
  readonly rotate?: Rotation;
  /** Clockwise rotation of the content on the displayed page, in degrees. */
  readonly sideways?: Rotation;
  /** Width in points of the border that the crop box hides on each side. */
  readonly crop?: number;
}

export interface PageSpec extends PageSetup {
  readonly blocks: readonly Block[];
}

export interface PdfSetup {
  /** An empty string produces an encrypted file that opens without a password. */
  readonly password?: string;
}

/** Creates a page from blocks, optionally preceded by a `PageSetup`. */
export function createPage(...content: [PageSetup, ...Block[]] | Block[]): PageSpec {
  const setup = content.find((item) => typeof item !== 'function');
  return { ...setup, blocks: content.filter((item) => typeof item === 'function') };
}

export function buildPdf(...pages: PageSpec[]): Promise<Uint8Array> {
  return buildPdfWithSetup({}, pages);
}

export async function buildPdfWithSetup({ password }: PdfSetup, pages: Iterable<PageSpec>): Promise<Uint8Array> {
  const document = await PDFDocument.create({ updateMetadata: false });
  const fonts = new Fonts(document);
  for (const spec of pages) drawPage(document, fonts, spec);
  const resources = Object.entries(fonts.getResources());
  for (const { node } of document.getPages()) {
    for (const [name, font] of resources) node.setFontDictionary(PDFName.of(name), font);
  }
  if (password !== undefined) document.encrypt({ userPassword: password, ownerPassword: `owner of ${password}` });
  return document.save({ objectsPerTick: Infinity });
}

function drawPage(document: PDFDocument, fonts: Fonts, spec: PageSpec): void {
  const { size: [width, height] = A4, margin = MARGIN_PT, rotate = 0, sideways = 0, crop = 0, blocks } = spec;
  const rotation = (sideways - rotate + 360) % 360;
  const [pageWidth, pageHeight] = rotation % 180 ? [height, width] : [width, height];
  const pdfPage = document.addPage([pageWidth + 2 * crop, pageHeight + 2 * crop]);
  pdfPage.setRotation(degrees(rotate));
  if (crop) pdfPage.setCropBox(crop, crop, pageWidth, pageHeight);

  // The stream is added before it is filled, so that content drawn by pdf-lib is painted over it.
  const content = document.context.nextRef();
  pdfPage.node.addContentStream(content);
  const canvas = new Canvas(fonts, width, height, pdfPage, document);
  const usedHeight = drawStack(...blocks)(canvas, { x: margin, y: margin, width: width - 2 * margin });
  if (margin + usedHeight > height)
    throw new Error(`The blocks overflow the bottom of page ${document.getPageCount()}.`);

  const matrix = {
    0: '1 0 0 1 0 0',
    90: `0 -1 1 0 0 ${width}`,
    180: `-1 0 0 -1 ${width} ${height}`,
    270: `0 1 -1 0 ${height} 0`,
  };
  const operators = [`q 1 0 0 1 ${crop} ${crop} cm ${matrix[rotation]} cm`, ...canvas.operators, 'Q'].join('\n');
  const stream = document.context.stream(deflateSync(operators, { level: 1 }), { Filter: 'FlateDecode' });
  document.context.assign(content, stream);
}
