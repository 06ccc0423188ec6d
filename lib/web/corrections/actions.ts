import { batch } from '@preact/signals';
import type { Overrides } from '../../core/model/overrides.ts';
import type { ResultBox } from '../../core/model/result.ts';
import { type GridCell, getSourceCell } from '../grid/grid.ts';
import type { Review } from '../review/review.ts';
import { type AreaDraft, LEFT_SIDE, toTableOverride } from './area-draft.ts';
import { findForcedTable, removeCorrection, setCell, setJoin, setTable } from './edit-overrides.ts';
import {
  computeColumnEdges,
  findEmptyCellBox,
  getColumnAxis,
  getExtent,
  getMidpoint,
  roundCoordinate,
} from './table-geometry.ts';

// What the user can correct in a review. Each correction changes the file's overrides, and runs it again.

/** Margin around a table's cells, so that its area includes the outer rules. */
const AREA_MARGIN_PT = 2;
/** The area that a new table starts with, for a user who cannot drag. It fits a page of A6. */
const NEW_AREA_BOX: ResultBox = [40, 60, 280, 180];

/** A cell whose text the user is editing. */
export interface CellDraft {
  readonly page: number;
  readonly box: ResultBox;
  readonly text: string;
}

function updateOverrides({ conversion }: Review, update: (overrides?: Overrides) => Overrides | undefined): void {
  void conversion.setOverrides(update(conversion.overrides));
}

const addMargin = (box: ResultBox): ResultBox =>
  box.map((side, index) => roundCoordinate(side + (index < 2 ? -AREA_MARGIN_PT : AREA_MARGIN_PT))) as ResultBox;

function showAreaDraft({ view }: Review, draft: Omit<AreaDraft, 'selectedEdge'>): void {
  batch(() => {
    view.areaDraft.value = { ...draft, selectedEdge: LEFT_SIDE };
    view.scrollTarget.value = { page: draft.page, box: draft.box };
  });
}

/** Starts a new table on the current page. Its columns are upright as the pages are displayed. */
export function startNewArea(review: Review): void {
  const [page, columnAxis] = [review.view.currentPage.value, review.view.rotation.value % 180 ? 1 : 0] as const;
  showAreaDraft(review, {
    page,
    pages: String(page),
    box: NEW_AREA_BOX,
    columnAxis,
    columns: [],
    detectsColumns: true,
  });
}

/** Starts editing the part of the shown table that has the selected cell, or else that is on the current page. */
export function startAreaEdit(review: Review): void {
  const { table, currentPage } = review.view;
  const fragment =
    review.findFragment(table.value, review.highlight?.page ?? currentPage.value) ?? review.findFragment(table.value);
  if (!fragment) return;
  const { page, box, cells } = fragment;
  const original = findForcedTable(review.conversion.overrides, page, box);
  const columnAxis = getColumnAxis(cells);
  showAreaDraft(review, {
    page,
    pages: original?.pages ?? String(page),
    box: original?.box ?? addMargin(box),
    columnAxis,
    columns: original?.columns?.toSorted((a, b) => a - b) ?? computeColumnEdges(cells, columnAxis),
    detectsColumns: !original?.columns,
    headerRows: original?.headerRows,
    original,
  });
}

/** Ends the editing of an area. `draft` is applied if it is given. */
export function finishAreaEdit(review: Review, draft?: AreaDraft): void {
  const { view } = review;
  batch(() => {
    view.areaDraft.value = undefined;
    view.isGridFocusRequested.value = true;
    if (!draft) return;
    view.correctedArea = { page: draft.page, box: draft.box };
    updateOverrides(review, (overrides) =>
      setTable(removeCorrection(overrides, draft.original), toTableOverride(draft)),
    );
  });
}

/** Turns the table at index `table` into lines, on each of its pages. */
export function removeTable(review: Review, table: number): void {
  const fragments = review.result.tables[table]?.pages.flatMap((page) => review.findFragment(table, page) ?? []) ?? [];
  const removals = fragments.map(({ page, box }) => ({ pages: String(page), box: addMargin(box), remove: true }));
  updateOverrides(review, (overrides) => removals.reduce(setTable, overrides));
}

/** Joins or splits the tables on either side of the break after page `after`. */
export function setPageJoin(review: Review, after: number, join: boolean): void {
  review.view.isGridFocusRequested.value = true;
  updateOverrides(review, (overrides) => setJoin(overrides, { after, join }));
}

/** Returns a draft for `gridCell` of the shown table, or undefined if it is a seam or its position is unknown. */
export function createCellDraft(review: Review, gridCell: GridCell): CellDraft | undefined {
  const { page, box: rowBox, join } = gridCell.location ?? {};
  if (review.view.tab.value !== 'tables' || !page || !rowBox || join) return undefined;
  const pageCells = review.findFragment(review.view.table.value, page)?.cells ?? [];
  const box = getSourceCell(gridCell)?.box ?? findEmptyCellBox(pageCells, gridCell.col, rowBox);
  return box && { page, box, text: gridCell.text.replaceAll('\n', ' ') };
}

/** Ends the editing of a cell. `text` is applied if it is given and differs from the text of `draft`. */
export function finishCellEdit(review: Review, draft: CellDraft, text = draft.text): void {
  const { page, box } = draft;
  const point = ([0, 1] as const).map((axis) => roundCoordinate(getMidpoint(getExtent(box, axis)))) as [number, number];
  batch(() => {
    review.view.cellDraft.value = undefined;
    review.view.isGridFocusRequested.value = true;
    if (text !== draft.text) updateOverrides(review, (overrides) => setCell(overrides, { page, point, text }, box));
  });
}
