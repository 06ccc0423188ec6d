import { LEAF_SCALE } from '../../lib/core/scoring/boosted-trees.ts';
import { Random } from './random.ts';

/** A choice of at most one among candidates. A yes-or-no decision has a single candidate. */
export interface Decision {
  readonly candidates: readonly { readonly values: Float32Array; readonly isCorrect: boolean }[];
  /** The publisher, or the generator's seed. Cross-validation leaves out whole groups. */
  readonly group: string;
  readonly weight: number;
}

export interface BoostingOptions {
  readonly treeCount: number;
  readonly depth: number;
  /**
   * The features to use, separated by spaces. A leading `+` or `-` says that the log odds may only rise or only fall
   * with the feature, which keeps the trees from learning the exceptions of one document. `*` is all other features.
   */
  readonly features: string;
}

const MAX_THRESHOLD_COUNT = 15;
const BIN_COUNT = MAX_THRESHOLD_COUNT + 1;
/** The learning rate times the number of trees. */
const TOTAL_STEP = 30;
const MAX_LEARNING_RATE = 0.4;
/** L2 penalty on a leaf. */
const PENALTY = 4;
/** Each tree sees this fraction of the groups, so that no publisher's layout decides every tree. */
const GROUP_SAMPLE_RATIO = 0.6;
const FEATURE_SAMPLE_RATIO = 0.15;

/** Returns the midpoints between about `MAX_THRESHOLD_COUNT` quantiles of `values`, rounded to few digits. */
function selectThresholds(values: Float32Array): number[] {
  const sorted = values.toSorted();
  // A value that occurs very often, such as that of a missing distance, would take all quantiles.
  const maxRepeats = Math.ceil(sorted.length / BIN_COUNT / 8);
  const sample = sorted.filter((value, i) => value !== sorted[i - maxRepeats]);
  const thresholds = Array.from({ length: MAX_THRESHOLD_COUNT }, (_, i) => {
    const index = Math.floor(((i + 0.5) * sample.length) / MAX_THRESHOLD_COUNT);
    const next = sample.subarray(index).find((value) => value > sample[index] + 1e-3);
    return Number(Math.min((sample[index] + next) / 2, sample[index] + 0.5).toPrecision(3)) + 0;
  }).map((threshold) => Number(threshold.toFixed(2)));
  return [...new Set(thresholds.filter(Number.isFinite))].sort((a, b) => a - b);
}

/**
 * Fits oblivious trees by gradient boosting, and returns them in the format of `TreeModel`. The loss is that of a
 * softmax over each decision's candidates and the choice of none, whose log odds are 0.
 */
export function fitTrees(
  decisions: readonly Decision[],
  featureNames: readonly string[],
  { treeCount, depth, features: featureList }: BoostingOptions,
): string[] {
  const random = new Random(1);
  const rows = decisions.flatMap((decision) => decision.candidates);
  const signs = new Map(
    featureList.split(/\s+/).map((item) => [item.replace(/^[+-]/, ''), { '+': 1, '-': -1 }[item[0]] ?? 0]),
  );
  const unknownNames = [...signs.keys()].filter((name) => name !== '*' && !featureNames.includes(name));
  if (unknownNames.length > 0) throw new Error(`No measurement is named ${unknownNames.join(' or ')}.`);
  const features = featureNames
    .filter((name) => signs.has(name) || signs.has('*'))
    .map((name) => {
      const index = featureNames.indexOf(name);
      const values = Float32Array.from(rows, (row) => row.values[index]);
      const thresholds = selectThresholds(values);
      const bins = new Uint8Array(rows.length);
      for (let i = 0; i < rows.length; i++) while (values[i] > thresholds[bins[i]]) bins[i]++;
      return { name, thresholds, bins, sign: signs.get(name) ?? 0 };
    })
    .filter(({ thresholds }) => thresholds.length > 0);
  const [scores, gradients, hessians] = [0, 0, 0].map(() => new Float64Array(rows.length));
  const learningRate = Math.min(MAX_LEARNING_RATE, TOTAL_STEP / treeCount);
  return Array.from({ length: treeCount }, () => {
    const sampledGroups = new Map<string, boolean>();
    const isSampled = (group: string) =>
      sampledGroups.getOrInsertComputed(group, () => random.chance(GROUP_SAMPLE_RATIO));
    const activeRows = computeGradients(decisions, scores, gradients, hessians, isSampled);
    const leafIndexes = new Uint8Array(rows.length);
    const conditions = Array.from({ length: depth }, (_, level) => {
      const sampledFeatures = [random.pick(...features), ...features.filter(() => random.chance(FEATURE_SAMPLE_RATIO))];
      const { feature, bin } = findBestSplit(sampledFeatures, 2 ** level, activeRows, leafIndexes, gradients, hessians);
      for (let i = 0; i < rows.length; i++) leafIndexes[i] = 2 * leafIndexes[i] + +(feature.bins[i] > bin);
      return { text: `${feature.name}>${feature.thresholds[bin]}`, sign: feature.sign };
    });
    const [gradientSums, hessianSums] = [0, 0].map(() => new Float64Array(2 ** depth));
    for (let i = 0; i < rows.length; i++) {
      gradientSums[leafIndexes[i]] += gradients[i];
      hessianSums[leafIndexes[i]] += hessians[i];
    }
    const weights = hessianSums.map((sum) => sum + PENALTY);
    const steps = gradientSums.map((sum, i) => -sum / weights[i]);
    enforceSigns(
      steps,
      weights,
      conditions.map(({ sign }) => sign),
    );
    const leaves = steps.map((step) => Math.round(LEAF_SCALE * learningRate * step));
    for (let i = 0; i < rows.length; i++) scores[i] += leaves[leafIndexes[i]] / LEAF_SCALE;
    return `${conditions.map(({ text }) => text).join(' ')}:${leaves.join(' ')}`;
  });
}

