import type { PageWorkerPool } from '../convert/page-worker-pool.ts';
import type { Fingerprint } from '../core/model/fingerprint.ts';
import type { Batch, Job, JobRun, Task, Upload } from './job.ts';
import type { Outcome, Status } from './status.ts';

export interface StoredObject {
  readonly etag: string;
  readonly size: number;
  /** The `stamp` of the run that wrote the object. */
  readonly stamp?: string;
}

export type ObjectContent = string | { readonly path: string };

export interface PutOptions {
  readonly mediaType?: string;
  readonly disposition?: string;
  readonly stamp?: string;
  readonly expires?: boolean;
  /** Write only if the existing object has this ETag or, with `null`, only if no object exists. */
  readonly expectedEtag?: string | null;
}

export interface Bucket {
  head(key: string): Promise<StoredObject | undefined>;
  read(key: string): Promise<Uint8Array | undefined>;
  /** Downloads the object to `path`. Returns false if it does not exist or does not match `etag`. */
  download(key: string, path: string, etag?: string): Promise<boolean>;
  /** Returns false if the object does not match `options.expectedEtag`. */
  put(key: string, content: ObjectContent, options?: PutOptions): Promise<boolean>;
  /** Returns false if the object does not match `etag`. */
  remove(key: string, etag?: string): Promise<boolean>;
}

/** Creates short-lived presigned URLs, which require no credentials. */
export interface UrlSigner {
  signDownloadUrl(key: string): Promise<string>;
  signUploadForm(key: string, maxBytes: number): Promise<{ url: string; fields: Record<string, string> }>;
}

/** Each update is atomic. It returns the updated record, or undefined if the record no longer belongs to `run`. */
export interface JobStore {
  get(output: string): Promise<Job | undefined>;
  create(job: Omit<Job, 'batches'>): Promise<void>;
  /** Supersedes an older run, or starts a queued job. Changes nothing if `run` has already started. */
  start(run: JobRun, upload: Upload, name: string): Promise<Job | undefined>;
  setPageCount(run: JobRun, pageCount: number): Promise<Job | undefined>;
  addBatch(run: JobRun, batch: Batch): Promise<Job | undefined>;
  removeBatches(run: JobRun, batches: readonly Batch[]): Promise<Job | undefined>;
  /** Sets `outcome` unless the record already has one. */
  setOutcomeOnce(run: JobRun, outcome: Outcome): Promise<Job | undefined>;
  markClosed(run: JobRun): Promise<Job | undefined>;
}

export interface StoredFingerprint {
  readonly page: number;
  /** Undefined if it was too large to store, or is invalid. It is then computed again from its page. */
  readonly fingerprint: Fingerprint | undefined;
}

export interface FingerprintStore {
  put(batch: Batch, fingerprints: readonly Fingerprint[]): Promise<void>;
  /** Returns the unexpired fingerprints of `batch`, ordered by page number, or none if it has another version. */
  get(batch: Batch): Promise<StoredFingerprint[]>;
}

export interface TaskQueue {
  send(tasks: readonly Task[], delaySeconds?: number): Promise<void>;
}

export interface DeliveryCounts {
  /** The receives, other than a message's first, that reached a worker. */
  readonly retryCount: number;
  readonly deadLetterCount: number;
}

/** Counts the deliveries of a task, over all messages that contain it. */
export interface DeliveryCounter {
  /** Atomically increments the count `name`, and returns the updated counts. */
  increment(task: Task, name: keyof DeliveryCounts): Promise<DeliveryCounts>;
}

export interface JobPorts {
  readonly work: Bucket;
  readonly output: Bucket;
  readonly jobs: JobStore;
  readonly queue: TaskQueue;
  readonly deliveries: DeliveryCounter;
  onJobEnded(status: Status): void;
}

/** The resources of one invocation of a function that reads PDFs. */
export interface InvocationContext {
  readonly workerPool: PageWorkerPool;
  /** A directory for the exclusive use of this invocation. */
  readonly tempDirectory: string;
  /** Returns the time until the platform terminates the function, in milliseconds. */
  getRemainingTimeMs(): number;
}

export interface WorkerPorts extends JobPorts, InvocationContext {
  readonly input: Bucket;
  readonly fingerprints: FingerprintStore;
}
