import { getCentreX, getOverlapX, getWidth } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { chooseBest, type Feature, type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import { extractUnit, isTimePeriod, startsNote } from '../../../text/patterns.ts';
import { isWrappedLine } from '../../../text/wrapping.ts';
import { findRulesBetween } from '../horizontal-rules.ts';
import { countDataNumbers, getLineGapEm, isBoldLine, type TextLine } from '../text-lines.ts';
import { FONT_SIZE_TOLERANCE_PT, MIN_BLANK_LINE_GAP_EM, MIN_INTERLEAVE_OVERLAP_EM } from '../tolerances.ts';
import bottomWeights from '../weights/bottom-line.json' with { type: 'json' };
import topWeights from '../weights/top-line.json' with { type: 'json' };
import { MAX_GAP_EM } from './grow-body.ts';
import {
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

/** A table extends by at most this many lines beyond its outermost rows. */
const MAX_OUTER_LINE_COUNT = 14;
/** Two header rows with generous cell padding are at most this far apart. */
const MAX_HEADER_LINE_GAP_EM = 1.5;

/** A line above the first row of a region or below its last. */
interface OuterLine {
  readonly region: Region;
  readonly line: TextLine;
  /** The adjacent line towards the rows. */
  readonly inner: TextLine;
  readonly gapEm: number;
  /** True if a full-width rule lies between `line` and `inner`. */
  readonly isRuledOff: boolean;
  /** Its texts that are right of the stub column. */
  readonly columnTexts: readonly Phrase[];
  /** True if a line between it and the rows, or the outermost row, names several columns. */
  readonly isBeyondHeader: boolean;
  /** From 0 to 1: how clearly it names numeric columns, together with the lines that it is interleaved with. */
  readonly headerLikeness: number;
}

/** One choice of where a table ends: it contains `included`, from the rows outwards, but not `excluded`. */
export interface EdgeOption {
  readonly region: Region;
  /** The index of the table's outermost line. */
  readonly index: number;
  readonly included: readonly OuterLine[];
  readonly excluded: OuterLine | undefined;
  /** True if a full-width rule lies directly outside the outermost line. */
  readonly endsAtRule: boolean;
}

type LineFeature = Feature<OuterLine>;

/** Makes a feature of the sum of `feature` over the included lines. */
const forIncluded =
  (feature: LineFeature): Feature<EdgeOption> =>
  ({ included }) =>
    included.reduce((sum, line) => sum + Number(feature(line)), 0);

/** Makes a feature of the outermost included line. */
const forOutermost =
  (feature: LineFeature): Feature<EdgeOption> =>
  ({ included }) =>
    included.length > 0 && feature(included.at(-1) as OuterLine);

const isLabel = ({ columnTexts }: OuterLine): boolean => columnTexts.length === 0;
const isLoneHeading = ({ line, columnTexts }: OuterLine): boolean =>
  line.cellTexts.length === 1 && columnTexts.length === 1;

const isUnitLine = ({ line: { cellTexts } }: OuterLine): boolean =>
  cellTexts.length === 1 && extractUnit(cellTexts[0].text) !== undefined;

/** Returns true if a rule below the line covers its first column heading, but not the stub column. */
function isUnderlined({ region, line, inner, columnTexts: [text] }: OuterLine): boolean {
  const rules = findRulesBetween(region.page.borders.horizontal, line, inner);
  return (
    !!text &&
    rules.some(
      (rule) =>
        getOverlapX(rule, text) > getWidth(text) / 2 && rule.left > getCentreX({ ...line, ...getStubColumn(region) }),
    )
  );
}

const COMMON_FEATURES: Features<EdgeOption> = {
  lines: forIncluded(({ gapEm }) => gapEm > -MIN_INTERLEAVE_OVERLAP_EM),
  gaps: forIncluded(({ gapEm }) => normalizeToLimit(gapEm, 2)),
  overhang: forIncluded(({ region, line }) => normalizeToLimit(getOverhangEm(region, line) - 1, 5)),
  'crosses-from-stub': forIncluded(
    ({ region, line, columnTexts }) =>
      !columnTexts.includes(line.cellTexts[0]) && isCrossingColumns(region, line.cellTexts[0]),
  ),
  'larger-font': forIncluded(({ line, inner }) => line.size > inner.size + FONT_SIZE_TOLERANCE_PT),
  'ends-at-gap': ({ excluded }) => normalizeToLimit(excluded?.gapEm ?? Infinity, 1.2),
};

const TOP_FEATURES: Features<EdgeOption> = {
  ...COMMON_FEATURES,
  'names-numeric-columns': ({ included }) =>
    Math.max(0, ...included.map(({ headerLikeness, isBeyondHeader }) => (isBeyondHeader ? 0 : headerLikeness))),
  'many-headings': forIncluded(({ columnTexts }) => normalizeToLimit(columnTexts.length - 1, 2)),
  periods: forIncluded(({ columnTexts }) => columnTexts.some(({ text }) => isTimePeriod(text))),
  data: forIncluded(({ line }) => normalizeToLimit(countDataNumbers(line), 2)),
  underlined: forIncluded(isUnderlined),
  'lone-heading': forIncluded((outer) => isLoneHeading(outer) && outer.headerLikeness === 0),
  'centred-on-page': forIncluded(
    ({ line, region }) => line.cellTexts.length === 1 && Math.abs(getCentreX(line) - region.page.width / 2) < line.size,
  ),
  'far-apart-texts': forIncluded(
    ({ line, region }) =>
      line.cellTexts.length <= 3 &&
      line.cellTexts.length < region.columns.length - 1 &&
      line.left < getStubColumn(region).right &&
      line.right > (region.columns.at(-1)?.left ?? 0),
  ),
  'inside-top-rule': ({ endsAtRule, included }) => endsAtRule && included.length > 0,
  unit: forIncluded(isUnitLine),
  'beyond-header': forIncluded(({ isBeyondHeader }) => isBeyondHeader),
  'gap-beyond-header': forIncluded(({ isBeyondHeader, gapEm }) => isBeyondHeader && normalizeToLimit(gapEm, 1.5)),
  'stub-text-beyond-header': forIncluded(
    ({ isBeyondHeader, line, columnTexts }) => isBeyondHeader && columnTexts.length < line.cellTexts.length,
  ),
  'weight-differs-beyond-header': forIncluded(
    ({ isBeyondHeader, line, inner }) => isBeyondHeader && isBoldLine(line) !== isBoldLine(inner),
  ),
  'shares-vertical-border': forIncluded(({ region, line, inner }) => sharesVerticalBorder(region, line, inner)),
  'starts-with-label': forOutermost(isLabel),
  'starts-with-wrapped-label': forOutermost(
    (outer) =>
      isLabel(outer) &&
      outer.gapEm < MIN_BLANK_LINE_GAP_EM &&
      isWrappedLine(outer.line.cellTexts[0], outer.inner.cellTexts[0]),
  ),
};

const BOTTOM_FEATURES: Features<EdgeOption> = {
  ...COMMON_FEATURES,
  'ends-at-rule': ({ endsAtRule }) => endsAtRule,
  labels: forIncluded(isLabel),
  'hugs-previous': forIncluded(({ gapEm }) => gapEm < MIN_BLANK_LINE_GAP_EM),
  'beyond-rule': forIncluded(({ isRuledOff }) => isRuledOff),
  note: forIncluded(({ line }) => startsNote(line.cellTexts[0].text)),
  'smaller-font': forIncluded(({ line, inner }) => line.size < inner.size - FONT_SIZE_TOLERANCE_PT),
  header: forIncluded(({ region, line }) => measureHeaderLikeness(region, line)),
  'continues-text': forIncluded(
    ({
      region,
      line: {
        cellTexts: [text],
      },
    }) =>
      findOverlappingColumns(region.columns, text).some((column) =>
        isWrappedLine(column.lastPhrase, text, column.right - column.left),
      ),
  ),
  'shares-vertical-border': forIncluded(({ region, line, inner }) => sharesVerticalBorder(region, inner, line)),
};

export const TOP_LINE_MODEL: Model<EdgeOption> = { features: TOP_FEATURES, weights: topWeights };
export const BOTTOM_LINE_MODEL: Model<EdgeOption> = { features: BOTTOM_FEATURES, weights: bottomWeights };

/** Returns the index of the first line of the table whose first row is line `firstIndex`: its header, but not its title. */
export const findTopLine = (region: Region, firstIndex: number): number =>
  chooseBest(TOP_LINE_MODEL, listOptions(region, firstIndex, -1))?.index ?? firstIndex;

/** Returns the index of the last line into which the row at `lastIndex` wraps. */
export const findBottomLine = (region: Region, lastIndex: number): number =>
  chooseBest(BOTTOM_LINE_MODEL, listOptions(region, lastIndex, 1))?.index ?? lastIndex;

/** Returns true for a lone text in a larger font, after a blank line. No row wraps into such a line. */
const isHeadingBelowRow = ({ line, inner, gapEm }: OuterLine): boolean =>
  line.cellTexts.length === 1 && line.size > inner.size + FONT_SIZE_TOLERANCE_PT && gapEm >= MIN_BLANK_LINE_GAP_EM;

/** Returns true if `outer` is directly above a header, and names a column that the `innerLines` leave without a name. */
function namesUnnamedColumn(outer: OuterLine, innerLines: readonly TextLine[]): boolean {
  const { region, line, columnTexts, gapEm, isBeyondHeader } = outer;
  if (!isBeyondHeader || gapEm > MAX_HEADER_LINE_GAP_EM || line.cellTexts.length < 2) return false;
  const findColumns = (text: Phrase) => findOverlappingColumns(region.columns, text);
  const namedColumns = new Set(innerLines.flatMap(({ cellTexts }) => cellTexts.flatMap(findColumns)));
  return (
    countDataNumbers(line) === 0 &&
    columnTexts
      .map(findColumns)
      .some((columns) => columns.length === 1 && namedColumns.isDisjointFrom(new Set(columns)))
  );
}

function listOptions(region: Region, rowIndex: number, direction: 1 | -1): EdgeOption[] {
  const stub = getStubColumn(region);
  const options: EdgeOption[] = [];
  const included: OuterLine[] = [];
  const row = getLine(region, rowIndex);
  let isBeyondHeader =
    countDataNumbers(row) === 0 &&
    row.cellTexts.length > 1 &&
    (isBoldLine(row) || hasFullRuleBelow(region, rowIndex) || measureHeaderLikeness(region, row) > 0);
  for (let index = rowIndex; ; index += direction) {
    const [inner, line] = [getLine(region, index), region.lines[index + direction]];
    const endsAtRule = hasFullRuleBelow(region, Math.min(index, index + direction));
    const columnTexts =
      line?.cellTexts.filter(
        (phrase) => phrase.left > stub.left + 2 * phrase.size && getCentreX(phrase) > stub.right,
      ) ?? [];
    const mergedLine = line && mergeInterleavedPhrases(region.lines, index + direction);
    const headerLikeness =
      mergedLine && mergedLine.cellTexts.length > 1 ? measureHeaderLikeness(region, mergedLine) : 0;
    const excluded = line && {
      headerLikeness,
      region,
      line,
      inner,
      gapEm: getLineGapEm(line, inner),
      isRuledOff: endsAtRule,
      columnTexts,
      isBeyondHeader,
    };
    const option = { region, index, included: [...included], excluded, endsAtRule };
    const isBlocked =
      !excluded ||
      excluded.gapEm > MAX_GAP_EM ||
      region.reservedIndexes.has(index + direction) ||
      (direction > 0 && (startsNextTable(region, index + 1) || isHeadingBelowRow(excluded))) ||
      isCaptionLine(excluded.line) ||
      isRunningHeader(excluded.line) ||
      isProse(region, excluded.line);
    if (isBlocked || included.length === MAX_OUTER_LINE_COUNT) return [...options, option];
    // No table ends between two lines that overlap vertically, or inside its header.
    const headerLines = included.length > 0 ? included.map((outer) => outer.line) : [inner];
    const isInterleaved = excluded.gapEm <= -MIN_INTERLEAVE_OVERLAP_EM;
    if (!isInterleaved && !(direction < 0 && namesUnnamedColumn(excluded, headerLines))) options.push(option);
    included.push(excluded);
    isBeyondHeader ||=
      2 * columnTexts.length >= region.columns.length &&
      excluded.line.cellTexts.length >= Math.min(2, region.columns.length - 1);
  }
}
