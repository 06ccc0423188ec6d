import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildSamplePdf, buildSparseLedger, createSampleRows } from '../jobs/documents.ts';
import { getRows } from '../pdf-builder/results.ts';
import { createTempDirectory, listFiles } from '../temp-directory.ts';
import { CLI_PATH, runSheetlift } from './command.ts';

function startServer(args: string[], options = {}) {
  const child = spawn(process.execPath, [CLI_PATH, 'serve', '--port', '0', ...args], options);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, lines, ended: once(child, 'close') };
}

it('converts the given files through the bucket, prints a summary, and deletes temporary files on SIGINT', async () => {
  const [cwd, tempDirectory] = [
    createTempDirectory({ 'in/sub/a.pdf': await buildSamplePdf('Bolt') }),
    createTempDirectory(),
  ];
  // Environment variables for a real AWS account must be ignored.
  const env = { ...process.env, TMPDIR: tempDirectory, AWS_PROFILE: 'absent', AWS_REGION: 'eu-west-1' };
  const { child, lines, ended } = startServer(['in', '--out', 'out'], { cwd, env });
  const outputLines = [];
  for await (const line of lines) if (outputLines.push(line) && line.includes('Ctrl-C')) break;
  child.kill('SIGINT');

  expect(await ended).toEqual([0, null]);
  expect(outputLines).toContain(`${join('in/sub/a.pdf')}: 1 page, 1 table with 2 rows → ${join('out/sub/a.pdf.xlsx')}`);
  expect(listFiles(join(cwd, 'out'))).toEqual(['sub/a.pdf.json', 'sub/a.pdf.xlsx']);
  // A function's temporary directory is removed when its process exits.
  expect(readdirSync(tempDirectory)).toEqual([]);
});

it('reports a port that is in use', async () => {
  const blockingServer = createServer().listen(0, '127.0.0.1');
  await once(blockingServer, 'listening');
  const { port } = blockingServer.address();
  const { status, stderr } = await runSheetlift(createTempDirectory(), ['serve', '--port', String(port)]);
  blockingServer.close();
  expect([status, stderr]).toEqual([2, expect.stringContaining(`Port ${port} is not free`)]);
});

