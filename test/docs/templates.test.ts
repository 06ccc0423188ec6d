import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROBLEMS } from '../../lib/core/records/problems.ts';
import { runSheetlift } from '../cli/command.ts';
import { createUserProject, getCodeBlocks, ROOT, readDocsPage } from './manual.ts';

const getTemplateCodeBlocks = (language: string) => getCodeBlocks('templates.md', language);

const runNode = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: '0' },
  });

const CLI_EXAMPLES = ['templates.md', 'statements.md']
  .flatMap((page) => getCodeBlocks(page, 'console'))
  .flatMap((block) => block.split(/^\$ npx sheetlift /m).slice(1));

it.each(CLI_EXAMPLES.map((example) => /(.*?)\n(.*)/s.exec(example).slice(1)))(
  'documents the output of `sheetlift %s`',
  async (commandLine, documentedOutput) => {
    const { status, stdout } = await runSheetlift(createUserProject(), commandLine.split(' '));
    const expectedSuffix = documentedOutput.replace(/^…\n/, '');
    expect([
      status,
      stdout.replaceAll('\\', '/').slice(expectedSuffix === documentedOutput ? 0 : -expectedSuffix.length),
    ]).toEqual([0, expectedSuffix]);
  },
);

it('documents a template that extracts the records of the example statement', async () => {
  const directory = createUserProject({ 'template.json': getTemplateCodeBlocks('json')[0] });
  await runSheetlift(directory, [
    'convert',
    'examples/statement.pdf',
    '--template',
    'template.json',
    '--format',
    'json',
  ]);
  const { records } = JSON.parse(readFileSync(join(directory, 'examples/statement.pdf.json'), 'utf8'));
  expect(records).toHaveLength(72);
  expect(records.flatMap(({ problems }) => problems)).toEqual([]);
  expect(records.at(-1).values).toMatchObject({ currency: 'GBP', day: '2026-03-31' });
});

const TYPE_CHECKS = `
const people = defineTemplate({
  name: 'people',
  kind: 'pairs',
  fields: { name: { labels: ['Name'], required: true }, tags: { labels: ['Tags'], type: 'choice' } },
});
export async function unused() {
  for (const record of (await convert('a.pdf', { templates: [bookings, people] })).records) {
    if (record.template === 'bookings') continue;
    record.values.tags satisfies string[] | undefined;
    // @ts-expect-error It may be missing.
    record.values.name satisfies string;
    // @ts-expect-error It belongs to the other template.
    record.values.amount;
  }
}`;

it('documents code that runs and has inferred types', () => {
  const [code] = getTemplateCodeBlocks('ts');
  const directory = createUserProject({ 'example.ts': code + TYPE_CHECKS });
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  expect(runNode(directory, join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, 'example.ts')).toMatchObject({
    stdout: '',
    status: 0,
  });
  expect(runNode(directory, 'example.ts').stdout).toBe(`${/\/\/ (.*)/.exec(code)[1]}\n`);
});

it('documents every problem code', () => {
  for (const code of Object.keys(PROBLEMS)) expect(readDocsPage('templates.md')).toContain(`\`${code}\``);
});
