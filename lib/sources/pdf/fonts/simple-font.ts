import { getMatrix } from '../content/matrix.ts';
import { memoizeOnce } from '../memoize-once.ts';
import {
  getDingbatCodePoint,
  getNamedEncoding,
  getStandardWidthLookup,
  parseCffEncoding,
  parseType1Encoding,
} from '../pdfjs/font-data.ts';
import { getItems, getName, getNumber, toDict, toName, toNumber, toStream } from '../pdfjs/objects.ts';
import type { Dict, Encoding } from '../pdfjs/types.ts';
import { decodeGlyphName } from './characters.ts';
import type { FontEncoding } from './font-decoder.ts';
import {
  FIRST_PRINTABLE_CODE,
  hasAsciiWidths,
  isNamedAfterCode,
  LAST_ASCII_CODE,
  parseDistillerNames,
} from './generated-names.ts';
import { findMathsSymbols } from './maths-fonts.ts';
import type { SymbolSet } from './symbols.ts';
import { TrueType } from './true-type.ts';

const SYMBOLIC_FLAG = 1 << 2;
const NONSYMBOLIC_FLAG = 1 << 5;

/** A font with fewer glyphs, all at consecutive codes, is a subset that has numbered them. */
const MIN_FULL_FONT_GLYPH_COUNT = 94;

/** Mean advance of a typical text font. */
const TYPICAL_ADVANCE_EM = 0.52;
/** Lowest plausible mean advance of a text font. */
const MIN_MEAN_ADVANCE_EM = 0.2;
/** Highest plausible mean advance of a text font. */
const MAX_MEAN_ADVANCE_EM = 1.2;

