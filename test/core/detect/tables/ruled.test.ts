import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createGap,
  createPage,
  drawAt,
  drawColumns,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRectangle,
  drawRuledTable,
  drawTable,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../../pdf-builder/results.ts';

const convertPage = async (...blocks) => convertPdf(await buildPdf(createPage(...blocks)));

const STOCK = [
  ['Article', 'Stock', 'Price'],
  ['Hex bolt', '120', '0.35'],
  ['Washer', '4,800', '0.04'],
  ['Wing nut', '75', '0.60'],
];

describe('a ruled table', () => {
  it('has merged cells where rules are missing, and a header that covers their row span', async () => {
    const result = await convertPage(
      drawRuledTable([
        [
          { text: 'Site', rowSpan: 2 },
          { text: 'Output', colSpan: 2 },
        ],
        ['Spring', 'Autumn'],
        [{ text: 'North', rowSpan: 2 }, '12', '14'],
        ['15', '11'],
      ]),
    );
    const spans = result.tables[0].cells.filter((cell) => cell.rowSpan || cell.colSpan);
    expect(spans).toMatchObject([
      { text: 'Site', rowSpan: 2 },
      { text: 'Output', colSpan: 2 },
      { text: 'North', rowSpan: 2 },
    ]);
    expect(result.tables[0].headerRows).toBe(2);
  });

  it('is detected without left and right borders', async () => {
    expect(getRows(await convertPage(drawRuledTable(STOCK, { open: true })))).toEqual(STOCK);
  });

  it('is detected from the gaps between shaded cells alone', async () => {
    const cells = STOCK.flatMap((row, r) =>
      row.flatMap((content, c) => [
        drawRectangle({ x: 60 + c * 100, y: 100 + r * 20, width: 98, height: 18, fill: 0xccddee }),
        drawText(content, { x: 64 + c * 100, y: 113 + r * 20 }),
      ]),
    );
    const result = await convertPage(...cells);
    expect(getRows(result)).toEqual(STOCK);
    expect(result.tables[0].cells[0].box[0]).toBeLessThan(64);
  });

  it('is not split by shading that is painted separately for each line and for the padding', async () => {
    const drawShading = (x, y, width, height) => drawRectangle({ x, y, width, height, fill: 0xd3d3d3 });
    const rows = [
      ['Total of the five\nlargest buyers', '1,357.12'],
      ['Share of all sales', '3.22%'],
    ];
    const result = await convertPage(
      drawShading(58, 56, 146, 15),
      drawShading(58, 71, 146, 15),
      drawShading(56.3, 56, 1.7, 30),
      drawShading(204, 56, 1.7, 30),
      drawRuledTable(rows, { widths: [150, 90] }),
    );
    expect(getRows(result)).toEqual([['Total of the five largest buyers', '1,357.12'], rows[1]]);
  });

  it('has one row for each entry of a cell that contains several', async () => {
    const result = await convertPage(
      drawRuledTable([STOCK[0], ['Hex bolt\nWasher\nWing nut', '120\n4,800\n75', '0.35\n0.04\n0.60']]),
    );
    expect(getRows(result)).toEqual(STOCK);
  });

  it('joins a number that wraps in a narrow cell', async () => {
    const result = await convertPage(
      drawRuledTable([
        ['Item', 'Opening', 'Closing'],
        ['Other\nAssets', '342,8\n15,22\n2.78', '138,8\n40,05\n6.76'],
      ]),
    );
    expect(result.tables[0].cells.slice(-2).map((cell) => cell.value)).toEqual([342815222.78, 138840056.76]);
  });

  it('has one column for each aligned group of numbers between two rules', async () => {
    const rows = [
      ['Region', 'Cases      Rate'],
      ['North', '1,204      12.5'],
      ['South', '3,311      18.1'],
      ['East', '2,970      11.9'],
    ];
    expect(getRows(await convertPage(drawRuledTable(rows)))[1]).toEqual(['North', '1,204', '12.5']);
  });

  it('includes the labels to the left of its rules', async () => {
    const labels = STOCK.map(([label], row) => drawText(label, { x: 60, y: 112 + row * 18 }));
    const result = await convertPage(
      ...labels,
      drawAt({ x: 140, y: 100 }, drawRuledTable(STOCK.map((row) => row.slice(1)))),
    );
    expect(getRows(result)).toEqual(STOCK);
  });

  it('includes a total in a separate box just below it', async () => {
    const total = ['Total', '4,995', '0.99'];
    const style = { widths: [100, 60, 60] };
    expect(getRows(await convertPage(drawRuledTable(STOCK, style), drawRuledTable([total], style)))).toEqual([
      ...STOCK,
      total,
    ]);
  });

  it('continues past a sub-heading that has no vertical rule beside it', async () => {
    const rows = [...STOCK.slice(0, 2), [{ text: 'Small parts', colSpan: 3 }], ...STOCK.slice(2)];
    expect(getRows(await convertPage(drawRuledTable(rows, { open: true })))).toEqual([
      ...STOCK.slice(0, 2),
      ['Small parts', '', ''],
      ...STOCK.slice(2),
    ]);
  });

  it('excludes a caption and a note inside its border from its cells', async () => {
    const createFullWidthRow = (content) => [{ text: content, colSpan: 3 }];
    const result = await convertPage(
      drawRuledTable([createFullWidthRow('Table 3: Stock'), ...STOCK, createFullWidthRow('Source: count in May')]),
    );
    expect(getRows(result)).toEqual(STOCK);
    expect(result.tables[0]).toMatchObject({ caption: 'Table 3: Stock', notes: ['Source: count in May'] });
  });

  it('ends its header above a data row that subdivides a spanning header cell', async () => {
    const header = ['Symbol', { text: 'Conditions', colSpan: 2 }, 'Typical', 'Unit'];
    const result = await convertPage(
      drawRuledTable([
        header,
        ['Supply', 'Clock on', 'At rest', '1.8', 'mA'],
        ['Leak', 'Clock off', 'Asleep', '0.2', 'mA'],
      ]),
    );
    expect(result.tables[0].headerRows).toBe(1);
  });

  it('has no header if its first row resembles the others', async () => {
    const result = await convertPage(
      drawRuledTable([
        ['0x2A', 'WORD', 'Timeout'],
        ['0x2B', 'WORD', 'Retries'],
        ['0x2C', 'WORD', 'Port'],
      ]),
    );
    expect(result.tables[0].headerRows).toBe(0);
  });

  it('is not split by an underlined word', async () => {
    const result = await convertPage(
      drawRuledTable([STOCK[0], ['Hex bolt\nzinc plated', '120', '0.35']]),
      drawLine([62, 87.5], [98, 87.5]),
    );
    expect(getRows(result)[1]).toEqual(['Hex bolt zinc plated', '120', '0.35']);
  });
});

