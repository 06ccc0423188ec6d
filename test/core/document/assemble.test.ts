import { expect, it } from 'vitest';
import { resultSchema } from '../../../lib/core/model/result.ts';
import { buildPdf, createPage, drawImage, drawParagraph, drawRuledTable, drawText } from '../../pdf-builder/index.ts';
import { assemblePages, convertPdf, readPdfPages } from '../../pdf-builder/results.ts';

const scannedPage = createPage(drawImage({ x: 0, y: 0, width: 595, height: 842 }));
const prices = drawRuledTable([
  ['Item', 'Price'],
  ['Bolt', '1.20'],
]);

it('returns a result that matches the schema and omits empty optional keys', async () => {
  const result = await convertPdf(await buildPdf(createPage(prices)));
  expect(resultSchema.parse(result)).toEqual(result);
  expect(Object.keys(result.tables[0]).sort()).toEqual(['cells', 'headerRows', 'joins', 'notes', 'pages']);
  expect(Object.keys(result.tables[0].cells[0]).sort()).toEqual(['box', 'col', 'page', 'row', 'text', 'type']);
  expect(result.lines).toMatchObject([{ class: 'table', table: 0 }]);
});

it('returns boxes in the coordinates of the displayed page', async () => {
  const pdf = await buildPdf(
    createPage({ size: [800, 600], sideways: 90 }, drawText('Turned', { x: 100, y: 58, font: 'mono' })),
  );
  expect((await convertPdf(pdf)).lines[0].box).toEqual([540, 100, 550, 136]);
});

it.each([
  ['images', scannedPage],
  ['blank', createPage()],
])('fails if all pages are %s', async (_, onlyPage) => {
  await expect(convertPdf(await buildPdf(onlyPage))).rejects.toMatchObject({
    code: 'no-text-layer',
    message: expect.stringContaining('test.pdf'),
  });
});

it('fails if all text is unreadable', async () => {
  const [parsedPage] = await readPdfPages(await buildPdf(createPage(drawParagraph('Some words'))));
  const lines = parsedPage.lines.map((line) => ({ ...line, text: '\ufffd\ufffd\ufffd\ufffd 1' }));
  const warnings = [{ code: 'unreadable-text', page: 1, message: '' }];
  expect(() => assemblePages([{ ...parsedPage, lines, warnings }])).toThrow(/fonts/);
});

it('is incomplete with an image-only page among text pages', async () => {
  const result = await convertPdf(await buildPdf(createPage(prices), scannedPage));
  expect(result).toMatchObject({ complete: false, warnings: [{ code: 'no-text-layer', page: 2 }] });
});

it('is incomplete if some text is unreadable', async () => {
  const [parsedPage] = await readPdfPages(await buildPdf(createPage(prices)));
  const warnings = [{ code: 'unreadable-text', page: 1, message: '' }];
  expect(assemblePages([{ ...parsedPage, warnings }]).complete).toBe(false);
});

it('is incomplete if one page failed, and throws if all pages failed', async () => {
  const [parsedPage, blankPage] = await readPdfPages(await buildPdf(createPage(prices), createPage()));
  const failedPage = { ...blankPage, complete: false, warnings: [{ code: 'resource-limit', page: 2, message: '' }] };
  expect(assemblePages([parsedPage, failedPage])).toMatchObject({ complete: false, warnings: failedPage.warnings });
  expect(() => assemblePages([failedPage])).toThrow(expect.objectContaining({ code: 'resource-limit' }));
});

it('returns the same rows on each iteration', async () => {
  const createTablePage = (cells) => createPage(drawRuledTable(cells, { widths: [60, 100] }));
  const pdf = await buildPdf(
    createTablePage([
      ['No', 'Item'],
      ['1', 'Hex bolt,'],
    ]),
    createTablePage([
      ['', 'zinc plated'],
      ['2', 'Washer'],
    ]),
  );
  const [logicalTable] = assemblePages(await readPdfPages(pdf)).tables;
  const getRowTexts = () => [...logicalTable.rows()].map(({ cells }) => cells.map((cell) => cell.text).join('|'));
  expect([getRowTexts(), getRowTexts()]).toEqual(new Array(2).fill(['No|Item', '1|Hex bolt, zinc plated', '2|Washer']));
});
