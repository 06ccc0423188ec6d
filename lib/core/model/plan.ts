import type { Join } from './result.ts';

/** Rows that were too few to be detected as a table on their own page. */
export interface OrphanRows {
  /** For each row, indexes into the page's lines. */
  readonly rows: readonly (readonly number[])[];
  readonly columnEdges: readonly number[];
  readonly headerRows: number;
}

/** How a fragment is joined to the preceding fragment. Column indexes are those of the logical table. */
export interface FragmentJoin {
  /** Set only if a page break separates the two fragments. */
  readonly join?: Join;
  /** True if the fragment's first row is the remainder of the preceding row. */
  readonly hasSplitRow: boolean;
  /** The columns whose last cell extends into the fragment's first row. */
  readonly spanningColumns: readonly number[];
}

/** Consecutive rows of a logical table on one page. */
export interface TableFragment {
  readonly page: number;
  /** Index of its placeholder line, or of the first line of `orphanRows`. */
  readonly line: number;
  readonly orphanRows?: OrphanRows;
  /** For each of its columns, the range of logical columns that it covers: start inclusive, end exclusive. */
  readonly columns: readonly (readonly [number, number])[];
  /** Reason code by row index, for each row that is furniture. */
  readonly excludedRows: ReadonlyMap<number, string>;
  readonly fragmentJoin?: FragmentJoin;
}

/** The fragments of one logical table, in reading order. */
export interface TablePlan {
  readonly fragments: readonly [TableFragment, ...TableFragment[]];
  readonly columnCount: number;
  readonly headerRows: number;
}

export interface JoinPlan {
  /** Furniture reason codes, by page number and then by line index. A placeholder line represents its whole table. */
  readonly furniture: ReadonlyMap<number, ReadonlyMap<number, string>>;
  /** The tables that have several fragments. */
  readonly tablePlans: readonly TablePlan[];
}
