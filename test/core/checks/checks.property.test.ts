import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { getChecks } from './tables.ts';

const PROPERTY_OPTIONS = { seed: 15, numRuns: 150 };

/** A row's label, and its amounts in units of the last printed digit. */
type AmountRow = { label: string; amounts: (number | undefined)[] };

const amount = fc.noBias(fc.integer({ min: 1_000, max: 999_999 }));
const sumAll = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
const createTotal = (label: string, rows: AmountRow[]): AmountRow => ({
  label,
  amounts: rows[0].amounts.map((_, col) => sumAll(rows.map(({ amounts }) => amounts[col]))),
});

/** Sections of items with subtotals, a grand total, and in some tables a column of row totals. */
const report = fc
  .integer({ min: 2, max: 5 })
  .chain((columnCount) =>
    fc.record({
      sections: fc.array(
        fc.array(fc.array(amount, { minLength: columnCount, maxLength: columnCount }), { minLength: 2, maxLength: 45 }),
        { minLength: 1, maxLength: 3 },
      ),
      hasRowTotals: fc.boolean(),
    }),
  )
  .map(({ sections, hasRowTotals }) => {
    const subtotals: AmountRow[] = [];
    const rows = sections.flatMap((section) => {
      const items = section.map((amounts) => ({
        label: 'Item',
        amounts: hasRowTotals ? [...amounts, sumAll(amounts)] : amounts,
      }));
      subtotals.push(createTotal('Subtotal', items));
      return [...items, subtotals.at(-1)];
    });
    const headers = sections[0][0].map((_, col) => `Year ${2020 + col}`);
    return {
      headers: hasRowTotals ? [...headers, 'Total'] : headers,
      rows: sections.length > 1 ? [...rows, createTotal('Total', subtotals)] : rows,
    };
  });

/** Transactions with a running balance, in columns for debits and credits or in one signed column. */
const ledger = fc
  .record({
    transactions: fc.array(fc.tuple(amount, fc.constantFrom(-1, 1)), { minLength: 8, maxLength: 60 }),
    isSigned: fc.boolean(),
    isNewestFirst: fc.boolean(),
  })
  .map(({ transactions, isSigned, isNewestFirst }) => {
    let balance = 2_000_000;
    const rows = transactions.map(([magnitude, sign]): AmountRow => {
      balance += sign * magnitude;
      const unsigned = sign < 0 ? [magnitude, undefined] : [undefined, magnitude];
      return { label: 'Payment', amounts: [...(isSigned ? [sign * magnitude] : unsigned), balance] };
    });
    rows.unshift({ label: 'Opening', amounts: [...new Array(isSigned ? 1 : 2), 2_000_000] });
    return {
      headers: isSigned ? ['Amount', 'Balance'] : ['Debit', 'Credit', 'Balance'],
      rows: isNewestFirst ? rows.toReversed() : rows,
    };
  });

const FORMAT = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2 });

const checkRows = (headers: string[], rows: AmountRow[]) =>
  getChecks([
    ['Text', ...headers],
    ...rows.map(({ label, amounts }) => [
      label,
      ...amounts.map((units) => (units === undefined ? '' : FORMAT.format(units / 100))),
    ]),
  ]);

it.each([
  ['report', report],
  ['ledger', ledger],
])('passes a %s that adds up, and fails at the row or column of one changed amount', async (_, tables) => {
  const error = fc.noBias(fc.integer({ min: 20, max: 99_999 }));
  await fc.assert(
    fc.property(tables, fc.noBias(fc.nat()), error, ({ headers, rows }, cellIndex, error) => {
      const checks = checkRows(headers, rows);
      expect(new Set(checks.map(({ passed }) => passed))).toEqual(new Set([true]));

      const cells = rows.flatMap(({ amounts }, row) => amounts.flatMap((units, col) => (units ? { row, col } : [])));
      const { row, col } = cells[cellIndex % cells.length];
      const changedRow = { ...rows[row], amounts: rows[row].amounts.with(col, rows[row].amounts[col] + error) };
      const failed = checkRows(headers, rows.with(row, changedRow)).filter(({ passed }) => !passed);
      expect(failed).not.toEqual([]);
      for (const check of failed) expect(check.row === row + 1 || check.col === col + 1).toBe(true);
    }),
    PROPERTY_OPTIONS,
  );
});

it('reports no failure in a table of unrelated amounts', async () => {
  const rows = fc.array(fc.array(amount, { minLength: 4, maxLength: 4 }), { minLength: 3, maxLength: 60 });
  await fc.assert(
    fc.property(rows, (amountRows) => {
      const labelledRows = amountRows.map((amounts, index) => ({ label: index % 7 === 6 ? 'Total' : 'Item', amounts }));
      expect(checkRows(['A', 'B', 'C', 'Total'], labelledRows).filter(({ passed }) => !passed)).toEqual([]);
    }),
    PROPERTY_OPTIONS,
  );
});
