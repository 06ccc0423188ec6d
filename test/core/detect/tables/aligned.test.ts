import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createGap,
  createPage,
  drawColumns,
  drawHeading,
  drawLine,
  drawParagraph,
  drawTable,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../../pdf-builder/results.ts';

const convertPage = async (...blocks) => convertPdf(await buildPdf(createPage(...blocks)));
const NUMERIC_STYLE = { align: ['left', 'right', 'right', 'right', 'right'], padding: [8, 1] };
const PROSE =
  'Sales grew in every region that we serve, and costs rose more slowly than we had feared in spring. '.repeat(4);

const SALES = [
  ['Region', '2023', '2022'],
  ['North', '1,204', '1,180'],
  ['South', '3,311', '2,975'],
  ['East', '970', '1,020'],
];

describe('a table without rules', () => {
  it('keeps sub-headings and indents', async () => {
    const createIndentedCell = (content) => ({ text: content, indent: 1 });
    const result = await convertPage(
      drawTable(
        [
          ['', '2023', '2022'],
          ['Current assets of the group', '', ''],
          [createIndentedCell('Cash'), '1,204', '1,180'],
          [createIndentedCell('Stock'), '3,311', '2,975'],
          ['Total assets', '4,515', '4,155'],
        ],
        NUMERIC_STYLE,
      ),
    );
    const stub = result.tables[0].cells.filter((cell) => cell.col === 0);
    expect(stub.map(({ text, indent }) => [text, indent])).toEqual([
      ['Current assets of the group', undefined],
      ['Cash', 1],
      ['Stock', 1],
      ['Total assets', undefined],
    ]);
  });

  it('attaches a separate currency sign to its number, and removes dot leaders', async () => {
    const createRow = (label, ...amounts) => [
      { text: label, leader: true },
      ...amounts.map((amount) => ({ text: amount, prefix: '$' })),
    ];
    const result = await convertPage(
      drawTable(
        [
          ['', '2023', '2022'],
          createRow('Revenue', '1,204', '980'),
          createRow('Costs', '(311)', '(75)'),
          createRow('Profit', '893', '905'),
        ],
        { ...NUMERIC_STYLE, widths: [160, 70, 70] },
      ),
    );
    expect(getRows(result)[2]).toEqual(['Costs', '$ (311)', '$ (75)']);
  });

  it('attaches a separate sign to its amount', async () => {
    const rows = [
      ['12.01.', 'Rent', '-', '850,00'],
      ['14.01.', 'Wages', '+', '2.780,70'],
      ['19.01.', 'Power', '-', '125,80'],
    ];
    const result = await convertPage(drawTable(rows, { align: ['left', 'left', 'right', 'left'], padding: [5, 2] }));
    expect(result.tables[0].cells.filter((cell) => cell.type === 'number').map((cell) => cell.value)).toEqual([
      -850, 2780.7, -125.8,
    ]);
  });

  it('keeps debit and credit in separate columns although no row has both', async () => {
    const rows = [
      ['2 Jul', 'Card payment\nCorner shop', '', '34.66', '945.34'],
      ['3 Jul', 'Transfer', '491.26', '', '1,436.60'],
      ['6 Jul', 'Standing order\nRent for July', '', '662.63', '773.97'],
    ];
    const result = await convertPage(drawTable(rows, { align: ['left', 'left', 'right', 'right', 'right'] }));
    expect(getRows(result)).toEqual(rows.map((row) => row.map((cell) => cell.replace('\n', ' '))));
  });

  it('spans a header cell over the columns that its underline covers', async () => {
    const result = await convertPage(
      drawText('Sales', { x: 172, y: 52 }),
      drawLine([160, 55.5], [274, 55.5]),
      drawTable([['Region', 'Spring', 'Autumn', 'Staff'], ...SALES.slice(1).map((row) => [...row, '12'])], {
        ...NUMERIC_STYLE,
        widths: [100, 60, 60, 60],
      }),
    );
    expect(result.tables[0].cells.find((cell) => cell.text === 'Sales')).toMatchObject({ row: 0, col: 1, colSpan: 2 });
  });

  it('treats a line of monospace dashes as a rule', async () => {
    const monospaceLines = [
      'Share    1.0   1.1   1.2',
      '------------------------',
      '0.99     800   880   960',
      '0.95     160   176   192',
      '0.90      80    88    96',
      '0.85      53    59    64',
    ];
    const result = await convertPage(
      ...monospaceLines.map((content, row) => drawText(content, { font: 'mono', x: 60, y: 100 + 12 * row })),
    );
    expect(result.tables[0].headerRows).toBe(1);
    expect(getRows(result).slice(0, 2)).toEqual([
      ['Share', '1.0', '1.1', '1.2'],
      ['0.99', '800', '880', '960'],
    ]);
  });

  it('ends where the header of the next table begins', async () => {
    const next = [
      ['Product', 'Units', 'Returns'],
      ['Bolts', '8,100', '120'],
      ['Nuts', '7,450', '95'],
    ];
    const style = { ...NUMERIC_STYLE, widths: [100, 60, 60], headerRows: 1 };
    expect(getTables(await convertPage(drawTable(SALES, style), drawTable(next, style)))).toEqual([SALES, next]);
  });

  it('continues past a row that has a remark instead of a number', async () => {
    const rows = [
      ['Region', 'Sales'],
      ['North', '1,204'],
      ['South', '3,311'],
      ['West', 'withheld'],
      ['East', '970'],
      ['Centre', '415'],
    ];
    expect(getRows(await convertPage(drawTable(rows, NUMERIC_STYLE)))).toEqual(rows);
  });

  it('keeps all label-value rows, whatever the value types', async () => {
    const rows = [
      ['Name', 'Specimen Joinery'],
      ['Staff', '12'],
      ['Capital', '25,000.00'],
      ['Founded', '03.04.1998'],
      ['Trade', 'Furniture'],
      ['Vans', '3'],
    ];
    expect(getRows(await convertPage(drawTable(rows, { ruling: 'rows' })))).toEqual(rows);
  });

  it.each(['Page 1 of 3', 'Run of 2 April'])('excludes a running header with the text %s', async (content) => {
    const runningHeader = [drawText('Trial balance', { x: 62, y: 42 }), drawText(content, { x: 160, y: 42 })];
    expect(
      getRows(
        await convertPage(
          ...runningHeader,
          drawTable(SALES, { ...NUMERIC_STYLE, widths: [100, 60, 60], headerRows: 1 }),
        ),
      ),
    ).toEqual(SALES);
  });

  it('stays within its page column', async () => {
    const result = await convertPage(
      drawColumns(
        [drawParagraph(PROSE), drawTable(SALES, NUMERIC_STYLE), drawParagraph(PROSE)],
        [drawParagraph(PROSE.repeat(3))],
      ),
    );
    expect(getRows(result)).toEqual(SALES);
  });

  it('has its caption, unit and notes as properties, not as cells', async () => {
    const result = await convertPage(
      drawParagraph(PROSE),
      createGap(6),
      drawHeading('Sales by region', { size: 10 }),
      drawParagraph('(in millions)'),
      drawTable(SALES, { ...NUMERIC_STYLE, ruling: 'header' }),
      drawParagraph('^{1} Restated.', { size: 8 }),
      drawParagraph(PROSE),
    );
    expect(getRows(result)).toEqual(SALES);
    expect(result.tables[0]).toMatchObject({ caption: 'Sales by region', unit: 'in millions', notes: ['¹ Restated.'] });
  });
});

