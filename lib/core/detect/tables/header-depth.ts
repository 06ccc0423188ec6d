import { flatMapFast, getAdjacentPairs, groupBy } from '../../collections/arrays.ts';
import { countMatches, getRatio } from '../../collections/statistics.ts';
import { type Box, getBoundingBox } from '../../geometry/box.ts';
import type { Colour } from '../../model/page-content.ts';
import { chooseBest, type Features, type Model, normalizeToLimit } from '../../scoring/model.ts';
import {
  countWords,
  endsInColon,
  isDataNumber,
  isNumberOrPlaceholder,
  isPlaceholder,
  POINT_UNITS,
} from '../../text/patterns.ts';
import { isWrappedLine } from '../../text/wrapping.ts';
import type { ColumnSpan } from './aligned/assign-columns.ts';
import { MIN_FULL_RULE_COVERAGE } from './horizontal-rules.ts';
import { MIN_INTERLEAVE_OVERLAP_EM } from './tolerances.ts';
import alignedWeights from './weights/aligned-header.json' with { type: 'json' };
import ruledWeights from './weights/ruled-header.json' with { type: 'json' };

/** The header is decided from this many rows at the top of a table. */
export const HEADER_SAMPLE_ROW_COUNT = 24;
/** In rows of a ruled table, or in lines of an unruled one. */
const MAX_HEADER_DEPTH = 12;

/** A range, a bound, a number with letters, a column number or a unit. Such numbers may be column headings. */
const HEADING_NUMBER = /\d\s*[-–]|[<>≤≥]|\+$|\p{L}|^\(\d{1,2}\)$|0{3}['’]?s|['’$]000\)?$/u;

const POINT_SUFFIX = new RegExp(`${POINT_UNITS}$`);

/** A row of a ruled table, or a line of an unruled one. */
export interface HeaderRow {
  readonly cells: readonly ColumnSpan[];
  /** The fraction of the table's width that rules above the line cover. */
  readonly ruleCoverageAbove?: number;
  /** True if a cell of an earlier row extends into it. */
  readonly isInRowSpan?: boolean;
  readonly background?: Colour | undefined;
}

interface RowProfile extends HeaderRow, Box {
  readonly isBold: boolean;
  /** Fractions of its cells: plain numbers, and texts with the same shape as the entries below them. */
  readonly dataRatio: number;
  readonly resemblance: number;
  /** The number of its cells that are no values but are in columns of values. */
  readonly nameCount: number;
}

/** One way to split `rows` into a header and a body. */
export interface HeaderOption {
  readonly rows: readonly RowProfile[];
  readonly columnCount: number;
  readonly header: readonly RowProfile[];
  /** The rows on either side of the split. */
  readonly last: RowProfile | undefined;
  readonly next: RowProfile | undefined;
}

const sumBy = (rows: readonly RowProfile[], measure: (row: RowProfile) => number | boolean): number =>
  rows.reduce((sum, row) => sum + Number(measure(row)), 0);
const hasFullRuleAbove = (row: RowProfile | undefined): boolean =>
  (row?.ruleCoverageAbove ?? 0) > MIN_FULL_RULE_COVERAGE;
const isLabelOnly = (row: RowProfile | undefined): boolean => row?.cells.length === 1 && row.cells[0]?.first === 0;
const getGapEm = (upper: RowProfile, lower: RowProfile): number =>
  (lower.top - upper.bottom) / (upper.cells[0]?.phrase.size ?? Infinity);

const hasOnlyRuleBelow = ({ rows, header, next }: HeaderOption): boolean =>
  header.length > 0 &&
  hasFullRuleAbove(next) &&
  !rows.slice(header.length + 1, header.length + 5).some(hasFullRuleAbove);

