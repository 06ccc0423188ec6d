import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createGap, drawHeading, drawParagraph, drawRuledTable } from '../../pdf-builder/index.ts';
import { applyTemplate, extractRowRecords, summarizeRecords } from './records.ts';

const drawList = (cells, style = {}) => drawRuledTable(cells, { headerRows: 1, ...style });

const item = { labels: ['Item', 'Text'], required: true };
const amount = {
  labels: ['Amount', 'Betrag', 'Deposit'],
  minus: ['Withdrawal', 'Soll'],
  type: 'number',
  required: true,
};
const day = { labels: ['Date'], type: 'date', required: true };
const extractAmounts = async (...pages) =>
  (await extractRowRecords({ item, amount }, ...pages)).map((record) => record.amount);

describe('headers', () => {
  it('finds the columns in any order, ignoring case, spacing and a trailing colon', async () => {
    const columns = [
      ['DATE:', '2024-01-31'],
      ['I t e m', 'Rent'],
      ['Amo-\nunt', '-5.50'],
      ['Note', 'none'],
    ];
    await fc.assert(
      fc.property(fc.shuffledSubarray(columns, { minLength: 4 }), async (order) => {
        const table = drawList([0, 1, 1].map((row) => order.map((column) => column[row])));
        const record = { day: '2024-01-31', item: 'Rent', amount: -5.5 };
        expect(await extractRowRecords({ day, item, amount }, [table])).toEqual([record, record]);
      }),
      { seed: 6, numRuns: 8 },
    );
  });

  it.each(['Amount\n金额', 'Montant / Amount', 'Betrag\nAmount', 'Amount (EUR)', 'Betrag in €', 'Amount^{1}'])(
    'matches the header cell %j',
    async (printed) => {
      expect(
        await extractAmounts([
          drawList([
            ['Item', printed],
            ['Rent', '5.50'],
          ]),
        ]),
      ).toEqual([5.5]);
    },
  );

  it('does not match a header cell that only contains a label', async () => {
    const table = drawList([
      ['Value Date', 'Date', 'Item', 'Amount (foreign)', 'Amount'],
      ['2024-01-02', '2024-01-01', 'Rent', '9.00', ''],
    ]);
    expect(await extractRowRecords({ day, item, amount }, [table])).toEqual([
      { day: '2024-01-01', item: 'Rent', amount: '!missing' },
    ]);
  });

  it('distinguishes equal header cells by their parent header cell', async () => {
    const table = drawList(
      [
        [
          { text: 'Item', rowSpan: 2 },
          { text: 'Plan', colSpan: 2 },
          { text: 'Actual', colSpan: 2 },
        ],
        ['Units', 'Cost', 'Units', 'Cost'],
        ['Bolts', '10', '1.50', '12', '1.75'],
      ],
      { headerRows: 2 },
    );
    const createNumberField = (label) => ({ labels: [label], type: 'number' });
    expect(
      await extractRowRecords(
        {
          item,
          plan: createNumberField('Plan Cost'),
          actual: createNumberField('Actual Cost'),
          units: createNumberField('Units'),
        },
        [table],
      ),
    ).toEqual([{ item: 'Bolts', plan: 1.5, actual: 1.75, units: '!conflict' }]);
  });

  it('finds a header below a title row, and again further down in another order', async () => {
    const table = drawRuledTable([
      [{ text: 'Costs of the club', colSpan: 2 }],
      ['Item', 'Amount'],
      ['Rent', '5.50'],
      ['Amount', 'Item'],
      ['7.25', 'Power'],
    ]);
    expect(await extractRowRecords({ item, amount }, [table])).toEqual([
      { item: 'Rent', amount: 5.5 },
      { item: 'Power', amount: 7.25 },
    ]);
  });

  it('keeps a short list above a list with more matching columns in the same table', async () => {
    const table = drawRuledTable([
      ['Item', 'Amount', 'Note'],
      ['Rent', '5.50', 'paid'],
      ['Item', 'Amount', 'Date'],
      ['Power', '7.25', '2024-01-31'],
    ]);
    expect(await extractRowRecords({ item, amount, day: { ...day, required: false } }, [table])).toEqual([
      { item: 'Rent', amount: 5.5 },
      { item: 'Power', amount: 7.25, day: '2024-01-31' },
    ]);
  });

  it('reads a list that is printed in two halves side by side', async () => {
    const table = drawList([
      ['Item', 'Amount', 'Item', 'Amount'],
      ['A', '1.00', 'C', '3.00'],
      ['B', '2.00', '', ''],
    ]);
    expect(await extractAmounts([table])).toEqual([1, 3, 2]);
  });

  it('matches the empty label to a first column without a header cell', async () => {
    const table = drawList([
      ['', 'Amount'],
      ['Rent', '5.50'],
      ['Power', '7.25'],
    ]);
    expect(await extractRowRecords({ item: { labels: [''] }, amount }, [table])).toEqual([
      { item: 'Rent', amount: 5.5 },
      { item: 'Power', amount: 7.25 },
    ]);
  });

  it('ignores a table that matches only some labels', async () => {
    const balance = { labels: ['Balance'], type: 'number' };
    const bookings = drawList([
      ['Date', 'Item', 'Amount', 'Balance'],
      ['2024-01-01', 'Rent', '5.50', '9.50'],
    ]);
    const daily = drawList([
      ['Date', 'Balance'],
      ['2024-01-01', '9.50'],
    ]);
    expect(
      await extractRowRecords({ day, item, amount, balance }, [bookings, drawHeading('Daily balances'), daily]),
    ).toHaveLength(1);
  });

  it('keeps the rows of a table that lacks a required column, as problems', async () => {
    const table = drawList([
      ['Date', 'Item', 'Sum'],
      ['2024-01-01', 'Rent', '5.50'],
    ]);
    expect(await extractRowRecords({ day, item, amount }, [table])).toEqual([
      { day: '2024-01-01', item: 'Rent', amount: '!missing' },
    ]);
  });

  it.each([true, false])('continues across a page break without a repeated header (join: %s)', async (join) => {
    const widths = [100, 100];
    const first = [
      createGap(600),
      drawList(
        [
          ['Item', 'Amount'],
          ['A', '1.00'],
          ['B', '2.00'],
        ],
        { widths },
      ),
    ];
    const { records } = await applyTemplate(
      'rows',
      { item, amount },
      [
        first,
        [
          drawRuledTable(
            [
              ['C', '3.00'],
              ['D', '4.00'],
            ],
            { widths },
          ),
        ],
      ],
      { join },
    );
    expect(records.map(({ page, values }) => [page, values.amount])).toEqual([
      [1, 1],
      [1, 2],
      [2, 3],
      [2, 4],
    ]);
  });

  it('warns of a template that matches nothing, with the nearest labels', async () => {
    const { records, warnings } = await applyTemplate('rows', { day, item, amount }, [
      [
        drawList([
          ['Dated', 'Items', 'Sum'],
          ['2024-01-01', 'Rent', '5.50'],
        ]),
      ],
    ]);
    expect(records).toEqual([]);
    expect(warnings).toEqual([
      {
        code: 'template-unmatched',
        template: expect.any(String),
        message: expect.stringContaining('day (nearest: "Dated"), item (nearest: "Items"), amount.'),
      },
    ]);
  });
});

