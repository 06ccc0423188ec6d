import type { Check } from '../model/result.ts';
import { isAverageLabel } from '../text/labels.ts';
import { type Comparison, compareSum, hasSameScale, hasSubtraction, isConfirmation, isMismatch } from './comparison.ts';
import { type Relation, summarizeRelation } from './relation.ts';
import { type AmountRow, createCellCheck, type Series, toColumnSeries } from './series.ts';
import { SumFinder } from './sum-finder.ts';

/** The greatest number of quantities that alternate in the columns of a table. */
const MAX_STRIDE = 3;

interface Term {
  readonly col: number;
  readonly sign: 1 | -1;
}

type ColumnSeries = Series & { readonly col: number };

/** Returns a relation for each column of `sampleRows` that is the sum or the difference of other columns. */
export function findRowTotals(
  sampleRows: readonly AmountRow[],
  headers: readonly string[],
  allowsSubtraction: boolean,
): Relation[] {
  const columns = headers
    .map((header, col): ColumnSeries => ({ ...toColumnSeries(sampleRows, col, header), col }))
    .filter(({ units }) => units.some(Boolean));
  const relations = findSumColumns(columns, allowsSubtraction);
  // A total for each of several quantities, such as units and value, sums every second or third column.
  for (let stride = 2; stride <= MAX_STRIDE; stride++) {
    for (const group of Map.groupBy(columns, (_, index) => index % stride).values()) {
      const total = group.at(-1) as ColumnSeries;
      const relation = total.isTotal && !relations.has(total.col) && findSumColumns(group, false).get(total.col);
      if (relation) relations.set(total.col, relation);
    }
  }
  return [...relations.values()];
}

/** Returns the relations among adjacent `columns`, by the column index of their total. */
function findSumColumns(columns: readonly ColumnSeries[], allowsSubtraction: boolean): Map<number, Relation> {
  const finder = new SumFinder<ColumnSeries>({ seriesCount: columns.length, allowsSubtraction });
  const relations = new Map<number, Relation>();
  for (const [index, column] of columns.entries()) {
    const sum = finder.add(column);
    if (!sum) continue;
    // An operand that stands for several columns has the index of the first of them.
    const terms = sum.operands.flatMap(({ series, sign, count }) => {
      const first = columns.findIndex(({ col }) => col === series.col);
      return columns.slice(first, Math.min(first + count, index + 1)).map(({ col }) => ({ col, sign }));
    });
    // Columns that repeat or offset one another match some combination of signs by chance.
    const isEstablishable =
      !hasSubtraction(terms) || terms.length === 2 || terms.slice(1).every(({ sign }) => sign < 0);
    relations.set(sum.total.col, new RowTotal(sum.total, terms, isEstablishable));
  }
  return relations;
}

/** Verifies in each row that one column is the sum of others. */
class RowTotal implements Relation {
  readonly #col: number;
  readonly #isLabelled: boolean;
  readonly #terms: readonly Term[];
  readonly #reportsFailures: boolean;
  /** One comparison that holds for each unit. */
  readonly #confirmations = new Map<number, Comparison>();
  readonly #mismatches: { readonly check: Check; readonly comparison: Comparison }[] = [];
  #lastConfirmation: { readonly row: AmountRow; readonly comparison: Comparison } | undefined;
  confirmationCount = 0;

  /** Without `reportsFailures`, the relation gives a check only if it holds in every row. */
  constructor({ col, isTotal }: ColumnSeries, terms: readonly Term[], reportsFailures: boolean) {
    this.#reportsFailures = reportsFailures;
    this.#col = col;
    this.#isLabelled = isTotal;
    this.#terms = terms;
  }

  addRow(row: AmountRow): void {
    const terms = this.#terms.map(({ col, sign }) => ({ series: row, position: col, sign, count: 1 }));
    const comparison = compareSum(row, terms, this.#col);
    if (!comparison) return;
    if (isConfirmation(comparison)) {
      this.#confirmations.set(comparison.unit, comparison);
      this.#lastConfirmation = { row, comparison };
      if (comparison.evidence > 0 || this.#isLabelled) this.confirmationCount++;
    } else if (isMismatch(comparison) && !comparison.mayBeAverage && !isAverageLabel(row.label)) {
      this.#mismatches.push({ check: createCellCheck('row-total', row, this.#col, comparison), comparison });
    }
  }

  getChecks(): Check[] {
    if (!this.#lastConfirmation) return [];
    const { row, comparison } = this.#lastConfirmation;
    const failed = this.#mismatches
      .filter((mismatch) => hasSameScale(mismatch.comparison, this.#confirmations.values()))
      .map(({ check }) => check);
    if (!this.#reportsFailures && failed.length > 0) return [];
    return summarizeRelation(createCellCheck('row-total', row, this.#col, comparison), this.confirmationCount, failed);
  }
}
