import { type Box, containsCentre } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { findRulesInRange, getRulePosition } from '../../geometry/rules.ts';
import type { Layout, Phrase } from '../../model/layout.ts';
import type { Fill, Rule, Shape } from '../../model/page-content.ts';
import { countWords, isCaption } from '../../text/patterns.ts';
import { type Borders, findBorders } from './borders.ts';

/** A phrase with more words is prose, not a label of a figure. */
const MAX_LABEL_WORD_COUNT = 11;

/** Spatial indexes of a page, so that a query around one table does not scan the whole page. */
export interface PageIndex extends Pick<Layout, 'width' | 'em'> {
  readonly layout: Layout;
  readonly borders: Borders;
  readonly queryPhrases: BoxIndex<Phrase>;
  readonly queryFills: BoxIndex<Fill>;
  readonly queryShapes: BoxIndex<Shape>;
  /** Drawn rules only, without the edges of shading. */
  readonly queryHorizontalRules: BoxIndex<Rule>;
  readonly queryVerticalRules: BoxIndex<Rule>;
  readonly queryVerticalBorders: BoxIndex<Rule>;
  /** Returns the borders that overlap the vertical extent of `box`, across the full page width. */
  readonly getBordersInBand: (box: Box) => Borders;
  /** Returns the result of `findRegionDelimiters` for the whole page, computed on first use. */
  readonly getRegionDelimiters: () => readonly Phrase[];
}

export function buildPageIndex(layout: Layout): PageIndex {
  const queryPhrases = indexBoxes(layout.phrases);
  const borders = findBorders(layout, queryPhrases);
  const queryVerticalBorders = createLazyIndex(borders.vertical);
  let regionDelimiters: Phrase[] | undefined;
  return {
    layout,
    width: layout.width,
    em: layout.em,
    borders,
    queryPhrases,
    queryVerticalBorders,
    queryFills: createLazyIndex(layout.fills),
    queryShapes: createLazyIndex(layout.shapes),
    queryHorizontalRules: createLazyIndex(layout.rules.filter((rule) => rule.horizontal)),
    queryVerticalRules: createLazyIndex(layout.rules.filter((rule) => !rule.horizontal)),
    getBordersInBand: ({ top, bottom }) => ({
      horizontal: findRulesInRange(borders.horizontal, top, bottom),
      vertical: queryVerticalBorders({ left: -Infinity, top, right: Infinity, bottom }).sort(
        (a, b) => getRulePosition(a) - getRulePosition(b),
      ),
    }),
    getRegionDelimiters: () => (regionDelimiters ??= findRegionDelimiters(layout.phrases)),
  };
}

/** Returns the captions and prose lines among `phrases`, from top to bottom. They delimit figures and tables. */
export const findRegionDelimiters = (phrases: readonly Phrase[]): Phrase[] =>
  phrases
    .filter(({ text }) => isCaption(text) || countWords(text) > MAX_LABEL_WORD_COUNT)
    .sort((a, b) => a.top - b.top);

/** Builds the index on the first query, since most pages never query it. */
function createLazyIndex<T extends Box>(boxes: readonly T[]): BoxIndex<T> {
  let index: BoxIndex<T> | undefined;
  return (area) => {
    index ??= indexBoxes(boxes);
    return index(area);
  };
}

/** Returns the phrases whose centre is in `area`. */
export const findPhrasesInArea = (queryPhrases: BoxIndex<Phrase>, area: Box): Phrase[] =>
  queryPhrases(area).filter((phrase) => containsCentre(area, phrase));
