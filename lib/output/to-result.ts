import type { Document, TypedCell, TypedTable } from '../core/model/document.ts';
import type { Cell, Result, Table } from '../core/model/result.ts';

type Streamed<T, Key extends keyof T> = Omit<T, Key> & {
  readonly [K in Key]: T[K] extends (infer Item)[] ? Iterable<Item> : never;
};

/** Has the keys of `Result`, but its long lists are lazy iterables. */
export interface StreamedResult extends Streamed<Omit<Result, 'tables'>, 'lines' | 'records'> {
  readonly tables: Streamed<Table, 'cells'>[];
}

export function streamResult(document: Document): StreamedResult {
  const { version, complete, source, title, language, ocrPages, sections, fields, checks, warnings } = document;
  const [lines, tables, records] = [document.lines(), document.tables.map(streamTable), document.records()];
  return {
    version,
    complete,
    source,
    title,
    language,
    ocrPages,
    lines,
    sections,
    fields,
    tables,
    records,
    checks,
    warnings,
  };
}

export function toResult(document: Document): Result {
  const result = streamResult(document);
  return {
    ...result,
    lines: [...result.lines],
    tables: result.tables.map((table) => ({ ...table, cells: [...table.cells] })),
    records: [...result.records],
  };
}

function streamTable(table: TypedTable): Streamed<Table, 'cells'> {
  const { columnCount, rowCount, widths, rows, joins, ...metadata } = table;
  return { ...metadata, cells: iterateCells(table), joins };
}

function* iterateCells(table: TypedTable): Iterable<Cell> {
  for (const row of table.rows()) yield* row.cells.map(toResultCell);
}

function toResultCell({ bold, format, ...cell }: TypedCell): Cell {
  return cell;
}
