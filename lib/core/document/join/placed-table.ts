import type { BoundaryTable } from '../../model/fingerprint.ts';
import type { OrphanRows } from '../../model/plan.ts';
import { isAbove, isBelow, isRotatedText } from '../../page/fingerprint/item-geometry.ts';
import { type AnnotatedPage, isTable, type PageItem } from '../furniture/furniture.ts';

/**
 * A table fragment and its page. `orphanRows` is set if the fragment was built from lines outside any detected table.
 */
export interface PlacedTable {
  readonly annotatedPage: AnnotatedPage;
  readonly table: BoundaryTable;
  readonly orphanRows?: OrphanRows;
}

/** The classification of a line or table between two fragments. */
export type ItemRole =
  | 'repeated'
  | 'continued'
  | 'carried'
  /** Footnotes, a letterhead, and small print at the page edge. */
  | 'ignorable'
  /** A running header that differs from the earlier page's. */
  | 'changed-running-header'
  | 'prose'
  | 'heading'
  | 'caption';

/** The furniture reason code that a line between two joined fragments gets, by its role. */
export const FURNITURE_REASON_BY_ROLE: Partial<Record<ItemRole, string>> = {
  repeated: 'repeated-title',
  continued: 'repeated-title',
  carried: 'carried-forward',
};

export interface InterveningItem {
  readonly item: PageItem;
  readonly annotatedPage: AnnotatedPage;
  readonly role: ItemRole;
}

/** An item further than this from a table neither introduces nor follows it. */
export const MAX_ATTACHED_GAP_EM = 2.5;
/** Text below this fraction of the table's font size is small print. */
const MAX_SMALL_PRINT_RATIO = 0.93;

export const isSmallPrint = (item: PageItem, table: BoundaryTable): boolean =>
  item.size < MAX_SMALL_PRINT_RATIO * table.size;

const getItems = (annotatedPage: AnnotatedPage): PageItem[] => [
  ...annotatedPage.lines.filter((line) => !isRotatedText(line)),
  ...annotatedPage.tables,
];

export const getItemsAbove = ({ annotatedPage, table }: PlacedTable): PageItem[] =>
  getItems(annotatedPage).filter((item) => isAbove(item, table));
export const getItemsBelow = ({ annotatedPage, table }: PlacedTable): PageItem[] =>
  getItems(annotatedPage).filter((item) => isBelow(item, table));

export const getLineTexts = (items: readonly PageItem[]): string[] =>
  items.flatMap((item) => (isTable(item) ? [] : item.text));

/**
 * Appends a 'prose' item to `classifiedItems` if the fingerprint omits items: it has `storedCount` of the `totalCount`
 * items on one side of the table. Omitted items can only be text.
 */
export function addOmittedItems(
  classifiedItems: readonly InterveningItem[],
  totalCount: number,
  storedCount: number,
  { annotatedPage, table }: PlacedTable,
): readonly InterveningItem[] {
  const hasOmittedItems = totalCount > storedCount + annotatedPage.lines.filter(isRotatedText).length;
  return hasOmittedItems ? [...classifiedItems, { item: table, annotatedPage, role: 'prose' }] : classifiedItems;
}
