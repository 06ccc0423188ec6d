import { groupBy } from '../../collections/arrays.ts';
import { buildTopicPattern } from '../../language/vocabulary.ts';
import { countWords } from '../../text/patterns.ts';
import { BRACKETED, endsSentence, isPrompt } from '../../text/prompts.ts';
import { type Block, type FieldCandidate, hasWritingSpace } from './elements.ts';
import type { FormLayout, Neighbour } from './form-layout.ts';
import type { Role } from './roles.ts';

/** Maximum gap between a question and the row of fields below it. */
const MAX_QUESTION_GAP_EM = 3;
/** A longer text is a question only if it ends like one. */
const MAX_NAME_WORD_COUNT = 10;

/** Matches a label that only names the start or the end of a period, such as "von" or "bis (TT.MM.JJJJ)". */
const PERIOD_LABEL = new RegExp(`^(?:${buildTopicPattern('untilOrSince')}|to)\\s*(?:\\(.*\\))?:?$`, 'i');

/** Gives the `fields` without a group the question that precedes their row, if several of them share it. */
export function assignGroups(
  fields: readonly FieldCandidate[],
  roles: ReadonlyMap<Block, Role>,
  page: FormLayout,
): FieldCandidate[] {
  const listTexts = (neighbours: readonly Neighbour[]): Block[] =>
    neighbours.flatMap(({ element }) =>
      element.kind === 'block' && !element.isMinor && !BRACKETED.test(element.text) ? element : [],
    );
  const findQuestion = ({ label }: FieldCandidate): Block | undefined => {
    const isPeriod = PERIOD_LABEL.test(label.text);
    // The start and the end of a period mean nothing alone, so any text before them is their question.
    const isQuestion = (block?: Block): block is Block =>
      !!block &&
      (isPeriod
        ? roles.get(block) !== 'section' && roles.get(block) !== 'option' && !PERIOD_LABEL.test(block.text)
        : roles.get(block) === 'other' &&
          (isPrompt(block.text) || (countWords(block.text) <= MAX_NAME_WORD_COUNT && !endsSentence(block.text))));
    const row = listTexts(page.getNeighbours(label).left);
    const [upper] = [label, ...row]
      .flatMap((block) =>
        listTexts(
          page
            .getNeighbours(block)
            .above.filter(({ gap }) => gap < MAX_QUESTION_GAP_EM)
            .slice(0, 2),
        ).slice(0, 1),
      )
      .filter(isQuestion);
    const isInRow = (block: Block): boolean => roles.get(block) !== 'label' || (block.lines.length === 1 && !upper);
    return row.filter(isInRow).find(isQuestion) ?? upper;
  };
  const questions = new Map(fields.map((field) => [field, field.group ?? findQuestion(field)]));
  const fieldsByQuestion = groupBy(fields, (field) => questions.get(field));
  // A label without a printed input is only the question of the fields that follow it.
  const isOnlyQuestion = ({ label, inputs: [input] }: FieldCandidate): boolean =>
    input?.appearance === 'implicit' && fieldsByQuestion.has(label) && !hasWritingSpace(label, page.em);
  return fields
    .filter((field) => !isOnlyQuestion(field))
    .map((field) => {
      const group = questions.get(field);
      const isShared = fieldsByQuestion.get(group)?.length !== 1 || PERIOD_LABEL.test(field.label.text);
      return { ...field, group: isShared ? group : field.group };
    });
}
