import { countMatches, getRatio } from '../../../collections/statistics.ts';
import { getCentreX, getWidth } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { type Feature, type Features, type Model, normalizeToLimit } from '../../../scoring/model.ts';
import { endsInColon, endsMidSentence, isDataNumber, startsMidSentence } from '../../../text/patterns.ts';
import { isWrappedByWidth, isWrappedLine } from '../../../text/wrapping.ts';
import { isInterleaved } from '../text-lines.ts';
import { MIN_INDENT_EM } from '../tolerances.ts';
import weights from '../weights/row-continuation.json' with { type: 'json' };
import { type BodyLine, type BodyStats, getPitch } from './body-stats.ts';

/** The step from the last line of `row` to the line `lower`, which either continues the row or starts one. */
export interface LineTransition {
  readonly row: readonly BodyLine[];
  readonly upper: BodyLine;
  readonly lower: BodyLine;
  /** The line after `lower`. */
  readonly next: BodyLine | undefined;
  readonly body: BodyStats;
  /** One for each column in which `lower` has text directly below text of `row`. */
  readonly pairs: readonly TextPair[];
  /** The distance between the baselines of `upper` and `lower`, in points. */
  readonly pitch: number;
  /** Whether `lower`, and any line of `row`, has text in the key column or a number in a column of values. */
  readonly hasLabel: boolean;
  readonly hasValue: boolean;
  readonly rowHasLabel: boolean;
  readonly rowHasValue: boolean;
}

export interface TextPair {
  readonly above: Phrase;
  readonly below: Phrase;
  readonly columnWidth: number;
}

/** Pitches whose ratio is closer to 1 look equal. */
const MAX_SMALLER_PITCH_RATIO = 0.92;

const getIndentEm = (above: Phrase, below: Phrase): number => (below.left - above.left) / below.size;
const isIndented = (above: Phrase, below: Phrase): boolean => getIndentEm(above, below) > MIN_INDENT_EM;
const startsInLowerCase = ({ text }: Phrase): boolean => /^\p{Ll}/u.test(text);
const isUpperCase = ({ text }: Phrase): boolean => /\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text);
const isFull = ({ above, below, columnWidth }: TextPair): boolean => isWrappedByWidth(above, below, columnWidth);

/** Makes a feature of the fraction of the text pairs that satisfy `predicate`. */
const forPairs =
  (predicate: (pair: TextPair) => boolean): Feature<LineTransition> =>
  ({ pairs }) =>
    getRatio(pairs, predicate);

/** Makes a feature of a `predicate` on two consecutive texts of the key column, and the one after them. */
const forLabels =
  (
    predicate: (pair: TextPair, following: Phrase | undefined, transition: LineTransition) => boolean,
  ): Feature<LineTransition> =>
  (transition) => {
    const { pairs, lower, next, body } = transition;
    const pair = pairs.find(({ below }) => below === lower.cells.get(body.keyColumn));
    return pair !== undefined && predicate(pair, next?.cells.get(body.keyColumn), transition);
  };

