import {
  type AttributeValue,
  ConditionalCheckFailedException,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  UpdateItemCommand,
} from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import { type Batch, isApiRun, type Job, type JobRun, jobRecordSchema, type Upload } from '../jobs/job.ts';
import type { JobStore } from '../jobs/ports.ts';
import type { Outcome } from '../jobs/status.ts';
import { addVersion, parseStored } from '../jobs/stored-format.ts';
import { getEpochSeconds, PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE } from './table-keys.ts';

type Item = Record<string, AttributeValue>;

const SAME_RUN_CONDITION = '#stamp = :stamp';

const getItemKey = (output: string): Item => marshall({ [PARTITION_KEY]: output, [SORT_KEY]: 0 });

/** The attribute `batches` is a string set, so that workers can add to it without reading it. */
const serializeBatches = (batches: readonly Batch[]): Set<string> =>
  new Set(batches.map(({ from, to, id }) => `${from} ${to} ${id}`));

function deserializeBatch(entry: string): Batch {
  const [from, to, id = ''] = entry.split(' ');
  return { from: Number(from), to: Number(to), id };
}

function deserializeJob(item: Item | undefined): Job | undefined {
  if (!item) return undefined;
  const {
    [PARTITION_KEY]: output,
    [SORT_KEY]: _,
    [TTL_ATTRIBUTE]: expiresAt,
    batches = [],
    ...attributes
  } = unmarshall(item);
  if (expiresAt <= getEpochSeconds(0)) return undefined;
  const job = { ...attributes, output, batches: Array.from(batches, deserializeBatch) };
  return parseStored(job, jobRecordSchema, `The job item ${output}`);
}

export class DynamoJobStore implements JobStore {
  readonly #client: DynamoDBClient;
  readonly #tableName: string;
  readonly #ttlSeconds: number;

  constructor(client: DynamoDBClient, tableName: string, ttlSeconds: number) {
    this.#client = client;
    this.#tableName = tableName;
    this.#ttlSeconds = ttlSeconds;
  }

  async get(output: string): Promise<Job | undefined> {
    const command = new GetItemCommand({ TableName: this.#tableName, Key: getItemKey(output), ConsistentRead: true });
    return deserializeJob((await this.#client.send(command)).Item);
  }

  async create({ output, ...job }: Omit<Job, 'batches'>): Promise<void> {
    const item = {
      ...getItemKey(output),
      ...marshall({ ...addVersion(job), [TTL_ATTRIBUTE]: getEpochSeconds(this.#ttlSeconds) }),
    };
    await this.#client.send(new PutItemCommand({ TableName: this.#tableName, Item: item }));
  }

  async start(run: JobRun, upload: Upload, name: string): Promise<Job | undefined> {
    const startedJob = await this.#updateItem(
      run,
      `SET #id = :id, #stamp = :stamp, #state = :running, #upload = :upload, #name = if_not_exists(#name, :name),
         #${TTL_ATTRIBUTE} = :expiry, #version = :version REMOVE #pages, #batches, #outcome, #closed`,
      addVersion({
        id: run.id,
        running: 'running',
        queued: 'queued',
        upload,
        name,
        expiry: getEpochSeconds(this.#ttlSeconds),
      }),
      isApiRun(run) ? '#state = :queued' : 'attribute_not_exists(#stamp) OR #stamp < :stamp',
    );
    return startedJob ?? this.get(run.output);
  }

  setPageCount(run: JobRun, pages: number): Promise<Job | undefined> {
    return this.#updateItem(run, 'SET #pages = :pages', { pages });
  }

  addBatch(run: JobRun, batch: Batch): Promise<Job | undefined> {
    return this.#updateItem(run, 'ADD #batches :batches', { batches: serializeBatches([batch]) });
  }

  removeBatches(run: JobRun, batches: readonly Batch[]): Promise<Job | undefined> {
    return this.#updateItem(run, 'DELETE #batches :batches', { batches: serializeBatches(batches) });
  }

  async setOutcomeOnce(run: JobRun, outcome: Outcome): Promise<Job | undefined> {
    const job =
      (await this.#updateItem(
        run,
        'SET #outcome = :outcome, #state = :state',
        { outcome, state: outcome.state },
        `${SAME_RUN_CONDITION} AND attribute_not_exists(#outcome)`,
      )) ?? (await this.get(run.output));
    return job?.stamp === run.stamp ? job : undefined;
  }

  markClosed(run: JobRun): Promise<Job | undefined> {
    return this.#updateItem(run, 'SET #closed = :closed', { closed: true });
  }

  /**
   * Returns the updated job, or undefined if `condition` fails. In `updateExpression` and `condition`, `#name` refers
   * to the attribute `name`, and `:name` to `values.name`.
   */
  async #updateItem(
    run: JobRun,
    updateExpression: string,
    values: object,
    condition = SAME_RUN_CONDITION,
  ): Promise<Job | undefined> {
    const attributeValues: Item = marshall({ stamp: run.stamp, ...values }, { removeUndefinedValues: true });
    const findPlaceholders = (pattern: RegExp): string[] => `${updateExpression} ${condition}`.match(pattern) ?? [];
    const command = new UpdateItemCommand({
      TableName: this.#tableName,
      Key: getItemKey(run.output),
      UpdateExpression: updateExpression,
      ConditionExpression: condition,
      ExpressionAttributeNames: Object.fromEntries(findPlaceholders(/#\w+/g).map((name) => [name, name.slice(1)])),
      ExpressionAttributeValues: Object.fromEntries(
        findPlaceholders(/:\w+/g).map((name) => [name, attributeValues[name.slice(1)] as AttributeValue]),
      ),
      ReturnValues: 'ALL_NEW',
    });
    try {
      return deserializeJob((await this.#client.send(command)).Attributes);
    } catch (error) {
      if (error instanceof ConditionalCheckFailedException) return undefined;
      throw error;
    }
  }
}
