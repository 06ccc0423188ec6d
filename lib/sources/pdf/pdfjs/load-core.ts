// Used when the source runs unbundled. In a bundle, scripts/build/pdfjs.ts replaces this module with the pdf.js core.
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { buildCoreSource, PDFJS_DIRECTORY } from './core-source.ts';
import type { Core } from './types.ts';

export const core: Core = compileFunction(`'use strict';${buildCoreSource()}return core;`, [], {
  filename: 'pdf.js',
})();

export const CMAP_DIRECTORY: string = join(PDFJS_DIRECTORY, 'cmaps');
