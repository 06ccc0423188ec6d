import { groupBy, type NonEmptyArray } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import { type Box, expandBox, getBoundingBox, getCentreY } from '../../geometry/box.ts';
import { compareByCentreY, compareByLeft, getRightStrip, isOnSameLine } from '../../geometry/neighbours.ts';
import { type Measurements, selectBest, type TreeModel } from '../../scoring/boosted-trees.ts';
import { countWords } from '../../text/patterns.ts';
import { isPrompt, NO, YES } from '../../text/prompts.ts';
import { getStyleKey } from '../../text/text-style.ts';
import type { MeasuredLayout } from './block-features.ts';
import type { Block, Checkbox, FormElement, Option } from './elements.ts';
import { isMinor } from './form-layout.ts';
import { assignLabels, type Link, scoreLabels } from './labels.ts';
import { FAR } from './measurements.ts';
import { hasRuleBetween } from './page-index.ts';
import siblingTrees from './weights/option-sibling.json' with { type: 'json' };

/** A form layout with the scored labels of its inputs. */
export interface LinkedLayout extends MeasuredLayout {
  /** All candidates, for text inputs. */
  readonly inputLinks: readonly Link[];
  /** The assigned links, by block. */
  readonly inputLabels: ReadonlyMap<Block, Link>;
  readonly checkboxLabels: ReadonlyMap<Block, Link>;
  /** In reading order. */
  readonly options: ReadonlyMap<Checkbox, Option>;
}

/** An earlier option that may answer the same question as `option`. */
export interface SiblingCandidate {
  readonly option: Option;
  readonly previous: Option;
  readonly page: LinkedLayout;
}

/** Distance within which an option's predecessor or question is searched for above it. */
const VERTICAL_SEARCH_DISTANCE_EM = 12;
/** Number of candidates in each direction. */
export const MAX_CANDIDATE_COUNT = 4;

export const SIBLING_MODEL: TreeModel<SiblingCandidate> = { measure: measureSibling, trees: siblingTrees };

/** Assigns a label to the inputs of `page`. A checkbox without one takes the header of its column. */
export function linkLabels(page: MeasuredLayout): LinkedLayout {
  const indexByBlock = (links: readonly Link[]): Map<Block, Link> =>
    new Map(assignLabels(links, (link) => link.logOdds).map((link) => [link.block, link]));
  const inputLinks = scoreLabels(page, 'input');
  const checkboxLabels = indexByBlock(scoreLabels(page, 'checkbox'));
  const linksByCheckbox = new Map<FormElement, Link>(checkboxLabels.values().map((link) => [link.input, link]));
  const options = new Map<Checkbox, Option>();
  for (const checkbox of sortInRows(page.inputs.filter((input) => input.kind === 'checkbox'))) {
    const upper = page.findNearest(checkbox, 'above')?.element;
    const upperLink = upper && linksByCheckbox.get(upper);
    const link = linksByCheckbox.get(checkbox) ?? (upperLink?.side === 'above' ? upperLink : undefined);
    if (link) linksByCheckbox.set(checkbox, link);
    options.set(checkbox, { checkbox, text: link?.block });
  }
  return { ...page, inputLinks, inputLabels: indexByBlock(inputLinks), checkboxLabels, options };
}

export function sortInRows<T extends Box>(boxes: readonly T[]): T[] {
  let rowStart: T | undefined;
  const rows = groupBy(boxes.toSorted(compareByCentreY), (box) => {
    if (!rowStart || !isOnSameLine(rowStart, box)) rowStart = box;
    return rowStart;
  });
  return [...rows.values()].flatMap((row) => row.sort(compareByLeft));
}

/** Groups the options of `page`: each joins the group of its best predecessor, or starts a group. */
export function groupOptions(page: LinkedLayout): NonEmptyArray<Option>[] {
  const groups = new Map<Option, NonEmptyArray<Option>>();
  const radioGroups = new Map<string, NonEmptyArray<Option>>();
  for (const option of page.options.values()) {
    const { checkbox } = option;
    const findPrevious = (elements: readonly FormElement[]): Option[] =>
      elements
        .flatMap((element) => (element.kind === 'checkbox' && page.options.get(element)) || [])
        .filter((other) => groups.has(other))
        .slice(0, 1);
    const column = listElementsAbove(expandBox(checkbox, page.em, 0), page);
    const candidates = new Set([
      ...findPrevious(page.getNeighbours(checkbox).left.map(({ element }) => element)),
      ...findPrevious(column),
      ...findPrevious(column.filter((element) => Math.abs(element.left - checkbox.left) < page.em / 2)),
      ...findPrevious(listElementsAbove(getExtent(option), page)),
    ]);
    // A group has no option twice, and one question.
    const prompt = findTextBefore(option, page);
    const hasOwnRowLabel = (previous: Option): boolean => {
      const other = findTextBefore(previous, page);
      return (
        !!prompt &&
        !!other &&
        other !== prompt &&
        Math.abs(other.left - prompt.left) < 1 &&
        [prompt, other].every((text) => page.findNearest(text, 'right')?.element.kind === 'checkbox')
      );
    };
    const canJoin = (previous: Option): boolean =>
      !hasOwnRowLabel(previous) &&
      !(
        option.text &&
        groups
          .get(previous)
          ?.slice(-MAX_CANDIDATE_COUNT)
          .some(({ text }) => text?.text === option.text?.text)
      ) &&
      !(
        prompt &&
        isPrompt(prompt.text) &&
        prompt !== findTextBefore(previous, page) &&
        page.findNearest(getExtent(option), 'left')?.element === prompt
      );
    const best = selectBest(
      SIBLING_MODEL,
      candidates
        .values()
        .filter(canJoin)
        .map((previous) => ({ option, previous, page })),
    );
    const radioName = checkbox.widget?.kind === 'radio' ? checkbox.widget.name : '';
    const group = radioGroups.get(radioName) ?? (best && groups.get(best.previous));
    group?.push(option);
    groups.set(option, group ?? [option]);
    if (radioName) radioGroups.set(radioName, groups.get(option) as NonEmptyArray<Option>);
  }
  return [...new Set(groups.values())];
}

