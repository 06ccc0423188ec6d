import { setTimeout as sleep } from 'node:timers/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { BatchWriteItemCommand, type DynamoDBClient, paginateQuery, type WriteRequest } from '@aws-sdk/client-dynamodb';
import { marshall } from '@aws-sdk/util-dynamodb';
import { type Fingerprint, fingerprintSchema } from '../core/model/fingerprint.ts';
import { BATCH_VERSION } from '../jobs/batch-version.ts';
import type { Batch } from '../jobs/job.ts';
import type { FingerprintStore, StoredFingerprint } from '../jobs/ports.ts';
import { splitIntoChunks } from './chunks.ts';
import { getEpochSeconds, PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE } from './table-keys.ts';

const TTL_SECONDS = 86_400;

/** DynamoDB's limit for one BatchWriteItem request. */
const MAX_BATCH_WRITE_ITEMS = 25;

/** A throttled batch write succeeds partially, and the SDK does not retry the unprocessed items. */
const MAX_WRITE_ATTEMPTS = 8;
const BASE_BACKOFF_MS = 50;

/** A typical fingerprint deflates to 1 KB. DynamoDB rejects an item of more than 400 KB. */
const MAX_FINGERPRINT_BYTES = 64 * 1024;

/** Contains the version, so that a batch of another version has no fingerprints. */
const getPartitionKey = (batch: Batch): string => `fingerprints/${BATCH_VERSION}/${batch.id}`;

function serializeFingerprint(fingerprint: Fingerprint): Uint8Array | null {
  const bytes = deflateRawSync(JSON.stringify(fingerprint));
  return bytes.length <= MAX_FINGERPRINT_BYTES ? bytes : null;
}

function deserializeFingerprint(bytes: Uint8Array | undefined): Fingerprint | undefined {
  const value = bytes && JSON.parse(inflateRawSync(bytes).toString());
  return fingerprintSchema.safeParse(value).success ? value : undefined;
}

/** Stores one item per page. Fingerprints are deflated, because DynamoDB bills writes per kilobyte. */
export class DynamoFingerprintStore implements FingerprintStore {
  readonly #client: DynamoDBClient;
  readonly #tableName: string;

  constructor(client: DynamoDBClient, tableName: string) {
    this.#client = client;
    this.#tableName = tableName;
  }

  async put(batch: Batch, fingerprints: readonly Fingerprint[]): Promise<void> {
    const writes = fingerprints.map((fingerprint) => ({
      PutRequest: {
        Item: marshall({
          [PARTITION_KEY]: getPartitionKey(batch),
          [SORT_KEY]: fingerprint.page,
          [TTL_ATTRIBUTE]: getEpochSeconds(TTL_SECONDS),
          fingerprint: serializeFingerprint(fingerprint),
        }),
      },
    }));
    await Promise.all(splitIntoChunks(writes, MAX_BATCH_WRITE_ITEMS).map((chunk) => this.#writeWithRetry(chunk)));
  }

  async get(batch: Batch): Promise<StoredFingerprint[]> {
    const responses = paginateQuery(
      { client: this.#client },
      {
        TableName: this.#tableName,
        KeyConditionExpression: '#partition = :partition',
        FilterExpression: '#expiry > :now',
        ExpressionAttributeNames: { '#partition': PARTITION_KEY, '#expiry': TTL_ATTRIBUTE },
        ExpressionAttributeValues: marshall({ ':partition': getPartitionKey(batch), ':now': getEpochSeconds(0) }),
        ConsistentRead: true,
      },
    );
    const fingerprints: StoredFingerprint[] = [];
    for await (const { Items = [] } of responses) {
      for (const item of Items) {
        fingerprints.push({
          page: Number(item[SORT_KEY]?.N),
          fingerprint: deserializeFingerprint(item.fingerprint?.B),
        });
      }
    }
    return fingerprints;
  }

  async #writeWithRetry(writes: WriteRequest[], attempt = 1): Promise<void> {
    const response = await this.#client.send(
      new BatchWriteItemCommand({ RequestItems: { [this.#tableName]: writes } }),
    );
    const unprocessedWrites = response.UnprocessedItems?.[this.#tableName] ?? [];
    if (unprocessedWrites.length === 0) return;
    if (attempt === MAX_WRITE_ATTEMPTS)
      throw new Error(`DynamoDB throttled the fingerprint write on all ${MAX_WRITE_ATTEMPTS} attempts.`);
    await sleep(Math.random() * BASE_BACKOFF_MS * 2 ** attempt);
    await this.#writeWithRetry(unprocessedWrites, attempt + 1);
  }
}
