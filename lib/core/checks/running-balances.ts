import { minBy } from '../collections/statistics.ts';
import type { Check } from '../model/result.ts';
import { isWithinUnits } from './comparison.ts';
import { type Relation, summarizeRelation } from './relation.ts';
import { type AmountRow, createCellCheck } from './series.ts';

/** A balance must follow from the previous one in at least this many of the first rows. */
const MIN_SAMPLE_CONFIRMATION_COUNT = 3;
/** A hypothesis is given up when it has failed this many times more than it has held. */
const MAX_EXCESS_FAILURE_COUNT = 2;
/** Amounts are at most this many numeric columns away from their balance. */
const MAX_COLUMN_DISTANCE = 4;
/** Smaller steps, in units of the last digit, are those of a row number or a year. */
const MIN_STEP_UNITS = 10;

/** How a balance follows from the previous one. */
interface BalanceRule {
  readonly balanceCol: number;
  /** The column whose amounts are added, and the one whose amounts are subtracted. */
  readonly addedCol: number | undefined;
  readonly subtractedCol: number | undefined;
  readonly isNewestFirst: boolean;
  /** Whether the only column of amounts shows no sign, so that an amount may be added or subtracted. */
  readonly isUnsigned: boolean;
}

/** Returns a relation for each column of `sampleRows` that is a running balance or a cumulative sum. */
export function findRunningBalances(sampleRows: readonly AmountRow[], allowsSubtraction: boolean): Relation[] {
  const countNumbers = (col: number): number => sampleRows.filter(({ units }) => units[col] !== 0).length;
  const numericCols = [...(sampleRows[0]?.units.keys() ?? [])].filter((col) => countNumbers(col) > 0);
  return numericCols.flatMap((balanceCol, index) => {
    if (countNumbers(balanceCol) <= MIN_SAMPLE_CONFIRMATION_COUNT) return [];
    const amountCols = numericCols
      .slice(Math.max(0, index - MAX_COLUMN_DISTANCE), index + MAX_COLUMN_DISTANCE)
      .filter((col) => col !== balanceCol && isAmountCandidate(sampleRows, balanceCol, col));
    const trials = listRules(sampleRows, balanceCol, amountCols, allowsSubtraction).map((rule) =>
      tryRule(rule, sampleRows),
    );
    // Of equal rules, one with two columns comes first, so that a column with only wrong amounts is verified too.
    const best = minBy(trials, (trial) => -trial.confirmationCount);
    return best && best.confirmationCount >= MIN_SAMPLE_CONFIRMATION_COUNT ? new RunningBalance(best.rule) : [];
  });
}

/**
 * Returns true if column `amountCol` is mostly empty, as a column of credits may be, or one of its amounts equals the
 * step to or from the balance in its row.
 */
function isAmountCandidate(rows: readonly AmountRow[], balanceCol: number, amountCol: number): boolean {
  let amountCount = 0;
  for (let index = 0; index < rows.length; index++) {
    const { values, units } = rows[index] as AmountRow;
    const amount = Math.abs(values[amountCol] as number);
    if (!amount) continue;
    const balance = values[balanceCol] as number;
    const unit = units[balanceCol] as number;
    if (unit === 0) continue;
    amountCount++;
    const stepFromPrevious = Math.abs(balance - (rows[index - 1]?.values[balanceCol] ?? 0));
    const stepToNext = Math.abs(balance - (rows[index + 1]?.values[balanceCol] ?? 0));
    if (isWithinUnits(amount, stepFromPrevious, unit) || isWithinUnits(amount, stepToNext, unit)) return true;
  }
  return amountCount * 2 < rows.length;
}

function listRules(
  rows: readonly AmountRow[],
  balanceCol: number,
  amountCols: readonly number[],
  allowsSubtraction: boolean,
): BalanceRule[] {
  const choices = [...amountCols, undefined];
  const rules = choices.flatMap((addedCol) =>
    choices.flatMap((subtractedCol) => {
      if (addedCol === subtractedCol) return [];
      const col = (addedCol ?? subtractedCol) as number;
      const isUnsigned =
        allowsSubtraction &&
        hasOneColumn({ addedCol, subtractedCol }) &&
        !rows.some(({ values }) => (values[col] as number) < 0);
      return [false, true].map((isNewestFirst) => ({ balanceCol, addedCol, subtractedCol, isNewestFirst, isUnsigned }));
    }),
  );
  return rules.sort((a, b) => Number(hasOneColumn(a)) - Number(hasOneColumn(b)));
}

