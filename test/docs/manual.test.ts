import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { ERROR_CODES } from '../../lib/core/model/errors.ts';
import { runSheetlift } from '../cli/command.ts';
import { createUserProject, getCodeBlocks, readDocsPage } from './manual.ts';

it.each(getCodeBlocks('library.md', 'js'))('prints the documented output for library example %#', async (code) => {
  const { stdout } = await promisify(execFile)(process.execPath, ['a.mjs'], {
    cwd: createUserProject({ 'a.mjs': code }),
  });
  expect(stdout.replace(/\p{Cc}\[\d+m/gu, '').trim()).toBe(/\/\/ (.*)/.exec(code)[1]);
});

it('prints the documented output for the CLI example', async () => {
  const [commandLine, ...lines] = getCodeBlocks('command-line.md', 'console')[0].split('\n');
  const { stdout } = await runSheetlift(createUserProject(), commandLine.split(' ').slice(3));
  expect(stdout.split('\n').sort()).toEqual(lines.sort());
});

it('documents every error code', () => {
  const [, errors] = readDocsPage('result.md').split('## Errors');
  for (const code of ERROR_CODES) expect(errors).toContain(`\`${code}\``);
});
