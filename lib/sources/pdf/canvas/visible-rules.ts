import { type Box, getBoundingBox, getHeight, getOverlapX, getOverlapY, getWidth } from '../../../core/geometry/box.ts';
import type { BoxIndex } from '../../../core/geometry/box-index.ts';
import type { Rule } from '../../../core/model/page-content.ts';
import { type Canvas, MAX_RULE_THICKNESS_PT, type PaintedArea, type Stroke } from './canvas.ts';
import { EDGE_TOLERANCE_PT, isSameColumn, isSameRow } from './edges.ts';

const MAX_DASH_LENGTH_PT = 8;
/** Gap between consecutive dashes or dots of one rule. */
const MAX_DASH_GAP_PT = 4.5;
/** Fewer collinear strokes are just as likely to be part of an illustration. */
const MIN_DASH_COUNT = 4;
/** A stroke up to this size is a dot, regardless of its orientation. */
const MAX_DOT_SIZE_PT = 1.5;

/** An area that extends less far beyond a rule is only adjacent to it, and the rule stays visible. */
const MIN_COVER_MARGIN_PT = 0.1;

const getLongerSide = (box: Box): number => Math.max(getWidth(box), getHeight(box));

/** Returns the visible rules of `canvas`. Collinear dashes and dots merge into one rule; an isolated dot is dropped. */
export function findVisibleRules(
  canvas: Canvas,
  queryAreas: BoxIndex<PaintedArea>,
  thinImages: readonly Stroke[],
): Rule[] {
  const coverableStrokeCount = canvas.paintedAreas.findLast(({ opaque }) => opaque)?.strokeCount ?? 0;
  const strokes: Stroke[] = [];
  canvas.strokes.forEach((stroke, strokeIndex) => {
    if (strokeIndex < coverableStrokeCount)
      for (const segment of getUncoveredSegments(stroke, strokeIndex, queryAreas)) strokes.push(segment);
    else strokes.push(stroke);
  });
  return mergeDashes(strokes.concat(thinImages))
    .filter(
      (stroke) =>
        getLongerSide(stroke) > 2 * Math.min(getWidth(stroke), getHeight(stroke)) ||
        getLongerSide(stroke) > MAX_RULE_THICKNESS_PT,
    )
    .map(({ left, top, right, bottom, colour }) => ({
      left,
      top,
      right,
      bottom,
      horizontal: right - left >= bottom - top,
      colour,
    }));
}

/**
 * Returns the segments of `stroke` that no later opaque area covers. Spreadsheets draw their whole grid, and then paint
 * over it where cells are merged.
 */
function getUncoveredSegments(stroke: Stroke, strokeIndex: number, queryAreas: BoxIndex<PaintedArea>): Stroke[] {
  const isHorizontal = getWidth(stroke) >= getHeight(stroke);
  const [start, end, crossStart, crossEnd] = isHorizontal ? HORIZONTAL_EDGE_KEYS : VERTICAL_EDGE_KEYS;
  const subtractArea = (area: PaintedArea, segment: Stroke): Stroke[] => {
    if (area[end] <= segment[start] || area[start] >= segment[end]) return [segment];
    const remainders = [
      { ...segment, [end]: area[start] },
      { ...segment, [start]: area[end] },
    ];
    return remainders.filter((remainder) => remainder[end] - remainder[start] > MAX_RULE_THICKNESS_PT);
  };
  let segments = [stroke];
  for (const area of queryAreas(stroke)) {
    const isCovering =
      area.opaque &&
      area.strokeCount > strokeIndex &&
      area[crossStart] <= stroke[crossStart] - MIN_COVER_MARGIN_PT &&
      area[crossEnd] >= stroke[crossEnd] + MIN_COVER_MARGIN_PT;
    if (isCovering) segments = segments.flatMap((segment) => subtractArea(area, segment));
  }
  return segments;
}

const HORIZONTAL_EDGE_KEYS = ['left', 'right', 'top', 'bottom'] as const;
const VERTICAL_EDGE_KEYS = ['top', 'bottom', 'left', 'right'] as const;

function mergeDashes(strokes: readonly Stroke[]): Stroke[] {
  const merged: Stroke[] = [];
  for (let start = 0; start < strokes.length;) {
    const first = strokes[start] as Stroke;
    let end = start + 1;
    while (end < strokes.length && isNextDash(first, strokes[end - 1] as Stroke, strokes[end] as Stroke)) end++;
    if (end - start < MIN_DASH_COUNT) end = start + 1;
    merged.push(end - start > 1 ? { ...getBoundingBox(strokes.slice(start, end)), colour: first.colour } : first);
    start = end;
  }
  return merged;
}

function isNextDash(first: Stroke, previous: Stroke, next: Stroke): boolean {
  if (
    getLongerSide(previous) > MAX_DASH_LENGTH_PT ||
    getLongerSide(next) > MAX_DASH_LENGTH_PT ||
    next.colour !== first.colour
  )
    return false;
  // The dividers of a comb field are evenly spaced too, but perpendicular to the line.
  const isAlongLine = (parallelExtent: number, perpendicularExtent: number): boolean =>
    parallelExtent >= perpendicularExtent - EDGE_TOLERANCE_PT || perpendicularExtent <= MAX_DOT_SIZE_PT;
  if (isSameRow(first, next))
    return isAlongLine(getWidth(next), getHeight(next)) && -getOverlapX(previous, next) <= MAX_DASH_GAP_PT;
  return (
    isSameColumn(first, next) &&
    isAlongLine(getHeight(next), getWidth(next)) &&
    -getOverlapY(previous, next) <= MAX_DASH_GAP_PT
  );
}
