import { SheetliftError } from '../../core/model/errors.ts';
import { MAX_PAGE_COUNT } from '../../core/model/limits.ts';
import { selectPages } from '../../core/model/page-selection.ts';
import type { Source } from '../../core/model/result.ts';
import type { Attempt } from './attempt.ts';
import { createSharedCounter, type ReadTask, type SerializedPage, type WorkerMessage } from './protocol.ts';
import type { Termination } from './supervised-worker.ts';

export interface ReadAttemptRequest extends Omit<ReadTask, 'kind' | 'claimedPageCount'> {
  readonly byteCount: number;
  readonly exclusive: boolean;
  onOpen(source: Source, pageNumbers: readonly number[]): void;
  onPage(page: SerializedPage): void;
}

/** Used to estimate the page count of a file that is not open yet. */
const ESTIMATED_BYTES_PER_PAGE = 20_000;
/** Cost of opening a file, as an equivalent number of pages. */
const OPEN_COST_PAGES = 2;
/** Once a page has needed OCR, each remaining page counts as this many, so that threads share even a short scan. */
const OCR_COST_PAGES = 100;

/** Applies after a file has opened once: a later termination while opening it was probably caused by another thread. */
const MAX_OPEN_RETRY_COUNT = 8;

/** One attempt to read each selected page of a file. Threads can be added and removed while it runs. */
export class ReadAttempt implements Attempt {
  readonly request: ReadAttemptRequest;
  readonly task: ReadTask;
  readonly timeoutFactor = 1;
  readonly isCancelled = false;
  readonly terminations: Termination[] = [];
  threadCount = 0;
  failure: unknown;
  #selectedPageCount: number | undefined;
  #costPerPage = 1;

  constructor(request: ReadAttemptRequest) {
    const { file, pages, pageOptions, svg } = request;
    this.request = request;
    this.task = { kind: 'read', file, pages, pageOptions, svg, claimedPageCount: createSharedCounter() };
  }

  /** True once a thread has opened the file. */
  get isShareable(): boolean {
    return this.#selectedPageCount !== undefined;
  }

  get remainingPageCount(): number {
    if (this.#selectedPageCount === undefined)
      return OPEN_COST_PAGES + Math.ceil(this.request.byteCount / ESTIMATED_BYTES_PER_PAGE);
    return this.#costPerPage * Math.max(0, this.#selectedPageCount - Atomics.load(this.task.claimedPageCount, 0));
  }

  get isFinished(): boolean {
    if (this.threadCount > 0) return false;
    const failedOpenCount = this.terminations.filter(({ page }) => page === undefined).length;
    return (
      this.failure !== undefined ||
      this.remainingPageCount === 0 ||
      failedOpenCount > (this.isShareable ? MAX_OPEN_RETRY_COUNT : 0)
    );
  }

  handleMessage(message: WorkerMessage): void {
    if (this.failure !== undefined) return;
    try {
      if (message.kind === 'failed') throw new SheetliftError(message.code, message.message);
      if (message.kind === 'recognizing') this.#costPerPage = OCR_COST_PAGES;
      if (message.kind === 'page') this.request.onPage(message.page);
      if (message.kind === 'opened') {
        const pageNumbers = selectPages(this.task.pages, message.source);
        this.#selectedPageCount = pageNumbers.length;
        this.request.onOpen(message.source, pageNumbers);
      }
    } catch (error) {
      this.fail(error);
    }
  }

  /** Records `error`. The attempt's threads stop after their current page. */
  fail(error: unknown): void {
    this.failure ??= error;
    Atomics.store(this.task.claimedPageCount, 0, MAX_PAGE_COUNT);
  }
}
