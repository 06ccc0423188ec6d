import {
  ChangeMessageVisibilityCommand,
  DeleteMessageCommand,
  type Message,
  ReceiveMessageCommand,
  type SQSClient,
} from '@aws-sdk/client-sqs';
import type { SQSBatchResponse } from 'aws-lambda';
import type { LocalFunction } from './local-function.ts';
import { type QueueManifest, REGION } from './manifest.ts';

/** SQS's maximum wait time for a long poll. */
const LONG_POLL_SECONDS = 20;

/** Delivers a queue's messages to a function one at a time, like a Lambda event source mapping. */
export class Subscription {
  readonly #sqs: SQSClient;
  readonly #queue: QueueManifest;
  readonly #consumer: LocalFunction;

  constructor(sqs: SQSClient, queue: QueueManifest, consumer: LocalFunction) {
    this.#sqs = sqs;
    this.#queue = queue;
    this.#consumer = consumer;
  }

  /** Receives and delivers messages until `abortSignal` is aborted. */
  async poll(abortSignal: AbortSignal, onError: (error: unknown) => void): Promise<void> {
    while (!abortSignal.aborted) {
      try {
        for (const message of await this.receive(LONG_POLL_SECONDS, abortSignal)) await this.deliver(message);
      } catch (error) {
        if (!abortSignal.aborted) onError(error);
      }
    }
  }

  async receive(waitSeconds: number, abortSignal?: AbortSignal): Promise<Message[]> {
    const command = new ReceiveMessageCommand({
      QueueUrl: this.#queue.url,
      WaitTimeSeconds: waitSeconds,
      MessageSystemAttributeNames: ['All'],
    });
    return (await this.#sqs.send(command, { abortSignal })).Messages ?? [];
  }

  /**
   * If the function crashes, the message is made visible immediately. On AWS, it would wait for the 30-minute
   * visibility timeout.
   */
  async deliver({ MessageId, ReceiptHandle, Body, Attributes }: Message): Promise<void> {
    const record = {
      messageId: MessageId,
      receiptHandle: ReceiptHandle,
      body: Body,
      attributes: Attributes,
      messageAttributes: {},
      eventSource: 'aws:sqs',
      eventSourceARN: this.#queue.arn,
      awsRegion: REGION,
    };
    const receipt = { QueueUrl: this.#queue.url, ReceiptHandle };
    try {
      const { batchItemFailures } = await this.#consumer.invoke<SQSBatchResponse>({ Records: [record] });
      if (batchItemFailures.length === 0) await this.#sqs.send(new DeleteMessageCommand(receipt));
    } catch (error) {
      await this.#sqs.send(new ChangeMessageVisibilityCommand({ ...receipt, VisibilityTimeout: 0 }));
      throw error;
    }
  }
}
