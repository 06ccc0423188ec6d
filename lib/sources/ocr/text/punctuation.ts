/** Checks against the pixels the small marks that decide a number's value: its separators and its minus sign. */
import { type Box, getCentreX, getOverlapX, getWidth } from '../../../core/geometry/box.ts';
import type { Component } from '../image/components.ts';
import type { InkLine } from '../image/text-lines.ts';
import { type Character, isDigit } from './characters.ts';
import type { Prediction } from './decode.ts';
import { classifyMark, type LineMetrics } from './line-metrics.ts';

/** Confidence in a mark on which the network and the pixels disagree. */
const DISPUTED_PROBABILITY = 0.7;
/** A mark that the network skipped is a speck unless its area is this fraction of the square of the letter height. */
const MIN_MARK_AREA_RATIO = 0.012;
/** Minimum horizontal distance of such a mark from all other ink, in units of the letter height. */
const MIN_MARK_CLEARANCE = 0.04;
/** In units of the letter height. A hyphen is shorter. */
const MIN_EN_DASH_WIDTH = 0.62;
const MIN_EM_DASH_WIDTH = 1.1;

const MARK_PATTERNS = { separator: /^[.,:;，。、：；!?]$/, dash: /^[-—~=·_]$/ };
const isAlphanumeric = ({ text }: Prediction): boolean => /[\p{L}\p{N}]/u.test(text);

/** Moves predicted punctuation onto its ink, and adds the marks beside digits that the network skipped. */
export function matchMarks(line: InkLine, predictions: readonly Prediction[], metrics: LineMetrics): Prediction[] {
  const result = [...predictions];
  const matched = new Set<Prediction>();
  for (const mark of line.components.toSorted((a, b) => a.left - b.left)) {
    const kind = classifyMark(mark, metrics);
    if (!kind || isPartOfLetter(mark, line.components)) continue;
    const x = getCentreX(mark);
    const start = result.findLastIndex((other) => isAlphanumeric(other) && other.x < x) + 1;
    const nextIndex = result.findIndex((other, i) => i >= start && isAlphanumeric(other));
    const between = result.slice(start, nextIndex < 0 ? undefined : nextIndex);
    const match = between.find((other) => MARK_PATTERNS[kind].test(other.text) && !matched.has(other));
    const isBesideDigit = isDigit(result[nextIndex]) || (kind === 'dash' && isDigit(result[start - 1]));
    if (match) {
      const moved = { ...match, x };
      result[result.indexOf(match)] = moved;
      matched.add(moved);
    } else if (
      isBesideDigit &&
      !between.some((other) => matched.has(other) && MARK_PATTERNS[kind].test(other.text)) &&
      isDistinctMark(mark, line, metrics)
    ) {
      const added = { text: kind === 'dash' ? '-' : '.', probability: DISPUTED_PROBABILITY, x, alternatives: [] };
      result.splice(start + between.filter((other) => other.x < x).length, 0, added);
      matched.add(added);
    }
  }
  // The network reads a long dash as two hyphens.
  return result.filter(
    (prediction, i) =>
      !(prediction.text === '-' && !matched.has(prediction) && [i - 1, i + 1].some((k) => result[k]?.text === '-')),
  );
}

/** A piece of a broken letter, or the dot of a colon, shares most of its columns with taller ink. */
const isPartOfLetter = (mark: Component, components: readonly Component[]): boolean =>
  components.some(
    (other) => other.top < mark.top && other.area > mark.area && getOverlapX(other, mark) > 0.75 * getWidth(mark),
  );

/** Returns false for a speck, and for the tail of a 3 or a 5 that the scan has broken off. */
const isDistinctMark = (mark: Component, line: InkLine, { letterHeight }: LineMetrics): boolean =>
  mark.area >= MIN_MARK_AREA_RATIO * letterHeight ** 2 &&
  line.components.every((other) => other === mark || getOverlapX(other, mark) < -MIN_MARK_CLEARANCE * letterHeight);

/** Decides among dashes by their width. The network knows only two. */
export const measureDashes = (characters: readonly Character[], letterHeight: number): Character[] =>
  characters.map((character) =>
    /^[-—]$/.test(character.text) ? { ...character, text: getDash(character, letterHeight) } : character,
  );

export function getDash(box: Box, letterHeight: number): string {
  const width = getWidth(box) / letterHeight;
  return width >= MIN_EM_DASH_WIDTH ? '—' : width >= MIN_EN_DASH_WIDTH ? '–' : '-';
}
