import { getAdjacentPairs, groupBy } from '../../core/collections/arrays.ts';
import { getRatio } from '../../core/collections/statistics.ts';
import type { Cell, ResultBox } from '../../core/model/result.ts';
import { getEnclosingResultBox } from '../../core/model/result-box.ts';

/** The index of a coordinate in a point: 0 is x, and 1 is y. In a box, the opposite side has that index plus 2. */
export type Axis = 0 | 1;

/** Overrides have one decimal, which is finer than any gap between characters. */
export const roundCoordinate = (coordinate: number): number => Math.round(coordinate * 10) / 10;

export const getExtent = (box: ResultBox, axis: Axis): [start: number, end: number] =>
  axis === 0 ? [box[0], box[2]] : [box[1], box[3]];

export const getMidpoint = ([start, end]: readonly [number, number]): number => (start + end) / 2;

/** Returns the axis along which the columns of `cells`, which are on one page, follow one another. */
export function getColumnAxis(cells: readonly Cell[]): Axis {
  const neighbours = getAdjacentPairs(cells).filter(([a, b]) => a.row === b.row);
  const getDistance = ([a, b]: [Cell, Cell], axis: Axis): number =>
    Math.abs(getMidpoint(getExtent(a.box, axis)) - getMidpoint(getExtent(b.box, axis)));
  return getRatio(neighbours, (pair) => getDistance(pair, 1) > getDistance(pair, 0)) > 0.5 ? 1 : 0;
}

/** Returns the box around the cells of each column that has any. Cells that span columns are ignored. */
function getColumnBoxes(cells: readonly Cell[]): Map<number, ResultBox> {
  const columns = groupBy(
    cells.filter(({ colSpan = 1 }) => colSpan === 1),
    ({ col }) => col,
  );
  return new Map([...columns].map(([col, columnCells]) => [col, getEnclosingResultBox(columnCells)]));
}

/** Returns the positions between the columns of `cells`, ascending. */
export function computeColumnEdges(cells: readonly Cell[], axis: Axis): number[] {
  const extents = [...getColumnBoxes(cells).values()].map((box) => getExtent(box, axis)).sort((a, b) => a[0] - b[0]);
  return getAdjacentPairs(extents).map(([previous, next]) => roundCoordinate(getMidpoint([previous[1], next[0]])));
}

/** Returns the area of an empty cell: where column `col` of `cells` crosses `rowBox`. Undefined for an empty column. */
export function findEmptyCellBox(cells: readonly Cell[], col: number, rowBox: ResultBox): ResultBox | undefined {
  const columnBox = getColumnBoxes(cells).get(col);
  if (!columnBox) return undefined;
  const [xBox, yBox] = getColumnAxis(cells) === 0 ? [columnBox, rowBox] : [rowBox, columnBox];
  return [xBox[0], yBox[1], xBox[2], yBox[3]];
}
