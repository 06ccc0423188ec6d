import type { Join } from '../../model/result.ts';
import { groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';
import { computeScore, toProbability } from '../../scoring/model.ts';
import type { AnnotatedPage } from '../furniture/furniture.ts';
import { compareFragments, type JoinCandidate } from './join-candidate.ts';
import { JOIN_MODEL } from './join-model.ts';
import { findOrphansAtBottom, findOrphansAtTop, isAdjacent } from './orphan-fragments.ts';
import { isBareLabel, MAX_ORPHAN_LINE_COUNT } from './orphan-rows.ts';
import { classifyItemsBelow } from './page-bottom.ts';
import { classifyItemsAbove } from './page-top.ts';
import { FURNITURE_REASON_BY_ROLE, type InterveningItem, type PlacedTable } from './placed-table.ts';
import type { TablePlanBuilder } from './table-plan-builder.ts';

/** The last few rows of a table lie within this fraction of the page height from the top, even below a letterhead. */
const MAX_ORPHAN_DEPTH_RATIO = 0.6;

/** Orphan rows between a detected table and the page break: `before` on the earlier page, `after` on the later page. */
interface OrphanFragments {
  readonly before?: PlacedTable;
  readonly after?: PlacedTable;
}

/**
 * Appends to `builder` the continuation of its table on `annotatedPage`: `detectedTable`, orphan rows, or orphan rows
 * followed by `detectedTable`. Returns false if there is none.
 */
export function tryJoinAcrossBreak(
  builder: TablePlanBuilder,
  annotatedPage: AnnotatedPage,
  detectedTable: PlacedTable | undefined,
): boolean {
  // A grid is detected as a table however few rows it has, so it leaves no orphan rows.
  const ruled = builder.last.table.ruling === 'grid';
  if (ruled && !detectedTable) return false;
  const bottomItems = classifyItemsBelow(builder.last, annotatedPage);
  if (bottomItems.some(isCaption) || (!detectedTable && endsTable(bottomItems))) return false;

  const classifyAbove = (lower: PlacedTable): readonly InterveningItem[] =>
    classifyItemsAbove({ upper: builder.last, lower, titles: builder.titles });
  const maxOrphanY = MAX_ORPHAN_DEPTH_RATIO * annotatedPage.height;
  const topItems = classifyAbove(
    detectedTable ?? {
      annotatedPage,
      table: { ...builder.last.table, line: Infinity, top: maxOrphanY, itemCountAbove: 0 },
    },
  );
  const orphans: OrphanFragments = ruled
    ? {}
    : {
        before: findOrphansAtBottom(builder, bottomItems),
        after: findOrphansAtTop(builder, annotatedPage, topItems, detectedTable),
      };
  const { after } = orphans;
  if (detectedTable && tryAppendWithOrphans(builder, orphans, detectedTable, [...bottomItems, ...topItems]))
    return true;
  if (after) {
    const candidate = compareFragments(builder, after, [...bottomItems, ...classifyAbove(after)]);
    const completesSplitRow = candidate.hasSplitRow && !(detectedTable && isAdjacent(after, detectedTable));
    if ((!isBareLabel(after) || completesSplitRow) && tryAppendFragment(candidate)) return true;
  }
  return (
    detectedTable !== undefined &&
    tryAppendFragment(compareFragments(builder, detectedTable, [...bottomItems, ...topItems]))
  );
}

/** Appends `lower` to `builder`, whatever the evidence against the join. */
export function forceJoin(builder: TablePlanBuilder, lower: PlacedTable): void {
  const { last: upper, titles } = builder;
  const items = [...classifyItemsBelow(upper, lower.annotatedPage), ...classifyItemsAbove({ upper, lower, titles })];
  const join = { after: upper.annotatedPage.page, score: 1, reasons: ['override'] };
  builder.appendFragment(compareFragments(builder, lower, items), join);
  markAsFurniture(items);
}

const isCaption = ({ role }: InterveningItem): boolean => role === 'caption';

/** Returns true if `items` include a heading, or more lines of prose than could be orphan rows. */
function endsTable(items: readonly InterveningItem[]): boolean {
  const proseRows = groupIntoTextRows(items.filter(({ role }) => role === 'prose').map(({ item }) => item));
  return proseRows.length > MAX_ORPHAN_LINE_COUNT || items.some(({ role }) => role === 'heading');
}

/** Returns the join of `candidate`, if it is more probable than two tables. A caption or a duplicate excludes it. */
function decideJoin(candidate: JoinCandidate): Join | undefined {
  const { builder, lower, isHeaderOnly, interveningItems } = candidate;
  const isDuplicate = !isHeaderOnly && builder.first.table.digest === lower.table.digest;
  if (isDuplicate || interveningItems.some(isCaption)) return undefined;
  const { logOdds, reasons } = computeScore(JOIN_MODEL, candidate);
  const score = Number(toProbability(logOdds).toFixed(2));
  return score > 0.5 ? { after: builder.last.annotatedPage.page, score, reasons: [...reasons] } : undefined;
}

function tryAppendFragment(candidate: JoinCandidate): boolean {
  const join = decideJoin(candidate);
  if (!join) return false;
  candidate.builder.appendFragment(candidate, join);
  markAsFurniture(candidate.interveningItems);
  return true;
}

/**
 * Appends the orphan rows `before` and `after` and then `detectedTable` to `builder`, if the join of the two detected
 * tables passes the threshold. Returns true if it does.
 */
function tryAppendWithOrphans(
  builder: TablePlanBuilder,
  { before, after }: OrphanFragments,
  detectedTable: PlacedTable,
  interveningItems: readonly InterveningItem[],
): boolean {
  if (after ? !isAdjacent(after, detectedTable) : !before) return false;
  const isOrphan = ({ item, annotatedPage }: InterveningItem): boolean =>
    [before, after].some(
      (fragment) => fragment?.annotatedPage === annotatedPage && fragment.orphanRows?.rows.flat().includes(item.line),
    );
  const candidate = compareFragments(
    builder,
    detectedTable,
    interveningItems.filter((interveningItem) => !isOrphan(interveningItem)),
  );
  const join = decideJoin(candidate);
  // A label above a repeated header is a caption, not a row.
  const hasCaption =
    candidate.headerMatch.repeatedRowCount > 0 &&
    (after !== undefined || (before !== undefined && isBareLabel(before)));
  if (!join || hasCaption) return false;
  for (const fragment of [before, after, detectedTable]) {
    if (fragment)
      builder.appendFragment(
        compareFragments(builder, fragment, []),
        fragment === (after ?? detectedTable) ? join : undefined,
      );
  }
  markAsFurniture(candidate.interveningItems);
  return true;
}

function markAsFurniture(interveningItems: readonly InterveningItem[]): void {
  for (const { item, annotatedPage, role } of interveningItems) {
    const reason = FURNITURE_REASON_BY_ROLE[role];
    if (reason) annotatedPage.furniture.getOrInsert(item.line, reason);
  }
}
