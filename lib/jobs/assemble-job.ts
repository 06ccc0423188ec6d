import { join } from 'node:path';
import { PageSpool } from '../convert/page-spool.ts';
import { FILE_SUFFIXES } from '../core/model/file-suffixes.ts';
import type { Format } from './formats.ts';
import { type Batch, getRemainingTasks, getUnreadSpans, type Job } from './job.ts';
import { getBatchKey } from './keys.ts';
import type { RunPlan } from './plan.ts';
import type { StoredFingerprint, WorkerPorts } from './ports.ts';
import { finalizeJob } from './publish.ts';
import { findGaps, getSpanLength } from './spans.ts';
import { createSuccessOutcome } from './status.ts';

/**
 * Loads the batches of `job` and finishes it. A batch whose work file or any fingerprint is missing, or that has another
 * version, is queued to be read again.
 */
export async function assembleBatches(ports: WorkerPorts, job: Job, plan: RunPlan): Promise<void> {
  if (getUnreadSpans(job).length > 0) return ports.queue.send(getRemainingTasks(job));

  using pages = new PageSpool();
  using fingerprints = new PageSpool();
  const loadedBatches: Batch[] = [];
  const lostBatches: Batch[] = [];
  const path = join(ports.tempDirectory, 'pages');
  for (const batch of job.batches) {
    if (findGaps(batch, loadedBatches).length === 0) continue;
    const batchFingerprints = await ports.fingerprints.get(batch);
    if (
      batchFingerprints.length < getSpanLength(batch) ||
      !(await ports.work.download(getBatchKey(job, batch), path))
    ) {
      lostBatches.push(batch);
      continue;
    }
    await pages.load(path);
    // Where batches overlap, both spools keep the first copy, so each page matches its fingerprint.
    spoolFingerprints(batchFingerprints, fingerprints);
    loadedBatches.push(batch);
  }
  if (fingerprints.getSnapshot().entries.size === plan.numbers.length) {
    return await assembleAndFinalize(ports, job, { plan, pages, fingerprints });
  }
  await Promise.all(lostBatches.map((batch) => ports.work.remove(getBatchKey(job, batch))));
  const updatedJob = await ports.jobs.removeBatches(job, lostBatches);
  if (updatedJob) await ports.queue.send(getRemainingTasks(updatedJob));
}

export function spoolFingerprints(storedFingerprints: readonly StoredFingerprint[], spool: PageSpool): void {
  for (const { page, fingerprint = null } of storedFingerprints)
    spool.add({ number: page, json: JSON.stringify(fingerprint) });
}

interface AssemblyInput {
  readonly plan: RunPlan;
  readonly pages: PageSpool;
  readonly fingerprints: PageSpool;
}

export async function assembleAndFinalize(
  ports: WorkerPorts,
  job: Job,
  { plan, pages, fingerprints }: AssemblyInput,
): Promise<void> {
  const { source, options } = plan;
  const getPath = (format: Format): string => join(ports.tempDirectory, `result${FILE_SUFFIXES[format]}`);
  const paths = { xlsx: getPath('xlsx'), json: getPath('json'), 'form-schema': getPath('form-schema') };
  const input = { source, pages: pages.getSnapshot(), fingerprints: fingerprints.getSnapshot(), options };
  const output = await ports.workerPool.assemble(input, { paths, counts: true });
  await finalizeJob(ports, job, createSuccessOutcome(output), paths);
}
