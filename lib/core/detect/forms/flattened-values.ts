import { flatMapFast, groupAdjacent, groupBy } from '../../collections/arrays.ts';
import { countMatches, minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getCentreY, getHeight, getOverlapX, getWidth } from '../../geometry/box.ts';
import { getLeftStrip, getRightStrip, getStripAbove, getStripBelow } from '../../geometry/neighbours.ts';
import { createPhrase } from '../../layout/phrases.ts';
import type { Phrase, Word } from '../../model/layout.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { countWords } from '../../text/patterns.ts';
import { COLON_END, COMMON_LABEL, endsSentence, isFormatHint, isPrompt } from '../../text/prompts.ts';
import { getFontFamily } from '../../text/text-style.ts';
import { FAR, measureCell } from './measurements.ts';
import { type FormPageIndex, indexWords } from './page-index.ts';
import trees from './weights/value.json' with { type: 'json' };

/** Words of one style, which are either all preprinted or all filled in. */
export interface ValueCandidate {
  readonly run: Phrase;
  readonly page: FormPageIndex;
  /** The statistics of all runs in the style of `run`. */
  readonly styleStats: Measurements;
}

/** Distance within which the label of a value is searched for, above or below it. */
const VERTICAL_SEARCH_DISTANCE_EM = 2.5;
const HORIZONTAL_SEARCH_DISTANCE_EM = 20;

export const VALUE_MODEL: TreeModel<ValueCandidate> = { measure: measureValue, trees };

const getFirstWord = (run: Phrase): Word => run.words[0] as Word;
const getTypeface = (word: Word): string => `${getFontFamily(word)} ${word.colour}`;
const hasSameStyle = (a: Word, b: Word): boolean =>
  a.font.name === b.font.name && a.size === b.size && a.colour === b.colour;

/** Moves the text that was filled in and flattened from the `phrases` of `page` to its `values`. */
export function separateValues(page: FormPageIndex): FormPageIndex {
  if (page.layout.widgets.some((widget) => widget.kind === 'text')) return page;
  // Check marks and the characters in the cells of a comb are read with their input.
  const isCellContent = (run: Phrase): boolean =>
    run.text.length === 1 &&
    (/[xX0]/.test(run.text) || getWidth(page.findRegion(run)) < VERTICAL_SEARCH_DISTANCE_EM * page.em);
  const runs = flatMapFast(page.phrases, ({ words }) =>
    groupAdjacent(words, (a, b) => a.kind === b.kind && hasSameStyle(a, b) && !COLON_END.test(a.text))
      .filter(([first]) => first.kind === 'text' && first.rotation === 0)
      .map(createPhrase),
  ).filter((run) => /[\p{L}\p{N}]/u.test(run.text) && !isCellContent(run));
  const values = [...groupBy(runs, (run) => getTypeface(getFirstWord(run))).values()].flatMap((typefaceRuns) =>
    [...groupBy(typefaceRuns, (run) => `${run.size} ${getFirstWord(run).font.name}`).values()].flatMap((styleRuns) => {
      const getStyleRatio = (test: (text: string) => boolean): number =>
        countMatches(styleRuns, (run) => test(run.text)) / styleRuns.length;
      const styleStats = {
        typefaceRatio: typefaceRuns.length / runs.length,
        typefaceInOneStyle: styleRuns.length / typefaceRuns.length,
        styleRatio: styleRuns.length / runs.length,
        styleLabelRatio: getStyleRatio((text) => COLON_END.test(text) || COMMON_LABEL.test(text)),
        styleSentenceRatio: getStyleRatio(endsSentence),
      };
      return styleRuns.filter(
        (run) => isInInputPosition(run, page) && evaluateTrees(VALUE_MODEL, { run, page, styleStats }) > 0,
      );
    }),
  );
  if (values.length === 0) return page;
  const valueWords = new Set(values.flatMap((value) => value.words));
  const phrases = page.phrases
    .map((phrase) => phrase.words.filter((word) => !valueWords.has(word)))
    .filter((words) => words.length > 0)
    .map(createPhrase);
  return { ...page, phrases, values, queryWords: indexWords(phrases) };
}

