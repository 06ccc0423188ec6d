import { groupAdjacent, groupBy } from '../collections/arrays.ts';
import { countMatches } from '../collections/statistics.ts';
import { getInputs } from '../detect/forms/elements.ts';
import type { FormLayout } from '../detect/forms/form-layout.ts';
import {
  type Box,
  containsCentre,
  getBoundingBox,
  getCentreX,
  getCentreY,
  getHeight,
  getWidth,
} from '../geometry/box.ts';
import { compareByLeft, copyBox, isOnSameLine } from '../geometry/neighbours.ts';
import { sortInReadingOrder } from '../layout/reading-order.ts';
import type { PageLine } from '../model/page.ts';
import { findGutters, MIN_COLUMN_HEIGHT_EM } from './form-gutters.ts';
import type { TextSpan } from './text-spans.ts';

/** One element of the reading order: a field with its texts, a paragraph, a heading, or a table placeholder. */
export interface ReadingOrderItem extends Box {
  readonly spans: readonly TextSpan[];
  readonly table?: PageLine;
}

/** Maximum difference between the tops of the fields in one row. */
const ROW_TOLERANCE_EM = 0.9;

const isField = (item: ReadingOrderItem): boolean => item.spans[0]?.field !== undefined;
const isHeading = (item: ReadingOrderItem): boolean => item.spans[0]?.role.class === 'section';

/** Groups `spans` and `tables` into items in fill-in order: row by row, but one column or panel at a time. */
export function buildReadingOrder(
  spans: readonly TextSpan[],
  tables: readonly PageLine[],
  page: FormLayout,
): ReadingOrderItem[] {
  const { em } = page;
  const items = [
    ...[...groupBy(spans, (span) => span.field ?? span.block ?? span).values()].map((group) => createItem(group, em)),
    ...tables.map((table) => ({ ...copyBox(table), spans: [], table })),
  ].sort((a, b) => a.top - b.top);
  const gutters = [...findGutters(page), ...findPanelEdges(items, page), ...findEdgesBetweenHeadings(items, em)];
  const findGutter = (item: ReadingOrderItem): Box | undefined => {
    const gutter = gutters.find(({ top, bottom }) => top < getCentreY(item) && getCentreY(item) < bottom);
    const spansBothColumns =
      gutter &&
      isHeading(item) &&
      !items.some((other) => other !== item && (isOnSameLine(other, item) || isRightColumnHeading(other, gutter)));
    return spansBothColumns ? undefined : gutter;
  };
  const bands = groupAdjacent(
    items.map((item) => ({ item, gutter: findGutter(item) })),
    (previous, next) => previous.gutter === next.gutter,
  );
  const columns = bands.flatMap((band) => {
    const x = band[0].gutter?.left ?? Infinity;
    const bandItems = band.map(({ item }) => item);
    return [bandItems.filter((item) => getCentreX(item) < x), bandItems.filter((item) => getCentreX(item) >= x)];
  });
  return sortByFieldNumber(columns.flatMap((column) => sortProseColumns(sortByRows(column, em), em)));
}

/** If the right column has its own headings, a heading left of `gutter` applies to the left column only. */
const isRightColumnHeading = (item: ReadingOrderItem, gutter: Box): boolean =>
  isHeading(item) && item.left > gutter.left && item.top > gutter.top && item.top < gutter.bottom;

function createItem(spans: [TextSpan, ...TextSpan[]], em: number): ReadingOrderItem {
  const [{ field, role }] = spans;
  const inputs = field ? getInputs(field) : [];
  const boxes = field?.repeats
    ? [...spans[0].words, ...inputs.slice(0, 1)]
    : [...spans.flatMap(({ words }) => words), ...inputs];
  const box = getBoundingBox(boxes);
  // A margin heading is often on the same line as the first input, and therefore below that input's label.
  return { ...box, top: box.top - (role.reason === 'margin-heading' ? 1.5 * em : 0), spans };
}

