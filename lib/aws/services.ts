import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { SQSClient } from '@aws-sdk/client-sqs';
import type { JobPorts, JobStore } from '../jobs/ports.ts';
import { getBucket } from './buckets.ts';
import { CLIENT_OPTIONS } from './client-options.ts';
import { DynamoDeliveryCounter } from './dynamo-deliveries.ts';
import { DynamoJobStore } from './dynamo-jobs.ts';
import { getEnvironmentVariable } from './environment.ts';
import { SqsQueue } from './sqs-queue.ts';
import { reportJobEnd } from './telemetry.ts';

export const dynamodb = new DynamoDBClient(CLIENT_OPTIONS);
const sqs = new SQSClient({ ...CLIENT_OPTIONS, useQueueUrlAsEndpoint: false });

export const getQueue = (url: string): SqsQueue => new SqsQueue(sqs, url);

export const createJobStore = (): JobStore =>
  new DynamoJobStore(dynamodb, getEnvironmentVariable('TABLE'), Number(getEnvironmentVariable('JOB_SECONDS')));

export const createJobPorts = (): JobPorts => ({
  work: getBucket(getEnvironmentVariable('WORK_BUCKET')),
  output: getBucket(getEnvironmentVariable('OUTPUT_BUCKET')),
  jobs: createJobStore(),
  queue: getQueue(getEnvironmentVariable('QUEUE_URL')),
  deliveries: new DynamoDeliveryCounter(dynamodb, getEnvironmentVariable('TABLE')),
  onJobEnded: reportJobEnd,
});
