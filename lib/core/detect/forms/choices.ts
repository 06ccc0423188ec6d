import type { NonEmptyArray } from '../../collections/arrays.ts';
import { countMatches, getRatio, minBy } from '../../collections/statistics.ts';
import { type Box, containsCentre, expandBox, getCentreY, getOverlapX } from '../../geometry/box.ts';
import { isOnSameLine } from '../../geometry/neighbours.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { BRACKETED, CHECK_INSTRUCTION, endsSentence, INSTRUCTION, isPrompt, isYesOrNo } from '../../text/prompts.ts';
import { compareProminence } from '../../text/text-style.ts';
import type { Block, FormElement, Option } from './elements.ts';
import { findNearestLine, isMinor } from './form-layout.ts';
import { FAR } from './measurements.ts';
import {
  countOptionWords,
  findBackground,
  findTextBefore,
  getExtent,
  isNo,
  isYes,
  type LinkedLayout,
  listElementsAbove,
  MAX_CANDIDATE_COUNT,
} from './options.ts';
import questionTrees from './weights/question.json' with { type: 'json' };

export interface QuestionCandidate {
  readonly options: Readonly<NonEmptyArray<Option>>;
  readonly question: Block;
  /** The number of texts between the question and the options. */
  readonly rank: number;
  readonly page: LinkedLayout;
}

/** Options that belong together. Without a question, each is a checkbox field. */
export interface Choice {
  readonly options: Readonly<NonEmptyArray<Option>>;
  readonly question?: Block;
  readonly logOdds?: number;
  /** The log odds of each possible question. */
  readonly candidates?: ReadonlyMap<Block, number>;
}

/** A less likely question is accepted only if the role model finds that it is a label. */
const MIN_QUESTION_LOG_ODDS = -3;

export const QUESTION_MODEL: TreeModel<QuestionCandidate> = { measure: measureQuestion, trees: questionTrees };

/** Finds the question of each of `groups`, on the left of its first option or above it. */
export function findQuestions(groups: readonly NonEmptyArray<Option>[], page: LinkedLayout): Choice[] {
  const choicesByColumn = new Map<string, Choice>();
  return groups.map((options) => {
    const extent = getExtent(options[0]);
    const ownTexts = new Set(options.map((option) => option.text));
    const toCandidates = (elements: readonly FormElement[]): QuestionCandidate[] =>
      elements
        .filter(
          (element): element is Block =>
            element.kind === 'block' && !element.isMinor && !ownTexts.has(element) && !isYesOrNo(element.text),
        )
        .slice(0, MAX_CANDIDATE_COUNT)
        .map((question, i, all) => ({
          options,
          question,
          rank: countMatches(all.slice(0, i), (other) => !isRemark(other)),
          page,
        }));
    const toElements = (box: Box): FormElement[] => page.getNeighbours(box).left.map(({ element }) => element);
    const previousCheckbox = toElements(options[0].checkbox).find(({ kind }) => kind === 'checkbox');
    // Options with a question directly above them are in another column than a checkbox on their left.
    const upper = page.findNearest(options[0].checkbox, 'above')?.element;
    const columnLeft =
      previousCheckbox && upper?.kind === 'block' && isPrompt(upper.text) && upper.left > previousCheckbox.right
        ? previousCheckbox.right
        : -Infinity;
    const candidates = [
      ...toCandidates(toElements(expandBox(extent, 0, page.em / 2)).filter((element) => element.left > columnLeft)),
      ...toCandidates(listElementsAbove(expandBox(extent, 2 * page.em, 0), page)),
      ...toCandidates(listElementsAbove({ ...extent, left: previousCheckbox?.right ?? 0 }, page)),
    ];
    const scores = new Map<Block, number>();
    // Where each row has a text before its options, the text of another row is not the question.
    const precedesCheckbox = (block?: Block): boolean =>
      !!block && page.findNearest(block, 'right')?.element.kind === 'checkbox';
    const rowLabel = findTextBefore(options[0], page);
    const isOtherRow = ({ question }: QuestionCandidate): boolean =>
      question !== rowLabel && precedesCheckbox(rowLabel) && precedesCheckbox(question);
    for (const candidate of candidates.filter((each) => !isOtherRow(each)))
      scores.getOrInsertComputed(candidate.question, () => evaluateTrees(QUESTION_MODEL, candidate));
    const [question, logOdds] = minBy(scores, ([, score]) => (score > MIN_QUESTION_LOG_ODDS ? -score : Infinity)) ?? [];
    // The same options in the same column, with no question of their own, are a further row of a grid.
    const column = `${Math.round(extent.left / page.em)} ${options.map(({ text }) => text?.text).join()}`;
    const upperRow = (logOdds ?? -FAR) < 0 ? choicesByColumn.get(column) : undefined;
    const choice = { ...(upperRow ?? { question, logOdds, candidates: scores }), options };
    choicesByColumn.set(column, choice);
    return choice;
  });
}

