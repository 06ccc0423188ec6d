import { groupBy } from '../../../core/collections/arrays.ts';
import {
  type Box,
  expandBox,
  getBoundingBox,
  getCentreY,
  getHeight,
  getOverlapX,
  getOverlapY,
} from '../../../core/geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../../core/geometry/box-index.ts';
import { type Component, clipRuns, connectRuns, countInkByRow, getLetterHeight } from './components.ts';

/** The ink of one line of text, up to a wide gap or a vertical rule. */
export interface InkLine extends Box {
  readonly components: readonly Component[];
}

type OpenLine = { -readonly [Key in keyof Box]: number } & { components: Component[] };

/** Maximum gap within a line, in units of its height. */
const MAX_GAP = 1.15;
/** A component that is lower than this fraction of a line is a mark: punctuation, an accent or a stroke. */
const MAX_MARK_HEIGHT = 0.45;
/** The centre of a mark is at most this fraction of the line's height above or below the line. */
const MAX_MARK_DISTANCE = 0.3;
/** A line with accents and descenders is at most this many times as high as its median letter. */
const MAX_LINE_HEIGHT = 2.55;
/** A component that is this many times as high as the median letter beside it is a picture or an initial. */
const MIN_PICTURE_HEIGHT = 3.4;
/** Between two lines that touch, a row has less than this fraction of the ink of each line's densest row. */
const MAX_VALLEY_RATIO = 0.25;

const BUCKET_HEIGHT_PX = 16;

export const createInkLine = (components: readonly Component[]): InkLine => ({
  ...getBoundingBox(components),
  components,
});

export function findTextLines(components: readonly Component[], verticalRules: readonly Box[]): InkLine[] {
  const findRules = indexBoxes(verticalRules);
  const groupAndSplit = (group: readonly Component[]): InkLine[] =>
    groupComponents(group, findRules).flatMap((line) => splitTallLine(line)?.flatMap(groupAndSplit) ?? line);
  return groupAndSplit(components).sort((a, b) => a.top - b.top || a.left - b.left);
}

/** Adds each component to the line beside it, tallest first, so that letters define a line before its marks join. */
function groupComponents(components: readonly Component[], findRules: BoxIndex<Box>): InkLine[] {
  const lines = new Set<OpenLine>();
  const buckets: Set<OpenLine>[] = [];
  const getBuckets = ({ top, bottom }: Box): Set<OpenLine>[] => {
    const found: Set<OpenLine>[] = [];
    for (let i = Math.max(0, Math.floor(top / BUCKET_HEIGHT_PX)); i * BUCKET_HEIGHT_PX <= bottom; i++) {
      buckets[i] ??= new Set();
      found.push(buckets[i]!);
    }
    return found;
  };
  const isSeparated = (a: Box, b: Box): boolean => {
    const [left, right, y] = [Math.min(a.right, b.right), Math.max(a.left, b.left), getCentreY(b)];
    return left <= right && findRules({ left, top: y, right, bottom: y }).length > 0;
  };

  for (const component of components.toSorted((a, b) => getHeight(b) - getHeight(a))) {
    const neighbours = new Set<OpenLine>();
    for (const bucket of getBuckets(expandBox(component, BUCKET_HEIGHT_PX)))
      for (const line of bucket) if (isBeside(line, component) && !isSeparated(line, component)) neighbours.add(line);
    const getFit = (line: Box): number => getOverlapY(line, component) + Math.min(0, getOverlapX(line, component)) / 4;
    const [line = { ...getBoundingBox([component]), components: [] }, ...others] = [...neighbours].sort(
      (a, b) => getFit(b) - getFit(a),
    );
    line.components.push(component);
    Object.assign(line, getBoundingBox([line, component]));
    for (const other of others.filter((other) => isOnSameRow(line, other) && !isSeparated(line, other))) {
      line.components = line.components.concat(other.components);
      Object.assign(line, getBoundingBox([line, other]));
      lines.delete(other);
      for (const bucket of getBuckets(other)) bucket.delete(other);
    }
    lines.add(line);
    for (const bucket of getBuckets(line)) bucket.add(line);
  }
  return [...lines];
}

const isOnSameRow = (a: Box, b: Box): boolean => getOverlapY(a, b) >= 0.5 * Math.min(getHeight(a), getHeight(b));

function isBeside(line: Box, component: Box): boolean {
  const height = getHeight(line);
  if (getOverlapX(line, component) < -MAX_GAP * height) return false;
  if (getHeight(component) >= MAX_MARK_HEIGHT * height) return isOnSameRow(line, component);
  return Math.abs(getCentreY(component) - getCentreY(line)) <= (0.5 + MAX_MARK_DISTANCE) * height;
}

/** Returns the parts of `line` if it has joined a picture or a second line of text. */
function splitTallLine(line: InkLine): (readonly Component[])[] | undefined {
  const letterHeight = getLetterHeight(line.components, 0.5);
  if (letterHeight === 0 || getHeight(line) <= MAX_LINE_HEIGHT * letterHeight) return undefined;
  const bySize = groupBy(line.components, (component) => getHeight(component) >= MIN_PICTURE_HEIGHT * letterHeight);
  if (bySize.size === 2) return [...bySize.values()];
  const y = findValley(line, letterHeight);
  if (y === undefined) return undefined;
  return [
    { ...line, bottom: y },
    { ...line, top: y },
  ].map((half) => connectRuns(clipRuns(line.components, half)));
}

function findValley(line: InkLine, letterHeight: number): number | undefined {
  const inkByRow = countInkByRow(line.components, line);
  const inner = inkByRow.slice(letterHeight, -letterHeight);
  const minimum = Math.min(...inner);
  const row = letterHeight + ((inner.indexOf(minimum) + inner.lastIndexOf(minimum)) >> 1);
  const valley = inkByRow[row] === minimum ? row : letterHeight + inner.indexOf(minimum);
  const peak = Math.min(Math.max(...inkByRow.slice(0, valley)), Math.max(...inkByRow.slice(valley)));
  return minimum < MAX_VALLEY_RATIO * peak ? line.top + valley : undefined;
}
