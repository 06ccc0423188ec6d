import { writeFile } from 'node:fs/promises';

/** Each write is dispatched to the thread pool, so short strings are buffered up to this length. */
const MIN_CHUNK_CHARACTERS = 256 * 1024;

export function writeText(path: string, strings: Iterable<string>): Promise<void> {
  return writeFile(path, combineIntoChunks(strings));
}

function* combineIntoChunks(strings: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const text of strings) {
    chunk += text;
    if (chunk.length < MIN_CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
