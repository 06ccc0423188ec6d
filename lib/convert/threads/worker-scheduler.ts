import { type Limits, MAX_FILE_BYTES } from '../../core/model/limits.ts';
import type { Attempt } from './attempt.ts';
import { SupervisedWorker } from './supervised-worker.ts';

const BYTES_PER_MB = 1024 * 1024;

/** Memory growth that is tolerated for each additional busy thread. */
const BYTES_PER_BUSY_THREAD = 256 * BYTES_PER_MB;

/** A new thread must load and warm up pdf.js, so it starts only with this many pending pages per existing thread. */
const MIN_PENDING_PAGES_PER_THREAD = 40;

/**
 * An additional thread on a file opens it and parses its fonts again, so it is assigned only with this many remaining
 * pages per thread.
 */
const MIN_PAGES_PER_THREAD_TO_SHARE = 12;

/** Files are queued on a thread up to this many pages, to keep it busy while the main thread writes a workbook. */
const MAX_QUEUED_PAGE_COUNT = 24;

/** Bounds the number of attempts that scheduling considers, however many files are waiting. */
const MAX_ADMITTED_ATTEMPTS_PER_THREAD = 16;

/** Assigns a thread to each file, and idle threads to the file with the most remaining pages per thread. */
export class WorkerScheduler {
  readonly #maxThreadCount: number;
  readonly #limits: Limits;
  readonly #threads = new Set<SupervisedWorker>();
  /** Maps each attempt to its completion callback, in arrival order. */
  readonly #admittedAttempts = new Map<Attempt, () => void>();
  readonly #waitingAttempts = new Map<Attempt, () => void>();

  constructor(maxThreadCount: number, limits: Limits) {
    this.#maxThreadCount = maxThreadCount;
    this.#limits = limits;
  }

