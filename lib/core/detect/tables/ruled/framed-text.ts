import { groupBy } from '../../../collections/arrays.ts';
import { countWords, extractUnit, isCaption, startsNote } from '../../../text/patterns.ts';
import { type Grid, getColumnCount, getGridCellText, getRowCount, isFilled, sliceRows } from '../grid.ts';

/** A full-width text at the top of a grid with no more words than this is a row of the table. */
const MAX_HEADING_WORD_COUNT = 8;
/** A full-width text at the bottom of a grid with no more words than this is a row of the table. */
const MAX_REMARK_WORD_COUNT = 14;

const isTitle = (text: string): boolean =>
  isCaption(text) || !!extractUnit(text) || countWords(text) > MAX_HEADING_WORD_COUNT;
const isNote = (text: string): boolean => startsNote(text) || countWords(text) > MAX_REMARK_WORD_COUNT;

/**
 * Removes the captions and notes that the frame of `grid` encloses. Returns one grid per caption, since a frame may
 * contain several tables.
 */
export function removeFramedText(grid: Grid): Grid[] {
  const rows = groupBy(grid.cells.filter(isFilled), (cell) => cell.row);
  const getFullWidthText = (row: number): string => {
    const [cell, ...others] = rows.get(row) ?? [];
    return others.length === 0 && cell?.colSpan === getColumnCount(grid) ? getGridCellText(cell) : '';
  };
  const starts = [
    0,
    ...[...rows.keys()].filter((row) => row > 0 && isCaption(getFullWidthText(row))).sort((a, b) => a - b),
  ];
  return starts.flatMap((start, i) => {
    let [from, to] = [start, starts[i + 1] ?? getRowCount(grid)];
    while (from < to && isTitle(getFullWidthText(from))) from++;
    while (from < to && isNote(getFullWidthText(to - 1))) to--;
    const subgrid = from === 0 && to === getRowCount(grid) ? grid : sliceRows(grid, from, to);
    return subgrid.cells.some(isFilled) ? [subgrid] : [];
  });
}
