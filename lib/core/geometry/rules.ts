import { findPartitionPoint, flatMapFast, groupAdjacent } from '../collections/arrays.ts';
import type { Rule } from '../model/page-content.ts';
import { type Box, getCentreX, getCentreY } from './box.ts';

/** Rounding offsets the segments of one line sideways by no more than this. */
const POSITION_TOLERANCE_PT = 0.7;
/** Rounding separates the segments of one line lengthwise by no more than this. */
const MAX_SEGMENT_GAP_PT = 1.6;

/** A segment up to this length is a dash of a dashed line. */
const MAX_DASH_LENGTH_PT = 7;
/** Maximum gap between two dashes of a dashed line. */
const MAX_DASH_GAP_PT = 4;

export const getRulePosition = (rule: Rule): number => (rule.horizontal ? getCentreY(rule) : getCentreX(rule));
export const getRuleStart = (rule: Rule): number => (rule.horizontal ? rule.left : rule.top);
export const getRuleEnd = (rule: Rule): number => (rule.horizontal ? rule.right : rule.bottom);
export const getRuleLength = (rule: Rule): number => getRuleEnd(rule) - getRuleStart(rule);

/** Merges collinear `rules`. Returns the horizontal rules, then the vertical ones, each sorted by position. */
export function mergeCollinear(rules: readonly Rule[]): Rule[] {
  return flatMapFast([true, false], (horizontal) => {
    const parallel = rules.filter((rule) => rule.horizontal === horizontal).sort(compareByPosition);
    return flatMapFast(
      groupAdjacent(
        parallel,
        (_, rule, [first]) => getRulePosition(rule) - getRulePosition(first) <= POSITION_TOLERANCE_PT,
      ),
      mergeSegments,
    ).sort(compareByPosition);
  });
}

const compareByPosition = (a: Rule, b: Rule): number => getRulePosition(a) - getRulePosition(b);

function mergeSegments(segments: Rule[]): Rule[] {
  const merged: Rule[] = [];
  let afterDash = false;
  for (const segment of segments.sort((a, b) => getRuleStart(a) - getRuleStart(b))) {
    const previous = merged.at(-1);
    const isDash = getRuleLength(segment) <= MAX_DASH_LENGTH_PT;
    if (
      previous &&
      getRuleStart(segment) - getRuleEnd(previous) <= (isDash && afterDash ? MAX_DASH_GAP_PT : MAX_SEGMENT_GAP_PT)
    ) {
      const longer = getRuleLength(segment) > getRuleLength(previous) ? segment : previous;
      merged[merged.length - 1] = resizeRule(
        longer,
        getRuleStart(previous),
        Math.max(getRuleEnd(previous), getRuleEnd(segment)),
      );
    } else {
      merged.push(segment);
    }
    afterDash = isDash;
  }
  return merged;
}

export function resizeRule({ left, top, right, bottom, horizontal, colour }: Rule, start: number, end: number): Rule {
  return horizontal
    ? { left: start, top, right: end, bottom, horizontal, colour }
    : { left, top: start, right, bottom: end, horizontal, colour };
}

/**
 * Returns the rules with a position from `from` to `to`, inclusive. `sortedRules` must be parallel and sorted by
 * position.
 */
export function findRulesInRange(sortedRules: readonly Rule[], from: number, to: number): Rule[] {
  return sortedRules.slice(
    findPartitionPoint(sortedRules, (rule) => getRulePosition(rule) >= from),
    findPartitionPoint(sortedRules, (rule) => getRulePosition(rule) > to),
  );
}

/**
 * Returns true if one of `verticalRules`, sorted by position, separates the adjacent boxes `before` and `after` on a
 * line.
 */
export function hasRuleBetween(verticalRules: readonly Rule[], before: Box, after: Box): boolean {
  if (verticalRules.length === 0) return false;
  const y = getCentreY(after);
  return findRulesInRange(verticalRules, before.right - POSITION_TOLERANCE_PT, after.left + POSITION_TOLERANCE_PT).some(
    (rule) => rule.top < y && rule.bottom > y,
  );
}
