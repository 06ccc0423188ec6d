import { buildTopicPattern } from '../../language/vocabulary.ts';
import type { TypedCell } from '../../model/document.ts';
import { buildWholeWordPattern, containsOnlyWords } from '../../text/keywords.ts';
import { parseYearlessDate } from '../dates/yearless.ts';

const buildWordRegex = (...sources: string[]): RegExp => new RegExp(buildWholeWordPattern(sources.join('|')), 'giu');

const BALANCE = buildWordRegex(buildTopicPattern('balanceRow'));
const TOTAL = buildWordRegex(buildTopicPattern('totalRow'), buildTopicPattern('subtotal'));
/** Keywords that are also ordinary words: "Report", "Van", "Gesamtschule". */
const AMBIGUOUS_TOTAL = buildWordRegex(
  buildTopicPattern('carried'),
  buildTopicPattern('maybeCarried'),
  buildTopicPattern('grandTotal'),
);
const SUMMARY_KEYWORD = new RegExp([BALANCE, TOTAL, AMBIGUOUS_TOTAL].map(({ source }) => source).join('|'), 'iu');
const FILLER = buildWordRegex(
  buildTopicPattern('sumOf'),
  buildTopicPattern('carriedFiller'),
  buildTopicPattern('otherPage'),
  'cr|dr|[sh]',
);
const DATE_WITH_MONTH_NAME = /\d\d?\.? \p{L}{3,9}\.?,? \d{4}|\p{L}{3,9}\.? \d\d?, \d{4}/gu;

/** Tolerance for floating-point error when amounts are compared. */
const AMOUNT_EPSILON = 1e-4;
/** A smaller integer often equals the sum of those above it by coincidence: row number 3 follows 1 and 2. */
const MIN_SIGNIFICANT_INTEGER = 100;

const isSmallInteger = ({ value }: TypedCell): boolean =>
  Number.isInteger(value) && Math.abs(Number(value)) < MIN_SIGNIFICANT_INTEGER;

const isDate = (cell: TypedCell): boolean =>
  cell.type === 'date' || (cell.type === 'text' && parseYearlessDate(cell.text) !== undefined);

/** Distinguishes total and balance rows from records. `checkRow` must be called for every row of a table, in order. */
export class SummaryRowDetector {
  /** Sums by column since the last summary row. */
  #subtotals: number[] = [];
  /** Sums by column since the start of the table. */
  readonly #totals: number[] = [];

  #recordCount = 0;
  /** The previous row, whether it was a record or a summary. */
  #previousRow: readonly TypedCell[] = [];

  /** Returns true if `cells` is a summary row. Otherwise adds its numbers to the column sums. */
  checkRow(cells: readonly TypedCell[]): boolean {
    const isSummary =
      cells.some((cell) => cell.type === 'text' && SUMMARY_KEYWORD.test(cell.text)) && this.#isSummaryRow(cells);
    this.#previousRow = cells;
    if (isSummary) {
      this.#subtotals = [];
      return true;
    }
    this.#recordCount++;
    for (const { col, value } of cells) {
      if (typeof value !== 'number') continue;
      this.#subtotals[col] = (this.#subtotals[col] ?? 0) + value;
      this.#totals[col] = (this.#totals[col] ?? 0) + value;
    }
    return false;
  }

  /**
   * A payment to a company called Total has a date. "Total Fitness" is a summary row only if its numbers match the
   * column sums.
   */
  #isSummaryRow(cells: readonly TypedCell[]): boolean {
    const textCells = cells.filter((cell) => cell.type === 'text' && !isDate(cell));
    const text = textCells
      .map((cell) => cell.text)
      .join(' ')
      .replace(DATE_WITH_MONTH_NAME, '');
    const matchesOnly = (pattern: RegExp): boolean => containsOnlyWords(text, pattern, FILLER);
    if (matchesOnly(BALANCE)) return !this.#changesBalance(cells);
    if (cells.some(isDate)) return false;
    const isEmphasized = textCells.some((cell) => cell.bold || cell.colSpan !== undefined);
    return (
      matchesOnly(TOTAL) ||
      (isEmphasized && matchesOnly(AMBIGUOUS_TOTAL)) ||
      (this.#recordCount > 1 && this.#matchesColumnSums(cells, isEmphasized))
    );
  }

  /**
   * Returns true if the row changes the running balance by its own amount. It is then a transaction, whatever the
   * payee's name.
   */
  #changesBalance(cells: readonly TypedCell[]): boolean {
    const numberCells = cells.filter(({ value }) => typeof value === 'number');
    return numberCells.some((balance) => {
      const change = Math.abs(
        Number(balance.value) - Number(this.#previousRow.find(({ col }) => col === balance.col)?.value),
      );
      return (
        change > AMOUNT_EPSILON &&
        numberCells.some(
          (amount) => amount.col < balance.col && Math.abs(Math.abs(Number(amount.value)) - change) < AMOUNT_EPSILON,
        )
      );
    });
  }

  /**
   * One number that equals its column sum is enough, since another may be an average. A small integer is enough only if
   * `isEmphasized`.
   */
  #matchesColumnSums(cells: readonly TypedCell[], isEmphasized: boolean): boolean {
    const numberCells = cells.filter(({ value }) => typeof value === 'number' && value !== 0);
    const significantCells = isEmphasized ? numberCells : numberCells.filter((cell) => !isSmallInteger(cell));
    return [this.#subtotals, this.#totals].some((sums) => {
      const matchesSum = ({ col, value }: TypedCell): boolean =>
        Math.abs((sums[col] ?? 0) - Number(value)) < AMOUNT_EPSILON;
      return significantCells.some(matchesSum) || (numberCells.length > 0 && numberCells.every(matchesSum));
    });
  }
}
