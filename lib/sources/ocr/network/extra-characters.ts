/**
 * PP-OCRv4's alphabet lacks most accented letters, ß and €. A linear classifier on the outputs of its backbone finds
 * them. The task `accents` of `npm run fit` writes its weights.
 */
import { applySoftmax } from './encoder.ts';
import model from './extra-characters.json' with { type: 'json' };
import type { Kernels, Tensor } from './kernels.ts';

/** Class 0 is any other character, or none. */
export const EXTRA_ALPHABET = 'äöüßÄÖÜàâçéèêëîïôùûÉÀáíñóúÁÍÑÓÚ€£§';

/** Returns a function that gives, for each step of `features`, the probability of each class. */
export function createExtraClassifier(kernels: Kernels): (features: Tensor) => Float32Array[] {
  const weights = model.weights.map((base64) => new Float16Array(Uint8Array.fromBase64(base64).buffer));
  const computeLogits = kernels.createDenseLayer({
    inputCount: weights[0]!.length,
    biases: model.biases,
    getWeight: (input, output) => weights[output]![input]!,
  });
  return (features) => {
    const { values, width, channelCount } = computeLogits(features);
    return Array.from({ length: width }, (_, step) => {
      const probabilities = values.slice(step * channelCount, step * channelCount + weights.length);
      applySoftmax(probabilities);
      return probabilities;
    });
  };
}
