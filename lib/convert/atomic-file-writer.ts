import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';

const activeWriters = new Set<AtomicFileWriter>();

/** A thread that is still writing may add a file to a directory while it is being deleted. */
const MAX_DELETE_RETRY_COUNT = 3;

/** Deletes the temporary files of all active writers. Call it before the process exits. */
export function discardAllTempFiles(): void {
  for (const fileWriter of activeWriters) fileWriter.discard();
}

/**
 * Replaces a set of files all or none. They are written to a staging directory inside each output directory, and moved
 * out of it when all are complete.
 */
export class AtomicFileWriter {
  readonly #stagingName = `.sheetlift-${randomUUID()}.tmp`;
  readonly #outputDirectories = new Set<string>();

  /**
   * Runs the callback, moves its files to their final paths and returns its result. If the callback or a move throws,
   * every final path keeps its earlier content.
   */
  static async writeFiles<T>(writeFiles: (fileWriter: AtomicFileWriter) => Promise<T>): Promise<T> {
    const fileWriter = new AtomicFileWriter();
    activeWriters.add(fileWriter);
    try {
      const result = await writeFiles(fileWriter);
      fileWriter.#commit();
      return result;
    } catch (error) {
      throw fileWriter.#replaceTempPathInError(error as NodeJS.ErrnoException);
    } finally {
      fileWriter.discard();
    }
  }

  /** The final paths of the files written so far. */
  get paths(): string[] {
    return [...this.#outputDirectories].flatMap((directory) =>
      readdirSync(join(directory, this.#stagingName)).map((name) => join(directory, name)),
    );
  }

  /**
   * Returns the temporary path to write to instead of `path`. A suffix that is appended to it is also appended to the
   * final path, so another thread can name its files without this writer.
   */
  createTempPath(path: string): string {
    const tempPath = this.#getTempPath(path);
    if (!this.#outputDirectories.has(dirname(path))) mkdirSync(dirname(tempPath), { recursive: true });
    this.#outputDirectories.add(dirname(path));
    return tempPath;
  }

  discard(): void {
    for (const directory of this.#outputDirectories)
      rmSync(join(directory, this.#stagingName), { recursive: true, force: true, maxRetries: MAX_DELETE_RETRY_COUNT });
    activeWriters.delete(this);
  }

  #getTempPath(path: string): string {
    return join(dirname(path), this.#stagingName, basename(path));
  }

  /** Synchronous, so that no signal handler runs while only some files are replaced. */
  #commit(): void {
    using rollback = new DisposableStack();
    const move = (from: string, to: string): void => {
      renameSync(from, to);
      rollback.defer(() => renameSync(to, from));
    };
    const paths = new Set(this.paths);
    let remainingCount = paths.size;
    for (const path of paths) {
      // The last file needs no backup. A directory is not moved, so that replacing it fails.
      if (--remainingCount > 0 && lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
        move(path, join(dirname(path), this.#stagingName, randomUUID()));
      move(this.#getTempPath(path), path);
    }
    rollback.move();
  }

  #replaceTempPathInError(error: NodeJS.ErrnoException): Error {
    if (!error?.path?.includes(this.#stagingName)) return error;
    const toFinalPath = (text: string): string =>
      text.replaceAll(this.#stagingName + sep, '').replaceAll(this.#stagingName, '.');
    return Object.assign(error, { path: toFinalPath(error.path), message: toFinalPath(error.message) });
  }
}
