import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { findInputs } from '../../lib/cli/find-inputs.ts';
import { createTempDirectory } from '../temp-directory.ts';

const createEmptyFiles = (...names) => createTempDirectory(Object.fromEntries(names.map((name) => [name, ''])));
const findInputsIn = (directory, paths) =>
  findInputs(
    paths.map((path) => join(directory, path)),
    'out',
  );
const findInputNames = async (directory, ...paths) => (await findInputsIn(directory, paths)).map(({ name }) => name);

it('finds PDFs case-insensitively, in natural sort order', async () => {
  const directory = createEmptyFiles('10.pdf', '2.PDF', 'deep/a.Pdf', '._2.pdf', '2.PDF.xlsx');
  expect(await findInputNames(directory, '.')).toEqual(['2.PDF', '10.pdf', 'deep/a.Pdf']);
});

it('returns a file once if several arguments include it', async () => {
  expect(await findInputNames(createEmptyFiles('in/a.pdf'), 'in', 'in/a.pdf', '.')).toEqual(['a.pdf']);
});

it('follows symbolic links and skips cycles', async () => {
  const directory = createEmptyFiles('in/a.pdf', 'elsewhere/b.pdf');
  symlinkSync(join(directory, 'elsewhere'), join(directory, 'in/more'), 'junction');
  symlinkSync(join(directory, 'in'), join(directory, 'in/again'), 'junction');
  expect(await findInputNames(directory, 'in')).toEqual(['a.pdf', 'more/b.pdf']);
});

it('disambiguates duplicate names with their parent directories', async () => {
  const directory = createEmptyFiles('2025/a.pdf', '2026/a.pdf', '2026/b.pdf');
  expect(await findInputNames(directory, '2025', '2026')).toEqual(['2025/a.pdf', '2026/a.pdf', 'b.pdf']);
});

it('assigns a unique output path to each input', async () => {
  const files = ['a.pdf', 'x/a.pdf', 'y/a.pdf', 'y/x/a.pdf', 'z/x/a.pdf', 'z/x/a (2).pdf', 'z/y/a.pdf'];
  const directory = createEmptyFiles(...files);
  const paths = fc.shuffledSubarray([...files, 'x', 'y', 'z', 'z/x'], { minLength: 1 });
  const property = fc.property(paths, async (paths) => {
    const outputs = (await findInputsIn(directory, paths)).map(({ output }) => output);
    const expectedFiles = files.filter((file) => paths.some((path) => file === path || file.startsWith(`${path}/`)));
    expect([outputs.length, new Set(outputs).size]).toEqual([expectedFiles.length, expectedFiles.length]);
  });
  await fc.assert(property, { seed: 1 });
});
