/**
 * Decides whether each separator in a number is a comma or a period. Three kinds of evidence are added as log-odds for
 * a comma: the network's, the descent of the ink, and the page's other separators before as many digits.
 */
import { groupBy } from '../../../core/collections/arrays.ts';
import { countMatches, getMedian } from '../../../core/collections/statistics.ts';
import { type Box, getHeight } from '../../../core/geometry/box.ts';
import type { GreyImage } from '../image/grey-image.ts';
import { type Character, isDigit } from './characters.ts';
import { mapCharacters, type TextLine } from './read-line.ts';
import { getText, type Word } from './words.ts';

interface Separator {
  readonly character: Character;
  readonly followingDigitCount: number;
  /** The probability that there is any separator. */
  readonly probability: number;
  /** Whether its number has several groups of three digits, so that it is not the page's decimal separator. */
  readonly isGrouping: boolean;
  logOdds: number;
}

/** Assumed for a candidate that the network did not list. */
const MIN_PROBABILITY = 0.004;
/** Ink that ends this far below the digits, in units of their height, is as likely a comma as a period. */
const NEUTRAL_DESCENT = 0.065;
const MAX_DESCENT = 0.27;
/** The remains of a comma's tail are darker than this. */
const TAIL_THRESHOLD = 175;
const LOG_ODDS_PER_DESCENT = 35;
/** A scan often loses the tail of a comma, but seldom adds one to a period. */
const DESCENT_LOG_ODDS_RANGE = [-2, 6] as const;
/** Confidence in a separator that may as well be the other one. */
const AMBIGUOUS_PROBABILITY = 0.45;
const PAGE_LOG_ODDS_RANGE = [-3.5, 3.5] as const;

const clamp = (value: number, [minimum, maximum]: readonly [number, number]): number =>
  Math.min(maximum, Math.max(minimum, value));

export function resolveSeparators(lines: readonly TextLine[], image: GreyImage): TextLine[] {
  const separators = lines.flatMap(({ words }) => words.flatMap((word) => findSeparators(word, image)));
  const decimalLogOdds = getMedian(
    separators.filter(({ followingDigitCount }) => followingDigitCount < 3).map(({ logOdds }) => logOdds),
  );
  // If a group separator looks like the decimal one, the page's print does not tell the two apart.
  const looksDecimal = ({ logOdds }: Separator): boolean => logOdds * decimalLogOdds > 0;
  const areAlike = separators.some((separator) => separator.isGrouping && looksDecimal(separator));
  for (const separator of separators) {
    if (separator.isGrouping) separator.logOdds -= 1.5 * decimalLogOdds;
    else if (areAlike && separator.followingDigitCount === 3 && looksDecimal(separator))
      Object.assign(separator, { logOdds: 0, probability: AMBIGUOUS_PROBABILITY });
  }
  const resolved = new Map<Character, Character>();
  for (const group of groupBy(separators, ({ followingDigitCount }) => followingDigitCount).values()) {
    const commaCount = countMatches(group, ({ logOdds }) => logOdds > 0);
    for (const { character, probability, logOdds } of group) {
      const otherCommaCount = commaCount - (logOdds > 0 ? 1 : 0);
      const pageLogOdds = Math.log((otherCommaCount + 0.5) / (group.length - otherCommaCount - 0.5));
      const sum = logOdds + clamp(pageLogOdds, PAGE_LOG_ODDS_RANGE);
      const certainty = 1 / (1 + Math.exp(-Math.abs(sum)));
      resolved.set(character, { ...character, text: sum > 0 ? ',' : '.', probability: probability * certainty });
    }
  }
  return mapCharacters(lines, (character) => resolved.get(character) ?? character);
}

function findSeparators(word: Word, image: GreyImage): Separator[] {
  const digits = word.filter(isDigit);
  return word.flatMap((character, i) => {
    if (!/^[.,]$/.test(character.text) || !isDigit(word[i + 1])) return [];
    const [comma, period] = [',', '.'].map(
      (text) => [character, ...character.alternatives].find((candidate) => candidate.text === text)?.probability ?? 0,
    ) as [number, number];
    const wasPredicted = character.alternatives.length > 0;
    const networkLogOdds = wasPredicted ? Math.log((comma + MIN_PROBABILITY) / (period + MIN_PROBABILITY)) : 0;
    const [baseline, digitHeight] = [getMedian(digits.map(({ bottom }) => bottom)), getMedian(digits.map(getHeight))];
    const descent = (findInkBottom(character, baseline + MAX_DESCENT * digitHeight, image) - baseline) / digitHeight;
    return {
      character,
      followingDigitCount: [...word.slice(i + 1), undefined].findIndex((other) => !isDigit(other)),
      isGrouping: /^\D*\d{1,3}([.,]\d{3}){2,}\D*$/.test(getText(word)),
      probability: Math.min(1, comma + period),
      logOdds: networkLogOdds + clamp((descent - NEUTRAL_DESCENT) * LOG_ODDS_PER_DESCENT, DESCENT_LOG_ODDS_RANGE),
    };
  });
}

/** Returns the bottom of `mark`, or of the specks below it and above `limit` that a thin tail has broken into. */
function findInkBottom(mark: Box, limit: number, { pixels, width }: GreyImage): number {
  for (let y = Math.floor(limit); y > mark.bottom; y--) {
    const row = pixels.subarray((y - 1) * width + Math.floor(mark.left), (y - 1) * width + Math.ceil(mark.right));
    if (row.some((level) => level < TAIL_THRESHOLD)) return y;
  }
  return mark.bottom;
}
