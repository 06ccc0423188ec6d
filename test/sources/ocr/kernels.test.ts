import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadKernels, padChannelCount, type Tensor } from '../../../lib/sources/ocr/network/kernels.ts';

const kernels = await loadKernels();
const createValues = (length: number, phase: number) =>
  Float32Array.from({ length }, (_, i) => Math.sin(i * 1.7 + phase));
const createTensor = (height: number, width: number, channelCount: number): Tensor => ({
  values: createValues(height * width * channelCount, 0),
  height,
  width,
  channelCount,
});
const sumOver = (count: number, getTerm: (index: number) => number) =>
  Array.from({ length: count }, (_, index) => getTerm(index)).reduce((sum, term) => sum + term, 0);
const getMaxError = (values: Float32Array, getExpected: (index: number) => number) =>
  Math.max(...values.map((value, index) => Math.abs(value - getExpected(index))));
const createSizeArbitrary = (max: number) => fc.integer({ min: 1, max });

it('computes a dense layer as its definition does', async () => {
  const property = fc.property(
    createSizeArbitrary(100),
    createSizeArbitrary(30),
    createSizeArbitrary(30),
    (width, inputCount, outputCount) => {
      const input = createTensor(1, width, padChannelCount(inputCount));
      const biases = createValues(outputCount, 1);
      const getWeight = (from: number, to: number) => Math.cos(from + 3 * to);
      const { values, channelCount } = kernels.createDenseLayer({ inputCount, biases, getWeight })(input);
      const getExpected = (index: number) => {
        const [start, to] = [Math.floor(index / channelCount) * input.channelCount, index % channelCount];
        return to < outputCount
          ? biases[to] + sumOver(inputCount, (from) => input.values[start + from] * getWeight(from, to))
          : 0;
      };
      expect(getMaxError(values, getExpected)).toBeLessThan(1e-4);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

it('computes a depthwise convolution as its definition does', async () => {
  const property = fc.property(
    createSizeArbitrary(6),
    createSizeArbitrary(8),
    fc.constantFrom(3, 5),
    createSizeArbitrary(2),
    createSizeArbitrary(2),
    (height, width, kernelSize, strideX, strideY) => {
      const input = createTensor(height, width, 32);
      const biases = createValues(32, 1);
      const getWeight = (tap: number, channel: number) => Math.cos(tap + 3 * channel);
      const output = kernels.createDepthwiseLayer({ kernelSize, strideX, strideY, biases, getWeight })(input);
      const getExpected = (index: number) => {
        const [pixel, channel] = [index >> 5, index % 32];
        const getTerm = (tap: number) => {
          const x = (pixel % output.width) * strideX + (tap % kernelSize) - (kernelSize >> 1);
          const y = Math.floor(pixel / output.width) * strideY + Math.floor(tap / kernelSize) - (kernelSize >> 1);
          const isInside = x >= 0 && x < width && y >= 0 && y < height;
          return isInside ? input.values[(y * width + x) * 32 + channel] * getWeight(tap, channel) : 0;
        };
        return biases[channel] + sumOver(kernelSize ** 2, getTerm);
      };
      expect(getMaxError(output.values, getExpected)).toBeLessThan(1e-4);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
