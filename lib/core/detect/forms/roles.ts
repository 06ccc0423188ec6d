import { minBy } from '../../collections/statistics.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { CHECK_INSTRUCTION, isYesOrNo } from '../../text/prompts.ts';
import type { Choice } from './choices.ts';
import type { Block } from './elements.ts';
import type { LinkedLayout } from './options.ts';
import { measureRoles, QUESTION_LEAD, type RoleCandidate } from './role-features.ts';
import hintTrees from './weights/role-hint.json' with { type: 'json' };
import labelTrees from './weights/role-label.json' with { type: 'json' };
import sectionTrees from './weights/role-section.json' with { type: 'json' };

export type Role = keyof typeof ROLE_MODELS | 'option' | 'other';

const measure = ({ measurements }: RoleCandidate): Measurements => measurements;

export const ROLE_MODELS = {
  label: { measure, trees: labelTrees },
  section: { measure, trees: sectionTrees },
  hint: { measure, trees: hintTrees },
} satisfies Record<string, TreeModel<RoleCandidate>>;

/** The threshold for labels and headings. F1 is highest at a probability a little below one half. */
const MIN_ROLE_LOG_ODDS = -0.7;
/** A false hint costs the user less than a missing one. */
const MIN_HINT_LOG_ODDS = -2.5;
/** The weight of a structural cue that is too rare in the labelled forms to be fitted. */
const STRUCTURE_LOG_ODDS = 2;

/** Decides the role of each block of `page`. Returns these, and `choices` with their final questions. */
export function assignRoles(
  page: LinkedLayout,
  choices: readonly Choice[],
): { roles: Map<Block, Role>; choices: Choice[] } {
  const roles = new Map<Block, Role>();
  for (const candidate of measureRoles(page, choices)) {
    const { block, measurements } = candidate;
    const label = evaluateTrees(ROLE_MODELS.label, candidate) - (measurements.isGroupLike ? STRUCTURE_LOG_ODDS : 0);
    const isAtDivider = Number(measurements.headingPeerCount) > 0 && measurements.isBesideRule === true;
    const section =
      evaluateTrees(ROLE_MODELS.section, candidate) +
      STRUCTURE_LOG_ODDS * (+isAtDivider - +QUESTION_LEAD.test(block.text));
    const hint = evaluateTrees(ROLE_MODELS.hint, candidate);
    if (block.isMinor) roles.set(block, 'other');
    else if (section > Math.max(label, MIN_ROLE_LOG_ODDS)) roles.set(block, 'section');
    else if (label > MIN_ROLE_LOG_ODDS) roles.set(block, 'label');
    else roles.set(block, hint > MIN_HINT_LOG_ODDS ? 'hint' : 'other');
  }
  const finalChoices = choices.map((choice) => ({
    options: choice.options,
    question: selectQuestion(choice, roles, page),
  }));
  for (const { question, options } of finalChoices) {
    for (const { checkbox, text } of options) {
      if (!text) continue;
      if (question) roles.set(text, 'option');
      else if ((checkbox.ticked || !isYesOrNo(text.text)) && roles.get(text) !== 'section') roles.set(text, 'label');
    }
  }
  for (const { question } of finalChoices) if (question) roles.set(question, 'label');
  return { roles, choices: finalChoices };
}

/** Returns the best question of `choice`, given the `roles` of the candidates. */
function selectQuestion(
  { options, candidates }: Choice,
  roles: ReadonlyMap<Block, Role>,
  page: LinkedLayout,
): Block | undefined {
  // "Yes" and "No" mean nothing without a question.
  const needsQuestion = options.some(({ text }) => !text || isYesOrNo(text.text));
  const getLogOdds = ([block, logOdds]: [Block, number]): number => {
    const role = roles.get(block);
    const isFreeLabel = role === 'label' && !page.inputLabels.has(block) && !page.checkboxLabels.has(block);
    const bonus =
      2 * +isFreeLabel + +CHECK_INSTRUCTION.test(block.text) / 2 + +needsQuestion - 2 * +(role === 'section');
    return logOdds + STRUCTURE_LOG_ODDS * bonus;
  };
  const best = minBy(candidates ?? [], (candidate) => -getLogOdds(candidate));
  return best && getLogOdds(best) > 0 ? best[0] : undefined;
}
