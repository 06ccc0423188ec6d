import type { BoundaryRow } from '../../model/fingerprint.ts';
import { getValueKind } from '../../text/cell-text.ts';
import { getDigitValue } from '../../text/tokens/digit-value.ts';
import type { JoinCandidate } from './join-candidate.ts';

type RowTexts = BoundaryRow['texts'];

/** Parses a code that ends in a number, such as `17`, `A-17` or `17.`, into its prefix and that number. */
function parseCounter(text = ''): [prefix: string, count: number] | undefined {
  const [, prefix, digits] = /^([^\s,]{0,10}?)(\d{1,12})[.)]?$/.exec(text) ?? [];
  return prefix === undefined || getValueKind(text) === 'date' ? undefined : [prefix, Number(digits)];
}

function isSuccessor(before: string | undefined, after: string | undefined): boolean {
  const [a, b] = [parseCounter(before), parseCounter(after)];
  return a !== undefined && b !== undefined && a[0] === b[0] && b[1] === a[1] + 1;
}

/** Only the first columns contain row numbers. In other columns, numbers differ by one by chance. */
const MAX_NUMBERING_COLUMN_COUNT = 2;

export function isNumberingContinued(last: RowTexts, next: RowTexts): boolean {
  return last.slice(0, MAX_NUMBERING_COLUMN_COUNT).some((text, col) => isSuccessor(text, next[col]));
}

/** Returns true if the first column increases from `beforeLast` to `last`, and restarts at 0 or 1 in `next`. */
export function isNumberingRestarted(beforeLast: RowTexts, last: RowTexts, next: RowTexts): boolean {
  const getRowNumber = (texts: RowTexts): number => parseCounter(texts[0])?.[1] ?? Number.NaN;
  const [previousNumber, lastNumber, nextNumber] = [getRowNumber(beforeLast), getRowNumber(last), getRowNumber(next)];
  return previousNumber < lastNumber && nextNumber <= 1 && nextNumber < lastNumber;
}

/**
 * Maximum step between consecutive dates of a diary or statement. It applies to any one date component, since the order
 * of day and month is unknown.
 */
const MAX_DATE_GAP_DAYS = 4;

/**
 * Returns true if a date column varies in `rows`, and its date in `next` equals the last one or is slightly later.
 * `rows` are ordered upwards from the page break.
 */
export function isDateSequenceContinued(rows: readonly RowTexts[], next: RowTexts): boolean {
  const splitDate = (date: string): string[] => date.split(/(\d+)/);
  return (rows[0] ?? []).some((lastDate, col) => {
    const nextDate = next[col] ?? '';
    if (
      getValueKind(lastDate) !== 'date' ||
      getValueKind(nextDate) !== 'date' ||
      rows.every((row) => row[col] === lastDate)
    )
      return false;
    const lastParts = splitDate(lastDate);
    const differences = splitDate(nextDate).flatMap((part, index) =>
      part === lastParts[index] ? [] : Number(part) - Number(lastParts[index]),
    );
    return (
      differences.length <= 1 && differences.every((difference) => difference > 0 && difference <= MAX_DATE_GAP_DAYS)
    );
  });
}

/** Parses an amount with two decimals into cents, ignoring separators and sign. Returns NaN for any other `text`. */
function parseCents(text = ''): number {
  const isAmount = getValueKind(text) === 'number' && /[.,]\d\d\D*$/.test(text);
  return isAmount ? Math.abs(getDigitValue(text.replace(/\p{L}/gu, ''))) : Number.NaN;
}

/** Returns true if an amount in `next` accounts for the change of a balance column from `last` to `next`. */
export function isBalanceContinued(last: RowTexts, next: RowTexts): boolean {
  const amounts = next.map((text) => parseCents(text));
  return amounts.some((balance, col) => {
    const previousBalance = parseCents(last[col]);
    const differences = [Math.abs(balance - previousBalance), balance + previousBalance];
    return (
      previousBalance > 0 &&
      amounts.some((amount, otherCol) => otherCol !== col && amount > 0 && differences.includes(amount))
    );
  });
}

/** A smaller sum, in units of its last digit, equals another number too often by chance. */
const MIN_DIGIT_SUM = 1000;

/**
 * Returns true if one of the first rows of the later fragment, or its last row, is the sum of a column of the table so
 * far and of the fragment's rows above it.
 */
export function isTotalAcrossBreak({ builder, lower, alignment, lowerRows }: JoinCandidate): boolean {
  return builder.columns.some(({ digitSum = 0, filledCount }, col) => {
    if (filledCount < 2 || Math.abs(digitSum) < MIN_DIGIT_SUM) return false;
    let runningSum = digitSum;
    for (const texts of lowerRows) {
      const value = getDigitValue(texts[col]);
      if (value === runningSum) return true;
      runningSum += value;
    }
    const lowerCol = alignment.matches.indexOf(col);
    const lastValue = getDigitValue(lower.table.lastRows.at(-1)?.texts[lowerCol]);
    const lowerSum = lower.table.columns[lowerCol]?.digitSum;
    return lowerSum !== undefined && lastValue === digitSum + lowerSum - lastValue;
  });
}
