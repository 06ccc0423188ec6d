import { getRatio } from '../../collections/statistics.ts';
import { getCentreY } from '../../geometry/box.ts';
import type { BoundaryLine, BoundaryTable, Fingerprint } from '../../model/fingerprint.ts';
import { getFilledTexts } from '../../page/fingerprint/boundary-table.ts';
import { groupIntoTextRows, isRotatedText } from '../../page/fingerprint/item-geometry.ts';
import { memoize, toComparisonKey } from '../../text/cell-text.ts';
import { hasPageReference, isPageNumber } from '../../text/markers.ts';
import { isTableCaption, isTimePeriod } from '../../text/patterns.ts';

/** Furniture lies within this depth (see `getDepthRatio`). */
export const MAX_FURNITURE_DEPTH_RATIO = 0.15;
/** Within this depth, nearly all text is furniture. */
const MAX_MARGIN_DEPTH_RATIO = 0.075;
/** Number of pages compared before and after a page. Odd and even pages may have different furniture. */
export const MAX_PAGE_DISTANCE = 2;
/** Maximum difference between the y of the same furniture item on two pages. */
const Y_TOLERANCE_EM = 0.7;
/** A recurring table with more rows than this is content. */
const MAX_SMALL_TABLE_ROW_COUNT = 4;
/** A running header has at most a left, a centre and a right item. */
const MAX_RUNNING_HEADER_ITEM_COUNT = 3;
/** In characters. Each item of a running header is shorter than a line of prose. */
const MAX_RUNNING_HEADER_LENGTH = 60;
/** A shorter key may occur in a caption by chance. */
const MIN_CAPTION_KEY_LENGTH = 4;

export type PageItem = BoundaryLine | BoundaryTable;

/** A fingerprint, with the results of comparing it with nearby pages. */
export interface AnnotatedPage extends Fingerprint {
  /** Returns the numbers of the nearby pages that repeat `item` at the same y. */
  findRecurrences(item: PageItem): number[];
  readonly nearbyPageCount: number;
  /** Reason code by line index, for each furniture line. Joining adds entries. */
  readonly furniture: Map<number, string>;
}

export const isTable = (item: PageItem): item is BoundaryTable => 'digest' in item;

/** Returns true if `table` has few rows and no caption and is not forced, so that it could be a letterhead. */
export const isSmallTable = (table: BoundaryTable): boolean =>
  table.rowCount <= MAX_SMALL_TABLE_ROW_COUNT && !table.caption && !table.forced;

/**
 * Returns the distance of `item` from the top or bottom page edge, whichever is nearer, as a fraction of the page's
 * longer side.
 */
export const getDepthRatio = (item: PageItem, { width, height }: Fingerprint): number =>
  Math.min(getCentreY(item), height - getCentreY(item)) / Math.max(width, height);

export const isInMargin = (item: PageItem, page: Fingerprint): boolean =>
  getDepthRatio(item, page) < MAX_MARGIN_DEPTH_RATIO;

function getItemText(item: PageItem): string {
  if (!isTable(item)) return item.text;
  return item.rowCount > item.firstRows.length ? `${item.digest}` : item.firstRows.flatMap(getFilledTexts).join('\t');
}

const maskDigits = memoize((text) => text.replace(/\d+/g, '0').replace(/\s+/g, ''));
/** Fast pre-check that avoids most calls of `maskDigits`: true if `a` and `b` start with different letters. */
const differsInFirstLetter = (a: string, b: string): boolean => a >= 'A' && b >= 'A' && a[0] !== b[0];
const extractNumbers = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

