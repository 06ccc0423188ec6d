import type { Options } from '../../core/model/options.ts';
import type { JobResponse } from '../../jobs/api/schemas.ts';
import { fetchJob, startJob } from './api.ts';
import { ApiError, retryTransientErrors, waitMs } from './request.ts';

/** Delay before the first status request. It is short, since a small file is done within a few requests. */
const INITIAL_POLL_INTERVAL_MS = 100;
/** Longest delay between two status requests. */
const MAX_POLL_INTERVAL_MS = 1000;
/** Factor by which the poll interval grows after each status request. */
const POLL_BACKOFF_FACTOR = 1.25;
/** A job whose status is unchanged for this long is reported as stalled. Polling continues. */
const STALL_TIMEOUT_MS = 120_000;

export interface Progress extends Partial<Pick<JobResponse, 'pages' | 'pagesDone'>> {
  /** `waiting` means queued in the browser; `queued` means queued in the service. */
  readonly step: 'waiting' | 'uploading' | 'queued' | 'reading' | 'writing' | 'reconnecting' | 'stalled';
}

interface JobRequest {
  readonly file: File;
  readonly filename: string;
  readonly options: Options;
  readonly signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Uploads `file` and polls its job. Returns the job in state `done`, and throws if it fails. */
export async function runJob({ file, filename, options, signal, onProgress }: JobRequest): Promise<JobResponse> {
  const retryOptions = { signal, onRetry: () => onProgress({ step: 'reconnecting' }) };
  onProgress({ step: 'uploading' });
  const id = await retryTransientErrors(() => startJob(file, filename, options, signal), retryOptions);
  onProgress({ step: 'queued' });

  let lastChange = { status: '', time: 0 };
  for (let intervalMs = INITIAL_POLL_INTERVAL_MS; ; intervalMs *= POLL_BACKOFF_FACTOR) {
    await waitMs(Math.min(MAX_POLL_INTERVAL_MS, intervalMs));
    const job = await retryTransientErrors(() => fetchJob(id, signal), retryOptions);
    signal.throwIfAborted();
    if (job.error) throw new ApiError(job.error);
    if (job.state === 'done') return job;
    const status = `${job.state} ${job.pagesDone}`;
    if (status !== lastChange.status) lastChange = { status, time: Date.now() };
    onProgress(Date.now() - lastChange.time > STALL_TIMEOUT_MS ? { step: 'stalled' } : getProgress(job));
  }
}

function getProgress({ state, pages, pagesDone }: JobResponse): Progress {
  if (state === 'queued') return { step: 'queued' };
  return pagesDone === pages ? { step: 'writing' } : { step: 'reading', pages, pagesDone };
}
