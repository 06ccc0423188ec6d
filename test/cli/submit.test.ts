import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createTempDirectory, listFiles } from '../temp-directory.ts';
import { startCli } from './command.ts';

/**
 * Starts a mock S3 server on which a job completes immediately and the workbook download never finishes. Like S3
 * for a client that may list only a prefix, it answers 403 for a missing object. Returns its URL.
 */
async function startStallingS3Mock(): Promise<string> {
  let uploaded = false;
  const server = createServer((request, response) => {
    request.resume();
    uploaded ||= request.method === 'PUT';
    if (request.method !== 'GET') response.writeHead(200, { etag: '"e"' }).end();
    else if (request.url.includes('list-type')) response.end('<ListBucketResult></ListBucketResult>');
    else if (!uploaded) response.writeHead(403).end('<Error><Code>AccessDenied</Code></Error>');
    else if (request.url.includes('.status.json')) response.end('{ "id": "1", "state": "done", "etag": "e" }');
    else response.write('PK');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

it('deletes a partial download on SIGINT', async () => {
  const directory = createTempDirectory({ 'a.pdf': '%PDF-' });
  const { child, ended } = startCli(directory, ['submit', 'a.pdf', '--input-bucket', 'in', '--output-bucket', 'out'], {
    AWS_ENDPOINT_URL_S3: await startStallingS3Mock(),
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  onTestFinished(() => void child.kill());
  await vi.waitUntil(() => listFiles(directory).length > 1, { timeout: 60_000 });
  child.kill('SIGINT');
  const { status } = await ended;
  expect([status, listFiles(directory)]).toEqual([130, ['a.pdf']]);
});
