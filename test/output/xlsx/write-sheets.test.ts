import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { type CellInput, createCells, createHeaderRow, type Sheet } from '../../../lib/core/sheets/sheet.ts';
import { writeSheets } from '../../../lib/output/xlsx/write-sheets.ts';
import { createTempPath, getSheetValues, writeAndReadWorkbook } from './read-back.ts';

const FIRST_SHEET = 'xl/worksheets/sheet1.xml';

const createSheet = (rows: CellInput[][], overrides: Partial<Sheet> = {}): Sheet => ({
  name: 'Data',
  widths: [12, 12],
  headerRows: 0,
  rows: () => rows.map((row) => ({ cells: createCells(row) })),
  ...overrides,
});

const writeAndReadSheets = (...sheets: Sheet[]) => writeAndReadWorkbook((path) => writeSheets(sheets, path));

it('writes strings as text cells, without interpreting them', async () => {
  const texts = ['=1+1', '00123', '<b>&amp;</b>', ' padded ', 'two\nlines', '_x0041_', '表 😀'];
  const { sheets, readXml } = await writeAndReadSheets(createSheet(texts.map((text) => [text])));
  expect(await readXml(FIRST_SHEET)).not.toContain('<f');
  // Unlike spreadsheet applications, exceljs does not unescape inline strings.
  expect(getSheetValues(sheets[0]).flat()).toEqual(texts.with(5, '_x005F_x0041_'));
});

it('replaces characters and numbers that would make the file invalid', async () => {
  const { sheets } = await writeAndReadSheets(createSheet([['a\ufffeb\uffff\u0000\ud800'], [Number.NaN]]));
  expect(getSheetValues(sheets[0]).flat()).toEqual(['a\ufffdb\ufffd\ufffd\ufffd', 'NaN']);
});

it('writes a valid file for arbitrary cell text and sheet names', async () => {
  const texts = await fc.sample(fc.string({ unit: 'binary', minLength: 1 }), { seed: 1, numRuns: 40 });
  const { sheets } = await writeAndReadSheets(...texts.map((text) => createSheet([[text]], { name: text })));
  expect(sheets.map((sheet) => sheet.rowCount)).toEqual(texts.map(() => 1));
});

it('continues text that exceeds the cell limit in further columns, which the filter includes', async () => {
  const text = '😀'.repeat(40_000);
  const rows = [
    ['Text', 'No'],
    [text, 7],
  ];
  const { sheets } = await writeAndReadSheets(createSheet(rows, { headerRows: 1, filter: true }));
  const [first, number, second, third] = getSheetValues(sheets[0])[1];
  expect(first.replace(/ \[→ C\]$/, '') + second.replace(/ \[→ D\]$/, '') + third).toBe(text);
  expect(Math.max(first.length, second.length, third.length)).toBeLessThanOrEqual(32_767);
  expect([number, sheets[0].autoFilter]).toEqual([7, 'A1:D2']);
});

it('rejects a sheet with more columns than Excel supports', async () => {
  const sheet = createSheet([['x']], { widths: new Array(16_385).fill(10) });
  await expect(writeSheets([sheet], createTempPath('a.xlsx'))).rejects.toMatchObject({ code: 'resource-limit' });
});

it('sanitizes and deduplicates sheet names', async () => {
  const longName = 'A name that is far too long for a sheet';
  const names = ["'Q1/Q2: [draft]?'", 'data', 'DATA', 'History', '*', longName, longName];
  const { sheets } = await writeAndReadSheets(...names.map((name) => createSheet([['x']], { name })));
  expect(sheets.map((sheet) => sheet.name)).toEqual([
    '’Q1 Q2 draft ’',
    'data',
    'DATA (2)',
    'History (2)',
    'Sheet',
    'A name that is far too long fo…',
    'A name that is far too lon… (2)',
  ]);
});

