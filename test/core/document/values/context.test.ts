import { describe, expect, it } from 'vitest';
import { readNumber } from '../../../../lib/core/text/tokens/number.ts';
import { createJoinedTable, type DocumentContext, getColumnValues, inferColumnTypes, inferTypes } from './tables.ts';

/** Types a table with one header row, whose cells are separated by `|`. Returns the body without its first column. */
function typeTable(lines: string[], context?: DocumentContext) {
  const rows = lines.map((line) => line.split('|').map((text) => text.trim()));
  const { tables, warnings } = inferTypes([createJoinedTable(rows)], context);
  const cells = [...tables[0].rows()].slice(1).map((row) => row.cells.filter(({ col }) => col > 0));
  return {
    cells,
    values: cells.map((row) => row.map((cell) => cell.value ?? cell.text)),
    codes: warnings.map(({ code }) => code),
  };
}

const getLastColumn = (lines: string[], context?: DocumentContext) =>
  typeTable(lines, context).values.flatMap((row) => row.slice(-1));

describe('a locale that the document contradicts', () => {
  it.each<[string, DocumentContext]>([
    ['another table', { elsewhere: ['1,200.50'] }],
    ['the prose', { prose: 'Sales rose by 3.5%.' }],
    ['the language and a currency', { language: 'en' }],
  ])('leaves ambiguous numbers as text, with a warning: %s', (_, context) => {
    const { cells, warnings } = inferColumnTypes(['$ 12,493', '870'], { ...context, locale: 'de-DE' });
    expect(cells.map((cell) => cell.value)).toEqual([undefined, 870]);
    expect(warnings[0]).toMatchObject({ code: 'locale-mismatch', table: 0 });
  });

  it('leaves a column as text that contradicts it', () => {
    expect(getColumnValues(['1.234', '1,234.50'], { locale: 'de-DE' })).toEqual(['1.234', '1,234.50']);
  });

  it('still applies to a column that agrees with it', () => {
    expect(getColumnValues(['1.234', '1.000,50'], { locale: 'de-DE', elsewhere: ['1,200.50'] })).toEqual([
      1234, 1000.5,
    ]);
  });

  it('leaves ambiguous dates as text, with a warning', () => {
    const { cells, warnings } = inferColumnTypes(['03/04/2024'], { locale: 'en-US', elsewhere: ['31/01/2024'] });
    expect(cells[0].type).toBe('text');
    expect(warnings[0]).toMatchObject({ code: 'locale-mismatch', table: 0 });
  });

  it('gives no decimal separator to values outside tables', () => {
    expect(inferTypes([], { locale: 'de-DE', prose: 'It cost $1,200.50.' }).conventions().decimal).toBeUndefined();
  });
});

describe('a table that mixes separators', () => {
  const lines = ['Item | US | DE | Other', 'A | 1,234.50 | 1.234,50 | 2.345', 'B | 2,000.75 | 2.000,75 | 3.456'];

  it.each([
    [{ prose: 'up 3.5%, 4.5% and 5.5%'.repeat(20) }, 'ambiguous-number'],
    [{ locale: 'de-DE' }, 'locale-mismatch'],
  ])('keeps its ambiguous numbers as text', (context, code) => {
    expect(getLastColumn(lines, context)).toEqual(['2.345', '3.456']);
    expect(typeTable(lines, context).codes).toContain(code);
  });

  it('keeps 1.234 and 5,678 in one column as text', () => {
    expect(getColumnValues(['1.234', '5,678'], { prose: 'up 3.5%' })).toEqual(['1.234', '5,678']);
  });
});

