import { findPartitionPoint } from '../../collections/arrays.ts';
import { type Box, getBoundingBox } from '../../geometry/box.ts';
import type { BoundaryLine } from '../../model/fingerprint.ts';
import type { PageCell, PageTable } from '../../model/page-table.ts';
import type { OrphanRows } from '../../model/plan.ts';
import { groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';

type OrphanLine = Omit<BoundaryLine, 'line' | 'class'>;

/** Returns the index of the column between `edges` that contains the centre of the box, or of the nearest column. */
export function findColumnIndex(edges: readonly number[], { left, right }: Box): number {
  return findPartitionPoint(edges.slice(1, -1), (edge) => edge > (left + right) / 2);
}

/**
 * Builds a table from orphan rows. `getLine` reads from a fingerprint during planning, and from the page during
 * assembly.
 */
export function buildOrphanTable(
  { rows, columnEdges, headerRows }: OrphanRows,
  getLine: (index: number) => OrphanLine | undefined,
): PageTable {
  const lines = rows.map((row) => row.flatMap((index) => getLine(index) ?? []));
  const { top, bottom } = getBoundingBox(lines.flat());
  const rowEdges = [top, ...lines.slice(1).map((row) => getBoundingBox(row).top), bottom];
  const cells = lines.flatMap((rowLines, row) => {
    const textRows = groupIntoTextRows(rowLines);
    return columnEdges.slice(1).flatMap((right, col): PageCell[] => {
      const cellTextRows = textRows
        .map((textRow) => textRow.filter((line) => findColumnIndex(columnEdges, line) === col))
        .filter((textRow) => textRow.length > 0);
      const cellLines = cellTextRows.flat();
      if (cellLines.length === 0) return [];
      const box = { left: columnEdges[col] ?? 0, top: rowEdges[row] ?? 0, right, bottom: rowEdges[row + 1] ?? 0 };
      const text = cellTextRows.map((textRow) => textRow.map((line) => line.text).join(' ')).join('\n');
      const textLeft = Math.min(...cellLines.map((line) => line.left));
      const textRight = Math.max(...cellLines.map((line) => line.right));
      const bold = cellLines.every((line) => line.bold);
      return [{ ...box, row, col, rowSpan: 1, colSpan: 1, text, textLeft, textRight, bold, indent: 0 }];
    });
  });
  const box = { left: columnEdges[0] ?? 0, top, right: columnEdges.at(-1) ?? 0, bottom };
  return {
    ...box,
    columnEdges,
    rowEdges,
    cells,
    headerRows,
    ruling: 'none',
    size: lines[0]?.[0]?.size ?? 0,
    font: '',
    notes: [],
  };
}
