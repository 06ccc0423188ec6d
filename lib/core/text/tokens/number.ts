import type { Conventions, DecimalSeparator, Value } from './conventions.ts';
import { normalizeCellText, quoteFormatLiteral } from './normalized-text.ts';
import {
  getOnlyValidSeparator,
  hasTriangleSign,
  isAmbiguous,
  type NumberToken,
  parseNumberToken,
  type Sign,
} from './number-token.ts';
import type { Numeral } from './numeral.ts';

const NEGATIVE_SIGNS: ReadonlySet<Sign> = new Set([
  'minus',
  'closing-minus',
  'brackets',
  'debit',
  'white-triangle',
  'black-triangle',
]);

export const isNegativeSign = (sign: Sign): boolean => NEGATIVE_SIGNS.has(sign);

/** Parses `text` that is known to be a number. If `decimal` is undefined, returns undefined for ambiguous text. */
export function readNumber(text: string, { decimal }: Conventions = {}): Value | undefined {
  const normalizedText = normalizeCellText(text);
  const token = normalizedText && parseNumberToken(normalizedText);
  // Only its table shows whether a triangle means a negative number or an increase.
  if (!token || token.wrap === 'uncertain' || hasTriangleSign(token) || (!decimal && isAmbiguous(token)))
    return undefined;
  return toNumberValue(token, decimal ?? getOnlyValidSeparator(token) ?? '.');
}

/**
 * Returns the value of `token` under `decimalSeparator`. If `padded`, the format reserves the width of a closing
 * bracket after positive numbers.
 */
export function toNumberValue(
  token: NumberToken,
  decimalSeparator: DecimalSeparator,
  padded = false,
): Value | undefined {
  const numeral = token.readings[decimalSeparator];
  if (!numeral) return undefined;
  const exponent = token.suffix.endsWith('%') ? -2 : token.suffix.endsWith('‰') ? -3 : 0;
  // Dividing by 100 instead would turn 0.07% into 0.0007000000000000001.
  const magnitude = Number(`${numeral.integerDigits}.${numeral.fraction}0e${exponent}`);
  const value = isNegativeSign(token.sign) && magnitude !== 0 ? -magnitude : magnitude;
  return { type: 'number', value, format: buildNumberFormat(token, numeral, padded) };
}

/**
 * Returns the Excel number format. It specifies only separator positions, since Excel takes the characters from the
 * user's locale.
 */
function buildNumberFormat(token: NumberToken, numeral: Numeral, padded: boolean): string {
  // Excel has no per-mille format, so 5‰ is displayed as 0.5%.
  const perMille = token.suffix.endsWith('‰');
  const digits = buildDigitPattern(numeral, perMille ? 1 : 0) + quoteFormatLiteral(token.zeroCentsSuffix);
  const prefix = quoteFormatLiteral(token.prefix);
  const suffix = /[%‰]/.test(token.suffix) ? token.suffix.replace('‰', '%') : quoteFormatLiteral(token.suffix);
  const trailingMarks = quoteFormatLiteral(token.debitCreditMarker + token.footnoteMarks);
  const buildSection = (before: string, after = ''): string =>
    token.innerSign
      ? `${prefix}${before}${digits}${after}${suffix}${trailingMarks}`
      : `${before}${prefix}${digits}${suffix}${after}${trailingMarks}`;

  switch (token.sign) {
    case 'none':
      return padded ? `${buildSection('', '_)')};${buildSection('\\(', '\\)')}` : buildSection('');
    case 'brackets':
      return `${buildSection('', '_)')};${buildSection('\\(', '\\)')}`;
    case 'minus':
      return token.innerSign ? `${buildSection('')};${buildSection('-')}` : buildSection('');
    case 'white-triangle':
      return `${buildSection('')};${buildSection('"△"')}`;
    case 'black-triangle':
      return `${buildSection('')};${buildSection('"▲"')}`;
    case 'plus':
      return `${buildSection('+')};${buildSection('-')}`;
    case 'closing-plus':
      return `${buildSection('', '+')};${buildSection('', '-')}`;
    case 'closing-minus':
      return `${buildSection('')};${buildSection('', '-')}`;
    case 'debit':
      return `${prefix}${digits}${suffix};${buildSection('')}`;
    case 'credit':
      return `${buildSection('')};-${prefix}${digits}${suffix}`;
  }
}

function buildDigitPattern(
  { integerDigits, fraction, groupSeparator, hasIndianGrouping }: Numeral,
  extraDecimalCount: number,
): string {
  const decimalCount = fraction.length + extraDecimalCount;
  const decimals = decimalCount > 0 ? `.${'0'.repeat(decimalCount)}` : '';
  if (hasIndianGrouping) return `${'##\\,'.repeat(Math.ceil((integerDigits.length - 3) / 2))}##0${decimals}`;
  return `${groupSeparator ? '#,##0' : integerDigits ? '0' : '#'}${decimals}`;
}
