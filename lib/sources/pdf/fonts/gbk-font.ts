import { getName } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';
import type { FontEncoding } from './font-decoder.ts';

const CHINESE_SYSTEM_FONT = /^(?:新?宋|仿宋|黑体|楷体|隶书|小标宋)/;

const decodeGbk = (bytes: Uint8Array): string => new TextDecoder('gbk').decode(bytes);

/**
 * Chinese office programs declare a system font, whose `name` is GBK-encoded, with a Western encoding, and then write
 * GBK text in it. Returns undefined for any other font.
 */
export function createGbkEncoding(dict: Dict, descriptor: Dict, name: string): FontEncoding | undefined {
  if (name < '\x81' || getName(dict, 'Encoding') !== 'WinAnsiEncoding' || descriptor.has('FontFile2')) return undefined;
  if (dict.has('ToUnicode') || !CHINESE_SYSTEM_FONT.test(decodeGbk(Buffer.from(name, 'latin1')))) return undefined;
  return {
    ranges: [
      [0, 0x80],
      [0x8140, 0xfefe],
    ],
    getText: (code) => decodeGbk(code > 0xff ? Uint8Array.of(code >> 8, code) : Uint8Array.of(code)),
    getAdvance: (code) => (code > 0xff ? 1 : 0.5),
  };
}
