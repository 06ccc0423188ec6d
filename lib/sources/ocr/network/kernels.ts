import loadWabt from 'wabt';
import { KERNEL_SOURCE, TILE_COLUMN_COUNT, TILE_ROW_COUNT } from './kernel-source.ts';

/** Activations, stored by row, then column, then channel. */
export interface Tensor {
  readonly values: Float32Array;
  readonly height: number;
  readonly width: number;
  readonly channelCount: number;
}

export type Layer = (input: Tensor) => Tensor;

/** A dense layer, which is also a 1 × 1 convolution. */
export interface DenseParameters {
  readonly inputCount: number;
  readonly biases: ArrayLike<number>;
  getWeight(inputIndex: number, outputIndex: number): number;
}

/** A convolution of each channel with its own square kernel, padded with zeros. */
export interface DepthwiseParameters {
  readonly kernelSize: number;
  readonly strideX: number;
  readonly strideY: number;
  /** One per channel. The channel count must be a multiple of 16. */
  readonly biases: ArrayLike<number>;
  getWeight(tapIndex: number, channel: number): number;
}

type KernelExports = Record<'multiply' | 'convolvePixel' | 'activate', (...operands: number[]) => void>;

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const WASM_PAGE_BYTES = 65_536;
/** Capacity for weights, and of each of the two buffers for activations. The memory never grows, so views stay valid. */
const REGION_FLOAT_COUNT = 3 * 1024 * 1024;
/** `multiply` is called for this many rows at a time, so that they stay in the cache. */
const BLOCK_ROW_COUNT = 12 * TILE_ROW_COUNT;

export const padChannelCount = (count: number): number => Math.ceil(count / TILE_COLUMN_COUNT) * TILE_COLUMN_COUNT;

export async function loadKernels(): Promise<Kernels> {
  const { buffer } = (await loadWabt()).parseWat('kernels', KERNEL_SOURCE, { relaxed_simd: true }).toBinary({});
  const memory = new WebAssembly.Memory({ initial: (3 * REGION_FLOAT_COUNT * FLOAT_BYTES) / WASM_PAGE_BYTES });
  const instance = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(buffer)), { host: { memory } });
  return new Kernels(instance.exports as KernelExports, new Float32Array(memory.buffer));
}

/** Creates layers that run in WebAssembly. A layer's output is overwritten by the next layer but one. */
export class Kernels {
  readonly #exports: KernelExports;
  readonly #heap: Float32Array;
  #weightsEnd = 2 * REGION_FLOAT_COUNT;

  constructor(exports: KernelExports, heap: Float32Array) {
    this.#exports = exports;
    this.#heap = heap;
  }

  /** The channel counts of the layer's input and output are padded by `padChannelCount`. */
  createDenseLayer({ inputCount, biases, getWeight }: DenseParameters): Layer {
    const [depth, outputCount] = [padChannelCount(inputCount), padChannelCount(biases.length)];
    const panels = this.#allocateWeights((depth + 1) * outputCount);
    for (let output = 0; output < biases.length; output++) {
      const lane = output % TILE_COLUMN_COUNT;
      const start = (output - lane) * (depth + 1) + lane;
      panels[start] = biases[output]!;
      for (let i = 0; i < inputCount; i++) panels[start + (i + 1) * TILE_COLUMN_COUNT] = getWeight(i, output);
    }
    const [inputStride, outputStride] = [depth * FLOAT_BYTES, outputCount * FLOAT_BYTES];
    return ({ values, height, width }) => {
      const rowCount = height * width;
      const [source, target] = this.#getBuffers(values, rowCount * outputCount);
      for (let row = 0; row < rowCount; row += BLOCK_ROW_COUNT) {
        this.#exports.multiply(
          source + row * inputStride,
          Math.min(BLOCK_ROW_COUNT, rowCount - row),
          inputStride,
          panels.byteOffset,
          target.byteOffset + row * outputStride,
          outputStride,
        );
      }
      return { values: target, height, width, channelCount: outputCount };
    };
  }

  createDepthwiseLayer({ kernelSize, strideX, strideY, biases, getWeight }: DepthwiseParameters): Layer {
    const channelCount = biases.length;
    const weights = this.#allocateWeights(kernelSize ** 2 * channelCount);
    for (let i = 0; i < weights.length; i++) weights[i] = getWeight(Math.floor(i / channelCount), i % channelCount);
    const storedBiases = this.#allocateWeights(channelCount);
    storedBiases.set(biases);
    const [radius, pixelStride] = [kernelSize >> 1, channelCount * FLOAT_BYTES];
    return (input) => {
      const [height, width] = [Math.ceil(input.height / strideY), Math.ceil(input.width / strideX)];
      const [source, target] = this.#getBuffers(input.values, height * width * channelCount);
      for (let y = 0; y < height; y++) {
        const kernelTop = y * strideY - radius;
        const top = Math.max(0, kernelTop);
        for (let x = 0; x < width; x++) {
          const kernelLeft = x * strideX - radius;
          const left = Math.max(0, kernelLeft);
          this.#exports.convolvePixel(
            source + (top * input.width + left) * pixelStride,
            input.width * pixelStride,
            weights.byteOffset + ((top - kernelTop) * kernelSize + left - kernelLeft) * pixelStride,
            kernelSize * pixelStride,
            storedBiases.byteOffset,
            Math.min(input.height, kernelTop + kernelSize) - top,
            (Math.min(input.width, kernelLeft + kernelSize) - left) * pixelStride,
            pixelStride,
            target.byteOffset + (y * width + x) * pixelStride,
          );
        }
      }
      return { values: target, height, width, channelCount };
    };
  }

  /** Returns a layer that computes `hardswish(x) * scale + shift` in place, on the output of another of these layers. */
  createHardSwishLayer(scale: number, shift: number): Layer {
    return (tensor) => {
      this.#exports.activate(tensor.values.byteOffset, tensor.values.byteLength, scale, shift);
      return tensor;
    };
  }

  #allocateWeights(length: number): Float32Array {
    this.#weightsEnd += length;
    return new Float32Array(this.#heap.buffer, (this.#weightsEnd - length) * FLOAT_BYTES, length);
  }

  /** Returns the address of `input`, which is copied into WebAssembly's memory if necessary, and the other buffer. */
  #getBuffers(input: Float32Array, outputLength: number): [number, Float32Array] {
    const isInHeap = input.buffer === this.#heap.buffer;
    if (!isInHeap) this.#heap.set(input);
    const source = isInHeap ? input.byteOffset : 0;
    const start = source === 0 ? REGION_FLOAT_COUNT : 0;
    return [source, this.#heap.subarray(start, start + outputLength)];
  }
}
