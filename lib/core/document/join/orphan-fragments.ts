import type { NonEmptyArray } from '../../collections/arrays.ts';
import { type Box, getCentreY, getOverlapY } from '../../geometry/box.ts';
import type { BoundaryLine } from '../../model/fingerprint.ts';
import { groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';
import { type AnnotatedPage, isInMargin, isTable, type PageItem } from '../furniture/furniture.ts';
import { compareFragments } from './join-candidate.ts';
import { findLeadingOrphanRows, getMaxRowGap } from './orphan-rows.ts';
import { FURNITURE_REASON_BY_ROLE, type InterveningItem, type PlacedTable } from './placed-table.ts';
import type { TablePlanBuilder } from './table-plan-builder.ts';

/** The padding between two rows is rarely larger than this, and the gap below a running header rarely smaller. */
const MAX_ROW_PADDING_EM = 1.2;

export const isAdjacent = (upper: PlacedTable, lower: PlacedTable): boolean =>
  lower.table.top - upper.table.bottom < getMaxRowGap(lower.table);

const isLine = (item: PageItem): item is BoundaryLine => !isTable(item);

/**
 * Returns the orphan rows among `topItems` that continue the table of `builder`. A cell may equal a title by chance, so
 * a text row is skipped only if all of its items are repeated.
 */
export function findOrphansAtTop(
  builder: TablePlanBuilder,
  annotatedPage: AnnotatedPage,
  topItems: readonly InterveningItem[],
  detectedTable?: PlacedTable,
): PlacedTable | undefined {
  const newItems = new Set(topItems.filter(({ role }) => !FURNITURE_REASON_BY_ROLE[role]).map(({ item }) => item));
  const lines = topItems
    .map(({ item }) => item)
    .filter(isLine)
    .filter(({ line }) => !annotatedPage.furniture.has(line));
  const textRows = groupIntoTextRows(lines).filter((textRow) => textRow.some((line) => newItems.has(line)));
  const buildFragment = (candidateRows: readonly NonEmptyArray<BoundaryLine>[]): PlacedTable | undefined =>
    findLeadingOrphanRows(annotatedPage, candidateRows, builder.columns, builder.last.table, detectedTable?.table.top);
  const repeatedLine = findRepeatedLineAbove(textRows[0]?.[0] ?? detectedTable?.table, topItems, builder);
  const extendedFragment = repeatedLine && buildFragment([[repeatedLine], ...textRows]);
  return extendedFragment && isCellRemainder(extendedFragment, builder) ? extendedFragment : buildFragment(textRows);
}

/**
 * Returns the single line directly above `rowsBox`, if it is furniture only because a nearby page starts with the same
 * text.
 */
function findRepeatedLineAbove(
  rowsBox: Box | undefined,
  topItems: readonly InterveningItem[],
  builder: TablePlanBuilder,
): BoundaryLine | undefined {
  const itemsAboveRows = topItems.filter(({ item }) => rowsBox && getCentreY(item) < rowsBox.top);
  const [last, previous] = itemsAboveRows.toReversed();
  if (!rowsBox || !last || (previous && getOverlapY(previous.item, last.item) > 0)) return undefined;
  const { item, annotatedPage, role } = last;
  if (
    isTable(item) ||
    item.bold ||
    isInMargin(item, annotatedPage) ||
    rowsBox.top - item.bottom > MAX_ROW_PADDING_EM * item.size
  ) {
    return undefined;
  }
  const isOnlyRecurring =
    annotatedPage.furniture.get(item.line) === 'running-head' && (role === 'repeated' || role === 'ignorable');
  return isOnlyRecurring && !builder.titles.has(item.text) ? item : undefined;
}

/**
 * Returns true if the first row of `orphans` completes a split row and has an empty first column. This distinguishes
 * identical cell endings on two pages from a running header.
 */
function isCellRemainder(orphans: PlacedTable, builder: TablePlanBuilder): boolean {
  return orphans.table.firstRows[0]?.texts[0] === '' && compareFragments(builder, orphans, []).hasSplitRow;
}

/**
 * Returns the orphan rows among `bottomItems` directly below the last fragment, such as a final subheading, which table
 * detection does not recognize as a row.
 */
export function findOrphansAtBottom(
  builder: TablePlanBuilder,
  bottomItems: readonly InterveningItem[],
): PlacedTable | undefined {
  const { annotatedPage, table } = builder.last;
  const lines = bottomItems
    .filter(({ role }) => role === 'prose' || role === 'heading')
    .map(({ item }) => item)
    .filter(isLine);
  const orphans = findLeadingOrphanRows(annotatedPage, groupIntoTextRows(lines), builder.columns, table, -Infinity);
  return orphans && isAdjacent(builder.last, orphans) ? orphans : undefined;
}
