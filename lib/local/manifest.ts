import type { CreateTableCommandInput } from '@aws-sdk/client-dynamodb';
import type { NotificationConfiguration } from '@aws-sdk/client-s3';

/** The AWS account id and region that the emulators use. */
export const ACCOUNT_ID = '000000000000';
export const REGION = 'us-east-1';

export interface FunctionManifest {
  /** The name of the function's directory in `dist/functions/`. */
  readonly name: string;
  readonly handler: string;
  readonly timeoutSeconds: number;
  readonly memoryMegabytes: number;
  readonly environment: Readonly<Record<string, string>>;
}

export interface QueueManifest {
  readonly name: string;
  readonly url: string;
  readonly arn: string;
  readonly attributes: Readonly<Record<string, string>>;
}

/**
 * The resources of the synthesized template that the local stack needs, with all references resolved. The build writes
 * it to `dist/local/manifest.json`.
 */
export interface LocalStackManifest {
  readonly buckets: readonly { readonly name: string; readonly notifications?: NotificationConfiguration }[];
  /** A dead-letter queue precedes the queue that references it. */
  readonly queues: readonly QueueManifest[];
  readonly table: CreateTableCommandInput & { readonly TableName: string };
  readonly functions: readonly FunctionManifest[];
  readonly subscriptions: readonly { readonly queue: QueueManifest; readonly functionName: string }[];
  readonly routes: readonly { readonly route: string; readonly functionName: string }[];
  readonly inputBucket: string;
  readonly outputBucket: string;
}
