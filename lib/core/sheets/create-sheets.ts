import type { Document } from '../model/document.ts';
import { extractTableSubject } from '../text/captions.ts';
import { createFieldsSheet } from './fields-sheet.ts';
import { getWorkbookMessages, type Lang } from './messages.ts';
import { createOutlineSheet } from './outline-sheet.ts';
import { createOverviewSheet, type SheetSummary } from './overview-sheet.ts';
import { createRecordSheets, iterateRecordsWithFile } from './record-sheets.ts';
import type { Sheet } from './sheet.ts';
import { SheetNames } from './sheet-names.ts';
import { createTableSheet } from './table-sheet.ts';

/** Returns the sheets of the workbook for `document`, in order. Empty sheets are omitted. */
export function createSheets(document: Document, lang?: Lang): Sheet[] {
  const messages = getWorkbookMessages(lang ?? document.language);
  const names = new SheetNames();
  const overviewName = names.allocate(messages.overview);
  const outlineName = names.allocate(messages.outline);
  const fieldsName = names.allocate(messages.fields);
  const failedChecksByTable = Map.groupBy(
    document.checks.filter(({ passed }) => !passed),
    ({ table }) => table,
  );
  const tables = document.tables.map((table, index) => {
    const title = extractTableSubject(table.name ?? table.caption ?? '');
    const name = names.allocate(`${messages.table} ${index + 1} ${title}`);
    return createTableSheet(table, name, messages, failedChecksByTable.get(index));
  });
  const tableNames = tables.map((sheet) => sheet.name);

  const { fields, sections } = document;
  const outline = hasText(document) ? [createOutlineSheet(document, outlineName, tableNames, messages)] : [];
  const form = fields.length > 0 ? [createFieldsSheet(fields, sections, fieldsName, messages)] : [];
  const records = createRecordSheets(
    document.templates ?? [],
    (name) => iterateRecordsWithFile(document, name, document.source.name),
    names,
    messages,
  );
  const sheetSummaries: SheetSummary[] = [
    ...outline.map(({ name }) => ({ name, summary: messages.outlineSummary })),
    ...form.map(({ name }) => ({ name, summary: messages.formatFieldCount(fields.length) })),
    ...records.map(({ name, recordCount, invalidRecordCount }) => ({
      name,
      summary: messages.formatRecordCount(recordCount, invalidRecordCount),
    })),
  ];
  return [
    createOverviewSheet(document, overviewName, { sheetSummaries, tableNames }, messages),
    ...outline,
    ...form,
    ...tables,
    ...records,
  ];
}

function hasText(document: Document): boolean {
  for (const line of document.lines()) if (line.text) return true;
  return false;
}
