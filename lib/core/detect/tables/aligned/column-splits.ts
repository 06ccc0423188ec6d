import { countMatches } from '../../../collections/statistics.ts';
import { type Box, getBoundingBox, getOverlapY, getWidth } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { countWords, isNumberOrPlaceholder } from '../../../text/patterns.ts';
import { findParagraphs } from './paragraphs.ts';

/** Fraction of the text's width. A wider paragraph has no column beside it. */
const MAX_COLUMN_WIDTH_RATIO = 0.72;
/** Fraction of the text's width. */
const MAX_GUTTER_WIDTH_RATIO = 0.04;

/** Where the second of two page columns starts, as a fraction of the text's width. */
const SECOND_COLUMN_START_RATIO = { from: 0.46, to: 0.56 };
/** Fraction of the text's width beyond which the last page column ends, even if it is not justified. */
const MIN_LAST_COLUMN_END_RATIO = 0.93;

/** The columns of one page differ in width by less than this fraction. */
const MAX_WIDTH_DIFFERENCE_RATIO = 0.12;

/** Fewer lines beside a paragraph may be the other cells of its row. */
const MIN_COLUMN_LINE_COUNT = 3;

/** Fraction of the phrases beside row labels that are values. The rest may be header cells. */
const MIN_VALUE_RATIO = 0.9;

/** Distance by which text and the rules around it may extend past each other. */
const RULE_TOLERANCE_PT = 2;

/**
 * A candidate `x` at which the page splits into left and right. `anchorBox` is the paragraph that indicates it.
 */
interface ColumnSplit {
  readonly x: number;
  readonly anchorBox: Box;
}

/** Yields the candidates lazily, since the first valid one ends the search. */
export function* findColumnSplits(phrases: readonly Phrase[]): Generator<ColumnSplit> {
  const textBox = getBoundingBox(phrases);
  const paragraphs = findParagraphs(phrases).filter(
    (paragraph) => getWidth(paragraph) < MAX_COLUMN_WIDTH_RATIO * getWidth(textBox),
  );
  for (const paragraph of paragraphs) {
    const x = findGutterBeside(paragraph, paragraphs, phrases, textBox);
    if (x !== undefined) yield { x, anchorBox: paragraph };
  }
}

/** True for the phrases beside long row labels. A table beside a paragraph has its own labels. */
const containsOnlyValues = (phrases: readonly Phrase[]): boolean =>
  countMatches(phrases, ({ text }) => countWords(text) < 3 && (isNumberOrPlaceholder(text) || text.length < 3)) >
  MIN_VALUE_RATIO * phrases.length;

/**
 * Returns the x coordinate of the gutter beside `paragraph` if it is a page column, and undefined if it may be a table
 * cell.
 */
function findGutterBeside(
  paragraph: Box,
  paragraphs: readonly Box[],
  phrases: readonly Phrase[],
  textBox: Box,
): number | undefined {
  const adjacentPhrases = phrases.filter((phrase) => getOverlapY(phrase, paragraph) > 0);
  const [before, after] = [
    adjacentPhrases.filter((phrase) => phrase.right < paragraph.left),
    adjacentPhrases.filter((phrase) => phrase.left > paragraph.right),
  ];
  const getRelativeX = (x: number): number => (x - textBox.left) / getWidth(textBox);
  const hasEqualWidthColumn = paragraphs.some(
    (other) =>
      other !== paragraph &&
      Math.abs(getWidth(other) / getWidth(paragraph) - 1) < MAX_WIDTH_DIFFERENCE_RATIO &&
      Math.abs(other.left - paragraph.left) > getWidth(paragraph),
  );
  if (before.length === 0 && after.length > 0 && !containsOnlyValues(after)) {
    const lineCount = new Set(after.map((phrase) => Math.round(phrase.baseline))).size;
    const nearest = Math.min(...after.map((phrase) => phrase.left));
    if (lineCount >= MIN_COLUMN_LINE_COUNT || hasEqualWidthColumn)
      return Math.max(
        paragraph.right + 1,
        Math.min(nearest - 1, paragraph.right + MAX_GUTTER_WIDTH_RATIO * getWidth(textBox)),
      );
  }
  const startsHalfway =
    getRelativeX(paragraph.left) > SECOND_COLUMN_START_RATIO.from &&
    getRelativeX(paragraph.left) < SECOND_COLUMN_START_RATIO.to;
  if (
    before.length > 0 &&
    after.length === 0 &&
    getRelativeX(paragraph.right) > MIN_LAST_COLUMN_END_RATIO &&
    (startsHalfway || hasEqualWidthColumn)
  )
    return paragraph.left - RULE_TOLERANCE_PT - 1;
  return undefined;
}
