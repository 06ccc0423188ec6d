import { describe, expect, it } from 'vitest';
import {
  buildPdf,
  createGap,
  createPage,
  drawColumns,
  drawHeading,
  drawLine,
  drawParagraph,
  drawPolyline,
  drawRectangle,
  drawRuledTable,
  drawTable,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';

const PROSE = 'The river rises in the hills to the north, and runs for forty miles before it meets the sea. '.repeat(5);
const TITLES = ['Introduction', 'Method of the survey', 'Results', 'Costs and savings', 'Outlook', 'Sources'];
const YEARS = ['2019', '2020', '2021', '2022', '2023'];

const axes = [
  ...[0, 1, 2, 3, 4].flatMap((step) => [
    drawLine([100, 300 - 40 * step], [400, 300 - 40 * step]),
    drawText(`${20 * step}`, { x: 94, y: 303 - 40 * step, align: 'right' }),
  ]),
  drawLine([100, 140], [100, 300]),
  drawLine([400, 140], [400, 300]),
  ...YEARS.map((year, i) => drawText(year, { x: 120 + 60 * i, y: 314 })),
];

const drawDiagramNode = (x, y, label) => [
  drawRectangle({ x, y, width: 70, height: 24 }),
  drawText(label, { x: x + 6, y: y + 16 }),
  drawPolyline([
    [x + 70, y + 12],
    [x + 95, y + 30],
    [x + 90, y + 22],
  ]),
];

const PINS = ['GND', 'CLK', 'DATA', 'RESET', 'WAKE', 'SENSE', 'DRIVE', 'SUPPLY'];

/** Each pin's name and number, rotated to read from bottom to top. */
const pinRow = PINS.flatMap((name, i) => [
  drawText(name, { x: 200 + 14 * i, y: 220, size: 8, angle: 270 }),
  drawText(`${48 - i}`, { x: 200 + 14 * i, y: 170, size: 8, angle: 270 }),
]);

/** Draws the values of a bus, with a diagonal line at each transition. */
const drawWaveform = (name, row) => [
  drawText(name, { x: 80, y: 110 + 18 * row }),
  ...[0, 1, 2, 3].flatMap((step) => [
    drawText(`${17 * step + 5 * row + 11}`, { x: 160 + 50 * step, y: 110 + 18 * row }),
    drawPolyline([
      [140 + 50 * step, 101 + 18 * row],
      [146 + 50 * step, 112 + 18 * row],
    ]),
  ]),
];

const NON_TABLES = {
  'the pins of a package': [
    drawHeading('Figure 3: The pins', { size: 10 }),
    ...pinRow,
    createGap(170),
    drawParagraph(PROSE),
  ],
  'a timing diagram': [
    drawHeading('Figure 4: A read cycle', { size: 10 }),
    ...['Address', 'Data in', 'Data out', 'Status'].flatMap(drawWaveform),
  ],
  'nested lists in two columns': [
    drawTable(
      TITLES.map((title, i) =>
        i % 3 === 2 ? ['–', title, { text: `• More on the ${title}`, colSpan: 2 }] : ['–', title, '–', title],
      ),
    ),
  ],
  'prose in two columns': [
    drawColumns([drawParagraph(PROSE), drawParagraph(PROSE)], [drawParagraph(PROSE), drawParagraph(PROSE)]),
  ],
  'prose in three columns': [drawColumns([drawParagraph(PROSE)], [drawParagraph(PROSE)], [drawParagraph(PROSE)])],
  'a bulleted list': [drawTable(TITLES.map((title) => ['•', title]))],
  'a numbered list': [drawTable(TITLES.map((title, i) => [`${i + 1}.`, `${title} are set out below`]))],
  'a contents page': [
    drawHeading('Contents'),
    drawTable(
      TITLES.map((title, i) => [{ text: title, leader: true }, `${3 + 4 * i}`]),
      { widths: [300, 40], align: ['left', 'right'] },
    ),
  ],
  'a framed note': [drawRuledTable([['Please note'], [PROSE]])],
  'a letterhead': [
    drawTable(
      [
        ['Harbour Office', 'Date: 4 May'],
        ['Quay Street 1', 'Our sign: HO'],
      ],
      { widths: [300, 150] },
    ),
  ],
  'a bar chart': [
    ...axes,
    ...[62, 30, 41, 61, 22].flatMap((value, i) => [
      drawRectangle({ x: 118 + 60 * i, y: 300 - 2 * value, width: 26, height: 2 * value, fill: 0x3366aa }),
      drawText(`${value}`, { x: 124 + 60 * i, y: 296 - 2 * value }),
    ]),
  ],
  'a line chart': [
    ...axes,
    ...YEARS.map((_, i) => drawLine([130 + 60 * i, 140], [130 + 60 * i, 300])),
    drawPolyline([
      [130, 250],
      [190, 200],
      [250, 220],
      [310, 160],
    ]),
    drawText('Exports', { x: 200, y: 170 }),
    drawText('Imports', { x: 320, y: 170 }),
  ],
  'a block diagram': [
    drawHeading('Figure 2: The clock', { size: 10 }),
    ...['Crystal', 'Divider', 'Counter', 'Latch', 'Driver', 'Display', 'Keys', 'Memory', 'Alarm'].flatMap((label, i) =>
      drawDiagramNode(80 + 100 * (i % 3), 90 + 36 * Math.floor(i / 3), label),
    ),
  ],
};

describe('no table is detected', () => {
  it.each(Object.entries(NON_TABLES))('in %s', async (_, blocks) => {
    expect((await convertPdf(await buildPdf(createPage(...blocks)))).tables).toEqual([]);
  });
});
