import { type Box, getOverlapX, getWidth } from '../../geometry/box.ts';
import { findRulesInRange } from '../../geometry/rules.ts';
import type { Rule } from '../../model/page-content.ts';
import type { TextLine } from './text-lines.ts';

/** Height above the baseline. A rule below a line may touch its glyphs. */
const MAX_LOWER_RULE_RISE_EM = 0.05;
/** Height above the baseline. A rule above a line may cross its ascenders. */
const MIN_UPPER_RULE_RISE_EM = 0.5;

/** Maximum distance from a table's text to its top and bottom rules. */
const OUTER_RULE_SEARCH_DISTANCE_EM = 1.3;

/** Fraction of a table's width. A full-width rule may still be interrupted at each gutter. */
export const MIN_FULL_RULE_COVERAGE = 0.88;

/**
 * Returns the horizontal `rules` between `upper` and `lower`. If one line is undefined, searches
 * `OUTER_RULE_SEARCH_DISTANCE_EM` on that side.
 */
export function findRulesBetween(
  rules: readonly Rule[],
  upper: TextLine | undefined,
  lower: TextLine | undefined,
): Rule[] {
  const from = upper
    ? upper.baseline - MAX_LOWER_RULE_RISE_EM * upper.size
    : (lower?.top ?? 0) - OUTER_RULE_SEARCH_DISTANCE_EM * (lower?.size ?? 0);
  const to = lower
    ? lower.baseline - MIN_UPPER_RULE_RISE_EM * lower.size
    : (upper?.bottom ?? 0) + OUTER_RULE_SEARCH_DISTANCE_EM * (upper?.size ?? 0);
  return findRulesInRange(rules, from, to);
}

/** Returns the fraction of the width of `box` that `rules` cover. */
export function computeRuleCoverage(rules: readonly Rule[], box: Box): number {
  let coveredWidth = 0;
  let coveredUntil = box.left;
  for (const rule of rules.filter((candidate) => getOverlapX(candidate, box) > 0).sort((a, b) => a.left - b.left)) {
    const end = Math.min(rule.right, box.right);
    coveredWidth += Math.max(0, end - Math.max(rule.left, coveredUntil));
    coveredUntil = Math.max(coveredUntil, end);
  }
  return coveredWidth / getWidth(box);
}

/** Returns true if the rules between `upper` and `lower` cover nearly the full width of `box`. */
export function hasFullRuleBetween(
  rules: readonly Rule[],
  upper: TextLine | undefined,
  lower: TextLine | undefined,
  box: Box,
): boolean {
  return computeRuleCoverage(findRulesBetween(rules, upper, lower), box) > MIN_FULL_RULE_COVERAGE;
}
