import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ListObjectsV2Command,
  PutObjectCommand,
  type PutObjectCommandInput,
  type S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { FILE_SUFFIXES } from '../core/model/file-suffixes.ts';
import type { Format } from '../jobs/formats.ts';
import { STATUS_SUFFIX } from '../jobs/keys.ts';
import { readTrustedJson } from '../jobs/read-trusted-json.ts';
import type { Status } from '../jobs/status.ts';
import { createUploadBody, S3Bucket, stripEtagQuotes } from './s3-bucket.ts';

export interface Destination {
  readonly s3: S3Client;
  readonly inputBucket: string;
  readonly outputBucket: string;
}

export interface SubmissionOptions {
  readonly timeoutSeconds: number;
  /** Whether to replace a different PDF with the same key, and its results. */
  readonly overwrite: boolean;
}

/** The interval between status polls is `elapsedRatio` times the elapsed time, clamped to `minMs` and `maxMs`. */
const POLL_INTERVAL = { elapsedRatio: 0.1, minMs: 40, maxMs: 2000 };

/** A submission has no result, for a reason other than a failed job. */
export class SubmissionError extends Error {
  override readonly name = 'SubmissionError';
  readonly code: 'timeout' | 'source-changed' | 'key-exists';

  constructor(code: SubmissionError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

const hasHttpStatus = (error: unknown, ...statuses: (number | undefined)[]): boolean =>
  error instanceof S3ServiceException && statuses.includes(error.$metadata.httpStatusCode);

/** Returns the ETag that S3 gives the file at `path`, unless KMS encrypts the bucket. */
async function computeEtag(path: string): Promise<string> {
  const digest = createHash('md5');
  for await (const chunk of createReadStream(path)) digest.update(chunk);
  return digest.digest('hex');
}

/** The client side of one upload to a stack's input bucket. */
export class Submission {
  readonly #destination: Destination;
  readonly #output: S3Bucket;
  readonly #key: string;

  constructor(destination: Destination, key: string) {
    this.#destination = destination;
    this.#output = new S3Bucket(destination.s3, destination.outputBucket);
    this.#key = key;
  }

  /**
   * Uploads the file at `path` and polls for its status for up to `timeoutSeconds`. Ignores the status of an earlier
   * upload of the same bytes, which has the same ETag but a different id.
   */
  async send(path: string, { timeoutSeconds, overwrite }: SubmissionOptions): Promise<Status> {
    let previousStatus = await this.#readStatus();
    const etag = await (overwrite ? this.#upload(path) : this.#uploadWithoutReplacing(path, previousStatus));

    for (const startTime = Date.now(); Date.now() - startTime < timeoutSeconds * 1000;) {
      await sleep(
        Math.min(
          Math.max((Date.now() - startTime) * POLL_INTERVAL.elapsedRatio, POLL_INTERVAL.minMs),
          POLL_INTERVAL.maxMs,
        ),
      );
      const status = await this.#readStatus();
      if (!status || status.id === previousStatus?.id) continue;
      if (status.etag === etag) return status;
      previousStatus = status;
      await this.#assertNotReplaced(etag);
    }
    throw new SubmissionError(
      'timeout',
      `${this.#key} has no status after ${timeoutSeconds} seconds. Check that both buckets are the stack's, or raise --timeout.`,
    );
  }

  async download(format: Format, path: string): Promise<void> {
    if (!(await this.#output.download(this.#key + FILE_SUFFIXES[format], path))) throw this.#createReplacedError();
  }

  /** Returns the ETag of the new object. */
  async #upload(path: string, condition?: Pick<PutObjectCommandInput, 'IfMatch' | 'IfNoneMatch'>): Promise<string> {
    const { s3, inputBucket } = this.#destination;
    const object = { Bucket: inputBucket, Key: this.#key, ContentType: 'application/pdf' };
    const response = await s3.send(
      new PutObjectCommand({ ...object, ...condition, ...(await createUploadBody({ path })) }),
    );
    return stripEtagQuotes(response.ETag);
  }

  /** Uploads the file at `path` only if the key's PDF and its results are absent, or belong to the same bytes. */
  async #uploadWithoutReplacing(path: string, previousStatus: Status | undefined): Promise<string> {
    const etag = await computeEtag(path);
    if (previousStatus?.state === 'done' && previousStatus.etag !== etag) throw this.#createKeyExistsError();
    try {
      return await this.#upload(path, { IfNoneMatch: '*' });
    } catch (error) {
      if (!hasHttpStatus(error, 409, 412)) throw error;
    }
    try {
      return await this.#upload(path, { IfMatch: `"${etag}"` });
    } catch (error) {
      // `IfMatch` requires `s3:GetObject`, which a client that may only upload lacks.
      throw hasHttpStatus(error, 403, 409, 412) ? this.#createKeyExistsError() : error;
    }
  }

  /** S3 may return 403 for a missing object to a client that may list only a prefix. A listing tells the two apart. */
  async #readStatus(): Promise<Status | undefined> {
    const { s3, outputBucket } = this.#destination;
    const key = this.#key + STATUS_SUFFIX;
    try {
      return await readTrustedJson<Status>(this.#output, key);
    } catch (error) {
      if (!hasHttpStatus(error, 403)) throw error;
      const { Contents } = await s3.send(new ListObjectsV2Command({ Bucket: outputBucket, Prefix: key, MaxKeys: 1 }));
      return Contents?.[0]?.Key === key ? readTrustedJson<Status>(this.#output, key) : undefined;
    }
  }

  /**
   * Throws if the input object no longer has `etag`. A client without read access to the input bucket cannot detect
   * this, and keeps polling.
   */
  async #assertNotReplaced(etag: string): Promise<void> {
    const { s3, inputBucket } = this.#destination;
    const currentObject = await new S3Bucket(s3, inputBucket).head(this.#key).catch(() => undefined);
    if (currentObject && currentObject.etag !== etag) throw this.#createReplacedError();
  }

  #createKeyExistsError(): SubmissionError {
    return new SubmissionError(
      'key-exists',
      `The stack already has a PDF or results named ${this.#key}. Use a --prefix of your own, or --overwrite to replace them.`,
    );
  }

  #createReplacedError(): SubmissionError {
    return new SubmissionError(
      'source-changed',
      `Another upload has replaced ${this.#key}. Use a --prefix of your own.`,
    );
  }
}
