import { describe, expect, it } from 'vitest';
import { drawChoice, drawTextInput } from '../../../pdf-builder/form.ts';
import {
  type Block,
  buildPdf,
  createGap,
  createPage,
  drawAt,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRectangle,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';
import { convertPage } from './convert-page.ts';

const TITLE = drawHeading('Application for a berth', { size: 18 });
const BOLD = { size: 9, bold: true };

/** Blocks that are placed from the corner of the frame, and take one line. */
const drawRelative =
  (blocksAt: (x: number, y: number, right: number) => Block[], height = 14): Block =>
  (canvas, frame) => {
    for (const block of blocksAt(frame.x, frame.y, frame.x + frame.width)) block(canvas, frame);
    return height;
  };
const drawRule = (from: number, to: number, y: number) => drawLine([from, y], [to, y]);
const listTitles = ({ sections }) => sections.map(({ title }) => title);
const listLabels = ({ fields }) => fields.map(({ section, label }) => `${section} ${label}`);

const drawTwoSections = (drawTitle: (title: string) => Block) => [
  drawTitle('Owner'),
  drawTextInput('Name'),
  drawTextInput('Street'),
  drawTextInput('Town'),
  drawTitle('Vessel'),
  drawTextInput('Flag'),
  drawTextInput('Home port'),
];

describe('a heading', () => {
  it.each<[string, (title: string) => Block]>([
    ['coloured', (title) => drawParagraph(title, { size: 9, colour: 0x0050a0 })],
    [
      'underlined',
      (title) => drawRelative((x, y) => [drawText(title, { x, y: y + 10, size: 9 }), drawRule(x, x + 27, y + 11.5)]),
    ],
    ['closed by a colon', (title) => drawParagraph(`${title}:`, BOLD)],
    [
      'on a rule',
      (title) => drawRelative((x, y, end) => [drawText(title, { x, y: y + 10, ...BOLD }), drawRule(x, end, y + 13)]),
    ],
    [
      'under a rule',
      (title) => drawRelative((x, y, end) => [drawRule(x, end, y), drawText(title, { x, y: y + 11, ...BOLD })]),
    ],
    [
      'trailed by a rule',
      (title) =>
        drawRelative((x, y, end) => [drawText(title, { x, y: y + 10, ...BOLD }), drawRule(x + 33, end, y + 7)]),
    ],
    [
      'numbered in Roman numerals, with an aside',
      (title) => drawParagraph(`${title === 'Owner' ? 'II' : 'III'}. ${title} (as it is registered)`, BOLD),
    ],
  ])('is a section and no field when %s', async (_, drawTitle) => {
    const result = await convertPage(TITLE, createGap(20), ...drawTwoSections(drawTitle));
    expect(listTitles(result).map((title) => title.split(' (')[0])).toEqual(['Owner', 'Vessel']);
    expect(listLabels(result)).toEqual(['0 Name', '0 Street', '0 Town', '1 Flag', '1 Home port']);
  });

  it('that is underlined stays apart from the label right under it', async () => {
    const close = (title: string) =>
      drawRelative((x, y) => [drawText(title, { x, y: y + 6, size: 9 }), drawRule(x, x + 27, y + 7.5)], -2);
    const result = await convertPage(TITLE, createGap(20), ...drawTwoSections(close));
    expect(listLabels(result)).toEqual(['0 Name', '0 Street', '0 Town', '1 Flag', '1 Home port']);
  });

  it('keeps its translation', async () => {
    const bilingual = (title: string) =>
      drawRelative(
        (x, y) => [
          drawText(title, { x, y: y + 9, ...BOLD }),
          drawText('Angaben', { x, y: y + 20, size: 9, italic: true }),
        ],
        22,
      );
    const result = await convertPage(TITLE, createGap(20), ...drawTwoSections(bilingual));
    expect(listTitles(result)).toEqual(['Owner Angaben', 'Vessel Angaben']);
  });

  it('has a number that is centred beside its two lines', async () => {
    const numbered = (title: string) =>
      drawRelative(
        (x, y) => [
          drawText(title === 'Owner' ? '1' : '2', { x, y: y + 14, ...BOLD }),
          drawText(`${title} according to the`, { x: x + 20, y: y + 9, ...BOLD }),
          drawText('register of ships', { x: x + 20, y: y + 20, ...BOLD }),
        ],
        22,
      );
    const { sections } = await convertPage(TITLE, ...drawTwoSections(numbered));
    expect(sections[1]).toMatchObject({ number: '2', title: 'Vessel according to the register of ships' });
  });

  it('is known by having the style of the others', async () => {
    const drawTitle = (title: string) => drawParagraph(title, BOLD);
    const result = await convertPage(
      TITLE,
      createGap(20),
      ...drawTwoSections(drawTitle),
      drawTitle('Papers to attach'),
      drawChoice('', ['Deed', 'Policy']),
    );
    expect(listTitles(result)).toEqual(['Owner', 'Vessel', 'Papers to attach']);
    expect(result.fields.slice(-2)).toMatchObject([
      { section: 2, type: 'checkbox', label: 'Deed' },
      { section: 2, type: 'checkbox', label: 'Policy' },
    ]);
  });

  it('leaves a line to the numbered label under it', async () => {
    const drawTitle = (title: string) => drawParagraph(title, BOLD);
    const under = (label: string) => drawTextInput(label, { place: 'below', look: 'underline' });
    const result = await convertPage(
      TITLE,
      createGap(20),
      drawTitle('Owner'),
      under('1. Name'),
      under('2. Street'),
      drawTitle('Vessel'),
      under('3. Flag'),
      under('4. Home port'),
    );
    expect(listLabels(result)).toEqual(['0 Name', '0 Street', '1 Flag', '1 Home port']);
  });
});

describe('no section is made of', () => {
  const form = drawTwoSections((title) => drawParagraph(`${title === 'Owner' ? 'A' : 'B'}. ${title}`, BOLD));

  it.each<[string, Block[]]>([
    [
      'a title under the larger name of the authority',
      [drawHeading('Port of Eastwick', { size: 22 }), createGap(30), drawHeading('Berth Registration', { size: 13 })],
    ],
  ])('%s', async (_, titleBlock) => {
    expect(listTitles(await convertPage(...titleBlock, ...form))).toEqual(['Owner', 'Vessel']);
  });

  it.fails('a subtitle', async () => {
    const titleBlock = [
      drawText('PORT OF EASTWICK', { x: 56, y: 60, size: 12, bold: true }),
      drawText('Berth Registration', { x: 56, y: 76, size: 14, bold: true }),
      drawText('Harbours Act', { x: 56, y: 88, ...BOLD }),
      createGap(36),
    ];
    expect(listTitles(await convertPage(...titleBlock, ...form))).toEqual(['Owner', 'Vessel']);
  });

  it.each<[string, Block[]]>([
    [
      'a question that is left open',
      [drawParagraph('Do you carry on board', BOLD), drawTextInput('Fuel'), drawTextInput('Gas')],
    ],
    [
      'a line that announces a text',
      [
        drawParagraph('The following rules apply:', BOLD),
        drawParagraph('A berth is let for one year and cannot be passed on.', { size: 9 }),
      ],
    ],
    [
      'the header of a column',
      [
        drawRelative((x, y) => [drawText('Sum per year', { x: x + 380, y: y + 14, ...BOLD })], 8),
        drawTextInput('Fees', { place: 'left' }),
        drawTextInput('Dues', { place: 'left' }),
      ],
    ],
  ])('%s', async (_, nonHeading) => {
    expect(listTitles(await convertPage(TITLE, ...form, ...nonHeading))).toEqual(['Owner', 'Vessel']);
  });
});

it('keeps the first heading of a form whose title is its running header', async () => {
  const sheet = (title: string, label: string) =>
    createPage(
      drawText('Application for a berth', { x: 56, y: 40, size: 12, bold: true }),
      drawAt(
        { y: 120 },
        drawHeading(title, { size: 12 }),
        drawParagraph('It is the holder of the deed who counts here, whoever may use the vessel.', { size: 9 }),
        createGap(10),
        drawTextInput(`${label} name`),
        drawTextInput(`${label} address`),
      ),
    );
  expect(listTitles(await convertPdf(await buildPdf(sheet('Owner', 'Own'), sheet('Vessel', 'Yard'))))).toEqual([
    'Owner',
    'Vessel',
  ]);
});

it('detects no table in a numbered heading of two cells', async () => {
  const inCells = (title: string) =>
    drawRelative(
      (x, y, end) => [
        drawRectangle({ x, y, width: 24, height: 15 }),
        drawRectangle({ x: x + 24, y, width: end - x - 24, height: 15 }),
        drawText(title === 'Owner' ? 'A' : 'B', { x: x + 4, y: y + 11, ...BOLD }),
        drawText(title, { x: x + 28, y: y + 11, ...BOLD }),
      ],
      15,
    );
  const result = await convertPage(TITLE, ...drawTwoSections(inCells));
  expect(result.tables).toEqual([]);
  expect(result.sections).toMatchObject([
    { number: 'A', title: 'Owner' },
    { number: 'B', title: 'Vessel' },
  ]);
});
