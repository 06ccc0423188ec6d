import type { TypedCell, TypedTable } from '../model/document.ts';
import type { Field, Section, Warning } from '../model/result.ts';
import type { ResultCounts } from '../model/result-counts.ts';
import type { Template } from '../model/template.ts';
import { getLabelKey } from '../records/labels.ts';
import { getHeaderPaths } from '../records/printed-labels.ts';
import { createFieldRow, getFieldHeadings } from './fields-sheet.ts';
import { createListSheet } from './list-sheet.ts';
import type { WorkbookMessages } from './messages.ts';
import { createRecordSheets, type RecordSheet, type RecordWithFile } from './record-sheets.ts';
import { getNumericValue } from './serial-date.ts';
import type { CellInput, Sheet } from './sheet.ts';
import { SheetNames } from './sheet-names.ts';

/** The conversion outcome of one PDF. */
export interface FileReport {
  readonly file: string;
  readonly state: 'converted' | 'incomplete' | 'failed';
  readonly pages?: number;
  readonly resultCounts?: ResultCounts;
  /** Its warnings, or why it failed. */
  readonly notes: readonly Pick<Warning, 'code' | 'message'>[];
}

export interface FieldWithFile {
  readonly file: string;
  readonly field: Field;
  readonly section?: Section | undefined;
}

/** The tables that have the same header. */
export interface TableGroup {
  readonly headings: readonly string[];
  /** Each row has a value per heading, followed by the file and the page. */
  rows(): Iterable<readonly CellInput[]>;
}

/** The results of many PDFs. Each list may be iterated several times. */
export interface CombinedResults {
  readonly templates: readonly Template[];
  readonly tableGroups: readonly TableGroup[];
  files(): Iterable<FileReport>;
  records(template: string): Iterable<RecordWithFile>;
  readonly fields?: (() => Iterable<FieldWithFile>) | undefined;
}

export function createCombinedSheets(
  combined: CombinedResults,
  messages: WorkbookMessages,
): { sheets: Sheet[]; records: RecordSheet[] } {
  const { templates, tableGroups, fields } = combined;
  const names = new SheetNames();
  const records = createRecordSheets(templates, combined.records, names, messages);
  const tables = tableGroups.map(({ headings, rows }, index) => {
    const name = names.allocate(`${messages.table} ${index + 1} ${headings.filter(Boolean).join(', ')}`);
    const columnNames = headings.map((heading, col) => heading || `${messages.column} ${col + 1}`);
    return createListSheet(name, [...columnNames, messages.file, messages.page], rows);
  });
  const forms = fields ? [createCombinedFieldsSheet(fields, names.allocate(messages.fields), messages)] : [];
  const files = createFilesSheet(combined, names.allocate(messages.files), messages);
  return { sheets: [...records, ...tables, ...forms, files], records };
}

function createCombinedFieldsSheet(
  fields: () => Iterable<FieldWithFile>,
  name: string,
  messages: WorkbookMessages,
): Sheet {
  return createListSheet(name, [messages.file, ...getFieldHeadings(messages)], function* () {
    for (const { file, field, section } of fields()) {
      yield [file, ...createFieldRow(field, section, messages)];
    }
  });
}

function createFilesSheet({ files, templates }: CombinedResults, name: string, messages: WorkbookMessages): Sheet {
  const countKeys = templates.length > 0 ? (['records'] as const) : (['tables', 'rows', 'fields'] as const);
  const headings = [
    messages.file,
    messages.state,
    messages.pages,
    ...countKeys.map((key) => messages[key]),
    messages.warnings,
  ];
  return createListSheet(name, headings, function* () {
    for (const { file, state, pages, resultCounts, notes } of files()) {
      const text = notes.map(({ code, message }) => `${code}: ${message}`).join('\n');
      yield [
        file,
        { value: messages.states[state], styleName: state === 'converted' ? undefined : 'problem' },
        pages,
        ...countKeys.map((key) => resultCounts?.[key]),
        text && { value: text, styleName: 'problem' },
      ];
    }
  });
}

/** Number of leading rows whose labels identify a table without a header. */
const KEY_ROW_COUNT = 10;

/**
 * Returns a key that is equal for tables whose rows belong on one sheet: those with the same header or, without a
 * header, those with the same caption and the same labels in their first column.
 */
export function getTableGroupKey(table: TypedTable): string {
  const headings = getHeaderPaths(table).map((path) => getLabelKey(path.map(({ text }) => text).join(' ')));
  if (headings.some(Boolean)) return headings.join('\t');
  const rowLabels = Iterator.from(table.rows())
    .take(KEY_ROW_COUNT)
    .map(({ cells }) => getLabelKey(cells[0]?.text ?? ''));
  return [table.columnCount, getLabelKey(table.caption ?? ''), ...rowLabels].join('\n');
}

/**
 * Yields the body of `table` as rows of a `TableGroup`. A text that spans rows is repeated in each, so that the rows
 * can be sorted and filtered.
 */
export function* iterateCombinedRows(table: TypedTable, file: string): Iterable<CellInput[]> {
  let spanningCells: TypedCell[] = [];
  let rowIndex = -1;
  for (const { page, cells } of table.rows()) {
    if (++rowIndex < table.headerRows) continue;
    const coveringCells = [...spanningCells, ...cells];
    spanningCells = coveringCells.filter(
      (cell) => cell.type !== 'number' && cell.row + (cell.rowSpan ?? 1) > rowIndex + 1,
    );
    const inputs = new Array<CellInput>(table.columnCount).fill('');
    for (const cell of coveringCells) {
      const value = getNumericValue(cell);
      inputs[cell.col] = value === undefined ? cell.text : { value, format: cell.format };
    }
    yield [...inputs, file, page];
  }
}
