// Printer drivers and converters generate glyph names that the Adobe Glyph List lacks.
import { getNamedEncoding, getStandardWidthLookup } from '../pdfjs/font-data.ts';

export const FIRST_PRINTABLE_CODE = 32;
export const LAST_ASCII_CODE = 126;

/** Fewer widths could correlate with those of a standard font by chance. */
const MIN_LETTER_COUNT = 10;
/** Pearson correlation of the letter widths of two proportional Latin fonts. */
const MIN_WIDTH_CORRELATION = 0.85;

/**
 * Returns the Windows character code that each of Distiller's `namesByCode` states: `G39` in hexadecimal, and `C57` in
 * decimal unless another such name has a hexadecimal digit.
 */
export function parseDistillerNames(namesByCode: ReadonlyMap<number, string>): Map<number, number> {
  const isHexadecimal = namesByCode.values().some((name) => /^[Cc]\d[a-f]$/i.test(name));
  const characterCodes = new Map<number, number>();
  for (const [code, name] of namesByCode) {
    const [, hexadecimal, decimal] = /^(?:(?:G|g00)([\dA-Fa-f]{2})|[Cc](\d[\dA-Fa-f]\d?))$/.exec(name) ?? [];
    const characterCode = Number.parseInt(hexadecimal ?? decimal ?? '', hexadecimal || isHexadecimal ? 16 : 10);
    if (characterCode >= FIRST_PRINTABLE_CODE) characterCodes.set(code, characterCode);
    // A name below the printable codes shows that the names number the glyphs instead.
    else if (characterCode >= 0) return new Map();
  }
  return characterCodes;
}

/** Returns true if `glyphName` states its own `code`, as TeX's bitmap fonts name the glyph of code 65 `a65`. */
export const isNamedAfterCode = (glyphName: string | undefined, code: number): boolean =>
  code >= FIRST_PRINTABLE_CODE &&
  [`a${code}`, `char${code}`, `${code}`, `#${code.toString(16).toUpperCase()}`].includes(glyphName ?? '');

/** Returns true if the widths of `codes` vary as those of the ASCII letters with the same codes do. */
export function hasAsciiWidths(codes: readonly number[], getWidth: (code: number) => number): boolean {
  const letterCodes = codes.filter(
    (code) => code <= LAST_ASCII_CODE && /[a-z]/i.test(String.fromCharCode(code)) && getWidth(code),
  );
  if (letterCodes.length < MIN_LETTER_COUNT) return false;
  return ['Times-Roman', 'Helvetica'].some((fontName) => {
    const getStandardWidth = getStandardWidthLookup(fontName);
    const standardWidths = letterCodes.map(
      (code) => getStandardWidth?.(getNamedEncoding('WinAnsiEncoding')?.[code] ?? '') ?? 0,
    );
    return computeCorrelation(letterCodes.map(getWidth), standardWidths) >= MIN_WIDTH_CORRELATION;
  });
}

function computeCorrelation(xs: readonly number[], ys: readonly number[]): number {
  const sumProducts = (a: readonly number[], b: readonly number[]): number =>
    a.reduce((sum, value, index) => sum + value * (b[index] as number), 0);
  const computeCovariance = (a: readonly number[], b: readonly number[]): number =>
    sumProducts(a, b) - (Math.sumPrecise(a) * Math.sumPrecise(b)) / a.length;
  return computeCovariance(xs, ys) / Math.sqrt(computeCovariance(xs, xs) * computeCovariance(ys, ys));
}
