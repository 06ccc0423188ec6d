import { expect, it } from 'vitest';
import { computeLogOdds, computeScore } from '../../../lib/core/scoring/model.ts';

const model = {
  features: { even: (value) => value % 2 === 0, tenth: (value) => value / 10, negative: (value) => value < 0 },
  weights: { bias: -1, even: 2, tenth: 5, negative: -4 },
};

it('adds the weighted features to the bias, and names those that contributed', () => {
  expect(computeScore(model, 4)).toEqual({ logOdds: 3, reasons: ['even', 'tenth'] });
  expect(computeLogOdds(model, 4)).toBe(3);
});