/** Returns true if `element` is a parenthetical or an instruction, which may separate a question from its options. */
const isRemark = (element: FormElement): boolean =>
  element.kind === 'block' &&
  !element.number &&
  (BRACKETED.test(element.text) || CHECK_INSTRUCTION.test(element.text) || INSTRUCTION.test(element.text));

function measureQuestion({ options, question, rank, page }: QuestionCandidate): Measurements {
  const { em } = page;
  const [first] = options;
  const extent = getExtent(first);
  const isBeside = question.bottom > extent.top && findNearestLine(question, extent).right < extent.left + em;
  const between = page
    .queryElements({ left: question.left, right: extent.right, top: question.bottom, bottom: extent.top })
    .filter((element) => element.top > getCentreY(question) && element.bottom < getCentreY(first.checkbox));
  const upper = page.findNearest(question, 'above');
  const wordCounts = options.map(countOptionWords);
  const hasTextBeside = !!findTextBefore(first, page);
  return {
    ...page.blockFeatures.get(question),
    rank,
    gapX: isBeside ? (extent.left - findNearestLine(question, extent).right) / em : FAR,
    gapY: isBeside ? FAR : (extent.top - question.bottom) / em,
    distanceY: Math.max(0, extent.top - question.bottom) / em,
    isBeside,
    passesCheckbox:
      isBeside &&
      page
        .getNeighbours(first.checkbox)
        .left.some(({ element }) => element.kind === 'checkbox' && element.left > question.left),
    isNearest: rank === 0 && (isBeside || !hasTextBeside),
    outdent: (question.left - extent.left) / em,
    overlap: isBeside ? 0 : Math.min(0, getOverlapX(question, extent) / em),
    promptCountBetween: countMatches(
      between,
      (element) =>
        element.kind === 'block' &&
        !page.checkboxLabels.has(element) &&
        !isRemark(element) &&
        (isPrompt(element.text) || !!element.number),
    ),
    inputCountBetween: countMatches(between, (element) => element.kind === 'input'),
    countBetween: countMatches(between, (element) => !isMinor(element) && !isRemark(element)),
    followsPrompt:
      isRemark(question) && upper?.element.kind === 'block' && upper.gap < 1 && !page.checkboxLabels.has(upper.element),
    isTitle: question.style.size > 1.3 * em,
    checkboxCountBetween: countMatches(between, (element) => element.kind === 'checkbox'),
    isInSameCell: question.region.isRectangular && containsCentre(question.region, first.checkbox),
    isSameRegion: question.region === findBackground(first.checkbox, page),
    inputLogOdds: page.inputLabels.get(question)?.logOdds ?? -FAR,
    isOptionText: page.checkboxLabels.has(question),
    prominence: Math.sign(compareProminence(question.style, (first.text ?? question).style)),
    optionCount: options.length,
    skipsTextBeside: !isBeside && hasTextBeside,
    isRow: options.every(({ checkbox }) => isOnSameLine(checkbox, first.checkbox)),
    minOptionWordCount: wordCounts.reduce((a, b) => Math.min(a, b)),
    meanOptionWordCount: wordCounts.reduce((a, b) => a + b) / options.length,
    yesOrNoRatio: getRatio(options, (option) => isYes(option) || isNo(option)),
    sentenceRatio: getRatio(options, ({ text }) => endsSentence(text?.text ?? '')),
    lowerCaseRatio: getRatio(options, ({ text }) => /^\p{Ll}/u.test(text?.text ?? '')),
    lacksText: !first.text,
    isOptionNumbered: !!first.text?.number,
  };
}
