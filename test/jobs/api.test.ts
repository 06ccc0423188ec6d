import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { marshall } from '@aws-sdk/util-dynamodb';
import { describe, expect, it } from 'vitest';
import { createdJobSchema, errorSchema, jobSchema } from '../../lib/jobs/api/schemas.ts';
import { createApiRun } from '../../lib/jobs/job.ts';
import { useStack, WORK_BUCKET } from '../local/test-stack.ts';
import { drawTextInput } from '../pdf-builder/form.ts';
import { buildPdf, createPage, drawRuledTable } from '../pdf-builder/index.ts';
import { getRows } from '../pdf-builder/results.ts';
import { buildEncryptedPdf, buildSamplePdf, buildSparseLedger, createSampleRows } from './documents.ts';

const stack = useStack({ consume: false, props: { openPrefixes: ['open/'] } });
const pdf = await buildSamplePdf('Hex bolt');

const fetchApi = (path: string, { caller = 'ada', headers = {}, ...init } = {}) =>
  fetch(stack.local.address.url + path, {
    ...init,
    headers: { authorization: `AWS4-HMAC-SHA256 Credential=${caller}/`, ...headers },
  });

const postToApi = (path: string, body, init = {}) => fetchApi(path, { method: 'POST', body, ...init });

async function createJob(request: object) {
  const response = await postToApi('/jobs', JSON.stringify(request));
  expect(response.status).toBe(201);
  return createdJobSchema.parse(await response.json());
}

async function uploadFile({ upload: { url, fields } }, bytes: Uint8Array) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append('file', new Blob([bytes]));
  expect((await fetch(url, { method: 'POST', body })).status).toBe(204);
}

const fetchJob = async ({ id }) => jobSchema.parse(await (await fetchApi(`/jobs/${id}`)).json());

async function waitForJobEnd(job) {
  await stack.waitUntilIdle();
  return fetchJob(job);
}

async function readErrorResponse(pendingResponse: Promise<Response>) {
  const response = await pendingResponse;
  return { status: response.status, ...errorSchema.parse(await response.json()).error };
}

