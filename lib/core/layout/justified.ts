import { flatMapFast, groupAdjacent } from '../collections/arrays.ts';
import { countMatches } from '../collections/statistics.ts';
import { hasRuleBetween } from '../geometry/rules.ts';
import type { Phrase } from '../model/layout.ts';
import type { Rule } from '../model/page-content.ts';
import { createPhrase } from './phrases.ts';

/** In a narrow column, justification widens a space up to this. */
const MAX_JUSTIFIED_SPACE_EM = 3;

/** The spaces of a justified line differ by less than this. */
const SPACE_TOLERANCE_EM = 0.06;

/**
 * Merges the words of a line that justification has split into `phrases`. Their gaps are all equal, unlike those
 * between cells.
 */
export function mergeJustifiedWords(phrases: readonly Phrase[], verticalRules: readonly Rule[]): Phrase[] {
  const isNextWord = (previous: Phrase, phrase: Phrase, [first, second]: readonly Phrase[]): boolean => {
    const gap = phrase.left - previous.right;
    if (previous.words.length > 1 || phrase.words.length > 1 || Math.abs(previous.baseline - phrase.baseline) > 0.1)
      return false;
    if (
      gap < 0 ||
      gap > MAX_JUSTIFIED_SPACE_EM * phrase.size ||
      phrase.rotation !== 0 ||
      hasRuleBetween(verticalRules, previous, phrase)
    )
      return false;
    return !first || !second || Math.abs(second.left - first.right - gap) < SPACE_TOLERANCE_EM * phrase.size;
  };
  return flatMapFast(groupAdjacent(phrases, isNextWord), (words) =>
    words.length > 2 && countMatches(words, (word) => /^\p{Ll}{2}/u.test(word.text)) > 0.5 * words.length
      ? [createPhrase(flatMapFast(words, (word) => word.words))]
      : words,
  );
}
