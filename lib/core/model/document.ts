import type { Cell, Line, Result, ResultRecord, Table } from './result.ts';
import type { Template } from './template.ts';

/** A cell of a logical table, before type inference. Its text still has line feeds between printed lines. */
export interface JoinedCell extends Omit<Cell, 'type' | 'value'> {
  readonly bold: boolean;
  /** The width of the text, in units of the table's font size. */
  readonly textWidthEm?: number;
}

export interface TypedCell extends Cell {
  readonly bold: boolean;
  /** The Excel number format that displays the value as it was printed. */
  readonly format?: string;
}

export interface Row<C> {
  /** The page on which the row starts. */
  readonly page: number;
  /** The cells that start in this row, by column. */
  readonly cells: readonly C[];
}

/** A table after joining. Each call of `rows` rebuilds the rows from the pages. */
export interface LogicalTable<C> extends Omit<Table, 'cells'> {
  readonly columnCount: number;
  rows(): Iterable<Row<C>>;
}

export type JoinedTable = LogicalTable<JoinedCell>;

export interface TypedTable extends LogicalTable<TypedCell> {
  readonly rowCount: number;
  /** For each column, the width of its widest cell in characters. */
  readonly widths: readonly number[];
}

/** A `Result` whose long lists are streams, so that writing it takes little memory. */
export interface Document extends Omit<Result, 'lines' | 'tables' | 'records'> {
  readonly tables: readonly TypedTable[];
  readonly templates?: readonly Template[];
  lines(): Iterable<Line>;
  /** Returns the records of the template named `template`, or of all templates if it is omitted. */
  records(template?: string): Iterable<ResultRecord>;
}
