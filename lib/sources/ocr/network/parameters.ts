import { fromBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema } from 'onnx-buf';

/** Matches the names of weights and biases, and not those of other constants, such as the 3 and the 6 of hardswish. */
const PARAMETER_NAME_PATTERN = /\.[wb]_\d$/;

/** Returns a function that yields the learned parameters of the ONNX `model`, in the order in which its nodes use them. */
export function createParameterReader(model: Uint8Array): () => Float32Array {
  const nodes = fromBinary(ModelProtoSchema, model).graph?.node ?? [];
  const constants = new Map(nodes.map(({ output, attribute }) => [output[0], attribute[0]?.t?.rawData]));
  const parameters = nodes
    .flatMap(({ input }) => input)
    .flatMap((name) => (PARAMETER_NAME_PATTERN.test(name) && constants.get(name)) || [])
    .values();
  return () => {
    const { value } = parameters.next();
    if (!value) throw new Error('The recognition model has fewer parameters than its architecture.');
    return new Float32Array(new Uint8Array(value).buffer);
  };
}

/** `y = x * scale + shift`, per channel. */
export interface Affine {
  readonly scales: Float32Array;
  readonly shifts: Float32Array;
}

const BATCH_NORM_EPSILON = 1e-5;

export function readBatchNorm(readParameter: () => Float32Array): Affine {
  const [gains, biases, means, variances] = [readParameter(), readParameter(), readParameter(), readParameter()];
  const scales = gains.map((gain, i) => gain / Math.sqrt(variances[i]! + BATCH_NORM_EPSILON));
  return { scales, shifts: biases.map((bias, i) => bias - means[i]! * scales[i]!) };
}
