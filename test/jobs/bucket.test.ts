import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ERROR_CODES } from '../../lib/core/model/errors.ts';
import { statusSchema } from '../../lib/jobs/status.ts';
import { memoryExhaustingContent } from '../convert/resource-exhaustion.ts';
import { useStack, WORK_BUCKET } from '../local/test-stack.ts';
import { buildPdf, createPage, drawImage, drawOperators, drawRuledTable } from '../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../pdf-builder/results.ts';
import {
  buildEncryptedPdf,
  buildSamplePdf,
  buildSparseLedger,
  createSamplePage,
  createSampleRows,
} from './documents.ts';

const stack = useStack();

describe('a PDF in the input bucket', () => {
  it('writes a workbook, a result and finally a status, for a key with spaces, a plus sign and umlauts', async () => {
    const key = 'Prüfung 2024/a+b ü %20.pdf';
    const etag = await stack.upload(key, await buildSamplePdf('Hex bolt'));
    await stack.waitUntilIdle();

    expect(statusSchema.parse(await stack.readStatus(key))).toEqual({
      id: expect.any(String),
      state: 'done',
      etag,
      pages: 1,
      pagesDone: 1,
      complete: true,
      found: { tables: 1, rows: 2, fields: 0, records: 0 },
      warnings: [],
    });
    expect(getRows(await stack.readResult(key))).toEqual(createSampleRows('Hex bolt'));
    expect(Buffer.from(await stack.output.read(`${key}.xlsx`)).includes('xl/workbook.xml')).toBe(true);
    expect(stack.proxy.calls.findLast(({ operation }) => operation === 's3:PutObject').key).toBe(`${key}.status.json`);
  });

  it('is converted only if its extension is .pdf, in any letter case', async () => {
    const pdf = await buildSamplePdf('Nut');
    for (const name of ['a.PDF', 'b.pDf', 'c.txt', 'd.pdf.bak']) await stack.upload(`case/${name}`, pdf);
    await stack.waitUntilIdle();
    const statuses = (await stack.listOutputKeys('case/')).filter((key) => key.endsWith('.status.json'));
    expect(statuses).toEqual(['case/a.PDF.status.json', 'case/b.pDf.status.json']);
  });

  it('leaves one fingerprint with a TTL per page in DynamoDB, and no work file', async () => {
    const existingPartitions = new Set((await stack.scanItems()).map(({ partition }) => partition));
    await stack.convert('three.pdf', (await buildSparseLedger(3)).pdf);
    const fingerprints = (await stack.scanItems()).filter(
      (item) => item.fingerprint && !existingPartitions.has(item.partition),
    );
    expect(fingerprints.map(({ page }) => page)).toEqual([1, 2, 3]);
    for (const { expiresAt } of fingerprints) expect(expiresAt).toBeGreaterThan(Date.now() / 1000);
    expect(await stack.listKeys(WORK_BUCKET)).toEqual([]);
  });

  it('logs its job id and metrics as JSON, and no document text', async () => {
    const { id } = await stack.convert('logged.pdf', await buildSamplePdf('Confidential'));
    await expect.poll(() => stack.logs.join(), { timeout: 60_000 }).toContain('JobsDone');
    const entries = stack.logs.map((line) => JSON.parse(line));
    expect(entries).toContainEqual(expect.objectContaining({ message: 'Job ended', jobId: id, state: 'done' }));
    expect(entries).toContainEqual(expect.objectContaining({ _aws: expect.anything(), JobsDone: 1, Pages: 1 }));
    expect(stack.logs.join()).not.toContain('Confidential');
  });

  it('joins a table of 250 pages across ranges, with the same result as a single-process conversion', async () => {
    const { pdf, rows } = await buildSparseLedger(250);
    expect(await stack.convert('long.pdf', pdf)).toMatchObject({ state: 'done', pages: 250, pagesDone: 250 });
    const downloads = stack.proxy.calls.filter(
      ({ operation, key }) => operation === 's3:GetObject' && key === 'long.pdf',
    );
    expect(downloads.map(({ headers }) => headers['if-match'])).toEqual(Array(4).fill(expect.any(String)));

    const result = await stack.readResult('long.pdf');
    expect(getRows(result)).toEqual(rows);
    expect(result).toEqual({ ...(await convertPdf(pdf)), source: result.source });
    expect(await stack.listKeys(WORK_BUCKET)).toEqual([]);
  });

  it('gets its own status among 200 concurrent uploads, of which 20 are invalid', async () => {
    const isInvalid = (index: number) => index % 10 === 3;
    const files = await Promise.all(
      Array.from({ length: 200 }, (_, index) => (isInvalid(index) ? `junk ${index}` : buildSamplePdf(`Part ${index}`))),
    );
    const etags = await Promise.all(files.map((file, index) => stack.upload(`many/${index}.pdf`, file)));
    await stack.waitUntilIdle();

    for (const [index, etag] of etags.entries()) {
      const key = `many/${index}.pdf`;
      const error = { code: 'not-a-pdf', message: expect.stringMatching(`^${index}.pdf `) };
      expect(await stack.readStatus(key)).toMatchObject(
        isInvalid(index) ? { etag, state: 'failed', error } : { etag, state: 'done' },
      );
      const result = await stack.readResult(key);
      expect(result && getRows(result)).toEqual(isInvalid(index) ? undefined : createSampleRows(`Part ${index}`));
    }
    expect(await stack.listOutputKeys('many/')).toHaveLength(180 * 3 + 20);
  });
});

