import { flatMapFast, groupBy } from '../../../collections/arrays.ts';
import { getRatio } from '../../../collections/statistics.ts';
import { getCentreX, getCentreY } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isNumberOrPlaceholder } from '../../../text/patterns.ts';
import { isWrappedLine } from '../../../text/wrapping.ts';
import { findFirstTrack, findLastTrack, findTrackIndex, type Grid, type GridCell } from '../grid.ts';
import { attachAffixes } from '../table-lines.ts';
import { buildTextLines, splitAtLeaders, splitPhrase } from '../text-lines.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from '../tolerances.ts';
import { buildCells, type Lattice } from './lattice.ts';

/** A phrase is not split at a cell border if the gap there is no wider than a space. */
const MAX_SPACE_WIDTH_EM = 0.35;

/** The top of a text box is empty, and may extend over a rule. */
const TOP_PADDING_EM = 0.2;

/** To be split by rows, a cell must have text in at least this fraction of the rows that it spans. */
const MIN_FILLED_ROW_RATIO = 0.6;
/** At least this fraction of those texts must share a baseline with their row. */
const MIN_ALIGNED_ROW_RATIO = 0.7;
/** At most this fraction of those texts may continue the text above. */
const MAX_WRAPPED_ROW_RATIO = 0.4;

/** Assigns each of `phrases` to the cell of `lattice` that contains its centre. */
export function fillLattice(lattice: Lattice, phrases: readonly Phrase[]): Grid {
  const { columnEdges, rowEdges } = lattice;
  const { cells, cellsByPosition } = buildCells(lattice);
  const getCellAt = (x: number, y: number): GridCell =>
    cellsByPosition[
      findTrackIndex(rowEdges, y) * (columnEdges.length - 1) + findTrackIndex(columnEdges, x)
    ] as GridCell;
  for (const phrase of flatMapFast(phrases, splitAtLeaders)) {
    const y = getCentreY(phrase);
    const cellTexts = splitPhrase(
      phrase,
      (previous, word) =>
        word.left - previous.right > MAX_SPACE_WIDTH_EM * word.size &&
        getCellAt(previous.right - TEXT_OVERFLOW_TOLERANCE_PT, y) !==
          getCellAt(word.left + TEXT_OVERFLOW_TOLERANCE_PT, y),
    );
    for (const cellText of cellTexts) getCellAt(getCentreX(cellText), y).phrases.push(cellText);
  }
  const baselines = flatMapFast(
    cells.filter((cell) => cell.rowSpan === 1),
    (cell) => cell.phrases.map((phrase) => Math.round(phrase.baseline)),
  );
  const splitCells = flatMapFast(
    flatMapFast(cells, (cell) =>
      splitCellByRows(
        cell,
        lattice,
        new Set(cell.row > 0 && cell.rowSpan > 1 && cell.phrases.length > 1 ? baselines : []),
      ),
    ),
    (cell) => splitCellByColumns(cell, columnEdges),
  );
  return { columnEdges, rowEdges, cells: splitCells, ruling: 'grid', headerRows: 0, source: 'rules' };
}

/**
 * Splits `cell` if its text is aligned with the columns that it spans: it is several cells without rules between them.
 */
function splitCellByColumns(cell: GridCell, edges: readonly number[]): GridCell[] {
  if (cell.colSpan === 1 || cell.phrases.length < 2) return [cell];
  const lines = buildTextLines(cell.phrases).map(attachAffixes);
  const cellTexts = flatMapFast(lines, (line) => line.cellTexts);
  const clampToCell = (track: number): number => Math.min(cell.col + cell.colSpan - 1, Math.max(cell.col, track));
  const getFirstColumn = (cellText: Phrase): number => clampToCell(findFirstTrack(edges, cellText));
  const getLastColumn = (cellText: Phrase): number => clampToCell(findLastTrack(edges, cellText));
  const hasSeparateColumns = lines.some(({ cellTexts }) =>
    cellTexts.some((cellText, i) => i > 0 && getLastColumn(cellTexts[i - 1] as Phrase) < getFirstColumn(cellText)),
  );
  const isLetterSpaced = cellTexts.every(
    (cellText) => cellText.text.length === 1 && !isNumberOrPlaceholder(cellText.text),
  );
  if (!hasSeparateColumns || isLetterSpaced) return [cell];
  const splitCells: GridCell[] = [];
  for (const cellText of cellTexts.sort((a, b) => a.left - b.left)) {
    const currentCell = splitCells.at(-1);
    if (currentCell && getFirstColumn(cellText) < currentCell.col + currentCell.colSpan) {
      currentCell.phrases.push(cellText);
      splitCells[splitCells.length - 1] = {
        ...currentCell,
        colSpan: Math.max(currentCell.colSpan, getLastColumn(cellText) + 1 - currentCell.col),
      };
    } else {
      splitCells.push({
        ...cell,
        col: getFirstColumn(cellText),
        colSpan: Math.max(1, getLastColumn(cellText) + 1 - getFirstColumn(cellText)),
        phrases: [cellText],
      });
    }
  }
  return splitCells.length > 1 ? splitCells : [cell];
}

/** Splits `cell` if it has a separate text on the baseline of each row that it spans. */
function splitCellByRows(
  cell: GridCell,
  { columnEdges, rowEdges }: Lattice,
  baselines: ReadonlySet<number>,
): GridCell[] {
  if (baselines.size === 0) return [cell];
  const getRowIndex = (phrase: Phrase): number => findTrackIndex(rowEdges, getCentreY(phrase));
  const isAcrossRowEdge = (phrase: Phrase): boolean =>
    findTrackIndex(rowEdges, phrase.top + TOP_PADDING_EM * phrase.size) !== findTrackIndex(rowEdges, phrase.baseline);
  const rows = [...groupBy(cell.phrases, getRowIndex)].sort(([a], [b]) => a - b);
  if (rows.length < Math.max(2, MIN_FILLED_ROW_RATIO * cell.rowSpan) || cell.phrases.some(isAcrossRowEdge))
    return [cell];
  const isOnRowBaseline = (phrase: Phrase): boolean =>
    [-1, 0, 1].some((offset) => baselines.has(Math.round(phrase.baseline) + offset));
  const availableWidth = (columnEdges[cell.col + cell.colSpan] as number) - (columnEdges[cell.col] as number);
  const wrappedRatio = getRatio(rows.slice(1), ([row, [first]]) => {
    const above = rows.find(([other]) => other === row - 1)?.[1].at(-1);
    return above !== undefined && isWrappedLine(above, first, availableWidth - first.size);
  });
  if (
    getRatio(rows, ([, phrases]) => phrases.some(isOnRowBaseline)) < MIN_ALIGNED_ROW_RATIO ||
    wrappedRatio > MAX_WRAPPED_ROW_RATIO
  )
    return [cell];
  return rows.map(([row, phrases], i) => ({
    ...cell,
    row,
    rowSpan: (rows[i + 1]?.[0] ?? cell.row + cell.rowSpan) - row,
    phrases,
  }));
}
