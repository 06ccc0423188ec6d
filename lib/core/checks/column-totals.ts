import { countMatches } from '../collections/statistics.ts';
import type { Check } from '../model/result.ts';
import { areParallelHeaders, isAverageLabel } from '../text/labels.ts';
import {
  type Comparison,
  compareSum,
  hasSameScale,
  hasSubtraction,
  isConfirmation,
  isExactSum,
  isMismatch,
  isWithinUnits,
} from './comparison.ts';
import { type AmountRow, createCellCheck, getRowIndex } from './series.ts';
import { type Sum, SumFinder, type SumFinderOptions } from './sum-finder.ts';

/** The evidence, beyond what a passed check needs, that establishes any sum but an exact one with a label. */
const MIN_ESTABLISHING_MARGIN = 2;
/** In a table with one column of amounts, this many totals that hold establish that its totals are sums. */
const MIN_ESTABLISHING_TOTAL_COUNT = 2;

/** Beside amounts, a sum of percentages other than 100% needs this much evidence of its own. */
const MIN_PERCENT_EVIDENCE = 2;

/** The number of rows on each side of a total that may explain its mismatch. */
const MAX_RECENT_ROW_COUNT = 8;

/** Columns whose sums differ by less than this factor probably show the same quantity. */
const MAX_SIMILAR_SUM_RATIO = 2;

interface ColumnComparison {
  readonly col: number;
  readonly comparison: Comparison;
}

interface Mismatch {
  readonly check: Check;
  /** Whether the total's own row shows that the column is a sum. Otherwise most other totals of the column must hold. */
  readonly isAdditive: boolean;
}

/** Checks the totals, subtotals and differences in the columns of one table, row by row. */
export class ColumnTotals {
  readonly #finder: SumFinder<AmountRow>;
  readonly #headers: readonly string[];
  /** By the row index of the total. A later row may complete a leading total, which replaces its entry. */
  readonly #results = new Map<number, { passed: Check[]; mismatches: Mismatch[] }>();
  /** Totals with one amount that equals no sum. */
  readonly #unprovedTotals: Check[] = [];

  readonly #recentRows: AmountRow[] = [];

  /** `headers` has the header text of each column. */
  constructor(headers: readonly string[], options: SumFinderOptions) {
    this.#headers = headers;
    this.#finder = new SumFinder(options);
  }

  addRow(row: AmountRow): void {
    this.#findSum(row);
    this.#recentRows.push(row);
    if (this.#recentRows.length > MAX_RECENT_ROW_COUNT) this.#recentRows.shift();
    this.#removeExplainedMismatches();
  }

  #findSum(row: AmountRow): void {
    const expectedOperands = row.isTotal && !row.followsHeading ? this.#finder.getExpectedOperands() : [];
    const sum = this.#finder.add(row, row.followsHeading);
    if (sum) {
      this.#addSum(sum);
      return;
    }
    const col = row.units.findIndex(Boolean);
    if (expectedOperands.length < 2 || col !== row.units.findLastIndex(Boolean) || isAverageLabel(row.label)) return;
    const comparison = compareSum(row, expectedOperands, col);
    if (comparison && isMismatch(comparison) && comparison.isNear && !comparison.mayBeAverage)
      this.#unprovedTotals.push(createTotalCheck(row, col, comparison));
  }

