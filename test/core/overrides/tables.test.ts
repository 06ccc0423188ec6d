import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { getPageOptions } from '../../../lib/core/model/page-options.ts';
import { readPage } from '../../../lib/core/read-page.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import {
  buildPdf,
  createPage,
  drawAt,
  drawParagraph,
  drawRuledTable,
  drawRunningHeader,
  drawTable,
  drawText,
} from '../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../pdf-builder/results.ts';
import { findCell, getUnmatchedKeys, PAGE_SETUPS, PRICE_ROWS } from './fixtures.ts';

const WHOLE_PAGE = [0, 0, 842, 842];
const PROSE =
  'The committee met in March and agreed to publish the prices of all fasteners in its annual report. '.repeat(6);

/** Columns start at x = 56, 156 and 236. Rows start at y = 56, and are 18 pt high. */
const STYLE = { widths: [100, 80, 80], headerRows: 1 };

const convertWith = (pdf, ...tables) =>
  convertPdf(pdf, { overrides: { tables: tables.map((table) => ({ pages: '1', ...table })) } });
const getTableBox = (result) => result.lines.find((line) => line.class === 'table').box;
const getSpans = ({ tables }) =>
  tables[0].cells
    .filter((cell) => cell.rowSpan || cell.colSpan)
    .map(({ text, rowSpan = 1, colSpan = 1 }) => [text, rowSpan, colSpan]);

describe.each(['grid', 'header'])('a table with the ruling %s', (ruling) => {
  const buildTablePdf = (setup = {}) => buildPdf(createPage(setup, drawTable(PRICE_ROWS, { ...STYLE, ruling })));

  it('is unchanged by an override with its own box', async () => {
    const pdf = await buildTablePdf();
    const original = await convertPdf(pdf);
    expect(await convertWith(pdf, { box: getTableBox(original) })).toEqual(original);
  });

  it.each(PAGE_SETUPS)('takes column edges from the boxes of its cells on a page with %o', async (setup) => {
    const pdf = await buildTablePdf(setup);
    const original = await convertPdf(pdf);
    const leftSide = { 90: 1, 180: 2, 270: 3 }[setup.sideways] ?? 0;
    const result = await convertWith(pdf, {
      box: getTableBox(original),
      columns: [findCell(original, 'Price').box[leftSide]],
    });
    expect(getRows(result)).toEqual(PRICE_ROWS.map(([item, count, price]) => [`${item} ${count}`, price]));
    expect(findCell(result, '310.00').value).toBe(310);
  });

  it('is split at a column edge between two words, and may have an empty column', async () => {
    const result = await convertWith(await buildTablePdf(), { box: [20, 50, 400, 150], columns: [236, 40, 85, 156] });
    expect(getRows(result).slice(0, 4)).toEqual([
      ['', 'Item', '', 'Count', 'Price'],
      ['', 'Hex', 'bolt', '12', '1,200.50'],
      ['', 'Washer', '', '40', '310.00'],
      ['', 'Wing', 'nut', '7', '89.50'],
    ]);
  });

  it.each([
    [0, 0],
    [2, 2],
    [9, 5],
  ])('takes headerRows %i as %i', async (headerRows, expectedCount) => {
    const result = await convertWith(await buildTablePdf(), { box: WHOLE_PAGE, headerRows });
    expect([getRows(result), result.tables[0].headerRows]).toEqual([PRICE_ROWS, expectedCount]);
  });

  it('is reduced to the box, and its other text becomes lines', async () => {
    const result = await convertWith(await buildTablePdf(), { box: [50, 50, 400, 128] });
    expect(getRows(result)).toEqual(PRICE_ROWS.slice(0, 4));
    expect(result.lines.map(({ text }) => text).join(' ')).toContain('Rivet');
  });

  it('keeps the rows outside a forced box as another table', async () => {
    const rows = [...PRICE_ROWS, ...PRICE_ROWS.map((row) => row.with(0, `${row[0]} B`))];
    const pdf = await buildPdf(createPage(drawTable(rows, { ...STYLE, ruling })));
    expect(getTables(await convertWith(pdf, { box: [50, 50, 400, 146] }))).toEqual([rows.slice(0, 5), rows.slice(5)]);
  });

  it.each([{}, { rotate: 90 }, { sideways: 270 }])('is removed on a page with %o', async (setup) => {
    const pdf = await buildTablePdf(setup);
    const result = await convertWith(pdf, { box: getTableBox(await convertPdf(pdf)), remove: true });
    expect([result.tables, result.warnings]).toEqual([[], []]);
    expect(
      result.lines
        .map(({ text }) => text)
        .join(' ')
        .split(' ')
        .sort(),
    ).toEqual(PRICE_ROWS.flat().join(' ').split(' ').sort());
  });
});

