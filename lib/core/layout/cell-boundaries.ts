// Evidence that text which is close enough to be one phrase belongs to two cells.
import { type Box, getOverlapX } from '../geometry/box.ts';
import { hasRuleBetween } from '../geometry/rules.ts';
import type { Rule } from '../model/page-content.ts';
import type { TextRun } from './text-runs.ts';

/** Consecutive glyphs of one string, without kerning, are offset by less than this rounding error. */
const MAX_ROUNDING_GAP_EM = 0.005;
/** Kerning rarely overlaps glyphs by more. */
const MIN_OVERFLOW_EM = 0.15;
/** Distance from a cell's left border to its text. */
const MAX_CELL_PADDING_EM = 0.6;

/** Distance between the baselines of consecutive lines of one cell. */
const LINE_SPACING_EM = { min: 0.8, max: 1.6 };
/** Consecutive lines of one cell overlap horizontally, or miss each other by less than this. */
const MAX_LINE_OFFSET_EM = 1;
/** The texts of two cells are at least this far apart. */
const MIN_CELL_GAP_EM = 0.2;

/** A footnote mark differs more in size from its text. */
const MAX_SIZE_DIFFERENCE_EM = 0.2;

/** Words that are drawn in sequence are at most this far apart. */
const MAX_SPACE_WIDTH_EM = 0.8;

/** Returns true if `run` is clipped by its cell or overflows the cell's border, and `next` does not simply continue it. */
export function isNextCell(run: TextRun, next: Box, verticalRules: readonly Rule[]): boolean {
  const gap = (next.left - run.right) / run.size;
  if (run.isCutOff) return Math.abs(gap) > MAX_ROUNDING_GAP_EM;
  if (gap > -MIN_OVERFLOW_EM) return false;
  return hasRuleBetween(verticalRules, { ...next, right: next.left - MAX_CELL_PADDING_EM * run.size }, next);
}

/**
 * Returns true if the adjacent runs `left` and `right` are not drawn in sequence, because the drawing order wraps within
 * the width of one of them.
 */
export function isDrawnInOtherCell(left: TextRun, right: TextRun): boolean {
  if (left.next === right || right.left - left.right < MIN_CELL_GAP_EM * right.size) return false;
  // A bullet or a footnote mark is often drawn apart from its text.
  if (left.glyphs.length === 1 || Math.abs(left.size - right.size) > MAX_SIZE_DIFFERENCE_EM * right.size) return false;
  // A line that is drawn in several passes, such as one per font, continues beyond the gap.
  if (isFollowedOnLine(left, left.next)) return false;
  const { previous } = right;
  const { next } = left;
  return (
    (previous !== undefined && previous.left > left.right && isNextLine(previous, right)) ||
    (next !== undefined && next.right < right.left && isNextLine(left, next))
  );
}

/** Returns true if `run` is printed over the word that is drawn after `last`, which therefore continues `last` instead. */
export function isOverprintedTail(last: TextRun, run: TextRun): boolean {
  const { next } = last;
  if (next === undefined || next === run || !isFollowedOnLine(last, next)) return false;
  // One character after a word may be part of a composed symbol.
  if (next.glyphs.length === 1 && last.glyphs.length > 1) return false;
  return (
    next.left - last.right < MAX_SPACE_WIDTH_EM * last.size && getOverlapX(next, run) > MIN_OVERFLOW_EM * last.size
  );
}

const isFollowedOnLine = (run: TextRun, next: TextRun | undefined): boolean =>
  next !== undefined && next.left > run.left && Math.abs(next.baseline - run.baseline) < MIN_OVERFLOW_EM * run.size;

function isNextLine(upper: TextRun, lower: TextRun): boolean {
  const spacing = (lower.baseline - upper.baseline) / lower.size;
  return (
    spacing > LINE_SPACING_EM.min &&
    spacing < LINE_SPACING_EM.max &&
    getOverlapX(upper, lower) > -MAX_LINE_OFFSET_EM * lower.size
  );
}
