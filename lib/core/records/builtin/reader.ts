import type { CheckStatus } from '../../model/builtin-templates.ts';
import type { Pages } from '../../model/page.ts';
import type { Check, Problem, ResultRecord, Warning } from '../../model/result.ts';
import type { DateOrder } from '../../text/tokens/conventions.ts';
import { PROBLEMS, type ProblemCode } from '../problems.ts';
import type { RowReader } from './rows/row-reader.ts';

/** What the reader of a built-in template is given. */
export interface ReaderInput {
  readonly rows: RowReader;
  readonly pages: Pages;
  /** From the `locale` option. */
  readonly localeOrder: DateOrder | undefined;
  readonly language: string | undefined;
}

export interface ReaderOutput {
  /** For each template name, a function that yields its records in reading order. */
  readonly records: Readonly<Record<string, () => Iterable<ResultRecord>>>;
  readonly checks: readonly Check[];
  readonly warnings: readonly Warning[];
}

/** Returns `values` without the keys whose value is undefined or empty. */
export function omitEmptyValues(values: Record<string, unknown>): Record<string, unknown> {
  const filled: Record<string, unknown> = {};
  for (const key in values) if (values[key] !== undefined && values[key] !== '') filled[key] = values[key];
  return filled;
}

export const createProblem = (field: string, code: ProblemCode, location: Pick<Problem, 'page' | 'box'>): Problem => ({
  field,
  code,
  message: PROBLEMS[code].en,
  ...location,
});

/** Returns the problems of the record of a statement or an invoice on `page` whose check has `status`. */
export const createCheckProblems = (status: CheckStatus, page: number): Problem[] =>
  status === 'passed' ? [] : [createProblem('check', status === 'failed' ? 'check-failed' : 'unverified', { page })];
