import type { Word } from '../../model/layout.ts';
import { type Measurements, selectBest, type TreeModel } from '../../scoring/boosted-trees.ts';
import { groupWordsIntoLines, joinLineWords, joinParagraphLines } from '../../text/line-text.ts';
import { parseNumbering } from '../../text/numbering.ts';
import { countWords } from '../../text/patterns.ts';
import {
  BRACKETED,
  CHECK_INSTRUCTION,
  COLON_END,
  CONDITIONAL,
  endsSentence,
  INSTRUCTION,
  NOTE_LEAD,
} from '../../text/prompts.ts';
import { SUPERSCRIPT } from '../../text/superscripts.ts';
import type { Block } from './elements.ts';
import { measureBoundary } from './measurements.ts';
import { isNumberOnly } from './segments.ts';
import trees from './weights/explanation.json' with { type: 'json' };

/** A word of a label or heading at which an explanation may start. */
export interface ExplanationCandidate {
  readonly block: Block;
  readonly index: number;
  /** The number of earlier candidates in `block`. */
  readonly rank: number;
}

/** A longer label is not searched further. */
const MAX_LABEL_WORD_COUNT = 60;

const FOOTNOTE_MARK = new RegExp(`(?<!(?<![\\p{L}])c?m)${SUPERSCRIPT}+\\)?|\\s?\\(\\d\\)(?=\\s*:?$)|\\*+\\)?`, 'gu');

export const EXPLANATION_MODEL: TreeModel<ExplanationCandidate> = { measure: measureExplanation, trees };

/** Returns the number of words of the label or heading `block` before the explanation that follows it, if any. */
export function countLabelWords(block: Block): number {
  const { words } = block;
  const numberLength = block.number ? words.findIndex((_, i) => !isNumberOnly(joinWords(words.slice(0, i + 1)))) : 0;
  const candidates: ExplanationCandidate[] = [];
  for (let index = Math.max(0, numberLength) + 1; index < Math.min(words.length, MAX_LABEL_WORD_COUNT); index++) {
    const [before, after] = [words[index - 1] as Word, words[index] as Word];
    const isBoundary =
      /[.:：?？!。)]$/.test(before.text) ||
      /^[(（]/.test(after.text) ||
      before.font.name !== after.font.name ||
      before.size !== after.size ||
      (after.left < before.left && /^\p{Lu}/u.test(after.text));
    if (isBoundary) candidates.push({ block, index, rank: candidates.length });
  }
  return selectBest(EXPLANATION_MODEL, candidates)?.index ?? words.length;
}

function measureExplanation({ block, index, rank }: ExplanationCandidate): Measurements {
  const [before, after] = [block.words[index - 1] as Word, block.words[index] as Word];
  const [label, rest] = [joinLineWords(block.words.slice(0, index)), joinLineWords(block.words.slice(index))];
  return {
    ...measureBoundary(before, after),
    rank,
    isLineStart: after.left < before.left,
    isCondition: CONDITIONAL.test(label) && !/[.?]/.test(label),
    labelLength: label.replace(/\P{L}/gu, '').length,
    isNumbered: !!block.number,
    labelWordCount: countWords(label),
    restWordCount: countWords(rest),
    hasOpenBracket: /[(（][^)）]*$/.test(label),
    labelHasSentence: /\p{Ll}{3}[.?] /u.test(label),
    isRestBracketed: BRACKETED.test(rest.replace(/[.:]$/, '')),
    restEndsSentence: endsSentence(rest),
    isRestPrompt: COLON_END.test(rest) || /[?？]/.test(rest),
    isRestInstruction: INSTRUCTION.test(rest) || CHECK_INSTRUCTION.test(rest),
    isRestNote: NOTE_LEAD.test(rest),
  };
}

/** Groups `words` into printed lines. A number that hangs before them starts the first line, at any height. */
export function splitIntoLines(words: readonly Word[]): Word[][] {
  const [first, ...rest] = words;
  const isHanging =
    first && rest.length > 0 && rest.every((word) => word.left >= first.right) && isNumberOnly(first.text);
  return isHanging
    ? groupWordsIntoLines(rest).map((line, i) => (i === 0 ? [first, ...line] : line))
    : groupWordsIntoLines(words);
}

export const joinWords = (words: readonly Word[]): string =>
  joinParagraphLines(splitIntoLines(words).map((line) => ({ text: joinLineWords(line) })));

/** Returns the label or heading `block` without its number, footnote marks, final colon and explanation. */
export function formatLabel(block: Block): string {
  const printedText = joinWords(block.words.slice(0, countLabelWords(block)));
  const text = (block.number && parseNumbering(printedText)?.rest) || printedText;
  return (
    text
      .replace(FOOTNOTE_MARK, '')
      .replace(/^[•●▪■,;)\s]+|[\s:：…(]+$|\s*\.{3}$/g, '')
      .replace(/ {2,}/g, ' ') || text
  );
}
