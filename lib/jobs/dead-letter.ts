import { acquireJob } from './acquire-job.ts';
import { MAX_RECEIVE_COUNT, MAX_REQUEUE_COUNT } from './delivery-limits.ts';
import type { Task } from './job.ts';
import type { JobPorts } from './ports.ts';
import { finalizeJob } from './publish.ts';
import { createFailureOutcome } from './status.ts';

/**
 * Call before a worker runs `task`, so that an attempt that crashes is counted too. The first receive is not recorded,
 * which saves a write for each task that succeeds at once.
 */
export async function recordAttempt({ deliveries }: JobPorts, task: Task, receiveCount: number): Promise<void> {
  if (receiveCount > 1) await deliveries.increment(task, 'retryCount');
}

/** Requeues `task` if some of its receives never reached a worker, as under throttling. Otherwise fails its job. */
export async function handleDeadLetter(ports: JobPorts, task: Task): Promise<void> {
  const { retryCount, deadLetterCount } = await ports.deliveries.increment(task, 'deadLetterCount');
  if (retryCount < MAX_RECEIVE_COUNT - 1 && deadLetterCount <= MAX_REQUEUE_COUNT) return ports.queue.send([task]);

  const job = await acquireJob(ports, task);
  if (!job || (task.kind === 'expire' && job.state !== 'queued')) return;
  const message = `${job.name} could not be converted, because the service failed on every attempt. Upload it again; if that fails too, look up job ${job.id} in the worker's log.`;
  await finalizeJob(ports, job, createFailureOutcome({ code: 'internal', message }));
}
