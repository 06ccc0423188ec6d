import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { YearResolver } from '../../../lib/core/records/dates/year-resolver.ts';
import { drawHeading, drawParagraph, drawRuledTable } from '../../pdf-builder/index.ts';
import { extractPairRecords, extractRowRecords } from './records.ts';

const FIELDS = { day: { labels: ['Date'], type: 'date' }, amount: { labels: ['Amount'], type: 'number' } };

const drawBookings = (days: string[]) =>
  drawRuledTable([['Date', 'Amount'], ...days.map((day) => [day, '1.50'])], { headerRows: 1 });
const extractDays = async (...pages) => (await extractRowRecords(FIELDS, ...pages)).map((record) => record.day);

it.each([
  ['Kontoauszug vom 15.12.2023 bis 14.01.2024', ['28.12.', '03.01.']],
  ['Zeitraum 15.12. - 14.01.2024', ['28.12', '03.01']],
  ['Statement period: 15 Dec to 14 Jan 2024', ['28 Dec', '3 Jan']],
  ['December 15, 2023 through January 14, 2024', ['12/28', '01/03']],
  ['Statement date: Jan 14, 2024', ['Dec 28', 'Jan 3']],
  ['Opening balance as of 15 December 2023', ['28-Dec', '03-Jan']],
  ['Hamburg, 14. Januar 2024', ['28. Dez.', '3. Jan.']],
  ['Statement for January 2024', ['28/12', '03/01']],
  ['账单周期：2023年12月15日至2024年1月14日', ['12月28日', '1月3日']],
  ['Customer since 02.01.2011\nStatement date 14.01.2024\nDate of birth: 30.12.1980', ['28.12.', '03.01.']],
  ['Printed on 20.02.2025\nPeriod 15.12.2023 – 14.01.2024', ['28.12.', '03.01.']],
])('infers the years across New Year from %j', async (referenceText, days) => {
  expect(await extractDays([drawParagraph(referenceText), drawBookings(days)])).toEqual(['2023-12-28', '2024-01-03']);
});

it('resolves the days of an annual statement into the year before its date', async () => {
  expect(await extractDays([drawParagraph('Date: 31.12.2024'), drawBookings(['20.01.', '15.06.', '30.12.'])])).toEqual([
    '2024-01-20',
    '2024-06-15',
    '2024-12-30',
  ]);
});

it('prefers the date of the document to a period that a sentence mentions', async () => {
  const note =
    'A fee was charged, based on the average balance of your account from 1 Sep 2023 to 30 Nov 2023, as agreed.';
  expect(
    await extractDays([drawParagraph('31 October 2024'), drawBookings(['2 Oct']), drawParagraph(note, { size: 8 })]),
  ).toEqual(['2024-10-02']);
});

it('infers the year of each statement in a file separately', async () => {
  const drawStatement = (year) => [
    drawHeading(`Statement from 01.03.${year} to 31.03.${year}`),
    drawBookings(['05.03.', '06.03.']),
  ];
  expect(await extractDays(drawStatement(2024), drawStatement(2022))).toEqual([
    '2024-03-05',
    '2024-03-06',
    '2022-03-05',
    '2022-03-06',
  ]);
});

it('infers the order of day and month from the period', async () => {
  expect(
    await extractDays([drawParagraph('Period: 2024-03-01 to 2024-03-31'), drawBookings(['03/04', '03/05'])]),
  ).toEqual(['2024-03-04', '2024-03-05']);
});

it('parses Dutch and Italian month names', async () => {
  expect(await extractDays([drawParagraph('Datum: 31.05.2024'), drawBookings(['2 mrt', '3 mei', '4 mag'])])).toEqual([
    '2024-03-02',
    '2024-05-03',
    '2024-05-04',
  ]);
});

it.each([
  ['Bookings', '28.12.', '!no-year'],
  ['From 01.01.2022 to 31.12.2023', '28.06.', '!no-year'],
  ['From 01.02.2023 to 28.02.2023', '29.02.', '!no-year'],
  ['From 01.02.2023 to 28.02.2023', '31.02.', '!not-a-date'],
  ['Bookings', '15.03.65', '!no-century'],
  ['Bookings', '31.02.2024', '!not-a-date'],
  ['Bookings', 'Mo, 15.01.2024 09:30', '2024-01-15'],
  ['Bookings', '20240115', '2024-01-15'],
])('with the reference text %j, parses %j as %s', async (referenceText, day, expected) => {
  expect(await extractDays([drawParagraph(referenceText), drawBookings([day, day])])).toEqual([expected, expected]);
});

it('resolves every day of any period of up to a year', async () => {
  const toIsoDate = (day: number) => new Date(day * 86_400_000).toJSON().slice(0, 10);
  await fc.assert(
    fc.property(fc.integer({ min: 10_000, max: 25_000 }), fc.nat(364), fc.nat(364), (start, a, b) => {
      const [date, to] = [toIsoDate(start + Math.min(a, b)), toIsoDate(start + Math.max(a, b))];
      const resolver = new YearResolver([{ page: 1, rank: 'period', from: toIsoDate(start), to }]);
      expect(resolver.resolveDate(date.slice(5), 1, [])).toBe(date);
    }),
    { seed: 6, numRuns: 500 },
  );
});

it('infers the year from a date in the same row, unless the period contradicts it', async () => {
  const table = drawRuledTable(
    [
      ['Date', 'Ordered', 'Amount'],
      ['02.01.', '30.12.2024', '1.50'],
      ['15.03.', '20.01.2019', '1.50'],
    ],
    { headerRows: 1 },
  );
  expect(await extractDays([drawParagraph('Period 01.01.2024 – 31.12.2024'), table])).toEqual([
    '2025-01-02',
    '!no-year',
  ]);
});

it('infers the date order from the label', async () => {
  const fields = { due: { labels: ['Due (MM.DD.YYYY)'], type: 'date' } };
  expect(await extractPairRecords(fields, [drawParagraph('Due (MM.DD.YYYY): 03.04.2024')])).toEqual([
    { due: '2024-03-04' },
  ]);
});

it('infers the order of a dotted date from other dotted dates, and reports ambiguity if they disagree', async () => {
  const fields = { due: { labels: ['Due'], type: 'date' } };
  const extractDueDate = (days: string) =>
    extractPairRecords(fields, [drawParagraph(`This is the bill of ${days}`), drawParagraph('Due: 05.04.2024')]);
  expect(await extractDueDate('03.31.2024')).toEqual([{ due: '2024-05-04' }]);
  expect(await extractDueDate('03.31.2024 and 30.01.2024')).toEqual([{ due: '!ambiguous-date' }]);
});

it('parses a dotted period and its days month first if another dotted date is month first', async () => {
  const page = [
    drawParagraph('Period 12.05.2023 – 01.04.2024'),
    drawBookings(['12.06.', '01.03.']),
    drawParagraph(
      'These terms have held for all accounts that were opened at any of our branches on or after 03.31.2020, as agreed.',
    ),
  ];
  expect(await extractDays(page)).toEqual(['2023-12-06', '2024-01-03']);
});
