import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createPage,
  drawAt,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawRunningFooter,
  drawTable,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../../pdf-builder/results.ts';

const HEADER = ['Date', 'Details', 'Paid out', 'Paid in'];
const JUNE = [
  ['2024-06-03', 'Rent', '900.00', ''],
  ['2024-06-07', 'Salary', '', '2,400.00'],
  ['2024-06-19', 'Groceries', '61.20', ''],
  ['2024-06-28', 'Refund', '', '15.00'],
];
const JULY = [
  ['2024-07-01', 'Insurance', '48.00', ''],
  ['2024-07-05', 'Interest', '', '3.10'],
  ['2024-07-09', 'Fuel', '70.45', ''],
  ['2024-07-12', 'Books', '22.00', ''],
];
const STYLE = { widths: [80, 170, 80, 80], align: ['left', 'left', 'right', 'right'] } as const;

const convertPages = async (...pages) => convertPdf(await buildPdf(...pages));
const getFurnitureLines = (result) =>
  result.lines.filter((line) => line.class === 'furniture').map((line) => [line.reason, line.text]);

describe.each(['grid', 'rows', 'none'] as const)('with ruling "%s"', (ruling) => {
  const drawTableWithHeader = (rows) => drawTable([HEADER, ...rows], { ...STYLE, ruling, headerRows: 1 });
  const drawTableWithoutHeader = (rows) => drawTable(rows, { ...STYLE, ruling });

  it.each([
    ['Carried forward', 'Brought forward'],
    ['Übertrag', 'Übertrag von Seite 1'],
    ['À reporter', 'Report'],
    ['过次页', '承前页'],
    ['Subtotal', 'Subtotal'],
    ['A riportare', 'Riporto'],
    ['Transporteren', 'Transport'],
  ])('excludes the carry-forward rows "%s" and "%s"', async (carried, brought) => {
    const result = await convertPages(
      createPage(drawTableWithHeader([...JUNE, ['', carried, '961.20', '2,415.00']])),
      createPage(drawTableWithHeader([['', brought, '961.20', '2,415.00'], ...JULY])),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE, ...JULY]);
    expect(getFurnitureLines(result)).toEqual([
      ['carried-forward', `${carried} 961.20 2,415.00`],
      ['repeated-header', HEADER.join(' ')],
      ['carried-forward', `${brought} 961.20 2,415.00`],
    ]);
  });

  it('keeps data rows whose labels contain carry-forward keywords', async () => {
    const first = [
      ['', 'Brought forward', '', '10.00'],
      ...JUNE,
      ['2024-06-30', 'Tax losses carried forward', '5.00', ''],
    ];
    const second = [['2024-07-01', 'Übertrag auf Sparkonto', '50.00', ''], ...JULY];
    expect(
      getRows(await convertPages(createPage(drawTableWithHeader(first)), createPage(drawTableWithHeader(second)))),
    ).toEqual([HEADER, ...first, ...second]);
  });

  it.each([
    [
      ['2024-06-30', 'Übertrag', '50.00', ''],
      ['2024-07-01', 'Übertrag', '', '75.00'],
    ],
    [
      ['', 'Van', '1,200.00', ''],
      ['', 'Report', '300.00', ''],
    ],
    [
      ['2024-06-30', 'Stamps', '50.00', '1.00'],
      ['', 'Subtotal', '50.00', ''],
    ],
  ])('keeps %j and %j, which are not carry-forward rows', async (last, next) => {
    const result = await convertPages(
      createPage(drawTableWithHeader([...JUNE, last])),
      createPage(drawTableWithHeader([next, ...JULY])),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE, last, next, ...JULY]);
  });

  it('excludes a dated balance that both pages print', async () => {
    const createBalanceRow = (label) => ['2024-06-28', label, '', '1,453.80'];
    const result = await convertPages(
      createPage(drawTableWithHeader([...JUNE, createBalanceRow('Balance carried forward')])),
      createPage(drawTableWithHeader([createBalanceRow('Balance brought forward'), ...JULY])),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE, ...JULY]);
  });

  it('merges a row that a page break splits', async () => {
    const result = await convertPages(
      createPage(drawTableWithHeader([...JUNE, ['2024-06-30', 'Standing order', '25.00', '']])),
      createPage(drawTableWithoutHeader([['', 'Savings plan', '', ''], ...JULY])),
    );
    expect(getRows(result)).toEqual([
      HEADER,
      ...JUNE,
      ['2024-06-30', 'Standing order Savings plan', '25.00', ''],
      ...JULY,
    ]);
  });

  it('merges a row that spans three pages', async () => {
    const result = await convertPages(
      createPage(drawTableWithHeader([...JUNE, ['2024-06-30', 'Transfer for', '25.00', '']])),
      createPage(drawTableWithoutHeader([['', 'the repair of the', '', '']])),
      createPage(drawTableWithoutHeader([['', 'garden wall', '', ''], ...JULY])),
    );
    expect(getRows(result)).toEqual([
      HEADER,
      ...JUNE,
      ['2024-06-30', 'Transfer for the repair of the garden wall', '25.00', ''],
      ...JULY,
    ]);
    expect(result.tables[0].pages).toEqual([1, 2, 3]);
  });

  it('keeps a row without a date as a separate row', async () => {
    const second = [['', 'Parking', '4.00', ''], ...JULY];
    expect(
      getRows(await convertPages(createPage(drawTableWithHeader(JUNE)), createPage(drawTableWithoutHeader(second)))),
    ).toEqual([HEADER, ...JUNE, ...second]);
  });

  it('joins an orphan header to its body on the next page', async () => {
    const result = await convertPages(
      createPage(drawParagraph('The entries follow.'), drawAt({ y: 740 }, drawTableWithHeader([]))),
      createPage(drawTableWithoutHeader(JUNE)),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE]);
    expect(result.tables[0]).toMatchObject({ headerRows: 1, pages: [1, 2] });
  });

  it('appends a single orphan row, but not the text below it', async () => {
    const result = await convertPages(
      createPage(drawTableWithHeader(JUNE), drawRunningFooter('1')),
      createPage(
        drawTableWithoutHeader([JULY[0]]),
        drawParagraph('Please check this statement, and tell us of any mistake within six weeks.'),
        drawRunningFooter('2'),
      ),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE, JULY[0]]);
    expect(result.lines.filter((line) => line.page === 2).map((line) => line.class === 'table')).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('does not append a heading as a row', async () => {
    const result = await convertPages(
      createPage(drawTableWithHeader(JUNE)),
      createPage(
        drawParagraph('Terms', { indent: 6 }),
        drawParagraph('Please check this statement, and tell us of any mistake within six weeks.'),
      ),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE]);
  });

  it('aligns pages that have an empty column or different margins', async () => {
    const debits = JULY.filter((row) => row[2]);
    const credits = [
      ['2024-08-01', 'Salary', '', '2,400.00'],
      ['2024-08-02', 'Dividend', '', '12.00'],
      ['2024-08-09', 'Refund', '', '7.50'],
    ];
    const result = await convertPages(
      createPage(drawTableWithHeader(JUNE)),
      createPage(drawAt({ x: 90 }, drawTableWithoutHeader(debits))),
      createPage(drawTableWithoutHeader(credits)),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE, ...debits, ...credits]);
  });

  it('aligns columns of different widths below a repeated header', async () => {
    const narrow = drawTable([HEADER, ...JULY], { ...STYLE, widths: [100, 100, 70, 70], ruling, headerRows: 1 });
    expect(getRows(await convertPages(createPage(drawTableWithHeader(JUNE)), createPage(narrow)))).toEqual([
      HEADER,
      ...JUNE,
      ...JULY,
    ]);
  });
});

