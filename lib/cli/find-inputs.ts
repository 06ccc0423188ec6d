import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { groupBy } from '../core/collections/arrays.ts';
import { isMisencoded } from './misencoded-names.ts';
import { UsageError } from './usage-error.ts';

export interface Input {
  /** May be missing or unreadable. That fails only this input. */
  readonly path: string;
  /** Path relative to the directory argument, with `/` as separator. Unique among the inputs. */
  readonly name: string;
  /** Output path, to which each format appends its file extension. */
  readonly output: string;
}

type InputFile = Omit<Input, 'output'>;

/** Returns the files in `paths` and the PDFs under the directories in `paths`, without duplicates. */
export async function findInputs(paths: readonly string[], outputDirectory?: string): Promise<Input[]> {
  if (outputDirectory) assertOutputDirectory(outputDirectory);
  const candidates = paths.flatMap((path) =>
    isDirectory(path)
      ? findPdfsRecursively(path, []).map((pdf) => ({ path: pdf, name: getRelativeName(path, pdf) }))
      : [{ path, name: basename(path) }],
  );
  if (paths.length > 0 && !candidates.some(({ path }) => existsSync(path) || isMisencoded(path))) {
    const errorMessages = paths.map((path) =>
      isDirectory(path) ? `There is no PDF in ${path}.` : `${path} does not exist.`,
    );
    throw new UsageError(errorMessages.join(' '));
  }
  const inputFiles = [...groupBy(candidates, getIdentityKey).values()].flatMap((group) => group.slice(0, 1));
  return assignUniqueNames(inputFiles).map(({ path, name }) => ({
    path,
    name,
    output: outputDirectory ? join(outputDirectory, name) : path,
  }));
}

/** Throws if `path` is an existing file, or does not exist and has the extension of an output file. */
function assertOutputDirectory(path: string): void {
  if (isDirectory(path)) return;
  if (/\.(xlsx?|json|csv|svg)$/i.test(path)) {
    throw new UsageError(
      `${path} is a file name, and --out takes a directory. To name one workbook, use --combine FILE.xlsx.`,
    );
  }
  if (existsSync(path)) throw new UsageError(`${path} is not a directory.`);
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Returns the PDF paths under `directory`, or `directory` itself if it is unreadable. `ancestors` detects symlink cycles. */
function findPdfsRecursively(directory: string, ancestors: readonly string[]): string[] {
  if (isMisencoded(directory)) return [directory];
  const realPath = realpathSync.native(directory);
  if (ancestors.includes(realPath)) return [];
  let entries: Dirent[];
  try {
    entries = readdirSync(directory, { withFileTypes: true });
  } catch {
    return [directory];
  }
  return entries
    .sort((a, b) => compareStrings(getSortKey(a.name), getSortKey(b.name)) || compareStrings(a.name, b.name))
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      if (entry.isDirectory() || (entry.isSymbolicLink() && isDirectory(path)))
        return findPdfsRecursively(path, [...ancestors, realPath]);
      return (entry.isFile() || entry.isSymbolicLink()) && isPdfName(entry.name) ? [path] : [];
    });
}

/** Excludes AppleDouble files: macOS stores a file's attributes in a sibling with the prefix `._`. */
const isPdfName = (name: string): boolean => /\.pdf$/i.test(name) && !name.startsWith('._');

/** Returns a locale-independent key for natural sort order: `2.pdf` before `10.pdf`. */
const getSortKey = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));

const compareStrings = (a: string, b: string): number => Number(a > b) - Number(a < b);

const getRelativeName = (directory: string, path: string): string => relative(directory, path).split(sep).join('/');

/**
 * Returns a key that is equal for equivalent paths. A symbolic link to a file has its own key, and so its own outputs.
 */
function getIdentityKey({ path }: InputFile): string | symbol {
  // Misencoded "Müller" and "Möller" decode to the same string, and each must be reported.
  if (isMisencoded(path)) return Symbol();
  return existsSync(path) ? join(realpathSync.native(dirname(path)), basename(path)) : resolve(path);
}

const IS_CASE_INSENSITIVE_PLATFORM = process.platform === 'darwin' || process.platform === 'win32';

const getNameKey = (name: string): string => (IS_CASE_INSENSITIVE_PLATFORM ? name.normalize().toLowerCase() : name);

/**
 * Prefixes duplicate names with as many parent directories as distinguish them. Remaining duplicates get a numeric
 * suffix.
 */
function assignUniqueNames(inputFiles: readonly InputFile[]): InputFile[] {
  const filesByName = groupBy(inputFiles, ({ name }) => getNameKey(name));
  const commonDirectories = new Map(
    [...filesByName].map(([key, group]) => [key, group.length > 1 && findCommonDirectory(group)]),
  );
  const usedNames = new Set<string>();
  return inputFiles.map(({ path, name }) => {
    const directory = commonDirectories.get(getNameKey(name));
    const preferredName = directory ? getRelativeName(directory, path).replace(':', '') : name;
    let uniqueName = preferredName;
    for (let copyNumber = 2; usedNames.has(getNameKey(uniqueName)); copyNumber++)
      uniqueName = preferredName.replace(/(\.pdf)?$/i, ` (${copyNumber})$1`);
    usedNames.add(getNameKey(uniqueName));
    return { path, name: uniqueName };
  });
}

function findCommonDirectory(inputFiles: readonly InputFile[]): string {
  const containsAllFiles = (directory: string): boolean =>
    inputFiles.every(({ path }) => !getRelativeName(directory, path).startsWith('../'));
  let directory = dirname(resolve(inputFiles[0]?.path ?? ''));
  while (!containsAllFiles(directory)) directory = dirname(directory);
  return directory;
}
