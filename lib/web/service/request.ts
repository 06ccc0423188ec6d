import type { ErrorResponse } from '../../jobs/api/schemas.ts';

/** Longer than the HTTP API's own timeout of 30 seconds. */
export const REQUEST_TIMEOUT_MS = 35_000;
/** How long `retryTransientErrors` retries while the browser is online. */
const RETRY_TIMEOUT_MS = 60_000;
const RETRY_INTERVAL_MS = 2000;

/** An error that the service returned for a request or a document, or a failure to send the request. */
export class ApiError extends Error {
  readonly code: string;
  /** True if the same request may succeed later. */
  readonly isTransient: boolean;

  constructor({ code, message }: { code: string; message: string }, isTransient = false) {
    super(message);
    this.code = code;
    this.isTransient = isTransient;
  }
}

/**
 * Rethrows `error` with the code `unreachable`. Also used for dynamic imports, which fail if the service has stopped.
 */
export function throwUnreachable({ message }: Error): never {
  throw new ApiError({ code: 'unreachable', message }, true);
}

export const waitMs = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Throws an `ApiError` for an error status, or if the response headers do not arrive within `timeoutMs`. */
export async function sendRequest(
  url: string,
  request: RequestInit = {},
  timeoutMs = REQUEST_TIMEOUT_MS,
): Promise<Response> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  const signal = request.signal ? AbortSignal.any([request.signal, timeout.signal]) : timeout.signal;
  const response = await fetch(url, { ...request, signal })
    .catch(throwUnreachable)
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const { status, statusText } = response;
  const reply: Partial<ErrorResponse> = await response.json().catch(() => ({}));
  const error = reply.error ?? { code: 'internal', message: `HTTP ${status} ${statusText}` };
  throw new ApiError(error, status === 429 || status >= 500);
}

export const postJson = (url: string, value: unknown, signal?: AbortSignal): Promise<Response> =>
  sendRequest(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(value),
    signal,
  });

/**
 * Repeats `operation` until it succeeds, fails permanently, or has failed for `RETRY_TIMEOUT_MS`. Time that the browser
 * is offline does not count. Calls `onRetry` before each wait.
 */
export async function retryTransientErrors<T>(
  operation: () => Promise<T>,
  { signal, onRetry }: { signal?: AbortSignal; onRetry?: () => void } = {},
): Promise<T> {
  let startTime = Date.now();
  for (;;) {
    try {
      return await operation();
    } catch (error) {
      signal?.throwIfAborted();
      if (navigator.onLine === false) startTime = Date.now();
      if (!(error instanceof ApiError && error.isTransient) || Date.now() - startTime > RETRY_TIMEOUT_MS) throw error;
      onRetry?.();
      await waitMs(RETRY_INTERVAL_MS);
    }
  }
}
