import { describe, expect, it } from 'vitest';
import type { AwsCall } from '../local/recording-proxy.ts';
import { useStack } from '../local/test-stack.ts';
import { getRows } from '../pdf-builder/results.ts';
import { buildSamplePdf, buildSparseLedger, createSampleRows } from './documents.ts';

const stack = useStack({ consume: false });
const longLedger = await buildSparseLedger(101);
const [olderPdf, newerPdf] = [await buildSamplePdf('Older'), await buildSamplePdf('Newer')];

/** Uploads `body` to `key` and dequeues the resulting event. Returns the ETag and the event. */
async function uploadAndTakeEvent(key: string, body: Uint8Array | string) {
  const etag = await stack.upload(key, body);
  const [event] = await stack.takeMessages();
  return { etag, event };
}

async function expectOutputs(key: string, etag: string, rows: string[][]) {
  await stack.waitUntilIdle();
  expect(await stack.readStatus(key)).toMatchObject({ state: 'done', etag });
  expect(getRows(await stack.readResult(key))).toEqual(rows);
  const stamps = await Promise.all(
    (await stack.listOutputKeys(key)).map(async (outputKey) => (await stack.output.head(outputKey)).stamp),
  );
  expect(stamps).toEqual(Array(3).fill(stamps[0]));
}

const matchPutObject = (key: string) => (call: AwsCall) => call.operation === 's3:PutObject' && call.key === key;

describe('events', () => {
  it.each([
    ['sequentially', async (body: string) => [await stack.deliverMessage(body), await stack.deliverMessage(body)]],
    ['concurrently', (body: string) => Promise.all([stack.deliverMessage(body), stack.deliverMessage(body)])],
  ])('may all be delivered twice, %s, and in reverse order', async (name, deliverTwice) => {
    const uploads = [
      await uploadAndTakeEvent(`${name}/a.pdf`, olderPdf),
      await uploadAndTakeEvent(`${name}/a.pdf`, longLedger.pdf),
    ];
    const otherUpload = await uploadAndTakeEvent(`${name}/b.pdf`, newerPdf);
    let messages = [...uploads, otherUpload].map(({ event }) => event);
    for (; messages.length > 0; messages = await stack.takeMessages()) {
      for (const body of messages.toReversed()) await deliverTwice(body);
    }
    await expectOutputs(`${name}/a.pdf`, uploads[1].etag, longLedger.rows);
    await expectOutputs(`${name}/b.pdf`, otherUpload.etag, createSampleRows('Newer'));
  });

  it('cause no S3 request if redelivered after the job has ended', async () => {
    const { event } = await uploadAndTakeEvent('late.pdf', olderPdf);
    await stack.deliverMessage(event);
    stack.proxy.calls.length = 0;
    await stack.deliverMessage(event);
    expect(stack.proxy.calls.filter(({ operation }) => operation.startsWith('s3'))).toEqual([]);
  });

  it('are ignored if they are an s3:TestEvent', async () => {
    await stack.deliverMessage('{"Service":"Amazon S3","Event":"s3:TestEvent"}');
    expect([stack.proxy.calls, await stack.takeMessages()]).toEqual([[], []]);
  });
});

