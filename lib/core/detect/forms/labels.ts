import { getRatio } from '../../collections/statistics.ts';
import { containsCentre, getCentreX, getCentreY, getHeight, getOverlapX, getWidth } from '../../geometry/box.ts';
import { getBrightness } from '../../geometry/brightness.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { BRACKETED, COLON_END, isPrompt } from '../../text/prompts.ts';
import { solveAssignment } from './assignment.ts';
import { getGapTo, type MeasuredLayout } from './block-features.ts';
import type { Block, FormElement, Input } from './elements.ts';
import { isMinor, SIDES, type Side } from './form-layout.ts';
import { FAR } from './measurements.ts';
import { hasRuleBetween } from './page-index.ts';
import checkboxTrees from './weights/checkbox-label.json' with { type: 'json' };
import inputTrees from './weights/input-label.json' with { type: 'json' };

/** A block that may be the label of an input. */
export interface LabelCandidate {
  readonly input: Input;
  readonly block: Block;
  /** The position of `block` relative to `input`. */
  readonly side: Side;
  readonly gap: number;
  /** The number of elements between the two. */
  readonly obstacleCount: number;
  /** The fraction of the page's inputs of this kind that have a text close by on `side`. */
  readonly sideRatio: number;
  readonly page: MeasuredLayout;
}

export interface Link extends LabelCandidate {
  /** Relative to the input having no label. */
  readonly logOdds: number;
}

const MAX_OBSTACLE_COUNT: Readonly<Record<Side, number>> = { left: 2, right: 0, above: 2, below: 1, inside: Infinity };
/** A text within this gap of an input counts for `sideRatio`. */
const NEAR_GAP_EM = 1;
/** A larger gap counts as much as a missing text. */
const MAX_ROW_GAP_EM = 6;

export const INPUT_LABEL_MODEL: TreeModel<LabelCandidate> = { measure: measureLabel, trees: inputTrees };
export const CHECKBOX_LABEL_MODEL: TreeModel<LabelCandidate> = { measure: measureLabel, trees: checkboxTrees };

export function listLabelCandidates(page: MeasuredLayout, kind: Input['kind']): LabelCandidate[] {
  const inputs = page.inputs.filter((input) => input.kind === kind);
  const candidates: LabelCandidate[] = [];
  for (const side of SIDES) {
    const sideRatio = getRatio(inputs, (input) => getGapTo('block', page.findNearest(input, side)) < NEAR_GAP_EM);
    for (const input of inputs) {
      const passed: Block[] = [];
      let inputCount = 0;
      for (const { element: block, gap } of page.getNeighbours(input)[side]) {
        if (block.kind !== 'block') {
          inputCount += +(side !== 'inside');
          continue;
        }
        // Texts side by side above or below the input do not hide each other.
        const isHorizontal = side === 'left' || side === 'right';
        const obstacleCount =
          inputCount + passed.filter((other) => isHorizontal || getOverlapX(other, block) > 0).length;
        if (obstacleCount > MAX_OBSTACLE_COUNT[side] || (kind === 'input' && block.isMinor)) continue;
        candidates.push({ input, block, side, gap, obstacleCount, sideRatio, page });
        if (!isMinor(block) && !BRACKETED.test(block.text)) passed.push(block);
      }
    }
  }
  return candidates;
}

/** Scores the possible labels of each input of `kind`. */
export function scoreLabels(page: MeasuredLayout, kind: Input['kind']): Link[] {
  const model = kind === 'checkbox' ? CHECKBOX_LABEL_MODEL : INPUT_LABEL_MODEL;
  return listLabelCandidates(page, kind).map((candidate) => ({
    ...candidate,
    logOdds: evaluateTrees(model, candidate),
  }));
}

/** Selects the `links` with the greatest total benefit in which no input and no block occurs twice. */
export function assignLabels<T extends LabelCandidate>(links: readonly T[], getBenefit: (link: T) => number): T[] {
  const candidates = new Map<Input, { item: Block; benefit: number }[]>();
  for (const link of links)
    candidates.getOrInsert(link.input, []).push({ item: link.block, benefit: getBenefit(link) });
  const labels = solveAssignment(candidates);
  return links.filter((link) => labels.get(link.input) === link.block);
}

const OPPOSITE_SIDES: Readonly<Record<Side, Side>> = {
  left: 'right',
  right: 'left',
  above: 'below',
  below: 'above',
  inside: 'inside',
};