it('links to a sheet within the workbook', async () => {
  const { readXml, parts } = await writeAndReadSheets(
    createSheet([[{ value: 'Go', link: 'R&D 1' }]]),
    createSheet([['x']], { name: 'R&D 1' }),
  );
  expect(await readXml(FIRST_SHEET)).toContain('<hyperlink ref="A1" location="&apos;R&amp;D 1&apos;!A1"/>');
  expect(parts.filter((part) => part.startsWith('xl/worksheets/_rels'))).toEqual([]);
});

it('continues on another worksheet, with the header repeated, at the row limit', async () => {
  const rows = () => [createHeaderRow(['No']), ...[1, 2, 3].map((number) => ({ cells: createCells([number]) }))];
  const { sheets } = await writeAndReadWorkbook((path) =>
    writeSheets([createSheet([], { headerRows: 1, rows })], path, 3),
  );
  expect(sheets.map((sheet) => [sheet.name, ...getSheetValues(sheet).flat()])).toEqual([
    ['Data', 'No', 1, 2],
    ['Data (2)', 'No', 3],
  ]);
});

it('fits the row height to the text, and leaves auto-fit enabled', async () => {
  const { sheets, readXml } = await writeAndReadSheets(createSheet([['word '.repeat(14)]]));
  expect(sheets[0].getRow(1).height).toBe(7 * 15);
  expect(await readXml(FIRST_SHEET)).not.toMatch(/dyDescent|customHeight/);
});

it('fits the row height to the text of a merged cell', async () => {
  const { sheets } = await writeAndReadSheets(
    createSheet([[{ value: 'word '.repeat(14), colSpan: 2 }], [{ value: 'short', colSpan: 2 }]]),
  );
  expect(sheets[0].model.merges).toEqual(['A1:B1', 'A2:B2']);
  expect(sheets[0].getRow(1).height).toBeGreaterThanOrEqual(45);
  expect(sheets[0].getRow(2).height).toBeUndefined();
});

it('truncates a merged range before a cell that it would cover', async () => {
  const rows = [
    [{ value: 'a', rowSpan: 3 }, { value: 'b', colSpan: 2 }, 'c'],
    [undefined, { value: 'd', rowSpan: 9 }],
    ['e'],
  ];
  const { sheets } = await writeAndReadSheets(createSheet(rows));
  expect(sheets[0].model.merges).toEqual(['A1:A2', 'B2:B3']);
});

it.each([
  [
    'has a filter with a plain header',
    [
      ['a', 'b'],
      [1, 2],
    ],
    'A1:B2',
  ],
  ['has a filter with a full-width body cell', [['a', 'b'], [{ value: 'c', colSpan: 2 }]], 'A1:B2'],
  ['has no filter without a body', [['a', 'b']], undefined],
  ['has no filter if one heading spans two columns', [[{ value: 'a', colSpan: 2 }], [1, 2]], undefined],
  [
    'has no filter if a body cell spans two rows',
    [
      ['a', 'b'],
      [{ value: 1, rowSpan: 2 }, 2],
      [undefined, 3],
    ],
    undefined,
  ],
])('%s', async (_, rows, expected) => {
  const { sheets } = await writeAndReadSheets(createSheet(rows, { headerRows: 1, filter: true }));
  expect(sheets[0].autoFilter).toBe(expected);
});

it('defines no more number formats than Excel supports', async () => {
  const { readXml } = await writeAndReadSheets(
    createSheet(Array.from({ length: 300 }, (_, i) => [{ value: 1, format: `0"${i}"` }])),
  );
  expect(await readXml('xl/styles.xml')).toContain('<numFmts count="200">');
});

it('rejects if the file cannot be written or the row iterator throws', async () => {
  await expect(writeSheets([createSheet([['x']])], createTempPath('missing/a.xlsx'))).rejects.toThrow('ENOENT');
  const rows = () => {
    throw new Error('no rows');
  };
  await expect(writeSheets([createSheet([], { rows })], createTempPath('a.xlsx'))).rejects.toThrow('no rows');
});