describe('a header cell over a group of columns', () => {
  const createRowSpanCell = (content) => ({ text: content, rowSpan: 2 });
  const createColSpanCell = (content) => ({ text: content, colSpan: 2, align: 'centre' });

  it('spans only its underline, although the edges of the shading enclose the whole header', async () => {
    const rows = [
      [createRowSpanCell('Item'), createColSpanCell('Northern works'), createRowSpanCell('Remark')],
      ['Forecast', 'Change'],
      ['Timber', '1,204.50', '1,180.00', 'Paid'],
      ['Glass', '3,311.25', '2,975.10', 'Open'],
      ['Freight', '970.00', '1,020.75', 'Paid'],
    ];
    const result = await convertPage(drawTable(rows, { ruling: 'shading', headerRows: 2, verticalAlign: 'bottom' }));
    expect(getRows(result).slice(0, 2)).toEqual([
      ['Item', 'Northern works', '', 'Remark'],
      ['', 'Forecast', 'Change', ''],
    ]);
  });

  it('spans the columns on which it is centred, and not an adjacent narrow column', async () => {
    const rows = [
      [createRowSpanCell('Item'), createColSpanCell('Northern works'), createRowSpanCell('Note')],
      ['Forecast', 'Change'],
      ['Timber', '1,204,000.50', '1,180,000.00', 'Paid'],
      ['Glass', '3,311,000.25', '2,975,000.10', 'Open'],
      ['Freight', '970,000.00', '1,020,000.75', 'Paid'],
    ];
    const style = { ruling: 'header', headerRows: 2, verticalAlign: 'bottom', align: ['left', 'right', 'right'] };
    expect(getRows(await convertPage(drawTable(rows, style))).slice(0, 2)).toEqual([
      ['Item', 'Northern works', '', 'Note'],
      ['', 'Forecast', 'Change', ''],
    ]);
  });
});

