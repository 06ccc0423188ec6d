import { createReadStream, createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  type PutObjectCommandInput,
  type S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { createPresignedPost } from '@aws-sdk/s3-presigned-post';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { EXPIRY_TAG } from '../jobs/keys.ts';
import type { Bucket, ObjectContent, PutOptions, StoredObject, UrlSigner } from '../jobs/ports.ts';

const STAMP_METADATA_KEY = 'sheetlift-run';
const PRESIGNED_URL_TTL_SECONDS = 900;

/** Larger files are streamed. The SDK can retry a request with a buffered body, but not one with a stream. */
const MAX_BUFFERED_BYTES = 16 * 1024 * 1024;

/** S3 events contain the ETag without quotes, and HTTP headers contain it with quotes. */
export const stripEtagQuotes = (etag = ''): string => etag.replaceAll('"', '');
const quoteEtag = (etag?: string | null): string | undefined => (etag ? `"${etag}"` : undefined);

/** Awaits `request`. Returns undefined if S3 reports that the object does not exist or that a precondition failed. */
async function ignoreConditionErrors<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    const ignoredErrorNames = ['NoSuchKey', 'NotFound', 'PreconditionFailed', 'ConditionalRequestConflict'];
    if (error instanceof S3ServiceException && ignoredErrorNames.includes(error.name)) return undefined;
    throw error;
  }
}

export class S3Bucket implements Bucket, UrlSigner {
  readonly #client: S3Client;
  readonly #name: string;

  constructor(client: S3Client, name: string) {
    this.#client = client;
    this.#name = name;
  }

  async head(key: string): Promise<StoredObject | undefined> {
    const response = await ignoreConditionErrors(
      this.#client.send(new HeadObjectCommand(this.#getObjectLocation(key))),
    );
    return (
      response && {
        etag: stripEtagQuotes(response.ETag),
        size: response.ContentLength ?? 0,
        stamp: response.Metadata?.[STAMP_METADATA_KEY],
      }
    );
  }

  async read(key: string): Promise<Uint8Array | undefined> {
    const response = await ignoreConditionErrors(this.#client.send(new GetObjectCommand(this.#getObjectLocation(key))));
    return response?.Body?.transformToByteArray();
  }

  async download(key: string, path: string, etag?: string): Promise<boolean> {
    const response = await ignoreConditionErrors(
      this.#client.send(new GetObjectCommand({ ...this.#getObjectLocation(key), IfMatch: quoteEtag(etag) })),
    );
    if (response) await pipeline(response.Body as Readable, createWriteStream(path));
    return response !== undefined;
  }

  async put(key: string, content: ObjectContent, options: PutOptions = {}): Promise<boolean> {
    const { mediaType, disposition, stamp, expires, expectedEtag } = options;
    const body = await createUploadBody(content);
    const command = new PutObjectCommand({
      ...this.#getObjectLocation(key),
      ...body,
      ContentType: mediaType,
      ContentDisposition: disposition,
      Metadata: stamp === undefined ? undefined : { [STAMP_METADATA_KEY]: stamp },
      Tagging: expires ? `${EXPIRY_TAG.key}=${EXPIRY_TAG.value}` : undefined,
      IfMatch: quoteEtag(expectedEtag),
      IfNoneMatch: expectedEtag === null ? '*' : undefined,
    });
    try {
      return (await ignoreConditionErrors(this.#client.send(command))) !== undefined;
    } finally {
      // S3 may reject the request before it has read the stream, whose open file descriptor would keep the disk space
      // in /tmp allocated.
      if (body.Body instanceof Readable) body.Body.destroy();
    }
  }

  async remove(key: string, etag?: string): Promise<boolean> {
    const command = new DeleteObjectCommand({ ...this.#getObjectLocation(key), IfMatch: quoteEtag(etag) });
    return (await ignoreConditionErrors(this.#client.send(command))) !== undefined;
  }

  signDownloadUrl(key: string): Promise<string> {
    return getSignedUrl(this.#client, new GetObjectCommand(this.#getObjectLocation(key)), {
      expiresIn: PRESIGNED_URL_TTL_SECONDS,
    });
  }

  signUploadForm(key: string, maxBytes: number): ReturnType<UrlSigner['signUploadForm']> {
    return createPresignedPost(this.#client, {
      ...this.#getObjectLocation(key),
      Conditions: [['content-length-range', 0, maxBytes]],
      Expires: PRESIGNED_URL_TTL_SECONDS,
    });
  }

  #getObjectLocation(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.#name, Key: key };
  }
}

export async function createUploadBody(
  content: ObjectContent,
): Promise<Pick<PutObjectCommandInput, 'Body' | 'ContentLength'>> {
  if (typeof content === 'string') return { Body: content };
  const { size } = await stat(content.path);
  if (size <= MAX_BUFFERED_BYTES) return { Body: await readFile(content.path), ContentLength: size };
  return { Body: createReadStream(content.path, { highWaterMark: 1024 * 1024 }), ContentLength: size };
}
