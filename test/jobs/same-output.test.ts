import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { convert } from '../../lib/index.ts';
import { runSheetlift } from '../cli/command.ts';
import { useStack } from '../local/test-stack.ts';
import { drawTextInput } from '../pdf-builder/form.ts';
import { buildPdf, createPage } from '../pdf-builder/index.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildSamplePdf, buildSparseLedger } from './documents.ts';

const stack = useStack();

const readOutput = async (key) => Buffer.from(await stack.output.read(key)).toString();

it('gives the same form schema from the command and the bucket, until a PDF without fields replaces the form', async () => {
  const pdf = await buildPdf(
    createPage(...['Family name', 'Given name', 'City'].map((label) => drawTextInput(label, { widget: true }))),
  );
  const directory = createTempDirectory({ 'form.pdf': pdf });
  const { stdout } = await runSheetlift(directory, ['convert', 'form.pdf', '--format', 'form-schema']);
  expect(stdout).toContain('→ form.pdf.schema.json');
  const schemaText = readFileSync(join(directory, 'form.pdf.schema.json'), 'utf8');
  expect(Object.keys(JSON.parse(schemaText).properties)).toEqual(['family_name', 'given_name', 'city']);

  expect(await stack.convert('form.pdf', pdf)).toMatchObject({ state: 'done', hasFormSchema: true });
  expect(await readOutput('form.pdf.schema.json')).toBe(schemaText);

  await stack.upload('form.pdf', await buildSamplePdf('Nut'));
  await stack.waitUntilIdle();
  expect(await stack.listOutputKeys('form.pdf')).toEqual(['form.pdf.json', 'form.pdf.status.json', 'form.pdf.xlsx']);
});

it('gives the same JSON for one overrides file from the command, config.json, the library and the bucket', async () => {
  const { pdf } = await buildSparseLedger(4);
  const { cells } = (await convert(pdf)).tables[0];
  const [left, top] = cells.findLast(({ page }) => page === 2).box;
  const overrides = {
    tables: [
      { pages: '3', box: [0, 0, 595, 842], columns: [], headerRows: 0 },
      { pages: '4', box: [0, 0, 595, 842], remove: true },
    ],
    joins: [
      { after: 1, join: false },
      { after: 2, join: false },
    ],
    cells: [{ page: 2, point: [left + 2, top + 2], text: '77' }],
  };
  const directory = createTempDirectory({
    'a.pdf': pdf,
    'settings/overrides.json': JSON.stringify(overrides),
    'settings/config.json': JSON.stringify({ overrides: 'overrides.json' }),
  });
  const runCommand = async (...flags) => {
    await runSheetlift(directory, ['convert', 'a.pdf', '--format', 'json', '--out', flags[0].slice(2), ...flags]);
    return readFileSync(join(directory, flags[0].slice(2), 'a.pdf.json'), 'utf8');
  };
  const json = await runCommand('--overrides', 'settings/overrides.json');
  const { tables, warnings } = JSON.parse(json);
  expect([tables.map(({ pages }) => pages), warnings]).toEqual([[[1], [2], [3]], []]);
  expect(tables[1].cells.filter(({ corrected }) => corrected)).toMatchObject([{ text: '77' }]);
  expect(tables[2].cells.every(({ col }) => col === 0)).toBe(true);

  expect(await runCommand('--config', 'settings/config.json')).toBe(json);
  expect(await convert(pdf, { name: 'a.pdf', overrides })).toEqual(JSON.parse(json));
  await stack.upload('corrected/sheetlift.json', Buffer.from(JSON.stringify({ overrides })));
  await stack.convert('corrected/a.pdf', pdf);
  expect(await readOutput('corrected/a.pdf.json')).toBe(json);
});
