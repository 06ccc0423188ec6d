import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { FILE_SUFFIXES } from '../../core/model/file-suffixes.ts';
import { MAX_FILE_BYTES, MAX_OPTIONS_BYTES } from '../../core/model/limits.ts';
import { type Options, parseJson, parseOptions } from '../../core/model/options.ts';
import { scheduleUploadCheck } from '../expiry.ts';
import type { Format } from '../formats.ts';
import { createApiRun, getJobStatus, type Job, type JobRun } from '../job.ts';
import { fitsKeyLimit, getApiOutputKey, getOptionsKey, getUploadKey } from '../keys.ts';
import type { Bucket, JobStore, TaskQueue, UrlSigner } from '../ports.ts';
import { type ApiRequest, type ApiResponse, createErrorResponse, createJsonResponse } from './http.ts';
import { type CreatedJob, type JobResponse, newJobSchema } from './schemas.ts';

export interface ApiPorts {
  readonly input: Bucket;
  readonly work: Bucket & UrlSigner;
  readonly output: UrlSigner;
  readonly jobs: JobStore;
  readonly queue: TaskQueue;
  /** The prefixes of the input bucket under which callers may reference a PDF. */
  readonly openPrefixes: readonly string[];
}

export const BODY_LABEL = 'The request body';
const JOB_ID_PATTERN = /^[0-9a-f-]{36}$/;

export async function createJob(ports: ApiPorts, { caller, body }: ApiRequest): Promise<ApiResponse> {
  if (body.length > MAX_OPTIONS_BYTES) {
    return createErrorResponse(
      'too-large',
      `${BODY_LABEL} is larger than 1 MiB. Send the PDF itself to the job's upload link.`,
    );
  }
  const { filename, key, options } = parseOptions(parseJson(body, BODY_LABEL), BODY_LABEL, newJobSchema);
  if (key !== undefined) return createJobForKey(ports, caller, key, options);

  const run = await storeQueuedJob(ports, caller, filename as string, options);
  const [upload] = await Promise.all([
    ports.work.signUploadForm(getUploadKey(run.id), MAX_FILE_BYTES),
    scheduleUploadCheck(ports.queue, run),
  ]);
  return toCreatedResponse({ id: run.id, upload });
}

async function createJobForKey(ports: ApiPorts, caller: string, key: string, options?: Options): Promise<ApiResponse> {
  // S3 treats ".." literally, but an intermediary that normalizes the URL could resolve it to a key outside the prefix.
  if (!ports.openPrefixes.some((prefix) => key.startsWith(prefix)) || key.split('/').includes('..')) {
    return createErrorResponse(
      'forbidden',
      `${key} is under no prefix that is open to the API. Upload the file instead.`,
    );
  }
  const inputObject = fitsKeyLimit(key) && (await ports.input.head(key));
  if (!inputObject) return createErrorResponse('not-found', `The input bucket has no object ${key}. Check the key.`);

  const run = await storeQueuedJob(ports, caller, posix.basename(key), options);
  await ports.queue.send([
    { kind: 'start', run, upload: { bucket: 'input', key, etag: inputObject.etag, size: inputObject.size } },
  ]);
  return toCreatedResponse({ id: run.id });
}

const toCreatedResponse = (job: CreatedJob): ApiResponse => ({ ...createJsonResponse(201, job), jobId: job.id });

async function storeQueuedJob(
  { work, jobs }: ApiPorts,
  owner: string,
  name: string,
  options?: Options,
): Promise<JobRun> {
  const run = createApiRun(randomUUID());
  await Promise.all([
    jobs.create({ ...run, state: 'queued', name, owner }),
    options && work.put(getOptionsKey(run.id), JSON.stringify(options)),
  ]);
  return run;
}

/** Returns the job `id` if `caller` created it. */
export async function findOwnJob(jobs: JobStore, caller: string, id: string): Promise<Job | undefined> {
  const job = JOB_ID_PATTERN.test(id) ? await jobs.get(getApiOutputKey(id)) : undefined;
  return job?.owner === caller ? job : undefined;
}

export async function getJob(
  { jobs, output }: ApiPorts,
  { caller, path: { id = '' } }: ApiRequest,
): Promise<ApiResponse> {
  const job = await findOwnJob(jobs, caller, id);
  if (!job) return createErrorResponse('not-found', 'You have no job with this id. It may have expired.');
  // The API reports a job as running until its password is deleted and its status file is written.
  if (job.outcome && !job.closed) {
    return createJsonResponse(200, { ...getJobStatus({ ...job, outcome: undefined }), state: 'running' });
  }
  if (job.state !== 'done') return createJsonResponse(200, getJobStatus(job));

  const signUrl = (format: Format): Promise<string> => output.signDownloadUrl(job.output + FILE_SUFFIXES[format]);
  const downloads = {
    xlsx: await signUrl('xlsx'),
    json: await signUrl('json'),
    ...(job.outcome?.hasFormSchema && { 'form-schema': await signUrl('form-schema') }),
  };
  return createJsonResponse(200, { ...getJobStatus(job), downloads } satisfies JobResponse);
}
