import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Cell, Table } from '../../lib/core/model/result.ts';
import { computeScrollPosition } from '../../lib/web/controls/scrolling.ts';
import { findPosition, getCellAt, getCellsStartingInRow } from '../../lib/web/grid/grid.ts';
import { moveCursor } from '../../lib/web/grid/keyboard-navigation.ts';
import { en } from '../../lib/web/messages/en.ts';
import { buildTableGrid } from '../../lib/web/views/table-grid.ts';

const PROPERTY_TEST_OPTIONS = { seed: 8, numRuns: 200 };
const ROW_COUNT = 9;
const COLUMN_COUNT = 4;
const ROWS_PER_PAGE = 3;

/** Generates three-page tables with empty cells, and with merged cells that may span a page break. */
const tableArbitrary = fc
  .array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 2 })), {
    minLength: ROW_COUNT * COLUMN_COUNT,
    maxLength: ROW_COUNT * COLUMN_COUNT,
  })
  .map((spans): Table => {
    const [occupied, cells] = [new Set<number>(), [] as Cell[]];
    spans.forEach(([rowSpan, colSpan], index) => {
      const [row, col] = [Math.floor(index / COLUMN_COUNT), index % COLUMN_COUNT];
      const covered = Array.from(
        { length: rowSpan * colSpan },
        (_, n) => index + COLUMN_COUNT * (n % rowSpan) + Math.floor(n / rowSpan),
      );
      if (
        rowSpan === 0 ||
        row + rowSpan > ROW_COUNT ||
        col + colSpan > COLUMN_COUNT ||
        covered.some((cellIndex) => occupied.has(cellIndex))
      )
        return;
      for (const cellIndex of covered) occupied.add(cellIndex);
      const page = 1 + Math.floor(row / ROWS_PER_PAGE);
      cells.push({
        page,
        box: [col, row, col + 1, row + 1],
        row,
        col,
        rowSpan,
        colSpan,
        text: `${index}`,
        type: 'text',
      });
    });
    const joins = [1, 2].map((after) => ({ after, score: 1, reasons: ['same-columns'] }));
    return { pages: [1, 2, 3], notes: [], headerRows: 0, cells, joins };
  })
  .filter(({ cells }) => cells.length > 0);

it('contains every cell and every join separator once, in page order', async () => {
  await fc.assert(
    fc.property(tableArbitrary, (table) => {
      const grid = buildTableGrid(table, en);
      const renderedCells = [...grid.cellMatrix.keys()]
        .flatMap((row) => getCellsStartingInRow(grid, row))
        .filter(({ text }) => text);
      const getPageTexts = (page: number) => table.cells.filter((cell) => cell.page === page).map(({ text }) => text);
      expect(renderedCells.map(({ text, variant }) => variant ?? text)).toEqual([
        ...getPageTexts(1),
        'seam',
        ...getPageTexts(2),
        'seam',
        ...getPageTexts(3),
      ]);
      for (const cell of table.cells) expect(getCellAt(grid, findPosition(grid, cell)).location).toBe(cell);
    }),
    PROPERTY_TEST_OPTIONS,
  );
});

it('keeps the cursor in the grid, and leaves every cell above the last row on ArrowDown', async () => {
  const keys = fc.constantFrom('ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'PageUp', 'PageDown', 'Home', 'End');
  await fc.assert(
    fc.property(tableArbitrary, fc.array(fc.record({ key: keys, ctrlKey: fc.boolean() })), (table, presses) => {
      const grid = buildTableGrid(table, en);
      let cursor = { row: 0, col: 0 };
      for (const press of presses) {
        cursor = moveCursor(grid, cursor, { ...press, metaKey: false });
        const cell = getCellAt(grid, cursor);
        const below = getCellAt(grid, moveCursor(grid, cursor, { key: 'ArrowDown', ctrlKey: false, metaKey: false }));
        expect(below === cell).toBe(cell.row + cell.rowSpan === grid.cellMatrix.length);
      }
    }),
    PROPERTY_TEST_OPTIONS,
  );
});

it('scrolls a range into view, and does not scroll if it is already visible', async () => {
  await fc.assert(
    fc.property(fc.nat(2000), fc.nat(400), fc.nat(2000), (start, length, position) => {
      const next = computeScrollPosition([start, start + length], position, 400);
      expect(next <= start && start + length <= next + 400).toBe(true);
      if (position <= start && start + length <= position + 400) expect(next).toBe(position);
    }),
    PROPERTY_TEST_OPTIONS,
  );
});
