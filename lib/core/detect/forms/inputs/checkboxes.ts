import { flatMapFast, groupBy } from '../../../collections/arrays.ts';
import {
  type Box,
  contains,
  containsCentre,
  expandBox,
  getBoundingBox,
  getHeight,
  getWidth,
} from '../../../geometry/box.ts';
import { copyBox, getLeftStrip, getRightStrip } from '../../../geometry/neighbours.ts';
import type { Word } from '../../../model/layout.ts';
import { WHITE } from '../../../model/page-content.ts';
import { COLON_END, EMPTY_BOX, isCheckboxCharacter } from '../../../text/prompts.ts';
import type { Checkbox } from '../elements.ts';
import { type FormPageIndex, findWords } from '../page-index.ts';

/** A bullet, unless its line has an empty box. */
const SOLID_BOX = /^[■●√]$/;
const CHECK_MARK = /^[xX×✓✔✗✘√●•■]$/;
const BRACKET_PAIR = /^(?:\[[xX_]*\]|\(X?\))$/;

/** A smaller square is a bullet. */
export const MIN_CHECKBOX_SIZE_EM = 0.42;
/** A larger box is a text input. */
const MAX_CHECKBOX_SIZE_EM = 2.3;
const MAX_ASPECT_RATIO = 1.6;
/** Minimum distance from a radio button to other shapes, and the distance by which a check mark may overflow. */
const CLEARANCE_EM = 0.3;
/** Maximum distance between the boxes or the texts of one question on a line. */
const ROW_SEARCH_DISTANCE_EM = 15;
/** Outlines within this distance of each other draw one circle. */
const STROKE_TOLERANCE_PT = 1.5;
/** Maximum diameter of the dot in a radio button, relative to the button. */
const MAX_DOT_RATIO = 0.75;
/** A longer line of underscores is a text input. */
const MAX_UNDERSCORES_WIDTH_EM = 3;

export function hasCheckboxSize(box: Box, em: number): boolean {
  const [short, long] = [Math.min(getWidth(box), getHeight(box)), Math.max(getWidth(box), getHeight(box))];
  return short >= MIN_CHECKBOX_SIZE_EM * em && long <= MAX_CHECKBOX_SIZE_EM * em && long <= MAX_ASPECT_RATIO * short;
}

export const createCheckbox = (box: Box, ticked: boolean, words: readonly Word[]): Checkbox => ({
  ...copyBox(box),
  kind: 'checkbox',
  ticked,
  words,
});

/** Finds the checkboxes that are characters: `☐`, `[ ]`, or `___` before an option. */
export function findTypedCheckboxes(page: FormPageIndex): Checkbox[] {
  const words = flatMapFast(page.phrases, (phrase) => phrase.words);
  const symbols = words
    .filter((word) => isCheckboxCharacter(word.text) || (SOLID_BOX.test(word.text) && isAmongEmptyBoxes(word, page)))
    .map((word) => {
      const marks = findWords(page, word).filter((other) => other !== word && CHECK_MARK.test(other.text));
      const ticked = !EMPTY_BOX.test(word.text) || marks.length > 0 || hasDrawnMark(word, page);
      return createCheckbox(word, ticked, [word, ...marks]);
    });
  const brackets = words
    .filter((word) => /^[[(]/.test(word.text))
    .flatMap((word) => parseBracketPair(word, page) ?? []);
  return [...symbols, ...brackets, ...findUnderscoreCheckboxes(page)];
}

function isAmongEmptyBoxes(word: Word, page: FormPageIndex): boolean {
  const row = expandBox(word, ROW_SEARCH_DISTANCE_EM * page.em, 0);
  const boxes = findWords(page, row).filter((other) => EMPTY_BOX.test(other.text));
  return boxes.length > 0 && !boxes.some((box) => containsCentre(box, word));
}

function parseBracketPair(opening: Word, page: FormPageIndex): Checkbox | undefined {
  const findNextWords = (box: Box): Word[] => findWords(page, getRightStrip(box, MAX_CHECKBOX_SIZE_EM * opening.size));
  const following = [opening, ...findNextWords(opening)];
  const words = following.slice(0, following.findIndex((word) => /[\])]$/.test(word.text)) + 1);
  const text = words.map((word) => word.text).join('');
  if (!BRACKET_PAIR.test(text) || opening.text === '()') return undefined;
  const box = getBoundingBox(words);
  // Brackets before a leader take an area code.
  return findNextWords(box)[0]?.kind === 'leader' ? undefined : createCheckbox(box, /x/i.test(text), words);
}

