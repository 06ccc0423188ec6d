import { flatMapFast } from '../collections/arrays.ts';
import { getMode } from '../collections/statistics.ts';
import { isTypedRule } from '../detect/tables/borders.ts';
import { detectInRotation, type TableCandidate } from '../detect/tables/detect-tables.ts';
import { buildForcedGrid } from '../detect/tables/forced/forced-grid.ts';
import { getGridBox, getGridPhrases } from '../detect/tables/grid.ts';
import { createPageTable } from '../detect/tables/page-table.ts';
import { isDotLeader } from '../detect/tables/text-lines.ts';
import { type Box, invertRotation, type Rotation, rotateBox } from '../geometry/box.ts';
import { cropLayout } from '../layout/crop-layout.ts';
import { type PageFrame, toLayoutBox } from '../model/displayed-box.ts';
import type { Layout, Word } from '../model/layout.ts';
import { createUnmatchedWarning } from '../model/override-warning.ts';
import type { TableOverride } from '../model/overrides.ts';
import type { PageTable } from '../model/page-table.ts';
import type { Warning } from '../model/result.ts';

/** A table override on one page. */
export interface PageOverride {
  readonly override: TableOverride;
  /** Its index among all table overrides. */
  readonly index: number;
  readonly frame: PageFrame;
  /** Its box in layout coordinates. */
  readonly area: Box;
}

/** Column edges within this distance are the same edge. The result rounds them to 0.1 pt. */
const EDGE_TOLERANCE_PT = 0.5;

const CERTAIN_SCORES = { tableLogOdds: Infinity, structureLogOdds: Infinity } as const;

/**
 * Returns the text in the area of `pageOverride` as a table, or undefined if it has none. If one of `detectedTables` has
 * exactly that text, whatever the override does not change is kept.
 */
export function createForcedCandidate(
  pageOverride: PageOverride,
  layout: Layout,
  detectedTables: readonly TableCandidate[],
): { candidate: TableCandidate; warnings: Warning[] } | undefined {
  const { override, index, area } = pageOverride;
  const croppedLayout = cropLayout(layout, area);
  const words = flatMapFast(croppedLayout.phrases, (phrase) => (isTypedRule(phrase) ? [] : phrase.words));
  const detected = detectedTables.find((table) => hasSameWords(table.words, words));
  const rotation = detected ? (detected.table.rotation ?? 0) : (getMode(words, (word) => word.rotation) ?? 0);
  const box = rotateBox(area, invertRotation(rotation), layout);
  const givenEdges = convertColumnEdges(pageOverride, rotation);
  const innerEdges = givenEdges?.filter((edge) => box.left < edge && edge < box.right);
  const { headerRows } = override;

  const buildCandidates = (unrotatedLayout: Layout): TableCandidate[] => {
    const mayBeRuled = !detected || detected.table.ruling === 'grid';
    const grid = buildForcedGrid(unrotatedLayout, { box, innerEdges, headerRows, mayBeRuled });
    if (!grid) return [];
    const gridWords = flatMapFast(getGridPhrases(grid), (phrase) => phrase.words);
    return [{ ...getGridBox(grid), table: createPageTable(grid), words: gridWords, isDrawn: false, ...CERTAIN_SCORES }];
  };
  const [candidate] =
    detected && hasStructure(detected.table, innerEdges, headerRows)
      ? [detected]
      : rotation === 0
        ? buildCandidates(croppedLayout)
        : detectInRotation(croppedLayout, croppedLayout.phrases, rotation, buildCandidates);
  if (!candidate) return undefined;

  const rowCount = candidate.table.rowEdges.length - 1;
  const table = {
    ...candidate.table,
    headerRows: Math.min(headerRows ?? candidate.table.headerRows, rowCount),
    forced: true,
    isUncertain: false,
  };
  const cause = `a column edge is outside the box, where edges are ${isSideways(pageOverride, rotation) ? 'y' : 'x'} coordinates`;
  const hasOuterEdge = innerEdges?.length !== givenEdges?.length;
  return {
    candidate: { ...candidate, table, ...CERTAIN_SCORES },
    warnings: hasOuterEdge ? [createUnmatchedWarning(`tables[${index}].columns`, layout.number, cause)] : [],
  };
}

function hasSameWords(tableWords: readonly Word[], areaWords: readonly Word[]): boolean {
  return new Set(tableWords).symmetricDifference(new Set(areaWords)).values().every(isDotLeader);
}

/** Returns true if `table` has `innerEdges`, and if no lines of its header need to become rows of the body. */
function hasStructure(table: PageTable, innerEdges: readonly number[] | undefined, headerRows = Infinity): boolean {
  const tableEdges = table.columnEdges.slice(1, -1);
  const hasSameEdges =
    !innerEdges ||
    (innerEdges.length === tableEdges.length &&
      innerEdges.every((edge, index) => Math.abs(edge - (tableEdges[index] as number)) < EDGE_TOLERANCE_PT));
  return hasSameEdges && (table.ruling === 'grid' || headerRows >= table.headerRows);
}

const isSideways = ({ frame }: PageOverride, rotation: Rotation): boolean => (frame.rotation + rotation) % 180 !== 0;

/** Returns the override's distinct `columns`, ascending, as x coordinates of a table that has `rotation` in the layout. */
function convertColumnEdges(pageOverride: PageOverride, rotation: Rotation): number[] | undefined {
  const { override, frame } = pageOverride;
  const [left, top, right, bottom] = override.box;
  const edges = override.columns?.map((edge) => {
    const line = toLayoutBox(
      isSideways(pageOverride, rotation) ? [left, edge, right, edge] : [edge, top, edge, bottom],
      frame,
    );
    return rotateBox(line, invertRotation(rotation), frame).left;
  });
  return edges && [...new Set(edges)].sort((a, b) => a - b);
}
