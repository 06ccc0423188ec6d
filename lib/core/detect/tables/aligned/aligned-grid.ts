import {
  flatMapFast,
  flattenFast,
  getAdjacentPairs,
  groupAdjacent,
  groupBy,
  type NonEmptyArray,
} from '../../../collections/arrays.ts';
import { countMatches, getRatio } from '../../../collections/statistics.ts';
import { type Box, expandBox, getBoundingBox, getHeight, getOverlapX, intersects } from '../../../geometry/box.ts';
import { findRulesInRange } from '../../../geometry/rules.ts';
import type { Phrase, Word } from '../../../model/layout.ts';
import type { Rule } from '../../../model/page-content.ts';
import type { Grid, GridCell } from '../grid.ts';
import { ALIGNED_HEADER_MODEL, findHeaderDepth, HEADER_SAMPLE_ROW_COUNT } from '../header-depth.ts';
import { computeRuleCoverage, findRulesBetween } from '../horizontal-rules.ts';
import type { PageIndex } from '../page-index.ts';
import type { BodyLine } from '../rows/body-stats.ts';
import { groupLinesIntoRows } from '../rows/group-rows.ts';
import { createTextLine, splitPhrase, type TextLine } from '../text-lines.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from '../tolerances.ts';
import { assignColumns, buildColumns, type ColumnSpan, type Columns } from './assign-columns.ts';
import { detectColumnEdges } from './columns.ts';
import { buildHeader } from './header/build-header.ts';
import { isAffixGap, splitIntoSegments } from './segments.ts';

/** `ruling` is 'rows' if more than this fraction of the rows have a rule above them. */
const MIN_RULED_ROW_RATIO = 0.7;
/** `ruling` is 'columns' if more than this fraction of the gutters contain a rule. */
const MIN_RULED_GUTTER_RATIO = 0.6;

/** Fraction of the table's height. A shorter rule separates only some cells. */
const MIN_COLUMN_RULE_HEIGHT_RATIO = 0.6;

/** Distance by which a vertical rule in the header may miss a space in the body. */
const RULE_TOLERANCE_PT = 1.5;

/** Keeps the row edges in ascending order where rows overlap. */
const MIN_ROW_HEIGHT_PT = 0.5;

/** Fraction of a column's width. A rule that covers less only overflows from the adjacent column. */
const MIN_CELL_RULE_COVERAGE = 0.3;

/** Distance by which a table's box extends beyond its text. */
const MARGIN_EM = 0.15;

/** Borders farther above or below the text do not belong to the table. */
const RULE_SEARCH_DISTANCE_EM = 2;

interface AssignedLine extends BodyLine {
  readonly spans: readonly ColumnSpan[];
  readonly rulesAbove: readonly Rule[];
}

/** Decisions that are given, and so are not detected. */
interface GridConstraints {
  readonly columnEdges?: readonly number[] | undefined;
  readonly headerLineCount?: number;
}

/** Builds the grid of the lines in `region` from their alignment and from any borders on `page`. */
export function buildAlignedGrid(region: readonly TextLine[], page: PageIndex, given: GridConstraints = {}): Grid {
  const box = getBoundingBox(region);
  const borders = page.getBordersInBand(
    expandBox(box, 0, RULE_SEARCH_DISTANCE_EM * Math.max(...region.map((line) => line.size))),
  );
  const verticals = borders.vertical.filter((rule) => intersects(expandBox(rule, TEXT_OVERFLOW_TOLERANCE_PT), box));
  const lines = splitBelowVerticalRules(region, verticals);

  const rules = borders.horizontal.filter((rule) => getOverlapX(rule, box) > 0);
  const segments = splitIntoSegments(lines);
  const edges = given.columnEdges ?? detectColumnEdges(segments, borders);
  const getColumns = (firstLine: number): Columns =>
    buildColumns(
      edges,
      flattenFast(segments.slice(firstLine)).map(({ phrase }) => phrase),
    );
  const headerLineCount = given.headerLineCount ?? countHeaderLines(lines, getColumns(0), rules);
  const bodyLines = lines.slice(headerLineCount);
  // The upper lines of the header may span several columns, and so do not shape one.
  const columns = getColumns(Math.max(0, headerLineCount - 1));
  const header = buildHeader(lines.slice(0, headerLineCount), columns, borders);
  const rows = groupLinesIntoRows(bodyLines.map((line, i) => assignLine(line, bodyLines[i - 1], columns, rules)));

  const rowBoxes = rows.map((row) => getBoundingBox(row.map(({ line }) => line)));
  const headerBoxes = headerLineCount > 0 ? [getBoundingBox(lines.slice(0, headerLineCount))] : [];
  const innerEdges = getAdjacentPairs([...headerBoxes, ...rowBoxes]).map(
    ([upper, lower]) => (upper.bottom + lower.top) / 2,
  );
  const margin = MARGIN_EM * (lines[0] as TextLine).size;
  const bodyCells = mergeRowSpans(
    flatMapFast(rows, (row, i) => buildRowCells(row, i)),
    rows.map(([first]) => first.rulesAbove),
    columns,
  );
  return {
    columnEdges: [box.left - margin, ...edges.slice(1, -1), box.right + margin],
    rowEdges: makeAscending([box.top - margin, ...header.rowTops.slice(1), ...innerEdges, box.bottom + margin]),
    cells: [...header.cells, ...bodyCells.map((cell) => ({ ...cell, row: cell.row + header.rowTops.length }))],
    ruling: classifyRuling(rows, columns, verticals, box),
    headerRows: header.rowTops.length,
    source: 'alignment',
  };
}

