import { groupAdjacent } from '../collections/arrays.ts';
import type { Phrase } from '../model/layout.ts';
import type { PagePhrase } from '../model/page.ts';

const roundToTenth = (points: number): number => Math.round(points * 10) / 10;

/** Converts the unrotated `phrases` to their stored form. A leader ends a phrase, and is omitted. */
export function toPagePhrases(phrases: readonly Phrase[]): PagePhrase[] {
  return phrases.flatMap(({ words, baseline, size, bold, rotation }) => {
    if (rotation !== 0) return [];
    return groupAdjacent(words, (previous, word) => previous.kind !== 'leader' && word.kind !== 'leader')
      .filter(([first]) => first.kind !== 'leader')
      .map((run) => ({
        baseline: roundToTenth(baseline),
        size: roundToTenth(size),
        bold,
        words: groupAdjacent(run, (_, word) => !word.spaced).map((parts): PagePhrase['words'][number] => [
          parts.map((part) => part.text).join(''),
          roundToTenth(parts[0].left),
          roundToTenth(Math.max(...parts.map((part) => part.right))),
        ]),
      }));
  });
}
