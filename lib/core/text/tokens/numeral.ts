import { type DecimalSeparator, getOtherSeparator } from './conventions.ts';

/** Precision of a spreadsheet number. */
const MAX_SIGNIFICANT_DIGIT_COUNT = 15;

/** Digits and separators, parsed under one decimal separator. */
export interface Numeral {
  /** Without separators. Empty in `.5`. */
  readonly integerDigits: string;
  readonly fraction: string;
  /** The thousands separator, or an empty string. */
  readonly groupSeparator: string;
  /** Grouped as in India: 12,34,567. */
  readonly hasIndianGrouping: boolean;
}

function buildNumeralRegex(decimalSeparator: DecimalSeparator): RegExp {
  const thousands = `[1-9]\\d{0,2}([${getOtherSeparator(decimalSeparator)} '’])\\d{3}(?:\\2\\d{3})*`;
  const lakhs = decimalSeparator === '.' ? '[1-9]\\d?(?:,\\d\\d)+,\\d{3}' : '(?!)';
  const bareFraction = decimalSeparator === '.' ? '(?=\\.)' : '(?!)';
  return new RegExp(`^(${thousands}|(${lakhs})|0|[1-9]\\d*|${bareFraction})(?:[${decimalSeparator}](\\d+))?$`);
}

const NUMERAL_PATTERNS = { '.': buildNumeralRegex('.'), ',': buildNumeralRegex(',') };

/**
 * Returns undefined if `digits` has leading zeros, irregular groups or more than `MAX_SIGNIFICANT_DIGIT_COUNT`
 * significant digits.
 */
export function parseNumeral(digits: string, decimalSeparator: DecimalSeparator): Numeral | undefined {
  const match = NUMERAL_PATTERNS[decimalSeparator].exec(digits);
  if (!match) return undefined;
  const { 1: grouped = '', 2: thousands = '', 3: lakhs, 4: fraction = '' } = match;
  const groupSeparator = lakhs ? ',' : thousands;
  const integerDigits = groupSeparator ? grouped.replaceAll(groupSeparator, '') : grouped;
  if (
    integerDigits.length + fraction.length > MAX_SIGNIFICANT_DIGIT_COUNT &&
    countSignificantDigits(integerDigits, fraction) > MAX_SIGNIFICANT_DIGIT_COUNT
  )
    return undefined;
  return { integerDigits, fraction, groupSeparator, hasIndianGrouping: lakhs !== undefined };
}

const countSignificantDigits = (integerDigits: string, fraction: string): number =>
  (integerDigits + fraction.replace(/0+$/, '')).replace(/^0+/, '').length;
