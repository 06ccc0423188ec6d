/**
 * The entry point of a function instance's process. It emulates the Lambda runtime, and receives events from its parent
 * process.
 */
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { loadWithCodeCache } from '../convert/code-cache.ts';
import { tuneCompiler } from '../convert/tune-compiler.ts';

export interface Invocation {
  readonly event: unknown;
  /** In Unix milliseconds. */
  readonly deadline: number;
}

export type InvocationOutcome = { readonly result: unknown } | { readonly error: string };

type Handler = (event: unknown, context: object) => Promise<unknown>;

// The bundle also calls this, but its code cache is valid only if the V8 flags with which it was saved are set before
// loading.
tuneCompiler();

const [moduleName, exportName = ''] = (process.env._HANDLER ?? '').split('.');
const bundle = loadWithCodeCache<Record<string, Handler>>(
  pathToFileURL(`${process.env.LAMBDA_TASK_ROOT}/${moduleName}.cjs`),
);
const handler = bundle.exports[exportName] as Handler;

process.on('disconnect', () => process.exit());
process.on('message', async ({ event, deadline }: Invocation) => {
  const context = {
    awsRequestId: randomUUID(),
    functionName: process.env.AWS_LAMBDA_FUNCTION_NAME,
    memoryLimitInMB: process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE,
    getRemainingTimeInMillis: (): number => Math.max(0, deadline - Date.now()),
  };
  const outcome: InvocationOutcome = await handler(event, context).then(
    (result) => ({ result }),
    (error) => ({ error: String(error) }),
  );
  process.send?.(outcome, bundle.saveCodeCache);
});