describe('an invalid file', () => {
  it.each([
    ['not-a-pdf', async () => ''],
    ['not-a-pdf', async () => '<html></html>'],
    ['damaged', async () => (await buildSamplePdf('Cut')).slice(0, 200)],
    ['password-required', () => buildEncryptedPdf('secret')],
    ['no-text-layer', () => buildPdf(createPage())],
  ])(
    'fails with %s without a retry, and deletes the outputs of the file that it replaced',
    async (code, createBody) => {
      await stack.convert('bad.pdf', await buildSamplePdf('Good'));
      const status = await stack.convert('bad.pdf', await createBody());
      expect(status).toMatchObject({ state: 'failed', error: { code, message: expect.stringContaining('bad.pdf') } });
      expect(await stack.listOutputKeys('bad.pdf')).toEqual(['bad.pdf.status.json']);
      expect(stack.logs.join()).not.toContain('retried');
    },
  );

  it('is rejected without a download if it is too large', async () => {
    const object = { key: 'huge.pdf', eTag: 'e', sequencer: '01', size: 501 * 1024 * 1024 };
    const s3 = { bucket: { name: stack.manifest.inputBucket }, object };
    await stack.deliverMessage(JSON.stringify({ Records: [{ eventName: 'ObjectCreated:Put', s3 }] }));
    expect(await stack.readStatus('huge.pdf')).toMatchObject({ error: { code: 'too-large' } });
    expect(stack.proxy.calls.filter(({ key }) => key === 'huge.pdf')).toEqual([]);
  });

  it('only logs its failure if its key is too long for the output suffixes', async () => {
    await stack.convert(`${'k'.repeat(1020)}.pdf`, await buildSamplePdf('Long key'));
    await expect.poll(() => stack.logs.join(), { timeout: 60_000 }).toContain('"code":"bad-options"');
    expect(await stack.listOutputKeys('kkk')).toEqual([]);
  });

  it('yields a result or an error code for any truncation or mutation', async () => {
    const { pdf } = await buildSparseLedger(2);
    const indexArbitrary = fc.noBias(fc.nat(pdf.length - 1));
    const mutatedArbitrary = fc
      .array(fc.tuple(indexArbitrary, fc.nat(255)), { minLength: 1, maxLength: 12 })
      .map((changes) => {
        const bytes = pdf.slice();
        for (const [offset, byte] of changes) bytes[offset] = byte;
        return bytes;
      });
    const truncatedArbitrary = indexArbitrary.map((length) => pdf.slice(0, length));
    const files = await fc.sample(fc.oneof(truncatedArbitrary, mutatedArbitrary, mutatedArbitrary), {
      seed: 7,
      numRuns: 60,
    });
    await Promise.all(files.map((file, index) => stack.upload(`mutated/${index}.pdf`, file)));
    await stack.waitUntilIdle();

    for (const index of files.keys()) {
      const { state, error, complete } = await stack.readStatus(`mutated/${index}.pdf`);
      if (state === 'done') expect((await stack.readResult(`mutated/${index}.pdf`)).complete).toBe(complete);
      else expect(ERROR_CODES.filter((code) => code !== 'internal')).toContain(error.code);
    }
    expect(stack.logs.join()).not.toMatch(/retried|process ended/);
  });

  it('reports a warning for a partially read page', async () => {
    const damagedPage = createPage(drawRuledTable(createSampleRows('Before')), drawOperators('/Missing Do ) ] >> BT'));
    const status = await stack.convert('part.pdf', await buildPdf(createSamplePage('Whole'), damagedPage));
    expect(status).toMatchObject({ state: 'done', complete: false, warnings: [{ page: 2 }] });
  });

  it('reports a result with an unread page as incomplete', async () => {
    const imagePage = createPage(drawImage({ x: 0, y: 0, width: 595, height: 842 }));
    const status = await stack.convert('image.pdf', await buildPdf(createSamplePage('Whole'), imagePage));
    expect(status).toMatchObject({ state: 'done', complete: false, warnings: [{ code: 'no-text-layer', page: 2 }] });
  });

  it('skips only the page that exhausts memory, without a worker crash, even after a rebuild', async () => {
    await stack.convert('warm.pdf', await buildSamplePdf('Nut'));
    await stack.installBundles();
    const pdf = await buildPdf(
      createSamplePage('First'),
      createPage(memoryExhaustingContent),
      createSamplePage('Third'),
    );
    const status = await stack.convert('bomb.pdf', pdf);
    expect(status).toMatchObject({ state: 'done', complete: false, warnings: [{ code: 'resource-limit', page: 2 }] });
    expect(getTables(await stack.readResult('bomb.pdf'))).toEqual([
      createSampleRows('First'),
      createSampleRows('Third'),
    ]);
    expect(stack.logs.join()).not.toMatch(/retried|process ended/);
  });
});

