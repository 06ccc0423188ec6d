import { describe, expect, it } from 'vitest';
import {
  COMB_PITCH,
  drawGreyBackground,
  drawInputGrid,
  drawTextInput,
  type TextInputSetup,
} from '../../../pdf-builder/form.ts';
import {
  buildPdfWithSetup,
  createPage,
  drawAt,
  drawColumns,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRectangle,
  drawRuledTable,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';
import { convertPage, readFields, readLabels } from './convert-page.ts';

const ENTRIES = [
  ['Family name', 'Okafor'],
  ['Street', 'Elm'],
  ['Employer', 'Acme'],
  ['Vehicle', 'Van'],
];
const LABELS = ENTRIES.map(([label]) => label);

const LAYOUTS = [
  ...['above', 'left', 'below'].flatMap((place) =>
    ['box', 'white box', 'comb', 'underline', 'dots', 'underscores'].map((look) => ({ place, look })),
  ),
  { place: 'inside', look: 'box' },
  { place: 'inside', look: 'white box' },
] as TextInputSetup[];

function drawForm(setup: TextInputSetup, filled: boolean) {
  const background = setup.look === 'white box' ? [drawGreyBackground()] : [];
  return [
    ...background,
    ...ENTRIES.map(([label, value]) => drawTextInput(label, { ...setup, value: filled ? value : undefined })),
  ];
}

describe.each(LAYOUTS)('a label $place its $look', (layout) => {
  it.each([
    { state: 'flat and blank', widget: false, filled: false },
    { state: 'flat and filled', widget: false, filled: true },
    { state: 'fillable and blank', widget: true, filled: false },
    { state: 'fillable and filled', widget: true, filled: true },
  ])('labels a field, $state', async ({ widget, filled }) => {
    const { fields, tables } = await convertPage(...drawForm({ ...layout, widget }, filled));
    expect(fields.map(({ label, value }) => [label, value])).toEqual(
      ENTRIES.map(([label, value]) => [label, filled ? value : undefined]),
    );
    expect(tables).toEqual([]);
  });
});

describe('fields', () => {
  it('finds widgets where nothing is printed, and printed inputs beside them', async () => {
    const labels = await readLabels(
      drawTextInput('Name', { look: 'nothing', widget: true }),
      drawTextInput('Signature', { look: 'underline', place: 'below' }),
    );
    expect(labels).toEqual(['Name', 'Signature']);
  });

  it('reads a form that is encrypted with an empty password', async () => {
    const result = await convertPdf(
      await buildPdfWithSetup({ password: '' }, [createPage(...drawForm({ widget: true }, true))]),
    );
    expect(result.fields.map(({ label, value }) => [label, value])).toEqual(ENTRIES);
  });

  it('gives a line number in the margin to each field of its row', async () => {
    const fields = await readFields(
      drawTextInput('Name', { number: '7' }),
      drawColumns([drawTextInput('Postleitzahl', { number: '8' })], [drawTextInput('Wohnort')]),
      drawTextInput('Beruf', { number: '9' }),
    );
    expect(fields.map(({ number, label }) => `${number} ${label}`)).toEqual([
      '7 Name',
      '8 Postleitzahl',
      '8 Wohnort',
      '9 Beruf',
    ]);
  });

  it('reads fields side by side row by row', async () => {
    const left = ['First name', 'Street', 'Telephone', 'Nationality'];
    const right = ['Surname', 'City', 'Email', 'Occupation'];
    const labels = await readLabels(
      drawColumns(
        left.map((label) => drawTextInput(label)),
        right.map((label) => drawTextInput(label)),
      ),
    );
    expect(labels).toEqual(left.flatMap((label, i) => [label, right[i]]));
  });

  it('reads a form in columns column by column', async () => {
    const labels = ['Wages', 'Interest', 'Dividends', 'Rent', 'Pension', 'Grants', 'Fees', 'Tips'];
    const inputs = labels.map((label, i) => drawTextInput(`${i + 1}. ${label}`));
    expect(await readLabels(drawColumns(inputs.slice(0, 4), inputs.slice(4)))).toEqual(labels);
  });

  it.fails('reads a panel at the side after the fields beside it, and under its own heading', async () => {
    const { fields } = await convertPage(
      drawRectangle({ x: 400, y: 50, width: 150, height: 260 }),
      drawAt(
        { x: 410, y: 58, width: 130 },
        drawHeading('For the office', { size: 9 }),
        drawTextInput('Received'),
        drawTextInput('Checked'),
        drawTextInput('Filed'),
      ),
      ...drawForm({}, false),
    );
    expect(fields.map(({ label, section }) => [label, section])).toEqual([
      ...LABELS.map((label) => [label, undefined]),
      ['Received', 0],
      ['Checked', 0],
      ['Filed', 0],
    ]);
  });

  it('gives the inputs under one question their own labels and its number', async () => {
    const fields = await readFields(
      drawTextInput('1. Employer'),
      drawParagraph('2. Where were you born?', { size: 9 }),
      drawColumns([drawTextInput('Town')], [drawTextInput('Country')]),
      drawTextInput('3. Occupation'),
    );
    expect(fields.map(({ number, label }) => `${number} ${label}`)).toEqual([
      '1 Employer',
      '2 Town',
      '2 Country',
      '3 Occupation',
    ]);
  });

  it('makes a field of each label under one long line', async () => {
    const labels = await readLabels(
      ...drawForm({}, false),
      drawLine([56, 400], [456, 400]),
      drawText('Ort, Datum', { x: 56, y: 410, size: 7 }),
      drawText('Unterschrift', { x: 300, y: 410, size: 7 }),
    );
    expect(labels).toEqual([...LABELS, 'Ort, Datum', 'Unterschrift']);
  });

  it('treats dots before a box as a guide line', async () => {
    const guided = ['Wages', 'Interest', 'Rent'].map((label) =>
      drawTextInput(`${label} ${'.'.repeat(42)}`, { place: 'left', unit: '$' }),
    );
    const fields = await readFields(...guided);
    expect(fields.map(({ label, type }) => `${label} ${type}`)).toEqual([
      'Wages number',
      'Interest number',
      'Rent number',
    ]);
  });

  it('reads a blank table of labels as a form', async () => {
    const rows = [
      ['姓名', '', '性别', ''],
      ['出生日期', '', '联系电话', ''],
      ['工作单位', '', '职务', ''],
    ];
    const { fields, tables } = await convertPage(drawRuledTable(rows, { widths: [80, 150, 80, 150], padding: [6, 7] }));
    expect(fields.map((field) => field.label)).toEqual(rows.flat().filter(Boolean));
    expect(tables).toEqual([]);
  });

  it.fails('takes the heading over a blank table of labels for no label', async () => {
    const rows = [
      ['Name des Betriebs', ''],
      ['Anschrift', ''],
      ['Telefon', ''],
    ];
    const { sections, fields } = await convertPage(
      ...drawForm({}, false),
      drawParagraph('B. Betrieb'),
      drawRuledTable(rows, { widths: [150, 250] }),
    );
    expect(sections.map((section) => section.title)).toEqual(['B. Betrieb']);
    expect(fields.slice(LABELS.length).map(({ label, value }) => [label, value])).toEqual(
      rows.map(([label]) => [label, undefined]),
    );
  });

  it('reads a single letter as a value, and not as a format', async () => {
    const [field] = await readFields(drawTextInput('Sex', { value: 'M' }), ...drawForm({}, false));
    expect(field).toMatchObject({ label: 'Sex', type: 'text', value: 'M' });
  });

  it('reads the text after a colon as its value', async () => {
    const rows = [
      ['Name:', 'Erika Muster'],
      ['Beruf:', ''],
      ['Ort:', ''],
    ].flatMap((row, i) => row.map((each, column) => drawText(each, { x: 56 + 150 * column, y: 300 + 30 * i })));
    const fields = await readFields(...drawForm({}, false), ...rows);
    expect(fields.slice(LABELS.length).map(({ label, value }) => [label, value])).toEqual([
      ['Name', 'Erika Muster'],
      ['Beruf', undefined],
      ['Ort', undefined],
    ]);
  });

  it('keeps what was entered in a widget that has no label', async () => {
    const fields = await readFields(
      drawTextInput('Name', { widget: true }),
      drawAt({ y: 600 }, drawTextInput('', { widget: true, value: 'stray' })),
    );
    expect(fields.map((field) => field.value)).toEqual([undefined, 'stray']);
  });
});

describe('a grid', () => {
  const HEADINGS = ['Name of the child', 'Date of birth', 'School'];

  it('has a field for each column, which repeats', async () => {
    const { fields, tables } = await convertPage(drawHeading('Children'), drawInputGrid(HEADINGS, 4));
    expect(fields.map(({ label, repeats }) => [label, repeats])).toEqual(HEADINGS.map((label) => [label, 4]));
    expect(tables).toEqual([]);
  });

  it('keeps its rows apart in the values', async () => {
    const fields = await readFields(
      drawInputGrid(HEADINGS, 3, [
        ['Ada', '', 'Hill'],
        ['Ben', '2019', 'Dale'],
      ]),
    );
    expect(fields.map((field) => field.value)).toEqual(['Ada\nBen', '\n2019', 'Hill\nDale']);
  });
});

describe('a matrix', () => {
  it.fails('has a field for each row, with a line of its value for each column', async () => {
    const row = (label: string, y: number, first?: string, second?: string) => [
      drawAt({ y }, drawTextInput(label, { place: 'left', width: 90, widget: true, value: first })),
      drawAt({ x: 170, y }, drawTextInput('', { place: 'left', width: 90, widget: true, value: second })),
    ];
    const headers = [drawText('You', { x: 240, y: 94, size: 9 }), drawText('Spouse', { x: 345, y: 94, size: 9 })];
    const fields = await readFields(
      ...headers,
      ...row('Wages', 100, '100', '200'),
      ...row('Rent', 124, undefined, '50'),
      ...row('Pension', 148),
    );
    expect(fields.map(({ label, repeats, value }) => [label, repeats, value])).toEqual([
      ['Wages', 2, '100\n200'],
      ['Rent', 2, '\n50'],
      ['Pension', 2, undefined],
    ]);
  });
});

describe('allowed inputs', () => {
  const others = drawForm({}, false);

  it.each([
    ['Geburtsdatum (TT.MM.JJJJ)', {}, { type: 'date', format: 'TT.MM.JJJJ' }],
    ['Start', { unit: 'DD/MM/YYYY' }, { type: 'date', format: 'DD/MM/YYYY' }],
    ['Start', { widget: { format: 'AFDate_FormatEx("dd.mm.yyyy");' } }, { type: 'date', format: 'dd.mm.yyyy' }],
    ['Fecha de nacimiento', {}, { type: 'date' }],
    ['Date et lieu de naissance', {}, { type: 'text' }],
    ['Kaltmiete', { unit: '€' }, { type: 'number', unit: '€' }],
    ['Zuschuss in EUR', {}, { type: 'number', unit: 'EUR' }],
    ['Share', { widget: { format: 'AFPercent_Format(2, 0);' } }, { type: 'number', unit: '%' }],
    ['Number of rooms', {}, { type: 'number' }],
    ['Postleitzahl', { look: 'comb', width: 5 * COMB_PITCH }, { type: 'text', maxLength: 5 }],
    ['IBAN', { widget: { maxLength: 22, required: true } }, { type: 'text', maxLength: 22, required: true }],
    ['Telefon (freiwillig)', {}, { required: false }],
    [
      'Land',
      { widget: { options: ['Bayern', 'Hessen'] }, value: 'Hessen' },
      { type: 'choice', options: ['Bayern', 'Hessen'], value: 'Hessen' },
    ],
    ['Datum und Unterschrift', {}, { type: 'signature' }],
    ['Date of signature', {}, { type: 'date' }],
    ['Wenn ja: Aktenzeichen', {}, { condition: 'Wenn ja' }],
  ] as [string, TextInputSetup, object][])('%s %j', async (label, setup, allowed) => {
    const [field] = await readFields(drawTextInput(label, setup), ...others);
    expect(field).toMatchObject({ label, ...allowed });
  });

  it('reads an asterisk as its legend defines it', async () => {
    const fields = await readFields(
      drawTextInput('Name*'),
      drawTextInput('Telefon'),
      drawTextInput('Ort*'),
      drawParagraph('* Pflichtfeld', { size: 8 }),
    );
    expect(fields.map(({ label, required }) => [label, required])).toEqual([
      ['Name', true],
      ['Telefon', undefined],
      ['Ort', true],
    ]);
  });
});
