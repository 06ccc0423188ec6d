import { flattenFast } from '../collections/arrays.ts';
import { getBoundingBox } from '../geometry/box.ts';
import type { Phrase, Word } from '../model/layout.ts';
import type { Glyph, Rule } from '../model/page-content.ts';
import { joinLineWords } from '../text/line-text.ts';
import { groupIntoLines } from '../text/lines.ts';
import { buildTextRuns, groupTextRuns } from './text-runs.ts';
import { buildWords } from './words.ts';

/** Builds phrases from unrotated `glyphs`. `verticalRules` must be sorted by position. */
export function buildPhrases(glyphs: readonly Glyph[], verticalRules: readonly Rule[]): Phrase[] {
  return groupTextRuns(buildTextRuns(glyphs, verticalRules), verticalRules).map((chain) =>
    createPhrase(buildWords(chain)),
  );
}

/** Creates a phrase from one or more `words` of a line, given in visual order. */
export function createPhrase(words: readonly Word[]): Phrase {
  let mainWord = words[0] as Word;
  let boldness = 0;
  for (const word of words) {
    if (word.kind !== 'text') continue;
    if (mainWord.kind !== 'text' || word.text.length > mainWord.text.length) mainWord = word;
    boldness += word.font.bold ? word.text.length : -word.text.length;
  }
  const { left, top, right, bottom } = getBoundingBox(words);
  const { baseline, size, rotation } = mainWord;
  return { left, top, right, bottom, words, text: joinLineWords(words), baseline, size, bold: boldness > 0, rotation };
}

const SAME_BASELINE_TOLERANCE_EM = 0.2;

/** Sorts `phrases` from top to bottom, and on one baseline from left to right. */
export const sortByPosition = (phrases: readonly Phrase[]): Phrase[] =>
  flattenFast(groupIntoLines(phrases, SAME_BASELINE_TOLERANCE_EM));
