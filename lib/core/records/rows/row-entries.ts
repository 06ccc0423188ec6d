import { createLazy } from '../../collections/lazy.ts';
import { isColumnNumberRow } from '../../document/values/table-stats.ts';
import type { TypedCell } from '../../model/document.ts';
import { getEnclosingResultBox } from '../../model/result-box.ts';
import type { Template } from '../../model/template.ts';
import { collectColumnDays } from '../dates/yearless.ts';
import type { FieldEntry, PageLocation, RowContext } from '../entry.ts';
import { hasOnlyCreditMarks } from '../parse-number.ts';
import type { BoundTable } from './bind-tables.ts';
import { containsCell, findSignInRow, getValueCells } from './cells.ts';
import { type BoundColumn, getColumnSpan, type Header } from './header.ts';
import { createSectionMatcher } from './sections.ts';
import { SummaryRowDetector } from './summary-rows.ts';

export interface RowEntries extends PageLocation {
  readonly row: number;
  readonly entries: readonly FieldEntry[];
}

interface BodyRow {
  readonly page: number;
  readonly row: number;
  readonly header: Header;
  /** The texts that may be the heading of the row's section. */
  readonly headings: readonly string[];
  /** The cells that start in this row. */
  readonly ownCells: readonly TypedCell[];
  /** `ownCells` plus the cells of earlier rows that span into this one. */
  readonly cells: readonly TypedCell[];
}

/** Yields the rows of `table`, excluding headers, sub-headings and summary rows. */
function* iterateBodyRows(
  { table, firstRow, header: firstHeader, parseHeaderRow }: BoundTable,
  tableHeadings: readonly string[] = [],
): Iterable<BodyRow> {
  let headings = tableHeadings;
  const summaryRows = new SummaryRowDetector();
  let header = firstHeader;
  let spanningCells: TypedCell[] = [];
  let row = -1;
  for (const { page, cells: allCells } of table.rows()) {
    const ownCells = allCells.filter((cell) => cell.text);
    const isSubheading = isSubheadingRow(ownCells, header);
    if (isSubheading || (row + 1 < firstRow && ownCells.length === 1)) headings = ownCells.map(({ text }) => text);
    if (++row < firstRow) continue;
    const cells = spanningCells.length > 0 ? [...spanningCells, ...ownCells].sort((a, b) => a.col - b.col) : ownCells;
    spanningCells = cells.filter((cell) => cell.row + (cell.rowSpan ?? 1) > row + 1);
    const nextHeader = parseHeaderRow(ownCells);
    if (nextHeader) header = nextHeader;
    else if (!isSubheading && !isColumnNumberRow(ownCells) && !summaryRows.checkRow(ownCells))
      yield { page, row, header, headings, ownCells, cells };
  }
}

/** Returns true if `cells` is a single text cell that is bold or spans several `columns`. */
function isSubheadingRow(cells: readonly TypedCell[], { columns }: Header): boolean {
  const [cell, other] = cells;
  if (!cell || other || cell.type !== 'text' || columns.length < 2) return false;
  return cell.bold || columns.some(({ col }) => col > cell.col && col < cell.col + getColumnSpan(cell));
}

/**
 * Returns a function that iterates over the rows of `boundTable` on each call. Column-wide results are cached across
 * calls.
 */
export function createRowReader(
  boundTable: BoundTable,
  { fields }: Template,
  tableHeadings: readonly string[] = [],
): () => Iterable<RowEntries> {
  const columnContexts = new Map<number, RowContext['column']>();

  const isMinusSection = createSectionMatcher(fields);

  function addColumnContext(column: BoundColumn): RowContext['column'] {
    function* iterateEntries(): Iterable<FieldEntry> {
      for (const row of iterateBodyRows(boundTable)) {
        const entry = createEntry(column, row);
        if (entry) yield entry;
      }
    }
    const columnContext = {
      getDays: createLazy(() => collectColumnDays(iterateEntries())),
      marksOnlyCredits: createLazy(() => hasOnlyCreditMarks(iterateEntries())),
    };
    columnContexts.set(column.col, columnContext);
    return columnContext;
  }

  function createEntry(column: BoundColumn, { cells: row, header, headings }: BodyRow): FieldEntry | undefined {
    const cells = getValueCells(column, row, header);
    const [first] = cells;
    if (!first) return undefined;
    const rowContext: RowContext = {
      column: columnContexts.get(column.col) ?? addColumnContext(column),
      typedValue: cells.length === 1 ? first.value : undefined,
      isTextCell: cells.length === 1 && first.type === 'text',
      sign: findSignInRow(column, row, header),
      date: row.find((cell) => cell.type === 'date')?.value as string | undefined,
    };
    const text = cells.length === 1 ? first.text : cells.map((cell) => cell.text).join(' ');
    const match = isMinusSection(column.match.field, headings) ? { ...column.match, minus: true } : column.match;
    const uncertain = cells.some((cell) => cell.uncertain);
    return { match, text, uncertain, page: first.page, box: getEnclosingResultBox(cells), rowContext };
  }

  return function* () {
    const fillDownEntries = new Map<BoundColumn, FieldEntry>();
    for (const bodyRow of iterateBodyRows(boundTable, tableHeadings)) {
      const { page, row, header, ownCells } = bodyRow;
      for (const columns of header.groups) {
        const groupCells = ownCells.filter((cell) => columns.some((column) => containsCell(column, cell)));
        if (groupCells.length === 0) continue;
        const entries: FieldEntry[] = [];
        for (const column of columns) {
          const entry = createEntry(column, bodyRow) ?? fillDownEntries.get(column);
          if (entry && fields[column.match.field]?.fillDown) fillDownEntries.set(column, entry);
          if (entry) entries.push(entry);
        }
        yield { page, box: getEnclosingResultBox(header.groups.length > 1 ? groupCells : ownCells), row, entries };
      }
    }
  };
}
