import type { Context } from 'aws-lambda';
import { PageWorkerPool } from '../convert/page-worker-pool.ts';
import { tuneCompiler } from '../convert/tune-compiler.ts';
import { loadWorkbookWriter } from '../convert/write-outputs.ts';
import type { InvocationContext } from '../jobs/ports.ts';
import { getEnvironmentVariable, getTempDirectory } from './environment.ts';

/**
 * The fraction of the function's memory that one page may use. The watchdog must terminate the page worker well before
 * Lambda would terminate the function.
 */
const PAGE_MEMORY_RATIO = 0.5;

/** Call during function initialization, so that the worker thread loads pdf.js while the first PDF is downloaded. */
export function prepareInvocationContext(): (context: Context) => InvocationContext {
  tuneCompiler();
  const seconds = Number(getEnvironmentVariable('PAGE_SECONDS'));
  const megabytes = Number(getEnvironmentVariable('AWS_LAMBDA_FUNCTION_MEMORY_SIZE')) * PAGE_MEMORY_RATIO;
  const workerPool = new PageWorkerPool({ threads: 1, limits: { seconds, megabytes } });
  workerPool.warmUp();
  void loadWorkbookWriter();
  const tempDirectory = getTempDirectory();
  return (context) => ({ workerPool, tempDirectory, getRemainingTimeMs: () => context.getRemainingTimeInMillis() });
}
