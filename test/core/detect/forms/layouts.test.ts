import { describe, expect, it } from 'vitest';
import { drawChoice, drawInputGrid, drawTextInput } from '../../../pdf-builder/form.ts';
import {
  type Block,
  createGap,
  drawAt,
  drawColumns,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRectangle,
  drawRuledTable,
  drawStack,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPage, readFields, readLabels } from './convert-page.ts';

const TEXT = { size: 9 };
const BOLD = { size: 9, bold: true };
const TITLE = drawHeading('Application for a berth', { size: 18 });
const OWNER = [drawTextInput('Name'), drawTextInput('Street'), drawTextInput('Town')];

const listOutline = ({ sections, fields }) =>
  fields.map(({ section, label }) => `${sections[section]?.title}: ${label}`);
const listTitles = ({ sections }) => sections.map(({ title }) => title);
const drawBox = (x: number, y: number, width = 200) => drawRectangle({ x, y, width, height: 16 });

describe('sections', () => {
  it.fails('stand in the margin, each under a rule', async () => {
    const section = (y: number, title: string, labels: string[]) => [
      drawLine([56, y], [540, y]),
      drawText(title, { x: 56, y: y + 19, ...BOLD }),
      ...labels.flatMap((label, i) => [
        drawText(label, { x: 170, y: y + 19 + 20 * i, ...TEXT }),
        drawBox(300, y + 8 + 20 * i, 240),
      ]),
    ];
    const result = await convertPage(
      TITLE,
      ...section(100, 'Owner of the moored boat', ['Name', 'Street', 'Town']),
      ...section(176, 'Vessel', ['Flag', 'Home port']),
      ...section(232, 'Insurer', ['Company', 'Policy']),
    );
    expect(listOutline(result)).toEqual([
      'Owner of the moored boat: Name',
      'Owner of the moored boat: Street',
      'Owner of the moored boat: Town',
      'Vessel: Flag',
      'Vessel: Home port',
      'Insurer: Company',
      'Insurer: Policy',
    ]);
  });

  it.fails('of two columns are read a column at a time, and their rules are no inputs', async () => {
    const ruled =
      (title: string): Block =>
      (canvas, frame) => {
        drawText(title, { x: frame.x, y: frame.y + 12, size: 12, bold: true })(canvas, frame);
        drawLine([frame.x, frame.y + 16], [frame.x + frame.width, frame.y + 16])(canvas, frame);
        return 16;
      };
    const drawQuestion = (from: number, count: number) =>
      Array.from({ length: count }, (_, i) => drawTextInput(`${from + i}. Name of the next owner`));
    const result = await convertPage(
      TITLE,
      createGap(20),
      drawColumns(
        [ruled('Past'), ...drawQuestion(1, 2), ruled('Present'), ...drawQuestion(3, 3)],
        [ruled('Future'), ...drawQuestion(6, 2), createGap(16), ...drawQuestion(8, 3)],
      ),
    );
    expect(listTitles(result)).toEqual(['Past', 'Present', 'Future']);
    expect(result.fields.map(({ number, section }) => `${section}.${number}`).join(' ')).toBe(
      '0.1 0.2 1.3 1.4 1.5 2.6 2.7 2.8 2.9 2.10',
    );
  });

  it.fails('are numbered and closed by a colon like the questions among them', async () => {
    const drawQuestion = (question: string) =>
      drawStack(drawParagraph(question, BOLD), drawChoice('', ['Sail', 'Motor'], { arrangement: 'list' }));
    const result = await convertPage(
      TITLE,
      createGap(20),
      drawParagraph('1. Owner:', BOLD),
      ...OWNER,
      drawQuestion('2. Drive:'),
      drawQuestion('3. Spare drive:'),
    );
    expect(listTitles(result)).toEqual(['Owner']);
    expect(result.fields.map(({ label }) => label)).toEqual(['Name', 'Street', 'Town', 'Drive', 'Spare drive']);
  });

  it('are coloured, though some head nothing but checkboxes', async () => {
    const red = (title: string) => drawParagraph(title, { size: 10.5, colour: 0xcc0000 });
    const list = (...options: string[]) => drawChoice('', options, { arrangement: 'list' });
    const result = await convertPage(
      TITLE,
      createGap(20),
      ...['Owner', 'Skipper', 'Agent'].flatMap((title) => [red(title), ...OWNER]),
      red('Supplies'),
      list('Water', 'Power'),
      red('Enclosures'),
      list('Policy', 'Licence'),
    );
    expect(listTitles(result)).toEqual(['Owner', 'Skipper', 'Agent', 'Supplies', 'Enclosures']);
  });

  it('take no row from the grid of widgets over them', async () => {
    const result = await convertPage(
      TITLE,
      createGap(20),
      drawInputGrid(['Name', 'Town', 'Age'], 3, []),
      drawParagraph('Harbour rules', { bold: true }),
      drawParagraph('Boats are moored at the risk of their owners, and have to be insured.'),
      ...OWNER,
    );
    expect(listTitles(result)).toEqual(['Harbour rules']);
    expect(result.fields.slice(0, 3).map(({ repeats }) => repeats)).toEqual([3, 3, 3]);
  });

  it.fails('side by side each have the fields under them', async () => {
    const cell = (x: number, y: number, words: string, style = {}) => [
      drawRectangle({ x, y, width: 240, height: y === 100 ? 16 : 28 }),
      drawText(words, { x: x + (y === 100 ? 90 : 3), y: y + 11, size: 8, ...style }),
    ];
    const half = (x: number, title: string) => [
      ...cell(x, 100, title, BOLD),
      ...cell(x, 116, 'Name'),
      ...cell(x, 144, 'Street and town'),
    ];
    expect(listOutline(await convertPage(TITLE, ...half(56, 'Seller'), ...half(296, 'Buyer')))).toEqual([
      'Seller: Name',
      'Seller: Street and town',
      'Buyer: Name',
      'Buyer: Street and town',
    ]);
  });

  it('have their numbers in a column whose other cells are no inputs', async () => {
    const band = (number: string, title: string) => [
      { text: number, bold: true, fill: 0xfde6b0 },
      { text: title, bold: true, fill: 0xfde6b0, colSpan: 2 },
    ];
    const drawQuestion = (label: string) => ['', `${label}\n `, ''];
    const rows = [
      band('1', 'Owner'),
      drawQuestion('Name'),
      drawQuestion('Street'),
      band('2', 'Insurer'),
      drawQuestion('Name'),
      drawQuestion('Telephone'),
    ];
    const result = await convertPage(TITLE, createGap(20), drawRuledTable(rows, { widths: [26, 150, 300] }));
    expect(listOutline(result)).toEqual(['Owner: Name', 'Owner: Street', 'Insurer: Name', 'Insurer: Telephone']);
  });

  it.fails('may run on into their explanation', async () => {
    const result = await convertPage(
      TITLE,
      drawText('Section 1. Owner:', { x: 56, y: 110, ...BOLD }),
      drawText('The owner has to fill this part in and sign it before the first day on which the boat lies in', {
        x: 136,
        y: 110,
        ...TEXT,
      }),
      drawText('the harbour, but not before a berth has been offered.', { x: 56, y: 121, ...TEXT }),
      drawAt({ y: 130 }, ...OWNER),
    );
    expect(result.sections).toMatchObject([{ title: 'Owner', hint: expect.stringMatching(/^The owner has/) }]);
  });

  it('are apart from the bullet under them', async () => {
    const item = (y: number, words: string) => [
      drawText(`• ${words}`, { x: 56, y, ...TEXT }),
      drawText('☐ yes   ☐ no', { x: 460, y, ...TEXT }),
    ];
    const result = await convertPage(
      TITLE,
      drawText('1. Powers', { x: 56, y: 110, size: 10, bold: true }),
      ...item(124, 'The agent may move the boat to another berth.'),
      ...item(142, 'The agent may order repairs.'),
      drawAt({ y: 160 }, ...OWNER),
    );
    expect(listOutline(result)[0]).toBe('Powers: The agent may move the boat to another berth.');
  });

  it('may say who fills them in', async () => {
    const result = await convertPage(
      TITLE,
      createGap(20),
      ...OWNER,
      drawParagraph('Vom Hafenmeister auszufüllen', BOLD),
      drawTextInput('Liegeplatz'),
    );
    expect(listOutline(result).at(-1)).toBe('Vom Hafenmeister auszufüllen: Liegeplatz');
  });

  it.fails('are not the headers of a matrix, whose corner is no input', async () => {
    const head = (title: string) => ({ text: title, bold: true });
    const rows = [
      ['', head('Owner'), head('Skipper')],
      ...['Name', 'Street', 'Telephone'].map((stub) => [stub, '', '']),
    ];
    const result = await convertPage(
      TITLE,
      createGap(20),
      drawHeading('People', { size: 11 }),
      drawRuledTable(rows, { widths: [160, 160, 160] }),
    );
    expect(listOutline(result)).toEqual(['People: Name', 'People: Street', 'People: Telephone']);
  });
});

