export const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/**
 * Returns `path`, or `name (2).pdf` and so on if `usedPaths` has it, and adds the result to `usedPaths`. That set is in
 * lower case, since most file systems ignore the letter case.
 */
export function allocatePath(path: string, usedPaths: Set<string>): string {
  let uniquePath = path;
  for (let count = 2; usedPaths.has(uniquePath.toLowerCase()); count++)
    uniquePath = path.replace(/(?:\.[^./]*)?$/, ` (${count})$&`);
  usedPaths.add(uniquePath.toLowerCase());
  return uniquePath;
}
