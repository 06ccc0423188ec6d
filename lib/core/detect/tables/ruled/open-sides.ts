import { getRatio } from '../../../collections/statistics.ts';
import { getBoundingBox, getCentreY } from '../../../geometry/box.ts';
import type { BoxIndex } from '../../../geometry/box-index.ts';
import { getLeftStrip, getStripAbove } from '../../../geometry/neighbours.ts';
import { resizeRule } from '../../../geometry/rules.ts';
import type { Phrase } from '../../../model/layout.ts';
import type { Rule } from '../../../model/page-content.ts';
import { extractUnit, isNumberOrPlaceholder, isNumericText, isTableCaption } from '../../../text/patterns.ts';
import type { Borders } from '../borders.ts';
import {
  findTrackIndex,
  type Grid,
  getColumnCount,
  getGridBox,
  getGridCellText,
  getRowCount,
  isFilled,
} from '../grid.ts';
import { findPhrasesInArea } from '../page-index.ts';
import { isSentence } from '../scoring/grid-profile.ts';
import { buildTextLines, getLineText, type TextLine } from '../text-lines.ts';
import { MIN_COLUMN_MAJORITY_RATIO } from '../tolerances.ts';

/** Maximum height of the header above a grid. */
const MAX_HEADER_HEIGHT_EM = 6;
/** Maximum vertical gap below a header line. */
const MAX_HEADER_LINE_GAP_EM = 2;

/** Maximum distance to the left of a grid at which its row labels start. */
const MAX_STUB_WIDTH_EM = 25;

/** Returns `borders` extended around the row labels and header cells outside them, or undefined if there are none. */
export function extendOpenSides(
  borders: Borders,
  grid: Grid,
  queryPhrases: BoxIndex<Phrase>,
  em: number,
): Borders | undefined {
  const box = getGridBox(grid);
  const stub = findUnruledStub(grid, queryPhrases, em);
  const header = findUnruledHeader(grid, queryPhrases, em);
  if (stub.length + header.length === 0) return undefined;
  const { left, top } = getBoundingBox([box, ...stub, ...header]);
  const topBorder: Rule[] =
    header.length > 0 ? [{ left, top: top - 1, right: box.right, bottom: top - 1, horizontal: true, colour: 0 }] : [];
  const extendedRules = borders.horizontal.map((rule) =>
    rule.left < box.left + em ? resizeRule(rule, Math.min(rule.left, left), rule.right) : rule,
  );
  return { horizontal: [...topBorder, ...extendedRules], vertical: borders.vertical };
}

/** Returns the phrases left of `grid`, if its first column has no labels and they are labels for most of its rows. */
function findUnruledStub(grid: Grid, queryPhrases: BoxIndex<Phrase>, em: number): Phrase[] {
  const firstColumn = grid.cells.filter((cell) => cell.col === 0 && isFilled(cell));
  if (getRatio(firstColumn, (cell) => isNumberOrPlaceholder(getGridCellText(cell))) <= 0.5) return [];
  const labels = findPhrasesInArea(queryPhrases, getLeftStrip(getGridBox(grid), MAX_STUB_WIDTH_EM * em));
  const labelledRows = new Set(labels.map((label) => findTrackIndex(grid.rowEdges, getCentreY(label))));
  const isLabel = ({ text }: Phrase): boolean => !isNumericText(text) && !isSentence(text);
  return labelledRows.size >= getRowCount(grid) / 2 && getRatio(labels, isLabel) > MIN_COLUMN_MAJORITY_RATIO
    ? labels
    : [];
}

/** Returns the phrases of the lines directly above `grid`, if those are over its columns and one has several texts. */
function findUnruledHeader(grid: Grid, queryPhrases: BoxIndex<Phrase>, em: number): Phrase[] {
  const box = getGridBox(grid);
  const lines = buildTextLines(
    findPhrasesInArea(queryPhrases, getStripAbove(box, MAX_HEADER_HEIGHT_EM * em)),
  ).reverse();
  const end = lines.findIndex((line, index) => {
    const text = getLineText(line);
    const isOverColumns = line.cellTexts.length > 1 || line.left > (grid.columnEdges[1] as number);
    const isNear = (lines[index - 1] ?? box).top - line.bottom < MAX_HEADER_LINE_GAP_EM * line.size;
    return !isNear || !isOverColumns || isTableCaption(text) || !!extractUnit(text) || /[:：]/.test(text);
  });
  const header = lines.slice(0, end < 0 ? undefined : end);
  const namesColumns = ({ cellTexts }: TextLine): boolean => cellTexts.length >= Math.max(2, getColumnCount(grid) / 3);
  return header.some(namesColumns) ? header.flatMap((line) => line.cellTexts) : [];
}
