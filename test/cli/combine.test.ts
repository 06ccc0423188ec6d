import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { expect, it } from 'vitest';
import { buildTextPdf } from '../core/records/builtin/read.ts';
import { generateRegistrationForms, REGISTRATION } from '../core/records/registration-forms.ts';
import { buildApplicationPdf } from '../examples/application.ts';
import { getSheetValues } from '../output/xlsx/read-back.ts';
import { buildPdf, createPage, drawHeading, drawRuledTable } from '../pdf-builder/index.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { runSheetlift } from './command.ts';

const readWorksheets = async (directory: string) =>
  (await new ExcelJS.Workbook().xlsx.readFile(join(directory, 'all.xlsx'))).worksheets;

it('combines 200 registration forms into 200 correct rows, and highlights exactly the invalid cells', async () => {
  const registrations = await generateRegistrationForms(200, 6);
  const files = await Promise.all(registrations.map(async ({ pdf }, index) => [`in/${index + 1}.pdf`, await pdf()]));
  const directory = createTempDirectory({
    ...Object.fromEntries(files),
    'template.json': JSON.stringify(REGISTRATION),
  });
  const { status, stdout } = await runSheetlift(directory, [
    'convert',
    'in',
    '--template',
    'template.json',
    '--combine',
    'all.xlsx',
    '--lang',
    'en',
  ]);
  expect(status).toBe(0);
  expect(stdout).toContain(
    `registrations: 200 records, ${registrations.filter(({ problems }) => problems.length > 0).length} with problems`,
  );
  expect(readdirSync(join(directory, 'in'))).toHaveLength(200);

  const [sheet] = await readWorksheets(directory);
  const fields = Object.keys(REGISTRATION.fields);
  expect(getSheetValues(sheet)[0]).toEqual([...fields, 'File', 'Page', 'Problems']);
  expect(sheet.rowCount).toBe(201);
  for (const [index, { values, problems, printed, layout }] of registrations.entries()) {
    const row = sheet.getRow(index + 2);
    const expectedValues = {
      ...values,
      born: values.born && new Date(values.born),
      courses: values.courses.join('; '),
    };
    const removeWhitespace = (value) => (typeof value === 'string' ? value.replace(/\s/g, '') : (value ?? ''));
    const cells = fields.map((_, col) => row.getCell(col + 1));
    const invalidFields = problems.map(({ field }) => field);
    expect(
      fields.filter((_, col) => cells[col].fill?.pattern === 'solid'),
      layout,
    ).toEqual(invalidFields);
    for (const [col, field] of fields.entries()) {
      if (!invalidFields.includes(field))
        expect(cells[col].value ?? '', `${field} of ${index + 1}.pdf, ${layout}`).toEqual(expectedValues[field]);
      else if (field !== 'member') expect(removeWhitespace(cells[col].value)).toBe(removeWhitespace(printed));
    }
    expect(row.getCell(fields.length + 1).value).toBe(`${index + 1}.pdf`);
  }
});

