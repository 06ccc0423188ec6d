import type { Font } from '../../../core/model/page-content.ts';
import type { CMap } from '../pdfjs/types.ts';
import { isAccentOrUnreadable } from './characters.ts';

/** One decoded character code of a string. */
export interface Character {
  /** Empty if the glyph is invisible. */
  readonly text: string;
  /** As a fraction of the font size. Negative in vertical writing. */
  readonly advance: number;
  /** Length of the character code. */
  readonly byteLength: number;
  readonly hasWordSpacing: boolean;
  /** Whether the character is an accent or is unreadable. */
  readonly needsPostProcessing: boolean;
}

/** The text and advance of each code, according to the font dictionary. */
export interface FontEncoding {
  /** Undefined if every code is one byte long. */
  readonly ranges?: CMap['codespaceRanges'];
  readonly vertical?: boolean;
  /** Only for a Type 3 font: its em size as a multiple of the font size. */
  readonly em?: number;
  /** Whether the PDF contains the glyphs. If not, a viewer selects them by name. */
  readonly isEmbedded?: boolean;
  /** The operators of a maths font that has them at the codes of other characters. */
  readonly mathsSymbols?: ReadonlyMap<number, string>;
  getText(code: number): string | undefined;
  /** The text according to a glyph name that the font dictionary states. */
  getNamedText?(code: number): string | undefined;
  getAdvance(code: number): number;
}

const SPACE_CODE = 32;

/** Decodes the character codes of one font for the interpreter. Each code is decoded on first use and cached. */
export class FontDecoder {
  readonly font: Font;
  readonly vertical: boolean;
  readonly isType3: boolean;
  readonly em: number;
  /** Whether decoded text may be wrong, because the font is missing or invalid. */
  readonly damaged: boolean;
  readonly #encoding: FontEncoding;
  readonly #getText: (code: number) => string;
  readonly #singleByteCache: (Character | undefined)[] = new Array(256);
  readonly #multiByteCache = new Map<number, Character>();

  constructor(font: Font, encoding: FontEncoding, getText: (code: number) => string, damaged: boolean) {
    this.font = font;
    this.vertical = encoding.vertical ?? false;
    this.isType3 = encoding.em !== undefined;
    this.em = encoding.em ?? 1;
    this.damaged = damaged;
    this.#encoding = encoding;
    this.#getText = getText;
  }

  decodeCharacter(bytes: Uint8Array, offset: number, end: number): Character {
    const { ranges } = this.#encoding;
    let code = bytes[offset] as number;
    const byteLength = ranges ? getCodeLength(ranges, bytes, offset, end) : 1;
    if (byteLength === 1) {
      this.#singleByteCache[code] ??= this.#createCharacter(code, 1);
      return this.#singleByteCache[code] as Character;
    }
    for (let nextOffset = offset + 1; nextOffset < offset + byteLength; nextOffset++)
      code = code * 256 + (bytes[nextOffset] as number);
    let character = this.#multiByteCache.get(code);
    if (!character) {
      character = this.#createCharacter(code, byteLength);
      this.#multiByteCache.set(code, character);
    }
    return character;
  }

  #createCharacter(code: number, byteLength: number): Character {
    const text = this.#getText(code);
    return {
      text,
      advance: this.#encoding.getAdvance(code),
      byteLength,
      hasWordSpacing: byteLength === 1 && code === SPACE_CODE,
      needsPostProcessing: isAccentOrUnreadable(text),
    };
  }
}

function getCodeLength(ranges: CMap['codespaceRanges'], bytes: Uint8Array, offset: number, end: number): number {
  let code = 0;
  for (let byteLength = 1; byteLength <= ranges.length && offset + byteLength <= end; byteLength++) {
    code = code * 256 + (bytes[offset + byteLength - 1] as number);
    const bounds = ranges[byteLength - 1] as readonly number[];
    for (let index = 0; index < bounds.length; index += 2) {
      if (code >= (bounds[index] as number) && code <= (bounds[index + 1] as number)) return byteLength;
    }
  }
  return 1;
}