describe('several tables on a page', () => {
  const otherRows = [
    ['Town', 'People'],
    ['Ashby', '4,120'],
    ['Brill', '1,140'],
    ['Colne', '17,855'],
  ];

  it('are ordered from top to bottom, whatever their left edges', async () => {
    expect(
      getTables(
        await convertPage(
          drawAt({ x: 200, y: 80 }, drawRuledTable(STOCK)),
          drawAt({ x: 60, y: 220 }, drawRuledTable(otherRows)),
        ),
      ),
    ).toEqual([STOCK, otherRows]);
  });

  it.each(['grid', 'header'])('stay separate when side by side, with %s rules', async (ruling) => {
    const result = await convertPage(
      drawColumns(
        [drawTable(STOCK, { ruling, widths: [100, 60, 60] })],
        [drawTable(otherRows, { ruling, widths: [140, 80] })],
      ),
    );
    expect(getTables(result)).toEqual([STOCK, otherRows]);
  });

  it('may be rotated beside unrotated prose', async () => {
    const rotatedTexts = STOCK.flatMap((row, r) =>
      row.map((content, c) => drawText(content, { x: 80 + r * 16, y: 700 - c * 80, angle: 270 })),
    );
    const result = await convertPage(
      drawHeading('Stock'),
      drawParagraph('The count was made in May, and again in the autumn. '.repeat(12)),
      ...rotatedTexts,
    );
    expect(getRows(result)).toEqual(STOCK);
  });
});

describe('a page full of small tables', () => {
  it('assigns each table its own rows', async () => {
    const createRows = (i) => [
      ['Item', 'Cost'],
      ['Bolt', `${i}.50`],
      ['Nut', '3.25'],
    ];
    const expectedTables = Array.from({ length: 60 }, (_, i) => createRows(i));
    const columnBlocks = [0, 20, 40].map((from) =>
      expectedTables.slice(from, from + 20).flatMap((rows) => [drawRuledTable(rows, { headerRows: 1 }), createGap(30)]),
    );
    const result = await convertPdf(await buildPdf(createPage({ size: [600, 2400] }, drawColumns(...columnBlocks))));
    expect(getTables(result).sort()).toEqual(expectedTables.sort());
  });
});
