/** PP-LCNetV3, the convolutional half of PP-OCRv4: from an image of a text line to one feature vector per 8 columns. */
import { type Kernels, type Layer, padChannelCount, type Tensor } from './kernels.ts';
import { readBatchNorm } from './parameters.ts';

type ReadParameter = () => Float32Array;

/** The strides of the depthwise convolution of each block, and whether squeeze-and-excitation follows it. */
const BLOCKS: readonly { strideX?: number; strideY?: number; hasExcitation?: boolean }[] = [
  {},
  {},
  {},
  { strideY: 2 },
  {},
  { strideX: 2 },
  {},
  {},
  {},
  {},
  { strideY: 2, hasExcitation: true },
  { hasExcitation: true },
  { strideY: 2 },
  {},
];

const STEM_TAP_COUNT = 9;
const COLOUR_COUNT = 3;

/** The block whose output still tells accents apart, which the last block does less well. */
const DETAIL_BLOCK_INDEX = 10;

/** The returned function gives, for each step, the output of the last block and that of an earlier one. */
export function readBackbone(
  readParameter: ReadParameter,
  kernels: Kernels,
): (image: Tensor) => { features: Tensor; details: Tensor } {
  const stem = readStem(readParameter, kernels);
  const blocks = BLOCKS.map(({ strideX = 1, strideY = 1, hasExcitation }) => [
    ...readActivatedLayer(readParameter, kernels, (weights, biases) => {
      const tapCount = weights.length / biases.length;
      const getWeight = (tap: number, channel: number): number => weights[channel * tapCount + tap]!;
      return kernels.createDepthwiseLayer({ kernelSize: Math.sqrt(tapCount), strideX, strideY, biases, getWeight });
    }),
    ...(hasExcitation ? [readExcitation(readParameter)] : []),
    ...readActivatedLayer(readParameter, kernels, (weights, biases) => {
      const inputCount = weights.length / biases.length;
      const getWeight = (input: number, output: number): number => weights[output * inputCount + input]!;
      return kernels.createDenseLayer({ inputCount, biases, getWeight });
    }),
  ]);
  return (image) => {
    let tensor = stem(extractStemPatches(image));
    let details = tensor;
    for (const [index, layers] of blocks.entries()) {
      for (const layer of layers) tensor = layer(tensor);
      if (index === DETAIL_BLOCK_INDEX) details = poolColumnPairs(tensor);
    }
    return { features: poolColumnPairs(tensor), details };
  };
}

/** The first convolution. Its input is grey, so the weights of the three colours are summed. */
function readStem(readParameter: ReadParameter, kernels: Kernels): Layer {
  const weights = readParameter();
  const { scales, shifts } = readBatchNorm(readParameter);
  return kernels.createDenseLayer({
    inputCount: STEM_TAP_COUNT,
    biases: shifts,
    getWeight(tap, output) {
      const start = output * COLOUR_COUNT * STEM_TAP_COUNT + tap;
      return (
        (weights[start]! + weights[start + STEM_TAP_COUNT]! + weights[start + 2 * STEM_TAP_COUNT]!) * scales[output]!
      );
    },
  });
}

/** Turns the 3 × 3 neighbourhood of every second pixel into channels, so that the stem is a dense layer. */
function extractStemPatches(image: Tensor): Tensor {
  const [height, width, channelCount] = [image.height / 2, image.width / 2, padChannelCount(STEM_TAP_COUNT)];
  const values = new Float32Array(height * width * channelCount);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let row = y === 0 ? 1 : 0; row < 3; row++) {
        for (let column = x === 0 ? 1 : 0; column < 3; column++) {
          values[(y * width + x) * channelCount + row * 3 + column] =
            image.values[(2 * y + row - 1) * image.width + 2 * x + column - 1]!;
        }
      }
    }
  }
  return { values, height, width, channelCount };
}

/** Reads a convolution and its activation. The scale and shift between the two are folded into the convolution. */
function readActivatedLayer(
  readParameter: ReadParameter,
  kernels: Kernels,
  createLayer: (weights: Float32Array, biases: Float32Array) => Layer,
): Layer[] {
  const readScalar = (): number => readParameter()[0]!;
  const [weights, biases, scale, shift] = [readParameter(), readParameter(), readScalar(), readScalar()];
  for (let i = 0; i < weights.length; i++) weights[i]! *= scale;
  return [
    createLayer(
      weights,
      biases.map((bias) => bias * scale + shift),
    ),
    kernels.createHardSwishLayer(readScalar(), readScalar()),
  ];
}

/** Squeeze-and-excitation: scales each channel in place, by a gate that is computed from the means of all channels. */
function readExcitation(readParameter: ReadParameter): Layer {
  const [squeeze, excite] = [readVectorLayer(readParameter), readVectorLayer(readParameter)];
  return (tensor) => {
    const { values, channelCount, height, width } = tensor;
    const sums = new Float32Array(channelCount);
    for (let start = 0; start < values.length; start += channelCount)
      for (let channel = 0; channel < channelCount; channel++) sums[channel]! += values[start + channel]!;
    const hidden = squeeze(sums.map((sum) => sum / (height * width))).map((value) => Math.max(0, value));
    const gates = excite(hidden).map((value) => Math.min(1, Math.max(0, value / 6 + 0.5)));
    for (let start = 0; start < values.length; start += channelCount)
      for (let channel = 0; channel < channelCount; channel++) values[start + channel]! *= gates[channel]!;
    return tensor;
  };
}

/** A dense layer on a single vector. It runs in JavaScript, so that it overwrites no activations. */
function readVectorLayer(readParameter: ReadParameter): (input: Float32Array) => Float32Array {
  const [weights, biases] = [readParameter(), readParameter()];
  return (input) =>
    biases.map((bias, output) => {
      let sum = bias;
      for (let i = 0; i < input.length; i++) sum += input[i]! * weights[output * input.length + i]!;
      return sum;
    });
}

/** Averages all rows of each pair of columns. */
function poolColumnPairs(input: Tensor): Tensor {
  const { channelCount } = input;
  const width = input.width / 2;
  const values = new Float32Array(width * channelCount);
  const weight = 1 / (2 * input.height);
  for (let pixel = 0; pixel < input.height * input.width; pixel++) {
    const start = ((pixel % input.width) >> 1) * channelCount;
    for (let channel = 0; channel < channelCount; channel++)
      values[start + channel]! += input.values[pixel * channelCount + channel]! * weight;
  }
  return { values, height: 1, width, channelCount };
}
