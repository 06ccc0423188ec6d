import { buildTopicPattern } from '../language/vocabulary.ts';

export interface Numbering {
  readonly number: string;
  readonly rest: string;
  /** True if only a space follows the number, so that it may also be a quantity or an article. */
  readonly bare: boolean;
}

const ARABIC_NUMERALS = '\\d{1,3}(?:\\.\\d{1,2}){0,4}(?:\\.?[a-z](?![a-zß-ÿ]))?';
const LETTERS = '[IVX]{2,5}|[A-Z](?:\\.?\\d{1,2})*';
const HAN_NUMERALS = '[一二三四五六七八九十]{1,3}';

const NUMBERING_STYLES: readonly { readonly pattern: RegExp; readonly bare: boolean }[] = [
  {
    pattern: `${buildTopicPattern('partWord')} (${ARABIC_NUMERALS}[A-Z]?|${LETTERS})(?:[.:]\\s*| ?[-–—]\\s*|\\s+|$)`,
    flags: 'i',
  },
  { pattern: `第(${HAN_NUMERALS}|\\d+)(?:部分|[章节])\\s*` },
  { pattern: `[(（](\\d{1,2}|[a-z]|[ivx]{2,4}|${HAN_NUMERALS})[)）]\\s*` },
  { pattern: `(${ARABIC_NUMERALS}|\\d{1,2}[A-H]|${HAN_NUMERALS})(?:\\.-|[.)、．])(?!\\d)\\s*` },
  { pattern: `(${LETTERS}|[a-z]|[ivx]{2,4})[.)](?:\\s+(?![A-Za-z]\\.)|$)` },
  { pattern: `(\\d{1,2}(?:\\.\\d{1,2})+)(?:\\s+(?=[\\p{Lu}\\p{Lo}])|(?=\\p{Lo})|$)` },
  { pattern: `(${ARABIC_NUMERALS}|${LETTERS}|[a-h](?= \\p{Lu}|$))(?:\\s+|$)`, bare: true },
].map(({ pattern, flags = '', bare = false }) => ({ pattern: new RegExp(`^\\*?\\s?${pattern}`, `u${flags}`), bare }));

/** Parses the number at the start of `text`, without its period or brackets and without a prefix such as "Part". */
export function parseNumbering(text: string): Numbering | undefined {
  for (const { pattern, bare } of NUMBERING_STYLES) {
    const match = pattern.exec(text);
    if (match) return { number: match[1] as string, rest: text.slice(match[0].length), bare };
  }
  return undefined;
}

const SECTION_NUMBER =
  /^(?:(?:\d\d?|[A-Z])(?:\.\d\d?)+\.?\s*[\p{Lu}\p{Lo}]|[一二三四五六七八九十]+、|第.{1,3}[章节]|[(（][一二三四五六七八九十]+[)）])/u;

/** Returns true if `text` starts like "3.2 Title" or "三、标题", as a line of prose rarely does. */
export const hasSectionNumber = (text: string): boolean => SECTION_NUMBER.test(text);

/** Returns the style of `number`, which is the same for "1.2" and "3.4", and for "B" and "C". */
export function getNumberingStyle(number = ''): string {
  return number
    .replace(/\d+(?:[a-z]|[A-H]$)?/g, '1')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\p{Lo}+/gu, '一');
}
