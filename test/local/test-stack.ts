import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { paginateScan } from '@aws-sdk/client-dynamodb';
import { PutObjectCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { ChangeMessageVisibilityCommand, DeleteMessageCommand, SendMessageCommand } from '@aws-sdk/client-sqs';
import { unmarshall } from '@aws-sdk/util-dynamodb';
import type { Stack } from 'aws-cdk-lib';
import type { SQSBatchResponse } from 'aws-lambda';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { S3Bucket, stripEtagQuotes } from '../../lib/aws/s3-bucket.ts';
import type { Result } from '../../lib/core/model/result.ts';
import { Sheetlift, type SheetliftProps } from '../../lib/infra/index.ts';
import { readTrustedJson } from '../../lib/jobs/read-trusted-json.ts';
import type { Status } from '../../lib/jobs/status.ts';
import { type LocalStack, startLocalStack } from '../../lib/local/local-stack.ts';
import type { LocalStackManifest } from '../../lib/local/manifest.ts';
import { buildManifest, type Template } from '../../lib/local/read-template.ts';
import { Subscription } from '../../lib/local/subscription.ts';
import { synthesizeTemplate } from '../../scripts/build/synthesize.ts';
import { type AwsCall, type StubResponse, startRecordingProxy } from './recording-proxy.ts';
import { findDeniedCalls } from './roles.ts';

const DIST_DIRECTORY = join(import.meta.dirname, '../../dist');
export const WORK_BUCKET = 'sheetlift-work';

/** Long enough that only a hang, never a slow machine, fails a test. */
const TIMEOUT_MS = 300_000;

interface TestStackOptions {
  props?: SheetliftProps | ((stack: Stack) => SheetliftProps);
  /** If `false`, the test delivers the queue messages itself. */
  consume?: boolean;
}

/**
 * Starts a local stack for a test file, with its bundles outside the repository. After each test, asserts that no job
 * is still running and that the template's roles allow every call that the functions made.
 */
export function useStack(options: TestStackOptions = {}): TestStack {
  vi.setConfig({ testTimeout: TIMEOUT_MS, hookTimeout: TIMEOUT_MS });
  const stack = new TestStack();
  beforeAll(() => stack.start(options));
  afterEach(async () => {
    stack.proxy.intercept = undefined;
    await stack.waitUntilIdle();
    expect((await stack.scanItems()).filter(({ state }) => state === 'running')).toEqual([]);
    expect(findDeniedCalls(stack.template, stack.proxy.calls.splice(0))).toEqual([]);
    stack.logs.length = 0;
  });
  afterAll(() => stack.stop());
  return stack;
}

export class TestStack {
  template: Template;
  manifest: LocalStackManifest;
  local: LocalStack;
  proxy: Awaited<ReturnType<typeof startRecordingProxy>>;
  input: S3Bucket;
  output: S3Bucket;
  logs: string[] = [];
  #distDirectory: string;
  #isConsuming: boolean;

  async start({ props = {}, consume = true }: TestStackOptions) {
    this.#distDirectory = await mkdtemp(join(tmpdir(), 'sheetlift-test-'));
    await this.installBundles();
    // Template validation takes one to two seconds, and the construct's tests already cover it.
    vi.stubEnv('CDK_VALIDATION', 'false');
    this.template = synthesizeTemplate(
      (stack) => new Sheetlift(stack, 'Service', typeof props === 'function' ? props(stack) : props),
    );
    const manifest = buildManifest(this.template);
    const functions = manifest.functions.map((functionManifest) => ({
      ...functionManifest,
      timeoutSeconds: TIMEOUT_MS / 1000,
    }));
    this.manifest = { ...manifest, functions };
    this.proxy = await startRecordingProxy();
    this.local = await startLocalStack({
      distDirectory: this.#distDirectory,
      port: 0,
      concurrency: 2,
      manifest: this.manifest,
      environment: {
        AWS_ENDPOINT_URL: this.proxy.url,
        AWS_ENDPOINT_URL_DYNAMODB: this.proxy.url,
        RETRY_SECONDS: '0',
        PAGE_SECONDS: '60',
      },
      onLog: (_, line) => this.logs.push(line),
    });
    this.proxy.targets = this.local.address;
    this.input = new S3Bucket(this.local.clients.s3, this.manifest.inputBucket);
    this.output = new S3Bucket(this.local.clients.s3, this.manifest.outputBucket);
    this.#isConsuming = consume;
    if (consume) this.local.startConsumers();
  }

  /** Deletes and recopies the bundle directories, as a build does. */
  async installBundles() {
    for (const subdirectory of ['functions', 'local']) {
      await rm(join(this.#distDirectory, subdirectory), { recursive: true, force: true });
      await cp(join(DIST_DIRECTORY, subdirectory), join(this.#distDirectory, subdirectory), { recursive: true });
    }
  }

  async stop() {
    await this.local?.stop();
    this.proxy?.close();
    await rm(this.#distDirectory, { recursive: true, force: true });
  }

  /** Uploads `body` to the input bucket, and returns its ETag. */
  async upload(key: string, body: Uint8Array | string) {
    const command = new PutObjectCommand({
      Bucket: this.manifest.inputBucket,
      Key: key,
      Body: body,
      ContentLength: Buffer.byteLength(body),
    });
    return stripEtagQuotes((await this.local.clients.s3.send(command)).ETag);
  }

  /** Uploads `body`, waits until the queues are idle, and returns the job's status. */
  async convert(key: string, body: Uint8Array | string) {
    await this.upload(key, body);
    await this.waitUntilIdle();
    return this.readStatus(key);
  }

  readStatus = (key: string) => readTrustedJson<Status>(this.output, `${key}.status.json`);
  readResult = (key: string) => readTrustedJson<Result>(this.output, `${key}.json`);

  async listKeys(Bucket: string, Prefix = '') {
    const keys = [];
    for await (const { Contents = [] } of paginateListObjectsV2(
      { client: this.local.clients.s3 },
      { Bucket, Prefix },
    )) {
      keys.push(...Contents.map(({ Key }) => Key));
    }
    return keys;
  }

  listOutputKeys = (prefix: string) => this.listKeys(this.manifest.outputBucket, prefix);

  async scanItems() {
    const items = [];
    const scan = paginateScan({ client: this.local.clients.dynamodb }, { TableName: this.local.address.table });
    for await (const { Items } of scan) items.push(...Items.map((item) => unmarshall(item)));
    return items;
  }

  /** Waits until no message is visible or in flight. Delayed messages are ignored. */
  async waitUntilIdle() {
    for (;;) {
      if (!this.#isConsuming) {
        for (const name of ['worker', 'dead-letter']) {
          const subscription = this.#createSubscription(name);
          for (const message of await subscription.receive(0)) await subscription.deliver(message).catch(() => {});
        }
      }
      const queues = await (await fetch(`${this.local.address.s3Endpoint}/_fauxqs/queues`)).json();
      if (queues.every((queue) => queue.approximateMessageCount + queue.approximateInflightCount === 0)) return;
      await sleep(this.#isConsuming ? 25 : 1);
    }
  }

  /**
   * Dequeues all visible messages of the worker's queue, and returns their bodies in the order in which they were sent.
   */
  async takeMessages() {
    const messages = [];
    for (;;) {
      const [message] = await this.#createSubscription('worker').receive(0);
      if (!message)
        return messages.sort((a, b) => a.Attributes.SentTimestamp - b.Attributes.SentTimestamp).map(({ Body }) => Body);
      const command = new DeleteMessageCommand({
        QueueUrl: this.#getQueue('worker').url,
        ReceiptHandle: message.ReceiptHandle,
      });
      await this.local.clients.sqs.send(command);
      messages.push(message);
    }
  }

  /** Receives the worker's messages without invoking it, as Lambda does when throttled, until they are dead letters. */
  async throttleWorker() {
    for (;;) {
      const [message] = await this.#createSubscription('worker').receive(0);
      if (!message) return;
      const receipt = { QueueUrl: this.#getQueue('worker').url, ReceiptHandle: message.ReceiptHandle };
      await this.local.clients.sqs.send(new ChangeMessageVisibilityCommand({ ...receipt, VisibilityTimeout: 0 }));
    }
  }

  /** Delivers the visible dead letters to their function, and returns their number. */
  async deliverDeadLetters() {
    const subscription = this.#createSubscription('dead-letter');
    const messages = await subscription.receive(0);
    for (const message of messages) await subscription.deliver(message);
    return messages.length;
  }

  sendMessage(body: string) {
    return this.local.clients.sqs.send(
      new SendMessageCommand({ QueueUrl: this.#getQueue('worker').url, MessageBody: body }),
    );
  }

  /** Invokes the worker directly with `body`. If the task fails, enqueues the message for a retry. */
  async deliverMessage(body: string) {
    const record = { messageId: 'direct', receiptHandle: 'none', body, attributes: { ApproximateReceiveCount: '1' } };
    const { batchItemFailures } = await this.local
      .getFunction('worker')
      .invoke<SQSBatchResponse>({ Records: [record] });
    if (batchItemFailures.length > 0) await this.sendMessage(body);
  }

  /**
   * Pauses the first call that `matches`, before it reaches the emulator. `resume` forwards the call, or returns the
   * given stub response instead.
   */
  pauseAt(matches: (call: AwsCall) => boolean) {
    let resume: (response?: StubResponse) => void;
    const resumed = new Promise<StubResponse | undefined>((resolve) => (resume = resolve));
    const reached = new Promise<void>((resolve) => {
      const previousInterceptor = this.proxy.intercept;
      let isWaiting = true;
      this.proxy.intercept = (call) => {
        if (!isWaiting || !matches(call)) return previousInterceptor?.(call);
        isWaiting = false;
        resolve();
        return resumed;
      };
    });
    return { reached, resume };
  }

  #getQueue(name: string) {
    return this.manifest.subscriptions.find(({ functionName }) => functionName === name).queue;
  }

  #createSubscription(name: string) {
    return new Subscription(this.local.clients.sqs, this.#getQueue(name), this.local.getFunction(name));
  }
}