const FEATURES: Features<HeaderOption> = {
  'has-header': ({ last }) => last !== undefined,
  depth: ({ header }) => Math.max(0, header.length - 1),
  'no-body': ({ next }) => next === undefined,
  'banner-above-header': ({ header: [first, second], columnCount }) =>
    first?.cells[0]?.last === columnCount - 1 && first.cells.length === 1 && (second?.cells.length ?? 0) > 1,
  data: ({ header }) => sumBy(header, (row) => row.dataRatio),
  'resembles-body': ({ header }) => sumBy(header, (row) => row.resemblance),
  'names-value-columns': ({ header }) => sumBy(header, (row) => normalizeToLimit(row.nameCount, 2)),
  'named-columns': ({ header, columnCount }) =>
    new Set(flatMapFast(header, (row) => row.cells).map((cell) => cell.first || -1)).size / columnCount,
  sentences: ({ header }) =>
    sumBy(header, (row) =>
      row.cells.some(({ phrase }) => countWords(phrase.text) > 8 || /\p{Ll}{4}\.$/u.test(phrase.text)),
    ),
  'labelled-values': ({ header }) =>
    sumBy(
      header,
      ({ cells: [label, value], isBold }) =>
        !!label && !!value && (endsInColon(label.phrase.text) || (label.phrase.bold && !isBold)),
    ),
  'text-above-data': ({ header, next, columnCount }) =>
    header.length > 0 &&
    (next?.dataRatio ?? 0) > 0 &&
    header.every((row) => row.dataRatio === 0) &&
    (header.at(-1)?.cells.length ?? 0) > columnCount / 2,
  'empty-corner': ({ header }) => header.length > 0 && header.every(({ cells }) => cells[0]?.first !== 0),
  'ends-in-subheading': ({ last, columnCount }) => isLabelOnly(last) && columnCount > 1,
  'ends-in-lone-text': ({ last, columnCount }) =>
    last?.cells.length === 1 && columnCount > 1 && !/^\(.*\)$/.test(last.cells[0]?.phrase.text ?? ''),
  'ends-in-group': ({ last, next }) =>
    next?.dataRatio === 0 &&
    !!last?.cells.some(
      (parent) =>
        countMatches(next?.cells ?? [], (cell) => cell.first >= parent.first && cell.first <= parent.last) > 1,
    ),
  'cuts-row-span': ({ next }) => next?.isInRowSpan ?? false,
  'cuts-wrapped-text': ({ last, next }) =>
    !!last?.cells.some((upper) =>
      next?.cells.some(
        (lower) => lower.first === upper.first && upper.first > 0 && isWrappedLine(upper.phrase, lower.phrase),
      ),
    ),
  'cuts-interleaved-lines': ({ last, next }) => !!last && !!next && getGapEm(last, next) < -MIN_INTERLEAVE_OVERLAP_EM,
  'body-starts-with-label': ({ last, next }) => !!last && next?.cells[0]?.first === 0,
  'body-starts-with-data': ({ last, next }) => (last && next?.dataRatio) ?? 0,
  'rule-below': ({ last, next }) => (last && next?.ruleCoverageAbove) ?? 0,
  'only-rule-below': hasOnlyRuleBelow,
  'numbers-above-only-rule': (option) => (hasOnlyRuleBelow(option) && option.last?.dataRatio) || 0,
  'inner-full-rules': ({ header }) => sumBy(header.slice(1), hasFullRuleAbove),
  'unruled-among-ruled': ({ rows, last, next }) =>
    !!last && !next?.ruleCoverageAbove && getRatio(rows, hasFullRuleAbove),
  'bold-above-plain': ({ last, next }) => !!last?.isBold && next?.isBold === false,
  'bold-continues': ({ last, next }) => !!last?.isBold && !!next?.isBold && !isLabelOnly(next),
  'plain-below-bold': ({ header }) => !!header[0]?.isBold && sumBy(header, (row) => !row.isBold),
  'background-changes': ({ rows, header, last, next }) =>
    last?.background !== undefined &&
    last.background !== next?.background &&
    last.background !== rows[header.length + 1]?.background,
  'gap-below': ({ last, next }) => (last && next ? normalizeToLimit(getGapEm(last, next), 1.5) : 0),
  'inner-gaps': ({ header }) =>
    getAdjacentPairs(header).reduce((sum, pair) => sum + normalizeToLimit(getGapEm(...pair), 1.5), 0),
};

