import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createGap,
  createPage,
  drawAt,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawRunningFooter,
  drawRunningHeader,
  drawTable,
} from '../../../pdf-builder/index.ts';
import { assemblePages, convertPdf, getRows, getTables, readPdfPages } from '../../../pdf-builder/results.ts';

const HEADER = ['Item', 'Origin', 'Price'];
const FIRST_ROWS = [
  ['Hex bolt', 'Leeds', '1.20'],
  ['Washer', 'Turin', '0.15'],
  ['Wing nut', 'Ghent', '0.80'],
];
const SECOND_ROWS = [
  ['Hinge', 'Porto', '4.10'],
  ['Bracket', 'Malmö', '2.35'],
  ['Latch', 'Brno', '3.90'],
];
const STYLE = { widths: [140, 120, 80], align: ['left', 'left', 'right'] } as const;

const drawTableWithHeader = (rows, header = HEADER) => drawRuledTable([header, ...rows], { ...STYLE, headerRows: 1 });
const drawTableWithoutHeader = (rows) => drawRuledTable(rows, STYLE);
const getTablePageNumbers = async (...pages) =>
  (await convertPdf(await buildPdf(...pages))).tables.map((resultTable) => resultTable.pages);

describe('a table is joined', () => {
  it('below a repeated header, and reports the reasons', async () => {
    const result = await convertPdf(
      await buildPdf(createPage(drawTableWithHeader(FIRST_ROWS)), createPage(drawTableWithHeader(SECOND_ROWS))),
    );
    expect(getRows(result)).toEqual([HEADER, ...FIRST_ROWS, ...SECOND_ROWS]);
    expect(result.tables[0].joins).toEqual([
      { after: 1, score: expect.closeTo(1, 0.5), reasons: ['same-columns', 'header-repeated', 'same-kinds'] },
    ]);
  });

  it('without a repeated header, and each row keeps its page number', async () => {
    const [logicalTable] = (
      await convertPdf(
        await buildPdf(createPage(drawTableWithHeader(FIRST_ROWS)), createPage(drawTableWithoutHeader(SECOND_ROWS))),
      )
    ).tables;
    expect(logicalTable.cells.filter((cell) => cell.col === 0).map((cell) => cell.page)).toEqual([1, 1, 1, 1, 2, 2, 2]);
  });

  it.each([
    'Table 2 (continued)',
    'Table 2: Prices – continued',
    'Fortsetzung Tabelle 2',
    'Tableau 2 (suite)',
    '续表 2',
    'Table 2: Prices',
  ])('below the caption "%s"', async (caption) => {
    const result = await convertPdf(
      await buildPdf(
        createPage(drawHeading('Table 2: Prices'), drawTableWithHeader(FIRST_ROWS)),
        createPage(drawHeading(caption), drawTableWithHeader(SECOND_ROWS)),
      ),
    );
    expect(result.tables).toMatchObject([{ pages: [1, 2], caption: 'Table 2: Prices' }]);
    expect(result.lines.filter((line) => line.page === 2 && line.text)).toMatchObject([
      { class: 'furniture', text: caption },
      { class: 'furniture', text: 'Item Origin Price' },
    ]);
  });

  it.each([
    ['Table 4: Prices (1 of 2)', 'Table 4: Prices (2 of 2)'],
    [
      'Table 4: Prices of fixings by\norigin and by item',
      'Table 4 (continued): Prices of\nfixings by origin and by item',
    ],
  ])('from %j to %j', async (first, second) => {
    expect(
      await getTablePageNumbers(
        createPage(drawHeading(first), drawTableWithHeader(FIRST_ROWS)),
        createPage(drawHeading(second), drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1, 2]]);
  });

  it('across footnotes, which are collected from all its pages', async () => {
    const drawNote = (text) => drawParagraph(text, { size: 8 });
    const pdf = await buildPdf(
      createPage(drawTableWithHeader(FIRST_ROWS), drawNote('* Net of tax.')),
      createPage(drawTableWithHeader(SECOND_ROWS), drawNote('† Estimated.')),
    );
    expect((await convertPdf(pdf)).tables).toMatchObject([{ pages: [1, 2], notes: ['* Net of tax.', '† Estimated.'] }]);
  });

  it('below a letterhead that each page repeats', async () => {
    const drawLetterhead = (number) => [
      drawHeading('Harbour Supplies'),
      drawParagraph('Customer 4711'),
      drawParagraph(`Page ${number} of 2`),
    ];
    expect(
      await getTablePageNumbers(
        createPage(...drawLetterhead(1), drawTableWithHeader(FIRST_ROWS)),
        createPage(...drawLetterhead(2), drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1, 2]]);
  });

  it('below a box of account details that is lower on the first page', async () => {
    const drawAccountBox = (number) =>
      drawRuledTable([
        ['Statement', 'Sheet', 'Account'],
        ['17', `${number}/2`, '555 01'],
      ]);
    const pdf = await buildPdf(
      createPage(
        drawHeading('Statement of account'),
        createGap(150),
        drawAccountBox(1),
        createGap(10),
        drawTableWithHeader(FIRST_ROWS),
      ),
      createPage(createGap(80), drawAccountBox(2), createGap(10), drawTableWithHeader(SECOND_ROWS)),
    );
    expect((await convertPdf(pdf)).tables.map((resultTable) => resultTable.pages)).toEqual([[1], [1, 2]]);
  });

  it('below a reworded running title with the same account number', async () => {
    expect(
      await getTablePageNumbers(
        createPage(drawParagraph('Account 55501234'), createGap(60), drawTableWithHeader(FIRST_ROWS)),
        createPage(
          drawAt(
            { y: 90 },
            drawParagraph('Further items for 55501234', { bold: true }),
            drawTableWithHeader(SECOND_ROWS),
          ),
        ),
      ),
    ).toEqual([[1, 2]]);
  });

  it('from the last table of a page to the first of the next', async () => {
    expect(
      await getTablePageNumbers(
        createPage(
          drawHeading('Bolts'),
          drawTableWithHeader(FIRST_ROWS),
          drawHeading('Hinges'),
          drawTableWithHeader(SECOND_ROWS),
        ),
        createPage(
          drawTableWithoutHeader([['Hasp', 'Graz', '2.00']]),
          drawHeading('Locks'),
          drawTableWithHeader([['Padlock', 'Cork', '9.00']]),
        ),
      ),
    ).toEqual([[1], [1, 2], [2]]);
  });

  it('from an orphan header at the same position on two pages', async () => {
    const drawOrphanHeader = (number) => drawAt({ y: 700 }, drawHeading(`Table ${number}`), drawTableWithHeader([]));
    expect(
      await getTablePageNumbers(
        createPage(drawOrphanHeader(1)),
        createPage(drawTableWithoutHeader(FIRST_ROWS), drawOrphanHeader(2)),
        createPage(drawTableWithoutHeader(SECOND_ROWS)),
      ),
    ).toEqual([
      [1, 2],
      [2, 3],
    ]);
  });

  it('on rotated pages', async () => {
    const createRotatedPage = (block) => createPage({ size: [842, 595], sideways: 270 }, block);
    expect(
      getRows(
        await convertPdf(
          await buildPdf(
            createRotatedPage(drawTableWithHeader(FIRST_ROWS)),
            createRotatedPage(drawTableWithHeader(SECOND_ROWS)),
          ),
        ),
      ),
    ).toEqual([HEADER, ...FIRST_ROWS, ...SECOND_ROWS]);
  });
});

