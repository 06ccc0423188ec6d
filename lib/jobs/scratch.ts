import { mkdir, rm } from 'node:fs/promises';

/**
 * Runs `callback` with an empty `directory`, and deletes it afterwards. Lambda preserves `/tmp` between invocations,
 * including the files of a task that timed out.
 */
export async function withScratch<T>(directory: string, callback: () => Promise<T>): Promise<T> {
  const removeDirectory = (): Promise<void> => rm(directory, { recursive: true, force: true });
  await removeDirectory();
  await mkdir(directory);
  return callback().finally(removeDirectory);
}
