import { groupAdjacent, type NonEmptyArray } from '../../collections/arrays.ts';
import { getCentreX, getWidth } from '../../geometry/box.ts';
import type { PageTable } from '../../model/page-table.ts';
import { findIntroduction, isTitleQualifier } from '../../text/captions.ts';
import { toComparisonKey } from '../../text/cell-text.ts';
import { countWords, endsMidSentence, extractUnit, isFigureCaption, isTableCaption } from '../../text/patterns.ts';
import { isCapitals } from '../../text/text-style.ts';
import { isSameParagraph, joinLines, type NearbyLine, type NearbyLines, takeAdjacentLines } from './nearby-lines.ts';

/** Maximum vertical gap between a table and the text above it, and within that text. */
const MAX_GAP_ABOVE_EM = 6;
/** Maximum vertical gap between a table and a caption below it. */
const MAX_GAP_BELOW_EM = 2.6;
/** A longer text is prose, unless it has a label such as "Table 1". */
const MAX_TITLE_LINE_COUNT = 3;
const MAX_LABELLED_CAPTION_LINE_COUNT = 5;
/** A text with this many words is a sentence, even if it is emphasized. */
const MAX_TITLE_WORD_COUNT = 25;
/** A font larger than this, relative to the table's, marks a title. */
const MIN_TITLE_SIZE_RATIO = 1.1;
/** Relative to the table width. A wider line shares the table's centre without being centred. */
const MAX_CENTRED_TITLE_WIDTH_RATIO = 0.8;

type Paragraph = NonEmptyArray<NearbyLine>;

/** Returns the caption of `table` or, failing that, the sentence that introduces it. */
export function findCaption(lines: NearbyLines, table: PageTable): Pick<PageTable, 'caption' | 'introduction'> {
  const above = takeAdjacentLines(lines.above, table, MAX_GAP_ABOVE_EM);
  const paragraphs = groupParagraphs(above.filter((line, index) => !isQualifierLine(line, above[index + 1])));
  const caption = findLabelledCaption(above) ?? findCaptionBelow(lines, table) ?? findTitle(paragraphs, table);
  if (caption) return { caption };

  const [prose = [], heading] = paragraphs;
  const introduction = findIntroduction(joinLines(prose));
  const title = heading && findTitle([heading], table);
  // A heading is the table's own if the introduction names the table by it.
  return title && toComparisonKey(introduction ?? '').includes(toComparisonKey(title))
    ? { caption: title }
    : { introduction };
}

const groupParagraphs = (lines: readonly NearbyLine[]): Paragraph[] => groupAdjacent(lines, isSameParagraphAndFont);

const isSameParagraphAndFont = (a: NearbyLine, b: NearbyLine): boolean =>
  isSameParagraph(a, b) && a.bold === b.bold && a.italic === b.italic;

/** Returns true if `line` continues a sentence or a title on the line above it, `previous`. */
function isContinuation(line: NearbyLine, previous: NearbyLine | undefined): boolean {
  if (!previous || !isSameParagraphAndFont(previous, line) || isTitleQualifier(previous.text)) return false;
  const isProse =
    !line.bold && /\p{Ll}$/u.test(previous.text) && (/[.:]$/.test(line.text) || isTableCaption(line.text));
  return isProse || endsMidSentence(previous.text);
}

const isQualifierLine = (line: NearbyLine, previous: NearbyLine | undefined): boolean =>
  line.phrases.every((phrase) => isTitleQualifier(phrase.text)) && !isContinuation(line, previous);

/** Returns true for prose that starts with a reference, such as "Table 2 shows the yield of each …". */
const isReferringSentence = (lines: readonly NearbyLine[]): boolean =>
  lines.length > 1 && !lines.some((line) => line.bold) && /^\S+ \S*[^\s.:] \p{Ll}/u.test(joinLines(lines));

/** Returns the text from the nearest label such as "Table 1" down to the table, without a line that is only a unit. */
function findLabelledCaption(above: readonly NearbyLine[]): string | undefined {
  const labelIndex = above
    .slice(0, MAX_LABELLED_CAPTION_LINE_COUNT)
    .findIndex((line, index) => isTableCaption(line.text) && !isContinuation(line, above[index + 1]));
  const lines = above.slice(0, labelIndex + 1).filter(({ text }) => !(extractUnit(text) && isTitleQualifier(text)));
  return lines.length > 0 && !isReferringSentence(lines) ? joinLines(lines) : undefined;
}

/** A labelled caption directly below `table` belongs to it, unless another table follows as closely. */
function findCaptionBelow({ below, maxBottom }: NearbyLines, table: PageTable): string | undefined {
  const [paragraph = []] = groupParagraphs(takeAdjacentLines(below, table, MAX_GAP_BELOW_EM));
  const last = paragraph.at(-1);
  if (!last || maxBottom - last.bottom <= MAX_GAP_BELOW_EM * last.size || isReferringSentence(paragraph))
    return undefined;
  const text = joinLines(paragraph);
  return isTableCaption(text) && paragraph.length <= MAX_LABELLED_CAPTION_LINE_COUNT ? text : undefined;
}

/** Returns the nearest emphasized paragraph, above at most one plain subtitle. */
function findTitle(paragraphs: readonly Paragraph[], table: PageTable): string | undefined {
  const [first, second] = paragraphs;
  if (!first || !hasTitleForm(first)) return undefined;
  const isSubtitle = second && first.length === 1 && !first[0].bold && !/[:：]$/.test(first[0].text);
  const candidates = isSubtitle && hasTitleForm(second) ? [first, second] : [first];
  const isEmphasized = (line: NearbyLine): boolean =>
    line.bold || line.italic || line.size > MIN_TITLE_SIZE_RATIO * table.size;
  const isDistinct = (line: NearbyLine): boolean =>
    isCapitals(line.text) ||
    (Math.abs(getCentreX(line) - getCentreX(table)) < line.size &&
      getWidth(line) < MAX_CENTRED_TITLE_WIDTH_RATIO * getWidth(table));
  const title =
    candidates.find((lines) => lines.every(isEmphasized) && (lines[0].bold || !/[:：]$/.test(lines[0].text))) ??
    (first.every(isDistinct) ? first : undefined);
  return title && joinLines(title);
}

function hasTitleForm(paragraph: Paragraph): boolean {
  const text = joinLines(paragraph);
  return (
    paragraph.length <= MAX_TITLE_LINE_COUNT &&
    paragraph.every((line) => line.phrases.length <= 2) &&
    countWords(text) < MAX_TITLE_WORD_COUNT &&
    !/[.。]$/.test(text) &&
    !isFigureCaption(text)
  );
}
