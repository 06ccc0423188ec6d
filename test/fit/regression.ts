/** One labelled decision. */
export interface Example {
  /** Feature values, in the model's order. */
  readonly values: readonly number[];
  readonly label: boolean;
  /** The publisher, or the generator's seed. Cross-validation leaves out whole groups. */
  readonly group: string;
  /** The cost of deciding this example wrongly. By default, 1. */
  readonly weight?: number;
}

const MAX_ITERATION_COUNT = 50;
const MIN_STEP = 1e-4;
/** Bounds a Newton step, which overshoots while the examples are separable. */
const MAX_STEP = 2;

/** `coefficients` has one entry for each of `values`, followed by the bias. */
export function predictLogOdds(coefficients: readonly number[], values: readonly number[]): number {
  let sum = coefficients[values.length];
  for (let i = 0; i < values.length; i++) sum += coefficients[i] * values[i];
  return sum;
}

/** Fits a logistic regression with an L2 `penalty` by Newton's method. Returns the coefficients, then the bias. */
export function fitLogisticRegression(examples: readonly Example[], penalty: number): number[] {
  const size = examples[0].values.length + 1;
  const rows = examples.map(({ values }) => [...values, 1]);
  const nonZeroIndexes = rows.map((row) => [...row.keys()].filter((i) => row[i] !== 0));
  const coefficients = new Array<number>(size).fill(0);
  for (let iteration = 0; iteration < MAX_ITERATION_COUNT; iteration++) {
    const gradient = coefficients.map((coefficient) => penalty * coefficient);
    const hessian = coefficients.map((_, i) => new Float64Array(size).fill(penalty, i, i + 1));
    examples.forEach(({ values, label, weight = 1 }, index) => {
      const probability = 1 / (1 + Math.exp(-predictLogOdds(coefficients, values)));
      const [row, curvature] = [rows[index], weight * probability * (1 - probability)];
      for (const i of nonZeroIndexes[index]) {
        gradient[i] += weight * (probability - Number(label)) * row[i];
        for (const j of nonZeroIndexes[index]) hessian[i][j] += curvature * row[i] * row[j];
      }
    });
    const step = solveLinearSystem(hessian, gradient);
    const length = Math.max(...step.map(Math.abs));
    for (let i = 0; i < size; i++) coefficients[i] -= step[i] * Math.min(1, MAX_STEP / (length || 1));
    if (length < MIN_STEP) break;
  }
  return coefficients;
}

/** Gauss-Jordan elimination, in place. `matrix` must be positive definite, so that no pivoting is needed. */
function solveLinearSystem(matrix: Float64Array[], vector: number[]): number[] {
  for (const [pivot, pivotRow] of matrix.entries()) {
    for (const [index, row] of matrix.entries()) {
      if (index === pivot) continue;
      const factor = row[pivot] / pivotRow[pivot];
      for (let column = pivot; column < row.length; column++) row[column] -= factor * pivotRow[column];
      vector[index] -= factor * vector[pivot];
    }
  }
  return vector.map((value, index) => value / matrix[index][index]);
}
