import { flatMapFast } from '../../../collections/arrays.ts';
import { countMatches, getRatio } from '../../../collections/statistics.ts';
import { type Box, getHeight, getOverlapX, getOverlapY } from '../../../geometry/box.ts';
import { findRulesInRange } from '../../../geometry/rules.ts';
import { type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import { isDataNumber, isListMarker, isNumberOrPlaceholder } from '../../../text/patterns.ts';
import type { Borders } from '../borders.ts';
import { isInterleaved, ONLY_SUPERSCRIPTS } from '../text-lines.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from '../tolerances.ts';
import weights from '../weights/column-boundary.json' with { type: 'json' };
import type { Segment } from './segments.ts';

/** A valley in the horizontal profile of a table's text, and the position of the column edge in it. */
export interface Gutter {
  readonly left: number;
  readonly right: number;
  readonly x: number;
}

interface TableContext {
  readonly box: Box;
  readonly borders: Borders;
  /** The number of lines with several segments. */
  readonly rowCount: number;
}

/** A gutter with the segments between it and the adjacent gutters. */
export interface ColumnBoundary extends TableContext {
  readonly gutter: Gutter;
  readonly left: readonly Segment[];
  readonly right: readonly Segment[];
  /** The segments that extend across the gutter, on lines with several. */
  readonly crossing: readonly Segment[];
  /** The segments on either side of the gutter, for each line that has both. */
  readonly pairs: readonly (readonly [Segment, Segment])[];
  readonly em: number;
}

/** What a statement prints beside an amount to give its sign, and the largest gap between the two. */
const AMOUNT_SIGN = /^(?:[-+−–]|[SH]|[CD][Rr])$/;
const MAX_SIGN_GAP_EM = 1.6;

const AMOUNT = /^[\p{Sc} ]*(?:[-−–(]*\d[\d.,]*[ )%]*|[—–-])$/u;

/** Segments on the first lines may be column headings. */
const HEADER_LINE_COUNT = 3;

export function createBoundary(
  gutter: Gutter,
  before: readonly Segment[],
  after: readonly Segment[],
  context: TableContext,
): ColumnBoundary {
  const isCrossing = ({ phrase }: Segment): boolean => phrase.left < gutter.x && phrase.right > gutter.x;
  const [left, right] = [
    before.filter((segment) => !isCrossing(segment)),
    after.filter((segment) => !isCrossing(segment)),
  ];
  const lastByLine = new Map(left.map((segment) => [segment.lineIndex, segment]));
  const pairs = flatMapFast(right, (segment, index) => {
    const previous = lastByLine.get(segment.lineIndex);
    return previous && right[index - 1]?.lineIndex !== segment.lineIndex ? [[previous, segment] as const] : [];
  });
  const crossing = [...before, ...after].filter((segment) => isCrossing(segment) && !segment.isAlone);
  return { ...context, gutter, left, right, crossing, pairs, em: (left[0] ?? right[0])?.phrase.size ?? 1 };
}

const getTextRatio = (segments: readonly Segment[], predicate: (text: string) => boolean): number =>
  getRatio(segments, ({ phrase }) => predicate(phrase.text));
const getValueRatio = (segments: readonly Segment[]): number => getRatio(segments, ({ isValue }) => isValue);
const isSeparate = ([, segment]: readonly [Segment, Segment]): boolean => segment.startsPhrase;
const isHeadingOnly = (segments: readonly Segment[]): boolean =>
  segments.every(({ lineIndex }) => lineIndex < HEADER_LINE_COUNT);
const hasConstantText = (segments: readonly Segment[]): boolean =>
  segments.length > 2 && new Set(segments.map(({ phrase }) => phrase.text)).size <= segments.length / 3;

const FEATURES: Features<ColumnBoundary> = {
  'empty-side': ({ left, right }) => left.length === 0 || right.length === 0,
  width: ({ gutter, em }) => normalizeToLimit(gutter.right - gutter.left, 2 * em),
  'no-pairs': ({ pairs }) => pairs.length === 0,
  'separate-pairs': ({ pairs }) => normalizeToLimit(countMatches(pairs, isSeparate), 4),
  'separate-ratio': ({ pairs, rowCount }) => countMatches(pairs, isSeparate) / rowCount,
  'space-only': ({ pairs }) => getRatio(pairs, (pair) => !isSeparate(pair)),
  'space-between-headed-columns': ({ pairs }) =>
    pairs.length > 2 && isSeparate(pairs[0] as [Segment, Segment]) && getRatio(pairs, (pair) => !isSeparate(pair)),
  'value-then-text': ({ pairs }) => getRatio(pairs, ([a, b]) => a.isValue && /^\p{Lu}/u.test(b.phrase.text)),
  'continues-sentence': ({ pairs }) =>
    getRatio(pairs, (pair) => !isSeparate(pair) && /^\p{Ll}/u.test(pair[1].phrase.text)),
  'separate-headings': ({ pairs }) =>
    pairs.some(
      ([a, b]) => a.lineIndex < HEADER_LINE_COUNT && !isDataNumber(a.phrase.text) && !b.isValue && b.startsPhrase,
    ),
  'crossing-ratio': ({ crossing, pairs }) => crossing.length / (crossing.length + pairs.length || 1),
  'crossing-in-body': ({ crossing }) =>
    normalizeToLimit(
      countMatches(crossing, ({ lineIndex }) => lineIndex >= HEADER_LINE_COUNT),
      3,
    ),
  'crossing-heading': ({ crossing, left, right }) =>
    crossing.length > 0 &&
    isHeadingOnly(crossing) &&
    !(isHeadingOnly(left.slice(0, 1)) && isHeadingOnly(right.slice(0, 1))),
  'heading-only-side': ({ left, right }) =>
    [left, right].some((side) => side.length === 1 && isHeadingOnly(side) && !isDataNumber(side[0]?.phrase.text ?? '')),
  'short-side': ({ left, right }) => isHeadingOnly(left) !== isHeadingOnly(right),
  'heading-beside-entries': ({ left, right, pairs }) =>
    pairs.length === 0 &&
    ((left.at(-1)?.lineIndex ?? 0) < (right[0]?.lineIndex ?? 0) ||
      (right.at(-1)?.lineIndex ?? 0) < (left[0]?.lineIndex ?? 0)),
  'smaller-side': ({ left, right, rowCount }) => normalizeToLimit(Math.min(left.length, right.length), rowCount),
  'values-on-both-sides': ({ left, right }) => Math.min(getValueRatio(left), getValueRatio(right)),
  'values-on-one-side': ({ left, right }) => Math.abs(getValueRatio(left) - getValueRatio(right)),
  interleaved: ({ left, right, pairs }) =>
    pairs.length < 2 &&
    getRatio(right, (a) =>
      left.some((b) => Math.abs(a.lineIndex - b.lineIndex) === 1 && isInterleaved(a.phrase, b.phrase)),
    ),
  'hanging-markers': ({ left, right }) =>
    left.length < right.length && getTextRatio(left, (text) => isListMarker(text) && !isNumberOrPlaceholder(text)),
  'constant-text': ({ left, right, pairs }) =>
    !pairs.every(isSeparate) && (hasConstantText(left) || hasConstantText(right)),
  'vertical-rule': ({ gutter, borders, box }) => {
    const rules = findRulesInRange(
      borders.vertical,
      gutter.left - TEXT_OVERFLOW_TOLERANCE_PT,
      gutter.right + TEXT_OVERFLOW_TOLERANCE_PT,
    );
    return normalizeToLimit(
      rules.reduce((sum, rule) => sum + Math.max(0, getOverlapY(rule, box)), 0),
      getHeight(box) / 2,
    );
  },
};

/** Returns true if `boundary` would cut numbers, or would separate amounts from their signs or footnote marks. */
export function splitsValues({ left, right, pairs, crossing, em }: ColumnBoundary): boolean {
  const isSignOfAmount = (sign: Segment, amount: Segment): boolean =>
    AMOUNT_SIGN.test(sign.phrase.text) &&
    /^\d.*[.,]\d\d$/.test(amount.phrase.text) &&
    -getOverlapX(sign.phrase, amount.phrase) < MAX_SIGN_GAP_EM * em;
  return (
    countMatches(crossing, ({ phrase }) => isDataNumber(phrase.text)) >
      countMatches(pairs, ([a, b]) => b.startsPhrase || (a.isValue && b.isValue)) ||
    countMatches(pairs, ([a, b]) => isSignOfAmount(a, b)) === Math.max(1, left.length) ||
    countMatches(pairs, ([a, b]) => isSignOfAmount(b, a) || ONLY_SUPERSCRIPTS.test(b.phrase.text)) ===
      Math.max(1, right.length)
  );
}

/** Returns true if `boundary` mostly lies between two amounts, which are never one cell unless the second is a bracketed remark. */
export function separatesAmounts({ pairs }: ColumnBoundary): boolean {
  const amountPairs = pairs.filter(
    (pair) =>
      pair.every(({ phrase }) => AMOUNT.test(phrase.text)) &&
      (isSeparate(pair) || pair.some(({ phrase }) => /\D/.test(phrase.text))),
  );
  return (
    amountPairs.length >= Math.max(2, pairs.length / 2) &&
    amountPairs.some((pair) => isSeparate(pair) || !pair[1].phrase.text.startsWith('('))
  );
}

/** Decides whether a gutter separates two columns. */
export const COLUMN_BOUNDARY_MODEL: Model<ColumnBoundary> = { features: FEATURES, weights };