describe('a ruled grid with merged cells', async () => {
  const rows = [
    [
      { text: 'Region', rowSpan: 2 },
      { text: 'Sales by year', colSpan: 2 },
    ],
    ['2023', '2024'],
    ['North\nand islands', '120', '135'],
    ['South', '98', '101'],
  ];
  const pdf = await buildPdf(
    createPage(
      drawText('Units', { x: 62, y: 95 }),
      drawAt({ y: 100 }, drawRuledTable(rows, STYLE)),
      drawText('Estimated', { x: 62, y: 198 }),
    ),
  );
  const expectedRows = [
    ['Region', 'Sales by year', ''],
    ['', '2023', '2024'],
    ['North and islands', '120', '135'],
    ['South', '98', '101'],
  ];
  const expectedSpans = [
    ['Region', 2, 1],
    ['Sales by year', 1, 2],
  ];

  it('keeps its rows and spans, and gains a row for each other line in the box', async () => {
    const result = await convertWith(pdf, { box: WHOLE_PAGE });
    expect(getRows(result)).toEqual([['Units', '', ''], ...expectedRows, ['Estimated', '', '']]);
    expect(getSpans(result)).toEqual(expectedSpans);
  });

  it('keeps them in a box that cuts off its outer borders', async () => {
    const result = await convertWith(pdf, { box: [59, 103, 300, 181] });
    expect([getRows(result), getSpans(result)]).toEqual([expectedRows, expectedSpans]);
  });

  it('keeps them if a column edge is moved', async () => {
    const result = await convertWith(pdf, { box: [50, 99, 320, 186], columns: [150, 220] });
    expect([getRows(result), getSpans(result)]).toEqual([expectedRows, expectedSpans]);
  });
});

it('keeps a currency sign with its amount if a column edge passes between them', async () => {
  const rows = PRICE_ROWS.slice(1).map(([item, count, price]) => [item, count, { text: price, prefix: '$' }]);
  const pdf = await buildPdf(createPage(drawTable(rows, { widths: STYLE.widths })));
  const result = await convertWith(pdf, { box: WHOLE_PAGE, columns: [140, 252], headerRows: 0 });
  expect(getRows(result)[1]).toEqual(['Washer', '40', '$ 310.00']);
});

it('makes a table of lines that have only spaces between their columns', async () => {
  const rows = [
    ['A1', 'bolt', '12.50'],
    ['B2', 'nuts', '13.75'],
  ];
  const pdf = await buildPdf(
    createPage(...rows.map((row, index) => drawText(row.join(' '), { x: 100, y: 100 + 12 * index, font: 'mono' }))),
  );
  expect((await convertPdf(pdf)).tables).toEqual([]);
  const result = await convertWith(pdf, { box: [90, 80, 200, 120], columns: [115, 145], headerRows: 0 });
  expect(getRows(result)).toEqual(rows);
  expect(findCell(result, '13.75').value).toBe(13.75);
});

it('forces a table that is rotated among unrotated text, and corrects its cells', async () => {
  const texts = PRICE_ROWS.flatMap((row, index) =>
    row.map((text, col) => drawText(text, { x: 100 + 16 * index, y: 700 - 90 * col, angle: 270 })),
  );
  const pdf = await buildPdf(createPage(drawParagraph(PROSE), ...texts));
  const tables = [{ pages: '1', box: [80, 450, 180, 710], columns: [530] }];
  const result = await convertPdf(pdf, {
    overrides: { tables, cells: [{ page: 1, point: [130, 500], text: '1.00' }] },
  });
  expect(getRows(result)).toEqual(
    PRICE_ROWS.with(2, ['Washer', '40', '1.00']).map(([item, count, price]) => [`${item} ${count}`, price]),
  );
});

