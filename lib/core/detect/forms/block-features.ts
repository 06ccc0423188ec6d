import { groupBy } from '../../collections/arrays.ts';
import { countMatches, getRatio, minBy } from '../../collections/statistics.ts';
import { getBoundingBox, getCentreX, getWidth } from '../../geometry/box.ts';
import { WHITE } from '../../model/page-content.ts';
import type { Measurements } from '../../scoring/boosted-trees.ts';
import { countWords } from '../../text/patterns.ts';
import {
  BRACKETED,
  buildKeywordRegex,
  CHECK_INSTRUCTION,
  COLON_END,
  COMMON_LABEL,
  CONDITIONAL,
  endsSentence,
  FOOTNOTE,
  INSTRUCTION,
  isPrompt,
  isYesOrNo,
  PART,
} from '../../text/prompts.ts';
import { compareProminence, getStyleKey, isChromatic } from '../../text/text-style.ts';
import { isUnderlined } from './blocks.ts';
import type { Block, FormElement } from './elements.ts';
import type { FormLayout, Neighbour } from './form-layout.ts';
import { FAR, measureCell } from './measurements.ts';

export const DECLARATION = buildKeywordRegex('declaration');

/** A form layout with the measurements that several models use. */
export interface MeasuredLayout extends FormLayout {
  readonly blockFeatures: ReadonlyMap<Block, Measurements>;
  /** The blocks by style and background. */
  readonly styleClusters: readonly (readonly Block[])[];
}

/** Returns the gap to `neighbour` if its element is of `kind`. */
export const getGapTo = (kind: FormElement['kind'], neighbour?: Neighbour): number =>
  neighbour?.element.kind === kind ? neighbour.gap : FAR;

export function measureBlocks(page: FormLayout): MeasuredLayout {
  const { blocks, em } = page;
  const content = getBoundingBox(blocks);
  const styleClusters = [...groupBy(blocks, (block) => `${getStyleKey(block.style)} ${block.region.colour}`).values()];
  const { style: bodyStyle, region: bodyRegion } =
    minBy(styleClusters, (cluster) => -countMatches(cluster, (block) => !block.isMinor))?.[0] ?? ({} as Block);
  const blockFeatures = new Map<Block, Measurements>();
  for (const cluster of styleClusters) {
    const [{ style }] = cluster;
    const lessProminentRatio = getRatio(blocks, (block) => compareProminence(block.style, style) < 0);
    const moreProminentRatio = getRatio(blocks, (block) => compareProminence(block.style, style) > 0);
    for (const block of cluster) {
      const { text, lines } = block;
      const [left, right, above, below] = (['left', 'right', 'above', 'below'] as const).map((side) =>
        page.findNearest(block, side),
      );
      blockFeatures.set(block, {
        ...measureCell(block, block.region, em),
        wordCount: countWords(text.replace(/\s*[(（].*/, '')),
        emphasis:
          Math.max(0, Math.min(2, 8 * (style.size / bodyStyle.size - 1))) -
          +(style.size < bodyStyle.size - 1) +
          (+style.bold - +bodyStyle.bold / 2) +
          +(style.capitals && !bodyStyle.capitals) +
          (style.colour === bodyStyle.colour ? 0 : (1 + +isChromatic(style.colour)) / 2) +
          +isUnderlined(lines[0], page) +
          +(block.region.colour !== bodyRegion.colour && block.region.colour !== WHITE),
        isPrompt: isPrompt(text),
        letterCount: text.replace(/\P{L}+/gu, '').length,
        lineCount: lines.length,
        width: getWidth(block) / em,
        size: style.size / em,
        bold: style.bold,
        italic: style.italic,
        capitals: style.capitals,
        coloured: isChromatic(style.colour),
        underlined: isUnderlined(lines[0], page),
        rotated: lines[0].rotation !== 0,
        styleRatio: cluster.length / blocks.length,
        lessProminentRatio,
        moreProminentRatio,
        isMinor: block.isMinor,
        isNumbered: !!block.number,
        hasPartNumber: PART.test(lines[0].text) || /^[A-Z]+$/.test(block.number ?? ''),
        endsInColon: COLON_END.test(text),
        isQuestion: /[?？]/.test(text),
        endsSentence: endsSentence(text),
        startsLowerCase: /^\p{Ll}/u.test(text),
        isBracketed: BRACKETED.test(text),
        isFootnote: FOOTNOTE.test(lines[0].text),
        hasLongNumber: /\d{3}|www\.|@/.test(text),
        isCommonLabel: COMMON_LABEL.test(text),
        isInstruction: INSTRUCTION.test(text),
        isCheckInstruction: CHECK_INSTRUCTION.test(text),
        isConditional: CONDITIONAL.test(text),
        isDeclaration: DECLARATION.test(text),
        isYesOrNo: isYesOrNo(text),
        marginOffset: (block.left - content.left) / em,
        pageCentreOffset: Math.abs(getCentreX(block) - getCentreX(content)) / em,
        pagePosition: block.top / page.layout.height,
        inputLeft: getGapTo('input', left),
        inputRight: getGapTo('input', right),
        inputAbove: getGapTo('input', above),
        inputBelow: getGapTo('input', below),
        checkboxLeft: getGapTo('checkbox', left),
        checkboxRight: getGapTo('checkbox', right),
        checkboxBelow: getGapTo('checkbox', below),
        textLeft: getGapTo('block', left),
        textRight: getGapTo('block', right),
        textAbove: getGapTo('block', above),
        textBelow: getGapTo('block', below),
      });
    }
  }
  return { ...page, blockFeatures, styleClusters };
}