/** Creates the encoding of a font with single-byte codes: Type 1, TrueType or Type 3. */
export function createSimpleEncoding(
  dict: Dict,
  descriptor: Dict,
  name: string,
  symbols: SymbolSet | undefined,
): FontEncoding {
  const subtype = getName(dict, 'Subtype');
  const encoding = toDict(dict.get('Encoding'));
  const baseEncoding = getNamedEncoding(
    (encoding ? getName(encoding, 'BaseEncoding') : getName(dict, 'Encoding')) ?? '',
  );
  const differences = parseDifferences(encoding);
  const widths = Array.isArray(dict.get('Widths')) ? getItems(dict, 'Widths').map(toNumber) : [];
  const firstCode = getNumber(dict, 'FirstChar') ?? 0;
  const unit = subtype === 'Type3' ? Math.abs(getMatrix(dict, 'FontMatrix').a) : 0.001;

  const getBuiltInEncoding = memoizeOnce(() => parseBuiltInEncoding(descriptor));
  const flags = getNumber(descriptor, 'Flags') ?? 0;
  const isSymbolic = (flags & SYMBOLIC_FLAG) !== 0;
  const isWindowsFont = subtype === 'TrueType' && (flags & NONSYMBOLIC_FLAG) === 0;
  const defaultEncoding = getNamedEncoding(isWindowsFont ? 'WinAnsiEncoding' : 'StandardEncoding');
  const isEmbedded = subtype === 'Type3' || ['FontFile', 'FontFile2', 'FontFile3'].some((key) => descriptor.has(key));
  const getDeclaredAdvance = (code: number): number => unit * (widths[code - firstCode] ?? 0);
  /**
   * Whether the font is a subset that numbers its glyphs 1, 2, 3 in order of use, so that codes do not identify
   * characters.
   */
  const isRenumbered =
    (isSymbolic || subtype === 'Type3') &&
    firstCode <= 1 &&
    [1, 2].every((code) => code >= firstCode + widths.length || widths[code - firstCode]) &&
    widths.length > 0 &&
    widths.length < 255;
  const getGlyphName = (code: number): string | undefined =>
    differences.get(code) ??
    (baseEncoding ?? getBuiltInEncoding() ?? (isRenumbered ? undefined : defaultEncoding))?.[code];

  const getGeneratedNames = memoizeOnce(() => {
    const codes = [...differences]
      .filter(([, glyphName]) => glyphName !== '.notdef' && !decodeGlyphName(glyphName))
      .map(([code]) => code);
    return {
      characterCodes: dict.has('ToUnicode') ? undefined : parseDistillerNames(differences),
      hasAsciiCodes: hasAsciiWidths(codes, getDeclaredAdvance),
      isConsecutive:
        codes.length > 1 &&
        Math.max(...codes) - Math.min(...codes) < codes.length &&
        codes.length < MIN_FULL_FONT_GLYPH_COUNT,
    };
  });

  /** Returns the code in the base encoding of a glyph without a standard name, or undefined if `code` is arbitrary. */
  function getCharacterCode(code: number, glyphName: string | undefined): number | undefined {
    if (isNamedAfterCode(glyphName, code)) return code;
    if (!differences.has(code)) return isRenumbered ? undefined : code;
    const { characterCodes, hasAsciiCodes, isConsecutive } = getGeneratedNames();
    if (characterCodes?.has(code) && !symbols) return characterCodes.get(code);
    if (hasAsciiCodes && code >= FIRST_PRINTABLE_CODE && code <= LAST_ASCII_CODE) return code;
    // A glyph that the ToUnicode CMap omits is a ligature or an ornament.
    return isRenumbered || dict.has('ToUnicode') || (isConsecutive && glyphName !== '.notdef' && !symbols)
      ? undefined
      : code;
  }

  function getText(code: number): string | undefined {
    const glyphName = symbols ? (differences.get(code) ?? getBuiltInEncoding()?.[code]) : getGlyphName(code);
    const dingbat = symbols && getDingbatCodePoint(glyphName ?? '');
    const textFromName = dingbat ? String.fromCharCode(dingbat) : glyphName ? decodeGlyphName(glyphName) : undefined;
    if (textFromName !== undefined) return textFromName;
    const characterCode = getCharacterCode(code, glyphName);
    if (characterCode === undefined)
      return symbols?.symbolsByGlyphId?.[TrueType.fromDescriptor(descriptor)?.getGlyphId(code) ?? 0];
    if (symbols) return symbols.getSymbol(code);
    if (glyphName === '.notdef' || (!glyphName && code < 32)) return '';
    return decodeGlyphName((baseEncoding ?? getNamedEncoding('WinAnsiEncoding'))?.[characterCode] ?? '');
  }

  function getAdvance(code: number): number {
    if (widths.length > 0) return unit * (widths[code - firstCode] ?? getNumber(descriptor, 'MissingWidth') ?? 0);
    const symbolNames =
      symbols && getNamedEncoding(symbols.hasOnlyPictograms ? 'ZapfDingbatsEncoding' : 'SymbolSetEncoding');
    const getStandardWidth = getStandardWidthLookup(name) ?? getStandardWidthLookup('Helvetica');
    const glyphName = differences.get(code) ?? symbolNames?.[code] ?? getGlyphName(code) ?? '';
    const width = getStandardWidth?.(glyphName === '.notdef' ? 'space' : glyphName);
    return width === undefined ? TYPICAL_ADVANCE_EM : unit * width;
  }

  return {
    getText,
    getAdvance,
    getNamedText: (code) =>
      decodeGlyphName(differences.get(code) ?? (isEmbedded ? undefined : baseEncoding?.[code]) ?? ''),
    isEmbedded,
    mathsSymbols: isSymbolic && !symbols ? findMathsSymbols(getDeclaredAdvance) : undefined,
    em: subtype === 'Type3' ? estimateEmScale(widths, unit) : undefined,
  };
}

function parseDifferences(encoding: Dict | undefined): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of encoding ? getItems(encoding, 'Differences') : []) {
    if (typeof item === 'number') code = item;
    else if (code < 256) names.set(code++, toName(item) ?? '');
  }
  return names;
}

function parseBuiltInEncoding(descriptor: Dict): Encoding | undefined {
  const type1Stream = toStream(descriptor.get('FontFile'));
  const cffStream = toStream(descriptor.get('FontFile3'));
  try {
    if (cffStream) return parseCffEncoding(cffStream);
    return (
      type1Stream &&
      parseType1Encoding(type1Stream.getBytes().subarray(0, getNumber(type1Stream.dict, 'Length1') || undefined))
    );
  } catch {
    // Viewers also fall back to the default encoding.
    return undefined;
  }
}

/**
 * Returns the em size as a multiple of the font size, estimated from `widths`. A Type 3 font may be defined at any
 * scale, such as printer dots, and used at size 1.
 */
function estimateEmScale(widths: readonly (number | undefined)[], unit: number): number {
  const nonZeroWidths = widths.filter((width): width is number => Boolean(width));
  const meanAdvance = (unit * nonZeroWidths.reduce((sum, width) => sum + Math.abs(width), 0)) / nonZeroWidths.length;
  return meanAdvance < MIN_MEAN_ADVANCE_EM || meanAdvance > MAX_MEAN_ADVANCE_EM ? meanAdvance / TYPICAL_ADVANCE_EM : 1;
}
