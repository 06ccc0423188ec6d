import { flatMapFast } from '../../../collections/arrays.ts';
import { type Grid, type GridCell, getRowCount, isFilled } from '../grid.ts';

/** An empty track narrower than this is a spacer, not a column. */
export const MIN_EMPTY_COLUMN_WIDTH_EM = 0.9;
/** The same limit for an empty track that no horizontal rule crosses. */
const MIN_UNDIVIDED_COLUMN_WIDTH_EM = 2.25;

/**
 * Removes the tracks of `grid` that only separate others: spacers, and the thin tracks between slightly misaligned
 * rules.
 */
export function removeEmptyTracks(grid: Grid, em: number): Grid {
  const filledCells = grid.cells.filter(isFilled);
  const isWideEnoughForColumn = ({ col, colSpan, rowSpan }: GridCell): boolean => {
    const width = (grid.columnEdges[col + 1] as number) - (grid.columnEdges[col] as number);
    const spansAllRows = rowSpan > 1 && rowSpan === getRowCount(grid);
    return colSpan === 1 && width >= (spansAllRows ? MIN_UNDIVIDED_COLUMN_WIDTH_EM : MIN_EMPTY_COLUMN_WIDTH_EM) * em;
  };
  const wideCells = grid.cells.filter(isWideEnoughForColumn);
  const columns = selectRequiredTracks(
    grid.columnEdges,
    [...filledCells, ...wideCells].map((cell) => [cell.col, cell.colSpan]),
  );
  const rows = selectRequiredTracks(
    grid.rowEdges,
    filledCells.map((cell) => [cell.row, cell.rowSpan]),
  );
  const cells = flatMapFast(grid.cells, (cell) => {
    const [col, colSpan] = columns.remapExtent(cell.col, cell.colSpan);
    const [row, rowSpan] = rows.remapExtent(cell.row, cell.rowSpan);
    return colSpan > 0 && rowSpan > 0 ? [{ row, col, rowSpan, colSpan, phrases: cell.phrases }] : [];
  });
  return { ...grid, columnEdges: columns.edges, rowEdges: rows.edges, cells };
}

type Extent = [start: number, span: number];

/** Selects the fewest tracks such that each of `extents` keeps one, preferring the widest. */
function selectRequiredTracks(
  edges: readonly number[],
  extents: Extent[],
): { edges: number[]; remapExtent: (...extent: Extent) => Extent } {
  const getTrackWidth = (track: number): number => (edges[track + 1] as number) - (edges[track] as number);
  const isKept = edges.slice(1).map(() => false);
  for (const [start, span] of extents.sort((a, b) => a[1] - b[1])) {
    if (span === 1) isKept[start] = true;
    else if (!isKept.slice(start, start + span).includes(true)) {
      const tracks = Array.from({ length: span }, (_, i) => start + i);
      isKept[tracks.reduce((best, track) => (getTrackWidth(track) > getTrackWidth(best) ? track : best))] = true;
    }
  }
  const keptCountBefore = [0];
  for (const [track, keep] of isKept.entries()) keptCountBefore.push((keptCountBefore[track] as number) + Number(keep));
  return {
    edges: [edges[0] as number, ...edges.filter((_, track) => isKept[track]).slice(1), edges.at(-1) as number],
    remapExtent: (start, span) => [
      keptCountBefore[start] as number,
      (keptCountBefore[start + span] as number) - (keptCountBefore[start] as number),
    ],
  };
}
