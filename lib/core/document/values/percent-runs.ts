import { findPartitionPoint } from '../../collections/arrays.ts';
import { getRoundingTolerance } from '../../model/check.ts';
import type { JoinedCell } from '../../model/document.ts';
import { areParallelHeaders, isCountLabel, isRateLabel, isTotalLabel } from '../../text/labels.ts';
import { type DecimalSeparator, getOtherSeparator } from '../../text/tokens/conventions.ts';
import { isNegativeSign } from '../../text/tokens/number.ts';
import type { NumberToken } from '../../text/tokens/number-token.ts';
import type { ColumnStats } from './column-stats.ts';

/** A percentage without its sign has fewer digits before the decimal separator. This excludes years. */
const MAX_INTEGER_DIGIT_COUNT = 3;

/** A number as printed, with its column. A `bare` number has no unit, and may be a percentage. */
export interface RowNumber {
  readonly col: number;
  kind: 'percent' | 'bare' | 'amount';
  readonly value: number;
  readonly decimalCount: number;
}

/** `decimal` is the likely decimal separator, for a number such as `1.234`. */
export function toRowNumber(token: NumberToken, col: number, decimal: DecimalSeparator): RowNumber {
  const numeral = token.readings[decimal] ?? token.readings[getOtherSeparator(decimal)];
  const { integerDigits = '', fraction = '' } = numeral ?? {};
  const value = Number(`0${integerDigits}.${fraction}`) * (isNegativeSign(token.sign) ? -1 : 1);
  const hasUnit = token.prefix || token.suffix || token.debitCreditMarker || token.zeroCentsSuffix;
  const isBare = numeral && !hasUnit && integerDigits.length <= MAX_INTEGER_DIGIT_COUNT;
  const kind = token.suffix.endsWith('%') ? 'percent' : isBare ? 'bare' : 'amount';
  return { col, kind, value, decimalCount: fraction.length };
}

/** A percentage whose sign may stand for the bare numbers below it. */
interface FirstPercentage extends RowNumber {
  /** Whether no amount precedes it in its block of rows. Otherwise it is the ratio of the amounts above it. */
  readonly startsBlock: boolean;
  /** Whether its column, and not its row, explains the percent sign. */
  readonly isColumnUnit: boolean;
  readonly hasRateLabel: boolean;
}

/** Consecutive bare numbers of one column. */
interface Run {
  readonly first: FirstPercentage | undefined;
  readonly firstRow: number;
  bareCount: number;
  sum: number;
  /** Whether all numbers have as many decimal digits as `first`. */
  isUniform: boolean;
  containsHeading: boolean;
  /** Whether each number so far has the label of a rate, and the format of `first`. */
  hasOnlyRates: boolean;
  /** The last row up to which the numbers are percentages, even if the run as a whole is rejected. */
  lastCertainRow: number | undefined;
}

const matchesSum = (total: RowNumber, sum: number, operandCount: number): boolean =>
  operandCount > 1 && Math.abs(total.value - sum) * 10 ** total.decimalCount < getRoundingTolerance(operandCount) + 0.5;

/** Finds the rows of one column in which a bare number is a percentage. */
class ColumnRuns {
  readonly stats: ColumnStats;
  hasAmounts = false;
  /** Whether the column explains its percent signs. The label of a row then states the unit of other columns. */
  hasColumnUnit = false;
  /** Ascending and disjoint ranges of row indexes. Both bounds are inclusive. */
  readonly #ranges: [first: number, last: number][] = [];
  #run: Run | undefined;
  hasPercentages = false;
  /** Whether no number but a percentage follows the header or the last heading row. */
  #isAtBlockStart = true;

  constructor(stats: ColumnStats) {
    this.stats = stats;
  }

  addHeading(rowIndex: number): void {
    const run = this.#run;
    this.#isAtBlockStart = true;
    if (!run?.first) {
      this.#run = undefined;
      return;
    }
    if (run.bareCount > 0 && isPercentRun(run, undefined, '')) run.lastCertainRow = rowIndex;
    run.containsHeading = true;
  }

