import { describe, expect, it } from 'vitest';
import { Random } from '../../../fit/random.ts';
import { generateInvoice } from './generator/invoice.ts';
import { getValues, listSeeds, readInvoice } from './read.ts';

describe('a generated invoice', () => {
  it.each(listSeeds(0, 50))('is read entirely, and adds up (seed %i)', async (seed) => {
    const { number, date, dueDate, seller, region, net, tax, total, items, buildPdf } = generateInvoice(seed);
    const result = await readInvoice(await buildPdf());
    expect(getValues(result, 'invoices')).toEqual([
      {
        number,
        date,
        dueDate,
        seller,
        currency: region.currency,
        net: net / 100,
        tax: tax / 100 || undefined,
        total: total / 100,
        check: 'passed',
        difference: 0,
      },
    ]);
    const actualItems = getValues(result, 'invoice-items');
    const hasFactors = actualItems.some(({ quantity }) => quantity !== undefined);
    expect(actualItems).toMatchObject(
      items.map(({ description, quantity, unitPrice, amount }) => ({
        invoice: number,
        description: expect.stringMatching(`^${description}`),
        amount: amount / 100,
        ...(hasFactors && { quantity, unitPrice: unitPrice / 100 }),
      })),
    );
  });

  it.each(listSeeds(1000, 30))('fails its check if one amount is misprinted (seed %i)', async (seed) => {
    const random = new Random(seed);
    const invoice = generateInvoice(seed);
    const error = random.pick(9, 100, 2700);
    const [taxLine] = invoice.taxLines;
    const target = random.pick('item', 'total', taxLine ? 'tax' : 'item');
    if (target === 'item') random.pick(...invoice.items).amount += error;
    if (target === 'total') invoice.total += error;
    if (target === 'tax') taxLine.tax += error;
    const result = await readInvoice(await invoice.buildPdf());
    expect(getValues(result, 'invoices')).toMatchObject([{ total: invoice.total / 100, check: 'failed' }]);
    expect(result.warnings.map(({ code }) => code)).toContain('check-failed');
  });
});
