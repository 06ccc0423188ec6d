import { expect, it } from 'vitest';
import { formatSummary } from '../../../lib/cli/messages.ts';
import { countResults } from '../../../lib/core/model/result-counts.ts';
import { createSheets } from '../../../lib/core/sheets/create-sheets.ts';
import { buildPdf, createPage, drawRuledTable } from '../../pdf-builder/index.ts';
import { assemblePages, readPdfPages } from '../../pdf-builder/results.ts';

const rows = [
  ['Region', 'Goods', 'Services'],
  ['North', '700', '310'],
  ['South', '505', '120'],
  ['Total', '1250', '430'],
];
const document = assemblePages(await readPdfPages(await buildPdf(createPage(drawRuledTable(rows)))));
const sheets = createSheets(document);

it('highlights only the cell of a failed check', () => {
  const cells = [...sheets.at(-1).rows()].flatMap((row) => row.cells);
  expect(cells.filter(({ styleName }) => styleName === 'problem')).toMatchObject([{ col: 1, value: 1250 }]);
});

it('counts the checks of the document and of each table on the Overview', () => {
  const overviewRows = [...sheets[0].rows()].map(({ cells }) => cells.map(({ value }) => value));
  expect(overviewRows).toContainEqual(['Checks', '1 passed, 1 failed (column totals)']);
  expect(overviewRows).toContainEqual(['Table 1', '1 passed, 1 failed (column totals)']);
});

it('counts the checks in the summary line', () => {
  const coverage = { pages: 1, pagesRead: 1, selectedPages: undefined, complete: true };
  expect(formatSummary(countResults(document), coverage)).toBe('1 page, 1 table with 3 rows, 1 of 2 checks FAILED');
});
