import { countProvedSums } from '../../../../lib/core/checks/check-tables.ts';
import { inferTableTypes } from '../../../../lib/core/document/values/type-tables.ts';
import type { JoinedCell, JoinedTable } from '../../../../lib/core/model/document.ts';

export type CellSpec = string | (Partial<JoinedCell> & { text: string });

/** Creates a table with one header row, unless `overrides` sets `headerRows`. `''` omits a cell. */
export function createJoinedTable(rows: CellSpec[][], overrides: Partial<JoinedTable> = {}): JoinedTable {
  return {
    pages: [1],
    notes: [],
    joins: [],
    headerRows: 1,
    columnCount: rows[0].length,
    rows: () =>
      rows.map((specs, row) => {
        const cells = specs.flatMap((spec, col) => {
          if (spec === '') return [];
          const cellProperties = typeof spec === 'string' ? { text: spec } : spec;
          return [{ page: 1, box: [0, 0, 1, 1], row, col, bold: false, ...cellProperties } satisfies JoinedCell];
        });
        return { page: cells[0]?.page ?? 1, cells };
      }),
    ...overrides,
  };
}

export interface DocumentContext {
  heading?: string;
  locale?: string;
  language?: string;
  prose?: string;
  /** A column of another table in the same document. */
  elsewhere?: string[];
}

const createColumnTable = (heading: string, texts: string[]) =>
  createJoinedTable([['Item', heading], ...texts.map((text) => ['Thing', text])]);

export function inferTypes(tables: JoinedTable[], { locale, language, prose }: DocumentContext = {}) {
  const getLines = () => (prose ? [{ page: 1, box: [0, 0, 1, 1], class: 'other', text: prose } as const] : []);
  return inferTableTypes(tables, { locale, language, lines: getLines, countProvedSums });
}

/** Infers the types of `texts` as the second column of a table. */
export function inferColumnTypes(texts: string[], context: DocumentContext = {}) {
  const otherTables = context.elsewhere ? [createColumnTable('Value', context.elsewhere)] : [];
  const { tables, warnings } = inferTypes(
    [createColumnTable(context.heading ?? 'Value', texts), ...otherTables],
    context,
  );
  const cells = [...tables[0].rows()].slice(1).map((row) => row.cells[1]);
  return { cells, warnings };
}

/** Returns each cell's value, or its text if it has no value. */
export const getColumnValues = (texts: string[], context?: DocumentContext) =>
  inferColumnTypes(texts, context).cells.map((cell) => cell.value ?? cell.text);

export function getBodyValues(rows: CellSpec[][], overrides?: Partial<JoinedTable>) {
  const [table] = inferTypes([createJoinedTable(rows, overrides)]).tables;
  return [...table.rows()].slice(table.headerRows).map((row) => row.cells.map((cell) => cell.value ?? cell.text));
}
