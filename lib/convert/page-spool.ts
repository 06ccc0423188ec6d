import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Page, Pages } from '../core/model/page.ts';
import { writeText } from '../output/write-text.ts';
import { type ByteRange, readByteRange, TempFile } from './temp-file.ts';
import type { SerializedPage } from './threads/protocol.ts';

/** Memory budget in characters of JSON: about 1,000 dense pages, or about 100 MB after parsing. */
const MAX_IN_MEMORY_CHARACTERS = 24_000_000;

/** Capacity of the LRU cache for pages read from disk. Assembly accesses a page and its adjacent pages. */
const MAX_CACHED_PAGE_COUNT = 8;

/** The content of a `PageSpool`, as data that can be posted to a thread. It is valid until the spool is disposed. */
export interface SpoolSnapshot {
  /** Maps each page number, in ascending order, to the page's JSON or to its location in the file. */
  readonly entries: ReadonlyMap<number, string | ByteRange>;
  /** Undefined if all pages are in memory. */
  readonly fileDescriptor: number | undefined;
  readonly characterCount: number;
}

/** Returns the JSON of page `number`. */
export function readSpooledJson({ entries, fileDescriptor }: SpoolSnapshot, number: number): string {
  const entry = entries.get(number);
  if (!entry) throw new RangeError(`Page ${number} is not in the spool.`);
  return typeof entry === 'string' ? entry : readByteRange(fileDescriptor as number, entry);
}

/** Returns the pages of `snapshot`, which are parsed on access. */
export function createPageReader(snapshot: SpoolSnapshot): Pages {
  const capacity = snapshot.fileDescriptor === undefined ? Infinity : MAX_CACHED_PAGE_COUNT;
  const pageCache = new Map<number, Page>();
  const get = (number: number): Page => {
    const page: Page = pageCache.get(number) ?? JSON.parse(readSpooledJson(snapshot, number));
    pageCache.delete(number);
    pageCache.set(number, page);
    if (pageCache.size > capacity) pageCache.delete(pageCache.keys().next().value as number);
    return page;
  };
  return { numbers: [...snapshot.entries.keys()], get };
}

/**
 * Stores one JSON text per page, the page or its fingerprint, between the page stage and assembly: in memory while they
 * fit the budget, otherwise all in a temporary file.
 */
export class PageSpool implements Disposable {
  readonly #entries = new Map<number, string | ByteRange>();
  readonly #maxInMemoryCharacters: number;
  readonly #tempFile = new TempFile();
  #characterCount = 0;

  constructor(maxInMemoryCharacters = MAX_IN_MEMORY_CHARACTERS) {
    this.#maxInMemoryCharacters = maxInMemoryCharacters;
  }

  add({ number, json }: Pick<SerializedPage, 'number' | 'json'>): void {
    if (this.#entries.has(number)) return;
    const wasInMemory = this.#characterCount <= this.#maxInMemoryCharacters;
    this.#characterCount += json.length;
    this.#entries.set(number, wasInMemory ? json : this.#tempFile.write(json));
    if (wasInMemory && this.#characterCount > this.#maxInMemoryCharacters) this.#spillToDisk();
  }

  getSnapshot(): SpoolSnapshot {
    const entries = new Map([...this.#entries].sort(([a], [b]) => a - b));
    return { entries, fileDescriptor: this.#tempFile.fileDescriptor, characterCount: this.#characterCount };
  }

  /** Writes one line per page to `path`: the page number, a space and the page's JSON. */
  save(path: string): Promise<void> {
    return writeText(path, this.#serializeLines());
  }

  /** Adds the pages that another spool saved. */
  async load(path: string): Promise<void> {
    for await (const line of createInterface({ input: createReadStream(path) })) {
      const spaceIndex = line.indexOf(' ');
      this.add({ number: Number(line.slice(0, spaceIndex)), json: line.slice(spaceIndex + 1) });
    }
  }

  [Symbol.dispose](): void {
    this.#tempFile.close();
    this.#entries.clear();
  }

  /**
   * Moves all pages to disk. The heap grows to several times its live size, so a document that exceeds the budget keeps
   * no page in memory.
   */
  #spillToDisk(): void {
    for (const [number, json] of this.#entries) this.#entries.set(number, this.#tempFile.write(json as string));
  }

  *#serializeLines(): Iterable<string> {
    const snapshot = this.getSnapshot();
    for (const number of snapshot.entries.keys()) {
      const json = readSpooledJson(snapshot, number);
      // `JSON.stringify` does not escape U+2028 and U+2029, but readline treats them as line terminators.
      yield `${number} ${json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
    }
  }
}
