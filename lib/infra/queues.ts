import { Duration } from 'aws-cdk-lib';
import { Queue, QueueEncryption, type QueueProps } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { MAX_RECEIVE_COUNT } from '../jobs/delivery-limits.ts';
import type { SheetliftProps } from './props.ts';

export interface Queues {
  readonly tasks: Queue;
  readonly deadLetters: Queue;
}

export const WORKER_TIMEOUT = Duration.minutes(5);
export const DEAD_LETTER_TIMEOUT = Duration.seconds(30);

/**
 * The visibility timeout as a multiple of the function timeout. AWS recommends 6, so that Lambda can retry a throttled
 * invocation.
 */
const VISIBILITY_TIMEOUT_FACTOR = 6;

export function createQueues(scope: Construct, { encryptionKey }: SheetliftProps): Queues {
  const getQueueProps = (consumerTimeout: Duration): QueueProps => ({
    visibilityTimeout: Duration.seconds(consumerTimeout.toSeconds() * VISIBILITY_TIMEOUT_FACTOR),
    enforceSSL: true,
    encryption: encryptionKey ? QueueEncryption.KMS : QueueEncryption.SQS_MANAGED,
    encryptionMasterKey: encryptionKey,
  });
  // A dead letter keeps its original enqueue timestamp, so this queue needs a longer retention period than the task
  // queue.
  const deadLetters = new Queue(scope, 'DeadLetters', {
    ...getQueueProps(DEAD_LETTER_TIMEOUT),
    retentionPeriod: Duration.days(14),
  });
  const tasks = new Queue(scope, 'Tasks', {
    ...getQueueProps(WORKER_TIMEOUT),
    retentionPeriod: Duration.days(7),
    deadLetterQueue: { queue: deadLetters, maxReceiveCount: MAX_RECEIVE_COUNT },
  });
  return { tasks, deadLetters };
}
