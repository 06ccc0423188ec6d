import type { BoxIndex } from '../../../geometry/box-index.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isTableCaption, startsNote } from '../../../text/patterns.ts';
import { type Grid, getColumnCount, getGridBox, getRowCount } from '../grid.ts';
import { findPhrasesInArea } from '../page-index.ts';

/**
 * Maximum vertical gap that separates a table's header, a group of its rows or its totals. A gap that contains a
 * subheading may be 1 em larger.
 */
const MAX_GRID_GAP_EM = 2.5;

/** Column edges this close are the same edge. */
const EDGE_TOLERANCE_PT = 2;

/** Merges vertically adjacent `grids` with the same columns, unless the lower one has its own header. */
export function mergeStackedGrids(grids: readonly Grid[], queryPhrases: BoxIndex<Phrase>, em: number): Grid[] {
  const merged: Grid[] = [];
  /** Indexes into `merged` of the grids that end low enough to be continued. */
  let openIndexes: number[] = [];
  const getPhrasesBetween = (upper: Grid, lower: Grid): Phrase[] => {
    const between = { ...getGridBox(upper), top: getGridBox(upper).bottom, bottom: getGridBox(lower).top };
    return findPhrasesInArea(queryPhrases, between);
  };
  for (const lower of grids.toSorted((a, b) => getGridBox(a).top - getGridBox(b).top)) {
    openIndexes = openIndexes.filter((i) => getGridGap(merged[i] as Grid, lower) <= (MAX_GRID_GAP_EM + 1) * em);
    const index = openIndexes.findLast((i) => {
      const upper = merged[i] as Grid;
      return isAlignedAbove(upper, lower) && isGridContinuation(upper, getPhrasesBetween(upper, lower), lower, em);
    });
    if (index === undefined) {
      openIndexes.push(merged.push(lower) - 1);
    } else {
      const upper = merged[index] as Grid;
      merged[index] = concatGrids(upper, getPhrasesBetween(upper, lower), lower);
    }
  }
  return merged;
}

const getGridGap = (upper: Grid, lower: Grid): number => getGridBox(lower).top - getGridBox(upper).bottom;

function isAlignedAbove(upper: Grid, lower: Grid): boolean {
  if (getGridGap(upper, lower) < 0 || upper.columnEdges.length !== lower.columnEdges.length) return false;
  return upper.columnEdges.every(
    (edge, i) => i === 0 || Math.abs(edge - (lower.columnEdges[i] as number)) < EDGE_TOLERANCE_PT,
  );
}

/** A table with open sides has no rule beside a full-width subheading, so `between` may contain one. */
function isGridContinuation(upper: Grid, between: readonly Phrase[], lower: Grid, em: number): boolean {
  const [heading, ...others] = between;
  if (
    others.length > 0 ||
    (heading
      ? isTableCaption(heading.text) || startsNote(heading.text)
      : getGridGap(upper, lower) > MAX_GRID_GAP_EM * em)
  )
    return false;
  return lower.headerRows === 0 && (upper.headerRows > 0 || (!heading && getRowCount(lower) === 1));
}

function concatGrids(upper: Grid, between: Phrase[], lower: Grid): Grid {
  const heading =
    between.length > 0
      ? [{ row: getRowCount(upper), col: 0, rowSpan: 1, colSpan: getColumnCount(upper), phrases: between }]
      : [];
  const rowEdges = upper.rowEdges.slice(0, getRowCount(upper) + heading.length);
  const cells = lower.cells.map((cell) => ({ ...cell, row: cell.row + rowEdges.length }));
  return { ...upper, rowEdges: [...rowEdges, ...lower.rowEdges], cells: [...upper.cells, ...heading, ...cells] };
}
