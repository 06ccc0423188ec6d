import { once } from 'node:events';
import { discardAllTempFiles } from '../convert/atomic-file-writer.ts';
import { type LocalStack, type LocalStackAddress, startLocalStack } from '../local/local-stack.ts';
import { findInputs } from './find-inputs.ts';
import { STOP_SIGNALS } from './interrupt.ts';
import { sanitizeForTerminal } from './messages.ts';
import { sendFiles } from './send-files.ts';
import { UsageError } from './usage-error.ts';

export interface ServeFlags {
  readonly out?: string;
  readonly port?: number;
  readonly json?: boolean;
}

const DEFAULT_PORT = 4580;

/** Workers started in advance, so that the first PDFs have no cold start. More are started on demand. */
const PREWARMED_WORKER_COUNT = 2;

/** Runs `sheetlift serve` until a signal terminates the process. */
export async function runServeCommand(paths: readonly string[], { out, port, json }: ServeFlags): Promise<never> {
  const inputs = await findInputs(paths, out);
  const stopped = Promise.race(STOP_SIGNALS.map((signal) => waitForSignal(signal)));
  const stack = await startStack(port);
  stack.getFunction('worker').warmUp(PREWARMED_WORKER_COUNT);
  stack.startConsumers();
  const { address, clients } = stack;
  console.log(json ? JSON.stringify(address) : formatAddresses(address));

  const serving = sendFiles({ ...address, s3: clients.s3 }, inputs).then(() => {
    if (!json) console.log(`${inputs.length > 0 ? '\n' : ''}Open ${address.url} to convert PDFs. Ctrl-C stops.`);
    return stopped;
  });
  await Promise.race([serving, stopped]);
  await stack.stop();
  discardAllTempFiles();
  process.exit(0);
}

/**
 * Resolves on `signal`. A listener stays registered, because npm forwards the SIGINT that the terminal has already
 * sent.
 */
const waitForSignal = (signal: string): Promise<unknown> =>
  once(
    process.on(signal, () => {}),
    signal,
  );

/** Starts the local stack. If `port` is undefined and the default ports are in use, falls back to any free ports. */
async function startStack(port: number | undefined): Promise<LocalStack> {
  try {
    return await startLocalStack({
      distDirectory: import.meta.dirname,
      port: port ?? DEFAULT_PORT,
      onLog: printErrorLog,
    });
  } catch (error) {
    const { syscall, port: unavailablePort } = error as NodeJS.ErrnoException & { port: number };
    if (syscall !== 'listen') throw error;
    if (port === undefined) return startStack(0);
    throw new UsageError(
      `Port ${unavailablePort} is not free. serve needs three in a row, from --port on; 0 picks any.`,
    );
  }
}

const formatAddresses = ({
  url,
  s3Endpoint,
  dynamodbEndpoint,
  inputBucket,
  outputBucket,
  table,
}: LocalStackAddress): string =>
  [
    'sheetlift is running on this machine, and keeps everything in memory.',
    `  Page and API  ${url}`,
    `  S3 and SQS    ${s3Endpoint}  (buckets ${inputBucket} and ${outputBucket})`,
    `  DynamoDB      ${dynamodbEndpoint}  (table ${table})`,
    '',
  ].join('\n');

/** Prints a function's log `line`, unless it is a metric or has level INFO. */
function printErrorLog(functionName: string, line: string): void {
  if (!/^\{"(_aws"|level":"INFO")/.test(line)) console.error(sanitizeForTerminal(`${functionName}: ${line}`));
}