/** Returns the rule or leader that most of `run` is written on. */
function findLine(run: Phrase, page: FormPageIndex): Box | undefined {
  const area = { ...run, top: getCentreY(run), bottom: run.bottom + page.em };
  const lines = [
    ...page.queryRules(area).filter((rule) => rule.horizontal),
    ...page.queryWords(area).filter((word) => word.kind === 'leader'),
  ];
  return minBy(lines, (line) => (2 * getOverlapX(line, run) > getWidth(run) ? line.bottom : Infinity));
}

/** Returns true if `run` is in a box, on a line or after a colon. */
function isInInputPosition(run: Phrase, page: FormPageIndex): boolean {
  const region = page.findRegion(run);
  const line = findLine(run, page);
  return (
    (region.isRectangular && 2 * getHeight(region) < page.layout.height) ||
    (!!line &&
      line.bottom < run.bottom + page.em / 2 &&
      page.findRegion(getStripBelow(line, page.em / 2)) === region) ||
    page.queryWords(getLeftStrip(run, HORIZONTAL_SEARCH_DISTANCE_EM * page.em)).some(({ text }) => COLON_END.test(text))
  );
}

function measureValue({ run, page, styleStats }: ValueCandidate): Measurements {
  const { em } = page;
  const first = getFirstWord(run);
  const findNearestWord = (area: Box, getGap: (word: Word) => number): [Word | undefined, number] => {
    const words = page.queryWords(area).filter((word) => word.kind === 'text' && !run.words.includes(word));
    const word = minBy(words, getGap);
    return [word, word ? getGap(word) / em : FAR];
  };
  const centreLine = { ...run, top: getCentreY(run), bottom: getCentreY(run) };
  const [reachX, reachY] = [HORIZONTAL_SEARCH_DISTANCE_EM * em, VERTICAL_SEARCH_DISTANCE_EM * em];
  const [left, gapLeft] = findNearestWord(getLeftStrip(centreLine, reachX), (word) => run.left - word.right);
  const [, gapRight] = findNearestWord(getRightStrip(centreLine, reachX), (word) => word.left - run.right);
  const [above, gapAbove] = findNearestWord(getStripAbove(run, reachY), (word) => run.top - word.bottom);
  const [below, gapBelow] = findNearestWord(getStripBelow(run, reachY), (word) => word.top - run.bottom);
  const line = findLine(run, page);
  const region = page.findRegion(run);
  return {
    ...styleStats,
    ...measureCell(run, region, em),
    size: run.size / em,
    bold: run.bold,
    wordCount: countWords(run.text),
    characterCount: run.text.length,
    hasDigit: /\d/.test(run.text),
    isPrompt: isPrompt(run.text),
    isCommonLabel: COMMON_LABEL.test(run.text),
    isFormatHint: isFormatHint(run.text),
    hasBracket: /[()]/.test(run.text),
    lineGap: line ? (line.bottom - run.baseline) / em : FAR,
    lineBefore: line ? (run.left - line.left) / em : FAR,
    lineAfter: line ? (line.right - run.right) / em : -FAR,
    isAloneInCell: region.isRectangular && page.queryWords(expandBox(region, -2)).length === run.words.length,
    gapLeft,
    gapRight,
    gapAbove,
    gapBelow,
    afterColon: COLON_END.test(left?.text ?? ''),
    sameStyleCount: countMatches([left, above, below], (word) => !!word && hasSameStyle(word, first)),
    otherTypefaceCount: countMatches(
      [left, above, below],
      (word) => !!word && getTypeface(word) !== getTypeface(first),
    ),
    sizeToAbove: run.size / (above ?? run).size,
    sizeToLeft: run.size / (left ?? run).size,
  };
}
