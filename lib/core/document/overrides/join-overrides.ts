import { toDisplayedBox } from '../../model/displayed-box.ts';
import type { Fingerprint } from '../../model/fingerprint.ts';
import type { Options } from '../../model/options.ts';
import { createUnmatchedWarning, describeUnreadPage } from '../../model/override-warning.ts';
import type { JoinOverride, TableOverride } from '../../model/overrides.ts';
import type { Pages } from '../../model/page.ts';
import { isPageSelected } from '../../model/page-selection.ts';
import type { JoinPlan, TableFragment } from '../../model/plan.ts';
import type { Warning } from '../../model/result.ts';
import { containsResultBoxCentre } from '../../model/result-box.ts';
import { planJoins } from '../join/plan.ts';

export interface OverriddenPlan {
  readonly plan: JoinPlan;
  /** The table overrides that removed orphan rows, which the page stage does not know as a table. */
  readonly orphanRemovals: ReadonlySet<TableOverride>;
}

/**
 * Plans the joins as `options` direct. A page break is split if its join would make table rows of text that an override
 * has removed from the tables.
 */
export function planOverriddenJoins(
  fingerprints: readonly Fingerprint[],
  pages: Pages,
  { join: isJoinEnabled = true, overrides: { joins = [], tables = [] } = {} }: Options,
): OverriddenPlan {
  const joinByPage = new Map(joins.map(({ after, join }) => [after, join]));
  const plan = planJoins(fingerprints, isJoinEnabled, joinByPage);
  const removals = tables.filter(({ remove }) => remove);
  const orphanRemovals = new Set<TableOverride>();
  for (const fragment of removals.length > 0 ? plan.tablePlans.flatMap(({ fragments }) => fragments) : []) {
    for (const removal of findOrphanRemovals(fragment, removals, pages)) {
      orphanRemovals.add(removal);
      joinByPage.set(fragment.fragmentJoin?.join?.after ?? fragment.page, false);
    }
  }
  return { plan: orphanRemovals.size > 0 ? planJoins(fingerprints, isJoinEnabled, joinByPage) : plan, orphanRemovals };
}

/** Returns those of `removals` whose box contains a line of the orphan rows of `fragment`. */
function findOrphanRemovals(
  fragment: TableFragment,
  removals: readonly TableOverride[],
  pages: Pages,
): TableOverride[] {
  if (!fragment.orphanRows) return [];
  const page = pages.get(fragment.page);
  const lines = fragment.orphanRows.rows.flat().flatMap((index) => page.lines[index] ?? []);
  return removals.filter(
    (removal) =>
      isPageSelected(removal.pages, page.number) &&
      lines.some((line) => containsResultBoxCentre(removal.box, toDisplayedBox(line, page))),
  );
}

/** Returns a warning for each of `overrides` whose page break has no tables to join or to split. */
export function findUnmatchedJoins(overrides: readonly JoinOverride[], plan: JoinPlan, pages: Pages): Warning[] {
  const readPages = new Set(pages.numbers);
  const joinedPages = new Set(
    plan.tablePlans.flatMap(({ fragments }) => fragments.map(({ fragmentJoin }) => fragmentJoin?.join?.after)),
  );
  const lastOverrides = new Map(overrides.map((override) => [override.after, override]));
  const findCause = ({ after, join }: JoinOverride): string | undefined => {
    const unreadPage = [after, after + 1].find((page) => !readPages.has(page));
    if (unreadPage) return describeUnreadPage(unreadPage);
    if (join) return joinedPages.has(after) ? undefined : `pages ${after} and ${after + 1} do not both have a table`;
    const hasTable = [after, after + 1].some((page) => pages.get(page).tables.length > 0);
    return hasTable ? undefined : `pages ${after} and ${after + 1} have no table`;
  };
  return overrides.flatMap((override, index) => {
    const cause = lastOverrides.get(override.after) === override && findCause(override);
    return cause ? createUnmatchedWarning(`joins[${index}]`, override.after, cause) : [];
  });
}
