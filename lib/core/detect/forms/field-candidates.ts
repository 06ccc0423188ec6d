import { getAdjacentPairs, groupAdjacent, groupBy } from '../../collections/arrays.ts';
import { minBy } from '../../collections/statistics.ts';
import { type Box, containsCentre, getOverlapX, getWidth } from '../../geometry/box.ts';
import { isOnSameLine } from '../../geometry/neighbours.ts';
import { isYesOrNo } from '../../text/prompts.ts';
import type { Choice } from './choices.ts';
import type { Block, FieldCandidate, FormElement, Option, TextInput } from './elements.ts';
import type { Side } from './form-layout.ts';
import { createTextInput } from './inputs/boxes.ts';
import { assignLabels, type Link } from './labels.ts';
import { type LinkedLayout, sortInRows } from './options.ts';
import type { Role } from './roles.ts';

/** Added to the log odds of a link whose block is known to be a label. */
const LABEL_BONUS_LOG_ODDS = 4;
/** Maximum gap between an input without a label and the input above it that it continues. */
const MAX_ROW_GAP_EM = 4;
/** Wider inputs side by side are the columns of a matrix, and not the parts of one value. */
const MAX_PART_WIDTH_EM = 5;

/** Builds a field for each block whose role is `label`. */
export function buildFieldCandidates(
  page: LinkedLayout,
  choices: readonly Choice[],
  roles: ReadonlyMap<Block, Role>,
): FieldCandidate[] {
  const optionsByLabel = new Map<Block, Option[]>();
  for (const { question, options } of choices) {
    for (const { checkbox, text } of options) {
      if (question) optionsByLabel.getOrInsert(question, []).push({ checkbox, text });
      else if (text && roles.get(text) === 'label') optionsByLabel.getOrInsert(text, []).push({ checkbox });
    }
  }
  const getBenefit = ({ block, logOdds }: Link): number => {
    if (roles.get(block) === 'label' && !optionsByLabel.has(block)) return logOdds + LABEL_BONUS_LOG_ODDS;
    const isWriteIn = roles.get(block) === 'option' && !isYesOrNo(block.text);
    return roles.get(block) === 'label' || isWriteIn ? logOdds : 0;
  };
  const inputsByLabel = collectInputs(assignLabels(page.inputLinks, getBenefit), page);
  const linksByBlock = groupBy(page.inputLinks, (link) => link.block);
  return page.blocks.flatMap((label): FieldCandidate[] => {
    const [options = [], inputs] = [optionsByLabel.get(label), inputsByLabel.get(label)];
    if (options.length > 0) {
      const choice = { label, inputs: [], options, repeats: countOptionRows(options) };
      return [{ ...choice, inputs: inputs ?? [] }];
    }
    if (inputs) return [{ label, inputs, options, repeats: countRepeats(inputs, page) }];
    const sharedLink = minBy(linksByBlock.get(label) ?? [], (link) => -link.logOdds);
    return roles.get(label) === 'label'
      ? [{ label, inputs: [createImplicitInput(label, sharedLink, page)], options }]
      : [];
  });
}

/** Returns the inputs of each label in `links`: its own, and the unlabelled ones that continue it. */
function collectInputs(links: readonly Link[], page: LinkedLayout): Map<Block, TextInput[]> {
  const owners = new Map<FormElement | undefined, Link>(links.map((link) => [link.input, link]));
  const inputsByLabel = new Map<Block, TextInput[]>();
  for (const input of sortInRows(page.inputs.filter((element) => element.kind === 'input'))) {
    const left = page.findNearest(input, 'left');
    const upper = page
      .getNeighbours(input)
      .above.find(
        ({ element, gap }) => element.kind === 'input' && gap < MAX_ROW_GAP_EM && isSameColumn(element, input),
      );
    const [leftOwner, upperOwner] = [owners.get(left?.element), owners.get(upper?.element)];
    const continuesColumn =
      upperOwner?.side === 'above' && leftOwner?.side !== 'left' && leftOwner?.input !== left?.element;
    const isPlausible = input.appearance !== 'underline' || (upper?.element as TextInput)?.appearance === 'underline';
    const owner =
      owners.get(input) ??
      (continuesColumn ? upperOwner : undefined) ??
      leftOwner ??
      (isPlausible ? upperOwner : undefined);
    if (!owner) continue;
    owners.set(input, owner);
    inputsByLabel.getOrInsert(owner.block, []).push(input);
  }
  return inputsByLabel;
}

const isSameColumn = (a: Box, b: Box): boolean => 2 * getOverlapX(a, b) > Math.max(getWidth(a), getWidth(b));

/** Returns the number of times that the same options occur in `options`, if this is more than once. */
function countOptionRows(options: readonly Option[]): number | undefined {
  const rowCount = options.length / new Set(options.map(({ text }) => text?.text)).size;
  return rowCount > 1 && Number.isInteger(rowCount) && options.every(({ text }) => text) ? rowCount : undefined;
}

/** Stacked `inputs` are the rows of a grid if other inputs are next to them, and otherwise further lines. */
function countRepeats(inputs: readonly TextInput[], page: LinkedLayout): number | undefined {
  const rows = groupAdjacent(inputs, isOnSameLine);
  const hasInputBeside = (input: TextInput): boolean =>
    (['left', 'right'] as const).some((side) => {
      const element = page.findNearest(input, side)?.element;
      return element && element.kind !== 'block' && !inputs.includes(element as TextInput);
    });
  if (rows.length > 1) return rows.slice(1).every((row) => row.some(hasInputBeside)) ? rows.length : undefined;
  const areColumns = ([a, b]: [TextInput, TextInput]): boolean =>
    getWidth(a) > MAX_PART_WIDTH_EM * page.em &&
    Math.abs(getWidth(a) - getWidth(b)) < page.em &&
    a.appearance !== 'comb' &&
    !a.widget?.comb;
  return inputs.length > 1 && getAdjacentPairs(inputs).every(areColumns) ? inputs.length : undefined;
}

/** Returns the part of an input that `label` shares with other labels, or else the free space next to `label`. */
function createImplicitInput(label: Block, sharedLink: Link | undefined, page: LinkedLayout): TextInput {
  const { region } = label;
  const findLimit = (side: Side): Box | undefined => {
    const element = page.findNearest(label, side)?.element;
    return element && containsCentre(region, element) ? element : undefined;
  };
  const right = findLimit('right')?.left ?? Math.min(region.right, page.layout.width);
  if (sharedLink?.side === 'below' && !region.isRectangular) {
    const { input } = sharedLink;
    return createTextInput({ ...input, left: label.left, right: Math.min(right, input.right) }, 'implicit');
  }
  if (!region.isRectangular) return createTextInput({ ...(label.lines.at(-1) as Box), right }, 'implicit');
  const [top, bottom] = [findLimit('above') ? label.top : region.top, findLimit('below')?.top ?? region.bottom];
  return createTextInput({ left: label.left, top, right, bottom }, 'implicit');
}