it('stacks tables with the same header and the fields of all forms, and lists failed files', async () => {
  const drawList = (...rows: string[][]) => drawRuledTable(rows, { headerRows: 1 });
  const directory = createTempDirectory({
    'a.pdf': await buildPdf(
      createPage(
        drawList(['Item', 'Price'], ['Bolt', '1.50'], ['=1+1', '2.25']),
        drawHeading('Staff'),
        drawList(['Person', 'Since'], ['Ada', '2020-01-31']),
      ),
    ),
    'b.pdf': 'no PDF',
    'more/c.pdf': await buildPdf(
      createPage(drawHeading('Cover')),
      createPage(drawList(['ITEM', 'Price:'], ['Nut', '0.75'])),
    ),
    'more/d.pdf': await buildApplicationPdf(),
  });
  expect((await runSheetlift(directory, ['convert', '.', '--combine', 'all.xlsx', '--lang', 'en'])).status).toBe(1);
  const [prices, staff, fields, files] = (await readWorksheets(directory)).map(getSheetValues);
  expect(prices).toEqual([
    ['Item', 'Price', 'File', 'Page'],
    ['Bolt', 1.5, 'a.pdf', 1],
    ['=1+1', 2.25, 'a.pdf', 1],
    ['Nut', 0.75, 'more/c.pdf', 2],
  ]);
  expect(staff[1]).toEqual(['Ada', new Date('2020-01-31'), 'a.pdf', 1]);
  expect(fields).toContainEqual(expect.arrayContaining(['more/d.pdf', 'Postleitzahl', '01234']));
  expect(files.map((row) => row.slice(0, 2))).toEqual([
    ['File', 'State'],
    ['b.pdf', 'Failed'],
    ['a.pdf', 'Converted'],
    ['more/c.pdf', 'Converted'],
    ['more/d.pdf', 'Converted'],
  ]);
  expect(files[1].at(-1)).toMatch(/^not-a-pdf: /);
});

it('stacks tables without a header only if their row labels are equal', async () => {
  const buildBox = (...rows: string[][]) => buildPdf(createPage(drawRuledTable(rows, { headerRows: 0 })));
  const directory = createTempDirectory({
    'a.pdf': await buildBox(['Net', '10.00'], ['Tax', '2.00'], ['Fee', '1.00']),
    'b.pdf': await buildBox(['Width', '3.50'], ['Height', '7.25'], ['Depth', '1.75']),
    'c.pdf': await buildBox(['Net', '30.00'], ['Tax', '6.00'], ['Fee', '4.00']),
  });
  await runSheetlift(directory, ['convert', '.', '--combine', 'all.xlsx']);
  const sheets = (await readWorksheets(directory)).slice(0, -1).map(getSheetValues);
  expect(sheets.map((rows) => rows.slice(1).map(([label]) => label))).toEqual([
    ['Net', 'Tax', 'Fee', 'Net', 'Tax', 'Fee'],
    ['Width', 'Height', 'Depth'],
  ]);
});

it('combines statements into one ledger that marks the one that does not add up, and writes their records as CSV', async () => {
  const buildStatement = (closing: string) =>
    buildTextPdf(
      `Statement in EUR\nOpening balance 100.00\nClosing balance ${closing}\nDate         Description   Amount\n2024-03-01   =Rent         -40.00`,
    );
  const directory = createTempDirectory({
    'a.pdf': await buildStatement('60.00'),
    'b.pdf': await buildStatement('55.00'),
  });
  const flags = ['--template', 'builtin:bank-statement', '--combine', 'all.xlsx', '--format', 'csv'];
  const { stdout } = await runSheetlift(directory, ['convert', '.', ...flags]);
  expect(stdout).toContain('transactions: 2 records; statements: 2 records, 1 with problems');
  const [transactions, statements] = await readWorksheets(directory);
  expect(getSheetValues(transactions)[2]).toEqual(
    expect.arrayContaining([new Date('2024-03-01'), '=Rent', -40, 'EUR', 'b.pdf']),
  );
  const checkCells = [2, 3].map((row) => statements.getRow(row).getCell(9));
  expect(checkCells.map(({ value, fill }) => [value, fill?.pattern === 'solid'])).toEqual([
    ['passed', false],
    ['failed', true],
  ]);
  expect(readFileSync(join(directory, 'a.pdf.transactions.csv'), 'utf8')).toBe(
    "\ufeffdate,description,amount,balance,currency,account,page,problems\r\n2024-03-01,'=Rent,-40,,EUR,,1,\r\n",
  );
});

it('does not overwrite a PDF when the workbook path is omitted', async () => {
  const directory = createTempDirectory({ 'a.pdf': 'one', 'b.pdf': 'two' });
  expect(await runSheetlift(directory, ['convert', '--combine', 'a.pdf', 'b.pdf'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('.xlsx'),
  });
});
