import { getAdjacentPairs } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import { computeLogOdds, type Feature, type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import {
  endsInColon,
  isDataNumber,
  isListMarker,
  isNumberOrPlaceholder,
  isNumericText,
  isTimePeriod,
  startsNote,
} from '../../../text/patterns.ts';
import { countDataNumbers, getLineGapEm, isBoldLine, type TextLine } from '../text-lines.ts';
import { FONT_SIZE_TOLERANCE_PT, MIN_BLANK_LINE_GAP_EM } from '../tolerances.ts';
import weights from '../weights/body-row.json' with { type: 'json' };
import {
  addLine,
  countAlignedPhrases,
  findOverlappingColumns,
  getLine,
  getOverhangEm,
  getStubColumn,
  hasFullRuleBelow,
  isCaptionLine,
  isCrossingColumns,
  isProse,
  isRunningHeader,
  measureHeaderLikeness,
  mergeInterleavedPhrases,
  type Region,
  sharesVerticalBorder,
  startsNextTable,
} from './region.ts';

/** No table has a larger vertical gap. */
export const MAX_GAP_EM = 5;
/** Growth ends after this many lines that are prose or are refused as rows. */
const MAX_MISMATCH_COUNT = 3;

/** The step from the outermost row of `region` to `line`, which may be its next row. */
export interface BodyStep {
  readonly region: Region;
  readonly seed: TextLine;
  readonly line: TextLine;
  /** The outermost row and `line`, from top to bottom, and the lines between them. */
  readonly upper: TextLine;
  readonly lower: TextLine;
  readonly skipped: readonly TextLine[];
  /** The largest gap within the step, and the largest between the rows so far. */
  readonly gapEm: number;
  readonly usualGapEm: number | undefined;
  /** The number of full-width rules within the step, and their mean number between the rows so far. */
  readonly ruleCount: number;
  readonly usualRuleCount: number;
  /** The number of texts of `line` that are aligned with a column. */
  readonly alignedCount: number;
}

/** Makes a feature of the number of skipped lines that satisfy `predicate`. */
const forSkipped =
  (predicate: (line: TextLine, step: BodyStep) => boolean | number): Feature<BodyStep> =>
  (step) =>
    Math.min(
      2,
      step.skipped.reduce((sum, line) => sum + Number(predicate(line, step)), 0),
    );

const hasNumericColumns = ({ columns }: Region): boolean =>
  columns.some((column, index) => index > 0 && column.numberCount > 0);

const hasPeriodHeadings = (line: TextLine, { region }: BodyStep): boolean =>
  countMatches(line.cellTexts, ({ text }) => isTimePeriod(text)) > 1 &&
  countDataNumbers(line) === 0 &&
  measureHeaderLikeness(region, line) > 0;

const FEATURES: Features<BodyStep> = {
  'aligned-ratio': ({ alignedCount, line }) => alignedCount / line.cellTexts.length,
  'all-aligned': ({ alignedCount, line }) =>
    alignedCount === line.cellTexts.length && normalizeToLimit(alignedCount - 1, 3),
  'within-columns': ({ region, line }) =>
    line.cellTexts.every((phrase) => findOverlappingColumns(region.columns, phrase).length === 1),
  'column-coverage': ({ alignedCount, region }) => normalizeToLimit(alignedCount, region.columns.length),
  'numbers-in-columns': ({ region, line }) =>
    normalizeToLimit(
      countMatches(
        line.cellTexts,
        (phrase) =>
          isDataNumber(phrase.text) &&
          findOverlappingColumns(region.columns, phrase).some((column) => column.numberCount > 0),
      ),
      2,
    ),
  'no-numbers': ({ region, line }) =>
    hasNumericColumns(region) && !line.cellTexts.some(({ text }) => isNumberOrPlaceholder(text)),
  'crosses-columns': ({ region, line }) =>
    normalizeToLimit(
      countMatches(line.cellTexts, (phrase) => isCrossingColumns(region, phrase)),
      2,
    ),
  'shares-columns': ({ region, line }) =>
    normalizeToLimit(
      countMatches(getAdjacentPairs(line.cellTexts), ([a, b]) =>
        region.columns.some((column) => column.left < a.right && column.right > b.left),
      ),
      2,
    ),
  overhang: ({ region, line }) => normalizeToLimit(getOverhangEm(region, line), 6),
  prose: ({ region, line }) => isProse(region, line),
  'list-item': ({ line: { cellTexts } }) =>
    cellTexts.length === 2 &&
    isListMarker(cellTexts[0].text) &&
    !cellTexts.some(({ text }) => isNumericText(text) && text.length > 3),
  'running-header': ({ line }) => isRunningHeader(line),
  'colon-labels-differ': ({ line, seed }) =>
    line.cellTexts.some(({ text }) => endsInColon(text)) !== seed.cellTexts.some(({ text }) => endsInColon(text)),
  'font-size-differs': ({ line, seed }) => Math.abs(line.size - seed.size) > FONT_SIZE_TOLERANCE_PT,
  'lower-is-header': ({ region, lower, gapEm, ruleCount }) =>
    measureHeaderLikeness(region, lower) * (gapEm > MIN_BLANK_LINE_GAP_EM || ruleCount > 0 ? 1 : 0.5),
  'lower-turns-bold': ({ upper, lower }) => isBoldLine(lower) && !isBoldLine(upper) && countDataNumbers(lower) === 0,
  'lone-number': ({ line, gapEm }) => line.cellTexts.length === 1 && normalizeToLimit(gapEm + 0.5, 1.5),
  'first-gap': ({ gapEm, usualGapEm }) => usualGapEm === undefined && normalizeToLimit(gapEm, 3),
  'blank-line': ({ gapEm }) => gapEm > MIN_BLANK_LINE_GAP_EM,
  'unusual-gap': ({ gapEm, usualGapEm = gapEm }) => normalizeToLimit(gapEm - usualGapEm, 1.5),
  'gap-without-numbers': ({ gapEm, usualGapEm = 0, line }) =>
    countDataNumbers(line) === 0 && normalizeToLimit(gapEm - usualGapEm, 1),
  'rule-in-blank-line': ({ ruleCount, usualRuleCount, gapEm }) =>
    gapEm > MIN_BLANK_LINE_GAP_EM && Math.max(0, Math.min(2, ruleCount) - usualRuleCount),
  'ruled-like-other-rows': ({ ruleCount, usualRuleCount }) => (ruleCount > 0 ? 1 : -1) * Math.min(1, usualRuleCount),
  'shares-vertical-border': ({ region, upper, lower }) => sharesVerticalBorder(region, upper, lower),
  'skips-lines': forSkipped(() => 0.5),
  'skips-row': forSkipped((line) => line.cellTexts.length > 1),
  'skips-bold-row': forSkipped((line, { seed }) => line.cellTexts.length > 1 && isBoldLine(line) && !isBoldLine(seed)),
  'skips-header': forSkipped((line, { region }) => measureHeaderLikeness(region, line)),
  'skips-periods': forSkipped(hasPeriodHeadings),
  'lower-has-periods': (step) => hasPeriodHeadings(step.lower, step),
  'skips-prose': forSkipped((line, { region }) => isProse(region, line)),
  'skips-note': forSkipped((line) => startsNote(line.cellTexts[0].text)),
  'skips-larger-font': forSkipped((line, { seed }) => line.size > seed.size + FONT_SIZE_TOLERANCE_PT),
};

/** Decides whether a line is one more row of a region. */
export const BODY_ROW_MODEL: Model<BodyStep> = { features: FEATURES, weights };

/** Adds rows to `region`, from line `seedIndex` downwards or upwards. Returns the index of the outermost. */
export function growBody(region: Region, seedIndex: number, direction: 1 | -1): number {
  const { lines } = region;
  const seed = getLine(region, seedIndex);
  let outerIndex = seedIndex;
  let usualGapEm: number | undefined;
  let [gapEm, ruleCount, mismatchCount, stepCount, totalRuleCount] = [0, 0, 0, 0, 0];
  for (let index = seedIndex + direction; lines[index] && !region.reservedIndexes.has(index); index += direction) {
    const line = mergeInterleavedPhrases(lines, index);
    gapEm = Math.max(gapEm, getLineGapEm(getLine(region, index - direction), line));
    if (gapEm > MAX_GAP_EM || mismatchCount > MAX_MISMATCH_COUNT || isCaptionLine(line)) break;
    // Above the rows, `findTopLine` decides what belongs to the header.
    if (direction < 0 && measureHeaderLikeness(region, line) > 0.5) break;
    ruleCount += Number(hasFullRuleBelow(region, Math.min(index, index - direction)));
    if (direction > 0 && stepCount > 0 && startsNextTable(region, index)) break;
    if (line.cellTexts.length === 1 && (countDataNumbers(line) === 0 || line.left < getStubColumn(region).right)) {
      mismatchCount += Number(isProse(region, line));
      continue;
    }
    const [upperIndex, lowerIndex] = direction > 0 ? [outerIndex, index] : [index, outerIndex];
    const step: BodyStep = {
      region,
      seed,
      line,
      upper: getLine(region, upperIndex),
      lower: getLine(region, lowerIndex),
      skipped: lines.slice(upperIndex + 1, lowerIndex),
      gapEm,
      usualGapEm,
      ruleCount,
      usualRuleCount: totalRuleCount / (stepCount || 1),
      alignedCount: countAlignedPhrases(region, line),
    };
    if (computeLogOdds(BODY_ROW_MODEL, step) <= 0) {
      mismatchCount++;
      continue;
    }
    addLine(region, line);
    usualGapEm = Math.max(usualGapEm ?? 0, gapEm);
    [outerIndex, stepCount, totalRuleCount] = [index, stepCount + 1, totalRuleCount + ruleCount];
    [gapEm, ruleCount, mismatchCount] = [0, 0, 0];
  }
  return outerIndex;
}
