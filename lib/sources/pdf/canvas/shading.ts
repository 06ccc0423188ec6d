import { expandBox, getHeight, getOverlapX, getOverlapY, getWidth } from '../../../core/geometry/box.ts';
import type { BoxIndex } from '../../../core/geometry/box-index.ts';
import { getBrightness } from '../../../core/geometry/brightness.ts';
import { type Rule, WHITE } from '../../../core/model/page-content.ts';
import type { PaintedArea } from './canvas.ts';
import { EDGE_TOLERANCE_PT } from './edges.ts';

/** From 0 to 1. A darker strip next to a fill of the same colour is the border of a dark cell. */
const MIN_SHADING_BRIGHTNESS = 0.6;

/** Fraction of a strip's length to which the fill must be adjacent. */
const MIN_ADJACENT_LENGTH_RATIO = 0.6;

/**
 * Returns the `rules` that are really shading: word processors shade a cell's padding separately, in strips as thin as
 * rules. A colour that other rules on the page also have is a border colour, even next to shading of that colour.
 */
export function findShadingStrips(rules: readonly Rule[], queryAreas: BoxIndex<PaintedArea>): Set<Rule> {
  const strips = new Set(rules.filter((rule) => isAdjacentToSameColour(rule, queryAreas)));
  if (strips.size === 0) return strips;
  const borderColours = new Set(rules.filter((rule) => !strips.has(rule)).map(({ colour }) => colour));
  return new Set([...strips].filter(({ colour }) => !borderColours.has(colour)));
}

function isAdjacentToSameColour(strip: Rule, queryAreas: BoxIndex<PaintedArea>): boolean {
  if (getBrightness(strip.colour) < MIN_SHADING_BRIGHTNESS) return false;
  const [getParallelOverlap, getPerpendicularOverlap, getStripLength] = strip.horizontal
    ? [getOverlapX, getOverlapY, getWidth]
    : [getOverlapY, getOverlapX, getHeight];
  // A white rule on shading often overlaps a white page background, which must not count as adjacent.
  const maxDepth = strip.colour === WHITE ? EDGE_TOLERANCE_PT : Infinity;
  const isAdjacent = (area: PaintedArea): boolean => {
    if (!area.opaque || area.colour !== strip.colour) return false;
    const depth = getPerpendicularOverlap(area, strip);
    return (
      depth > -EDGE_TOLERANCE_PT &&
      depth < maxDepth &&
      getParallelOverlap(area, strip) > MIN_ADJACENT_LENGTH_RATIO * getStripLength(strip)
    );
  };
  return queryAreas(expandBox(strip, EDGE_TOLERANCE_PT)).some(isAdjacent);
}
