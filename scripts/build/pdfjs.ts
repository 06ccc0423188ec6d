import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { buildCoreSource, PDFJS_DIRECTORY } from '../../lib/sources/pdf/pdfjs/core-source.ts';

const LICENCE_BANNER = '/*! Holds parts of pdf.js. Copyright Mozilla Foundation. Apache License 2.0. */';

/**
 * Inlines pdf.js's core into a bundle that contains lib/pdf. The bundle needs `import.meta.url`, and the assets in its
 * directory.
 */
export const pdfjsPlugin: Plugin = {
  name: 'pdfjs',
  setup(build) {
    build.onLoad({ filter: /pdfjs[\\/]load-core\.ts$/ }, () => ({
      contents: `${LICENCE_BANNER}
        import { fileURLToPath } from 'node:url';
        ${buildCoreSource()}
        export { core };
        export const CMAP_DIRECTORY = fileURLToPath(new URL('cmaps', import.meta.url));`,
    }));
  },
};

/** Copies the character maps for Chinese, Japanese and Korean fonts into `bundleDirectory`. */
export async function copyPdfjsAssets(bundleDirectory: string): Promise<void> {
  await cp(join(PDFJS_DIRECTORY, 'cmaps'), join(bundleDirectory, 'cmaps'), { recursive: true });
}
