// usage: bare-pdfjs.mjs PDF: gets only the first page's operator list, with unmodified pdf.js.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const packageDirectory = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
const data = new Uint8Array(readFileSync(process.argv[2]));
const task = getDocument({ data, verbosity: 0, standardFontDataUrl: `${packageDirectory}/standard_fonts/` });
await (await (await task.promise).getPage(1)).getOperatorList();
await task.destroy();
