/** The SVTR encoder and the classifier of PP-OCRv4: from a sequence of feature vectors to one of logits. */
import type { Kernels, Layer, Tensor } from './kernels.ts';
import { readBatchNorm } from './parameters.ts';

type ReadParameter = () => Float32Array;

const ATTENTION_HEAD_COUNT = 8;
const LAYER_NORM_EPSILON = 1e-5;

const chainLayers =
  (...layers: Layer[]): Layer =>
  (input) =>
    layers.reduce((tensor, layer) => layer(tensor), input);

/** The input of the returned layer must not be in the memory of `kernels`, since it is used twice. */
export function readEncoder(readParameter: ReadParameter, kernels: Kernels): Layer {
  const readConvolution = (kernelWidth: 1 | 3): Layer => {
    const weights = readParameter();
    const { scales, shifts } = readBatchNorm(readParameter);
    const inputCount = weights.length / scales.length;
    const channelCount = inputCount / kernelWidth;
    const getWeight = (input: number, output: number): number =>
      weights[output * inputCount + (input % channelCount) * kernelWidth + Math.floor(input / channelCount)]! *
      scales[output]!;
    const dense = kernels.createDenseLayer({ inputCount, biases: shifts, getWeight });
    return kernelWidth === 1 ? chainLayers(dense, applySwish) : chainLayers(stackNeighbours, dense, applySwish);
  };
  const readLinear = (): Layer => {
    const [weights, biases] = [readParameter(), readParameter()];
    const getWeight = (input: number, output: number): number => weights[input * biases.length + output]!;
    return kernels.createDenseLayer({ inputCount: weights.length / biases.length, biases, getWeight });
  };
  const readTransformerBlock = (): Layer =>
    chainLayers(
      addResidual(chainLayers(readLayerNorm(readParameter), readLinear(), applyAttention, readLinear())),
      addResidual(chainLayers(readLayerNorm(readParameter), readLinear(), applySwish, readLinear())),
    );

  const encodeContext = chainLayers(
    readConvolution(3),
    readConvolution(1),
    readTransformerBlock(),
    readTransformerBlock(),
    readLayerNorm(readParameter),
    readConvolution(1),
  );
  const classify = chainLayers(readConvolution(3), readConvolution(1), readLinear());
  return (features) => classify(concatenateChannels(features, encodeContext(features)));
}

function applySwish(tensor: Tensor): Tensor {
  const { values } = tensor;
  for (let i = 0; i < values.length; i++) values[i]! /= 1 + Math.exp(-values[i]!);
  return tensor;
}

function addResidual(layer: Layer): Layer {
  return (input) => {
    const values = input.values.slice();
    const addends = layer(input).values;
    for (let i = 0; i < values.length; i++) values[i]! += addends[i]!;
    return { ...input, values };
  };
}

/** Gives each step the channels of its predecessor, its own and those of its successor, for a 1 × 3 convolution. */
function stackNeighbours(input: Tensor): Tensor {
  const { width, channelCount } = input;
  const values = new Float32Array(3 * input.values.length);
  for (let step = 0; step < width; step++) {
    const window = input.values.subarray(Math.max(0, step - 1) * channelCount, (step + 2) * channelCount);
    values.set(window, (3 * step + (step === 0 ? 1 : 0)) * channelCount);
  }
  return { ...input, values, channelCount: 3 * channelCount };
}

const getStep = ({ values, channelCount }: Tensor, step: number): Float32Array =>
  values.subarray(step * channelCount, (step + 1) * channelCount);

export function concatenateChannels(first: Tensor, second: Tensor): Tensor {
  const channelCount = first.channelCount + second.channelCount;
  const values = new Float32Array(first.width * channelCount);
  for (let step = 0; step < first.width; step++) {
    values.set(getStep(first, step), step * channelCount);
    values.set(getStep(second, step), step * channelCount + first.channelCount);
  }
  return { ...first, values, channelCount };
}

function readLayerNorm(readParameter: ReadParameter): Layer {
  const [gains, biases] = [readParameter(), readParameter()];
  return (input) => {
    const output = { ...input, values: input.values.slice() };
    for (let step = 0; step < input.width; step++) {
      const values = getStep(output, step);
      let [sum, squareSum] = [0, 0];
      for (let i = 0; i < values.length; i++) {
        sum += values[i]!;
        squareSum += values[i]! ** 2;
      }
      const mean = sum / values.length;
      const scale = 1 / Math.sqrt(squareSum / values.length - mean ** 2 + LAYER_NORM_EPSILON);
      for (let i = 0; i < values.length; i++) values[i] = (values[i]! - mean) * scale * gains[i]! + biases[i]!;
    }
    return output;
  };
}

/** Multi-head self-attention. The channels of each step of `input` are its query, its key and its value. */
function applyAttention(input: Tensor): Tensor {
  const { values: projections, width, channelCount: stride } = input;
  const channelCount = stride / 3;
  const headSize = channelCount / ATTENTION_HEAD_COUNT;
  const values = new Float32Array(width * channelCount);
  const scores = new Float32Array(width);
  for (let step = 0; step < width; step++) {
    for (let head = 0; head < channelCount; head += headSize) {
      const query = step * stride + head;
      for (let other = 0; other < width; other++) {
        const key = other * stride + channelCount + head;
        let product = 0;
        for (let i = 0; i < headSize; i++) product += projections[query + i]! * projections[key + i]!;
        scores[other] = product / Math.sqrt(headSize);
      }
      applySoftmax(scores);
      const target = step * channelCount + head;
      for (let other = 0; other < width; other++) {
        const value = other * stride + 2 * channelCount + head;
        for (let i = 0; i < headSize; i++) values[target + i]! += scores[other]! * projections[value + i]!;
      }
    }
  }
  return { ...input, values, channelCount };
}

/** The probability of a logit this far below the maximum is taken as 0. */
const MAX_LOGIT_RANGE = 14;

export function applySoftmax(logits: Float32Array): void {
  let [maximum, sum] = [-Infinity, 0];
  for (let i = 0; i < logits.length; i++) if (logits[i]! > maximum) maximum = logits[i]!;
  for (let i = 0; i < logits.length; i++) {
    logits[i] = logits[i]! < maximum - MAX_LOGIT_RANGE ? 0 : Math.exp(logits[i]! - maximum);
    sum += logits[i]!;
  }
  const scale = 1 / sum;
  for (let i = 0; i < logits.length; i++) logits[i]! *= scale;
}
