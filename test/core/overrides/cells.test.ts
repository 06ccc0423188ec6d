import { expect, it } from 'vitest';
import { toDisplayedBox, toLayoutBox } from '../../../lib/core/model/displayed-box.ts';
import { buildPdf, createPage, drawAt, drawParagraph, drawRuledTable, drawTable } from '../../pdf-builder/index.ts';
import { convertPdf, getRows } from '../../pdf-builder/results.ts';
import { createCellOverride, findCell, getCentre, getUnmatchedKeys, PAGE_SETUPS, PRICE_ROWS } from './fixtures.ts';

/** Converts `pdf` again with each `[oldText, newText]` of `changes` as a cell override. */
async function correctCells(pdf, changes, options = {}) {
  const original = await convertPdf(pdf, options);
  const cells = changes.map(([oldText, text]) => createCellOverride(original, oldText, text));
  return convertPdf(pdf, { ...options, overrides: { cells } });
}

it.each(PAGE_SETUPS)('sets, types and marks the text of a cell on a page with %o', async (setup) => {
  const pdf = await buildPdf(createPage(setup, drawRuledTable(PRICE_ROWS)));
  const result = await correctCells(pdf, [['310.00', '1,234.50']]);
  expect(result.tables[0].cells.filter((cell) => cell.corrected)).toMatchObject([
    { row: 2, col: 2, text: '1,234.50', type: 'number', value: 1234.5 },
  ]);
  expect(result.warnings).toEqual([]);
});

it.each(PAGE_SETUPS)('fills an empty cell on a page with %o', async (setup) => {
  const build = (rows) => buildPdf(createPage(setup, drawRuledTable(rows, { widths: [90, 60, 70] })));
  const { box } = findCell(await convertPdf(await build(PRICE_ROWS)), '40');
  const pdf = await build(PRICE_ROWS.with(2, ['Washer', '', '310.00']));
  const result = await convertPdf(pdf, { overrides: { cells: [{ page: 1, point: getCentre(box), text: '40' }] } });
  expect(getRows(result)).toEqual(PRICE_ROWS);
  expect(findCell(result, '40')).toMatchObject({ box, value: 40, corrected: true });
});

it('empties a cell, normalizes white space, and applies the last override of a cell', async () => {
  const pdf = await buildPdf(createPage(drawTable(PRICE_ROWS, { ruling: 'header' })));
  const result = await correctCells(pdf, [
    ['12', ''],
    ['Washer', 'Nail'],
    ['Washer', '  Flat\twasher\u0000 '],
  ]);
  expect(getRows(result).slice(1, 3)).toEqual([
    ['Hex bolt', '', '1,200.50'],
    ['Flat washer', '40', '310.00'],
  ]);
});

it('checks totals with the corrected value', async () => {
  const rows = [
    ['Item', '2023', '2024', '2025'],
    ['Bolts', '1,150.25', '980.40', '1,200.50'],
    ['Washers', '295.10', '301.75', '370.00'],
    ['Nuts', '512.30', '477.12', '489.50'],
    ['Total', '1,957.65', '1,759.27', '2,000.00'],
  ];
  const pdf = await buildPdf(createPage(drawRuledTable(rows, { headerRows: 1 })));
  expect((await convertPdf(pdf)).warnings).toMatchObject([{ code: 'check-failed' }]);
  const result = await correctCells(pdf, [['370.00', '310.00']]);
  expect(result.warnings).toEqual([]);
  expect(result.checks).toContainEqual(expect.objectContaining({ passed: true, printed: 2000 }));
});

it('sets the whole text of a cell that a page break splits', async () => {
  const style = { widths: [40, 120] };
  const pdf = await buildPdf(
    createPage(
      drawRuledTable(
        [
          ['No', 'Item'],
          ['1', 'Hex bolt,'],
        ],
        style,
      ),
    ),
    createPage(
      drawRuledTable(
        [
          ['', 'zinc plated'],
          ['2', 'Washer'],
        ],
        style,
      ),
    ),
  );
  const result = await correctCells(pdf, [['Hex bolt, zinc plated', 'Screw']]);
  expect(getRows(result)).toEqual([
    ['No', 'Item'],
    ['1', 'Screw'],
    ['2', 'Washer'],
  ]);
});

