import { minBy } from '../collections/statistics.ts';

/** Measures one property of a decision's input. A boolean counts as 0 or 1; a number should be of the order of 1. */
export type Feature<Input> = (input: Input) => number | boolean;

/** Features by name. The names are the keys of the weights, and the reasons that a decision reports. */
export type Features<Input> = Readonly<Record<string, Feature<Input>>>;

/** A weight for each feature, and the intercept under `bias`. `npm run fit` writes them. */
export type Weights = Readonly<Record<string, number>>;

/** A linear model of one decision. */
export interface Model<Input> {
  readonly features: Features<Input>;
  readonly weights: Weights;
}

export interface Score {
  /** Above 0, the decision is yes. */
  readonly logOdds: number;
  /** The names of the features that contributed, in the model's order. */
  readonly reasons: readonly string[];
}

export function computeLogOdds<Input>({ features, weights }: Model<Input>, input: Input): number {
  let logOdds = weights.bias ?? 0;
  for (const name in features) logOdds += (weights[name] ?? 0) * Number((features[name] as Feature<Input>)(input));
  return logOdds;
}

/** Like `computeLogOdds`, for a decision that reports its reasons. */
export function computeScore<Input>({ features, weights }: Model<Input>, input: Input): Score {
  let logOdds = weights.bias ?? 0;
  const reasons: string[] = [];
  for (const [name, feature] of Object.entries(features)) {
    const value = Number(feature(input));
    logOdds += (weights[name] ?? 0) * value;
    if (value !== 0) reasons.push(name);
  }
  return { logOdds, reasons };
}

export const toProbability = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Returns the one of `options` that `model` scores highest. Such a model is fitted on pairs of options. */
export const chooseBest = <Input>(model: Model<Input>, options: readonly Input[]): Input | undefined =>
  options.length === 1 ? options[0] : minBy(options, (option) => -computeLogOdds(model, option));

/** Scales `value` so that `limit` and anything above it are 1, and anything below 0 is 0. */
export const normalizeToLimit = (value: number, limit: number): number => Math.max(0, Math.min(1, value / limit));
