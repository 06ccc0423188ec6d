import { groupAdjacent, groupBy } from '../../../collections/arrays.ts';
import { getRatio } from '../../../collections/statistics.ts';
import { type Box, containsCentre, expandBox } from '../../../geometry/box.ts';
import { findTags } from '../../../layout/tags.ts';
import type { Tag } from '../../../model/page-content.ts';
import { normalizeToLimit } from '../../../scoring/model.ts';
import { countWords, isNumberOrPlaceholder } from '../../../text/patterns.ts';
import {
  countUnitCells,
  type Grid,
  type GridCell,
  getColumnCount,
  getGridBox,
  getGridCellText,
  getRowCount,
  isFilled,
} from '../grid.ts';
import type { PageIndex } from '../page-index.ts';
import { MIN_COLUMN_MAJORITY_RATIO } from '../tolerances.ts';

export interface ProfiledCell extends GridCell {
  readonly text: string;
  readonly isValue: boolean;
}

/** A grid, with the summaries that its features share. */
export interface GridProfile {
  readonly grid: Grid;
  readonly page: PageIndex;
  readonly box: Box;
  readonly em: number;
  /** The cells with text. */
  readonly cells: readonly ProfiledCell[];
  readonly header: readonly ProfiledCell[];
  /** The body cells of each row that has any, and of each column. */
  readonly rows: readonly (readonly ProfiledCell[])[];
  readonly columns: readonly (readonly ProfiledCell[])[];
  /** The fraction of the grid's unit cells that cells with text cover. */
  readonly fillRatio: number;
  /** The fraction of the inner column edges at which a rule is drawn. */
  readonly drawnEdgeRatio: number;
  /** The tagged table that covers most of the grid, if there is one. */
  readonly tag: Tag | undefined;
}

export function createGridProfile(grid: Grid, page: PageIndex): GridProfile {
  const box = getGridBox(grid);
  const cells = grid.cells
    .filter(isFilled)
    .map((cell): ProfiledCell => {
      const { row, col, rowSpan, colSpan, phrases } = cell;
      const text = getGridCellText(cell);
      return { row, col, rowSpan, colSpan, phrases, text, isValue: isNumberOrPlaceholder(text) };
    })
    .sort((a, b) => a.row - b.row || a.col - b.col);
  const innerRules = page.queryVerticalRules(expandBox(box, -page.em, -1));
  const body = cells.filter((cell) => cell.row >= grid.headerRows);
  const cellsByColumn = groupBy(body, (cell) => cell.col);
  return {
    grid,
    page,
    box,
    em: cells.at(-1)?.phrases[0]?.size ?? page.em,
    cells,
    header: cells.slice(0, cells.length - body.length),
    rows: groupAdjacent(body, (a, b) => a.row === b.row),
    columns: grid.columnEdges.slice(1).map((_, col) => cellsByColumn.get(col) ?? []),
    fillRatio: cells.reduce((sum, cell) => sum + countUnitCells(cell), 0) / (getRowCount(grid) * getColumnCount(grid)),
    drawnEdgeRatio: normalizeToLimit(
      new Set(innerRules.map(({ left }) => Math.round(left / page.em))).size,
      Math.max(1, getColumnCount(grid) - 1),
    ),
    tag: findCoveringTag(page, box, /^Table$/),
  };
}

/** Returns the outermost tag whose role matches `rolePattern` and which contains the centre of `box`. */
export const findCoveringTag = ({ layout }: PageIndex, box: Box, rolePattern: RegExp): Tag | undefined =>
  findTags(layout.tags, (tag) => rolePattern.test(tag.role)).find((tag) => tag.box && containsCentre(tag.box, box));

export const getTextRatio = (cells: readonly ProfiledCell[] = [], predicate: (text: string) => boolean): number =>
  getRatio(cells, ({ text }) => predicate(text));

export const isNumericColumn = (cells: readonly ProfiledCell[] = []): boolean =>
  getRatio(cells, ({ isValue }) => isValue) > MIN_COLUMN_MAJORITY_RATIO;

/** A text with more words reads as a sentence. */
const MAX_ENTRY_WORD_COUNT = 7;

export const isSentence = (text: string): boolean => countWords(text) > MAX_ENTRY_WORD_COUNT;