  getChecks(): Check[] {
    const results = [...this.#results.values()];
    const passed = results.flatMap((result) => result.passed);
    const mismatches = results.flatMap((result) => result.mismatches);
    const passedByColumn = Map.groupBy(passed, ({ col }) => col);
    const mismatchesByColumn = Map.groupBy(mismatches, ({ check }) => check.col);
    const countPassed = ({ col }: Check): number => passedByColumn.get(col)?.length ?? 0;
    const isSumColumn = (check: Check): boolean =>
      countPassed(check) >= (mismatchesByColumn.get(check.col)?.length ?? 0);
    const failed = mismatches
      .filter(({ check, isAdditive }) => isAdditive || isSumColumn(check))
      .map(({ check }) => check);
    const unproved = this.#unprovedTotals.filter(({ row = 0 }) => !this.#results.has(row));
    const isFailure = (check: Check): boolean =>
      passedByColumn.size === 1 && countPassed(check) >= Math.max(MIN_ESTABLISHING_TOTAL_COUNT, unproved.length);
    return [...passed, ...failed, ...unproved.filter(isFailure)];
  }

  /**
   * A total without a label may have an operand that is 0 in the columns that confirm it, and so was not found. A
   * mismatch by the amount of a nearby row is therefore no failure.
   */
  #removeExplainedMismatches(): void {
    for (const total of this.#recentRows) {
      const result = total.isTotal ? undefined : this.#results.get(getRowIndex(total));
      if (!result?.mismatches.length) continue;
      result.mismatches = result.mismatches.filter(({ check: { col = 0, printed, computed } }) =>
        this.#recentRows.every(
          ({ values }) =>
            !isWithinUnits(Math.abs(values[col] as number), Math.abs(printed - computed), total.units[col] as number),
        ),
      );
    }
  }

  #addSum(sum: Sum<AmountRow>): void {
    const entries = sum.comparisons.flatMap((comparison, col) => (comparison ? { comparison, col } : []));
    // Beside amounts, a percentage is usually a change or a margin, which equals a sum only by chance.
    const hasAmounts = entries.some(({ comparison }) => !comparison.isPercent);
    const confirmed = entries.filter(
      ({ comparison }) =>
        isConfirmation(comparison) &&
        !(hasAmounts && comparison.isPercent && comparison.printed !== 1 && comparison.evidence < MIN_PERCENT_EVIDENCE),
    );
    const candidates = entries.filter(
      ({ comparison }) => isMismatch(comparison) && !(hasAmounts && comparison.isPercent && comparison.printed !== 1),
    );
    const mismatches = isEstablished(sum, confirmed.length)
      ? candidates.flatMap((entry) => this.#toMismatch(entry, confirmed, sum) ?? [])
      : [];
    const isMostlyWrong =
      countMatches(mismatches, ({ isAdditive }) => isAdditive || !sum.total.isTotal) > confirmed.length;
    this.#results.set(getRowIndex(sum.total), {
      passed: confirmed.map(({ comparison, col }) => createTotalCheck(sum.total, col, comparison)),
      mismatches: isMostlyWrong ? [] : mismatches,
    });
  }

  /** Returns undefined if the `confirmed` columns do not show which amounts its total sums. */
  #toMismatch(
    { comparison, col }: ColumnComparison,
    confirmed: readonly ColumnComparison[],
    { total, operands }: Sum<AmountRow>,
  ): Mismatch | undefined {
    if (!total.isTotal && !comparison.isNear) return undefined;
    const terms = operands.filter(({ series }) => series.values[col] !== 0);
    const unconfirmedCount = countMatches(terms, ({ series }) =>
      confirmed.every((other) => series.values[other.col] === 0),
    );
    // Debits and credits share no row, and their labelled totals still sum the same rows.
    if (unconfirmedCount > 0 && !(total.isTotal && unconfirmedCount === terms.length)) return undefined;
    const isAdditive = this.#isAdditive({ comparison, col }, confirmed);
    return { check: createTotalCheck(total, col, comparison), isAdditive };
  }

  /** Returns true if column `col` has the same kind of amounts as the `confirmed` columns, or shares of 100%. */
  #isAdditive({ comparison, col }: ColumnComparison, confirmed: readonly ColumnComparison[]): boolean {
    if (comparison.isPercent && comparison.printed === 1 && comparison.exceedsOperands) return true;
    const confirmations = confirmed.map((other) => other.comparison);
    if (!hasSameScale(comparison, confirmations)) return false;
    const header = this.#headers[col] ?? '';
    if (confirmed.some((other) => areParallelHeaders(header, this.#headers[other.col] ?? ''))) return true;
    const hasSimilarSum = ({ computed }: Comparison): boolean =>
      Math.abs(Math.log(comparison.computed / computed)) < Math.log(MAX_SIMILAR_SUM_RATIO);
    return !isAverageLabel(header) && (!comparison.mayBeAverage || countMatches(confirmations, hasSimilarSum) > 1);
  }
}

/** Returns true if `sum`, which holds in `confirmedCount` columns, can be expected to hold in the others. */
function isEstablished({ total, operands, comparisons, margin }: Sum<AmountRow>, confirmedCount: number): boolean {
  const isDifference = hasSubtraction(operands);
  if (total.isTotal && !isDifference && comparisons.some((comparison) => comparison && isExactSum(comparison)))
    return true;
  if (isDifference) return confirmedCount > 1 && margin >= MIN_ESTABLISHING_MARGIN;
  return margin * confirmedCount >= MIN_ESTABLISHING_MARGIN;
}

const createTotalCheck = (row: AmountRow, col: number, comparison: Comparison): Check =>
  createCellCheck('column-total', row, col, comparison);
