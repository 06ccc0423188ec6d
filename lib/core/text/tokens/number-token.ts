import { DECIMAL_SEPARATORS, type DecimalSeparator } from './conventions.ts';
import type { NormalizedText } from './normalized-text.ts';
import { type Numeral, parseNumeral } from './numeral.ts';

/** ISO 4217 codes that are not also common words or abbreviations. */
export const CURRENCY_CODES =
  'EUR|USD|GBP|CHF|JPY|CNY|RMB|HKD|TWD|SGD|AUD|CAD|NZD|INR|KRW|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|RUB|UAH|BRL|MXN|ZAR|AED|SAR|THB|IDR|MYR';
const SYMBOL = '(?:US|HK|NT|NZ|AU|CA|MX|CN|JP|[ACRS])?\\p{Sc}';
const CURRENCY_BEFORE = `${SYMBOL}|${CURRENCY_CODES}|S?Fr\\.|Rs\\.?|kr\\.?|人民币`;
const CURRENCY_AFTER = `${SYMBOL}|\\$ ?(?:US|CA)|${CURRENCY_CODES}|[Ee]uros?|Fr\\.|kr\\.?|zł|Kč|[美港欧日]?元|円`;

const CURRENCY = new RegExp(`\\p{Sc}|\\b(?:T?(?:${CURRENCY_CODES})|[Ee]uros?|[Dd]ollars)\\b|[元円]`, 'u');

/** Returns true if `text` has a currency symbol, code or name at any position. */
export const containsCurrency = (text: string): boolean => CURRENCY.test(text);

/** Signs and brackets may be inside or outside the currency. `parseSign` validates their combination. */
const NUMBER_PATTERN = new RegExp(
  [
    '^([-+(△▲]?)\\s?',
    `(?:((?:${CURRENCY_BEFORE})\\s?)([-+(△▲]?)\\s?)?`,
    "(\\.?\\d(?:[\\d.,'’ \\n]*\\d)?)",
    '([.,]--?|\\.$)?',
    '(?:\\s?([-+)]))?',
    `(\\s?(?:[%‰]|${CURRENCY_AFTER}))?`,
    '(?:\\s?([-+)]))?',
    '(\\s?(?:C[Rr]|D[Rr]|[SH])\\.?)?$',
  ].join(''),
  'u',
);

const SIGNS = {
  '+|': 'plus',
  '-|': 'minus',
  '|+': 'closing-plus',
  '|-': 'closing-minus',
  '(|)': 'brackets',
  '△|': 'white-triangle',
  '▲|': 'black-triangle',
} as const;

export type Sign = (typeof SIGNS)[keyof typeof SIGNS] | 'none' | 'debit' | 'credit';

/** A parsed number whose decimal separator is not resolved yet. */
export interface NumberToken {
  /** The digits and separators. */
  readonly digits: string;
  /** The numeral under each decimal separator. If both are undefined, `digits` is a code such as `007` or `1.2.3`. */
  readonly readings: Readonly<Record<DecimalSeparator, Numeral | undefined>>;
  readonly sign: Sign;
  /** Whether the sign is between the digits and the currency or percent sign, as in `$(5)` and `(5)%`. */
  readonly innerSign: boolean;
  /** Whether a space separates the minus sign from the rest. The dash may then be the zero of an adjacent column. */
  readonly hasDetachedMinus: boolean;
  /** The leading currency, including any space. */
  readonly prefix: string;
  /** The trailing currency or percent sign, including any space. */
  readonly suffix: string;
  /** "Cr", "Dr", "S" or "H". */
  readonly debitCreditMarker: string;
  /** The `,-` or trailing point of a price without cents. */
  readonly zeroCentsSuffix: string;
  readonly footnoteMarks: string;
  /** For multi-line text, the confidence that the lines are one wrapped number. */
  readonly wrap: 'certain' | 'likely' | 'uncertain' | undefined;
}

export function parseNumberToken({ body, footnoteMarks }: NormalizedText): NumberToken | undefined {
  const match = NUMBER_PATTERN.exec(body);
  if (!match) return undefined;
  const {
    1: outerLeadingSign = '',
    2: prefix = '',
    3: innerLeadingSign = '',
    4: lines = '',
    5: zeroCentsSuffix = '',
  } = match;
  const { 6: innerTrailingSign = '', 7: suffix = '', 8: outerTrailingSign = '', 9: debitCreditMarker = '' } = match;
  const digits = lines.replaceAll('\n', '');
  const sign = parseSign(
    outerLeadingSign + innerLeadingSign,
    innerTrailingSign + outerTrailingSign,
    debitCreditMarker.trim(),
  );
  if (!sign || (prefix && /[%‰]/.test(suffix)) || isPower(digits, footnoteMarks)) return undefined;

  const readings = {
    '.': zeroCentsSuffix[0] === ',' ? undefined : parseNumeral(digits, '.'),
    ',': zeroCentsSuffix[0] === '.' ? undefined : parseNumeral(digits, ','),
  };
  const numeral = readings['.'] ?? readings[','];
  if (zeroCentsSuffix && (numeral?.fraction || (zeroCentsSuffix === '.' && !prefix))) return undefined;
  if ((debitCreditMarker || sign === 'closing-plus') && !hasCents(readings)) return undefined;
  if (sign === 'closing-minus' && !prefix && !suffix && /^\d+$/.test(digits)) return undefined;

  if (prefix && !numeral?.fraction && SUPERSCRIPT_CENTS_PATTERN.test(footnoteMarks)) return undefined;

  const wrap = body.includes('\n') ? classifyWrap(body, lines, readings) : undefined;
  if (wrap === 'none' || (wrap && !numeral)) return undefined;
  return {
    digits,
    readings,
    sign,
    innerSign: innerLeadingSign !== '' || (innerTrailingSign !== '' && suffix !== ''),
    hasDetachedMinus: sign === 'minus' ? body.includes('- ') : sign === 'closing-minus' && body.includes(' -'),
    prefix: prefix.replace('\n', ' '),
    suffix: suffix.replace('\n', ''),
    debitCreditMarker: debitCreditMarker.replace('\n', ' '),
    zeroCentsSuffix,
    footnoteMarks,
    wrap,
  };
}

