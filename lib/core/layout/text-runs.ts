import { getLast, groupAdjacent, type NonEmptyArray } from '../collections/arrays.ts';
import { hasRuleBetween } from '../geometry/rules.ts';
import { ASCENT_RATIO, type Glyph, type Rule } from '../model/page-content.ts';
import { isDrawnInOtherCell, isNextCell, isOverprintedTail } from './cell-boundaries.ts';

/** Unrotated glyphs of one font size, drawn consecutively with no gap. */
export interface TextRun {
  readonly glyphs: NonEmptyArray<Glyph>;
  text: string;
  readonly left: number;
  readonly top: number;
  right: number;
  readonly bottom: number;
  readonly baseline: number;
  readonly size: number;
  /** True if the PDF draws a space after the run. */
  hasTrailingSpace: boolean;
  /** True if a clip path cuts off the text after the run. */
  isCutOff: boolean;
  /** The adjacent runs in drawing order. */
  readonly previous: TextRun | undefined;
  next: TextRun | undefined;
}

/** Kerning separates letters by less than this. The narrowest space is wider. */
export const MIN_SPACE_WIDTH_EM = 0.14;

/** Justified prose widens a space to about this. A column gap is wider. */
const MAX_WORD_GAP_EM = 0.8;

/** Between two numbers, any gap wider than an ordinary space is a column gap. */
const MAX_NUMBER_GAP_EM = 0.42;

/** The baselines of the words of one line differ by no more than this. */
const BASELINE_TOLERANCE_EM = 0.25;
/** Maximum baseline shift of a superscript or subscript. */
const MAX_MARK_SHIFT_EM = 0.62;

/** Runs that were typeset on one baseline differ by no more than this rounding error. */
const BASELINE_ROUNDING_EM = 0.1;

/** Maximum overlap of a mark with its text that kerning causes. */
const MAX_KERNING_OVERLAP_EM = 0.25;
/** Maximum overlap of an accent with its letter. */
const MAX_ACCENT_OVERLAP_EM = 0.6;

/** Two font sizes count as equal if the ratio of the smaller to the larger is above this. */
export const MIN_SAME_SIZE_RATIO = 0.9;
/** Minimum font size of a mark, relative to its text. */
const MIN_MARK_SIZE_RATIO = 0.35;

/** The glyphs of one run differ in top and in font size by less than this. */
const GLYPH_TOLERANCE_EM = 0.08;
/** The glyphs of one run overlap by less than this. */
const MAX_GLYPH_OVERLAP_EM = 0.55;

export function buildTextRuns(glyphs: readonly Glyph[], verticalRules: readonly Rule[]): TextRun[] {
  const runs: TextRun[] = [];
  let currentRun: TextRun | undefined;
  for (const glyph of glyphs) {
    const { left, top, right, bottom, size } = glyph;
    if (glyph.text === ' ') {
      // A space that the next glyph overlaps, or that has no width, is invisible.
      if (currentRun && Math.abs(left - currentRun.right) < size * MIN_SPACE_WIDTH_EM) {
        currentRun.hasTrailingSpace = true;
        currentRun.isCutOff = glyph.isCutOff === true;
      }
      currentRun = undefined;
    } else if (currentRun && isRunContinuation(currentRun, glyph) && !isNextCell(currentRun, glyph, verticalRules)) {
      currentRun.isCutOff = glyph.isCutOff === true;
      currentRun.glyphs.push(glyph);
      currentRun.text += glyph.text;
      if (right > currentRun.right) currentRun.right = right;
    } else {
      const previous = runs.at(-1);
      currentRun = {
        glyphs: [glyph],
        text: glyph.text,
        left,
        top,
        right,
        bottom,
        baseline: top + ASCENT_RATIO * (bottom - top),
        size,
        hasTrailingSpace: false,
        isCutOff: glyph.isCutOff === true,
        previous,
        next: undefined,
      };
      if (previous) previous.next = currentRun;
      runs.push(currentRun);
    }
  }
  return runs;
}

function isRunContinuation(run: TextRun, glyph: Glyph): boolean {
  const gap = (glyph.left - run.right) / run.size;
  return (
    gap < MIN_SPACE_WIDTH_EM &&
    gap > -MAX_GLYPH_OVERLAP_EM &&
    glyph.left >= getLast(run.glyphs).left &&
    Math.abs(glyph.top - run.top) < GLYPH_TOLERANCE_EM * run.size &&
    Math.abs(glyph.size - run.size) < GLYPH_TOLERANCE_EM * run.size
  );
}

/** The runs of one phrase, from left to right. `mainRun` determines its font size and baseline. */
export interface RunGroup {
  readonly runs: NonEmptyArray<TextRun>;
  mainRun: TextRun;
}

