import { flatMapFast } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import { type Box, containsCentre, getCentreX, getCentreY, getWidth } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { compareByLeft } from '../../geometry/neighbours.ts';
import { createPhrase } from '../../layout/phrases.ts';
import type { Layout, Phrase, Word } from '../../model/layout.ts';
import type { Rule, Shape } from '../../model/page-content.ts';
import { isIdeographic } from '../../text/line-text.ts';
import { detectRegions, type Regions } from './regions.ts';

/** The text and graphics of a form page outside its tables, indexed by position. */
export interface FormPageIndex extends Regions {
  readonly layout: Layout;
  readonly tables: readonly Box[];
  /** The unit of all distances, in points. */
  readonly em: number;
  /** The preprinted text, without `values`. */
  readonly phrases: readonly Phrase[];
  /** The text that was filled in and flattened into the page. */
  readonly values: readonly Phrase[];
  readonly queryRules: BoxIndex<Rule>;
  readonly queryShapes: BoxIndex<Shape>;
  readonly queryWords: BoxIndex<Word>;
}

/** Inputs must take handwriting, so they do not shrink with a smaller font. */
const MIN_EM_PT = 8;
/** A shorter page is scaled down, and its minimum em with it. */
const FULL_PAGE_LENGTH_PT = 840;

export function indexFormPage(layout: Layout, phrases: readonly Phrase[], tables: readonly Box[]): FormPageIndex {
  const scale = Math.min(1, Math.max(layout.width, layout.height) / FULL_PAGE_LENGTH_PT);
  const splitPhrases = phrases.map((phrase) =>
    /\p{Lo}/u.test(phrase.text) ? createPhrase(phrase.words.flatMap(splitIdeographicWord)) : phrase,
  );
  return {
    layout,
    tables,
    em: Math.max(layout.em, MIN_EM_PT * scale),
    phrases: splitPhrases,
    values: [],
    ...detectRegions(layout),
    queryRules: indexBoxes(layout.rules),
    queryShapes: indexBoxes(layout.shapes),
    queryWords: indexWords(splitPhrases),
  };
}

export const indexWords = (phrases: readonly Phrase[]): BoxIndex<Word> =>
  indexBoxes(flatMapFast(phrases, (phrase) => phrase.words));

/** Returns the preprinted words whose centre is in `box`, from left to right. */
export const findWords = (page: FormPageIndex, box: Box): Word[] =>
  page
    .queryWords(box)
    .filter((word) => containsCentre(box, word))
    .sort(compareByLeft);

/** Returns true if a horizontal rule that is longer than the narrower box lies between `upper` and `lower`. */
export function hasRuleBetween(page: FormPageIndex, upper: Box, lower: Box): boolean {
  const narrower = getWidth(upper) < getWidth(lower) ? upper : lower;
  const x = getCentreX(narrower);
  return page
    .queryRules({ left: x, right: x, top: getCentreY(upper), bottom: getCentreY(lower) })
    .some((rule) => rule.horizontal && getWidth(rule) > getWidth(narrower) + page.em);
}

/** Splits `word` after a colon and around a radio button, where Chinese text has no space. */
function splitIdeographicWord(word: Word): Word[] {
  const texts = word.text.split(/(?<=\p{Lo}[:：]|[○●√\]])|(?=[○●√[])/u);
  if (texts.length === 1 || word.rotation !== 0) return [word];
  const countHalfWidths = (text: string): number => text.length + countMatches(text, isIdeographic);
  const halfWidth = getWidth(word) / countHalfWidths(word.text);
  let right = word.left;
  return texts.map((text, i) => {
    const left = right;
    right += halfWidth * countHalfWidths(text);
    return { ...word, text, left, right, spaced: i === 0 && word.spaced };
  });
}
