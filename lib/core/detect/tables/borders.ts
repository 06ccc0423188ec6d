import { flatMapFast } from '../../collections/arrays.ts';
import { type Box, contains, expandBox, getBoundingBox, getCentreY, getHeight, getWidth } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { getBrightness } from '../../geometry/brightness.ts';
import { getRuleEnd, getRuleLength, getRuleStart, mergeCollinear, resizeRule } from '../../geometry/rules.ts';
import type { Layout, Phrase } from '../../model/layout.ts';
import type { Fill, Rule } from '../../model/page-content.ts';

/** Anything shorter is a check mark, a dash or part of a symbol. */
const MIN_BORDER_LENGTH_EM = 0.6;

/** Brighter shading is indistinguishable from the page background. */
const MAX_SHADING_BRIGHTNESS = 0.99;

/**
 * A fill that exceeds this fraction of the page width, and `MIN_BACKGROUND_HEIGHT_RATIO` of its height, is the page
 * background.
 */
const MIN_BACKGROUND_WIDTH_RATIO = 0.95;
const MIN_BACKGROUND_HEIGHT_RATIO = 0.9;

/** An underline or a highlight starts and ends within this distance of its words. A cell border has more padding. */
const WORD_EDGE_TOLERANCE_EM = 0.1;
/** An underline or a highlight may include the space after its last word. */
const MAX_TRAILING_SPACE_EM = 0.35;

/** Measured above the baseline. A higher rule is a strikethrough, or belongs to the line above. */
const MAX_UNDERLINE_RISE_EM = 0.4;

/** A highlight is one line high. */
const MAX_HIGHLIGHT_HEIGHT_EM = 1.5;
/** The height of one line in the largest font that a table uses. */
const MAX_HIGHLIGHT_HEIGHT_PT = 24;

/** Candidate cell borders: the page's rules and the visible edges of its shading, each list sorted by position. */
export interface Borders {
  readonly horizontal: readonly Rule[];
  readonly vertical: readonly Rule[];
}

/** Fills of one colour that are closer than this appear as one. */
export const FILL_GAP_TOLERANCE_PT = 0.4;

export function findBorders(layout: Layout, queryPhrases: BoxIndex<Phrase>): Borders {
  const shading = layout.fills.filter(
    (fill) => !isWhite(fill) && !isBackground(fill, layout) && !isHighlight(fill, queryPhrases),
  );
  const rules = layout.rules.filter((rule) => !(rule.horizontal && isUnderline(rule, queryPhrases)));
  const impliedRules = [...getVisibleFillEdges(shading), ...layout.phrases.filter(isTypedRule).map(convertTypedRule)];
  const borders = (impliedRules.length > 0 ? mergeCollinear([...rules, ...impliedRules]) : rules).filter(
    (rule) => getRuleLength(rule) >= MIN_BORDER_LENGTH_EM * layout.em,
  );
  return {
    horizontal: borders.filter((rule) => rule.horizontal),
    vertical: borders.filter((rule) => !rule.horizontal),
  };
}

export const getBordersBox = ({ horizontal, vertical }: Borders): Box => getBoundingBox([...horizontal, ...vertical]);

/** Returns true if `phrase` is a row of dashes, which typewriters and line printers use as a table rule. */
export const isTypedRule = (phrase: Phrase): boolean =>
  phrase.rotation === 0 && /^[-=_─═—+][-=_─═—+ ]{4,}$/.test(phrase.text);

function convertTypedRule(phrase: Phrase): Rule {
  const y = getCentreY(phrase);
  return { left: phrase.left, top: y, right: phrase.right, bottom: y, horizontal: true, colour: 0 };
}

const isWhite = (fill: Fill): boolean => getBrightness(fill.colour) > MAX_SHADING_BRIGHTNESS;

const isBackground = (fill: Fill, page: Layout): boolean =>
  getWidth(fill) > MIN_BACKGROUND_WIDTH_RATIO * page.width &&
  getHeight(fill) > MIN_BACKGROUND_HEIGHT_RATIO * page.height;

/** Returns true if `box` starts at one of `words` and ends at one, allowing for a trailing space. */
function isAlignedWithWords(box: Box, { words, size }: Phrase): boolean {
  return (
    words.some((word) => Math.abs(word.left - box.left) < WORD_EDGE_TOLERANCE_EM * size) &&
    words.some(
      (word) =>
        box.right - word.right > -WORD_EDGE_TOLERANCE_EM * size &&
        box.right - word.right < MAX_TRAILING_SPACE_EM * size,
    )
  );
}

function isUnderline(rule: Rule, queryPhrases: BoxIndex<Phrase>): boolean {
  return queryPhrases(expandBox(rule, 0, 1)).some(
    (phrase) =>
      getCentreY(rule) > phrase.baseline - MAX_UNDERLINE_RISE_EM * phrase.size && isAlignedWithWords(rule, phrase),
  );
}

function isHighlight(fill: Fill, queryPhrases: BoxIndex<Phrase>): boolean {
  return (
    getHeight(fill) < MAX_HIGHLIGHT_HEIGHT_PT &&
    queryPhrases(fill).some(
      (phrase) => getHeight(fill) < MAX_HIGHLIGHT_HEIGHT_EM * phrase.size && isAlignedWithWords(fill, phrase),
    )
  );
}

/** Returns the edges of `fills` at which the colour changes. Word processors shade a cell with one fill per line. */
function getVisibleFillEdges(fills: readonly Fill[]): Rule[] {
  const queryFills = indexBoxes(fills);
  return flatMapFast(fills, (fill) => {
    const sameColourFills = queryFills(expandBox(fill, FILL_GAP_TOLERANCE_PT)).filter(
      (other) => other !== fill && other.colour === fill.colour,
    );
    if (sameColourFills.some((other) => contains(expandBox(other, -FILL_GAP_TOLERANCE_PT), fill))) return [];
    const { left, top, right, bottom, colour } = fill;
    const getVisibleSegments = (rule: Rule, covers: (other: Fill) => boolean): Rule[] =>
      subtractCoveredExtents(rule, sameColourFills.filter(covers));
    return [
      ...getVisibleSegments(
        { left, top, right, bottom: top, horizontal: true, colour },
        (other) => other.top < top - FILL_GAP_TOLERANCE_PT,
      ),
      ...getVisibleSegments(
        { left, top: bottom, right, bottom, horizontal: true, colour },
        (other) => other.bottom > bottom + FILL_GAP_TOLERANCE_PT,
      ),
      ...getVisibleSegments(
        { left, top, right: left, bottom, horizontal: false, colour },
        (other) => other.left < left - FILL_GAP_TOLERANCE_PT,
      ),
      ...getVisibleSegments(
        { left: right, top, right, bottom, horizontal: false, colour },
        (other) => other.right > right + FILL_GAP_TOLERANCE_PT,
      ),
    ];
  });
}

function subtractCoveredExtents(edge: Rule, coveringBoxes: readonly Box[]): Rule[] {
  if (coveringBoxes.length === 0) return [edge];
  const extents = coveringBoxes.map((box): [number, number] =>
    edge.horizontal ? [box.left, box.right] : [box.top, box.bottom],
  );
  const segments: Rule[] = [];
  let from = getRuleStart(edge);
  for (const [start, end] of [...extents.sort((a, b) => a[0] - b[0]), [getRuleEnd(edge), Infinity] as const]) {
    if (start - from > 2 * FILL_GAP_TOLERANCE_PT)
      segments.push(resizeRule(edge, from, Math.min(start, getRuleEnd(edge))));
    from = Math.max(from, end);
  }
  return segments;
}