function countHeaderLines(lines: readonly TextLine[], columns: Columns, rules: readonly Rule[]): number {
  const box = getBoundingBox(lines);
  const rows = lines.slice(0, HEADER_SAMPLE_ROW_COUNT).map((line, index) => ({
    cells: assignColumns(line, columns),
    ruleCoverageAbove: computeRuleCoverage(findRulesBetween(rules, lines[index - 1], line), box),
  }));
  return findHeaderDepth(ALIGNED_HEADER_MODEL, rows, columns.extents.length);
}

function classifyRuling(
  rows: readonly NonEmptyArray<AssignedLine>[],
  { extents }: Columns,
  verticals: readonly Rule[],
  box: Box,
): Grid['ruling'] {
  if (getRatio(rows.slice(1), ([first]) => first.hasRuleAbove) > MIN_RULED_ROW_RATIO) return 'rows';
  const tallRules = verticals.filter((rule) => getHeight(rule) > MIN_COLUMN_RULE_HEIGHT_RATIO * getHeight(box));
  const ruledGutterRatio = getRatio(
    getAdjacentPairs(extents),
    ([a, b]) =>
      findRulesInRange(tallRules, a.right - TEXT_OVERFLOW_TOLERANCE_PT, b.left + TEXT_OVERFLOW_TOLERANCE_PT).length > 0,
  );
  return ruledGutterRatio > MIN_RULED_GUTTER_RATIO ? 'columns' : 'none';
}

/**
 * Splits phrases at spaces that line up with one of `verticals`, such as a rule between two header cells. Returns
 * `lines` unchanged unless more than half of them are split.
 */
function splitBelowVerticalRules(lines: readonly TextLine[], verticals: readonly Rule[]): readonly TextLine[] {
  if (verticals.length === 0) return lines;
  const hasRuleBetween = (before: Word, word: Word): boolean =>
    findRulesInRange(verticals, before.right - RULE_TOLERANCE_PT, word.left + RULE_TOLERANCE_PT).length > 0 &&
    !isAffixGap(before, word);
  const splitLines = lines.map((line) =>
    createTextLine(
      flatMapFast(line.cellTexts, (phrase) => splitPhrase(phrase, hasRuleBetween)) as NonEmptyArray<Phrase>,
    ),
  );
  return countMatches(splitLines.keys(), (i) => splitLines[i]?.cellTexts.length !== lines[i]?.cellTexts.length) >
    0.5 * lines.length
    ? splitLines
    : lines;
}

function makeAscending(edges: number[]): number[] {
  for (let i = 1; i < edges.length; i++)
    edges[i] = Math.max(edges[i] as number, (edges[i - 1] as number) + MIN_ROW_HEIGHT_PT);
  return edges;
}

function assignLine(
  line: TextLine,
  above: TextLine | undefined,
  columns: Columns,
  rules: readonly Rule[],
): AssignedLine {
  const spans = assignColumns(line, columns);
  const rulesAbove = above ? findRulesBetween(rules, above, line) : [];
  const hasRuleAbove = rulesAbove.some((rule) =>
    [...line.cellTexts, ...(above?.cellTexts ?? [])].some((phrase) => getOverlapX(rule, phrase) > 0),
  );
  return { line, spans, cells: new Map(spans.map((span) => [span.first, span.phrase])), rulesAbove, hasRuleAbove };
}

/**
 * Builds the cells of one row from its `lines`. A column span ends at the next column in which another of the lines has
 * text.
 */
function buildRowCells(lines: readonly AssignedLine[], row: number): GridCell[] {
  const spansByColumn = [
    ...groupBy(
      flatMapFast(lines, (line) => line.spans),
      (span) => span.first,
    ),
  ].sort(([a], [b]) => a - b);
  return spansByColumn.map(([col, spans], i) => {
    const end = Math.min(Math.max(...spans.map((span) => span.last + 1)), spansByColumn[i + 1]?.[0] ?? Infinity);
    return { row, col, rowSpan: 1, colSpan: end - col, phrases: spans.map((span) => span.phrase) };
  });
}

/**
 * Merges a column's cells vertically where rules separate the rows but skip that column, and it has only one text in
 * those rows.
 */
function mergeRowSpans(
  cells: readonly GridCell[],
  rulesAbove: readonly (readonly Rule[])[],
  { extents }: Columns,
): GridCell[] {
  const hasRuleAboveCell = (row: number, extent: Box): boolean =>
    computeRuleCoverage(rulesAbove[row] ?? [], extent) > MIN_CELL_RULE_COVERAGE;
  const lastExtent = extents.at(-1) as Box;
  return flatMapFast([...groupBy(cells, (cell) => cell.col)], ([col, column]) => {
    const extent = extents[col] as Box;
    if (!column.some((cell) => hasRuleAboveCell(cell.row, extent))) return column;
    const byRow = new Map(column.map((cell) => [cell.row, cell]));
    return flatMapFast(
      groupAdjacent(rulesAbove.keys(), (_, row) => !hasRuleAboveCell(row, extent)),
      (rows) => {
        const groupCells = rows.map((row) => byRow.get(row)).filter((cell) => cell !== undefined);
        const [firstCell] = groupCells;
        const spansRows =
          firstCell?.colSpan === 1 &&
          groupCells.length === 1 &&
          rows.slice(1).every((row) => hasRuleAboveCell(row, lastExtent));
        return spansRows ? [{ ...firstCell, row: rows[0], rowSpan: rows.length }] : groupCells;
      },
    );
  });
}
