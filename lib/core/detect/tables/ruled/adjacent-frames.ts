import { groupAdjacent } from '../../../collections/arrays.ts';
import { getRulePosition } from '../../../geometry/rules.ts';
import type { Rule } from '../../../model/page-content.ts';
import { type Borders, getBordersBox } from '../borders.ts';
import { MIN_EMPTY_COLUMN_WIDTH_EM } from './empty-tracks.ts';
import { SNAP_TOLERANCE_PT } from './lattice.ts';

/** One frame may have one more header row than the other. */
const MAX_TOP_OFFSET_EM = 3;

/** A frame with no more horizontal rules than this is a box, not part of a table. */
const MAX_BOX_RULE_COUNT = 3;

/**
 * Merges side-by-side frames of equal height with only a narrow gap between them: they are column groups of one table.
 */
export function mergeAdjacentFrames(components: readonly Borders[], em: number): Borders[] {
  const frames = components.map((borders) => ({ set: borders, box: getBordersBox(borders) }));
  const sortedByBottom = frames.sort(
    (a, b) =>
      Math.round(a.box.bottom / SNAP_TOLERANCE_PT) - Math.round(b.box.bottom / SNAP_TOLERANCE_PT) ||
      a.box.left - b.box.left,
  );
  const isSameTable = (
    { box: a, set: borders }: (typeof frames)[number],
    { box: b }: (typeof frames)[number],
  ): boolean =>
    borders.horizontal.length > MAX_BOX_RULE_COUNT &&
    Math.abs(a.bottom - b.bottom) < SNAP_TOLERANCE_PT &&
    Math.abs(a.top - b.top) < MAX_TOP_OFFSET_EM * em &&
    Math.abs(b.left - a.right) < MIN_EMPTY_COLUMN_WIDTH_EM * em;
  const sortRules = (rules: Rule[]): Rule[] => rules.sort((a, b) => getRulePosition(a) - getRulePosition(b));
  return groupAdjacent(sortedByBottom, isSameTable).map((group) => ({
    horizontal: sortRules(group.flatMap(({ set: borders }) => borders.horizontal)),
    vertical: sortRules(group.flatMap(({ set: borders }) => borders.vertical)),
  }));
}
