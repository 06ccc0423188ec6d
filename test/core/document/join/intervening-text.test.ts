import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createPage,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawRunningFooter,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows } from '../../../pdf-builder/results.ts';

const HEADER = ['Name', 'Town', 'Paid', 'Owed'];
const FIRST_ROWS = [
  ['Archer', 'Leeds', '1.20', '7.00'],
  ['Baker', 'Turin', '0.15', '3.25'],
  ['Cooper', 'Ghent', '0.80', '9.10'],
];
const SECOND_ROWS = [
  ['Draper', 'Porto', '4.10', '1.05'],
  ['Fisher', 'Malmö', '2.35', '6.40'],
  ['Glover', 'Brno', '3.90', '2.75'],
];
const STYLE = { widths: [120, 100, 80, 80], align: ['left', 'left', 'right', 'right'] } as const;

const drawTableWithHeader = (rows) => drawRuledTable([HEADER, ...rows], { ...STYLE, headerRows: 1 });
const convertPages = async (...pages) => convertPdf(await buildPdf(...pages));
const getTablePageNumbers = async (...pages) => (await convertPages(...pages)).tables.map((table) => table.pages);
const NOTE = drawParagraph('Note: the figures are provisional.');

describe('two tables with the same header are not joined', () => {
  it.each([
    ['a bold heading in small type', [drawHeading('Loans granted', { size: 7 })]],
    ['a bold heading below a note', [NOTE, drawParagraph('Loans granted', { bold: true })]],
    ['an introduction below a note', [NOTE, drawParagraph('The loans that were granted are as follows:')]],
    ['a heading that is numbered like a footnote', [drawParagraph('(2) Loans granted')]],
  ])('when the page ends in %s', async (_, bottomBlocks) => {
    expect(
      await getTablePageNumbers(
        createPage(drawTableWithHeader(FIRST_ROWS), ...bottomBlocks),
        createPage(drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1], [2]]);
  });

  it('when a small caption follows a total', async () => {
    const createPageWithTotal = (rows, caption) =>
      createPage(drawTableWithHeader([...rows, ['Total', '', '9.99', '19.35']]), drawParagraph(caption, { size: 7 }));
    expect(
      await getTablePageNumbers(
        createPageWithTotal(FIRST_ROWS, 'Grants in spring'),
        createPageWithTotal(SECOND_ROWS, 'Grants in autumn'),
      ),
    ).toEqual([[1], [2]]);
  });

  it('when the page numbers restart', async () => {
    const createStatementPage = (rows) => createPage(drawTableWithHeader(rows), drawRunningFooter('Page 1 of 1'));
    expect(await getTablePageNumbers(createStatementPage(FIRST_ROWS), createStatementPage(SECOND_ROWS))).toEqual([
      [1],
      [2],
    ]);
  });
});

describe('a table is joined', () => {
  it.each([
    ['a note', [NOTE]],
    ['a footnote', [drawParagraph('(1) Restated', { size: 7 })]],
    ['a page number directly below it', [drawParagraph('Page 1 of 2')]],
    ['a "Please turn over" line', [drawParagraph('Please turn over', { align: 'right' })]],
  ])('across %s', async (_, bottomBlocks) => {
    expect(
      await getTablePageNumbers(
        createPage(drawTableWithHeader(FIRST_ROWS), ...bottomBlocks),
        createPage(drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1, 2]]);
  });

  it('below a letterhead with a sheet number', async () => {
    const createSheetNumberPage = (number, rows) =>
      createPage(drawHeading('Your statement'), drawParagraph(`Sheet number ${number}`), drawTableWithHeader(rows));
    expect(
      await getTablePageNumbers(createSheetNumberPage(212, FIRST_ROWS), createSheetNumberPage(213, SECOND_ROWS)),
    ).toEqual([[1, 2]]);
  });

  it('below a title with a Dutch "continued" marker', async () => {
    const pages = [
      createPage(drawHeading('Mutaties'), drawTableWithHeader(FIRST_ROWS)),
      createPage(drawHeading('Mutaties (vervolg)'), drawTableWithHeader(SECOND_ROWS)),
    ];
    expect(await getTablePageNumbers(...pages)).toEqual([[1, 2]]);
  });

  it('to a row that has only a key of its own', async () => {
    const style = { widths: [48, 48, 48] };
    const rows = [
      ['Key', 'Lot', 'Bin'],
      ['K-1001', 'a1', 'b1'],
      ['K-1002', 'a2', 'b2'],
    ];
    const lastRows = [
      ['K-1003', '', ''],
      ['K-1004', 'a4', 'b4'],
    ];
    const result = await convertPages(
      createPage(drawRuledTable(rows, { ...style, headerRows: 1 })),
      createPage(drawRuledTable(lastRows, style)),
    );
    expect(getRows(result)).toEqual([...rows, ...lastRows]);
  });

  it('when a row has text in its numeric columns', async () => {
    const remainingRows = [['Carter', 'Graz', 'withdrawn', 'withdrawn'], ...SECOND_ROWS];
    const result = await convertPages(
      createPage(drawTableWithHeader(FIRST_ROWS)),
      createPage(drawRuledTable(remainingRows, STYLE)),
    );
    expect(getRows(result)).toEqual([HEADER, ...FIRST_ROWS, ...remainingRows]);
  });

  it('when the remainder of a split row ends in a "continued" keyword', async () => {
    const result = await convertPages(
      createPage(drawTableWithHeader([...FIRST_ROWS, ['Held back until', 'Graz', '1.00', '2.00']])),
      createPage(drawRuledTable([['talks concluded', '', '', ''], ...SECOND_ROWS], STYLE)),
    );
    expect(getRows(result)[4]).toEqual(['Held back until talks concluded', 'Graz', '1.00', '2.00']);
  });

  it('when the page break separates the two levels of a second header inside its border', async () => {
    const result = await convertPages(
      createPage(drawTableWithHeader([...FIRST_ROWS, ['Name', 'Town', { text: 'Last year', colSpan: 2 }]])),
      createPage(drawRuledTable([['', '', 'Paid', 'Owed'], ...SECOND_ROWS], { ...STYLE, headerRows: 1 })),
    );
    expect(result.tables.map((table) => table.pages)).toEqual([[1, 2]]);
    expect(getRows(result).slice(-4)).toEqual([['', '', 'Paid', 'Owed'], ...SECOND_ROWS]);
  });

  it('when the page break separates the header of a second block from its numbers', async () => {
    const borderedRows = [
      ['Company', 'Harbour Mills', 'Seat', 'Leeds'],
      ['Chair', 'Vacant', 'Trade', 'Flour'],
      ['Auditor', 'None', 'Listed', 'Yes'],
      HEADER,
    ];
    const result = await convertPages(
      createPage(drawRuledTable(borderedRows, STYLE)),
      createPage(drawRuledTable(SECOND_ROWS, { ...STYLE, widths: [110, 100, 90, 80] })),
    );
    expect(getRows(result)).toEqual([...borderedRows, ...SECOND_ROWS]);
  });
});
