import { getRatio } from '../../collections/statistics.ts';
import {
  type Box,
  containsCentre,
  expandBox,
  getCentreX,
  getCentreY,
  getOverlapY,
  getWidth,
} from '../../geometry/box.ts';
import type { Phrase } from '../../model/layout.ts';
import type { Model } from '../../scoring/model.ts';
import { isTitleQualifier } from '../../text/captions.ts';
import { isAllBold } from '../../text/font-style.ts';
import { hasSectionNumber } from '../../text/numbering.ts';
import { isCaption, isListMarker, startsNote } from '../../text/patterns.ts';
import { endsSentence } from '../../text/prompts.ts';
import { compareProminence, getFontFamily, getStyleKey } from '../../text/text-style.ts';
import { type HeadingContext, isProse, isTextBlock } from './heading-context.ts';
import weights from './heading-weights.json' with { type: 'json' };

/** A running header lies above this fraction of the page height. */
const MAX_HEADER_DEPTH_RATIO = 0.075;
/** Minimum extra gap below a running header. */
const MIN_HEADER_GAP_EM = 0.6;
/** A running footer lies below this fraction of the page height. */
const MIN_FOOTER_TOP_RATIO = 0.85;
/** A page with this many lines that end in a page number is a table of contents. */
const MIN_CONTENTS_ENTRY_COUNT = 5;
/** Distance within which graphics and numbers show that a text is part of a figure. */
const FIGURE_SEARCH_DISTANCE_EM = 4;

/** Maps `value` linearly from the range `low` to `high` onto 0 to 1, and clamps it. */
const scale = (value: number, low: number, high: number): number =>
  Math.min(1, Math.max(0, (value - low) / (high - low)));

const getSizeRatio = ({ block, page }: HeadingContext): number => block.style.size / page.bodyStyle.size;

/** Returns the vertical gap between the block and `other` beyond that between two lines of prose, in ems. */
function getExtraGap({ block, page }: HeadingContext, other: Box | undefined): number {
  return other ? -getOverlapY(block, other) / page.bodyStyle.size - (page.leadingEm - 1) : Infinity;
}

export const isLarger = (context: HeadingContext): boolean => getSizeRatio(context) > 1.07;
export const isBolder = ({ block, page }: HeadingContext): boolean =>
  !page.bodyStyle.bold && block.lines.every(isAllBold);
const isItalic = ({ block, page }: HeadingContext): boolean => block.style.italic && !page.bodyStyle.italic;
const hasOtherColour = ({ block, page }: HeadingContext): boolean => block.style.colour !== page.bodyStyle.colour;
const hasOtherFont = ({ block: { style }, page: { bodyStyle } }: HeadingContext): boolean =>
  style.family !== bodyStyle.family ||
  (style.fontKey !== bodyStyle.fontKey && style.bold === bodyStyle.bold && style.italic === bodyStyle.italic);

function isUnderlined({ block, page }: HeadingContext): boolean {
  const line = block.lines.at(-1) as Phrase;
  return page
    .queryRules({ ...line, top: line.baseline, bottom: line.bottom + line.size / 4 })
    .some((rule) => Math.abs(getWidth(rule) / getWidth(line) - 1) < 0.2);
}

const isDistinct = (context: HeadingContext): boolean =>
  context.block.style.capitals ||
  [isLarger, isBolder, isItalic, hasOtherColour, hasOtherFont, isUnderlined].some((matches) => matches(context));

/** Returns true if `item` is a table, an image, or prose that is no more prominent than the block. */
const isContent = ({ block }: HeadingContext, item: Box | undefined): boolean =>
  item !== undefined &&
  (!isTextBlock(item) ||
    (isProse(item) &&
      compareProminence({ ...block.style, italic: false }, item.style) >= 0 &&
      !isCaption(item.lines[0].text) &&
      !startsNote(item.lines[0].text)));

/** Returns true if `item` has the block's style, like the next item of a list, and is not body text. */
function isSibling({ block, page }: HeadingContext, item: Box | undefined): boolean {
  const key = getStyleKey(block.style);
  return (
    isTextBlock(item) && getStyleKey(item.style) === key && !(isProse(item) && key === getStyleKey(page.bodyStyle))
  );
}

/** A slide has its title where a portrait page has its running header. */
function isInTopMargin(context: HeadingContext): boolean {
  const { width, height } = context.page.layout;
  const isOutermost = getCentreY(context.block) < MAX_HEADER_DEPTH_RATIO * height && !isProse(context.above);
  return height > width && isOutermost && getExtraGap(context, context.below) > MIN_HEADER_GAP_EM;
}

function hasMixedFonts({ block, numbering }: HeadingContext): boolean {
  const { bold, italic, family } = block.style;
  const words = block.lines
    .flatMap((line) => line.words)
    .slice(numbering ? 1 : 0)
    .filter((word) => /[a-z]/i.test(word.text));
  return (
    words.some((word) => word.font.bold !== bold) ||
    getRatio(words, (word) => word.font.italic !== italic || getFontFamily(word) !== family) > 0.3
  );
}