describe('a label right under other text', () => {
  it.each([
    ['a question', '1. Who owns the boat?'],
    ['a sentence', 'The owner has to be of age.'],
  ])('is apart from %s', async (_, upper) => {
    const labels = await readLabels(
      drawText(upper, { x: 56, y: 100, ...TEXT }),
      drawAt({ y: 103 }, drawTextInput('Given names'), drawTextInput('Family name'), drawTextInput('Town')),
    );
    expect(labels).toEqual(['Given names', 'Family name', 'Town']);
  });

  it('is apart from an option in a larger font', async () => {
    const labels = await readLabels(
      ...OWNER,
      drawText('☐ The boat is laid up for the winter', { x: 56, y: 300, size: 11 }),
      drawText('Boatyard', { x: 70, y: 312, size: 8 }),
      drawBox(70, 315),
    );
    expect(labels.slice(3)).toEqual(['The boat is laid up for the winter', 'Boatyard']);
  });
});

describe('a label', () => {
  it.each<[string, string, string[]]>([
    ['the bracket of an area code', 'Telephone (_____) ____________________', ['Telephone']],
    ['the unit of the input before', 'Length: __________ m    Beam: __________ m', ['Length', 'Beam']],
  ])('leaves out %s', async (_, printed, labels) => {
    expect((await readLabels(...OWNER, createGap(10), drawText(printed, { x: 56, y: 230, ...TEXT }))).slice(3)).toEqual(
      labels,
    );
  });

  it('stands small under a line across the page', async () => {
    const under = (y: number, label: string) => [
      drawLine([56, y], [540, y]),
      drawText(label, { x: 56, y: y + 8, size: 7 }),
    ];
    const labels = await readLabels(
      drawText('I, who sign below and own the boat that is named on the next page,', { x: 56, y: 100 }),
      ...under(126, 'Name'),
      ...under(156, 'Address'),
      drawText('give power of attorney to', { x: 56, y: 180, bold: true }),
      ...under(206, 'Name of the agent'),
      ...under(236, 'Telephone'),
    );
    expect(labels).toEqual(['Name', 'Address', 'Name of the agent', 'Telephone']);
  });

  it('lies on a rule that leads to its input', async () => {
    const row = (y: number, label: string) => [
      drawText(label, { x: 56, y: y - 2, ...TEXT }),
      drawLine([56, y], [420, y]),
      drawLine([440, y], [520, y]),
    ];
    const result = await convertPage(
      ...OWNER,
      drawText('Fees', { x: 56, y: 230, ...BOLD }),
      ...row(248, 'Berth'),
      ...row(266, 'Power'),
    );
    expect(listOutline(result).slice(3)).toEqual(['Fees: Berth', 'Fees: Power']);
  });

  it('is not the prefix that is printed before its input', async () => {
    const labels = await readLabels(
      ...OWNER,
      drawText('Hull number', { x: 56, y: 230, ...TEXT }),
      drawText('H-', { x: 56, y: 246, ...BOLD }),
      drawBox(68, 234),
    );
    expect(labels.at(-1)).toBe('Hull number');
  });

  it('keeps an aside that stands a little apart', async () => {
    const labels = await readLabels(
      ...OWNER,
      drawText('Call sign', { x: 56, y: 246, ...TEXT }),
      drawText('(optional)', { x: 100, y: 246, size: 7 }),
      drawBox(140, 234),
    );
    expect(labels.at(-1)).toBe('Call sign (optional)');
  });

  it('has the number of the small box at its input, and dots that lead there are one line', async () => {
    const row = (y: number, label: string, number: string) => [
      drawText(label, { x: 56, y: y + 12, ...TEXT }),
      ...Array.from({ length: 12 }, (_, i) => drawText('.', { x: 200 + 14 * i, y: y + 12, ...TEXT })),
      drawBox(400, y, 18),
      drawText(number, { x: 404, y: y + 12, ...BOLD }),
      drawBox(418, y, 90),
    ];
    const { fields, lines } = await convertPage(
      ...OWNER,
      ...row(230, 'Berth fee', '21'),
      ...row(254, 'Power fee', '22'),
    );
    expect(fields.slice(3)).toMatchObject([
      { label: 'Berth fee', number: '21' },
      { label: 'Power fee', number: '22' },
    ]);
    expect(lines.filter((printed) => /^[. ]+$/.test(printed.text))).toHaveLength(2);
  });

  it.each([
    ['5A. Date signed', { number: '5A', type: 'date' }],
    ['Nombre de la embarcación', { type: 'text' }],
  ])('such as "%s" gives the right number and type', async (label, field) => {
    expect((await readFields(...OWNER, drawTextInput(label))).at(-1)).toMatchObject(field);
  });
});

