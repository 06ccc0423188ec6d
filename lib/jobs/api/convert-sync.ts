import { randomUUID } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { SerializedPage } from '../../convert/page-worker-pool.ts';
import { readDocument } from '../../convert/read-document.ts';
import { SheetliftError } from '../../core/model/errors.ts';
import { FILE_SUFFIXES } from '../../core/model/file-suffixes.ts';
import { parseOptions } from '../../core/model/options.ts';
import { formatContentDisposition, MEDIA_TYPES } from '../formats.ts';
import { WORK_PREFIXES } from '../keys.ts';
import type { Bucket, InvocationContext, UrlSigner } from '../ports.ts';
import { createReadDeadline } from '../read-deadline.ts';
import { withScratch } from '../scratch.ts';
import { type ApiRequest, type ApiResponse, createErrorResponse } from './http.ts';
import {
  COMPLETE_HEADER,
  MAX_BODY_BYTES,
  MAX_SYNC_OCR_PAGE_COUNT,
  MAX_SYNC_PAGE_COUNT,
  PASSWORD_HEADER,
} from './routes.ts';
import { convertQuerySchema } from './schemas.ts';

export interface ConvertPorts extends InvocationContext {
  readonly work: Bucket & UrlSigner;
}

const CREATE_JOB_HINT = 'Create a job for it with POST /jobs.';

export async function convertSync(ports: ConvertPorts, { query, headers, body }: ApiRequest): Promise<ApiResponse> {
  const { format, filename, join, ...queryOptions } = parseOptions(query, 'The query', convertQuerySchema);
  if (body.length > MAX_BODY_BYTES)
    return createErrorResponse('too-large', `${filename} is larger than 4 MiB. ${CREATE_JOB_HINT}`);
  const password = headers[PASSWORD_HEADER] && percentDecode(headers[PASSWORD_HEADER]);
  const options = { ...queryOptions, join: join !== 'false', password };

  const signal = createReadDeadline(ports);
  const onProgress = ({ pages }: { pages: number }): void => assertPageCount(filename, pages);
  const createDocumentResponse = async (): Promise<ApiResponse> => {
    const { workerPool, tempDirectory } = ports;
    const file = { name: filename, data: body };
    let ocrPageCount = 0;
    const onPage = ({ needsOcr }: SerializedPage): void => {
      if (needsOcr && ++ocrPageCount > MAX_SYNC_OCR_PAGE_COUNT) throw createOcrPageCountError(filename);
    };
    const pageOptions = { defersOcr: true };
    using withoutOcr = await readDocument(workerPool, file, options, { signal, onProgress, onPage, pageOptions });
    using withOcr = ocrPageCount > 0 ? await readDocument(workerPool, file, options, { signal }) : undefined;
    const path = resolve(tempDirectory, `result${FILE_SUFFIXES[format]}`);
    const { complete } = await workerPool.assemble(withOcr ?? withoutOcr, { paths: { [format]: path } });
    const response = await createFileResponse(
      ports,
      path,
      MEDIA_TYPES[format],
      formatContentDisposition(filename + FILE_SUFFIXES[format]),
    );
    return { ...response, headers: { ...response.headers, [COMPLETE_HEADER]: String(complete) } };
  };
  try {
    return await withScratch(ports.tempDirectory, createDocumentResponse);
  } catch (error) {
    if (error !== signal.reason) throw error;
    return createErrorResponse(
      'resource-limit',
      `${filename} could not be read within the timeout of this request. ${CREATE_JOB_HINT}`,
    );
  }
}

function assertPageCount(filename: string, pageCount: number): void {
  if (pageCount <= MAX_SYNC_PAGE_COUNT) return;
  const message = `${filename} has ${pageCount} pages to read, and the limit for this request is ${MAX_SYNC_PAGE_COUNT}. ${CREATE_JOB_HINT}`;
  throw new SheetliftError('too-many-pages', message);
}

const createOcrPageCountError = (filename: string): SheetliftError =>
  new SheetliftError(
    'too-many-pages',
    `${filename} has more than ${MAX_SYNC_OCR_PAGE_COUNT} page that needs OCR, which is the limit for this request. ${CREATE_JOB_HINT}`,
  );

async function createFileResponse(
  { work }: ConvertPorts,
  path: string,
  mediaType: string,
  disposition: string,
): Promise<ApiResponse> {
  if ((await stat(path)).size <= MAX_BODY_BYTES) {
    const headers = { 'content-type': mediaType, 'content-disposition': disposition };
    return { status: 200, headers, body: await readFile(path) };
  }
  const key = `${WORK_PREFIXES.replies}${randomUUID()}`;
  await work.put(key, { path }, { mediaType, disposition });
  return { status: 303, headers: { location: await work.signDownloadUrl(key) } };
}
