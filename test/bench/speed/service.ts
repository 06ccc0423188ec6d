import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { LocalStackAddress } from '../../../lib/local/local-stack.ts';
import { CLI_PATH } from '../../cli/command.ts';
import type { Task } from './measure.ts';

/**
 * Returns a task that times `client` against a new local stack. The time excludes the stack's startup, but includes its
 * functions' cold starts. The memory is the highest peak of any function.
 */
function createLocalStackTask(client: (address: LocalStackAddress, directory: string) => Promise<void>): Task {
  return async (directory) => {
    const args = [CLI_PATH, 'serve', '--port', '0', '--json'];
    const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    try {
      const [line] = await once(createInterface(server.stdout), 'line');
      const startTime = performance.now();
      await client(JSON.parse(line), directory);
      return { wall: (performance.now() - startTime) / 1000, megabytes: getPeakChildMegabytes(server.pid) };
    } finally {
      if (server.kill()) await once(server, 'exit');
    }
  };
}

/** Returns the highest peak memory among the children of `pid`, or undefined on systems other than Linux. */
function getPeakChildMegabytes(pid: number): number | undefined {
  const childrenPath = `/proc/${pid}/task/${pid}/children`;
  if (!existsSync(childrenPath)) return undefined;
  const statuses = (readFileSync(childrenPath, 'utf8').match(/\d+/g) ?? []).map((id) =>
    readFileSync(`/proc/${id}/status`),
  );
  return Math.max(...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(String(status))?.[1] ?? 0))) / 1024;
}

export const createBucketTask = (inputDirectory: string): Task =>
  createLocalStackTask(async ({ s3Endpoint, inputBucket, outputBucket }, directory) => {
    const args = [
      'submit',
      inputDirectory,
      '--input-bucket',
      inputBucket,
      '--output-bucket',
      outputBucket,
      '--out',
      directory,
    ];
    const env = { ...process.env, AWS_ENDPOINT_URL_S3: s3Endpoint };
    const client = spawn(process.execPath, [CLI_PATH, ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] });
    const [status] = await once(client, 'exit');
    if (status !== 0) throw new Error(`submit exited with status ${status}.`);
  });

export const createApiTask = (pdf: string, requestCount: number): Task =>
  createLocalStackTask(async ({ url }) => {
    const request = { method: 'POST', headers: { 'content-type': 'application/pdf' }, body: readFileSync(pdf) };
    for (let index = 0; index < requestCount; index++) {
      const response = await fetch(new URL('/convert?format=xlsx', url), request);
      if (!response.ok) throw new Error(`POST /convert returned ${response.status}: ${await response.text()}`);
      await response.arrayBuffer();
    }
  });
