import { getMedian } from '../../../core/collections/statistics.ts';
import { type Box, getBoundingBox, getCentreY, getHeight, getWidth } from '../../../core/geometry/box.ts';
import type { Component } from './components.ts';
import { transposeBox } from './grey-image.ts';
import type { RuleBoxes } from './rules.ts';

export interface DottedLines extends RuleBoxes {
  /** Rows of periods, each as its dots. */
  readonly leaders: readonly (readonly Box[])[];
  /** The components that belong to no dotted line. */
  readonly remainder: readonly Component[];
}

/** Bounds on a chain of dots or dashes, in units of the height of the page's capitals. */
interface ChainLimits {
  readonly maxThickness: number;
  readonly maxGap: number;
  readonly minLength: number;
}

const HORIZONTAL_LIMITS: ChainLimits = { maxThickness: 0.27, maxGap: 0.75, minLength: 1.8 };
/** The stems of letters in successive lines are further apart than `maxGap`. */
const VERTICAL_LIMITS: ChainLimits = { maxThickness: 0.14, maxGap: 0.3, minLength: 3.5 };
const MIN_PIECE_COUNT = 5;
const MAX_OFFSET_PX = 2;
/** The periods of a leader have at least this pitch. A dotted rule is denser. */
const MIN_LEADER_PITCH = 0.28;

/** Finds leaders, dotted and dashed rules, and hairlines that the scan has broken into pieces. */
export function extractDottedLines(components: readonly Component[], textHeight: number): DottedLines {
  const rows = findChains(components, (box) => box, HORIZONTAL_LIMITS, textHeight);
  const columns = findChains(components, transposeBox, VERTICAL_LIMITS, textHeight);
  const isLeader = (chain: Component[]): boolean =>
    getMedian(chain.map((dot) => getWidth(dot) / getHeight(dot))) < 1.6 &&
    getWidth(getBoundingBox(chain)) / chain.length >= MIN_LEADER_PITCH * textHeight;
  const pieces = new Set([...rows, ...columns].flat());
  return {
    horizontal: rows.filter((chain) => !isLeader(chain)).map(getBoundingBox),
    vertical: columns.map(getBoundingBox),
    leaders: rows.filter(isLeader),
    remainder: components.filter((component) => !pieces.has(component)),
  };
}

/** `orient` maps a box to coordinates in which the chains are horizontal. */
function findChains(
  components: readonly Component[],
  orient: (box: Box) => Box,
  { maxThickness, maxGap, minLength }: ChainLimits,
  textHeight: number,
): Component[][] {
  const pieces = components
    .filter((component) => getHeight(orient(component)) <= maxThickness * textHeight)
    .sort((a, b) => orient(a).left - orient(b).left);
  const chains: Component[][] = [];
  const openChainsByRow = new Map<number, Component[]>();
  for (const piece of pieces) {
    const box = orient(piece);
    const row = Math.round(getCentreY(box));
    let chain: Component[] | undefined;
    for (let y = row - MAX_OFFSET_PX; y <= row + MAX_OFFSET_PX && !chain; y++) {
      const candidate = openChainsByRow.get(y);
      if (!candidate || box.left - orient(candidate.at(-1)!).right > maxGap * textHeight) continue;
      chain = candidate;
      openChainsByRow.delete(y);
    }
    chain ??= [];
    if (chain.push(piece) === 1) chains.push(chain);
    openChainsByRow.set(row, chain);
  }
  return chains.filter(
    (chain) => chain.length >= MIN_PIECE_COUNT && getWidth(orient(getBoundingBox(chain))) >= minLength * textHeight,
  );
}
