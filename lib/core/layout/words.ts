import { getLast, groupAdjacent, type NonEmptyArray } from '../collections/arrays.ts';
import type { Word } from '../model/layout.ts';
import type { Glyph } from '../model/page-content.ts';
import { isRightToLeft, toLogicalWordOrder } from '../text/direction.ts';
import { isIdeographic } from '../text/line-text.ts';
import { toSuperscript } from '../text/superscripts.ts';
import { MIN_SAME_SIZE_RATIO, MIN_SPACE_WIDTH_EM, type RunGroup, type TextRun } from './text-runs.ts';

/**
 * Glyphs that stay together in a word: a whole run, or a single glyph if the run has checkboxes, dots or right-to-left
 * letters.
 */
interface WordSegment {
  readonly firstGlyph: Glyph;
  readonly right: number;
  readonly text: string;
  readonly spaced: boolean;
  kind: Word['kind'];
}

const CHECKBOX_PATTERN = /[☐☑☒□■▢◻◼❏❐❑❒✓✔✗✘⊠]/;

/** The number of dots that each leader character represents. */
const DOT_COUNTS = new Map([
  ['.', 1],
  ['·', 1],
  ['․', 1],
  ['‥', 2],
  ['…', 2],
  ['_', 2],
  ['＿', 2],
  ['．', 1],
]);

const CHECKBOX_OR_LEADER_PATTERN = new RegExp(
  `${CHECKBOX_PATTERN.source}|[${[...DOT_COUNTS.keys()].join('')}]{2}|[…_＿]`,
);

/** Three dots are an ellipsis. */
export const MIN_LEADER_DOT_COUNT = 4;

/** Ideographs need no spaces, and justification separates them by up to this. */
const MAX_IDEOGRAPH_GAP_EM = 0.45;

/** A drawn space is visible only if it separates the adjacent glyphs by more than this. */
const MIN_DRAWN_SPACE_EM = 0.05;

/** Minimum fraction of the runs of a letter-spaced heading that are single letters. The rest are kerned pairs. */
const MIN_SINGLE_LETTER_RATIO = 0.7;

/** Minimum baseline rise of a mark: `small` for a smaller font, `full` for the font size of the text. */
const MIN_MARK_RISE_EM = { small: 0.15, full: 0.25 };

export function buildWords(runGroup: RunGroup): Word[] {
  const segments = splitIntoSegments(runGroup);
  markLeaders(segments);
  return groupAdjacent(segments, (previous, segment) => {
    if (previous.kind !== segment.kind || segment.kind === 'tick') return false;
    return segment.kind === 'leader' || !segment.spaced;
  }).map((group) => createWord(group, runGroup.mainRun));
}

function splitIntoSegments({ runs, mainRun }: RunGroup): WordSegment[] {
  const segments: WordSegment[] = [];
  const tracking = computeTracking(runs);
  let previous: TextRun | undefined;
  for (const run of runs) {
    const spaced = !previous || hasSpaceBetween(previous, run, mainRun.size, tracking);
    const isMark = isRaisedMark(run, mainRun);
    previous = run;
    if (!isMark && !CHECKBOX_OR_LEADER_PATTERN.test(run.text) && !isRightToLeft(run.text)) {
      segments.push({ firstGlyph: run.glyphs[0], right: run.right, text: run.text, spaced, kind: 'text' });
      continue;
    }
    for (const firstGlyph of run.glyphs) {
      const text = isMark ? toSuperscript(firstGlyph.text) : firstGlyph.text;
      segments.push({
        firstGlyph,
        right: firstGlyph.right,
        text,
        spaced: spaced && firstGlyph === run.glyphs[0],
        kind: CHECKBOX_PATTERN.test(text) ? 'tick' : 'text',
      });
    }
  }
  return segments;
}

/** Returns the uniform gap in points between the letters of a letter-spaced heading, or 0. */
function computeTracking(runs: NonEmptyArray<TextRun>): number {
  if (runs.length < 4 || runs.some((run) => run.glyphs.length > 2)) return 0;
  const singleLetterRuns = runs.filter((run) => run.glyphs.length === 1 && /\p{L}/u.test(run.glyphs[0].text));
  if (singleLetterRuns.length < MIN_SINGLE_LETTER_RATIO * runs.length) return 0;
  const gaps = runs.slice(1).map((run, i) => run.left - (runs[i] as TextRun).right);
  return Math.max(0, gaps.sort((a, b) => a - b)[gaps.length >> 2] ?? 0);
}

function hasSpaceBetween(previous: TextRun, run: TextRun, em: number, tracking: number): boolean {
  const gap = (run.left - previous.right) / em;
  if (previous.hasTrailingSpace) return gap > MIN_DRAWN_SPACE_EM;
  const areIdeographs = isIdeographic(getLast(previous.glyphs).text) && isIdeographic(run.glyphs[0].text);
  return gap - tracking / em >= (areIdeographs ? MAX_IDEOGRAPH_GAP_EM : MIN_SPACE_WIDTH_EM);
}

/** A raised word or an ordinal suffix is ordinary text, not a mark. */
function isRaisedMark(run: TextRun, mainRun: TextRun): boolean {
  const rise = (mainRun.baseline - run.baseline) / mainRun.size;
  if (rise < (run.size < MIN_SAME_SIZE_RATIO * mainRun.size ? MIN_MARK_RISE_EM.small : MIN_MARK_RISE_EM.full))
    return false;
  return !/\p{L}{2}/u.test(run.text);
}

function markLeaders(segments: readonly WordSegment[]): void {
  let start = 0;
  let dotCount = 0;
  for (let i = 0; i <= segments.length; i++) {
    const text = segments[i]?.text;
    const weight = text?.length === 1 ? DOT_COUNTS.get(text) : 0;
    if (weight) {
      if (dotCount === 0) start = i;
      dotCount += weight;
    } else if (dotCount > 0) {
      // A period that touches its word, and is followed by a space and a leader, belongs to the word.
      const startsWithWordPeriod =
        start > 0 && !segments[start]?.spaced && segments[start + 1]?.spaced && !segments[start + 2]?.spaced;
      // A label that almost fills its column leaves space for only two dots.
      const isShortLeader =
        dotCount === 2 && i === segments.length && i - start === 2 && start > 0 && segments[start]?.spaced;
      if (dotCount >= MIN_LEADER_DOT_COUNT || isShortLeader)
        for (const segment of segments.slice(start + Number(startsWithWordPeriod), i)) segment.kind = 'leader';
      dotCount = 0;
    }
  }
}

function createWord(segments: NonEmptyArray<WordSegment>, mainRun: TextRun): Word {
  const { firstGlyph, kind, spaced } = segments[0];
  let { text, right } = segments[0];
  let largestGlyph = firstGlyph;
  if (segments.length > 1) {
    const texts = segments.map((segment) => segment.text);
    text = texts.some(isRightToLeft) ? toLogicalWordOrder(texts) : texts.join('');
    for (const segment of segments) {
      right = Math.max(right, segment.right);
      if (segment.firstGlyph.size > largestGlyph.size) largestGlyph = segment.firstGlyph;
    }
  }
  const { top, bottom, size, font, colour } = largestGlyph;
  return {
    left: firstGlyph.left,
    top,
    right,
    bottom,
    text,
    kind,
    baseline: mainRun.baseline,
    size,
    font,
    colour,
    rotation: 0,
    spaced,
  };
}
