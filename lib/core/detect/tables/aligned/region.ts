import { getLast, type NonEmptyArray } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import { type Box, getCentreX, getCentreY, getHeight, getOverlapX } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { normalizeToLimit } from '../../../scoring/model.ts';
import { hasPageReference } from '../../../text/markers.ts';
import {
  countWords,
  isCaption,
  isDataNumber,
  isNumberOrPlaceholder,
  isNumericText,
  isPlaceholder,
  isTimePeriod,
} from '../../../text/patterns.ts';
import {
  computeRuleCoverage,
  findRulesBetween,
  hasFullRuleBetween,
  MIN_FULL_RULE_COVERAGE,
} from '../horizontal-rules.ts';
import type { PageIndex } from '../page-index.ts';
import { countDataNumbers, getLineGapEm, getLineText, type TextLine } from '../text-lines.ts';
import { MIN_INTERLEAVE_OVERLAP_EM } from '../tolerances.ts';
import { splitAtCandidateGaps } from './segments.ts';

/** Tolerance within which a column's entries are aligned, allowing for a bracket or a footnote mark. */
const ALIGNMENT_TOLERANCE_EM = 0.6;

/** The horizontal extent of one column's entries so far. */
export interface ColumnExtent {
  left: number;
  right: number;
  lastPhrase: Phrase;
  entryCount: number;
  /** Number of entries that are numbers. */
  numberCount: number;
  /** Number of entries that are placeholders for a number. */
  placeholderCount: number;
}

/** A table region that grows line by line from a seed row. */
export interface Region {
  readonly lines: readonly TextLine[];
  readonly page: PageIndex;
  /** Indexes of the lines that belong to other tables. */
  readonly reservedIndexes: ReadonlySet<number>;
  /** Sorted from left to right. */
  readonly columns: ColumnExtent[];
}

export const getLine = ({ lines }: Region, index: number): TextLine => lines[index] as TextLine;

export function addLine({ columns }: Region, line: TextLine): void {
  for (const phrase of line.cellTexts) {
    const [column, ...others] = findOverlappingColumns(columns, phrase);
    const [numberCount, placeholderCount] = [Number(isDataNumber(phrase.text)), Number(isPlaceholder(phrase.text))];
    if (!column) {
      columns.push({
        left: phrase.left,
        right: phrase.right,
        lastPhrase: phrase,
        entryCount: 1,
        numberCount,
        placeholderCount,
      });
      columns.sort((a, b) => a.left - b.left);
    } else if (others.length === 0) {
      column.left = Math.min(column.left, phrase.left);
      column.right = Math.max(column.right, phrase.right);
      column.lastPhrase = phrase;
      column.entryCount++;
      column.numberCount += numberCount;
      column.placeholderCount += placeholderCount;
    }
  }
}

export const findOverlappingColumns = (columns: readonly ColumnExtent[], phrase: Box): ColumnExtent[] =>
  columns.filter((column) => column.left < phrase.right && column.right > phrase.left);

export const getStubColumn = ({ columns }: Region): ColumnExtent => columns[0] as ColumnExtent;

export const getNumericColumns = ({ columns }: Region): ColumnExtent[] =>
  columns.filter((column, i) => i > 0 && column.numberCount > 0.5 * (column.entryCount - column.placeholderCount));

export function getRegionExtent({ columns }: Region): Box {
  return { left: columns[0]?.left ?? 0, right: columns.at(-1)?.right ?? 0, top: 0, bottom: 0 };
}

export const isCrossingColumns = ({ columns }: Region, phrase: Phrase): boolean =>
  findOverlappingColumns(columns, phrase).length > 1 &&
  splitAtCandidateGaps(phrase).some((segment) => findOverlappingColumns(columns, segment).length > 1);

/**
 * Returns true if a full-width rule lies below line `index`. For the line before the first, that is the table's top
 * rule.
 */
export const hasFullRuleBelow = (region: Region, index: number): boolean =>
  hasFullRuleBetween(
    region.page.borders.horizontal,
    region.lines[index],
    region.lines[index + 1],
    getRegionExtent(region),
  );

/**
 * Returns line `index` plus the phrases of an adjacent line that overlaps it vertically, as vertically centred cells
 * do.
 */
export function mergeInterleavedPhrases(lines: readonly TextLine[], index: number): TextLine {
  const line = lines[index] as TextLine;
  const interleavedLine = [lines[index - 1], lines[index + 1]].find(
    (other) => other && getLineGapEm(other, line) < -MIN_INTERLEAVE_OVERLAP_EM,
  );
  const others =
    interleavedLine?.cellTexts.filter((phrase) => line.cellTexts.every((own) => getOverlapX(own, phrase) < 0)) ?? [];
  return others.length === 0
    ? line
    : { ...line, cellTexts: [...line.cellTexts, ...others].sort((a, b) => a.left - b.left) as NonEmptyArray<Phrase> };
}