export const ALIGNED_HEADER_MODEL: Model<HeaderOption> = { features: FEATURES, weights: alignedWeights };
export const RULED_HEADER_MODEL: Model<HeaderOption> = { features: FEATURES, weights: ruledWeights };

/** Returns how many of `rows`, from the top of a table, are its header. */
export function findHeaderDepth(model: Model<HeaderOption>, rows: readonly HeaderRow[], columnCount: number): number {
  if (rows.length > 1 && rows.every(isLabelledValue)) return 0;
  const profiles = computeRowProfiles(rows);
  const firstDataIndex = profiles.findIndex((row) => row.dataRatio > 0.5);
  const maxDepth = Math.min(MAX_HEADER_DEPTH, firstDataIndex < 0 ? rows.length : firstDataIndex + 1);
  const options = Array.from({ length: maxDepth + 1 }, (_, depth) => ({
    rows: profiles,
    columnCount,
    header: profiles.slice(0, depth),
    last: profiles[depth - 1],
    next: profiles[depth],
  }));
  return chooseBest(model, options)?.header.length ?? 0;
}

/** Returns true if the row is a label that ends with a colon, and a value that does not. A list of such rows has no header. */
const isLabelledValue = ({ cells }: HeaderRow): boolean =>
  cells.length > 1 && cells.every(({ phrase }, index) => phrase.text.endsWith(':') === (index === 0));

/** Reduces a number or code to its pattern of digits and punctuation. Other text stands for itself. */
const toShape = (text: string): string => text.replace(/\d+(?:[,.]\d+)*/g, '0');

function computeRowProfiles(rows: readonly HeaderRow[]): RowProfile[] {
  const columns = new Map(
    [
      ...groupBy(
        flatMapFast(rows.slice(1), (row) => row.cells),
        (cell) => cell.first,
      ),
    ].map(([col, cells]) => {
      const texts = cells.map(({ phrase }) => phrase.text);
      return [
        col,
        {
          shapes: groupBy(texts, toShape),
          count: texts.length,
          hasValues: getRatio(texts, isNumberOrPlaceholder) >= 0.5,
        },
      ];
    }),
  );
  return rows.map((row, index) => {
    const { cells } = row;
    const isData = ({ first, phrase: { text } }: ColumnSpan): boolean =>
      isDataNumber(text) && (first === 0 || !HEADING_NUMBER.test(text.replace(POINT_SUFFIX, '')));
    const resemblesColumn = ({ first, phrase }: ColumnSpan): boolean => {
      const column = columns.get(first);
      const otherCount = (column?.shapes.get(toShape(phrase.text))?.length ?? 0) - Math.sign(index);
      return (
        otherCount > 0 &&
        otherCount > 0.25 * (column?.count ?? 0) &&
        !(first > 0 && /^(?:19|20)\d\d$/.test(phrase.text))
      );
    };
    const valueCount = countMatches(cells, ({ first }) => first > 0);
    return {
      ...row,
      ...getBoundingBox(cells.map(({ phrase }) => phrase)),
      isBold: cells.every(({ phrase }) => phrase.bold),
      dataRatio: Math.min(1, countMatches(cells, isData) / Math.max(1, valueCount)),
      resemblance: getRatio(cells, resemblesColumn),
      nameCount: countMatches(
        cells,
        (cell) =>
          cell.first > 0 &&
          !!columns.get(cell.first)?.hasValues &&
          !isData(cell) &&
          !isPlaceholder(cell.phrase.text) &&
          !resemblesColumn(cell),
      ),
    };
  });
}
