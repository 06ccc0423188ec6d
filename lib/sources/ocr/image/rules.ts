import { type Box, expandBox, getCentreY, getWidth } from '../../../core/geometry/box.ts';
import { indexBoxes } from '../../../core/geometry/box-index.ts';
import { type Component, connectRuns, type Run } from './components.ts';
import { fillBox, type GreyImage, transpose, transposeBox, WHITE_LEVEL } from './grey-image.ts';

/** Boxes in pixels. In this module, lengths are in units of `textHeight`, the height of the page's capitals. */
export interface RuleBoxes {
  readonly horizontal: readonly Box[];
  readonly vertical: readonly Box[];
}

/** A hairline is much lighter than text. */
const RULE_THRESHOLD = 222;
/** A rule continues across a gap of this length. */
const MAX_GAP_PX = 2;

/** A shorter line may be a dash, a stroke of an ideograph or the stem of a letter. */
const MIN_LENGTH = { horizontal: 2.6, vertical: 3.5 };
/** Minimum length of a vertical rule that connects two horizontal ones. */
const MIN_CONNECTOR_LENGTH = 0.9;
const MAX_LETTER_GAP = 0.35;
const MAX_THICKNESS = 0.65;
/** A thicker line must be solid ink, since the letters of a bold word may blur into one. */
const MAX_THIN_THICKNESS = 0.3;
const MIN_SOLID_RATIO = 0.9;
/** A line of this length is no part of a word, even if text touches much of it. */
const MIN_CERTAIN_LENGTH = 9;
/** Minimum fraction of a line's length with paper on both sides. The serifs along a baseline have less. */
const MIN_CLEAR_RATIO = { short: 0.72, long: 0.45 };
/** The ends of rules that meet are this close. */
const JUNCTION_TOLERANCE_PX = 3;

/** A horizontal line, or a vertical one in the transposed image. */
interface Line extends Component {
  readonly thickness: number;
}

/** Detects the solid rules of `image`, and erases them from it. Strokes of letters that cross a rule are kept. */
export function extractRules(image: GreyImage, inkThreshold: number, textHeight: number): RuleBoxes {
  const transposed = transpose(image);
  const horizontal = findLines(image, MIN_LENGTH.horizontal * textHeight, inkThreshold, textHeight);
  const findHorizontal = indexBoxes(horizontal);
  const vertical = findLines(transposed, MIN_CONNECTOR_LENGTH * textHeight, inkThreshold, textHeight).filter((line) => {
    if (getWidth(line) >= MIN_LENGTH.vertical * textHeight) return true;
    const box = transposeBox(line);
    const meetsRule = (y: number): boolean =>
      findHorizontal(expandBox({ ...box, top: y, bottom: y }, JUNCTION_TOLERANCE_PX)).length > 0;
    return meetsRule(box.top) && meetsRule(box.bottom) && !hasAdjacentInk(image, box, inkThreshold, textHeight);
  });
  for (const line of vertical)
    eraseLine(transposed, line, inkThreshold, (box) => fillBox(image, transposeBox(box), WHITE_LEVEL));
  const crossed = { ...image, pixels: image.pixels.slice() };
  for (const line of horizontal) eraseLine(crossed, line, inkThreshold, (box) => fillBox(image, box, WHITE_LEVEL));
  return { horizontal: horizontal.map(toCentredBox), vertical: vertical.map(toCentredBox).map(transposeBox) };
}

/** The bounding box of a slightly slanted line is thicker than the line. */
function toCentredBox(line: Line): Box {
  const y = getCentreY(line);
  return { left: line.left, top: y - line.thickness / 2, right: line.right, bottom: y + line.thickness / 2 };
}

