/** Installs the package in an empty directory, as a user does. It needs the registry, so `npm test` does not run it. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { BOOKINGS } from '../examples/statement.ts';
import { buildPdf, createPage, drawParagraph } from '../pdf-builder/index.ts';
import { scanPdf } from '../pdf-builder/scan.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The environment without the variables that `npm run` sets, which would point the child npm at this project. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_|^INIT_CWD$/.test(key) || /registry/.test(key)),
);

const runCommand = async (cwd: string, file: string, ...args: string[]) =>
  (await promisify(execFile)(file, args, { cwd, env, maxBuffer: Infinity })).stdout;

const SOURCES = {
  'a tarball': async (directory: string) => {
    await runCommand(ROOT, 'npm', 'pack', '--pack-destination', directory);
    return `./sheetlift-${manifest.version}.tgz`;
  },
  'a git URL': async () => `git+${pathToFileURL(ROOT)}#${(await runCommand(ROOT, 'git', 'rev-parse', 'HEAD')).trim()}`,
};

const LIBRARY_CONSUMER_SOURCE = `
import { convert, convertToFiles, defineTemplate, type Result } from 'sheetlift';
const result: Result = await convert('statement.pdf', { locale: 'en-GB' });
await convertToFiles('statement.pdf', { xlsx: 'library.xlsx' });
// @ts-expect-error: a page's number is no text.
export const page: string | undefined = result.tables[0]?.pages[0];
const template = defineTemplate({ name: 'a', kind: 'rows', fields: { balance: { labels: ['Balance'], type: 'number' } } });
const { records } = await convert('statement.pdf', { templates: [template] });
// @ts-expect-error: a balance is no text.
export const balance: string | undefined = records[0]?.values.balance;
console.log(JSON.stringify(result.tables.at(-1)?.pages));`;

const CONSTRUCT_CONSUMER_SOURCE = `
import { App, Stack } from 'aws-cdk-lib';
import { Sheetlift } from 'sheetlift/cdk';
const app = new App({ outdir: 'cdk.out' });
const service = new Sheetlift(new Stack(app, 'Mine'), 'Service');
// @ts-expect-error: a bucket is no text.
export const bucket: string = service.inputBucket;
app.synth();`;

describe.each(Object.entries(SOURCES))('installed from %s', (_, createPackageSpec) => {
  const directory = mkdtempSync(join(tmpdir(), 'sheetlift-install-'));
  const runInProject = (file: string, ...args: string[]) => runCommand(directory, file, ...args);
  const installPackages = (...specs: string[]) =>
    runInProject('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs);
  const command = join(directory, 'node_modules/.bin/sheetlift');

  async function compileAndRun(name: string, source: string) {
    writeFileSync(join(directory, `${name}.ts`), source);
    const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
    await runInProject(join(ROOT, 'node_modules/.bin/tsc'), ...flags, `${name}.ts`);
    return runInProject(process.execPath, `${name}.js`);
  }

  beforeAll(async () => {
    writeFileSync(join(directory, 'package.json'), '{"private": true, "type": "module"}');
    await installPackages(await createPackageSpec(directory));
    cpSync(join(directory, 'node_modules/sheetlift/examples/statement.pdf'), join(directory, 'statement.pdf'));
  });
  afterAll(() => rmSync(directory, { recursive: true }));

  it('does not install aws-cdk-lib', () => {
    expect(existsSync(join(directory, 'node_modules/aws-cdk-lib'))).toBe(false);
  });

  it('converts a PDF with the convert command', async () => {
    await runInProject(command, 'convert', 'statement.pdf', '--format', 'xlsx,json,csv');
    const { tables } = JSON.parse(readFileSync(join(directory, 'statement.pdf.json'), 'utf8'));
    expect(tables.at(-1).cells.at(-1)).toMatchObject({ row: BOOKINGS.length, value: BOOKINGS.at(-1).balance / 100 });
  });

  it('converts a scan', async () => {
    const pdf = await buildPdf(createPage({ size: [200, 64], margin: 20 }, drawParagraph('Total due 1,250.00')));
    writeFileSync(join(directory, 'scan.pdf'), await scanPdf(pdf));
    await runInProject(command, 'convert', 'scan.pdf', '--format', 'json');
    const result = JSON.parse(readFileSync(join(directory, 'scan.pdf.json'), 'utf8'));
    expect(result).toMatchObject({ ocrPages: [1], lines: [{ text: 'Total due 1,250.00' }] });
  });

  it('converts a PDF and serves the web page with the serve command', async () => {
    const args = ['serve', 'statement.pdf', '--out', 'served', '--port', '0', '--json'];
    const server = spawn(command, args, { cwd: directory, env, stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(async () => void (server.kill() && (await once(server, 'exit'))));
    const [output] = await once(server.stdout, 'data');
    await vi.waitUntil(() => existsSync(join(directory, 'served/statement.pdf.xlsx')), { timeout: 120_000 });
    expect((await fetch(JSON.parse(String(output).split('\n')[0]).url)).status).toBe(200);
  });

  it('exports a library with type declarations', async () => {
    expect(await compileAndRun('library', LIBRARY_CONSUMER_SOURCE)).toBe('[1,2,3]\n');
    expect(existsSync(join(directory, 'library.xlsx'))).toBe(true);
  });

  it('exports a CDK construct with type declarations', async () => {
    await installPackages(...Object.entries(manifest.peerDependencies).map(([name, range]) => `${name}@${range}`));
    await compileAndRun('construct', CONSTRUCT_CONSUMER_SOURCE);
    expect(readFileSync(join(directory, 'cdk.out/Mine.template.json'), 'utf8')).toContain('AWS::Lambda::Function');
  });
});
