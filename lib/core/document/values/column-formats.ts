import type { VoteCounter } from '../../collections/vote-counter.ts';
import {
  type Conventions,
  type DateOrder,
  DECIMAL_SEPARATORS,
  type DecimalSeparator,
  getOtherSeparator,
} from '../../text/tokens/conventions.ts';
import { containsCurrency } from '../../text/tokens/number-token.ts';
import {
  canBeTimesOrLists,
  canContainShortDates,
  getMinCodeLength,
  isCodeColumn,
  isCompactDateColumn,
} from './column-roles.ts';
import type { ColumnStats } from './column-stats.ts';
import { isBirthDateHeader, parseStatedDateOrder } from './header-patterns.ts';
import { countTableVotes, type LocaleStats, MIN_VOTE_COUNT } from './locale-stats.ts';
import type { ConventionVotes } from './prose-votes.ts';
import {
  hasDebitsAndCredits,
  hasNegativeTriangles,
  hasPositiveCredits,
  inferNegativeBrackets,
  isDetachedMinusCertain,
  type NegativeBrackets,
} from './signs.ts';
import { sumOverColumns, type TableStats } from './table-stats.ts';

/** Cells of one kind are outliers if cells of another kind outnumber them by more than this factor. */
const OUTLIER_RATIO = 5;

/** How to parse the cells of one column. */
export interface ColumnFormat extends Conventions {
  readonly stats: ColumnStats;
  /** The conventions of the user's locale. No value is parsed with others. */
  readonly explicitLocale: Conventions;
  /** If true, only definite amounts are parsed as numbers. */
  readonly hasCodes: boolean;
  /** Whether digit-only cells are dates, such as `20240131`. */
  readonly hasCompactDates: boolean;
  readonly minCodeLength: number;
  /**
   * Whether a space between digits is a thousands separator, rather than a delimiter of two numbers or of a code's
   * blocks.
   */
  readonly allowsSpaceGrouping: boolean;
  readonly negativeBrackets: NegativeBrackets;
  readonly areCreditsPositive: boolean;
  readonly isDetachedMinusCertain: boolean;
  readonly hasNegativeTriangles: boolean;
  /** The sign of the numbers whose own sign is uncertain, if the table's arithmetic proves it. */
  readonly uncertainSign?: 1 | -1;
  /** Whether a lone dash is the number 0. */
  readonly isDashZero: boolean;
  /** Whether the "S" in `12.50 S` marks a debit. On an English invoice it means the standard tax rate. */
  readonly hasGermanDebitMarkers: boolean;
  readonly allowsShortYears: boolean;
}

export function inferColumnFormats(tableStats: TableStats, localeStats: LocaleStats): ColumnFormat[] {
  const tableVotes = countTableVotes(tableStats);
  const spacings = tableStats.columns.map((column) => column.spacing);
  const areTrianglesNegative = hasNegativeTriangles(tableStats);
  const hasAmountColumns = tableStats.columns.some((column) => isAmountColumn(column, tableStats));
  return tableStats.columns.map((column, index) => {
    const decimal = resolveDecimalSeparator(column, tableVotes, localeStats);
    const hasCodes = isCodeColumn(column, index);
    const mayBeFused =
      column.spacing.hasColumnGap(spacings) || column.spacing.valueListCount * OUTLIER_RATIO > column.numberCount;
    const hasOnlyDashes = index > 0 && column.numberCount + column.textCount === 0;
    return {
      stats: column,
      explicitLocale: localeStats.explicitLocale,
      decimal,
      ...inferDateOrders(column, tableVotes, localeStats),
      hasCodes,
      hasCompactDates: isCompactDateColumn(column),
      minCodeLength: getMinCodeLength(column),
      allowsSpaceGrouping:
        column.spaceGroupedCount === 0 || allowsSpaceGrouping(tableStats, column, mayBeFused, localeStats),
      negativeBrackets: inferNegativeBrackets(tableStats, column, localeStats.usesAccountingBrackets),
      areCreditsPositive: hasPositiveCredits(column),
      isDetachedMinusCertain:
        column.detachedMinusCount === 0 ||
        (!mayBeFused && isDetachedMinusCertain(tableStats, column, decimal ?? localeStats.languageDecimal)),
      hasNegativeTriangles: areTrianglesNegative,
      isDashZero:
        !hasCodes &&
        (hasOnlyDashes
          ? column.hasCurrency || (column.hasTotal && hasAmountColumns)
          : isAmountColumn(column, tableStats)),
      hasGermanDebitMarkers: localeStats.hasGermanDebitMarkers || hasDebitsAndCredits(column),
      allowsShortYears:
        canContainShortDates(column) &&
        !isBirthDateHeader(column.headerText) &&
        !(localeStats.isYearFirst && column.shortDateOuterComponents[0].size > 0),
    };
  });
}

/** Returns true if `column` has mostly numbers other than percentages, and a currency or a total. */
function isAmountColumn(column: ColumnStats, { table, percentRuns, columns }: TableStats): boolean {
  const hasCurrency = column.hasCurrency || containsCurrency(table.unit ?? '');
  const isPercentColumn =
    !column.hasCurrency &&
    (column.percentCount * 2 > column.numberCount || percentRuns.hasColumnUnit(columns.indexOf(column)));
  return (hasCurrency || column.hasTotal) && column.numberCount > column.textCount && !isPercentColumn;
}

/**
 * Returns false if the document, the table or `column` mostly groups thousands with another separator, or if the column
 * has integers that `mayBeFused` or may be codes.
 */
