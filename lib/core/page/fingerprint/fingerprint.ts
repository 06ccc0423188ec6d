import type { BoundaryLine, BoundaryTable, Fingerprint } from '../../model/fingerprint.ts';
import type { Page, PageLine } from '../../model/page.ts';
import { roundCoordinate, summarizeTable, truncateText } from './boundary-table.ts';
import { countItemsAround, groupIntoTextRows, isRotatedText } from './item-geometry.ts';

/** Characters stored from the top and from the bottom of a page: enough for a running header and a few orphan rows. */
const BOUNDARY_CHARACTER_COUNT = 500;
/** Text rows stored if they lead to a table, since a letterhead or footnotes may separate it from the page edge. */
const MAX_TEXT_ROW_COUNT = 24;
/** Limit for pages with many scattered labels, such as maps. */
const MAX_BOUNDARY_LINE_COUNT = 80;
/** Tables stored from the top and from the bottom of a page. The outermost ones may be furniture. */
const MAX_BOUNDARY_TABLE_COUNT = 3;

type IndexedLine = BoundaryLine & Pick<PageLine, 'table'>;

/** Copies the properties explicitly, since lines have many object shapes and spreading them is slow. */
function toIndexedLine(source: PageLine, line: number): IndexedLine {
  const { left, top, right, bottom, text, size, bold, table } = source;
  return { left, top, right, bottom, line, class: source.class, text, size, bold, table };
}

export function buildFingerprint(page: Page): Fingerprint {
  // Watermarks and similar lines are already classified as furniture, and never block a join.
  const contentLines = page.lines.map(toIndexedLine).filter((line) => line.class !== 'furniture');
  const placeholders = contentLines.filter((line) => line.class === 'table');
  const textRows = groupIntoTextRows(contentLines);
  const rotatedLines = contentLines.filter(isRotatedText).slice(0, MAX_BOUNDARY_TABLE_COUNT);
  const lines = new Set([
    ...selectBoundaryLines(textRows),
    ...selectBoundaryLines(textRows.toReversed()),
    ...rotatedLines,
  ]);
  return {
    page: page.number,
    width: roundCoordinate(page.width),
    height: roundCoordinate(page.height),
    complete: page.complete,
    lines: [...lines].sort((a, b) => a.line - b.line).map(toBoundaryLine),
    tables: placeholders
      .filter((_, index) => index < MAX_BOUNDARY_TABLE_COUNT || index >= placeholders.length - MAX_BOUNDARY_TABLE_COUNT)
      .flatMap((placeholder) => buildBoundaryTable(page, placeholder, contentLines)),
  };
}

/** Returns the text lines of the first `textRows`, up to the character, row and line limits. */
function selectBoundaryLines(textRows: readonly IndexedLine[][]): IndexedLine[] {
  const isPlaceholderLine = (line: IndexedLine): boolean => line.class === 'table';
  const outerRows = textRows.slice(0, MAX_TEXT_ROW_COUNT);
  const tableRowIndexes = outerRows.flatMap((textRow, index) => (textRow.some(isPlaceholderLine) ? index : []));
  const lastTableRowIndex = tableRowIndexes.slice(0, MAX_BOUNDARY_TABLE_COUNT - 1).at(-1) ?? 0;
  const lines: IndexedLine[] = [];
  let characterCount = 0;
  for (const [index, textRow] of outerRows.entries()) {
    if (index >= lastTableRowIndex && characterCount > BOUNDARY_CHARACTER_COUNT) break;
    lines.push(...textRow.filter((line) => !isPlaceholderLine(line)));
    for (const { text } of textRow) characterCount += text.length;
  }
  return lines.slice(0, MAX_BOUNDARY_LINE_COUNT);
}

function toBoundaryLine(line: IndexedLine): BoundaryLine {
  return {
    left: roundCoordinate(line.left),
    top: roundCoordinate(line.top),
    right: roundCoordinate(line.right),
    bottom: roundCoordinate(line.bottom),
    line: line.line,
    class: line.class,
    text: truncateText(line.text),
    size: roundCoordinate(line.size),
    bold: line.bold,
  };
}

function buildBoundaryTable(
  page: Page,
  { line, table: index = -1 }: IndexedLine,
  contentLines: readonly IndexedLine[],
): BoundaryTable[] {
  const table = page.tables[index];
  if (!table) return [];
  const summary = { ...summarizeTable(table), line };
  return [{ ...summary, ...countItemsAround(contentLines, summary) }];
}
