import { posix } from 'node:path';
import type { Job, Task } from './job.ts';
import type { JobPorts } from './ports.ts';
import { finalizeJob } from './publish.ts';
import { reconcileAfterCrash } from './reconcile.ts';

/**
 * Loads or starts the job of `task`. Returns undefined if the task is stale: the job has ended, or a newer run has
 * superseded it.
 */
export async function acquireJob(ports: JobPorts, task: Task): Promise<Job | undefined> {
  const job =
    task.kind === 'start'
      ? await ports.jobs.start(task.run, task.upload, posix.basename(task.upload.key))
      : await ports.jobs.get(task.run.output);
  // A presigned upload URL stays valid until it expires, even after its job has ended.
  if (task.kind === 'start' && task.upload.bucket === 'work' && job?.closed) await ports.work.remove(task.upload.key);
  if (job?.closed && job.stamp !== task.run.stamp) await reconcileAfterCrash(ports, task.run, job);
  if (job?.stamp !== task.run.stamp) return undefined;
  if (!job.outcome) return job;
  if (!job.closed) await finalizeJob(ports, job, job.outcome);
  return undefined;
}
