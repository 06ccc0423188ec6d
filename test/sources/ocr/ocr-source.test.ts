import { PDFDocument, PDFName, PDFNumber } from '@cantoo/pdf-lib';
import { describe, expect, it } from 'vitest';
import { createImage, type GreyImage } from '../../../lib/sources/ocr/image/grey-image.ts';
import { buildPdf, createPage, drawParagraph, drawRectangle, drawTable, drawText } from '../../pdf-builder/index.ts';
import { convertPdf, getRows } from '../../pdf-builder/results.ts';
import { drawGreyImage, scanPage, scanPdf } from '../../pdf-builder/scan.ts';

const ROWS = [
  ['Region', 'Rate', 'Sales'],
  ['North', '67.9', '1,204'],
  ['South', '12.5', '3,816'],
  ['West', '40.2', '2,590'],
];
const SMALL_PAGE = { size: [200, 90], margin: 8 } as const;
const TABLE_STYLE = { align: ['left', 'right', 'right'], widths: [70, 50, 60] } as const;
const tablePdf = await buildPdf(createPage(SMALL_PAGE, drawTable(ROWS, { ...TABLE_STYLE, ruling: 'grid' })));

async function addImage(pdf: Uint8Array, image: GreyImage, position = {}): Promise<Uint8Array> {
  const document = await PDFDocument.load(pdf);
  drawGreyImage(document, 0, image, position);
  return document.save();
}

const buildTextPageWith = async (image: GreyImage) =>
  addImage(await buildPdf(createPage(drawParagraph('Sales rose in every region.'))), image, { x: 56, y: 120 });

describe('an image in a text page', () => {
  it('is read if it shows a table', async () => {
    const result = await convertPdf(await buildTextPageWith(await scanPage(tablePdf)), { ocr: 'auto' });
    expect(getRows(result)).toEqual(ROWS);
    expect(result).toMatchObject({
      complete: true,
      ocrPages: [1],
      lines: [{ text: 'Sales rose in every region.' }, {}],
    });
  });

  it('is reported as unread if it shows a table and OCR is off', async () => {
    const result = await convertPdf(await buildTextPageWith(await scanPage(tablePdf)), { ocr: 'off' });
    expect(result).toMatchObject({ complete: false, tables: [], warnings: [{ code: 'unread-image', page: 1 }] });
  });

  const bars = [10, 20, 30, 40].flatMap((value, i) => [
    drawRectangle({ x: 50 + 45 * i, y: 130 - 2.5 * value, width: 25, height: 2.5 * value, fill: 0x4060a0 }),
    drawText(String(value), { x: 20, y: 133 - 2.5 * value, size: 8 }),
    drawText(String(2021 + i), { x: 52 + 45 * i, y: 142, size: 8 }),
  ]);
  it.each([
    ['a chart', async () => scanPage(await buildPdf(createPage({ size: [250, 160] }, ...bars)))],
    ['a logo', async () => scanPage(await buildPdf(createPage(SMALL_PAGE, drawParagraph('ACME', { size: 40 }))))],
    [
      'a photo',
      async () => ({ ...createImage(600, 400), pixels: createImage(600, 400).pixels.map((_, i) => i / 940) }),
    ],
  ])('adds no text if it is %s', async (_, createPicture) => {
    const result = await convertPdf(await buildTextPageWith(await createPicture()), { ocr: 'auto' });
    expect(result).toMatchObject({
      complete: true,
      ocrPages: undefined,
      lines: [{ text: 'Sales rose in every region.' }],
    });
  });

  it('is refused above 100 megapixels', async () => {
    const document = await PDFDocument.load(await buildTextPageWith(createImage(600, 400)));
    for (const [, { dict }] of document.context.enumerateIndirectObjects())
      for (const key of ['Width', 'Height'])
        if (dict?.has?.(PDFName.of(key))) dict.set(PDFName.of(key), PDFNumber.of(10_001));
    const result = await convertPdf(await document.save(), { ocr: 'auto' });
    expect(result).toMatchObject({ complete: false, warnings: [{ code: 'image-too-large', page: 1 }] });
  });
});

describe('a scan with the text layer of another OCR program', async () => {
  const misread = ROWS.with(1, ['North', '679', '1,204']).with(3, ['West', '40.2', '2,690']);
  const layer = await buildPdf(createPage(SMALL_PAGE, drawTable(misread, { ...TABLE_STYLE, invisible: true })));
  const pdf = await addImage(layer, await scanPage(tablePdf));

  it('has its numbers corrected from the pixels', async () => {
    expect(getRows(await convertPdf(pdf, { ocr: 'auto' }))).toEqual(ROWS);
  });

  it('keeps a number of an unusual format as text if OCR is off', async () => {
    const { tables, warnings } = await convertPdf(pdf, { ocr: 'off' });
    expect(tables[0].cells.filter((cell) => cell.uncertain)).toMatchObject([{ text: '679', type: 'text' }]);
    expect(warnings).toMatchObject([{ code: 'uncertain-number', table: 0, col: 1 }]);
  });
});

it('ignores the text layer if OCR is forced', async () => {
  const layer = await buildPdf(createPage(SMALL_PAGE, drawParagraph('Stale text', { invisible: true })));
  const result = await convertPdf(await addImage(layer, await scanPage(tablePdf)), { ocr: 'force' });
  expect([getRows(result), result.lines.length]).toEqual([ROWS, 1]);
});

it('takes a blank scanned page for read', async () => {
  const pdf = await buildPdf(createPage(SMALL_PAGE, drawParagraph('Cover letter')), createPage(SMALL_PAGE));
  expect(await convertPdf(await scanPdf(pdf, { noise: 10 }), { ocr: 'auto' })).toMatchObject({
    complete: true,
    ocrPages: [1, 2],
  });
});

it('refuses a scan if OCR is off', async () => {
  await expect(convertPdf(await scanPdf(tablePdf), { ocr: 'off' })).rejects.toMatchObject({ code: 'no-text-layer' });
});
