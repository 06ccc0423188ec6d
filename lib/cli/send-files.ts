import { statSync } from 'node:fs';
import { S3ServiceException } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { type Destination, Submission, SubmissionError } from '../aws/submission.ts';
import { AtomicFileWriter } from '../convert/atomic-file-writer.ts';
import { FILE_SUFFIXES } from '../core/model/file-suffixes.ts';
import { assertFileSize } from '../core/model/limits.ts';
import { getWrittenFormats } from '../jobs/formats.ts';
import type { Input } from './find-inputs.ts';
import {
  type Failure,
  formatFailure,
  formatSummary,
  formatWarnings,
  sanitizeForTerminal,
  toFailure,
} from './messages.ts';

export interface SendFlags {
  readonly prefix?: string;
  /** Timeout per file, in seconds. */
  readonly timeout?: number;
  readonly overwrite?: boolean;
}

/** High enough to keep a stack's workers busy, and below the SDK's limit of 50 connections. */
const MAX_CONCURRENT_FILES = 32;

const DEFAULT_TIMEOUT_SECONDS = 3600;

/**
 * Submits `inputs` to a stack, saves the results and prints one line per file. Returns true if all results are
 * complete.
 */
export async function sendFiles(
  destination: Destination,
  inputs: readonly Input[],
  flags: SendFlags = {},
): Promise<boolean> {
  const completeFlags = await pLimit(MAX_CONCURRENT_FILES).map(inputs, (input) =>
    sendFile(destination, input, flags).catch((error) => reportFailure(input, toSubmissionFailure(error))),
  );
  return completeFlags.every(Boolean);
}

/** Appends a slash to a non-empty `prefix` that lacks one. */
export const toKeyPrefix = (prefix = ''): string => prefix.replace(/(?<=[^/])$/, '/');

async function sendFile(destination: Destination, input: Input, flags: SendFlags): Promise<boolean> {
  const { prefix, timeout = DEFAULT_TIMEOUT_SECONDS, overwrite = false } = flags;
  assertFileSize(input.name, statSync(input.path).size);
  // The bucket notification matches only the `.pdf` extension.
  const key = `${toKeyPrefix(prefix)}${input.name}${/\.pdf$/i.test(input.name) ? '' : '.pdf'}`;
  const submission = new Submission(destination, key);
  const status = await submission.send(input.path, { timeoutSeconds: timeout, overwrite });
  if (status.error) return reportFailure(input, status.error);

  await AtomicFileWriter.writeFiles(async (fileWriter) => {
    for (const format of getWrittenFormats(status))
      await submission.download(format, fileWriter.createTempPath(input.output + FILE_SUFFIXES[format]));
  });
  const { found, pagesDone, selectedPages, complete = false } = status;
  const summary = found && formatSummary(found, { pages: pagesDone, pagesRead: pagesDone, selectedPages, complete });
  console.log(sanitizeForTerminal(`${input.path}: ${summary} → ${input.output}.xlsx`));
  for (const line of formatWarnings(status)) console.error(sanitizeForTerminal(line));
  return complete;
}

function reportFailure({ path }: Input, failure: Failure): false {
  console.error(sanitizeForTerminal(formatFailure(path, failure)));
  return false;
}

function toSubmissionFailure(error: unknown): Failure {
  if (error instanceof SubmissionError) return error;
  if (error instanceof S3ServiceException) return { code: error.name, message: `S3 says: ${error.message}` };
  return toFailure(error);
}
