import { createUnmatchedWarning } from '../../model/override-warning.ts';
import type { TableOverride } from '../../model/overrides.ts';
import type { Pages } from '../../model/page.ts';
import { getFirstSelectedPage, isPageSelected } from '../../model/page-selection.ts';
import type { Warning } from '../../model/result.ts';

/** Returns a warning for each of `overrides` that matched on none of its pages, and is not in `orphanRemovals`. */
export function findUnmatchedTables(
  overrides: readonly TableOverride[],
  orphanRemovals: ReadonlySet<TableOverride>,
  pages: Pages,
): Warning[] {
  if (overrides.length === 0) return [];
  const matchedIndexes = new Set(pages.numbers.flatMap((page) => pages.get(page).matchedOverrides ?? []));
  return overrides.flatMap((override, index) => {
    if (matchedIndexes.has(index) || orphanRemovals.has(override)) return [];
    const page = pages.numbers.find((pageNumber) => isPageSelected(override.pages, pageNumber));
    const cause = page ? `its box contains no ${override.remove ? 'table' : 'text'}` : 'none of its pages was read';
    return createUnmatchedWarning(`tables[${index}]`, page ?? getFirstSelectedPage(override.pages), cause);
  });
}
