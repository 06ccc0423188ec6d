import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { bundledFiles, DIST_DIRECTORY, ROOT_DIRECTORY } from './bundle.ts';

const PACKAGE_DIRECTORY_PATTERN = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILENAME_PATTERN = /^(licen[cs]e|copying|notice)/i;

/** Writes the licence notices of all packages in the bundles. The licences require distribution with the code. */
export async function writeLicenceNotices(): Promise<void> {
  const directories = new Set([...bundledFiles].flatMap((path) => PACKAGE_DIRECTORY_PATTERN.exec(path)?.[0] ?? []));
  const notices = await Promise.all([...directories].map((path) => readNotice(resolve(ROOT_DIRECTORY, path))));
  await writeFile(join(DIST_DIRECTORY, 'THIRD-PARTY-LICENSES.txt'), [...new Set(notices)].sort().join('\n'));
}

/** Returns the name and the licence files of the package in `directory`, or its licence id if it has no such file. */
async function readNotice(directory: string): Promise<string> {
  const readText = (filename: string): Promise<string> => readFile(join(directory, filename), 'utf8');
  const { name, license } = JSON.parse(await readText('package.json'));
  const filenames = (await readdir(directory)).filter((filename) => NOTICE_FILENAME_PATTERN.test(filename));
  const text = (await Promise.all(filenames.map(readText))).join('\n').trim() || license;
  if (!text) throw new Error(`The bundled package ${name} states no licence.`);
  return `== ${name}\n\n${text}\n`;
}
