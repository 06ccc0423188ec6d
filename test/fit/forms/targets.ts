/** Derives the correct answer of each decision of the form reader from the labelled words of a page. */
import { minBy } from '../../../lib/core/collections/statistics.ts';
import type { MeasuredLayout } from '../../../lib/core/detect/forms/block-features.ts';
import type { LinePair } from '../../../lib/core/detect/forms/blocks.ts';
import type { QuestionCandidate } from '../../../lib/core/detect/forms/choices.ts';
import type { Block, Input, Option } from '../../../lib/core/detect/forms/elements.ts';
import type { ExplanationCandidate } from '../../../lib/core/detect/forms/explanations.ts';
import { assignLabels, type LabelCandidate, listLabelCandidates } from '../../../lib/core/detect/forms/labels.ts';
import type { LinkedLayout, SiblingCandidate } from '../../../lib/core/detect/forms/options.ts';
import type { WordBoundary } from '../../../lib/core/detect/forms/segments.ts';
import { containsCentre, getCentreX } from '../../../lib/core/geometry/box.ts';
import type { Word } from '../../../lib/core/model/layout.ts';
import { countWords } from '../../../lib/core/text/patterns.ts';
import { isYesOrNo } from '../../../lib/core/text/prompts.ts';
import type { Target } from '../tree-fitter.ts';
import { type FieldLabel, type LabelledText, MIN_TRUNCATED_LENGTH, toKey } from './alignment.ts';

/** The labelled text that each word is part of. */
export type WordLabels = ReadonlyMap<Word, LabelledText>;

const createTarget = (isCorrect: boolean | undefined, decision?: object): Target | undefined =>
  isCorrect === undefined ? undefined : { isCorrect, decision };

const hasContent = (word: Word): boolean => toKey(word.text) !== '';

/** Returns true if the labels may record only the first words of `text`. */
const mayBeTruncated = ({ role, text }: LabelledText): boolean =>
  (role === 'hint' || toKey(text).length >= MIN_TRUNCATED_LENGTH) && !/[.?:)]$/.test(text);

/** Returns the labelled text with which `block` starts, after its number. */
export function findText(block: Pick<Block, 'words' | 'number'>, labels: WordLabels): LabelledText | undefined {
  const words = block.words.filter(hasContent).slice(0, block.number ? 3 : 1);
  return labels.get(words.find((word) => labels.has(word)));
}

