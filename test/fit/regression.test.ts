import { expect, it } from 'vitest';
import { crossValidate } from './cross-validation.ts';
import { fitLogisticRegression } from './regression.ts';

it('recovers the log odds of weighted examples', () => {
  const [weight, bias] = fitLogisticRegression(
    [
      { values: [0], label: true, weight: 1000, group: 'a' },
      { values: [0], label: false, weight: 3000, group: 'a' },
      { values: [1], label: true, weight: 9000, group: 'a' },
      { values: [1], label: false, weight: 1000, group: 'a' },
    ],
    0.01,
  );
  expect(bias).toBeCloseTo(Math.log(1 / 3));
  expect(weight + bias).toBeCloseTo(Math.log(9));
});

it('gives no credit to a feature that only identifies a group', () => {
  const groups = [...'abcdefghij'];
  const examples = groups.map((group, index) => ({
    values: groups.map((other) => Number(other === group)),
    label: index % 2 === 0,
    weight: 100,
    group,
  }));
  expect(crossValidate(examples, 1).logLoss).toBeCloseTo(Math.log(2));
});
