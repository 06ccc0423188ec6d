import { countFailedChecks } from './check.ts';
import type { Document } from './document.ts';

/** The number of items extracted from a document. `rows` excludes header rows. */
export interface ResultCounts {
  readonly tables: number;
  readonly rows: number;
  readonly fields: number;
  readonly records: number;
  /** Number of records with problems. Omitted if it is 0. */
  readonly doubtful?: number | undefined;
  /** Number of checks, passed or failed. Omitted if it is 0. */
  readonly checks?: number | undefined;
  /** Number of failed checks. Omitted if it is 0. */
  readonly failedChecks?: number | undefined;
}

export function countResults(document: Document): ResultCounts {
  const { tables, fields, checks } = document;
  const bodyRowCount = tables.reduce((sum, { rowCount, headerRows }) => sum + rowCount - headerRows, 0);
  let [recordCount, invalidRecordCount] = [0, 0];
  for (const { problems } of document.records()) {
    recordCount++;
    if (problems.length > 0) invalidRecordCount++;
  }
  const failedCheckCount = countFailedChecks(checks);
  return {
    tables: tables.length,
    rows: bodyRowCount,
    fields: fields.length,
    records: recordCount,
    ...(invalidRecordCount > 0 && { doubtful: invalidRecordCount }),
    ...(checks.length > 0 && { checks: checks.length }),
    ...(failedCheckCount > 0 && { failedChecks: failedCheckCount }),
  };
}
