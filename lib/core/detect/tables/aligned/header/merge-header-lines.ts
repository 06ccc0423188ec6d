import { getLast } from '../../../../collections/arrays.ts';
import { countMatches } from '../../../../collections/statistics.ts';
import { getCentreX, getCentreY } from '../../../../geometry/box.ts';
import type { Phrase } from '../../../../model/layout.ts';
import type { Rule } from '../../../../model/page-content.ts';
import { endsMidSentence, isNumericText, startsMidSentence } from '../../../../text/patterns.ts';
import type { ColumnSpan } from '../assign-columns.ts';
import { findUnderline, type HeaderCell, intersectsColumns } from './header-cell.ts';

/** Lower header cells per upper cell. With fewer, most upper cells are not group headers. */
const MIN_SUBHEADER_RATIO = 1.5;

/** Tolerance within which the lines of one header cell are aligned, allowing for a hyphen or a footnote mark. */
const ALIGNMENT_TOLERANCE_EM = 0.55;

/** A larger vertical gap separates two cells, not the lines of one cell. */
const MAX_WRAPPED_LINE_GAP_EM = 0.6;

/**
 * Merges the phrases in `rows` into header cells. Two phrases merge only if each is the only one above or below the
 * other.
 */
export function mergeHeaderLines(
  rows: readonly ColumnSpan[][],
  dataColumnCount: number,
  rules: readonly Rule[],
): HeaderCell[] {
  const headerCells: HeaderCell[] = [];
  rows.forEach((row, i) => {
    const earlierCells = [...headerCells];
    for (const span of row) {
      const above = findOnlyCellAbove(span, row, earlierCells);
      if (above) above.isGroupHeader = isGroupHeader(getLast(above.phrases), span.phrase, rows, dataColumnCount);
      const canMerge =
        above && !above.isGroupHeader && isAlignedContinuation(getLast(above.phrases), span.phrase, rules);
      if (canMerge && !startsNarrowerCell(span, above, rows.slice(i + 1, i + 3).flat(), rules)) {
        above.phrases.push(span.phrase);
        above.first = Math.min(above.first, span.first);
        above.last = Math.max(above.last, span.last);
      } else {
        headerCells.push({ first: span.first, last: span.last, phrases: [span.phrase] });
      }
    }
  });
  return headerCells;
}

function findOnlyCellAbove(
  span: ColumnSpan,
  row: readonly ColumnSpan[],
  earlierCells: readonly HeaderCell[],
): HeaderCell | undefined {
  const intersectingCells = earlierCells.filter((cell) => intersectsColumns(cell, span));
  const above = intersectingCells.at(-1);
  const isOneToOne =
    above &&
    intersectingCells.every((other) => intersectsColumns(other, above)) &&
    row.every((other) => other === span || !intersectsColumns(other, above));
  return isOneToOne ? above : undefined;
}

function isAlignedContinuation(upper: Phrase, lower: Phrase, rules: readonly Rule[]): boolean {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < ALIGNMENT_TOLERANCE_EM * upper.size;
  const isAligned =
    isNear(upper.left, lower.left) || isNear(upper.right, lower.right) || isNear(getCentreX(upper), getCentreX(lower));
  return isAligned && !findUnderline(upper, getCentreY(lower), rules);
}

/**
 * Returns true if `span` is the first line of a multi-line cell under the wider cell `above`, as its continuation in
 * `below` shows.
 */
function startsNarrowerCell(
  span: ColumnSpan,
  above: HeaderCell,
  below: readonly ColumnSpan[],
  rules: readonly Rule[],
): boolean {
  const isContinuation = ({ first, last, phrase }: ColumnSpan): boolean =>
    first === span.first &&
    last === span.last &&
    startsMidSentence(phrase.text) &&
    isAlignedContinuation(span.phrase, phrase, rules);
  return above.last - above.first > span.last - span.first && below.some(isContinuation);
}

/**
 * Returns true if `upper` is a group header: one of a few cells over many, where the lower cells are separated by a
 * vertical gap, are numbers, or repeat in each group.
 */
function isGroupHeader(upper: Phrase, lower: Phrase, rows: readonly ColumnSpan[][], dataColumnCount: number): boolean {
  const [peers, below] = [getTextsOnSameLine(upper, rows), getTextsOnSameLine(lower, rows)];
  if (
    endsMidSentence(upper.text) ||
    (startsMidSentence(lower.text) && !(below.length > 1 && below.every(startsMidSentence)))
  )
    return false;
  if (lower.top - upper.bottom > MAX_WRAPPED_LINE_GAP_EM * upper.size) {
    return peers.length < dataColumnCount && (below.length > peers.length || 2 * peers.length <= dataColumnCount);
  }
  if (below.length >= 2 * peers.length && below.every(isNumericText)) return true;
  const lowerIndex = below.indexOf(lower.text);
  const isRepeatedPair =
    isRepeated(lower.text, below) &&
    [below[lowerIndex - 1], below[lowerIndex + 1]].some((text) => text !== lower.text && isRepeated(text, below));
  return (
    isRepeatedPair &&
    below.length >= MIN_SUBHEADER_RATIO * peers.length &&
    peers.includes(upper.text) &&
    !isRepeated(upper.text, peers)
  );
}

/** Returns the texts on the line of `phrase`, except the stub's header cell. */
function getTextsOnSameLine(phrase: Phrase, rows: readonly ColumnSpan[][]): string[] {
  const row = rows.find((line) => line.some((span) => span.phrase === phrase)) ?? [];
  return row.filter((span) => span.first > 0).map((span) => span.phrase.text);
}

const isRepeated = (text: string | undefined, texts: readonly string[]): boolean =>
  countMatches(texts, (other) => other === text) > 1;
