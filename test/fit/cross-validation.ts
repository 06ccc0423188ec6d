import { type Example, fitLogisticRegression, predictLogOdds } from './regression.ts';

export const FOLD_COUNT = 5;

export interface Evaluation {
  /** Weighted means over the examples. */
  readonly logLoss: number;
  readonly errorRate: number;
}

/** Assigns each of `groups` to a fold. */
export function assignFolds(groups: Iterable<string>): Map<string, number> {
  return new Map([...new Set(groups)].sort().map((group, index) => [group, index % FOLD_COUNT]));
}

/** Returns each example's log odds under a model that was fitted without the example's group. */
export function predictHeldOut(examples: readonly Example[], penalty: number): number[] {
  const folds = assignFolds(examples.map(({ group }) => group));
  const models = Array.from({ length: FOLD_COUNT }, (_, fold) =>
    fitLogisticRegression(
      examples.filter(({ group }) => folds.get(group) !== fold),
      penalty,
    ),
  );
  return examples.map(({ group, values }) => predictLogOdds(models[folds.get(group)], values));
}

export function crossValidate(examples: readonly Example[], penalty: number): Evaluation {
  let [totalWeight, loss, errorWeight] = [0, 0, 0];
  predictHeldOut(examples, penalty).forEach((logOdds, index) => {
    const { label, weight = 1 } = examples[index];
    totalWeight += weight;
    loss += weight * Math.log1p(Math.exp(label ? -logOdds : logOdds));
    if (logOdds > 0 !== label) errorWeight += weight;
  });
  return { logLoss: loss / totalWeight, errorRate: errorWeight / totalWeight };
}
