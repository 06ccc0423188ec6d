import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { SheetliftError } from '../core/model/errors.ts';
import { assertFileSize, DEFAULT_LIMITS, type Limits } from '../core/model/limits.ts';
import type { PageOptions } from '../core/model/page-options.ts';
import type { PageSelection } from '../core/model/page-selection.ts';
import type { Source } from '../core/model/result.ts';
import { type DocumentInput, type DocumentOutput, type OutputRequest, runDocumentStage } from './document-stage.ts';
import type { Attempt } from './threads/attempt.ts';
import { DocumentAttempt } from './threads/document-attempt.ts';
import type { PdfFile, SerializedPage } from './threads/protocol.ts';
import { ReadAttempt, type ReadAttemptRequest } from './threads/read-attempt.ts';
import { createFailedPage } from './threads/serialize-page.ts';
import type { Termination } from './threads/supervised-worker.ts';
import { WorkerScheduler } from './threads/worker-scheduler.ts';

export type { Limits, PdfFile, SerializedPage };

export interface ReadRequest {
  readonly pages?: PageSelection;
  readonly pageOptions?: PageOptions;
  /** Whether to render an SVG of the elements detected on each page. */
  readonly svg?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called once for each selected page, in any order. */
  onPage(page: SerializedPage): void;
  /** Called after each page. `pages` is the number of selected pages. */
  readonly onProgress?: ((progress: { pagesDone: number; pages: number }) => void) | undefined;
}

/** A worker uses about 150 MB. With more than four, the main thread, which assembles and writes, is the bottleneck. */
export const DEFAULT_THREAD_COUNT = Math.min(availableParallelism(), 4);

/**
 * After reading this many pages, idle workers are terminated: assembly needs their memory more than the next file needs
 * a warm start.
 */
const MIN_LONG_DOCUMENT_PAGE_COUNT = 1000;

/**
 * Up to this many characters of page JSON (about 40 dense pages), the document stage runs on the calling thread: it
 * takes less time than loading its code into a worker.
 */
const MAX_UNSUPERVISED_CHARACTERS = 1_000_000;

/**
 * Runs both stages in supervised worker threads. Exceeding the time or memory limit fails only the page or the document
 * that does so.
 */
export class PageWorkerPool {
  readonly #limits: Limits;
  readonly #scheduler: WorkerScheduler;

  /** Threads start on demand, and idle threads do not keep the process alive. */
  constructor({ threads = 1, limits }: { threads?: number; limits?: Partial<Limits> } = {}) {
    const { seconds = DEFAULT_LIMITS.seconds, megabytes = DEFAULT_LIMITS.megabytes } = limits ?? {};
    if (!(threads >= 1 && seconds > 0 && megabytes > 0)) {
      throw new SheetliftError('bad-options', 'The options: threads and limits must be numbers above zero.');
    }
    this.#limits = { seconds, megabytes };
    this.#scheduler = new WorkerScheduler(threads, this.#limits);
  }

  warmUp(): void {
    this.#scheduler.warmUp();
  }

  inspect(file: PdfFile): Promise<Source> {
    return this.read(file, { pages: [], onPage: () => {} });
  }

