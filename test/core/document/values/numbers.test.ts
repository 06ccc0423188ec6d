import { describe, expect, it } from 'vitest';
import { readNumber } from '../../../../lib/core/text/tokens/number.ts';
import { createJoinedTable, getBodyValues, getColumnValues, inferColumnTypes, inferTypes } from './tables.ts';

describe('an unambiguous number', () => {
  it.each([
    ['1,234.50', 1234.5, '#,##0.00'],
    ['1.234,50', 1234.5, '#,##0.00'],
    ['1 234,50', 1234.5, '#,##0.00'],
    ['1\u202f234\u202f567', 1234567, '#,##0'],
    ["1'234.50", 1234.5, '#,##0.00'],
    ['1’234', 1234, '#,##0'],
    ['1,23,456', 123456, '##\\,##\\,##0'],
    ['0,125', 0.125, '0.000'],
    ['.75', 0.75, '#.00'],
    ['2019', 2019, '0'],
    ['−5', -5, '0'],
    ['– 5,5', -5.5, '0.0'],
    ['+3.5', 3.5, '+0.0;-0.0'],
    ['1.234,50-', -1234.5, '#,##0.00;#,##0.00-'],
    ['1.234,50 +', 1234.5, '#,##0.00+;#,##0.00-'],
    ['(1,234.5)', -1234.5, '#,##0.0_);\\(#,##0.0\\)'],
    ['12.5%', 0.125, '0.0%'],
    ['0,07 %', 0.0007, '0.00 %'],
    ['2,5‰', 0.0025, '0.00%'],
    ['$1,234', 1234, '"$"#,##0'],
    ['-$5.25', -5.25, '"$"0.00'],
    ['$(5.25)', -5.25, '"$"0.00_);"$"\\(0.00\\)'],
    ['HK$1,234.00', 1234, '"HK$"#,##0.00'],
    ['1.234,50 €', 1234.5, '#,##0.00" €"'],
    ['EUR -12,30', -12.3, '"EUR "0.00;"EUR "-0.00'],
    ['12,– €', 12, '0",-"" €"'],
    ['Fr. 1’200.–', 1200, '"Fr. "#,##0".-"'],
    ['12.50元', 12.5, '0.00"元"'],
    ['１，２３４．５０', 1234.5, '#,##0.00'],
    ['24.91²', 24.91, '0.00"²"'],
    ['24.91 ⁽ᵃ⁾', 24.91, '0.00" ⁽ᵃ⁾"'],
    ['⁽ᶜ⁾ 7.5', 7.5, '0.0"⁽ᶜ⁾"'],
    ['$6,205.', 6205, '"$"#,##0"."'],
    ['$12.99¹²', 12.99, '"$"0.00"¹²"'],
    ['0.05**', 0.05, '0.00"**"'],
    ['120,00 S', -120, '0.00;0.00" S"'],
    ['-0.00', 0, '0.00'],
  ])('%s is %d', (text, value, format) => {
    expect(inferColumnTypes([text]).cells[0]).toMatchObject({ type: 'number', text, value, format });
  });
});

describe('text that only resembles a number', () => {
  it.each([
    '00123',
    '1234567890123456',
    '4111 1111 1111 1111',
    '1,234,567,890,123,456.78',
    '=1+1',
    '1e5',
    '0x1F',
    '1.2.3',
    '192.168.0.1',
    '192.168.100.200',
    '555-1234',
    '+49 30 123456',
    '+4930123456',
    '(030) 1234',
    '030 123 456',
    '10-20',
    '2019–20',
    '1/2',
    '3:1',
    '12:30',
    '1.',
    '3)',
    '65+',
    '5-',
    '<0.001',
    '±5',
    '~5',
    '10³',
    '2¹⁶',
    '1.5⁻³',
    '$12⁹⁹',
    '5 m²',
    '1½',
    '5 kg',
    '1,5 Mio. €',
    '$3.5 million',
    '12万元',
    '1,2,3',
    '12,34.56',
    '- 5 -',
    '(1,234.50',
    '-(5)',
    '12 H',
    '12 (3.5)',
    '(1)',
    '(2019)',
    '1.5 2.5',
    '01.02.',
    '$5%',
  ])('%s stays text', (text) => {
    expect(inferColumnTypes([text]).cells[0]).toEqual(expect.objectContaining({ type: 'text', text }));
  });
});

