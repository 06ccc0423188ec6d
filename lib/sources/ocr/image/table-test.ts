import { groupAdjacent } from '../../../core/collections/arrays.ts';
import { countMatches } from '../../../core/collections/statistics.ts';
import { type Box, getArea, getCentreX, getCentreY, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { computeHistogram, type GreyImage } from './grey-image.ts';
import { segmentPage } from './segment-page.ts';
import { measurePaperLevel } from './shading.ts';

/** A table has few background levels: its most common bands of levels cover most of it, unlike those of a photo. */
const FLAT_BAND_WIDTH = 16;
const FLAT_BAND_COUNT = 3;
const MIN_FLAT_RATIO = 0.65;

/**
 * Minimums: of rows, of the lines that align to form a column, and of the fraction of the text that is in such columns.
 * Without rules, the labels of a diagram could pass for a small table.
 */
const MINIMUMS = {
  ruled: { rowCount: 2, columnLineCount: 2, cellRatio: 0.55 },
  unruled: { rowCount: 4, columnLineCount: 3, cellRatio: 0.7 },
};
/** A ruled table has this many rules that span most of the image. */
const MIN_RULE_COUNT = 3;
/** Lower ink is hatching, or too small to read. */
const MIN_TEXT_HEIGHT_PX = 11;
/** Minimum fraction of the image that the cells cover. The labels of a chart's axes cover less. */
const MIN_CELL_AREA_RATIO = 0.07;
/** In units of the height of the text. */
const ALIGNMENT_TOLERANCE = 0.4;

export function hasFlatBackground(image: GreyImage): boolean {
  const bands = new Array<number>(256 / FLAT_BAND_WIDTH).fill(0);
  for (const [level, count] of computeHistogram(image).entries()) bands[Math.floor(level / FLAT_BAND_WIDTH)]! += count;
  const flatCount = bands.sort((a, b) => b - a).reduce((sum, count, i) => sum + (i < FLAT_BAND_COUNT ? count : 0), 0);
  return flatCount >= MIN_FLAT_RATIO * image.pixels.length;
}

/** Tells without recognizing any text whether `image` is mostly text in rows and columns. Overwrites `image`. */
export function hasTableLayout(image: GreyImage): boolean {
  const { lines: inkLines, textHeight, rules } = segmentPage(image, measurePaperLevel(image));
  const lines = inkLines.filter((line) => {
    const height = getHeight(line);
    return (
      height >= Math.max(MIN_TEXT_HEIGHT_PX, 0.6 * textHeight) &&
      height <= 2.5 * textHeight &&
      getWidth(line) >= 0.4 * height
    );
  });
  const isRuled = countMatches(rules.horizontal, (rule) => getWidth(rule) > 0.7 * image.width) >= MIN_RULE_COUNT;
  const minimums = MINIMUMS[isRuled ? 'ruled' : 'unruled'];
  const tolerance = ALIGNMENT_TOLERANCE * textHeight;
  const rows = groupAdjacent(
    lines.toSorted((a, b) => getCentreY(a) - getCentreY(b)),
    (_, line, [first]) => getCentreY(line) - getCentreY(first) <= 1.5 * tolerance,
  );
  const aligned = new Set<Box>(
    [(box: Box) => box.left, (box: Box) => box.right, getCentreX].flatMap((getX) =>
      groupAdjacent(
        lines.toSorted((a, b) => getX(a) - getX(b)),
        (_, line, [first]) => getX(line) - getX(first) <= tolerance,
      )
        .filter((column) => column.length >= minimums.columnLineCount)
        .flat(),
    ),
  );
  const tableRows = rows.filter(
    (row) =>
      countMatches(row, (line) => aligned.has(line)) >= 2 && row.some((line) => getWidth(line) >= 2 * getHeight(line)),
  );
  const sumAreas = (boxes: readonly Box[]): number => boxes.reduce((sum, box) => sum + getArea(box), 0);
  const cellArea = sumAreas(tableRows.flat().filter((line) => aligned.has(line)));
  return (
    tableRows.length >= minimums.rowCount &&
    cellArea >= minimums.cellRatio * sumAreas(lines) &&
    cellArea >= MIN_CELL_AREA_RATIO * image.pixels.length
  );
}
