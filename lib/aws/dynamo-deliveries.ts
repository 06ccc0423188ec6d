import { hash } from 'node:crypto';
import { type DynamoDBClient, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import type { Task } from '../jobs/job.ts';
import type { DeliveryCounter, DeliveryCounts } from '../jobs/ports.ts';
import { getEpochSeconds, PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE } from './table-keys.ts';

/** The retention period of the dead-letter queue. */
const TTL_SECONDS = 14 * 86_400;

/** Stores one item for each task that was retried, keyed by a digest of the task. */
export class DynamoDeliveryCounter implements DeliveryCounter {
  readonly #client: DynamoDBClient;
  readonly #tableName: string;

  constructor(client: DynamoDBClient, tableName: string) {
    this.#client = client;
    this.#tableName = tableName;
  }

  async increment(task: Task, name: keyof DeliveryCounts): Promise<DeliveryCounts> {
    const command = new UpdateItemCommand({
      TableName: this.#tableName,
      Key: marshall({ [PARTITION_KEY]: `deliveries/${hash('sha256', JSON.stringify(task))}`, [SORT_KEY]: 0 }),
      UpdateExpression: `ADD ${name} :one SET ${TTL_ATTRIBUTE} = :expiry`,
      ExpressionAttributeValues: marshall({ ':one': 1, ':expiry': getEpochSeconds(TTL_SECONDS) }),
      ReturnValues: 'ALL_NEW',
    });
    const { retryCount = 0, deadLetterCount = 0 } = unmarshall((await this.#client.send(command)).Attributes ?? {});
    return { retryCount, deadLetterCount };
  }
}
