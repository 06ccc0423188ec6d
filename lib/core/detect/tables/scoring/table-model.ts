import { flatMapFast, getAdjacentPairs } from '../../../collections/arrays.ts';
import { countMatches, getRatio } from '../../../collections/statistics.ts';
import { expandBox, getCentreX, getOverlapX, getWidth } from '../../../geometry/box.ts';
import { findRulesInRange } from '../../../geometry/rules.ts';
import type { Phrase } from '../../../model/layout.ts';
import { type Feature, type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import { hasPageReference } from '../../../text/markers.ts';
import { countWords, endsInColon, isDataNumber, isListMarker, isPageHeading } from '../../../text/patterns.ts';
import { SUPERSCRIPT } from '../../../text/superscripts.ts';
import { countUnitCells, getRowCount, isFilled } from '../grid.ts';
import { MIN_FULL_RULE_COVERAGE } from '../horizontal-rules.ts';
import { isDotLeader } from '../text-lines.ts';
import { MIN_COLUMN_MAJORITY_RATIO, MIN_INDENT_EM } from '../tolerances.ts';
import alignedWeights from '../weights/aligned-table.json' with { type: 'json' };
import ruledWeights from '../weights/ruled-table.json' with { type: 'json' };
import { countNearbyShapes, findAxisScales, findCurves, hasBars, isVerticalAxis } from './chart-graphics.ts';
import { findCoveringTag, type GridProfile, getTextRatio, isNumericColumn, isSentence } from './grid-profile.ts';
import { findNearbyCaptionKind } from './nearby-caption.ts';

const MARKER = new RegExp(`^(?:\\d{1,2}|[A-Z]|${SUPERSCRIPT}+|\\[\\S+\\]|[•–] \\D.*)$`);
const DAY_AND_MONTH = /^\d\d\.\d\d\./;
const PAGE_NUMBER = /^(?:[A-Z]{1,2}-)?\d{1,4}(?:[-–]\d+)?$|^[ivx]+$/;
const FORMULA = /[=∑∫√≈∂]|^[+×]?\s?\p{L}$|^\p{L}\(\p{L}\)$/u;

/** Fraction of a page's height or width, at each edge, that running headers and footers occupy. */
export const MARGIN_RATIO = 0.1;
/** How far from a grid the axis of a chart is looked for, horizontally and vertically. */
const AXIS_SEARCH_DISTANCE_EM = [6, 20] as const;

const isMarker = (text: string): boolean => (isListMarker(text) && !DAY_AND_MONTH.test(text)) || MARKER.test(text);
const countFullRows = ({ rows }: GridProfile): number => countMatches(rows, (row) => row.length > 1);

/** Returns true if the grid has labels beside several columns of numbers that are mostly filled. No figure has. */
const isPlainlyTabular = (profile: GridProfile): boolean =>
  profile.fillRatio > MIN_COLUMN_MAJORITY_RATIO &&
  countFullRows(profile) > 2 &&
  !isNumericColumn(profile.columns[0]) &&
  countMatches(profile.columns, isNumericColumn) > 1;

/** Returns, from 0 to 1, how clearly the last column has ascending page numbers beside titles. */
function measureContents({ columns }: GridProfile): number {
  const lastColumn = columns.at(-1) ?? [];
  const pageNumbers = lastColumn
    .filter(({ text }) => PAGE_NUMBER.test(text))
    .map(({ text }) => Number(/\d+/.exec(text)?.[0] ?? 0));
  if (pageNumbers.length <= MIN_COLUMN_MAJORITY_RATIO * lastColumn.length || isNumericColumn(columns.at(-2))) return 0;
  const pairs = getAdjacentPairs(pageNumbers);
  return getRatio(pairs, ([a, b]) => b >= a) ** 3 * normalizeToLimit(pairs.length, 3);
}

/** Returns the fraction of the cells that are aligned with the cell above them, at either side or at the centre. */
function measureAlignment({ columns, em }: GridProfile): number {
  const pairs = flatMapFast(columns, (column) => getAdjacentPairs(column.map(({ phrases }) => phrases[0] as Phrase)));
  return getRatio(
    pairs,
    ([a, b]) =>
      Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(getCentreX(a) - getCentreX(b))) <
      MIN_INDENT_EM * em,
  );
}

/** Makes a feature that is 0 for a plainly tabular grid, which saves searching the graphics around it. */
const forPossibleFigure =
  (feature: Feature<GridProfile>): Feature<GridProfile> =>
  (profile) =>
    !isPlainlyTabular(profile) && feature(profile);

