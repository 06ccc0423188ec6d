import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const CLI_PATH = fileURLToPath(new URL('../../dist/sheetlift.js', import.meta.url));

/** Starts the built CLI with `args` in the directory `cwd`. */
export function startCli(cwd: string, args: string[], env = {}) {
  const child = spawn(process.execPath, [CLI_PATH, ...args], { cwd, env: { ...process.env, ...env } });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

export const runSheetlift = (cwd: string, args: string[], env = {}) => startCli(cwd, args, env).ended;
