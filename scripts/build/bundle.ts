import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';

export const ROOT_DIRECTORY = join(import.meta.dirname, '../..');
export const DIST_DIRECTORY = join(ROOT_DIRECTORY, 'dist');

export const NODE_BUILD_OPTIONS: BuildOptions = {
  absWorkingDir: ROOT_DIRECTORY,
  bundle: true,
  platform: 'node',
  target: 'node26',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

/**
 * Options for CommonJS bundles that run as scripts with a V8 code cache, where neither `import()` nor `import.meta` is
 * available.
 */
export const SCRIPT_BUILD_OPTIONS: BuildOptions = {
  ...NODE_BUILD_OPTIONS,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'importMetaUrl', 'import.meta.dirname': '__dirname' },
  banner: { js: `'use strict'; const importMetaUrl = require('node:url').pathToFileURL(__filename).href;` },
};

/** The input files of all bundles that this process has built, relative to `ROOT_DIRECTORY`. */
export const bundledFiles = new Set<string>();

/** Runs esbuild, and adds the bundle's inputs to `bundledFiles`. */
export async function buildBundle(options: BuildOptions): Promise<void> {
  const { metafile } = await build({ ...options, metafile: true });
  for (const path of Object.keys(metafile.inputs)) bundledFiles.add(path);
}

export async function removeCodeCaches(directory: string): Promise<void> {
  const cacheFiles = (await readdir(directory)).filter((name) => name.endsWith('.cache'));
  await Promise.all(cacheFiles.map((name) => rm(join(directory, name))));
}
