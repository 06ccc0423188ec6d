import type { Context, SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import type { Task } from '../jobs/job.ts';
import { getEnvironmentVariable } from './environment.ts';
import { parseTasks } from './messages.ts';
import { getQueue } from './services.ts';
import { logger, publishCountMetrics } from './telemetry.ts';

/** The ratio of each retry delay to the previous one. */
const BACKOFF_FACTOR = 3;
/** The retry delay stops growing at the fifth receive. */
const MAX_BACKOFF_EXPONENT = 4;

/**
 * Creates a Lambda handler that calls `handleTask` for each task of each message. A failed message is redelivered with
 * exponential backoff.
 */
export function createQueueHandler(
  handleTask: (task: Task, context: Context, receiveCount: number) => Promise<void>,
): (event: SQSEvent, context: Context) => Promise<SQSBatchResponse> {
  const sourceQueue = getQueue(getEnvironmentVariable('SOURCE_QUEUE_URL'));
  const workBucket = getEnvironmentVariable('WORK_BUCKET');
  const retrySeconds = Number(getEnvironmentVariable('RETRY_SECONDS'));

  async function tryProcessRecord(record: SQSRecord, context: Context): Promise<boolean> {
    const receiveCount = Number(record.attributes.ApproximateReceiveCount);
    try {
      for (const task of parseTasks(record.body, workBucket)) {
        logger.appendKeys({ jobId: task.run.id, key: task.run.output, task: task.kind, receives: receiveCount });
        logger.info('Task received');
        await handleTask(task, context, receiveCount);
      }
      return true;
    } catch (error) {
      logger.error('Task failed, and will be retried', error as Error);
      publishCountMetrics({ Retries: 1 });
      await sourceQueue
        .redeliver(
          record.receiptHandle,
          retrySeconds * BACKOFF_FACTOR ** Math.min(receiveCount - 1, MAX_BACKOFF_EXPONENT),
        )
        .catch((cause: Error) => logger.warn('The retry waits for the visibility timeout', cause));
      return false;
    } finally {
      logger.resetKeys();
    }
  }

  return async ({ Records }, context) => {
    logger.addContext(context);
    const batchItemFailures = [];
    for (const record of Records) {
      if (!(await tryProcessRecord(record, context))) batchItemFailures.push({ itemIdentifier: record.messageId });
    }
    return { batchItemFailures };
  };
}
