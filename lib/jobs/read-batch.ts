import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { PageSpool } from '../convert/page-spool.ts';
import type { PdfFile } from '../convert/page-worker-pool.ts';
import type { Fingerprint } from '../core/model/fingerprint.ts';
import { getPageOptions } from '../core/model/page-options.ts';
import { assembleAndFinalize, spoolFingerprints } from './assemble-job.ts';
import { type Batch, getRemainingTasks, getUnreadSpans, type Job, toJobRun } from './job.ts';
import { getBatchKey } from './keys.ts';
import type { RunPlan } from './plan.ts';
import type { WorkerPorts } from './ports.ts';
import { createReadDeadline } from './read-deadline.ts';
import { getSpanLength, type Span, splitByOcrCost, splitInHalf } from './spans.ts';

interface BatchRequest {
  readonly plan: RunPlan;
  readonly file: PdfFile;
  readonly range: Span;
  /** Unless it is true, a range of several pages is first read without OCR, to learn what it costs. */
  readonly allowsOcr?: boolean;
}

/**
 * Reads `request.range` and stores it as a batch. A range that covers all pages of the job is assembled immediately.
 */
export async function readBatch(ports: WorkerPorts, job: Job, request: BatchRequest): Promise<void> {
  const { plan, range } = request;
  const enqueueReads = (spans: readonly Span[]): Promise<void> =>
    ports.queue.send(spans.map((span) => ({ kind: 'read', run: toJobRun(job), span })));
  const coversAllPages = getSpanLength(range) === plan.numbers.length;
  // Pages that are only uploaded need no parsing, so they are spooled directly to disk.
  using pages = coversAllPages ? new PageSpool() : new PageSpool(0);
  const outcome = await readBeforeDeadline(ports, request, pages);
  if (!outcome) return await enqueueReads(splitInHalf(range));
  const { fingerprints: readFingerprints, ocrIndexes } = outcome;
  if (ocrIndexes.length > 0) {
    const spans = splitByOcrCost(range, ocrIndexes, plan.numbers.length);
    return await (spans.length > 1 ? enqueueReads(spans) : readBatch(ports, job, { ...request, allowsOcr: true }));
  }

  const batch: Batch = { id: randomUUID(), ...range };
  await ports.fingerprints.put(batch, readFingerprints);
  const storedFingerprints = coversAllPages ? await ports.fingerprints.get(batch) : undefined;
  if (storedFingerprints?.length === readFingerprints.length) {
    using fingerprints = new PageSpool();
    spoolFingerprints(storedFingerprints, fingerprints);
    return await assembleAndFinalize(ports, job, { plan, pages, fingerprints });
  }

  const path = join(ports.tempDirectory, 'pages');
  await pages.save(path);
  await ports.work.put(getBatchKey(job, batch), { path });
  const updatedJob = await ports.jobs.addBatch(job, batch);
  if (updatedJob) await enqueueAssemblyIfReady(ports, updatedJob);
}

/**
 * Returns undefined if the range cannot be read before the invocation's read deadline. A single page has no deadline.
 */
async function readBeforeDeadline(
  ports: WorkerPorts,
  request: BatchRequest,
  pages: PageSpool,
): Promise<{ fingerprints: Fingerprint[]; ocrIndexes: number[] } | undefined> {
  const { plan, file, range, allowsOcr = getSpanLength(range) === 1 } = request;
  const signal = getSpanLength(range) > 1 ? createReadDeadline(ports) : undefined;
  const fingerprints: Fingerprint[] = [];
  const ocrIndexes: number[] = [];
  try {
    await ports.workerPool.read(file, {
      pages: plan.numbers.slice(range.from, range.to),
      pageOptions: { ...getPageOptions(plan.options), defersOcr: !allowsOcr },
      signal,
      onPage: (page) => {
        if (page.needsOcr) ocrIndexes.push(plan.numbers.indexOf(page.number, range.from));
        pages.add(page);
        fingerprints.push(page.fingerprint);
      },
    });
    return { fingerprints, ocrIndexes };
  } catch (error) {
    if (signal?.aborted) return undefined;
    throw error;
  }
}

export async function enqueueAssemblyIfReady({ queue }: WorkerPorts, job: Job): Promise<void> {
  if (getUnreadSpans(job).length === 0) await queue.send(getRemainingTasks(job));
}
