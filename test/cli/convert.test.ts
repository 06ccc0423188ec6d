import { spawnSync } from 'node:child_process';
import { mkdirSync, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { timeExhaustingContent } from '../convert/resource-exhaustion.ts';
import {
  buildLedgerPdf,
  buildPdf,
  buildPdfWithSetup,
  createPage,
  drawImage,
  drawOperators,
  drawParagraph,
} from '../pdf-builder/index.ts';
import { createTempDirectory, listFiles } from '../temp-directory.ts';
import { CLI_PATH, runSheetlift, startCli } from './command.ts';

const ledger = await buildLedgerPdf({ pages: 2, rowsPerPage: 40 });
const encryptedPdf = await buildPdfWithSetup({ password: 'sesame' }, [createPage(drawParagraph('Secret'))]);
const readJsonFile = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

describe('sheetlift convert', () => {
  it('writes a workbook next to each PDF under a directory, and prints a summary of each', async () => {
    const directory = createTempDirectory({ 'in/a.pdf': ledger, 'in/deep/B.PDF': ledger, 'in/notes.txt': '' });
    const { status, stdout, stderr } = await runSheetlift(directory, ['convert', 'in']);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(listFiles(directory).filter((name) => name.endsWith('xlsx'))).toEqual([
      'in/a.pdf.xlsx',
      'in/deep/B.PDF.xlsx',
    ]);
    expect(stdout).toContain('a.pdf: 2 pages, 1 table with 80 rows');
    expect(stdout).toContain('2 files: 2 converted.');
  });

  it('writes each format under --out, and deletes stale CSV files', async () => {
    const directory = createTempDirectory({ 'in/deep/a.pdf': ledger, 'out/deep/a.pdf.table-2.csv': 'old' });
    await runSheetlift(directory, [
      'convert',
      'in',
      '--out',
      'out',
      '--format',
      'xlsx,json,csv,svg',
      '--pages',
      '2,',
      '--lang',
      'EN',
    ]);
    const extensions = ['json', 'page-2.svg', 'table-1.csv', 'xlsx'];
    expect(listFiles(join(directory, 'out'))).toEqual(extensions.map((extension) => `deep/a.pdf.${extension}`));
  });

  it('reports the error code of each invalid file, writes no output for it, and continues', async () => {
    const invalidFiles = {
      'empty.pdf': '',
      'text.pdf': 'Dear reader',
      'cut.pdf': ledger.slice(0, 300),
      'locked.pdf': encryptedPdf,
    };
    const directory = createTempDirectory({ ...invalidFiles, 'good.pdf': ledger });
    const { status, stderr } = await runSheetlift(directory, ['convert', '.', 'gone.pdf', '--out', 'out']);
    expect(status).toBe(1);
    expect(stderr.match(/^.*?\)/gm).sort()).toEqual([
      'cut.pdf: failed (damaged)',
      'empty.pdf: failed (not-a-pdf)',
      'gone.pdf: failed (ENOENT)',
      'locked.pdf: failed (password-required)',
      'text.pdf: failed (not-a-pdf)',
    ]);
    expect(listFiles(join(directory, 'out'))).toEqual(['good.pdf.xlsx']);
  });

  it.each([
    ['damaged', drawOperators('/Missing Do')],
    ['no-text-layer', drawImage({ x: 0, y: 0, width: 595, height: 842 })],
  ])('writes and reports a result with a %s page as incomplete, and exits with status 1', async (code, block) => {
    const directory = createTempDirectory({
      'a.pdf': await buildPdf(createPage(drawParagraph('Kept')), createPage(block)),
    });
    const { status, stdout, stderr } = await runSheetlift(directory, ['convert', 'a.pdf', '--format', 'json']);
    expect(status).toBe(1);
    expect(stdout).toContain('INCOMPLETE');
    expect(stderr).toMatch(new RegExp(`${code}: .*age 2`));
    expect(readJsonFile(directory, 'a.pdf.json')).toMatchObject({ complete: false, lines: [{ text: 'Kept' }] });
  });

  it.each([
    [['--password', 'sesame'], {}],
    [[], { SHEETLIFT_PASSWORD: 'sesame' }],
  ])('opens an encrypted file with %j %j', async (flags, env) => {
    expect(
      await runSheetlift(createTempDirectory({ 'a.pdf': encryptedPdf }), ['convert', 'a.pdf', ...flags], env),
    ).toMatchObject({
      status: 0,
    });
  });

  it.each([
    [[], 'Name a PDF or a directory'],
    [['gone.pdf'], 'gone.pdf does not exist'],
    [['notes'], 'There is no PDF in notes'],
    [['a.pdf', '--format', 'docx'], 'The formats are'],
    [['a.pdf', '--pages', 'first'], 'pages: expected'],
    [['a.pdf', '--lang', 'fr'], 'The languages are'],
    [['a.pdf', '--jobs', '0'], 'whole number'],
    [['a.pdf', '--config', 'gone.json'], 'gone.json cannot be read'],
    [['a.pdf', '--out', 'notes/a.txt'], 'notes/a.txt is not a directory'],
    [['a.pdf', '--out', 'result.xlsx'], 'use --combine'],
    [['a.pdf', '--colour'], 'unknown option'],
  ])('rejects the arguments %j with status 2', async (args, message) => {
    const directory = createTempDirectory({ 'a.pdf': ledger, 'notes/a.txt': '' });
    const outcome = await runSheetlift(directory, ['convert', ...args]);
    expect(outcome).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(listFiles(directory)).toEqual(['a.pdf', 'notes/a.txt']);
  });

  it.each(['json', 'xlsx'])('keeps all earlier outputs if the %s file cannot be replaced', async (blockedFormat) => {
    const otherName = `a.pdf.${blockedFormat === 'json' ? 'xlsx' : 'json'}`;
    const directory = createTempDirectory({ 'a.pdf': ledger, [otherName]: 'old', [`a.pdf.${blockedFormat}/file`]: '' });
    const { status, stderr } = await runSheetlift(directory, ['convert', 'a.pdf', '--format', 'xlsx,json,csv']);
    expect(status).toBe(1);
    expect(stderr).toContain(`: a.pdf.${blockedFormat}: `);
    expect(readdirSync(directory).sort()).toEqual(['a.pdf', 'a.pdf.json', 'a.pdf.xlsx']);
    expect(readFileSync(join(directory, otherName), 'utf8')).toBe('old');
  });

  it('names the combined workbook if it cannot be written', async () => {
    const directory = createTempDirectory({ 'a.pdf': ledger, blocked: '' });
    const outcome = await runSheetlift(directory, ['convert', 'a.pdf', '--combine', 'blocked/all.xlsx']);
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('blocked/all.xlsx: failed') });
  });

  it.runIf(process.platform === 'linux')('exits with status 1 if standard output cannot be written', () => {
    const { status, stderr } = spawnSync(process.execPath, [CLI_PATH, 'template', 'a.pdf'], {
      cwd: createTempDirectory({ 'a.pdf': ledger }),
      stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
    });
    expect(status).toBe(1);
    expect(String(stderr)).toContain('cannot write to standard output (ENOSPC');
  });

  it('is suggested if the command is missing', async () => {
    const outcome = await runSheetlift(createTempDirectory(), ['a.pdf']);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('sheetlift convert a.pdf') });
  });

  it.each([
    ['2-', '2', 'a.pdf: 1 of 2 pages (only 2 selected), '],
    ['1-9', undefined, 'a.pdf: 2 pages, '],
  ])('reports whether --pages %s left out any page', async (pages, selectedPages, summary) => {
    const directory = createTempDirectory({ 'a.pdf': ledger });
    const { stdout } = await runSheetlift(directory, ['convert', 'a.pdf', '--pages', pages, '--format', 'json']);
    expect(stdout).toContain(summary);
    expect(readJsonFile(directory, 'a.pdf.json').source.selectedPages).toBe(selectedPages);
  });

  it('loads no AWS code', async () => {
    const directory = createTempDirectory({ 'a.pdf': ledger });
    const { stderr } = await runSheetlift(directory, ['convert', 'a.pdf'], { NODE_DEBUG: 'module' });
    expect(stderr).toContain('MODULE');
    expect(stderr).not.toMatch(/@aws-|aws-cdk|(serve|submit)\.cjs/);
    expect(readFileSync(join(CLI_PATH, '../program.cjs'), 'utf8').includes('@aws-sdk')).toBe(false);
  });

  it.skipIf(process.platform === 'win32')('deletes partially written files on SIGINT', async () => {
    const directory = createTempDirectory({
      'a.pdf': await buildPdf(createPage(drawParagraph('Kept')), createPage(timeExhaustingContent)),
    });
    const { child, ended } = startCli(directory, ['convert', 'a.pdf', '--format', 'svg']);
    await vi.waitUntil(() => listFiles(directory).length > 1, { timeout: 60_000 });
    child.kill('SIGINT');
    expect((await ended).status).toBe(130);
    expect(listFiles(directory)).toEqual(['a.pdf']);
  });
});

