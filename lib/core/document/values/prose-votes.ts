import { VoteCounter } from '../../collections/vote-counter.ts';
import { buildTopicPattern } from '../../language/vocabulary.ts';
import type { Line } from '../../model/result.ts';
import type { DateOrder, DecimalSeparator } from '../../text/tokens/conventions.ts';
import { getOnlyValidOrder, parseDateToken } from '../../text/tokens/date.ts';
import { getOnlyValidSeparator, isDefiniteAmount, parseNumberToken } from '../../text/tokens/number-token.ts';
import { STRONG_VOTE_WEIGHT } from './column-stats.ts';

export interface ConventionVotes {
  readonly decimalVotes: VoteCounter<DecimalSeparator>;
  /** Excludes the votes of numbers that may be times or lists. */
  readonly reliableDecimalVotes: VoteCounter<DecimalSeparator>;
  readonly orderVotes: VoteCounter<DateOrder>;
  /** Votes of dot-separated dates, whose order may differ from that of slash-separated dates. */
  readonly dottedOrderVotes: VoteCounter<DateOrder>;
}

const PUNCTUATED_DIGITS = /(?<![\w.,/-])\d+(?:[.,/-]\d+)+(?![\w/])/g;
const CURRENCY_BEFORE = /(?:\p{Sc}|EUR|USD|GBP|CHF) ?$/u;
const UNIT_AFTER = new RegExp(
  `^ ?(?:[%％元\\p{Sc}]|(?:euro?s?|usd|chf|${buildTopicPattern('magnitude')})(?![a-z]))`,
  'iu',
);

/** Characters searched before a number: the longest currency and a space. */
const LOOKBEHIND_LENGTH = 4;
/** Characters searched after a number: a space and the longest unit. */
const LOOKAHEAD_LENGTH = 14;

/**
 * Counts convention votes in `lines`, the text outside tables. Only definite quantities vote: "3.5%" does, "section
 * 3.5" does not.
 */
export function countProseVotes(lines: Iterable<Line>): ConventionVotes {
  const decimalVotes = new VoteCounter<DecimalSeparator>();
  const [orderVotes, dottedOrderVotes] = [new VoteCounter<DateOrder>(), new VoteCounter<DateOrder>()];
  for (const { text = '' } of lines) {
    for (const { 0: body, index } of text.matchAll(PUNCTUATED_DIGITS)) {
      const date = parseDateToken({ body, footnoteMarks: '' });
      const order = date && !date.shortYear && getOnlyValidOrder(date);
      if (order) (date.separator === '.' ? dottedOrderVotes : orderVotes).addVote(order);

      const token = parseNumberToken({ body, footnoteMarks: '' });
      const decimalSeparator = token && getOnlyValidSeparator(token);
      if (!decimalSeparator) continue;
      const end = index + body.length;
      const hasUnit =
        CURRENCY_BEFORE.test(text.slice(Math.max(0, index - LOOKBEHIND_LENGTH), index)) ||
        UNIT_AFTER.test(text.slice(end, end + LOOKAHEAD_LENGTH));
      if (hasUnit || isDefiniteAmount(token)) decimalVotes.addVote(decimalSeparator, STRONG_VOTE_WEIGHT);
    }
  }
  return { decimalVotes, reliableDecimalVotes: decimalVotes, orderVotes, dottedOrderVotes };
}
