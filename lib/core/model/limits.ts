import { SheetliftError } from './errors.ts';

/** Size of the largest PDF that is accepted. */
export const MAX_FILE_BYTES = 500 * 1024 * 1024;

export const MAX_PAGE_COUNT = 10_000;

/** Size of the largest file or request body with options. */
export const MAX_OPTIONS_BYTES = 1024 * 1024;

/** The number of objects, lists and scalars in one set of options. Validating each can take kilobytes of memory. */
export const MAX_OPTIONS_VALUE_COUNT = 20_000;

export const MAX_TEMPLATE_COUNT = 100;
export const MAX_TEMPLATE_FIELD_COUNT = 1000;
export const MAX_FIELD_LABEL_COUNT = 200;

export const MAX_TABLE_OVERRIDE_COUNT = 200;
export const MAX_OVERRIDE_COLUMN_EDGE_COUNT = 100;
export const MAX_JOIN_OVERRIDE_COUNT = 1000;
export const MAX_CELL_OVERRIDE_COUNT = 1000;
export const MAX_CELL_OVERRIDE_CHARACTERS = 10_000;

/** Enough to list each page of the longest PDF. */
export const MAX_PAGE_SELECTION_CHARACTERS = 50_000;

/** Size of the largest image that OCR reads. A4 at 1,000 dpi fits. */
export const MAX_IMAGE_PIXEL_COUNT = 100_000_000;

export interface Limits {
  /** Timeout for reading one page, and for opening the file. */
  readonly seconds: number;
  /** Memory limit for reading, in addition to the file itself. */
  readonly megabytes: number;
}

export const DEFAULT_LIMITS: Limits = { seconds: 30, megabytes: 1024 };

/** A page that is read by OCR may take this many times `Limits.seconds`. */
export const OCR_TIMEOUT_FACTOR = 5;

export function assertFileSize(fileName: string, byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  const formatMegabytes = (size: number): string => `${Math.ceil(size / 1024 / 1024)} MB`;
  throw new SheetliftError(
    'too-large',
    `${fileName} has ${formatMegabytes(byteCount)}, and the limit is ${formatMegabytes(MAX_FILE_BYTES)}. Split it into smaller files.`,
  );
}