describe('numbers that are vertically centred beside wrapped labels', () => {
  it('form a separate column although they share no line with the labels', async () => {
    const rows = [
      ['Item', 'Plan after\nreview', 'Change', 'Actual'],
      ['Interest paid on\nloans', '4,138.20', '3,097.56', '4,794.42'],
      ['Repairs to plant and\nmachinery', '6,110.11', '9,148.86', '5,149.38'],
      ['Other operating\nexpenses', '9,942.98', '7,630.50', '7,108.35'],
    ];
    const result = await convertPage(drawTable(rows, { ruling: 'shading', headerRows: 1, verticalAlign: 'middle' }));
    expect(getRows(result)).toEqual(rows.map((row) => row.map((content) => content.replace('\n', ' '))));
  });
});

describe('a short table', () => {
  /** Draws `entries` on baseline `y`, each right-aligned at its x coordinate. */
  const drawRightAlignedTexts = (y, entries, style = {}) =>
    entries.map(([x, content]) => drawText(content, { x, y, align: 'right', ...style }));

  it('keeps numbers in separate columns under a two-line spanning header cell', async () => {
    const result = await convertPage(
      ...drawRightAlignedTexts(
        100,
        [
          [290, 'Three months'],
          [410, 'Twelve months'],
        ],
        { bold: true },
      ),
      ...drawRightAlignedTexts(
        112,
        [
          [290, 'to the autumn'],
          [410, 'to the autumn'],
        ],
        { bold: true },
      ),
      ...drawRightAlignedTexts(
        130,
        [
          [120, 'Item'],
          [240, '2023'],
          [300, '2022'],
          [360, '2023'],
          [420, '2022'],
        ],
        { bold: true },
      ),
      drawLine([90, 135], [420, 135]),
      ...drawRightAlignedTexts(148, [
        [120, 'Sales'],
        [240, '6,261'],
        [300, '7,373'],
        [360, '9,667'],
        [420, '8,449'],
      ]),
    );
    expect(getRows(result).at(-1)).toEqual(['Sales', '6,261', '7,373', '9,667', '8,449']);
  });

  it('assigns numbers to their header cells although they are offset to the right', async () => {
    const result = await convertPage(
      ...drawRightAlignedTexts(
        100,
        [
          [250, 'First half'],
          [350, 'Second half'],
        ],
        { bold: true },
      ),
      ...drawRightAlignedTexts(
        112,
        [
          [120, 'Item'],
          [250, 'of the year'],
          [350, 'of the year'],
        ],
        { bold: true },
      ),
      drawLine([90, 117], [380, 117]),
      ...drawRightAlignedTexts(130, [
        [120, 'Loans'],
        [262, '3'],
        [362, '7'],
      ]),
      ...drawRightAlignedTexts(144, [
        [120, 'Total'],
        [262, '4'],
        [362, '9'],
      ]),
    );
    expect(getRows(result)).toEqual([
      ['Item', 'First half of the year', 'Second half of the year'],
      ['Loans', '3', '7'],
      ['Total', '4', '9'],
    ]);
  });
});