describe('in a ruled table', () => {
  const createRuledPage = (rows, headerRows = 0) =>
    createPage(drawRuledTable(rows, { widths: [100, 90, 90], headerRows }));

  it('excludes a repeated multi-row header', async () => {
    const header = [
      [
        { text: 'Region', rowSpan: 2 },
        { text: 'Sales', colSpan: 2 },
      ],
      ['2023', '2024'],
    ];
    const result = await convertPages(
      createRuledPage([...header, ['North', '10', '12']], 2),
      createRuledPage([...header, ['South', '7', '9']], 2),
    );
    expect(getRows(result)).toEqual([
      ['Region', 'Sales', ''],
      ['', '2023', '2024'],
      ['North', '10', '12'],
      ['South', '7', '9'],
    ]);
    expect(result.tables[0].headerRows).toBe(2);
  });

  it('excludes a "continued" caption inside the table border', async () => {
    const createCaptionedPage = (caption, row) =>
      createRuledPage([[{ text: caption, colSpan: 3 }], ['Region', 'Home', 'Abroad'], row], 2);
    const result = await convertPages(
      createCaptionedPage('Table 3: Sales', ['North', '10', '12']),
      createCaptionedPage('Table 3 (continued)', ['South', '7', '9']),
    );
    expect(getRows(result).slice(-3)).toEqual([
      ['Region', 'Home', 'Abroad'],
      ['North', '10', '12'],
      ['South', '7', '9'],
    ]);
  });

  it('classifies carry-forward and "continued" lines outside the table border as furniture', async () => {
    const drawGrid = (row) =>
      drawRuledTable([['Region', 'Home', 'Abroad'], row], { widths: [100, 90, 90], headerRows: 1 });
    const result = await convertPages(
      createPage(
        drawGrid(['North', '10', '12']),
        drawParagraph('Carried forward: 22'),
        drawParagraph('Continued on next page'),
      ),
      createPage(drawParagraph('Sales office'), drawParagraph('Brought forward: 22'), drawGrid(['South', '7', '9'])),
    );
    expect(getRows(result)).toHaveLength(3);
    expect(getFurnitureLines(result).map(([, text]) => text)).toEqual([
      'Carried forward: 22',
      'Continued on next page',
      'Brought forward: 22',
      'Region Home Abroad',
    ]);
  });

  it('merges a header that a page break splits between its levels', async () => {
    const createBoldCell = (text) => ({ text, bold: true });
    const result = await convertPages(
      createRuledPage([['Region', { text: 'Sales', colSpan: 2 }]], 1),
      createRuledPage([
        ['', createBoldCell('Home'), createBoldCell('Abroad')],
        ['North', '10', '12'],
      ]),
    );
    expect(getRows(result)).toEqual([
      ['Region', 'Sales', ''],
      ['', 'Home', 'Abroad'],
      ['North', '10', '12'],
    ]);
    expect(result.tables[0].headerRows).toBe(2);
  });

  it('merges a cell that spans the page break', async () => {
    const result = await convertPages(
      createRuledPage(
        [
          ['Region', 'Town', 'Sales'],
          [{ text: 'North', rowSpan: 2 }, 'Leeds', '10'],
          ['York', '4'],
        ],
        1,
      ),
      createRuledPage([
        [{ text: '', rowSpan: 2 }, 'Hull', '6'],
        ['Ripon', '1'],
        ['South', 'Bath', '7'],
      ]),
    );
    expect(getRows(result).map((row) => row.join())).toEqual([
      'Region,Town,Sales',
      'North,Leeds,10',
      ',York,4',
      ',Hull,6',
      ',Ripon,1',
      'South,Bath,7',
    ]);
    expect(result.tables[0].cells.find((cell) => cell.text === 'North').rowSpan).toBe(4);
  });

  it('does not extend an amount over an empty cell on the next page', async () => {
    const result = await convertPages(
      createRuledPage(
        [
          ['Town', 'Stock', 'Sales'],
          ['Leeds', '1', { text: '10', rowSpan: 2 }],
          ['York', '2'],
          ['Bath', '3', '45'],
        ],
        1,
      ),
      createRuledPage([
        ['Hull', '4', ''],
        ['Ripon', '5', '7'],
      ]),
    );
    expect(result.tables.map((resultTable) => resultTable.pages)).toEqual([[1, 2]]);
    expect(result.tables[0].cells.find((cell) => cell.text === '45').rowSpan).toBeUndefined();
  });

  it('merges a Chinese label with the next row only if it fills its last line', async () => {
    const getRowLabels = async (label) =>
      getRows(
        await convertPages(
          createRuledPage(
            [
              ['项目', '本期', '上期'],
              ['利息', '1.00', '2.00'],
              [label, '3.00', '4.00'],
            ],
            1,
          ),
          createRuledPage([
            ['收入', '', ''],
            ['其他', '5.00', '6.00'],
          ]),
        ),
      ).map(([first]) => first);
    expect(await getRowLabels('违约金以及赔偿金')).toEqual(['项目', '利息', '违约金以及赔偿金收入', '其他']);
    expect(await getRowLabels('罚款')).toEqual(['项目', '利息', '罚款', '收入', '其他']);
  });

  it('merges a label with its numbers on the next page', async () => {
    const result = await convertPages(
      createRuledPage(
        [
          ['Item', '2023', '2024'],
          ['Wages', '10', '12'],
          ['Repairs to', '', ''],
        ],
        1,
      ),
      createRuledPage([
        ['buildings', '3', '4'],
        ['Rent', '7', '9'],
      ]),
    );
    expect(getRows(result)[2]).toEqual(['Repairs to buildings', '3', '4']);
  });

  it('merges all cells of a split row if one cell is evidently continued', async () => {
    const result = await convertPages(
      createRuledPage(
        [
          ['Project', 'Aim', 'Grant'],
          ['Harbour', 'Dredging', '900'],
          ['Coast Path', 'Repairs to', '400'],
        ],
        1,
      ),
      createRuledPage([
        ['North', 'the steps', ''],
        ['Library', 'New roof', '700'],
      ]),
    );
    expect(getRows(result)[2]).toEqual(['Coast Path North', 'Repairs to the steps', '400']);
  });

  it('keeps a subheading as a separate row', async () => {
    const second = [
      ['Liabilities', '', ''],
      ['Loans', '7', '9'],
    ];
    expect(
      getRows(
        await convertPages(
          createRuledPage(
            [
              ['Item', '2023', '2024'],
              ['Cash', '10', '12'],
            ],
            1,
          ),
          createRuledPage(second),
        ),
      ).slice(2),
    ).toEqual(second);
  });

  it('spans the columns that a later page merges', async () => {
    const result = await convertPages(
      createRuledPage(
        [
          ['Region', '2023', '2024'],
          ['North', '10', '12'],
        ],
        1,
      ),
      createPage(
        drawRuledTable(
          [
            ['Remark', 'Before tax'],
            ['Basis', 'Invoices'],
          ],
          { widths: [100, 180] },
        ),
      ),
    );
    expect(result.tables[0].cells.at(-1)).toMatchObject({ text: 'Invoices', row: 3, col: 1, colSpan: 2 });
  });

  it('infers the type of a column from all its pages', async () => {
    const result = await convertPages(
      createRuledPage(
        [
          ['Item', 'Unit', 'Amount'],
          ['Sand', 'kg', '1.234'],
        ],
        1,
      ),
      createRuledPage([['Lime', 'kg', '2.500,75']]),
    );
    expect(result.tables[0].cells.find((cell) => cell.text === '1.234').value).toBe(1234);
  });
});