describe('signs', () => {
  it('merges a debit and a credit column into one signed amount', async () => {
    const table = drawList([
      ['Item', 'Withdrawal', 'Deposit'],
      ['A', '1.50', ''],
      ['B', '', '2.50'],
      ['C', '-3.50', '-'],
      ['D', '0.00', '4.50'],
      ['E', '0.00', '0.00'],
      ['F', '1.00', '2.00'],
      ['G', '', ''],
    ]);
    expect(await extractAmounts([table])).toEqual([-1.5, 2.5, -3.5, 4.5, 0, '!conflict', '!missing']);
  });

  it.each([
    [['Betrag'], ['1.200,50 S'], ['7,25 H']],
    [['Betrag'], ['1.200,50-'], ['7,25+']],
    [['Amount'], ['1,200.50 Dr'], ['7.25 CR']],
    [['Amount'], ['1,200.50 D'], ['7.25 C']],
    [['Amount'], ['(1,200.50)'], ['7.25']],
    [
      ['Betrag', 'S/H'],
      ['1.200,50', 'S'],
      ['7,25', 'H'],
    ],
    [
      ['Betrag', ''],
      ['1.200,50', 'S'],
      ['7,25', 'H'],
    ],
    [
      ['Dr/Cr', 'Amount'],
      ['Debit', '1,200.50'],
      ['Credit', '7.25'],
    ],
    [
      ['借贷', 'Amount'],
      ['借', '1,200.50'],
      ['贷', '7.25'],
    ],
    [[{ text: 'Betrag', colSpan: 2 }], ['1.200,50', 'S'], ['7,25', 'H']],
    [[{ text: 'Betrag', colSpan: 2 }], ['EUR', '-1.200,50'], ['EUR', '7,25']],
  ])('reads %j over %j', async (header, debit, credit) => {
    expect(
      await extractAmounts([
        drawList([
          ['Item', ...header],
          ['Rent', ...debit],
          ['Refund', ...credit],
        ]),
      ]),
    ).toEqual([-1200.5, 7.25]);
  });

  it('does not infer a sign from a column of sizes', async () => {
    expect(
      await extractAmounts([
        drawList([
          ['Item', 'Amount', 'Size'],
          ['Shirt', '9.50', 'S'],
          ['Coat', '80.00', 'L'],
        ]),
      ]),
    ).toEqual([9.5, 80]);
  });

  it('reports an ambiguous sign in a column that marks only its credits, unless `minus` lists it', async () => {
    const card = [
      drawList([
        ['Item', 'Amount'],
        ['Shop', '20.00'],
        ['Refund', '5.00 CR'],
        ['Fuel', '30.00'],
      ]),
    ];
    expect(await extractAmounts(card)).toEqual([20, '!ambiguous-sign', 30]);
    const charges = await extractRowRecords({ item, amount: { minus: ['Amount'], type: 'number' } }, card);
    expect(charges.map((record) => record.amount)).toEqual([-20, 5, -30]);
  });
});

