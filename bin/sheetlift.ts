#!/usr/bin/env node
import type * as Program from '../lib/cli/program.ts';
import { loadWithCodeCache } from '../lib/convert/code-cache.ts';
import { tuneCompiler } from '../lib/convert/tune-compiler.ts';

tuneCompiler();

// Node suppresses deprecation warnings from node_modules, but cannot detect that the bundled code comes from there.
process.noDeprecation = true;

// A write error does not stop the command, since the output files must still be written.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.stdout.once('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A consumer such as `head` closes the pipe deliberately.
  if (code === 'EPIPE') return;
  console.error(`error: cannot write to standard output (${message}).`);
  process.once('exit', () => {
    process.exitCode ||= 1;
  });
});

const { exports, saveCodeCache } = loadWithCodeCache<typeof Program>(new URL('program.cjs', import.meta.url));
const args = process.argv.slice(2);
process.exitCode = await exports.runCli(args);
if (args[0] === 'convert' && process.exitCode === 0) saveCodeCache();
