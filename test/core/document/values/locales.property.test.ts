import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { inferColumnTypes } from './tables.ts';

const PROPERTY_OPTIONS = { seed: 3, numRuns: 400 };

const locale = fc.constantFrom(
  'en-US',
  'en-GB',
  'en-IN',
  'de-DE',
  'de-AT',
  'de-CH',
  'fr-FR',
  'es-ES',
  'es-MX',
  'nl-NL',
  'zh-CN',
);
const magnitude = fc
  .integer({ min: 1, max: 9 })
  .chain((digits) => fc.integer({ min: -(10 ** digits), max: 10 ** digits }));
const style = fc.constantFrom<Intl.NumberFormatOptions>(
  {},
  { useGrouping: false },
  { style: 'percent' },
  { style: 'currency', currency: 'EUR' },
  { style: 'currency', currency: 'USD', currencySign: 'accounting' },
  { style: 'currency', currency: 'CHF', currencyDisplay: 'code' },
);

const numbers = fc
  .record({
    locale,
    style,
    decimalCount: fc.integer({ min: 0, max: 4 }),
    units: fc.array(magnitude, { minLength: 1, maxLength: 6 }),
  })
  .map(({ locale, style, decimalCount, units }) => {
    const format = new Intl.NumberFormat(locale, {
      ...style,
      minimumFractionDigits: decimalCount,
      maximumFractionDigits: decimalCount,
    });
    const values = units.map((count) => Number(`${count}e-${decimalCount + (style.style === 'percent' ? 2 : 0)}`));
    return { locale, values, texts: values.map(format.format) };
  });

const dates = fc
  .record({
    locale,
    month: fc.constantFrom('numeric', '2-digit', 'short', 'long'),
    days: fc.array(fc.date({ min: new Date('1850-01-01'), max: new Date('2080-01-01'), noInvalidDate: true }), {
      minLength: 1,
      maxLength: 6,
    }),
  })
  .filter(({ locale, month }) => locale !== 'nl-NL' || month === 'numeric')
  .map(({ locale, month, days }) => ({
    locale,
    values: days.map((day) => day.toISOString().slice(0, 10)),
    texts: days.map(
      new Intl.DateTimeFormat(locale, { year: 'numeric', month, day: 'numeric', timeZone: 'UTC' }).format,
    ),
  }));

it.each([
  ['numbers', numbers],
  ['dates', dates],
])('never parses %s to a wrong value, and warns if an explicit locale would parse more', async (_, columns) => {
  await fc.assert(
    fc.property(columns, ({ locale, values, texts }) => {
      const { cells, warnings } = inferColumnTypes(texts, { language: locale.slice(0, 2) });
      const cellsWithLocale = inferColumnTypes(texts, { locale }).cells;
      cells.forEach((cell, i) => {
        expect([values[i], undefined]).toContain(cell.value);
        if (cell.value === undefined && cellsWithLocale[i].value !== undefined) expect(warnings).toHaveLength(1);
      });
    }),
    PROPERTY_OPTIONS,
  );
});

it.each([
  ['numbers', numbers.filter(({ texts }) => !texts.some((text) => /^\d{10}|^(?:\d+\.){3}\d+$/.test(text)))],
  ['dates', dates],
])('parses all %s formatted for a locale, given that locale', async (_, columns) => {
  await fc.assert(
    fc.property(columns, ({ locale, values, texts }) => {
      expect(inferColumnTypes(texts, { locale }).cells.map((cell) => cell.value)).toEqual(values);
    }),
    PROPERTY_OPTIONS,
  );
});

it('never parses two amounts on two lines as one number', async () => {
  await fc.assert(
    fc.property(numbers, ({ texts: [first, second = first] }) => {
      expect(inferColumnTypes([`${first}\n${second}`]).cells[0].type).toBe('text');
    }),
    PROPERTY_OPTIONS,
  );
});

it('parses arbitrary text to a finite value with the same digits, or leaves it as text', async () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789012345.,-() %$\n'²"), minLength: 1, maxLength: 12 });
  const getSignificantDigits = (numberText: string) => numberText.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  await fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 4 }), (texts) => {
      for (const { type, value, text } of inferColumnTypes(texts).cells) {
        if (type === 'number')
          expect(getSignificantDigits((value as number).toExponential().split('e')[0])).toBe(
            getSignificantDigits(text),
          );
      }
    }),
    { ...PROPERTY_OPTIONS, numRuns: 3000 },
  );
});
