import { flatMapFast, groupAdjacent } from '../collections/arrays.ts';
import { getBoundingBox } from '../geometry/box.ts';
import { hasRuleBetween } from '../geometry/rules.ts';
import type { Phrase, Word } from '../model/layout.ts';
import type { Rule } from '../model/page-content.ts';
import { createPhrase, sortByPosition } from './phrases.ts';
import { MIN_LEADER_DOT_COUNT } from './words.ts';

/** Dots that represent missing values are a column apart, which is more than this. */
const MAX_DOT_GAP_EM = 1.5;

const isDot = (phrase: Phrase): boolean => phrase.text === '.';

/** Merges the dots of a leader that are so far apart that each is a separate phrase. */
export function mergeSparseLeaders(phrases: readonly Phrase[], verticalRules: readonly Rule[]): readonly Phrase[] {
  const dots = phrases.filter(isDot);
  if (dots.length === 0) return phrases;
  const rows = groupAdjacent(
    sortByPosition(dots),
    (previous, dot) =>
      dot.left > previous.left &&
      dot.left - previous.right < MAX_DOT_GAP_EM * dot.size &&
      dot.top < previous.baseline &&
      !hasRuleBetween(verticalRules, previous, dot),
  );
  const leaders = flatMapFast(rows, (row) => {
    const first = row[0].words[0] as Word;
    return row.length >= MIN_LEADER_DOT_COUNT
      ? [createPhrase([{ ...first, ...getBoundingBox(row), text: '.'.repeat(row.length), kind: 'leader' }])]
      : row;
  });
  return [...phrases.filter((phrase) => !isDot(phrase)), ...leaders];
}
