import { describe, expect, it } from 'vitest';
import { parseNumbering } from '../../../../lib/core/text/numbering.ts';
import { drawChoice, drawTextInput } from '../../../pdf-builder/form.ts';
import {
  type Block,
  buildPdf,
  createPage,
  drawAt,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRectangle,
  drawRuledTable,
  drawRunningHeader,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';
import { convertPage } from '../../detect/forms/convert-page.ts';

const PROSE = drawParagraph(
  'The harbour handled more freight than in any year before, although two of its cranes stood idle for much of the winter. '.repeat(
    3,
  ),
);

const getOutline = ({ sections }) => sections.map(({ level, number, title }) => [level, number, title]);

describe('the outline of a report', () => {
  it('lists headings as sections with their levels', async () => {
    const result = await convertPage(
      drawHeading('Harbour Report', { size: 22 }),
      PROSE,
      drawHeading('1 Freight', { size: 14 }),
      PROSE,
      drawHeading('1.1 Containers', { size: 10 }),
      PROSE,
      drawHeading('1.2 Bulk goods', { size: 10 }),
      PROSE,
      drawHeading('2 Passengers', { size: 14 }),
      PROSE,
      drawHeading('Ferries', { size: 11 }),
      PROSE,
    );
    expect(getOutline(result)).toEqual([
      [1, '1', 'Freight'],
      [2, '1.1', 'Containers'],
      [2, '1.2', 'Bulk goods'],
      [1, '2', 'Passengers'],
      [2, undefined, 'Ferries'],
    ]);
    expect(result.lines[0]).toMatchObject({ class: 'other', reason: 'title' });
    expect(result.fields).toEqual([]);
  });

  it('keeps a number that fits no sequence in the title', async () => {
    const result = await convertPage(
      PROSE,
      drawHeading('2024 in figures'),
      PROSE,
      drawHeading('50 Years of service'),
      PROSE,
      drawHeading('A Look ahead'),
      PROSE,
    );
    expect(getOutline(result)).toEqual([
      [1, undefined, '2024 in figures'],
      [1, undefined, '50 Years of service'],
      [1, undefined, 'A Look ahead'],
    ]);
  });

  it('detects no section in a running header and no field in the rule below it', async () => {
    const pages = ['Freight', 'Passengers', 'Outlook'].map((title) =>
      createPage(
        drawRunningHeader('Harbour Authority', { bold: true, size: 12 }),
        drawLine([56, 34], [539, 34]),
        PROSE,
        drawHeading(title),
        PROSE,
      ),
    );
    const result = await convertPdf(await buildPdf(...pages));
    expect(result.sections.map((section) => section.title)).toEqual(['Freight', 'Passengers', 'Outlook']);
    expect(result.fields).toEqual([]);
  });

  it('detects no fields in the boxes of a diagram', async () => {
    const stages = ['Quay', 'Crane', 'Yard', 'Gate'].flatMap((stage, i) => [
      drawRectangle({ x: 60 + 120 * i, y: 200, width: 80, height: 30 }),
      drawText(stage, { x: 60 + 120 * i, y: 195 }),
    ]);
    const result = await convertPage(PROSE, ...stages, drawText('Figure 2. The way of a container', { x: 60, y: 260 }));
    expect(result.fields).toEqual([]);
  });

  it('detects no form when only the cover has checkboxes', async () => {
    const cover = createPage(
      ...['Is it audited?', 'Is it amended?', 'Is it final?'].map((question) =>
        drawChoice(question, ['Yes', 'No'], { box: 'typed', ticked: ['Yes'] }),
      ),
    );
    const result = await convertPdf(await buildPdf(cover, ...Array.from({ length: 9 }, () => createPage(PROSE))));
    expect(result.fields).toEqual([]);
    expect(result.lines.filter((resultLine) => resultLine.class === 'input')).toEqual([]);
  });

  it.each([
    [
      'a filled registration sheet',
      [
        ['Name', 'Ada Lindqvist', 'Date of birth', '1990-04-02'],
        ['Address', 'Elm Street 4', 'Telephone', ''],
        ['Member', '☑ Yes ☐ No', 'Occupation', 'Nurse'],
      ],
    ],
    [
      'a table of counts',
      [
        ['Ward', 'Yes', 'No', ''],
        ['North', '41', '17', ''],
        ['South', '8', '52', ''],
        ['East', '33', '30', ''],
        ['West', '12', '9', ''],
        ['Mid', '7', '21', ''],
      ],
    ],
    [
      'a sparse table',
      [
        ['Service', 'North', 'South', 'East'],
        ['Pilots', 'daily', '', ''],
        ['Tugs', '', '', 'on call'],
        ['Fuel', '', 'weekly', ''],
      ],
    ],
  ])('keeps %s as a table', async (_, rows) => {
    const { tables, fields } = await convertPage(drawRuledTable(rows, { widths: [90, 130, 90, 130], padding: [6, 8] }));
    expect(tables).toHaveLength(1);
    expect(fields).toEqual([]);
  });
});

describe('the outline of a form', () => {
  const drawBandHeading =
    (title: string): Block =>
    (canvas, frame) => {
      drawRectangle({ ...frame, height: 16, fill: 0x203040 })(canvas, frame);
      canvas.drawText(title, { x: frame.x + 4, y: frame.y + 11.5, size: 9, colour: 0xffffff });
      return 16;
    };
  const drawMarginHeading =
    (title: string): Block =>
    (canvas, frame) =>
      drawText(title, { x: 40, y: frame.y + 20, size: 9 })(canvas, frame);

  const expectSections = async (_, drawMarkedHeading, reason) => {
    const { sections, fields, lines } = await convertPage(
      drawHeading('Application for a berth', { size: 18 }),
      drawAt(
        { x: 150, y: 110, width: 380 },
        drawMarkedHeading('Owner'),
        drawTextInput('Name'),
        drawTextInput('Address'),
        drawMarkedHeading('Vessel'),
        drawTextInput('Flag'),
        drawTextInput('Home port'),
      ),
    );
    expect(sections.map((section) => section.title)).toEqual(['Owner', 'Vessel']);
    expect(fields.map(({ section, label }) => `${section} ${label}`)).toEqual([
      '0 Name',
      '0 Address',
      '1 Flag',
      '1 Home port',
    ]);
    expect(lines.find((resultLine) => resultLine.text === 'Vessel')).toMatchObject({ class: 'section', reason });
  };

  it.each([
    ['font size', (title) => drawParagraph(title, { size: 14 }), 'large-heading'],
    ['font weight', (title) => drawHeading(title, { size: 9 }), 'bold-heading'],
    ['a shaded band', drawBandHeading, 'shaded-heading'],
  ])('detects sections that are marked by %s', expectSections);

  it.fails('detects sections that are marked only by a position in the margin', () =>
    expectSections('', drawMarginHeading, 'margin-heading'));

  it('continues a section across a page break', async () => {
    const drawTextInputs = (...labels: string[]) => labels.map((label) => drawTextInput(label));
    const { fields } = await convertPdf(
      await buildPdf(
        createPage(drawHeading('I. Owner'), ...drawTextInputs('Name', 'Street', 'City')),
        createPage(...drawTextInputs('Telephone'), drawHeading('II. Vessel'), ...drawTextInputs('Flag', 'Port')),
      ),
    );
    expect(fields.map((field) => field.section)).toEqual([0, 0, 0, 0, 1, 1]);
  });

  it('assigns each hint to its field or section', async () => {
    const { sections, fields, lines } = await convertPage(
      drawHeading('A. Konto'),
      drawParagraph('Bitte geben Sie nur ein eigenes Konto an.', { size: 9 }),
      drawTextInput('Name der Bank. Bitte nicht abkürzen oder übersetzen.'),
      drawTextInput('IBAN^{1}'),
      drawTextInput('BIC'),
      drawParagraph('Nur bei einem Konto im Ausland nötig.', { size: 8 }),
      drawAt(
        { y: 500 },
        drawParagraph('Ich versichere, dass meine Angaben richtig sind.', { size: 9 }),
        drawParagraph('^{1} Sie steht auf Ihrer Karte.', { size: 8 }),
      ),
    );
    expect(sections[0].hint).toBe('Bitte geben Sie nur ein eigenes Konto an.');
    expect(fields.map(({ label, hint }) => [label, hint])).toEqual([
      ['Name der Bank.', 'Bitte nicht abkürzen oder übersetzen.'],
      ['IBAN', '¹ Sie steht auf Ihrer Karte.'],
      ['BIC', 'Nur bei einem Konto im Ausland nötig.'],
    ]);
    expect(lines.find((resultLine) => resultLine.text.startsWith('Ich versichere'))).toMatchObject({
      class: 'other',
      reason: 'declaration',
    });
  });

  it('omits the number and the leader from the content of a line', async () => {
    const { lines } = await convertPage(
      ...['1. Name: ____________', '2. Ort: ____________', '3. Beruf: ____________'].map((lineText) =>
        drawParagraph(lineText),
      ),
    );
    expect(lines[1]).toMatchObject({ class: 'input', number: '2', content: 'Ort:', text: '2. Ort: ____________' });
  });
});

describe('parseNumbering', () => {
  it.each([
    ['Part II – Income', 'II', 'Income'],
    ['Abschnitt B: Wohnung', 'B', 'Wohnung'],
    ['4a Street', '4a', 'Street'],
    ['1.b. Given name', '1.b', 'Given name'],
    ['(c) Spouse', 'c', 'Spouse'],
    ['3.2.1 Framing', '3.2.1', 'Framing'],
    ['三、财务信息', '三', '财务信息'],
    ['第二节 公司简介', '二', '公司简介'],
  ])('parses the number at the start of "%s"', (printed, number, rest) => {
    expect(parseNumbering(printed)).toMatchObject({ number, rest });
  });

  it.each(['z. B. Miete', '10115 Berlin', '2024 in figures', 'Name'])('returns undefined for "%s"', (printed) => {
    expect(parseNumbering(printed)).toBeUndefined();
  });
});