describe('sheetlift.json', () => {
  it('applies to the PDFs under its prefix, and the nearest file takes precedence', async () => {
    const { pdf } = await buildSparseLedger(3);
    await stack.upload('set/sheetlift.json', '{ "pages": "2" }');
    await stack.upload('set/apart/sheetlift.json', '\uFEFF{ "join": false }');
    for (const key of ['set/deep/down/a.pdf', 'set/apart/a.pdf', 'settle/a.pdf']) await stack.convert(key, pdf);

    const getTablePages = async (key: string) => (await stack.readResult(key)).tables.map(({ pages }) => pages);
    expect(await getTablePages('set/deep/down/a.pdf')).toEqual([[2]]);
    expect(await getTablePages('set/apart/a.pdf')).toEqual([[1], [2], [3]]);
    expect(await getTablePages('settle/a.pdf')).toEqual([[1, 2, 3]]);
  });

  it.each([
    ['{ "pages": ', 'faulty/sheetlift.json'],
    ['{ "password": "secret" }', 'unknown key "password"'],
    [' '.repeat(2 ** 20 + 1), 'larger than 1 MiB'],
    [JSON.stringify({ templates: Array(20_000).fill({}) }), 'more than 20000 values'],
  ])('fails the job and reports the cause if it is invalid (%#)', async (json, expectedMessage) => {
    await stack.upload('faulty/sheetlift.json', json);
    const { error } = await stack.convert('faulty/a.pdf', await buildSamplePdf('Nut'));
    expect(error).toEqual({ code: 'bad-options', message: expect.stringContaining(expectedMessage) });
  });
});
