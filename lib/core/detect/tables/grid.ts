import { flatMapFast } from '../../collections/arrays.ts';
import type { Box } from '../../geometry/box.ts';
import type { Phrase } from '../../model/layout.ts';
import type { PageTable } from '../../model/page-table.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from './tolerances.ts';

/** A cell of a `Grid`. It covers `rowSpan` × `colSpan` unit cells. */
export interface GridCell {
  readonly row: number;
  readonly col: number;
  readonly rowSpan: number;
  readonly colSpan: number;
  readonly phrases: Phrase[];
}

/** A table candidate, detected from rules or from text alignment. */
export interface Grid {
  readonly columnEdges: readonly number[];
  readonly rowEdges: readonly number[];
  readonly cells: readonly GridCell[];
  readonly ruling: PageTable['ruling'];
  readonly headerRows: number;
  /** What its columns were derived from. */
  readonly source: 'rules' | 'alignment' | 'tags';
}

export const getColumnCount = (grid: Grid): number => grid.columnEdges.length - 1;
export const getRowCount = (grid: Grid): number => grid.rowEdges.length - 1;
export const isFilled = (cell: GridCell): boolean => cell.phrases.length > 0;
export const countUnitCells = (cell: GridCell): number => cell.rowSpan * cell.colSpan;
export const getGridPhrases = (grid: Grid): Phrase[] => flatMapFast(grid.cells, (cell) => cell.phrases);
export const getGridCellText = (cell: GridCell): string => cell.phrases.map((phrase) => phrase.text).join(' ');

export function getCellBox({ columnEdges, rowEdges }: Grid, cell: Omit<GridCell, 'phrases'>): Box {
  return {
    left: columnEdges[cell.col] as number,
    top: rowEdges[cell.row] as number,
    right: columnEdges[cell.col + cell.colSpan] as number,
    bottom: rowEdges[cell.row + cell.rowSpan] as number,
  };
}

export const getGridBox = (grid: Grid): Box =>
  getCellBox(grid, { row: 0, col: 0, rowSpan: getRowCount(grid), colSpan: getColumnCount(grid) });

/**
 * Returns the index of the track (the row or column between two `edges`) that contains `position`, or of the nearest
 * track.
 */
export function findTrackIndex(edges: readonly number[], position: number): number {
  let [low, high] = [0, edges.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((edges[middle] as number) <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Returns the index of the track in which `textBox` starts. */
export const findFirstTrack = (edges: readonly number[], textBox: Box): number =>
  findTrackIndex(edges, textBox.left + TEXT_OVERFLOW_TOLERANCE_PT);
/** Returns the index of the track in which `textBox` ends. */
export const findLastTrack = (edges: readonly number[], textBox: Box): number =>
  findTrackIndex(edges, textBox.right - TEXT_OVERFLOW_TOLERANCE_PT);

/** Returns `grid` with only the rows from `from` up to, but excluding, `to`. */
export function sliceRows(grid: Grid, from: number, to: number): Grid {
  const cells = grid.cells.filter((cell) => cell.row >= from && cell.row < to);
  return {
    ...grid,
    rowEdges: grid.rowEdges.slice(from, to + 1),
    cells: cells.map((cell) => ({ ...cell, row: cell.row - from, rowSpan: Math.min(cell.rowSpan, to - cell.row) })),
  };
}