function measureLabel({ input, block, side, gap, obstacleCount, sideRatio, page }: LabelCandidate): Measurements {
  const { em } = page;
  const [left, right, above, below] = SIDES.map((other) => page.findNearest(input, other));
  const appearance = input.kind === 'input' ? input.appearance : undefined;
  const getGapOn = (expectedSide: Side): number => (side === expectedSide ? gap : FAR);
  const leftOffset = Math.min(Math.abs(block.left - input.left), Math.abs(block.lines[0].textLeft - input.left)) / em;
  const otherInputGaps = SIDES.map((other) => page.findNearest(block, other)).map((neighbour) =>
    neighbour?.element.kind === input.kind && neighbour.element !== input ? neighbour.gap : FAR,
  );
  const region = page.findRegion(input);
  return {
    ...page.blockFeatures.get(block),
    gap,
    gapLeft: getGapOn('left'),
    gapRight: getGapOn('right'),
    gapAbove: getGapOn('above'),
    gapBelow: getGapOn('below'),
    isInside: side === 'inside',
    obstacleCount,
    sideRatio,
    isMutuallyNearest: page.findNearest(block, OPPOSITE_SIDES[side])?.element === input,
    otherInputGap: Math.min(...otherInputGaps) - gap,
    leftOffset,
    alignmentOffset: Math.min(leftOffset, Math.abs(getCentreX(block) - getCentreX(input)) / em),
    overhang: (input.left - block.left) / em,
    overlapRatio: getOverlapX(block, input) / getWidth(block),
    centreOffsetY: Math.abs(getCentreY(block) - getCentreY(input)) / em,
    topOffset: (block.top - input.top) / em,
    isInSameCell: block.region.isRectangular && containsCentre(block.region, input),
    isOnSameBackground: containsCentre(block.region, input),
    hasRuleBetween: side === 'above' && hasRuleBetween(page, block, { ...input, bottom: input.top - em / 2 }),
    isMatrixCell:
      side === 'above' &&
      left?.element.kind === 'input' &&
      below?.element.kind === 'input' &&
      [input, below.element].every((cell) =>
        page.getNeighbours(cell).left.some(({ element }) => element.kind === 'block' && !element.isMinor),
      ),
    isWidget: !!input.widget,
    isBox: appearance === 'box' || appearance === 'comb',
    isUnderline: appearance === 'underline',
    isPrintedAmongWidgets: !input.widget && page.layout.widgets.length > 0,
    inputWidth: getWidth(input) / em,
    inputHeight: getHeight(input) / em,
    inputBrightness: getBrightness(region.colour),
    inputTextLeft: getGapTo('block', left),
    inputTextRight: getGapTo('block', right),
    inputTextAbove: getGapTo('block', above),
    inputTextBelow: getGapTo('block', below),
    inputFollowsColon: left?.element.kind === 'block' && COLON_END.test(left.element.text),
    previousInputGap: getGapTo(input.kind, left),
    nextInputGap: getGapTo(input.kind, right),
    upperInputGap: getGapTo(input.kind, above),
    lowerInputGap: getGapTo(input.kind, below),
    oppositeTextGap: getGapTo('block', page.findNearest(input, OPPOSITE_SIDES[side])),
    farSideInputGap: getGapTo(input.kind, page.findNearest(block, side)),
    pointsAway: COLON_END.test(block.text) && (side === 'below' || side === 'right'),
    rowPreference:
      side === 'left' || side === 'right'
        ? measureRowGap(input, OPPOSITE_SIDES[side], page) - measureRowGap(input, side, page)
        : 0,
  };
}

/** Returns the mean gap to the text on `side` of the inputs in the row of `input`, which all have their labels on one side. */
function measureRowGap(input: Input, side: Side, page: MeasuredLayout): number {
  const { left, right } = page.getNeighbours(input);
  const row = [input, ...[...left, ...right].map(({ element }) => element).filter(({ kind }) => kind === input.kind)];
  const getGap = (element: FormElement): number => {
    const [neighbour] = page.getNeighbours(element)[side];
    const isQuestion =
      input.kind === 'checkbox' && neighbour?.element.kind === 'block' && isPrompt(neighbour.element.text);
    return Math.min(MAX_ROW_GAP_EM, isQuestion ? FAR : getGapTo('block', neighbour));
  };
  return row.reduce((sum, element) => sum + getGap(element), 0) / row.length;
}
