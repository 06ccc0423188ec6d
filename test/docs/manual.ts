import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../temp-directory.ts';

export const ROOT = join(import.meta.dirname, '../..');

export const readDocsPage = (page: string): string => readFileSync(join(ROOT, 'docs', page), 'utf8');

export const getCodeBlocks = (page: string, language: string): string[] =>
  [...readDocsPage(page).matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);

/** Creates a temporary project with `files`, the linked package and a copy of the examples. Returns its directory. */
export function createUserProject(files = {}): string {
  const directory = createTempDirectory({ ...files, 'package.json': '{"type": "module"}' });
  cpSync(join(ROOT, 'examples'), join(directory, 'examples'), { recursive: true });
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(ROOT, join(directory, 'node_modules/sheetlift'), 'junction');
  return directory;
}
