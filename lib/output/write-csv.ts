import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import type { Document, TypedCell, TypedTable } from '../core/model/document.ts';
import type { Template } from '../core/model/template.ts';
import { CSV_DIALECT, iterateGridRows } from '../core/sheets/grid.ts';
import { iterateRecordGridRows } from '../core/sheets/record-sheets.ts';

const writeRows = (rows: Iterable<string[]>, path: string): Promise<void> =>
  pipeline(rows, stringify(CSV_DIALECT), createWriteStream(path));

export const writeCsv = (table: TypedTable, path: string): Promise<void> =>
  writeRows(iterateGridRows(iterateCells(table), table.columnCount), path);

export const writeRecordsCsv = (document: Document, template: Template, path: string): Promise<void> =>
  writeRows(iterateRecordGridRows(template, document.records(template.name)), path);

function* iterateCells(table: TypedTable): Iterable<TypedCell> {
  for (const row of table.rows()) yield* row.cells;
}
