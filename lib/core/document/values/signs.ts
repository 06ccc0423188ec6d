import type { DecimalSeparator } from '../../text/tokens/conventions.ts';
import type { Sign } from '../../text/tokens/number-token.ts';
import type { ColumnStats } from './column-stats.ts';
import { containsStatisticAbbreviation, containsStatisticName, isNotesHeader } from './header-patterns.ts';
import { sumOverColumns, type TableStats } from './table-stats.ts';

/**
 * Which bracketed numbers of a column are negative: all, none, or only those with a currency or a thousands separator.
 */
export type NegativeBrackets = 'all' | 'amounts' | 'none';

/**
 * Returns which bracketed numbers of `column` are negative. Financial statements bracket negative numbers. Documents
 * that use the minus sign bracket standard errors, percentages, components of a sum or prior-year values.
 */
export function inferNegativeBrackets(
  tableStats: TableStats,
  column: ColumnStats,
  usesAccountingBrackets: boolean,
): NegativeBrackets {
  const { table, columns } = tableStats;
  const { headerText, numberCount, smallBracketedCount } = column;
  const bracketedCount = column.getSignCount('brackets');
  if (bracketedCount === 0 || [headerText, table.caption ?? '', ...table.notes].some(containsStatisticName))
    return 'none';
  const unlabelledCount = sumOverColumns(tableStats, (other) => other.unlabelledBracketedCount);
  const annotationCount = usesAccountingBrackets
    ? 0
    : sumOverColumns(tableStats, (other) => other.annotationBracketedCount);
  const mostAreAnnotations =
    (unlabelledCount + annotationCount) * 2 > sumOverColumns(tableStats, (other) => other.getSignCount('brackets'));
  if (mostAreAnnotations && (unlabelledCount > 1 || annotationCount > 0)) return 'none';
  if (column.getSignCount('minus') > 0) return column.unlabelledBracketedCount > 0 ? 'none' : 'amounts';
  if (bracketedCount < numberCount) return 'all';

  // All numbers are bracketed: they are footnote marks, years or percentages, unless the context uses accounting
  // brackets.
  if (
    containsStatisticAbbreviation(headerText) ||
    sumOverColumns(tableStats, (other) => other.getSignCount('minus')) > 0
  )
    return 'none';
  if (/^\(.*\)$/.test(headerText)) return usesAccountingBrackets ? 'amounts' : 'none';
  const canBeFootnoteMarks =
    smallBracketedCount === bracketedCount && (!headerText || isNotesHeader(headerText) || column === columns[0]);
  return !canBeFootnoteMarks && (usesAccountingBrackets || columns.some(hasBracketedNegatives)) ? 'all' : 'amounts';
}

/**
 * Returns true if `column` mixes unsigned numbers with bracketed ones that appear negative. Possible annotations count
 * against the other bracketed numbers.
 */
const hasBracketedNegatives = (column: ColumnStats): boolean =>
  column.getSignCount('brackets') >
    column.smallBracketedCount + column.unlabelledBracketedCount + 2 * column.annotationBracketedCount &&
  column.getSignCount('none') > 0 &&
  column.getSignCount('minus') === 0;

/** Returns true if a table proves that its document prints negative amounts in brackets. */
export const hasAccountingBrackets = ({ columns }: TableStats): boolean =>
  columns.some((column) => hasBracketedNegatives(column) && column.groupedCount > 0);

/**
 * A column that marks only its credits lists charges, as on a card statement, so the sign of the credits is unknown.
 */
export const hasPositiveCredits = (column: ColumnStats): boolean =>
  column.getSignCount('debit') > 0 || column.getSignCount('credit') === column.numberCount;

export const hasDebitsAndCredits = (column: ColumnStats): boolean =>
  column.getSignCount('debit') > 0 && column.getSignCount('credit') > 0;

/**
 * Returns true if a dash apart from its number is a minus sign in `column`. It may be the zero of another column if the
 * table prints zeros as dashes, or prints its negative numbers otherwise.
 */
export function isDetachedMinusCertain(
  tableStats: TableStats,
  column: ColumnStats,
  decimal: DecimalSeparator | undefined,
): boolean {
  const countAttachedNegatives = (other: ColumnStats): number =>
    other.getSignCount('minus') + other.getSignCount('closing-minus') - other.detachedMinusCount;
  const countBracketedNegatives = (other: ColumnStats): number =>
    other.getSignCount('brackets') - other.smallBracketedCount - other.unlabelledBracketedCount;
  if (column.examples.fused || sumOverColumns(tableStats, countBracketedNegatives) > 0) return false;
  if (sumOverColumns(tableStats, (other) => other.nilCount) === 0) return true;
  // Where a comma is the decimal separator, it is usual to print a space after a sign.
  const printsDetachedSigns = decimal === ',' || column.getSignCount('plus') + column.getSignCount('closing-plus') > 0;
  return printsDetachedSigns && sumOverColumns(tableStats, countAttachedNegatives) === 0;
}

/**
 * Returns true if △ or ▲ marks negative numbers, as in Japanese statements. If a table has two kinds of triangle, they
 * mark increases and decreases.
 */
export function hasNegativeTriangles(tableStats: TableStats): boolean {
  const hasSign = (sign: Sign): boolean => tableStats.columns.some((column) => column.getSignCount(sign) > 0);
  return (
    tableStats.hasIdeographs && !tableStats.hasDownTriangles && hasSign('white-triangle') !== hasSign('black-triangle')
  );
}
