import { getAdjacentPairs, groupAdjacent, groupBy } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import {
  type Box,
  contains,
  containsCentre,
  expandBox,
  getBoundingBox,
  getCentreX,
  getCentreY,
  getHeight,
  getOverlapY,
  getWidth,
  intersects,
} from '../../../geometry/box.ts';
import { getBrightness } from '../../../geometry/brightness.ts';
import type { Phrase } from '../../../model/layout.ts';
import type { Fill } from '../../../model/page-content.ts';
import { FILL_GAP_TOLERANCE_PT } from '../borders.ts';
import type { PageIndex } from '../page-index.ts';

/** Relative tolerance for the value difference between consecutive ticks of an axis. */
const TICK_VALUE_TOLERANCE_RATIO = 0.01;
/** Relative tolerance for the distance between consecutive ticks of an axis. */
const TICK_PITCH_TOLERANCE_RATIO = 0.1;

/** A brighter fill is the background of the plot. */
const MAX_BAR_BRIGHTNESS = 0.98;

/** Minimum number of distinct lengths per bar. Shaded cells have fewer distinct lengths. */
const MIN_DISTINCT_LENGTH_RATIO = 0.6;

/** A smaller shape is an icon. */
const MAX_ICON_SIZE_EM = 1.5;
/** A shorter filled shape behind text is a badge. */
const MAX_BADGE_HEIGHT_EM = 3;

/** A shape that exceeds this fraction of an area's width and height is its frame. */
const MIN_FRAME_SIZE_RATIO = 0.8;

/** Maximum horizontal distance from an axis scale to the side of its chart. */
const MAX_AXIS_DISTANCE_X_EM = 5;
/** Maximum vertical distance from an axis scale to the labels below the chart. */
const MAX_AXIS_DISTANCE_Y_EM = 3;

/** Fewer ticks show no pattern. */
const MIN_TICK_COUNT = 4;
/** Fewer bars show no pattern. */
const MIN_BAR_COUNT = 3;

const TICK_LABEL_PATTERN = /^[-−–]?[$€£]?\d[\d,. ]*%?$/;

/**
 * Returns the boxes of chart axis scales in `area`: stacked numbers that decrease in uniform steps at uniform
 * distances.
 */
export function findAxisScales({ queryPhrases }: PageIndex, area: Box): Box[] {
  const tickLabels = queryPhrases(area)
    .filter((phrase) => containsCentre(area, phrase) && TICK_LABEL_PATTERN.test(phrase.text))
    .sort((a, b) => a.left - b.left);
  const stacks = groupAdjacent(tickLabels, (_, tickLabel, [first]) => tickLabel.left < first.right);
  const parseTickValue = ({ text }: Phrase): number =>
    Number(
      text
        .replace(/[−–]/, '-')
        .replace(/[, ]/g, '')
        .replace(/[^\d.-]/g, ''),
    );
  return stacks.flatMap((stack) => {
    const steps = getAdjacentPairs(stack.sort((a, b) => a.top - b.top)).map(([a, b]) => ({
      a,
      b,
      decrement: parseTickValue(a) - parseTickValue(b),
      pitch: b.top - a.top,
    }));
    return groupAdjacent(
      steps,
      (previous, next) =>
        Math.abs(previous.decrement - next.decrement) < TICK_VALUE_TOLERANCE_RATIO * previous.decrement &&
        Math.abs(previous.pitch - next.pitch) < TICK_PITCH_TOLERANCE_RATIO * previous.pitch + 0.5,
    )
      .filter(
        (uniformSteps) => uniformSteps.length >= MIN_TICK_COUNT - 1 && !/^(?:19|20)\d\d$/.test(uniformSteps[0].b.text),
      )
      .map((uniformSteps) => getBoundingBox(uniformSteps.flatMap(({ a, b }) => [a, b])));
  });
}

/** Returns true if `area` contains fills of equal thickness that extend from a common base to different lengths. */
export function hasBars({ queryFills }: PageIndex, area: Box): boolean {
  const visibleFills = queryFills(area).filter(
    (fill) => containsCentre(area, fill) && getBrightness(fill.colour) < MAX_BAR_BRIGHTNESS,
  );
  if (visibleFills.length < MIN_BAR_COUNT) return false;
  const hasVaryingLengths = (
    getBase: (fill: Fill) => number,
    getThickness: (box: Box) => number,
    getLength: (box: Box) => number,
  ): boolean =>
    [
      ...groupBy(visibleFills, (fill) => `${Math.round(getBase(fill))} ${Math.round(getThickness(fill) / 2)}`).values(),
    ].some((group) => {
      const bars = group.filter(
        (bar) =>
          !visibleFills.some(
            (other) =>
              other !== bar &&
              other.colour === bar.colour &&
              intersects(expandBox(other, FILL_GAP_TOLERANCE_PT), bar) &&
              !(Math.abs(getBase(other) - getBase(bar)) < 1),
          ),
      );
      return (
        new Set(bars.map((bar) => Math.round(getLength(bar) / 2))).size >=
        Math.max(MIN_BAR_COUNT, MIN_DISTINCT_LENGTH_RATIO * bars.length)
      );
    });
  return (
    hasVaryingLengths((fill) => fill.bottom, getWidth, getHeight) ||
    hasVaryingLengths((fill) => fill.left, getHeight, getWidth)
  );
}

/**
 * Returns the curves and diagonal lines in `area`, except icons, badges, rounded frames and the diagonal of a corner
 * cell.
 */
export function findCurves({ queryShapes, queryPhrases, em }: PageIndex, area: Box): Box[] {
  return queryShapes(area).filter((shape) => {
    if (!containsCentre(area, shape) || Math.max(getWidth(shape), getHeight(shape)) < MAX_ICON_SIZE_EM * em)
      return false;
    const isInCorner = shape.left < area.left + em && shape.top < area.top + em;
    const isFrame =
      getWidth(shape) > MIN_FRAME_SIZE_RATIO * getWidth(area) &&
      (shape.filled || getHeight(shape) > MIN_FRAME_SIZE_RATIO * getHeight(area));
    const isBadge =
      shape.filled &&
      getHeight(shape) < MAX_BADGE_HEIGHT_EM * em &&
      queryPhrases(shape).some((phrase) => contains(shape, phrase, 1));
    return !isInCorner && !isFrame && !isBadge;
  });
}

/** Returns true if `scale` is the vertical axis of the content of `area`. */
export function isVerticalAxis(scale: Box, area: Box, em: number): boolean {
  const isBeside =
    Math.abs(getCentreX(scale) - area.left) < MAX_AXIS_DISTANCE_X_EM * em ||
    Math.abs(getCentreX(scale) - area.right) < MAX_AXIS_DISTANCE_X_EM * em;
  return (
    isBeside &&
    (getOverlapY(scale, area) > 0 || Math.abs(getCentreY(area) - scale.bottom) < MAX_AXIS_DISTANCE_Y_EM * em)
  );
}

/** The shapes of one diagram are no farther apart than this. */
const SHAPE_SEARCH_DISTANCE_EM = 4;

/** Returns the number of arrows, curves and diagonal lines in and around `area`. */
export function countNearbyShapes({ queryShapes, em }: PageIndex, area: Box): number {
  return countMatches(
    queryShapes(expandBox(area, SHAPE_SEARCH_DISTANCE_EM * em)),
    (shape) => !contains(shape, area, em),
  );
}
