import { MAX_PAGE_COUNT } from '../../core/model/limits.ts';
import type { CellOverride, JoinOverride, Overrides, TableOverride } from '../../core/model/overrides.ts';
import { formatPageRanges } from '../../core/model/page-ranges.ts';
import { selectPages } from '../../core/model/page-selection.ts';
import type { ResultBox } from '../../core/model/result.ts';
import { containsPoint, overlaps } from '../../core/model/result-box.ts';

// Pure edits. Each returns new overrides, or undefined if none are left.

export type Correction = TableOverride | JoinOverride | CellOverride;
type OptionalOverrides = Overrides | undefined;

export const listCorrections = ({ tables = [], joins = [], cells = [] }: Overrides = {}): Correction[] => [
  ...tables,
  ...joins,
  ...cells,
];

export function createOverrides({ tables = [], joins = [], cells = [] }: Overrides): OptionalOverrides {
  const entries = Object.entries({ tables, joins, cells }).filter(([, list]) => list.length > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function removeCorrection(overrides: OptionalOverrides, correction: Correction | undefined): OptionalOverrides {
  const filterList = <T>(list: T[] = []): T[] => list.filter((other) => other !== correction);
  const { tables, joins, cells } = overrides ?? {};
  return createOverrides({ tables: filterList(tables), joins: filterList(joins), cells: filterList(cells) });
}

function listPages(selection: string): number[] {
  const page = Number(selection);
  return Number.isInteger(page) ? [page] : selectPages(selection, { name: '', pages: MAX_PAGE_COUNT });
}

/** Returns the override that forces a table which overlaps `box` on `page`. */
export const findForcedTable = (
  overrides: OptionalOverrides,
  page: number,
  box: ResultBox,
): TableOverride | undefined =>
  overrides?.tables?.find(
    (table) => !table.remove && overlaps(table.box, box) && listPages(table.pages).includes(page),
  );

/** Adds `table`. An earlier override whose box it overlaps no longer applies to its pages. */
export function setTable(overrides: OptionalOverrides, table: TableOverride): OptionalOverrides {
  const pages = new Set(listPages(table.pages));
  const otherTables = (overrides?.tables ?? []).flatMap((other) => {
    if (!overlaps(other.box, table.box)) return other;
    const otherPages = listPages(other.pages);
    const remainingPages = otherPages.filter((page) => !pages.has(page));
    if (remainingPages.length === otherPages.length) return other;
    const ranges = formatPageRanges(remainingPages).replace(`-${MAX_PAGE_COUNT}`, '-');
    return ranges ? { ...other, pages: ranges } : [];
  });
  return createOverrides({ ...overrides, tables: [...otherTables, table] });
}

export function setJoin(overrides: OptionalOverrides, join: JoinOverride): OptionalOverrides {
  const otherJoins = overrides?.joins?.filter(({ after }) => after !== join.after) ?? [];
  return createOverrides({ ...overrides, joins: [...otherJoins, join] });
}

/** Adds `cell`, and removes the earlier overrides that point into `box`, the box of that cell. */
export function setCell(overrides: OptionalOverrides, cell: CellOverride, box: ResultBox): OptionalOverrides {
  const otherCells = overrides?.cells?.filter(
    ({ page, point }) => page !== cell.page || !containsPoint(box, ...point, 0),
  );
  return createOverrides({ ...overrides, cells: [...(otherCells ?? []), cell] });
}

/** Adds the tables and joins of `source`. Its cell texts are values of one file, and are never copied. */
export function copyLayout(
  overrides: OptionalOverrides,
  { tables = [], joins = [] }: Overrides = {},
): OptionalOverrides {
  return joins.reduce(setJoin, tables.reduce(setTable, overrides));
}
