import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildBundle, DIST_DIRECTORY, removeCodeCaches, SCRIPT_BUILD_OPTIONS } from './bundle.ts';
import { buildOcrEngine, externalOcrEnginePlugin } from './ocr.ts';
import { copyPdfjsAssets, pdfjsPlugin } from './pdfjs.ts';

const READER_DIRECTORY = join(DIST_DIRECTORY, 'reader');

let buildPromise: Promise<void> | undefined;

/**
 * Bundles both stages and pdf.js into the directory from which worker threads start. Builds only once per process.
 */
export function buildReader(): Promise<void> {
  buildPromise ??= (async () => {
    await buildBundle({
      ...SCRIPT_BUILD_OPTIONS,
      entryPoints: ['lib/convert/threads/read-task.ts'],
      outdir: READER_DIRECTORY,
      plugins: [pdfjsPlugin, externalOcrEnginePlugin],
    });
    await buildBundle({
      ...SCRIPT_BUILD_OPTIONS,
      entryPoints: ['lib/convert/threads/thread-main.ts', 'lib/convert/threads/document-task.ts'],
      outdir: READER_DIRECTORY,
    });
    await buildOcrEngine(READER_DIRECTORY);
    await copyPdfjsAssets(READER_DIRECTORY);
    await removeCodeCaches(READER_DIRECTORY);
  })();
  return buildPromise;
}

/** Copies the reader into `targetDirectory`, so that bundles outside the package can start worker threads. */
export async function copyReader(targetDirectory: string): Promise<void> {
  await buildReader();
  await cp(READER_DIRECTORY, join(targetDirectory, 'reader'), {
    recursive: true,
    filter: (path) => !path.endsWith('.cache'),
  });
  const manifest = { imports: { '#reader-thread': './reader/thread-main.cjs' } };
  await writeFile(join(targetDirectory, 'package.json'), `${JSON.stringify(manifest)}\n`);
}
