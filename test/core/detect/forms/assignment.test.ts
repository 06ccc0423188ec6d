import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { solveAssignment } from '../../../../lib/core/detect/forms/assignment.ts';

/** Exhaustive search. `benefits` has a row for each bidder and a column for each item. */
function findMaxBenefit([row, ...rest]: number[][], assignedItems: number[] = []): number {
  if (!row) return 0;
  const totals = row.map((benefit, item) =>
    assignedItems.includes(item) ? 0 : benefit + findMaxBenefit(rest, [...assignedItems, item]),
  );
  return Math.max(findMaxBenefit(rest, assignedItems), ...totals);
}

it('assigns items to bidders with the greatest total benefit', async () => {
  const row = fc.array(fc.integer({ min: -2, max: 4 }), { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 5 }), (benefits) => {
      const items = solveAssignment(
        new Map(benefits.map((own, bidder) => [bidder, own.map((benefit, item) => ({ item, benefit }))])),
      );
      expect(new Set(items.values()).size).toBe(items.size);
      expect(benefits.reduce((sum, own, bidder) => sum + (own[items.get(bidder)] ?? 0), 0)).toBe(
        findMaxBenefit(benefits),
      );
    }),
    { seed: 1 },
  );
});
