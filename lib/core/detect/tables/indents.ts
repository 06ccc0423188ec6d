import { groupAdjacent, groupBy } from '../../collections/arrays.ts';
import { isNumberOrPlaceholder } from '../../text/patterns.ts';
import { type GridCell, getGridCellText } from './grid.ts';
import { MIN_INDENT_EM } from './tolerances.ts';

/** Text that is indented further is centred or right-aligned. */
const MAX_INDENT_EM = 8;

/** Returns the indent level of each label among `cells`, in left-aligned columns only. */
export function computeIndentLevels(cells: readonly GridCell[], em: number): Map<GridCell, number> {
  const indents = new Map<GridCell, number>();
  for (const column of groupBy(cells, (cell) => cell.col).values()) {
    const starts = column
      .filter((cell) => !isNumberOrPlaceholder(getGridCellText(cell)))
      .map((cell) => ({
        slot: cell,
        firstPhrase: cell.phrases.reduce((a, b) => (b.baseline < a.baseline - 1 ? b : a)),
      }))
      .sort((a, b) => a.firstPhrase.left - b.firstPhrase.left);
    const indentGroups = groupAdjacent(
      starts,
      (previous, start) => start.firstPhrase.left - previous.firstPhrase.left < MIN_INDENT_EM * em,
    );
    const countDistinctPositions = (getPosition: (box: { left: number; right: number }) => number): number =>
      groupAdjacent(
        starts.map(({ firstPhrase }) => getPosition(firstPhrase)).sort((a, b) => a - b),
        (a, b) => b - a < MIN_INDENT_EM * em,
      ).length;
    const isLeftAligned =
      indentGroups.length <=
      Math.min(
        countDistinctPositions((box) => box.right),
        countDistinctPositions((box) => (box.left + box.right) / 2),
      );
    if (!isLeftAligned) continue;
    const origin = starts[0]?.firstPhrase.left ?? 0;
    indentGroups.forEach((group, level) => {
      for (const { slot: cell, firstPhrase } of group)
        if (firstPhrase.left - origin < MAX_INDENT_EM * em) indents.set(cell, level);
    });
  }
  return indents;
}
