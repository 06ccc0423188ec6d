import { describe, expect, it } from 'vitest';
import { Random } from '../../../fit/random.ts';
import { generateStatement } from './generator/statement.ts';
import { getValues, listSeeds, readStatement } from './read.ts';

describe('a generated statement', () => {
  it.each(listSeeds(0, 70))('is read entirely, and adds up (seed %i)', async (seed) => {
    const { accounts, buildPdf } = generateStatement(seed);
    const result = await readStatement(await buildPdf());
    const expected = accounts.flatMap(({ number, transactions }) =>
      transactions.map(({ date, cents }) => `${number} ${date} ${cents / 100}`),
    );
    const actual = getValues(result, 'transactions').map(({ account, date, amount }) => `${account} ${date} ${amount}`);
    expect(actual.sort()).toEqual(expected.sort());
    expect(getValues(result, 'statements')).toMatchObject(
      accounts.map(({ number, currency, from, to, opening, closing }) => ({
        account: number,
        currency,
        periodStart: from,
        periodEnd: to,
        openingBalance: opening / 100,
        closingBalance: closing / 100,
        check: 'passed',
      })),
    );
  });

  it.each(listSeeds(1000, 40))('fails its check if one amount is misprinted (seed %i)', async (seed) => {
    const random = new Random(seed);
    const { design, accounts, buildPdf } = generateStatement(seed);
    const accountIndex = random.integer(0, accounts.length - 1);
    const { transactions } = accounts[accountIndex];
    const misprinted = random.pick(...transactions);
    const error = Math.sign(misprinted.cents) * random.pick(1, 9, 100, 1000, 27_000);
    misprinted.printedCents += error;
    const result = await readStatement(await buildPdf());

    expect(getValues(result, 'statements')[accountIndex].check).toBe('failed');
    expect(result.warnings.map(({ code }) => code)).toContain('check-failed');
    const printedAmounts = accounts.flatMap((account) =>
      account.transactions.map(({ printedCents }) => Math.abs(printedCents) / 100),
    );
    for (const { amount } of getValues(result, 'transactions'))
      expect(printedAmounts).toContain(Math.abs(Number(amount)));
    if (design.balances === 'never') return;
    const firstBadRow = transactions.findLast(({ date }, index) =>
      design.balances === 'day' ? date === misprinted.date : transactions[index] === misprinted,
    );
    const check = result.checks.find(
      ({ kind, passed, table }) => kind === 'running-balance' && !passed && table === undefined,
    );
    expect(check.printed).toBe(firstBadRow.balance / 100);
    const badRecords = result.records.filter(
      ({ template, problems }) => template === 'transactions' && problems.length > 0,
    );
    expect(badRecords).toMatchObject([{ page: check.page, box: check.box, values: { date: misprinted.date } }]);
  });
});
