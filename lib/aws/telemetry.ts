import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics } from '@aws-lambda-powertools/metrics';
import type { Status } from '../jobs/status.ts';

/**
 * Log only ids, keys, codes and counts. The message of a warning or a `SheetliftError` may quote document text, and
 * must not be logged.
 */
export const logger = new Logger();

const metrics = new Metrics();

export function publishCountMetrics(counts: Readonly<Record<string, number>>): void {
  for (const [name, value] of Object.entries(counts)) metrics.addMetric(name, 'Count', value);
  metrics.publishStoredMetrics();
}

export function reportJobEnd({ state, pagesDone, complete, warnings, error }: Status): void {
  logger.info('Job ended', { state, pages: pagesDone, complete, warnings: warnings.length, code: error?.code });
  publishCountMetrics(
    state === 'done' ? { JobsDone: 1, JobsIncomplete: complete ? 0 : 1, Pages: pagesDone } : { JobsFailed: 1 },
  );
}
