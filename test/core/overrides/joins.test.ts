import { expect, it } from 'vitest';
import {
  buildPdf,
  createPage,
  drawAt,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawTable,
} from '../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../pdf-builder/results.ts';
import { getUnmatchedKeys, PRICE_ROWS } from './fixtures.ts';

const [HEADER] = PRICE_ROWS;
const STYLE = { headerRows: 1, widths: [120, 80, 80] };

const createBodyRows = (name) => [1, 2, 3, 4, 5].map((index) => [`${name} M${index}`, `${3 * index}`, `${index}1.50`]);
const createTablePage = (name, ...blocksAbove) =>
  createPage(...blocksAbove, drawRuledTable([HEADER, ...createBodyRows(name)], STYLE));
const getTablePages = (result) => result.tables.map(({ pages }) => pages);

const continuedPdf = await buildPdf(...['Bolt', 'Nut', 'Screw'].map((name) => createTablePage(name)));

it('splits a table at one page break only', async () => {
  expect(getTablePages(await convertPdf(continuedPdf))).toEqual([[1, 2, 3]]);
  const result = await convertPdf(continuedPdf, { overrides: { joins: [{ after: 2, join: false }] } });
  expect(getTablePages(result)).toEqual([[1, 2], [3]]);
  expect(getTables(result)[1]).toEqual([HEADER, ...createBodyRows('Screw')]);
  expect(result.warnings).toEqual([]);
});

it('joins at one page break although the option join is false, by the last override for it', async () => {
  const joins = [
    { after: 2, join: false },
    { after: 2, join: true },
  ];
  expect(getTablePages(await convertPdf(continuedPdf, { join: false, overrides: { joins } }))).toEqual([[1], [2, 3]]);
});

it('joins across a new caption, drops the repeated header, and continues the table after it', async () => {
  const pdf = await buildPdf(
    createTablePage('Bolt', drawHeading('Table 1: Bolts')),
    createTablePage('Nut', drawHeading('Table 2: Nuts')),
    createTablePage('Screw'),
  );
  expect(getTablePages(await convertPdf(pdf))).toEqual([[1], [2, 3]]);
  const result = await convertPdf(pdf, { overrides: { joins: [{ after: 1, join: true }] } });
  expect(getRows(result)).toEqual([HEADER, ...['Bolt', 'Nut', 'Screw'].flatMap(createBodyRows)]);
  expect(result.tables[0].joins[0]).toEqual({ after: 1, score: 1, reasons: ['override'] });
});

it('keeps every cell when it joins tables with different columns', async () => {
  const otherRows = [
    ['Region', 'Manager'],
    ['North', 'Vacant'],
    ['South', 'Shared'],
    ['West', 'External'],
  ];
  const pdf = await buildPdf(createTablePage('Bolt'), createPage(drawRuledTable(otherRows, { headerRows: 1 })));
  const rows = getRows(await convertPdf(pdf, { overrides: { joins: [{ after: 1, join: true }] } }));
  expect(rows.map((row) => row.filter(Boolean))).toEqual([HEADER, ...createBodyRows('Bolt'), ...otherRows]);
});

it('does not join rows that an override has removed from the tables', async () => {
  const style = { ...STYLE, align: ['left', 'right', 'right'] };
  const pdf = await buildPdf(
    createPage(drawAt({ y: 690 }, drawTable(PRICE_ROWS, style))),
    createPage(drawTable([['Anchor', '3', '15.00']], { ...style, headerRows: 0 })),
  );
  expect(getTablePages(await convertPdf(pdf))).toEqual([[1, 2]]);
  const result = await convertPdf(pdf, {
    overrides: { tables: [{ pages: '2', box: [0, 0, 595, 200], remove: true }] },
  });
  expect(getRows(result)).toEqual(PRICE_ROWS);
  expect(result.lines.map(({ text }) => text)).toContain('Anchor');
  expect(result.warnings).toEqual([]);
});

it('warns of a page break without tables, or after the last page', async () => {
  const pdf = await buildPdf(
    createTablePage('Bolt'),
    createPage(drawParagraph('Terms.')),
    createPage(drawParagraph('Index.')),
  );
  const joins = [
    { after: 1, join: true },
    { after: 2, join: false },
    { after: 3, join: true },
  ];
  expect(getUnmatchedKeys(await convertPdf(pdf, { overrides: { joins } }))).toEqual([
    'joins[0]',
    'joins[1]',
    'joins[2]',
  ]);
});