describe('a job with an upload', () => {
  it('is queued, then done with download URLs', async () => {
    const job = await createJob({ filename: 'Größe "1".pdf' });
    expect(await fetchJob(job)).toMatchObject({ state: 'queued', pagesDone: 0 });
    await uploadFile(job, pdf);

    const { state, downloads } = await waitForJobEnd(job);
    expect(state).toBe('done');
    const result = await (await fetch(downloads.json)).json();
    expect([result.source.name, getRows(result)]).toEqual(['Größe "1".pdf', createSampleRows('Hex bolt')]);
    const { headers } = await fetch(downloads.xlsx);
    expect(headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''Gr%C3%B6%C3%9Fe%20%221%22.pdf.xlsx");
    expect(await stack.listOutputKeys(`jobs/${job.id}/`)).toHaveLength(3);
  });

  it('presigns the upload for one key and a maximum size', async () => {
    const { id, upload } = await createJob({ filename: '../../a.pdf' });
    const { conditions } = JSON.parse(atob(upload.fields.Policy));
    expect(conditions).toContainEqual(['content-length-range', 0, 500 * 1024 * 1024]);
    expect(conditions).toContainEqual({ key: `uploads/${id}` });
  });

  it('reports its progress', async () => {
    const job = await createJob({ filename: 'long.pdf' });
    await uploadFile(job, (await buildSparseLedger(101)).pdf);
    await stack.deliverMessage(...(await stack.takeMessages()));
    const ranges = await stack.takeMessages();
    await stack.deliverMessage(ranges.find((body) => JSON.parse(body).span.from === 0));
    expect(await fetchJob(job)).toMatchObject({ state: 'running', pages: 101, pagesDone: 100 });
    for (const range of ranges) await stack.sendMessage(range);
    expect(await waitForJobEnd(job)).toMatchObject({ state: 'done', pagesDone: 101 });
  });

  it('returns 404 to other callers, and for a job that a bucket upload started', async () => {
    const { id } = await createJob({ filename: 'a.pdf' });
    const notFound = { status: 404, code: 'not-found' };
    expect(await readErrorResponse(fetchApi(`/jobs/${id}`, { caller: 'grace' }))).toMatchObject(notFound);
    expect(await readErrorResponse(fetchApi(`/jobs/${(await stack.convert('a.pdf', pdf)).id}`))).toMatchObject(
      notFound,
    );
  });

  it.each([
    ['pässwort-1', { state: 'done' }],
    ['pässwort-2', { state: 'failed', error: { code: 'password-wrong' } }],
  ])('keeps the password %s out of logs, messages and the table, and deletes it', async (password, outcome) => {
    const job = await createJob({ filename: 'locked.pdf', options: { password } });
    await uploadFile(job, await buildEncryptedPdf('pässwort-1'));
    expect(await waitForJobEnd(job)).toMatchObject(outcome);
    expect(JSON.stringify([stack.logs, stack.proxy.calls, await stack.scanItems()])).not.toContain('sswort');
    expect((await stack.listKeys(WORK_BUCKET)).filter((key) => key.includes(job.id))).toEqual([]);
  });

  it('keeps its result when the upload is repeated', async () => {
    const job = await createJob({ filename: 'locked.pdf', options: { password: 'secret' } });
    for (const _ of [1, 2]) {
      await uploadFile(job, await buildEncryptedPdf('secret'));
      expect(await waitForJobEnd(job)).toMatchObject({ state: 'done' });
    }
    expect(await stack.listKeys(WORK_BUCKET, `uploads/${job.id}`)).toEqual([]);
  });

  it('expires and deletes its password if no file is uploaded', async () => {
    const job = await createJob({ filename: 'never.pdf', options: { password: 'secret' } });
    const [{ DelaySeconds, MessageBody }] = stack.proxy.calls.find(({ operation }) => operation.startsWith('sqs')).input
      .Entries;
    expect(DelaySeconds).toBe(900);
    await stack.deliverMessage(MessageBody);
    expect(await fetchJob(job)).toMatchObject({ state: 'queued' });

    await stack.deliverMessage(JSON.stringify({ ...JSON.parse(MessageBody), at: Date.now() }));
    expect(await fetchJob(job)).toMatchObject({ state: 'failed', error: { code: 'upload-expired' } });
    expect(await stack.listKeys(WORK_BUCKET, `options/${job.id}`)).toEqual([]);
  });

  it('does not expire while its upload event is queued', async () => {
    const job = await createJob({ filename: 'waiting.pdf' });
    await uploadFile(job, pdf);
    await stack.deliverMessage(JSON.stringify({ kind: 'expire', run: createApiRun(job.id), at: 0 }));
    expect(await waitForJobEnd(job)).toMatchObject({ state: 'done' });
  });

  it('returns 404 after its TTL, even if DynamoDB has not deleted the item', async () => {
    const { id } = await createJob({ filename: 'old.pdf' });
    const Item = marshall({ ...(await stack.scanItems()).find((item) => item.id === id), expiresAt: 1 });
    await stack.local.clients.dynamodb.send(new PutItemCommand({ TableName: stack.local.address.table, Item }));
    expect((await fetchApi(`/jobs/${id}`)).status).toBe(404);
  });
});

describe('a job with a key', () => {
  it("reads the PDF in the input bucket, with the caller's options overriding sheetlift.json", async () => {
    await stack.upload('open/sheetlift.json', '{ "pages": "1", "join": false }');
    await stack.upload('open/a.pdf', (await buildSparseLedger(3)).pdf);
    const job = await createJob({ key: 'open/a.pdf', options: { pages: '2-3' } });
    expect(job.upload).toBeUndefined();
    const { tables } = await (await fetch((await waitForJobEnd(job)).downloads.json)).json();
    expect(tables.map(({ pages }) => pages)).toEqual([[2], [3]]);
  });

  it('is rejected without an S3 request if the key exceeds the length limit', async () => {
    const errorResponse = await readErrorResponse(
      postToApi('/jobs', JSON.stringify({ key: `open/${'账'.repeat(400)}.pdf` })),
    );
    expect([errorResponse.code, stack.proxy.calls]).toEqual(['not-found', []]);
  });

  it('succeeds if the key of sheetlift.json in its directory would exceed the length limit', async () => {
    const key = `open/${'k'.repeat(1010)}/a.pdf`;
    await stack.upload(key, pdf);
    const keyTooLongResponse = { status: 400, body: '<Error><Code>KeyTooLongError</Code></Error>' };
    stack.proxy.intercept = (call) => (call.key?.length > 1024 ? keyTooLongResponse : undefined);
    expect(await waitForJobEnd(await createJob({ key }))).toMatchObject({ state: 'done' });
  });

  it('fails if the PDF is replaced before it is read', async () => {
    await stack.upload('open/b.pdf', pdf);
    const job = await createJob({ key: 'open/b.pdf' });
    await stack.upload('open/b.pdf', await buildSamplePdf('Other'));
    expect(await waitForJobEnd(job)).toMatchObject({ state: 'failed', error: { code: 'source-changed' } });
  });
});

it.each([
  ['{ "key": "closed/a.pdf" }', 403, 'forbidden', 'no prefix'],
  ['{ "key": "open/../a.pdf" }', 403, 'forbidden', 'no prefix'],
  ['{ "key": "open/none.pdf" }', 404, 'not-found', 'open/none.pdf'],
  ['{}', 400, 'bad-options', 'either "filename" or "key"'],
  ['{ "filename": "a.pdf", "key": "open/a.pdf" }', 400, 'bad-options', 'either "filename" or "key"'],
  ['{ "filename": "a.pdf", "options": { "lang": "xx" } }', 400, 'bad-options', 'options.lang'],
  ['filename=a.pdf', 400, 'bad-options', 'The request body'],
  ['', 400, 'bad-options', 'The request body'],
])('POST /jobs rejects %j', async (body, status, code, expectedMessage) => {
  expect(await readErrorResponse(postToApi('/jobs', body))).toEqual({
    status,
    code,
    message: expect.stringContaining(expectedMessage),
  });
});

it('responds to an AWS error with the code internal and no internal details', async () => {
  stack.proxy.intercept = () => ({ status: 400, body: '{"__type":"AccessDeniedException","message":"arn:aws:iam"}' });
  const errorResponse = await readErrorResponse(postToApi('/jobs', '{ "filename": "a.pdf" }'));
  expect(errorResponse).toEqual({ status: 500, code: 'internal', message: expect.not.stringContaining('arn') });
});

it('returns the form schema from POST /convert, and as a download of a job whose PDF has fields', async () => {
  const form = await buildPdf(createPage(...['Name', 'City'].map((label) => drawTextInput(label, { widget: true }))));
  const response = await postToApi('/convert?format=form-schema&filename=form.pdf', form);
  expect(response.headers.get('content-disposition')).toContain('form.pdf.schema.json');
  const schema = await response.json();
  expect(Object.keys(schema.properties)).toEqual(['name', 'city']);

  const job = await createJob({ filename: 'form.pdf' });
  await uploadFile(job, form);
  const { downloads } = await waitForJobEnd(job);
  expect(await (await fetch(downloads['form-schema'])).json()).toEqual(schema);
});

describe('POST /convert', () => {
  it('returns the workbook or the JSON result', async () => {
    const workbook = await postToApi('/convert', pdf);
    expect(workbook.headers.get('content-type')).toContain('spreadsheetml');
    expect(workbook.headers.get('x-sheetlift-complete')).toBe('true');
    expect(Buffer.from(await workbook.arrayBuffer()).includes('xl/workbook.xml')).toBe(true);
    expect(getRows(await (await postToApi('/convert?format=json', pdf)).json())).toEqual(createSampleRows('Hex bolt'));
  });

  it('reads options from the query string, and the password from a header', async () => {
    const { tables } = await (
      await postToApi('/convert?format=json&pages=50-51&join=false', (await buildSparseLedger(51)).pdf)
    ).json();
    expect(tables.map(({ pages }) => pages)).toEqual([[50], [51]]);
    const headers = { 'x-sheetlift-password': encodeURIComponent('pä 100%') };
    expect((await postToApi('/convert', await buildEncryptedPdf('pä 100%'), { headers })).status).toBe(200);
  });

  it('redirects to a file that is too large for a response body', async () => {
    const response = await postToApi('/convert?format=json', await buildDensePdf(), { redirect: 'manual' });
    expect(response.status).toBe(303);
    expect((await (await fetch(response.headers.get('location'))).json()).source.pages).toBe(50);
  });

  it.each([
    ['', async () => new Uint8Array(4 * 1024 * 1024 + 1), 413, 'too-large'],
    ['', async () => new Uint8Array(11 * 1024 * 1024), 413, 'too-large'],
    ['', async () => (await buildSparseLedger(51)).pdf, 413, 'too-many-pages'],
    ['', async () => '', 422, 'not-a-pdf'],
    ['', () => buildEncryptedPdf('secret'), 422, 'password-required'],
    ['?format=csv', async () => pdf, 400, 'bad-options'],
    ['?password=secret', async () => pdf, 400, 'bad-options'],
  ])('rejects an invalid request (%#)', async (query, createBody, status, code) => {
    expect(await readErrorResponse(postToApi(`/convert${query}`, await createBody()))).toMatchObject({ status, code });
  });
});

/** Builds a PDF of 50 pages with 1,000 cells each. */
function buildDensePdf() {
  const rows = Array.from({ length: 50 }, (_, row) => Array.from({ length: 20 }, (_, col) => String(row * 20 + col)));
  return buildPdf(...Array(50).fill(createPage(drawRuledTable(rows, { size: 6, padding: [3, 2] }))));
}
