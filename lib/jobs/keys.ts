/** The key prefixes of the work bucket. The stack grants each function access to only those that it needs. */
export const WORK_PREFIXES = {
  /** PDFs that API callers upload. */
  uploads: 'uploads/',
  /** The options of API jobs, which may contain a password. */
  options: 'options/',
  /** The plans of runs, and the page batches that await assembly. */
  runs: 'runs/',
  /** Combined workbooks, and results of `POST /convert` that are too large for a response body. */
  replies: 'replies/',
} as const;

/** The prefix of the output bucket under which API jobs write. */
export const API_OUTPUT_PREFIX = 'jobs/';

/**
 * Marks the outputs of API jobs for expiry. A rule on the prefix alone would also match a user's own `jobs/a.pdf.xlsx`.
 */
export const EXPIRY_TAG = { key: 'sheetlift', value: 'expires' } as const;

export const DIRECTORY_OPTIONS_FILENAME = 'sheetlift.json';

export const STATUS_SUFFIX = '.status.json';

/** S3's limit. For a longer key, S3 returns an error other than "not found". */
export const MAX_KEY_BYTES = 1024;

export const fitsKeyLimit = (key: string): boolean => Buffer.byteLength(key) <= MAX_KEY_BYTES;

/** The returned key does not end in `.pdf`, so it cannot collide with the output key of a PDF in the input bucket. */
export const getApiOutputKey = (id: string): string => `${API_OUTPUT_PREFIX}${id}/result`;

export const getUploadKey = (id: string): string => `${WORK_PREFIXES.uploads}${id}`;
export const getOptionsKey = (id: string): string => `${WORK_PREFIXES.options}${id}.json`;
export const getPlanKey = (run: { id: string; stamp: string }): string =>
  `${WORK_PREFIXES.runs}${run.id}/${run.stamp}.json`;
export const getBatchKey = (run: { id: string }, batch: { id: string }): string =>
  `${WORK_PREFIXES.runs}${run.id}/${batch.id}`;