describe('rows that are not records', () => {
  it('keeps items whose names mean a sum in some language', async () => {
    const names = ['Report', 'Van', 'Vortrag', 'Stand', 'Gesamtschule', 'Ensemble'];
    const table = drawList([['Item', 'Amount'], ...names.map((name) => [name, '10.50']), ['Gesamtkosten', '63.00']]);
    expect((await extractRowRecords({ item, amount }, [table])).map((record) => record.item)).toEqual(names);
  });

  it.each(['No.', 'Quantity'])(
    'keeps a company called Total whose %s equals the column sum by coincidence',
    async (columnName) => {
      const table = drawList([
        [columnName, 'Item', 'Amount'],
        ['1', 'Rent', '500.00'],
        ['2', 'Power', '80.50'],
        ['3', 'Total Fitness', '20.00'],
        ['', 'Total costs', '600.50'],
      ]);
      expect(await extractAmounts([table])).toEqual([500, 80.5, 20]);
    },
  );

  it('keeps a payment to a shop that is named like a balance', async () => {
    const table = drawList([
      ['Date', 'Item', 'Amount', 'Balance'],
      ['2024-01-01', 'Opening balance', '', '100.00'],
      ['2024-01-02', 'New Balance', '-80.00', '20.00'],
      ['2024-01-31', 'New balance', '', '20.00'],
    ]);
    expect(await extractRowRecords({ item, amount }, [table])).toEqual([{ item: 'New Balance', amount: -80 }]);
  });

  it('skips balances, totals and sub-headings, and keeps a company called Total', async () => {
    const table = drawList([
      ['Date', 'Item', 'Amount'],
      ['2024-01-01', 'Opening balance', '100.00'],
      [{ text: 'Card payments', colSpan: 3 }],
      ['2024-01-02', 'Total', '-40.00'],
      ['', 'Total Fitness', '-20.00'],
      ['2024-01-03', 'Balance transfer', '-5.00'],
      ['', 'Total card payments', '-65.00'],
      ['', 'Kontostand am 31.01.2024', '35.00'],
      [{ text: 'Total', colSpan: 2 }, '35.00'],
    ]);
    expect((await extractRowRecords({ day, item, amount }, [table])).map((record) => record.item)).toEqual([
      'Total',
      'Total Fitness',
      'Balance transfer',
    ]);
  });
});