/** Returns the inner edge of each tall box at a side of the page that contains its own fields. */
function findPanelEdges(items: readonly ReadingOrderItem[], { regions, layout, em }: FormLayout): Box[] {
  return regions
    .filter(
      (region) =>
        region.isRectangular &&
        getHeight(region) >= MIN_COLUMN_HEIGHT_EM * em &&
        getWidth(region) < 0.55 * layout.width,
    )
    .filter((region) => countMatches(items, (item) => isField(item) && containsCentre(region, item)) >= 3)
    .map((region) => {
      const x = getCentreX(region) > layout.width / 2 ? region.left : region.right;
      return { ...copyBox(region), left: x, right: x };
    });
}

/**
 * Returns an edge between each two side-by-side headings. It extends down to the next heading or to an item that
 * crosses it.
 */
function findEdgesBetweenHeadings(items: readonly ReadingOrderItem[], em: number): Box[] {
  const headings = items.filter(isHeading);
  return headings.flatMap((heading) => {
    if (!headings.some((other) => isOnSameLine(other, heading) && other.right < heading.left)) return [];
    const cell = heading.spans[0]?.block?.region;
    const x = cell?.isRectangular && heading.left - cell.left < getWidth(cell) / 2 ? cell.left : heading.left - em / 2;
    const end = items.find(
      (item) => item.top > heading.bottom && (isHeading(item) || (item.left < x - em && item.right > x + em)),
    );
    return { left: x, right: x, top: heading.top, bottom: end?.top ?? Infinity };
  });
}

/** Sorts `items`, given from top to bottom, row by row. Items in the same cell stay adjacent. */
function sortByRows(items: readonly ReadingOrderItem[], em: number): ReadingOrderItem[] {
  const getCellBox = (item: ReadingOrderItem): Box => {
    const region = item.spans[0]?.block?.region;
    return region?.isRectangular && getHeight(region) < MIN_COLUMN_HEIGHT_EM * em && containsCentre(region, item)
      ? region
      : item;
  };
  const sortBoxesByRows = <T extends Box>(boxes: readonly T[]): T[] =>
    groupAdjacent(boxes, (_, box, [first]) => box.top - first.top < ROW_TOLERANCE_EM * em).flatMap((row) =>
      row.sort(compareByLeft),
    );
  const cells = [...groupBy(items, getCellBox).values()].map((group) => ({
    ...getBoundingBox(group),
    items: sortBoxesByRows(group),
  }));
  return sortBoxesByRows(cells).flatMap((cell) => cell.items);
}

/** Reorders the prose between fields, which may have its own columns. */
function sortProseColumns(items: readonly ReadingOrderItem[], em: number): ReadingOrderItem[] {
  return groupAdjacent(items, (previous, item) => !isField(previous) && !isField(item)).flatMap((group) =>
    sortInReadingOrder(group, em),
  );
}

/**
 * Sorts the items between two headings by their printed field numbers. An unnumbered item stays after its predecessor.
 */
function sortByFieldNumber(items: readonly ReadingOrderItem[]): ReadingOrderItem[] {
  const getSortKey = (item: ReadingOrderItem): string => {
    const number = item.spans[0]?.field?.number ?? '';
    return /^\d/.test(number) ? number.replace(/\d+/g, (digits) => digits.padStart(3, '0')) : '';
  };
  return groupAdjacent(items, (_, item) => !isHeading(item)).flatMap((section) => {
    const numberGroups = groupAdjacent(section, (_, item, [first]) =>
      ['', getSortKey(first)].includes(getSortKey(item)),
    );
    const restartsNumbering = new Set(numberGroups.map(([first]) => getSortKey(first))).size < numberGroups.length;
    return restartsNumbering
      ? section
      : numberGroups.sort(([a], [b]) => (getSortKey(a) < getSortKey(b) ? -1 : 1)).flat();
  });
}
