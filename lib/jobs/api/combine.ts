import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { extractCombinedPart } from '../../convert/combined-part.ts';
import { CombinedWorkbookBuilder } from '../../convert/combined-workbook.ts';
import { expandTemplates } from '../../core/model/builtin-templates.ts';
import { SheetliftError } from '../../core/model/errors.ts';
import { parseJson, parseOptions } from '../../core/model/options.ts';
import type { Result } from '../../core/model/result.ts';
import { countResults } from '../../core/model/result-counts.ts';
import type { Template } from '../../core/model/template.ts';
import { toDocument } from '../../output/to-document.ts';
import { formatContentDisposition, MEDIA_TYPES } from '../formats.ts';
import { WORK_PREFIXES } from '../keys.ts';
import type { Bucket, JobStore, UrlSigner } from '../ports.ts';
import { readTrustedJson } from '../read-trusted-json.ts';
import { withScratch } from '../scratch.ts';
import { type ApiRequest, type ApiResponse, createErrorResponse, createJsonResponse } from './http.ts';
import { BODY_LABEL, findOwnJob } from './jobs.ts';
import { MAX_COMBINED_RESULT_BYTES } from './routes.ts';
import { type CombinedWorkbook, combineRequestSchema } from './schemas.ts';

export interface CombinePorts {
  readonly work: Bucket & UrlSigner;
  readonly output: Bucket;
  readonly jobs: JobStore;
  /** A directory for the exclusive use of this invocation. */
  readonly tempDirectory: string;
}

const WORKBOOK_NAME = 'combined.xlsx';

/** Writes the workbook of `convert --combine` from the results of the caller's jobs, and returns a link to it. */
export async function combineJobs(ports: CombinePorts, { caller, body }: ApiRequest): Promise<ApiResponse> {
  const { files, ...options } = parseOptions(parseJson(body, BODY_LABEL), BODY_LABEL, combineRequestSchema);
  const resultObjects = await Promise.all(
    files.map((file) => 'id' in file && findResultObject(ports, caller, file.id)),
  );
  const missingIndex = resultObjects.indexOf(undefined);
  if (missingIndex >= 0)
    return createErrorResponse('not-found', `files[${missingIndex}]: you have no job with this id that is done.`);
  if (resultObjects.reduce((sum, object) => sum + (object ? object.size : 0), 0) > MAX_COMBINED_RESULT_BYTES) {
    const limit = `${MAX_COMBINED_RESULT_BYTES / 2 ** 20} MiB`;
    return createErrorResponse('too-large', `The results have more than ${limit} of JSON. Combine fewer files.`);
  }

  using workbook = new CombinedWorkbookBuilder(options);
  const templates = expandTemplates(options.templates);
  for (const [index, file] of files.entries()) {
    if ('error' in file) {
      workbook.addFailure(index, file.name, file.error);
      continue;
    }
    const result = await readTrustedJson<Result>(ports.output, (resultObjects[index] as ResultObject).key);
    if (!result) return createErrorResponse('not-found', `files[${index}]: the result has expired.`);
    assertTemplatesCover(templates, result, `files[${index}]`);
    // A result that release 0.1.0 stored has no `checks`.
    const document = toDocument(
      { ...result, checks: result.checks ?? [] },
      hasRunWithTemplates(result) ? templates : [],
    );
    const summary = { ...document, counts: countResults(document) };
    workbook.add(index, file.name, summary, extractCombinedPart(document, file.name));
  }
  return createJsonResponse(200, { download: await storeWorkbook(ports, workbook) } satisfies CombinedWorkbook);
}

interface ResultObject {
  readonly key: string;
  readonly size: number;
}

/** Returns undefined unless `id` is a job of `caller` that is done. */
async function findResultObject(
  { jobs, output }: CombinePorts,
  caller: string,
  id: string,
): Promise<ResultObject | undefined> {
  const job = await findOwnJob(jobs, caller, id);
  if (job?.state !== 'done') return undefined;
  const key = `${job.output}.json`;
  const object = await output.head(key);
  return object && { key, size: object.size };
}

/** A job that ran without templates contributes its tables and fields instead of records. */
const hasRunWithTemplates = ({ records, warnings }: Result): boolean =>
  records.length > 0 || warnings.some(({ code }) => code === 'template-unmatched');

/** Throws if a value of a record has no column in `templates`, since the workbook would omit it. */
function assertTemplatesCover(templates: readonly Template[], { records }: Result, origin: string): void {
  const fieldsByTemplate = new Map(templates.map(({ name, fields }) => [name, fields]));
  for (const { template, values } of records) {
    const fields = fieldsByTemplate.get(template);
    if (fields && Object.keys(values).every((field) => Object.hasOwn(fields, field))) continue;
    throw new SheetliftError(
      'bad-options',
      `${origin} has records of the template "${template}". List it in "templates", with all of its fields.`,
    );
  }
}

/** Returns a presigned URL of the written `workbook`. */
async function storeWorkbook(
  { work, tempDirectory }: CombinePorts,
  workbook: CombinedWorkbookBuilder,
): Promise<string> {
  const [key, path] = [`${WORK_PREFIXES.replies}${randomUUID()}`, join(tempDirectory, WORKBOOK_NAME)];
  await withScratch(tempDirectory, async () => {
    await workbook.write(path);
    await work.put(
      key,
      { path },
      { mediaType: MEDIA_TYPES.xlsx, disposition: formatContentDisposition(WORKBOOK_NAME) },
    );
  });
  return work.signDownloadUrl(key);
}
