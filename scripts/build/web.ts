import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PDFJS_DIRECTORY } from '../../lib/sources/pdf/pdfjs/core-source.ts';
import { buildBundle, DIST_DIRECTORY, ROOT_DIRECTORY } from './bundle.ts';

const WEB_DIRECTORY = join(DIST_DIRECTORY, 'web');

/** Assets that pdf.js fetches on demand. */
const PDFJS_ASSET_DIRECTORIES = ['cmaps', 'iccs', 'standard_fonts', 'wasm'];
const PDFJS_WORKERS = ['pdf.worker.min.mjs', 'pdf.renderer.min.mjs'];

/** The page never runs a PDF's scripts, so the QuickJS engine is excluded. */
const shouldCopy = (path: string): boolean => !/quickjs/i.test(path);

export async function buildWeb(): Promise<void> {
  await rm(WEB_DIRECTORY, { recursive: true, force: true });
  await buildBundle({
    absWorkingDir: ROOT_DIRECTORY,
    entryPoints: ['main.tsx', 'style.css', 'index.html', 'icon.svg'].map((name) => `lib/web/${name}`),
    outdir: WEB_DIRECTORY,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2023',
    minify: true,
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
    assetNames: 'fonts/[name]',
    logLevel: 'warning',
  });
  const copyAsset = (source: string, destination: string): Promise<void> =>
    cp(source, join(WEB_DIRECTORY, destination), { recursive: true, filter: shouldCopy });
  await Promise.all([
    ...PDFJS_ASSET_DIRECTORIES.map((name) => copyAsset(join(PDFJS_DIRECTORY, name), `pdfjs/${name}`)),
    ...PDFJS_WORKERS.map((name) => copyAsset(join(PDFJS_DIRECTORY, 'legacy/build', name), `pdfjs/${name}`)),
    copyAsset(join(PDFJS_DIRECTORY, 'LICENSE'), 'pdfjs/LICENSE'),
    copyAsset(join(ROOT_DIRECTORY, 'node_modules/@fontsource-variable/inter/LICENSE'), 'fonts/LICENSE'),
    copyAsset(join(ROOT_DIRECTORY, 'examples'), 'examples'),
  ]);
}