  addNumber(number: RowNumber, rowIndex: number, label: string, row: readonly RowNumber[]): void {
    if (number.kind === 'percent') {
      this.hasPercentages = true;
      const isLastOfRun = this.#endRun(rowIndex - 1, this.#isAtBlockStart ? undefined : number, label);
      this.#isAtBlockStart ||= isLastOfRun;
      this.#addRange(rowIndex, rowIndex);
      this.#startRun(rowIndex + 1, this.#toFirstPercentage(number, label, row));
    } else if (number.kind === 'amount') {
      this.#endRun(rowIndex - 1);
      [this.hasAmounts, this.#isAtBlockStart] = [true, false];
    } else if (!this.#run?.first || this.#run.first.isColumnUnit || !isCountLabel(label)) {
      const run = this.#run ?? this.#startRun(rowIndex, undefined);
      run.bareCount++;
      run.sum += number.value;
      run.isUniform &&= number.decimalCount === run.first?.decimalCount;
      run.hasOnlyRates &&= run.isUniform && isRateLabel(label);
      if (run.hasOnlyRates) run.lastCertainRow = rowIndex;
      this.#isAtBlockStart = false;
    }
  }

  finish(rowCount: number): void {
    this.#endRun(rowCount - 1);
    if (this.hasPercentages && !this.hasAmounts && this.#hasPercentHeader())
      this.#ranges.splice(0, Infinity, [0, rowCount - 1]);
  }

  containsRow(rowIndex: number): boolean {
    if (this.#ranges.length === 0) return false;
    const range = this.#ranges[findPartitionPoint(this.#ranges, ([, last]) => last >= rowIndex)];
    return range !== undefined && range[0] <= rowIndex;
  }

  #addRange(firstRow: number, lastRow: number): void {
    const previous = this.#ranges.at(-1);
    if (previous && previous[1] + 1 >= firstRow) previous[1] = lastRow;
    else this.#ranges.push([firstRow, lastRow]);
  }

  #hasPercentHeader(): boolean {
    return /%/.test(this.stats.headerText) || /^%|%\)?$/.test(this.stats.groupHeaderText);
  }

  #toFirstPercentage(number: RowNumber, label: string, row: readonly RowNumber[]): FirstPercentage {
    const hasRateLabel = isRateLabel(label);
    const isBesideAmount = row.some(({ kind }) => kind === 'amount' || (kind === 'bare' && !hasRateLabel));
    const startsBlock = this.#isAtBlockStart;
    const isColumnUnit = startsBlock && !this.hasAmounts && (isBesideAmount || isRateLabel(this.stats.headerText));
    this.hasColumnUnit ||= isColumnUnit;
    return { ...number, startsBlock, hasRateLabel, isColumnUnit };
  }

  #startRun(firstRow: number, first: FirstPercentage | undefined): Run {
    const sum = first?.value ?? 0;
    this.#run = {
      first,
      firstRow,
      bareCount: 0,
      sum,
      isUniform: true,
      hasOnlyRates: true,
      lastCertainRow: undefined,
      containsHeading: false,
    };
    return this.#run;
  }

  /** Ends the current run at `lastRow`, above the percentage `last` if there is one. Returns true if it is accepted. */
  #endRun(lastRow: number, last?: RowNumber, lastLabel = ''): boolean {
    const run = this.#run;
    this.#run = undefined;
    if (!run || run.bareCount === 0) return false;
    const isAccepted = isPercentRun(run, last, lastLabel);
    const lastAcceptedRow = isAccepted ? lastRow : run.lastCertainRow;
    if (lastAcceptedRow !== undefined) this.#addRange(run.firstRow, lastAcceptedRow);
    return isAccepted;
  }
}