  async read(
    file: PdfFile,
    { pages, pageOptions = {}, svg = false, signal, onPage, onProgress }: ReadRequest,
  ): Promise<Source> {
    let source: Source | undefined;
    let selectedPageCount = 0;
    const unreadPageNumbers = new Set<number>();
    const request: ReadAttemptRequest = {
      ...measureFile(file),
      pages,
      pageOptions,
      svg,
      exclusive: false,
      onOpen: (openedSource, pageNumbers) => {
        if (source) return assertUnchanged(source, openedSource);
        source = openedSource;
        for (const number of pageNumbers) unreadPageNumbers.add(number);
        selectedPageCount = pageNumbers.length;
      },
      onPage: (page) => {
        if (!unreadPageNumbers.delete(page.number)) return;
        onPage(page);
        onProgress?.({ pagesDone: selectedPageCount - unreadPageNumbers.size, pages: selectedPageCount });
      },
    };
    assertFileSize(file.name, request.byteCount);

    // Memory is measured per process, so another thread may have caused the excess. Work terminated for memory is
    // retried once, exclusively.
    let terminations = await this.#runReadAttempt(request, signal);
    if (!source && terminations[0]?.cause === 'memory')
      terminations = await this.#runReadAttempt({ ...request, exclusive: true }, signal);
    if (!source) throw this.#createOpenError(file, terminations[0]);

    for (const number of unreadPageNumbers) {
      const timeoutTermination = terminations.find(({ page, cause }) => page === number && cause === 'time');
      const [termination] = timeoutTermination
        ? [timeoutTermination]
        : await this.#runReadAttempt({ ...request, pages: [number], exclusive: true }, signal);
      if (termination && termination.page === undefined) throw this.#createOpenError(file, termination);
      if (termination) request.onPage(this.#createTerminatedPage(termination, number));
    }
    if (selectedPageCount >= MIN_LONG_DOCUMENT_PAGE_COUNT) await this.#scheduler.releaseIdleThreads();
    return source;
  }

  /**
   * Runs the document stage. When the promise settles, no thread accesses `input` or writes to `request.paths` any
   * more.
   */
  async assemble<Request extends OutputRequest>(
    input: DocumentInput,
    request: Request,
    signal?: AbortSignal,
  ): Promise<DocumentOutput<Request>> {
    signal?.throwIfAborted();
    if (input.pages.characterCount <= MAX_UNSUPERVISED_CHARACTERS || hasParseFunction(input.options))
      return runDocumentStage(input, request);

    let attempt = new DocumentAttempt({ kind: 'document', input, request }, false);
    let [termination] = await this.#runAttempt(attempt, signal);
    if (termination?.cause === 'memory') {
      attempt = new DocumentAttempt(attempt.task, true);
      [termination] = await this.#runAttempt(attempt, signal);
    }
    if (!termination) return attempt.output as DocumentOutput<Request>;
    if (termination.cause instanceof Error) throw termination.cause;
    const exceededLimit = this.#describeExceededLimit(termination.cause, attempt.timeoutFactor);
    throw new SheetliftError(
      'resource-limit',
      `Assembling ${input.source.name} takes ${exceededLimit}. Convert fewer pages at a time, with the option "pages".`,
    );
  }

  close(): Promise<void> {
    return this.#scheduler.close();
  }

  #runReadAttempt(request: ReadAttemptRequest, signal: AbortSignal | undefined): Promise<Termination[]> {
    return this.#runAttempt(new ReadAttempt(request), signal);
  }

  async #runAttempt(attempt: Attempt, signal: AbortSignal | undefined): Promise<Termination[]> {
    signal?.throwIfAborted();
    await new Promise((resolve, reject) => {
      const abort = (): void => {
        attempt.fail(signal?.reason);
        // A cancelled attempt rejects when its thread has exited, so that the caller can delete its files.
        if (!attempt.isCancelled || attempt.threadCount === 0) reject(signal?.reason);
      };
      signal?.addEventListener('abort', abort);
      this.#scheduler
        .run(attempt)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', abort));
    });
    return attempt.terminations;
  }

  #createTerminatedPage({ cause }: Termination, number: number): SerializedPage {
    return cause instanceof Error
      ? createFailedPage(number, 'internal', `sheetlift failed on it (${cause})`)
      : createFailedPage(number, 'resource-limit', `reading it takes ${this.#describeExceededLimit(cause)}`);
  }

  #createOpenError({ name }: PdfFile, termination: Termination | undefined): unknown {
    if (typeof termination?.cause !== 'string') return termination?.cause;
    return new SheetliftError(
      'resource-limit',
      `Opening ${name} takes ${this.#describeExceededLimit(termination.cause)}. Print it to a new PDF, or split it.`,
    );
  }

  #describeExceededLimit(cause: 'time' | 'memory', timeoutFactor = 1): string {
    const { seconds, megabytes } = this.#limits;
    return cause === 'time'
      ? `more than ${Number((seconds * timeoutFactor).toFixed(2))} seconds`
      : `more than ${megabytes} MB of memory`;
  }
}

/** Returns true if a template has a `parse` function, which cannot be posted to a thread. */
const hasParseFunction = ({ templates = [] }: DocumentInput['options']): boolean =>
  templates.some(
    (template) => typeof template === 'object' && Object.values(template.fields).some(({ parse }) => parse),
  );

function measureFile(file: PdfFile): Pick<ReadAttemptRequest, 'file' | 'byteCount'> {
  if (typeof file.data !== 'string') return { file, byteCount: file.data.length };
  accessSync(file.data, constants.R_OK);
  const stats = statSync(file.data);
  // A pipe can be read only once, and each thread needs the bytes.
  return stats.isFile() ? { file, byteCount: stats.size } : measureFile({ ...file, data: readFileSync(file.data) });
}

function assertUnchanged(original: Source, reopened: Source): void {
  if (original.sha256 === reopened.sha256) return;
  throw new SheetliftError('damaged', `${original.name} changed while it was read. Convert it again.`);
}