/** The title of a table of contents is above its entries, and has no page number. */
function isContentsEntry({ block, page, numbering, rowPhrases, below }: HeadingContext): boolean {
  const { contentsEntries } = page;
  const isTitle = contentsEntries.every((entry) => entry.top > block.bottom) && !numbering && rowPhrases.length === 0;
  return contentsEntries.length >= MIN_CONTENTS_ENTRY_COUNT && !isTitle && !isProse(below);
}

/** Returns true if the block follows a label such as "Figure 3", on the same line or directly below it. */
function isPartOfCaption(context: HeadingContext): boolean {
  const { block, above, rowPhrases } = context;
  return (
    rowPhrases.some((phrase) => phrase.left < block.left && isCaption(phrase.text)) ||
    (isTextBlock(above) && getExtraGap(context, above) < 0.5 && isCaption(above.lines[0].text))
  );
}

const getFigureArea = ({ block, page }: HeadingContext): Box =>
  expandBox(block, FIGURE_SEARCH_DISTANCE_EM * page.bodyStyle.size);

/** Decides whether a block is a heading, from its own page. */
export const HEADING_MODEL: Model<HeadingContext> = {
  weights,
  features: {
    // Style
    larger: (context) => scale(getSizeRatio(context), 1, 1.2),
    'much-larger': (context) => scale(getSizeRatio(context), 1.2, 1.8),
    smaller: (context) => scale(getSizeRatio(context), 0.97, 0.75),
    'small-print': ({ block }) => scale(block.style.size, 9, 6),
    bold: isBolder,
    capitals: ({ block }) => block.style.capitals,
    'other-font': hasOtherFont,
    underlined: isUnderlined,
    'body-style': (context) => !isDistinct(context),
    'mixed-fonts': hasMixedFonts,

    // Text
    'section-number': ({ text }) => hasSectionNumber(text),
    'section-number-above-prose': ({ text, below }) =>
      hasSectionNumber(text) && isTextBlock(below) && isProse(below) && !hasSectionNumber(below.lines[0].text),
    'distinct-with-number': (context) => context.numbering !== undefined && isDistinct(context),
    'list-marker': ({ text, numbering }) => !numbering && (isListMarker(text.split(' ')[0] ?? '') || startsNote(text)),
    long: ({ block }) => scale(block.wordCount, 6, 24),
    'few-letters': ({ text }) => !/\p{L}{4}|\p{Lo}{2}/u.test(text),
    symbols: ({ text }) => /[=<>@∑∫≤≥|{}†‡∗]|www\.|https?:|^[(（[](?!.{1,3}[)）])/.test(text),
    qualifier: ({ text }) => isTitleQualifier(text),
    'lower-case-start': ({ text, numbering }) => /^\p{Ll}/u.test(numbering?.rest ?? text),
    'ends-sentence': ({ text, numbering }) => endsSentence(numbering?.rest ?? text) || /[;；]$/.test(text),
    'inner-punctuation': ({ text, numbering }) =>
      /\p{Ll}{2}\. \p{L}|,.*,|[，。].|[:：] ?\d/u.test(numbering?.rest ?? text),

    // Neighbours
    'gap-above': (context) => scale(getExtraGap(context, context.above), 0, 0.8),
    'closer-to-below': (context) =>
      scale(
        Math.min(3, getExtraGap(context, context.above)) - Math.min(3, getExtraGap(context, context.below)),
        -0.5,
        0.5,
      ),
    'far-from-below': (context) => scale(getExtraGap(context, context.below), 2, 10),
    'content-below': (context) => isContent(context, context.below),
    'same-style-below': (context) => isSibling(context, context.below),
    'same-style-above': (context) => isSibling(context, context.above) && isDistinct(context),
    'continued-below': (context) =>
      isTextBlock(context.below) &&
      /^\p{Ll}+ /u.test(context.below.lines[0].text) &&
      getExtraGap(context, context.below) < 0.3,
    aligned: ({ block, below, page }) =>
      below !== undefined &&
      (Math.abs(block.left - below.left) < 2 * block.style.size ||
        [getCentreX(below), page.layout.width / 2].some((x) => Math.abs(getCentreX(block) - x) < block.style.size)),
    'in-row': ({ rowPhrases }) => scale(rowPhrases.length, 0, 2),

    // Other roles
    'top-margin': isInTopMargin,
    'top-margin-row': (context) => isInTopMargin(context) && context.rowPhrases.length > 0,
    'bottom-margin': ({ block, below, page }) => !below && block.top > MIN_FOOTER_TOP_RATIO * page.layout.height,
    'contents-entry': isContentsEntry,
    'part-of-caption': isPartOfCaption,
    'near-graphics': (context) => scale(context.page.queryGraphics(getFigureArea(context)).length, 0, 5),

    // Structure tags
    'tagged-heading': ({ block, page }) => page.headingTags.some((box) => containsCentre(box, block)),
    'tagged-otherwise': ({ block, page }) =>
      page.headingTags.length > 0 && !page.headingTags.some((box) => containsCentre(box, block)),
    artifact: ({ block, page }) => page.layout.artifacts.some((box) => containsCentre(box, block)),
  },
};