describe('values', () => {
  it('keeps a record with an invalid value, and reports its location', async () => {
    const { records } = await applyTemplate('rows', { item, amount }, [
      [
        drawList([
          ['Item', 'Amount'],
          ['A', '1.50'],
          ['B', 'ca. 5'],
        ]),
      ],
    ]);
    expect(records[1]).toMatchObject({ page: 1, table: 0, row: 2 });
    expect(records[1].values).toEqual({ item: 'B' });
    expect(records[1].problems).toEqual([
      {
        field: 'amount',
        code: 'not-a-number',
        message: 'This is not a number.',
        text: 'ca. 5',
        page: 1,
        box: expect.any(Array),
      },
    ]);
  });

  it('does not guess a decimal mark or the order of a date, and takes both from the locale', async () => {
    const pages = [
      [
        drawList([
          ['Date', 'Item', 'Amount'],
          ['03/04/2024', 'A', '1.234'],
        ]),
      ],
    ];
    expect(await extractRowRecords({ day, item, amount }, ...pages)).toEqual([
      { day: '!ambiguous-date', item: 'A', amount: '!ambiguous-number' },
    ]);
    expect(summarizeRecords(await applyTemplate('rows', { day, item, amount }, pages, { locale: 'de-DE' }))).toEqual([
      { day: '2024-04-03', item: 'A', amount: 1234 },
    ]);
  });

  it('does not parse a number that its column left uncertain', async () => {
    const table = drawList([
      ['Item', 'Amount'],
      ['A', '- 975'],
      ['B', '-'],
      ['C', '$ 12.50'],
    ]);
    expect(await extractAmounts([table])).toEqual(['!ambiguous-number', '!missing', 12.5]);
  });

  it('applies a merged cell to each of its rows, and fills an empty cell from above only with `fillDown`', async () => {
    const table = drawList([
      ['Date', 'Item', 'Amount'],
      ['2024-01-01', { text: 'Rent', rowSpan: 2 }, '1.00'],
      ['', '2.00'],
    ]);
    expect((await extractRowRecords({ day, item, amount }, [table]))[1]).toEqual({
      day: '!missing',
      item: 'Rent',
      amount: 2,
    });
    expect((await extractRowRecords({ day: { ...day, fillDown: true }, item, amount }, [table]))[1].day).toBe(
      '2024-01-01',
    );
  });

  it('gives each row the shared values of its own table', async () => {
    const drawAccount = (number, cost) => [
      drawParagraph(`Account no.: ${number}`),
      drawList([
        ['Item', 'Amount'],
        ['Rent', cost],
      ]),
      drawParagraph(`Checked by: Clerk ${number}`),
      createGap(20),
    ];
    const createSharedField = (label) => ({ labels: [label], shared: true });
    expect(
      await extractRowRecords(
        { account: createSharedField('Account no.'), by: createSharedField('Checked by'), item, amount },
        [...drawAccount('001', '1.00'), ...drawAccount('002', '2.00')],
      ),
    ).toEqual([
      { account: '001', by: 'Clerk 001', item: 'Rent', amount: 1 },
      { account: '002', by: 'Clerk 002', item: 'Rent', amount: 2 },
    ]);
  });

  it('does not apply a shared value to the rows after a label without a value', async () => {
    const account = { labels: ['Account'], shared: true, required: true };
    const drawAccountPage = (line, name) => [
      drawParagraph(line),
      createGap(20),
      drawList([
        ['Item', 'Amount'],
        [name, '5.50'],
      ]),
    ];
    const pages = [
      drawAccountPage('Account: Savings', 'Rent'),
      drawAccountPage('Account:', 'Power'),
      drawAccountPage('Account: Current', 'Tax'),
    ];
    const records = await extractRowRecords({ item, amount, account }, ...pages);
    expect(records.map((record) => record.account)).toEqual(['Savings', '!missing', 'Current']);
  });

  it('keeps a shared value over a page break, where its title is marked as continued', async () => {
    const drawFragment = (title, cost) => [
      drawHeading(title),
      drawList(
        [
          ['Item', 'Amount'],
          ['Rent', cost],
          ['Power', cost],
        ],
        { widths: [100, 100] },
      ),
    ];
    const account = { labels: ['Savings account'], shared: true };
    const records = await extractRowRecords(
      { account, item, amount },
      [createGap(560), ...drawFragment('Savings account — 12-345', '1.00')],
      drawFragment('Savings account — 12-345 (continued)', '2.00'),
    );
    expect(records.map((record) => record.account)).toEqual(new Array(4).fill('12-345'));
  });

  it('reports a problem if `parse` returns an invalid Date', async () => {
    const due = { labels: ['Due'], parse: (text: string) => new Date(text) };
    const table = drawList([
      ['Item', 'Due'],
      ['A', '2024-01-05'],
      ['B', 'soon'],
    ]);
    expect(await extractRowRecords({ item, due }, [table])).toEqual([
      { item: 'A', due: new Date('2024-01-05') },
      { item: 'B', due: '!not-a-date' },
    ]);
  });

  it('calls a custom `parse` function, and reports an error that it throws as a problem', async () => {
    const parse = (text: string) => {
      if (!/^\d+:\d\d$/.test(text)) throw new Error('Expected hours:minutes.');
      return text.split(':').reduce((minutes, part) => minutes * 60 + Number(part), 0);
    };
    const { records } = await applyTemplate('rows', { item, time: { labels: ['Time'], parse } }, [
      [
        drawList([
          ['Item', 'Time'],
          ['A', '1:30'],
          ['B', 'long'],
        ]),
      ],
    ]);
    expect(records[0].values.time).toBe(90);
    expect(records[1].problems).toMatchObject([{ code: 'parse', message: 'Expected hours:minutes.', text: 'long' }]);
  });
});
