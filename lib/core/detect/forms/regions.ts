import { findPartitionPoint, getAdjacentPairs } from '../../collections/arrays.ts';
import { type Box, expandBox, getArea, getCentreX, getCentreY, getHeight, getWidth } from '../../geometry/box.ts';
import { findRulesInRange, getRuleEnd, getRulePosition, getRuleStart } from '../../geometry/rules.ts';
import type { Layout } from '../../model/layout.ts';
import { type Colour, type Fill, type Rule, WHITE } from '../../model/page-content.ts';

/** A connected area of one colour, which rules or other colours enclose. */
export interface Region extends Fill {
  /** True if the region is a rectangle, apart from a comb's dividers and small boxes inside it. */
  readonly isRectangular: boolean;
}

export interface Regions {
  readonly regions: readonly Region[];
  /** Returns the region at the centre of `box`. */
  findRegion(box: Box): Region;
}

const BLACK: Colour = 0;

/** Maximum gap between two rules that meet. */
const JOINT_TOLERANCE_PT = 1.2;
/** Resolution of the raster. */
const STEP_PT = 0.84;
/** A page that needs more steps on one side gets a coarser raster. */
const MAX_STEP_COUNT = 3000;
/** Fraction of its bounding box that a rectangular region covers at least. */
const MIN_COVERED_RATIO = 0.8;
/** A narrower curved shape is a radio button or part of a logo, and not a rounded box. */
const MIN_ROUNDED_WIDTH_EM = 3;
/** Minimum length of the horizontal rules of a grid that omits its outer borders. */
const MIN_OPEN_GRID_WIDTH_EM = 12;

/**
 * Rasterizes the graphics of `layout` and labels the connected components. This finds a box whether it is drawn as four
 * rules, as a white fill on grey, or as a gap between fills. The raster has a line only where a graphic has an edge.
 */
export function detectRegions(layout: Layout): Regions {
  const { width, height } = layout;
  const step = Math.max(STEP_PT, width / MAX_STEP_COUNT, height / MAX_STEP_COUNT);
  const toSteps = (position: number, limit: number): number => Math.max(0, Math.min(limit, position)) / step;
  const snap = (position: number, limit: number): number => Math.round(toSteps(position, limit));
  const fills = [...layout.fills, ...listBorders(layout)].map((fill) => {
    const [left, top] = [snap(fill.left, width), snap(fill.top, height)];
    const right = Math.max(left + 1, snap(fill.right, width));
    return { left, top, right, bottom: Math.max(top + 1, snap(fill.bottom, height)), colour: fill.colour };
  });
  const listEdges = (start: keyof Box, end: keyof Box, limit: number): number[] => {
    const edges = new Set([-1, snap(limit, limit) + 2]);
    for (const fill of fills) edges.add(fill[start]).add(fill[end]);
    return [...edges].sort((a, b) => a - b);
  };
  const [xs, ys] = [listEdges('left', 'right', width), listEdges('top', 'bottom', height)];
  const columnCount = xs.length - 1;
  const colours = new Int32Array(columnCount * (ys.length - 1)).fill(WHITE);
  for (const fill of fills) {
    const [start, end, endRow] = [findTrack(xs, fill.left), findTrack(xs, fill.right), findTrack(ys, fill.bottom)];
    for (let row = findTrack(ys, fill.top); row < endRow; row++) {
      colours.fill(fill.colour, row * columnCount + start, row * columnCount + end);
    }
  }
  const toPoints = (edges: number[]): number[] => edges.map((edge) => edge * step);
  const { regions, regionIndexes } = labelComponents(colours, toPoints(xs), toPoints(ys));
  return {
    regions,
    findRegion(box) {
      const column = findTrack(xs, toSteps(getCentreX(box), width));
      const row = findTrack(ys, toSteps(getCentreY(box), height));
      return regions[regionIndexes[row * columnCount + column] as number] as Region;
    },
  };
}

const findTrack = (edges: readonly number[], position: number): number =>
  findPartitionPoint(edges, (edge) => edge > position) - 1;

