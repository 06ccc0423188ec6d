import { getAdjacentPairs, groupAdjacent, groupBy, type NonEmptyArray } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import { type Box, contains, expandBox, getBoundingBox, getHeight, getWidth } from '../../../geometry/box.ts';
import { indexBoxes } from '../../../geometry/box-index.ts';
import { getBrightness } from '../../../geometry/brightness.ts';
import { compareByCentreY, compareByLeft, copyBox, getRightStrip } from '../../../geometry/neighbours.ts';
import { BRACKETED, isFormatHint } from '../../../text/prompts.ts';
import type { Input, TextInput } from '../elements.ts';
import { type FormPageIndex, findWords } from '../page-index.ts';
import type { Region } from '../regions.ts';
import { hasCheckboxSize, MIN_CHECKBOX_SIZE_EM, parseDrawnCheckbox } from './checkboxes.ts';

/** Handwriting is not legible on a darker background. */
const MIN_INPUT_BRIGHTNESS = 0.8;
/** A darker box next to a brighter one is part of the background. */
const MIN_TINT_BRIGHTNESS = 0.92;
const MIN_BOX_HEIGHT_EM = 0.9;
/** Maximum thickness of the border between two boxes. */
const BORDER_WIDTH_PT = 2;
/** A box at least this wide is still an input if a row number is printed in it. */
const MIN_NUMBERED_BOX_WIDTH_EM = 8;
const MAX_COMB_CELL_SIZE_EM = 2.9;
/** Maximum gap between two cells of a comb. */
const MAX_CELL_GAP_EM = 0.5;
/** Maximum gap between two groups of cells, such as day and month. */
const MAX_GROUP_GAP_EM = 1.7;

export const createTextInput = (box: Box, appearance: TextInput['appearance']): TextInput => ({
  ...copyBox(box),
  kind: 'input',
  appearance,
  words: [],
});

/** Finds the checkboxes, combs and text inputs that are regions. A box that contains a label is not one of them. */
export function findBoxedInputs(page: FormPageIndex): Input[] {
  const { em } = page;
  const boxes = page.regions.filter(
    (region) =>
      region.isRectangular &&
      Math.min(getWidth(region), getHeight(region)) >= MIN_CHECKBOX_SIZE_EM * em &&
      getBrightness(region.colour) >= MIN_INPUT_BRIGHTNESS,
  );
  const combs = groupCombCells(boxes, page);
  const combCells = new Set(combs.flat());
  const [queryBoxes, queryImages] = [indexBoxes(boxes), indexBoxes(page.layout.images)];
  const isContainer = (box: Region): boolean =>
    [...queryBoxes(box), ...queryImages(box)].some((other) => other !== box && contains(box, other, 1));
  const isBackground = ({ colour, ...box }: Region): boolean =>
    getBrightness(colour) < MIN_TINT_BRIGHTNESS &&
    queryBoxes(expandBox(box, BORDER_WIDTH_PT)).some((other) => getBrightness(other.colour) > getBrightness(colour));
  return [
    ...combs.map((cells) => {
      const cellCount = countMatches(cells, (cell) => !findWords(page, cell).some(({ text }) => /\p{Sc}/u.test(text)));
      return createComb(getBoundingBox(cells), cellCount, page);
    }),
    ...boxes
      .filter((box) => !combCells.has(box) && !isContainer(box) && !isBackground(box))
      .flatMap((box) => (hasCheckboxSize(box, em) ? parseDrawnCheckbox(box, page) : parseEmptyBox(box, page)) ?? []),
  ];
}

function groupCombCells(boxes: readonly Region[], page: FormPageIndex): NonEmptyArray<Region>[] {
  const { em } = page;
  const cells = boxes.filter(
    (box) =>
      getHeight(box) >= MIN_BOX_HEIGHT_EM * em &&
      Math.max(getWidth(box), getHeight(box)) <= MAX_COMB_CELL_SIZE_EM * em &&
      findWords(page, box).every((word) => word.text.length === 1 || !contains(box, word, 1)),
  );
  const isSameComb = (previous: Region, cell: Region): boolean =>
    cell.left - previous.right <= MAX_GROUP_GAP_EM * em &&
    !findWords(page, getRightStrip(previous, cell.left - previous.right)).some(({ text }) =>
      /[\p{L}\p{N}]/u.test(text),
    );
  return groupAdjacent(
    cells.sort(compareByCentreY),
    (_, cell, [first]) => compareByCentreY(cell, first) < BORDER_WIDTH_PT,
  )
    .flatMap((row) => groupAdjacent(row.sort(compareByLeft), isSameComb))
    .filter((row) => getAdjacentPairs(row).some(([a, b]) => b.left - a.right <= MAX_CELL_GAP_EM * em));
}

function parseEmptyBox(box: Region, page: FormPageIndex): TextInput | undefined {
  const isRowNumber = (text: string): boolean =>
    /^\d\d?\.?$/.test(text) && getWidth(box) > MIN_NUMBERED_BOX_WIDTH_EM * page.em;
  const isEmpty =
    Math.min(getHeight(box), getWidth(box)) >= MIN_BOX_HEIGHT_EM * page.em &&
    findWords(page, box).every(({ text }) => isFormatHint(text) || BRACKETED.test(text) || isRowNumber(text)) &&
    !page.queryShapes(box).some((shape) => contains(box, shape, -BORDER_WIDTH_PT));
  return isEmpty ? detectComb(createTextInput(box, 'box'), page) : undefined;
}

/** Returns `input` as a comb if short vertical rules divide it into cells for one character each. */
export function detectComb(input: TextInput, page: FormPageIndex): TextInput {
  const dividers = page.queryRules(expandBox(input, -MAX_CELL_GAP_EM * page.em, -1)).filter((rule) => !rule.horizontal);
  const cellCount = groupBy(dividers, (divider) => Math.round(divider.left)).size + 1;
  const isComb = cellCount > 2 && getWidth(input) / cellCount <= MAX_COMB_CELL_SIZE_EM * page.em;
  return isComb ? createComb(input, cellCount, page) : input;
}

const createComb = (box: Box, cellCount: number, page: FormPageIndex): TextInput => ({
  ...createTextInput(box, 'comb'),
  cellCount,
  words: findWords(page, box).filter(
    (word) =>
      word.text.length === 1 ||
      isFormatHint(word.text) ||
      getWidth(word) > (word.text.length - 1) * (getWidth(box) / cellCount),
  ),
});
