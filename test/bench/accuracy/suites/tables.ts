import { getAdjacentPairs, groupBy } from '../../../../lib/core/collections/arrays.ts';
import type { Cell, Table } from '../../../../lib/core/model/result.ts';
import {
  computeHarmonicMean,
  computeMean,
  type Metrics,
  type Report,
  removeWhitespace,
  type Sample,
  type Suite,
  subtractMultiset,
  toAlphanumeric,
} from '../metrics.ts';

/**
 * Computes the ICDAR 2013 competition's metric (Göbel, Hassan, Oro and Orsi), on texts that `normalize` maps, averaged over
 * documents.
 */
export function scoreTables(samples: readonly Sample[], report: Report, normalize = toAlphanumeric): Metrics {
  const getRelations = (table: Table): string[] => getAdjacencyRelations(table, normalize);
  const scores = samples.map(({ name, labels, result }) => {
    const actual = result.tables.flatMap(getRelations);
    const byReading = labels.readings.map((tables: Table[]) => {
      const expected = tables.flatMap(getRelations);
      const matchCount = expected.length - subtractMultiset(expected, actual).length;
      const [precision, recall] = [matchCount / (actual.length || 1), matchCount / (expected.length || 1)];
      return { precision, recall, f1: computeHarmonicMean(precision, recall) };
    });
    const best = byReading.reduce((a, b) => (b.f1 > a.f1 ? b : a));
    if (best.f1 < 1) report(`${name}: precision ${best.precision.toFixed(3)}, recall ${best.recall.toFixed(3)}`);
    return best;
  });
  const [precision, recall] = ['precision', 'recall'].map((metric) =>
    computeMean(scores.map((score) => score[metric])),
  );
  return { documents: samples.length, precision, recall, f1: computeHarmonicMean(precision, recall) };
}

function getAdjacencyRelations({ cells }: Table, normalize: (text: string) => string): string[] {
  const nonEmptyCells = cells
    .filter((cell) => removeWhitespace(cell.text))
    .map((cell) => ({ ...cell, text: normalize(cell.text) }));
  return [
    ...listAxisRelations(
      nonEmptyCells,
      (cell) => [cell.row, cell.rowSpan],
      (cell) => cell.col,
    ).map((pair) => pair.join('→')),
    ...listAxisRelations(
      nonEmptyCells,
      (cell) => [cell.col, cell.colSpan],
      (cell) => cell.row,
    ).map((pair) => pair.join('↓')),
  ];
}

/**
 * Returns the texts of consecutive `cells` in each track (row or column). Two cells that share several tracks count
 * once.
 */
function listAxisRelations(
  cells: readonly Cell[],
  getTrackRange: (cell: Cell) => [number, number?],
  getIndexInTrack: (cell: Cell) => number,
): string[][] {
  const trackEntries = cells.flatMap((cell, id) => {
    const [first, span = 1] = getTrackRange(cell);
    return Array.from({ length: span }, (_, offset) => ({ track: first + offset, id, cell }));
  });
  const pairs = [...groupBy(trackEntries, (entry) => entry.track).values()].flatMap((track) =>
    getAdjacentPairs(track.sort((a, b) => getIndexInTrack(a.cell) - getIndexInTrack(b.cell))),
  );
  return [...groupBy(pairs, ([a, b]) => `${a.id} ${b.id}`).values()].map(([pair]) => pair.map(({ cell }) => cell.text));
}

export const suite: Suite = {
  directories: ['tables'],
  flags: ['--no-join'],
  score: scoreTables,
  development: { floors: { f1: 0.99 } },
};
