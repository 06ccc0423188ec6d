import type { Metrics, Report, Sample, Suite } from '../metrics.ts';

/**
 * Counts the tables with a passed check and those with a failed one. Audited reports add up, so a failure is a misread
 * table or a false alarm.
 */
function scoreChecks(samples: readonly Sample[], report: Report): Metrics {
  const countTables = (passed: boolean): number =>
    samples.reduce(
      (sum, { result }) =>
        sum + new Set(result.checks.flatMap((check) => (check.passed === passed ? check.table : []))).size,
      0,
    );
  for (const { name, result } of samples) {
    for (const { code, message } of result.warnings) if (code === 'check-failed') report(`${name}: ${message}`);
  }
  const [passedTables, failedTables] = [countTables(true), countTables(false)];
  const tables = samples.reduce((sum, { result }) => sum + result.tables.length, 0);
  return { tables, passedTables, failedTables, failedRatio: failedTables / Math.max(passedTables, 1) };
}

export const suite: Suite = {
  directories: ['filings'],
  score: scoreChecks,
  development: { floors: { passedTables: 255 }, ceilings: { failedRatio: 0.02 } },
  validation: { floors: { passedTables: 76 }, ceilings: { failedRatio: 0.03 } },
};
