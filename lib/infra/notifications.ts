import { Resource, Stack } from 'aws-cdk-lib';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import {
  Bucket,
  BucketNotificationDestinationType,
  EventType,
  type IBucket,
  type IBucketNotificationDestination,
} from 'aws-cdk-lib/aws-s3';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { WORK_PREFIXES } from '../jobs/keys.ts';
import { acknowledgeNagRule } from './acknowledge.ts';
import type { Storage } from './storage.ts';

/** S3's suffix filters are case-sensitive. */
const PDF_SUFFIXES = ['.pdf', '.pdF', '.pDf', '.pDF', '.Pdf', '.PdF', '.PDf', '.PDF'];

/** Sends the uploads to `input` and `work` to the queue `tasks`, and the events of `output` to EventBridge. */
export function addBucketNotifications(scope: Construct, { input, work, output }: Storage, tasks: Queue): void {
  const localInput = importIfInOtherStack(scope, input);
  (output === input ? localInput : output).enableEventBridgeNotification();
  const inputDestination = createNotificationDestination(input, tasks);
  for (const suffix of PDF_SUFFIXES)
    localInput.addEventNotification(EventType.OBJECT_CREATED, inputDestination, { suffix });
  work.addEventNotification(EventType.OBJECT_CREATED, createNotificationDestination(work, tasks), {
    prefix: WORK_PREFIXES.uploads,
  });
  acknowledgeNotificationHandler(Stack.of(scope));
}

/**
 * CDK puts a bucket's notifications in the bucket's stack. That stack would then depend on the queue's, which already
 * depends on it. Those of an imported bucket go in the importing stack.
 */
function importIfInOtherStack(scope: Construct, bucket: IBucket): IBucket {
  if (!Resource.isOwnedResource(bucket) || bucket.stack === Stack.of(scope)) return bucket;
  return Bucket.fromBucketAttributes(scope, 'ImportedInput', {
    bucketName: bucket.bucketName,
    bucketArn: bucket.bucketArn,
  });
}

/**
 * Replaces CDK's `SqsDestination`, which references the bucket in the key policy: a circular dependency if that key
 * also encrypts `bucket`.
 */
function createNotificationDestination(bucket: IBucket, queue: Queue): IBucketNotificationDestination {
  const principals = [new ServicePrincipal('s3.amazonaws.com')];
  const accountCondition = { StringEquals: { 'aws:SourceAccount': bucket.env.account } };
  const bucketCondition = { ...accountCondition, ArnLike: { 'aws:SourceArn': bucket.bucketArn } };
  queue.addToResourcePolicy(
    new PolicyStatement({
      principals,
      actions: ['sqs:SendMessage'],
      resources: [queue.queueArn],
      conditions: bucketCondition,
    }),
  );
  queue.encryptionMasterKey?.addToResourcePolicy(
    new PolicyStatement({
      principals,
      actions: ['kms:GenerateDataKey', 'kms:Decrypt'],
      resources: ['*'],
      conditions: accountCondition,
    }),
  );
  return {
    bind: () => ({ type: BucketNotificationDestinationType.QUEUE, arn: queue.queueArn, dependencies: [queue] }),
  };
}

function acknowledgeNotificationHandler(stack: Stack): void {
  for (const handler of stack.node.children.filter(({ node }) => node.id.startsWith('BucketNotificationsHandler'))) {
    acknowledgeNagRule(
      handler,
      'IAM4[Policy::arn:<AWS::Partition>:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole]',
      'CDK gives its own handler of bucket notifications this policy, for its logs. It runs only during a deployment.',
    );
  }
}
