import { measureBlocks } from '../../../lib/core/detect/forms/block-features.ts';
import { LINE_MERGE_MODEL } from '../../../lib/core/detect/forms/blocks.ts';
import { findQuestions, QUESTION_MODEL } from '../../../lib/core/detect/forms/choices.ts';
import { countLabelWords, EXPLANATION_MODEL } from '../../../lib/core/detect/forms/explanations.ts';
import { AMOUNT_MODEL, inferAllowedInput } from '../../../lib/core/detect/forms/field-types.ts';
import { separateValues, VALUE_MODEL } from '../../../lib/core/detect/forms/flattened-values.ts';
import { buildFormLayout } from '../../../lib/core/detect/forms/form-layout.ts';
import { assignHints, HINT_OWNER_MODEL } from '../../../lib/core/detect/forms/hint-owners.ts';
import { CHECKBOX_LABEL_MODEL, INPUT_LABEL_MODEL } from '../../../lib/core/detect/forms/labels.ts';
import { groupOptions, linkLabels, SIBLING_MODEL } from '../../../lib/core/detect/forms/options.ts';
import { indexFormPage } from '../../../lib/core/detect/forms/page-index.ts';
import { addInputs, buildForm } from '../../../lib/core/detect/forms/read-form.ts';
import { assignRoles, ROLE_MODELS } from '../../../lib/core/detect/forms/roles.ts';
import { buildSegments, WORD_SPLIT_MODEL } from '../../../lib/core/detect/forms/segments.ts';
import { createPhrase } from '../../../lib/core/layout/phrases.ts';
import type { TreeFitter } from '../tree-fitter.ts';
import { alignLabels } from './alignment.ts';
import type { Sample } from './samples.ts';
import * as targets from './targets.ts';
import { TREE_OPTIONS } from './tree-options.ts';

/** Variants and generated pages say less about real forms than labelled pages do. */
export const SAMPLE_WEIGHTS = { labelled: 1, augmented: 0.1, generated: 0.25, unlabelled: 0.5, report: 1 };

export const getWeightsPath = (name: string): string => `lib/core/detect/forms/weights/${name}.json`;

/** Fits the models of `readForm` on the labelled `samples`, in the order in which it evaluates them. */
export function fitReader(fitter: TreeFitter, samples: readonly Sample[]) {
  const createTask = (name: string, model, getTarget) => ({
    path: getWeightsPath(name),
    model,
    ...TREE_OPTIONS[name],
    getTarget,
  });
  const withLabels = (getTarget) => (input, state) => getTarget(input, state.wordLabels);
  const findField = (block, state) => {
    const text = targets.findText(block, state.wordLabels);
    return text?.role === 'label' ? text.field : undefined;
  };

  const indexed = samples.map((sample) => {
    const index = indexFormPage(sample.layout, sample.layout.phrases, []);
    const printedPhrases = index.phrases
      .map(({ words }) => words.filter((word) => word.font !== sample.valueFont))
      .filter((words) => words.length > 0)
      .map(createPhrase);
    const texts = alignLabels(sample.labels, printedPhrases);
    const wordLabels = new Map(texts.flatMap((text) => text.words.map((word) => [word, text] as const)));
    return { ...sample, weight: SAMPLE_WEIGHTS[sample.kind], index, texts, wordLabels };
  });
  const withValues = fitter.fitStage(
    indexed,
    [createTask('value', VALUE_MODEL, ({ run }, state) => ({ isCorrect: run.words[0].font === state.valueFont }))],
    ({ index }) => ({ index: separateValues(index) }),
  );
  const withSegments = fitter.fitStage(
    withValues.map((state) => ({ ...state, inputPage: addInputs(state.index) })),
    [createTask('word-split', WORD_SPLIT_MODEL, withLabels(targets.getWordSplitTarget))],
    ({ inputPage }) => ({ segments: buildSegments(inputPage) }),
  );
  const withBlocks = fitter
    .fitStage(
      withSegments,
      [createTask('line-merge', LINE_MERGE_MODEL, withLabels(targets.getLineMergeTarget))],
      ({ segments, inputPage }) => ({ formLayout: buildFormLayout(segments, inputPage) }),
    )
    .map((state) => {
      const measured = measureBlocks(state.formLayout);
      return { ...state, measured, links: targets.inferLinks(measured, state.wordLabels) };
    });
  const getLinkTarget = ({ input, block }, state) => ({ isCorrect: state.links.get(input) === block, decision: input });
  const withLinks = fitter.fitStage(
    withBlocks,
    [
      createTask('input-label', INPUT_LABEL_MODEL, getLinkTarget),
      createTask('checkbox-label', CHECKBOX_LABEL_MODEL, getLinkTarget),
    ],
    ({ measured }) => ({ page: linkLabels(measured) }),
  );
  const withGroups = fitter.fitStage(
    withLinks,
    [createTask('option-sibling', SIBLING_MODEL, withLabels(targets.getSiblingTarget))],
    ({ page }) => ({ groups: groupOptions(page) }),
  );
  const withChoices = fitter.fitStage(
    withGroups,
    [
      createTask('question', QUESTION_MODEL, withLabels(targets.getQuestionTarget)),
      createTask('explanation', EXPLANATION_MODEL, withLabels(targets.getExplanationTarget)),
    ],
    ({ groups, page }) => ({ choices: findQuestions(groups, page), wordCounts: page.blocks.map(countLabelWords) }),
  );
  const withRoles = fitter.fitStage(
    withChoices,
    (['label', 'section', 'hint'] as const).map((role) =>
      createTask(`role-${role}`, ROLE_MODELS[role], ({ block }, state) =>
        // A label whose input was only a widget cannot be recognized without it.
        state.kind === 'augmented' &&
        role === 'label' &&
        !block.region.isRectangular &&
        !state.page.inputLabels.has(block) &&
        findField(block, state)
          ? undefined
          : targets.getRoleTarget(role, block, state.wordLabels),
      ),
    ),
    ({ page, choices }) => assignRoles(page, choices),
  );
  const withForms = withRoles.map((state) => ({ ...state, form: buildForm(state.page, state.choices, state.roles) }));
  return fitter.fitStage(
    withForms,
    [
      createTask('amount', AMOUNT_MODEL, ({ field }, state) => {
        const expected = findField(field.label, state);
        return expected && { isCorrect: expected.type === 'number' };
      }),
      createTask('hint-owner', HINT_OWNER_MODEL, ({ hint, field }, state) => {
        const text = targets.findText(hint, state.wordLabels);
        if (text?.role !== 'hint') return undefined;
        return { isCorrect: !!text.field && text.field === findField(field.label, state), decision: hint };
      }),
    ],
    ({ form: { fields, roles, page } }) => ({
      types: fields.map((field) => inferAllowedInput(field, field.label.text, page).type),
      hints: assignHints(fields, roles, page),
    }),
  );
}
