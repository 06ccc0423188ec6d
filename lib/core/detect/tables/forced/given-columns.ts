import { groupBy } from '../../../collections/arrays.ts';
import { type Box, getCentreX } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isAffixGap } from '../aligned/segments.ts';
import { findTrackIndex, type Grid, type GridCell, getCellBox, isFilled } from '../grid.ts';
import { splitPhrase } from '../text-lines.ts';

const findColumn = (columnEdges: readonly number[], box: Box): number => findTrackIndex(columnEdges, getCentreX(box));

/** Splits `phrase` between words whose centres are in different columns, but not between a number and its sign. */
export const splitAtEdges = (phrase: Phrase, columnEdges: readonly number[]): Phrase[] =>
  splitPhrase(
    phrase,
    (previous, word) =>
      findColumn(columnEdges, previous) !== findColumn(columnEdges, word) && !isAffixGap(previous, word),
  );

/** Returns `grid` with its rows, and with its text assigned to the columns between `columnEdges`, if they are given. */
export function replaceColumns(grid: Grid, columnEdges: readonly number[] | undefined): Grid {
  if (!columnEdges) return grid;
  const cells: GridCell[] = [];
  const cellsByPosition = new Map<number, GridCell>();
  const listPositions = ({ row, col, rowSpan, colSpan }: GridCell): number[] =>
    Array.from(
      { length: rowSpan * colSpan },
      (_, index) => (row + Math.floor(index / colSpan)) * columnEdges.length + col + (index % colSpan),
    );
  const parts = grid.cells.flatMap((cell) => splitCell(cell, getCellBox(grid, cell), columnEdges));
  // Where an edge was removed, the cells that now overlap become one.
  for (const part of parts.sort((a, b) => Number(isFilled(b)) - Number(isFilled(a)))) {
    const positions = listPositions(part);
    const overlappedCell = positions.map((position) => cellsByPosition.get(position)).find(Boolean);
    if (overlappedCell) {
      overlappedCell.phrases.push(...part.phrases);
    } else {
      cells.push(part);
      for (const position of positions) cellsByPosition.set(position, part);
    }
  }
  return { ...grid, columnEdges, cells };
}

/** Returns the parts of `cell` in the columns between `columnEdges`. A cell that spans columns stays whole. */
function splitCell(cell: GridCell, { left, right }: Box, columnEdges: readonly number[]): GridCell[] {
  const coveredColumns = columnEdges.slice(1).flatMap((columnRight, col) => {
    const columnLeft = columnEdges[col] as number;
    const overlap = Math.min(right, columnRight) - Math.max(left, columnLeft);
    return overlap > Math.min(columnRight - columnLeft, right - left) / 2 ? col : [];
  });
  const [firstColumn] = coveredColumns;
  if (firstColumn !== undefined && (cell.colSpan > 1 || !isFilled(cell))) {
    const colSpan = cell.colSpan > 1 ? coveredColumns.length : 1;
    return [{ ...cell, col: firstColumn, colSpan, phrases: [...cell.phrases] }];
  }
  const phrasesByColumn = groupBy(
    cell.phrases.flatMap((phrase) => splitAtEdges(phrase, columnEdges)),
    (phrase) => findColumn(columnEdges, phrase),
  );
  return Array.from(phrasesByColumn, ([col, phrases]) => ({ ...cell, col, colSpan: 1, phrases }));
}
