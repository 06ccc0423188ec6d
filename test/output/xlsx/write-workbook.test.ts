import { describe, expect, it } from 'vitest';
import type { Document } from '../../../lib/core/model/document.ts';
import type { Line } from '../../../lib/core/model/result.ts';
import { type WorkbookOptions, writeWorkbook } from '../../../lib/output/xlsx/write-workbook.ts';
import { createJoinedTable, inferTypes } from '../../core/document/values/tables.ts';
import { box, createDocument } from '../../core/sheets/documents.ts';
import { getSheetValues, writeAndReadWorkbook } from './read-back.ts';

const writeAndReadDocument = (overrides: Partial<Document>, options?: WorkbookOptions) =>
  writeAndReadWorkbook((path) => writeWorkbook(createDocument(overrides), path, options));

const { tables } = inferTypes([
  createJoinedTable(
    [
      [{ text: 'Item', rowSpan: 2 }, { text: 'Booked', colSpan: 2 }, ''],
      ['', 'On', 'Amount'],
      [{ text: 'Rent', indent: 1 }, '31.01.2024', '1.234,50 €'],
      [{ text: 'Deed', page: 2 }, '01.02.1899', '–'],
    ],
    {
      headerRows: 2,
      pages: [1, 2],
      caption: 'Table 7: Costs',
      notes: ['¹ Net.'],
      joins: [{ after: 1, score: 0.9, reasons: ['same-columns'] }],
    },
  ),
]);

describe("a table's sheet", () => {
  it('has typed cells, and the page of each row', async () => {
    const { sheets } = await writeAndReadDocument({ tables });
    expect(sheets.map((sheet) => sheet.name)).toEqual(['Overview', 'Table 1 Costs']);
    expect(getSheetValues(sheets[1]).slice(2)).toEqual([
      ['Rent', new Date('2024-01-31'), 1234.5, 1],
      ['Deed', '01.02.1899', 0, 2],
    ]);
    expect(sheets[1].getCell('C3').numFmt).toBe('#,##0.00" €"');
  });

  it('has a frozen header, with merges and indents as printed', async () => {
    const [, sheet] = (await writeAndReadDocument({ tables })).sheets;
    expect(sheet.views).toMatchObject([{ state: 'frozen', ySplit: 2 }]);
    expect(sheet.model.merges).toEqual(['A1:A2', 'B1:C1', 'D1:D2']);
    expect(sheet.autoFilter).toBe('A2:D4');
    expect(sheet.getCell('B2').font.bold).toBe(true);
    expect(sheet.getCell('A3').alignment.indent).toBe(1);
    expect(sheet.getColumn(3).width).toBeGreaterThan('1.234,50 €'.length);
  });
});

describe('the overview', () => {
  it('lists and links the tables, with their joins', async () => {
    const { sheets, readXml } = await writeAndReadDocument({ tables });
    const rows = getSheetValues(sheets[0]).filter((row) => row?.[0] === 'Table 1 Costs');
    expect(rows[0]).toEqual(['Table 1 Costs', 'Table 7: Costs', undefined, '1–2', 2, 3]);
    expect(getSheetValues(sheets[0])).toContainEqual(expect.arrayContaining(['¹ Net.']));
    expect(rows[1]).toEqual(expect.arrayContaining([expect.stringMatching(/columns/i), '1 → 2', 0.9]));
    expect(await readXml('xl/worksheets/sheet1.xml')).toContain('location="&apos;Table 1 Costs&apos;!A1"');
  });

  it('fits a landscape page at a legible scale', async () => {
    const [overview] = (await writeAndReadDocument({ tables })).sheets;
    expect(overview.pageSetup).toMatchObject({ orientation: 'landscape', fitToPage: true, fitToHeight: 0 });
    // Landscape A4 has about 130 digit widths between the margins.
    expect(overview.columns.reduce((sum, { width }) => sum + width, 0)).toBeLessThanOrEqual(130);
  });

  it('names the selected pages', async () => {
    const { sheets } = await writeAndReadDocument({
      source: { name: 'a.pdf', pages: 9, selectedPages: '2-3', sha256: '' },
    });
    expect(getSheetValues(sheets[0])[2].slice(0, 2)).toEqual(['Selected pages', '2-3 (the other pages were not read)']);
  });

  it('reports an incomplete result in its first cell', async () => {
    const { sheets } = await writeAndReadDocument({
      complete: false,
      warnings: [{ code: 'resource-limit', page: 2, message: 'Too slow.' }],
    });
    expect(sheets[0].getCell('A1').text).toContain('incomplete');
    expect(getSheetValues(sheets[0])).toContainEqual(expect.arrayContaining(['Page 2', 'Too slow.']));
  });
});