describe('the decimal separator of 1.234', () => {
  it('is inferred from the column', () => {
    expect(getColumnValues(['1.234', '5,50'])).toEqual([1234, 5.5]);
    expect(getColumnValues(['1.234', '0.500'])).toEqual([1.234, 0.5]);
    expect(getColumnValues(['1.234', '2.345.678'])).toEqual([1234, 2345678]);
  });

  it('is inferred from the column in preference to the document', () => {
    expect(getColumnValues(['1.234', '12.5'], { elsewhere: ['1.000,00', '2.000,00'] })).toEqual([1.234, 12.5]);
  });

  it('is not inferred from one misprint among grouped numbers', () => {
    expect(getColumnValues([...new Array(6).fill('1,234'), '12,34'])).not.toContain(1.234);
    expect(getColumnValues(['1,234', '5,678', '12,34'], { prose: '$1,200.50, $3,400.00 and 3.5%' })).not.toContain(
      1.234,
    );
  });

  it('is not inferred from a few short numbers that contradict the language', () => {
    expect(getColumnValues(['1.234'], { elsewhere: ['2.5', '4.7'], language: 'de' })).toEqual(['1.234']);
  });

  it('is inferred from another table', () => {
    expect(getColumnValues(['1.234'], { elsewhere: ['12,50', '3,20'] })).toEqual([1234]);
  });

  it('is inferred from quantities in prose, but not from section numbers', () => {
    expect(getColumnValues(['1.234'], { prose: 'Der Umsatz stieg um 3,5 %.' })).toEqual([1234]);
    expect(getColumnValues(['1.234'], { prose: 'See sections 3.5, 4.1 and 4.2 of version 1.2.' })).toEqual(['1.234']);
  });

  it('is not inferred from a column of section numbers', () => {
    expect(getColumnValues(['1.234'], { elsewhere: ['1.1', '1.2', '1.2.1'] })).toEqual(['1.234']);
  });

  it('is inferred from the language only if a currency or smaller integers agree', () => {
    expect(getColumnValues(['1.234 €'], { language: 'de' })).toEqual([1234]);
    expect(getColumnValues(['$ 1,234'], { language: 'en' })).toEqual([1234]);
    expect(getColumnValues(['$ 1,234', 'CHF 1.250'], { language: 'de' })).toEqual(['$ 1,234', 'CHF 1.250']);
    expect(getColumnValues(['1.234', '567'], { language: 'de' })).toEqual([1234, 567]);
    expect(getColumnValues(['1.234', '5.678'], { language: 'de' })).toEqual(['1.234', '5.678']);
    expect(getColumnValues(['1.234', '567'], { language: 'en' })).toEqual(['1.234', 567]);
  });

  it('is inferred from the language if many numbers agree', () => {
    expect(getColumnValues(new Array(10).fill('8,574'), { language: 'en' })).toContain(8574);
    expect(getColumnValues(new Array(10).fill('8.574'), { language: 'en' })).toContain('8.574');
  });

  it('is inferred in any language from many grouped numbers among many smaller integers', () => {
    expect(getColumnValues(new Array(10).fill(['8.574', '732']).flat())).toContain(8574);
  });

  it('is unresolved if the column suggests thousands and the document suggests decimals', () => {
    expect(getColumnValues(['1.234', '567'], { prose: 'up by 3.5%' })).toEqual(['1.234', 567]);
  });

  it('is unresolved if the notation of the document would make all rates thousands of percent', () => {
    const elsewhere = ['1.200,50'];
    expect(getColumnValues(['1.125%', '2.250%'], { elsewhere })).toEqual(['1.125%', '2.250%']);
    expect(inferColumnTypes(['1.125%'], { elsewhere }).warnings).toMatchObject([{ code: 'ambiguous-number' }]);
    expect(getColumnValues(['1,125%', '2,250%'], { elsewhere })).toEqual([0.01125, 0.0225]);
    expect(getColumnValues(['1.125%', '40%'], { elsewhere })).toEqual([11.25, 0.4]);
  });

  it('is unresolved in a column with mixed notations, whose unambiguous amounts are still parsed', () => {
    expect(getColumnValues(['1,234.50', '1.234,50', '1,23,456', '1.234'])).toEqual([1234.5, 1234.5, 123456, '1.234']);
  });

  it('produces a warning that mentions --locale if unresolved', () => {
    expect(inferColumnTypes(['1.234', '2.345']).warnings).toEqual([
      {
        code: 'ambiguous-number',
        page: 1,
        table: 0,
        col: 1,
        message: expect.stringMatching(/column 2 \("Value"\).*--locale/),
      },
    ]);
    expect(inferColumnTypes(['1.234', '2,5']).warnings).toEqual([]);
  });

  it('is given by the locale', () => {
    expect(getColumnValues(['1.234', '2.345'], { locale: 'de-DE' })).toEqual([1234, 2345]);
  });
});

