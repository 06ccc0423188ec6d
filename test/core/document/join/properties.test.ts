import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  buildLedgerPdf,
  buildPdf,
  createPage,
  drawAt,
  drawHeading,
  drawParagraph,
  drawRunningFooter,
  drawRunningHeader,
  drawTable,
  generateLedgerRows,
  LEDGER_HEADER,
} from '../../../pdf-builder/index.ts';
import { convertPdf, getRows, getTables } from '../../../pdf-builder/results.ts';

const PROPERTY_OPTIONS = { seed: 4, numRuns: 60 };
const TIMEOUT_MS = 300_000;

const HEADER = ['Code', 'Article', 'Quantity', 'Price'];
const ARTICLES = ['Hex bolt', 'Spring washer', 'Wing nut', 'Butt hinge', 'Shelf bracket', 'Cable tie', 'Wall plug'];
const FINISHES = ['zinc plated', 'Grade 8', 'stainless steel'];

const generateEntries = (minLength: number, maxLength: number) =>
  fc.array(
    fc.record({
      article: fc.constantFrom(...ARTICLES),
      finish: fc.constantFrom(...FINISHES),
      quantity: fc.integer({ min: 1, max: 999 }),
      cents: fc.integer({ min: 1, max: 99_999 }),
    }),
    { minLength, maxLength },
  );

const toRow = ({ article, quantity, cents }, index: number): string[] => [
  `A${100 + 7 * index}`,
  article,
  `${quantity}`,
  (cents / 100).toFixed(2),
];

const styleArbitrary = fc.record({
  ruling: fc.constantFrom('grid', 'rows', 'columns', 'header', 'shading', 'none'),
  font: fc.constantFrom('sans', 'serif', 'mono'),
  size: fc.integer({ min: 8, max: 11 }),
  furniture: fc.boolean(),
  mirrored: fc.boolean(),
});

function createCataloguePage(
  { ruling, font, size, furniture, mirrored },
  pageNumber: number,
  title,
  rows: string[][],
  hasHeader: boolean,
) {
  const style = {
    ruling,
    font,
    size,
    headerRows: Number(hasHeader),
    widths: [60, 170, 80, 80],
    align: ['left', 'left', 'right', 'right'],
  } as const;
  const isEvenPage = mirrored && pageNumber % 2 === 0;
  return createPage(
    drawAt(
      { x: isEvenPage ? 96 : 56, y: 70, width: 400 },
      ...title,
      drawTable(hasHeader ? [HEADER, ...rows] : rows, style),
    ),
    ...(furniture
      ? [
          drawRunningHeader('Catalogue of fixings', { align: isEvenPage ? 'right' : 'left' }),
          drawRunningFooter(`Page ${pageNumber}`),
        ]
      : []),
  );
}

const sortCharacters = (texts: string[]): string => [...texts.join('').replace(/\s/g, '')].sort().join('');

it('reconstructs a table for any page breaks, with each character exactly once', { timeout: TIMEOUT_MS }, async () => {
  const laterFragment = fc.record({
    entries: generateEntries(1, 8),
    hasHeader: fc.boolean(),
    hasSplitRow: fc.boolean(),
  });
  const fragments = fc.tuple(generateEntries(4, 8), fc.array(laterFragment, { minLength: 1, maxLength: 3 }));
  await fc.assert(
    fc.property(styleArbitrary, fragments, async (pageStyle, [firstEntries, laterFragments]) => {
      const expectedRows = firstEntries.map(toRow);
      const pages = [{ rows: firstEntries.map(toRow), hasHeader: true }];
      for (const { entries, hasHeader, hasSplitRow } of laterFragments) {
        const rows = entries.map((entry, index) => toRow(entry, expectedRows.length + index));
        const { finish } = entries[0];
        if (hasSplitRow) expectedRows.at(-1)[1] += ` ${finish}`;
        expectedRows.push(...structuredClone(rows));
        pages.push({ rows: hasSplitRow ? [['', finish, '', ''], ...rows] : rows, hasHeader });
      }
      const result = await convertPdf(
        await buildPdf(
          ...pages.map(({ rows, hasHeader }, index) => createCataloguePage(pageStyle, index + 1, [], rows, hasHeader)),
        ),
      );
      expect(getRows(result)).toEqual([HEADER, ...expectedRows]);

      const drawnTexts = pages.flatMap(({ rows, hasHeader }, index) => [
        ...rows.flat(),
        ...(hasHeader ? HEADER : []),
        pageStyle.furniture ? `Catalogue of fixings Page ${index + 1}` : '',
      ]);
      expect(sortCharacters([...result.lines, ...result.tables[0].cells].map((item) => item.text ?? ''))).toBe(
        sortCharacters(drawnTexts),
      );
    }),
    PROPERTY_OPTIONS,
  );
});

it('does not join tables that have the same header and different captions', { timeout: TIMEOUT_MS }, async () => {
  const titles = fc.constantFrom(
    (index: number) => `Table ${index + 1}`,
    (index: number) => `Depot ${index + 1}`,
    (index: number) => `Stock held in ${['Leeds', 'Turin', 'Ghent', 'Porto'][index]}`,
    (index: number) => `表${index + 1} 库存`,
  );
  const tables = fc.array(generateEntries(3, 8), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.property(
      styleArbitrary,
      titles,
      fc.constantFrom(drawHeading, drawParagraph),
      tables,
      async (pageStyle, getTitle, drawTitle, lists) => {
        const bodies = lists.map((list, tableIndex) =>
          list.map((entry, index) => toRow(entry, 10 * tableIndex + index)),
        );
        const pdf = await buildPdf(
          ...bodies.map((rows, index) =>
            createCataloguePage(pageStyle, index + 1, [drawTitle(getTitle(index))], rows, true),
          ),
        );
        expect(getTables(await convertPdf(pdf))).toEqual(bodies.map((rows) => [HEADER, ...rows]));
      },
    ),
    PROPERTY_OPTIONS,
  );
});

it('joins a ledger of 500 pages into one table, with every row once and in order', {
  timeout: TIMEOUT_MS,
}, async () => {
  const rowsPerPage = 10;
  const result = await convertPdf(await buildLedgerPdf({ pages: 500, rowsPerPage }));
  expect(getRows(result)).toEqual([LEDGER_HEADER, ...generateLedgerRows(500 * rowsPerPage)]);
  expect(result.tables[0].joins).toHaveLength(499);
});
