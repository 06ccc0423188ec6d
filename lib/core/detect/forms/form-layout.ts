import { minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getCentreY, getOverlapX, getWidth } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { isOnSameLine } from '../../geometry/neighbours.ts';
import { buildBlocks } from './blocks.ts';
import type { Block, FormElement, Segment } from './elements.ts';
import type { PageWithInputs } from './segments.ts';

export const SIDES = ['left', 'right', 'above', 'below', 'inside'] as const;
export type Side = (typeof SIDES)[number];

export interface Neighbour {
  readonly element: FormElement;
  readonly side: Side;
  /** In ems. */
  readonly gap: number;
}

/** The elements around one element, nearest first. Those `inside` overlap it. */
export type Neighbours = Readonly<Record<Side, readonly Neighbour[]>>;

/** A form page as inputs and blocks of text. */
export interface FormLayout extends PageWithInputs {
  readonly blocks: readonly Block[];
  readonly queryElements: BoxIndex<FormElement>;
  getNeighbours(element: Box): Neighbours;
  /** Returns the nearest element on `side` of `element` that is not a minor block. */
  findNearest(element: Box, side: Side): Neighbour | undefined;
}

const HORIZONTAL_SEARCH_DISTANCE_EM = 60;
const VERTICAL_SEARCH_DISTANCE_EM = 8;
/** Number of neighbours that are retained on each side. */
const MAX_NEIGHBOUR_COUNT = 8;

export const isMinor = (element: FormElement): boolean => element.kind === 'block' && element.isMinor;

export function buildFormLayout(segments: readonly Segment[], page: PageWithInputs): FormLayout {
  const blocks = buildBlocks(segments, page);
  const queryElements = indexBoxes<FormElement>([...page.inputs, ...blocks]);
  const cache = new Map<Box, Neighbours>();
  const computeNeighbours = (origin: Box): Neighbours => findNeighbours(origin, queryElements, page.em);
  const getNeighbours = (origin: Box): Neighbours => cache.getOrInsertComputed(origin, computeNeighbours);
  return {
    ...page,
    blocks,
    queryElements,
    getNeighbours,
    findNearest: (origin, side) => getNeighbours(origin)[side].find(({ element }) => !isMinor(element)),
  };
}

function findNeighbours(origin: Box, queryElements: BoxIndex<FormElement>, em: number): Neighbours {
  const neighbours: Record<Side, Neighbour[]> = { left: [], right: [], above: [], below: [], inside: [] };
  const addNeighbour = (element: FormElement, side: Side, distance: number): void => {
    const [list, gap] = [neighbours[side], distance / em];
    let index = list.length;
    while (index > 0 && (list[index - 1] as Neighbour).gap > gap) index--;
    if (index >= MAX_NEIGHBOUR_COUNT) return;
    list.splice(index, 0, { element, side, gap });
    if (list.length > MAX_NEIGHBOUR_COUNT) list.pop();
  };
  for (const element of queryElements(expandBox(origin, HORIZONTAL_SEARCH_DISTANCE_EM * em, 0))) {
    if (element === origin || !isOnSameLine(origin, element)) continue;
    const [from, to] = [findNearestLine(origin, element), findNearestLine(element, origin)];
    const overlap = getOverlapX(from, to);
    if (2 * overlap > Math.min(getWidth(from), getWidth(to))) addNeighbour(element, 'inside', 0);
    else addNeighbour(element, to.left < from.left ? 'left' : 'right', -overlap);
  }
  for (const element of queryElements(expandBox(origin, em / 2, VERTICAL_SEARCH_DISTANCE_EM * em))) {
    if (isOnSameLine(origin, element)) continue;
    if (element.top < origin.top) addNeighbour(element, 'above', origin.top - element.bottom);
    else addNeighbour(element, 'below', element.top - origin.bottom);
  }
  return neighbours;
}

/** Returns the line of the block `element` at the height of `target`. Any other box is its own line. */
export function findNearestLine(element: Box | Block, target: Box): Box {
  if (!('lines' in element) || element.lines.length === 1) return element;
  return minBy(element.lines, (line) => Math.abs(getCentreY(line) - getCentreY(target))) ?? element;
}