export function getWordSplitTarget(
  { words, index, isPhraseStart }: WordBoundary,
  labels: WordLabels,
): Target | undefined {
  const before = labels.get(words.findLast((word, i) => i < index && hasContent(word)));
  const [afterWord, secondWord] = words.slice(index).filter(hasContent);
  const isNumber = !labels.has(afterWord) && toKey(labels.get(secondWord)?.number ?? '') === toKey(afterWord?.text);
  const after = labels.get(isNumber ? secondWord : afterWord);
  if (before === after) return createTarget(before && false);
  if (
    !afterWord ||
    !hasContent(words[index]) ||
    (!before && words.slice(0, index).every((word) => word.text.length < 3))
  )
    return undefined;
  if (after && after.role !== 'hint') return createTarget(true);
  if (!before || before.role === 'hint' || mayBeTruncated(before)) return undefined;
  // An explanation that follows its label closely is separated later.
  return createTarget(isPhraseStart && !/^[(（]/.test(afterWord.text));
}

export function getLineMergeTarget({ upper, lower }: LinePair, labels: WordLabels): Target | undefined {
  const upperText = labels.get(upper.words.findLast((word) => labels.has(word)));
  const lowerText = findText(lower, labels);
  if (lowerText) return createTarget(upperText === lowerText);
  const isWrappedProse = countWords(upper.text) > 6 && /\p{Ll}$/u.test(upper.text) && /^\p{Ll}/u.test(lower.text);
  const endsLine = labels.has(upper.words.findLast(hasContent));
  if (!upperText || !endsLine || mayBeTruncated(upperText)) return createTarget(isWrappedProse || undefined);
  return /^[(（]/.test(lower.text) ? undefined : createTarget(false);
}

/**
 * Labels do not say which input a text names. Returns the assignment of inputs to labelled texts with the least total
 * distance, which is nearly always right since each text needs an input of its own.
 */
export function inferLinks(page: MeasuredLayout, labels: WordLabels): Map<Input, Block> {
  const labelKeys = new Set([...labels.values()].flatMap(({ role, text }) => (role === 'label' ? toKey(text) : [])));
  const getBenefit = ({ input, block, side, gap, obstacleCount }: LabelCandidate): number => {
    const text = findText(block, labels);
    const isOption = text?.role === 'option' || (text?.role === 'label' && text.field.type === 'checkbox');
    const distance = Math.max(0, gap);
    const offset =
      Math.min(Math.abs(block.left - input.left), Math.abs(getCentreX(block) - getCentreX(input))) / page.em;
    const misalignment = Math.min(1.5, 0.15 * offset);
    const penalty =
      2 * obstacleCount -
      0.7 * +!!input.widget -
      0.7 * +(block.region.isRectangular && containsCentre(block.region, input));
    if (input.kind === 'checkbox') {
      const costs = {
        right: 0.6 * distance,
        left: 0.5 + Math.min(2.5, 0.3 * distance),
        above: 1.5 + distance / 2 + misalignment,
        below: 3 + distance,
        inside: 1,
      };
      // The options of further rows are not labelled again.
      const isRepeated = !text && side === 'right' && gap < 1.5 && countWords(block.text) < 3;
      if (isYesOrNo(block.text) && (side === 'left' || side === 'right')) return 6 - costs[side] - penalty;
      return isOption || isRepeated ? 6 - 3 * +isRepeated - costs[side] - penalty : 0;
    }
    if (isOption) return side === 'left' && obstacleCount === 0 ? 2 - distance / 2 : 0;
    const isRepeated = !text && labelKeys.has(toKey(block.text));
    const hasTextInput = text?.role === 'label' && (text.field.type !== 'choice' || input.widget?.kind === 'list');
    const costs = {
      left: 0.3 + Math.min(1.8, 0.08 * distance),
      right: 2.5 + distance,
      above: 0.5 + Math.min(2.5, 0.6 * distance) + misalignment,
      below: 0.7 + 1.2 * distance + misalignment + 2 * +/:$/.test(block.text),
      inside: 0.5,
    };
    return hasTextInput || isRepeated ? 6 - 2 * +isRepeated - costs[side] - penalty : 0;
  };
  const links = (['input', 'checkbox'] as const).flatMap((kind) =>
    assignLabels(listLabelCandidates(page, kind), getBenefit),
  );
  return new Map(links.map(({ input, block }) => [input, block]));
}

/** Returns the labelled field that `option` belongs to. Below a column header, this is the field of its row. */
function findOptionField({ checkbox, text }: Option, page: LinkedLayout, labels: WordLabels): FieldLabel | undefined {
  const own = text && findText(text, labels);
  const isOwnText = page.checkboxLabels.get(text)?.input === checkbox && page.checkboxLabels.get(text).side !== 'above';
  if (own && isOwnText && (own.role === 'option' || own.field?.type === 'checkbox')) return own.field;
  const { left, above } = page.getNeighbours(checkbox);
  const rowTexts = [...left, ...above.slice(0, 1).filter(({ gap }) => gap < 2)].map(
    ({ element }) => element.kind === 'block' && findText(element, labels),
  );
  return rowTexts.find((other) => other && other.role === 'label' && /choice|checkbox/.test(other.field.type))?.field;
}

export function getSiblingTarget({ option, previous, page }: SiblingCandidate, labels: WordLabels): Target | undefined {
  const [field, previousField] = [option, previous].map((each) => findOptionField(each, page, labels));
  if (!field || !previousField) return undefined;
  // Adjacent checkboxes without a question form a list, for which no question is then found.
  const areStatements = [option, previous].every(
    ({ text }) => text && findText(text, labels)?.field?.type === 'checkbox' && findText(text, labels).role === 'label',
  );
  if (areStatements) return undefined;
  return createTarget(field === previousField, option);
}

export function getQuestionTarget(
  { options, question, page }: QuestionCandidate,
  labels: WordLabels,
): Target | undefined {
  const fields = options.map((option) => findOptionField(option, page, labels)).filter(Boolean);
  const field = minBy(fields, (each) => -fields.filter((other) => other === each).length);
  const text = findText(question, labels);
  return field && createTarget(text?.role === 'label' && text.field === field, options);
}

export function getRoleTarget(role: LabelledText['role'], block: Block, labels: WordLabels): Target | undefined {
  const text = findText(block, labels);
  if (text?.isOptional) return undefined;
  if (role !== 'hint') return createTarget(text?.role === role);
  if (text && text.role !== 'hint') return undefined;
  return createTarget(block.words.some((word) => labels.get(word)?.role === 'hint'));
}

export function getExplanationTarget({ block, index }: ExplanationCandidate, labels: WordLabels): Target | undefined {
  const text = findText(block, labels);
  if (!text || text.role === 'hint') return undefined;
  const end = block.words.findLastIndex((word) => labels.get(word) === text) + 1;
  const start = block.words.findIndex((word, i) => i >= end && hasContent(word));
  const isHintNext = labels.get(block.words[start])?.role === 'hint';
  if (start >= 0 && mayBeTruncated(text) && !isHintNext) return undefined;
  return createTarget(start >= 0 && index >= end && index <= start, block);
}
