import { getAdjacentPairs } from '../../collections/arrays.ts';
import { getMode, getRatio, minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getArea, getCentreY, getHeight, getOverlapX, getWidth } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { findTags } from '../../layout/tags.ts';
import type { Layout, Phrase } from '../../model/layout.ts';
import type { Tag } from '../../model/page-content.ts';
import { joinParagraphLines } from '../../text/line-text.ts';
import { isPageNumber } from '../../text/markers.ts';
import { type Numbering, parseNumbering } from '../../text/numbering.ts';
import { countWords } from '../../text/patterns.ts';
import { getStyleKey, getTextStyle, type TextStyle } from '../../text/text-style.ts';
import { MIN_PROSE_WORD_COUNT, type TextBlock } from './text-blocks.ts';

/** What the blocks of one page have in common. */
export interface PageContext {
  readonly layout: Layout;
  readonly bodyStyle: TextStyle;
  readonly leadingEm: number;
  /** The lines that end in a column of page numbers, as in a table of contents. */
  readonly contentsEntries: readonly Phrase[];
  readonly headingTags: readonly Box[];
  readonly queryItems: BoxIndex<TextBlock | Box>;
  readonly queryPhrases: BoxIndex<Phrase>;
  /** Shapes and images, except those that are a page's background. */
  readonly queryGraphics: BoxIndex<Box>;
  readonly queryRules: BoxIndex<Box>;
}

/** A block that may be a heading, with its neighbours. An item that is not a `TextBlock` is a table or an image. */
export interface HeadingContext {
  readonly page: PageContext;
  readonly block: TextBlock;
  readonly text: string;
  readonly numbering: Numbering | undefined;
  readonly above: TextBlock | Box | undefined;
  readonly below: TextBlock | Box | undefined;
  /** The other phrases on the baseline of the block's last line, except those of another column of prose. */
  readonly rowPhrases: readonly Phrase[];
}

/** Distance above and below a block within which its neighbours are searched. */
const NEIGHBOUR_SEARCH_DISTANCE_EM = 14;
/** A neighbour may be indented this far beyond the end of a short block. */
const MAX_INDENT_EM = 2;
/** A phrase this close to prose is part of that prose's column. */
const MAX_HEADING_GAP_EM = 1.5;
/** A character of prose counts this many times when the body style is determined. */
const PROSE_WEIGHT = 4;
/** A graphic that covers more of the page is a background. */
const MAX_FIGURE_AREA_RATIO = 0.6;
/** Fraction of the page numbers in a table of contents that are not below their predecessor. */
const MIN_ASCENDING_RATIO = 0.8;
/** A smaller image is an icon or a logo. */
const MIN_FIGURE_HEIGHT_EM = 6;
/** Prose within this fraction of the page height from its top or bottom edge may be furniture. */
const MARGIN_HEIGHT_RATIO = 0.1;
/** Maximum difference between the baselines of one row. */
const BASELINE_TOLERANCE_EM = 0.35;

export const isTextBlock = (item: TextBlock | Box | undefined): item is TextBlock =>
  item !== undefined && 'style' in item;

export const findHeadingTags = (tags: readonly Tag[]): Box[] =>
  findTags(tags, (tag) => /^(?:H\d?|Title)$/.test(tag.role)).flatMap((tag) => tag.box ?? []);

/** `layout` must have at least one phrase. */
export function createPageContext(
  layout: Layout,
  blocks: readonly TextBlock[],
  tables: readonly Box[],
  leadingEm: number,
): PageContext {
  const maxFigureArea = MAX_FIGURE_AREA_RATIO * layout.width * layout.height;
  const graphics = [...layout.shapes, ...layout.images].filter((box) => getArea(box) < maxFigureArea);
  const figures = layout.images.filter(
    (box) => getArea(box) < maxFigureArea && getHeight(box) > MIN_FIGURE_HEIGHT_EM * layout.em,
  );
  return {
    layout,
    bodyStyle: findBodyStyle(layout),
    leadingEm,
    contentsEntries: findContentsEntries(blocks, layout),
    headingTags: findHeadingTags(layout.tags),
    queryItems: indexBoxes([...blocks, ...tables, ...figures]),
    queryPhrases: indexBoxes(layout.phrases),
    queryGraphics: indexBoxes(graphics),
    queryRules: indexBoxes(layout.rules.filter((rule) => rule.horizontal)),
  };
}

