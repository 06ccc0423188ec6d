import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Limits } from '../core/model/limits.ts';
import { type Options, optionsSchema, parseOptions } from '../core/model/options.ts';
import type { Result } from '../core/model/result.ts';
import { codedTemplateSchema, createTemplateListSchema } from '../core/model/template.ts';
import type { RecordOf, TemplateReference } from '../core/records/define-template.ts';
import { AtomicFileWriter } from './atomic-file-writer.ts';
import type { DocumentOutput, OutputRequest, Summary } from './document-stage.ts';
import { DEFAULT_THREAD_COUNT, PageWorkerPool, type PdfFile } from './page-worker-pool.ts';
import { readDocument } from './read-document.ts';

/** A PDF's path, or its bytes. */
export type PdfInput = string | URL | Uint8Array | ArrayBuffer;

export interface ConvertOptions<T extends TemplateReference = TemplateReference>
  extends Omit<Options, '$schema' | 'templates'> {
  readonly templates?: readonly T[] | undefined;
  /** Name of the PDF in the result and in messages. Defaults to the file name, or to `document.pdf`. */
  readonly name?: string;
  readonly signal?: AbortSignal;
  /** Called after each page is read. */
  readonly onProgress?: (progress: { pagesDone: number; pages: number }) => void;
  /** Maximum number of threads that read pages. Calls with the same `threads` and `limits` share a pool. */
  readonly threads?: number;
  readonly limits?: Partial<Limits>;
}

const libraryOptionsSchema = optionsSchema.extend({
  templates: createTemplateListSchema(codedTemplateSchema).optional(),
});

/** A result whose record types are inferred from the templates `T`. */
export type ResultWith<T extends TemplateReference> = Omit<Result, 'records'> & { records: RecordOf<T>[] };

export type { Summary };

/**
 * Returns the tables, outline, fields and records of `pdf`. Rejects with a `SheetliftError` if `pdf` or `options` is
 * invalid.
 */
export function convert<const T extends TemplateReference>(
  pdf: PdfInput,
  options: ConvertOptions<T> & { readonly templates: readonly T[] },
): Promise<ResultWith<T>>;
export function convert(pdf: PdfInput, options?: ConvertOptions): Promise<Result>;
export async function convert(pdf: PdfInput, options: ConvertOptions = {}): Promise<Result> {
  return (await runConversion(pdf, options, () => ({ result: true }) as const)).result;
}

/**
 * Writes the workbook to `xlsx`, the JSON result to `json` and the form's JSON Schema to `formSchema`, each if given.
 * On failure no file is written. Memory use does not grow with the PDF.
 */
export function convertToFiles(
  pdf: PdfInput,
  { xlsx, json, formSchema }: { readonly xlsx?: string; readonly json?: string; readonly formSchema?: string },
  options: ConvertOptions = {},
): Promise<Summary> {
  return AtomicFileWriter.writeFiles((fileWriter) =>
    runConversion(pdf, options, () => ({
      paths: {
        xlsx: xlsx && fileWriter.createTempPath(xlsx),
        json: json && fileWriter.createTempPath(json),
        'form-schema': formSchema && fileWriter.createTempPath(formSchema),
      },
    })),
  );
}

/** Converts `pdf` and returns the workbook's bytes, for example for an HTTP response. */
export async function convertToWorkbook(
  pdf: PdfInput,
  options: ConvertOptions = {},
): Promise<Summary & { xlsx: Uint8Array }> {
  await using tempDirectory = await mkdtempDisposable(join(tmpdir(), 'sheetlift-'));
  const xlsx = join(tempDirectory.path, 'workbook.xlsx');
  return { ...(await convertToFiles(pdf, { xlsx }, options)), xlsx: await readFile(xlsx) };
}

/** Calls `createRequest` after the page stage, so that an unreadable PDF creates no output directory. */
async function runConversion<Request extends OutputRequest>(
  pdf: PdfInput,
  { name, signal, onProgress, threads = DEFAULT_THREAD_COUNT, limits, ...options }: ConvertOptions,
  createRequest: () => Request,
): Promise<DocumentOutput<Request>> {
  const validatedOptions = parseOptions(options, 'The options', libraryOptionsSchema);
  const workerPool = getSharedWorkerPool(threads, limits);
  using input = await readDocument(workerPool, toPdfFile(pdf, name), validatedOptions, { signal, onProgress });
  return await workerPool.assemble(input, createRequest(), signal);
}

function toPdfFile(pdf: PdfInput, name: string | undefined): PdfFile {
  if (pdf instanceof URL) return toPdfFile(fileURLToPath(pdf), name);
  if (typeof pdf === 'string') return { name: name ?? basename(pdf), data: pdf };
  if (pdf instanceof ArrayBuffer) return toPdfFile(new Uint8Array(pdf), name);
  // Copy the bytes: the caller may reuse its buffer before a thread receives it, and posting a view would clone its
  // entire buffer.
  if (ArrayBuffer.isView(pdf)) return { name: name ?? 'document.pdf', data: new Uint8Array(pdf) };
  throw new TypeError('The PDF must be a path, a file URL, a Uint8Array or an ArrayBuffer.');
}

const sharedWorkerPools = new Map<string, PageWorkerPool>();

function getSharedWorkerPool(threads: number, limits: Partial<Limits> | undefined): PageWorkerPool {
  const key = [threads, limits?.seconds, limits?.megabytes].join();
  return sharedWorkerPools.getOrInsertComputed(key, () => new PageWorkerPool({ threads, limits }));
}
