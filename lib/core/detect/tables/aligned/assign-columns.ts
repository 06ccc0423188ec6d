import { flatMapFast, groupAdjacent, type NonEmptyArray } from '../../../collections/arrays.ts';
import { getRatio } from '../../../collections/statistics.ts';
import { type Box, getBoundingBox, getCentreX, getOverlapX, getWidth } from '../../../geometry/box.ts';
import type { Phrase, Word } from '../../../model/layout.ts';
import { isDataNumber, isNumericText, startsMidSentence } from '../../../text/patterns.ts';
import { findFirstTrack, findLastTrack, findTrackIndex } from '../grid.ts';
import { mergePhrases, splitPhrase, type TextLine } from '../text-lines.ts';
import { isAffixGap, splitAtCandidateGaps } from './segments.ts';

/** Where there is no gutter, a segment must be aligned with its column's entries within this tolerance. */
const ALIGNMENT_TOLERANCE_EM = 0.15;
/** Fraction of the column's entries with which such a segment must be aligned. */
const MIN_ALIGNED_ENTRY_RATIO = 0.3;

/** Distance by which a number that touches its neighbour may extend past the column edge. */
const NUMBER_OVERFLOW_TOLERANCE_PT = 2;

/** Fraction of a column's width. A phrase that overlaps the column by less, and by less than 1 em, does not span it. */
const MIN_SPAN_OVERLAP_RATIO = 0.25;

/** A phrase, and the indexes of the first and last column that it spans. */
export interface ColumnSpan {
  readonly phrase: Phrase;
  first: number;
  last: number;
}

export interface Columns {
  readonly edges: readonly number[];
  /** For each column, the phrases that lie entirely within it. */
  readonly entries: readonly (readonly Phrase[])[];
  /** For each column, the bounding box of its `entries`. */
  readonly extents: readonly Box[];
}

/** Collects each column's entries from `segments`. */
export function buildColumns(edges: readonly number[], segments: readonly Phrase[]): Columns {
  const entries = edges.slice(1).map((): Phrase[] => []);
  for (const segment of segments) {
    const col = findTrackIndex(edges, segment.left);
    if (col === findTrackIndex(edges, segment.right)) entries[col]?.push(segment);
  }
  const getColumnBox = (col: number): Box => ({
    left: edges[col] as number,
    right: edges[col + 1] as number,
    top: 0,
    bottom: 0,
  });
  return {
    edges,
    entries,
    extents: entries.map((columnEntries, col) =>
      columnEntries.length > 0 ? getBoundingBox(columnEntries) : getColumnBox(col),
    ),
  };
}

const getLeft = (box: Box): number => box.left;
const getRight = (box: Box): number => box.right;

/**
 * Splits `phrase` at column edges. In a dense table a single space separates two cells if the words on each side are
 * aligned with their column.
 */
function splitAtColumns(phrase: Phrase, { edges, entries }: Columns): Phrase[] {
  if (findFirstTrack(edges, phrase) === findLastTrack(edges, phrase)) return [phrase];
  const isAligned = (box: Word | Phrase, getX: (box: Box) => number): boolean =>
    getRatio(
      entries[findTrackIndex(edges, getX(box))] ?? [],
      (entry) => Math.abs(getX(entry) - getX(box)) < ALIGNMENT_TOLERANCE_EM * box.size,
    ) > MIN_ALIGNED_ENTRY_RATIO;
  const splitAtSpaces = (shouldSplit: (before: Word, word: Word) => boolean): Phrase[] =>
    splitPhrase(phrase, (before, word) => word.spaced && !isAffixGap(before, word) && shouldSplit(before, word));
  const alignedSegments = splitAtSpaces((before, word) => isAligned(before, getRight) || isAligned(word, getLeft));
  const segments =
    alignedSegments.length > 1
      ? alignedSegments
      : splitAtSpaces(
          (before, word) => findTrackIndex(edges, getCentreX(before)) !== findTrackIndex(edges, getCentreX(word)),
        );
  const [first, ...others] = segments as NonEmptyArray<Phrase>;
  const isEachAligned = segments.every((segment) =>
    [getLeft, getRight, getCentreX].some((getX) => isAligned(segment, getX)),
  );
  const isNumberInOneColumn = (segment: Phrase): boolean =>
    isDataNumber(segment.text) &&
    findTrackIndex(edges, segment.left + NUMBER_OVERFLOW_TOLERANCE_PT) ===
      findTrackIndex(edges, segment.right - NUMBER_OVERFLOW_TOLERANCE_PT);
  const isContinuousText = !isNumericText(first.text) && others.some((segment) => startsMidSentence(segment.text));
  if (others.length > 0 && !isContinuousText && (isEachAligned || others.every(isNumberInOneColumn))) return segments;
  return groupAdjacent(
    splitAtCandidateGaps(phrase),
    (before, segment) => findLastTrack(edges, before) === findFirstTrack(edges, segment),
  ).map(mergePhrases);
}

/** Assigns the phrases of `line` to `columns`, splitting or merging them so that no two share a column. */
export function assignColumns(line: TextLine, columns: Columns): ColumnSpan[] {
  const { edges, extents } = columns;
  const segments = flatMapFast(line.cellTexts, (phrase) => splitAtColumns(phrase, columns));
  const spans = segments.map((phrase): ColumnSpan => {
    const centreColumn = findTrackIndex(edges, getCentreX(phrase));
    const overlapsColumn = (col: number): boolean => {
      const extent = extents[col];
      return (
        extent !== undefined &&
        getOverlapX(extent, phrase) > Math.min(MIN_SPAN_OVERLAP_RATIO * getWidth(extent), phrase.size)
      );
    };
    let [first, last] = [centreColumn, centreColumn];
    while (overlapsColumn(first - 1)) first--;
    while (overlapsColumn(last + 1)) last++;
    return { phrase, first, last };
  });
  spans.forEach((span, i) => {
    const before = spans[i - 1];
    if (!before || span.first > before.last) return;
    // Shorten the span that only overflows into the other's column.
    if (
      before.last > before.first &&
      span.first > before.first &&
      findTrackIndex(edges, getCentreX(before.phrase)) < span.first
    )
      before.last = span.first - 1;
    else if (span.last > before.last) span.first = before.last + 1;
    else if (span.first > before.first) before.last = span.first - 1;
  });
  return groupAdjacent(spans, (before, span) => span.first <= before.last).map((group) => ({
    phrase: mergePhrases(group.map((span) => span.phrase) as NonEmptyArray<Phrase>),
    first: group[0].first,
    last: Math.max(...group.map((span) => span.last)),
  }));
}