/** Groups `runs` by position only, since the drawing order is unreliable. */
export function groupTextRuns(runs: TextRun[], verticalRules: readonly Rule[]): RunGroup[] {
  runs.sort((a, b) => a.baseline - b.baseline);
  const bands = groupAdjacent(runs, (a, b) => b.baseline - a.baseline <= MAX_MARK_SHIFT_EM * Math.max(a.size, b.size));
  const groups: RunGroup[] = [];
  for (const band of bands) {
    let openGroups: RunGroup[] = [];
    for (const run of band.sort((a, b) => a.left - b.left)) {
      const group = findNearestGroup(openGroups, run, verticalRules);
      if (group) {
        group.runs.push(run);
        if (run.size > group.mainRun.size * 1.1 || hasSameBaseline(group.mainRun, run, BASELINE_ROUNDING_EM))
          group.mainRun = run;
      } else {
        const newGroup: RunGroup = { runs: [run], mainRun: run };
        openGroups = openGroups.filter(({ runs, mainRun }) => run.left - getLast(runs).right < 2 * mainRun.size);
        openGroups.push(newGroup);
        groups.push(newGroup);
      }
    }
  }
  return groups;
}

function findNearestGroup(
  openGroups: readonly RunGroup[],
  run: TextRun,
  verticalRules: readonly Rule[],
): RunGroup | undefined {
  let best: RunGroup | undefined;
  for (const group of openGroups) {
    const last = getLast(group.runs);
    const isDrawnNext = last.next === run && hasSameBaseline(last, run, BASELINE_ROUNDING_EM);
    if (
      best &&
      !isDrawnNext &&
      Math.abs(best.mainRun.baseline - run.baseline) <= Math.abs(group.mainRun.baseline - run.baseline)
    )
      continue;
    if (!isGroupContinuation(group, run) || hasRuleBetween(verticalRules, last, run)) continue;
    if (isNextCell(last, run, verticalRules) || isDrawnInOtherCell(last, run) || isOverprintedTail(last, run)) continue;
    best = group;
  }
  return best;
}

const hasSameBaseline = (a: TextRun, b: TextRun, toleranceEm: number): boolean =>
  Math.abs(a.baseline - b.baseline) <= toleranceEm * Math.min(a.size, b.size);

function isGroupContinuation({ runs, mainRun }: RunGroup, run: TextRun): boolean {
  const last = getLast(runs);
  const em = Math.max(mainRun.size, run.size);
  const gap = (run.left - last.right) / em;
  const sizeRatio = Math.min(mainRun.size, run.size) / em;
  if (gap < -MAX_ACCENT_OVERLAP_EM || sizeRatio < MIN_MARK_SIZE_RATIO) return false;
  if (gap < -MAX_KERNING_OVERLAP_EM && last === mainRun && isOverprint(mainRun, run, sizeRatio)) return false;
  if (hasSameBaseline(mainRun, run, BASELINE_TOLERANCE_EM))
    return gap <= MAX_NUMBER_GAP_EM || gap <= getMaxGap(last, run);
  const shift = Math.abs(mainRun.baseline - run.baseline) / em;
  if (sizeRatio > MIN_SAME_SIZE_RATIO) return shift < 0.45 && gap > -0.1 && gap < MIN_SPACE_WIDTH_EM;
  // A mark is short and close to its text. A page number such as 1/3 is not a mark.
  if (shift > MAX_MARK_SHIFT_EM || (gap < -MAX_KERNING_OVERLAP_EM && last === mainRun)) return false;
  if (mainRun.size < run.size) return runs.length < 3 && gap <= MAX_WORD_GAP_EM;
  return gap <= 0.5 && !/^\d+\/\d+$/.test(run.text);
}

/**
 * Returns true if `run`, which overlaps `mainRun`, has another font size and baseline, as a page footer over an
 * overflowing table does.
 */
const isOverprint = (mainRun: TextRun, run: TextRun, sizeRatio: number): boolean =>
  sizeRatio <= MIN_SAME_SIZE_RATIO && !hasSameBaseline(mainRun, run, BASELINE_ROUNDING_EM);

const NUMBER_END = /[\d%)]/;
const NUMBER_START = /[\d($€£¥+−-]/;

function getMaxGap(before: TextRun, after: TextRun): number {
  const last = getLast(before.glyphs);
  if (
    !NUMBER_END.test(last.text) ||
    !NUMBER_START.test(after.glyphs[0].text) ||
    !isNumericRun(before) ||
    !isNumericRun(after)
  ) {
    return MAX_WORD_GAP_EM;
  }
  return isMonospaced(last) ? MAX_WORD_GAP_EM : MAX_NUMBER_GAP_EM;
}

const isNumericRun = (run: TextRun): boolean => /^[ -@€£¥−–]+$/.test(run.text);

/** The digits and the space of a monospaced font are 0.6 em wide. */
const isMonospaced = (glyph: Glyph): boolean => Math.abs((glyph.right - glyph.left) / glyph.size - 0.6) < 0.005;
