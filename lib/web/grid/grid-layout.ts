import { computeOffsets } from '../controls/scrolling.ts';
import { type Grid, type GridCell, getCellsStartingInRow, isBand } from './grid.ts';
import { BOLD_MEASURER, REGULAR_MEASURER, type TextMeasurer } from './text-measurer.ts';

// Sizes are computed from the text, so that row offsets are known without rendering any row. All sizes are in pixels.

/** Must match `line-height` in grid.css. */
const LINE_HEIGHT_PX = 18;
/** A cell's top and bottom padding plus its border. Must match grid.css. */
const VERTICAL_PADDING_PX = 11;
/** A cell's left and right padding plus its border and a tolerance. Must match grid.css. */
const HORIZONTAL_PADDING_PX = 23;
/** Width of one indentation level. Must match grid.css. */
const INDENT_PX = 11;
export const SINGLE_LINE_ROW_HEIGHT_PX = LINE_HEIGHT_PX + VERTICAL_PADDING_PX;

const MAX_TEXT_WIDTH_PX = 440;
/** A text column shrinks to this width at most, in order to fit the pane. */
const MIN_TEXT_WIDTH_PX = 96;
/** Width to which text columns wrap if the grid overflows horizontally anyway. */
const OVERFLOW_TEXT_WIDTH_PX = 260;
/** A word or a number up to this width is never broken. */
const MAX_WORD_WIDTH_PX = 200;
/** A header cell wraps to about this number of lines before it widens its column. */
const HEADER_LINE_COUNT = 2;

/** For each column, the width at which little text wraps, and the minimum readable width. */
export type ColumnWidthRanges = readonly { readonly preferredWidth: number; readonly minWidth: number }[];

/** The start offset of each column and each row, followed by the end offset of the last one. */
export interface GridLayout {
  readonly columnOffsets: readonly number[];
  readonly rowOffsets: readonly number[];
}

export function computeWidthRanges(grid: Grid): ColumnWidthRanges {
  return (grid.cellMatrix[0] ?? []).map((_, col) => {
    let [preferredWidth, minWidth] = [0, 0];
    for (const cells of grid.cellMatrix) {
      const cell = cells[col] as GridCell;
      if (isBand(cell)) continue;
      const [cellPreferredWidth, cellMinWidth] = computeCellWidths(cell, grid);
      preferredWidth = Math.max(preferredWidth, cellPreferredWidth / cell.colSpan);
      minWidth = Math.max(minWidth, cellMinWidth / cell.colSpan);
    }
    return {
      preferredWidth: Math.ceil(preferredWidth) + HORIZONTAL_PADDING_PX,
      minWidth: Math.ceil(minWidth) + HORIZONTAL_PADDING_PX,
    };
  });
}

function computeCellWidths(cell: GridCell, grid: Grid): [ample: number, least: number] {
  const measurer = getTextMeasurer(cell, grid);
  const lineWidth = measurer.measureWidth(cell.text) + getIndentWidth(cell);
  const isHeader = cell.row < grid.headerRows;
  if (!isHeader && lineWidth <= (cell.align === 'right' ? MAX_WORD_WIDTH_PX : MIN_TEXT_WIDTH_PX))
    return [lineWidth, lineWidth];
  const wordWidth = Math.min(measurer.measureWidestWord(cell.text) + getIndentWidth(cell), MAX_WORD_WIDTH_PX);
  const wrappedWidth = isHeader ? lineWidth / HEADER_LINE_COUNT : lineWidth;
  const preferredWidth = Math.max(
    wordWidth,
    Math.min(lineWidth, MIN_TEXT_WIDTH_PX),
    Math.min(wrappedWidth, MAX_TEXT_WIDTH_PX),
  );
  return [preferredWidth, Math.max(wordWidth, Math.min(wrappedWidth, MIN_TEXT_WIDTH_PX))];
}

export function computeGridLayout(grid: Grid, widthRanges: ColumnWidthRanges, paneWidth: number): GridLayout {
  const columnOffsets = computeOffsets(computeColumnWidths(grid, widthRanges, paneWidth)).map(Math.round);
  const heights = grid.cellMatrix.map(() => SINGLE_LINE_ROW_HEIGHT_PX);
  for (const row of heights.keys()) {
    for (const cell of getCellsStartingInRow(grid, row)) {
      const measurer = getTextMeasurer(cell, grid);
      const width = isBand(cell) ? paneWidth : getSpanSize(columnOffsets, cell.col, cell.colSpan);
      const availableWidth = Math.max(LINE_HEIGHT_PX, width - HORIZONTAL_PADDING_PX - getIndentWidth(cell) + 1);
      if (measurer.measureWidth(cell.text) <= availableWidth && !cell.text.includes('\n')) continue;
      const requiredHeight = measurer.countLines(cell.text, availableWidth) * LINE_HEIGHT_PX + VERTICAL_PADDING_PX;
      const missingHeight = requiredHeight - sumValues(heights.slice(row, row + cell.rowSpan));
      (heights[row + cell.rowSpan - 1] as number) += Math.max(0, missingHeight);
    }
  }
  return { columnOffsets, rowOffsets: computeOffsets(heights) };
}

/** Returns column widths that sum to `availableWidth`, or exceed it if the columns' minimum widths do. */
function computeColumnWidths(grid: Grid, widthRanges: ColumnWidthRanges, availableWidth: number): number[] {
  const [preferredWidth, minWidth] = [
    sumValues(widthRanges.map((column) => column.preferredWidth)),
    sumValues(widthRanges.map((column) => column.minWidth)),
  ];
  if (preferredWidth <= availableWidth)
    return widthRanges.map((column) => (column.preferredWidth * availableWidth) / preferredWidth);
  if (minWidth > availableWidth) {
    const minWidths = widthRanges.map((column) => column.minWidth);
    const maxWidth = computeWidthCap(minWidths, availableWidth);
    if (grid.breaksWordsToFit && maxWidth >= MIN_TEXT_WIDTH_PX)
      return minWidths.map((width) => Math.min(width, maxWidth));
    const width = Math.min(availableWidth / 2, OVERFLOW_TEXT_WIDTH_PX);
    return widthRanges.map((column) => Math.max(column.minWidth, Math.min(column.preferredWidth, width)));
  }
  const ratio = (availableWidth - minWidth) / (preferredWidth - minWidth);
  return widthRanges.map((column) => column.minWidth + ratio * (column.preferredWidth - column.minWidth));
}

/** Returns the width to which the widest of `widths` must shrink for all to sum to `availableWidth`. */
function computeWidthCap(widths: readonly number[], availableWidth: number): number {
  let remainingWidth = availableWidth;
  for (const [index, width] of widths.toSorted((a, b) => a - b).entries()) {
    const cap = remainingWidth / (widths.length - index);
    if (width > cap) return cap;
    remainingWidth -= width;
  }
  return Infinity;
}

export const getSpanSize = (offsets: readonly number[], first: number, count: number): number =>
  (offsets[first + count] as number) - (offsets[first] as number);

const sumValues = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

const getIndentWidth = ({ indent = 0 }: GridCell): number => indent * INDENT_PX;

const getTextMeasurer = ({ row, variant }: GridCell, { headerRows }: Grid): TextMeasurer =>
  row < headerRows || variant === 'strong' || variant === 'band' ? BOLD_MEASURER : REGULAR_MEASURER;
