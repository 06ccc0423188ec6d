import { describe, expect, it } from 'vitest';
import { getBodyValues, getColumnValues, inferColumnTypes } from './tables.ts';

it.each([
  ['2024-01-31', 'yyyy"-"mm"-"dd'],
  ['2024/1/31', 'yyyy"/"m"/"dd'],
  ['2024年1月31日', 'yyyy"年"m"月"dd"日"'],
  ['2024 年 01 月 31 日', 'yyyy" 年 "mm" 月 "dd" 日"'],
  ['31.01.2024', 'dd"."mm"."yyyy'],
  ['31.1.2024', 'd"."m"."yyyy'],
  ['31.01.24', 'dd"."mm"."yy'],
  ['31/01/2024', 'dd"/"mm"/"yyyy'],
  ['1/31/24', 'm"/"d"/"yy'],
  ['31 January 2024', '[$-409]d" "mmmm" "yyyy'],
  ['Jan. 31, 2024', '[$-409]mmm" "d", "yyyy'],
  ['January 31st, 2024', '[$-409]mmmm" "d", "yyyy'],
  ['31-Jan-24', '[$-409]d"-"mmm"-"yy'],
  ['31JAN2024', '[$-409]dmmmyyyy'],
  ['31. Januar 2024', '[$-407]d". "mmmm" "yyyy'],
  ['31 janv. 2024', '[$-40C]d" "mmm" "yyyy'],
  ['31 de enero de 2024', '[$-C0A]d" de "mmmm" de "yyyy'],
  ['31 January\n2024', '[$-409]d" "mmmm" "yyyy'],
  ['2024-01-\n31', 'yyyy"-"mm"-"dd'],
])('parses %j', (text, format) => {
  expect(inferColumnTypes([text]).cells[0]).toMatchObject({ type: 'date', value: '2024-01-31', format });
});

it.each([
  '30.02.2024',
  '2023-02-29',
  '2024-13-01',
  'January 2024',
  '31.01.',
  '1.2.10',
  '12-34-56',
  '1234-01-02',
  '2024-01/31',
  '10/20',
  '12 Box 24',
])('leaves %s as text', (text) => expect(getColumnValues([text])).toEqual([text]));

