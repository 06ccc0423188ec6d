import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface ByteRange {
  readonly position: number;
  readonly length: number;
}

export function readByteRange(fileDescriptor: number, { position, length }: ByteRange): string {
  const bytes = Buffer.allocUnsafe(length);
  readSync(fileDescriptor, bytes, 0, length, position);
  return bytes.toString();
}

/** Append-only temporary file that stores strings and reads them back by byte range. */
export class TempFile {
  #fileDescriptor: number | undefined;
  #byteLength = 0;

  /** Undefined until the first write. Every thread of the process can read from it. */
  get fileDescriptor(): number | undefined {
    return this.#fileDescriptor;
  }

  write(text: string): ByteRange {
    const bytes = Buffer.from(text);
    writeFileSync(this.#ensureOpen(), bytes);
    const byteRange = { position: this.#byteLength, length: bytes.length };
    this.#byteLength += bytes.length;
    return byteRange;
  }

  read(byteRange: ByteRange): string {
    return readByteRange(this.#ensureOpen(), byteRange);
  }

  close(): void {
    if (this.#fileDescriptor !== undefined) closeSync(this.#fileDescriptor);
    this.#fileDescriptor = undefined;
    this.#byteLength = 0;
  }

  /**
   * Returns the file descriptor. The file is unlinked right after creation, so no data remains on disk however the
   * process exits.
   */
  #ensureOpen(): number {
    if (this.#fileDescriptor === undefined) {
      const path = join(tmpdir(), `sheetlift-${randomUUID()}`);
      this.#fileDescriptor = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
    }
    return this.#fileDescriptor;
  }
}
