import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { CLI_PATH } from '../../cli/command.ts';

/** Times are in seconds, for the whole process. */
export interface Usage {
  readonly wall: number;
  readonly cpu?: number;
  readonly megabytes?: number;
}

/** Runs a benchmark task once. It may write into `directory`, which is empty. */
export type Task = (directory: string) => Promise<Usage>;

export const getDriverPath = (name: string): string => fileURLToPath(new URL(`drivers/${name}`, import.meta.url));

/** Returns a task that runs the executable at `path`, which must write its CPU time to file descriptor 3. */
export function createProcessTask(path: string, ...args: string[]): Task {
  return async (cwd) => {
    const startTime = performance.now();
    const child = spawn(path, args, { cwd, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
    const [[status], errors, usage] = await Promise.all([
      once(child, 'close'),
      text(child.stderr),
      text(child.stdio[3] as Readable),
    ]);
    // The command also exits with 1 for a result that is only incomplete.
    const isOnlyIncomplete = status === 1 && /^ {2}[a-z-]+: /m.test(errors) && !errors.includes(': failed (');
    if (status !== 0 && !isOnlyIncomplete)
      throw new Error(`${args.slice(0, 5).join(' ')} exited with status ${status}:\n${errors.slice(-2000)}`);
    return { wall: (performance.now() - startTime) / 1000, ...JSON.parse(usage) };
  };
}

export const createNodeTask = (...args: string[]): Task =>
  createProcessTask(process.execPath, '--require', getDriverPath('usage.cjs'), ...args);

export const createCliTask = (...args: string[]): Task => createNodeTask(CLI_PATH, ...args, '--out', '.');

/**
 * Runs each of `tasks` up to `runCount` times and returns its best usage. The runs are interleaved, so that temporary
 * machine load affects all tasks equally.
 */
export async function measureTasks(tasks: Record<string, Task>, runCount: number): Promise<Record<string, Usage>> {
  const bestUsages: Record<string, Usage> = {};
  for (let run = 0; run < runCount; run++) {
    for (const [name, task] of Object.entries(tasks)) {
      if (bestUsages[name]?.wall > MAX_REPEATED_TASK_SECONDS) continue;
      const directory = mkdtempSync(join(tmpdir(), 'sheetlift-bench-'));
      const usage = await task(directory).finally(() => rmSync(directory, { recursive: true }));
      bestUsages[name] = bestUsages[name] ? mergeUsages(bestUsages[name], usage) : usage;
    }
  }
  return bestUsages;
}

/** A task that takes longer than this runs only once, since its relative variance is small. */
const MAX_REPEATED_TASK_SECONDS = 30;

/** Returns the minimum times and the maximum memory of `a` and `b`. */
const mergeUsages = (a: Usage, b: Usage): Usage => ({
  wall: Math.min(a.wall, b.wall),
  cpu: a.cpu && Math.min(a.cpu, b.cpu),
  megabytes: a.megabytes && Math.max(a.megabytes, b.megabytes),
});
