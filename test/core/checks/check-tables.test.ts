import { describe, expect, it } from 'vitest';
import { checkTables } from '../../../lib/core/checks/check-tables.ts';
import { buildPdf, createPage, drawRuledTable } from '../../pdf-builder/index.ts';
import { convertPdf } from '../../pdf-builder/results.ts';
import { createJoinedTable, inferTypes } from '../document/values/tables.ts';
import { getChecks, listFailed, listPassed } from './tables.ts';

describe('column totals', () => {
  it('reports a wrong total of a PDF with its cell, its amounts and a warning', async () => {
    const rows = [
      ['Region', 'Goods', 'Services'],
      ['North', '700', '310'],
      ['South', '505', '120'],
      ['West', '0', '95'],
      ['Total', '1250', '525'],
    ];
    const { checks, warnings } = await convertPdf(await buildPdf(createPage(drawRuledTable(rows))));
    expect(checks).toMatchObject([
      { kind: 'column-total', passed: false, table: 0, page: 1, row: 4, col: 1, printed: 1250, computed: 1205 },
      { kind: 'column-total', passed: true, table: 0, page: 1, row: 4, col: 2, printed: 525, computed: 525 },
    ]);
    expect(warnings).toMatchObject([{ code: 'check-failed', table: 0, page: 1 }]);
  });

  it('finds nested subtotals and differences, with or without a keyword', () => {
    const statement = [
      'Item | 2024 | 2023',
      'Products | 8,412 | 7,903',
      'Services | 2,177 | 1,864',
      'Total revenue | 10,589 | 9,767',
      'Cost of sales | 6,231 | 5,718',
      'Gross profit | 4,358 | 4,049',
      'Gross margin | 41.2% | 41.5%',
      'Research | 1,113 | 1,021',
      'Selling | 937 | 886',
      'Total expenses | 2,050 | 1,907',
      'Operating income | 2,308 | 2,142',
      'Interest income | 173 | 151',
      'Interest expense | 419 | 377',
      'Income before taxes | 2,062 | 1,916',
    ];
    const totalRows = getChecks(statement).flatMap(({ passed, row, col }) => (passed && col === 1 ? row : []));
    expect(totalRows).toEqual([3, 5, 9, 10, 13]);
    expect(listFailed(statement)).toEqual([]);
  });

  it('finds a total above its operands', () => {
    const rows = [
      'Area | Men | Women',
      'Total | 1,873 | 2,014',
      'North | 912 | 1,103',
      'South | 634 | 587',
      'West | 327 | 324',
    ];
    expect(listPassed(rows)).toEqual(['column-total 1/1', 'column-total 1/2']);
  });

  it('leaves an "of which" row out of the sum', () => {
    const rows = ['Item | 2024', 'Goods | 4,317', 'of which exports | 1,206', 'Services | 958', 'Total | 5,275'];
    expect(listPassed(rows)).toEqual(['column-total 4/1']);
  });

  it('allows for rounding, and for no more', () => {
    const createRows = (total: string) => [
      'Item | 2024 | 2023',
      'A | 33.3 | 41.7',
      'B | 21.4 | 18.2',
      'C | 12.9 | 7.6',
      `Total | ${total} | 67.5`,
    ];
    expect(listFailed(createRows('67.7'))).toEqual([]);
    expect(listFailed(createRows('67.9'))).toEqual(['column-total 4/1']);
  });

  it('does not expect an average, a price or a change to be a sum', () => {
    const rows = [
      'Item | Units | Revenue | Price | Age | Change',
      'A | 127 | 4,318 | 34.00 | 41 | 12%',
      'B | 342 | 7,182 | 21.00 | 35 | -7%',
      'Total | 469 | 11,500 | 24.52 | 37 | 1%',
    ];
    expect(listPassed(rows)).toEqual(['column-total 3/1', 'column-total 3/2']);
    expect(listFailed(rows)).toEqual([]);
  });

  it('reports nothing where no column or row establishes the relation', () => {
    expect(getChecks(['Item | 2024', 'Cash | 417', 'Stock | 233', 'Total assets | 1,952'])).toEqual([]);
  });

  it('reports nothing for a column with an unknown operand', () => {
    expect(
      listFailed(['Item | 2024 | 2023', 'A | 417 | 512', 'B | 233 | (b)', 'C | 128 | 77', 'Total | 778 | 901']),
    ).toEqual([]);
  });

  it('reports a subtotal of a single column whose other totals hold', () => {
    const rows = [
      'Item | Amount',
      'Rent | 1,250.00',
      'Power | 183.40',
      'Subtotal | 1,433.40',
      'Paper | 61.15',
      'Toner | 94.70',
      'Subtotal | 165.85',
      'Total | 1,599.25',
    ];
    expect(listFailed(rows)).toEqual(['column-total 6/1']);
  });

  it.each([
    [
      'a total that is too small',
      [
        'Item | North | South | East',
        'A | 300 | 200 | 310',
        'B | 150 | 250 | 350',
        'C | 200 | 300 | 400',
        'Total | 650 | 250 | 1,060',
      ],
    ],
    [
      'a total without a label',
      [
        'Item | 2024 | 2023 | 2022',
        'A | 1,213 | 977 | 804',
        'B | 412 | 388 | 351',
        'C | 95 | 71 | 66',
        '| 1,720 | 1,463 | 1,221',
      ],
    ],
    [
      'shares of 100%',
      ['Item | Amount | Share', 'A | 1,213 | 70.5%', 'B | 412 | 42.0%', 'C | 95 | 5.5%', 'Total | 1,720 | 100.0%'],
    ],
  ])('reports %s', (_, rows) => {
    expect(listFailed(rows)).toEqual(['column-total 4/2']);
  });

  it('reports the total of credits if that of debits holds', () => {
    const rows = [
      'Text | Debit | Credit',
      'A | | 310.20',
      'B | 45.15 |',
      'C | | 88.00',
      'D | 12.70 |',
      'Total | 57.85 | 389.20',
    ];
    expect(getChecks(rows)).toMatchObject([{ passed: true }, { passed: false, col: 2, computed: 398.2 }]);
  });

  it('sums any number of rows', () => {
    const amounts = Array.from({ length: 500 }, (_, i) => 1000 + ((i * i * 7919) % 9973));
    const total = amounts.reduce((sum, amount) => sum + amount);
    const rows = ['Item | Amount', ...amounts.map((amount) => `Part | ${amount}`), `Total | ${total}`];
    expect(listPassed(rows)).toEqual(['column-total 501/1']);
  });
});

