import { getWidth } from '../geometry/box.ts';
import type { Phrase, Word } from '../model/layout.ts';
import { isIdeographic } from './line-text.ts';
import { endsMidSentence, isNumberOrPlaceholder, isNumericText, startsMidSentence } from './patterns.ts';

/** Assumed width of the space before the next word. */
const SPACE_WIDTH_EM = 0.3;

/** Returns true if the first word of `below` would not fit after `above` within `columnWidth` points. */
export function isWrappedByWidth(above: Phrase, below: Phrase, columnWidth: number): boolean {
  const firstWordWidth = isIdeographic(below.text.charAt(0)) ? below.size : getWidth(below.words[0] as Word);
  const canWrap = above.words.length > 1 || isIdeographic(above.text);
  return (
    canWrap &&
    getWidth(above) + SPACE_WIDTH_EM * above.size + firstWordWidth > columnWidth &&
    !isNumericText(above.text)
  );
}

/** Returns true if `above` continues in `below`, judged by the text or, if `columnWidth` is given, by its width. */
export function isWrappedLine(above: Phrase, below: Phrase, columnWidth = Infinity): boolean {
  return (
    endsMidSentence(above.text) ||
    (startsMidSentence(below.text) && !isNumberOrPlaceholder(below.text)) ||
    isWrappedByWidth(above, below, columnWidth)
  );
}