const FEATURES: Features<LineTransition> = {
  'single-column': ({ body }) => body.columnWidths.size === 1,
  'no-label-or-value': ({ hasLabel, hasValue }) => !hasLabel && !hasValue,
  'adds-first-values': ({ hasLabel, hasValue, rowHasValue }) => !hasLabel && hasValue && !rowHasValue,
  'adds-first-label': ({ hasLabel, rowHasLabel }) => hasLabel && !rowHasLabel,
  'label-in-value-column': ({ hasLabel, rowHasLabel, body }) =>
    hasLabel && rowHasLabel && body.valueColumns.has(body.keyColumn),
  'fills-same-columns': ({ pairs, body }) => Math.max(0, pairs.length - 1) / body.columnWidths.size,
  'fills-other-columns': ({ lower, pairs }) => (lower.cells.size - pairs.length) / lower.cells.size,
  'no-shared-column': ({ pairs }) => pairs.length === 0,
  'no-label-below-top-aligned-row': ({ hasLabel, rowHasLabel, body }) => !hasLabel && rowHasLabel && body.startsWithKey,
  'ends-body': ({ next, lower }) => !next && lower.cells.size === 1,
  'no-label-below-bottom-aligned-row': ({ hasLabel, rowHasLabel, body }) =>
    !hasLabel && rowHasLabel && !body.startsWithKey && body.endsWithKey,
  'label-ends-bottom-aligned-row': ({ hasLabel, rowHasLabel, body }) =>
    hasLabel && !rowHasLabel && !body.startsWithKey && body.endsWithKey,

  'remark-among-numbers': ({ pairs, hasLabel }) =>
    hasLabel && pairs.some(({ above, below }) => isDataNumber(above.text) !== isDataNumber(below.text)),
  'ends-row-of-previous-page': ({ row, hasLabel, rowHasLabel, pairs, body }) =>
    row[0] === body.lines[0] &&
    hasLabel &&
    !rowHasLabel &&
    row.every(({ cells }) => cells.size === 1) &&
    !pairs.some(({ above, below }) => isWrappedLine(above, below)),
  'rows-are-ruled': ({ body }) => body.isRuled,
  'closer-than-rows': ({ pitch, body: { rowPitch = 0 } }) => pitch < MAX_SMALLER_PITCH_RATIO * rowPitch,
  interleaved: ({ upper, lower }) => isInterleaved(upper.line, lower.line),
  pitch: ({ pitch, lower }) => normalizeToLimit(pitch / lower.line.size - 1, 1.2),
  'as-far-as-rows': ({ pitch, body: { rowPitch = Infinity, minPitch } }) =>
    pitch > MAX_SMALLER_PITCH_RATIO * rowPitch && minPitch < MAX_SMALLER_PITCH_RATIO * rowPitch,
  'above-min-pitch': ({ pitch, body }) => MAX_SMALLER_PITCH_RATIO * pitch > body.minPitch,
  'closer-to-next': ({ lower, next, pitch }) =>
    !!next &&
    !next.hasRuleAbove &&
    !isInterleaved(lower.line, next.line) &&
    getPitch(lower, next) < MAX_SMALLER_PITCH_RATIO * pitch,

  'ends-mid-sentence': ({ pairs }) => pairs.some(({ above }) => endsMidSentence(above.text)),
  'starts-mid-sentence': ({ pairs, row }) =>
    pairs.some(({ above, below }) => startsMidSentence(below.text) && (row.length > 1 || !startsInLowerCase(above))),
  'wrapped-by-width': forPairs(isFull),
  'starts-with-capital': forPairs(
    ({ above, below }) => /^\p{Lu}\p{Ll}/u.test(below.text) && / \p{Ll}{4}/u.test(above.text),
  ),
  'fresh-texts': ({ pairs }) =>
    normalizeToLimit(countMatches(pairs, (pair) => !isWrappedLine(pair.above, pair.below, pair.columnWidth)) - 1, 2),

  'label-hangs': forLabels(
    ({ above, below }, following) =>
      isIndented(above, below) && getWidth(above) > getWidth(below) && (!following || isIndented(following, below)),
  ),
  'label-is-fresh': forLabels(
    ({ above, below }, _, { pitch, body: { rowPitch = Infinity } }) =>
      pitch > MAX_SMALLER_PITCH_RATIO * rowPitch && !isWrappedLine(above, below) && !isIndented(above, below),
  ),
  'label-after-colon': forLabels(({ above }) => endsInColon(above.text)),
  'label-ends-in-colon': forLabels(({ below }) => endsInColon(below.text) && !startsMidSentence(below.text)),
  'label-style-changes': forLabels(
    ({ above, below }) => above.bold !== below.bold || isUpperCase(above) !== isUpperCase(below),
  ),
  'label-outdents': forLabels(
    ({ above, below }) => isIndented(below, above) && Math.abs(getCentreX(below) - getCentreX(above)) > below.size / 2,
  ),
  'label-starts-indented-group': forLabels(
    ({ above, below }, following) => !!following && isIndented(above, below) && !isIndented(following, below),
  ),
  'label-heads-next': forLabels(
    ({ above, below }, following, { hasValue }) =>
      !hasValue &&
      !!following &&
      !isIndented(above, below) &&
      (isIndented(below, following) || startsMidSentence(following.text)),
  ),
};

/** Decides whether a line continues the row above it. */
export const ROW_CONTINUATION_MODEL: Model<LineTransition> = { features: FEATURES, weights };
