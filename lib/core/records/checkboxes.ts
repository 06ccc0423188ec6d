import { joinWrappedLines } from '../text/line-text.ts';
import { EMPTY_BOX, TICKED_BOX } from '../text/prompts.ts';

export interface CheckboxOption {
  readonly text: string;
  readonly ticked: boolean;
}

const stripAnchors = ({ source }: RegExp): string => source.slice(1, -1);

/** Excludes `〇`, which is also the Chinese zero and occurs in dates. */
const EMPTY = `(?!〇)${stripAnchors(EMPTY_BOX)}|[[［]\\s*[\\]］]|[(（]\\s+[)）]`;
const CHECK = '[✓✔√✗✘]';
/** A check mark may be printed over an empty box, or instead of it. */
const TICKED = `[☐□]${CHECK}|${CHECK}[☐□]?|${stripAnchors(TICKED_BOX)}|[■●▣]|[[［(（]\\s*(?:[xX×]|${CHECK})\\s*[\\]］)）]`;
const BOX = new RegExp(`(${TICKED}|${EMPTY})`);
const IS_TICKED = new RegExp(`^(?:${TICKED})$`);

export const hasCheckboxes = (text: string): boolean => BOX.test(text);
export const startsWithCheckbox = (text: string): boolean => text.search(BOX) === 0;
export const endsWithCheckbox = (text: string): boolean => hasCheckboxes(text.slice(-1));
export const sliceFromFirstCheckbox = (text: string): string => text.slice(text.search(BOX));

const cleanOptionText = (text: string): string =>
  joinWrappedLines(text.replace(/_{2,}/g, '').replace(/^[\s,;/，；、]+|[\s,;/，；、:：]+$/g, ''));

/** The options of `☑ Yes ☐ No` or of `Yes ☑ No ☐`. Text without boxes has none. */
export function parseCheckboxOptions(text: string): CheckboxOption[] {
  const parts = text.split(BOX);
  const boxes = parts.filter((_, index) => index % 2 === 1);
  const texts = parts.filter((_, index) => index % 2 === 0).map(cleanOptionText);
  const boxComesLast = texts[0] !== '' && texts.at(-1) === '';
  return boxes.map((box, index) => ({
    text: texts[boxComesLast ? index : index + 1] ?? '',
    ticked: IS_TICKED.test(box),
  }));
}
