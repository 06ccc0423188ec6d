import { expect, it } from 'vitest';
import {
  buildPdf,
  createPage,
  drawAt,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawRunningFooter,
  drawRunningHeader,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows } from '../../../pdf-builder/results.ts';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Damson'];
const drawBody = (index) =>
  drawAt(
    { y: 160 },
    drawRuledTable(
      [
        ['Tree', 'Height'],
        [NAMES[index], `${10 + 3 * index}`],
      ],
      { widths: [100, 80], headerRows: 1 },
    ),
  );
const EXPECTED_ROWS = [['Tree', 'Height'], ...NAMES.map((name, index) => [name, `${10 + 3 * index}`])];

const convertWithBlocks = async (createBlocks) =>
  convertPdf(await buildPdf(...NAMES.map((_, index) => createPage(drawBody(index), ...createBlocks(index + 1)))));
const getLineClasses = (result) => new Set(result.lines.map((line) => line.class));

it.each([
  ['a running header', () => [drawRunningHeader('Survey of the park')]],
  [
    'running headers that differ on odd and even pages',
    (pageNumber) => [
      pageNumber % 2 ? drawRunningHeader('Survey', { align: 'right' }) : drawRunningHeader('Parks Department'),
    ],
  ],
  [
    'a running header with an offset page number',
    (pageNumber) => [drawRunningHeader(`Annual report 2024 · ${pageNumber + 40}`)],
  ],

  ['page numbers without a label', (pageNumber) => [drawRunningFooter(`- ${pageNumber} -`)]],
  ['German page numbers', (pageNumber) => [drawRunningFooter(`Seite ${pageNumber} von 4`)]],
  ['Chinese page numbers', (pageNumber) => [drawRunningFooter(`第 ${pageNumber} 页 共 4 页`)]],
  [
    'a small ruled table',
    (pageNumber) => [
      drawAt(
        { y: 20 },
        drawRuledTable(
          [
            ['Parks Department', 'Form 12', `Page ${pageNumber}`],
            ['Survey', 'Issue B', '2024-05-01'],
          ],
          { size: 8 },
        ),
      ),
    ],
  ],
])('classifies %s as furniture', async (_, createBlocks) => {
  const result = await convertWithBlocks(createBlocks);
  expect(getRows(result)).toEqual(EXPECTED_ROWS);
  expect(getLineClasses(result)).toEqual(new Set(['furniture', 'table']));
});

it('classifies a changing header beside the page number as furniture, and starts a new table where it changes', async () => {
  const result = await convertWithBlocks((pageNumber) => [
    drawRunningHeader(pageNumber < 3 ? 'North park' : 'South park'),
    drawRunningHeader(`${pageNumber}`, { align: 'right' }),
  ]);
  expect(result.tables.map((table) => table.pages)).toEqual([
    [1, 2],
    [3, 4],
  ]);
  expect(getLineClasses(result)).toEqual(new Set(['furniture', 'table']));
});

it('keeps the first occurrence of a repeated title as content', async () => {
  const { lines } = await convertWithBlocks(() => [drawAt({ y: 80 }, drawHeading('Trees of the park'))]);
  const titles = lines.filter((line) => line.text === 'Trees of the park');
  expect(titles.map((line) => line.class === 'furniture')).toEqual([false, true, true, true]);
});

it('keeps text that recurs in the page body as content', async () => {
  const pdf = await buildPdf(
    ...NAMES.map((name) =>
      createPage(drawParagraph(`About the ${name}`), drawAt({ y: 300 }, drawParagraph('Not applicable.'))),
    ),
  );
  expect(getLineClasses(await convertPdf(pdf))).not.toContain('furniture');
});
