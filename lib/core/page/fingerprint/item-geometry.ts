import { groupAdjacent, type NonEmptyArray } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import { type Box, getCentreY, getHeight, getOverlapX, getWidth } from '../../geometry/box.ts';

/** A line or table, with its index in the reading order. */
export interface IndexedBox extends Box {
  readonly line: number;
}

/**
 * Returns true if `item` lies between `table` and the end of the page in reading order. Items in an earlier page column
 * do not.
 */
export function isBelow(item: IndexedBox, table: IndexedBox): boolean {
  return getCentreY(item) > table.bottom && (item.line > table.line || getOverlapX(item, table) > 0);
}

export function isAbove(item: IndexedBox, table: IndexedBox): boolean {
  return getCentreY(item) < table.top && (item.line < table.line || getOverlapX(item, table) > 0);
}

/** Counts the `items` above and below `table`. */
export function countItemsAround(
  items: readonly IndexedBox[],
  table: IndexedBox,
): { itemCountAbove: number; itemCountBelow: number } {
  return {
    itemCountAbove: countMatches(items, (item) => isAbove(item, table)),
    itemCountBelow: countMatches(items, (item) => isBelow(item, table)),
  };
}

/** In characters. A shorter text may be taller than wide without being rotated. */
const MIN_ROTATED_TEXT_LENGTH = 4;

/**
 * Returns true if `item` is perpendicular to the reading direction, like the running header beside a table that is
 * printed sideways.
 */
export function isRotatedText(item: Box & { readonly text?: string }): boolean {
  return (item.text?.length ?? 0) >= MIN_ROTATED_TEXT_LENGTH && getHeight(item) > getWidth(item);
}

/** Groups `boxes` by printed line. The rows are ordered from top to bottom, and each row from left to right. */
export function groupIntoTextRows<T extends Box>(boxes: readonly T[]): NonEmptyArray<T>[] {
  const sortedBoxes = boxes.toSorted((a, b) => getCentreY(a) - getCentreY(b));
  return groupAdjacent(
    sortedBoxes,
    (_, box, [first]) => getCentreY(box) < first.bottom && getCentreY(first) > box.top,
  ).map((textRow) => textRow.sort((a, b) => a.left - b.left));
}