function parseSign(before: string, after: string, debitCreditMarker: string): Sign | undefined {
  if (!debitCreditMarker) return before || after ? (SIGNS as Record<string, Sign>)[`${before}|${after}`] : 'none';
  if (before || after) return undefined;
  return /^[DS]/.test(debitCreditMarker) ? 'debit' : 'credit';
}

/** `10³`, `2¹⁶` and `1.5⁻³` are powers, not numbers with a footnote. */
const isPower = (digits: string, footnoteMarks: string): boolean =>
  (digits === '10' || digits === '2' || /^[⁻⁺]/.test(footnoteMarks)) && /^[⁻⁺]?[⁰¹²³⁴-⁹ⁿ]+$/.test(footnoteMarks);

/** Price lists print $12.99 as `$12⁹⁹`, which is indistinguishable from a price with a footnote mark. */
const SUPERSCRIPT_CENTS_PATTERN = /^[⁰¹²³⁴-⁹]{2}$/;

const hasCents = (readings: NumberToken['readings']): boolean =>
  readings['.']?.fraction.length === 2 || readings[',']?.fraction.length === 2;

/** In characters. No cell is narrow enough to wrap a number after fewer. */
const MIN_WRAPPED_LINE_LENGTH = 4;
/** In characters. A line of this length that lacks only the last digit of its cents is probably wrapped. */
const MIN_LONG_LINE_LENGTH = 8;

/**
 * Returns the confidence that `digitLines` is one wrapped number, or `'none'` for separate values. A wrapped number
 * fills its first line.
 */
function classifyWrap(
  body: string,
  digitLines: string,
  readings: NumberToken['readings'],
): NumberToken['wrap'] | 'none' {
  const lines = digitLines.split('\n');
  const [firstLine = '', ...otherLines] = lines;
  if (otherLines.length === 0) {
    // A dash on its own line may mean zero, above or below another value.
    if (body.endsWith('\n-')) return 'none';
    if (!body.startsWith('-\n')) return undefined;
    return firstLine.length >= MIN_LONG_LINE_LENGTH ? 'likely' : 'uncertain';
  }
  if (firstLine.length < MIN_WRAPPED_LINE_LENGTH || otherLines.some((line) => line.length > firstLine.length + 1))
    return 'none';
  if (!/[.,]/.test(digitLines)) return 'none';
  const isNumberFragment = (line: string): boolean =>
    DECIMAL_SEPARATORS.every((separator) => !readings[separator] || !parseNumeral(line, separator));
  const hasTwoDecimals = hasCents(readings);
  if (lines.some(isNumberFragment))
    return hasTwoDecimals || (readings['.'] ?? readings[','])?.groupSeparator ? 'certain' : 'uncertain';
  if (!hasTwoDecimals) return 'none';
  return firstLine.length >= MIN_LONG_LINE_LENGTH ? 'likely' : 'uncertain';
}

/** Returns the decimal separator under which the token is valid, or undefined unless there is exactly one. */
export function getOnlyValidSeparator({ readings }: NumberToken): DecimalSeparator | undefined {
  if (readings['.'] && readings[',']) return undefined;
  return readings['.'] ? '.' : readings[','] && ',';
}

/** Returns true if the value depends on the decimal separator, as for `1.234`. */
export function isAmbiguous({ readings }: NumberToken): boolean {
  return Boolean(readings['.'] && readings[','] && readings['.'].fraction !== readings[','].fraction);
}

export const isDigitsOnly = (token: NumberToken): boolean =>
  token.sign === 'none' && !token.prefix && !token.suffix && !token.zeroCentsSuffix && /^\d+$/.test(token.digits);

export const hasTriangleSign = ({ sign }: NumberToken): boolean => sign.endsWith('-triangle');

export const isPrice = ({ prefix, suffix }: NumberToken): boolean => prefix !== '' || /[^\s%‰]/.test(suffix);

/**
 * Returns true if the token can only be an amount: it has a currency, a percent sign, or both thousands and decimal
 * separators.
 */
export function isDefiniteAmount({
  prefix,
  suffix,
  debitCreditMarker,
  zeroCentsSuffix,
  readings,
}: NumberToken): boolean {
  const hasGroupsAndFraction = (numeral: Numeral | undefined): boolean =>
    Boolean(numeral?.groupSeparator && numeral.fraction);
  return (
    Boolean(prefix || suffix || debitCreditMarker || zeroCentsSuffix) ||
    hasGroupsAndFraction(readings['.']) ||
    hasGroupsAndFraction(readings[','])
  );
}