describe('a run of percentages', () => {
  it.each([
    [
      'beside amounts',
      ['Item | 2024 | Change', 'Interest | $ 217 | 44 %', 'Fees | 18 | (2)', 'Other | 32 | 114'],
      [0.44, -0.02, 1.14],
    ],
    ['after a dash', ['Item | 2024 | Change', 'Interest | $ 217 | — %', 'Fees | 18 | 7'], [0, 0.07]],
    [
      'that adds up',
      [
        'Item | 2024',
        'Statutory rate | 21.0%',
        'Effects: |',
        'State taxes | 2.5',
        'Credits | (1.5)',
        'Effective rate | 22.0%',
      ],
      [0.21, 0.025, -0.015, 0.22],
    ],
    ['with a sign only on its total', ['Item | 2024', 'North | 60', 'South | 40', 'Total | 100%'], [0.6, 0.4, 1]],
    ['under a percent header', ['Item | % of sales', 'North | 12', 'South | 7%'], [0.12, 0.07]],
    [
      'of rates',
      ['Item | 2024', 'Sales | $ 512', 'Gross margin | 43.5%', 'Net margin | 12.5', 'Stores | 120'],
      [512, 0.435, 0.125, 120],
    ],
  ])('has one scale down a column: %s', (_, lines, values) => {
    expect(getLastColumn(lines)).toEqual(values);
  });

  it.each([
    [
      ['Item | 2024 | 2023 | 2022', 'Sales | $ 512 | 498 | 470', 'As a % of assets | 24.5% | 22.5 | 21.5'],
      [0.245, 0.225, 0.215],
    ],
    [
      ['Item | Yes | No | Total', 'North | 44 | 56 | 100%'],
      [0.44, 0.56, 1],
    ],
  ])('has one scale along a row', (lines, values) => {
    expect(typeTable(lines).values.at(-1)).toEqual(values);
  });

  it.each([
    [
      'amounts between two ratios',
      ['Item | 2024', 'Sales | $ 51.2', 'Margin | 43.5%', 'Costs | 12.3', 'Rent | 4.1', 'Growth | 3.5%'],
      [51.2, 0.435, 12.3, 4.1, 0.035],
    ],
    [
      'a number of years',
      ['Item | 2024', 'Interest rate | 2.5%', 'Life (years) | 5.5', 'Volatility | 30.5%'],
      [0.025, 5.5, 0.305],
    ],
    [
      'key figures',
      ['Item | 2024', 'Growth | 5%', 'Stores | 120', 'Countries | 14', 'Margin | 9%'],
      [0.05, 120, 14, 0.09],
    ],
    ['a column of counts', ['Item | Share | Cases', 'North | 12% | 340', 'South | 15% | 400'], [340, 400]],
  ])('does not include %s', (_, lines, values) => {
    expect(getLastColumn(lines)).toEqual(values);
  });
});

describe('a cell with the values of two columns', () => {
  it.each(['— 975', '— $ 975', '$ — 975', '1,975 —'])('never takes an em dash for a minus sign: %s', (text) => {
    const { cells, warnings } = inferColumnTypes([text, '1,200.50']);
    expect(cells[0].type).toBe('text');
    expect(warnings).toMatchObject([{ code: 'ambiguous-number' }]);
    expect(readNumber(text, { decimal: '.' })).toBeUndefined();
  });

  it.each([
    ['zeros are dashes', ['– 975', '–', '12']],
    ['negative numbers are in brackets', ['- 975', '(310)', '12']],
    ['other cells have two values', ['- 975', '8 12']],
  ])('does not take a detached dash for a minus sign where %s', (_, texts) => {
    expect(getColumnValues(texts)[0]).toBe(texts[0]);
  });

  it('takes a detached dash for a minus sign where that is the convention', () => {
    expect(getColumnValues(['– 5,5', '–', '3,5'])[0]).toBe(-5.5);
    expect(getColumnValues(['- 5.50', '-', '+ 3.50'])[0]).toBe(-5.5);
  });

  it.each([[['2 239', '1,590']], [['$ 2 239', '1,590.50']], [['2 239', '8 12', '15 7']]])(
    'does not fuse two numbers: %j',
    (texts) => {
      expect(getColumnValues(texts, { language: 'en' })[0]).toBe(texts[0]);
    },
  );

  it.each([
    ['2 239', 2.3, 2239],
    ['2 239', 5, '2 239'],
    ['- 239', 5, '- 239'],
  ])('tells a space from a column gap by the width of %s: %d em', (text, textWidthEm, expected) => {
    const [table] = inferTypes([
      createJoinedTable([['Value'], [{ text, textWidthEm }], [{ text: '512', textWidthEm: 1.5 }]]),
    ]).tables;
    const [cell] = [...table.rows()][1].cells;
    expect(cell.value ?? cell.text).toBe(expected);
  });
});

