import { type Grid, type GridCell, getCellAt, type Position } from './grid.ts';

const PAGE_STEP_ROW_COUNT = 15;

/**
 * Returns the position of `cursor` after a key press, as in a spreadsheet, or undefined if `key` is no navigation key.
 */
export function moveCursor(
  grid: Grid,
  cursor: Position | undefined,
  { key, ctrlKey, metaKey }: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey'>,
): Position | undefined {
  // After a new run, the grid may no longer contain `cursor`.
  const { row, col } = cursor && getCellAt(grid, cursor) ? cursor : { row: 0, col: 0 };
  const cell = getCellAt(grid, { row, col }) as GridCell;
  const jumpDistance = ctrlKey || metaKey ? Infinity : 0;
  const targetsByKey: Record<string, [row: number, col: number]> = {
    ArrowUp: [cell.row - 1 - jumpDistance, col],
    // A join separator that crosses a merged cell is skipped together with that cell.
    ArrowDown: [cell.row + cell.rowSpan + jumpDistance, col],
    ArrowLeft: [row, cell.col - 1 - jumpDistance],
    ArrowRight: [row, cell.col + cell.colSpan + jumpDistance],
    PageUp: [row - PAGE_STEP_ROW_COUNT, col],
    PageDown: [row + PAGE_STEP_ROW_COUNT, col],
    Home: [row - jumpDistance, 0],
    End: [row + jumpDistance, Infinity],
  };
  const target = targetsByKey[key];
  return (
    target && {
      row: clampIndex(target[0], grid.cellMatrix.length),
      col: clampIndex(target[1], grid.cellMatrix[0]?.length ?? 1),
    }
  );
}

const clampIndex = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index));
