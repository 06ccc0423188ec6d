/** Invalid command-line usage. No file is written, and the exit status is 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
