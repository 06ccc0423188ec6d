import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildBundle, DIST_DIRECTORY, NODE_BUILD_OPTIONS, SCRIPT_BUILD_OPTIONS } from './bundle.ts';

const LOCAL_DIRECTORY = join(DIST_DIRECTORY, 'local');

/** Builds the files that `sheetlift serve` needs in addition to the functions, which must be built first. */
export async function buildStack(): Promise<void> {
  await rm(LOCAL_DIRECTORY, { recursive: true, force: true });
  await Promise.all([
    buildBundle({
      ...NODE_BUILD_OPTIONS,
      format: 'esm',
      entryPoints: ['lib/local/runtime.ts'],
      outfile: join(LOCAL_DIRECTORY, 'runtime.mjs'),
    }),
    buildBundle({ ...SCRIPT_BUILD_OPTIONS, entryPoints: { fauxqs: 'fauxqs' }, outdir: LOCAL_DIRECTORY }),
  ]);
  // Imported lazily, because CDK takes a second to load and the other targets do not need it.
  const { synthesizeTemplate } = await import('./synthesize.ts');
  const { buildManifest } = await import('../../lib/local/read-template.ts');
  await writeFile(join(LOCAL_DIRECTORY, 'manifest.json'), JSON.stringify(buildManifest(synthesizeTemplate()), null, 2));
}