/** Returns the bounding box of the checkbox of `option` and the text beside it. */
export const getExtent = ({ checkbox, text }: Option): Box =>
  text && isOnSameLine(text, checkbox) ? getBoundingBox([checkbox, text]) : checkbox;

/** Returns the elements above `box`, nearest first. */
export const listElementsAbove = (box: Box, page: LinkedLayout): FormElement[] =>
  page
    .queryElements({ ...box, top: box.top - VERTICAL_SEARCH_DISTANCE_EM * page.em, bottom: box.top })
    .filter((element) => !isOnSameLine(element, box) && element.top < box.top)
    .sort((a, b) => b.bottom - a.bottom);

export const isYes = ({ text }: Option): boolean => YES.test(text?.text ?? '');
export const isNo = ({ text }: Option): boolean => NO.test(text?.text ?? '');
export const countOptionWords = ({ text }: Option): number => (text ? countWords(text.text) : 0);

/** Returns the region around `checkbox`, which may itself be a region. */
export const findBackground = (checkbox: Checkbox, page: LinkedLayout): Box =>
  page.findRegion(getRightStrip(checkbox, page.em / 2));

const isOtherText = (element: FormElement, page: LinkedLayout): element is Block =>
  element.kind === 'block' && !element.isMinor && !page.checkboxLabels.has(element);

/** Returns the nearest text on the left of `option` that is not an option itself. */
export const findTextBefore = ({ checkbox }: Option, page: LinkedLayout): Block | undefined =>
  page
    .getNeighbours(checkbox)
    .left.map(({ element }) => element)
    .find((element) => isOtherText(element, page));

function measureSibling({ option, previous, page }: SiblingCandidate): Measurements {
  const { em } = page;
  const [extent, previousExtent] = [getExtent(option), getExtent(previous)];
  const isSameLine = isOnSameLine(option.checkbox, previous.checkbox);
  const gapBox = isSameLine
    ? { ...option.checkbox, left: previousExtent.right + 1, right: extent.left - 1 }
    : { left: extent.left - 2 * em, right: extent.right, top: previousExtent.bottom, bottom: extent.top };
  const between = page
    .queryElements(gapBox)
    .filter((element) => !isMinor(element) && getCentreY(element) > gapBox.top && getCentreY(element) < gapBox.bottom);
  const textsBetween = between.filter((element) => isOtherText(element, page));
  const [textBefore, previousTextBefore] = [findTextBefore(option, page), findTextBefore(previous, page)];
  const [widget, previousWidget] = [option.checkbox.widget, previous.checkbox.widget];
  return {
    gapX: isSameLine ? (extent.left - previousExtent.right) / em : FAR,
    gapY: isSameLine ? FAR : (extent.top - previousExtent.bottom) / em,
    gap: (isSameLine ? extent.left - previousExtent.right : extent.top - previousExtent.bottom) / em,
    indent: isSameLine ? 0 : (option.checkbox.left - previous.checkbox.left) / em,
    misalignment: isSameLine ? 0 : Math.abs(option.checkbox.left - previous.checkbox.left) / em,
    textCountBetween: textsBetween.length,
    freeTextCountBetween: countMatches(textsBetween, (text) => !page.inputLabels.has(text)),
    inputCountBetween: between.length - textsBetween.length,
    hasPromptBetween: textsBetween.some((text) => isPrompt(text.text) || !!text.number),
    hasOwnTextBefore: !!textBefore && textBefore !== previousTextBefore,
    previousHasTextBefore: !!previousTextBefore,
    followsCheckbox: page.getNeighbours(option.checkbox).left.some(({ element }) => element.kind === 'checkbox'),
    isSameText: option.text?.text === previous.text?.text,
    isSameStyle:
      !!option.text && !!previous.text && getStyleKey(option.text.style) === getStyleKey(previous.text.style),
    isCounterpart: (isYes(option) && isNo(previous)) || (isNo(option) && isYes(previous)),
    isYes: isYes(option),
    yesOrNoCount: countMatches([option, previous], (each) => isYes(each) || isNo(each)),
    wordCount: countOptionWords(option),
    previousWordCount: countOptionWords(previous),
    isNumbered: !!option.text?.number,
    previousIsPrompt: isPrompt(previous.text?.text ?? ''),
    isSameRegion: findBackground(option.checkbox, page) === findBackground(previous.checkbox, page),
    hasRuleBetween: !isSameLine && hasRuleBetween(page, previousExtent, extent),
    isSameWidget: !!widget && widget.name === previousWidget?.name,
  };
}