describe('identifiers', () => {
  it.each(['Account no.', 'ZIP', 'Kundennummer', 'Art.-Nr.', 'Code postal', '证券代码', 'Invoice #', 'Phone (work)'])(
    'are detected by the header %s',
    (heading) => expect(getColumnValues(['10115', '2345'], { heading })).toEqual(['10115', '2345']),
  );

  it.each(['No. of accounts', 'Number', 'Account balance', 'Paid', 'Sales by postcode', 'Anzahl', '序号'])(
    'are not implied by the header %s',
    (heading) => expect(getColumnValues(['10115', '2345'], { heading })).toEqual([10115, 2345]),
  );

  it('are detected by a word anywhere in the header if they have equal length', () => {
    expect(getColumnValues(['10115', '80331'], { heading: 'Postcode of the branch' })).toEqual(['10115', '80331']);
  });

  it('are detected by the label to their left', () => {
    expect(
      getBodyValues(
        [
          ['Postcode', '10115'],
          ['Employees', '10115'],
        ],
        { headerRows: 0 },
      ),
    ).toEqual([
      ['Postcode', '10115'],
      ['Employees', 10115],
    ]);
  });

  it('are not implied by the label of a cost', () => {
    expect(
      getBodyValues([
        ['Cost', 'Amount'],
        ['Telephone', '450'],
        ['Rent', '900'],
      ]).flat(),
    ).toContain(450);
  });

  it('include digits with a space if the document uses another thousands separator', () => {
    expect(getColumnValues(['100 200'], { elsewhere: new Array(11).fill('1,200.00') })).toEqual(['100 200']);
  });

  it('do not include amounts under an account header', () => {
    expect(getColumnValues(['34.50', '12.00'], { heading: 'Savings account' })).toEqual([34.5, 12]);
    expect(getColumnValues(['1,234.50', '12.00'], { heading: 'Savings account' })).toEqual([1234.5, 12]);
  });

  it.each([
    ['leading zeros', ['01067', '10115']],
    ['long runs of digits', ['4006381333931', '4006381333948']],
    ['section numbers', ['1', '1.1', '1.1.1', '1.10']],
    ['versions', ['1.2', '1.10', '2.0']],
    ['days', ['01.02', '15.02']],
    ['months', ['2024.01', '2024.02']],
    ['months before their year', ['9.2024', '10.2024']],
    ['months of two digits', ['12.2024', '01.2025']],
    ['telephone numbers', ['030 123 456', '212 555 123']],
  ])('keep their whole column as text: %s', (_, texts) => {
    expect(getColumnValues(texts)).toEqual(texts);
  });

  it('do not include exchange rates whose decimals look like years', () => {
    expect(getColumnValues(['1.2015', '1.1987'])).toEqual([1.2015, 1.1987]);
  });

  it('include an outline in the first column', () => {
    expect(getBodyValues([['Pos'], ['1.1'], ['1.2'], ['2.1']]).flat()).toEqual(['1.1', '1.2', '2.1']);
    expect(getBodyValues([['Volts'], ['1.2'], ['1.5'], ['3.3']]).flat()).toEqual([1.2, 1.5, 3.3]);
  });

  it('include times and lists that contradict the notation of the document', () => {
    expect(getColumnValues(['9.30', '14.15'], { elsewhere: ['1.200,00'] })).toEqual(['9.30', '14.15']);
    expect(getColumnValues(['9.30', '14.15'], { heading: 'Uhrzeit' })).toEqual(['9.30', '14.15']);
    expect(getColumnValues(['1,2', '3'], { elsewhere: ['1,200.00'] })).toEqual(['1,2', 3]);
  });
});

