import { ChangeMessageVisibilityCommand, SendMessageBatchCommand, type SQSClient } from '@aws-sdk/client-sqs';
import type { Task } from '../jobs/job.ts';
import type { TaskQueue } from '../jobs/ports.ts';
import { addVersion } from '../jobs/stored-format.ts';
import { splitIntoChunks } from './chunks.ts';

/** SQS's limit for one SendMessageBatch request. */
const MAX_BATCH_MESSAGES = 10;

export class SqsQueue implements TaskQueue {
  readonly #client: SQSClient;
  readonly #url: string;

  constructor(client: SQSClient, url: string) {
    this.#client = client;
    this.#url = url;
  }

  async send(tasks: readonly Task[], delaySeconds?: number): Promise<void> {
    const entries = tasks.map((task, index) => ({
      Id: String(index),
      MessageBody: JSON.stringify(addVersion(task)),
      DelaySeconds: delaySeconds,
    }));
    const responses = await Promise.all(
      splitIntoChunks(entries, MAX_BATCH_MESSAGES).map((chunk) =>
        this.#client.send(new SendMessageBatchCommand({ QueueUrl: this.#url, Entries: chunk })),
      ),
    );
    const [failedEntry] = responses.flatMap((response) => response.Failed ?? []);
    if (failedEntry) throw new Error(`SQS rejected a message with code ${failedEntry.Code}.`);
  }

  /** Makes a received message visible again after `delaySeconds`, instead of after the queue's visibility timeout. */
  async redeliver(receiptHandle: string, delaySeconds: number): Promise<void> {
    await this.#client.send(
      new ChangeMessageVisibilityCommand({
        QueueUrl: this.#url,
        ReceiptHandle: receiptHandle,
        VisibilityTimeout: delaySeconds,
      }),
    );
  }
}
