import { Duration, Size, Stack } from 'aws-cdk-lib';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import type { Environment } from '../aws/environment.ts';
import { API_OUTPUT_PREFIX, WORK_PREFIXES } from '../jobs/keys.ts';
import { createBundledFunction } from './bundled-function.ts';
import { Grants } from './grants.ts';
import type { SheetliftProps } from './props.ts';
import { DEAD_LETTER_TIMEOUT, type Queues, WORKER_TIMEOUT } from './queues.ts';
import { getJobRetention, type Storage } from './storage.ts';

export type Resources = Storage & Queues;

/** Below the HTTP API's integration timeout of 30 seconds, so that the function ends first. */
const API_FUNCTION_TIMEOUT = Duration.seconds(29);

const READER_MEMORY_MB = 2048;
const COMBINE_MEMORY_MB = 2048;
const SMALL_FUNCTION_MEMORY_MB = 512;

/** The timeout for reading one page. A synchronous request has less time than a job. */
const PAGE_TIMEOUT_SECONDS = { worker: 30, convert: 10 };

/** Most transient errors of S3, SQS and DynamoDB are over after this delay. Later retries wait longer. */
const FIRST_RETRY_DELAY_SECONDS = 4;

const DEFAULT_WORKER_CONCURRENCY = 50;
/** The minimum that Lambda allows for the maximum concurrency of an SQS event source. */
const DEAD_LETTER_CONCURRENCY = 2;

const ALL_PREFIXES = [''];
const JOB_FILE_PREFIXES = [WORK_PREFIXES.uploads, WORK_PREFIXES.options, WORK_PREFIXES.runs];

const getJobEnvironment = ({ work, output, table, tasks }: Resources, props: SheetliftProps): Partial<Environment> => ({
  WORK_BUCKET: work.bucketName,
  OUTPUT_BUCKET: output.bucketName,
  TABLE: table.tableName,
  QUEUE_URL: tasks.queueUrl,
  JOB_SECONDS: String(getJobRetention(props).toSeconds()),
});

/** Subscribes `consumer` to `queue` with a batch size of 1, and grants it the permissions needed to end a job. */
function connectQueueConsumer(
  queue: IQueue,
  consumer: LambdaFunction,
  resources: Resources,
  maxConcurrency: number,
): Grants {
  const { work, output, table, tasks } = resources;
  const environment: Partial<Environment> = {
    SOURCE_QUEUE_URL: queue.queueUrl,
    RETRY_SECONDS: String(FIRST_RETRY_DELAY_SECONDS),
  };
  for (const [name, value] of Object.entries(environment)) consumer.addEnvironment(name, value);
  consumer.addEventSource(new SqsEventSource(queue, { batchSize: 1, maxConcurrency, reportBatchItemFailures: true }));
  return new Grants(consumer)
    .grantObjectActions(output, ALL_PREFIXES, ['GetObject', 'PutObject', 'PutObjectTagging', 'DeleteObject'])
    .grantObjectActions(work, JOB_FILE_PREFIXES, ['DeleteObject'])
    .grantListBucket(output)
    .grantItemActions(table, ['GetItem', 'UpdateItem'])
    .grantSendMessage(tasks);
}

export function createWorker(scope: Construct, resources: Resources, props: SheetliftProps): LambdaFunction {
  const { input, work, table, tasks } = resources;
  const settings = {
    bundle: 'worker',
    description: 'Reads PDFs and writes their workbooks.',
    memorySize: props.memorySize ?? READER_MEMORY_MB,
    timeout: WORKER_TIMEOUT,
    ephemeralStorageSize: Size.gibibytes(4),
    environment: {
      ...getJobEnvironment(resources, props),
      INPUT_BUCKET: input.bucketName,
      PAGE_SECONDS: String(PAGE_TIMEOUT_SECONDS.worker),
    },
  };
  const worker = createBundledFunction(scope, 'Worker', settings, props);
  connectQueueConsumer(tasks, worker, resources, props.maxConcurrency ?? DEFAULT_WORKER_CONCURRENCY)
    .grantObjectActions(input, ALL_PREFIXES, ['GetObject'])
    .grantObjectActions(work, JOB_FILE_PREFIXES, ['GetObject'])
    .grantObjectActions(work, [WORK_PREFIXES.runs], ['PutObject'])
    .grantListBucket(input, work)
    .grantItemActions(table, ['BatchWriteItem', 'Query']);
  return worker;
}

