import { findPartitionPoint } from '../../../collections/arrays.ts';
import { getRatio } from '../../../collections/statistics.ts';
import { type Box, getCentreY } from '../../../geometry/box.ts';
import type { Layout } from '../../../model/layout.ts';
import { buildAlignedGrid } from '../aligned/aligned-grid.ts';
import { isTypedRule } from '../borders.ts';
import { type Grid, getRowCount } from '../grid.ts';
import { buildPageIndex, type PageIndex } from '../page-index.ts';
import { buildTableLines } from '../table-lines.ts';
import { createTextLine, type TextLine } from '../text-lines.ts';
import { findEnclosingRuledGrid } from './enclosing-grid.ts';
import { replaceColumns, splitAtEdges } from './given-columns.ts';

/** What a user has specified of a table. The rest is detected. */
export interface GivenStructure {
  readonly box: Box;
  /** The x of each edge between two columns: ascending, and inside `box`. */
  readonly innerEdges: readonly number[] | undefined;
  readonly headerRows: number | undefined;
  /** False if the rules in `box` are known not to give the table's rows. */
  readonly mayBeRuled: boolean;
}

/** Returns all the text of `layout` as one grid with the `given` structure, or undefined if it has no text. */
export function buildForcedGrid(layout: Layout, given: GivenStructure): Grid | undefined {
  const page = buildPageIndex(layout);
  const lines = buildTableLines(layout.phrases.filter((phrase) => !isTypedRule(phrase)));
  if (lines.length === 0) return undefined;
  const { box, innerEdges, headerRows } = given;
  const columnEdges = innerEdges && [box.left, ...innerEdges, box.right];
  const ruledGrid = given.mayBeRuled ? findEnclosingRuledGrid(lines, page) : undefined;
  const grid = ruledGrid
    ? replaceColumns(ruledGrid, columnEdges)
    : buildUnruledGrid(lines, page, columnEdges, headerRows);
  return {
    ...grid,
    columnEdges: columnEdges ? fitOuterEdges(columnEdges, (ruledGrid ?? grid).columnEdges) : grid.columnEdges,
    headerRows: Math.min(headerRows ?? grid.headerRows, getRowCount(grid)),
  };
}

function buildUnruledGrid(
  lines: readonly TextLine[],
  page: PageIndex,
  columnEdges: readonly number[] | undefined,
  headerRows: number | undefined,
): Grid {
  const countLinesAbove = (y = 0): number => findPartitionPoint(lines, (line) => getCentreY(line) > y);
  let splitLines = lines;
  let grid = buildAlignedGrid(lines, page, { columnEdges });
  if (columnEdges) {
    // The upper lines of the header may span columns.
    splitLines = splitLinesAtEdges(lines, countLinesAbove(grid.rowEdges[grid.headerRows]) - 1, columnEdges);
    grid = buildAlignedGrid(splitLines, page, { columnEdges });
  }
  if (headerRows === undefined || headerRows >= grid.headerRows) return grid;
  // The lines of a header are merged by other rules than those of the body.
  return buildAlignedGrid(splitLines, page, {
    columnEdges,
    headerLineCount: countLinesAbove(grid.rowEdges[headerRows]),
  });
}

/**
 * Splits `lines` at `columnEdges`, from index `firstIndex` on. Where most lines have gutters, a line without one is a
 * subheading or a note, and stays whole.
 */
function splitLinesAtEdges(lines: readonly TextLine[], firstIndex: number, columnEdges: readonly number[]): TextLine[] {
  const hasGutter = ({ cellTexts }: TextLine): boolean => cellTexts.length > 1;
  const isSubheading = (line: TextLine): boolean =>
    !hasGutter(line) && !/\d/.test(line.cellTexts[0].words.at(-1)?.text ?? '');
  const mayHaveSubheadings = getRatio(lines, hasGutter) > 0.5;
  return lines.map((line, index) =>
    index < firstIndex || (mayHaveSubheadings && isSubheading(line))
      ? line
      : createTextLine(line.cellTexts.flatMap((phrase) => splitAtEdges(phrase, columnEdges)) as TextLine['cellTexts']),
  );
}

/** Returns `givenEdges` with the outer edges of `detectedEdges`, unless an outer column would then have no width. */
function fitOuterEdges(givenEdges: readonly number[], detectedEdges: readonly number[]): number[] {
  const [left, right] = [detectedEdges[0] as number, detectedEdges.at(-1) as number];
  const innerEdges = givenEdges.slice(1, -1);
  return [
    innerEdges.every((edge) => edge > left) ? left : (givenEdges[0] as number),
    ...innerEdges,
    innerEdges.every((edge) => edge < right) ? right : (givenEdges.at(-1) as number),
  ];
}
