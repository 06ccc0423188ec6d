import type { Duration } from 'aws-cdk-lib';
import type { ThrottleSettings } from 'aws-cdk-lib/aws-apigatewayv2';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';

export interface JwtAuthorization {
  /** The URL of an OpenID Connect issuer, such as a Cognito user pool. */
  readonly issuer: string;
  readonly audience: readonly string[];
  /** A token must have at least one of these scopes. @default any token of the issuer and audience */
  readonly scopes?: readonly string[];
}

export interface SheetliftProps {
  /** The bucket to which PDFs are uploaded. @default a new private bucket, retained when the stack is deleted */
  readonly inputBucket?: IBucket;
  /**
   * The bucket for results. It may be the input bucket. @default a new private, versioned bucket, retained when the
   * stack is deleted
   */
  readonly outputBucket?: IBucket;
  /** Receives the server access logs of the new buckets. @default no access logs */
  readonly accessLogBucket?: IBucket;
  /** Encrypts the new buckets, the queues and the table. @default keys that AWS manages */
  readonly encryptionKey?: IKey;

  /** Authorizes API requests with JSON Web Tokens. @default IAM authorization */
  readonly jwt?: JwtAuthorization;
  /** The web origins that may call the API and use its presigned URLs. @default none */
  readonly allowedOrigins?: readonly string[];
  /** The prefixes of the input bucket under which any API caller may reference a PDF. @default none */
  readonly openPrefixes?: readonly string[];
  /** The API's rate limit in requests per second, across all callers. @default 50, with a burst limit of 100 */
  readonly throttle?: ThrottleSettings;

  /** The memory of the functions that read PDFs, in MB. One page may use half of it. @default 2048 */
  readonly memorySize?: number;
  /** The maximum number of concurrent workers, from 2 to 1,000. @default 50 */
  readonly maxConcurrency?: number;

  /** How long the record and the files of an API job are retained, in whole days. @default 7 days */
  readonly jobRetention?: Duration;
  /** How long a new output bucket retains all results, in whole days. @default indefinitely */
  readonly outputRetention?: Duration;
  /** @default RetentionDays.ONE_MONTH */
  readonly logRetention?: RetentionDays;
  /** Is notified when an alarm enters the ALARM or OK state. @default no notifications */
  readonly alarmTopic?: ITopic;
}