const FEATURES: Features<GridProfile> = {
  'full-rows': (profile) => normalizeToLimit(Math.log1p(countFullRows(profile)), 2.5),
  'many-short-labels': (profile) =>
    countFullRows(profile) > 7 &&
    getTextRatio(profile.columns[0], (text) => countWords(text) < 5 && !isMarker(text)) *
      (1 - measureContents(profile)),
  'single-row': ({ grid }) => getRowCount(grid) === 1,
  'single-drawn-row': ({ grid, page, box, drawnEdgeRatio }) =>
    getRowCount(grid) === 1 && getWidth(box) > page.width / 3 && box.top < page.layout.height / 2 && drawnEdgeRatio,
  'single-column': ({ columns }) => columns.length === 1,
  'short-list': ({ columns: [first, ...others], header }) =>
    others.length === 0 &&
    header.length === 1 &&
    normalizeToLimit(countMatches(first ?? [], ({ phrases }) => phrases.length === 1) - 1, 4),
  'few-lines': ({ grid, cells }) => getRowCount(grid) < 4 && countMatches(cells, ({ text }) => isDataNumber(text)) < 3,
  'column-count': ({ columns }) => normalizeToLimit(columns.length - 2, 4),
  'fill-ratio': ({ fillRatio }) => fillRatio,
  'numeric-columns': ({ columns }) =>
    normalizeToLimit(
      countMatches(columns.slice(1), (column) => isNumericColumn(column)),
      3,
    ),
  amounts: ({ cells }) =>
    normalizeToLimit(
      countMatches(cells, ({ text, isValue }) => isValue && /\d[.,]\d/.test(text)),
      6,
    ),
  'plainly-tabular': isPlainlyTabular,
  alignment: measureAlignment,
  'named-columns': ({ header, columns }) => new Set(header.map(({ col }) => col)).size / columns.length,
  'bold-header': ({ header }) => header.length > 1 && getRatio(header, ({ phrases }) => !!phrases[0]?.bold),
  'full-width-rules': ({ page, box, em }) =>
    normalizeToLimit(
      countMatches(
        findRulesInRange(page.borders.horizontal, box.top - em, box.bottom + em),
        (rule) => getOverlapX(rule, box) > MIN_FULL_RULE_COVERAGE * getWidth(box),
      ),
      4,
    ),
  'drawn-column-rules': ({ drawnEdgeRatio }) => drawnEdgeRatio,
  'in-page-margin': ({ box, page: { layout }, drawnEdgeRatio }) =>
    (box.bottom < MARGIN_RATIO * layout.height && drawnEdgeRatio === 0) || box.top > (1 - MARGIN_RATIO) * layout.height,
  'page-reference': ({ cells }) => cells.length < 12 && cells.some(({ text }) => hasPageReference(text)),
  tagged: ({ tag }) => tag !== undefined,
  'tagged-as-other': ({ page, box, tag }) =>
    !tag && findCoveringTag(page, box, /^(?:TOC|L|Figure|Formula)$/) !== undefined,

  'list-markers': ({ columns }) =>
    (2 *
      getAdjacentPairs(columns).reduce(
        (sum, [markers, items]) => sum + (isNumericColumn(items) ? 0 : getTextRatio(markers, isMarker)),
        0,
      )) /
    columns.length,
  'colon-labels': ({ columns }) => Math.max(...columns.map((column) => getTextRatio(column, endsInColon))),
  contents: measureContents,
  'contents-with-leaders': (profile) =>
    measureContents(profile) > 0.5 &&
    (profile.header.some(({ text }) => isPageHeading(text)) ||
      profile.page.queryPhrases(profile.box).some(({ words }) => words.some(isDotLeader))),
  formulas: ({ cells }) => getTextRatio(cells, (text) => FORMULA.test(text)),
  'sentence-columns': ({ columns }) => getRatio(columns, (column) => getTextRatio(column, isSentence) > 0.4),
  'spanning-sentences': ({ cells, grid }) =>
    countMatches(cells, ({ colSpan, text }) => colSpan > 1 && isSentence(text)) / getRowCount(grid),
  'starts-mid-sentence': ({ cells }) =>
    cells.some(({ text }) => /^\p{Lu}/u.test(text)) && getTextRatio(cells, (text) => /^\p{Ll}/u.test(text)),
  'multi-line-cells': ({ cells }) =>
    normalizeToLimit(cells.reduce((sum, { phrases }) => sum + phrases.length - 1, 0) / cells.length, 4),

  'blank-areas': ({ grid }) => getRatio(grid.cells, (cell) => countUnitCells(cell) > 1 && !isFilled(cell)),
  curves: ({ page, box, cells }) => normalizeToLimit(findCurves(page, box).length, cells.length / 4),
  'nearby-shapes': ({ page, box, cells }) =>
    normalizeToLimit(countNearbyShapes(page, box), Math.max(4, cells.length / 2)),
  bars: forPossibleFigure(({ page, box }) => hasBars(page, box)),
  axis: forPossibleFigure(({ page, box }) =>
    findAxisScales(
      page,
      expandBox(box, AXIS_SEARCH_DISTANCE_EM[0] * page.em, AXIS_SEARCH_DISTANCE_EM[1] * page.em),
    ).some((scale) => isVerticalAxis(scale, box, page.em)),
  ),
  caption: forPossibleFigure(
    ({ page, box }) =>
      ({ table: 1, figure: -1, none: 0 })[findNearbyCaptionKind(page.getRegionDelimiters(), box, page.em) ?? 'none'],
  ),
};

/** Decide whether a grid is a table, and not a list, a contents page, prose, a chart or a diagram. */
export const ALIGNED_TABLE_MODEL: Model<GridProfile> = { features: FEATURES, weights: alignedWeights };
export const RULED_TABLE_MODEL: Model<GridProfile> = { features: FEATURES, weights: ruledWeights };
