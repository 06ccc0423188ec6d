// The tables of standard encodings, glyph names and font metrics, and the parsers of PostScript font programs.
import { core } from './core.ts';
import type { Encoding, Stream } from './types.ts';

/** `name` is, for example, `WinAnsiEncoding`. */
export const getNamedEncoding = (name: string): Encoding | undefined => core.getEncoding(name) ?? undefined;

/** Returns the code point that the Adobe Glyph List assigns to `glyphName`. */
export const getListedCodePoint = (glyphName: string): number | undefined => core.getGlyphsUnicode()[glyphName];

/** Returns the code point of a Zapf Dingbats `glyphName`, such as `a20`. */
export const getDingbatCodePoint = (glyphName: string): number | undefined =>
  core.getDingbatsGlyphsUnicode()[glyphName];

/** Returns the code point of `glyphId` in the glyph order of Arial and Times New Roman. */
export const getStandardOrderCodePoint = (glyphId: number): number | undefined =>
  core.getGlyphMapForStandardFonts()[glyphId];

/**
 * Returns a function from glyph name to width if `fontName` is one of the 14 standard fonts, or an alias such as Arial.
 */
export function getStandardWidthLookup(fontName: string): ((glyphName: string) => number | undefined) | undefined {
  const name = fontName.replace(/[,_]/g, '-').replaceAll(' ', '');
  const metrics = core.getMetrics()[core.getStdFontMap()[name] ?? name];
  if (metrics === undefined) return undefined;
  return (glyphName) => (typeof metrics === 'number' ? metrics : metrics()[glyphName]);
}

/** Returns the built-in encoding of the CFF font `program`. Throws if it is invalid. */
export function parseCffEncoding(program: Stream): Encoding {
  const { charset, encoding } = new core.CFFParser(program, {}).parse();
  const entries = Object.entries(encoding?.encoding ?? {});
  return Object.fromEntries(entries.map(([code, glyph]) => [code, charset.charset[glyph ?? 0]]));
}

/** Returns the built-in encoding in `clearText`, the unencrypted part of a Type 1 font program. */
export function parseType1Encoding(clearText: Uint8Array): Encoding | undefined {
  const header: { builtInEncoding?: Encoding | null } = {};
  new core.Type1Parser(new core.Stream(clearText)).extractFontHeader(header);
  return header.builtInEncoding ?? undefined;
}
