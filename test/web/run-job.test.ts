import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { runJob } from '../../lib/web/service/run-job.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Runs a job for `durationMs`, against a service that answers each status request with `getStatus`. */
async function runAgainstService(getStatus: (signal: AbortSignal) => Promise<Response>, durationMs: number) {
  vi.stubGlobal('fetch', async (url: string, { signal }: RequestInit) =>
    url === 'jobs/1' ? getStatus(signal) : Response.json({ id: '1', upload: { url: 'upload', fields: {} } }),
  );
  const file = { size: 1, slice: () => ({ arrayBuffer: async () => new ArrayBuffer(1) }) } as File;
  vi.stubGlobal(
    'FormData',
    class {
      append = vi.fn();
    },
  );
  const state = { steps: new Set<string>(), outcome: undefined };
  const onProgress = ({ step }) => state.steps.add(step);
  runJob({ file, filename: 'a.pdf', options: {}, signal: new AbortController().signal, onProgress }).then(
    (job) => (state.outcome = job.state),
    (error) => (state.outcome = error.code),
  );
  await vi.advanceTimersByTimeAsync(durationMs);
  return { steps: [...state.steps], outcome: state.outcome };
}

it.each([
  ['a network failure', () => Promise.reject(new TypeError('Failed to fetch'))],
  ['throttling', async () => new Response('', { status: 429 })],
])('finishes a job after 30 seconds of %s', async (_, fail) => {
  const endTime = Date.now() + 30_000;
  const getStatus = async () => (Date.now() < endTime ? fail() : Response.json({ state: 'done' }));
  expect(await runAgainstService(getStatus, 40_000)).toEqual({
    steps: ['uploading', 'queued', 'reconnecting'],
    outcome: 'done',
  });
});

it('fails if the service accepts requests and never answers', async () => {
  const hang = (signal: AbortSignal) =>
    new Promise<Response>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  expect((await runAgainstService(hang, 90_000)).outcome).toBe('unreachable');
});

it('reports a job whose status does not change as stalled, and keeps polling it', async () => {
  const getStatus = async () => Response.json({ state: 'running', pages: 8, pagesDone: 2 });
  expect(await runAgainstService(getStatus, 130_000)).toEqual({
    steps: ['uploading', 'queued', 'reading', 'stalled'],
    outcome: undefined,
  });
});

it('does not retry a job that the service does not have', async () => {
  const getStatus = async () => Response.json({ error: { code: 'not-found', message: '' } }, { status: 404 });
  expect((await runAgainstService(getStatus, 1000)).outcome).toBe('not-found');
});
