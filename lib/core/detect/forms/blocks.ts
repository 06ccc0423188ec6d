import { flatMapFast, getLast, groupBy, type NonEmptyArray } from '../../collections/arrays.ts';
import { minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getBoundingBox, getCentreX, getCentreY, getWidth } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { getLeftStrip, getRightStrip, getStripAbove, getStripBelow, isOnSameLine } from '../../geometry/neighbours.ts';
import type { Word } from '../../model/layout.ts';
import { type Measurements, selectBest, type TreeModel } from '../../scoring/boosted-trees.ts';
import { isAllBold } from '../../text/font-style.ts';
import { joinParagraphLines } from '../../text/line-text.ts';
import { parseNumbering } from '../../text/numbering.ts';
import { countWords } from '../../text/patterns.ts';
import { BRACKETED, COLON_END, FOOTNOTE, INSTRUCTION, isFormatHint, isYesOrNo } from '../../text/prompts.ts';
import { getTextStyle, isCapitals } from '../../text/text-style.ts';
import type { Block, Input, Segment } from './elements.ts';
import { FAR, measureBoundary } from './measurements.ts';
import { hasRuleBetween } from './page-index.ts';
import { isNumberOnly, type PageWithInputs } from './segments.ts';
import trees from './weights/line-merge.json' with { type: 'json' };

/** Two lines of which `lower` may continue `upper`. */
export interface LinePair {
  readonly upper: Segment;
  readonly lower: Segment;
  readonly querySegments: BoxIndex<Segment>;
  readonly page: PageWithInputs;
}

/** Maximum gap between two lines of one text, in ems of the lower line. */
const MAX_LINE_GAP_EM = 1.1;
/** Distance within which the input of a line is searched for on its right. */
const HORIZONTAL_SEARCH_DISTANCE_EM = 40;
/** Distance within which the input of a line is searched for on its other sides. */
const NEAR_DISTANCE_EM = 3;
/** Below 0, since a later step can still separate a label from an explanation that was merged with it. */
const MIN_MERGE_LOG_ODDS = -0.4;

export const LINE_MERGE_MODEL: TreeModel<LinePair> = { measure: measureLinePair, trees };

/** Merges `segments`, given from top to bottom, into labels and paragraphs. */
export function buildBlocks(segments: readonly Segment[], page: PageWithInputs): Block[] {
  const querySegments = indexBoxes(segments);
  const blockLines = new Map<Segment, NonEmptyArray<Segment>>();
  for (const lower of segments.filter((segment) => segment.rotation === 0)) {
    const pairs = querySegments(getStripAbove(lower, MAX_LINE_GAP_EM * lower.size))
      .filter((upper) => getCentreY(upper) < lower.top && blockLines.get(upper)?.at(-1) === upper)
      .map((upper) => ({ upper, lower, querySegments, page }));
    const best = selectBest(LINE_MERGE_MODEL, pairs, MIN_MERGE_LOG_ODDS);
    const lines = best && blockLines.get(best.upper);
    lines?.push(lower);
    blockLines.set(lower, lines ?? [lower]);
  }
  // Rotated lines are one text if they share a narrow cell.
  const rotatedLines = groupBy(
    segments.filter((segment) => segment.rotation !== 0),
    (segment): Box => {
      const region = page.findRegion(segment);
      return getWidth(region) < 2 * NEAR_DISTANCE_EM * segment.size ? region : segment;
    },
  );
  return [...new Set(blockLines.values()), ...rotatedLines.values()].map((lines) => createBlock(lines, page));
}

