import { toDisplayedBox } from '../model/displayed-box.ts';
import type { JoinedCell, Row } from '../model/document.ts';
import type { Page, Pages } from '../model/page.ts';
import type { PageCell, PageTable } from '../model/page-table.ts';
import type { FragmentJoin, TableFragment } from '../model/plan.ts';
import { buildOrphanTable } from './join/orphan-table.ts';

type MutableCell = { -readonly [Key in keyof JoinedCell]: JoinedCell[Key] };

/** A row that the next fragment may still modify. */
interface PendingRow {
  readonly page: number;
  readonly row: number;
  readonly cells: MutableCell[];
}

/** The cells whose text an override set, by fragment. Each replaces the fragment's cell at its position, if any. */
export type CorrectedCells = ReadonlyMap<TableFragment, readonly PageCell[]>;

export function getFragmentTable(
  page: Page,
  { line, orphanRows }: Pick<TableFragment, 'line' | 'orphanRows'>,
): PageTable {
  if (orphanRows) return buildOrphanTable(orphanRows, (index) => page.lines[index]);
  const table = page.tables[page.lines[line]?.table ?? -1];
  if (!table) throw new Error(`The fingerprint of page ${page.number} does not match the page.`);
  return table;
}

/**
 * Yields the rows of the table that `fragments` form, with split rows and spanning cells merged. Only rows that the
 * next fragment may modify are buffered.
 */
export function* iterateLogicalRows(
  fragments: readonly TableFragment[],
  pages: Pages,
  correctedCells: CorrectedCells,
): Generator<Row<JoinedCell>> {
  const pendingRows: PendingRow[] = [];
  /** The cells that cover the last row so far, by column index. */
  let openCells = new Map<number, MutableCell>();
  let rowCount = 0;
  for (const fragment of fragments) {
    const lastRow = pendingRows.at(-1);
    const mergesSplitRow = Boolean(lastRow && fragment.fragmentJoin?.hasSplitRow);
    const firstRowIndex = mergesSplitRow ? rowCount - 1 : rowCount;
    const rows = buildPendingRows(pages.get(fragment.page), fragment, correctedCells.get(fragment), firstRowIndex);
    const [firstRow] = rows;
    if (!firstRow) continue;
    const continuedCells = fragment.fragmentJoin ? mergeContinuedCells(openCells, firstRow, fragment.fragmentJoin) : [];
    if (lastRow && mergesSplitRow) {
      lastRow.cells.push(...firstRow.cells);
      lastRow.cells.sort((a, b) => a.col - b.col);
    }
    pendingRows.push(...rows.slice(mergesSplitRow ? 1 : 0));
    rowCount = firstRow.row + rows.length;
    const bottomCells = [...continuedCells, ...rows.flatMap((row) => row.cells)].filter(
      (cell) => getEndRow(cell) === rowCount,
    );
    openCells = new Map(bottomCells.map((cell) => [cell.col, cell]));
    const firstPendingRowIndex = Math.min(rowCount - 1, ...bottomCells.map((cell) => cell.row));
    yield* pendingRows.splice(0, firstPendingRowIndex - (pendingRows[0]?.row ?? 0));
  }
  yield* pendingRows;
}

const getEndRow = (cell: MutableCell): number => cell.row + (cell.rowSpan ?? 1);

/**
 * Moves each cell of `firstRow` that continues one of `openCells` into that cell. Returns the open cells that now
 * extend into `firstRow`.
 */
function mergeContinuedCells(
  openCells: ReadonlyMap<number, MutableCell>,
  firstRow: PendingRow,
  { hasSplitRow, spanningColumns }: FragmentJoin,
): MutableCell[] {
  const continued = [...openCells.values()].filter((cell) => hasSplitRow || spanningColumns.includes(cell.col));
  for (const cell of continued) {
    const isCovered = (other: MutableCell): boolean =>
      other.col >= cell.col && other.col < cell.col + (cell.colSpan ?? 1);
    const continuations = firstRow.cells.filter(isCovered);
    firstRow.cells.splice(0, Infinity, ...firstRow.cells.filter((other) => !isCovered(other)));
    for (const continuation of continuations) appendText(cell, continuation);
    const rowSpan = Math.max(firstRow.row + 1, ...continuations.map(getEndRow)) - cell.row;
    if (rowSpan > 1) cell.rowSpan = rowSpan;
  }
  return continued;
}

/** Appends the text of `continuation` to `cell`. A corrected part gives the text of the whole cell. */
function appendText(cell: MutableCell, { text, corrected }: MutableCell): void {
  if (corrected) {
    Object.assign(cell, { text, corrected });
    delete cell.confidence;
  } else if (!cell.corrected) {
    // `+=` does not copy the text, whereas `join` would take quadratic time for a cell that spans many pages.
    cell.text += cell.text && text ? `\n${text}` : text;
  }
}

/** Returns `cells` with `correctedCells` at their positions, by row and then by column. */
function insertCells(cells: readonly PageCell[], correctedCells: readonly PageCell[]): PageCell[] {
  const cellsByPosition = new Map([...cells, ...correctedCells].map((cell) => [`${cell.row}/${cell.col}`, cell]));
  return [...cellsByPosition.values()].sort((a, b) => a.row - b.row || a.col - b.col);
}

function buildPendingRows(
  page: Page,
  fragment: TableFragment,
  correctedCells: readonly PageCell[] | undefined,
  firstRowIndex: number,
): PendingRow[] {
  const { columns, excludedRows } = fragment;
  const table = getFragmentTable(page, fragment);
  const rows: PendingRow[] = [];
  /** For each row edge of the fragment, the number of rows above it that are not excluded. */
  const keptRowCounts = table.rowEdges.map((_, edgeIndex) => {
    const keptRowCount = rows.length;
    if (edgeIndex < table.rowEdges.length - 1 && !excludedRows.has(edgeIndex)) {
      rows.push({ page: page.number, row: firstRowIndex + keptRowCount, cells: [] });
    }
    return keptRowCount;
  });
  for (const cell of correctedCells ? insertCells(table.cells, correctedCells) : table.cells) {
    if (excludedRows.has(cell.row)) continue;
    const rowIndex = keptRowCounts[cell.row] ?? 0;
    const col = columns[cell.col]?.[0] ?? 0;
    const joinedCell: MutableCell = {
      page: page.number,
      box: toDisplayedBox(cell, page),
      row: firstRowIndex + rowIndex,
      col,
      text: cell.text,
      bold: cell.bold,
      textWidthEm: (cell.textRight - cell.textLeft) / table.size,
    };
    const rowSpan = (keptRowCounts[cell.row + cell.rowSpan] ?? 0) - rowIndex;
    const colSpan = (columns[cell.col + cell.colSpan - 1]?.[1] ?? 0) - col;
    if (rowSpan > 1) joinedCell.rowSpan = rowSpan;
    if (colSpan > 1) joinedCell.colSpan = colSpan;
    if (cell.indent > 0) joinedCell.indent = cell.indent;
    if (cell.confidence !== undefined) joinedCell.confidence = cell.confidence;
    if (correctedCells?.includes(cell)) Object.assign(joinedCell, { corrected: true, textWidthEm: undefined });
    rows[rowIndex]?.cells.push(joinedCell);
  }
  return rows;
}
