import { expect, it } from 'vitest';
import { findAdjacentTarget, listCheckpoints } from '../../lib/web/review/checkpoints.ts';
import { listFindings } from '../../lib/web/review/findings.ts';
import { indexItemsByPage } from '../../lib/web/review/page-items.ts';

/** One column over two pages, with three rows on each. */
const cells = [
  { text: '10', type: 'number', value: 10 },
  { text: '2O', type: 'text', uncertain: true },
  { text: 'note 3', type: 'text' },
  { text: '4O', type: 'text', uncertain: true },
  { text: '50', type: 'number', value: 50 },
  { text: '60', type: 'number', value: 60 },
].map((cell, row) => ({
  ...cell,
  row,
  col: 0,
  page: row < 3 ? 1 : 2,
  box: [0, 10 * (row % 3), 50, 10 * (row % 3) + 10],
}));

const result = {
  tables: [{ pages: [1, 2], headerRows: 0, cells, joins: [{ after: 1 }] }],
  checks: [
    { kind: 'column-total', passed: false, page: 2, table: 0, row: 5, col: 0, printed: 60 },
    { kind: 'statement-balance', passed: false, page: 2, box: [0, 10, 50, 30], printed: -50 },
    { kind: 'row-total', passed: true, page: 1, table: 0, row: 0, col: 0, printed: 10 },
  ],
  warnings: [{ code: 'check-failed' }, { code: 'uncertain-number', page: 1, table: 0, col: 0 }],
  records: [],
  lines: [],
  fields: [],
  sections: [],
};
const getPageItems = indexItemsByPage(result);
const findings = listFindings(result, getPageItems);
const checkpoints = listCheckpoints(
  [1, 2].flatMap((page) => getPageItems(page).fragments),
  findings,
);

it('finds the cells of a check by position or by box, and those of a warning', () => {
  expect(findings.map((finding) => finding.cells.map(({ text }) => text))).toEqual([['60'], ['50'], ['2O', '4O']]);
});

it('lists each uncertain cell, seam and failed check once, in document order', () => {
  expect(checkpoints.map(({ location }) => location.text ?? 'seam')).toEqual(['2O', 'seam', '4O', '50', '60']);
});

it('steps from any cell to the adjacent checkpoint, and wraps around', () => {
  expect(cells.map((cell) => findAdjacentTarget(checkpoints, cell, 1))).toEqual([0, 1, 1, 3, 4, 0]);
  expect(cells.map((cell) => findAdjacentTarget(checkpoints, cell, -1))).toEqual([4, 4, 0, 1, 2, 3]);
});