describe('signs', () => {
  it('parses bracketed numbers among unsigned numbers as negative', () => {
    expect(getColumnValues(['12', '(1)', '(3)%'])).toEqual([12, -1, -0.03]);
  });

  it('does not parse bracketed numbers as negative in a column that uses the minus sign', () => {
    expect(getColumnValues(['-0.52', '(0.11)'])).toEqual([-0.52, '(0.11)']);
  });

  it('parses bracketed grouped numbers as negative even in a column that uses the minus sign', () => {
    expect(getColumnValues(['−5.5', '(1,234)'])).toEqual([-5.5, -1234]);
  });

  it('does not parse standard errors below estimates as negative', () => {
    const rows = [
      ['', 'Model'],
      ['Age', '0.52'],
      ['', '(0.11)'],
      ['Income', '0.31'],
      ['', '(0.08)'],
    ];
    expect(getBodyValues(rows).map((row) => row.at(-1))).toEqual([0.52, '(0.11)', 0.31, '(0.08)']);
  });

  it.each(['of which abroad', '– davon Ausland', '(Vorjahr)', 's.e.'])(
    'does not parse the annotation row "%s" as negative',
    (label) => {
      const rows = [
        ['Item', '2024'],
        ['Sales', '1,500.00'],
        [label, '(1,200.00)'],
        [label, '(250.00)'],
        ['Costs', '700.00'],
      ];
      expect(getBodyValues(rows).map((row) => row[1])).toEqual([1500, '(1,200.00)', '(250.00)', 700]);
    },
  );

  it('parses an annotation row as negative in a document that uses accounting brackets', () => {
    const annotatedTable = createJoinedTable([
      ['Item', '2024'],
      ['Income', '1,500.00'],
      ['of which interest', '(200.00)'],
    ]);
    const accountingTable = createJoinedTable([['Result'], ['2,400.00'], ['(1,300.00)'], ['(900.00)']]);
    const [table] = inferTypes([annotatedTable, accountingTable]).tables;
    expect([...table.rows()][2].cells[1].value).toBe(-200);
  });

  it.each(['(a) Wages', 'ii. Rent', '(b)', 'eShop order'])('does not treat the row "%s" as an annotation', (label) => {
    const rows = [
      ['Item', '2024'],
      ['Sales', '1,500.00'],
      [label, '(700.00)'],
    ];
    expect(getBodyValues(rows).map((row) => row[1])).toEqual([1500, -700]);
  });

  it('treats no row as an annotation if all labels are lower case', () => {
    const rows = [
      ['item', '2024'],
      ['sales', '1,500.00'],
      ['costs', '(700.00)'],
    ];
    expect(getBodyValues(rows).map((row) => row[1])).toEqual([1500, -700]);
  });

  it('does not parse a column of bracketed percentages or standard errors as negative', () => {
    expect(
      getBodyValues([
        ['Mean', 'Error'],
        ['12.5', '(0.4)'],
        ['11.0', '(0.3)'],
      ]),
    ).toEqual([
      [12.5, '(0.4)'],
      [11, '(0.3)'],
    ]);
    expect(
      getBodyValues([
        ['Cases', 'Share'],
        ['120', '(60%)'],
        ['80', '(40%)'],
      ]),
    ).toEqual([
      [120, '(60%)'],
      [80, '(40%)'],
    ]);
  });

  it('does not parse a row of column numbers as negative', () => {
    expect(
      getBodyValues([
        ['A', 'B'],
        ['(1)', '(2)'],
        ['(7)', '8'],
        ['5', '(6)'],
      ]),
    ).toEqual([
      ['(1)', '(2)'],
      [-7, 8],
      [5, -6],
    ]);
  });

  it('parses debits as negative and credits as positive', () => {
    expect(getColumnValues(['1,200.00 Cr', '35.50 Dr', '7.00'])).toEqual([1200, -35.5, 7]);
  });

  it('treats an S after a decimal-point number as a debit only in German, or in a column with an H', () => {
    expect(getColumnValues(['12.50 S', '3.99 Z'], { language: 'en' })).toEqual(['12.50 S', '3.99 Z']);
    expect(getColumnValues(["1'200.50 S"], { language: 'de' })).toEqual([-1200.5]);
    expect(getColumnValues(['12.50 S', '3.99 H'], { language: 'en' })).toEqual([-12.5, 3.99]);
  });

  it('leaves the credits among unmarked charges as text', () => {
    expect(getColumnValues(['35.50', '12.00 CR'])).toEqual([35.5, '12.00 CR']);
  });
});

