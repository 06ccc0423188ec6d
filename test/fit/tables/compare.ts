import { getAdjacentPairs, groupBy } from '../../../lib/core/collections/arrays.ts';
import { getMode } from '../../../lib/core/collections/statistics.ts';
import { type Grid, getGridPhrases } from '../../../lib/core/detect/tables/grid.ts';
import type { Phrase, Word } from '../../../lib/core/model/layout.ts';
import type { CellPosition, LabelledPage, LabelledTable } from './labels.ts';

interface WordCell extends CellPosition {
  readonly words: readonly Word[];
}

/** Lists each pair of cells that are adjacent in a row or in a column. A cell is identified by its exact words. */
function listRelations(cells: readonly WordCell[]): string[] {
  const toKey = ({ words }: WordCell): string =>
    words
      .map(({ left, top }) => `${left},${top}`)
      .sort()
      .join();
  const keyed = cells.map((cell) => ({ ...cell, key: toKey(cell) }));
  return (['row', 'col'] as const).flatMap((axis) => {
    const entries = keyed.flatMap((cell) =>
      Array.from({ length: cell[`${axis}Span`] }, (_, offset) => ({ cell, track: cell[axis] + offset })),
    );
    const relations = [...groupBy(entries, ({ track }) => track).values()].flatMap((track) =>
      getAdjacentPairs(track.map(({ cell }) => cell).sort((a, b) => a.row + a.col - b.row - b.col)).map(
        ([a, b]) => `${axis} ${a.key} ${b.key}`,
      ),
    );
    return [...new Set(relations)];
  });
}

export const listPhraseWords = (phrases: readonly Phrase[]): Word[] =>
  phrases.flatMap(({ words }) => words).filter(({ kind }) => kind !== 'leader');

/** Returns the labelled table that contains most of `words`. */
export function findMainTable({ labels }: LabelledPage, words: readonly Word[]): LabelledTable | undefined {
  return getMode(
    words.flatMap((word) => labels.get(word)?.table ?? []),
    (table) => table,
  );
}

/**
 * Returns the F1 of the adjacency relations of `grid` against the labelled table that it mostly covers. On a partly
 * labelled page, one table is labelled as several runs of rows, and only the words of the runs in `grid` are compared.
 */
export function compareGrid(page: LabelledPage, grid: Grid): number {
  const { labels, isPartial } = page;
  const gridWords = listPhraseWords(getGridPhrases(grid));
  const tables = isPartial
    ? new Set(gridWords.flatMap((word) => labels.get(word)?.table ?? []))
    : [findMainTable(page, gridWords)];
  let [matchCount, relationCount] = [0, 0];
  for (const table of tables) {
    const isCompared = (word: Word): boolean =>
      isPartial ? labels.get(word)?.table === table : labels.get(word)?.rowSpan !== 0;
    const actualCells = grid.cells
      .map((cell) => ({ ...cell, words: listPhraseWords(cell.phrases).filter(isCompared) }))
      .filter(({ words }) => words.length > 0);
    const labelledWords = [...labels.keys()].filter((word) => labels.get(word).table === table && isCompared(word));
    const expectedCells = [...groupBy(labelledWords, (word) => labels.get(word))].map(([label, words]) => ({
      ...label,
      words,
    }));
    const [expected, actual] = [new Set(listRelations(expectedCells)), new Set(listRelations(actualCells))];
    matchCount += expected.intersection(actual).size;
    relationCount += expected.size + actual.size;
  }
  // A table of one cell has no relations.
  return relationCount === 0 ? Number(gridWords.every((word) => labels.has(word))) : (2 * matchCount) / relationCount;
}
