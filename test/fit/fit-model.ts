import { writeFileSync } from 'node:fs';
import type { Model, Weights } from '../../lib/core/scoring/model.ts';
import { crossValidate } from './cross-validation.ts';
import { type Example, fitLogisticRegression } from './regression.ts';

export interface FitOptions {
  /** The directory that holds a labelled directory for each suite. */
  readonly corpusDirectory: string;
  /** Whether to report how the cross-validated loss changes without each feature. */
  readonly ablate: boolean;
}

/** Returns the values of `model`'s features for `input`. */
export const extractValues = <Input>({ features }: Model<Input>, input: Input): number[] =>
  Object.values(features).map((feature) => Number(feature(input)));

/** Calls `observe` with each input that `model` scores while `run` executes. */
export function observeDecisions<Input>(
  model: Model<Input>,
  observe: (input: Input, values: number[]) => void,
  run: () => void,
): void {
  const { features } = model;
  const observer = (input: Input): number => {
    observe(input, extractValues({ ...model, features }, input));
    return 0;
  };
  Object.assign(model, { features: { ...features, observer } });
  try {
    run();
  } finally {
    Object.assign(model, { features });
  }
}

export function fitWeights<Input>(model: Model<Input>, examples: readonly Example[], penalty = 1): Weights {
  const coefficients = fitLogisticRegression(examples, penalty).map((value) => Number(value.toFixed(2)));
  return Object.fromEntries([...Object.keys(model.features), 'bias'].map((name, index) => [name, coefficients[index]]));
}

/** Fits `model` to `examples`, prints its cross-validated scores, and stores the weights in it and at `weightsPath`. */
export function fitModel<Input>(
  model: Model<Input>,
  examples: readonly Example[],
  weightsPath: string,
  { ablate, penalty = 1 }: FitOptions & { readonly penalty?: number },
): void {
  const names = Object.keys(model.features);
  const weights = fitWeights(model, examples, penalty);
  Object.assign(model, { weights });
  writeFileSync(weightsPath, `${JSON.stringify(weights, null, 2)}\n`);

  const { logLoss, errorRate } = crossValidate(examples, penalty);
  console.log(
    `${weightsPath}: ${examples.length} examples, cross-validated error ${errorRate.toFixed(4)}, loss ${logLoss.toFixed(4)}`,
  );
  for (const [index, name] of ablate ? names.entries() : []) {
    const reduced = examples.map((example) => ({ ...example, values: example.values.toSpliced(index, 1) }));
    const change = crossValidate(reduced, penalty).logLoss / logLoss - 1;
    console.log(`  without ${name} (${weights[name]}): loss ${(100 * change).toFixed(1)}%`);
  }
}
