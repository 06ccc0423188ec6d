import { memoizeOnce } from '../memoize-once.ts';
import { lookupText } from '../pdfjs/character-maps.ts';
import type { CMap } from '../pdfjs/types.ts';
import { normalizeGlyphText, UNREADABLE } from './characters.ts';
import type { FontEncoding } from './font-decoder.ts';
import { mapToSymbol, type SymbolSet } from './symbols.ts';

const SINGLE_BYTE_CODES = Array.from({ length: 256 }, (_, code) => code);

/**
 * Returns a function from code to text that prefers the font's `toUnicode` map to its `encoding`. A digit that the
 * glyph's name contradicts is unreadable, unless the name is certain to select the glyph or is a sign.
 */
export function createTextResolver(
  encoding: FontEncoding,
  toUnicode: CMap | undefined,
  symbols: SymbolSet | undefined,
): (code: number) => string {
  const normalizeText = (text: string | undefined): string =>
    text === undefined ? UNREADABLE : normalizeGlyphText(mapToSymbol(text, symbols));
  const getNamedText = (code: number): string => normalizeText(encoding.getNamedText?.(code));
  /** Some subsetters name the glyphs after their new codes, so that the names of letters contradict the map too. */
  const hasArbitraryNames = memoizeOnce(() => {
    const letterCodes = SINGLE_BYTE_CODES.filter(
      (code) => /^\p{L}$/u.test(lookupText(toUnicode, code) ?? '') && getNamedText(code) !== UNREADABLE,
    );
    return (
      2 * letterCodes.filter((code) => getNamedText(code) !== lookupText(toUnicode, code)).length > letterCodes.length
    );
  });

  function resolveDigit(code: number, digit: string): string {
    const namedText = getNamedText(code);
    if (namedText === UNREADABLE || namedText.normalize('NFKC') === digit || hasArbitraryNames()) return digit;
    return !encoding.isEmbedded || /^[-−–+±]$/.test(namedText) ? namedText : UNREADABLE;
  }

  return (code) => {
    const mathsSymbol = encoding.mathsSymbols?.get(code);
    const rawText = lookupText(toUnicode, code);
    if (mathsSymbol && (rawText === undefined || rawText === String.fromCharCode(code))) return mathsSymbol;
    const mappedText = normalizeText(rawText);
    if (mappedText === UNREADABLE) return normalizeText(encoding.getText(code));
    if (rawText === '\r' || rawText === '\n')
      return /^[\p{L}\d]$/u.exec(encoding.getText(code) ?? '')?.[0] ?? mappedText;
    return /^\d$/.test(mappedText) ? resolveDigit(code, mappedText) : mappedText;
  };
}
