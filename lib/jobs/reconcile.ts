/**
 * An ETag precondition cannot detect a newer run that left the object unchanged: absent, because that run failed, or
 * with identical bytes. A write by an older run then succeeds, and is corrected by repeating the newest run.
 */
import { FILE_SUFFIXES } from '../core/model/file-suffixes.ts';
import { FORMATS, getWrittenFormats } from './formats.ts';
import { createRerun, getJobStatus, type Job, type JobRun } from './job.ts';
import type { JobPorts } from './ports.ts';

/** Call when `supersededRun` has changed its outputs and then detected a newer run. */
export async function reconcileAfterStaleWrite(ports: JobPorts, supersededRun: JobRun): Promise<void> {
  const newestJob = await ports.jobs.get(supersededRun.output);
  if (newestJob && !(newestJob.closed && (await hasConsistentOutputs(ports, newestJob))))
    await enqueueRerun(ports, newestJob);
}

/**
 * Call for a message that arrives after `newestJob` has ended: `supersededRun` may have crashed just after a stale
 * write.
 */
export async function reconcileAfterCrash(ports: JobPorts, supersededRun: JobRun, newestJob: Job): Promise<void> {
  if ((await getOutputStamps(ports, newestJob)).includes(supersededRun.stamp)) await enqueueRerun(ports, newestJob);
}

async function hasConsistentOutputs(ports: JobPorts, job: Job): Promise<boolean> {
  const writtenFormats = getWrittenFormats(getJobStatus(job));
  const stamps = await getOutputStamps(ports, job);
  return FORMATS.every((format, index) => stamps[index] === (writtenFormats.includes(format) ? job.stamp : undefined));
}

const getOutputStamps = ({ output }: JobPorts, run: JobRun): Promise<(string | undefined)[]> =>
  Promise.all(FORMATS.map(async (format) => (await output.head(run.output + FILE_SUFFIXES[format]))?.stamp));

async function enqueueRerun({ queue }: JobPorts, job: Job): Promise<void> {
  if (job.upload) await queue.send([{ kind: 'start', run: createRerun(job), upload: job.upload }]);
}
