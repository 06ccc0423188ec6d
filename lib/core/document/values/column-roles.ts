import { isDefiniteAmount, isDigitsOnly, type NumberToken } from '../../text/tokens/number-token.ts';
import type { ColumnStats } from './column-stats.ts';
import {
  containsIdentifierWord,
  hasHoursMinutesFormat,
  isIdentifierHeader,
  isNotesHeader,
  isNumberHeader,
  isTimeHeader,
  parseStatedDateOrder,
} from './header-patterns.ts';

/** Sequence numbers and counts under "No." have fewer digits than this. */
const MIN_SERIAL_DIGIT_COUNT = 5;
/**
 * Telephone, account and article numbers have at least this many digits. Amounts of this length are rarely ungrouped.
 */
const MIN_LONG_CODE_DIGIT_COUNT = 10;
/** With at least this many numbers per code, the codes are outliers and do not make the column a code column. */
const MIN_NUMBERS_PER_OUTLIER = 10;
/** A column with more numbers per text cell than this contains amounts, not values of mixed types. */
const MAX_NUMBERS_PER_TEXT_CELL = 4;

/**
 * Returns true if at least half of the numbers in `column` are definite amounts, which overrides `CODE_COLUMN_RULES`.
 */
const isAmountColumn = (column: ColumnStats): boolean => column.definiteAmountCount * 2 >= column.numberCount;

/** Returns true if all numbers are digit-only and of equal length, like serial numbers and postcodes. */
const isSerialColumn = ({ digitsOnlyCount, numberCount, digitsOnlyLengths }: ColumnStats): boolean =>
  digitsOnlyCount === numberCount &&
  digitsOnlyLengths.size === 1 &&
  Math.min(...digitsOnlyLengths) >= MIN_SERIAL_DIGIT_COUNT;

/** If any rule matches, the column's numbers are treated as codes, dates or times, except for definite amounts. */
const CODE_COLUMN_RULES: readonly ((column: ColumnStats, columnIndex: number) => boolean)[] = [
  ({ headerText, fractionLengths, numberCount, ambiguousCounts, signCounts }) =>
    ambiguousCounts[','] === 0 &&
    signCounts.get('none') === numberCount &&
    isIdentifierHeader(headerText, fractionLengths.size === 0),
  (column) =>
    isSerialColumn(column) &&
    [isNumberHeader, containsIdentifierWord, isTimeHeader].some((matchesHeader) => matchesHeader(column.headerText)),
  ({ versionLikeCount, minorVersionTenCount, numberCount, fractionLengths }) =>
    versionLikeCount === numberCount && minorVersionTenCount > 0 && fractionLengths.has(1),
  ({ headerText, timeLikeCount, numberCount }) => timeLikeCount === numberCount && isTimeHeader(headerText),
  ({ headerText }) => hasHoursMinutesFormat(headerText),
  ({ punctuatedCodeCount, numberCount, digitPairCount, definiteAmountCount, groupedCount }) =>
    punctuatedCodeCount * MIN_NUMBERS_PER_OUTLIER > numberCount &&
    digitPairCount > 0 &&
    definiteAmountCount + groupedCount === 0,
  ({ yearMonthCount, numberCount }) => yearMonthCount > 1 && yearMonthCount === numberCount,
  // An exchange rate may stay near 1.2024, but the same column would not also contain 2.2024.
  ({ monthYearCount, distinctMonths, numberCount, headerText }) =>
    monthYearCount === numberCount && (distinctMonths.size > 1 || isTimeHeader(headerText)),
  ({ ipAddressCount, groupedCount, smallIntegerCount }) =>
    ipAddressCount > 0 && ipAddressCount === groupedCount && smallIntegerCount === 0,
  ({ digitPairCount, outlineStepCount, definiteAmountCount }, columnIndex) =>
    columnIndex === 0 && digitPairCount > 1 && outlineStepCount === digitPairCount && definiteAmountCount === 0,
];

export const isCodeColumn = (column: ColumnStats, columnIndex: number): boolean =>
  column.numberCount > 0 &&
  !isAmountColumn(column) &&
  CODE_COLUMN_RULES.some((matches) => matches(column, columnIndex));

export const isCompactDateColumn = ({ compactDateCount, numberCount, headerText }: ColumnStats): boolean =>
  compactDateCount > 0 && compactDateCount === numberCount && isTimeHeader(headerText);

/**
 * Returns true if `label`, the cell to the left, marks `token` as a code. In a column of costs, "Telephone" does not.
 */
export function isLabelledCode(token: NumberToken, label: string, { textCount, numberCount }: ColumnStats): boolean {
  const isSerialNumber = isDigitsOnly(token) && token.digits.length >= MIN_SERIAL_DIGIT_COUNT;
  if (
    !isSerialNumber &&
    (textCount * MAX_NUMBERS_PER_TEXT_CELL < numberCount || isDefiniteAmount(token) || token.digits.includes(','))
  )
    return false;
  return isIdentifierHeader(label, !token.digits.includes('.'));
}

/** Returns the minimum length at which a digit-only number in `column` is a code. */
export function getMinCodeLength(column: ColumnStats): number {
  const hasQuantities = column.definiteAmountCount + column.groupedCount > 0 || column.fractionLengths.size > 0;
  if (column.digitCodeCount > 0 && !hasQuantities) return 1;
  const spansMagnitudes = column.digitsOnlyLengths.size > 2 && column.groupedCount === 0;
  return spansMagnitudes ? Infinity : MIN_LONG_CODE_DIGIT_COUNT;
}

/** Returns true if the apparent decimals may be dates or times (15.02), or lists (1,2 next to 3 or under "Notes"). */
export function canBeTimesOrLists({
  decimalVotes,
  timeLikeCount,
  digitPairCount,
  numberCount,
  headerText,
}: ColumnStats): boolean {
  if (decimalVotes.getWinner() === '.') return timeLikeCount === decimalVotes.total;
  return digitPairCount === decimalVotes.total && (numberCount > digitPairCount || isNotesHeader(headerText));
}

/**
 * Returns true if the column's short dates are year-first: the header states so, or the last component varies much more
 * than the first.
 */
export function startsWithYear({
  headerText,
  shortDateOuterComponents: [firstComponents, lastComponents],
}: ColumnStats): boolean {
  const statedOrder = parseStatedDateOrder(headerText);
  return statedOrder
    ? statedOrder === 'year-first'
    : lastComponents.size > 2 && lastComponents.size > 2 * firstComponents.size;
}

/** Returns true if text like `10.11.12` in `column` may be a date, rather than a version or a time. */
export const canContainShortDates = (column: ColumnStats): boolean =>
  column.unknownCenturyCount === 0 && !isIdentifierHeader(column.headerText, false) && !startsWithYear(column);