describe('in an unruled table', () => {
  const style = { widths: [200, 80, 80], align: ['left', 'right', 'right'] } as const;
  const assets = [
    ['', '2024', '2023'],
    ['Cash', '1,200', '1,100'],
    ['Receivables', '640', '580'],
    ['Inventories', '310', '295'],
  ];
  const debts = [
    ['Loans', '900', '950'],
    ['Payables', '410', '380'],
    ['Provisions', '75', '60'],
  ];
  const label = [{ text: 'Liabilities', bold: true }, '', ''];

  it.each([
    ['last on the earlier page', [...assets, label], debts],
    ['first on the later page', assets, [label, ...debts]],
  ])('keeps a subheading that is %s', async (_, first, second) => {
    const result = await convertPages(
      createPage(drawTable(first, { ...style, ruling: 'header' })),
      createPage(drawTable(second, style)),
    );
    expect(getRows(result)).toEqual([...assets, ['Liabilities', '', ''], ...debts]);
  });

  it('does not merge an unlabelled subtotal with the following subheading', async () => {
    const [first, second] = [
      [...assets, ['', '2,150', '1,975']],
      [['Liabilities', '', ''], ...debts],
    ];
    const result = await convertPages(
      createPage(drawTable(first, { ...style, ruling: 'rows' })),
      createPage(drawTable(second, { ...style, ruling: 'rows' })),
    );
    expect(getRows(result)).toEqual([...first, ...second]);
  });

  it('excludes a page number directly below the last row', async () => {
    const drawPageNumber = (number) => drawText(`${number}`, { x: 410, y: 784, align: 'right' });
    const result = await convertPages(
      createPage(drawAt({ y: 700 }, drawTable(assets, style)), drawPageNumber(7)),
      createPage(drawTable(debts, style), drawPageNumber(8)),
    );
    expect(getRows(result)).toEqual([...assets, ...debts]);
    expect(getFurnitureLines(result).map(([, lineText]) => lineText)).toEqual(['7', '8']);
  });

  it('treats a label above a header as a caption', async () => {
    const drawHeaderRuledTable = (rows) => drawTable(rows, { ...style, ruling: 'header' });
    const result = await convertPages(
      createPage(drawHeaderRuledTable(assets)),
      createPage(drawHeading('Liabilities', { size: 10, indent: 6 }), drawHeaderRuledTable([assets[0], ...debts])),
    );
    expect(getTables(result)).toEqual([assets, [assets[0], ...debts]]);
  });
});

