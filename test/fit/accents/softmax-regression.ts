import { applySoftmax } from '../../../lib/sources/ocr/network/encoder.ts';
import type { Random } from '../random.ts';

export interface Example {
  readonly features: Float32Array;
  readonly classIndex: number;
}

export interface SoftmaxModel {
  /** By class. */
  readonly weights: Float16Array[];
  readonly biases: number[];
}

const EPOCH_COUNT = 6;
const INITIAL_LEARNING_RATE = 0.006;
/** Most classes have a negligible error on an example, and are not updated. */
const MIN_ERROR = 0.003;

function computeDotProduct(a: ArrayLike<number>, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < b.length; i++) sum += a[i] * b[i];
  return sum;
}

export function predictClass({ weights, biases }: SoftmaxModel, features: Float32Array): number {
  const logits = weights.map((row, index) => biases[index] + computeDotProduct(row, features));
  return logits.indexOf(Math.max(...logits));
}

/** Fits by stochastic gradient descent on standardized features. The returned model takes the original features. */
export function fitSoftmax(examples: readonly Example[], classCount: number, random: Random): SoftmaxModel {
  const { length } = examples[0].features;
  const [means, squareMeans] = [new Float32Array(length), new Float32Array(length)];
  for (const { features } of examples) {
    for (let i = 0; i < length; i++) {
      means[i] += features[i] / examples.length;
      squareMeans[i] += features[i] ** 2 / examples.length;
    }
  }
  const scales = means.map((mean, i) => 1 / Math.sqrt(Math.max(1e-6, squareMeans[i] - mean ** 2)));

  const weights = Array.from({ length: classCount }, () => new Float32Array(length));
  const biases = new Float32Array(classCount).fill(4, 0, 1);
  const [standardized, errors] = [new Float32Array(length), new Float32Array(classCount)];
  for (let step = 0, stepCount = EPOCH_COUNT * examples.length; step < stepCount; step++) {
    const { features, classIndex } = examples[random.integer(0, examples.length - 1)];
    const rate = INITIAL_LEARNING_RATE * (1 - step / stepCount) ** 2;
    for (let i = 0; i < length; i++) standardized[i] = (features[i] - means[i]) * scales[i];
    for (let k = 0; k < classCount; k++) errors[k] = biases[k] + computeDotProduct(weights[k], standardized);
    applySoftmax(errors);
    errors[classIndex] -= 1;
    for (let k = 0; k < classCount; k++) {
      if (Math.abs(errors[k]) < MIN_ERROR) continue;
      const [row, change] = [weights[k], rate * errors[k]];
      for (let i = 0; i < length; i++) row[i] -= change * standardized[i];
      biases[k] -= 10 * change;
    }
  }
  const rounded = weights.map((row) => Float16Array.from(row, (weight, i) => weight * scales[i]));
  return { weights: rounded, biases: rounded.map((row, k) => biases[k] - computeDotProduct(row, means)) };
}