function createBlock(lines: NonEmptyArray<Segment>, page: PageWithInputs): Block {
  const [{ number, words: firstWords }] = lines;
  const printedText = joinParagraphLines(lines);
  const text = (number && parseNumbering(printedText)?.rest) || printedText;
  const lastWord = firstWords.at(-1) as Word;
  const region = page.findRegion(lastWord);
  const { left, top, right, bottom } = getBoundingBox(lines);
  const styleWords = firstWords.filter((word) => /\p{L}{2}/u.test(word.text)).slice(0, 3);
  return {
    left,
    top,
    right,
    bottom,
    kind: 'block',
    lines,
    words: flatMapFast(lines, (line) => line.words),
    text,
    number,
    style: getTextStyle({ words: styleWords.length > 0 ? styleWords : firstWords, text: text.replace(/[(（].*/, '') }),
    // The title of a frame is printed on its border.
    region: region.colour === lastWord.colour ? page.findRegion(getStripAbove(lastWord, 1)) : region,
    isMinor: isFormatHint(printedText) || isNumberOnly(printedText),
  };
}

/** Returns true if a rule runs below most of `line`, and no farther. */
export const isUnderlined = (line: Segment, page: PageWithInputs): boolean =>
  page
    .queryRules({ ...line, top: getCentreY(line), bottom: line.bottom + line.size / 4 })
    .some((rule) => rule.horizontal && Math.abs(getWidth(rule) - getWidth(line)) < line.size + getWidth(line) / 4);

function measureLinePair({ upper, lower, querySegments, page }: LinePair): Measurements {
  const { em } = page;
  const getGap = (a: Box, b?: Box): number =>
    b ? Math.max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom) / em : FAR;
  const findNearest = <T extends Box>(line: Box, boxes: readonly T[]): T | undefined =>
    minBy(boxes, (box) => (box === line ? Infinity : getGap(line, box)));
  const findOnLine = <T extends Box>(line: Box, query: BoxIndex<T>, area: Box): T | undefined =>
    findNearest(
      line,
      query(area).filter((box) => isOnSameLine(box, line)),
    );
  const getRightArea = (line: Box): Box => getRightStrip(line, HORIZONTAL_SEARCH_DISTANCE_EM * em);
  const findInputAfter = (line: Box): Input | undefined => findOnLine(line, page.queryInputs, getRightArea(line));
  const findInputBefore = (line: Box): Input | undefined =>
    findOnLine(line, page.queryInputs, getLeftStrip(line, NEAR_DISTANCE_EM * em));
  const [upperInput, lowerInput] = [findInputAfter(upper), findInputAfter(lower)];
  const [upperPrefix, lowerPrefix] = [findInputBefore(upper), findInputBefore(lower)];
  const areaAbove = getStripAbove(expandBox(upper, -1, -em / 2), NEAR_DISTANCE_EM * em);
  const areaBelow = getStripBelow(expandBox(lower, -1, -em / 2), NEAR_DISTANCE_EM * em);
  const [lastWord, firstWord] = [getLast(upper.words as NonEmptyArray<Word>), lower.words[0] as Word];
  const region = page.findRegion(lastWord);
  const obstacle = findOnLine(upper, querySegments, getRightArea(upper));
  const limit = Math.min(region.right, page.layout.width, upperInput?.left ?? Infinity, obstacle?.left ?? Infinity);
  const gap = (lower.top - upper.bottom) / em;
  return {
    ...measureBoundary(lastWord, firstWord),
    leading: (lower.baseline - upper.baseline) / Math.max(upper.size, lower.size),
    gapToPrevious: getGap(upper, findNearest(upper, querySegments(areaAbove))) - gap,
    gapToNext: getGap(lower, findNearest(lower, querySegments(areaBelow))) - gap,
    indent: (lower.left - upper.textLeft) / em,
    leftOffset: Math.min(Math.abs(lower.left - upper.textLeft), Math.abs(lower.left - upper.left)) / em,
    centreOffset: Math.abs(getCentreX(lower) - getCentreX(upper)) / em,
    rightOffset: Math.abs(lower.right - upper.right) / em,
    overflow: (lower.right - upper.right - getWidth(firstWord)) / em,
    freeWidth: (limit - upper.right - getWidth(firstWord)) / em,
    upperWidth: getWidth(upper) / em,
    upperSize: upper.size / em,
    upperWordCount: countWords(upper.text),
    lowerWordCount: countWords(lower.text),
    allBoldChange: isAllBold(lower) !== isAllBold(upper),
    capitalsChange: isCapitals(lower.text) !== isCapitals(upper.text),
    isTranslation:
      (/\p{Lo}/u.test(upper.text) && !/\p{Lo}/u.test(lower.text)) || (firstWord.font.italic && !lastWord.font.italic),
    isLowerBracketed: BRACKETED.test(lower.text),
    endsAtInput: getGap(upper, upperInput) < 1 && !isOnSameLine(upperInput as Box, lower),
    isUpperUnderlined: isUnderlined(upper, page),
    hasOpenBracket: upper.text.lastIndexOf('(') > upper.text.lastIndexOf(')'),
    isUpperNumbered: !!upper.number,
    isLowerNumbered: !!lower.number || FOOTNOTE.test(lower.text),
    isLowerPrompt: COLON_END.test(lower.text),
    isLowerQuestion: /[?？]/.test(lower.text),
    isLowerInstruction: INSTRUCTION.test(firstWord.text),
    minorCount: [upper, lower].filter(({ text }) => isFormatHint(text) || isNumberOnly(text) || isYesOrNo(text)).length,
    isSameRegion: region === page.findRegion(lower),
    isAloneInCell: region.isRectangular && querySegments(expandBox(region, -2)).length === 2,
    cellHeight: region.isRectangular ? (region.bottom - region.top) / em : FAR,
    hasRuleBetween: hasRuleBetween(page, upper, lower),
    upperInputGap: getGap(upper, upperInput),
    lowerInputGap: getGap(lower, lowerInput),
    hasTwoInputs: !!upperInput && !!lowerInput && upperInput !== lowerInput,
    isLowerInputCheckbox: lowerInput?.kind === 'checkbox',
    upperFollowsCheckbox: upperPrefix?.kind === 'checkbox',
    lowerFollowsCheckbox: lowerPrefix?.kind === 'checkbox' && lowerPrefix !== upperPrefix,
    inputGapAbove: getGap(upper, findNearest(upper, page.queryInputs(areaAbove))),
    inputGapBelow: getGap(lower, findNearest(lower, page.queryInputs(areaBelow))),
    upperTextGap: getGap(upper, obstacle),
    lowerTextGap: getGap(lower, findOnLine(lower, querySegments, getRightArea(lower))),
  };
}
