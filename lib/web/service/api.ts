import type { Options } from '../../core/model/options.ts';
import type { CombinedWorkbook, CombineRequest, CreatedJob, JobResponse, NewJob } from '../../jobs/api/schemas.ts';
import { ApiError, postJson, REQUEST_TIMEOUT_MS, sendRequest, throwUnreachable } from './request.ts';

/** An upload that is slower than this, on average, times out. */
const MIN_UPLOAD_BYTES_PER_MS = 10;

export type OutputFormat = 'xlsx' | 'json' | 'form-schema';

/** Creates a job with `options` and uploads `file` under `filename`. Returns the job id. */
export async function startJob(file: File, filename: string, options: Options, signal: AbortSignal): Promise<string> {
  // Read one byte first: otherwise a deleted file would be reported as an unreachable service.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(({ message }: Error) => Promise.reject(new ApiError({ code: 'unreadable', message })));
  const response = await postJson('jobs', { filename, options } satisfies NewJob, signal);
  const { id, upload }: Required<CreatedJob> = await response.json().catch(throwUnreachable);
  const form = new FormData();
  for (const [name, value] of Object.entries(upload.fields)) form.append(name, value);
  form.append('file', file, 'upload.pdf');
  const timeoutMs = REQUEST_TIMEOUT_MS + file.size / MIN_UPLOAD_BYTES_PER_MS;
  await sendRequest(upload.url, { method: 'POST', body: form, signal }, timeoutMs);
  return id;
}

export async function fetchJob(id: string, signal?: AbortSignal): Promise<JobResponse> {
  return (await sendRequest(`jobs/${id}`, { signal })).json().catch(throwUnreachable);
}

/** Downloads the output of job `id` in `format`. Requests a new presigned URL each time, since the URLs expire. */
export async function fetchOutput(id: string, format: OutputFormat): Promise<Blob> {
  const { downloads } = (await fetchJob(id)) as Required<JobResponse>;
  const url = downloads[format];
  if (!url) throw new ApiError({ code: 'internal', message: `The job has no output in the format ${format}.` });
  return fetchBlob(url);
}

export async function fetchCombinedWorkbook(request: CombineRequest): Promise<Blob> {
  const { download }: CombinedWorkbook = await (await postJson('combine', request)).json().catch(throwUnreachable);
  return fetchBlob(download);
}

export const fetchExample = async (name: string): Promise<File> =>
  new File([await fetchBlob(`examples/${name}`)], name);

const fetchBlob = async (url: string): Promise<Blob> => (await sendRequest(url)).blob().catch(throwUnreachable);
