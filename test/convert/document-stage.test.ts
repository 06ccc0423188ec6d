import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { runDocumentStage } from '../../lib/convert/document-stage.ts';
import { PageSpool } from '../../lib/convert/page-spool.ts';
import { PageWorkerPool } from '../../lib/convert/page-worker-pool.ts';
import { readDocument } from '../../lib/convert/read-document.ts';
import { SheetliftError } from '../../lib/core/model/errors.ts';
import { buildLedgerPdf } from '../pdf-builder/index.ts';
import { createTempDirectory, listFiles } from '../temp-directory.ts';

const workerPool = new PageWorkerPool();
afterAll(() => workerPool.close());

// Long enough for the document stage to run in a worker thread.
const input = await readDocument(workerPool, { name: 'a.pdf', data: await buildLedgerPdf({ pages: 50 }) }, {});

function createWorkerPool(limits = {}) {
  const newPool = new PageWorkerPool({ limits });
  onTestFinished(() => newPool.close());
  return newPool;
}

it('returns and writes the same output in a worker thread as on the calling thread', async () => {
  const directory = createTempDirectory();
  const createRequest = (name: string) =>
    ({
      paths: { json: join(directory, `${name}.json`), xlsx: join(directory, `${name}.xlsx`) },
      result: true,
      counts: true,
      combinedPart: { fileName: 'a.pdf' },
    }) as const;
  const output = await workerPool.assemble(input, createRequest('worker'));
  expect(output.counts).toMatchObject({ tables: 1, rows: 2000 });
  expect(output).toEqual(await runDocumentStage(input, createRequest('caller')));
  expect(readFileSync(join(directory, 'worker.json')).equals(readFileSync(join(directory, 'caller.json')))).toBe(true);
  expect(listFiles(directory)).toContain('worker.xlsx');
});

it('reads pages from the temporary file in a worker thread', async () => {
  using spool = new PageSpool(0);
  for (const [number, json] of input.pages.entries) spool.add({ number, json });
  const { counts } = await workerPool.assemble({ ...input, pages: spool.getSnapshot() }, { counts: true });
  expect(counts.rows).toBe(2000);
});

it.each([
  [{ seconds: 0.01 }, 'more than 0.01 seconds'],
  [{ megabytes: 1 }, 'more than 1 MB of memory'],
])('fails the document if it exceeds the limit %o', async (limits, message) => {
  await expect(createWorkerPool(limits).assemble(input, { counts: true })).rejects.toMatchObject({
    code: 'resource-limit',
    message: expect.stringContaining(`Assembling a.pdf takes ${message}`),
  });
});

it('terminates the thread when the signal aborts, and converts the next document', async () => {
  const [newPool, directory, controller] = [createWorkerPool(), createTempDirectory(), new AbortController()];
  const assembly = newPool.assemble(input, { paths: { json: join(directory, 'a.json') } }, controller.signal);
  controller.abort(new Error('Stopped.'));
  await expect(assembly).rejects.toThrow('Stopped.');
  expect((await newPool.assemble(input, { counts: true })).counts.rows).toBe(2000);
  expect(listFiles(directory)).toEqual([]);
});

it('preserves the code and path of a system error', async () => {
  const json = join(createTempDirectory(), 'missing/a.json');
  await expect(workerPool.assemble(input, { paths: { json } })).rejects.toMatchObject({ code: 'ENOENT', path: json });
});

it('preserves the class of a SheetliftError', async () => {
  const emptyPage = { ...JSON.parse(input.pages.entries.get(1)), lines: [], tables: [] };
  const json = JSON.stringify({ ...emptyPage, warnings: [{ code: 'no-text-layer', page: 1, message: '' }] });
  const pages = { ...input.pages, entries: new Map([[1, json]]) };
  const fingerprints = { ...input.fingerprints, entries: new Map([[1, 'null']]) };
  await expect(workerPool.assemble({ ...input, pages, fingerprints }, {})).rejects.toBeInstanceOf(SheetliftError);
});

it('calls the parse function of a template, however long the document is', async () => {
  const fields = { entry: { labels: ['Entry'], parse: () => 'parsed' }, amount: { labels: ['Amount'] } };
  const options = { templates: [{ name: 'entries', kind: 'rows', fields }] };
  const { result } = await workerPool.assemble({ ...input, options }, { result: true });
  expect(result.records[0].values.entry).toBe('parsed');
});
