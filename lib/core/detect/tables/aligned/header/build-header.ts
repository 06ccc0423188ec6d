import { getBoundingBox } from '../../../../geometry/box.ts';
import type { Borders } from '../../borders.ts';
import type { GridCell } from '../../grid.ts';
import type { TextLine } from '../../text-lines.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from '../../tolerances.ts';
import { assignColumns, type Columns } from '../assign-columns.ts';
import { computeColumnSpan } from './column-spans.ts';
import { getHeaderCellBox, type HeaderCell, intersectsColumns } from './header-cell.ts';
import { mergeHeaderLines } from './merge-header-lines.ts';

export interface Header {
  readonly cells: GridCell[];
  /** The y coordinate at which each header row starts. */
  readonly rowTops: number[];
}

/** Merges `lines` into header cells, computes their column spans from the bottom up, and assigns them to rows. */
export function buildHeader(lines: readonly TextLine[], columns: Columns, borders: Borders): Header {
  const headerCells = mergeHeaderLines(
    lines.map((line) => assignColumns(line, columns)),
    columns.extents.length - 1,
    borders.horizontal,
  );
  for (const cell of headerCells.toSorted((a, b) => getHeaderCellBox(b).bottom - getHeaderCellBox(a).bottom)) {
    Object.assign(cell, computeColumnSpan(cell, headerCells, columns.extents, borders));
  }
  return assignHeaderRows(headerCells);
}

/**
 * Each cell starts in the row below the last cell above it, and extends down to the next cell. A heading of the stub
 * column that is printed in the last row stays in it, if that row names all other columns.
 */
function assignHeaderRows(headerCells: readonly HeaderCell[]): Header {
  const assignedCells: (HeaderCell & { row: number })[] = [];
  const getIntersectingRows = (cell: HeaderCell): number[] =>
    assignedCells.filter((other) => intersectsColumns(other, cell)).map(({ row }) => row);
  for (const cell of headerCells) assignedCells.push({ ...cell, row: Math.max(-1, ...getIntersectingRows(cell)) + 1 });
  const rowCount = Math.max(-1, ...assignedCells.map(({ row }) => row)) + 1;
  const [stubCell, ...otherStubCells] = assignedCells.filter(({ first }) => first === 0);
  const lastRowBox = getBoundingBox(assignedCells.filter(({ row }) => row === rowCount - 1).map(getHeaderCellBox));
  const isLastRowComplete =
    otherStubCells.length === 0 &&
    assignedCells.every((cell) => cell === stubCell || getIntersectingRows(cell).includes(rowCount - 1));
  if (
    stubCell?.last === 0 &&
    isLastRowComplete &&
    stubCell.phrases[0].top > lastRowBox.top - TEXT_OVERFLOW_TOLERANCE_PT
  )
    stubCell.row = rowCount - 1;
  const cells = assignedCells.map((cell): GridCell => {
    const { first, last, row, phrases } = cell;
    const end = Math.min(rowCount, ...getIntersectingRows(cell).filter((other) => other > row));
    return { row, col: first, rowSpan: end - row, colSpan: last + 1 - first, phrases };
  });
  const getRowTop = (row: number): number =>
    getBoundingBox(assignedCells.filter((cell) => cell.row === row).map(getHeaderCellBox)).top;
  return { cells, rowTops: Array.from({ length: rowCount }, (_, row) => getRowTop(row)) };
}
