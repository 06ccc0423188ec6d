import { flatMapFast } from '../../collections/arrays.ts';
import { getMode, getRatio } from '../../collections/statistics.ts';
import { getBoundingBox } from '../../geometry/box.ts';
import type { PageCell, PageTable } from '../../model/page-table.ts';
import { joinWords } from '../../text/line-text.ts';
import { type Grid, type GridCell, getCellBox, getGridBox, getGridCellText, getGridPhrases, isFilled } from './grid.ts';
import { computeIndentLevels } from './indents.ts';

/** Labels are in the first column, or in the second after a number. */
const LABEL_COLUMN_COUNT = 2;

export function createPageTable(grid: Grid): PageTable {
  const { columnEdges, rowEdges, headerRows, ruling } = grid;
  const phrases = getGridPhrases(grid);
  const size = getMode(phrases, (phrase) => Math.round(phrase.size * 10) / 10) ?? 0;
  const indents = computeIndentLevels(
    grid.cells.filter(
      (gridCell) => gridCell.row >= headerRows && isFilled(gridCell) && gridCell.col < LABEL_COLUMN_COUNT,
    ),
    size,
  );
  const cells = grid.cells
    .filter((gridCell) => isFilled(gridCell) || gridCell.rowSpan > 1 || gridCell.colSpan > 1)
    .sort((a, b) => a.row - b.row || a.col - b.col)
    .map((gridCell) => createPageCell(gridCell, grid, indents.get(gridCell) ?? 0));
  const font = getMode(phrases, (phrase) => phrase.words[0]?.font.name) ?? '';
  return { ...getGridBox(grid), columnEdges, rowEdges, cells, headerRows, ruling, size, font, notes: [] };
}

function createPageCell(gridCell: GridCell, grid: Grid, indent: number): PageCell {
  const { row, col, rowSpan, colSpan, phrases } = gridCell;
  const box = getCellBox(grid, gridCell);
  const textBox = isFilled(gridCell) ? getBoundingBox(phrases) : box;
  const text =
    phrases.length === 1 ? getGridCellText(gridCell) : joinWords(flatMapFast(phrases, (phrase) => phrase.words));
  const bold = getRatio(phrases, (phrase) => phrase.bold) > 0.5;
  const { left, top, right, bottom } = box;
  return {
    left,
    top,
    right,
    bottom,
    row,
    col,
    rowSpan,
    colSpan,
    text,
    textLeft: textBox.left,
    textRight: textBox.right,
    bold,
    indent,
  };
}
