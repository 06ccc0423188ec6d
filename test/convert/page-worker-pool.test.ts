import { createHash } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PageWorkerPool } from '../../lib/convert/page-worker-pool.ts';
import { readDocument } from '../../lib/convert/read-document.ts';
import { ERROR_CODES } from '../../lib/core/model/errors.ts';
import { MAX_FILE_BYTES, MAX_PAGE_COUNT } from '../../lib/core/model/limits.ts';
import { buildLedgerPdf, buildPdf, buildPdfWithSetup, createPage, drawParagraph } from '../pdf-builder/index.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { memoryExhaustingContent, timeExhaustingContent } from './resource-exhaustion.ts';

function createWorkerPool(settings = {}) {
  const workerPool = new PageWorkerPool(settings);
  onTestFinished(() => workerPool.close());
  return workerPool;
}

async function convertWithPool(workerPool, data, options = {}) {
  using input = await readDocument(workerPool, { name: 'a.pdf', data }, options);
  return (await workerPool.assemble(input, { result: true })).result;
}

const getLineTexts = (result) => result.lines.map(({ text }) => text);
const createTextPage = (words, ...blocks) => createPage(drawParagraph(words), ...blocks);

describe('reading in threads', () => {
  it('returns the name, page count and hash of the source', async () => {
    const data = await buildPdf(createTextPage('One'), createTextPage('Two'));
    expect(await createWorkerPool().inspect({ name: 'a.pdf', data })).toEqual({
      name: 'a.pdf',
      pages: 2,
      sha256: createHash('sha256').update(data).digest('hex'),
    });
  });

  it('returns the same result for any thread count', async () => {
    const pdf = await buildLedgerPdf({ pages: 150, rowsPerPage: 4 });
    const [singleThreaded, multiThreaded] = await Promise.all(
      [1, 3].map((threads) => convertWithPool(createWorkerPool({ threads }), pdf)),
    );
    expect(singleThreaded.lines.at(-1).page).toBe(150);
    expect(multiThreaded).toEqual(singleThreaded);
  });

  it('isolates valid and invalid files that are read concurrently', async () => {
    const workerPool = createWorkerPool({ threads: 2 });
    const numbers = Array.from({ length: 40 }, (_, index) => index);
    const outcomes = numbers.map(async (number) => {
      const pdf = number % 5 === 0 ? Buffer.from('Dear reader') : await buildPdf(createTextPage(`File ${number}`));
      return convertWithPool(workerPool, pdf).then(getLineTexts, (error) => error.code);
    });
    expect(await Promise.all(outcomes)).toEqual(numbers.map((n) => (n % 5 === 0 ? 'not-a-pdf' : [`File ${n}`])));
  });

  it('rejects on abort, and then reads the next file', async () => {
    const workerPool = createWorkerPool();
    const controller = new AbortController();
    const file = { name: 'a.pdf', data: await buildLedgerPdf({ pages: 20, rowsPerPage: 2 }) };
    const readPromise = workerPool.read(file, { signal: controller.signal, onPage: () => controller.abort() });
    await expect(readPromise).rejects.toMatchObject({ name: 'AbortError' });
    expect(getLineTexts(await convertWithPool(workerPool, await buildPdf(createTextPage('Next'))))).toEqual(['Next']);
  });

  it('rejects on abort without waiting for a long-running page', async () => {
    const workerPool = createWorkerPool({ limits: { seconds: 3600 } });
    const controller = new AbortController();
    const file = {
      name: 'a.pdf',
      data: await buildPdf(createTextPage('One'), createTextPage('Two', timeExhaustingContent)),
    };
    const onPage = () => void setTimeout(() => controller.abort(), 100);
    await expect(workerPool.read(file, { signal: controller.signal, onPage })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });

  it('propagates an error thrown by onPage', async () => {
    const onPage = () => {
      throw new Error('The disk is full.');
    };
    const readPromise = createWorkerPool().read(
      { name: 'a.pdf', data: await buildPdf(createTextPage('One')) },
      { onPage },
    );
    await expect(readPromise).rejects.toThrow('The disk is full.');
  });
});

describe('resource limits', () => {
  it('fails only the page that exceeds the memory limit, and not a file read concurrently', async () => {
    const workerPool = createWorkerPool({ threads: 2, limits: { megabytes: 300 } });
    const pdfs = [
      buildPdf(createTextPage('Before'), createTextPage('Lost', memoryExhaustingContent), createTextPage('After')),
      buildLedgerPdf({ pages: 100 }),
    ];
    const [incompleteResult, concurrentResult] = await Promise.all(
      (await Promise.all(pdfs)).map((pdf) => convertWithPool(workerPool, pdf)),
    );

    expect(getLineTexts(incompleteResult)).toEqual(['Before', 'After']);
    expect(incompleteResult).toMatchObject({
      complete: false,
      warnings: [{ code: 'resource-limit', page: 2, message: expect.stringContaining('300 MB') }],
    });
    expect(concurrentResult).toMatchObject({ complete: true, warnings: [] });
  });

  it('fails only the page that times out, and not the next file in the queue', async () => {
    const workerPool = createWorkerPool({ limits: { seconds: 4 } });
    const pdfs = [
      await buildPdf(createTextPage('Before'), createTextPage('Lost', timeExhaustingContent), createTextPage('After')),
      await buildPdf(createTextPage('Next')),
    ];
    const [incompleteResult, queuedResult] = await Promise.all(pdfs.map((pdf) => convertWithPool(workerPool, pdf)));

    expect(getLineTexts(incompleteResult)).toEqual(['Before', 'After']);
    expect(incompleteResult.warnings).toMatchObject([
      { code: 'resource-limit', page: 2, message: expect.stringContaining('4 seconds') },
    ]);
    expect(getLineTexts(queuedResult)).toEqual(['Next']);
  });

  it('fails a document in which every page fails', async () => {
    const result = convertWithPool(
      createWorkerPool({ limits: { megabytes: 200 } }),
      await buildPdf(createTextPage('Lost', memoryExhaustingContent)),
    );
    await expect(result).rejects.toMatchObject({ code: 'resource-limit' });
  });

  it('rejects a file that is too large', async () => {
    const path = join(createTempDirectory({ 'a.pdf': '%PDF-1.7' }), 'a.pdf');
    truncateSync(path, MAX_FILE_BYTES + 1);
    await expect(convertWithPool(createWorkerPool(), path)).rejects.toMatchObject({
      code: 'too-large',
      message: 'a.pdf has 501 MB, and the limit is 500 MB. Split it into smaller files.',
    });
  });

  it('rejects a file with too many pages', async () => {
    const document = await PDFDocument.create();
    const { context, catalog } = document;
    const leaf = { Type: 'Page', MediaBox: [0, 0, 99, 99], Parent: catalog.get(context.obj('Pages')) };
    const kids = Array.from({ length: MAX_PAGE_COUNT + 1 }, () => context.register(context.obj(leaf)));
    catalog.Pages().set(context.obj('Kids'), context.obj(kids));
    catalog.Pages().set(context.obj('Count'), context.obj(kids.length));
    const pdf = await document.save({ objectsPerTick: Infinity });
    await expect(convertWithPool(createWorkerPool(), pdf)).rejects.toMatchObject({ code: 'too-many-pages' });
  });

  it('returns a result or a coded error for a truncated or corrupted file', async () => {
    const workerPool = createWorkerPool();
    const pdf = await buildPdfWithSetup({}, [createTextPage('One'), createTextPage('Two')]);
    const offsetArbitrary = fc.nat(pdf.length - 1);
    const corrupted = fc
      .array(fc.tuple(offsetArbitrary, fc.nat(255)), { minLength: 1, maxLength: 8 })
      .map((changes) => {
        const copy = pdf.slice();
        for (const [offset, byte] of changes) copy[offset] = byte;
        return copy;
      });
    const truncated = offsetArbitrary.map((length) => pdf.slice(0, length));
    const property = fc.property(fc.oneof(truncated, corrupted), async (data) => {
      const outcome = await convertWithPool(workerPool, data).then(
        () => 'result',
        (error) => error.code,
      );
      expect(['result', ...ERROR_CODES.filter((code) => code !== 'internal')]).toContain(outcome);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});