describe('in a numeric table', () => {
  it('a row of prices per unit is not a new header', async () => {
    const rows = [
      ['Input', 'Low', 'High', 'Mean'],
      ['Yield', '6%', '40%', '7%'],
      ['Spread', '3%', '11%', '8%'],
      ['Timber', '$12 / tonne', '$17 / tonne', '$14 / tonne'],
      ['Volatility', '5%', '75%', '30%'],
      ['Recovery', '10%', '90%', '40%'],
    ];
    expect(getRows(await convertPage(drawTable(rows, { ...NUMERIC_STYLE, ruling: 'header' })))).toEqual(rows);
  });
});

describe('a financial statement', () => {
  const smallFont = { size: 8 };
  const drawRow = (y: number, label: string, ...values: string[]) => [
    ...(label ? [drawText(label, { x: 56, y, ...smallFont })] : []),
    ...values.flatMap((value, i) =>
      value ? [drawText(value, { x: 300 + 80 * i, y, align: 'right', ...smallFont })] : [],
    ),
  ];
  const drawRule = (y: number, from = 56, to = 465) => drawLine([from, y], [to, y]);

  it('starts its body at a row of basis points', async () => {
    const rows = [
      ['', 'Quarter', 'Year'],
      ['Change in the margin', '310 bps', '(204) bps'],
      ['Freight', '45', '73'],
      ['Energy', '18', '31'],
      ['Wages', '7', '96'],
      ['Change before these', '380 bps', '(4) bps'],
    ];
    const result = await convertPage(drawTable(rows, { ...NUMERIC_STYLE, ruling: 'header', headerRows: 0 }));
    expect([getRows(result), result.tables[0].headerRows]).toEqual([rows, 1]);
  });

  it('keeps its first header line when it is directly below another statement', async () => {
    const drawStatement = (y: number, year: string) => [
      drawRule(y),
      drawText(`End of ${year}`, { x: 56, y: y + 9, ...smallFont, bold: true }),
      ...drawRow(y + 13, '', 'Homes and'),
      ...drawRow(y + 22, 'Kind', 'gardens', 'Cards', 'Trade'),
      drawRule(y + 25),
      ...drawRow(y + 35, 'Kept', '3,961', '1,913', '6,681'),
      ...drawRow(y + 47, 'For sale', '549', '12', '5,043'),
      drawRule(y + 50),
      ...drawRow(y + 60, 'Total', '4,510', '1,925', '11,724'),
      drawRule(y + 63),
    ];
    const tables = getTables(await convertPage(...drawStatement(100, '2023'), ...drawStatement(166, '2022')));
    expect(tables.map((rows) => [...rows[0].slice(0, 2), rows.at(-1)[0]])).toEqual([
      ['End of 2023', 'Homes and gardens', 'Total'],
      ['End of 2022', 'Homes and gardens', 'Total'],
    ]);
  });

  it('continues past a multi-line row with bottom-aligned cells', async () => {
    const drawRemark = (y: number, content: string) => drawText(content, { x: 400, y, ...smallFont });
    const result = await convertPage(
      ...drawRow(100, 'Change', 'Amount', 'Share'),
      drawRemark(100, 'Effect'),
      drawRule(103, 56, 520),
      ...[113, 125, 137].flatMap((y, i) => [
        ...drawRow(y, `Deferral ${'ABC'[i]}`, `30${i}`, '1.8'),
        drawRemark(y, 'Paid later'),
      ]),
      drawRemark(162, 'Runs for five more years'),
      drawRemark(171, 'and costs a good deal'),
      ...drawRow(180, 'Longer term and'),
      drawRemark(180, 'less than it did'),
      ...drawRow(189, 'lower rate', '40', '0.2'),
      drawRule(192, 56, 520),
      ...drawRow(202, 'Total', '943', '5.6'),
    );
    expect(getTables(result).map((rows) => rows.map(([label]) => label))).toEqual([
      ['Change', 'Deferral A', 'Deferral B', 'Deferral C', 'Longer term and lower rate', 'Total'],
    ]);
  });

  it('is separate from the statement above if it has one column with a date as header', async () => {
    const result = await convertPage(
      ...drawRow(100, '', 'Quarter', 'Year'),
      drawRule(103, 260, 382),
      ...['Freight', 'Energy', 'Wages'].flatMap((label, i) => drawRow(113 + 12 * i, label, `4${i}`, `7${i}`)),
      ...drawRow(152, '', '', 'Year ended'),
      ...drawRow(162, '', '', '12/31/2022'),
      drawRule(165, 335, 382),
      ...['Profit', 'Charges', 'Tax'].flatMap((label, i) => drawRow(175 + 12 * i, label, '', `$6.4${i}`)),
    );
    expect(result.tables.map((detectedTable) => [getRows(detectedTable)[0].at(-1), detectedTable.headerRows])).toEqual([
      ['Year', 1],
      ['Year ended 12/31/2022', 1],
    ]);
  });
});

