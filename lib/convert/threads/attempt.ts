import type { Task, WorkerMessage } from './protocol.ts';
import type { Termination } from './supervised-worker.ts';

/** One run of a task, to which the scheduler assigns threads until it `isFinished`. */
export interface Attempt {
  readonly task: Task;
  readonly request: {
    /** Memory that each thread needs for the input, in addition to the memory limit. */
    readonly byteCount: number;
    /** If true, no other attempt runs concurrently, so that all memory growth is attributable to this one. */
    readonly exclusive: boolean;
  };
  /** Multiplies the time limit between two messages of a thread. */
  readonly timeoutFactor: number;
  /** Worker terminations during this attempt, in order. */
  readonly terminations: Termination[];
  /** Number of threads assigned to this attempt. */
  threadCount: number;
  readonly failure: unknown;
  /** Whether more than one thread can be assigned. */
  readonly isShareable: boolean;
  /** The remaining work, as an equivalent number of pages to read. */
  readonly remainingPageCount: number;
  readonly isFinished: boolean;
  /** If true, the attempt's running thread must be terminated. */
  readonly isCancelled: boolean;
  handleMessage(message: WorkerMessage): void;
  fail(error: unknown): void;
}
