/** Lengths are in units of `textHeight`, the height of the page's capitals, unless they are in pixels. */
import { groupAdjacent } from '../../../core/collections/arrays.ts';
import {
  type Box,
  contains,
  expandBox,
  getCentreX,
  getCentreY,
  getHeight,
  getWidth,
} from '../../../core/geometry/box.ts';
import { indexBoxes } from '../../../core/geometry/box-index.ts';
import type { Component } from './components.ts';
import { transposeBox } from './grey-image.ts';
import type { RuleBoxes } from './rules.ts';

/** Maximum sideways offset between the pieces of one rule. */
const MAX_OFFSET_PX = 5;
/** A longer gap in a rule is intended. */
const MAX_BREAK_LENGTH = 0.6;
/** A rule that ends this close to another one meets it. */
const MAX_JUNCTION_GAP = 0.4;

/** Joins the pieces of broken rules, and extends rules to those that they nearly meet. */
export function closeGaps(rules: RuleBoxes, textHeight: number): RuleBoxes {
  const horizontal = joinPieces(rules.horizontal, textHeight);
  const transposedVertical = joinPieces(rules.vertical.map(transposeBox), textHeight);
  return {
    horizontal: extendToJunctions(horizontal, transposedVertical.map(transposeBox), textHeight),
    vertical: extendToJunctions(transposedVertical, horizontal.map(transposeBox), textHeight).map(transposeBox),
  };
}

function joinPieces(pieces: readonly Box[], textHeight: number): Box[] {
  const rows = groupAdjacent(
    pieces.toSorted((a, b) => getCentreY(a) - getCentreY(b)),
    (_, piece, [first]) => getCentreY(piece) - getCentreY(first) <= MAX_OFFSET_PX,
  );
  return rows.flatMap((row) => {
    const { top, bottom } = row.reduce((longest, piece) => (getWidth(piece) > getWidth(longest) ? piece : longest));
    const joined: Box[] = [];
    for (const { left, right } of row.toSorted((a, b) => a.left - b.left)) {
      const previous = joined.at(-1);
      if (!previous || left - previous.right > MAX_BREAK_LENGTH * textHeight) joined.push({ left, top, right, bottom });
      else joined[joined.length - 1] = { ...previous, right: Math.max(previous.right, right) };
    }
    return joined;
  });
}

function extendToJunctions(horizontal: readonly Box[], vertical: readonly Box[], textHeight: number): Box[] {
  const findVertical = indexBoxes(vertical);
  return horizontal.map((rule) => {
    const findJunctions = (x: number): number[] =>
      findVertical(expandBox({ ...rule, left: x, right: x }, MAX_JUNCTION_GAP * textHeight)).map(getCentreX);
    return {
      ...rule,
      left: Math.min(rule.left, ...findJunctions(rule.left)),
      right: Math.max(rule.right, ...findJunctions(rule.right)),
    };
  });
}

/** The remains of a broken rule are this close to its line, and this far beyond its ends. */
const MAX_FRAGMENT_OFFSET_PX = 2;
const MAX_FRAGMENT_DISTANCE = 4;
/** Their mean thickness. A dash is thicker. */
const MAX_FRAGMENT_THICKNESS_PX = 2.2;

/** Returns the `components` that are no pieces of `rules`. */
export function removeRuleFragments(
  components: readonly Component[],
  rules: RuleBoxes,
  textHeight: number,
): Component[] {
  const distance = MAX_FRAGMENT_DISTANCE * textHeight;
  const findRules = indexBoxes([
    ...rules.horizontal.map((rule) => expandBox(rule, distance, MAX_FRAGMENT_OFFSET_PX)),
    ...rules.vertical.map((rule) => expandBox(rule, MAX_FRAGMENT_OFFSET_PX, distance)),
  ]);
  const isThin = (piece: Component): boolean =>
    piece.area / Math.max(getWidth(piece), getHeight(piece)) <= MAX_FRAGMENT_THICKNESS_PX;
  return components.filter(
    (component) => !isThin(component) || !findRules(component).some((rule) => contains(rule, component)),
  );
}