/** Marks running headers and footers, page numbers and recurring small tables. `fingerprints` must be in page order. */
export function detectFurniture(fingerprints: readonly Fingerprint[]): AnnotatedPage[] {
  return fingerprints.map((fingerprint, index) => {
    const nearbyPages = fingerprints
      .slice(Math.max(0, index - MAX_PAGE_DISTANCE), index + MAX_PAGE_DISTANCE + 1)
      .filter((other) => other !== fingerprint);
    const recurrenceCache = new Map<PageItem, number[]>();
    const findRecurrences = (item: PageItem): number[] =>
      recurrenceCache.getOrInsertComputed(item, () =>
        nearbyPages.filter((other) => isRepeatedOn(item, fingerprint, other)).map(({ page }) => page),
      );
    const annotatedPage = {
      ...fingerprint,
      findRecurrences,
      nearbyPageCount: nearbyPages.length,
      furniture: new Map<number, string>(),
    };
    markFurniture(annotatedPage);
    return annotatedPage;
  });
}

/** Returns true if page `other` has `item` at the same y as `page`, measured from the top or from the bottom. */
function isRepeatedOn(item: PageItem, page: Fingerprint, other: Fingerprint): boolean {
  const { top } = item;
  const bottomAlignedTop = top + other.height - page.height;
  const tolerance = isRotatedText(item) ? Infinity : Y_TOLERANCE_EM * item.size;
  const candidates: readonly PageItem[] = isTable(item) ? other.tables : other.lines;
  for (const candidate of candidates) {
    const isSameHeight =
      Math.abs(candidate.top - top) <= tolerance || Math.abs(candidate.top - bottomAlignedTop) <= tolerance;
    if (isSameHeight && hasEquivalentText(item, candidate, page, other.page - page.page)) return true;
  }
  return false;
}

/** Returns true if `item` and `candidate` have the same text, apart from page counters that differ by `pageOffset`. */
function hasEquivalentText(item: PageItem, candidate: PageItem, page: Fingerprint, pageOffset: number): boolean {
  const itemText = getItemText(item);
  const candidateText = getItemText(candidate);
  if (itemText === candidateText) return true;
  if (differsInFirstLetter(itemText, candidateText) || maskDigits(itemText) !== maskDigits(candidateText)) return false;
  const numbers = extractNumbers(candidateText);
  const differences = extractNumbers(itemText)
    .map((number, index) => (numbers[index] ?? 0) - number)
    .filter(Boolean);
  return (
    differences.every((difference) => difference === pageOffset) &&
    (differences.length === 0 || canBePageCounter(item, page))
  );
}

/**
 * Returns true if a number in `item` may be a page number. "Table 1" and "District 1" also increase by one per page, so
 * a text without a page label must lie outside the body text.
 */
function canBePageCounter(item: PageItem, page: Fingerprint): boolean {
  const text = getItemText(item);
  if (hasPageReference(text) || isPageNumber(text)) return true;
  if (isTable(item)) return isInMargin(item, page);
  if (isTableCaption(text) || isCaption(item, page)) return false;
  return item.top > page.height / 2 || isRotatedText(item) || (isInMargin(item, page) && item.class !== 'section');
}

function isCaption(line: BoundaryLine, page: Fingerprint): boolean {
  const key = toComparisonKey(line.text);
  return (
    key.length >= MIN_CAPTION_KEY_LENGTH &&
    !isInMargin(line, page) &&
    page.tables.some((table) => table.caption && toComparisonKey(table.caption).includes(key))
  );
}

/**
 * Marks text rows as furniture from the top and from the bottom of the page, stopping at the first row that is content.
 */