/** Repeatedly replaces two of `leaves` whose order contradicts the sign of their condition by their weighted mean. */
function enforceSigns(leaves: Float64Array, weights: Float64Array, signs: readonly number[]): void {
  for (let round = 0; round < signs.length ** 2; round++) {
    const level = round % signs.length;
    const bit = 2 ** (signs.length - 1 - level);
    for (let low = 0; low < leaves.length; low++) {
      const high = low | bit;
      if (signs[level] * (leaves[high] - leaves[low]) >= 0) continue;
      leaves[low] = (leaves[low] * weights[low] + leaves[high] * weights[high]) / (weights[low] + weights[high]);
      leaves[high] = leaves[low];
    }
  }
}

/** Fills `gradients` and `hessians`. Returns the rows of the sampled groups whose error is not negligible. */
function computeGradients(
  decisions: readonly Decision[],
  scores: Float64Array,
  gradients: Float64Array,
  hessians: Float64Array,
  isSampled: (group: string) => boolean,
): Int32Array {
  const activeRows = new Int32Array(scores.length);
  let [start, activeCount] = [0, 0];
  for (const { candidates, group, weight } of decisions) {
    let [total, correctTotal] = [1, 0];
    for (let i = 0; i < candidates.length; i++) {
      hessians[start + i] = Math.exp(scores[start + i]);
      total += hessians[start + i];
      if (candidates[i].isCorrect) correctTotal += hessians[start + i];
    }
    const isActive = isSampled(group);
    for (let i = 0, row = start; i < candidates.length; i++, row++) {
      const probability = hessians[row] / total;
      gradients[row] = weight * (probability - (candidates[i].isCorrect ? hessians[row] / correctTotal : 0));
      hessians[row] = weight * probability * (1 - probability);
      if (isActive && Math.abs(gradients[row]) > 1e-3) activeRows[activeCount++] = row;
    }
    start += candidates.length;
  }
  return activeRows.subarray(0, activeCount);
}

/** Returns the feature and the bin after which splitting all `leafCount` leaves lowers the loss most. */
function findBestSplit<Feature extends { thresholds: number[]; bins: Uint8Array; sign: number }>(
  features: readonly Feature[],
  leafCount: number,
  activeRows: Int32Array,
  leafIndexes: Uint8Array,
  gradients: Float64Array,
  hessians: Float64Array,
): { feature: Feature; bin: number } {
  let best = { feature: features[0], bin: 0, gain: -Infinity };
  const histogram = new Float64Array(2 * leafCount * BIN_COUNT);
  for (const feature of features) {
    const { bins, thresholds, sign } = feature;
    histogram.fill(0);
    for (let i = 0; i < activeRows.length; i++) {
      const row = activeRows[i];
      const index = 2 * (leafIndexes[row] * BIN_COUNT + bins[row]);
      histogram[index] += gradients[row];
      histogram[index + 1] += hessians[row];
    }
    for (let i = 0; i < histogram.length; i++) if (i % (2 * BIN_COUNT) > 1) histogram[i] += histogram[i - 2];
    for (let bin = 0; bin < thresholds.length; bin++) {
      let gain = 0;
      for (let leaf = 0; leaf < leafCount; leaf++) {
        const [low, all] = [2 * (leaf * BIN_COUNT + bin), 2 * (leaf * BIN_COUNT + BIN_COUNT - 1)];
        const [lowGradient, lowWeight] = [histogram[low], histogram[low + 1] + PENALTY];
        const highGradient = histogram[all] - lowGradient;
        const highWeight = histogram[all + 1] - histogram[low + 1] + PENALTY;
        gain +=
          sign * (lowGradient / lowWeight - highGradient / highWeight) >= 0
            ? lowGradient ** 2 / lowWeight + highGradient ** 2 / highWeight
            : histogram[all] ** 2 / (lowWeight + highWeight);
      }
      if (gain > best.gain) best = { feature, bin, gain };
    }
  }
  return best;
}
