import { countMatches } from '../../../../lib/core/collections/statistics.ts';
import { computeMean, type Metrics, type Report, type Sample, type Suite } from '../metrics.ts';
import { getRecordValues, hasWarning, isSameAmount, removeMatches } from '../records.ts';

/** A statement is right if it has exactly the labelled transactions, each with one of its printed dates. */
function scoreStatements(samples: readonly Sample[], report: Report): Metrics {
  const statements = samples.map(({ name, labels, result }) => {
    const transactions = getRecordValues(result, 'transactions').filter(({ amount }) => amount !== 0);
    const hasNoRemainder = (matches) =>
      removeMatches(labels.transactions, transactions, matches).every(({ length }) => length === 0);
    const hasAmount = (expected, actual) => isSameAmount(expected.amount, actual.amount);
    const hasDate = ({ date, otherDate = date }, actual) => !date || [date, otherDate].includes(actual.date);
    const isRight = hasNoRemainder((expected, actual) => hasAmount(expected, actual) && hasDate(expected, actual));
    const isFalseAlarm = isRight && labels.reconciles === true && hasWarning(result);
    if (!isRight)
      report(`${name}: its ${transactions.length} transactions differ from the ${labels.transactions.length} labelled`);
    if (isFalseAlarm) report(`${name}: is right, but has a warning`);
    return { isRight, isFalseAlarm, isSilentlyWrong: !hasNoRemainder(hasAmount) && !hasWarning(result) };
  });
  return {
    statements: statements.length,
    right: computeMean(statements.map(({ isRight }) => isRight)),
    silentlyWrong: countMatches(statements, ({ isSilentlyWrong }) => isSilentlyWrong),
    falseAlarms: countMatches(statements, ({ isFalseAlarm }) => isFalseAlarm),
  };
}

export const suite: Suite = {
  directories: ['statements'],
  flags: ['--template', 'builtin:bank-statement'],
  score: scoreStatements,
  development: { floors: { right: 0.95 }, ceilings: { silentlyWrong: 0, falseAlarms: 1 } },
  validation: { floors: { right: 0.85 }, ceilings: { silentlyWrong: 0, falseAlarms: 2 } },
};
