import { flattenFast, getAdjacentPairs, getLast, type NonEmptyArray } from '../../../collections/arrays.ts';
import { countMatches, getRatio, minBy } from '../../../collections/statistics.ts';
import type { Phrase } from '../../../model/layout.ts';
import { computeLogOdds, type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import { isIdeographic } from '../../../text/line-text.ts';
import { countWords, isDataNumber, isNumberOrPlaceholder, isTimePeriod } from '../../../text/patterns.ts';
import type { GridCell } from '../grid.ts';
import type { BodyLine } from '../rows/body-stats.ts';
import { getLineGapEm } from '../text-lines.ts';
import { MIN_BLANK_LINE_GAP_EM } from '../tolerances.ts';
import weights from '../weights/band-split.json' with { type: 'json' };

/** The text between two horizontal rules of a grid, and the rows that it would form without them. */
export interface Band {
  readonly rows: readonly NonEmptyArray<BodyLine>[];
  readonly cells: readonly GridCell[];
  readonly index: number;
  /** The numbers of bands and of printed lines in the whole grid. */
  readonly bandCount: number;
  readonly lineCount: number;
}

const GROUPED_NUMBER = /^[-−(]?\d{1,3}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?\)?$/;

/** In a narrow cell a long number wraps anywhere, and its lines look like separate numbers. */
const hasWrappedNumber = ({ phrases }: GridCell): boolean =>
  phrases.length > 1 && GROUPED_NUMBER.test(phrases.map(({ text }) => text).join(''));

const countNumbers = ({ phrases }: GridCell): number =>
  countMatches(phrases, ({ text }) => isDataNumber(text) && !isIdeographic(text));

/** Returns the fraction of the rows of `band` that have text in `cell`. */
const getFillRatio = ({ rows }: Band, cell: GridCell | undefined): number =>
  getRatio(rows, (row) => row.some((line) => line.cells.has(cell?.col ?? -1)));

/** Counts the rows of `band` with one line that has a label, and a text that satisfies `predicate` in most other cells. */
function countCompleteRows({ rows, cells }: Band, predicate: (phrase: Phrase) => boolean): number {
  const keyColumn = Math.min(...cells.map((cell) => cell.col));
  const isComplete = (line: BodyLine): boolean =>
    line.cells.has(keyColumn) &&
    countMatches(line.cells, ([col, phrase]) => col > keyColumn && predicate(phrase)) > (cells.length - 1) / 3;
  return countMatches(rows, (row) => row.some(isComplete));
}

const FEATURES: Features<Band> = {
  'row-count': ({ rows }) => normalizeToLimit(rows.length - 2, 4),
  'share-of-lines': ({ rows, lineCount }) => flattenFast(rows).length / lineCount,
  'few-bands': ({ bandCount }) => 1 / bandCount,
  'is-header': ({ index, bandCount, rows, lineCount }) =>
    index === 0 && bandCount > 1 && flattenFast(rows).length < lineCount / 2,
  'two-text-cells': ({ cells }) => cells.length === 2 && cells.every((cell) => countNumbers(cell) === 0),
  'labelled-rows': (band) =>
    getFillRatio(
      band,
      minBy(band.cells, (cell) => cell.col),
    ),
  'filled-cells': (band) => band.cells.reduce((sum, cell) => sum + getFillRatio(band, cell), 0) / band.cells.length,
  'stacked-numbers': ({ cells }) =>
    normalizeToLimit(
      countMatches(cells, (cell) => countNumbers(cell) > 1 && countNumbers(cell) > cell.phrases.length / 2),
      2,
    ),
  'single-numbers': ({ cells }) =>
    normalizeToLimit(
      countMatches(cells, (cell) => cell.phrases.length === 1 && countNumbers(cell) === 1),
      2,
    ),
  'single-texts': ({ cells }) => getRatio(cells, (cell) => cell.phrases.length === 1),
  'labelled-numbers': (band) =>
    normalizeToLimit(countCompleteRows(band, (phrase) => /\d/.test(phrase.text) && countWords(phrase.text) < 5) - 1, 2),
  'complete-rows': (band) => normalizeToLimit(countCompleteRows(band, () => true) - 1, 5),
  'column-count': ({ cells }) => normalizeToLimit(cells.length - 2, 4),
  'wrapped-rows': ({ rows }) => getRatio(rows, (row) => row.length > 1),
  'gaps-between-rows': ({ rows }) =>
    getRatio(
      getAdjacentPairs(rows),
      ([upper, [lower]]) => getLineGapEm(getLast(upper).line, lower.line) > MIN_BLANK_LINE_GAP_EM / 2,
    ),
};

export const BAND_SPLIT_MODEL: Model<Band> = { features: FEATURES, weights };

/** Returns true if `band` contains several rows, although no rule separates them. It does if each has a label and numbers. */
export const shouldSplitBand = (band: Band): boolean =>
  band.cells.length > 1 &&
  !band.cells.some(hasWrappedNumber) &&
  (countCompleteRows(band, ({ text }) => isNumberOrPlaceholder(text) && !isTimePeriod(text) && !isIdeographic(text)) ===
    band.rows.length ||
    computeLogOdds(BAND_SPLIT_MODEL, band) > 0);
