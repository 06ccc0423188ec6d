import { getLast, type NonEmptyArray } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import { type Box, getBoundingBox, getWidth } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { countWords } from '../../../text/patterns.ts';

/** A wide line with fewer words is a title or a code. */
const MIN_PROSE_WORD_COUNT = 4;

/** Fraction of a line's width by which the right edges of a paragraph's lines may differ. */
const MAX_RIGHT_EDGE_OFFSET_RATIO = 0.25;

/** A paragraph has at least this many lines that start in mid-sentence. A column of labels has fewer. */
const MIN_CONTINUATION_LINE_COUNT = 3;
/** Alternative to `MIN_CONTINUATION_LINE_COUNT`, as a fraction of the lines. The lower bound applies. */
const MIN_CONTINUATION_LINE_RATIO = 0.3;

/** Minimum width of a column of prose. */
export const MIN_PROSE_WIDTH_EM = 11;
const MIN_PROSE_LINE_COUNT = 4;

/** Maximum distance between baselines. It lets a paragraph continue past one short line. */
const MAX_LINE_PITCH_EM = 2.8;
/** Maximum difference between the left edges of a paragraph's lines. */
const MAX_INDENT_EM = 3;

export const isProseLine = (phrase: Phrase): boolean =>
  phrase.rotation === 0 &&
  getWidth(phrase) >= MIN_PROSE_WIDTH_EM * phrase.size &&
  countWords(phrase.text) >= MIN_PROSE_WORD_COUNT;

/**
 * Returns the boxes of the paragraphs in `phrases`, those with the most lines first. A paragraph is a group of full
 * lines that start at one margin and continue each other.
 */
export function findParagraphs(phrases: readonly Phrase[]): Box[] {
  const groups: NonEmptyArray<Phrase>[] = [];
  let openGroups: NonEmptyArray<Phrase>[] = [];
  for (const line of phrases.filter(isProseLine)) {
    openGroups = openGroups.filter((group) => line.baseline - getLast(group).baseline < MAX_LINE_PITCH_EM * line.size);
    const group = openGroups.find((candidate) => {
      const above = getLast(candidate);
      return (
        Math.abs(above.left - line.left) < MAX_INDENT_EM * line.size &&
        Math.abs(above.right - line.right) < MAX_RIGHT_EDGE_OFFSET_RATIO * getWidth(above)
      );
    });
    if (group) {
      group.push(line);
    } else {
      openGroups.push([line]);
      groups.push(openGroups.at(-1) as NonEmptyArray<Phrase>);
    }
  }
  const isContinuousText = (group: readonly Phrase[]): boolean =>
    countMatches(group, (line) => /^[\p{Ll}\p{Lo}]/u.test(line.text)) >=
    Math.min(MIN_CONTINUATION_LINE_COUNT, MIN_CONTINUATION_LINE_RATIO * group.length);
  return groups
    .filter((group) => group.length >= MIN_PROSE_LINE_COUNT && isContinuousText(group))
    .sort((a, b) => b.length - a.length)
    .map(getBoundingBox);
}
