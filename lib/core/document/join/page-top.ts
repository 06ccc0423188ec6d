import { getOverlapY } from '../../geometry/box.ts';
import type { BoundaryLine, BoundaryTable } from '../../model/fingerprint.ts';
import { getFilledTexts } from '../../page/fingerprint/boundary-table.ts';
import { groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';
import { toComparisonKey } from '../../text/cell-text.ts';
import { canBeCarried, hasPageReference, isCarried, parseContinuedTitle } from '../../text/markers.ts';
import { extractUnit, isCaption } from '../../text/patterns.ts';
import {
  getDepthRatio,
  isInMargin,
  isSmallTable,
  isTable,
  MAX_FURNITURE_DEPTH_RATIO,
  MAX_PAGE_DISTANCE,
  type PageItem,
} from '../furniture/furniture.ts';
import {
  addOmittedItems,
  getItemsAbove,
  getItemsBelow,
  getLineTexts,
  type InterveningItem,
  type ItemRole,
  isSmallPrint,
  MAX_ATTACHED_GAP_EM,
  type PlacedTable,
} from './placed-table.ts';
import { getTitleKey, TitleSet } from './titles.ts';

/** The two fragments at a page break, and the titles of the table that `upper` belongs to. */
export interface PageBreak {
  readonly upper: PlacedTable;
  readonly lower: PlacedTable;
  readonly titles: TitleSet;
}

/** Classifies the items between the top of the later page and `pageBreak.lower`. */
export function classifyItemsAbove(pageBreak: PageBreak): readonly InterveningItem[] {
  const { lower, titles } = pageBreak;
  const { annotatedPage, table } = lower;
  const items = getItemsAbove(lower);
  // A "continued" marker changes the line wrapping of a long title.
  const isReflowed = getLineTexts(items).some((text) => parseContinuedTitle(text) !== undefined);
  const classifiedItems = groupIntoTextRows(items).flatMap((textRow) => {
    const texts = getLineTexts(textRow);
    const [isCarryRow, isKnownTitle] = [
      canBeCarried(texts) && (isCarried(texts) || endsWithCarryRow(pageBreak.upper)),
      isReflowed ? titles.containsExcerpt(texts.join(' ')) : titles.has(texts.join(' ')),
    ];
    const classifyItem = (item: PageItem): ItemRole => {
      if (isTable(item)) return classifyTable(item, pageBreak);
      return isCarryRow
        ? 'carried'
        : (classifyRepeatedLine(item, pageBreak, isKnownTitle) ?? classifyNewLine(item, pageBreak));
    };
    return textRow.map((item): InterveningItem => ({ item, annotatedPage, role: classifyItem(item) }));
  });
  const letterheadBottom =
    classifiedItems.findLast((classifiedItem) => endsLetterhead(classifiedItem, pageBreak))?.item.bottom ?? 0;
  const resolvedItems = classifiedItems.map(
    (classifiedItem): InterveningItem =>
      classifiedItem.role === 'prose' && classifiedItem.item.top < letterheadBottom
        ? { ...classifiedItem, role: 'ignorable' }
        : classifiedItem,
  );
  return addOmittedItems(resolvedItems, table.itemCountAbove, classifiedItems.length, lower);
}

function endsWithCarryRow(upper: PlacedTable): boolean {
  return [upper.table.lastRows.at(-1)?.texts ?? [], ...groupIntoTextRows(getItemsBelow(upper)).map(getLineTexts)].some(
    isCarried,
  );
}

/**
 * Returns true if the item is the last one of a letterhead: it has a page reference or names the table. A later page's
 * letterhead may differ from the first page's.
 */
function endsLetterhead({ item, annotatedPage, role }: InterveningItem, { upper }: PageBreak): boolean {
  if (isTable(item)) return item.firstRows.flatMap(getFilledTexts).some(hasPageReference);
  const isTitle =
    role === 'repeated' &&
    item.class === 'section' &&
    getTitleKey(item.text) === getTitleKey(upper.table.caption ?? '');
  return (
    isTitle ||
    role === 'continued' ||
    role === 'carried' ||
    (hasPageReference(item.text) && !isInMargin(item, annotatedPage))
  );
}

/**
 * Returns the role of a table above the later fragment. A box of account details may be lower on the first page, and
 * have fewer cells on later pages.
 */
function classifyTable(candidateTable: BoundaryTable, { upper, lower: { annotatedPage } }: PageBreak): ItemRole {
  const getCellTexts = (table: BoundaryTable): string[] => table.firstRows.flatMap(getFilledTexts);
  const earlierTexts = new TitleSet(getItemsAbove(upper).filter(isTable).flatMap(getCellTexts));
  const isRepeated =
    candidateTable.rowCount === candidateTable.firstRows.length &&
    getCellTexts(candidateTable).every((text) => earlierTexts.has(text) || text === `${annotatedPage.page}`);
  if (isRepeated || annotatedPage.findRecurrences(candidateTable).some((page) => page < annotatedPage.page))
    return 'repeated';
  if (annotatedPage.furniture.has(candidateTable.line)) return 'ignorable';
  return isSmallTable(candidateTable) ? 'prose' : 'caption';
}

/**
 * Returns the role of `line` if an earlier page has it too, else `undefined`. `isKnownTitle` is true if its whole text
 * row repeats a title.
 */
function classifyRepeatedLine(
  line: BoundaryLine,
  { lower: { annotatedPage }, titles }: PageBreak,
  isKnownTitle: boolean,
): ItemRole | undefined {
  const title = parseContinuedTitle(line.text);
  if (title !== undefined) {
    const isSameTable = titles.matchesShortTitle(title);
    if (isSameTable === undefined) return 'repeated';
    return isSameTable ? 'continued' : 'caption';
  }
  if (isKnownTitle || titles.has(line.text)) return 'repeated';
  const furnitureReason = annotatedPage.furniture.get(line.line);
  const maxPageDistance = furnitureReason !== undefined || isInMargin(line, annotatedPage) ? MAX_PAGE_DISTANCE : 1;
  const isRecurring = annotatedPage
    .findRecurrences(line)
    .some((page) => page < annotatedPage.page && page >= annotatedPage.page - maxPageDistance);
  return isRecurring || furnitureReason === 'page-number' ? 'repeated' : undefined;
}

function classifyNewLine(line: BoundaryLine, pageBreak: PageBreak): ItemRole {
  const { lower, titles } = pageBreak;
  const { annotatedPage, table } = lower;
  if (isCaption(line.text)) return 'caption';

  const isPlain = line.class !== 'section' && !line.bold;
  const isDetached = table.top - line.bottom > MAX_ATTACHED_GAP_EM * table.size;
  const isReplacement = isTitleReplacement(line, pageBreak);
  const isFurniture = annotatedPage.furniture.has(line.line);
  if (isInMargin(line, annotatedPage) && (isFurniture || (isPlain && isDetached))) {
    // The running header may name a chapter that starts below the table.
    const hasSectionBelow = getItemsBelow(lower).some((item) => !isTable(item) && item.class === 'section');
    return isReplacement && !hasSectionBelow ? 'changed-running-header' : 'ignorable';
  }
  if (isReplacement) return 'caption';
  const inLetterhead =
    isPlain &&
    isDetached &&
    getDepthRatio(line, annotatedPage) < MAX_FURNITURE_DEPTH_RATIO &&
    isSmallPrint(line, table);
  const isUnit = toComparisonKey(line.text) === toComparisonKey(extractUnit(line.text) ?? '');
  if (isFurniture || inLetterhead || isUnit || titles.hasSameReference(line.text)) return 'ignorable';
  if (toComparisonKey(table.caption ?? '').includes(toComparisonKey(line.text))) return 'caption';
  return isPlain ? 'prose' : 'heading';
}

/**
 * Returns true if the earlier page has another line at the y of `line` that does not recur later, as when one
 * district's table follows another's.
 */
function isTitleReplacement(line: BoundaryLine, { upper }: PageBreak): boolean {
  const { annotatedPage } = upper;
  return getItemsAbove(upper).some(
    (other) =>
      !isTable(other) &&
      getOverlapY(other, line) > 0 &&
      other.size === line.size &&
      !annotatedPage.findRecurrences(other).some((page) => page > annotatedPage.page),
  );
}
