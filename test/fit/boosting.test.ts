import { expect, it } from 'vitest';
import { evaluateTrees } from '../../lib/core/scoring/boosted-trees.ts';
import { fitTrees } from './boosting.ts';
import { Random } from './random.ts';

/** Fits the yes-or-no function `isCorrect` of two numbers from 0 to 1, and returns the fitted log odds. */
function fitFunction(isCorrect: (x: number, y: number) => boolean, features: string) {
  const random = new Random(3);
  const decisions = Array.from({ length: 600 }, (_, index) => {
    const values = Float32Array.of(random.number(), random.number());
    return { candidates: [{ values, isCorrect: isCorrect(values[0], values[1]) }], group: `${index % 20}`, weight: 1 };
  });
  const trees = fitTrees(decisions, ['x', 'y'], { treeCount: 60, depth: 3, features });
  return (x: number, y: number) => evaluateTrees({ measure: () => ({ x, y }), trees }, undefined);
}

it('learns an interaction of two features', () => {
  const getLogOdds = fitFunction((x, y) => x > 0.5 !== y > 0.5, '*');
  expect(
    [getLogOdds(0.2, 0.2), getLogOdds(0.2, 0.8), getLogOdds(0.8, 0.2), getLogOdds(0.8, 0.8)].map(Math.sign),
  ).toEqual([-1, 1, 1, -1]);
});

it('does not lower the log odds along a feature that may only raise them', () => {
  const getLogOdds = fitFunction((x) => x > 0.3 && x < 0.7, '+x');
  expect(getLogOdds(0.5, 0)).toBeGreaterThan(getLogOdds(0.1, 0));
  expect(getLogOdds(0.9, 0)).toBeGreaterThanOrEqual(getLogOdds(0.5, 0));
});

it('rejects a feature that is not measured', () => {
  expect(() => fitFunction(() => true, '+z')).toThrow('No measurement is named z.');
});
