import { join } from 'node:path';
import type { PdfFile } from '../convert/page-worker-pool.ts';
import { SheetliftError } from '../core/model/errors.ts';
import { assertFileSize } from '../core/model/limits.ts';
import { acquireJob } from './acquire-job.ts';
import { assembleBatches } from './assemble-job.ts';
import { expireIfNotUploaded } from './expiry.ts';
import { getRemainingTasks, isApiRun, type StartedJob, type Task } from './job.ts';
import { loadCallerOptions } from './job-options.ts';
import { createRunPlan, loadRunPlan } from './plan.ts';
import type { WorkerPorts } from './ports.ts';
import { finalizeJob, fitsOutputSuffixes } from './publish.ts';
import { enqueueAssemblyIfReady, readBatch } from './read-batch.ts';
import { withScratch } from './scratch.ts';
import { findGaps, MAX_RANGE_PAGE_COUNT, type Span } from './spans.ts';
import { createFailureOutcome } from './status.ts';

/**
 * Executes `task`. A `SheetliftError` fails the job; any other error is rethrown, so that the queue retries the
 * message.
 */
export async function runTask(ports: WorkerPorts, task: Task): Promise<void> {
  const acquiredJob = await acquireJob(ports, task);
  if (acquiredJob && task.kind === 'expire') return expireIfNotUploaded(ports, acquiredJob, task.at);
  if (!acquiredJob?.upload) return;
  const job = { ...acquiredJob, upload: acquiredJob.upload };
  try {
    await withScratch(ports.tempDirectory, async () => {
      if (task.kind === 'start') await startJob(ports, job);
      if (task.kind === 'read') await readRange(ports, job, task.span);
      if (task.kind === 'assemble') await assembleBatches(ports, job, await loadRunPlan(ports, job));
    });
  } catch (error) {
    if (!(error instanceof SheetliftError)) throw error;
    await finalizeJob(ports, job, createFailureOutcome(error));
  }
}

async function startJob(ports: WorkerPorts, startedJob: StartedJob): Promise<void> {
  assertFileSize(startedJob.name, startedJob.upload.size);
  if (!fitsOutputSuffixes(startedJob)) {
    throw new SheetliftError(
      'bad-options',
      `The key of ${startedJob.name} is too long to append the output suffixes. Shorten it.`,
    );
  }
  const file = await fetchPdf(ports, startedJob);
  if (!file) return;
  const plan = await createRunPlan(ports, startedJob, file);
  const fullRange = { from: 0, to: plan.numbers.length };
  const job = await ports.jobs.setPageCount(startedJob, fullRange.to);
  if (!job) return;
  if (fullRange.to <= MAX_RANGE_PAGE_COUNT) return readBatch(ports, job, { plan, file, range: fullRange });
  await ports.queue.send(getRemainingTasks(job));
}

async function readRange(ports: WorkerPorts, job: StartedJob, range: Span): Promise<void> {
  if (findGaps(range, job.batches).length === 0) return enqueueAssemblyIfReady(ports, job);
  const plan = await loadRunPlan(ports, job);
  const file = await fetchPdf(ports, job);
  if (file) await readBatch(ports, job, { plan, file, range });
}

/**
 * Downloads the version of the PDF with which the run started. If that version no longer exists, ends `job` and returns
 * undefined.
 */
async function fetchPdf(ports: WorkerPorts, job: StartedJob): Promise<PdfFile | undefined> {
  const { bucket, key, etag } = job.upload;
  const path = join(ports.tempDirectory, 'source.pdf');
  if (await ports[bucket].download(key, path, etag)) {
    return { name: job.name, data: path, password: (await loadCallerOptions(ports, job)).password };
  }
  const wasReplaced = (await ports[bucket].head(key)) !== undefined;
  const message = `${job.name} was ${wasReplaced ? 'replaced' : 'deleted'} before it had been read. Upload it again.`;
  const outcome = createFailureOutcome({ code: 'source-changed', message });
  if (wasReplaced && !isApiRun(job)) {
    // The newer upload has its own event, and its run writes the status file.
    await ports.jobs.setOutcomeOnce(job, outcome);
    await ports.jobs.markClosed(job);
  } else {
    await finalizeJob(ports, job, outcome);
  }
  return undefined;
}
