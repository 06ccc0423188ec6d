import type { BoundaryLine, BoundaryTable } from '../../model/fingerprint.ts';
import { groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';
import { toComparisonKey } from '../../text/cell-text.ts';
import {
  hasPageReference,
  isCarried,
  isPageNumber,
  isTotal,
  parseContinuedTitle,
  startsListItem,
} from '../../text/markers.ts';
import { endsInColon, extractUnit, hasNoteLabel, isCaption, startsNote } from '../../text/patterns.ts';
import {
  type AnnotatedPage,
  getDepthRatio,
  isTable,
  MAX_FURNITURE_DEPTH_RATIO,
  type PageItem,
} from '../furniture/furniture.ts';
import {
  addOmittedItems,
  getItemsBelow,
  getLineTexts,
  type InterveningItem,
  type ItemRole,
  isSmallPrint,
  MAX_ATTACHED_GAP_EM,
  type PlacedTable,
} from './placed-table.ts';

/** Number of leading characters of a line that suffices to find it in a table note. */
const NOTE_PREFIX_LENGTH = 20;

const hasContinuedMarker = (item: PageItem): boolean => !isTable(item) && parseContinuedTitle(item.text) !== undefined;

/** Classifies the items between `upper` and the bottom of its page. */
export function classifyItemsBelow(upper: PlacedTable, nextPage: AnnotatedPage): readonly InterveningItem[] {
  const { annotatedPage, table } = upper;
  const items = getItemsBelow(upper);
  const textRows = groupIntoTextRows(
    items.filter((item) => !annotatedPage.furniture.has(item.line) || hasContinuedMarker(item)),
  );
  const notesKey = toComparisonKey(table.notes.join(''));
  const firstNoteIndex = textRows.findIndex((textRow) =>
    getLineTexts(textRow).some(
      (text) => startsNote(text) || notesKey.includes(toComparisonKey(text).slice(0, NOTE_PREFIX_LENGTH)),
    ),
  );
  const [firstItem] = textRows[0] ?? [];
  const isPageFooter =
    firstItem !== undefined &&
    firstItem.top - table.bottom > MAX_ATTACHED_GAP_EM * table.size &&
    getDepthRatio(firstItem, annotatedPage) < MAX_FURNITURE_DEPTH_RATIO;

  const classifyItem = (item: PageItem, textRow: readonly PageItem[], index: number): ItemRole => {
    const isRecurring = annotatedPage.findRecurrences(item).length > 0;
    if (isTable(item)) return isRecurring || (isSmallPrint(item, table) && !item.caption) ? 'ignorable' : 'caption';
    if (hasContinuedMarker(item)) return 'continued';
    if (isCarried(getLineTexts(textRow))) return 'carried';
    if (isCaption(item.text)) return 'caption';
    if (isRecurring || (isPageNumber(item.text) && hasPageReference(item.text))) return 'ignorable';

    const isStandalone = textRow.length === 1 && !isRepeatedOnNextPage(item, nextPage);
    const terminatorRole =
      isStandalone && classifyTableTerminator(item, table, textRows[index - 1]?.[0], index === textRows.length - 1);
    if (terminatorRole) return terminatorRole;
    if (isSmallPrint(item, table)) return 'ignorable';
    const inNotes = firstNoteIndex >= 0 && index >= firstNoteIndex;
    if (item.class === 'section' || (!inNotes && textRow.length === 1 && endsInColon(item.text))) return 'heading';
    return inNotes || (isPageFooter && textRow.length > 1) || isRepeatedOnNextPage(item, nextPage)
      ? 'ignorable'
      : 'prose';
  };
  const classifiedItems = textRows.flatMap((textRow, index) =>
    textRow.map((item) => ({ item, annotatedPage, role: classifyItem(item, textRow, index) })),
  );
  return addOmittedItems(classifiedItems, table.itemCountBelow, items.length, upper);
}

/**
 * Returns 'heading' or 'prose' if `line` ends `table` or introduces the next table, even if it has a small font or lies
 * among the notes.
 */
function classifyTableTerminator(
  line: BoundaryLine,
  table: BoundaryTable,
  previousItem: PageItem | undefined,
  isLast: boolean,
): ItemRole | undefined {
  const { text, bold } = line;
  if (line.top - (previousItem ?? table).bottom > MAX_ATTACHED_GAP_EM * table.size || hasNoteLabel(text))
    return undefined;
  if (isLast ? (bold && !startsNote(text)) || endsInColon(text) : bold && line.class === 'section') return 'heading';

  // "(2) Loans" starts like a footnote, but follows no other footnote and is not a sentence.
  const followsNote = previousItem !== undefined && getLineTexts([previousItem]).some(startsListItem);
  const canBeItemHeading = startsNote(text) && startsListItem(text) && /^\(?\d.*[^.。;；]$/.test(text) && !followsNote;
  const followsTotal = !previousItem && !startsNote(text) && isTotal(table.lastRows.at(-1)?.texts ?? []);
  return (isLast && canBeItemHeading && !isSmallPrint(line, table)) || followsTotal ? 'prose' : undefined;
}

/**
 * Returns true if `nextPage` has the same text at any y. A legend follows the table on each page, wherever the table
 * ends.
 */
function isRepeatedOnNextPage({ text }: BoundaryLine, nextPage: AnnotatedPage): boolean {
  return !extractUnit(text) && nextPage.lines.some((line) => line.text === text);
}