/** Returns the lines that end in one column of page numbers. These ascend, unlike the numbers of a chart's axis. */
function findContentsEntries(blocks: readonly TextBlock[], { em, width }: Layout): Phrase[] {
  const getPageNumber = ({ words }: Phrase): number => Number(/^[.…]*(\d{1,3})$/.exec(words.at(-1)?.text ?? '')?.[1]);
  const getColumn = (line: Phrase): number => Math.round(line.right / em);
  const lines = blocks
    .flatMap((block) => block.lines)
    .filter((line) => line.right > width / 2 && getPageNumber(line) > 0);
  const column = getMode(lines, getColumn);
  const entries = lines.filter((line) => getColumn(line) === column);
  return getRatio(getAdjacentPairs(entries), ([a, b]) => getPageNumber(a) <= getPageNumber(b)) > MIN_ASCENDING_RATIO
    ? entries
    : [];
}

/** Returns the style of most of the page's prose. On a page with little prose, that of its tables or labels. */
function findBodyStyle({ phrases, height }: Layout): TextStyle {
  const lines = phrases.filter(
    ({ text, top }) => /\p{L}/u.test(text) && Math.min(top, height - top) > MARGIN_HEIGHT_RATIO * height,
  );
  const styles = lines.map((line) => ({ ...getTextStyle(line), capitals: false, text: line.text }));
  const key = getMode(styles, getStyleKey, ({ text, bold }) =>
    countWords(text) >= MIN_PROSE_WORD_COUNT && !bold ? PROSE_WEIGHT * text.length : text.length,
  );
  return styles.find((style) => getStyleKey(style) === key) ?? getTextStyle(phrases[0] as Phrase);
}

export function createHeadingContext(block: TextBlock, page: PageContext): HeadingContext {
  const text = joinParagraphLines(block.lines);
  const lastLine = block.lines.at(-1) as Phrase;
  const rowPhrases = page
    .queryPhrases({ left: 0, right: page.layout.width, top: lastLine.top, bottom: lastLine.bottom })
    .filter(
      (phrase) =>
        getOverlapX(phrase, lastLine) < 0 &&
        Math.abs(phrase.baseline - lastLine.baseline) < BASELINE_TOLERANCE_EM * lastLine.size &&
        (isPageNumber(phrase.text) ||
          !page
            .queryItems(expandBox(phrase, 0, MAX_HEADING_GAP_EM * phrase.size))
            .some((item) => isProse(item) && getOverlapX(item, lastLine) < 0)),
    );
  return {
    page,
    block,
    text,
    numbering: parseNumbering(text),
    above: findNeighbour(block, -1, page),
    below: findNeighbour(block, 1, page),
    rowPhrases,
  };
}

export const isProse = (item: TextBlock | Box | undefined): boolean =>
  isTextBlock(item) && item.wordCount >= 2 * MIN_PROSE_WORD_COUNT && item.wordCount > 3 * item.lines.length;

/** Returns the nearest item below `box` if `direction` is 1, or above it if `direction` is -1. */
function findNeighbour(box: Box, direction: 1 | -1, { bodyStyle, queryItems }: PageContext): Box | undefined {
  const area = expandBox(box, MAX_INDENT_EM * bodyStyle.size, NEIGHBOUR_SEARCH_DISTANCE_EM * bodyStyle.size);
  const isBeyond = (item: Box): boolean => (direction > 0 ? item.top > getCentreY(box) : item.bottom < getCentreY(box));
  return minBy(
    queryItems(area).filter((item) => isBeyond(item) && (getOverlapX(item, box) > 0 || getWidth(item) > getWidth(box))),
    (item) => Math.round(direction > 0 ? item.top : -item.bottom) - getWidth(item) / 1e4,
  );
}
