import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { overridesSchema } from '../../lib/core/model/overrides.ts';
import {
  type AreaDraft,
  addColumnEdge,
  drawArea,
  LEFT_SIDE,
  listEdges,
  moveEdge,
  removeColumnEdge,
  toTableOverride,
} from '../../lib/web/corrections/area-draft.ts';
import { copyLayout, removeCorrection, setCell, setTable } from '../../lib/web/corrections/edit-overrides.ts';
import { computeColumnEdges, getColumnAxis } from '../../lib/web/corrections/table-geometry.ts';

const PAGE_SIZE = { width: 595, height: 842 };
const BOX = [50, 100, 300, 200];

describe('overrides', () => {
  it('lose the pages on which a later table overlaps them', () => {
    const removal = { pages: '4', box: [60, 150, 200, 400], remove: true };
    const unrelated = { pages: '4', box: [50, 500, 300, 600] };
    expect(setTable({ tables: [{ pages: '2-', box: BOX }, unrelated] }, removal)).toEqual({
      tables: [{ pages: '2-3,5-', box: BOX }, unrelated, removal],
    });
  });

  it('keep one text per cell, and are undefined without any correction', () => {
    const cell = { page: 1, point: [70, 120], text: 'new' };
    const overrides = setCell({ cells: [{ page: 1, point: [60, 110], text: 'old' }] }, cell, BOX);
    expect(overrides).toEqual({ cells: [cell] });
    expect(removeCorrection(overrides, cell)).toBeUndefined();
  });

  it("are copied to another file without cell texts, and keep that file's own", () => {
    const [ownCells, joins] = [[{ page: 1, point: [1, 1], text: 'own' }], [{ after: 1, join: false }]];
    const source = { joins, cells: [{ page: 1, point: [2, 2], text: 'other' }] };
    expect(copyLayout({ cells: ownCells }, source)).toEqual({ joins, cells: ownCells });
  });
});

it.each([0, 1])('finds the column edges along axis %i', (axis) => {
  const cells = [
    [10, 30],
    [50, 70],
    [80, 90],
  ].map(([start, end], col) => ({
    row: 0,
    col,
    box: axis === 0 ? [start, 0, end, 10] : [0, start, 10, end],
  }));
  expect(getColumnAxis(cells)).toBe(axis);
  expect(computeColumnEdges(cells, axis)).toEqual([40, 75]);
});

it('gives a valid override after any sequence of edits to an area', async () => {
  const coordinate = fc.double({ min: -100, max: 1000, noNaN: true });
  const point = fc.tuple(coordinate, coordinate);
  const pickEdge = (draft: AreaDraft, index: number) => listEdges(draft)[index % listEdges(draft).length];
  const edit = fc.oneof(
    fc.tuple(fc.nat(), coordinate).map(
      ([index, to]) =>
        (draft) =>
          moveEdge(draft, pickEdge(draft, index), to, PAGE_SIZE),
    ),
    fc.option(coordinate, { nil: undefined }).map((position) => (draft) => addColumnEdge(draft, position)),
    fc.nat().map((index) => (draft) => removeColumnEdge(draft, pickEdge(draft, index))),
    fc.tuple(point, point).map((corners) => (draft) => drawArea(draft, 2, corners, PAGE_SIZE)),
  );
  await fc.assert(
    fc.property(fc.constantFrom(0, 1), fc.array(edit, { maxLength: 40, size: 'max' }), (columnAxis, edits) => {
      const start = {
        page: 1,
        pages: '1',
        box: BOX,
        columnAxis,
        columns: [],
        detectsColumns: false,
        selectedEdge: LEFT_SIDE,
      };
      const table = toTableOverride(edits.reduce((draft, applyEdit) => applyEdit(draft), start));
      expect(overridesSchema.safeParse({ tables: [table] }).error).toBeUndefined();
      expect(table.columns).toEqual([...new Set(table.columns)].sort((a, b) => a - b));
    }),
    { seed: 18, numRuns: 300 },
  );
});
