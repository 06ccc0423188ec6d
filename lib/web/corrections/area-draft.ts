import { getAdjacentPairs } from '../../core/collections/arrays.ts';
import { minBy } from '../../core/collections/statistics.ts';
import type { Size } from '../../core/geometry/box.ts';
import type { TableOverride } from '../../core/model/overrides.ts';
import type { ResultBox } from '../../core/model/result.ts';
import type { Vector } from '../pages/screen-coordinates.ts';
import { type Axis, getExtent, getMidpoint, roundCoordinate } from './table-geometry.ts';

/** The smallest distance between two parallel edges. */
const MIN_EDGE_GAP_PT = 2;

/** A side of the area, by its index in a box, or an edge between two columns. */
export interface Edge {
  readonly kind: 'side' | 'column';
  readonly index: number;
}

/** The area and the columns of a table, while the user edits them. The functions below return an updated copy. */
export interface AreaDraft {
  /** The page on which it is edited. */
  readonly page: number;
  readonly pages: string;
  readonly box: ResultBox;
  readonly columnAxis: Axis;
  /** Ascending, and inside `box`. */
  readonly columns: readonly number[];
  /** If true, `columns` are only displayed. Editing a column edge resets it. */
  readonly detectsColumns: boolean;
  readonly headerRows?: number | undefined;
  readonly selectedEdge: Edge;
  /** The override that is being edited. */
  readonly original?: TableOverride | undefined;
}

export const LEFT_SIDE: Edge = { kind: 'side', index: 0 };

export const listEdges = ({ box, columns }: AreaDraft): Edge[] => [
  ...box.map((_, index): Edge => ({ kind: 'side', index })),
  ...columns.map((_, index): Edge => ({ kind: 'column', index })),
];

/** Returns the axis along which `edge` moves. */
export const getEdgeAxis = (draft: AreaDraft, { kind, index }: Edge): Axis =>
  kind === 'side' ? ((index % 2) as Axis) : draft.columnAxis;

export const getEdgePosition = ({ box, columns }: AreaDraft, { kind, index }: Edge): number =>
  (kind === 'side' ? box : columns)[index] as number;

/** Returns the positions that `edge` can take on a page of `size`. */
export function getEdgeRange(draft: AreaDraft, edge: Edge, size: Size): [min: number, max: number] {
  const axis = getEdgeAxis(draft, edge);
  const [start, end] = getExtent(draft.box, axis);
  if (edge.kind === 'column') {
    const { [edge.index - 1]: previous = start, [edge.index + 1]: next = end } = draft.columns;
    return [previous + MIN_EDGE_GAP_PT, next - MIN_EDGE_GAP_PT];
  }
  return edge.index < 2 ? [0, end - MIN_EDGE_GAP_PT] : [start + MIN_EDGE_GAP_PT, axis === 0 ? size.width : size.height];
}

const clampCoordinate = (coordinate: number, [min, max]: readonly [number, number]): number =>
  roundCoordinate(Math.max(min, Math.min(max, coordinate)));

export function moveEdge(draft: AreaDraft, edge: Edge, position: number, size: Size): AreaDraft {
  const newPosition = clampCoordinate(position, getEdgeRange(draft, edge, size));
  return edge.kind === 'side'
    ? setBox({ ...draft, selectedEdge: edge }, draft.box.with(edge.index, newPosition) as ResultBox)
    : { ...draft, selectedEdge: edge, columns: draft.columns.with(edge.index, newPosition), detectsColumns: false };
}

/** Replaces the area by the rectangle between `corners` on `page`, unless that is degenerate. */
export function drawArea(draft: AreaDraft, page: number, corners: readonly [Vector, Vector], size: Size): AreaDraft {
  const xs = corners.map(([x]) => clampCoordinate(x, [0, size.width]));
  const ys = corners.map(([, y]) => clampCoordinate(y, [0, size.height]));
  const box: ResultBox = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  if (Math.min(box[2] - box[0], box[3] - box[1]) < MIN_EDGE_GAP_PT) return draft;
  // On another page it is another table, and the original override stays.
  const placement = page !== draft.page && { page, pages: String(page), original: undefined };
  return setBox({ ...draft, ...placement, selectedEdge: LEFT_SIDE }, box);
}

function setBox(draft: AreaDraft, box: ResultBox): AreaDraft {
  const [start, end] = getExtent(box, draft.columnAxis);
  return { ...draft, box, columns: draft.columns.filter((column) => start < column && column < end) };
}

/** Adds a column edge at `position`, by default in the middle of the widest column, if there is enough space. */
export function addColumnEdge(draft: AreaDraft, position?: number): AreaDraft {
  const [start, end] = getExtent(draft.box, draft.columnAxis);
  const extents = getAdjacentPairs([start, ...draft.columns, end]);
  const widestExtent = minBy(extents, ([from, to]) => from - to) as [number, number];
  const column = roundCoordinate(position ?? getMidpoint(widestExtent));
  const index = extents.findIndex(([from, to]) => from + MIN_EDGE_GAP_PT <= column && column <= to - MIN_EDGE_GAP_PT);
  if (index < 0) return draft;
  const columns = draft.columns.toSpliced(index, 0, column);
  return { ...draft, columns, detectsColumns: false, selectedEdge: { kind: 'column', index } };
}

export function removeColumnEdge(draft: AreaDraft, { kind, index }: Edge): AreaDraft {
  if (kind !== 'column') return draft;
  return { ...draft, columns: draft.columns.toSpliced(index, 1), detectsColumns: false, selectedEdge: LEFT_SIDE };
}

export const toTableOverride = ({ pages, box, columns, detectsColumns, headerRows }: AreaDraft): TableOverride => ({
  pages: pages.trim(),
  box,
  ...(!detectsColumns && { columns: [...columns] }),
  ...(headerRows !== undefined && { headerRows }),
});
