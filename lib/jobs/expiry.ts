import { type Job, type JobRun, toJobRun } from './job.ts';
import { getUploadKey } from './keys.ts';
import type { JobPorts, TaskQueue } from './ports.ts';
import { finalizeJob } from './publish.ts';
import { createFailureOutcome } from './status.ts';

/** Sufficient to upload a PDF of the maximum size over a slow connection. */
const UPLOAD_TIMEOUT_MS = 3_600_000;

/** The maximum message delay of SQS. */
const CHECK_INTERVAL_SECONDS = 900;

export function scheduleUploadCheck(
  queue: TaskQueue,
  run: JobRun,
  expiresAt = Date.now() + UPLOAD_TIMEOUT_MS,
): Promise<void> {
  return queue.send([{ kind: 'expire', run: toJobRun(run), at: expiresAt }], CHECK_INTERVAL_SECONDS);
}

/** Fails `job` if it has no upload at `expiresAt` (Unix milliseconds). Before that time, schedules another check. */
export async function expireIfNotUploaded(ports: JobPorts, job: Job, expiresAt: number): Promise<void> {
  if (job.state !== 'queued' || (await ports.work.head(getUploadKey(job.id)))) return;
  if (Date.now() < expiresAt) return scheduleUploadCheck(ports.queue, job, expiresAt);
  const message = `${job.name} was not uploaded within an hour. Create a new job, and post the file to its link.`;
  await finalizeJob(ports, job, createFailureOutcome({ code: 'upload-expired', message }));
}