describe('a table of text', () => {
  const style = { widths: [90, 380], padding: [6, 3], ruling: 'none' };
  const createTermRows = (...names: string[]) =>
    names.map((name) => [name, `What the port calls a ${name.toLowerCase()}`]);
  const HEADER = ['Term', 'Meaning'];
  const drawGlossary = (...names: string[]) =>
    drawTable([HEADER, ...createTermRows(...names)], { ...style, headerRows: 1 });

  it.each([
    ['larger', drawHeading('Ropes and chains', { size: 11.5 })],
    ['numbered', drawParagraph('2.1 Ropes and chains', { bold: true })],
  ])('ends at the %s title of the next table', async (_, title) => {
    const [upper, lower] = [
      ['Berth', 'Quay', 'Dock', 'Pier'],
      ['Hawser', 'Warp', 'Spring', 'Cable'],
    ];
    const result = await convertPage(drawGlossary(...upper), createGap(6), title, drawGlossary(...lower));
    expect(getTables(result)).toEqual([
      [HEADER, ...createTermRows(...upper)],
      [HEADER, ...createTermRows(...lower)],
    ]);
  });

  it('needs only two rows under a bold header', async () => {
    expect(getTables(await convertPage(drawGlossary('Berth', 'Quay')))).toEqual([
      [HEADER, ...createTermRows('Berth', 'Quay')],
    ]);
  });

  it('needs no header if it lists many terms', async () => {
    const rows = createTermRows('Berth', 'Quay', 'Dock', 'Pier', 'Hawser', 'Warp', 'Spring', 'Cable');
    expect(getTables(await convertPage(drawTable(rows, style)))).toEqual([rows]);
    expect(getTables(await convertPage(drawTable(rows.slice(0, 2), style)))).toEqual([]);
  });
});

describe('a row', () => {
  const HEADER = ['Date', 'Purpose', 'Amount'];
  const createTransactionRow = (day: number) => [
    `0${day}.03.2024`,
    'Transfer\nHarbour Office\nInvoice 77',
    `${day}2,50`,
  ];
  const joinCellLines = (row: string[]) => row.map((cell) => cell.replaceAll('\n', ' '));
  const style = { widths: [90, 200, 70], align: ['left', 'left', 'right'], headerRows: 1, padding: [6, 4] };

  it.each([
    ['is the first between rules, and its label is centred', [1, 2, 3, 4], { ruling: 'rows', verticalAlign: 'middle' }],
    ['is the only one', [1], { ruling: 'header' }],
  ])('keeps all its lines when it %s', async (_, days, styleOverrides) => {
    const rows = [HEADER, ...days.map(createTransactionRow)];
    expect(getRows(await convertPage(drawTable(rows, { ...style, ...styleOverrides }))).map(joinCellLines)).toEqual(
      rows.map(joinCellLines),
    );
  });

  it.each(['header', 'columns'])('of a sparse table may have only a label, ruled by %s', async (ruling) => {
    const rows = [
      ['Bird', 'Jan', 'Feb', 'Mar', 'Apr', 'May'],
      ['Barn owl', '49', '', '', '28', ''],
      ['Tawny owl', '', '', '', '', ''],
      ['Common tern', '34', '', '12', '', ''],
      ['Rock pipit', '', '35', '', '', ''],
      ['Reed warbler', '', '', '', '', '30'],
    ];
    const result = await convertPage(drawTable(rows, { ruling, headerRows: 1, padding: [8, 3] }));
    expect(getRows(result)).toEqual(rows);
  });
});
