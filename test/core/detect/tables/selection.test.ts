import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createGap,
  createPage,
  drawAt,
  drawColumns,
  drawHeading,
  drawParagraph,
  drawRectangle,
  drawRuledTable,
  drawTable,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../../pdf-builder/results.ts';

const convertPage = async (...blocks) => convertPdf(await buildPdf(createPage(...blocks)));

const PROSE =
  'The following table shows the assets of the group at the end of each year, at the lower of cost and market value.';
const ASSETS = [
  ['', '2024', '2023'],
  ['Cash', '4,160', '1,944'],
  ['Receivables', '22,316', '29,125'],
  ['Inventories', '8,981', '(9,059)'],
  ['Goodwill', '51,375', '49,208'],
  ['Total assets', '86,832', '71,218'],
];
const STYLE = { widths: [220, 110, 110], align: ['left', 'right', 'right'], headerRows: 1 };
const mapCells = (rows, mapCell) =>
  rows.map((row, rowIndex) => row.map((text, col) => ({ text, ...mapCell(rowIndex, col) })));

describe('shading and frames', () => {
  it('keeps the row labels of a table with one highlighted column', async () => {
    const rows = mapCells(ASSETS, (row, col) => (row > 0 && col === 1 ? { fill: 0xcceeff } : {}));
    expect(getTables(await convertPage(drawTable(rows, { ...STYLE, ruling: 'header' })))).toEqual([ASSETS]);
  });

  it('attaches a currency sign at the far edge of a striped cell to its amount', async () => {
    const rows = mapCells(ASSETS, (row, col) => (col > 0 && (row === 1 || row === 5) ? { prefix: '$' } : {}));
    const actual = getRows(await convertPage(drawTable(rows, { ...STYLE, ruling: 'shading' })));
    expect(actual[1]).toEqual(['Cash', '$ 4,160', '$ 1,944']);
    expect(actual[2]).toEqual(ASSETS[2]);
  });

  it('keeps tables and prose apart inside a page frame that touches their rules', async () => {
    const table = drawTable(ASSETS, { ...STYLE, ruling: 'header' });
    const frame = drawRectangle({ x: 56, y: 20, width: 500, height: 800 });
    const result = await convertPage(frame, drawParagraph(PROSE), table, drawParagraph(PROSE), table);
    expect(getTables(result)).toEqual([ASSETS, ASSETS]);
  });
});

describe('competing readings', () => {
  it('separates two tables that are side by side, each between its own rules', async () => {
    const style = { ruling: 'header', align: STYLE.align, widths: [90, 55, 55] };
    const result = await convertPage(drawColumns([drawTable(ASSETS, style)], [drawTable(ASSETS, style)]));
    expect(getTables(result)).toEqual([ASSETS, ASSETS]);
  });

  it('reads a table within a cell, and the table around it', async () => {
    const inner = [
      ['Village', 'Cases'],
      ['North', '61'],
      ['South', '50'],
    ];
    const outer = [
      ['District', 'Year', 'Comments'],
      ['East', '2023', 'Cases by village:\n \n \n \n \n \n \nAll treated.'],
      ['West', '2024', 'None reported.'],
    ];
    const result = await convertPage(
      drawAt({ x: 56, y: 60 }, drawRuledTable(outer, { widths: [90, 70, 260], headerRows: 1 })),
      drawAt({ x: 240, y: 100 }, drawRuledTable(inner, { widths: [100, 80], headerRows: 1 })),
    );
    expect(getTables(result)).toContainEqual(inner);
    expect(getTables(result)).toContainEqual([outer[0], ['East', '2023', 'Cases by village: All treated.'], outer[2]]);
  });

  it('starts a new table at a second row of years', async () => {
    const table = drawTable(ASSETS, STYLE);
    expect(getTables(await convertPage(table, createGap(4), table))).toEqual([ASSETS, ASSETS]);
  });

  it('leaves a centred masthead out of the header', async () => {
    const masthead = ['HARBOUR WORKS GROUP', 'Balance Sheets', '(In millions)'].map((text) =>
      drawHeading(text, { size: 10, align: 'centre' }),
    );
    expect(getRows(await convertPage(...masthead, drawTable(ASSETS, STYLE)))).toEqual(ASSETS);
  });

  it('reads a ruled table of one column', async () => {
    const rows = [['Key skills'], ['Reading plans'], ['Measuring'], ['Cutting and filing'], ['Welding'], ['Finishing']];
    expect(getTables(await convertPage(drawRuledTable(rows, { headerRows: 1, widths: [200] })))).toEqual([rows]);
  });

  it('splits a date from a description that starts one space after it', async () => {
    const rows = [
      ['Date', 'Details', 'Amount'],
      ['03.03.2025', 'Electricity', '-82,00'],
      ['05.03.2025', 'Invoice payment', '1.240,50'],
      ['11.03.2025', 'Hardware store', '-36,19'],
      ['18.03.2025', 'Rent', '-410,00'],
    ];
    const style = { widths: [53, 200, 80], padding: [0, 3], align: ['left', 'left', 'right'], ruling: 'header' };
    expect(getRows(await convertPage(drawTable(rows, style)))).toEqual(rows);
  });
});