describe('a form', () => {
  const createLineBox = (top: number): Line['box'] => [0, top, 100, top + 10];
  const form: Partial<Document> = {
    language: 'de',
    lines: () => [
      { page: 1, box: createLineBox(0), class: 'other', content: 'Antrag', text: 'Antrag' },
      { page: 1, box: createLineBox(20), class: 'section', number: 'A', content: 'Person', text: 'A Person' },
      { page: 1, box: createLineBox(40), class: 'section', content: 'Anschrift', text: 'Anschrift' },
      { page: 1, box: createLineBox(60), class: 'input', number: '01', content: 'Ort', text: '01 Ort ____' },
      { page: 2, box: createLineBox(20), class: 'section', number: 'B', content: 'Konto', text: 'B Konto' },
      { page: 2, box: createLineBox(40), class: 'hint', content: 'Bitte leserlich.', text: 'Bitte leserlich.' },
    ],
    sections: [
      { page: 1, box: createLineBox(20), number: 'A', title: 'Person', level: 1 },
      { page: 1, box: createLineBox(40), title: 'Anschrift', level: 2 },
      { page: 2, box: createLineBox(20), number: 'B', title: 'Konto', level: 1 },
    ],
    fields: [
      {
        page: 1,
        box,
        section: 0,
        number: '01',
        label: 'Ort',
        type: 'choice',
        options: ['Bonn', 'Kiel'],
        required: true,
        hint: 'Wohnsitz',
        value: 'Kiel',
      },
    ],
  };

  it('has a filterable outline in the document language, grouped by section', async () => {
    const [, outline] = (await writeAndReadDocument(form)).sheets;
    const rows = getSheetValues(outline);
    expect(rows[0].slice(0, 3)).toEqual(['Klasse', 'Inhalt', 'Text']);
    expect(rows[4]).toEqual(['Eingabe', 'Ort', '01 Ort ____', '01', 1]);
    expect(rows.map((_, i) => outline.getRow(i + 1).outlineLevel)).toEqual([0, 0, 0, 1, 2, 0, 1]);
    expect(outline.properties).toMatchObject({ outlineProperties: { summaryBelow: false } });
    expect(outline.autoFilter).toBe('A1:F7');
  });

  it('has one row per field, in the requested language', async () => {
    const [, , fields] = (await writeAndReadDocument(form, { lang: 'en' })).sheets;
    expect(fields.name).toBe('Fields');
    expect(getSheetValues(fields)[1]).toEqual([
      'A Person',
      '01',
      'Ort',
      'Choice',
      '• Bonn\n• Kiel',
      'Yes',
      'Wohnsitz',
      'Kiel',
      1,
    ]);
  });
});

describe('a value from the custom parser of a field', () => {
  async function getCellForValue(type: string, value: unknown) {
    const templates = [{ name: 'parsed', fields: { value: { type } } }];
    const { sheets } = await writeAndReadDocument({
      templates,
      records: () => [{ page: 1, values: { value }, problems: [] }],
    });
    return sheets[1].getCell('A2');
  }

  it.each(['5.1.2024', 'Week 12', '2024-02-30'])('stays text if it is not an unambiguous date: %s', async (text) => {
    expect((await getCellForValue('date', text)).value).toBe(text);
  });

  it('is a date if it is a Date', async () => {
    expect((await getCellForValue('text', new Date('2024-01-05T12:00Z'))).value).toEqual(new Date('2024-01-05T12:00Z'));
  });

  it('displays all digits of a very small number', async () => {
    expect((await getCellForValue('number', 0.00000015)).numFmt).toBe('#,##0.00000000');
  });

  it('may contain a BigInt', async () => {
    expect((await getCellForValue('text', { id: 12n })).value).toBe('{"id":"12"}');
  });
});

it('writes one sheet per template, with invalid values highlighted and as printed', async () => {
  const templates = [
    { name: 'bookings', fields: { day: { type: 'date' }, amount: { type: 'number' }, paid: { type: 'boolean' } } },
    { name: 'people', fields: { tags: { type: 'choice' } } },
  ];
  const parseProblems = [{ field: 'amount', code: 'parse', message: 'Not a number.', text: 'ca. 5' }];
  const recordsByTemplate = {
    bookings: [
      { page: 1, values: { day: '2024-01-31', paid: true }, problems: [] },
      { page: 2, values: { day: '2024-02-01', amount: -5.5, paid: false }, problems: [] },
      { page: 2, values: {}, problems: parseProblems },
    ],
    people: [{ page: 1, values: { tags: ['a', 'b'] }, problems: [] }],
  };
  const [, bookings, people] = (await writeAndReadDocument({ templates, records: (name) => recordsByTemplate[name] }))
    .sheets;
  expect(getSheetValues(bookings)).toEqual([
    ['day', 'amount', 'paid', 'File', 'Page', 'Problems'],
    [new Date('2024-01-31'), undefined, true, 'a.pdf', 1],
    [new Date('2024-02-01'), -5.5, false, 'a.pdf', 2],
    [undefined, 'ca. 5', undefined, 'a.pdf', 2, 'amount: Not a number.'],
  ]);
  expect(bookings.getCell('B4').fill).toMatchObject({ pattern: 'solid' });
  expect(getSheetValues(people)[1]).toEqual(['a; b', 'a.pdf', 1]);
});
