import { expect, it } from 'vitest';
import { createCheckWarnings } from '../../../lib/core/checks/check-warnings.ts';
import { createCheck, getDifference } from '../../../lib/core/model/check.ts';
import { resultSchema } from '../../../lib/core/model/result.ts';

it('ignores the error of binary arithmetic', () => {
  const check = createCheck({ kind: 'invoice-total', page: 1, printed: 0.3, computed: 0.1 + 0.2 });
  expect(check).toEqual({ kind: 'invoice-total', passed: true, page: 1, printed: 0.3, computed: 0.3 });
  expect(createCheckWarnings([check])).toEqual([]);
});

it('passes a difference up to the tolerance', () => {
  const amounts = { kind: 'invoice-total', page: 1, printed: 119.01 };
  expect([119, 118.99].map((computed) => createCheck({ ...amounts, computed }, 0.01).passed)).toEqual([true, false]);
});

it('gives the difference of large amounts without binary error', () => {
  expect(getDifference({ printed: 911111047.99, computed: 911118174.19 })).toBe(7126.2);
});

it('names the location and the difference of a failed check', () => {
  const location = { table: 2, page: 7, row: 14, col: 3, label: 'Total assets' };
  expect(
    createCheckWarnings([createCheck({ kind: 'column-total', ...location, printed: 1250, computed: 1205.1 })]),
  ).toEqual([
    {
      code: 'check-failed',
      page: 7,
      table: 2,
      row: 14,
      col: 3,
      message:
        'Table 3, row 15, column 4 ("Total assets"): the total is 1250, but the amounts in its column give 1205.1. The difference is 44.9.',
    },
  ]);
});

it('accepts a stored result without checks', () => {
  const lists = { lines: [], sections: [], fields: [], tables: [], records: [], warnings: [] };
  const stored = { version: 1, complete: true, source: { name: 'a.pdf', pages: 1, sha256: '' }, ...lists };
  expect(resultSchema.parse(stored).checks).toEqual([]);
});