it('joins forced tables over their pages, and lets a later override replace an earlier one', async () => {
  const createRows = (page) => PRICE_ROWS.slice(1).map((row) => row.with(0, `${row[0]} ${'ABC'[page]}`));
  const pdf = await buildPdf(
    ...[0, 1, 2].map((page) => createPage(drawTable([PRICE_ROWS[0], ...createRows(page)], STYLE))),
  );
  const result = await convertWith(
    pdf,
    { pages: '1-', box: WHOLE_PAGE, columns: [230] },
    { pages: '3', box: WHOLE_PAGE, remove: true },
  );
  const expectedRows = [PRICE_ROWS[0], ...createRows(0), ...createRows(1)];
  expect(getRows(result)).toEqual(expectedRows.map(([item, count, price]) => [`${item} ${count}`, price]));
  expect(result.warnings).toEqual([]);
});

it('does not take a forced table for a running header', async () => {
  const pdf = await buildPdf(
    ...[1, 2, 3].map(() => createPage(drawRunningHeader('Account 4711'), drawAt({ y: 300 }, drawParagraph(PROSE)))),
  );
  const result = await convertWith(pdf, { pages: '1-3', box: [0, 0, 595, 56] });
  expect(getTables(result).flat(2)).toContain('Account 4711');
});

it('warns of a box without text, a removal without a table, an unread page and an edge outside the box', async () => {
  const pdf = await buildPdf(createPage(drawTable(PRICE_ROWS, STYLE), drawAt({ y: 400 }, drawParagraph(PROSE))));
  const result = await convertWith(
    pdf,
    { box: [0, 700, 595, 800] },
    { box: [0, 390, 595, 600], remove: true },
    { pages: '4-5', box: WHOLE_PAGE },
    { box: [50, 10, 400, 150], columns: [20, 140] },
  );
  expect(getUnmatchedKeys(result).sort()).toEqual(['tables[0]', 'tables[1]', 'tables[2]', 'tables[3].columns']);
});

it('keeps each character once and no cells overlapping, for any boxes and columns', async () => {
  const mergedRows = [
    [
      { text: 'Region', rowSpan: 2 },
      { text: 'Sales by year', colSpan: 2 },
    ],
    ['2023', '2024'],
    ['North', '120', '135'],
  ];
  using pdf = await openPdf(
    await buildPdf(createPage(drawRuledTable(mergedRows, STYLE), drawTable(PRICE_ROWS, STYLE), drawParagraph(PROSE))),
    { name: 'a.pdf' },
  );
  const content = await pdf.draw(1);
  const listCharacters = ({ lines, tables }) =>
    [
      ...[...lines, ...tables.flatMap(({ cells }) => cells)]
        .map(({ text }) => text)
        .join('')
        .replace(/\s/g, ''),
    ].sort();
  const expectedCharacters = listCharacters(readPage(content));
  const coordinate = fc.integer({ min: 30, max: 340 });
  const override = fc
    .record(
      {
        corners: fc.tuple(coordinate, coordinate, coordinate, coordinate),
        columns: fc.array(coordinate, { maxLength: 4 }),
        headerRows: fc.nat(3),
        remove: fc.boolean(),
      },
      { requiredKeys: ['corners'] },
    )
    .map(({ corners: [x1, y1, x2, y2], ...rest }) => ({
      pages: '1',
      box: [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2) + 1, Math.max(y1, y2) + 1],
      ...rest,
    }));
  await fc.assert(
    fc.property(fc.array(override, { minLength: 1, maxLength: 3 }), (tables) => {
      const page = readPage(content, getPageOptions({ overrides: { tables } }));
      expect(listCharacters(page).join('')).toBe(expectedCharacters.join(''));
      for (const { cells, columnEdges, rowEdges } of page.tables) {
        const positions = cells.flatMap(({ row, col, rowSpan, colSpan }) =>
          Array.from({ length: rowSpan * colSpan }, (_, index) => [
            row + Math.floor(index / colSpan),
            col + (index % colSpan),
          ]),
        );
        expect(new Set(positions.map(String)).size).toBe(positions.length);
        expect(positions.every(([row, col]) => row < rowEdges.length - 1 && col < columnEdges.length - 1)).toBe(true);
        expect(columnEdges).toEqual(columnEdges.toSorted((a, b) => a - b));
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