describe('a cell of several lines', () => {
  it.each([
    ['1,234,567.\n89', 1234567.89],
    ['223,4\n70.67', 223470.67],
    ['12,345,6\n78.90', 12345678.9],
    ['1,234,567.8\n9', 1234567.89],
    ['-\n1,234,567.89', -1234567.89],
    ['1.234.567\n,89', 1234567.89],
    ['12.34\n%', 0.1234],
  ])('is one wrapped number: %j', (text, value) => {
    expect(inferColumnTypes([text]).cells[0]).toMatchObject({ value, text: text.replace('\n', '') });
  });

  it.each([
    '12\n34',
    '1,234\n567',
    '1,234.56\n78',
    '12.5\n3',
    '1,234.56\n7,890.12',
    '2019\n2020',
    '-\n5',
    '—\n1,234,567.89',
    '1,234,567.89\n-',
    '1,234\n.5',
  ])('is two values: %j', (text) => expect(inferColumnTypes([text]).cells[0].type).toBe('text'));

  it('is a dash and a number if both would fit on one line of the column', () => {
    expect(getColumnValues(['123,456,789.00', '-\n1,234.00'])).not.toContain(-1234);
  });

  it('is one number if it is longer than the other cells and has as many decimal digits', () => {
    expect(getColumnValues(['12.34%', '100.0\n0%'])).toEqual([0.1234, 1]);
  });
});

it('leaves the years of a header as text, but not its amounts', () => {
  const [table] = inferTypes([createJoinedTable([['2024', '31.12.2024', '1,234.50']])]).tables;
  expect([...table.rows()][0].cells.map((cell) => cell.type)).toEqual(['text', 'text', 'number']);
});

it('parses a single number with the given conventions', () => {
  expect(readNumber('1.234', { decimal: ',' })?.value).toBe(1234);
  expect(readNumber('1.234')).toBeUndefined();
  expect(readNumber('(12,50)')?.value).toBe(-12.5);
});

describe('a comma between small numbers in an English document', () => {
  it('separates a list of notes or pins', () => {
    expect(getColumnValues(['4,5', '6,7'], { heading: 'Notes', language: 'en' })).toEqual(['4,5', '6,7']);
    expect(getColumnValues(['12,13', '14'], { heading: 'Pin', language: 'en' })).toEqual(['12,13', 14]);
  });

  it('is a decimal separator if other columns also use it', () => {
    expect(getColumnValues(['12,13', '14'], { language: 'en', elsewhere: ['1.234,50'] })).toEqual([12.13, 14]);
  });
});

it.each([
  ['SE', ['(1,204)', '(2,310)']],
  ['95% CI', ['(1,204.5)', '(2,310.0)']],
  ['Hours (hh.mm)', ['7.30', '40.15']],
])('leaves the column "%s" as text', (heading, texts) => {
  expect(getColumnValues(texts, { heading, elsewhere: ['1,200.50'] })).toEqual(texts);
});
