import { FILE_SUFFIXES } from '../core/model/file-suffixes.ts';
import { FORMATS, type Format, formatContentDisposition, getWrittenFormats, MEDIA_TYPES } from './formats.ts';
import { getJobStatus, isApiRun, type Job } from './job.ts';
import { fitsKeyLimit, getBatchKey, getOptionsKey, getPlanKey, getUploadKey, STATUS_SUFFIX } from './keys.ts';
import type { Bucket, JobPorts, ObjectContent, PutOptions } from './ports.ts';
import { reconcileAfterStaleWrite } from './reconcile.ts';
import type { Outcome } from './status.ts';

/** The local paths of a job's result files, by format. */
type ResultPaths = Readonly<Record<Format, string>>;

export const fitsOutputSuffixes = (job: Job): boolean => fitsKeyLimit(job.output + STATUS_SUFFIX);

/** Writes and deletes the output objects of one run, without modifying those that a newer run has written. */
class OutputWriter {
  /** True if the run has written or deleted an output, in this delivery or an earlier one. */
  hasChangedOutputs = false;
  readonly #bucket: Bucket;
  readonly #job: Job;

  constructor(bucket: Bucket, job: Job) {
    this.#bucket = bucket;
    this.#job = job;
  }

  /**
   * Each write is conditional on the ETag that was just read, and is retried if it loses a race. An object that an
   * earlier delivery of this run wrote is kept, unless `overwrite` is true.
   */
  async put(suffix: string, content: ObjectContent, options: PutOptions, overwrite = false): Promise<void> {
    const { output, stamp } = this.#job;
    for (;;) {
      const existing = await this.#bucket.head(output + suffix);
      if (existing?.stamp === stamp && !overwrite) break;
      if ((existing?.stamp ?? '') > stamp) return;
      const conditions = { stamp, expectedEtag: existing?.etag ?? null, expires: isApiRun(this.#job) };
      if (await this.#bucket.put(output + suffix, content, { ...options, ...conditions })) break;
    }
    this.hasChangedOutputs = true;
  }

  async remove(suffix: string): Promise<void> {
    const { output, stamp } = this.#job;
    for (;;) {
      const existing = await this.#bucket.head(output + suffix);
      if (!existing || (existing.stamp ?? '') > stamp) return;
      if (await this.#bucket.remove(output + suffix, existing.etag)) break;
    }
    this.hasChangedOutputs = true;
  }
}

/**
 * Ends `job`: uploads `resultPaths`, stores `outcome` and writes the status file, in that order. Every step is
 * idempotent, so a delivery that finds a job with an outcome but without `closed` calls this again.
 */
export async function finalizeJob(
  ports: JobPorts,
  job: Job,
  outcome: Outcome,
  resultPaths?: ResultPaths,
): Promise<void> {
  const writer = new OutputWriter(ports.output, job);
  if (resultPaths) await uploadResults(writer, job, resultPaths, outcome);
  const endedJob = await ports.jobs.setOutcomeOnce(job, outcome);
  if (endedJob) await publishStatus(ports, writer, endedJob);
  const closedJob = endedJob && (await ports.jobs.markClosed(endedJob));
  if (closedJob && !endedJob.closed) ports.onJobEnded(getJobStatus(closedJob));
  if (!closedJob && writer.hasChangedOutputs) await reconcileAfterStaleWrite(ports, job);
}

/**
 * An earlier delivery may have skipped a page that exceeded a resource limit, so a `complete` result overwrites that
 * delivery's files.
 */
async function uploadResults(
  writer: OutputWriter,
  job: Job,
  resultPaths: ResultPaths,
  outcome: Outcome,
): Promise<void> {
  const writes = getWrittenFormats(outcome).map((format) => {
    const suffix = FILE_SUFFIXES[format];
    const options = { mediaType: MEDIA_TYPES[format], disposition: formatContentDisposition(job.name + suffix) };
    return writer.put(suffix, { path: resultPaths[format] }, options, outcome.complete);
  });
  // Wait for all writes before throwing. A pending write would resume in the next invocation, and upload another job's
  // file from the same path.
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

async function publishStatus({ work }: JobPorts, writer: OutputWriter, job: Job): Promise<void> {
  await Promise.all(getWorkFileKeys(job).map((key) => work.remove(key)));
  if (!fitsOutputSuffixes(job)) return;
  const status = getJobStatus(job);
  const staleFormats = FORMATS.filter((format) => !getWrittenFormats(status).includes(format));
  await Promise.all(staleFormats.map((format) => writer.remove(FILE_SUFFIXES[format])));
  await writer.put(STATUS_SUFFIX, JSON.stringify(status), { mediaType: MEDIA_TYPES.json });
}

function getWorkFileKeys(job: Job): string[] {
  const callerKeys = isApiRun(job) ? [getOptionsKey(job.id), getUploadKey(job.id)] : [];
  const runKeys =
    job.pages === undefined ? [] : [getPlanKey(job), ...job.batches.map((batch) => getBatchKey(job, batch))];
  return [...callerKeys, ...runKeys];
}
