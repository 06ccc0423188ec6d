import { SheetliftError } from '../../core/model/errors.ts';
import type { Summary } from '../document-stage.ts';
import type { Attempt } from './attempt.ts';
import type { DocumentTask, WorkerMessage } from './protocol.ts';
import type { Termination } from './supervised-worker.ts';

/** The document stage gets the time limit of one page, and that again for each group of this many pages. */
const PAGES_PER_TIMEOUT = 500;

/** Heap size of a `Result` and of its copies in transit, per character of the pages' JSON. */
const RESULT_BYTES_PER_CHARACTER = 16;

/** One attempt to run the document stage in a thread. */
export class DocumentAttempt implements Attempt {
  readonly task: DocumentTask;
  readonly request: Attempt['request'];
  readonly timeoutFactor: number;
  readonly remainingPageCount: number;
  readonly terminations: Termination[] = [];
  readonly isShareable = false;
  threadCount = 0;
  failure: unknown;
  isCancelled = false;
  output: Summary | undefined;

  constructor(task: DocumentTask, exclusive: boolean) {
    const { entries, characterCount } = task.input.pages;
    this.task = task;
    this.request = { exclusive, byteCount: characterCount * (task.request.result ? RESULT_BYTES_PER_CHARACTER : 1) };
    this.timeoutFactor = 1 + entries.size / PAGES_PER_TIMEOUT;
    this.remainingPageCount = entries.size;
  }

  get isFinished(): boolean {
    const hasOutcome = this.output !== undefined || this.failure !== undefined || this.terminations.length > 0;
    return hasOutcome && this.threadCount === 0;
  }

  handleMessage(message: WorkerMessage): void {
    if (message.kind === 'assembled') this.output = message.output;
    if (message.kind !== 'thrown') return;
    const { error, properties } = message;
    const prototype = properties.name === 'SheetliftError' ? SheetliftError.prototype : Object.getPrototypeOf(error);
    this.failure ??= Object.assign(Object.setPrototypeOf(error, prototype), properties);
  }

  /** Records `error`. The attempt's thread is terminated, since the stage has no point at which it could stop. */
  fail(error: unknown): void {
    this.failure ??= error;
    this.isCancelled = true;
  }
}