/**
 * Counts the phrases of `line` that are aligned with a column: at either edge, at the centre, or as a value in a column
 * with numbers.
 */
export function countAlignedPhrases({ columns }: Region, line: TextLine): number {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < ALIGNMENT_TOLERANCE_EM * line.size;
  const isAligned = (phrase: Phrase, { left, right, lastPhrase, numberCount }: ColumnExtent): boolean =>
    isNear(left, phrase.left) ||
    isNear(right, phrase.right) ||
    isNear(lastPhrase.left, phrase.left) ||
    isNear(getCentreX(lastPhrase), getCentreX(phrase)) ||
    (numberCount > 0 && isNumberOrPlaceholder(phrase.text));
  return countMatches(line.cellTexts, (phrase) =>
    findOverlappingColumns(columns, phrase).some((column) => isAligned(phrase, column)),
  );
}

export const isCaptionLine = (line: TextLine): boolean => line.cellTexts.length <= 2 && isCaption(getLineText(line));

/** A longer text that crosses columns is prose. */
const MAX_SPANNING_WORD_COUNT = 9;

export const isProse = (region: Region, line: TextLine): boolean =>
  line.cellTexts.some(
    (phrase) =>
      countWords(phrase.text) > MAX_SPANNING_WORD_COUNT &&
      phrase.left < getStubColumn(region).right &&
      isCrossingColumns(region, phrase),
  );

export const isRunningHeader = ({ cellTexts }: TextLine): boolean =>
  cellTexts.length <= 3 &&
  cellTexts.some(({ text }) => countWords(text) <= 5 && !isNumericText(text) && hasPageReference(text));

/** Returns how far `line` extends beyond the columns of `region`, in ems. */
export function getOverhangEm(region: Region, line: TextLine): number {
  const { left, right } = getRegionExtent(region);
  return Math.max(0, left - line.left, line.right - right) / line.size;
}

/** Returns, from 0 to 1, how clearly `line` has words or periods where the columns of `region` have numbers. */
export function measureHeaderLikeness(region: Region, line: TextLine): number {
  const numericColumns = getNumericColumns(region);
  const phrases = line.cellTexts.filter(
    (phrase) =>
      phrase.left > getStubColumn(region).left + line.size && findOverlappingColumns(numericColumns, phrase).length > 0,
  );
  const nameCount = countMatches(phrases, ({ text }) =>
    isNumberOrPlaceholder(text) ? isTimePeriod(text) : !/^\p{Sc} ?\d/u.test(text),
  );
  return nameCount && (nameCount / phrases.length) * normalizeToLimit(nameCount, Math.min(2, numericColumns.length));
}

/** Returns true if a vertical border within or beside `region` runs along both `upper` and `lower`. */
export function sharesVerticalBorder(region: Region, upper: TextLine, lower: TextLine): boolean {
  const { left, right } = getRegionExtent(region);
  const area = {
    left: left - 2 * upper.size,
    right: right + 2 * upper.size,
    top: upper.baseline,
    bottom: upper.baseline,
  };
  return region.page
    .queryVerticalBorders(area)
    .some((rule) => rule.bottom > getCentreY(lower) && getHeight(rule) < region.page.layout.height * 0.85);
}

/** Returns true if line `index` is underlined, and has only words or periods where the columns have numbers. */
function isUnderlinedHeader(region: Region, index: number): boolean {
  const [line, { horizontal }] = [getLine(region, index), region.page.borders];
  const namesColumns =
    line.cellTexts.length === 1
      ? isTimePeriod(line.cellTexts[0].text) && line.left > getStubColumn(region).right
      : line.cellTexts.length > 2 && measureHeaderLikeness(region, line) === 1;
  return (
    namesColumns &&
    computeRuleCoverage(findRulesBetween(horizontal, line, region.lines[index + 1]), getLast(line.cellTexts)) >
      MIN_FULL_RULE_COVERAGE &&
    !(hasFullRuleBelow(region, index - 1) && countDataNumbers(getLine(region, index - 1)) > 0)
  );
}

/** Returns true if line `index` is the header of another table, or the line without numbers above that header. */
export const startsNextTable = (region: Region, index: number): boolean =>
  isUnderlinedHeader(region, index) ||
  (index + 1 < region.lines.length &&
    countDataNumbers(getLine(region, index)) === 0 &&
    isUnderlinedHeader(region, index + 1) &&
    (hasFullRuleBelow(region, index - 1) || getLineGapEm(getLine(region, index - 1), getLine(region, index)) < 0));