function isPercentRun(run: Run, last: RowNumber | undefined, lastLabel: string): boolean {
  const { first, bareCount } = run;
  if (last && (first || isTotalLabel(lastLabel)) && matchesSum(last, run.sum, bareCount + (first ? 1 : 0))) return true;
  if (!first?.startsBlock) return false;
  if (first.isColumnUnit) return true;
  if (!run.isUniform) return false;
  // If the first label explains its own percent sign, as in a list of key figures, each row has a unit of its own.
  if (first.hasRateLabel) return last !== undefined && isTotalLabel(lastLabel);
  if (last) return first.decimalCount > 0 || isTotalLabel(lastLabel) || !isRateLabel(lastLabel);
  return first.decimalCount > 0 && !run.containsHeading;
}

/**
 * Finds the percentages that are printed without their sign. Financial tables print it only on the first and the total
 * row of a column, or only on the first number of a row.
 */
export class PercentRuns {
  #columns: readonly ColumnRuns[];

  constructor(columns: readonly ColumnStats[]) {
    this.#columns = columns.map((stats) => new ColumnRuns(stats));
  }

  /** Adds a body row without numbers or dashes. */
  addHeading(rowIndex: number): void {
    for (const column of this.#columns) column.addHeading(rowIndex);
  }

  addRow(numbers: readonly RowNumber[], rowIndex: number, label: string): void {
    if (numbers.some(({ kind }) => kind === 'percent')) this.#extendAlongRow(numbers, label);
    for (const number of numbers) this.#columns[number.col]?.addNumber(number, rowIndex, label, numbers);
  }

  finish(rowCount: number): void {
    for (const column of this.#columns) column.finish(rowCount);
    // A document may have many thousands of tables, and most of them have no percentages.
    if (!this.#columns.some((column) => column.hasPercentages)) this.#columns = [];
  }

  /** Returns true if column `col` has percentages beside the amounts of other columns. */
  hasColumnUnit(col: number): boolean {
    return this.#columns[col]?.hasColumnUnit ?? false;
  }

  /** Returns true if `token`, the number in `cell`, is a percentage without its sign. */
  isBarePercentage(
    token: NumberToken,
    { row, col }: JoinedCell,
    decimal: DecimalSeparator,
    getLabel: () => string,
  ): boolean {
    const column = this.#columns[col];
    if (!column?.containsRow(row) || toRowNumber(token, col, decimal).kind !== 'bare') return false;
    return column.hasColumnUnit || !isCountLabel(getLabel());
  }

  /** Changes the kind of each bare number that continues a percentage to its left, or that adds up to one to its right. */
  #extendAlongRow(numbers: readonly RowNumber[], label: string): void {
    const total = numbers.at(-1) as RowNumber;
    const operands = numbers.slice(0, -1);
    const sum = operands.reduce((partialSum, { value }) => partialSum + value, 0);
    const isTotalColumn = total.value === 100 || isTotalLabel(this.#columns[total.col]?.stats.headerText ?? '');
    const isDistribution = total.kind === 'percent' && isTotalColumn && matchesSum(total, sum, operands.length);
    for (const [index, number] of numbers.entries()) {
      const previous = numbers[index - 1];
      const continuesPrevious =
        previous?.kind === 'percent' &&
        previous.decimalCount === number.decimalCount &&
        this.#haveSameUnit(previous.col, number.col, numbers[0]?.kind === 'percent' && isRateLabel(label));
      if (number.kind === 'bare' && (isDistribution || continuesPrevious)) number.kind = 'percent';
    }
  }

  /** Returns true if the columns `leftCol` and `rightCol` show the same quantity, for example in two years. */
  #haveSameUnit(leftCol: number, rightCol: number, isRateRow: boolean): boolean {
    const [left, right] = [this.#columns[leftCol], this.#columns[rightCol]];
    if (!left || !right) return false;
    const isParallel = areParallelHeaders(left.stats.headerText, right.stats.headerText);
    if (isRateRow && (isParallel || left.hasAmounts || !right.stats.headerText)) return true;
    return isParallel && left.stats.groupHeaderText === right.stats.groupHeaderText;
  }
}
