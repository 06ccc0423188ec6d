import { type Box, contains, expandBox, getBoundingBox, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { type Canvas, type Clip, HAIRLINE_WIDTH_PT, isThin, type ResolvedPaint } from './canvas.ts';
import { isInsideOutlines, type Outline, type Point } from './outline.ts';

export type FillRule = 'non-zero' | 'even-odd';

/** An outline with more corners is an illustration, and splitting it into boxes would be slow. */
const MAX_FILL_CORNER_COUNT = 4000;

/**
 * Ratio of length to thickness above which a thin shape with slanted or round ends, such as a mitred border, is a rule.
 */
const MIN_SLIVER_ASPECT_RATIO = 4;
/** Lower bound on the thickness in the aspect ratio, so that a tiny part of an illustration is not a rule. */
const MIN_SLIVER_THICKNESS_PT = 1.5;

/** Fills `outlines` on `canvas`, classifying the area into rules, fills and shapes. */
export function fillPath(
  canvas: Canvas,
  outlines: readonly Outline[],
  fillRule: FillRule,
  paint: ResolvedPaint,
  clip: Clip,
): void {
  for (const group of groupNestedOutlines(outlines)) {
    const [first] = group;
    if (group.length === 1 && (first.kind === 'box' || isSliver(first)))
      canvas.fillBox(expandToHairline(first), paint, clip);
    else if (isRectilinear(group, MAX_FILL_CORNER_COUNT))
      for (const box of splitIntoBoxes(group, fillRule)) canvas.fillBox(box, paint, clip);
    else {
      const style = { filled: true, curved: group.some(({ curved }) => curved) };
      canvas.addShape(getBoundingBox(group), paint, clip, style, (x, y) => isInsideOutlines(outlines, x, y));
    }
  }
}

/** A clip path with more corners is treated as a shape, so that clipping stays fast. */
const MAX_CLIP_CORNER_COUNT = 40;

/** Returns the region that is visible when `outlines` are the clip path. */
export function computeClipRegion(outlines: readonly Outline[], fillRule: FillRule): Clip['region'] {
  if (outlines.length === 1 && outlines[0]?.kind === 'box') return 'box';
  return isRectilinear(outlines, MAX_CLIP_CORNER_COUNT) ? splitIntoBoxes(outlines, fillRule) : 'shape';
}

/** Nested outlines, such as the outer and inner edge of a frame. */
type OutlineGroup = [Outline, ...Outline[]];

function groupNestedOutlines(outlines: readonly Outline[]): OutlineGroup[] {
  const groups: OutlineGroup[] = [];
  let bounds: Box | undefined;
  for (const outline of outlines) {
    // A thin bar has no holes: an outline inside it is a corner piece or a duplicate of the bar.
    const isHole = bounds && !isThin(bounds) && contains(bounds, outline);
    const isEnclosing = bounds && !isThin(outline) && contains(outline, bounds);
    if (isHole || isEnclosing) groups.at(-1)?.push(outline);
    else groups.push([outline]);
    if (!isHole) bounds = outline;
  }
  return groups;
}

const isSliver = (box: Box): boolean =>
  isThin(box) &&
  Math.max(getWidth(box), getHeight(box)) >
    MIN_SLIVER_ASPECT_RATIO * Math.max(MIN_SLIVER_THICKNESS_PT, Math.min(getWidth(box), getHeight(box)));

function expandToHairline(box: Box): Box {
  if (getWidth(box) > 0 && getHeight(box) > 0) return box;
  return expandBox(box, getWidth(box) > 0 ? 0 : HAIRLINE_WIDTH_PT / 2, getHeight(box) > 0 ? 0 : HAIRLINE_WIDTH_PT / 2);
}

const isRectilinear = (group: readonly Outline[], maxCornerCount: number): boolean =>
  group.every(({ kind }) => kind !== 'freeform') &&
  group.reduce((sum, { points }) => sum + points.length, 0) <= maxCornerCount;

/** Crossing this edge from left to right changes the winding number by `windingDirection`. */
interface VerticalEdge {
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
  readonly windingDirection: number;
}

function getVerticalEdges({ points, kind, left, top, right, bottom }: Outline): VerticalEdge[] {
  const edges = points.map((to, index): [Point, Point] => [points.at(index - 1) as Point, to]);
  if (kind === 'box') {
    const windingDirection = Math.sign(edges.reduce((area, [from, to]) => area + (from.x + to.x) * (to.y - from.y), 0));
    return [
      { x: left, top, bottom, windingDirection: -windingDirection },
      { x: right, top, bottom, windingDirection },
    ];
  }
  return edges
    .filter(([from, to]) => from.y !== to.y)
    .map(([from, to]) => ({
      x: to.x,
      top: Math.min(from.y, to.y),
      bottom: Math.max(from.y, to.y),
      windingDirection: Math.sign(to.y - from.y),
    }));
}

/**
 * Splits the filled area of `group` into horizontal slabs, and merges vertically adjacent boxes that have the same left
 * and right edge.
 */
function splitIntoBoxes(group: readonly Outline[], fillRule: FillRule): Box[] {
  const edges = group.flatMap(getVerticalEdges).sort((a, b) => a.x - b.x);
  const yCoordinates = [...new Set(edges.flatMap(({ top, bottom }) => [top, bottom]))].sort((a, b) => a - b);
  const boxes: { left: number; top: number; right: number; bottom: number }[] = [];
  const lastBoxByLeft = new Map<number, (typeof boxes)[number]>();
  for (const [index, bottom] of yCoordinates.slice(1).entries()) {
    const top = yCoordinates[index] as number;
    let winding = 0;
    let left: number | undefined;
    for (const edge of edges) {
      if (edge.top > top || edge.bottom < bottom) continue;
      winding += edge.windingDirection;
      if (fillRule === 'even-odd' ? winding % 2 !== 0 : winding !== 0) left ??= edge.x;
      else if (left !== undefined) {
        const boxAbove = lastBoxByLeft.get(left);
        if (boxAbove?.right === edge.x && boxAbove.bottom === top) boxAbove.bottom = bottom;
        else {
          const box = { left, top, right: edge.x, bottom };
          boxes.push(box);
          lastBoxByLeft.set(left, box);
        }
        left = undefined;
      }
    }
  }
  return boxes;
}
