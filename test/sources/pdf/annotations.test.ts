import { describe, expect, it } from 'vitest';
import { createStream, getPageText, getRoundedEdges, readRawPage, showString } from './raw-pdf.ts';

const APPEARANCE_STREAM = createStream(showString('Look', 2, 2), '/Subtype /Form /BBox [0 0 50 10]');
const createWidgetEntries = (entries) => `/Subtype /Widget ${entries}`;

function readAnnotatedPage(annotations, { fields = '<< /FT /Tx >>', page = '', parent = '<< >>' } = {}) {
  const annots = annotations.map((entries) => `<< /Rect [10 170 110 190] ${entries} >>`).join(' ');
  return readRawPage('', {
    page: `/Annots [${annots}] ${page}`,
    catalog: `/AcroForm << /Fields [${fields}] >>`,
    objects: [APPEARANCE_STREAM, parent],
  });
}

describe('a widget', () => {
  it('has its value and constraints, and its appearance stream adds no page text', async () => {
    const entries = `/Parent 6 0 R /T (born) /TU (Date of birth) /V <feff00e4> /MaxLen 8 /AP << /N 5 0 R >>
      /AA << /F << /JS (AFDate_FormatEx\\("dd.mm.yyyy"\\);) >> >>`;
    const pageContent = await readAnnotatedPage([createWidgetEntries(entries)], {
      parent: `<< /T (person) /FT /Tx /Ff ${2 ** 24 + 2} >>`,
    });
    expect(pageContent.glyphs).toEqual([]);
    expect(pageContent.widgets).toStrictEqual([
      {
        ...{ left: 10, top: 10, right: 110, bottom: 30 },
        ...{ kind: 'text', name: 'person.born', tooltip: 'Date of birth', value: 'ä' },
        ...{ maxLength: 8, comb: true, required: true, formatAction: 'AFDate_FormatEx("dd.mm.yyyy");' },
      },
    ]);
  });

  it('is rotated with its page', async () => {
    expect(
      (await readAnnotatedPage([createWidgetEntries('/FT /Tx')], { page: '/Rotate 90' })).widgets.map(getRoundedEdges),
    ).toEqual([[170, 10, 190, 110]]);
  });

  it('is checked according to its appearance state, or else its field value', async () => {
    const createButtonEntries = (onState, entries) =>
      createWidgetEntries(`/AP << /N << /Off 5 0 R /${onState} 5 0 R >> >> ${entries}`);
    const buttons = [
      createButtonEntries('0', '/Parent 6 0 R'),
      createButtonEntries('1', '/Parent 6 0 R'),
      createButtonEntries('gr#C3#BCn', '/FT /Btn /AS /gr#C3#BCn'),
    ];
    const { widgets } = await readAnnotatedPage(buttons, {
      parent: `<< /FT /Btn /Ff ${2 ** 15} /V /1 /Opt [(yes) (no)] >>`,
    });
    expect(widgets).toMatchObject([
      { kind: 'radio', value: 'yes', ticked: false },
      { kind: 'radio', value: 'no', ticked: true },
      { kind: 'checkbox', value: 'grün', ticked: true },
    ]);
  });

  it('lists the display text of its options', async () => {
    const { widgets } = await readAnnotatedPage([
      createWidgetEntries('/FT /Ch /Opt [( ) [(de) (Germany)] (Spain)] /V (de)'),
    ]);
    expect(widgets).toMatchObject([{ kind: 'list', options: ['Germany', 'Spain'], value: 'Germany' }]);
  });

  it.each([
    ['0.19', '19 %', '', '19 %'],
    ['-1234.567', '\\(1,234.57\\)', '', '(1,234.57)'],
    ['2025-03-01', '1.3.2025', 'AFDate_FormatEx', '1.3.2025'],
    ['0.19', '', 'AFPercent_Format(1, 2)', '19,0%'],
    ['1234.5', '', 'AFNumber_Format(2, 2, 0, 0)', '1.234,50'],
    ['0.19', '7%', 'AFPercent_Format(0, 0)', '19%'],
    ['-250', '250', '', '-250'],
    ['2025-03-01', '9.9.2024', 'AFDate_FormatEx', '2025-03-01'],
  ])(
    'that stores %j, with the appearance %j and the action %j, has the value %j',
    async (stored, text, action, expected) => {
      const entries = `/FT /Tx /V (${stored}) /AP << /N 6 0 R >> /AA << /F << /JS (${action}) >> >>`;
      const appearance = createStream(showString(text, 2, 2), '/Subtype /Form /BBox [0 0 90 10]');
      const { widgets } = await readAnnotatedPage([createWidgetEntries(entries)], { parent: appearance });
      expect(widgets[0].value).toBe(expected);
    },
  );

  it('omits the value of a password field', async () => {
    expect(
      (await readAnnotatedPage([createWidgetEntries(`/FT /Tx /Ff ${2 ** 13} /V (secret)`)])).widgets[0],
    ).not.toHaveProperty('value');
  });

  it('is omitted if it is hidden, outside the page or a push button', async () => {
    const ignoredEntries = [
      '/FT /Tx /F 2',
      '/FT /Tx /F 32',
      '/FT /Tx /Rect [0 0 0 0]',
      '/FT /Tx /Rect [300 0 400 9]',
      `/FT /Btn /Ff ${2 ** 16}`,
    ];
    expect((await readAnnotatedPage(ignoredEntries.map(createWidgetEntries))).widgets).toEqual([]);
  });

  it('is a signature field in a form, but only page content if the document has no other fields', async () => {
    const signedWidgets = [createWidgetEntries('/FT /Sig /V << /Name (Registry) >> /AP << /N 5 0 R >>')];
    expect(await readAnnotatedPage(signedWidgets)).toMatchObject({
      glyphs: [],
      widgets: [{ kind: 'signature', value: 'Registry' }],
    });
    const report = await readAnnotatedPage(signedWidgets, { fields: '<< /FT /Sig >>' });
    expect([report.widgets, getPageText(report)]).toEqual([[], 'Look']);
  });
});

describe('an annotation', () => {
  it.each(['FreeText', 'Stamp'])('of subtype %s is read and scaled to its rectangle', async (kind) => {
    const pageContent = await readAnnotatedPage([`/Subtype /${kind} /AP << /N 5 0 R >>`]);
    expect([getPageText(pageContent), pageContent.glyphs[0].left, pageContent.glyphs[0].size]).toEqual([
      'Look',
      14,
      20,
    ]);
  });

  it('of free text is read without an appearance stream', async () => {
    expect(getPageText(await readAnnotatedPage(['/Subtype /FreeText /DA (/Helv 9 Tf) /Contents (Paid in full)']))).toBe(
      'Paid in full',
    );
  });

  it('that is a comment is ignored', async () => {
    expect(getPageText(await readAnnotatedPage(['/Subtype /Text /Contents (Check) /AP << /N 5 0 R >>']))).toBe('');
  });
});
