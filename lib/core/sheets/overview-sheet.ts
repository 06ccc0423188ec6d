import { countFailedChecks } from '../model/check.ts';
import type { Document, TypedTable } from '../model/document.ts';
import { JOIN_REASONS } from '../model/join-reasons.ts';
import type { Check, Warning } from '../model/result.ts';
import { translateCode, type WorkbookMessages } from './messages.ts';
import {
  type CellInput,
  type CellStyleName,
  createCells,
  createHeaderRow,
  type Sheet,
  type SheetRow,
} from './sheet.ts';

/**
 * In digit widths, for the columns of the list of tables. The other blocks span these columns. Their sum fits a
 * landscape page at nearly full scale.
 */
const COLUMN_WIDTHS = [32, 44, 16, 12, 10, 10];

/** A sheet other than a table sheet, with a description of its content. */
export interface SheetSummary {
  readonly name: string;
  readonly summary: string;
}

/** `tableNames` are the names of the tables' sheets. */
export function createOverviewSheet(
  document: Document,
  name: string,
  { sheetSummaries, tableNames }: { sheetSummaries: readonly SheetSummary[]; tableNames: readonly string[] },
  messages: WorkbookMessages,
): Sheet {
  const { source, tables, checks, warnings } = document;
  const getTableName = (index: number): string => tableNames[index] ?? '';

  function* generateRows(): Iterable<SheetRow> {
    if (!document.complete) yield createFullWidthRow(messages.incomplete, 'alert');
    yield createFullWidthRow(source.name, 'title');
    if (document.title) yield createLabelValueRow(messages.title, { value: document.title });
    yield createLabelValueRow(messages.pages, { value: source.pages, align: 'left' });
    if (source.selectedPages)
      yield createLabelValueRow(messages.selectedPages, {
        value: messages.formatSelectedPages(source.selectedPages),
        styleName: 'problem',
      });
    yield createLabelValueRow('SHA-256', { value: source.sha256, styleName: 'muted' });
    if (checks.length > 0) yield createLabelValueRow(messages.checks, createCheckSummary(checks, messages));
    yield* createBlock(
      messages.warnings,
      warnings.map((warning) => createWarningRow(warning, tableNames, messages)),
    );
    yield* createBlock(
      messages.contents,
      sheetSummaries.map((sheet) => createLabelValueRow(createSheetLink(sheet.name), { value: sheet.summary })),
    );
    yield* createBlock(
      messages.tables,
      tables.values().flatMap((table, index) => createTableRows(table, getTableName(index), tableNames, messages)),
      [
        messages.sheet,
        messages.caption,
        messages.unit,
        messages.pages,
        createCentredCell(messages.rows),
        createCentredCell(messages.columns),
      ],
    );
    yield* createBlock(
      messages.checks,
      [...Map.groupBy(checks, ({ table }) => table)].map(([table, tableChecks]) =>
        createLabelValueRow(
          table === undefined ? messages.records : createSheetLink(getTableName(table)),
          createCheckSummary(tableChecks, messages),
        ),
      ),
    );
    yield* createBlock(
      messages.joins,
      tables.values().flatMap((table, index) => createJoinRows(table, getTableName(index), messages)),
      [
        messages.sheet,
        { value: messages.reasons, colSpan: 2 },
        undefined,
        messages.pages,
        { ...createCentredCell(messages.score), colSpan: 2 },
      ],
    );
  }

  return { name, widths: COLUMN_WIDTHS, headerRows: 0, report: true, rows: generateRows };
}

const createCentredCell = (value: string | number): Extract<CellInput, object> => ({ value, align: 'center' });
const createSheetLink = (name: string): CellInput => ({ value: name, link: name, styleName: 'link' });
const createFullWidthRow = (value: string, styleName: CellStyleName): SheetRow => ({
  cells: [{ col: 0, value, styleName, colSpan: COLUMN_WIDTHS.length }],
});

const createLabelValueRow = (label: CellInput, value: Extract<CellInput, object>): SheetRow => ({
  cells: createCells([label, { ...value, colSpan: COLUMN_WIDTHS.length - 1 }]),
});

/** Yields a titled block, or nothing if `rows` is empty. */
function* createBlock(title: string, rows: Iterable<SheetRow>, headings?: readonly CellInput[]): Iterable<SheetRow> {
  let isFirstRow = true;
  for (const row of rows) {
    if (isFirstRow) {
      yield* [{ cells: [] }, { styleName: 'heading' as const, cells: createCells([title]) }];
      if (headings) yield createHeaderRow(headings);
    }
    isFirstRow = false;
    yield row;
  }
}

function createWarningRow(
  { code, page, table, message }: Warning,
  tableNames: readonly string[],
  messages: WorkbookMessages,
): SheetRow {
  const sheet = table === undefined ? undefined : tableNames[table];
  const location = sheet ? createSheetLink(sheet) : page && `${messages.page} ${page}`;
  const summary = messages.warningSummaries[code];
  return createLabelValueRow(location, { value: summary ? `${summary}\n${message}` : message, styleName: 'problem' });
}

/** Returns a cell with the numbers of passed and failed `checks`, and their kinds. */
function createCheckSummary(checks: readonly Check[], messages: WorkbookMessages): Extract<CellInput, object> {
  const failedCount = countFailedChecks(checks);
  const kinds = [...new Set(checks.map(({ kind }) => messages.checkKinds[kind]))].join(', ');
  return {
    value: `${messages.formatCheckCount(checks.length - failedCount, failedCount)} (${kinds})`,
    styleName: failedCount > 0 ? 'problem' : undefined,
  };
}

/** Returns the row that describes `table`, and one row for each of its notes. */
function createTableRows(
  table: TypedTable,
  name: string,
  tableNames: readonly string[],
  messages: WorkbookMessages,
): SheetRow[] {
  const original = table.duplicateOf === undefined ? undefined : tableNames[table.duplicateOf];
  const notes = [...(original ? [messages.repeats(original)] : []), ...table.notes];
  const [first, last] = [table.pages[0], table.pages.at(-1)];
  const pages = first === last ? first : `${first}–${last}`;
  const row = {
    cells: createCells([
      createSheetLink(name),
      table.name ?? table.caption,
      table.unit,
      pages && { value: pages, align: 'left' },
      createCentredCell(table.rowCount - table.headerRows),
      createCentredCell(table.columnCount),
    ]),
  };
  return [row, ...notes.map((value) => createLabelValueRow(undefined, { value, styleName: 'muted' }))];
}

function createJoinRows({ joins }: TypedTable, name: string, messages: WorkbookMessages): SheetRow[] {
  return joins.map(({ after, score, reasons }) => ({
    cells: createCells([
      name,
      { value: reasons.map((code) => translateCode(code, JOIN_REASONS, messages)).join(' · '), colSpan: 2 },
      undefined,
      `${after} → ${after + 1}`,
      { ...createCentredCell(score), format: '0.00', colSpan: 2 },
    ]),
  }));
}