function findUnderscoreCheckboxes(page: FormPageIndex): Checkbox[] {
  const lines = page.phrases.flatMap(({ words: [line, next] }) => {
    const isShort = line && /^_+$/.test(line.text) && getWidth(line) < MAX_UNDERSCORES_WIDTH_EM * line.size;
    return isShort && next && /^\p{Lu}\p{Ll}/u.test(next.text) ? line : [];
  });
  // After a colon, such a line may take a count, and the next word be its unit.
  const followsColon = (line: Word): boolean =>
    COLON_END.test(findWords(page, getLeftStrip(line, ROW_SEARCH_DISTANCE_EM * page.em)).at(-1)?.text ?? '');
  return lines.filter((line) => !followsColon(line)).length > 1
    ? lines.map((line) => createCheckbox(line, false, [line]))
    : [];
}

/** Finds the circles and rounded squares that are clear of other shapes, unlike the letters of a logo. */
export function findRoundCheckboxes(page: FormPageIndex): Checkbox[] {
  return page.layout.shapes.flatMap((shape) => {
    if (!shape.curved || !isSquare(shape, page.em)) return [];
    const nearShapes = page
      .queryShapes(expandBox(shape, CLEARANCE_EM * page.em))
      .filter((other) => !contains(other, expandBox(shape, page.em)));
    const outlines = nearShapes.filter((other) => contains(other, shape, STROKE_TOLERANCE_PT));
    const isRing = !shape.filled || outlines.length > 1;
    const isClear = nearShapes.every((other) => contains(shape, other, STROKE_TOLERANCE_PT));
    return (isRing && isClear && parseDrawnCheckbox(shape, page)) || [];
  });
}

/** Finds the white squares and the small images of which the page has several of one size, as flattened widgets leave. */
export function findRepeatedSquares(page: FormPageIndex): Checkbox[] {
  const { fills, images } = page.layout;
  const squares = [...fills.filter((fill) => fill.colour === WHITE), ...images].filter(
    (box) => isSquare(box, page.em) && getWidth(box) > 2 * MIN_CHECKBOX_SIZE_EM * page.em,
  );
  return [...groupBy(squares, (box) => Math.round(getWidth(box))).values()]
    .flatMap((group) => (group.length > 1 ? group : []))
    .filter((box) => findWords(page, box).length === 0 && (!('colour' in box) || page.queryShapes(box).length > 0))
    .map((box) => createCheckbox(box, false, []));
}

const isSquare = (box: Box, em: number): boolean =>
  Math.abs(getWidth(box) - getHeight(box)) <= 1 && hasCheckboxSize(box, em);

/** Returns the checkbox that `outline` draws, unless it contains text other than a check mark. */
export function parseDrawnCheckbox(outline: Box, page: FormPageIndex): Checkbox | undefined {
  const words = findWords(page, outline);
  if (!words.every((word) => CHECK_MARK.test(word.text))) return undefined;
  return createCheckbox(outline, words.length > 0 || hasDrawnMark(outline, page), words);
}

/** Returns true if a cross, a check mark or a dot is drawn in `box`. */
const hasDrawnMark = (box: Box, page: FormPageIndex): boolean =>
  page
    .queryShapes(box)
    .some(
      (shape) =>
        contains(box, shape, CLEARANCE_EM * page.em) &&
        (!shape.curved || getWidth(shape) < MAX_DOT_RATIO * getWidth(box)),
    );