describe('the order of 03/04/2024', () => {
  it('is inferred from the column', () => {
    expect(getColumnValues(['03/04/2024', '25/04/2024'])).toEqual(['2024-04-03', '2024-04-25']);
    expect(getColumnValues(['03/04/2024', '03/25/2024'])).toEqual(['2024-03-04', '2024-03-25']);
  });

  it('is inferred from another table, from prose, or from a language with only one order', () => {
    expect(getColumnValues(['03/04/2024'], { elsewhere: ['12/31/2023'] })).toEqual(['2024-03-04']);
    expect(getColumnValues(['03/04/2024'], { prose: 'Statement of 30/04/2024' })).toEqual(['2024-04-03']);
    expect(getColumnValues(['03/04/2024'], { language: 'fr' })).toEqual(['2024-04-03']);
  });

  it('is overridden by the locale', () => {
    expect(getColumnValues(['03/04/2024'], { locale: 'en-US', language: 'fr' })).toEqual(['2024-03-04']);
    expect(getColumnValues(['03/04/2024'], { locale: 'en-GB' })).toEqual(['2024-04-03']);
  });

  it('produces a warning if the locale does not match', () => {
    expect(inferColumnTypes(['25/04/2024'], { locale: 'en-US' }).warnings).toMatchObject([{ code: 'locale-mismatch' }]);
  });

  it('is day-first for dot-separated dates', () => {
    expect(getColumnValues(['03.04.2024'])).toEqual(['2024-04-03']);
  });

  it.each([
    ['Date (MM/DD/YYYY)', '03/04/2024', '2024-03-04'],
    ['Paid on dd/mm/yy', '03/04/24', '2024-04-03'],
    ['Échéance (JJ/MM/AAAA)', '03/04/2024', '2024-04-03'],
    ['MM.TT.JJJJ', '03.04.2024', '2024-03-04'],
  ])('is taken from the header %s, regardless of the rest of the document', (heading, text, value) => {
    for (const otherDate of ['12/31/2023', '31/12/2023']) {
      expect(getColumnValues([text], { heading, elsewhere: [otherDate] })).toEqual([value]);
    }
  });

  it('is month-first for dot-separated dates if other dot-separated dates are', () => {
    expect(
      getBodyValues([
        ['From', 'To'],
        ['03.01.2024', '03.31.2024'],
      ]),
    ).toEqual([['2024-03-01', '2024-03-31']]);
    expect(getColumnValues(['03.04.2024'], { elsewhere: ['12.31.2023'] })).toEqual(['2024-03-04']);
    expect(getColumnValues(['03.04.2024'], { prose: 'Period ending 03.31.2024' })).toEqual(['2024-03-04']);
  });

  it('is not changed for dot-separated dates by slash-separated dates, or against the language', () => {
    expect(getColumnValues(['03.04.2024'], { elsewhere: ['12/31/2023'] })).toEqual(['2024-04-03']);
    expect(getColumnValues(['03.04.2024'], { elsewhere: ['10.15.30'], language: 'de' })).toEqual(['2024-04-03']);
  });

  it('is unresolved, with a warning, if dot-separated dates have both orders', () => {
    const { cells, warnings } = inferColumnTypes(['03.04.2024', '05.05.2024'], { prose: '12.31.2023 and 31.01.2024' });
    expect(cells.map((cell) => cell.value)).toEqual([undefined, '2024-05-05']);
    expect(warnings).toMatchObject([{ code: 'ambiguous-date' }]);
  });

  it('is otherwise unresolved, with a warning that mentions --locale', () => {
    const { cells, warnings } = inferColumnTypes(['03/04/2024', '05/06/2024'], { language: 'en' });
    expect(cells.map((cell) => cell.type)).toEqual(['text', 'text']);
    expect(warnings).toMatchObject([{ code: 'ambiguous-date', message: expect.stringContaining('--locale') }]);
  });

  it('is unresolved in a column with both orders', () => {
    expect(getColumnValues(['25/04/2024', '04/25/2024', '03/04/2024'])).toEqual([
      '2024-04-25',
      '2024-04-25',
      '03/04/2024',
    ]);
  });
});

describe('a two-digit year', () => {
  it('is parsed near the year 2000', () => {
    expect(getColumnValues(['31.12.99', '31.12.05'])).toEqual(['1999-12-31', '2005-12-31']);
  });

  it('is not parsed for birth dates, or if the column has a year of unknown century', () => {
    expect(getColumnValues(['31.12.25'], { heading: 'Geburtsdatum' })).toEqual(['31.12.25']);
    expect(getColumnValues(['31.12.25', '31.12.55'])).toEqual(['31.12.25', '31.12.55']);
  });

  it('is not parsed in a version number', () => {
    expect(getColumnValues(['10.11.12'], { heading: 'Version' })).toEqual(['10.11.12']);
  });

  it.each(['Date (YY-MM-DD)', 'JJ-MM-TT', 'AA-MM-JJ'])('is not parsed as the day under the header %s', (heading) => {
    expect(getColumnValues(['24-03-15', '23-11-02'], { heading })).toEqual(['24-03-15', '23-11-02']);
  });

  it('is parsed in a series of year-end dates if the header puts it last', () => {
    expect(getColumnValues(['31/12/21', '31/12/22', '31/12/23'], { heading: 'DD/MM/YY' })).toContain('2022-12-31');
  });

  it('is not parsed if the date may be year-first', () => {
    const texts = ['24-01-05', '24-01-17', '24-01-30'];
    expect(getColumnValues(texts)).toEqual(texts);
    expect(getColumnValues(['24/01/05'], { language: 'zh' })).toEqual(['24/01/05']);
  });
});

describe('eight digits', () => {
  it('are parsed as a date under a date header', () => {
    expect(getColumnValues(['20240315', '20241231'], { heading: '交易日期' })).toEqual(['2024-03-15', '2024-12-31']);
    expect(getColumnValues(['20240315', '20241231'], { heading: 'Sales' })).toEqual([20240315, 20241231]);
  });

  it('stay text under a date header if one value is not a valid date', () => {
    expect(getColumnValues(['20102012', '15032024'], { heading: 'Date' })).toEqual(['20102012', '15032024']);
  });
});
