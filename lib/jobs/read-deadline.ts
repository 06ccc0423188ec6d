import type { InvocationContext } from './ports.ts';

/**
 * The fraction of the function's remaining time that is used for reading. The rest is reserved for finishing the
 * current page and for storing or writing the results.
 */
const READ_TIME_RATIO = 0.5;

export const createReadDeadline = (context: InvocationContext): AbortSignal =>
  AbortSignal.timeout(Math.floor(context.getRemainingTimeMs() * READ_TIME_RATIO));
