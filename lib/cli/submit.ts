import { ListObjectsV2Command, S3Client, S3ServiceException } from '@aws-sdk/client-s3';
import { CLIENT_OPTIONS } from '../aws/client-options.ts';
import { LOCAL_CLIENT_SETTINGS } from '../local/client-settings.ts';
import { findInputs } from './find-inputs.ts';
import { installCleanupHandlers } from './interrupt.ts';
import { describeError } from './messages.ts';
import { type SendFlags, sendFiles, toKeyPrefix } from './send-files.ts';
import { UsageError } from './usage-error.ts';

export interface SubmitFlags extends SendFlags {
  readonly inputBucket: string;
  readonly outputBucket: string;
  readonly out?: string;
}

const LOOPBACK_URL_PATTERN = /^http:\/\/(127\.0\.0\.1|localhost)(:\d+)?\/?$/;

/** Runs `sheetlift submit`. Returns the exit status. */
export async function runSubmitCommand(paths: readonly string[], flags: SubmitFlags): Promise<number> {
  const inputs = await findInputs(paths, flags.out);
  const s3 = createS3Client(process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL);
  installCleanupHandlers();
  try {
    await assertBucketReadable(s3, flags.outputBucket, toKeyPrefix(flags.prefix));
    return (await sendFiles({ ...flags, s3 }, inputs, flags)) ? 0 : 1;
  } finally {
    s3.destroy();
  }
}

/** A loopback `endpoint` is the local stack, for which region and credential lookup is skipped. */
function createS3Client(endpoint = ''): S3Client {
  return new S3Client(
    LOOPBACK_URL_PATTERN.test(endpoint)
      ? { ...LOCAL_CLIENT_SETTINGS, endpoint, forcePathStyle: true }
      : { ...CLIENT_OPTIONS, followRegionRedirects: true },
  );
}

/** Fails early, so that missing credentials or a wrong `bucket` name produce one error instead of one per file. */
async function assertBucketReadable(s3: S3Client, bucket: string, prefix: string): Promise<void> {
  try {
    await s3.send(new ListObjectsV2Command({ Bucket: bucket, Prefix: prefix, MaxKeys: 1 }));
  } catch (error) {
    const status = error instanceof S3ServiceException ? error.$metadata.httpStatusCode : undefined;
    const reason =
      status === 404
        ? 'it does not exist'
        : status === 403
          ? `you may not list ${prefix || 'it'}`
          : describeError(error);
    throw new UsageError(
      `The bucket ${bucket} cannot be read: ${reason}. Check its name, and AWS_PROFILE and AWS_REGION or, for the local stack, AWS_ENDPOINT_URL.`,
    );
  }
}