describe('a lone dash', () => {
  it('is 0 in a column with a currency, and is displayed as printed', () => {
    expect(inferColumnTypes(['$ 12.50', '—', '$ –']).cells.slice(1)).toMatchObject([
      { type: 'number', value: 0, text: '—', format: '#,##0;-#,##0;"—"' },
      { type: 'number', value: 0, text: '$ –', format: '#,##0;-#,##0;"$ –"' },
    ]);
  });

  it('is 0 in a column with a total, also if the column has only dashes', () => {
    expect(typeTable(['Item | A | B', 'North | 12 | -', 'South | - | -', 'Total | 12 | -']).values.flat()).toEqual([
      12, 0, 0, 0, 12, 0,
    ]);
  });

  it('stays text among measurements, changes and text', () => {
    expect(getColumnValues(['3.3', '-', '1.8'])).toEqual([3.3, '-', 1.8]);
    expect(getLastColumn(['Item | 2024 | Change', 'A | $ 12 | 5%', 'B | 7 | —', 'Total | $ 19 | 3%'])).toEqual([
      0.05,
      '—',
      0.03,
    ]);
    expect(getLastColumn(['Item | 2024 | Note', 'A | $ 12 | Paid', 'Total | $ 12 | -'])).toEqual(['Paid', '-']);
  });
});

describe('a triangle before a number', () => {
  it.each(['△', '▲'])('is a minus sign in a Japanese table: %s', (triangle) => {
    const { cells } = typeTable([
      '科目 | 金額',
      '売上高 | 980',
      `営業損失 | ${triangle}747`,
      `増減率 | ${triangle} 2.5%`,
    ]);
    expect(cells.slice(1).flat()).toMatchObject([{ value: -747, format: `0;"${triangle}"0` }, { value: -0.025 }]);
  });

  it.each([
    [['Item | Change', 'Sales | ▲ 5.2%']],
    [['科目 | 前日比', '株式 | ▲5', '債券 | ▼3']],
    [['科目 | 前日比', '株式 | ▲5', '債券 | △3']],
  ])('stays text where it may mean an increase: %j', (lines) => {
    const { cells, codes } = typeTable(lines);
    expect(cells.flat().filter(({ type }) => type !== 'text')).toEqual([]);
    expect(codes).toEqual(['ambiguous-number']);
  });
});

describe('a bracketed amount with a lower-case label', () => {
  it('is negative after "less"', () => {
    expect(getLastColumn(['Item | Amount', 'Goods | 500.00', 'less discount | (50.00)'])).toEqual([500, -50]);
  });

  it('gives a warning if it stays text, unless it is a known annotation', () => {
    expect(typeTable(['Item | Amount', 'Goods | 500.00', 'rebate | (50.00)']).codes).toEqual(['ambiguous-number']);
    expect(typeTable(['Item | Amount', 'Goods | 500.00', 'of which books | (50.00)']).codes).toEqual([]);
  });
});

describe('arithmetic as evidence', () => {
  it.each([
    ['brackets', 'rebate | (53.25)', -53.25],
    ['a triangle', 'Rebate | △53.25', -53.25],
    ['a credit', 'Refund | 53.25 CR', -53.25],
    ['a detached dash', 'Rebate | – 53.25', -53.25],
  ])('decides the sign of %s', (_, line, value) => {
    const { values, codes } = typeTable(['Item | Amount', 'Goods | 512.40', line, 'Freight | –', 'Total | 459.15']);
    expect([values[1][0], codes]).toEqual([value, []]);
  });

  it('decides a sign by a running balance', () => {
    const lines = [
      'Text | Amount | Balance',
      'A | 12.40 | 112.40',
      'B | 7.15 | 119.55',
      'C | 30.25 CR | 89.30',
      'D | 4.90 | 94.20',
      'E | 61.05 | 155.25',
    ];
    expect(typeTable(lines).values[2][0]).toBe(-30.25);
  });

  it.each([
    ['1.801', [1234, 567, 1801]],
    ['568.234', [1.234, 567, 568.234]],
  ])('decides the decimal separator: a total of %s', (total, values) => {
    expect(getLastColumn(['Item | Amount', 'A | 1.234', 'B | 567', `Total | ${total}`])).toEqual(values);
  });

  it('decides nothing if both readings add up, or neither', () => {
    expect(getLastColumn(['Item | Amount', 'A | 1.234', 'B | 2.345', 'Total | 3.579'])).toEqual([
      '1.234',
      '2.345',
      '3.579',
    ]);
    expect(getLastColumn(['Item | Amount', 'A | 1.234', 'B | 567', 'Total | 1.901'])).toEqual(['1.234', 567, '1.901']);
  });
});
