import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The environment variables that the stack sets. Each function receives only those that it needs. */
export interface Environment {
  readonly INPUT_BUCKET: string;
  readonly WORK_BUCKET: string;
  readonly OUTPUT_BUCKET: string;
  readonly TABLE: string;
  /** The queue to which tasks are sent. */
  readonly QUEUE_URL: string;
  /** The queue that the function consumes. */
  readonly SOURCE_QUEUE_URL: string;
  /** The time to live of a job record, in seconds. */
  readonly JOB_SECONDS: string;
  /** The delay before the first retry of a message, in seconds. */
  readonly RETRY_SECONDS: string;
  /** The timeout for reading one page, in seconds. */
  readonly PAGE_SECONDS: string;
  /** A JSON array of the input bucket's prefixes that API callers may reference. */
  readonly OPEN_PREFIXES: string;
}

export function getEnvironmentVariable(name: keyof Environment | 'AWS_LAMBDA_FUNCTION_MEMORY_SIZE'): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`The environment variable ${name} is not set.`);
  return value;
}

/** Returns the path of a directory that no other execution environment uses. */
export function getTempDirectory(): string {
  // The log stream name identifies the execution environment, which outlives a process that Lambda has terminated.
  const instanceId = encodeURIComponent(process.env.AWS_LAMBDA_LOG_STREAM_NAME ?? process.pid);
  return join(tmpdir(), `sheetlift-scratch-${instanceId}`);
}
