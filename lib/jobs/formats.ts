import { encodeExtended, format as formatHeader } from 'content-disposition';
import { truncateMiddle } from '../core/model/truncate-middle.ts';
import type { Status } from './status.ts';

export const MEDIA_TYPES = {
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  json: 'application/json',
  'form-schema': 'application/schema+json',
} as const;

export type Format = keyof typeof MEDIA_TYPES;

export const FORMATS = Object.keys(MEDIA_TYPES) as readonly Format[];

/** Returns the formats that a job with the given final status has written. Only a form has a form schema. */
export function getWrittenFormats({ state, hasFormSchema }: Pick<Status, 'state' | 'hasFormSchema'>): Format[] {
  return state === 'done' ? FORMATS.filter((format) => format !== 'form-schema' || hasFormSchema) : [];
}

/** S3 limits system-defined metadata to 2 KB, and a percent-encoded character takes up to 12 bytes. */
const MAX_FILENAME_CHARACTERS = 150;

/** Returns a `Content-Disposition` value that makes a browser save the response as `filename` (RFC 8187). */
export function formatContentDisposition(filename: string): string {
  const encodedName = encodeExtended(truncateMiddle(filename, MAX_FILENAME_CHARACTERS).toWellFormed());
  return formatHeader({ type: 'attachment', parameters: { 'filename*': encodedName } }, { extended: false });
}
