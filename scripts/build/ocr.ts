import { cp, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { ASSET_PATHS } from '../../lib/sources/ocr/assets.ts';
import { buildBundle, bundledFiles, SCRIPT_BUILD_OPTIONS } from './bundle.ts';

const MODEL_NOTICE = `The model and its alphabet are PP-OCRv4 of PaddleOCR. Copyright PaddlePaddle Authors.
They are licensed under the Apache License 2.0, whose text is in THIRD-PARTY-LICENSES.txt.
`;

/** Keeps the OCR engine out of a bundle, which then loads it from its subdirectory `ocr` on first use. */
export const externalOcrEnginePlugin: Plugin = {
  name: 'external-ocr-engine',
  setup(build) {
    build.onResolve({ filter: /^\.\/engine\.ts$/ }, () => ({ path: './ocr/engine.cjs', external: true }));
  },
};

/** Points `ASSET_PATHS` at the copies beside the bundle. */
const ocrAssetsPlugin: Plugin = {
  name: 'ocr-assets',
  setup(build) {
    const entries = Object.entries(ASSET_PATHS).map(([key, path]) => `${key}: join(__dirname, '${basename(path)}')`);
    build.onLoad({ filter: /ocr[\\/]assets\.ts$/ }, () => ({
      contents: `import { join } from 'node:path'; export const ASSET_PATHS = { ${entries.join(', ')} };`,
    }));
  },
};

/** Writes the OCR engine, its model and its renderer to the subdirectory `ocr` of `bundleDirectory`. */
export async function buildOcrEngine(bundleDirectory: string): Promise<void> {
  const outdir = join(bundleDirectory, 'ocr');
  await buildBundle({
    ...SCRIPT_BUILD_OPTIONS,
    entryPoints: ['lib/sources/ocr/engine.ts'],
    outdir,
    plugins: [ocrAssetsPlugin],
  });
  bundledFiles.add(ASSET_PATHS.model);
  await writeFile(join(outdir, 'NOTICE.txt'), MODEL_NOTICE);
  await Promise.all(Object.values(ASSET_PATHS).map((path) => cp(path, join(outdir, basename(path)))));
}
