import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Grant, type IGrantable, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { API_OUTPUT_PREFIX, EXPIRY_TAG } from '../jobs/keys.ts';
import { acknowledgeNagRule } from './acknowledge.ts';

type ObjectAction = 'GetObject' | 'PutObject' | 'PutObjectTagging' | 'DeleteObject';
type ItemAction = 'GetItem' | 'PutItem' | 'UpdateItem' | 'BatchWriteItem' | 'Query';

/**
 * Grants individual IAM actions to a function. CDK's grant methods include broader ones, such as `s3:GetObject*` and
 * `dynamodb:Scan`.
 */
export class Grants {
  readonly #grantee: IFunction;

  constructor(grantee: IFunction) {
    this.#grantee = grantee;
    if (grantee.role) {
      acknowledgeNagRule(
        grantee.role,
        'IAM5',
        'Each action is named. The only wildcards stand for object keys below a prefix.',
      );
    }
  }

  grantObjectActions(bucket: IBucket, prefixes: readonly string[], actions: readonly ObjectAction[]): this {
    if (prefixes.length === 0) return this;
    const resources = prefixes.map((prefix) => bucket.arnForObjects(`${prefix}*`));
    this.#addStatement('s3', actions, resources);
    return this.#grantKeyUsage(bucket.encryptionKey, actions.includes('PutObject'));
  }

  /** Without `s3:ListBucket`, S3 returns 403 instead of 404 for a missing object. */
  grantListBucket(...buckets: IBucket[]): this {
    return this.#addStatement('s3', ['ListBucket'], [...new Set(buckets.map((bucket) => bucket.bucketArn))]);
  }

  grantItemActions(table: ITable, actions: readonly ItemAction[]): this {
    return this.#addStatement('dynamodb', actions, [table.tableArn]).#grantKeyUsage(table.encryptionKey, false);
  }

  grantSendMessage(queue: IQueue): this {
    return this.#addStatement('sqs', ['SendMessage'], [queue.queueArn]).#grantKeyUsage(queue.encryptionMasterKey, true);
  }

  #addStatement(service: string, actions: readonly string[], resources: string[]): this {
    if (resources.length === 0) return this;
    this.#grantee.addToRolePolicy(
      new PolicyStatement({ actions: actions.map((name) => `${service}:${name}`), resources }),
    );
    return this;
  }

  #grantKeyUsage(key: IKey | undefined, canEncrypt: boolean): this {
    key?.grant(this.#grantee, 'kms:Decrypt', ...(canEncrypt ? ['kms:GenerateDataKey'] : []));
    return this;
  }
}

/**
 * Allows `grantee` to list and read the objects of `bucket` under `prefix`. The results of API jobs are excluded by their
 * tag, since a user's own keys may also start with `jobs/`, and a `Deny` would override the grantee's other grants.
 */
export function grantReadResults(grantee: IGrantable, bucket: IBucket, prefix: string): Grant {
  const grantActions = (actions: string[], arn: string, conditions: Record<string, Record<string, string>>): Grant =>
    Grant.addToPrincipalOrResource({ grantee, resource: bucket, actions, resourceArns: [arn], conditions });
  const notApiResult = { StringNotEquals: { [`s3:ExistingObjectTag/${EXPIRY_TAG.key}`]: EXPIRY_TAG.value } };
  bucket.encryptionKey?.grant(grantee, 'kms:Decrypt', 'kms:DescribeKey');
  return grantActions(
    ['s3:GetObject', 's3:GetObjectVersion', 's3:GetObjectTagging'],
    bucket.arnForObjects(`${prefix}*`),
    prefix.startsWith(API_OUTPUT_PREFIX) ? {} : notApiResult,
  )
    .combine(
      grantActions(
        ['s3:ListBucket', 's3:ListBucketVersions'],
        bucket.bucketArn,
        prefix ? { StringLike: { 's3:prefix': `${prefix}*` } } : {},
      ),
    )
    .combine(grantActions(['s3:GetBucketLocation'], bucket.bucketArn, {}));
}
