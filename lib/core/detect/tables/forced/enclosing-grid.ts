import { groupAdjacent } from '../../../collections/arrays.ts';
import { minBy } from '../../../collections/statistics.ts';
import { containsCentre, getCentreY } from '../../../geometry/box.ts';
import {
  findFirstTrack,
  findLastTrack,
  type Grid,
  type GridCell,
  getColumnCount,
  getGridBox,
  getGridPhrases,
  getRowCount,
} from '../grid.ts';
import type { PageIndex } from '../page-index.ts';
import { findRuledGrids } from '../ruled/find-ruled.ts';
import type { TextLine } from '../text-lines.ts';

/**
 * Returns the ruled grid that contains most of `lines`, with one more row for each line above or below it. Returns
 * undefined if there is none, or if there is text beside it.
 */
export function findEnclosingRuledGrid(lines: readonly TextLine[], page: PageIndex): Grid | undefined {
  const grids = findRuledGrids(page).filter((grid) => Math.min(getColumnCount(grid), getRowCount(grid)) > 1);
  const grid = minBy(grids, (other) => -getGridPhrases(other).length);
  if (!grid) return undefined;
  const box = getGridBox(grid);
  const above = lines.filter((line) => getCentreY(line) < box.top);
  const below = lines.filter((line) => getCentreY(line) > box.bottom);
  const innerLines = lines.slice(above.length, lines.length - below.length);
  const hasTextBeside = innerLines.some(({ cellTexts }) => cellTexts.some((phrase) => !containsCentre(box, phrase)));
  if (hasTextBeside || innerLines.length < lines.length / 2) return undefined;

  const firstRowBelow = above.length + getRowCount(grid);
  return {
    ...grid,
    rowEdges: [...above.map(({ top }) => top), ...grid.rowEdges, ...below.map(({ bottom }) => bottom)],
    cells: [
      ...above.flatMap((line, row) => buildLineCells(line, row, grid.columnEdges)),
      ...grid.cells.map((cell) => ({ ...cell, row: above.length + cell.row })),
      ...below.flatMap((line, index) => buildLineCells(line, firstRowBelow + index, grid.columnEdges)),
    ],
    headerRows: above.length + grid.headerRows,
  };
}

/** Returns the cells of `line`. Texts that share a column form one cell. */
function buildLineCells({ cellTexts }: TextLine, row: number, edges: readonly number[]): GridCell[] {
  return groupAdjacent(
    cellTexts,
    (previous, phrase) => findFirstTrack(edges, phrase) <= findLastTrack(edges, previous),
  ).map((phrases) => {
    const col = findFirstTrack(edges, phrases[0]);
    const lastCol = Math.max(col, ...phrases.map((phrase) => findLastTrack(edges, phrase)));
    return { row, col, rowSpan: 1, colSpan: lastCol + 1 - col, phrases };
  });
}