function findLines(image: GreyImage, minLength: number, inkThreshold: number, textHeight: number): Line[] {
  return connectRuns(findLongRuns(image, minLength))
    .map((component) => ({ ...component, thickness: Math.max(1, component.area / getWidth(component) - 1) }))
    .filter((line) => {
      const isLong = getWidth(line) >= MIN_CERTAIN_LENGTH * textHeight;
      return (
        line.thickness <= MAX_THICKNESS * textHeight &&
        (line.thickness <= MAX_THIN_THICKNESS * textHeight || isSolid(image, line, inkThreshold)) &&
        getClearRatio(image, line, inkThreshold) >= MIN_CLEAR_RATIO[isLong ? 'long' : 'short']
      );
    });
}

/** A run may use the row below its own too, so that it follows a ragged or slanted line. */
function findLongRuns({ pixels, width, height }: GreyImage, minLength: number): Run[] {
  const runs: Run[] = [];
  for (let y = 0, start = 0; y < height - 1; y++, start += width) {
    let [left, right] = [0, -Infinity];
    for (let x = 0; x < width; x++) {
      if (pixels[start + x]! >= RULE_THRESHOLD && pixels[start + width + x]! >= RULE_THRESHOLD) continue;
      if (x - right > MAX_GAP_PX) {
        if (right - left >= minLength) runs.push({ y, left, right });
        left = x;
      }
      right = x + 1;
    }
    if (right - left >= minLength) runs.push({ y, left, right });
  }
  return runs;
}

/** Calls `visit` for each column of `line`, with the rows that the line and its blurred edges occupy there. */
function forEachColumn(line: Line, visit: (x: number, top: number, bottom: number) => void): void {
  const tops = new Int32Array(getWidth(line)).fill(line.bottom);
  const bottoms = new Int32Array(getWidth(line));
  for (const { y, left, right } of line.runs) {
    for (let i = left - line.left; i < right - line.left; i++) {
      tops[i] = Math.min(tops[i]!, y);
      bottoms[i] = y + 2;
    }
  }
  for (let i = 0; i < tops.length; i++) visit(line.left + i, tops[i]!, bottoms[i]!);
}

const isInk = ({ pixels, width }: GreyImage, x: number, y: number, threshold: number): boolean =>
  (pixels[y * width + x] ?? WHITE_LEVEL) < threshold;

/** Returns true if there is ink close beside the middle of `box`, as there is beside a letter that fills a low row. */
function hasAdjacentInk(image: GreyImage, box: Box, inkThreshold: number, textHeight: number): boolean {
  const y = Math.round(getCentreY(box));
  for (let offset = 1; offset <= MAX_LETTER_GAP * textHeight; offset++)
    for (const x of [box.left - offset, box.right + 1 + offset]) if (isInk(image, x, y, inkThreshold)) return true;
  return false;
}

/** Tests three rows of `line`, since the middle of a double rule is paper. */
function isSolid(image: GreyImage, line: Line, inkThreshold: number): boolean {
  return [0.25, 0.5, 0.75].some((depth) => {
    let inkCount = 0;
    forEachColumn(line, (x, top, bottom) => {
      if (isInk(image, x, Math.floor(top + depth * (bottom - top)), inkThreshold)) inkCount++;
    });
    return inkCount >= MIN_SOLID_RATIO * getWidth(line);
  });
}

function getClearRatio(image: GreyImage, line: Line, inkThreshold: number): number {
  let clearCount = 0;
  forEachColumn(line, (x, top, bottom) => {
    if (!isInk(image, x, top - 2, inkThreshold) && !isInk(image, x, bottom + 1, inkThreshold)) clearCount++;
  });
  return clearCount / getWidth(line);
}

function eraseLine(image: GreyImage, line: Line, inkThreshold: number, erase: (box: Box) => void): void {
  forEachColumn(line, (x, top, bottom) => {
    const isCrossed = isInk(image, x, top - 1, inkThreshold) && isInk(image, x, bottom, inkThreshold);
    if (!isCrossed) erase({ left: x, top, right: x + 1, bottom });
  });
}
