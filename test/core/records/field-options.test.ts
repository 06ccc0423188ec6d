import { describe, expect, it } from 'vitest';
import { parseOptions } from '../../../lib/core/model/options.ts';
import { drawHeading, drawParagraph, drawRuledTable, drawTable } from '../../pdf-builder/index.ts';
import { extractPairRecords, extractRowRecords } from './records.ts';

describe('minusSections', () => {
  const fields = {
    item: { labels: ['Item'] },
    amount: { labels: ['Amount'], type: 'number', minusSections: ['Withdrawals', 'Fees'] },
  };
  const drawList = (...rows: string[][]) => drawRuledTable([['Item', 'Amount'], ...rows], { headerRows: 1 });
  const getAmounts = (records) => records.map(({ amount }) => amount);

  it('negates the numbers of the tables under those headings', async () => {
    const records = await extractRowRecords(
      fields,
      [
        drawHeading('Withdrawals'),
        drawList(['Rent', '900.00'], ['Fuel', '45.10']),
        drawHeading('Deposits'),
        drawList(['Salary', '2,000.00'], ['Refund', '5.00']),
      ],
      [drawHeading('Fees'), drawList(['Card', '3.00'], ['Postage', '1.00'])],
    );
    expect(getAmounts(records)).toEqual([-900, -45.1, 2000, 5, -3, -1]);
  });

  it('follows the sub-headings inside a table', async () => {
    const createSubheading = (text: string) => [{ text, colSpan: 2, bold: true }];
    const rows = [
      createSubheading('Withdrawals'),
      ['Rent', '900.00'],
      createSubheading('Deposits'),
      ['Salary', '2,000.00'],
    ];
    expect(getAmounts(await extractRowRecords(fields, [drawList(...rows)]))).toEqual([-900, 2000]);
  });
});

describe('pattern', () => {
  it('picks its first group or its whole match out of a cell, which is then parsed by its type', async () => {
    const fields = {
      order: { labels: ['Details'], pattern: 'PO-\\d+', required: true },
      shipped: { labels: ['Details'], pattern: 'shipped (\\S+)', type: 'date' },
      amount: { labels: ['Amount'], type: 'number' },
    };
    const rows = [
      ['Details', 'Amount'],
      ['Bolts, PO-17, shipped 2024-03-05', '12.50'],
      ['Nuts, no order', '3.00'],
    ];
    expect(await extractRowRecords(fields, [drawRuledTable(rows, { headerRows: 1 })])).toEqual([
      { order: 'PO-17', shipped: '2024-03-05', amount: 12.5 },
      { order: '!missing', amount: 3 },
    ]);
  });

  it('is rejected unless it is a regular expression', () => {
    const template = { name: 'a', kind: 'rows', fields: { code: { labels: ['Code'], pattern: '(' } } };
    expect(() => parseOptions({ templates: [template] }, 'config.json')).toThrow(
      'fields.code.pattern: expected a regular expression',
    );
  });
});

describe('a value after a separator', () => {
  const fields = { number: { labels: ['Invoice', 'Invoice #'] }, terms: { labels: ['Terms'] } };

  it.each(['Invoice #A-17', 'Invoice # A-17', 'Invoice#A-17', 'Invoice #: A-17', 'Invoice : A-17'])(
    'is found in "%s"',
    async (text) => {
      expect(await extractPairRecords(fields, [drawParagraph(text)])).toEqual([{ number: 'A-17' }]);
    },
  );

  it.each([
    [
      'none',
      [
        ['Invoice', ': A-17'],
        ['Terms', ': Net 30'],
      ],
    ],
    [
      'none',
      [
        ['Invoice', ':', 'A-17'],
        ['Terms', ':', 'Net 30'],
      ],
    ],
    [
      'grid',
      [
        ['Invoice', ': A-17'],
        ['Terms', ': Net 30'],
      ],
    ],
    [
      'grid',
      [
        ['Invoice', ':', 'A-17'],
        ['Terms', ':', 'Net 30'],
      ],
    ],
  ])('is found in columns (ruling %s): %j', async (ruling, rows) => {
    expect(await extractPairRecords(fields, [drawTable(rows, { ruling, headerRows: 0 })])).toEqual([
      { number: 'A-17', terms: 'Net 30' },
    ]);
  });
});

describe('a number with a suffix', () => {
  it.each([
    ['1,250.00 EUR net', 1250],
    ['$45.00/month', 45],
    ['19.90 incl. VAT', 19.9],
    ['12 boxes', 12],
    ['80.00 Dr', -80],
    ['1.5 million', '!not-a-number'],
    ['12 k', '!not-a-number'],
    ['80.00 USD overdrawn', '!not-a-number'],
    ['10 to 20', '!not-a-number'],
  ])('reads "%s" as %s', async (text, price) => {
    const fields = { price: { labels: ['Price'], type: 'number' } };
    expect(await extractPairRecords(fields, [drawParagraph(`Price: ${text}`)])).toEqual([{ price }]);
  });
});