describe('options', () => {
  it.each([
    ['Is it insured?   [ ] Yes   [X] No', 'No'],
    ['Is it insured?   ( ) Yes   ( ) No', undefined],
    ['Is it insured?     ___ Yes     ___ No', undefined],
  ])('are typed as in "%s"', async (printed, value) => {
    const field = (await readFields(...OWNER, drawText(printed, { x: 56, y: 230, ...TEXT }))).at(-1);
    expect([field.label, field.options, field.value]).toEqual(['Is it insured?', ['Yes', 'No'], value]);
  });

  it('that stand before their boxes are no part of the question over them', async () => {
    const fields = await readFields(
      ...OWNER,
      drawText('Kind of hull', { x: 56, y: 230, ...TEXT }),
      drawAt({ y: 234 }, drawChoice('', ['Wood', 'Steel', 'Resin', 'Other'], { textFirst: true })),
    );
    expect(fields.at(-1)).toMatchObject({ label: 'Kind of hull', options: ['Wood', 'Steel', 'Resin', 'Other'] });
  });

  it('keep their translations', async () => {
    const fields = await readFields(...OWNER, drawParagraph('性别 Sex:   □ 男 M   □ 女 F', TEXT));
    expect(fields.at(-1)).toMatchObject({ label: '性别 Sex', options: ['男 M', '女 F'] });
  });

  it('that are initials are no format of the input beside them', async () => {
    const fields = await readFields(
      ...OWNER,
      drawText('Crew', { x: 56, y: 230, ...TEXT }),
      drawBox(56, 234),
      drawText('☐m ☐d', { x: 257, y: 245, ...TEXT }),
    );
    expect(fields.find(({ label }) => label === 'Crew').type).toBe('text');
  });

  it('do not answer the title', async () => {
    const labels = await readLabels(TITLE, drawChoice('', ['First request', 'Renewal']), createGap(10), ...OWNER);
    expect(labels.slice(0, 2)).toEqual(['First request', 'Renewal']);
  });
});

