import { buildTopicPattern } from '../language/vocabulary.ts';
import { buildWholeWordPattern } from '../text/keywords.ts';
import type { Conventions } from '../text/tokens/conventions.ts';
import { normalizeCellText } from '../text/tokens/normalized-text.ts';
import { readNumber } from '../text/tokens/number.ts';
import { isAmbiguous, parseNumberToken } from '../text/tokens/number-token.ts';
import type { FieldEntry } from './entry.ts';
import type { ParseResult } from './problems.ts';

const UNIT_SUFFIX = new RegExp(`(?<=[\\d%])\\s*${buildTopicPattern('measure')}$`, 'iu');
/** Any other words after a number, as in "12.00 EUR net" and "45.00/month". */
const OTHER_SUFFIX = /(?<=[\d%)\p{Sc}])(?:\s*\/\s*|\s+)\p{L}[\p{L}\p{Sc}\s./*]*$/u;
/** Words that scale a number or give its sign, so that it would be wrong without them. */
const SIGNIFICANT_WORD = new RegExp(
  buildWholeWordPattern(
    [
      ...(['magnitude', 'debitMark', 'creditMark'] as const).map(buildTopicPattern),
      'k|m[mn]?|bn?|mio|mrd|tsd|[tm]eur|mil\\p{L}*|[bt]r?illions?|thousands?|tausend|lakhs?|crores?|od|overdrawn',
    ].join('|'),
  ),
  'iu',
);
const LEADING_ZEROS = /^0+(?=\d+$)/;
const DEBIT_OR_CREDIT = `(?:(${buildTopicPattern('debitMark')})|(${buildTopicPattern('creditMark')}))\\.?`;
const STANDALONE_SIGN = new RegExp(`^(?:${DEBIT_OR_CREDIT}|([-−–])|(\\+))$`, 'iu');
const TRAILING_DEBIT_OR_CREDIT = new RegExp(
  `(?<=\\d[.,]\\d\\d(?:\\s?(?:\\p{Sc}|[A-Z]{3}\\s))?)\\s*${DEBIT_OR_CREDIT}$`,
  'iu',
);

/** Returns `text` without a unit or remark after its number. A word that changes the value stays. */
const removeSuffix = (text: string): string =>
  text.replace(UNIT_SUFFIX, '').replace(OTHER_SUFFIX, (suffix) => (SIGNIFICANT_WORD.test(suffix) ? suffix : ''));

/** Returns the sign that a `text` such as "S", "Cr" or "+" gives to the amount in its row. */
export function parseSignMark(text: string): 1 | -1 | undefined {
  const [mark, debit, , minus] = STANDALONE_SIGN.exec(text) ?? [];
  return mark ? (debit || minus ? -1 : 1) : undefined;
}

/** Returns the sign from a debit or credit mark in the same or another cell, and `text` without the mark. */
function splitSignMark({ text, rowContext }: FieldEntry): { sign: 1 | -1 | undefined; numberText: string } {
  const [mark, debit] = (!/\d$/.test(text) && TRAILING_DEBIT_OR_CREDIT.exec(text)) || [];
  return mark
    ? { sign: debit ? -1 : 1, numberText: text.slice(0, -mark.length) }
    : { sign: rowContext?.sign, numberText: text };
}

/** Returns true if `text` has two readings, or may be two values. Its column has already failed to resolve it. */
function hasUncertainValue(text: string): boolean {
  const normalizedText = normalizeCellText(text);
  const token = normalizedText && parseNumberToken(normalizedText);
  if (!token || token.debitCreditMarker) return false;
  return isAmbiguous(token) || token.hasDetachedMinus || token.readings['.']?.groupSeparator === ' ';
}

/** Parses `entry` as a number. If `hasExplicitLocale`, no other conventions than the locale's apply. */
export function parseNumberEntry(
  entry: FieldEntry,
  getConventions: () => Conventions,
  hasExplicitLocale: boolean,
): ParseResult<number> {
  const { match, rowContext } = entry;
  const { sign: markedSign, numberText } = splitSignMark(entry);
  if (markedSign === 1 && !match.minus && rowContext?.column.marksOnlyCredits())
    return { problemCode: 'ambiguous-sign' };

  if (rowContext?.isTextCell && hasUncertainValue(entry.text)) return { problemCode: 'ambiguous-number' };

  const parseWith = (numberConventions: Conventions): number | undefined =>
    readNumber(removeSuffix(numberText).replace(LEADING_ZEROS, ''), numberConventions)?.value as number | undefined;
  const typedValue = typeof rowContext?.typedValue === 'number' ? rowContext.typedValue : undefined;
  // A table cell that is ambiguous within its column is not resolved by the document-wide conventions.
  const value =
    typedValue ??
    (hasExplicitLocale
      ? parseWith(getConventions())
      : (parseWith({}) ?? (rowContext ? undefined : parseWith(getConventions()))));
  if (value === undefined) {
    return {
      problemCode:
        !hasExplicitLocale && parseWith({ decimal: '.' }) !== undefined ? 'ambiguous-number' : 'not-a-number',
    };
  }
  const sign = markedSign ?? (match.minus ? -1 : undefined);
  // A spreadsheet has no negative zero.
  return { value: sign && value !== 0 ? sign * Math.abs(value) : value };
}

/**
 * Returns true if `column` has unmarked amounts and no negative ones, as on a card statement, where "Cr" marks a refund
 * and charges have no sign.
 */
export function hasOnlyCreditMarks(column: Iterable<FieldEntry>): boolean {
  let hasUnmarkedAmount = false;
  for (const entry of column) {
    const { sign, numberText } = splitSignMark(entry);
    if (sign === -1 || /[-−(]/.test(numberText)) return false;
    hasUnmarkedAmount ||= !sign && /[1-9]/.test(numberText);
  }
  return hasUnmarkedAmount;
}
