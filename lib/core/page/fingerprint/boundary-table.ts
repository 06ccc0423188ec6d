import { getMode, getRatio } from '../../collections/statistics.ts';
import type { Box } from '../../geometry/box.ts';
import type { BoundaryRow, BoundaryTable, ColumnProfile } from '../../model/fingerprint.ts';
import type { PageCell, PageTable } from '../../model/page-table.ts';
import { computeDigest, getValueKind } from '../../text/cell-text.ts';
import { isIdeographic } from '../../text/line-text.ts';
import { getDigitValue } from '../../text/tokens/digit-value.ts';

/**
 * Rows stored from the top of a table: enough for a multi-row header, a brought-forward row and the first data rows.
 */
const FIRST_ROW_COUNT = 8;
/**
 * Rows stored from the bottom of a table: enough for a carried-forward row, a note inside the border and the last data
 * rows.
 */
const LAST_ROW_COUNT = 4;
/** Characters kept from each end of a long text. */
const TEXT_END_LENGTH = 50;
/** Fraction of a column's cells that must have the same value kind. */
const MIN_AGREEMENT_RATIO = 0.7;
/** Number of cells that suffices to determine a column's value kind. */
const MAX_SAMPLE_CELL_COUNT = 12;
/** Text edges within this distance are aligned. */
const ALIGNMENT_TOLERANCE_PT = 1;
/** Sum of a cell's left and right padding. */
const CELL_PADDING_EM = 1.3;

export const roundCoordinate = (points: number): number => Math.round(points * 10) / 10;

function roundBox({ left, top, right, bottom }: Box): Box {
  return {
    left: roundCoordinate(left),
    top: roundCoordinate(top),
    right: roundCoordinate(right),
    bottom: roundCoordinate(bottom),
  };
}

export function truncateText(text: string): string {
  return text.length > 2 * TEXT_END_LENGTH ? `${text.slice(0, TEXT_END_LENGTH)}…${text.slice(-TEXT_END_LENGTH)}` : text;
}

/** Returns the properties of `table` that join planning needs, except its position among the page's lines. */
export function summarizeTable(table: PageTable): Omit<BoundaryTable, 'line' | 'itemCountAbove' | 'itemCountBelow'> {
  const { headerRows, ruling, font, caption, cells } = table;
  const rowCount = table.rowEdges.length - 1;
  const buildRows = (firstRow: number, maxCount: number): BoundaryRow[] =>
    Array.from({ length: Math.min(maxCount, rowCount) }, (_, offset) => buildBoundaryRow(table, firstRow + offset));
  return {
    ...roundBox(table),
    columnEdges: table.columnEdges.map(roundCoordinate),
    headerRows,
    ruling,
    size: roundCoordinate(table.size),
    font,
    ...(table.forced && { forced: true }),
    ...(caption && { caption: truncateText(caption) }),
    notes: table.notes.map(truncateText),
    digest: cells.reduce((digest, cell) => computeDigest(cell.text, digest + cell.col + 1), 0),
    rowCount,
    columns: buildColumnProfiles(table),
    firstRows: buildRows(0, FIRST_ROW_COUNT),
    lastRows: buildRows(Math.max(0, rowCount - LAST_ROW_COUNT), LAST_ROW_COUNT),
  };
}

function buildBoundaryRow({ cells, columnEdges, size }: PageTable, row: number): BoundaryRow {
  const coveringCells = cells.filter((cell) => cell.row <= row && row < cell.row + cell.rowSpan);
  const startingCells = coveringCells.filter((cell) => cell.row === row && cell.text);
  const texts = new Array<string>(columnEdges.length - 1).fill('');
  const freeCharacterCounts = texts.map(() => 0);
  for (const cell of startingCells) texts[cell.col] = truncateText(cell.text);
  for (const cell of coveringCells) freeCharacterCounts[cell.col] = estimateFreeCharacters(cell, size);
  return {
    texts,
    bold: startingCells.length > 0 && startingCells.every((cell) => cell.bold),
    colSpanCells: startingCells.filter((cell) => cell.colSpan > 1).map(({ col, colSpan }) => ({ col, span: colSpan })),
    rowSpanCells: coveringCells
      .filter((cell) => cell.rowSpan > 1)
      .map((cell) => ({ row: cell.row, col: cell.col, text: truncateText(cell.text) })),
    freeCharacterCounts,
  };
}

/**
 * Estimates how many more characters fit on the last line of `cell`. The character width is derived from its longest
 * line.
 */
function estimateFreeCharacters(cell: PageCell, em: number): number {
  const { text } = cell;
  const maxLineLength = text.includes('\n') ? Math.max(...text.split('\n').map((line) => line.length)) : text.length;
  const characterWidth = (cell.textRight - cell.textLeft) / Math.max(1, maxLineLength);
  const offCentre = cell.textLeft - cell.left - (cell.right - cell.textRight);
  const indented = Math.abs(offCentre) > ALIGNMENT_TOLERANCE_PT && getValueKind(text) === 'text';
  const start = indented ? cell.textLeft - (CELL_PADDING_EM / 2) * em : cell.left;
  const freeWidth =
    cell.right - start - CELL_PADDING_EM * em - characterWidth * (text.length - 1 - text.lastIndexOf('\n'));
  return Math.max(0, Math.floor(freeWidth / (isIdeographic(text) ? em : em / 2)));
}

function buildColumnProfiles({ cells, columnEdges, headerRows }: PageTable): ColumnProfile[] {
  const columns = columnEdges.slice(1).map((): PageCell[] => []);
  for (const cell of cells) if (cell.text && cell.row >= headerRows) columns[cell.col]?.push(cell);
  return columns.map((columnCells, col) => {
    const singleColumnCells = columnCells.filter((cell) => cell.colSpan === 1);
    const hasText = singleColumnCells.length > 0;
    const [from = 0, to = 0] = columnEdges.slice(col, col + 2);
    const kinds = sampleCells(hasText ? singleColumnCells : columnCells).flatMap(
      (cell) => getValueKind(cell.text) ?? [],
    );
    const kind = getMode(kinds, (candidateKind) => candidateKind);
    return {
      left: roundCoordinate(hasText ? Math.min(...singleColumnCells.map((cell) => cell.textLeft)) : from),
      right: roundCoordinate(hasText ? Math.max(...singleColumnCells.map((cell) => cell.textRight)) : to),
      filledCount: columnCells.length,
      ...(getRatio(kinds, (candidateKind) => candidateKind === kind) >= MIN_AGREEMENT_RATIO && { kind }),
      ...(kind === 'number' && {
        digitSum: singleColumnCells.reduce((sum, cell) => sum + getDigitValue(cell.text), 0),
      }),
      ...(columnCells.some((cell) => cell.rowSpan > 1) && { hasRowSpan: true }),
    };
  });
}

function sampleCells(cells: readonly PageCell[]): readonly PageCell[] {
  const offset = Math.ceil(cells.length / MAX_SAMPLE_CELL_COUNT);
  return cells.filter((_, index) => index % offset === 0);
}

export const hasColumnRules = ({ ruling }: BoundaryTable): boolean => ruling === 'grid' || ruling === 'columns';

export const getFilledTexts = (row: BoundaryRow): string[] => row.texts.filter(Boolean);
