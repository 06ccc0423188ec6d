import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runSheetlift } from '../cli/command.ts';
import { useStack } from '../local/test-stack.ts';
import { readWorkbookBytes } from '../output/xlsx/read-back.ts';
import { buildPdf, createPage, drawRuledTable } from '../pdf-builder/index.ts';
import { createTempDirectory } from '../temp-directory.ts';

const stack = useStack({ consume: false });

const buildOrderPdf = (item: string) =>
  buildPdf(
    createPage(
      drawRuledTable([
        ['Item', 'Date', 'Discount', 'Price'],
        [item, '31/01/2024', '12.5%', '$1,234.50'],
        ['Washer', '02/03/2024', '5.0%', '$0.15'],
      ]),
    ),
  );
const PDFS = { 'a.pdf': await buildOrderPdf('Hex bolt'), 'b.pdf': await buildOrderPdf('Wing nut') };
const TEMPLATE = {
  name: 'orders',
  kind: 'rows',
  fields: { item: { labels: ['Item'] }, day: { labels: ['Date'], type: 'date' } },
};

const postJson = (path: string, value: object, caller = 'first') =>
  fetch(stack.local.address.url + path, {
    method: 'POST',
    headers: { authorization: `AWS4-HMAC-SHA256 Credential=${caller}/` },
    body: JSON.stringify(value),
  });

async function runJob(name: string, options: object) {
  const { id, upload } = await (await postJson('/jobs', { filename: name, options })).json();
  const body = new FormData();
  for (const [field, value] of Object.entries<string>(upload.fields)) body.append(field, value);
  body.append('file', new Blob([PDFS[name]]));
  await fetch(upload.url, { method: 'POST', body });
  await stack.waitUntilIdle();
  return { name, id };
}

async function listCells(workbook: Uint8Array) {
  const cells = [];
  for (const sheet of await readWorkbookBytes(workbook))
    sheet.eachRow((row) =>
      row.eachCell(({ address, value, numFmt }) => cells.push([sheet.name, address, value, numFmt])),
    );
  return cells;
}

async function combineFiles(request: object) {
  const { download } = await (await postJson('/combine', request)).json();
  return listCells(await (await fetch(download)).bytes());
}

it.each([
  ['tables', {}, []],
  ['records', { templates: [TEMPLATE] }, ['--template', 'orders.json']],
])('combines %s into the same cells and formats as the command', async (_, options, flags) => {
  const directory = createTempDirectory({ ...PDFS, 'orders.json': JSON.stringify(TEMPLATE) });
  await runSheetlift(directory, ['convert', 'a.pdf', 'b.pdf', '--combine', 'all.xlsx', ...flags]);
  const files = [await runJob('a.pdf', options), await runJob('b.pdf', options)];

  const cells = await combineFiles({ files, ...options });
  expect(cells.map(([, , value]) => value)).toEqual(expect.arrayContaining(['Hex bolt', 'Wing nut']));
  expect(cells).toEqual(await listCells(readFileSync(`${directory}/all.xlsx`)));
});

it('lists a file that has an error instead of a job', async () => {
  const cells = await combineFiles({
    files: [{ name: 'c.pdf', error: { code: 'damaged', message: 'It is cut short.' } }],
  });
  expect(cells.map(([, , value]) => value)).toEqual(
    expect.arrayContaining(['c.pdf', 'Failed', 'damaged: It is cut short.']),
  );
});

it("rejects another caller's job, and records whose template is not listed", async () => {
  const files = [await runJob('a.pdf', { templates: [TEMPLATE] })];
  expect((await postJson('/combine', { files, templates: [TEMPLATE] }, 'second')).status).toBe(404);
  expect(await (await postJson('/combine', { files })).json()).toMatchObject({
    error: { code: 'bad-options', message: expect.stringContaining('"orders"') },
  });
});