function allowsSpaceGrouping(
  tableStats: TableStats,
  column: ColumnStats,
  mayBeFused: boolean,
  localeStats: LocaleStats,
): boolean {
  const mayBeCodes = column.spacedCodeCount * OUTLIER_RATIO > column.numberCount;
  if ((mayBeFused || mayBeCodes) && column.spacedFractionCount < column.spaceGroupedCount) return false;
  const decimal = localeStats.explicitLocale.decimal ?? localeStats.decimal ?? localeStats.languageDecimal;
  const countOtherwiseGrouped = (other: ColumnStats): number =>
    other.groupedCount - (decimal ? other.ambiguousCounts[decimal] : 0);
  return (
    localeStats.allowsSpaceGrouping &&
    countOtherwiseGrouped(column) === 0 &&
    sumOverColumns(tableStats, countOtherwiseGrouped) < sumOverColumns(tableStats, (other) => other.spaceGroupedCount)
  );
}

/** Returns the separator of the user's locale unless the document contradicts it, or else the inferred one. */
function resolveDecimalSeparator(
  column: ColumnStats,
  { decimalVotes, reliableDecimalVotes }: ConventionVotes,
  localeStats: LocaleStats,
): DecimalSeparator | undefined {
  const { decimal } = localeStats.explicitLocale;
  if (!column.examples.ambiguous) return decimal ?? inferDecimalSeparator(column, decimalVotes, localeStats);
  const mixesSeparators =
    !reliableDecimalVotes.getWinner() &&
    DECIMAL_SEPARATORS.every((separator) => reliableDecimalVotes.getVoteCount(separator) >= MIN_VOTE_COUNT);
  if (mixesSeparators) return undefined;
  const inferredSeparator = inferDecimalSeparator(column, decimalVotes, localeStats);
  if (!decimal) return inferredSeparator;
  const isContradicted = inferredSeparator
    ? inferredSeparator !== decimal
    : localeStats.contradictsExplicitDecimal([column.decimalVotes, decimalVotes]);
  return isContradicted ? undefined : decimal;
}

function inferDecimalSeparator(
  column: ColumnStats,
  tableVotes: VoteCounter<DecimalSeparator>,
  localeStats: LocaleStats,
): DecimalSeparator | undefined {
  if (column.decimalVotes.total > 0) {
    const columnSeparator = column.decimalVotes.getWinner();
    return columnSeparator && isReliableSeparator(columnSeparator, column, localeStats) ? columnSeparator : undefined;
  }
  const separators = DECIMAL_SEPARATORS.filter((candidate) => column.ambiguousCounts[candidate] > 0);
  const [separator] = separators;
  if (!separator) return undefined;
  const contextSeparator = tableVotes.getWinner(MIN_VOTE_COUNT) ?? localeStats.decimal;
  // Rates that are all thousands of percent are less likely than three decimal digits in the other notation.
  if (column.ambiguousPercentCount === column.numberCount && contextSeparator !== separator) return undefined;
  // Without other decimals in the column, `1.234` beside `5,678` may be one number in two notations.
  if (separators.length > 1) return undefined;
  if (contextSeparator === getOtherSeparator(separator)) return contextSeparator;
  if (!contextSeparator)
    return localeStats.isThousandsSeparator(separator, column) ? getOtherSeparator(separator) : undefined;
  return isProbablyGrouped(column, separator) || localeStats.isContradictedByLanguage(contextSeparator)
    ? undefined
    : contextSeparator;
}

/**
 * Three decimal digits are rarer than thousands. Next to 567, a 1.234 that always has three digits after `separator` is
 * probably grouped.
 */
const isProbablyGrouped = ({ smallIntegerCount, ambiguousCounts }: ColumnStats, separator: DecimalSeparator): boolean =>
  smallIntegerCount > 0 && smallIntegerCount * OUTLIER_RATIO >= ambiguousCounts[separator];

/**
 * Returns true unless the votes for `columnSeparator` may come from times, lists or a misprint among grouped numbers.
 */
function isReliableSeparator(
  columnSeparator: DecimalSeparator,
  column: ColumnStats,
  localeStats: LocaleStats,
): boolean {
  const [voteCount, ambiguousCount] = [column.decimalVotes.total, column.ambiguousCounts[columnSeparator]];
  if (voteCount * OUTLIER_RATIO < ambiguousCount)
    return !isProbablyGrouped(column, columnSeparator) && localeStats.reliableDecimal === columnSeparator;
  const differsFromLanguage = localeStats.languageDecimal === getOtherSeparator(columnSeparator);
  if (differsFromLanguage && canBeTimesOrLists(column)) return localeStats.reliableDecimal === columnSeparator;
  return (
    !(voteCount < ambiguousCount || canBeTimesOrLists(column)) ||
    localeStats.reliableDecimal !== getOtherSeparator(columnSeparator)
  );
}

function inferDateOrders(column: ColumnStats, tableVotes: ConventionVotes, localeStats: LocaleStats): Conventions {
  const createDateOrders = (order: DateOrder | undefined): Conventions => ({ order, dottedOrder: order });
  if (localeStats.explicitLocale.order) {
    const hasAmbiguousDates = column.examples.date ?? column.examples.dotted;
    return hasAmbiguousDates ? localeStats.getExplicitOrders([column.orderVotes, tableVotes.orderVotes]) : {};
  }
  if (column.orderVotes.total > 0) return createDateOrders(column.orderVotes.getWinner());
  const statedOrder = parseStatedDateOrder(column.headerText);
  if (statedOrder && statedOrder !== 'year-first') return createDateOrders(statedOrder);
  return {
    order: tableVotes.orderVotes.getWinner() ?? (column.examples.date && localeStats.order),
    dottedOrder: column.examples.dotted && localeStats.getDottedOrder(tableVotes),
  };
}