export function createDeadLetterFunction(
  scope: Construct,
  resources: Resources,
  props: SheetliftProps,
): LambdaFunction {
  const settings = {
    bundle: 'dead-letter',
    description: 'Fails the jobs whose messages the worker could not handle, and requeues throttled messages.',
    memorySize: SMALL_FUNCTION_MEMORY_MB,
    timeout: DEAD_LETTER_TIMEOUT,
    environment: getJobEnvironment(resources, props),
  };
  const deadLetter = createBundledFunction(scope, 'DeadLetter', settings, props);
  connectQueueConsumer(resources.deadLetters, deadLetter, resources, DEAD_LETTER_CONCURRENCY);
  return deadLetter;
}

export function createApiFunction(scope: Construct, resources: Resources, props: SheetliftProps): LambdaFunction {
  const { input, work, output, table, tasks } = resources;
  const { openPrefixes = [] } = props;
  const settings = {
    bundle: 'api',
    description: 'Creates jobs and reports on them.',
    memorySize: SMALL_FUNCTION_MEMORY_MB,
    timeout: API_FUNCTION_TIMEOUT,
    environment: {
      ...getJobEnvironment(resources, props),
      INPUT_BUCKET: input.bucketName,
      OPEN_PREFIXES: Stack.of(scope).toJsonString(openPrefixes),
    },
  };
  const api = createBundledFunction(scope, 'Jobs', settings, props);
  new Grants(api)
    .grantObjectActions(work, [WORK_PREFIXES.uploads, WORK_PREFIXES.options], ['PutObject'])
    .grantObjectActions(output, [API_OUTPUT_PREFIX], ['GetObject'])
    .grantObjectActions(input, openPrefixes, ['GetObject'])
    .grantListBucket(...(openPrefixes.length > 0 ? [input] : []))
    .grantItemActions(table, ['GetItem', 'PutItem'])
    .grantSendMessage(tasks);
  return api;
}

export function createConvertFunction(scope: Construct, { work }: Resources, props: SheetliftProps): LambdaFunction {
  const settings = {
    bundle: 'convert',
    description: 'Converts a small PDF while its caller waits.',
    memorySize: props.memorySize ?? READER_MEMORY_MB,
    timeout: API_FUNCTION_TIMEOUT,
    environment: { WORK_BUCKET: work.bucketName, PAGE_SECONDS: String(PAGE_TIMEOUT_SECONDS.convert) },
  };
  const convert = createBundledFunction(scope, 'Convert', settings, props);
  new Grants(convert).grantObjectActions(work, [WORK_PREFIXES.replies], ['PutObject', 'GetObject']);
  return convert;
}

/** It is separate from the convert function, which parses PDFs and therefore may read no job's result. */
export function createCombineFunction(scope: Construct, resources: Resources, props: SheetliftProps): LambdaFunction {
  const { work, output, table } = resources;
  const settings = {
    bundle: 'combine',
    description: 'Combines the results of jobs into one workbook.',
    memorySize: COMBINE_MEMORY_MB,
    timeout: API_FUNCTION_TIMEOUT,
    environment: getJobEnvironment(resources, props),
  };
  const combine = createBundledFunction(scope, 'Combine', settings, props);
  new Grants(combine)
    .grantObjectActions(output, [API_OUTPUT_PREFIX], ['GetObject'])
    .grantObjectActions(work, [WORK_PREFIXES.replies], ['PutObject', 'GetObject'])
    .grantListBucket(output)
    .grantItemActions(table, ['GetItem']);
  return combine;
}