it('corrects a row that is part of a table only through a join', async () => {
  const style = { widths: [120, 80, 80], align: ['left', 'right', 'right'] };
  const pdf = await buildPdf(
    createPage(drawAt({ y: 690 }, drawTable(PRICE_ROWS, { ...style, headerRows: 1 }))),
    createPage(drawTable([['Anchor', '3', '15.00']], style)),
  );
  const result = await correctCells(pdf, [['15.00', '16.00']]);
  expect(getRows(result)).toEqual([...PRICE_ROWS, ['Anchor', '3', '16.00']]);
});

it('gives corrected and added amounts to the built-in statement reader', async () => {
  const rows = [
    ['Date', 'Description', 'Withdrawals', 'Deposits', 'Balance'],
    ['03/01/2024', 'Opening balance', '', '', '1,000.00'],
    ['03/04/2024', 'Grocery store', '75.00', '', '975.00'],
    ['03/15/2024', 'Salary', '', '500.00', '1,475.00'],
    ['03/18/2024', 'Rent', '', '', '1,075.00'],
    ['03/31/2024', 'Closing balance', '', '', '1,075.00'],
  ];
  const align = ['left', 'left', 'right', 'right', 'right'];
  const pdf = await buildPdf(createPage(drawRuledTable(rows, { headerRows: 1, align })));
  const original = await convertPdf(pdf);
  const [x] = getCentre(findCell(original, '75.00').box);
  const [, y] = getCentre(findCell(original, 'Rent').box);
  const cells = [
    createCellOverride(original, '75.00', '25.00'),
    createCellOverride(original, 'Salary', 'March salary'),
    { page: 1, point: [x, y], text: '400.00' },
  ];
  const result = await convertPdf(pdf, { templates: ['builtin:bank-statement'], overrides: { cells } });
  expect(
    result.records.filter(({ template }) => template === 'transactions').map(({ values }) => values),
  ).toMatchObject([
    { description: 'Grocery store', amount: -25 },
    { description: 'March salary', amount: 500 },
    { description: 'Rent', amount: -400 },
  ]);
  expect(result.warnings).toEqual([]);
});

it('warns of a point outside the tables, in a repeated header, or on a page that was not read', async () => {
  const pdf = await buildPdf(
    createPage(drawAt({ y: 690 }, drawRuledTable(PRICE_ROWS, { headerRows: 1 }))),
    createPage(
      drawRuledTable([PRICE_ROWS[0], ['Lock nut', '3', '1,015.00']], { headerRows: 1 }),
      drawParagraph('End.'),
    ),
  );
  const cells = [
    { page: 1, point: [300, 300], text: 'a' },
    { page: 2, point: [70, 65], text: 'b' },
    { page: 9, point: [70, 65], text: 'c' },
  ];
  const result = await convertPdf(pdf, { overrides: { cells } });
  expect(getUnmatchedKeys(result)).toEqual(['cells[0]', 'cells[1]', 'cells[2]']);
  expect(result.warnings[0]).toMatchObject({ page: 1, message: expect.stringContaining('no cell at [300, 300]') });
  expect(result.tables).toEqual((await convertPdf(pdf)).tables);
});

it.each([0, 90, 180, 270])('inverts the displayed box of a skewed scan with rotation %i', (rotation) => {
  const page = { width: 595, height: 842, rotation, ocr: { skew: 2.5 } };
  const box = { left: 40, top: 700, right: 120, bottom: 720 };
  const inverted = toLayoutBox(toDisplayedBox(box, page), page);
  for (const [side, value] of Object.entries(box)) expect(inverted[side]).toBeCloseTo(value, 0);
});
