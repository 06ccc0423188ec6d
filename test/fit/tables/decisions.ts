import { getMode, getRatio } from '../../../lib/core/collections/statistics.ts';
import type { ColumnSpan } from '../../../lib/core/detect/tables/aligned/assign-columns.ts';
import { COLUMN_BOUNDARY_MODEL, type ColumnBoundary } from '../../../lib/core/detect/tables/aligned/column-model.ts';
import { BODY_ROW_MODEL, type BodyStep } from '../../../lib/core/detect/tables/aligned/grow-body.ts';
import {
  BOTTOM_LINE_MODEL,
  type EdgeOption,
  TOP_LINE_MODEL,
} from '../../../lib/core/detect/tables/aligned/outer-lines.ts';
import { getLine } from '../../../lib/core/detect/tables/aligned/region.ts';
import { getGridPhrases } from '../../../lib/core/detect/tables/grid.ts';
import {
  ALIGNED_HEADER_MODEL,
  type HeaderOption,
  type HeaderRow,
  RULED_HEADER_MODEL,
} from '../../../lib/core/detect/tables/header-depth.ts';
import { type LineTransition, ROW_CONTINUATION_MODEL } from '../../../lib/core/detect/tables/rows/row-model.ts';
import { BAND_SPLIT_MODEL, type Band } from '../../../lib/core/detect/tables/ruled/band-model.ts';
import type { GridProfile } from '../../../lib/core/detect/tables/scoring/grid-profile.ts';
import {
  ALIGNED_STRUCTURE_MODEL,
  RULED_STRUCTURE_MODEL,
} from '../../../lib/core/detect/tables/scoring/structure-model.ts';
import { ALIGNED_TABLE_MODEL, RULED_TABLE_MODEL } from '../../../lib/core/detect/tables/scoring/table-model.ts';
import type { TextLine } from '../../../lib/core/detect/tables/text-lines.ts';
import type { Phrase } from '../../../lib/core/model/layout.ts';
import type { Model } from '../../../lib/core/scoring/model.ts';
import { compareGrid, findMainTable, listPhraseWords } from './compare.ts';
import type { LabelledPage, LabelledTable, WordLabel } from './labels.ts';

/** How one model's decisions are labelled. */
export interface Decision<Input = never> {
  readonly model: Model<Input>;
  /**
   * Returns the right answer from 0 (no) to 1 (yes), or undefined if the page's labels do not tell. For a model that
   * chooses among options, it returns the merit of one option.
   */
  readonly label: (input: Input, page: LabelledPage) => number | boolean | undefined;
  /** Only for a model that chooses among options. Returns what the options of one choice share. */
  readonly getChoice?: (input: Input) => object;
}

const listLabels = ({ labels }: LabelledPage, phrases: readonly Phrase[]): WordLabel[] =>
  listPhraseWords(phrases)
    .flatMap((word) => labels.get(word) ?? [])
    .filter(({ rowSpan }) => rowSpan > 0);

/** Returns the table of most of the words of `phrases`; null if they are in none; undefined if that is unknown. */
function getTable(page: LabelledPage, phrases: readonly Phrase[]): LabelledTable | null | undefined {
  const words = listPhraseWords(phrases);
  if (page.isPartial) return findMainTable(page, words);
  return getMode(words, (word) => page.labels.get(word)?.table ?? null);
}

/** Returns the most frequent row or column of `phrases`, among the cells that span only one. */
const getTrack = (page: LabelledPage, phrases: readonly Phrase[], axis: 'row' | 'col'): number | undefined =>
  getMode(
    listLabels(page, phrases).filter((label) => label[`${axis}Span`] === 1),
    (label) => label[axis],
  );

/** Returns the one table that contains the labelled words of `phrases`, unless many of them are outside of it. */
function getOnlyTable(page: LabelledPage, phrases: readonly Phrase[]): LabelledTable | undefined {
  const tables = new Set(listLabels(page, phrases).map(({ table }) => table));
  return (tables.size === 1 && getTable(page, phrases)) || undefined;
}

function labelBodyRow({ seed, line, upper, lower }: BodyStep, page: LabelledPage): boolean | undefined {
  const table = getTable(page, seed.cellTexts);
  const isInTable = ({ cellTexts }: TextLine): boolean => getTable(page, cellTexts) === table;
  if (!table || !isInTable(upper.baseline < line.baseline ? upper : lower)) return undefined;
  return isInTable(line) || (page.isPartial ? undefined : false);
}

/** The merit of an edge falls with each line that it wrongly includes or excludes. */
function labelEdge({ region, index, included }: EdgeOption, page: LabelledPage, direction: 1 | -1): number | undefined {
  const table = getTable(page, getLine(region, index - direction * included.length).cellTexts);
  if (!table || (page.isPartial && direction > 0)) return undefined;
  const scoreLine = ({ cellTexts }: TextLine): number => {
    const other = getTable(page, cellTexts);
    const isUnknown = other === undefined || (page.isPartial && other.cells.length > 1);
    return other === table ? 1 : isUnknown ? 0 : -1;
  };
  return included.reduce((sum, { line }) => sum + scoreLine(line), 0);
}

function labelColumnBoundary({ left, right }: ColumnBoundary, page: LabelledPage): boolean | undefined {
  const sides = [left, right].map((side) => side.map(({ phrase }) => phrase));
  if (!getOnlyTable(page, sides.flat())) return sides.some((side) => side.length === 0) ? false : undefined;
  const [leftColumn, rightColumn] = sides.map((side) => getTrack(page, side, 'col'));
  if (leftColumn === undefined || rightColumn === undefined)
    return page.isPartial || sides.some((side) => side.length > 0 && listLabels(page, side).length === 0)
      ? undefined
      : false;
  return leftColumn !== rightColumn;
}