// Other operating systems reject such file names.
describe.runIf(process.platform === 'linux')('a name that is not UTF-8', () => {
  const createLatin1Path = (directory, name) =>
    Buffer.concat([Buffer.from(`${directory}/`), Buffer.from(name, 'latin1')]);

  it('fails only the misencoded files and directories, and reports the cause', async () => {
    const directory = createTempDirectory({ 'good.pdf': ledger, 'marked \uFFFD.pdf': ledger });
    mkdirSync(createLatin1Path(directory, 'Anträge'));
    for (const name of ['Müller.pdf', 'Möller.pdf', 'Anträge/a.pdf'])
      writeFileSync(createLatin1Path(directory, name), ledger);
    const { status, stdout, stderr } = await runSheetlift(directory, ['convert', '.']);
    expect(status).toBe(1);
    expect(stdout).toContain('5 files: 2 converted, 3 failed.');
    expect(stderr.match(/failed \(ENOENT\): .* not valid UTF-8/g)).toHaveLength(3);
  });

  it.each(['.', 'M\uFFFDller.pdf'])(
    'is not reported as missing when it is the only input under %s',
    async (pathArgument) => {
      const directory = createTempDirectory();
      writeFileSync(createLatin1Path(directory, 'Müller.pdf'), ledger);
      const outcome = await runSheetlift(directory, ['convert', pathArgument]);
      expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('not valid UTF-8') });
    },
  );

  it('is converted when reached through a symbolic link', async () => {
    const directory = createTempDirectory();
    mkdirSync(createLatin1Path(directory, 'Anträge'));
    writeFileSync(createLatin1Path(directory, 'Anträge/a.pdf'), ledger);
    symlinkSync(createLatin1Path(directory, 'Anträge'), join(directory, 'in'));
    expect(await runSheetlift(directory, ['convert', 'in'])).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('config.json', () => {
  it('supplies the input directory when no path is given', async () => {
    const directory = createTempDirectory({
      'config.json': '\ufeff{"input_dir": ".\\\\pdf_dir"}',
      'pdf_dir/a.pdf': ledger,
    });
    await runSheetlift(directory, ['convert']);
    expect(listFiles(join(directory, 'pdf_dir'))).toEqual(['a.pdf', 'a.pdf.xlsx']);
  });

  it('resolves paths against its own directory, and is overridden by flags', async () => {
    const config = JSON.stringify({ input_dir: 'in', output_dir: 'out', join: false, pages: '1' });
    const directory = createTempDirectory({ 'job/options.json': config, 'job/in/a.pdf': ledger });
    await runSheetlift(directory, ['convert', '--config', 'job/options.json', '--pages', '1-2', '--format', 'json']);
    expect(readJsonFile(directory, 'job/out/a.pdf.json').tables.map(({ pages }) => pages)).toEqual([[1], [2]]);
  });

  it('is ignored if it belongs to another program', async () => {
    const directory = createTempDirectory({ 'config.json': '{"port": 80}', 'a.pdf': ledger });
    const outcome = await runSheetlift(directory, ['convert', 'a.pdf']);
    expect(outcome).toMatchObject({ status: 0, stderr: expect.stringContaining('config.json is ignored') });
  });

  it.each([
    ['{"input_dir": "C:\\new"}', 'input_dir: a backslash must be doubled'],
    ['{"inputDir": "in"}', 'unknown key "inputDir"'],
    ['{"templates": [{"name": "a", "kind": "row", "fields": {}}]}', 'templates[0].kind: expected one of'],
  ])('is rejected with the path of the invalid key in %s', async (config, message) => {
    const outcome = await runSheetlift(createTempDirectory({ 'config.json': config }), ['convert']);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(`config.json: ${message}`) });
  });
});
