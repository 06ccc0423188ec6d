import { spawnSync } from 'node:child_process';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import {
  buildBundle,
  DIST_DIRECTORY,
  NODE_BUILD_OPTIONS,
  ROOT_DIRECTORY,
  removeCodeCaches,
  SCRIPT_BUILD_OPTIONS,
} from './bundle.ts';
import { buildReader } from './reader.ts';

/** Keeps `serve` and `submit` in separate bundles, so that `convert` loads no AWS code. */
const externalAwsCommandsPlugin: Plugin = {
  name: 'external-aws-commands',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(serve|submit)\.ts$/ }, ({ path }) => ({
      path: path.replace(/ts$/, 'cjs'),
      external: true,
    }));
  },
};

export async function buildCli(): Promise<void> {
  await Promise.all([
    buildReader(),
    buildBundle({ ...NODE_BUILD_OPTIONS, format: 'esm', entryPoints: ['bin/sheetlift.ts'], outdir: DIST_DIRECTORY }),
    buildBundle({
      ...SCRIPT_BUILD_OPTIONS,
      entryPoints: ['lib/cli/program.ts', 'lib/cli/serve.ts', 'lib/cli/submit.ts'],
      outdir: DIST_DIRECTORY,
      plugins: [externalAwsCommandsPlugin],
    }),
  ]);
  await removeCodeCaches(DIST_DIRECTORY);
}

/**
 * Runs `convert` once with every output format, so that the V8 code cache covers the code that any invocation needs.
 */
export async function buildCodeCache(): Promise<void> {
  await using tempDirectory = await mkdtempDisposable(join(tmpdir(), 'sheetlift-'));
  const flags = ['--out', '.', '--format', 'xlsx,json,csv', '--pages', '1-'];
  spawnSync(
    process.execPath,
    [join(DIST_DIRECTORY, 'sheetlift.js'), 'convert', join(ROOT_DIRECTORY, 'examples'), ...flags],
    {
      cwd: tempDirectory.path,
    },
  );
}
