import type { PageIndex } from '../page-index.ts';
import { countDataNumbers, type TextLine } from '../text-lines.ts';
import { growBody } from './grow-body.ts';
import { findBottomLine, findTopLine } from './outer-lines.ts';
import { addLine, isCaptionLine, mergeInterleavedPhrases, type Region } from './region.ts';

/** A region with the range of lines from its first row to its last. */
interface Body {
  readonly region: Region;
  readonly seedIndex: number;
  readonly first: number;
  readonly last: number;
}

/** Calls `propose` with each run of `lines` that share columns. Lines that it accepts are not proposed again. */
export function proposeRegions(
  lines: readonly TextLine[],
  page: PageIndex,
  propose: (region: TextLine[]) => boolean,
): void {
  const reservedIndexes = new Set<number>();
  const growFrom = (seedIndex: number): Body => {
    const region: Region = { lines, page, reservedIndexes, columns: [] };
    addLine(region, mergeInterleavedPhrases(lines, seedIndex));
    const last = growBody(region, seedIndex, 1);
    return { region, seedIndex, first: growBody(region, seedIndex, -1), last };
  };
  const seeds = lines
    .map((_, index) => ({ index, line: mergeInterleavedPhrases(lines, index) }))
    .filter(({ line }) => line.cellTexts.length > 1 && !isCaptionLine(line))
    .map(({ index, line }) => ({ index, numberCount: countDataNumbers(line), cellCount: line.cellTexts.length }))
    .sort((a, b) => b.cellCount + b.numberCount - a.cellCount - a.numberCount);

  // A line without numbers may be a header, which says little about where its body ends, so those seeds come second.
  for (const group of [
    seeds.filter(({ numberCount }) => numberCount > 0),
    seeds.filter(({ numberCount }) => numberCount === 0),
  ]) {
    const visitedIndexes = new Set(reservedIndexes);
    const bodies = group.flatMap(({ index }) => {
      const body = visitedIndexes.has(index) ? undefined : growFrom(index);
      for (const visited of body ? listIndexes(body.first, body.last) : []) visitedIndexes.add(visited);
      return body ?? [];
    });
    // A line that two bodies contain goes to the larger.
    for (const body of bodies.sort((a, b) => countEntries(b) - countEntries(a))) {
      if (reservedIndexes.has(body.seedIndex)) continue;
      const { region, first, last } = listIndexes(body.first, body.last).some((index) => reservedIndexes.has(index))
        ? growFrom(body.seedIndex)
        : body;
      const [top, bottom] = [findTopLine(region, first), findBottomLine(region, last)];
      if (bottom > top && propose(lines.slice(top, bottom + 1)))
        for (const index of listIndexes(top, bottom)) reservedIndexes.add(index);
    }
  }
}

const countEntries = ({ region }: Body): number => region.columns.reduce((sum, column) => sum + column.entryCount, 0);
const listIndexes = (first: number, last: number): number[] =>
  Array.from({ length: last + 1 - first }, (_, i) => first + i);
