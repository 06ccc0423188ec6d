import type { Font } from '../../../core/model/page-content.ts';
import { isCorrupt, isCorruptStream, isMisspelling } from '../corruption.ts';
import { loadCharacterMap } from '../pdfjs/character-maps.ts';
import { EMPTY_DICT, getDict, getItems, getName, toDict, toStream } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';
import { normalizeGlyphText, UNREADABLE } from './characters.ts';
import { createCompositeEncoding } from './composite-font.ts';
import { FontDecoder } from './font-decoder.ts';
import { DEFAULT_FONT, parseFontStyle } from './font-style.ts';
import { createGbkEncoding } from './gbk-font.ts';
import { createTextResolver } from './resolve-text.ts';
import { createSimpleEncoding } from './simple-font.ts';
import { findSymbolSet } from './symbols.ts';

/** Caches the fonts of one document. Only widths and characters are parsed, never glyph outlines. */
export class FontCache {
  readonly #decoders = new Map<unknown, FontDecoder>();
  readonly #fonts = new Map<string, Font>();

  /**
   * Returns the decoder for the font dictionary `font`. For any other value it returns a fallback that is marked as
   * damaged.
   */
  getDecoder(font: unknown): FontDecoder | Promise<FontDecoder> {
    return this.#decoders.get(font) ?? this.#loadDecoder(font);
  }

  async #loadDecoder(font: unknown): Promise<FontDecoder> {
    const dict = toDict(font);
    const decoder = (await (dict && this.#parseFont(dict).catch(() => undefined))) ?? createFallbackFont(dict);
    this.#decoders.set(font, decoder);
    return decoder;
  }

  async #parseFont(dict: Dict): Promise<FontDecoder> {
    const isComposite = getName(dict, 'Subtype') === 'Type0';
    const baseFont = isComposite ? toDict(getItems(dict, 'DescendantFonts')[0]) : dict;
    if (!baseFont) throw new Error('The Type 0 font has no dictionary in /DescendantFonts.');
    const descriptor = getDict(baseFont, 'FontDescriptor');
    const font = this.#internFont(parseFontStyle(baseFont, descriptor));
    const symbols = findSymbolSet(font.name);
    const encoding = isComposite
      ? await createCompositeEncoding(dict, baseFont, font.name, symbols)
      : (createGbkEncoding(dict, descriptor, font.name) ?? createSimpleEncoding(dict, descriptor, font.name, symbols));
    const entry = dict.get('ToUnicode');
    const stream = toStream(entry);
    const isIdentity = isComposite && /^Identity/.test(getName(dict, 'ToUnicode') ?? '');
    const toUnicode = stream || isIdentity ? await loadCharacterMap(entry) : undefined;
    const hasInvalidMap = stream ? isCorruptStream(stream) : dict.has('ToUnicode') && !getName(dict, 'ToUnicode');
    const damaged = hasInvalidMap || isCorruptFont(dict) || (isComposite && isCorruptFont(baseFont));
    return new FontDecoder(font, encoding, createTextResolver(encoding, toUnicode, symbols), damaged);
  }

  /** Returns one shared object for all subsets of `font`. */
  #internFont(font: Font): Font {
    return this.#fonts.getOrInsert(JSON.stringify(font), font);
  }
}

const FONT_SUBTYPE_PATTERN = /^(?:Type[013]|MMType1|TrueType|CIDFontType[02])/;

/** Returns true if the font dictionary `dict` or its encoding has an error that may change the text. */
function isCorruptFont(dict: Dict): boolean {
  const encoding = toDict(dict.get('Encoding'));
  const encodingName = getName(dict, 'Encoding') ?? getName(encoding ?? EMPTY_DICT, 'BaseEncoding') ?? '';
  return (
    isCorrupt(dict) ||
    !(FONT_SUBTYPE_PATTERN.test(getName(dict, 'Subtype') ?? '') || dict.has('BaseFont') || dict.has('CIDSystemInfo')) ||
    (getName(dict, 'Subtype') === 'Type3' && !dict.has('FontMatrix')) ||
    dict.get('Encoding') === '' ||
    (encoding !== undefined && isCorrupt(encoding)) ||
    ['WinAnsiEncoding', 'MacRomanEncoding'].some((expected) => isMisspelling(encodingName, expected))
  );
}

/**
 * Viewers render a missing font as Helvetica. The encoding of `invalidFont` is unknown, so if it is given, all codes
 * are unreadable.
 */
function createFallbackFont(invalidFont: Dict | undefined): FontDecoder {
  const encoding = createSimpleEncoding(EMPTY_DICT, EMPTY_DICT, DEFAULT_FONT.name, undefined);
  return new FontDecoder(
    DEFAULT_FONT,
    encoding,
    (code) => normalizeGlyphText((!invalidFont && code >= 32 && encoding.getText(code)) || UNREADABLE),
    true,
  );
}
