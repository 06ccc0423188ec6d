import { CreateTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { CreateBucketCommand, PutBucketNotificationConfigurationCommand, S3Client } from '@aws-sdk/client-s3';
import { CreateQueueCommand, SQSClient } from '@aws-sdk/client-sqs';
import { LOCAL_CLIENT_SETTINGS } from './client-settings.ts';
import type { LocalStackManifest } from './manifest.ts';

export interface Clients {
  readonly s3: S3Client;
  readonly sqs: SQSClient;
  readonly dynamodb: DynamoDBClient;
}

export function createLocalClients(s3Endpoint: string, dynamodbEndpoint: string): Clients {
  return {
    s3: new S3Client({ ...LOCAL_CLIENT_SETTINGS, endpoint: s3Endpoint, forcePathStyle: true }),
    sqs: new SQSClient({ ...LOCAL_CLIENT_SETTINGS, endpoint: s3Endpoint, useQueueUrlAsEndpoint: false }),
    dynamodb: new DynamoDBClient({ ...LOCAL_CLIENT_SETTINGS, endpoint: dynamodbEndpoint }),
  };
}

export async function provisionResources(
  { s3, sqs, dynamodb }: Clients,
  { table, queues, buckets }: LocalStackManifest,
): Promise<void> {
  await dynamodb.send(new CreateTableCommand(table));
  for (const { name, attributes } of queues) {
    await sqs.send(new CreateQueueCommand({ QueueName: name, Attributes: attributes }));
  }
  for (const { name, notifications = {} } of buckets) {
    await s3.send(new CreateBucketCommand({ Bucket: name }));
    await s3.send(
      new PutBucketNotificationConfigurationCommand({ Bucket: name, NotificationConfiguration: notifications }),
    );
  }
}
