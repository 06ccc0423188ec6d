/** The named measurements of one candidate. A boolean counts as 0 or 1. */
export type Measurements = Readonly<Record<string, number | boolean>>;

/**
 * A sum of oblivious decision trees, for decisions whose features interact or have no natural threshold. `npm run fit`
 * writes each tree as one line: its conditions, then the log odds in hundredths for each combination of their results.
 * In `bold>0.5 gap>2:-9 4 0 12`, the first condition is the high bit of the index.
 */
export interface TreeModel<Input> {
  readonly measure: (input: Input) => Measurements;
  readonly trees: readonly string[];
}

interface ParsedTrees {
  readonly featureNames: readonly string[];
  readonly depth: number;
  /** `depth` entries for each tree, as in `thresholds`. */
  readonly featureIndexes: Int32Array;
  readonly thresholds: Float64Array;
  /** `2 ** depth` entries for each tree. */
  readonly leaves: Int32Array;
  /** Buffer for the value of each of `featureNames`. */
  readonly values: Float64Array;
}

export const LEAF_SCALE = 100;

const parsedTreesCache = new WeakMap<readonly string[], ParsedTrees>();

function parseTrees(trees: readonly string[]): ParsedTrees {
  const parts = trees.map((tree) => tree.split(':').map((part) => part.split(' ')) as [string[], string[]]);
  const conditions = parts.flatMap(([texts]) => texts.map((text) => text.split('>') as [string, string]));
  const featureNames = [...new Set(conditions.map(([name]) => name))];
  return {
    featureNames,
    depth: conditions.length / trees.length,
    featureIndexes: Int32Array.from(conditions, ([name]) => featureNames.indexOf(name)),
    thresholds: Float64Array.from(conditions, ([, threshold]) => Number(threshold)),
    leaves: new Int32Array(parts.flatMap(([, leaves]) => leaves.map(Number))),
    values: new Float64Array(featureNames.length),
  };
}

/** Returns the log odds of `input`. Above 0, the decision is yes. */
export function evaluateTrees<Input>({ measure, trees }: TreeModel<Input>, input: Input): number {
  const measurements = measure(input);
  const parsed = parsedTreesCache.getOrInsertComputed(trees, parseTrees);
  const { featureNames, depth, featureIndexes, thresholds, leaves, values } = parsed;
  for (let i = 0; i < values.length; i++) values[i] = Number(measurements[featureNames[i] as string]);
  let sum = 0;
  for (let tree = 0, condition = 0; tree < trees.length; tree++) {
    let leaf = tree;
    for (let level = 0; level < depth; level++, condition++) {
      leaf = 2 * leaf + +((values[featureIndexes[condition] as number] as number) > (thresholds[condition] as number));
    }
    sum += leaves[leaf] as number;
  }
  return sum / LEAF_SCALE;
}

/** Returns the one of `candidates` with the highest log odds, if these are above `minLogOdds`. */
export function selectBest<Input>(
  model: TreeModel<Input>,
  candidates: Iterable<Input>,
  minLogOdds = 0,
): (Input & { readonly logOdds: number }) | undefined {
  let [best, maxLogOdds]: [Input | undefined, number] = [undefined, minLogOdds];
  for (const candidate of candidates) {
    const logOdds = evaluateTrees(model, candidate);
    if (logOdds > maxLogOdds) [best, maxLogOdds] = [candidate, logOdds];
  }
  return best && { ...best, logOdds: maxLogOdds };
}