describe('an identical first line on two pages', () => {
  const AUGUST = JULY.map(([date, ...rest]) => [date.replace('-07-', '-08-'), ...rest]);
  const drawFragment = (rows, headerRows = 0) =>
    drawAt({ x: 56, y: 70, width: 410 }, drawTable(rows, { ...STYLE, ruling: 'none', headerRows }));

  it('continues the cell before the page break if it is aligned with that column', async () => {
    const remainderRow = ['', 'by standing order', '', ''];
    const result = await convertPages(
      createPage(drawFragment([HEADER, ...JUNE], 1)),
      createPage(drawFragment([remainderRow, JULY[0]])),
      createPage(drawFragment([remainderRow, AUGUST[0]])),
    );
    expect(getRows(result).slice(-3)).toEqual([
      ['2024-06-28', 'Refund by standing order', '', '15.00'],
      ['2024-07-01', 'Insurance by standing order', '48.00', ''],
      AUGUST[0],
    ]);
    expect(getFurnitureLines(result)).toEqual([]);
  });

  it('is a running header if it is at the left margin', async () => {
    const runningHeaderRow = ['Giro account', '', '', ''];
    const result = await convertPages(
      createPage(drawFragment([HEADER, ...JUNE], 1)),
      createPage(drawFragment([runningHeaderRow, JULY[0]])),
      createPage(drawFragment([runningHeaderRow, AUGUST[0]])),
    );
    expect(getRows(result)).toEqual([HEADER, ...JUNE, JULY[0], AUGUST[0]]);
  });
});

it('merges the remainder of a split cell between a repeated header and a last row', async () => {
  const header = ['Code', 'Article', 'Quantity', 'Price'];
  const createBoltRow = (code: string) => [code, 'Hex bolt', '12', '0.40'];
  const drawFragment = (rows) => drawTable([header, ...rows], { ...STYLE, ruling: 'none', headerRows: 1 });
  const result = await convertPages(
    createPage(drawFragment(['A100', 'A107', 'A114', 'A121'].map(createBoltRow))),
    createPage(drawFragment([['', 'Grade 8', '', ''], createBoltRow('A128')])),
  );
  expect(getRows(result).slice(-2)).toEqual([['A121', 'Hex bolt Grade 8', '12', '0.40'], createBoltRow('A128')]);
});
