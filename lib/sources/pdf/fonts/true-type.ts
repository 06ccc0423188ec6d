import { toBuffer, toStream } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';

const POSTSCRIPT_NAME_ID = 6;
const MACINTOSH_PLATFORM_ID = 1;
/**
 * These two bounds limit the work that a damaged font can cause. Real fonts have few `cmap` subtables, and no code
 * points above the ideographs.
 */
const MAX_SUBTABLE_COUNT = 8;
const MAX_CODE_POINT = 0x2ffff;

/**
 * An embedded TrueType font, read only for data that the PDF's font dictionary lacks. An invalid table is treated as
 * missing.
 */
export class TrueType {
  readonly #file: Buffer;

  private constructor(file: Buffer) {
    this.#file = file;
  }

  static fromDescriptor(descriptor: Dict): TrueType | undefined {
    const stream = toStream(descriptor.get('FontFile2'));
    return stream && new TrueType(toBuffer(stream.getBytes()));
  }

  getStyle(): { bold: boolean; italic: boolean } | undefined {
    return this.#readTable('head', (head) => {
      const macStyle = head.readUInt16BE(44);
      return { bold: (macStyle & 1) !== 0, italic: (macStyle & 2) !== 0 };
    });
  }

  getPostScriptName(): string | undefined {
    return this.#readTable('name', (table) => {
      const record = sliceRecords(table, 6, table.readUInt16BE(2), 12).find(
        (entry) => entry.readUInt16BE(6) === POSTSCRIPT_NAME_ID,
      );
      if (!record) return undefined;
      const start = table.readUInt16BE(4) + record.readUInt16BE(10);
      return table.toString('latin1', start, start + record.readUInt16BE(8)).replaceAll('\0', '');
    });
  }

  /** Maps each glyph ID to its code point. If several code points share a glyph, the first is used. */
  getCharactersByGlyph(): Map<number, number> {
    const characters = new Map<number, number>();
    const addMapping = (glyph: number, character: number): void => {
      if (glyph !== 0) characters.getOrInsert(glyph, character);
    };
    this.#readTable('cmap', (table) => {
      for (const record of sliceRecords(table, 4, table.readUInt16BE(2), 8).slice(0, MAX_SUBTABLE_COUNT)) {
        if (record.readUInt16BE(0) === MACINTOSH_PLATFORM_ID) continue;
        const subtable = table.subarray(record.readUInt32BE(4));
        if (subtable.readUInt16BE(0) === 4) readFormat4Subtable(subtable, addMapping);
        else if (subtable.readUInt16BE(0) === 12) readFormat12Subtable(subtable, addMapping);
      }
    });
    return characters;
  }

  /** Returns the glyph ID of the single-byte `code` in the first `cmap` subtable. */
  getGlyphId(code: number): number | undefined {
    return this.#readTable('cmap', (table) => {
      const subtable = table.subarray(table.readUInt32BE(8));
      if (subtable.readUInt16BE(0) === 0) return subtable[6 + code];
      return subtable.readUInt16BE(0) === 6
        ? subtable.readUInt16BE(10 + 2 * (code - subtable.readUInt16BE(6)))
        : undefined;
    });
  }

  #readTable<Value>(tag: string, parseTable: (table: Buffer) => Value): Value | undefined {
    try {
      const entry = sliceRecords(this.#file, 12, this.#file.readUInt16BE(4), 16).find(
        (bytes) => bytes.toString('latin1', 0, 4) === tag,
      );
      return entry && parseTable(this.#file.subarray(entry.readUInt32BE(8)));
    } catch {
      return undefined;
    }
  }
}

const sliceRecords = (table: Buffer, start: number, count: number, size: number): Buffer[] =>
  Array.from({ length: Math.min(count, table.length / size) }, (_, index) => table.subarray(start + index * size));

type MappingCallback = (glyph: number, character: number) => void;

function readFormat4Subtable(subtable: Buffer, addMapping: MappingCallback): void {
  const arrayByteLength = subtable.readUInt16BE(6);
  let character = 0;
  for (let segmentOffset = 14; segmentOffset < 14 + arrayByteLength; segmentOffset += 2) {
    const [last, first] = [
      subtable.readUInt16BE(segmentOffset),
      subtable.readUInt16BE(segmentOffset + 2 + arrayByteLength),
    ];
    const delta = subtable.readUInt16BE(segmentOffset + 2 + 2 * arrayByteLength);
    const pointer = segmentOffset + 2 + 3 * arrayByteLength;
    const offset = subtable.readUInt16BE(pointer);
    for (character = Math.max(character, first); character <= last && character < 0xffff; character++) {
      const glyph = offset === 0 ? character : subtable.readUInt16BE(pointer + offset + 2 * (character - first));
      if (glyph !== 0) addMapping((glyph + delta) & 0xffff, character);
    }
  }
}

function readFormat12Subtable(subtable: Buffer, addMapping: MappingCallback): void {
  let character = 0;
  for (const group of sliceRecords(subtable, 16, subtable.readUInt32BE(12), 12)) {
    const [first, last] = [group.readUInt32BE(0), Math.min(group.readUInt32BE(4), MAX_CODE_POINT)];
    for (character = Math.max(character, first); character <= last; character++) {
      addMapping(group.readUInt32BE(8) + character - first, character);
    }
  }
}
