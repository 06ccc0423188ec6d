import { flatMapFast, getAdjacentPairs } from '../../../collections/arrays.ts';
import { countMatches, getRatio } from '../../../collections/statistics.ts';
import { type Box, contains, expandBox, getBoundingBox, getOverlapX, getWidth } from '../../../geometry/box.ts';
import { getLeftStrip, getStripAbove, getStripBelow, isOnSameLine } from '../../../geometry/neighbours.ts';
import { findRulesInRange } from '../../../geometry/rules.ts';
import { findTags } from '../../../layout/tags.ts';
import type { Phrase } from '../../../model/layout.ts';
import { type Feature, type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import { isDataNumber, isListMarker, startsMidSentence } from '../../../text/patterns.ts';
import { countUnitCells, findFirstTrack, findLastTrack, getCellBox, getColumnCount } from '../grid.ts';
import { findPhrasesInArea } from '../page-index.ts';
import { buildTextLines, type TextLine } from '../text-lines.ts';
import { MIN_BLANK_LINE_GAP_EM } from '../tolerances.ts';
import alignedWeights from '../weights/aligned-structure.json' with { type: 'json' };
import ruledWeights from '../weights/ruled-structure.json' with { type: 'json' };
import { type GridProfile, isNumericColumn, isSentence, type ProfiledCell } from './grid-profile.ts';

/** How far above and below a grid, and beside it, text that it may have left out is looked for. */
const VERTICAL_SEARCH_DISTANCE_EM = 3.5;
const HORIZONTAL_SEARCH_DISTANCE_EM = 30;

const STRAY_SYMBOL = /^[\p{Sc}%()\s]+$/u;

/** Makes a feature of the cells that satisfy `predicate`. One such cell counts, and it saturates at a tenth of all. */
const forCells =
  (predicate: (cell: ProfiledCell, profile: GridProfile) => boolean): Feature<GridProfile> =>
  (profile) =>
    Math.sqrt(
      normalizeToLimit(
        countMatches(profile.cells, (cell) => predicate(cell, profile)),
        profile.cells.length / 10,
      ),
    );

function hasSeveralTextsOnLine({ phrases }: ProfiledCell): boolean {
  return getAdjacentPairs(phrases).some(
    ([a, b]) =>
      isOnSameLine(a, b) &&
      Math.max(b.left - a.right, a.left - b.right) > a.size &&
      Math.min(a.text.length, b.text.length) > 2 &&
      !isListMarker(a.text) &&
      !startsMidSentence(b.text),
  );
}

const getCellBaseline = ({ phrases }: ProfiledCell): number => phrases[0]?.baseline ?? 0;

function hasSeveralNumbers({ phrases }: ProfiledCell): boolean {
  const words = flatMapFast(phrases, (phrase) => phrase.words).filter(({ text }) => !STRAY_SYMBOL.test(text));
  const numberCount =
    words.length > 1 ? countMatches(words, ({ text }) => /^[-−($]*\d[\d.,]*\d[)%]*$|^[—–]$/.test(text)) : 0;
  return (
    numberCount > 1 &&
    numberCount > words.length / 2 &&
    !/^\S{1,4}(?: \d{3})+(?:[.,]\d+)?\D*$/.test(phrases.length === 1 ? (phrases[0] as Phrase).text : '')
  );
}

/** Returns the fraction of the body rows that are on the same line as text beside the grid that satisfies `predicate`. */
function measureTextBeside(
  { page, box, rows, em }: GridProfile,
  side: Box,
  predicate: (text: string) => boolean,
): number {
  const phrases = findPhrasesInArea(page.queryPhrases, side).filter(
    (phrase) => predicate(phrase.text) && getOverlapX(phrase, box) < 0,
  );
  const baselines = new Set(phrases.map(({ baseline }) => Math.round((2 * baseline) / em)));
  return getRatio(rows, (row) =>
    row.some(({ phrases }) => phrases.some(({ baseline }) => baselines.has(Math.round((2 * baseline) / em)))),
  );
}

/** Returns the largest fraction of the columns that a line in `area` fills with texts that satisfy `predicate`. */
function measureAdjacentRow({ page, grid }: GridProfile, area: Box, predicate: (text: string) => boolean): number {
  const countColumns = ({ cellTexts }: TextLine): number =>
    new Set(
      cellTexts
        .filter(
          (phrase) =>
            predicate(phrase.text) &&
            findFirstTrack(grid.columnEdges, phrase) === findLastTrack(grid.columnEdges, phrase),
        )
        .map((phrase) => findFirstTrack(grid.columnEdges, phrase))
        .filter(Boolean),
    ).size;
  return (
    Math.max(0, ...buildTextLines(findPhrasesInArea(page.queryPhrases, area)).map(countColumns)) /
    Math.max(1, getColumnCount(grid) - 1)
  );
}

/** Returns the fraction of the cells of `tag` whose text has the same bounds as that of a cell of the grid. */
function measureTagAgreement({ tag, cells }: GridProfile): number {
  const toKey = ({ left, top, bottom }: Box): string =>
    [left, top, bottom].map((value) => Math.round(value / 2)).join();
  const keys = new Set(cells.map(({ phrases }) => toKey(getBoundingBox(phrases))));
  const boxes = findTags(tag?.children ?? [], ({ role }) => role === 'TD' || role === 'TH').flatMap(
    ({ box }) => box ?? [],
  );
  return countMatches(boxes, (box) => keys.has(toKey(box))) / Math.max(boxes.length, cells.length);
}

/** Returns true if the longest horizontal border at the grid ends well inside or far outside of it. */
function differsFromRuleWidth({ page, box, em }: GridProfile): boolean {
  const rules = findRulesInRange(page.borders.horizontal, box.top - em, box.bottom + em).filter(
    (rule) => getOverlapX(rule, box) > getWidth(box) / 3,
  );
  const extent = getBoundingBox(rules);
  return rules.length > 1 && (extent.left > box.left + 2 * em || extent.right < box.right - 2 * em);
}

const FEATURES: Features<GridProfile> = {
  'fill-ratio': ({ fillRatio }) => fillRatio,
  'row-count': ({ rows }) => normalizeToLimit(Math.log1p(rows.length), 3),
  'no-header': ({ header }) => header.length === 0,
  'no-body': ({ rows }) => rows.length === 0,
  'single-column': ({ columns }) => columns.length === 1,
  'unnamed-columns': ({ header, columns }) =>
    header.length > 0 &&
    normalizeToLimit(
      countMatches(
        columns.keys(),
        (col) => col > 0 && !header.some((cell) => cell.col <= col && col < cell.col + cell.colSpan),
      ),
      2,
    ),
  'sparse-columns': ({ columns, rows }) =>
    normalizeToLimit(
      countMatches(columns, (column) => column.length < rows.length / 4),
      2,
    ),
  'numeric-columns': ({ columns }) => getRatio(columns, isNumericColumn),
  'drawn-column-rules': ({ drawnEdgeRatio }) => drawnEdgeRatio,
  'ruled-rows': ({ grid }) => grid.ruling === 'grid' || grid.ruling === 'rows',
  'tag-agreement': (profile) => profile.tag !== undefined && measureTagAgreement(profile) - 0.5,

  'several-numbers': forCells(hasSeveralNumbers),
  'several-texts': forCells(hasSeveralTextsOnLine),
  'stray-symbols': forCells(({ text, row }, { grid }) => row >= grid.headerRows && STRAY_SYMBOL.test(text)),
  'spanning-body-cells': forCells(
    ({ colSpan, row, col }, { grid }) =>
      colSpan > 1 && row >= grid.headerRows && (col > 0 || colSpan < getColumnCount(grid)),
  ),
  'spanning-values': forCells(
    (cell, { grid }) => cell.isValue && countUnitCells(cell) > 1 && cell.row >= grid.headerRows,
  ),
  'spanning-sentences': forCells(({ colSpan, text }) => colSpan > 1 && isSentence(text)),
  'overflowing-cells': forCells(
    (cell, { grid, em }) => !contains(getCellBox(grid, cell), getBoundingBox(cell.phrases), em / 2),
  ),
  'multi-line-cells': forCells(({ phrases }) => phrases.length > 1),
  'gaps-in-cells': forCells(({ phrases }) =>
    getAdjacentPairs(phrases).some(([a, b]) => b.top - a.bottom > MIN_BLANK_LINE_GAP_EM * a.size),
  ),
  'starts-mid-sentence': forCells(
    ({ text, col, row }, { grid, columns }) =>
      row > grid.headerRows && /^\p{Ll}/u.test(text) && !/^\p{Ll}/u.test(columns[col]?.[0]?.text ?? ''),
  ),
  'words-among-numbers': ({ columns }) =>
    getRatio(
      flatMapFast(columns.slice(1).filter(isNumericColumn), (column) => column),
      ({ isValue }) => !isValue,
    ) ** 0.5,
  'rows-without-label': ({ rows }) => getRatio(rows, (row) => row[0]?.col !== 0 && row.length === 1),

  'labels-left-out': (profile) =>
    isNumericColumn(profile.columns[0]) &&
    measureTextBeside(profile, getLeftStrip(profile.box, HORIZONTAL_SEARCH_DISTANCE_EM * profile.em), () => true),
  'text-left-out': (profile) =>
    measureTextBeside(
      profile,
      expandBox(profile.box, HORIZONTAL_SEARCH_DISTANCE_EM * profile.em, 0),
      (text) => !isSentence(text),
    ),
  'header-left-out': (profile) =>
    measureAdjacentRow(
      profile,
      getStripAbove(profile.box, VERTICAL_SEARCH_DISTANCE_EM * profile.em),
      (text) => !isDataNumber(text),
    ),
  'headings-directly-above': ({ page, box, em, columns }) =>
    columns.length > 3 &&
    buildTextLines(findPhrasesInArea(page.queryPhrases, getStripAbove(box, 1.5 * em))).some(
      ({ cellTexts }) => cellTexts.length > Math.max(2, columns.length / 3),
    ),
  'rows-left-out-above': (profile) =>
    measureAdjacentRow(profile, getStripAbove(profile.box, VERTICAL_SEARCH_DISTANCE_EM * profile.em), isDataNumber),
  'rows-left-out-below': (profile) =>
    measureAdjacentRow(
      profile,
      getStripBelow(profile.box, VERTICAL_SEARCH_DISTANCE_EM * profile.em),
      (text) => profile.rows.length === 0 || isDataNumber(text),
    ),
  'exceeds-frame': ({ page, box, em }) => {
    const frame = getBoundingBox(page.queryVerticalRules(expandBox(box, -em, -1)));
    return frame.top < frame.bottom && Number(frame.top > box.top + em) + Number(frame.bottom < box.bottom - em);
  },
  'misaligned-baselines': ({ rows, em }) =>
    getRatio(rows, (row) =>
      getAdjacentPairs(row).some(
        (pair) =>
          pair.every(({ phrases, rowSpan }) => phrases.length === 1 && rowSpan === 1) &&
          Math.abs(getCellBaseline(pair[0]) - getCellBaseline(pair[1])) > em / 10,
      ),
    ),
  'exceeds-rules': differsFromRuleWidth,
};

/** Estimate whether a grid has the right extent, columns and rows, given that there is a table at its position. */
export const ALIGNED_STRUCTURE_MODEL: Model<GridProfile> = { features: FEATURES, weights: alignedWeights };
export const RULED_STRUCTURE_MODEL: Model<GridProfile> = { features: FEATURES, weights: ruledWeights };
