import { findPartitionPoint, groupBy } from '../../collections/arrays.ts';
import { countMatches, getRatio } from '../../collections/statistics.ts';
import { type Box, containsCentre, expandBox, getHeight, getWidth } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-index.ts';
import { findTags } from '../../layout/tags.ts';
import type { Measurements } from '../../scoring/boosted-trees.ts';
import { getNumberingStyle } from '../../text/numbering.ts';
import {
  buildKeywordRegex,
  buildPrefixRegex,
  COLON_END,
  NOTE_LEAD,
  NOTES_HEADING,
  PHOTOGRAPH,
} from '../../text/prompts.ts';
import { compareProminence, getStyleKey } from '../../text/text-style.ts';
import type { Choice } from './choices.ts';
import { type Block, type FormElement, hasWritingSpace } from './elements.ts';
import { SIDES } from './form-layout.ts';
import { FAR } from './measurements.ts';
import type { LinkedLayout } from './options.ts';

export interface RoleCandidate {
  readonly block: Block;
  readonly measurements: Measurements;
}

/** Number of a block's peers, and of the elements in its cell, that are examined. It keeps the time linear. */
const MAX_SAMPLE_COUNT = 50;
/** A longer text is not a typical heading. */
const MAX_HEADING_WORD_COUNT = 10;
/** Maximum gap between a text and the label of a field that it introduces. */
const MAX_INTRODUCTION_GAP_EM = 2;

const FORM_NAME = buildKeywordRegex('formName');
const OFFICE_USE = buildKeywordRegex('officeUse');
const FILLED_IN_BY = buildKeywordRegex('filledInBy');

const ANNOUNCING = buildKeywordRegex('announcing');
export const QUESTION_LEAD = buildPrefixRegex('questionLead');

