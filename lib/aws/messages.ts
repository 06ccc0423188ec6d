import type { S3Event, S3EventRecord } from 'aws-lambda';
import { createApiRun, createBucketRun, type Task, taskSchema } from '../jobs/job.ts';
import { WORK_PREFIXES } from '../jobs/keys.ts';
import { parseStored } from '../jobs/stored-format.ts';

/**
 * Parses the `body` of a queue message, which is either a task or an S3 event notification. `s3:TestEvent` yields no
 * tasks.
 */
export function parseTasks(body: string, workBucket: string): Task[] {
  const message = JSON.parse(body) as Task | Partial<S3Event>;
  if ('kind' in message) return [parseStored(message, taskSchema, 'The queue message')];
  return (message.Records ?? [])
    .filter((record) => record.eventName.startsWith('ObjectCreated:'))
    .map((record) => createStartTask(record, workBucket));
}

function createStartTask({ s3: { bucket, object } }: S3EventRecord, workBucket: string): Task {
  const key = decodeURIComponent(object.key.replaceAll('+', ' '));
  const objectVersion = { key, etag: object.eTag, size: object.size ?? 0 };
  return bucket.name === workBucket
    ? {
        kind: 'start',
        run: createApiRun(key.slice(WORK_PREFIXES.uploads.length)),
        upload: { bucket: 'work', ...objectVersion },
      }
    : { kind: 'start', run: createBucketRun(key, object.sequencer), upload: { bucket: 'input', ...objectVersion } };
}
