import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildPdf, createPage, drawHeading, drawParagraph, drawTable } from '../../../pdf-builder/index.ts';
import { convertPdf, getRows } from '../../../pdf-builder/results.ts';

const PROPERTY_TEST_OPTIONS = {
  seed: Number(process.env.SEED ?? 7),
  numRuns: Number(process.env.RUNS ?? 120),
  endOnFailure: true,
};

const LABELS = ['Timber', 'Copper wire', 'Freight', 'Rent of halls', 'Insurance', 'Glass', 'Fuel oil', 'Packaging'];
const LONG_LABELS = [
  'Repairs to plant and\nmachinery',
  'Interest paid on loans from\nrelated companies',
  'Other operating\nexpenses',
];
const REMARKS = ['Paid', 'Open', 'In dispute', 'Written off', 'Due in the course of\nthe next quarter'];
const HEADER_TEXTS = ['Budget', 'Actual', 'Forecast', 'Prior\nyear', 'Change', 'Plan after\nreview'];
const PROSE =
  'The board reviewed the costs of every site during the year and found them in line with what it had planned, ' +
  'although the price of fuel rose more quickly than anyone in the trade had expected at the start of the spring.';

const createAmountArbitrary = (locale) =>
  fc.integer({ min: -99_999_999, max: 999_999_999 }).map((cents) => ({
    value: cents / 100,
    text: (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 }).replace(/\s/g, ' '),
  }));

const contentArbitrary = fc
  .record({
    locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN'),
    groups: fc.integer({ min: 1, max: 2 }),
    perGroup: fc.integer({ min: 1, max: 2 }),
    spanned: fc.boolean(),
    remarks: fc.boolean(),
  })
  .chain((shape) =>
    fc.record({
      shape: fc.constant(shape),
      headerTexts: fc.shuffledSubarray(HEADER_TEXTS, { minLength: 4, maxLength: 4 }),
      body: fc.array(
        fc.record({
          label: fc.constantFrom(...LABELS, ...LONG_LABELS),
          amounts: fc.array(createAmountArbitrary(shape.locale), { minLength: 4, maxLength: 4 }),
          remark: fc.constantFrom(...REMARKS),
        }),
        { minLength: 3, maxLength: 9 },
      ),
    }),
  );

const styleArbitrary = fc.record({
  ruling: fc.constantFrom('grid', 'rows', 'columns', 'header', 'shading', 'none'),
  open: fc.boolean(),
  font: fc.constantFrom('sans', 'serif', 'mono'),
  size: fc.constantFrom(7, 8, 9),
  numberAlign: fc.constantFrom('right', 'centre', 'left'),
  verticalAlign: fc.constantFrom('top', 'middle', 'bottom'),
  padding: fc.constantFrom([5, 1], [6, 3], [9, 4]),
  pageSetup: fc.constantFrom({}, { rotate: 90 }, { rotate: 180 }, { sideways: 270 }, { sideways: 90 }, { crop: 20 }),
});

/** Returns the rows to draw, and the rows and values that the conversion should produce. */
function buildSample({ shape, headerTexts, body }) {
  const columnCount = shape.groups * shape.perGroup;
  const spanned = shape.spanned && shape.perGroup > 1;
  const remarkHeader = shape.remarks ? ['Remark'] : [];
  const groups = ['Northern works', 'Southern works'].slice(0, shape.groups);
  const createRowSpanCell = (text) => ({ text, rowSpan: 2 });
  const names = headerTexts.slice(0, columnCount);
  const header = spanned
    ? [
        [
          createRowSpanCell('Item'),
          ...groups.map((text) => ({ text, colSpan: 2, align: 'centre' })),
          ...remarkHeader.map(createRowSpanCell),
        ],
        names,
      ]
    : [['Item', ...names, ...remarkHeader]];
  const expectedHeader = spanned
    ? [
        ['Item', ...groups.flatMap((text) => [text, '']), ...remarkHeader],
        ['', ...names, ...remarkHeader.map(() => '')],
      ]
    : header;
  const rows = body.map(({ label, amounts, remark }) => [
    label,
    ...amounts.slice(0, columnCount).map(({ text }) => text),
    ...remarkHeader.map(() => remark),
  ]);
  return {
    inputRows: [...header, ...rows],
    expectedRows: [...expectedHeader, ...rows].map((row) => row.map((text) => text.replaceAll('\n', ' '))),
    headerRows: header.length,
    columnCount,
    values: body.flatMap(({ amounts }) => amounts.slice(0, columnCount).map(({ value }) => value)),
  };
}

function createTablePage({ inputRows, headerRows, columnCount }, { pageSetup, numberAlign, ...style }) {
  const align = ['left', ...new Array(columnCount).fill(numberAlign), 'left'];
  const setup = { size: [700, 700], ...pageSetup };
  return createPage(
    setup,
    drawParagraph(PROSE),
    drawHeading('Table 2: Costs by site', { size: 10 }),
    drawTable(inputRows, { ...style, align, headerRows }),
    drawParagraph(PROSE),
  );
}

const sortCharacters = (texts) => [...texts.join('').replace(/\s/g, '')].sort().join('');

describe('a generated table', () => {
  it('is extracted with its rows, header and values for any ruling, style and rotation', async () => {
    await fc.assert(
      fc.property(contentArbitrary, styleArbitrary, async (content, style) => {
        const expected = buildSample(content);
        const result = await convertPdf(await buildPdf(createTablePage(expected, style)));
        const rows = getRows(result);
        // A stub heading that is printed in the lower of two header rows may stay there.
        if (rows[0]?.[0] === '' && style.verticalAlign === 'bottom') [rows[0][0], rows[1][0]] = [rows[1][0], ''];
        expect(rows).toEqual(expected.expectedRows);
        const [{ headerRows, caption, cells }] = result.tables;
        expect({ headerRows, caption }).toEqual({ headerRows: expected.headerRows, caption: 'Table 2: Costs by site' });
        expect(cells.filter((cell) => cell.type === 'number').map((cell) => cell.value)).toEqual(expected.values);
      }),
      PROPERTY_TEST_OPTIONS,
    );
  });

  it('outputs every character exactly once, even with empty or tightly spaced cells', async () => {
    const cell = fc.oneof(
      fc.constantFrom('', '', '-', '(a)', '$', ...LABELS, ...LONG_LABELS, ...REMARKS),
      createAmountArbitrary('en-US').map(({ text }) => text),
    );
    const rows = fc
      .integer({ min: 1, max: 5 })
      .chain((columnCount) =>
        fc.array(fc.array(cell, { minLength: columnCount, maxLength: columnCount }), { minLength: 1, maxLength: 8 }),
      );
    await fc.assert(
      fc.property(
        rows,
        rows,
        styleArbitrary,
        fc.constantFrom(1, 2, 6),
        async (upper, lower, { pageSetup, numberAlign, ...style }, padding) => {
          const drawStyledTable = (inputRows) =>
            drawTable(inputRows, { ...style, align: new Array(5).fill(numberAlign), padding: [padding, 1] });
          const result = await convertPdf(
            await buildPdf(
              createPage(
                { size: [800, 800], ...pageSetup },
                drawParagraph(PROSE),
                drawStyledTable(upper),
                drawStyledTable(lower),
              ),
            ),
          );
          const actualTexts = [...result.lines, ...result.tables.flatMap(({ cells }) => cells)].map(
            ({ text }) => text ?? '',
          );
          expect(sortCharacters(actualTexts)).toBe(sortCharacters([PROSE, ...upper.flat(), ...lower.flat()]));
        },
      ),
      PROPERTY_TEST_OPTIONS,
    );
  });
});