describe('row totals', () => {
  const rows = [
    'Item | North | South | Total',
    'Bolts | 412 | 133 | 545',
    'Nuts | 97 | 251 | 348',
    'Screws | 618 | 74 | 692',
  ];

  it('gives one passed check for the column, and one failed check for each wrong row', () => {
    expect(listPassed(rows)).toEqual(['row-total 3/3']);
    expect(listFailed([...rows, 'Pins | 305 | 118 | 432'])).toEqual(['row-total 4/3']);
  });

  it('does not expect a closing balance or an amount per share to be a sum', () => {
    expect(listFailed([...rows, 'Stock | 305 | 118 | 118', 'Earnings per share | 1.12 | 0.95 | 2.11'])).toEqual([]);
  });

  it('finds the totals of alternating columns', () => {
    const alternating = [
      'Item | A units | A value | B units | B value | Total units | Total value',
      'Bolts | 12 | 1,210 | 7 | 815 | 19 | 2,025',
      'Nuts | 31 | 2,977 | 14 | 1,603 | 45 | 4,580',
    ];
    expect(listPassed(alternating)).toEqual(['row-total 2/5', 'row-total 2/6']);
  });

  it('finds a column of differences', () => {
    const changes = [
      'Item | 2024 | 2023 | Change',
      'Bolts | 4,127 | 3,318 | 809',
      'Nuts | 973 | 1,254 | -281',
      'Pins | 6,180 | 5,747 | 433',
    ];
    expect(listPassed(changes)).toEqual(['row-total 3/3']);
  });
});

describe('running balances', () => {
  const header = 'Text | Debit | Credit | Balance';
  const rows = [
    'Opening | | | 1,000.00',
    'Rent | 412.50 | | 587.50',
    'Salary | | 2,130.17 | 2,717.67',
    'Shop | 63.09 | | 2,654.58',
    'Fuel | 71.33 | | 2,583.25',
    'Cafe | 8.40 | | 2,574.85',
    'Books | 27.95 | | 2,546.90',
  ];

  it('holds with the oldest or the newest row first', () => {
    expect(listPassed([header, ...rows])).toEqual(['running-balance 7/3']);
    expect(listPassed([header, ...rows.toReversed()])).toEqual(['running-balance 6/3']);
  });

  it('reports a wrong balance once', () => {
    const wrongRows = rows.with(3, 'Shop | 63.09 | | 2,645.58');
    expect(listFailed([header, ...wrongRows])).toEqual(['running-balance 4/3']);
    expect(listFailed([header, ...wrongRows.toReversed()])).toEqual(['running-balance 4/3']);
  });

  it('holds if a balance is printed only for some rows', () => {
    const dailyRows = [header, ...rows.with(2, 'Salary | | 2,130.17 |')];
    expect([listPassed(dailyRows), listFailed(dailyRows)]).toEqual([['running-balance 7/3'], []]);
  });

  it('holds if one column has unsigned debits and credits', () => {
    const unsignedRows = ['Text | Amount | Balance', ...rows.map((row) => row.replace('| |', '|'))];
    expect([listPassed(unsignedRows), listFailed(unsignedRows)]).toEqual([['running-balance 7/2'], []]);
  });
});

it('replaces the check of a cell by that of a record', () => {
  const { tables } = inferTypes([
    createJoinedTable([
      ['Item', 'Amount'],
      ['A', '12.50'],
      ['B', '7.25'],
      ['Total', '19.75'],
    ]),
  ]);
  const recordCheck = {
    kind: 'invoice-total',
    passed: true,
    table: 0,
    page: 1,
    row: 3,
    col: 1,
    printed: 19.75,
    computed: 19.75,
  } as const;
  expect(checkTables(tables, [recordCheck])).toEqual([recordCheck]);
});
