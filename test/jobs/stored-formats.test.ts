import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { DynamoFingerprintStore } from '../../lib/aws/dynamo-fingerprints.ts';
import { DynamoJobStore } from '../../lib/aws/dynamo-jobs.ts';
import { parseTasks } from '../../lib/aws/messages.ts';
import { S3Bucket } from '../../lib/aws/s3-bucket.ts';
import { createFailedPage } from '../../lib/convert/threads/serialize-page.ts';
import { pageSchema } from '../../lib/core/model/page.ts';
import { computeBatchVersion } from '../../lib/jobs/batch-version.ts';
import { useStack, WORK_BUCKET } from '../local/test-stack.ts';
import { getRows } from '../pdf-builder/results.ts';
import { buildSparseLedger } from './documents.ts';
import releaseState from './release-0.1.0/state.json' with { type: 'json' };

const stack = useStack({ consume: false });

describe('the table items, work files and messages that release 0.1.0 wrote', () => {
  const pdf = readFileSync(new URL('release-0.1.0/ledger.pdf', import.meta.url));
  const jobItems = releaseState.items.filter((item) => item.state);

  async function restoreReleaseState() {
    const { clients, address } = stack.local;
    for (const key of ['half-read.pdf', 'fully-read.pdf', 'open/done.pdf']) await stack.upload(key, pdf);
    await stack.takeMessages();
    for (const item of releaseState.items) {
      const Item = { ...item, expiresAt: { N: String(Date.now()) } };
      if (item.fingerprint) Item.fingerprint = { B: Buffer.from(item.fingerprint.B, 'base64') };
      await clients.dynamodb.send(new PutItemCommand({ TableName: address.table, Item }));
    }
    const work = new S3Bucket(clients.s3, WORK_BUCKET);
    for (const [key, content] of Object.entries(releaseState.workFiles)) await work.put(key, content);
  }

  it('include each kind of task, which is parsed unchanged', () => {
    const tasks = releaseState.messages.flatMap((body) => parseTasks(body, WORK_BUCKET));
    expect(tasks).toEqual(releaseState.messages.map((body) => JSON.parse(body)));
    expect(tasks.map(({ kind }) => kind)).toEqual(['read', 'assemble', 'start', 'expire']);
  });

  it('are read whole, and their jobs finish with the pages read again', async () => {
    await restoreReleaseState();
    const jobs = new DynamoJobStore(stack.local.clients.dynamodb, stack.local.address.table, 3600);
    for (const { partition, page: _, expiresAt: __, ...attributes } of jobItems) {
      const job = await jobs.get(partition.S);
      expect(Object.keys(job)).toEqual(expect.arrayContaining(Object.keys(attributes)));
    }
    expect((await jobs.get('failed.pdf')).outcome.error.code).toBe('not-a-pdf');

    for (const body of releaseState.messages) await stack.sendMessage(body);
    await stack.waitUntilIdle();
    const { rows } = await buildSparseLedger(4);
    for (const key of ['half-read.pdf', 'fully-read.pdf']) {
      const result = await stack.readResult(key);
      expect(getRows(result)).toEqual(rows);
      expect(result.records).toHaveLength(rows.length - 1);
    }
    const apiOutputKey = JSON.parse(releaseState.messages[2]).run.output;
    expect(await stack.readStatus(apiOutputKey)).toMatchObject({ state: 'done', pages: 2 });
    expect(await stack.listKeys(WORK_BUCKET)).toEqual([]);
  });
});

describe('a queue message', () => {
  const task = { kind: 'assemble', run: { id: 'a', output: 'a.pdf', stamp: '0' } };
  const parseMessage = (message) => parseTasks(JSON.stringify(message), WORK_BUCKET);

  it('keeps a property that its schema does not list', () => {
    expect(parseMessage({ ...task, version: 1, priority: 3 })).toEqual([{ ...task, priority: 3 }]);
  });

  it('is rejected if it has a later version or lacks a property', () => {
    expect(() => parseMessage({ ...task, version: 2 })).toThrow(/at version/);
    expect(() => parseMessage({ ...task, kind: 'read' })).toThrow(/at span/);
  });
});

describe('a batch', () => {
  it('has another version after a release, or after a change to a schema', () => {
    const versions = [
      computeBatchVersion('1.0.0', [pageSchema]),
      computeBatchVersion('1.0.1', [pageSchema]),
      computeBatchVersion('1.0.0', [pageSchema.extend({ added: z.boolean().optional() })]),
    ];
    expect(new Set(versions).size).toBe(3);
  });

  it("omits a fingerprint that would exceed DynamoDB's item size limit", async () => {
    const store = new DynamoFingerprintStore(stack.local.clients.dynamodb, stack.local.address.table);
    const { fingerprint } = createFailedPage(1, 'damaged', 'it is damaged');
    const text = Array.from({ length: 20_000 }, (_, index) => hash('sha256', String(index))).join('');
    const line = { left: 0, top: 0, right: 1, bottom: 1, line: 0, class: 'other', text, size: 1, bold: false };
    const batch = { id: 'oversized', from: 0, to: 2 };
    await store.put(batch, [fingerprint, { ...fingerprint, page: 2, lines: [line] }]);
    expect(await store.get(batch)).toEqual([
      { page: 1, fingerprint },
      { page: 2, fingerprint: undefined },
    ]);
  });

  it('contains pages that match their schema', async () => {
    await stack.upload('schema.pdf', (await buildSparseLedger(101)).pdf);
    const [startMessage] = await stack.takeMessages();
    await stack.deliverMessage(startMessage);
    for (const body of await stack.takeMessages()) await stack.deliverMessage(body);
    const work = new S3Bucket(stack.local.clients.s3, WORK_BUCKET);
    const batchKey = (await stack.listKeys(WORK_BUCKET)).find((key) => !key.endsWith('.json'));
    const [line] = new TextDecoder().decode(await work.read(batchKey)).split('\n');
    expect(pageSchema.parse(JSON.parse(line.slice(line.indexOf(' ')))).tables).toHaveLength(1);
  });
});
