import { groupAdjacent, groupBy, type NonEmptyArray } from '../../../collections/arrays.ts';
import { getBoundingBox } from '../../../geometry/box.ts';
import { findRulesInRange, getRuleEnd, getRuleLength, getRulePosition, getRuleStart } from '../../../geometry/rules.ts';
import type { Rule } from '../../../model/page-content.ts';
import type { Borders } from '../borders.ts';
import { findTrackIndex, type GridCell } from '../grid.ts';

/** Vertical rules that extend less than this past the last horizontal rule do not form another row. */
const MIN_ROW_HEIGHT_EM = 0.7;

/** Fraction of a unit cell's side that a rule must cover. A shorter rule only overflows from the adjacent cell. */
const MIN_BORDER_COVERAGE_RATIO = 0.6;

/** Rules that are this far apart still intersect, and a double rule is no wider. */
export const SNAP_TOLERANCE_PT = 3;

/** Connected rules, as the edges of rows and columns and the borders between their unit cells. */
export interface Lattice {
  readonly columnEdges: readonly number[];
  readonly rowEdges: readonly number[];
  hasLeftBorder(row: number, col: number): boolean;
  hasTopBorder(row: number, col: number): boolean;
}

/** Returns the connected components of the borders that have both horizontal and vertical rules. */
export function findConnectedBorders({ horizontal, vertical }: Borders): Borders[] {
  const parents = new Map<Rule, Rule>();
  const findRoot = (rule: Rule): Rule => {
    let root = rule;
    for (let parent = parents.get(root); parent; parent = parents.get(root)) root = parent;
    if (root !== rule) parents.set(rule, root);
    return root;
  };
  for (const verticalRule of vertical) {
    for (const horizontalRule of findRulesInRange(
      horizontal,
      verticalRule.top - SNAP_TOLERANCE_PT,
      verticalRule.bottom + SNAP_TOLERANCE_PT,
    )) {
      if (
        horizontalRule.left > verticalRule.right + SNAP_TOLERANCE_PT ||
        horizontalRule.right < verticalRule.left - SNAP_TOLERANCE_PT
      )
        continue;
      const [a, b] = [findRoot(horizontalRule), findRoot(verticalRule)];
      if (a !== b) parents.set(b, a);
    }
  }
  const horizontalsByRoot = groupBy(horizontal, findRoot);
  return [...groupBy(vertical, findRoot)].flatMap(([root, verticalRules]) => {
    const horizontalRules = horizontalsByRoot.get(root);
    return horizontalRules ? [{ horizontal: horizontalRules, vertical: verticalRules }] : [];
  });
}

/** Builds the lattice of one connected component. Open sides are closed where the rules end. */
export function buildLattice({ horizontal, vertical }: Borders, em: number): Lattice {
  const { left, top, right, bottom } = getBoundingBox([...horizontal, ...vertical]);
  const columnEdges = computeEdges(vertical, left, right, em);
  const rowEdges = computeEdges(horizontal, top, bottom, MIN_ROW_HEIGHT_EM * em);
  const hasVerticalBorder = createBorderLookup(vertical, columnEdges, rowEdges);
  const hasHorizontalBorder = createBorderLookup(horizontal, rowEdges, columnEdges);
  return {
    columnEdges,
    rowEdges,
    hasLeftBorder: (row, col) => hasVerticalBorder(col, row),
    hasTopBorder: hasHorizontalBorder,
  };
}

function computeEdges(rules: readonly Rule[], start: number, end: number, minTrackSize: number): number[] {
  const getLongest = (group: NonEmptyArray<Rule>): Rule =>
    group.reduce((best, rule) => (getRuleLength(rule) > getRuleLength(best) ? rule : best));
  const edges = groupAdjacent(
    rules,
    (_, rule, [first]) => getRulePosition(rule) - getRulePosition(first) <= SNAP_TOLERANCE_PT,
  ).map((group) => getRulePosition(getLongest(group)));
  if ((edges[0] as number) - start > minTrackSize) edges.unshift(start);
  if (end - (edges.at(-1) as number) > minTrackSize) edges.push(end);
  return edges;
}

/** Returns a function that tells whether `rules` cover most of an edge within a track. */
function createBorderLookup(
  rules: readonly Rule[],
  edges: readonly number[],
  trackEdges: readonly number[],
): (edge: number, track: number) => boolean {
  const coverage = new Float32Array(edges.length * trackEdges.length);
  for (const rule of rules) {
    const edgeBefore = findTrackIndex(edges, getRulePosition(rule));
    const edge =
      getRulePosition(rule) * 2 > (edges[edgeBefore] as number) + (edges[edgeBefore + 1] ?? Infinity)
        ? edgeBefore + 1
        : edgeBefore;
    for (
      let track = findTrackIndex(trackEdges, getRuleStart(rule));
      track <= findTrackIndex(trackEdges, getRuleEnd(rule));
      track++
    ) {
      const [from, to] = [trackEdges[track] as number, trackEdges[track + 1] as number];
      const ratio = (Math.min(to, getRuleEnd(rule) + 1) - Math.max(from, getRuleStart(rule) - 1)) / (to - from);
      coverage[edge * trackEdges.length + track] = Math.max(
        coverage[edge * trackEdges.length + track] as number,
        ratio,
      );
    }
  }
  return (edge, track) => (coverage[edge * trackEdges.length + track] as number) > MIN_BORDER_COVERAGE_RATIO;
}

/**
 * Merges unit cells with no border between them into rectangles. `cellsByPosition` has the cell of each unit cell, in
 * row-major order.
 */
export function buildCells({ columnEdges, rowEdges, hasTopBorder, hasLeftBorder }: Lattice): {
  cells: GridCell[];
  cellsByPosition: GridCell[];
} {
  const [columnCount, rowCount] = [columnEdges.length - 1, rowEdges.length - 1];
  const cellsByPosition = new Array<GridCell>(columnCount * rowCount);
  const cells: GridCell[] = [];
  const canExtendIntoRow = (row: number, col: number, colSpan: number): boolean => {
    for (let c = col; c < col + colSpan; c++)
      if (hasTopBorder(row, c) || (c > col && hasLeftBorder(row, c))) return false;
    return true;
  };
  for (let row = 0; row < rowCount; row++) {
    for (let col = 0; col < columnCount; col++) {
      if (cellsByPosition[row * columnCount + col]) continue;
      let [colSpan, rowSpan] = [1, 1];
      while (
        col + colSpan < columnCount &&
        !hasLeftBorder(row, col + colSpan) &&
        !cellsByPosition[row * columnCount + col + colSpan]
      )
        colSpan++;
      while (row + rowSpan < rowCount && canExtendIntoRow(row + rowSpan, col, colSpan)) rowSpan++;
      const cell: GridCell = { row, col, rowSpan, colSpan, phrases: [] };
      for (let r = row; r < row + rowSpan; r++)
        cellsByPosition.fill(cell, r * columnCount + col, r * columnCount + col + colSpan);
      cells.push(cell);
    }
  }
  return { cells, cellsByPosition };
}
