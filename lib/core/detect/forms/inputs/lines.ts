import { flatMapFast, groupAdjacent } from '../../../collections/arrays.ts';
import { type Box, expandBox, getBoundingBox, getCentreY, getHeight, getWidth } from '../../../geometry/box.ts';
import { compareByLeft, getStripAbove, getStripBelow } from '../../../geometry/neighbours.ts';
import type { Word } from '../../../model/layout.ts';
import type { Rule } from '../../../model/page-content.ts';
import { isFormatHint } from '../../../text/prompts.ts';
import type { TextInput } from '../elements.ts';
import type { FormPageIndex } from '../page-index.ts';
import { createTextInput, detectComb } from './boxes.ts';

const MIN_LINE_WIDTH_EM = 2;
/** A thicker rule is decoration. */
const MAX_LINE_THICKNESS_PT = 3;
/** Minimum free height above a line. */
const MIN_WRITING_HEIGHT_EM = 0.8;
/** Dots that are farther apart only guide the eye. */
const MAX_DOT_PITCH_EM = 0.7;

const isLeaderPart = (word: Word): boolean => word.kind === 'leader' || /^[/.\-–:…_ ]+$/.test(word.text);

/** Finds the runs of dots or underscores, with the separators of day, month and year between them. */
export function findLeaderInputs(page: FormPageIndex): TextInput[] {
  return flatMapFast(page.phrases, ({ words }) =>
    words.some((word) => word.kind === 'leader')
      ? groupAdjacent(words, (previous, word) => isLeaderPart(previous) && isLeaderPart(word))
      : [],
  ).flatMap((group) => {
    const start = group.findIndex((word) => word.kind === 'leader');
    const words = group.slice(start);
    const box = getBoundingBox(words);
    const text = words.map((word) => word.text).join('');
    const isSparse = !/[_…]/.test(text) && getWidth(box) / text.length > MAX_DOT_PITCH_EM * getHeight(box);
    return start < 0 || isSparse ? [] : { ...createTextInput(box, 'leader'), words };
  });
}

/** Finds the parts of rules that neither border a region nor underline text. */
export function findUnderlineInputs(page: FormPageIndex): TextInput[] {
  const isLong = (box: Box): boolean => getWidth(box) >= MIN_LINE_WIDTH_EM * page.em;
  return page.layout.rules
    .filter((rule) => rule.horizontal && isLong(rule) && getHeight(rule) < MAX_LINE_THICKNESS_PT && isFree(rule, page))
    .flatMap((rule) => subtractWords(getStripAbove(rule, page.em), page))
    .filter(isLong)
    .map((box) => detectComb(createTextInput(box, 'underline'), page));
}

/** Returns true if `rule` has one region on both sides, and no other rule closely above it. */
function isFree(rule: Rule, page: FormPageIndex): boolean {
  const space = getStripAbove(rule, MIN_WRITING_HEIGHT_EM * page.em);
  const region = page.findRegion(getStripAbove(rule, page.em / 2));
  return (
    region === page.findRegion(getStripBelow(rule, page.em / 2)) &&
    region.colour !== rule.colour &&
    !page.queryRules(expandBox(space, -1)).some((other) => other.horizontal && getCentreY(other) < rule.top)
  );
}

/** Returns the horizontal intervals of `space` that contain no text other than a format or a unit. */
function subtractWords(space: Box, page: FormPageIndex): Box[] {
  const words = page.queryWords({ ...space, top: getCentreY(space), bottom: getCentreY(space) });
  const intervals: Box[] = [];
  let { left } = space;
  for (const word of words.filter(({ text }) => !isFormatHint(text)).sort(compareByLeft)) {
    intervals.push({ ...space, left, right: word.left });
    left = Math.max(left, word.right);
  }
  return [...intervals, { ...space, left }];
}