  /** Starts the first thread, so that it loads concurrently with the caller's other work. */
  warmUp(): void {
    if (this.#threads.size === 0) this.#startThread();
  }

  async run(attempt: Attempt): Promise<void> {
    await new Promise<void>((resolve) => {
      (hasPriority(attempt) ? this.#admittedAttempts : this.#waitingAttempts).set(attempt, resolve);
      this.#dispatch();
    });
    if (attempt.failure !== undefined) throw attempt.failure;
  }

  async close(): Promise<void> {
    const closedError = new Error('The page worker pool was closed.');
    for (const attempt of [...this.#admittedAttempts.keys(), ...this.#waitingAttempts.keys()])
      attempt.fail(closedError);
    await Promise.all([...this.#threads].map((thread) => thread.close()));
  }

  /** Terminates idle threads to free their memory. */
  async releaseIdleThreads(): Promise<void> {
    const idle = [...this.#threads].filter(({ tasks }) => tasks.length === 0);
    for (const thread of idle) this.#threads.delete(thread);
    await Promise.all(idle.map((thread) => thread.close()));
  }

  #updateAdmittedAttempts(): void {
    for (const [attempt, resolve] of this.#admittedAttempts) {
      if (!attempt.isFinished) continue;
      this.#admittedAttempts.delete(attempt);
      resolve();
    }
    for (const [attempt, resolve] of this.#waitingAttempts) {
      if (this.#admittedAttempts.size >= this.#maxThreadCount * MAX_ADMITTED_ATTEMPTS_PER_THREAD) return;
      this.#waitingAttempts.delete(attempt);
      if (attempt.isFinished) resolve();
      else this.#admittedAttempts.set(attempt, resolve);
    }
  }

  #dispatch(): void {
    this.#updateAdmittedAttempts();
    const attempts = this.#getRunnableAttempts();
    for (const attempt of attempts.filter(({ threadCount }) => threadCount === 0)) {
      const thread = this.#acquireIdleThread(attempts) ?? this.#findThreadWithCapacity(attempts);
      if (!thread) return;
      this.#assign(attempt, thread);
    }
    for (let attempt = findAttemptToShare(attempts); attempt; attempt = findAttemptToShare(attempts)) {
      const thread = this.#acquireIdleThread(attempts);
      if (!thread) return;
      this.#assign(attempt, thread);
    }
  }

  /** An exclusive attempt waits for the running attempts, and all others wait for it. */
  #getRunnableAttempts(): Attempt[] {
    const attempts = [...this.#admittedAttempts.keys()].sort((a, b) => +hasPriority(b) - +hasPriority(a));
    const exclusiveAttempt = attempts.find(({ request }) => request.exclusive);
    if (!exclusiveAttempt) return attempts;
    return attempts.some(({ threadCount }) => threadCount > 0) ? [] : [exclusiveAttempt];
  }

  #acquireIdleThread(attempts: readonly Attempt[]): SupervisedWorker | undefined {
    const idle = [...this.#threads].find(({ tasks }) => tasks.length === 0);
    const { size } = this.#threads;
    return (
      idle ??
      (size < this.#maxThreadCount && countRemainingPages(attempts) >= size * MIN_PENDING_PAGES_PER_THREAD
        ? this.#startThread()
        : idle)
    );
  }

  #findThreadWithCapacity(attempts: readonly Attempt[]): SupervisedWorker | undefined {
    const getBacklog = ({ tasks }: SupervisedWorker): number =>
      countRemainingPages(attempts.filter(({ task }) => tasks.includes(task)));
    const [leastBusy] = [...this.#threads].sort((a, b) => getBacklog(a) - getBacklog(b));
    return leastBusy && getBacklog(leastBusy) < MAX_QUEUED_PAGE_COUNT ? leastBusy : undefined;
  }

  #startThread(): SupervisedWorker {
    const thread: SupervisedWorker = new SupervisedWorker(this.#limits.megabytes, () => this.#threads.delete(thread));
    this.#threads.add(thread);
    return thread;
  }

  #assign(attempt: Attempt, thread: SupervisedWorker): void {
    attempt.threadCount++;
    thread.assign({
      task: attempt.task,
      timeoutSeconds: this.#limits.seconds * attempt.timeoutFactor,
      isCancelled: () => attempt.isCancelled,
      getMemoryLimit: () => this.#getMemoryLimit(),
      onMessage: (message) => {
        attempt.handleMessage(message);
        if (message.kind === 'done' || message.kind === 'failed') attempt.threadCount--;
        if (message.kind !== 'page') this.#dispatch();
      },
      onWorkerExit: (termination) => {
        if (termination) attempt.terminations.push(termination);
        attempt.threadCount--;
        this.#dispatch();
      },
    });
  }

  #getMemoryLimit(): number {
    const busyThreadCount = [...this.#threads].filter(({ tasks }) => tasks.length > 0).length;
    const fileBytes = [...this.#admittedAttempts.keys()].reduce(
      (sum, { request, threadCount }) => sum + request.byteCount * threadCount,
      0,
    );
    return this.#limits.megabytes * BYTES_PER_MB + (busyThreadCount - 1) * BYTES_PER_BUSY_THREAD + fileBytes;
  }
}

/** The document stage runs before further files are read, since it releases the pages of its document. */
const hasPriority = ({ task }: Attempt): boolean => task.kind === 'document';

const countRemainingPages = (attempts: readonly Attempt[]): number =>
  attempts.reduce((sum, { remainingPageCount }) => sum + remainingPageCount, 0);

function findAttemptToShare(attempts: readonly Attempt[]): Attempt | undefined {
  const getPagesPerThread = ({ remainingPageCount, threadCount }: Attempt): number => remainingPageCount / threadCount;
  // Each thread keeps a copy of the whole file in memory.
  const fitsAnotherFileCopy = ({ request, threadCount }: Attempt): boolean =>
    request.byteCount * (threadCount + 1) <= MAX_FILE_BYTES;
  return attempts
    .filter(
      (attempt) =>
        attempt.isShareable &&
        fitsAnotherFileCopy(attempt) &&
        getPagesPerThread(attempt) >= MIN_PAGES_PER_THREAD_TO_SHARE,
    )
    .sort((a, b) => getPagesPerThread(b) - getPagesPerThread(a))[0];
}
