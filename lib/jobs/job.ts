import { createHash } from 'node:crypto';
import * as z from 'zod';
import { getApiOutputKey } from './keys.ts';
import { findGaps, getSpanLength, type Span, spanSchema, splitIntoRanges } from './spans.ts';
import { outcomeSchema, type Status, statusSchema } from './status.ts';

/** One attempt to convert one version of a PDF. */
const jobRunSchema = z.object({
  /** The job id, as it appears in the status and the logs. */
  id: z.string(),
  /**
   * The output key, to which `.xlsx` and the other suffixes are appended. Runs with the same `output` share one record.
   */
  output: z.string(),
  /** The run's version. Of two runs with the same `output`, the one whose `stamp` sorts later is newer. */
  stamp: z.string(),
});

/** One version of a PDF in a bucket. */
const uploadSchema = z.object({ bucket: z.enum(['input', 'work']), key: z.string(), etag: z.string(), size: z.int() });

/** Pages that one task read. Their work file and fingerprints are stored under `id`. */
const batchSchema = spanSchema.extend({ id: z.string() });

/** The record of the newest run for an output. */
export const jobRecordSchema = jobRunSchema.extend({
  state: statusSchema.shape.state,
  /** The file name, for messages and for the result. */
  name: z.string(),
  /** The API caller's identity. Undefined for a job that an upload to the input bucket started. */
  owner: z.string().optional(),
  upload: uploadSchema.optional(),
  pages: z.int().optional(),
  batches: z.array(batchSchema),
  /** The final state. It is set only once, so that all deliveries of a message agree on it. */
  outcome: outcomeSchema.optional(),
  /** True once `outcome` has been published and no work remains. */
  closed: z.boolean().optional(),
});

/** The body of a queue message. */
export const taskSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('start'), run: jobRunSchema, upload: uploadSchema }),
  z.object({ kind: z.literal('read'), run: jobRunSchema, span: spanSchema }),
  z.object({ kind: z.literal('assemble'), run: jobRunSchema }),
  z.object({ kind: z.literal('expire'), run: jobRunSchema, at: z.number() }),
]);

export type JobRun = Readonly<z.infer<typeof jobRunSchema>>;
export type Upload = Readonly<z.infer<typeof uploadSchema>>;
export type Batch = Readonly<z.infer<typeof batchSchema>>;
export type Job = Readonly<z.infer<typeof jobRecordSchema>>;
export type Task = Readonly<z.infer<typeof taskSchema>>;

export interface StartedJob extends Job {
  readonly upload: Upload;
}

/**
 * S3 sequencers are hexadecimal numbers of variable length, commonly 18 digits. They are padded to this length, so that
 * they sort as strings.
 */
const STAMP_DIGIT_COUNT = 40;

export function createBucketRun(key: string, sequencer: string): JobRun {
  const stamp = sequencer.toUpperCase().padStart(STAMP_DIGIT_COUNT, '0');
  return { id: createHash('sha256').update(`${stamp}${key}`).digest('hex').slice(0, 32), output: key, stamp };
}

/**
 * An API job has exactly one run: its first upload is converted, and a later upload is treated as a duplicate event.
 */
export const createApiRun = (id: string): JobRun => ({ id, output: getApiOutputKey(id), stamp: '0' });

export const isApiRun = (run: JobRun): boolean => run.output === getApiOutputKey(run.id);

export const toJobRun = ({ id, output, stamp }: JobRun): JobRun => ({ id, output, stamp });

/** Returns a run whose `stamp` sorts after that of `run` and before that of any later upload. */
export const createRerun = (run: JobRun): JobRun => ({ ...toJobRun(run), stamp: `${run.stamp}R` });

export const getUnreadSpans = ({ pages = 0, batches }: Job): Span[] => findGaps({ from: 0, to: pages }, batches);

/** Returns a `read` task for each unread range of `job` or, if there is none, one `assemble` task. */
export function getRemainingTasks(job: Job): Task[] {
  const run = toJobRun(job);
  const ranges = getUnreadSpans(job).flatMap(splitIntoRanges);
  return ranges.length > 0 ? ranges.map((span) => ({ kind: 'read', run, span })) : [{ kind: 'assemble', run }];
}

export function getJobStatus(job: Job): Status {
  const { id, state, upload, pages, outcome } = job;
  const unreadSpans = state === 'done' ? [] : getUnreadSpans(job);
  const pagesDone = unreadSpans.reduce((pageCount, span) => pageCount - getSpanLength(span), pages ?? 0);
  return { id, state, etag: upload?.etag, pages, pagesDone, warnings: [], ...outcome };
}
