import { getRatio, minBy } from '../../../lib/core/collections/statistics.ts';
import { containsCentre, getBoundingBox, getOverlapX, getOverlapY } from '../../../lib/core/geometry/box.ts';
import type { Layout, Word } from '../../../lib/core/model/layout.ts';
import { type CellPosition, listWords, type WordLabel } from './labels.ts';

/** A page is not used if fewer of a table's cells are found on it. */
const MIN_LOCATED_RATIO = 0.8;
const MAX_PASS_COUNT = 4;

const toKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[–—−]/g, '-')
    .replace(/[^\p{L}\p{N}-]/gu, '') || text.replace(/\s/g, '');

/** Returns the words from `start` on, along its line and then down, that spell `key`. */
function followText(start: Word, key: string, words: readonly Word[]): Word[] | undefined {
  const found = [start];
  for (let rest = key.slice(toKey(start.text).length); rest; rest = rest.slice(toKey(found.at(-1).text).length)) {
    const [last, box] = [found.at(-1), getBoundingBox(found)];
    const getDistance = (word: Word): number => {
      const drop = (word.baseline - last.baseline) / last.size;
      if (Math.abs(drop) < 0.5)
        return word.left >= last.right - 1 && word.left - last.right < 6 * last.size
          ? word.left - last.right
          : Infinity;
      return drop > 0 && drop < 3 && getOverlapX(word, box) > -5 * last.size
        ? 100 * drop + word.left - box.left
        : Infinity;
    };
    const next = minBy(
      words.filter((word) => rest.startsWith(toKey(word.text))),
      getDistance,
    );
    if (!next) return undefined;
    found.push(next);
  }
  return found;
}

/** The header reaches as deep as the cells of the first row that span rows, and includes the row below a group of columns. */
function inferHeaderRows(cells: readonly CellPosition[]): number {
  const top = Math.min(...cells.map(({ row }) => row));
  const isInHeader = (row: number): boolean =>
    cells.some(
      (cell) =>
        cell.row < row &&
        (cell.row + cell.rowSpan > row ||
          (cell.row + cell.rowSpan === row && cell.colSpan > 1 && (cell.col > 0 || cell.row === top))),
    );
  let depth = top + 1;
  while (isInHeader(depth)) depth++;
  return depth;
}

/**
 * Labels the words of `layout` from `tables`, whose cells have text but no position on the page. Cells whose text occurs
 * once are located first; each other cell takes the occurrence that is in line with its row and its column.
 */
export function locateCellTexts(layout: Layout, tables): Map<Word, WordLabel> | undefined {
  const words = listWords(layout);
  const labels = new Map<Word, WordLabel>();
  for (const tableCells of tables) {
    const cells = tableCells
      .filter(({ text }) => text.trim())
      .map(({ text, row, col, rowSpan = 1, colSpan = 1 }) => {
        const key = toKey(text);
        const occurrences = words
          .filter((word) => key.startsWith(toKey(word.text)))
          .map((word) => followText(word, key, words))
          .filter(Boolean);
        return { row, col, rowSpan, colSpan, occurrences, boxes: [] };
      });
    const table = { headerRows: inferHeaderRows(cells), cells };
    for (let pass = 0; pass < MAX_PASS_COUNT; pass++) {
      for (const cell of cells.filter(({ boxes }) => boxes.length === 0)) {
        const free = cell.occurrences.filter((occurrence) => occurrence.every((word) => !labels.has(word)));
        const getPeerBox = (axis: 'row' | 'col', offset = 0) =>
          getBoundingBox(
            cells
              .filter((other) => other[axis] === cell[axis] + offset && other[`${axis}Span`] === 1)
              .flatMap(({ boxes }) => boxes),
          );
        const [rowBox, columnBox, nextRowBox] = [getPeerBox('row'), getPeerBox('col'), getPeerBox('row', cell.rowSpan)];
        const measureOffset = (occurrence: Word[]): number => {
          const box = getBoundingBox(occurrence);
          const offsetY = rowBox.top < Infinity ? -getOverlapY(box, rowBox) : Math.abs(nextRowBox.top - box.bottom) / 2;
          return (
            3 * Math.max(0, offsetY) +
            (columnBox.top < Infinity ? Math.max(0, -getOverlapX(box, columnBox)) : 3 * layout.em)
          );
        };
        const best = minBy(free, measureOffset);
        const isCertain = cell.occurrences.length === 1 && toKey(free[0]?.[0].text ?? '').length > 0;
        cell.boxes =
          pass === 0 ? (isCertain && free[0]) || [] : best && measureOffset(best) < 2 * pass * layout.em ? best : [];
        const label = { ...cell, table };
        for (const word of cell.boxes) labels.set(word, label);
      }
    }
    if (getRatio(cells, ({ boxes }) => boxes.length > 0) < MIN_LOCATED_RATIO) return undefined;
    const box = getBoundingBox(cells.flatMap(({ boxes }) => boxes));
    for (const word of words)
      if (!labels.has(word) && containsCentre(box, word))
        labels.set(word, { table, row: -1, col: -1, rowSpan: 0, colSpan: 0 });
  }
  return labels;
}