it('detects no table in a flat worksheet', async () => {
  const items = ['Berth', 'Power', 'Water', 'Crane', 'Slipway', 'Storage', 'Waste', 'Keys'];
  const rows = items.flatMap((item, i) => {
    const y = 230 + 16 * i;
    return [
      drawText(`${i + 1}`, { x: 120, y: y + 12, ...BOLD }),
      drawText(`${item} fee for the season`, { x: 145, y: y + 12, ...TEXT }),
      ...Array.from({ length: 9 }, (_, dot) => drawText('.', { x: 280 + 13 * dot, y: y + 12, ...TEXT })),
      drawBox(400, y, 18),
      drawText(`${i + 1}`, { x: 406, y: y + 12, ...BOLD }),
      drawBox(418, y, 90),
    ];
  });
  const { tables, fields } = await convertPage(...OWNER, ...rows);
  expect(tables).toEqual([]);
  expect(fields.slice(3).map(({ number, type }) => `${number} ${type}`)).toEqual(
    items.map((_, i) => `${i + 1} number`),
  );
});

it.fails('reads a Chinese sheet of cells', async () => {
  const centred = (words: string, spans = {}) => ({ text: words, align: 'centre', ...spans }) as const;
  const fields = await readFields(
    drawRuledTable(
      [
        [centred('一、船主情况', { colSpan: 4, bold: true })],
        [centred('姓名'), '', centred('性别'), '□男 □女'],
        [centred('联系电话'), '', centred('船员人数'), { text: '人', align: 'right' }],
        [centred('随船\n家庭\n成员', { rowSpan: 4 }), centred('称谓'), centred('年龄'), centred('职业')],
        ...Array.from({ length: 3 }, () => ['', '', '']),
      ],
      { widths: [80, 130, 80, 130] },
    ),
    drawParagraph('注：请在相应的□内打√。'),
  );
  expect(fields.map(({ label, type, repeats = 1 }) => `${label} ${type} ${repeats}`)).toEqual([
    '姓名 text 1',
    '性别 choice 1',
    '联系电话 text 1',
    '船员人数 number 1',
    '称谓 text 3',
    '年龄 text 3',
    '职业 text 3',
  ]);
});
