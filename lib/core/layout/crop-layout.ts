import { flatMapFast, groupAdjacent } from '../collections/arrays.ts';
import { type Box, containsCentre, expandBox, getHeight, getIntersection, getWidth } from '../geometry/box.ts';
import type { Layout } from '../model/layout.ts';
import { createPhrase } from './phrases.ts';

/** A rule at this distance outside an area is still its border. */
const BORDER_TOLERANCE_PT = 1.5;

/** Returns `layout` with only the words whose centre is in `area`, and with its rules and fills clipped to it. */
export function cropLayout(layout: Layout, area: Box): Layout {
  const clipArea = expandBox(area, BORDER_TOLERANCE_PT);
  const clipBoxes = <T extends Box>(boxes: readonly T[]): T[] =>
    boxes
      .map((box) => ({ ...box, ...getIntersection(box, clipArea) }))
      .filter((box) => getWidth(box) >= 0 && getHeight(box) >= 0);
  const phrases = flatMapFast(layout.phrases, (phrase) =>
    groupAdjacent(phrase.words, (previous, word) => containsCentre(area, previous) === containsCentre(area, word))
      .filter(([word]) => containsCentre(area, word))
      .map((words) => (words.length === phrase.words.length ? phrase : createPhrase(words))),
  );
  return { ...layout, phrases, rules: clipBoxes(layout.rules), fills: clipBoxes(layout.fills) };
}
