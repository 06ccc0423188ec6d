import * as z from 'zod';
import { optionsSchema } from '../../core/model/options.ts';
import { FORMATS } from '../formats.ts';
import { MAX_KEY_BYTES } from '../keys.ts';
import { statusSchema } from '../status.ts';
import { type ApiErrorCode, HTTP_STATUS_BY_ERROR_CODE } from './http.ts';
import { MAX_COMBINED_FILE_COUNT } from './routes.ts';

const filenameSchema = z
  .string()
  .min(1)
  .max(255)
  .describe("The PDF's name, for messages and for the downloads' names.");

export const newJobSchema = z
  .strictObject({
    filename: filenameSchema.optional(),
    key: z
      .string()
      .min(1)
      .max(MAX_KEY_BYTES)
      .optional()
      .describe('A PDF in the input bucket, under a prefix open to the API.'),
    options: optionsSchema.optional(),
  })
  .refine((job) => (job.filename === undefined) !== (job.key === undefined), 'expected either "filename" or "key"')
  .meta({ oneOf: [{ required: ['filename'] }, { required: ['key'] }] });

export const createdJobSchema = z.object({
  id: z.string(),
  upload: z
    .object({ url: z.string(), fields: z.record(z.string(), z.string()) })
    .optional()
    .describe('For a job with a filename. Post a form to the URL: these fields, then the PDF as "file".'),
});

export const jobSchema = statusSchema.extend({
  downloads: z
    .object({ xlsx: z.string(), json: z.string(), 'form-schema': z.string().optional() })
    .optional()
    .describe('When the job is done: links that work for 15 minutes. Ask again for new ones.'),
});

export const convertQuerySchema = z.strictObject({
  format: z.enum(FORMATS).default('xlsx'),
  filename: filenameSchema.default('document.pdf'),
  ...optionsSchema.pick({ pages: true, locale: true, lang: true, ocr: true }).shape,
  join: z.enum(['true', 'false']).optional().describe('Whether a table that runs over several pages becomes one.'),
});

const combinedNameSchema = z.string().min(1).max(MAX_KEY_BYTES).describe("The file's name in the workbook.");

export const combineRequestSchema = z.strictObject({
  files: z
    .array(
      z.union([
        z.strictObject({ name: combinedNameSchema, id: z.string().describe('A job that is done.') }),
        z.strictObject({
          name: combinedNameSchema,
          error: z.strictObject({ code: z.string(), message: z.string() }).describe('Why the file has no result.'),
        }),
      ]),
    )
    .min(1)
    .max(MAX_COMBINED_FILE_COUNT, { abort: true }),
  ...optionsSchema.pick({ templates: true, lang: true }).shape,
});

export const combinedWorkbookSchema = z.object({ download: z.string().describe('A link that works for 15 minutes.') });

export const errorSchema = z.object({
  error: z.object({ code: z.enum(Object.keys(HTTP_STATUS_BY_ERROR_CODE) as ApiErrorCode[]), message: z.string() }),
});

export type NewJob = z.infer<typeof newJobSchema>;
export type CreatedJob = z.infer<typeof createdJobSchema>;
export type JobResponse = z.infer<typeof jobSchema>;
export type CombineRequest = z.infer<typeof combineRequestSchema>;
export type CombinedWorkbook = z.infer<typeof combinedWorkbookSchema>;
export type ErrorResponse = z.infer<typeof errorSchema>;
