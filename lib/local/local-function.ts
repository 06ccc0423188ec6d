import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pLimit, { type LimitFunction } from 'p-limit';
import { type FunctionManifest, REGION } from './manifest.ts';
import type { Invocation, InvocationOutcome } from './runtime.ts';

export interface HostOptions {
  /** The directory that contains `functions/` and `local/`. */
  readonly distDirectory: string;
  /** Variables that are added to each function's environment. */
  readonly environment: Readonly<Record<string, string>>;
  /** The maximum number of processes per function. */
  readonly concurrency: number;
  onLog(functionName: string, line: string): void;
}

/**
 * Emulates a Lambda function. Runs its bundle in child processes, each of which handles one event at a time and is
 * reused.
 */
export class LocalFunction {
  readonly #manifest: FunctionManifest;
  readonly #hostOptions: HostOptions;
  readonly #idleInstances: ChildProcess[] = [];
  readonly #instances = new Set<ChildProcess>();
  readonly #runWithConcurrencyLimit: LimitFunction;
  #isClosed = false;

  constructor(manifest: FunctionManifest, hostOptions: HostOptions) {
    this.#manifest = manifest;
    this.#hostOptions = hostOptions;
    this.#runWithConcurrencyLimit = pLimit(hostOptions.concurrency);
  }

  /** Starts processes in advance, until there are `instanceCount`. */
  warmUp(instanceCount: number): void {
    while (this.#instances.size < instanceCount) this.#idleInstances.push(this.#launchInstance());
  }

  /** Rejects if the handler throws or times out, or if its process exits. */
  invoke<Result>(event: unknown): Promise<Result> {
    return this.#runWithConcurrencyLimit(async () => {
      if (this.#isClosed) throw new Error('The local stack has stopped.');
      const instance = this.#takeIdleInstance() ?? this.#launchInstance();
      const outcome = await invokeInstance(instance, event, this.#manifest.timeoutSeconds);
      this.#idleInstances.push(instance);
      if ('error' in outcome) throw new Error(outcome.error);
      return outcome.result as Result;
    });
  }

  /** Kills all processes, including busy ones. The next invocation starts a new process. */
  async kill(): Promise<void> {
    await Promise.all([...this.#instances].map((instance) => instance.kill('SIGKILL') && once(instance, 'exit')));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.kill();
  }

  #takeIdleInstance(): ChildProcess | undefined {
    const instance = this.#idleInstances.pop();
    return instance && (instance.killed || !instance.connected) ? this.#takeIdleInstance() : instance;
  }

  /**
   * The process inherits none of the user's environment variables, so it cannot access their AWS credentials or
   * account.
   */
  #launchInstance(): ChildProcess {
    const { name, handler, memoryMegabytes, environment } = this.#manifest;
    const { distDirectory, onLog } = this.#hostOptions;
    const tempDirectory = mkdtempSync(join(tmpdir(), `sheetlift-${name}-`));
    const instance = fork(join(distDirectory, 'local', 'runtime.mjs'), {
      // Not the bundle's directory, which a build replaces: a worker thread cannot start if the working directory has
      // been deleted.
      cwd: tempDirectory,
      execArgv: ['--no-warnings', ...getHeapFlags(memoryMegabytes)],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: {
        ...environment,
        _HANDLER: handler,
        LAMBDA_TASK_ROOT: join(distDirectory, 'functions', name),
        AWS_LAMBDA_FUNCTION_NAME: name,
        AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(memoryMegabytes),
        AWS_REGION: REGION,
        AWS_ACCESS_KEY_ID: name,
        AWS_SECRET_ACCESS_KEY: 'local',
        AWS_EC2_METADATA_DISABLED: 'true',
        ...Object.fromEntries(
          ['HOME', 'USERPROFILE', 'TMPDIR', 'TEMP'].map((variableName) => [variableName, tempDirectory]),
        ),
        TZ: 'UTC',
        ...this.#hostOptions.environment,
      },
    });
    for (const input of [instance.stdout, instance.stderr]) {
      if (input) createInterface({ input }).on('line', (line) => onLog(name, line));
    }
    this.#instances.add(instance);
    instance.on('error', (error) => onLog(name, String(error)));
    instance.on('exit', () => {
      this.#instances.delete(instance);
      rmSync(tempDirectory, { recursive: true, force: true });
    });
    return instance;
  }
}

/** Returns the V8 flags that Lambda's Node.js runtime sets: a tenth of the memory is for the two semi-spaces. */
function getHeapFlags(memoryMegabytes: number): string[] {
  const newSpaceMegabytes = Math.floor(memoryMegabytes / 10);
  return [
    `--max-semi-space-size=${Math.floor(newSpaceMegabytes / 2)}`,
    `--max-old-space-size=${memoryMegabytes - newSpaceMegabytes}`,
  ];
}

function invokeInstance(instance: ChildProcess, event: unknown, timeoutSeconds: number): Promise<InvocationOutcome> {
  return new Promise((resolve) => {
    const timeout = setTimeout(() => instance.kill('SIGKILL'), timeoutSeconds * 1000);
    const onExit = (code: number | null, signal: string | null): void =>
      onOutcome({ error: `The function's process ended with ${signal ?? `status ${code}`}.` });
    const onOutcome = (outcome: InvocationOutcome): void => {
      clearTimeout(timeout);
      instance.off('exit', onExit).off('message', onOutcome);
      resolve(outcome);
    };
    instance.on('exit', onExit).on('message', onOutcome);
    // A send error is ignored, because an `exit` event follows it.
    instance.send({ event, deadline: Date.now() + timeoutSeconds * 1000 } satisfies Invocation, () => {});
  });
}