const hasOneColumn = ({ addedCol, subtractedCol }: Pick<BalanceRule, 'addedCol' | 'subtractedCol'>): boolean =>
  addedCol === undefined || subtractedCol === undefined;

function tryRule(rule: BalanceRule, rows: readonly AmountRow[]): RunningBalance {
  const trial = new RunningBalance(rule);
  for (const row of rows) {
    trial.addRow(row);
    if (trial.failureCount > trial.confirmationCount + MAX_EXCESS_FAILURE_COUNT) break;
  }
  return trial;
}

/** A balance, compared with the one that the previous balance and the amounts between them give. */
interface Step {
  readonly row: AmountRow;
  readonly printed: number;
  readonly computed: number;
}

/** Verifies that each balance is the previous one plus the amounts since. A balance need not be printed in every row. */
class RunningBalance implements Relation {
  readonly rule: BalanceRule;
  confirmationCount = 0;
  readonly #failedSteps: Step[] = [];
  #lastConfirmedStep: Step | undefined;
  /** The last row with a balance. */
  #previousRow: AmountRow | undefined;
  /** The sum of the amounts since then. NaN if one of them is unknown. */
  #change = 0;
  /** By how much the balance of `#previousRow` differs from what was expected. */
  #previousError = 0;

  constructor(rule: BalanceRule) {
    this.rule = rule;
  }

  get failureCount(): number {
    return this.#failedSteps.length;
  }

  addRow(row: AmountRow): void {
    const { balanceCol, addedCol = -1, subtractedCol = -1, isNewestFirst } = this.rule;
    if (row.isTotal && !row.isDated) return;
    // A debit column may print its amounts with a minus sign, or without.
    const [added, subtracted] = [row.values[addedCol] ?? 0, row.values[subtractedCol] ?? 0];
    const amount = added - (addedCol >= 0 ? Math.abs(subtracted) : subtracted);
    if (!isNewestFirst) this.#change += amount;
    if (row.units[balanceCol] !== 0 || Number.isNaN(row.values[balanceCol])) {
      if (this.#previousRow) this.#verifyStep(this.#previousRow, row);
      [this.#previousRow, this.#change] = [row, 0];
    }
    if (isNewestFirst) this.#change += amount;
  }

  getChecks(): Check[] {
    const toCheck = (step: Step, holds: boolean): Check =>
      createCellCheck('running-balance', step.row, this.rule.balanceCol, { ...step, holds });
    if (!this.#lastConfirmedStep) return [];
    const failed = this.#failedSteps.map((step) => toCheck(step, false));
    return summarizeRelation(toCheck(this.#lastConfirmedStep, true), this.confirmationCount, failed);
  }

  #verifyStep(upperRow: AmountRow, lowerRow: AmountRow): void {
    const { balanceCol, isNewestFirst, isUnsigned } = this.rule;
    const [earlierRow, row] = isNewestFirst ? [lowerRow, upperRow] : [upperRow, lowerRow];
    const [earlier, printed] = [earlierRow.values[balanceCol] as number, row.values[balanceCol] as number];
    const unit = Math.max(earlierRow.units[balanceCol] as number, row.units[balanceCol] as number);
    const isReversed = isUnsigned && Math.sign(printed - earlier) === -Math.sign(this.#change);
    const computed = earlier + (isReversed ? -this.#change : this.#change);
    const [error, previousError] = [printed - computed, this.#previousError];
    this.#previousError = 0;
    // A balance without amounts opens an account or a period. An unchanged one is carried forward beside the totals.
    if (this.#change === 0 || printed === earlier || Number.isNaN(error)) return;
    // Amounts of money are exact to the cent. Other numbers may be rounded.
    const tolerance = unit === 0.01 ? 0 : 1;
    if (isWithinUnits(error, 0, unit, tolerance)) {
      if (Math.abs(this.#change) < MIN_STEP_UNITS * unit) return;
      this.confirmationCount++;
      this.#lastConfirmedStep = { row, printed, computed };
    } else if (previousError !== 0 && isWithinUnits(error, -previousError, unit)) {
      // One wrong balance breaks the steps on both of its sides. It is reported once.
      if (isNewestFirst) this.#failedSteps.splice(-1, 1, { row, printed, computed });
    } else {
      this.#failedSteps.push({ row, printed, computed });
      this.#previousError = error;
    }
  }
}
