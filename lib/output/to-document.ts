import { groupBy } from '../core/collections/arrays.ts';
import type { Document, Row, TypedCell, TypedTable } from '../core/model/document.ts';
import type { Result, Table } from '../core/model/result.ts';
import { getTableSize } from '../core/model/table-size.ts';
import type { Template } from '../core/model/template.ts';
import { restoreFormat } from '../core/text/tokens/restore-format.ts';

/** The inverse of `toResult`, apart from bold text and column widths, which a result does not have. */
export function toDocument(result: Result, templates: readonly Template[]): Document {
  const { lines, tables, records, language } = result;
  return {
    ...result,
    templates,
    tables: tables.map((table) => toTypedTable(table, language)),
    lines: () => lines,
    records: (name) => records.filter(({ template }) => name === undefined || template === name),
  };
}

function toTypedTable({ cells, ...metadata }: Table, language: string | undefined): TypedTable {
  const size = getTableSize({ cells });
  const cellsByRow = groupBy(cells, ({ row }) => row);
  function* iterateRows(): Iterable<Row<TypedCell>> {
    let page = metadata.pages[0] as number;
    for (let row = 0; row < size.rowCount; row++) {
      const rowCells = cellsByRow.get(row) ?? [];
      page = rowCells[0]?.page ?? page;
      yield { page, cells: rowCells.map((cell) => ({ ...cell, bold: false, format: restoreFormat(cell, language) })) };
    }
  }
  return { ...metadata, ...size, widths: [], rows: iterateRows };
}
