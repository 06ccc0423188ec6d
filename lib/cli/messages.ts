import { getSystemErrorMap } from 'node:util';
import type { CombinedSummary } from '../convert/combined-workbook.ts';
import type { Document } from '../core/model/document.ts';
import { SheetliftError } from '../core/model/errors.ts';
import type { ResultCounts } from '../core/model/result-counts.ts';
import { isMisencoded, MISENCODED_NAME_MESSAGE } from './misencoded-names.ts';

/**
 * Replaces control characters with spaces. File names and PDF text may contain line breaks and terminal escape codes.
 */
export const sanitizeForTerminal = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Returns the operating system's description of a system error, such as "permission denied", or else the message of
 * `error`.
 */
export function describeError(error: unknown): string {
  const { errno = 0, code, path = '', message = String(error) } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' && isMisencoded(path)) return MISENCODED_NAME_MESSAGE;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export interface Failure {
  readonly code: string;
  readonly message: string;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof SheetliftError) return error;
  const { syscall, code = 'internal', path } = error as NodeJS.ErrnoException;
  if (syscall) return { code, message: `${path ? `${path}: ` : ''}${describeError(error)}.` };
  return { code: 'internal', message: `sheetlift failed (${error}). Please report this.` };
}

export const formatFailure = (path: string, { code, message }: Failure): string =>
  `${path}: failed (${code}): ${message}`;

export interface PageCoverage {
  readonly pages: number;
  readonly pagesRead: number;
  readonly selectedPages: string | undefined;
  readonly complete: boolean;
}

/** Returns a summary such as "3 pages, 1 table with 88 rows". */
export function formatSummary(
  { tables, rows, fields, records, doubtful, checks, failedChecks }: ResultCounts,
  { pages, pagesRead, selectedPages, complete }: PageCoverage,
): string {
  return [
    `${pagesRead < pages ? `${pagesRead} of ` : ''}${formatCount(pages, 'page')}${selectedPages ? ` (only ${selectedPages} selected)` : ''}`,
    tables > 0 && `${formatCount(tables, 'table')} with ${formatCount(rows, 'row')}`,
    tables + fields === 0 && 'no tables',
    fields > 0 && formatCount(fields, 'field'),
    records > 0 && formatCount(records, 'record'),
    doubtful && `${doubtful} with problems`,
    checks &&
      (failedChecks
        ? `${failedChecks} of ${formatCount(checks, 'check')} FAILED`
        : `${formatCount(checks, 'check')} passed`),
    !complete && 'INCOMPLETE',
  ]
    .filter(Boolean)
    .join(', ');
}

const MAX_PRINTED_WARNING_COUNT = 3;

/**
 * Formats the first `MAX_PRINTED_WARNING_COUNT` warnings, starting with those that report a failed page. The output
 * files contain all warnings.
 */
export function formatWarnings({ warnings }: Pick<Document, 'warnings'>): string[] {
  const getWarningPriority = ({ code }: { code: string }): number =>
    Number(/^(resource-limit|damaged|internal)$/.test(code));
  const printedWarnings = warnings
    .toSorted((a, b) => getWarningPriority(b) - getWarningPriority(a))
    .slice(0, MAX_PRINTED_WARNING_COUNT);
  const omittedCount = warnings.length - printedWarnings.length;
  return [
    ...printedWarnings.map(({ code, message }) => `  ${code}: ${message}`),
    ...(omittedCount > 0 ? [`  and ${formatCount(omittedCount, 'more warning')}`] : []),
  ];
}

export function formatCombinedSummary({ sheetCount, records }: CombinedSummary, path: string): string {
  if (!records) return `${formatCount(sheetCount, 'sheet')} → ${path}`;
  const recordSummaries = records.map(
    ({ name, recordCount, invalidRecordCount }) =>
      `${name}: ${formatCount(recordCount, 'record')}${invalidRecordCount ? `, ${invalidRecordCount} with problems` : ''}`,
  );
  return `${recordSummaries.join('; ') || 'No records'} → ${path}`;
}
