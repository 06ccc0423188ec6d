import { flatMapFast, getAdjacentPairs, getLast, groupAdjacent, groupBy } from '../../../collections/arrays.ts';
import { getBoundingBox, getCentreY } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isWrappedLine } from '../../../text/wrapping.ts';
import { findTrackIndex, type Grid, type GridCell, isFilled } from '../grid.ts';
import type { BodyLine } from '../rows/body-stats.ts';
import { groupLinesIntoRows } from '../rows/group-rows.ts';
import { buildTextLines, mergePhrases } from '../text-lines.ts';
import { shouldSplitBand } from './band-model.ts';

/** A larger vertical gap separates two labels, not two lines of one label. */
const MAX_LABEL_LINE_GAP_EM = 0.6;

/** Splits each ruled band of `grid` that contains several rows. */
export function splitUnruledRows(grid: Grid): Grid {
  const bands = groupBy(
    grid.cells.filter((cell) => cell.rowSpan === 1 && isFilled(cell)),
    (cell) => cell.row,
  );
  const newEdgesByRow = new Map<number, number[]>();
  const lines = new Map(
    [...bands].map(([row, cells]) => [row, cells.some((cell) => cell.phrases.length > 1) ? buildBodyLines(cells) : []]),
  );
  const lineCount = [...lines.values()].reduce((sum, group) => sum + Math.max(1, group.length), 0);
  for (const [row, band] of lines) {
    const rows = band.length > 1 ? groupLinesIntoRows(band) : [];
    if (
      rows.length < 2 ||
      !shouldSplitBand({ rows, cells: bands.get(row) ?? [], index: row, bandCount: bands.size, lineCount })
    )
      continue;
    const boxes = rows.map((group) => getBoundingBox(group.map(({ line }) => line)));
    newEdgesByRow.set(
      row,
      getAdjacentPairs(boxes).map(([upper, lower]) => (upper.bottom + lower.top) / 2),
    );
  }
  if (newEdgesByRow.size === 0) return grid;

  const rowEdges = flatMapFast(grid.rowEdges, (edge, row) => [edge, ...(newEdgesByRow.get(row) ?? [])]);
  const rowsByEdge = new Map(rowEdges.map((edge, row) => [edge, row]));
  const getNewRowIndex = (row: number): number => rowsByEdge.get(grid.rowEdges[row] as number) as number;
  const cells = flatMapFast(grid.cells, (cell): GridCell[] => {
    if (cell.rowSpan > 1 || !newEdgesByRow.has(cell.row))
      return [
        {
          ...cell,
          row: getNewRowIndex(cell.row),
          rowSpan: getNewRowIndex(cell.row + cell.rowSpan) - getNewRowIndex(cell.row),
        },
      ];
    return splitCellAtRowEdges(cell, rowEdges);
  });
  return {
    ...grid,
    rowEdges,
    cells,
    ruling: rowEdges.length > 2 * grid.rowEdges.length ? 'columns' : 'grid',
  };
}

/** Splits `cell` at `rowEdges`. A label that continues from one row into the next spans both. */
function splitCellAtRowEdges(cell: GridCell, rowEdges: readonly number[]): GridCell[] {
  const rows = [
    ...groupBy(
      cell.phrases.toSorted((a, b) => a.baseline - b.baseline),
      (phrase) => findTrackIndex(rowEdges, getCentreY(phrase)),
    ),
  ];
  const isLabelContinuation = (above: Phrase, below: Phrase): boolean =>
    cell.col === 0 &&
    below.top - above.bottom < MAX_LABEL_LINE_GAP_EM * above.size &&
    !/^\p{Ll}/u.test(cell.phrases[0]?.text ?? '') &&
    isWrappedLine(above, below);
  return groupAdjacent(rows, ([, above], [, below]) => isLabelContinuation(getLast(above), below[0])).map((group) => ({
    ...cell,
    row: group[0][0],
    rowSpan: getLast(group)[0] + 1 - group[0][0],
    phrases: flatMapFast(group, ([, phrases]) => phrases),
  }));
}

function buildBodyLines(cells: readonly GridCell[]): BodyLine[] {
  const columnsByPhrase = new Map(
    flatMapFast(cells, (cell) => cell.phrases.map((phrase) => [phrase, cell.col] as const)),
  );
  return buildTextLines([...columnsByPhrase.keys()]).map((line) => {
    const textsByColumn = [...groupBy(line.cellTexts, (cellText) => columnsByPhrase.get(cellText) as number)];
    return {
      line,
      cells: new Map(textsByColumn.map(([col, cellTexts]) => [col, mergePhrases(cellTexts)])),
      hasRuleAbove: false,
    };
  });
}
