import type { DecimalSeparator } from '../../../text/tokens/conventions.ts';
import { parseNumeral } from '../../../text/tokens/numeral.ts';
import { CURRENCY_PATTERN } from './currency.ts';
import { createSpan, type NumberSpan, type RowText, type SignMark } from './printed-row.ts';

/** How a document prints its numbers. */
export interface NumberStyle {
  readonly decimal: DecimalSeparator;
  /** True if a space separates thousands. Otherwise "12 345.00" inside a phrase is two numbers. */
  readonly groupsBySpace: boolean;
}

const DEBIT_MARK = '[Dd][Rr]\\.?|D[Bb]|OD|A[Ff]|[DS]';
const CREDIT_MARK = '[Cc][Rr]\\.?|B[Ii][Jj]|[CH]';
const MARK = `${DEBIT_MARK}|${CREDIT_MARK}`;
const IS_DEBIT_MARK = new RegExp(`^(?:${DEBIT_MARK})$`);
const SPACED_DIGITS = '[1-9]\\d{0,2}(?: \\d{3})+(?:[.,]\\d\\d)?(?![\\d.,])';

/** A sign that a space separates from its digits counts only at the edge of a phrase: elsewhere it is a dash. */
const buildNumberRegex = (spacedDigits: string): RegExp =>
  new RegExp(
    [
      '(?<![^\\s:=|*])',
      '(?<outerSign>[-+(]|(?<![^\\t=])[-+(] )?',
      `(?:(?<prefix>${CURRENCY_PATTERN}) ?(?<innerSign>[-+(] ?)?)?`,
      `(?<digits>${spacedDigits}|[.,]\\d\\d|\\d(?:[\\d.,'’]*\\d)?)`,
      '(?<zeroCents>[.,]--?|/-)?',
      '(?<innerTrailingSign>[-+)]| [-+)](?![^\\t]))?',
      `(?: ?(?<suffix>${CURRENCY_PATTERN})(?! ?\\d)(?<outerTrailingSign>[-+)])?)?`,
      `(?: ?\\(?(?<mark>${MARK})\\)?(?! \\p{L})|\\t(?<distantMark>${MARK})(?![^\\t]))?`,
      '(?: ?[*†‡#^⧫♦◊⁰¹²³⁴-⁹]+)?(?![^\\s|])(?! ?%)',
    ].join(''),
    'gu',
  );

const NUMBER_WITH_SPACES = buildNumberRegex(SPACED_DIGITS);
const NUMBER = buildNumberRegex(`(?<![^\\t+-])(?=[\\d ]+[.,])${SPACED_DIGITS}`);

/** Returns the numbers in `text`, which is the text of `row` with its dates masked. Percentages are no numbers. */
export function findNumbers(row: RowText, text: string, style: NumberStyle): NumberSpan[] {
  const pattern = style.groupsBySpace ? NUMBER_WITH_SPACES : NUMBER;
  const numbers: NumberSpan[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const parts = match.groups as Partial<Record<string, string>>;
    const numeral = parseDigits(parts.digits ?? '', style.decimal);
    const signs = [parts.outerSign, parts.innerSign, parts.innerTrailingSign, parts.outerTrailingSign].join('');
    if (!numeral || signs.includes('(') !== signs.includes(')')) continue;
    const currency = parts.prefix ?? parts.suffix;
    const hasCents = numeral.fraction.length === 2 || parts.zeroCents !== undefined;
    const letters = parts.mark ?? parts.distantMark ?? '';
    // A single letter after an integer is part of a code.
    const letterMark = hasCents || letters.length > 1 ? letters : '';
    const { start, end, left, right } = createSpan(row, match.index, match.index + match[0].length);
    numbers.push({
      start,
      end,
      left,
      right: parts.distantMark ? createSpan(row, start, start + match[0].lastIndexOf('\t')).right : right,
      magnitude: Number(`${numeral.integerDigits}.${numeral.fraction}0`),
      decimalCount: numeral.fraction.length,
      mark: parseMark(signs, letterMark),
      currency,
      isMoney: hasCents || currency !== undefined || letterMark !== '',
    });
  }
  return numbers;
}

/** Two decimals show their own separator. Other digits are read under `decimal`. */
function parseDigits(digits: string, decimal: DecimalSeparator): ReturnType<typeof parseNumeral> {
  const separator = digits.at(-3);
  return separator === '.' || separator === ','
    ? parseNumeral(digits.length === 3 ? `0${digits}` : digits, separator)
    : parseNumeral(digits, decimal);
}

function parseMark(signs: string, letters: string): SignMark | undefined {
  if (/[-(]/.test(signs)) return 'minus';
  if (letters) return IS_DEBIT_MARK.test(letters) ? 'debit' : 'credit';
  return signs ? 'plus' : undefined;
}

/** Infers the number style from `texts`, the rows of a document's first pages. `decimal` is set by the locale. */
export function inferNumberStyle(texts: readonly string[], decimal: DecimalSeparator | undefined): NumberStyle {
  const sample = texts.join('\n');
  const countMatches = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  // "31.12" may be a date, so it does not count as a decimal point.
  const pointCount = countMatches(/(?<![\d.])(?![0-3]\d\.(?:0[1-9]|1[0-2]))[\d,']*\.\d\d(?![\d.,])|,\d{3}\.\d/g);
  const commaCount = countMatches(/\d,\d\d(?![\d.,])/g);
  const spacedCount = countMatches(/(?<![\d.,/])\d{1,3} \d{3}[.,]\d\d(?!\d)/g);
  const unspacedCount = countMatches(/\d[.,'’]?\d{3}[.,]\d\d(?![\d.])/g);
  const groupsByPoint = pointCount === 0 && countMatches(/\d\.\d{3}(?![\d.])/g) > countMatches(/\d,\d{3}(?!\d)/g);
  return {
    decimal: decimal ?? (commaCount > pointCount || groupsByPoint ? ',' : '.'),
    groupsBySpace: spacedCount > unspacedCount,
  };
}
