import { describe, expect, it } from 'vitest';
import { drawChoice, drawTextInput } from '../../pdf-builder/form.ts';
import {
  buildPdf,
  createPage,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawTable,
  drawText,
} from '../../pdf-builder/index.ts';
import { convertPdf, getRows } from '../../pdf-builder/results.ts';
import { type ScanSetup, scanPdf } from '../../pdf-builder/scan.ts';

const ROWS = [
  ['Item', 'Change', 'Amount'],
  ['Hex bolt', '67.9', '1,204.50'],
  ['Washer', '-0.4', '-38.15'],
  ['Spring pin', '11.0', '12,000.00'],
];
const TABLE_STYLE = { align: ['left', 'right', 'right'], widths: [90, 60, 70] } as const;
const createSmallPage = (...blocks) => createPage({ size: [280, 130], margin: 24 }, ...blocks);
const tablePdf = await buildPdf(createSmallPage(drawRuledTable(ROWS, TABLE_STYLE)));

const convertScan = async (pdf: Uint8Array, setup: ScanSetup = {}) =>
  convertPdf(await scanPdf(pdf, setup), { ocr: 'auto' });

describe('a scanned table', () => {
  it.each<ScanSetup>([
    { skew: 1.5, noise: 20 },
    { skew: -3, dpi: 300, noise: 40, bilevel: true },
    { rotation: 90, skew: 0.5 },
    { rotation: 180 },
  ])('keeps its cells, separators and signs (%o)', async (setup) => {
    const result = await convertScan(tablePdf, setup);
    expect(getRows(result)).toEqual(ROWS);
    const numbers = result.tables[0].cells.filter(({ type }) => type === 'number');
    expect(numbers.map(({ value }) => value)).toEqual([67.9, 1204.5, -0.4, -38.15, 11, 12_000]);
    for (const { confidence } of numbers) expect(confidence).toBeGreaterThan(0.5);
    expect(result).toMatchObject({ complete: true, ocrPages: [1], warnings: [] });
  });

  it('is found without rules, in a monospaced font', async () => {
    const pdf = await buildPdf(createSmallPage(drawTable(ROWS, { ...TABLE_STYLE, ruling: 'none', font: 'mono' })));
    expect(getRows(await convertScan(pdf, { skew: 1, noise: 10 }))).toEqual(ROWS);
  });

  it('has its white text on dark shading', async () => {
    const header = ROWS[0].map((text) => ({ text, bold: true, colour: 0xffffff, fill: 0x203060 }));
    const pdf = await buildPdf(createSmallPage(drawRuledTable([header, ...ROWS.slice(1)], TABLE_STYLE)));
    expect(getRows(await convertScan(pdf, { skew: 1, noise: 10 }))).toEqual(ROWS);
  });

  it('has boxes on the page as displayed', async () => {
    const getCentre = ({ tables }) => {
      const [left, top, right, bottom] = tables[0].cells.at(-1).box;
      return [(left + right) / 2 - 140, (top + bottom) / 2 - 65];
    };
    const [x, y] = getCentre(await convertPdf(tablePdf));
    const [sin, cos] = [Math.sin(Math.PI / 45), Math.cos(Math.PI / 45)];
    const [actualX, actualY] = getCentre(await convertScan(tablePdf, { skew: 4 }));
    expect(Math.hypot(actualX - (x * cos - y * sin), actualY - (x * sin + y * cos))).toBeLessThan(1);
  });
});

it.each(['Größe, Gebühr und Übertrag: 12,50 €', 'Société française, reçu à côté', 'Año, dirección y crédito: £35.10'])(
  'reads the accents and signs of "%s"',
  async (text) => {
    const pdf = await buildPdf(createPage({ size: [280, 64], margin: 20 }, drawParagraph(text, { size: 11 })));
    expect((await convertScan(pdf, { noise: 10 })).lines.map((line) => line.text)).toEqual([text]);
  },
);

it('reads a line that is turned by a right angle', async () => {
  const blocks = [
    drawParagraph('Rainfall by month', { indent: 4 }),
    drawText('Millimetres', { x: 30, y: 110, angle: 270 }),
  ];
  const { lines } = await convertScan(await buildPdf(createSmallPage(...blocks)));
  expect(lines.map(({ text }) => text).sort()).toEqual(['Millimetres', 'Rainfall by month']);
});

it('gives the fields of a scanned German form', async () => {
  const pdf = await buildPdf(
    createPage(
      { size: [420, 280], margin: 30 },
      drawHeading('Angaben zur Person'),
      drawTextInput('Straße und Hausnummer', { look: 'box' }),
      drawTextInput('Staatsangehörigkeit', { look: 'box' }),
      drawTextInput('Tätigkeit', { look: 'underline', place: 'left' }),
      drawChoice('Gebühr bezahlt?', ['ja', 'nein'], { ticked: ['ja'] }),
    ),
  );
  expect((await convertScan(pdf, { skew: 0.8, noise: 15 })).fields).toMatchObject([
    { label: 'Straße und Hausnummer', type: 'text' },
    { label: 'Staatsangehörigkeit', type: 'text' },
    { label: 'Tätigkeit', type: 'text' },
    { label: 'Gebühr bezahlt?', type: 'choice', options: ['ja', 'nein'], ticked: ['ja'] },
  ]);
});