describe('while the server is running', () => {
  let server: ReturnType<typeof startServer>;
  let address: Record<string, string>;
  beforeAll(async () => {
    server = startServer(['--json']);
    address = JSON.parse((await server.lines.next()).value);
  });
  afterAll(() => server.child.kill() && server.ended);

  async function sendRequest(url: string, headers: object, method = 'GET') {
    const [response] = await once(request(url, { headers, method }).end(), 'response');
    return response.resume();
  }

  it('prints only loopback addresses', () => {
    const loopback = expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/);
    const name = expect.any(String);
    const names = { inputBucket: name, outputBucket: name, table: name };
    expect(address).toEqual({ url: loopback, s3Endpoint: loopback, dynamodbEndpoint: loopback, ...names });
  });

  it.each(['url', 's3Endpoint', 'dynamodbEndpoint'])('rejects a foreign host or origin at its %s', async (name) => {
    const { port } = new URL(address[name]);
    const foreignHeaders = [
      { host: `other.example:${port}` },
      { host: `127.0.0.1.other.example:${port}` },
      { origin: 'https://other.example' },
      { origin: 'http://localhost:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'no-cors' },
    ];
    for (const headers of foreignHeaders) {
      for (const method of ['GET', 'POST', 'OPTIONS']) {
        const { statusCode, headers: responseHeaders } = await sendRequest(address[name], headers, method);
        expect([statusCode, responseHeaders['access-control-allow-origin']]).toEqual([403, undefined]);
      }
    }
    expect((await sendRequest(address[name], { host: `localhost:${port}` })).statusCode).not.toBe(403);
  });

  it('allows bucket requests from the origin of its own web page', async () => {
    const { statusCode, headers } = await sendRequest(`${address.s3Endpoint}/${address.outputBucket}`, {
      origin: address.url,
    });
    expect([statusCode, headers['access-control-allow-origin']]).toEqual([200, address.url]);
  });

  it('stores a large PUT body with the default content type of curl', async () => {
    const [url, body] = [`${address.s3Endpoint}/${address.inputBucket}/large`, Buffer.alloc(12 * 1024 * 1024, 'a=b&')];
    await fetch(url, { method: 'PUT', body, headers: { 'content-type': 'application/x-www-form-urlencoded' } });
    expect(body.equals(Buffer.from(await (await fetch(url)).arrayBuffer()))).toBe(true);
  });

  describe('submit', () => {
    const runSubmit = (cwd: string, args: string[], outputBucket = address.outputBucket) =>
      runSheetlift(cwd, ['submit', ...args, '--input-bucket', address.inputBucket, '--output-bucket', outputBucket], {
        AWS_ENDPOINT_URL_S3: address.s3Endpoint,
        AWS_EC2_METADATA_DISABLED: 'true',
      });
    const readResult = (cwd: string, name: string) => JSON.parse(readFileSync(join(cwd, `${name}.json`), 'utf8'));

    it('downloads the results of valid files, and reports the error code of each invalid file', async () => {
      const cwd = createTempDirectory({
        'in/a ü+.pdf': await buildSamplePdf('Bolt'),
        'in/empty.pdf': '',
        plain: await buildSamplePdf('Nut'),
      });
      const { status, stderr } = await runSubmit(cwd, ['in', 'plain', 'missing.pdf', '--out', 'out']);
      expect(status).toBe(1);
      expect(stderr.trim().split('\n').sort()).toEqual([
        expect.stringContaining('empty.pdf: failed (not-a-pdf)'),
        expect.stringContaining('missing.pdf: failed (ENOENT)'),
      ]);
      expect(listFiles(join(cwd, 'out'))).toEqual(['a ü+.pdf.json', 'a ü+.pdf.xlsx', 'plain.json', 'plain.xlsx']);
      expect(getRows(readResult(cwd, 'out/a ü+.pdf'))).toEqual(createSampleRows('Bolt'));
    });

    it('replaces a different PDF of the same name only with --overwrite', async () => {
      const first = createTempDirectory({ 'shared.pdf': await buildSamplePdf('First') });
      const second = createTempDirectory({ 'shared.pdf': await buildSamplePdf('Second') });
      expect((await runSubmit(first, ['shared.pdf'])).status).toBe(0);
      const refusal = { status: 1, stderr: expect.stringContaining('failed (key-exists)') };
      // Either the results or the PDF alone prevent the upload.
      expect(await runSubmit(second, ['shared.pdf'])).toMatchObject(refusal);
      await fetch(`${address.s3Endpoint}/${address.outputBucket}/shared.pdf.status.json`, { method: 'DELETE' });
      expect(await runSubmit(second, ['shared.pdf'])).toMatchObject(refusal);

      expect((await runSubmit(second, ['shared.pdf', '--overwrite'])).status).toBe(0);
      expect(getRows(readResult(second, 'shared.pdf'))).toEqual(createSampleRows('Second'));
    });

    it('waits for the status of the current upload, even if an earlier upload had the same bytes', async () => {
      const cwd = createTempDirectory({ 'a.pdf': (await buildSparseLedger(3)).pdf });
      expect((await runSubmit(cwd, ['a.pdf', '--prefix', 'twice'])).status).toBe(0);
      const options = `${address.s3Endpoint}/${address.inputBucket}/twice/sheetlift.json`;
      await fetch(options, { method: 'PUT', body: '{ "join": false }' });
      expect((await runSubmit(cwd, ['a.pdf', '--prefix', 'twice'])).status).toBe(0);
      expect(readResult(cwd, 'a.pdf').tables).toHaveLength(3);
    });

    it('reports a missing bucket, and times out if no status appears', async () => {
      const cwd = createTempDirectory({ 'b.pdf': await buildSamplePdf('Bolt') });
      expect(await runSubmit(cwd, ['b.pdf'], 'absent')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('absent cannot be read: it does not exist'),
      });
      expect(await runSubmit(cwd, ['b.pdf', '--timeout', '1'], address.inputBucket)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('failed (timeout)'),
      });
    });
  });
});
