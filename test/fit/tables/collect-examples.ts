import { groupBy } from '../../../lib/core/collections/arrays.ts';
import { minBy } from '../../../lib/core/collections/statistics.ts';
import { detectTables } from '../../../lib/core/detect/tables/detect-tables.ts';
import { computeLogOdds } from '../../../lib/core/scoring/model.ts';
import { extractValues } from '../fit-model.ts';
import { type Example, predictLogOdds } from '../regression.ts';
import { DECISIONS } from './decisions.ts';
import type { LabelledPage } from './labels.ts';

interface Observation {
  readonly values: number[];
  readonly label: number;
  readonly choice: object | undefined;
}

/** A choice is learnt from the differences between its best option and each worse one, in both orders. */
function createPairExamples(observations: readonly Observation[], { group, weight }: LabelledPage): Example[] {
  return [...groupBy(observations, ({ choice }) => choice).values()].flatMap((options) => {
    const best = minBy(options, ({ label }) => -label);
    return options
      .filter(({ label }) => label < best.label)
      .flatMap(({ values }) =>
        [1, -1].map((sign) => ({
          values: values.map((value, i) => sign * (best.values[i] - value)),
          label: sign > 0,
          group,
          weight: weight / 2,
        })),
      );
  });
}

/** A label between 0 and 1 is a positive and a negative example that share the weight. */
const createExamples = (observations: readonly Observation[], { group, weight }: LabelledPage): Example[] =>
  observations
    .flatMap(({ values, label }) => [
      { values, label: true, group, weight: weight * label },
      { values, label: false, group, weight: weight * (1 - label) },
    ])
    .filter((example) => example.weight > 0);

/**
 * Runs the table detector on `pages`, and returns the labelled decisions of each model. With `followsLabels`, the labels
 * make the decisions in place of the weights, so that later steps get the right input before any weights exist.
 */
export function collectExamples(pages: readonly LabelledPage[], followsLabels: boolean): Map<string, Example[]> {
  const examples = new Map(Object.keys(DECISIONS).map((name) => [name, []]));
  for (const page of pages) {
    using stack = new DisposableStack();
    for (const [name, { model, label: getLabel, getChoice }] of Object.entries(DECISIONS)) {
      const [original, observations] = [{ ...model }, [] as Observation[]];
      const names = Object.keys(model.features);
      const decide = (input: never): number => {
        const label = Number(getLabel(input, page));
        if (Number.isNaN(label)) return followsLabels ? -1 : computeLogOdds(original, input);
        const values = extractValues(original, input);
        observations.push({ values, label, choice: getChoice?.(input) });
        return followsLabels
          ? label - 0.5
          : predictLogOdds(
              [...names, 'bias'].map((key) => original.weights[key] ?? 0),
              values,
            );
      };
      Object.assign(model, { features: { decide }, weights: { decide: 1 } });
      stack.defer(() => {
        Object.assign(model, original);
        examples.get(name).push(...(getChoice ? createPairExamples : createExamples)(observations, page));
      });
    }
    detectTables(page.layout);
  }
  return examples;
}
