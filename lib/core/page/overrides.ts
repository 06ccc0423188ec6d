import { flatMapFast } from '../collections/arrays.ts';
import { detectTables, type TableCandidate } from '../detect/tables/detect-tables.ts';
import { splitPhrase } from '../detect/tables/text-lines.ts';
import { type Box, containsCentre, subtractBox } from '../geometry/box.ts';
import { indexBoxes } from '../geometry/box-index.ts';
import { copyBox } from '../geometry/neighbours.ts';
import { cropLayout } from '../layout/crop-layout.ts';
import { toLayoutBox } from '../model/displayed-box.ts';
import type { Layout, Phrase, Word } from '../model/layout.ts';
import type { TableOverride } from '../model/overrides.ts';
import type { Page } from '../model/page.ts';
import { isPageSelected } from '../model/page-selection.ts';
import type { PageCell, PageTable } from '../model/page-table.ts';
import type { Warning } from '../model/result.ts';
import { createForcedCandidate, type PageOverride } from './forced-table.ts';
import { chooseTables } from './selection.ts';

/** A single row that an override leaves of a ruled grid is a title or a note, not a table. */
const MIN_REMAINDER_ROW_COUNT = 2;

export interface OverriddenCandidates {
  readonly candidates: readonly TableCandidate[];
  /** The indexes of the overrides that matched. */
  readonly matchedOverrides: readonly number[];
  readonly warnings: readonly Warning[];
}

/**
 * Applies those of `overrides` that select the page of `layout` to its detected `candidates`. No candidate that is
 * returned competes with a forced table, or has text in a removed area.
 */
export function applyTableOverrides(
  candidates: readonly TableCandidate[],
  overrides: readonly TableOverride[],
  layout: Layout,
  ocr: Page['ocr'],
): OverriddenCandidates {
  const frame = { ...layout, ocr };
  const pageOverrides = overrides.flatMap((override, index): PageOverride[] =>
    isPageSelected(override.pages, layout.number)
      ? [{ override, index, frame, area: toLayoutBox(override.box, frame) }]
      : [],
  );
  if (pageOverrides.length === 0) return { candidates, matchedOverrides: [], warnings: [] };

  const detectedTables = chooseTables(candidates, layout);
  const matchedOverrides: number[] = [];
  const warnings: Warning[] = [];
  let forcedTables: TableCandidate[] = [];
  let areas: Box[] = [];
  for (const pageOverride of pageOverrides) {
    const { override, index, area } = pageOverride;
    const isAffected = (candidate: TableCandidate): boolean => hasWordIn(candidate, area);
    const forced = override.remove ? undefined : createForcedCandidate(pageOverride, layout, detectedTables);
    if (!forced && !(override.remove && [...detectedTables, ...forcedTables].some(isAffected))) continue;
    matchedOverrides.push(index);
    areas = [...areas, area];
    forcedTables = [...forcedTables.filter((table) => !isAffected(table)), ...(forced ? [forced.candidate] : [])];
    warnings.push(...(forced?.warnings ?? []));
  }
  const remainingTables = detectedTables.flatMap((table) => detectOutsideAreas(table, areas, layout));
  return { candidates: [...forcedTables, ...remainingTables], matchedOverrides, warnings };
}

const hasWordIn = ({ words }: TableCandidate, area: Box): boolean => words.some((word) => containsCentre(area, word));

/** Returns `table` if none of `areas` has any of its words, and otherwise the candidates in the rest of its box. */
function detectOutsideAreas(table: TableCandidate, areas: readonly Box[], layout: Layout): TableCandidate[] {
  if (!areas.some((area) => hasWordIn(table, area))) return [table];
  return areas
    .reduce((parts, area) => parts.flatMap((part) => subtractBox(part, area)), [copyBox(table)])
    .filter((part) => hasWordIn(table, part))
    .flatMap((part) => detectTables(cropLayout(layout, part)))
    .filter((candidate) => candidate.table.rowEdges.length - 1 >= MIN_REMAINDER_ROW_COUNT);
}

/** Splits `phrases` between the cells of the forced `tables`, so that the built-in templates see the given columns. */
export function splitAtForcedCells(phrases: readonly Phrase[], tables: readonly PageTable[]): readonly Phrase[] {
  const cells = tables.flatMap((table) => (table.forced ? table.cells : []));
  if (cells.length === 0) return phrases;
  const queryCells = indexBoxes(cells);
  const findCell = (word: Word): PageCell | undefined => queryCells(word).find((cell) => containsCentre(cell, word));
  return flatMapFast(phrases, (phrase) =>
    splitPhrase(phrase, (previous, word) => findCell(previous) !== findCell(word)),
  );
}