function markFurniture(annotatedPage: AnnotatedPage): void {
  const rotatedLines = annotatedPage.lines.filter(isRotatedText);
  for (const line of rotatedLines)
    if (annotatedPage.findRecurrences(line).length > 0) annotatedPage.furniture.set(line.line, 'running-head');
  const textRows = groupIntoTextRows<PageItem>([
    ...annotatedPage.lines.filter((line) => !rotatedLines.includes(line)),
    ...annotatedPage.tables,
  ]);
  const outerRows = textRows.filter(([item]) => getDepthRatio(item, annotatedPage) < MAX_FURNITURE_DEPTH_RATIO);
  const topRows = outerRows.filter(([item]) => getCentreY(item) < annotatedPage.height / 2);
  const bottomRows = outerRows.filter(([item]) => getCentreY(item) > annotatedPage.height / 2).reverse();
  const hasBody = textRows.length > topRows.length + bottomRows.length;
  for (const edgeRows of [topRows, bottomRows]) {
    for (const [rowIndex, textRow] of edgeRows.entries()) {
      if (!isFurnitureRow(textRow, annotatedPage, rowIndex === 0, hasBody)) break;
      for (const item of textRow.filter((rowItem) => !shouldKeepClass(rowItem, annotatedPage))) {
        annotatedPage.furniture.set(item.line, isPageNumber(getItemText(item)) ? 'page-number' : 'running-head');
      }
    }
  }
}

function isFurnitureRow(
  textRow: readonly PageItem[],
  annotatedPage: AnnotatedPage,
  isOutermost: boolean,
  hasBody: boolean,
): boolean {
  if (textRow.some((item) => isTableCaption(getItemText(item)))) return false;
  const tables = textRow.filter(isTable);
  if (tables.length > 0) return hasBody && tables.every((table) => isRunningTable(table, annotatedPage));
  const isRecurring = (item: PageItem): boolean => isRunningItem(item, annotatedPage);
  if (textRow.every(isRecurring)) return true;
  // A running header with the chapter title changes between pages, but is identified by the other items in its text
  // row.
  const isRunningHeader =
    isOutermost &&
    textRow.length <= MAX_RUNNING_HEADER_ITEM_COUNT &&
    textRow.every((item) => isInMargin(item, annotatedPage));
  const isPageLabel = (item: PageItem): boolean => {
    const text = getItemText(item);
    if (!isPageNumber(text))
      return (
        hasPageReference(text) &&
        text.length < MAX_RUNNING_HEADER_LENGTH &&
        (isInMargin(item, annotatedPage) || isRecurring(item))
      );
    const isStandalone = textRow.length === 1 && !isTimePeriod(text);
    return (
      hasPageReference(text) ||
      (isOutermost && (isRecurring(item) || isStandalone)) ||
      (isRunningHeader && toComparisonKey(text) === `${annotatedPage.page}`)
    );
  };
  return textRow.some(isPageLabel) || (isRunningHeader && getRatio(textRow, isRecurring) >= 0.5);
}

/**
 * Returns true if `item` recurs on enough nearby pages. Outside the margin more are required, since two pages may start
 * with the same text by chance.
 */
function isRunningItem(item: PageItem, annotatedPage: AnnotatedPage): boolean {
  return (
    annotatedPage.findRecurrences(item).length >=
    (isInMargin(item, annotatedPage) ? 1 : Math.max(1, annotatedPage.nearbyPageCount / 2))
  );
}

/**
 * Returns true if `table` is furniture. A small table in the page body that is printed only twice is a duplicate
 * instead.
 */
function isRunningTable(table: BoundaryTable, annotatedPage: AnnotatedPage): boolean {
  const hasFurnitureEvidence =
    isInMargin(table, annotatedPage) ||
    hasPageReference(getItemText(table)) ||
    annotatedPage.findRecurrences(table).length > 1;
  return isSmallTable(table) && isRunningItem(table, annotatedPage) && hasFurnitureEvidence;
}

/** Returns true if `item` is content although it recurs: an input on every page, or the first occurrence of a title. */
function shouldKeepClass(item: PageItem, annotatedPage: AnnotatedPage): boolean {
  if (isTable(item) || isPageNumber(item.text)) return false;
  if (item.class === 'input') return true;
  const isTitle = (item.class === 'section' || item.bold) && !isInMargin(item, annotatedPage);
  return (
    (isTitle || isCaption(item, annotatedPage)) &&
    !annotatedPage.findRecurrences(item).some((page) => page < annotatedPage.page)
  );
}