/** Measures each block of `page` in its context: its links, its neighbours, and the other blocks of its style. */
export function measureRoles(page: LinkedLayout, choices: readonly Choice[]): RoleCandidate[] {
  const { em, blocks, inputLabels, checkboxLabels } = page;
  const questions = new Map(
    choices.toSorted((a, b) => (a.logOdds ?? 0) - (b.logOdds ?? 0)).map((choice) => [choice.question, choice]),
  );
  const optionChoices = new Map(choices.flatMap((choice) => choice.options.map(({ text }) => [text, choice] as const)));
  const linksByBlock = groupBy(page.inputLinks, (link) => link.block);
  const linksByInput = groupBy(page.inputLinks, (link) => link.input);
  const blocksByText = groupBy(blocks, (block) => block.text);
  const getFontName = (block: Block): string | undefined => block.lines[0].words.at(-1)?.font.name;
  const blocksByFont = groupBy(blocks, getFontName);
  const queryHeadingTags = indexBoxes(
    findTags(page.layout.tags, ({ role }) => /^H\d?$/.test(role)).flatMap(({ box }) => box ?? []),
  );
  const firstTwins = new Map<string, Block>();
  const isLinked = (element?: FormElement): boolean =>
    element?.kind === 'block' &&
    (inputLabels.has(element) || checkboxLabels.has(element) || (questions.get(element)?.logOdds ?? 0) > 0);
  const linkedTops = blocks.filter(isLinked).map((block) => block.top);
  const countLinkedAbove = (y: number): number => findPartitionPoint(linkedTops, (top) => top >= y);
  const hasTextWidgets = page.layout.widgets.some((widget) => widget.kind === 'text');
  const maxSize = blocks.reduce((size, block) => Math.max(size, block.style.size), 0);
  const linkedStyles = groupBy(blocks.filter(isLinked), (block) => getStyleKey(block.style));
  const numberingStyles = groupBy(blocks, (block) => getNumberingStyle(block.number));
  const numberingLinkedRatios = new Map([...numberingStyles].map(([key, group]) => [key, getRatio(group, isLinked)]));
  const isAloneOnLine = (block: Block): boolean =>
    !page.findNearest(block, 'left') && !page.findNearest(block, 'right');

  // A heading is often next to a rule across the page, which is then its only link.
  const isBesideRule = (block: Block): boolean => {
    const input = inputLabels.get(block)?.input;
    return input?.kind === 'input' && input.appearance === 'underline' && 2 * getWidth(input) > page.layout.width;
  };
  const isHeadingLike = (block: Block): boolean => {
    const features = page.blockFeatures.get(block) as Measurements;
    const isSentence =
      features.isQuestion ||
      features.isBracketed ||
      features.startsLowerCase ||
      features.isCheckInstruction ||
      QUESTION_LEAD.test(block.text) ||
      (COLON_END.test(block.text) && ANNOUNCING.test(block.text));
    return (
      Number(features.emphasis) >= 1 &&
      !isSentence &&
      !block.isMinor &&
      !features.hasLongNumber &&
      Number(features.wordCount) <= MAX_HEADING_WORD_COUNT / (features.endsSentence ? 2 : 1) &&
      !checkboxLabels.has(block) &&
      (!inputLabels.has(block) || isBesideRule(block)) &&
      (questions.get(block)?.logOdds ?? 0) < 2
    );
  };

  return page.styleClusters.flatMap((cluster) => {
    const headings = new Set(cluster.filter(isHeadingLike));
    const linkedCount = countMatches(cluster, isLinked);
    // Short texts of one style and indent without an input are probably all headings, or none.
    const peersByEdge = groupBy(
      cluster.filter((block) => !isLinked(block) && !block.isMinor && block.lines.length < 3),
      (block) => Math.round(block.left / em),
    );
    const clusterFeatures = {
      styleCount: cluster.length,
      styleAloneRatio: getRatio(cluster, isAloneOnLine),
      styleNumberedRatio: getRatio(cluster, (block) => !!block.number),
      styleProseRatio: getRatio(cluster, (block) => !!page.blockFeatures.get(block)?.endsSentence),
      styleLabelRatio: getRatio(cluster, (block) => !!page.blockFeatures.get(block)?.isCommonLabel),
      styleColonRatio: getRatio(cluster, (block) => !!page.blockFeatures.get(block)?.endsInColon),
      styleSpan: ((cluster.at(-1) as Block).top - (cluster[0] as Block).top) / page.layout.height,
    };
    return cluster.map((block, index) => {
      const link = inputLabels.get(block);
      const links = linksByBlock.get(block) ?? [];
      const rivals = (link && linksByInput.get(link.input)) ?? [];
      const [left, right, above, below] = SIDES.map((side) => page.findNearest(block, side));
      const compareWith = (element?: FormElement): number =>
        element?.kind === 'block' ? Math.sign(compareProminence(block.style, element.style)) : 0;
      const twin = firstTwins.getOrInsert(`${Math.round(block.left / em)} ${block.text}`, block);
      const peers = peersByEdge.get(Math.round(block.left / em))?.slice(0, MAX_SAMPLE_COUNT) ?? [];
      const choice = optionChoices.get(block);
      const cellElements = block.region.isRectangular ? listCellElements(block.region, page) : undefined;
      const measurements = {
        ...page.blockFeatures.get(block),
        ...clusterFeatures,
        inputLogOdds: link?.logOdds ?? -FAR,
        fieldLogOdds: headings.has(block)
          ? -FAR
          : Math.max(link?.logOdds ?? -FAR, questions.get(block)?.logOdds ?? -FAR),
        maxInputLogOdds: Math.max(-FAR, ...links.map(({ logOdds }) => logOdds)),
        inputMargin: link
          ? link.logOdds - Math.max(0, ...rivals.map((rival) => (rival === link ? 0 : rival.logOdds)))
          : -FAR,
        isLinkedToWidget: !!link?.input.widget,
        lacksWidget: hasTextWidgets && !link?.input.widget && !checkboxLabels.has(block) && !questions.has(block),
        checkboxLogOdds: checkboxLabels.get(block)?.logOdds ?? -FAR,
        questionLogOdds: questions.get(block)?.logOdds ?? -FAR,
        optionLogOdds: choice?.logOdds ?? -FAR,
        optionCount: (choice ?? questions.get(block))?.options.length ?? 0,
        isLinked: isLinked(block),
        styleLinkedRatio: (linkedCount - +isLinked(block) + 0.5) / cluster.length,
        labelStyleRatio: (linkedStyles.get(getStyleKey(block.style))?.length ?? 0) / (linkedTops.length + 1),
        numberingLinkedRatio: block.number ? (numberingLinkedRatios.get(getNumberingStyle(block.number)) ?? 0) : -1,
        pageLinkedRatio: linkedTops.length / blocks.length,
        linkedCountAbove: countLinkedAbove(block.top),
        linkedCountBelow: linkedTops.length - countLinkedAbove(block.bottom),
        linkedCountInScope: countLinkedAbove(cluster[index + 1]?.top ?? Infinity) - countLinkedAbove(block.top + 1),
        nextLinkedGap: Math.min(FAR, ((linkedTops[countLinkedAbove(block.top + 1)] ?? Infinity) - block.bottom) / em),
        isLeftLinked: isLinked(left?.element),
        isRightLinked: isLinked(right?.element),
        isAboveLinked: isLinked(above?.element),
        isBelowLinked: isLinked(below?.element),
        isAloneOnLine: isAloneOnLine(block),
        spaceAbove: above?.gap ?? FAR,
        spaceBelow: below?.gap ?? FAR,
        spaceRight: right?.gap ?? FAR,
        spaceDifference: (above?.gap ?? FAR) - (below?.gap ?? FAR),
        prominenceToAbove: compareWith(above?.element),
        prominenceToBelow: compareWith(below?.element),
        prominenceToRight: compareWith(right?.element),
        indentBelow: below ? (below.element.left - block.left) / em : 0,
        isHeadingLike: headings.has(block),
        headingPeerCount: headings.has(block) ? headings.size - 1 : -1,
        headingRatio: headings.size / cluster.length,
        isBesideRule: isBesideRule(block),
        isGroupLike:
          !isLinked(block) &&
          !hasWritingSpace(block, em) &&
          below?.element.kind === 'block' &&
          below.gap < MAX_INTRODUCTION_GAP_EM &&
          inputLabels.has(below.element) &&
          !below.element.number &&
          below.element.region === block.region &&
          !COLON_END.test(block.text),
        isTitleLike: block.style.size >= maxSize && peers.length < 2,
        peerCount: peers.length,
        peerAloneRatio: getRatio(peers, isAloneOnLine),
        peerScopeCount: countMatches(peers, (peer) => countLinkedAbove(peer.top) > 0),
        introducesLabel: [right, below].some(
          (next) =>
            next &&
            next.gap < MAX_INTRODUCTION_GAP_EM &&
            isLinked(next.element) &&
            (!cellElements || cellElements.includes(next.element)),
        ),
        freeWidth: Math.min(right?.gap ?? FAR, (Math.min(block.region.right, page.layout.width) - block.right) / em),
        freeHeight: Math.min(below?.gap ?? FAR, (block.region.bottom - block.bottom) / em),
        hasWritingSpace: hasWritingSpace(block, em) && cellElements?.length === 1,
        isOnBand:
          cellElements !== undefined &&
          cellElements.length < 3 &&
          getHeight(block.region) < 2.5 * getHeight(block) &&
          getWidth(block.region) > page.layout.width / 3 &&
          !hasWritingSpace(block, em),
        hasOwnCell: cellElements?.length === 1,
        isBesideEmptyCell: right?.element.kind === 'input' && right.element.appearance === 'box',
        textRepeatCount: blocksByText.get(block.text)?.length ?? 0,
        repeatDistance: twin === block ? FAR : (block.top - twin.top) / em,
        cellElementCount: cellElements?.length ?? FAR,
        cellInputCount: cellElements ? countMatches(cellElements, (element) => element.kind !== 'block') : FAR,
        cellWidthRatio: getWidth(block.region) / page.layout.width,
        adjacentRuleWidth: measureAdjacentRule(block, page),
        isTaggedHeading: queryHeadingTags(block).some((box) => containsCentre(box, block.lines[0])),
        fontRarity: 1 - (blocksByFont.get(getFontName(block))?.length ?? 0) / blocks.length,
        isMarginHeading:
          !left &&
          isLinked(
            page.getNeighbours(block).right.find(({ element }) => element.kind === 'block' && !element.isMinor)
              ?.element,
          ) &&
          block.right < page.layout.width / 4 &&
          !!right &&
          right.element.kind === 'block',
        belowWordCount: below?.element.kind === 'block' ? below.element.words.length : 0,
        rowLinkedRatio: getRatio(
          [...page.getNeighbours(block).left, ...page.getNeighbours(block).right].filter(
            ({ element }) => element.kind === 'block' && !element.isMinor,
          ),
          ({ element }) => isLinked(element),
        ),
        isAnswered: /[:：] \S/.test(block.text) && /\d/.test(block.text),
        pageEdge: Math.abs((2 * block.top) / page.layout.height - 1),
        isFormName: FORM_NAME.test(block.text),
        isOfficeUse: OFFICE_USE.test(block.text) || FILLED_IN_BY.test(block.text),
        isNote: NOTE_LEAD.test(block.text) || NOTES_HEADING.test(block.text),
        isPhotograph: PHOTOGRAPH.test(block.text),
      };
      return { block, measurements };
    });
  });
}

const cellElementsCache = new WeakMap<Box, FormElement[]>();

const listCellElements = (cell: Box, page: LinkedLayout): FormElement[] =>
  cellElementsCache.getOrInsertComputed(cell, () =>
    page
      .queryElements(cell)
      .filter((element) => containsCentre(cell, element))
      .slice(0, MAX_SAMPLE_COUNT),
  );

/** Returns the length of the longest horizontal rule within one em of `block`, relative to the page. */
function measureAdjacentRule(block: Block, page: LinkedLayout): number {
  const rules = page.queryRules(expandBox(block, page.em)).filter((rule) => rule.horizontal);
  return Math.max(0, ...rules.map(getWidth)) / page.layout.width;
}
