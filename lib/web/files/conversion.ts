import { batch, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { assertFileSize } from '../../core/model/limits.ts';
import type { Options } from '../../core/model/options.ts';
import type { Overrides } from '../../core/model/overrides.ts';
import type { JobResponse } from '../../jobs/api/schemas.ts';
import { History } from '../corrections/history.ts';
import type { ErrorInfo } from '../messages/errors.ts';
import { ViewState } from '../review/view-state.ts';
import { fetchJob, fetchOutput, type OutputFormat } from '../service/api.ts';
import { type Progress, runJob } from '../service/run-job.ts';
import { getBaseName } from './file-names.ts';

/** High enough to keep the workers busy, and low enough that status polling stays within the API's rate limit. */
const MAX_CONCURRENT_JOBS = 4;

const runWithConcurrencyLimit = pLimit(MAX_CONCURRENT_JOBS);

/** A job in state `done`, and the options that it ran with. */
export interface CompletedJob {
  readonly job: JobResponse;
  readonly options: Options;
  /** When the job completed, in milliseconds since the epoch. */
  readonly time: number;
  /** True if the service no longer has the job, after its retention period or a restart of `sheetlift serve`. */
  readonly isExpired?: boolean;
}

let lastConversionId = 0;

/** A file and all state that belongs to it. If a job fails, `completedJob` keeps the previous result. */
export class Conversion {
  readonly id = ++lastConversionId;
  readonly file: File;
  /** The name that is unique in the file list. It includes the directories of a dropped file. */
  readonly path: string;
  readonly view = new ViewState();
  /** The options of the most recent job. */
  readonly options = signal<Options>({});
  /** Defined while a job runs. */
  readonly progress = signal<Progress>();
  readonly error = signal<ErrorInfo>();
  readonly completedJob = signal<CompletedJob>();
  readonly history = new History<Overrides | undefined>();
  #abortController?: AbortController;
  #currentRun?: Promise<void>;

  constructor(file: File, path: string) {
    this.file = file;
    this.path = path;
  }

  /** Starts a job that replaces the running one, if any. Never rejects: a failure sets `error`. */
  run(options = this.options.value): Promise<void> {
    if (options.overrides !== this.overrides) this.history.record(this.overrides);
    return this.#start(options);
  }

  /** The corrections of the most recent job. */
  get overrides(): Overrides | undefined {
    return this.options.value.overrides;
  }

  setOverrides(overrides: Overrides | undefined): Promise<void> {
    return this.run({ ...this.options.value, overrides });
  }

  /** Runs the file with its previous or next corrections, if there are any. */
  stepHistory(direction: 'undo' | 'redo'): void {
    if (!(direction === 'undo' ? this.history.canUndo : this.history.canRedo)) return;
    void this.#start({ ...this.options.value, overrides: this.history.step(direction, this.overrides) });
  }

  #start(options: Options): Promise<void> {
    batch(() => {
      this.abort();
      this.options.value = options;
      this.#setState({ step: 'waiting' });
    });
    this.#abortController = new AbortController();
    this.#currentRun = this.#convert(options, this.#abortController.signal);
    return this.#currentRun;
  }

  abort(): void {
    this.#abortController?.abort();
    this.progress.value = undefined;
  }

  async waitUntilIdle(): Promise<void> {
    while (this.progress.value) await this.#currentRun;
  }

  /** Returns the current result. If a job is running, waits for it, and throws its error if it fails. */
  async waitForResult(): Promise<CompletedJob> {
    const wasRunning = this.progress.value !== undefined;
    await this.waitUntilIdle();
    const [completedJob, error] = [this.completedJob.value, this.error.value];
    if (completedJob && !(wasRunning && error)) return completedJob;
    throw error ?? new Error(`${this.path} has no result.`);
  }

  /** Downloads the output of `job`, which must be one of this file's jobs. */
  fetchOutput(job: JobResponse, format: OutputFormat): Promise<Blob> {
    return fetchOutput(job.id, format).catch((error) => {
      this.#markIfExpired(job, error);
      throw error;
    });
  }

  /** Asks the service whether it still has the result. Returns true if the result has expired. */
  async checkExpiry(): Promise<boolean> {
    const job = this.completedJob.value?.job;
    if (job) await fetchJob(job.id).catch((error) => this.#markIfExpired(job, error));
    return this.completedJob.value?.isExpired === true;
  }

  #markIfExpired(job: JobResponse, { code }: ErrorInfo): void {
    const completedJob = this.completedJob.value;
    if (code === 'not-found' && completedJob?.job === job)
      this.completedJob.value = { ...completedJob, isExpired: true };
  }

  async #convert(options: Options, signal: AbortSignal): Promise<void> {
    const { file, path } = this;
    const onProgress = (progress: Progress): void => {
      signal.throwIfAborted();
      this.#setState(progress);
    };
    try {
      assertFileSize(path, file.size);
      const job = await runWithConcurrencyLimit(runJob, {
        file,
        filename: getBaseName(path),
        options,
        signal,
        onProgress,
      });
      signal.throwIfAborted();
      batch(() => {
        this.completedJob.value = { job, options, time: Date.now() };
        this.#setState(undefined);
      });
    } catch (error) {
      if (!signal.aborted) this.#setState(undefined, error as ErrorInfo);
    }
  }

  #setState(progress: Progress | undefined, error?: ErrorInfo): void {
    batch(() => {
      this.progress.value = progress;
      this.error.value = error;
    });
  }
}
