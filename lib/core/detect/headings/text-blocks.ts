import { getAdjacentPairs, groupAdjacent } from '../../collections/arrays.ts';
import { getMedian } from '../../collections/statistics.ts';
import { type Box, getBoundingBox, getOverlapX, getWidth } from '../../geometry/box.ts';
import { isOnSameLine } from '../../geometry/neighbours.ts';
import { createPhrase } from '../../layout/phrases.ts';
import type { Phrase } from '../../model/layout.ts';
import { isTitleQualifier } from '../../text/captions.ts';
import { hasSectionNumber, parseNumbering } from '../../text/numbering.ts';
import { countWords, isCaption } from '../../text/patterns.ts';
import { compareProminence, getTextStyle, isSameSize, type TextStyle } from '../../text/text-style.ts';

/** Consecutive lines of one style: a paragraph, a heading or a label. */
export interface TextBlock extends Box {
  readonly lines: readonly [Phrase, ...Phrase[]];
  readonly style: TextStyle;
  readonly wordCount: number;
}

interface StyledLine {
  readonly line: Phrase;
  readonly style: TextStyle;
}

/** A line with this many words is prose. */
export const MIN_PROSE_WORD_COUNT = 7;
/** Bounds of the distance between the baselines of one paragraph, on a page that is not double-spaced. */
const MIN_LEADING_EM = 0.5;
const MAX_LEADING_EM = 1.55;
/** A heading may have wider leading than the page's prose. */
const MAX_BOLD_LEADING_EM = 1.8;
/** Prose lines that are further apart are separate paragraphs, even on a double-spaced page. */
const MAX_DOUBLE_LEADING_EM = 2.6;
/** Maximum leading within a paragraph, relative to the page's usual leading. */
const MAX_LEADING_RATIO = 1.12;
/** Used on a page without prose. */
const DEFAULT_LEADING_EM = 1.2;
/** A line narrower than this fraction of the next line's width was not wrapped. */
const MIN_WRAPPED_WIDTH_RATIO = 0.7;
/** Maximum gap between a hanging number and its text. */
const MAX_NUMBER_GAP_EM = 5;
/** "Appendix VIII." has this many characters. */
const MAX_NUMBER_LENGTH = 14;

const getLeadingEm = (upper: Phrase, lower: Phrase): number => (lower.baseline - upper.baseline) / lower.size;

/** Returns the usual distance between the baselines of a paragraph, in ems. `lines` must be in reading order. */
export function measureLeading(lines: readonly Phrase[]): number {
  const leadings = getAdjacentPairs(lines)
    .filter(([upper, lower]) => countWords(upper.text) >= MIN_PROSE_WORD_COUNT && /^[\p{Ll}\p{Lo}]/u.test(lower.text))
    .map(([upper, lower]) => getLeadingEm(upper, lower))
    .filter((leading) => leading > MIN_LEADING_EM && leading < MAX_DOUBLE_LEADING_EM);
  return getMedian(leadings) || DEFAULT_LEADING_EM;
}

/** Groups `lines`, which must be in reading order, into blocks. */
export function groupTextBlocks(lines: readonly Phrase[], leadingEm: number): TextBlock[] {
  const maxLeadingEm = Math.max(MAX_LEADING_EM, MAX_LEADING_RATIO * leadingEm);
  const isContinuation = (upper: StyledLine, lower: StyledLine, [first]: readonly StyledLine[]): boolean => {
    const leading = getLeadingEm(upper.line, lower.line);
    return (
      leading > MIN_LEADING_EM &&
      leading < Math.max(maxLeadingEm, lower.style.bold ? MAX_BOLD_LEADING_EM : 0) &&
      getOverlapX(upper.line, lower.line) > 0 &&
      hasSameFont(upper.style, lower.style) &&
      !hasSectionNumber(lower.line.text) &&
      !(upper === first && isUnwrapped(upper, lower)) &&
      !(isQualifier(upper) || isQualifier(lower))
    );
  };
  return groupAdjacent(
    lines.map((line) => ({ line, style: getTextStyle(line) })),
    isContinuation,
  ).map((group) => {
    const blockLines = group.map(({ line }) => line) as [Phrase, ...Phrase[]];
    const wordCount = blockLines.reduce((sum, line) => sum + countWords(line.text), 0);
    const { left, top, right, bottom } = getBoundingBox(blockLines);
    return { left, top, right, bottom, lines: blockLines, style: group[0].style, wordCount };
  });
}

/** The lines above a financial statement have one style, but only one of them is its title. */
const isQualifier = ({ line, style }: StyledLine): boolean =>
  style.bold && line.words.length > 2 && isTitleQualifier(line.text);

const hasSameFont = (a: TextStyle, b: TextStyle): boolean =>
  isSameSize(a, b) && a.bold === b.bold && a.italic === b.italic && a.fontKey === b.fontKey && a.colour === b.colour;

/** Returns true if a line break that the width did not force separates `upper` from the prose in `lower`. */
const isUnwrapped = (upper: StyledLine, lower: StyledLine): boolean =>
  countWords(lower.line.text) >= MIN_PROSE_WORD_COUNT &&
  !isCaption(upper.line.text) &&
  !lower.style.bold &&
  (getWidth(upper.line) < MIN_WRAPPED_WIDTH_RATIO * getWidth(lower.line) ||
    (upper.style.capitals && !lower.style.capitals));

/**
 * Merges each hanging number such as "3.2" in `phrases`, which must be sorted by position, with its heading. The
 * heading must be emphasized or the number multi-level, and no further cell may follow, which excludes table rows.
 */
export function mergeHangingNumbers(phrases: readonly Phrase[], em: number): Phrase[] {
  const merged: Phrase[] = [];
  for (const [index, phrase] of phrases.entries()) {
    const [number, next] = [phrases[index - 1], phrases[index + 1]];
    const isLastCell = !next || !isOnSameLine(phrase, next) || countWords(next.text) >= MIN_PROSE_WORD_COUNT / 2;
    if (number && isLastCell && isHangingNumber(number, phrase, em)) {
      const words = phrase.words.map((word, wordIndex) => (wordIndex === 0 ? { ...word, spaced: true } : word));
      merged[merged.length - 1] = createPhrase([...number.words, ...words]);
    } else merged.push(phrase);
  }
  return merged;
}

function isHangingNumber(number: Phrase, text: Phrase, em: number): boolean {
  const gapEm = (text.left - number.right) / text.size;
  if (number.text.length > MAX_NUMBER_LENGTH || gapEm < 0 || gapEm > MAX_NUMBER_GAP_EM) return false;
  if (!isOnSameLine(number, text) || !/^[\p{Lu}\p{Lo}]/u.test(text.text) || text.rotation !== 0) return false;
  if (parseNumbering(number.text)?.rest !== '' || parseNumbering(text.text)?.rest === '') return false;
  const style = getTextStyle(text);
  const isEmphasized =
    style.bold || style.italic || style.capitals || compareProminence(style, { size: em, bold: false }) > 0;
  return isEmphasized || hasSectionNumber(`${number.text} ${text.text}`);
}
