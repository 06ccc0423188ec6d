import { getLast, type NonEmptyArray } from '../../collections/arrays.ts';
import type { FragmentJoin, TableFragment, TablePlan } from '../../model/plan.ts';
import { hasColumnRules } from '../../page/fingerprint/boundary-table.ts';
import { type ColumnAlignment, getPositionedColumns, type PositionedColumn, translateColumn } from './align-columns.ts';
import type { JoinCandidate } from './join-candidate.ts';
import type { PlacedTable } from './placed-table.ts';
import { getHeaderTexts, getTitleTexts, TitleSet } from './titles.ts';

/** A column of the logical table. Its index is final only in `build`, since later fragments may insert columns. */
interface LogicalColumn {
  column: PositionedColumn;
}

interface PendingFragment {
  readonly placedTable: PlacedTable;
  readonly logicalColumns: readonly LogicalColumn[];
  readonly excludedRows: Map<number, string>;
  readonly fragmentJoin?: Omit<FragmentJoin, 'spanningColumns'> & {
    readonly spanningColumns: readonly LogicalColumn[];
  };
}

/** Accumulates the fragments of one multi-page table. */
export class TablePlanBuilder {
  readonly first: PlacedTable;
  /** Number of body rows so far. */
  rowCount: number;
  /** The logical columns, with positions from the last fragment's page and profiles accumulated over all fragments. */
  columns: readonly PositionedColumn[];
  /** For each logical column, the index of the last fragment's column, or -1. */
  lastFragmentColumns: readonly number[];
  /** The titles of the first and the last fragment. */
  titles: TitleSet;

  readonly #firstTitles: readonly string[];
  readonly #logicalColumns: LogicalColumn[];
  readonly #fragments: NonEmptyArray<PendingFragment>;
  #headerRows: number;
  #hasMergedColumns = false;

  constructor(first: PlacedTable) {
    const { table } = first;
    this.first = first;
    this.#headerRows = table.headerRows;
    this.rowCount = table.rowCount - table.headerRows;
    this.columns = getPositionedColumns(table, table.headerRows);
    this.lastFragmentColumns = this.columns.map((_, col) => col);
    this.#firstTitles = [...getTitleTexts(first), ...getHeaderTexts(table)];
    this.titles = new TitleSet(this.#firstTitles);
    this.#logicalColumns = this.columns.map((column) => ({ column }));
    this.#fragments = [{ placedTable: first, logicalColumns: [...this.#logicalColumns], excludedRows: new Map() }];
  }

  get last(): PlacedTable {
    return getLast(this.#fragments).placedTable;
  }

  get fragmentCount(): number {
    return this.#fragments.length;
  }

  appendFragment(candidate: JoinCandidate, join?: FragmentJoin['join']): void {
    const { lower, alignment, headerMatch, breakRows, hasSplitRow } = candidate;
    const spanningColumns = candidate.spanningColumns.flatMap((col) => this.#logicalColumns[col] ?? []);
    const logicalColumns = this.#mergeColumns(candidate.laterColumns, alignment);
    for (const [row, reason] of breakRows.upper) getLast(this.#fragments).excludedRows.set(row, reason);
    this.#fragments.push({
      placedTable: lower,
      logicalColumns,
      excludedRows: new Map(breakRows.lower),
      fragmentJoin: { join, hasSplitRow, spanningColumns },
    });

    const headerOnlyRowCount = candidate.isHeaderOnly ? this.first.table.rowCount + Number(candidate.isHeaderSplit) : 0;
    this.#headerRows = Math.max(this.#headerRows, headerMatch.headerRows, headerOnlyRowCount);
    this.rowCount += lower.table.rowCount - lower.table.headerRows;
    this.#hasMergedColumns ||= alignment.hasMergedColumns;
    this.columns = this.#logicalColumns.map((logicalColumn) => logicalColumn.column);
    this.lastFragmentColumns = this.#logicalColumns.map((logicalColumn) => logicalColumns.indexOf(logicalColumn));
    this.titles = new TitleSet([...this.#firstTitles, ...getTitleTexts(lower)]);
  }

  build(): TablePlan {
    const indexes = new Map(this.#logicalColumns.map((logicalColumn, index) => [logicalColumn, index]));
    const getIndex = (logicalColumn: LogicalColumn | undefined): number =>
      (logicalColumn && indexes.get(logicalColumn)) ?? this.#logicalColumns.length;
    const fragments = this.#fragments.map(
      ({ placedTable, logicalColumns, excludedRows, fragmentJoin }): TableFragment => {
        const spansColumns = this.#hasMergedColumns && hasColumnRules(placedTable.table);
        return {
          page: placedTable.annotatedPage.page,
          line: placedTable.table.line,
          orphanRows: placedTable.orphanRows,
          columns: logicalColumns.map((logicalColumn, col) => [
            getIndex(logicalColumn),
            spansColumns ? getIndex(logicalColumns[col + 1]) : getIndex(logicalColumn) + 1,
          ]),
          excludedRows,
          fragmentJoin: fragmentJoin && {
            ...fragmentJoin,
            spanningColumns: fragmentJoin.spanningColumns.map(getIndex),
          },
        };
      },
    );
    return {
      fragments: fragments as NonEmptyArray<TableFragment>,
      columnCount: this.#logicalColumns.length,
      headerRows: this.#headerRows,
    };
  }

  /**
   * Returns the logical column for each of `laterColumns`. An unmatched column is inserted between its matched
   * neighbours, ordered by x.
   */
  #mergeColumns(
    laterColumns: readonly PositionedColumn[],
    { matches, shift, hasMergedColumns }: ColumnAlignment,
  ): LogicalColumn[] {
    for (const logicalColumn of this.#logicalColumns)
      logicalColumn.column = translateColumn(logicalColumn.column, shift);
    const matched = matches.map((match) => this.#logicalColumns[match ?? -1]);
    const getStartX = (column: PositionedColumn): number => (hasMergedColumns ? column.from : column.left);
    let previousIndex = -1;
    return laterColumns.map((column, col) => {
      const logicalColumn = matched[col] ?? { column };
      if (matched[col]) {
        logicalColumn.column = updateColumnProfile(logicalColumn.column, column, hasMergedColumns);
      } else {
        const next = matched.slice(col).find(Boolean);
        const insertionIndex = this.#logicalColumns.findIndex(
          (other, index) => index > previousIndex && (other === next || getStartX(other.column) > getStartX(column)),
        );
        this.#logicalColumns.splice(
          insertionIndex < 0 ? this.#logicalColumns.length : insertionIndex,
          0,
          logicalColumn,
        );
      }
      previousIndex = this.#logicalColumns.indexOf(logicalColumn);
      return logicalColumn;
    });
  }
}

function updateColumnProfile(
  accumulated: PositionedColumn,
  current: PositionedColumn,
  hasMergedColumns: boolean,
): PositionedColumn {
  const { headerKey, kind = current.kind, hasRowSpan = current.hasRowSpan } = accumulated;
  const { left, right } = current.filledCount > 0 || accumulated.filledCount === 0 ? current : accumulated;
  const to = hasMergedColumns ? Math.min(accumulated.to, current.to) : current.to;
  return {
    from: current.from,
    to,
    left,
    right,
    filledCount: accumulated.filledCount + current.filledCount,
    digitSum: (accumulated.digitSum ?? 0) + (current.digitSum ?? 0),
    headerKey,
    kind,
    hasRowSpan,
  };
}
