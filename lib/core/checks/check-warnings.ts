import { getDifference } from '../model/check.ts';
import type { Check, Warning } from '../model/result.ts';

/** For each kind of check, what is printed and what it is compared with. */
const OPERAND_NAMES: Record<Check['kind'], readonly [printed: string, computed: string]> = {
  'column-total': ['total', 'the amounts in its column'],
  'row-total': ['total', 'the amounts in its row'],
  'running-balance': ['balance', 'the previous balance and the transactions'],
  'statement-balance': ['closing balance', 'the opening balance and the transactions'],
  'invoice-total': ['amount', 'its components'],
};

/** Returns the warning `check-failed` for each of `checks` that failed. */
export const createCheckWarnings = (checks: readonly Check[]): Warning[] =>
  checks.filter((check) => !check.passed).map(createCheckWarning);

function createCheckWarning({ kind, page, table, row, col, label, printed, computed }: Check): Warning {
  const [printedName, computedName] = OPERAND_NAMES[kind];
  const location = [
    table === undefined ? `Page ${page}` : `Table ${table + 1}`,
    ...(row === undefined ? [] : [`row ${row + 1}`]),
    ...(col === undefined ? [] : [`column ${col + 1}`]),
  ].join(', ');
  const difference = getDifference({ printed, computed });
  const comparison = `the ${printedName} is ${printed}, but ${computedName} give ${computed}`;
  const message = `${location}${label ? ` ("${label}")` : ''}: ${comparison}. The difference is ${difference}.`;
  return {
    code: 'check-failed',
    page,
    ...(table !== undefined && { table }),
    ...(row !== undefined && { row }),
    ...(col !== undefined && { col }),
    message,
  };
}
