import { findPartitionPoint, groupBy } from '../../collections/arrays.ts';
import { minBy } from '../../collections/statistics.ts';
import { type Box, contains, getArea, invertRotation, rotateBox, rotateSize } from '../../geometry/box.ts';
import { toLayoutBox } from '../../model/displayed-box.ts';
import { createUnmatchedWarning, describeUnreadPage } from '../../model/override-warning.ts';
import type { CellOverride } from '../../model/overrides.ts';
import type { Page, Pages } from '../../model/page.ts';
import type { PageCell, PageTable } from '../../model/page-table.ts';
import type { TableFragment } from '../../model/plan.ts';
import type { Warning } from '../../model/result.ts';
import { type CorrectedCells, getFragmentTable } from '../logical-rows.ts';
import type { LogicalTableCollector } from '../logical-tables.ts';

export interface CellCorrections {
  readonly correctedCells: CorrectedCells;
  readonly warnings: Warning[];
}

interface FragmentTable {
  readonly fragment: TableFragment;
  readonly table: PageTable;
}

/** Finds the cell that each of `overrides` addresses among `tables`. Of several for one cell, the last applies. */
export function resolveCellOverrides(
  overrides: readonly CellOverride[],
  tables: LogicalTableCollector,
  pages: Pages,
): CellCorrections {
  const correctedCells = new Map<TableFragment, PageCell[]>();
  const warnings: Warning[] = [];
  for (const [pageNumber, entries] of groupBy(overrides.entries(), ([, { page }]) => page)) {
    const page = pages.numbers.includes(pageNumber) ? pages.get(pageNumber) : undefined;
    const fragmentTables = page ? getFragmentTables(page, tables) : [];
    for (const [index, { point, text }] of entries) {
      const match = page && findCell(fragmentTables, toLayoutBox([...point, ...point], page), page);
      if (match) {
        const { confidence, ...cell } = match.cell;
        const others = correctedCells
          .get(match.fragment)
          ?.filter(({ row, col }) => row !== cell.row || col !== cell.col);
        correctedCells.set(match.fragment, [...(others ?? []), { ...cell, text: normalizeText(text) }]);
      } else {
        const cause = page ? `page ${pageNumber} has no cell at [${point.join(', ')}]` : describeUnreadPage(pageNumber);
        warnings.push(createUnmatchedWarning(`cells[${index}]`, pageNumber, cause));
      }
    }
  }
  return { correctedCells, warnings };
}

/** Returns `text` as a page would give it: non-empty lines, with single spaces between words. */
const normalizeText = (text: string): string =>
  text
    .toWellFormed()
    .normalize()
    .split(/[\r\n]/)
    .map((line) => line.replace(/[\s\p{Cc}]+/gu, ' ').trim())
    .filter(Boolean)
    .join('\n');

function getFragmentTables(page: Page, tables: LogicalTableCollector): FragmentTable[] {
  const fragments = new Set(page.lines.flatMap((_, line) => tables.getFragmentRef(page.number, line)?.fragment ?? []));
  return [...fragments].map((fragment) => ({ fragment, table: getFragmentTable(page, fragment) }));
}

/** Returns the cell at `point` of the innermost table there, unless its row is furniture. */
function findCell(
  fragmentTables: readonly FragmentTable[],
  point: Box,
  page: Page,
): { fragment: TableFragment; cell: PageCell } | undefined {
  const match = minBy(
    fragmentTables.filter(({ table }) => contains(table, point)),
    ({ table }) => getArea(table),
  );
  if (!match) return undefined;
  const cell = getCellAt(match.table, point, page);
  return match.fragment.excludedRows.has(cell.row) ? undefined : { fragment: match.fragment, cell };
}

/** Returns the cell of `table` that contains `point`. An empty cell, which `table` omits, is created. */
function getCellAt(table: PageTable, point: Box, page: Page): PageCell {
  const { columnEdges, rowEdges, rotation = 0 } = table;
  const { left: x, top: y } = rotateBox(point, invertRotation(rotation), page);
  const row = findPartitionPoint(rowEdges.slice(1, -1), (edge) => edge > y);
  const col = findPartitionPoint(columnEdges.slice(1, -1), (edge) => edge > x);
  const filledCell = table.cells.find(
    (cell) => cell.row <= row && row < cell.row + cell.rowSpan && cell.col <= col && col < cell.col + cell.colSpan,
  );
  if (filledCell) return filledCell;

  const [left = 0, right = 0] = columnEdges.slice(col);
  const [top = 0, bottom = 0] = rowEdges.slice(row);
  const nearestCell = minBy(
    table.cells.filter((cell) => cell.col === col && cell.colSpan === 1 && cell.text),
    (cell) => (cell.row < table.headerRows ? rowEdges.length : Math.abs(cell.row - row)),
  );
  return {
    ...rotateBox({ left, top, right, bottom }, rotation, rotateSize(page, rotation)),
    row,
    col,
    rowSpan: 1,
    colSpan: 1,
    text: '',
    // The new text is aligned like the other text of its column.
    textLeft: nearestCell?.textLeft ?? left,
    textRight: nearestCell?.textRight ?? right,
    bold: false,
    indent: 0,
  };
}