function labelHeader({ rows, header }: HeaderOption, page: LabelledPage): number | undefined {
  const listPhrases = (row: HeaderRow): Phrase[] => row.cells.map(({ phrase }) => phrase);
  const table = page.isPartial
    ? getTable(page, rows.slice(0, 6).flatMap(listPhrases))
    : getOnlyTable(page, rows.flatMap(listPhrases));
  if (!table || Number.isNaN(table.headerRows) || (!page.isPartial && getTable(page, listPhrases(rows[0])) !== table))
    return undefined;
  const hasOneLabel = ({ phrase }: ColumnSpan): boolean => new Set(listLabels(page, [phrase])).size <= 1;
  if (!rows.slice(0, 4).every(({ cells }) => cells.every(hasOneLabel))) return undefined;
  const scoreRow = (row: HeaderRow): number => {
    const [label] = listLabels(page, listPhrases(row));
    return label ? (label.row < label.table.headerRows ? 1 : -1) : 0;
  };
  return header.reduce((sum, row) => sum + scoreRow(row), 0);
}

function labelRowContinuation({ row, lower, body }: LineTransition, page: LabelledPage): boolean | undefined {
  // The lines between two rules are mostly one row. That is for the band model to learn, and would bias this one.
  const [firstRow, lastRow] = [body.lines[0], body.lines.at(-1)].map(({ line }) =>
    getTrack(page, line.cellTexts, 'row'),
  );
  if (firstRow === lastRow && firstRow !== undefined) return undefined;
  const [above, below] = [row.flatMap(({ line }) => line.cellTexts), lower.line.cellTexts];
  const [upperRow, lowerRow] = [
    getTrack(page, row.at(-1).line.cellTexts, 'row') ?? getTrack(page, above, 'row'),
    getTrack(page, below, 'row'),
  ];
  const table = getOnlyTable(page, [...above, ...below]);
  const isAssignedRight = [...row, lower].every(({ cells }) =>
    cells.values().every((phrase) => new Set(listLabels(page, [phrase])).size <= 1),
  );
  const isKnown = !page.isPartial || [row.at(-1), lower].every(({ cells }) => cells.size > 1);
  return !table ||
    !isAssignedRight ||
    !isKnown ||
    upperRow === undefined ||
    lowerRow === undefined ||
    lowerRow < table.headerRows
    ? undefined
    : upperRow === lowerRow;
}

function labelBandSplit({ cells }: Band, page: LabelledPage): boolean | undefined {
  const labels = listLabels(
    page,
    cells.flatMap(({ phrases }) => phrases),
  ).filter(({ rowSpan }) => rowSpan === 1);
  const hasSeveralRows = new Set(labels.map(({ row }) => row)).size > 1;
  return (
    getOnlyTable(
      page,
      cells.flatMap(({ phrases }) => phrases),
    ) &&
    (hasSeveralRows || (page.isPartial ? undefined : false))
  );
}

function labelTable({ grid }: GridProfile, page: LabelledPage): boolean | undefined {
  const words = listPhraseWords(getGridPhrases(grid));
  const tableRatio = getRatio(words, (word) => page.labels.has(word));
  if (tableRatio < 0.2) return page.isPartial ? undefined : false;
  return compareGrid(page, grid) > 0.5 || undefined;
}

/** The power makes a few wrong cells count clearly against a grid. */
function labelStructure({ grid }: GridProfile, page: LabelledPage): number | undefined {
  const quality = findMainTable(page, listPhraseWords(getGridPhrases(grid))) && compareGrid(page, grid) ** 6;
  // A ruled grid may match the few labelled rows of a page, and still lack the header or fuse other rows.
  return page.isPartial && quality > 0.5 && grid.source === 'rules' ? undefined : quality;
}

/** By the names of their weight files. */
export const DECISIONS: Record<string, Decision> = {
  'body-row': { model: BODY_ROW_MODEL, label: labelBodyRow },
  'top-line': {
    model: TOP_LINE_MODEL,
    label: (option, page) => labelEdge(option, page, -1),
    getChoice: ({ region }) => region,
  },
  'bottom-line': {
    model: BOTTOM_LINE_MODEL,
    label: (option, page) => labelEdge(option, page, 1),
    getChoice: ({ region }) => region,
  },
  'column-boundary': { model: COLUMN_BOUNDARY_MODEL, label: labelColumnBoundary },
  'aligned-header': { model: ALIGNED_HEADER_MODEL, label: labelHeader, getChoice: ({ rows }) => rows },
  'ruled-header': { model: RULED_HEADER_MODEL, label: labelHeader, getChoice: ({ rows }) => rows },
  'row-continuation': { model: ROW_CONTINUATION_MODEL, label: labelRowContinuation },
  'band-split': { model: BAND_SPLIT_MODEL, label: labelBandSplit },
  'aligned-table': { model: ALIGNED_TABLE_MODEL, label: labelTable },
  'ruled-table': { model: RULED_TABLE_MODEL, label: labelTable },
  'aligned-structure': { model: ALIGNED_STRUCTURE_MODEL, label: labelStructure },
  'ruled-structure': { model: RULED_STRUCTURE_MODEL, label: labelStructure },
};
