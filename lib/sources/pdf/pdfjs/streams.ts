import { brotliDecompressSync, constants, inflateRawSync, inflateSync } from 'node:zlib';
import { ResourceLimitError } from '../resource-limit-error.ts';
import { core } from './core.ts';
import type { Dict, Stream } from './types.ts';

/** A few kilobytes can decompress to gigabytes. The content of a dense map is a quarter of this limit. */
const MAX_STREAM_BYTES = 128 * 2 ** 20;
const OUTPUT_LIMIT_OPTIONS = { maxOutputLength: MAX_STREAM_BYTES };
const ZLIB_HEADER_BYTES = 2;
const SYNC_FLUSH_MARKER = Buffer.of(0, 0, 0xff, 0xff);

const IMAGE_FILTERS = new Set(['DCT', 'DCTDecode', 'JPXDecode', 'CCF', 'CCITTFaxDecode', 'JBIG2Decode']);

const getErrorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function decodeFlate(compressed: Uint8Array): Uint8Array {
  try {
    // Some producers declare a smaller window than they use.
    return inflateSync(compressed, { ...OUTPUT_LIMIT_OPTIONS, windowBits: 15 });
  } catch (error) {
    if (getErrorCode(error) !== 'Z_BUF_ERROR') throw error;
    // Some producers omit the trailing checksum, and some also end with a flush instead of a final block.
    const isFlushed = SYNC_FLUSH_MARKER.equals(compressed.subarray(-SYNC_FLUSH_MARKER.length));
    const finishFlush = isFlushed ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
    return inflateRawSync(compressed.subarray(ZLIB_HEADER_BYTES), { ...OUTPUT_LIMIT_OPTIONS, finishFlush });
  }
}

/**
 * Returns the data that precedes the error in `compressed`. zlib returns nothing on an error, but pdf.js decompresses
 * block by block.
 */
function recoverPartialData(compressed: Uint8Array): Uint8Array {
  let flate: InstanceType<typeof core.FlateStream> | undefined;
  try {
    flate = new core.FlateStream(new core.Stream(compressed));
    while (!flate.eof && flate.bufferLength < MAX_STREAM_BYTES) flate.readBlock();
  } catch {
    // The corrupt block was reached. Keep the blocks before it.
  }
  return flate?.buffer.subarray(0, flate.bufferLength) ?? new Uint8Array();
}

const damagedStreamDicts = new WeakSet<Dict>();

/** Returns true if `stream` is a part of a damaged stream, whose dictionary it shares, as in an object stream. */
export const isPartOfDamagedStream = (stream: Stream): boolean => damagedStreamDicts.has(stream.dict);

/** Decompresses lazily, with Node's zlib. */
class DecompressedStream extends core.DecodeStream {
  override readonly stream: Stream;
  readonly #decompress: (compressed: Uint8Array) => Uint8Array;
  damaged = false;

  constructor(stream: Stream, decompress: (compressed: Uint8Array) => Uint8Array) {
    super();
    this.stream = stream;
    this.#decompress = decompress;
  }

  override readBlock(): void {
    const compressed = this.stream.getBytes();
    let bytes: Uint8Array;
    try {
      bytes = compressed.length > ZLIB_HEADER_BYTES ? this.#decompress(compressed) : new Uint8Array();
    } catch (error) {
      if (getErrorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw new ResourceLimitError();
      this.damaged = true;
      if (this.stream.dict) damagedStreamDicts.add(this.stream.dict);
      bytes = recoverPartialData(compressed);
    }
    // pdf.js assumes that a view spans its entire buffer, so `bytes` is copied.
    this.buffer = new Uint8Array(bytes);
    this.bufferLength = bytes.length;
    this.eof = true;
  }
}

const { makeFilter } = core.Parser.prototype;

core.Parser.prototype.makeFilter = function (stream, name, length, params, cipher): Stream {
  if (IMAGE_FILTERS.has(name)) return stream;
  const isBrotli = name === 'BrotliDecode';
  if (!isBrotli && name !== 'FlateDecode' && name !== 'Fl') {
    return makeFilter.call(this, stream, name, length, params, cipher);
  }
  const decompressed = new DecompressedStream(
    stream,
    isBrotli ? (compressed) => brotliDecompressSync(compressed, OUTPUT_LIMIT_OPTIONS) : decodeFlate,
  );
  return params instanceof core.Dict ? new core.PredictorStream(decompressed, length, params) : decompressed;
};

/** Returns true if decoding `stream` failed, so that its bytes are incomplete. */
export function isDamaged(stream: Stream | undefined): boolean {
  return stream !== undefined && ((stream instanceof DecompressedStream && stream.damaged) || isDamaged(stream.stream));
}
