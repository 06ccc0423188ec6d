import { groupBy, type NonEmptyArray } from '../../../collections/arrays.ts';
import { containsCentre, getArea } from '../../../geometry/box.ts';
import type { BoxIndex } from '../../../geometry/box-index.ts';
import type { Phrase, Word } from '../../../model/layout.ts';
import { type Borders, getBordersBox } from '../borders.ts';
import { type Grid, getColumnCount, getGridPhrases, getRowCount, isFilled } from '../grid.ts';
import { findHeaderDepth, HEADER_SAMPLE_ROW_COUNT, RULED_HEADER_MODEL } from '../header-depth.ts';
import { findPhrasesInArea, type PageIndex } from '../page-index.ts';
import { mergePhrases } from '../text-lines.ts';
import { mergeAdjacentFrames } from './adjacent-frames.ts';
import { removeEmptyTracks } from './empty-tracks.ts';
import { fillLattice } from './fill-lattice.ts';
import { removeFramedText } from './framed-text.ts';
import { buildLattice, findConnectedBorders } from './lattice.ts';
import { extendOpenSides } from './open-sides.ts';
import { mergeStackedGrids } from './stacked-grids.ts';
import { splitUnruledRows } from './unruled-rows.ts';

/** Returns the grids that the borders of `page` form around text. */
export function findRuledGrids(page: PageIndex): Grid[] {
  const { borders, queryPhrases, em } = page;
  const components = mergeAdjacentFrames(findConnectedBorders(borders), em).map((component) => ({
    component,
    ...getBordersBox(component),
  }));
  const closedGrids: Grid[] = [];
  const extendedGrids: Grid[] = [];
  /** The words of the grids so far. A larger grid around one of them contains it as a nested table, without its text. */
  const assignedWords = new Set<Word>();
  const queryUnassigned: BoxIndex<Phrase> = (area) =>
    queryPhrases(area).filter(({ words }) => !assignedWords.has(words[0] as Word));
  const buildGrid = (component: Borders): Grid | undefined => {
    const phrases = findPhrasesInArea(queryUnassigned, getBordersBox(component));
    const lattice = phrases.length > 0 ? buildLattice(component, em) : undefined;
    return lattice && lattice.columnEdges.length > 1 && lattice.rowEdges.length > 1
      ? removeEmptyTracks(fillLattice(lattice, phrases), em)
      : undefined;
  };
  const refineGrid = (grid: Grid): Grid[] =>
    (getColumnCount(grid) > 1 ? removeFramedText(grid) : [grid])
      .map((part) => detectHeader(splitUnruledRows(removeEmptyTracks(part, em)), page))
      .filter((part) => getColumnCount(part) > 1 || getRowCount(part) > 2);
  for (const { component } of components.sort((a, b) => getArea(a) - getArea(b))) {
    const grid = buildGrid(component);
    if (!grid) continue;
    const extendedBorders = getColumnCount(grid) > 1 && extendOpenSides(component, grid, queryUnassigned, em);
    const extendedGrid = extendedBorders && buildGrid(extendedBorders);
    const parts = refineGrid(grid);
    closedGrids.push(...parts);
    extendedGrids.push(...(extendedGrid ? refineGrid(extendedGrid) : parts));
    if (Math.min(getColumnCount(grid), getRowCount(grid)) > 1)
      for (const { words } of getGridPhrases(grid)) for (const word of words) assignedWords.add(word);
  }
  // Each table is proposed as its rules enclose it, and with the labels and headings beside its open sides.
  const isExtended = extendedGrids.some((grid, index) => grid !== closedGrids[index]);
  const variants = isExtended ? [closedGrids, extendedGrids] : [closedGrids];
  return [...new Set(variants.flatMap((grids) => mergeStackedGrids(grids, queryPhrases, em)))];
}

function detectHeader(grid: Grid, page: PageIndex): Grid {
  const cellsByRow = groupBy(grid.cells.filter(isFilled), (cell) => cell.row);
  const rows = grid.rowEdges.slice(0, Math.min(getRowCount(grid), HEADER_SAMPLE_ROW_COUNT)).map((_, row) => {
    const cells = (cellsByRow.get(row) ?? []).toSorted((a, b) => a.col - b.col);
    const last = cells.at(-1)?.phrases[0];
    return {
      cells: cells.map(({ col, colSpan, phrases }) => ({
        first: col,
        last: col + colSpan - 1,
        phrase: mergeCellPhrases(phrases),
      })),
      isInRowSpan: grid.cells.some(
        (cell) => cell.row < row && cell.row + cell.rowSpan > row && (isFilled(cell) || cell.col === 0),
      ),
      background: last && page.queryFills(last).findLast((fill) => containsCentre(fill, last))?.colour,
    };
  });
  return { ...grid, headerRows: findHeaderDepth(RULED_HEADER_MODEL, rows, getColumnCount(grid)) };
}

const mergeCellPhrases = (phrases: readonly Phrase[]): Phrase =>
  phrases.length === 1
    ? (phrases[0] as Phrase)
    : { ...mergePhrases(phrases as NonEmptyArray<Phrase>), text: phrases.map(({ text }) => text).join(' ') };
