import { countMatches, minBy } from '../collections/statistics.ts';
import type { FormElement } from '../detect/forms/elements.ts';
import { type FormLayout, isMinor } from '../detect/forms/form-layout.ts';
import { type Box, getCentreY, getHeight } from '../geometry/box.ts';
import { countWords } from '../text/patterns.ts';

/** Two fields side by side are shorter, and are not columns. */
export const MIN_COLUMN_HEIGHT_EM = 20;
/** Maximum distance of a gutter from the centre, as a fraction of the page width. */
const MAX_CENTRE_OFFSET_RATIO = 0.1;
/** Maximum indent of a question in the right column. */
const MAX_INDENT_EM = 4;
/** Minimum number of questions in the right column, and of words in an unnumbered question. */
const MIN_QUESTION_COUNT = 3;

/** Returns the gutters that divide `page` into two columns, each with its own labels and inputs. */
export function findGutters({ inputs, blocks, layout: { width }, em }: FormLayout): Box[] {
  const elements = [...inputs, ...blocks].filter((element) => !isMinor(element)).sort((a, b) => a.top - b.top);
  const centralBlocks = blocks.filter((block) => Math.abs(block.left - width / 2) < MAX_CENTRE_OFFSET_RATIO * width);
  const candidates = [...new Set(centralBlocks.map((block) => Math.round(block.left - em / 3)))].map((x) =>
    findFreeIntervals(elements, x).filter((gutter) => separatesColumns(gutter, elements, em)),
  );
  return minBy(candidates, (gutters) => -gutters.reduce((sum, gutter) => sum + getHeight(gutter), 0)) ?? [];
}

/** Returns the intervals of the vertical line at `x` that none of `sortedBoxes` crosses. */
function findFreeIntervals(sortedBoxes: readonly Box[], x: number): Box[] {
  const intervals: Box[] = [];
  let top = 0;
  for (const box of sortedBoxes.filter(({ left, right }) => left < x && right > x)) {
    intervals.push({ left: x, right: x, top, bottom: box.top });
    top = Math.max(top, box.bottom);
  }
  return [...intervals, { left: x, right: x, top, bottom: Math.max(top, sortedBoxes.at(-1)?.bottom ?? 0) }];
}

function separatesColumns(gutter: Box, elements: readonly FormElement[], em: number): boolean {
  if (getHeight(gutter) < MIN_COLUMN_HEIGHT_EM * em) return false;
  const beside = elements.filter((element) => getCentreY(element) > gutter.top && getCentreY(element) < gutter.bottom);
  const inputs = beside.filter((element) => element.kind !== 'block');
  const isQuestion = (element: FormElement): boolean =>
    element.kind === 'block' &&
    element.left >= gutter.left &&
    element.left < gutter.left + MAX_INDENT_EM * em &&
    (!!element.number || countWords(element.text) > MIN_QUESTION_COUNT);
  const leftCount = countMatches(inputs, (input) => input.left < gutter.left);
  return Math.min(leftCount, inputs.length - leftCount) > 1 && countMatches(beside, isQuestion) >= MIN_QUESTION_COUNT;
}
