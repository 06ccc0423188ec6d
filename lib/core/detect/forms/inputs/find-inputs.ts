import { minBy } from '../../../collections/statistics.ts';
import {
  type Box,
  containsCentre,
  expandBox,
  getArea,
  getHeight,
  getOverlapX,
  getOverlapY,
  getWidth,
  intersects,
} from '../../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../../geometry/box-index.ts';
import { getRightStrip, isOnSameLine } from '../../../geometry/neighbours.ts';
import type { Widget } from '../../../model/page-content.ts';
import { buildKeywordRegex, CHECK_INSTRUCTION, isYesOrNo } from '../../../text/prompts.ts';
import type { Input } from '../elements.ts';
import { type FormPageIndex, findWords } from '../page-index.ts';
import { createTextInput, findBoxedInputs } from './boxes.ts';
import { createCheckbox, findRepeatedSquares, findRoundCheckboxes, findTypedCheckboxes } from './checkboxes.ts';
import { findLeaderInputs, findUnderlineInputs } from './lines.ts';

/** In descending order of reliability. */
const DETECTORS = [
  findTypedCheckboxes,
  findBoxedInputs,
  findLeaderInputs,
  findRoundCheckboxes,
  findRepeatedSquares,
  findUnderlineInputs,
];

/** Two inputs are the same if they share this fraction of the smaller one. */
const MIN_SHARED_AREA_RATIO = 0.3;
/** Maximum gap between a guide line and the input that it leads to. */
const MAX_GUIDE_GAP_EM = 4;
/** Distance within which an instruction mentions a checkbox. */
const MENTION_SEARCH_DISTANCE_EM = 8;

const BOX_MENTION = buildKeywordRegex('boxMentioned');

/** Finds the candidates for inputs. Decorative boxes and rules are among them, and later get no label. */
export function findInputs(page: FormPageIndex): Input[] {
  // A signature widget without extent is a document's certification.
  const widgets = page.layout.widgets.filter((widget) => getWidth(widget) >= 1 && getHeight(widget) >= 1);
  const inputs = widgets.map((widget) => convertWidget(widget, page));
  const queryTables = indexBoxes(page.tables);
  for (const detect of DETECTORS) {
    const candidates = detect(page).filter((input) => !queryTables(input).some((box) => containsCentre(box, input)));
    if (candidates.length === 0) continue;
    const [queryKnown, queryCandidates] = [indexBoxes(inputs), indexBoxes<Input>(candidates)];
    for (const input of candidates) {
      const isDuplicate =
        queryKnown(input).some((other) => isSameInput(input, other)) ||
        (input.kind === 'checkbox' && queryCandidates(input).find((other) => containsCentre(other, input)) !== input);
      if (!isDuplicate && !isGuideLine(input, queryKnown, page) && !isMentioned(input, page)) inputs.push(input);
    }
  }
  return inputs;
}

function convertWidget(widget: Widget, page: FormPageIndex): Input {
  if (widget.kind !== 'checkbox' && widget.kind !== 'radio') return { ...createTextInput(widget, 'widget'), widget };
  const symbols = findWords(page, expandBox(widget, 2)).filter(({ text }) => /^[^\p{L}\p{N}]$/u.test(text));
  return { ...createCheckbox(widget, Boolean(widget.ticked), symbols), widget };
}

const isSameInput = (a: Box, b: Box): boolean =>
  containsCentre(a, b) ||
  (intersects(a, b) &&
    getOverlapX(a, b) * getOverlapY(a, b) > MIN_SHARED_AREA_RATIO * Math.min(getArea(a), getArea(b)));

/** Returns true if `input` is a leader that only guides the eye to another input at its end. */
function isGuideLine(input: Input, queryKnown: BoxIndex<Input>, page: FormPageIndex): boolean {
  if (input.kind === 'checkbox' || input.appearance !== 'leader') return false;
  const searchArea = getRightStrip(input, MAX_GUIDE_GAP_EM * page.em);
  const target = minBy(
    queryKnown(searchArea).filter((other) => isOnSameLine(other, input)),
    (other) => other.left,
  );
  if (!target) return false;
  // A checkbox with its own text is the next field.
  const right = target.kind === 'checkbox' ? target.right + 2 * page.em : target.left;
  return findWords(page, { ...searchArea, right }).every(({ text }) => !/\p{L}{2}/u.test(text) || isYesOrNo(text));
}

/** Returns true if `input` is part of an instruction, as in "Please tick ☒ as appropriate". */
function isMentioned(input: Input, page: FormPageIndex): boolean {
  if (input.kind !== 'checkbox' || (!input.ticked && input.words.length === 0)) return false;
  const words = findWords(page, expandBox(input, MENTION_SEARCH_DISTANCE_EM * page.em, 0));
  const text = words.map((word) => word.text).join(' ');
  return BOX_MENTION.test(text) || (input.ticked && CHECK_INSTRUCTION.test(text) && !/[:?☐□]/.test(text));
}
