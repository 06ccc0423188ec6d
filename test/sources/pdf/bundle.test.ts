import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { copyPdfjsAssets, pdfjsPlugin } from '../../../scripts/build/pdfjs.ts';
import { createTempDirectory } from '../../temp-directory.ts';
import { buildRawPdf } from './raw-pdf.ts';

const PROGRAM = `
  import { readFileSync } from 'node:fs';
  import { openPdf } from './lib/sources/pdf/open-pdf.ts';
  const pdf = await openPdf(readFileSync(0), { name: 'a.pdf' });
  console.log((await pdf.draw(1)).glyphs.map(({ text }) => text).join(''));`;

it('reads Chinese text when bundled and run outside the repository', async () => {
  const directory = createTempDirectory();
  const outfile = join(directory, 'read.mjs');
  const stdin = { contents: PROGRAM, resolveDir: process.cwd() };
  await build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm', plugins: [pdfjsPlugin] });
  await copyPdfjsAssets(directory);

  const font =
    '<< /Subtype /Type0 /Encoding /GBK-EUC-H /DescendantFonts [<< /CIDSystemInfo << /Ordering (GB1) >> >>] >>';
  const input = buildRawPdf('BT /F 10 Tf 20 100 Td <d6d0cec4> Tj ET', { font });
  expect(execFileSync(process.execPath, [outfile], { input, cwd: directory, encoding: 'utf8' })).toBe('中文\n');
});
