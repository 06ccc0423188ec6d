import type { Document } from '../model/document.ts';
import type { Problem, ResultRecord } from '../model/result.ts';
import type { Template, TemplateField } from '../model/template.ts';
import { PROBLEMS } from '../records/problems.ts';
import { escapeFormula } from './grid.ts';
import { createListSheet } from './list-sheet.ts';
import type { WorkbookMessages } from './messages.ts';
import { isIsoDate, toSerialDate } from './serial-date.ts';
import type { CellInput, Sheet } from './sheet.ts';
import type { SheetNames } from './sheet-names.ts';

/** A non-integer is displayed with at least the decimals of a currency amount. */
const MIN_DECIMAL_COUNT = 2;
/** Further decimals are floating-point noise. */
const MAX_DECIMAL_COUNT = 10;
/** Integers from this value on get thousands separators. A smaller one may be a year. */
const MIN_GROUPED_INTEGER = 10_000;

export interface RecordWithFile {
  /** The name of the PDF that it comes from. */
  readonly file: string;
  readonly record: Pick<ResultRecord, 'page' | 'values' | 'problems'>;
}

export interface RecordSheet extends Sheet {
  readonly recordCount: number;
  /** How many of its records have problems. */
  readonly invalidRecordCount: number;
}

export function* iterateRecordsWithFile(document: Document, template: string, file: string): Iterable<RecordWithFile> {
  for (const { page, values, problems } of document.records(template))
    yield { file, record: { page, values, problems } };
}

/**
 * Creates a sheet for each of `templates` that has records. `getRecords` is iterated several times, and its records are
 * not kept in memory.
 */
export function createRecordSheets(
  templates: readonly Template[],
  getRecords: (template: string) => Iterable<RecordWithFile>,
  names: SheetNames,
  messages: WorkbookMessages,
): RecordSheet[] {
  return templates.flatMap((template) => {
    const { recordCount, invalidRecordCount, decimalCounts } = summarizeRecords(getRecords(template.name));
    if (recordCount === 0) return [];
    const fields = Object.entries(template.fields);
    function* generateRows(): Iterable<CellInput[]> {
      for (const { file, record } of getRecords(template.name)) {
        const { page, values, problems } = record;
        const cells = fields.map(([name, field]): CellInput => {
          const problem = problems.find((candidate) => candidate.field === name);
          const cell = Object.hasOwn(values, name)
            ? toCellInput(values[name], field, decimalCounts.get(name), messages)
            : problem?.text;
          if (!problem) return cell;
          return { ...(typeof cell === 'object' ? cell : { value: cell ?? '' }), styleName: 'problem' };
        });
        const summary = problems
          .map((problem) => `${problem.field}: ${getProblemMessage(problem, messages)}`)
          .join('\n');
        yield [...cells, file, page, summary && { value: summary, styleName: 'problem' }];
      }
    }
    const headings = [...Object.keys(template.fields), messages.file, messages.page, messages.problems];
    return {
      ...createListSheet(names.allocate(template.name), headings, generateRows),
      recordCount,
      invalidRecordCount,
    };
  });
}

export const getProblemMessage = ({ code, message }: Problem, { lang }: WorkbookMessages): string =>
  code in PROBLEMS ? PROBLEMS[code as keyof typeof PROBLEMS][lang] : message;

/** Returns the number of decimals of `value`, allowing for exponent notation such as `1.5e-7`. */
function countDecimals(value: number): number {
  const [digits = '', exponent = 0] = String(value).split('e');
  return (digits.split('.')[1]?.length ?? 0) - Number(exponent);
}

function summarizeRecords(records: Iterable<RecordWithFile>): {
  recordCount: number;
  invalidRecordCount: number;
  decimalCounts: Map<string, number>;
} {
  /** The maximum decimal count of each field that has non-integer values. */
  const decimalCounts = new Map<string, number>();
  let [recordCount, invalidRecordCount] = [0, 0];
  for (const { record } of records) {
    recordCount++;
    if (record.problems.length > 0) invalidRecordCount++;
    for (const [field, value] of Object.entries(record.values)) {
      if (typeof value !== 'number' || Number.isInteger(value)) continue;
      decimalCounts.set(
        field,
        Math.min(MAX_DECIMAL_COUNT, Math.max(MIN_DECIMAL_COUNT, countDecimals(value), decimalCounts.get(field) ?? 0)),
      );
    }
  }
  return { recordCount, invalidRecordCount, decimalCounts };
}

function toCellInput(
  value: unknown,
  { type }: TemplateField,
  decimalCount: number | undefined,
  messages: WorkbookMessages,
): CellInput {
  if (typeof value === 'number' && Number.isFinite(value)) {
    return {
      value,
      format: decimalCount
        ? `#,##0.${'0'.repeat(decimalCount)}`
        : Math.abs(value) < MIN_GROUPED_INTEGER
          ? '0'
          : '#,##0',
    };
  }
  if (typeof value === 'boolean') return value;
  if (Array.isArray(value)) return value.join('; ');
  const text = formatValue(value);
  const serial = (type === 'date' || value instanceof Date) && isIsoDate(text) ? toSerialDate(text) : undefined;
  return serial ? { value: serial, format: messages.dateFormat, align: 'left' } : text;
}

/** Yields the header and the `records` of `template` as rows of a CSV file. An invalid value is left empty. */
export function* iterateRecordGridRows({ fields }: Template, records: Iterable<ResultRecord>): Iterable<string[]> {
  const names = Object.keys(fields);
  const formatField = (value: unknown): string =>
    typeof value === 'number'
      ? String(value)
      : escapeFormula(Array.isArray(value) ? value.join('; ') : formatValue(value));
  yield [...names.map(escapeFormula), 'page', 'problems'];
  for (const { page, values, problems } of records) {
    const summary = problems.map(({ field, code }) => `${field}: ${code}`).join(', ');
    yield [
      ...names.map((name) => (Object.hasOwn(values, name) ? formatField(values[name]) : '')),
      String(page),
      escapeFormula(summary),
    ];
  }
}

/** Converts `value` to text. A custom `parse` function may return any type. */
function formatValue(value: unknown): string {
  if (value instanceof Date) return value.toJSON();
  if (typeof value !== 'object') return String(value);
  return JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part));
}
