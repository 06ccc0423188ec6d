import * as z from 'zod';
import type { Summary } from '../convert/document-stage.ts';
import { ERROR_CODES } from '../core/model/errors.ts';
import { resultSchema } from '../core/model/result.ts';
import type { ResultCounts } from '../core/model/result-counts.ts';
import { truncateMiddle } from '../core/model/truncate-middle.ts';

const failureSchema = z.object({
  code: z.enum([...ERROR_CODES, 'source-changed', 'upload-expired']),
  message: z.string(),
});

export const statusSchema = z.object({
  id: z.string(),
  state: z.enum(['queued', 'running', 'done', 'failed']),
  etag: z.string().optional().describe('Of the PDF that was read, without quotes.'),
  pages: z.int().optional().describe('How many pages are to be read.'),
  pagesDone: z.int(),
  selectedPages: resultSchema.shape.source.shape.selectedPages,
  complete: z.boolean().optional().describe('Once the job has ended: whether every page was read in full.'),
  found: z
    .object({
      tables: z.int(),
      rows: z.int(),
      fields: z.int(),
      records: z.int(),
      doubtful: z.int().optional(),
      checks: z.int().optional(),
      failedChecks: z.int().optional(),
    })
    .optional()
    .describe(
      'When the job is done: how much the result holds. `doubtful` counts the records that have problems, `checks` all checks, and `failedChecks` those that failed.',
    ),
  hasFormSchema: z.literal(true).optional().describe('Set if the PDF has fields, and so a `.schema.json` was written.'),
  warnings: resultSchema.shape.warnings,
  error: failureSchema.optional(),
});

export type Status = z.infer<typeof statusSchema>;
export type Failure = z.infer<typeof failureSchema>;

/** The final state of a job. */
export const outcomeSchema = statusSchema
  .pick({ error: true, found: true, hasFormSchema: true, selectedPages: true, warnings: true })
  .extend({ state: z.enum(['done', 'failed']), complete: z.boolean() });

export type Outcome = Readonly<z.infer<typeof outcomeSchema>>;

/** Half of DynamoDB's item size limit, which applies to the job record. */
const MAX_WARNING_BYTES = 200_000;

/** A message that lists all validation errors in a job's options could exceed the item size limit. */
const MAX_MESSAGE_CHARACTERS = 4000;

export const createFailureOutcome = ({ code, message }: Failure): Outcome => ({
  state: 'failed',
  complete: false,
  warnings: [],
  error: { code, message: truncateMiddle(message, MAX_MESSAGE_CHARACTERS) },
});

export function createSuccessOutcome({
  complete,
  source,
  warnings,
  counts,
}: Summary & { counts: ResultCounts }): Outcome {
  let totalBytes = 0;
  const keptWarnings = warnings.filter((warning) => {
    totalBytes += Buffer.byteLength(JSON.stringify(warning));
    return totalBytes <= MAX_WARNING_BYTES;
  });
  const omittedCount = warnings.length - keptWarnings.length;
  if (omittedCount > 0)
    keptWarnings.push({ code: 'more-warnings', message: `The result lists ${omittedCount} more warnings.` });
  const selection = source.selectedPages && { selectedPages: source.selectedPages };
  const formSchema = counts.fields > 0 && ({ hasFormSchema: true } as const);
  return { state: 'done', complete, ...selection, found: counts, ...formSchema, warnings: keptWarnings };
}
