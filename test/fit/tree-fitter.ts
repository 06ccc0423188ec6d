import { writeFileSync } from 'node:fs';
import { evaluateTrees, type TreeModel } from '../../lib/core/scoring/boosted-trees.ts';
import { type BoostingOptions, type Decision, fitTrees } from './boosting.ts';
import { assignFolds, FOLD_COUNT } from './cross-validation.ts';

/** The correct answer for one candidate. Candidates with the same `decision` exclude each other. */
export interface Target {
  readonly isCorrect: boolean;
  readonly decision?: object;
}

/** With these trees a stage makes no decision that hides a later candidate. */
const REJECTING_TREES = ['none>0:-999 -999'];

/** The input of a stage for one page. */
export interface PageState {
  readonly group: string;
  readonly weight: number;
}

export interface TreeTask<State> extends BoostingOptions {
  // biome-ignore lint/suspicious/noExplicitAny: each model has its own input
  readonly model: TreeModel<any>;
  readonly path: string;
  /** Returns undefined if the labels do not tell. */
  getTarget(input, state: State): Target | undefined;
}

/**
 * Fits the tree models of a pipeline stage by stage. Each stage is fitted on what the earlier stages predict for a page
 * without having seen its group, so that it learns how reliable they are on unseen documents.
 */
export class TreeFitter {
  readonly #folds: ReadonlyMap<string, number>;
  readonly #heldOutTrees = new Map<TreeModel<unknown>, string[][]>();
  readonly #fitTrees: typeof fitTrees;

  constructor(groups: Iterable<string>, fit = fitTrees) {
    this.#folds = assignFolds(groups);
    this.#fitTrees = fit;
  }

  /** Fits the models that `run` evaluates, and writes their trees. Returns the held-out result of `run` for each state. */
  fitStage<State extends PageState, Result>(
    states: readonly State[],
    tasks: readonly TreeTask<State>[],
    run: (state: State) => Result,
  ): (State & Result)[] {
    for (const [task, { decisions, featureNames }] of this.#collectDecisions(states, tasks, run)) {
      const fitWithout = (fold?: number): string[] =>
        this.#fitTrees(
          decisions.filter(({ group }) => this.#folds.get(group) !== fold),
          featureNames,
          task,
        );
      const heldOutTrees = Array.from({ length: FOLD_COUNT }, (_, fold) => fitWithout(fold));
      this.#heldOutTrees.set(task.model, heldOutTrees);
      Object.assign(task.model, { trees: fitWithout() });
      writeFileSync(task.path, `${JSON.stringify(task.model.trees, null, 2)}\n`);
      this.#printEvaluation(task.path, decisions, featureNames, heldOutTrees);
    }
    return states.map((state) => ({ ...state, ...this.withHeldOutModels(state.group, () => run(state)) }));
  }

  /** Calls `run` while each fitted model has the trees that were fitted without `group`. */
  withHeldOutModels<Result>(group: string, run: () => Result): Result {
    const originals = [...this.#heldOutTrees.keys()].map((model) => [model, model.trees] as const);
    for (const [model, trees] of this.#heldOutTrees) Object.assign(model, { trees: trees[this.#folds.get(group)] });
    try {
      return run();
    } finally {
      for (const [model, trees] of originals) Object.assign(model, { trees });
    }
  }

  #collectDecisions<State extends PageState>(
    states: readonly State[],
    tasks: readonly TreeTask<State>[],
    run: (state: State) => unknown,
  ): Map<TreeTask<State>, { decisions: Decision[]; featureNames: string[] }> {
    const results = new Map(tasks.map((task) => [task, { decisions: [], featureNames: [] }]));
    const measures = tasks.map((task) => task.model.measure);
    for (const state of states) {
      for (const [index, task] of tasks.entries()) {
        const result = results.get(task);
        const candidatesByDecision = new Map<object, object[]>();
        const measure = (input) => {
          const target = task.getTarget(input, state);
          if (!target) return {};
          const measurements = measures[index](input);
          if (result.featureNames.length === 0) result.featureNames = Object.keys(measurements);
          const candidates = candidatesByDecision.getOrInsert(target.decision ?? {}, []);
          if (candidates.length === 0) result.decisions.push({ candidates, group: state.group, weight: state.weight });
          candidates.push({
            values: new Float32Array(Object.values(measurements).map(Number)),
            isCorrect: target.isCorrect,
          });
          return measurements;
        };
        Object.assign(task.model, { measure, trees: REJECTING_TREES });
      }
      this.withHeldOutModels(state.group, () => run(state));
    }
    for (const [index, task] of tasks.entries()) Object.assign(task.model, { measure: measures[index] });
    return results;
  }

  /** Prints the held-out loss and error rate of the decisions with full weight, which are those on real pages. */
  #printEvaluation(
    path: string,
    decisions: readonly Decision[],
    featureNames: string[],
    heldOutTrees: string[][],
  ): void {
    const realDecisions = decisions.filter(({ weight }) => weight === 1);
    const measure = (values: Float32Array) => Object.fromEntries(featureNames.map((name, i) => [name, values[i]]));
    let [loss, errorCount] = [0, 0];
    for (const { candidates, group } of realDecisions) {
      const trees = heldOutTrees[this.#folds.get(group)];
      const odds = candidates.map(({ values }) => Math.exp(evaluateTrees({ measure, trees }, values)));
      const correctOdds = odds.filter((_, i) => candidates[i].isCorrect);
      const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
      loss -= Math.log((sum(correctOdds) || 1) / (1 + sum(odds)));
      errorCount += +((Math.max(0, ...correctOdds) || 1) < Math.max(1, ...odds));
    }
    const [errorRate, meanLoss] = [errorCount, loss].map((total) => (total / realDecisions.length).toFixed(4));
    console.log(`${path}: ${realDecisions.length} decisions, cross-validated error ${errorRate}, loss ${meanLoss}`);
  }
}
