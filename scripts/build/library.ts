import { execFileSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { buildBundle, DIST_DIRECTORY, NODE_BUILD_OPTIONS, ROOT_DIRECTORY } from './bundle.ts';
import { buildReader } from './reader.ts';

/**
 * Builds `sheetlift` and `sheetlift/cdk`. The package's dependencies are external, so that they are shared with the
 * consuming program. Development dependencies are bundled.
 */
export async function buildLibrary(): Promise<void> {
  await buildReader();
  await rm(join(DIST_DIRECTORY, 'library'), { recursive: true, force: true });
  await buildBundle({
    ...NODE_BUILD_OPTIONS,
    format: 'esm',
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
    splitting: true,
    entryPoints: { index: 'lib/index.ts', cdk: 'lib/infra/index.ts' },
    outdir: DIST_DIRECTORY,
    chunkNames: 'library/[name]-[hash]',
  });
}

export async function buildTypes(): Promise<void> {
  await rm(join(DIST_DIRECTORY, 'types'), { recursive: true, force: true });
  const tsc = join(ROOT_DIRECTORY, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', join(ROOT_DIRECTORY, 'scripts/build/tsconfig.types.json')], {
    stdio: 'inherit',
  });
}