/** Flood-fills the raster `colours`, whose cells have the edges `xs` and `ys`, one horizontal run at a time. */
function labelComponents(
  colours: Int32Array,
  xs: readonly number[],
  ys: readonly number[],
): { regions: Region[]; regionIndexes: Int32Array } {
  const columnCount = xs.length - 1;
  const regionIndexes = new Int32Array(colours.length).fill(-1);
  const regions: Region[] = [];
  for (let seed = regionIndexes.indexOf(-1); seed >= 0; seed = regionIndexes.indexOf(-1, seed)) {
    const colour = colours[seed] as Colour;
    const isPending = (cell: number): boolean => regionIndexes[cell] === -1 && colours[cell] === colour;
    let [left, top, right, bottom, area] = [Infinity, Infinity, -Infinity, -Infinity, 0];
    const stack = [seed];
    for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
      if (!isPending(cell)) continue;
      const row = Math.floor(cell / columnCount);
      const rowStart = row * columnCount;
      let [start, end] = [cell, cell + 1];
      while (start > rowStart && isPending(start - 1)) start--;
      while (end < rowStart + columnCount && isPending(end)) end++;
      regionIndexes.fill(regions.length, start, end);
      for (const offset of [-columnCount, columnCount]) {
        for (let i = start; i < end; i++) {
          if (isPending(i + offset) && (i === start || !isPending(i + offset - 1))) stack.push(i + offset);
        }
      }
      const [x0, x1] = [xs[start - rowStart] as number, xs[end - rowStart] as number];
      const [y0, y1] = [ys[row] as number, ys[row + 1] as number];
      [left, top, right, bottom] = [Math.min(left, x0), Math.min(top, y0), Math.max(right, x1), Math.max(bottom, y1)];
      area += (x1 - x0) * (y1 - y0);
    }
    const isRectangular = seed > 0 && area >= MIN_COVERED_RATIO * getArea({ left, top, right, bottom });
    regions.push({ left, top, right, bottom, colour, isRectangular });
  }
  return { regions, regionIndexes };
}

function listBorders({ rules, shapes, em }: Layout): Fill[] {
  const roundedBoxes = shapes.filter(
    (shape) => shape.curved && getWidth(shape) > MIN_ROUNDED_WIDTH_EM * em && getHeight(shape) > em,
  );
  return [
    ...inferOpenBorders(rules, em),
    ...roundedBoxes.flatMap(({ left, top, right, bottom }) => [
      { left, top, right, bottom: top + 1, colour: BLACK },
      { left, top: bottom - 1, right, bottom, colour: BLACK },
      { left, top, right: left + 1, bottom, colour: BLACK },
      { left: right - 1, top, right, bottom, colour: BLACK },
    ]),
    ...rules.map((rule) => ({
      ...expandBox(rule, rule.horizontal ? JOINT_TOLERANCE_PT : 0, rule.horizontal ? 0 : JOINT_TOLERANCE_PT),
      colour: rule.colour,
    })),
  ];
}

/** Returns the borders that a grid omits: between the aligned ends of two rules that a vertical rule connects. */
function inferOpenBorders(rules: readonly Rule[], em: number): Fill[] {
  const horizontalRules = rules.filter((rule) => rule.horizontal && getWidth(rule) > MIN_OPEN_GRID_WIDTH_EM * em);
  const connections = new Map<Rule, Set<Rule>>();
  for (const verticalRule of rules.filter((rule) => !rule.horizontal)) {
    const x = getRulePosition(verticalRule);
    const { top, bottom } = expandBox(verticalRule, JOINT_TOLERANCE_PT);
    const crossedRules = findRulesInRange(horizontalRules, top, bottom).filter(
      (rule) => rule.left - JOINT_TOLERANCE_PT < x && x < rule.right + JOINT_TOLERANCE_PT,
    );
    for (const [upper, lower] of getAdjacentPairs(crossedRules)) connections.getOrInsert(upper, new Set()).add(lower);
  }
  return [...connections].flatMap(([upper, lowerRules]) =>
    [...lowerRules].flatMap((lower) =>
      [getRuleStart, getRuleEnd]
        .filter((getX) => Math.abs(getX(upper) - getX(lower)) < JOINT_TOLERANCE_PT)
        .map((getX) => ({ ...upper, left: getX(upper), right: getX(upper), bottom: lower.bottom })),
    ),
  );
}
