import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table, TableEncryption } from 'aws-cdk-lib/aws-dynamodb';
import {
  BlockPublicAccess,
  Bucket,
  BucketEncryption,
  type BucketProps,
  type CorsRule,
  HttpMethods,
  type IBucket,
  type LifecycleRule,
} from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import { PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE } from '../aws/table-keys.ts';
import { API_OUTPUT_PREFIX, EXPIRY_TAG } from '../jobs/keys.ts';
import { acknowledgeNagRule } from './acknowledge.ts';
import type { SheetliftProps } from './props.ts';

export interface Storage {
  readonly input: IBucket;
  readonly work: IBucket;
  readonly output: IBucket;
  readonly table: Table;
}

/**
 * A job deletes its own work files. This expiry removes those of superseded runs, and exceeds the duration of a long
 * backlog.
 */
const WORK_RETENTION = Duration.days(3);

/** How long a result that was replaced or deleted remains recoverable, as a noncurrent version. */
const REPLACED_RESULT_RETENTION_DAYS = 30;

/** The shortest period that S3 allows. */
const MIN_NONCURRENT_RETENTION = Duration.days(1);

export const getJobRetention = (props: SheetliftProps): Duration => props.jobRetention ?? Duration.days(7);

export function createStorage(scope: Construct, props: SheetliftProps): Storage {
  const { allowedOrigins = [] } = props;
  const createCorsRules = (...allowedMethods: HttpMethods[]): CorsRule[] | undefined =>
    allowedOrigins.length > 0
      ? [{ allowedMethods, allowedOrigins: [...allowedOrigins], allowedHeaders: ['*'] }]
      : undefined;

  const output =
    props.outputBucket ??
    createPrivateBucket(scope, 'Output', props, {
      versioned: true,
      lifecycleRules: getOutputLifecycleRules(props),
      cors: createCorsRules(HttpMethods.GET),
    });
  return {
    input: props.inputBucket ?? createPrivateBucket(scope, 'Input', props),
    work: createPrivateBucket(scope, 'Work', props, {
      lifecycleRules: [{ expiration: WORK_RETENTION }],
      cors: createCorsRules(HttpMethods.POST, HttpMethods.GET),
    }),
    output,
    table: createTable(scope, props),
  };
}

/** In a versioned bucket, `expiration` only makes an object noncurrent. Where rules overlap, the shorter one applies. */
function getOutputLifecycleRules(props: SheetliftProps): LifecycleRule[] {
  const { outputRetention } = props;
  const noncurrentDays = Math.min(REPLACED_RESULT_RETENTION_DAYS, outputRetention?.toDays() ?? Infinity);
  return [
    {
      prefix: API_OUTPUT_PREFIX,
      tagFilters: { [EXPIRY_TAG.key]: EXPIRY_TAG.value },
      expiration: getJobRetention(props),
      noncurrentVersionExpiration: MIN_NONCURRENT_RETENTION,
    },
    { noncurrentVersionExpiration: Duration.days(noncurrentDays), expiredObjectDeleteMarker: true },
    ...(outputRetention ? [{ expiration: outputRetention }] : []),
  ];
}

function createPrivateBucket(
  scope: Construct,
  id: string,
  { encryptionKey, accessLogBucket }: SheetliftProps,
  { lifecycleRules = [], ...bucketProps }: Pick<BucketProps, 'cors' | 'lifecycleRules' | 'versioned'> = {},
): Bucket {
  const bucket = new Bucket(scope, id, {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    enforceSSL: true,
    minimumTLSVersion: 1.2,
    encryption: encryptionKey ? BucketEncryption.KMS : BucketEncryption.S3_MANAGED,
    encryptionKey,
    bucketKeyEnabled: encryptionKey && true,
    serverAccessLogsBucket: accessLogBucket,
    serverAccessLogsPrefix: accessLogBucket && `${scope.node.path}/${id}/`,
    lifecycleRules: [{ abortIncompleteMultipartUploadAfter: Duration.days(1) }, ...lifecycleRules],
    ...bucketProps,
    removalPolicy: RemovalPolicy.RETAIN,
  });
  if (!accessLogBucket) {
    acknowledgeNagRule(
      bucket,
      'S1',
      "Access logs belong in the account's own log bucket, which accessLogBucket names.",
    );
  }
  return bucket;
}

function createTable(scope: Construct, { encryptionKey }: SheetliftProps): Table {
  const table = new Table(scope, 'Table', {
    partitionKey: { name: PARTITION_KEY, type: AttributeType.STRING },
    sortKey: { name: SORT_KEY, type: AttributeType.NUMBER },
    timeToLiveAttribute: TTL_ATTRIBUTE,
    billingMode: BillingMode.PAY_PER_REQUEST,
    encryption: encryptionKey ? TableEncryption.CUSTOMER_MANAGED : TableEncryption.DEFAULT,
    encryptionKey,
    removalPolicy: RemovalPolicy.DESTROY,
  });
  acknowledgeNagRule(
    table,
    'DDB3',
    'Every item expires within days. Results and their statuses are in the output bucket.',
  );
  return table;
}
