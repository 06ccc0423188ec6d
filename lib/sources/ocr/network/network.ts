import { readFile } from 'node:fs/promises';
import { ASSET_PATHS } from '../assets.ts';
import { readBackbone } from './backbone.ts';
import { applySoftmax, concatenateChannels, readEncoder } from './encoder.ts';
import { createExtraClassifier, EXTRA_ALPHABET } from './extra-characters.ts';
import { loadKernels, type Tensor } from './kernels.ts';
import { createParameterReader } from './parameters.ts';

export const INPUT_HEIGHT_PX = 48;
/** The network makes one prediction for each step of this width. */
export const STEP_WIDTH_PX = 8;
/** The activations of a wider input would not fit the kernels' buffers. */
export const MAX_STEP_COUNT = 400;

export interface Candidate {
  /** Empty for the blank, which separates characters. */
  readonly text: string;
  readonly probability: number;
}

export interface Step {
  /** The most probable first. */
  readonly candidates: readonly Candidate[];
  /** The same for `EXTRA_ALPHABET`, in which the empty text is any other character. */
  readonly extraCandidates: readonly Candidate[];
}

/** `pixels` are the rows of an image of one text line, from -1 for black to 1 for white. */
export interface Network {
  predict(pixels: Float32Array): Step[];
  /** Returns the input of the classifier of extra characters, from which that is fitted. */
  extractFeatures(pixels: Float32Array): Tensor;
}

const MIN_CANDIDATE_PROBABILITY = 0.005;

/** Loads the text recognition network of PP-OCRv4. */
export async function loadNetwork(): Promise<Network> {
  const [model, characters, kernels] = await Promise.all([
    readFile(ASSET_PATHS.model),
    readFile(ASSET_PATHS.alphabet, 'utf8'),
    loadKernels(),
  ]);
  const alphabet = ['', ...characters.split('\n'), ' '];
  const readParameter = createParameterReader(model);
  const [runBackbone, computeLogits] = [readBackbone(readParameter, kernels), readEncoder(readParameter, kernels)];
  const classifyExtra = createExtraClassifier(kernels);
  const extraAlphabet = ['', ...EXTRA_ALPHABET];
  const toImage = (values: Float32Array): Tensor => ({
    values,
    height: INPUT_HEIGHT_PX,
    width: values.length / INPUT_HEIGHT_PX,
    channelCount: 1,
  });
  return {
    predict(pixels) {
      const { features, details } = runBackbone(toImage(pixels));
      const extraProbabilities = classifyExtra(concatenateChannels(details, features));
      const { values, channelCount } = computeLogits(features);
      return extraProbabilities.map((extra, step) => {
        const probabilities = values.subarray(step * channelCount, step * channelCount + alphabet.length);
        applySoftmax(probabilities);
        return {
          candidates: listCandidates(probabilities, alphabet),
          extraCandidates: listCandidates(extra, extraAlphabet),
        };
      });
    },
    extractFeatures(pixels) {
      const { features, details } = runBackbone(toImage(pixels));
      return concatenateChannels(details, features);
    },
  };
}

function listCandidates(probabilities: Float32Array, alphabet: readonly string[]): Candidate[] {
  const candidates: Candidate[] = [{ text: '', probability: probabilities[0]! }];
  for (let i = 1; i < probabilities.length; i++)
    if (probabilities[i]! >= MIN_CANDIDATE_PROBABILITY)
      candidates.push({ text: alphabet[i]!, probability: probabilities[i]! });
  return candidates.sort((a, b) => b.probability - a.probability);
}
