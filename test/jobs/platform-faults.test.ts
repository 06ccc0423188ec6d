import { setTimeout as sleep } from 'node:timers/promises';
import { DeleteItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { marshall } from '@aws-sdk/util-dynamodb';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { DynamoFingerprintStore } from '../../lib/aws/dynamo-fingerprints.ts';
import { DynamoJobStore } from '../../lib/aws/dynamo-jobs.ts';
import { parseTasks } from '../../lib/aws/messages.ts';
import { S3Bucket } from '../../lib/aws/s3-bucket.ts';
import { PageWorkerPool } from '../../lib/convert/page-worker-pool.ts';
import { convertSync } from '../../lib/jobs/api/convert-sync.ts';
import { MAX_REQUEUE_COUNT } from '../../lib/jobs/delivery-limits.ts';
import { runTask } from '../../lib/jobs/run-task.ts';
import type { AwsCall, StubResponse } from '../local/recording-proxy.ts';
import { useStack, WORK_BUCKET } from '../local/test-stack.ts';
import { getRows } from '../pdf-builder/results.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildSamplePdf, buildSparseLedger, createSampleRows } from './documents.ts';

const stack = useStack({ consume: false });
const longLedger = await buildSparseLedger(101);

const createS3Error = (status: number, code: string): StubResponse => ({
  status,
  body: `<Error><Code>${code}</Code></Error>`,
});
const createJsonError = (status: number, type: string): StubResponse => ({
  status,
  body: JSON.stringify({ __type: type }),
});

const matchCall =
  (operation: string, substring = '') =>
  (call: AwsCall) =>
    call.operation === operation && (call.key ?? JSON.stringify(call.input)).includes(substring);

async function expectRows(key: string, rows: string[][]) {
  await stack.waitUntilIdle();
  expect(await stack.readStatus(key)).toMatchObject({ state: 'done', complete: true });
  expect(getRows(await stack.readResult(key))).toEqual(rows);
}

describe('a worker that is killed', () => {
  /**
   * Kills the worker at each call that matches the next of `phases`. The call still takes effect. Returns `phases`,
   * from which matched entries are removed.
   */
  function scheduleWorkerKills(phases: ((call: AwsCall) => boolean)[]) {
    stack.proxy.intercept = async (call) => {
      if (!phases[0]?.(call)) return;
      phases.shift();
      await stack.local.getFunction('worker').kill();
    };
    return phases;
  }

  it('finishes a short job after a kill in any phase', async () => {
    const remainingPhases = scheduleWorkerKills([
      matchCall('dynamodb:BatchWriteItem'),
      matchCall('s3:PutObject', '.xlsx'),
      matchCall('dynamodb:UpdateItem', ':outcome'),
      matchCall('s3:PutObject', '.status'),
    ]);
    await stack.upload('killed.pdf', await buildSamplePdf('Bolt'));
    await expectRows('killed.pdf', createSampleRows('Bolt'));
    expect(remainingPhases).toEqual([]);
  });

  it('overwrites the workbook of the killed attempt, which may lack a page, with a complete one', async () => {
    scheduleWorkerKills([matchCall('s3:PutObject', '.xlsx')]);
    await stack.upload('again.pdf', await buildSamplePdf('Bolt'));
    await expectRows('again.pdf', createSampleRows('Bolt'));
    expect(stack.proxy.calls.filter(matchCall('s3:PutObject', 'again.pdf.xlsx')).length).toBeGreaterThan(1);
  });

  it('finishes a long job after a kill in any phase', async () => {
    const starting = [
      matchCall('s3:GetObject', '.pdf'),
      matchCall('s3:PutObject', 'runs/'),
      matchCall('sqs:SendMessageBatch', 'read'),
    ];
    const reading = [
      matchCall('dynamodb:BatchWriteItem'),
      matchCall('dynamodb:UpdateItem', 'ADD'),
      matchCall('sqs:SendMessageBatch', 'assemble'),
    ];
    const assembling = [
      matchCall('dynamodb:Query'),
      matchCall('s3:PutObject', '.pdf.json'),
      matchCall('s3:DeleteObject', 'runs/'),
    ];
    const remainingPhases = scheduleWorkerKills([...starting, ...reading, ...assembling]);
    await stack.upload('killed-long.pdf', longLedger.pdf);
    await expectRows('killed-long.pdf', longLedger.rows);
    expect(remainingPhases).toEqual([]);
  });
});

describe('AWS service failures', () => {
  it.each([1, 2])('lose no row with random throttling, errors and dropped responses (seed %i)', async (seed) => {
    const faultIndexes = await fc.sample(fc.noBias(fc.nat(29)), { seed, numRuns: 5000 });
    const faults = {
      s3: [createS3Error(503, 'SlowDown'), createS3Error(500, 'InternalError'), 'drop-response'],
      dynamodb: [
        createJsonError(400, 'ProvisionedThroughputExceededException'),
        createJsonError(500, 'InternalServerError'),
        'drop-response',
      ],
      sqs: [createJsonError(500, 'InternalError'), 'drop-response'],
    };
    let injectedCount = 0;
    stack.proxy.intercept = ({ operation }) => {
      // If the backoff cannot be set, the message stays invisible for the 30-minute visibility timeout.
      const fault = operation !== 'sqs:ChangeMessageVisibility' && faults[operation.split(':')[0]][faultIndexes.pop()];
      if (fault) injectedCount++;
      return fault || undefined;
    };
    await stack.upload(`random-${seed}/long.pdf`, longLedger.pdf);
    for (const subject of 'ABCD') await stack.upload(`random-${seed}/${subject}.pdf`, await buildSamplePdf(subject));

    await expectRows(`random-${seed}/long.pdf`, longLedger.rows);
    for (const subject of 'ABCD') await expectRows(`random-${seed}/${subject}.pdf`, createSampleRows(subject));
    expect(injectedCount).toBeGreaterThan(5);
  });

  it('cause a retry of the unprocessed items of a throttled fingerprint write', async () => {
    stack.proxy.intercept = ({ operation, input }) => {
      if (operation !== 'dynamodb:BatchWriteItem') return;
      stack.proxy.intercept = undefined;
      return { status: 200, body: JSON.stringify({ UnprocessedItems: input.RequestItems }) };
    };
    await stack.upload('throttled.pdf', await buildSamplePdf('Bolt'));
    await expectRows('throttled.pdf', createSampleRows('Bolt'));
    expect(stack.proxy.calls.filter(matchCall('s3:GetObject', 'throttled.pdf'))).toHaveLength(1);
  });

  it("leave no pending write that could upload the next job's file", async () => {
    await stack.upload('first.pdf', await buildSamplePdf('First'));
    await stack.upload('next.pdf', await buildSamplePdf('Next'));
    const [first, next] = await stack.takeMessages();
    const failingWrite = stack.pauseAt(matchCall('s3:HeadObject', 'first.pdf.xlsx'));
    const slowWrite = stack.pauseAt(matchCall('s3:HeadObject', 'first.pdf.json'));
    const failingDelivery = stack.deliverMessage(first);
    await Promise.all([failingWrite.reached, slowWrite.reached]);
    failingWrite.resume(createS3Error(403, 'AccessDenied'));
    // A worker that awaits its pending write does not return. One that does not await it is now available for the next
    // job.
    await Promise.race([failingDelivery, sleep(500)]);

    const nextWritten = stack.pauseAt(matchCall('s3:PutObject', 'next.pdf.json'));
    const succeedingDelivery = stack.deliverMessage(next);
    await nextWritten.reached;
    const firstWritten = stack.pauseAt(matchCall('s3:PutObject', 'first.pdf.json'));
    slowWrite.resume();
    await firstWritten.reached;
    firstWritten.resume();
    nextWritten.resume();
    await Promise.all([failingDelivery, succeedingDelivery]);
    await expectRows('first.pdf', createSampleRows('First'));
  });

  it.each([
    ['start', matchCall('s3:GetObject', 'doomed.pdf')],
    ['range', matchCall('dynamodb:UpdateItem', 'ADD #batches')],
    ['assembly', matchCall('dynamodb:Query')],
  ])('fail a job through the dead-letter queue if its %s task always fails', async (_, shouldFail) => {
    await stack.convert('doomed.pdf', await buildSamplePdf('Earlier'));
    const createAccessDenied = (call: AwsCall) =>
      call.key ? createS3Error(403, 'AccessDenied') : createJsonError(400, 'AccessDeniedException');
    stack.proxy.intercept = (call) => (shouldFail(call) ? createAccessDenied(call) : undefined);

    expect(await stack.convert('doomed.pdf', longLedger.pdf)).toMatchObject({
      state: 'failed',
      error: { code: 'internal' },
    });
    expect(await stack.listOutputKeys('doomed.pdf')).toEqual(['doomed.pdf.status.json']);
    expect(stack.proxy.calls.findLast(matchCall('s3:PutObject', '.status.json')).caller).toBe('dead-letter');
    expect(stack.proxy.calls.filter(shouldFail).length).toBeGreaterThanOrEqual(5);
    expect(
      stack.proxy.calls.filter(
        ({ caller, operation }) => caller === 'dead-letter' && operation === 'sqs:SendMessageBatch',
      ),
    ).toEqual([]);
  });
});

describe('a message whose receives never reach the worker', () => {
  it('is requeued, so that throttling only delays its job', async () => {
    await stack.upload('delayed.pdf', await buildSamplePdf('Bolt'));
    for (let round = 0; round < 3; round++) {
      await stack.throttleWorker();
      expect(await stack.deliverDeadLetters()).toBe(1);
    }
    await expectRows('delayed.pdf', createSampleRows('Bolt'));
  });

  it('fails its job after the maximum number of requeues', async () => {
    await stack.upload('unreachable.pdf', await buildSamplePdf('Bolt'));
    for (let round = 0; round <= MAX_REQUEUE_COUNT; round++) {
      await stack.throttleWorker();
      await stack.deliverDeadLetters();
    }
    expect(await stack.readStatus('unreachable.pdf')).toMatchObject({ state: 'failed', error: { code: 'internal' } });
  });
});

describe('an assembly', () => {
  /**
   * Reads all ranges of a long PDF, calls `applyCorruption`, and returns the number of subsequent downloads of the PDF.
   */
  async function countDownloadsAfter(key: string, applyCorruption: (fingerprints: object[]) => Promise<unknown>) {
    const existingPartitions = new Set((await stack.scanItems()).map(({ partition }) => partition));
    await stack.upload(key, longLedger.pdf);
    for (const _ of ['start', 'ranges'])
      for (const body of await stack.takeMessages()) await stack.deliverMessage(body);
    await applyCorruption(
      (await stack.scanItems()).filter((item) => item.fingerprint && !existingPartitions.has(item.partition)),
    );
    const previousCallCount = stack.proxy.calls.length;
    await expectRows(key, longLedger.rows);
    return stack.proxy.calls.slice(previousCallCount).filter(matchCall('s3:GetObject', key)).length;
  }

  const getTableInput = () => ({ TableName: stack.local.address.table });

  it('rereads all ranges whose fingerprints have expired, even if DynamoDB has not deleted them', async () => {
    const createExpireCommand = (item) =>
      new PutItemCommand({ ...getTableInput(), Item: marshall({ ...item, expiresAt: 1 }) });
    const applyCorruption = (items) =>
      Promise.all(items.map((item) => stack.local.clients.dynamodb.send(createExpireCommand(item))));
    expect(await countDownloadsAfter('expired.pdf', applyCorruption)).toBe(2);
  });

  it('rereads only the range that lacks a fingerprint', async () => {
    const applyCorruption = (items) => {
      const { partition, page } = items.find((item) => item.page === 50);
      return stack.local.clients.dynamodb.send(
        new DeleteItemCommand({ ...getTableInput(), Key: marshall({ partition, page }) }),
      );
    };
    expect(await countDownloadsAfter('lacking.pdf', applyCorruption)).toBe(1);
  });

  it('computes an omitted fingerprint from its page', async () => {
    const applyCorruption = (items) => {
      const Item = marshall({ ...items.find((item) => item.page === 50), fingerprint: null });
      return stack.local.clients.dynamodb.send(new PutItemCommand({ ...getTableInput(), Item }));
    };
    expect(await countDownloadsAfter('omitted.pdf', applyCorruption)).toBe(0);
  });

  it('rereads the ranges whose pages are missing from the work bucket', async () => {
    const applyCorruption = async () => {
      const work = new S3Bucket(stack.local.clients.s3, WORK_BUCKET);
      for (const key of await stack.listKeys(WORK_BUCKET)) if (!key.endsWith('.json')) await work.remove(key);
    };
    expect(await countDownloadsAfter('emptied.pdf', applyCorruption)).toBe(2);
  });
});

describe('a function that reaches its read deadline', () => {
  const workerPool = new PageWorkerPool();
  afterAll(() => workerPool.close());

  /** Creates the worker's ports in this process, with a remaining time of 0 ms. Sent tasks are appended to `tasks`. */
  function createTimedOutPorts(tasks = []) {
    const { clients, address } = stack.local;
    return {
      input: stack.input,
      output: stack.output,
      work: new S3Bucket(clients.s3, WORK_BUCKET),
      jobs: new DynamoJobStore(clients.dynamodb, address.table, 3600),
      fingerprints: new DynamoFingerprintStore(clients.dynamodb, address.table),
      queue: { send: async (newTasks) => void tasks.push(...newTasks) },
      onJobEnded: () => {},
      workerPool,
      tempDirectory: createTempDirectory({ 'source.pdf': 'Left by a task that timed out.' }),
      getRemainingTimeMs: () => 0,
    };
  }

  it('halves its range until each range can be read', async () => {
    const { pdf, rows } = await buildSparseLedger(7);
    await stack.upload('slow.pdf', pdf);
    const tasks = parseTasks(...(await stack.takeMessages()), WORK_BUCKET);
    for (const task of tasks) await runTask(createTimedOutPorts(tasks), task);
    expect(tasks.map(({ span }) => span)).toContainEqual({ from: 4, to: 7 });
    await expectRows('slow.pdf', rows);
  });

  it('tells the caller of POST /convert to create a job', async () => {
    const { status, body } = await convertSync(createTimedOutPorts(), {
      query: { pages: '1-50' },
      headers: {},
      body: longLedger.pdf,
    });
    expect([status, JSON.parse(body).error]).toEqual([
      422,
      { code: 'resource-limit', message: expect.stringContaining('/jobs') },
    ]);
  });
});
