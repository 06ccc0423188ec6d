import type { DecimalSeparator, Value } from '../../text/tokens/conventions.ts';
import {
  type DateToken,
  getOnlyValidOrder,
  isOrderAmbiguous,
  parseCompactDate,
  resolveDateOrder,
} from '../../text/tokens/date.ts';
import { toNumberValue } from '../../text/tokens/number.ts';
import {
  getOnlyValidSeparator,
  hasTriangleSign,
  isAmbiguous,
  isDefiniteAmount,
  isDigitsOnly,
  isPrice,
  type NumberToken,
  type Sign,
} from '../../text/tokens/number-token.ts';
import type { ColumnFormat } from './column-formats.ts';

/** Returns the value of `token`, or undefined if it is ambiguous under the format of `column`. */
export function resolveNumberValue(token: NumberToken, column: ColumnFormat): Value | undefined {
  if (column.hasCompactDates && /^\d{8}$/.test(token.digits)) return parseCompactDate(token.digits);
  if (isCode(token, column) || (token.wrap && !isPlausibleWrap(token, column))) return undefined;
  const decimalSeparator = selectDecimalSeparator(token, column);
  if (!decimalSeparator) return undefined;
  const sign = hasCertainSign(token, decimalSeparator, column) ? token.sign : resolveUncertainSign(token, column);
  const signedToken = sign === token.sign ? token : sign && { ...token, sign };
  return signedToken && toNumberValue(signedToken, decimalSeparator, column.negativeBrackets === 'all');
}

/** Returns the sign that gives `token` the `uncertainSign` of its column. */
function resolveUncertainSign(
  { sign, debitCreditMarker }: NumberToken,
  { uncertainSign }: ColumnFormat,
): Sign | undefined {
  if (!uncertainSign) return undefined;
  if (debitCreditMarker) return uncertainSign < 0 ? 'debit' : 'credit';
  return uncertainSign < 0 ? sign : 'none';
}

/** Returns the value of `date`, or undefined if it is ambiguous under the format of `column`. */
export function resolveDateValue(date: DateToken, column: ColumnFormat): Value | undefined {
  if (
    date.shortYear &&
    (!column.allowsShortYears || (date.separator === '.' && column.stats.punctuatedCodeCount > 0))
  ) {
    return undefined;
  }

  const explicitOrder = isOrderAmbiguous(date) ? undefined : column.explicitLocale.order;
  const order = explicitOrder ?? resolveDateOrder(column, date) ?? getOnlyValidOrder(date);
  return order && date.readings[order];
}

/**
 * Returns the decimal separator for `token`. A definite amount keeps its own separator in a column with mixed
 * notations.
 */
function selectDecimalSeparator(
  token: NumberToken,
  { decimal, explicitLocale }: ColumnFormat,
): DecimalSeparator | undefined {
  const tokenSeparator = getOnlyValidSeparator(token);
  if (!tokenSeparator) return isAmbiguous(token) ? decimal : '.';
  const isSelfEvident = isDefiniteAmount(token) || token.readings[tokenSeparator]?.groupSeparator;
  return explicitLocale.decimal ?? (isSelfEvident ? tokenSeparator : decimal);
}

function isCode(token: NumberToken, { hasCodes, minCodeLength, allowsSpaceGrouping }: ColumnFormat): boolean {
  if (!allowsSpaceGrouping && token.digits.includes(' ')) return true;
  if (isDefiniteAmount(token)) return false;
  if (hasCodes) return true;
  if (isDigitsOnly(token)) return token.digits.length >= minCodeLength;
  const isTelephone = token.sign === 'plus' && /^[\d ]{8,}$/.test(token.digits);
  return isTelephone;
}

function hasCertainSign(token: NumberToken, decimalSeparator: DecimalSeparator, column: ColumnFormat): boolean {
  const { negativeBrackets, areCreditsPositive, hasGermanDebitMarkers, stats } = column;
  if (token.sign === 'none') return true;
  if (token.hasDetachedMinus) return column.isDetachedMinusCertain;
  if (hasTriangleSign(token)) return column.hasNegativeTriangles;
  if (token.sign === 'credit') return areCreditsPositive;
  if (token.debitCreditMarker.includes('S')) return hasGermanDebitMarkers || decimalSeparator === ',';
  if (token.sign !== 'brackets') return true;
  if (negativeBrackets === 'none') return false;
  if (isPrice(token) || token.readings[decimalSeparator]?.groupSeparator) return true;
  const isYear = /^(?:19|20)\d\d$/.test(token.digits) && (stats.groupedCount > 0 || stats.digitsOnlyLengths.size === 1);
  return negativeBrackets === 'all' && !isYear;
}

/** How much narrower than its column a cell may be, for example on another page. */
const WIDTH_TOLERANCE_CHARACTERS = 2;

/**
 * Returns true if the number is too long for one line of its column. An uncertain wrap must also have the same number
 * of decimal digits as all other cells.
 */
function isPlausibleWrap({ digits, readings, sign, wrap }: NumberToken, { stats, decimal }: ColumnFormat): boolean {
  const length = digits.length + (sign === 'none' ? 0 : 1);
  if (wrap !== 'uncertain') return wrap === 'certain' || length + WIDTH_TOLERANCE_CHARACTERS > stats.maxLineLength;
  const fractionLength = decimal && readings[decimal]?.fraction.length;
  return Boolean(
    fractionLength &&
      stats.fractionLengths.size === 1 &&
      stats.fractionLengths.has(fractionLength) &&
      length > stats.maxLineLength,
  );
}
