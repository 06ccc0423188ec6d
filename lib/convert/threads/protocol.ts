import type { ErrorCode } from '../../core/model/errors.ts';
import type { Fingerprint } from '../../core/model/fingerprint.ts';
import type { PageOptions } from '../../core/model/page-options.ts';
import type { PageSelection } from '../../core/model/page-selection.ts';
import type { Source } from '../../core/model/result.ts';
import type { DocumentInput, OutputRequest, Summary } from '../document-stage.ts';

export interface PdfFile {
  /** Name of the file in the result and in messages. */
  readonly name: string;
  /** The file's path or bytes. */
  readonly data: string | Uint8Array;
  readonly password?: string | undefined;
}

/** The page stage's output for one page. */
export interface SerializedPage {
  readonly number: number;
  /** The `Page` as JSON. A string is faster to post between threads than objects, and can be spooled as is. */
  readonly json: string;
  readonly fingerprint: Fingerprint;
  readonly svg?: string;
  /** Set on the placeholder of a page that was skipped under `PageOptions.defersOcr`. */
  readonly needsOcr?: true;
}

/** An integer in shared memory. */
export type SharedCounter = Int32Array<SharedArrayBuffer>;

export const createSharedCounter = (): SharedCounter =>
  new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

export interface ReadTask {
  readonly kind: 'read';
  readonly file: PdfFile;
  readonly pages: PageSelection;
  readonly pageOptions: PageOptions;
  /** Whether to render an SVG of each page. */
  readonly svg: boolean;
  /**
   * Threads that share the task increment this atomically to claim the next page, and so never wait for the main
   * thread.
   */
  readonly claimedPageCount: SharedCounter;
}

export interface DocumentTask {
  readonly kind: 'document';
  readonly input: DocumentInput;
  readonly request: OutputRequest;
}

export type Task = ReadTask | DocumentTask;

/**
 * Messages that a worker posts. For a read task: `opened`, one `page` per page, then `done`; or `failed` at any point.
 * For a document task: `assembled` or `thrown`, then `done`.
 */
export type WorkerMessage =
  | { readonly kind: 'opened'; readonly source: Source }
  // The worker starts to read its current page by OCR.
  | { readonly kind: 'recognizing' }
  | { readonly kind: 'page'; readonly page: SerializedPage }
  | { readonly kind: 'failed'; readonly code: ErrorCode; readonly message: string }
  | { readonly kind: 'assembled'; readonly output: Summary }
  // Posting an error drops its class and its own properties, such as `code`.
  | { readonly kind: 'thrown'; readonly error: Error; readonly properties: Partial<Error> }
  | { readonly kind: 'done' };

/** Value of a worker's current-page counter while it reads no page. */
export const NO_PAGE = 0;
