import { getAdjacentPairs } from '../../collections/arrays.ts';
import type { BoundaryTable, Fingerprint } from '../../model/fingerprint.ts';
import type { JoinPlan } from '../../model/plan.ts';
import { isBelow, isRotatedText } from '../../page/fingerprint/item-geometry.ts';
import { type AnnotatedPage, detectFurniture } from '../furniture/furniture.ts';
import { getPositionedColumns } from './align-columns.ts';
import { isHeaderOnlyTable } from './header.ts';
import { findTrailingOrphanRows } from './orphan-rows.ts';
import { forceJoin, tryJoinAcrossBreak } from './page-break.ts';
import { isSmallPrint, type PlacedTable } from './placed-table.ts';
import { TablePlanBuilder } from './table-plan-builder.ts';

/**
 * Detects furniture and plans the joins. `fingerprints` may be in any order. Only consecutive pages are joined, and
 * only if both are complete. `joinByPage` overrides the decision at the page break after each of its pages.
 */
export function planJoins(
  fingerprints: Iterable<Fingerprint>,
  isJoinEnabled: boolean,
  joinByPage: ReadonlyMap<number, boolean>,
): JoinPlan {
  const annotatedPages = detectFurniture([...fingerprints].sort((a, b) => a.page - b.page));
  const builders = new Set<TablePlanBuilder>();
  let openBuilder: TablePlanBuilder | undefined;
  for (const [upper, lower] of getAdjacentPairs(annotatedPages)) {
    const override = lower.page === upper.page + 1 ? joinByPage.get(upper.page) : false;
    const canJoin = override ?? (isJoinEnabled && upper.complete && lower.complete);
    const continuedBuilder = canJoin ? findContinuedTable(upper, lower, openBuilder) : undefined;
    openBuilder = continuedBuilder ?? (override ? joinBoundaryTables(upper, lower, openBuilder) : undefined);
    if (openBuilder) builders.add(openBuilder);
  }
  return {
    furniture: new Map(annotatedPages.map((annotatedPage) => [annotatedPage.page, annotatedPage.furniture])),
    tablePlans: [...builders].map((builder) => builder.build()),
  };
}

/**
 * Returns the builder of the table that continues from page `upper` to page `lower`, if any. `openBuilder` is the table
 * that continued onto `upper`.
 */
function findContinuedTable(
  upper: AnnotatedPage,
  lower: AnnotatedPage,
  openBuilder: TablePlanBuilder | undefined,
): TablePlanBuilder | undefined {
  const upperBuilders = getLastTables(upper).map((upperTable) =>
    openBuilder?.last.table === upperTable.table ? openBuilder : new TablePlanBuilder(upperTable),
  );
  if (openBuilder && upperBuilders.length === 0) upperBuilders.push(openBuilder);
  const lowerTables = getFirstTables(lower);
  const [lowerTable] = lowerTables;
  const continuedBuilder = upperBuilders.find((builder) =>
    (lowerTable ? lowerTables : [undefined]).some((candidate) => tryJoinAcrossBreak(builder, lower, candidate)),
  );
  if (continuedBuilder || !lowerTable) return continuedBuilder;
  const orphanBuilder = startFromOrphanHeader(upper, upperBuilders[0]?.last, lowerTable);
  return orphanBuilder && tryJoinAcrossBreak(orphanBuilder, lower, lowerTable) ? orphanBuilder : undefined;
}

/** Joins the last table of `upper` and the first of `lower`. Returns their builder, or undefined if a page has none. */
function joinBoundaryTables(
  upper: AnnotatedPage,
  lower: AnnotatedPage,
  openBuilder: TablePlanBuilder | undefined,
): TablePlanBuilder | undefined {
  const [upperTable, lowerTable] = [getContentTables(upper).at(-1), getContentTables(lower)[0]];
  const builder =
    !upperTable || openBuilder?.last.table === upperTable.table ? openBuilder : new TablePlanBuilder(upperTable);
  if (!builder || !lowerTable) return undefined;
  forceJoin(builder, lowerTable);
  return builder;
}

/**
 * Returns the page's tables without furniture and, if others remain, without recurring boxes. A box of account details
 * or legal notes may lie between a continued table and the page edge.
 */
function getContentTables(annotatedPage: AnnotatedPage): PlacedTable[] {
  const tables = annotatedPage.tables.filter((table) => !annotatedPage.furniture.has(table.line));
  const isRecurringBox = (table: BoundaryTable): boolean =>
    !table.caption &&
    !isHeaderOnlyTable(table) &&
    annotatedPage.findRecurrences(table).some((page) => Math.abs(page - annotatedPage.page) === 1);
  const uniqueTables = tables.filter((table) => !isRecurringBox(table));
  return (uniqueTables.length > 0 ? uniqueTables : tables).map((table) => ({ annotatedPage, table }));
}

/** Returns the page's last table and, if that is small print, also the table before it. */
function getLastTables(annotatedPage: AnnotatedPage): PlacedTable[] {
  const [last, previous] = getContentTables(annotatedPage).reverse();
  if (!last) return [];
  return previous && isSmallPrint(last.table, previous.table) ? [last, previous] : [last];
}

/** Returns the page's first table and, if that is small enough to be a letterhead, also the table after it. */
function getFirstTables(annotatedPage: AnnotatedPage): PlacedTable[] {
  const tables = getContentTables(annotatedPage);
  const [first] = tables;
  return tables.slice(
    0,
    first && first.table.rowCount === first.table.firstRows.length && !first.table.caption ? 2 : 1,
  );
}

/**
 * Starts a table from a header, and possibly a few rows, at the bottom of the preceding page `annotatedPage`, below
 * `upperTable`.
 */
function startFromOrphanHeader(
  annotatedPage: AnnotatedPage,
  upperTable: PlacedTable | undefined,
  { table }: PlacedTable,
): TablePlanBuilder | undefined {
  if (table.ruling === 'grid') return undefined;
  const lines = annotatedPage.lines.filter(
    (line) =>
      !annotatedPage.furniture.has(line.line) &&
      !isRotatedText(line) &&
      (!upperTable || isBelow(line, upperTable.table)),
  );
  const orphanHeader = findTrailingOrphanRows(
    annotatedPage,
    lines,
    getPositionedColumns(table, table.headerRows),
    table,
  );
  return orphanHeader && new TablePlanBuilder(orphanHeader);
}