describe('a key that is overwritten during its run', () => {
  it('gets no status for the file that was never read', async () => {
    const [first, second] = [
      await uploadAndTakeEvent('unread.pdf', olderPdf),
      await uploadAndTakeEvent('unread.pdf', newerPdf),
    ];
    await stack.deliverMessage(first.event);
    expect(await stack.listOutputKeys('unread.pdf')).toEqual([]);
    await stack.deliverMessage(second.event);
    await expectOutputs('unread.pdf', second.etag, createSampleRows('Newer'));
  });

  it('discards the remaining ranges of the older file', async () => {
    await stack.deliverMessage((await uploadAndTakeEvent('ranges.pdf', longLedger.pdf)).event);
    const [firstRange, secondRange] = await stack.takeMessages();
    await stack.deliverMessage(firstRange);
    const { etag, event } = await uploadAndTakeEvent('ranges.pdf', newerPdf);
    await stack.deliverMessage(event);
    await stack.deliverMessage(secondRange);
    await expectOutputs('ranges.pdf', etag, createSampleRows('Newer'));
  });

  /**
   * Runs the job for `firstBody` until a call matches `shouldPause`, completes the job for `secondBody`, then resumes
   * the first job. Returns the ETag of `secondBody`.
   */
  async function runOverlappingJobs(key: string, firstBody, secondBody, shouldPause: (call: AwsCall) => boolean) {
    const { event } = await uploadAndTakeEvent(key, firstBody);
    const { reached, resume } = stack.pauseAt(shouldPause);
    const supersededDelivery = stack.deliverMessage(event);
    await Promise.race([
      reached,
      supersededDelivery.then(() => expect.unreachable('The run ended before any call matched shouldPause.')),
    ]);
    const newerUpload = await uploadAndTakeEvent(key, secondBody);
    await stack.deliverMessage(newerUpload.event);
    resume();
    await supersededDelivery;
    return newerUpload.etag;
  }

  it.each(['xlsx', 'json', 'status.json'])(
    'keeps the newer output when the older run is about to write its %s',
    async (suffix) => {
      const key = `paused-${suffix}.pdf`;
      const etag = await runOverlappingJobs(key, olderPdf, newerPdf, matchPutObject(`${key}.${suffix}`));
      expect(await stack.takeMessages()).toEqual([]);
      expect(getRows(await stack.readResult(key))).toEqual(createSampleRows('Newer'));
      await expectOutputs(key, etag, createSampleRows('Newer'));
    },
  );

  it('keeps the newer output when it is identical to the object that the older run is about to replace', async () => {
    await stack.convert('again.pdf', newerPdf);
    const etag = await runOverlappingJobs('again.pdf', olderPdf, newerPdf, matchPutObject('again.pdf.json'));
    await expectOutputs('again.pdf', etag, createSampleRows('Newer'));
  });

  it('keeps the newer output when the older run has failed, and is about to remove outputs', async () => {
    await stack.convert('removed.pdf', olderPdf);
    const isResultDeletion = ({ operation, key }: AwsCall) =>
      operation === 's3:DeleteObject' && key === 'removed.pdf.json';
    const etag = await runOverlappingJobs('removed.pdf', 'junk', newerPdf, isResultDeletion);
    await expectOutputs('removed.pdf', etag, createSampleRows('Newer'));
  });

  it('restores the newer output when the older run crashes just after a stale write', async () => {
    await stack.convert('died.pdf', newerPdf);
    const { event } = await uploadAndTakeEvent('died.pdf', olderPdf);
    const { reached, resume } = stack.pauseAt(matchPutObject('died.pdf.json'));
    const supersededDelivery = stack.deliverMessage(event).catch(() => stack.sendMessage(event));
    await reached;
    const { etag, event: newerEvent } = await uploadAndTakeEvent('died.pdf', newerPdf);
    await stack.deliverMessage(newerEvent);
    await stack.local.getFunction('worker').kill();
    resume();
    await supersededDelivery;
    await expect
      .poll(async () => getRows(await stack.readResult('died.pdf')), { timeout: 60_000 })
      .toEqual(createSampleRows('Older'));
    await expectOutputs('died.pdf', etag, createSampleRows('Newer'));
  });

  it('keeps no output of the older run when the newer file fails', async () => {
    const etag = await runOverlappingJobs('spoilt.pdf', olderPdf, 'junk', matchPutObject('spoilt.pdf.json'));
    await stack.waitUntilIdle();
    expect(await stack.readStatus('spoilt.pdf')).toMatchObject({ state: 'failed', etag });
    expect(await stack.listOutputKeys('spoilt.pdf')).toEqual(['spoilt.pdf.status.json']);
  });
});

describe('a key that is deleted during its run', () => {
  const expectedStatus = {
    state: 'failed',
    error: { code: 'source-changed', message: expect.stringContaining('deleted') },
  };

  it('fails if it has not been read', async () => {
    await stack.upload('gone.pdf', olderPdf);
    await stack.input.remove('gone.pdf');
    await stack.waitUntilIdle();
    expect(await stack.readStatus('gone.pdf')).toMatchObject(expectedStatus);
  });

  it('fails, with its progress, if some ranges have been read', async () => {
    await stack.deliverMessage((await uploadAndTakeEvent('half.pdf', longLedger.pdf)).event);
    const ranges = await stack.takeMessages();
    await stack.deliverMessage(ranges.find((body) => JSON.parse(body).span.from === 0));
    await stack.input.remove('half.pdf');
    for (const range of ranges) await stack.deliverMessage(range);
    expect(await stack.readStatus('half.pdf')).toMatchObject({ ...expectedStatus, pages: 101, pagesDone: 100 });
    expect(await stack.listOutputKeys('half.pdf')).toEqual(['half.pdf.status.json']);
  });
});
