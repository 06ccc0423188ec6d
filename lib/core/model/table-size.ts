import type { Table } from './result.ts';

export function getTableSize({ cells }: Pick<Table, 'cells'>): { rowCount: number; columnCount: number } {
  let [rowCount, columnCount] = [0, 0];
  for (const { row, col, rowSpan = 1, colSpan = 1 } of cells) {
    rowCount = Math.max(rowCount, row + rowSpan);
    columnCount = Math.max(columnCount, col + colSpan);
  }
  return { rowCount, columnCount };
}