describe('tables are not joined', () => {
  it.each([
    ['captions', 'Table 1', 'Table 2'],
    ['titles that differ in a name', 'Prices in the northern district', 'Prices in the southern district'],
    ['titles whose number increases with the page number', 'Warehouse 1', 'Warehouse 2'],
    ['a continued caption of another table', 'Table 1: Bolts', 'Table 7 (continued)'],
  ])('below %s', async (_, first, second) => {
    expect(
      await getTablePageNumbers(
        createPage(drawHeading(first), drawTableWithHeader(FIRST_ROWS)),
        createPage(drawHeading(second), drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1], [2]]);
  });

  it('when a running title changes', async () => {
    const createTitledPage = (title, index) =>
      createPage(
        drawHeading(title),
        drawTableWithHeader([
          [`Bolt ${index}`, 'Leeds', '1.20'],
          [`Nut ${index}`, 'Turin', '0.15'],
        ]),
      );
    expect(await getTablePageNumbers(...['North', 'North', 'South', 'South'].map(createTitledPage))).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  it('when a caption ends the earlier page, and the caption is assigned to the later table', async () => {
    const pdf = await buildPdf(
      createPage(
        drawTableWithHeader(FIRST_ROWS),
        drawAt({ y: 740 }, drawParagraph('Table 2: Hinges')),
        drawRunningFooter('1'),
      ),
      createPage(drawTableWithHeader(SECOND_ROWS), drawRunningFooter('2')),
    );
    expect((await convertPdf(pdf)).tables).toMatchObject([{ pages: [1] }, { pages: [2], caption: 'Table 2: Hinges' }]);
  });

  it('when a continued section has new text above the table', async () => {
    const intro = drawParagraph('The prices of hinges were as follows at the end of the year.');
    expect(
      await getTablePageNumbers(
        createPage(drawHeading('Notes'), drawTableWithHeader(FIRST_ROWS)),
        createPage(drawHeading('Notes (continued)'), intro, drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1], [2]]);
  });

  it('when prose follows the earlier table', async () => {
    const prose = drawParagraph('Prices rose through the year, and most of all in its last quarter. '.repeat(4));
    expect(
      await getTablePageNumbers(
        createPage(drawTableWithHeader(FIRST_ROWS), prose),
        createPage(drawTableWithHeader(SECOND_ROWS)),
      ),
    ).toEqual([[1], [2]]);
  });

  it.each([
    [
      ['Item', 'Origin', 'Price 2023'],
      ['Item', 'Origin', 'Price 2024'],
    ],
    [
      ['Item', 'Origin', '2023'],
      ['Item', 'Origin', '2024'],
    ],
    [HEADER, ['Tool', 'Maker', 'Weight']],
  ])('when the header changes from %j to %j', async (first, second) => {
    expect(
      await getTablePageNumbers(
        createPage(drawTableWithHeader(FIRST_ROWS, first)),
        createPage(drawTableWithHeader(SECOND_ROWS, second)),
      ),
    ).toEqual([[1], [2]]);
  });

  it('when the same row labels have different values', async () => {
    const createMemberPage = (name, town) =>
      createPage(
        drawRuledTable(
          [
            ['Name', name],
            ['Town', town],
            ['Status', 'Member'],
          ],
          { widths: [100, 200] },
        ),
      );
    expect(
      await getTablePageNumbers(createMemberPage('A. Example', 'Leeds'), createMemberPage('B. Sample', 'Turin')),
    ).toEqual([[1], [2]]);
  });

  it('when the row numbering restarts below the header', async () => {
    const createNumberedPage = (rows) =>
      createPage(
        drawRuledTable([['No', ...HEADER], ...rows.map((row, index) => [`${index + 1}`, ...row])], {
          headerRows: 1,
          widths: [40, 140, 120, 80],
        }),
      );
    expect(await getTablePageNumbers(createNumberedPage(FIRST_ROWS), createNumberedPage(SECOND_ROWS))).toEqual([
      [1],
      [2],
    ]);
  });

  it('when the columns differ', async () => {
    expect(
      await getTablePageNumbers(
        createPage(drawTableWithHeader(FIRST_ROWS)),
        createPage(
          drawRuledTable([
            ['1', '2', '3', '4', '5'],
            ['6', '7', '8', '9', '10'],
          ]),
        ),
      ),
    ).toEqual([[1], [2]]);
  });

  it('across a page that was not selected', async () => {
    const pdf = await buildPdf(
      createPage(drawTableWithHeader(FIRST_ROWS)),
      createPage(drawTableWithoutHeader([['Hasp', 'Graz', '2.00']])),
      createPage(drawTableWithHeader(SECOND_ROWS)),
    );
    expect(getTables(await convertPdf(pdf, { pages: '1,3' }))).toEqual([
      [HEADER, ...FIRST_ROWS],
      [HEADER, ...SECOND_ROWS],
    ]);
  });

  it('next to an incomplete page', async () => {
    const [first, second] = await readPdfPages(
      await buildPdf(createPage(drawTableWithHeader(FIRST_ROWS)), createPage(drawTableWithHeader(SECOND_ROWS))),
    );
    expect(assemblePages([{ ...first, complete: false }, second]).tables).toHaveLength(2);
  });

  it('when `join` is false, and each keeps its header', async () => {
    const pdf = await buildPdf(
      ...[FIRST_ROWS, SECOND_ROWS].map((rows) =>
        createPage(drawRunningHeader('Price list'), drawTable([HEADER, ...rows], { ...STYLE, ruling: 'header' })),
      ),
    );
    expect(getTables(await convertPdf(pdf, { join: false }))).toEqual([
      [HEADER, ...FIRST_ROWS],
      [HEADER, ...SECOND_ROWS],
    ]);
  });
});

describe('a duplicate', () => {
  it('is kept, marked, and not joined to its original', async () => {
    const { tables } = await convertPdf(
      await buildPdf(createPage(drawTableWithHeader(FIRST_ROWS)), createPage(drawTableWithHeader(FIRST_ROWS))),
    );
    expect(tables.map(({ pages, duplicateOf }) => [pages, duplicateOf])).toEqual([
      [[1], undefined],
      [[2], 0],
    ]);
  });

  it('is not classified as furniture, even if it is small', async () => {
    const createCopyPage = (footerText) =>
      createPage(drawTableWithHeader(FIRST_ROWS.slice(0, 2)), createGap(100), drawParagraph(footerText));
    const { tables } = await convertPdf(
      await buildPdf(createCopyPage('For the buyer.'), createCopyPage('For the seller.')),
    );
    expect(tables.map((resultTable) => resultTable.duplicateOf)).toEqual([undefined, 0]);
  });

  it('can span several pages', async () => {
    const copyPages = [createPage(drawTableWithHeader(FIRST_ROWS)), createPage(drawTableWithHeader(SECOND_ROWS))];
    const { tables } = await convertPdf(await buildPdf(...copyPages, ...copyPages));
    expect(tables.map(({ pages, duplicateOf }) => [pages, duplicateOf])).toEqual([
      [[1, 2], undefined],
      [[3, 4], 0],
    ]);
  });

  it('is detected regardless of its page breaks', async () => {
    const pdf = await buildPdf(
      createPage(drawTableWithHeader(FIRST_ROWS)),
      createPage(
        drawTableWithoutHeader(SECOND_ROWS),
        drawHeading('Copy'),
        drawTableWithHeader([...FIRST_ROWS, ...SECOND_ROWS]),
      ),
    );
    expect((await convertPdf(pdf)).tables.map((resultTable) => resultTable.duplicateOf)).toEqual([undefined, 0]);
  });

  it('of a row is kept as data', async () => {
    const [row] = FIRST_ROWS;
    expect(
      getRows(
        await convertPdf(
          await buildPdf(
            createPage(drawTableWithHeader([row, row])),
            createPage(drawTableWithHeader([row, SECOND_ROWS[0]])),
          ),
        ),
      ),
    ).toEqual([HEADER, row, row, row, SECOND_ROWS[0]]);
  });
});
