import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { CLI_PATH } from '../../cli/command.ts';
import { buildPdf, createPage, drawParagraph } from '../../pdf-builder/index.ts';
import { scanPdf } from '../../pdf-builder/scan.ts';
import { createTempDirectory } from '../../temp-directory.ts';

const DIST_DIRECTORY = dirname(CLI_PATH);
const pdf = await buildPdf(createPage({ size: [200, 64], margin: 20 }, drawParagraph('Total due 1,250.00')));

/** Node's permission model denies the network, child processes and native addons, in worker threads too. */
async function convertOffline(cliPath: string, bytes: Uint8Array) {
  const cwd = createTempDirectory({ 'a.pdf': bytes });
  const permissions = ['--permission', '--allow-fs-read=*', '--allow-fs-write=*', '--allow-worker'];
  await promisify(execFile)(process.execPath, [cliPath, 'convert', 'a.pdf', '--format', 'json'], {
    cwd,
    env: { NODE_OPTIONS: permissions.join(' ') },
  });
  return JSON.parse(readFileSync(join(cwd, 'a.pdf.json'), 'utf8'));
}

it('reads a scan without access to the network', async () => {
  expect(await convertOffline(CLI_PATH, await scanPdf(pdf))).toMatchObject({ lines: [{ text: 'Total due 1,250.00' }] });
});

it('loads nothing of OCR for a text page', async () => {
  const directory = createTempDirectory({ 'package.json': readFileSync(join(DIST_DIRECTORY, '../package.json')) });
  cpSync(DIST_DIRECTORY, join(directory, 'dist'), {
    recursive: true,
    filter: (path) => !/[\\/]dist[\\/](reader[\\/]ocr|functions|web|types)$/.test(path),
  });
  expect(await convertOffline(join(directory, 'dist/sheetlift.js'), pdf)).toMatchObject({ complete: true });
});

it.each(['worker', 'convert'])("fits the function %s into Lambda's 250 MB, with no native code", (name) => {
  const directory = join(DIST_DIRECTORY, 'functions', name);
  const paths = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  expect(paths).toContain(join('reader', 'ocr', 'pdfium.wasm'));
  expect(paths.filter((path) => /\.(node|so)\b/.test(path))).toEqual([]);
  expect(paths.reduce((sum, path) => sum + statSync(join(directory, path)).size, 0)).toBeLessThan(250e6);
});
