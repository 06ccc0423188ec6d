import { groupBy } from '../../core/collections/arrays.ts';
import type {
  Cell,
  Field,
  Join,
  Line,
  Result,
  ResultBox,
  ResultRecord,
  Section,
  Table,
} from '../../core/model/result.ts';
import { containsPoint, getEnclosingResultBox, getResultBoxArea } from '../../core/model/result-box.ts';
import type { SourceLocation } from '../grid/grid.ts';
import type { Tab } from './view-state.ts';

/** The cells of a table that are on one page. */
export interface TableFragment {
  readonly table: number;
  readonly page: number;
  readonly box: ResultBox;
  readonly cells: readonly Cell[];
  readonly joinAbove: Join | undefined;
  readonly joinBelow: Join | undefined;
}

/** All result items on one page. */
export interface PageItems {
  readonly fragments: readonly TableFragment[];
  readonly sections: readonly Section[];
  readonly fields: readonly Field[];
  readonly lines: readonly Line[];
  readonly records: readonly ResultRecord[];
}

/** An item of the result, and the grid that shows it. */
export interface Target {
  readonly tab: Tab;
  readonly table?: number;
  readonly template?: string;
  readonly location: SourceLocation;
}

/** Maximum distance between a click and the text line that it selects. */
const HIT_TOLERANCE_PT = 1.5;

export function indexItemsByPage(result: Result): (page: number) => PageItems {
  const indexByPage = <T extends { page: number }>(items: readonly T[]): ((page: number) => readonly T[]) => {
    const groups = groupBy(items, ({ page }) => page);
    return (page) => groups.get(page) ?? [];
  };
  const fragments = indexByPage(result.tables.flatMap(getTableFragments));
  const [sections, fields] = [indexByPage(result.sections), indexByPage(result.fields)];
  const [lines, records] = [indexByPage(result.lines), indexByPage(result.records)];
  return (page) => ({
    fragments: fragments(page),
    sections: sections(page),
    fields: fields(page),
    lines: lines(page),
    records: records(page),
  });
}

function getTableFragments({ cells, joins }: Table, table: number): TableFragment[] {
  const joinsByPage = new Map(joins.map((join) => [join.after, join]));
  return [...groupBy(cells, ({ page }) => page)].map(([page, pageCells]) => ({
    table,
    page,
    box: getEnclosingResultBox(pageCells),
    cells: pageCells,
    joinAbove: joinsByPage.get(page - 1),
    joinBelow: joinsByPage.get(page),
  }));
}

/** Returns the cells, fields and lines of a page, in that order. */
export const listTargets = ({ fragments, fields, lines }: PageItems): Target[] => [
  ...fragments.flatMap(({ table, cells }) => cells.map((location): Target => ({ tab: 'tables', table, location }))),
  ...fields.map((location): Target => ({ tab: 'fields', location })),
  ...lines.filter((line) => line.class !== 'table').map((location): Target => ({ tab: 'outline', location })),
];

/**
 * Returns the item that a click at (`x`, `y`), in points, selects. Records overlap cells and fields, so they are tested
 * only if `includeRecords` is true.
 */
export function findTargetAt(
  { fragments, fields, lines, records }: PageItems,
  x: number,
  y: number,
  includeRecords: boolean,
): Target | undefined {
  const findSmallestAtPoint = <T extends { box?: ResultBox }>(items: readonly T[], tolerance = 0): T | undefined =>
    items
      .filter(({ box }) => box && containsPoint(box, x, y, tolerance))
      .sort((a, b) => getResultBoxArea(a.box as ResultBox) - getResultBoxArea(b.box as ResultBox))[0];

  const record = includeRecords && findSmallestAtPoint(records);
  if (record) return { tab: 'records', template: record.template, location: record };
  for (const { table, cells } of fragments) {
    const cell = findSmallestAtPoint(cells);
    if (cell) return { tab: 'tables', table, location: cell };
  }
  const field = findSmallestAtPoint(fields);
  if (field) return { tab: 'fields', location: field };
  const line = findSmallestAtPoint(
    lines.filter((candidate) => candidate.class !== 'table'),
    HIT_TOLERANCE_PT,
  );
  return line && { tab: 'outline', location: line };
}
