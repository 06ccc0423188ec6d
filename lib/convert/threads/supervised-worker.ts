import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { OCR_TIMEOUT_FACTOR } from '../../core/model/limits.ts';
import { createSharedCounter, NO_PAGE, type Task, type WorkerMessage } from './protocol.ts';

/** Why a worker was terminated during a task. */
export interface Termination {
  readonly cause: 'time' | 'memory' | Error;
  /** Number of the page being read. Undefined if the worker was opening the file or running the document stage. */
  readonly page: number | undefined;
}

export interface Assignment {
  readonly task: Task;
  /** Timeout between two messages of the worker. */
  readonly timeoutSeconds: number;
  /** Returns the number of bytes by which the process may grow during the task. */
  getMemoryLimit(): number;
  isCancelled(): boolean;
  onMessage(message: WorkerMessage): void;
  /** Called when the worker has exited. Only the running task receives `termination`; queued tasks do not. */
  onWorkerExit(termination?: Termination): void;
}

/** A decompression bomb allocates about 25 MB per interval. */
const WATCHDOG_INTERVAL_MS = 25;

/** The page stage allocates many short-lived objects. With a large young generation, few survive to be copied. */
const YOUNG_GENERATION_MB = 48;

/**
 * V8 lets a heap grow to four times its live size between collections if its limit is 2 GB or more, and otherwise to
 * less than twice.
 */
const MIN_OLD_GENERATION_MB = 1536;
/** The heap limit as a multiple of the memory limit, so that the watchdog terminates a worker before V8 does. */
const OLD_GENERATION_RATIO = 1.5;

/**
 * A worker thread that runs tasks sequentially, and is terminated if one exceeds the time or memory limit. Memory is
 * measured for the whole process, since pdf.js's buffers are outside the heap that `resourceLimits` bounds.
 */
export class SupervisedWorker {
  readonly #currentPage = createSharedCounter();
  readonly #worker: Worker;
  readonly #queue: Assignment[] = [];
  #watchdogTimer: NodeJS.Timeout | undefined;
  /** Counts timer ticks instead of wall-clock time, so that suspending the process causes no timeout. */
  #ticksSinceMessage = 0;
  #isRecognizing = false;
  #minRssBytes = Infinity;
  #terminated: { readonly assignment: Assignment | undefined; readonly termination: Termination } | undefined;

  constructor(memoryLimitMb: number, onExit: () => void) {
    this.#worker = new Worker(createRequire(import.meta.url).resolve('#reader-thread'), {
      workerData: this.#currentPage,
      // Inherit only the profiler flags, not the process's loaders and preloads.
      execArgv: process.execArgv.filter((flag) => /^--cpu-prof($|-.*=)/.test(flag)),
      resourceLimits: {
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
        maxOldGenerationSizeMb: Math.max(MIN_OLD_GENERATION_MB, memoryLimitMb * OLD_GENERATION_RATIO),
      },
    })
      .on('message', (message: WorkerMessage) => this.#handleMessage(message))
      .on('error', (error: NodeJS.ErrnoException) => {
        this.#terminate(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'memory' : error);
      })
      .on('exit', () => {
        clearInterval(this.#watchdogTimer);
        this.#terminate(new Error('The reader thread ended.'));
        onExit();
        for (const assignment of this.#queue.splice(0)) {
          assignment.onWorkerExit(
            assignment === this.#terminated?.assignment ? this.#terminated.termination : undefined,
          );
        }
      });
    this.#worker.unref();
  }

  get tasks(): Task[] {
    return this.#queue.map(({ task }) => task);
  }

  assign(assignment: Assignment): void {
    this.#worker.postMessage(assignment.task);
    if (this.#queue.push(assignment) > 1) return;
    this.#worker.ref();
    this.#watchdogTimer = setInterval(() => this.#checkLimits(), WATCHDOG_INTERVAL_MS);
  }

  async close(): Promise<void> {
    this.#worker.ref();
    await this.#worker.terminate();
  }

  #handleMessage(message: WorkerMessage): void {
    const [currentAssignment] = this.#queue;
    this.#ticksSinceMessage = 0;
    this.#isRecognizing = message.kind === 'recognizing';
    if (message.kind === 'done' || message.kind === 'failed') this.#finishTask();
    currentAssignment?.onMessage(message);
  }

  #finishTask(): void {
    this.#queue.shift();
    this.#minRssBytes = Infinity;
    if (this.#queue.length > 0 || this.#terminated) return;
    clearInterval(this.#watchdogTimer);
    this.#worker.unref();
  }

  #checkLimits(): void {
    const [currentAssignment] = this.#queue;
    if (!currentAssignment) return;
    const rssBytes = process.memoryUsage.rss();
    this.#minRssBytes = Math.min(this.#minRssBytes, rssBytes);
    const timeoutMs = currentAssignment.timeoutSeconds * 1000 * (this.#isRecognizing ? OCR_TIMEOUT_FACTOR : 1);
    if (currentAssignment.isCancelled()) this.#terminate(new Error('The task was cancelled.'));
    else if (rssBytes - this.#minRssBytes > currentAssignment.getMemoryLimit()) this.#terminate('memory');
    else if (++this.#ticksSinceMessage * WATCHDOG_INTERVAL_MS > timeoutMs) this.#terminate('time');
  }

  #terminate(cause: Termination['cause']): void {
    if (this.#terminated) return;
    const page = Atomics.load(this.#currentPage, 0);
    this.#terminated = {
      assignment: this.#queue[0],
      termination: { cause, page: page === NO_PAGE ? undefined : page },
    };
    void this.#worker.terminate();
  }
}
