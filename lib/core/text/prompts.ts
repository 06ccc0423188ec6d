import { buildTopicPattern, type Topic } from '../language/vocabulary.ts';
import { SUPERSCRIPT } from './superscripts.ts';

/** Word boundaries apply only to Latin letters, since Chinese has no spaces between words. */
const LETTER = '[a-zß-öø-ÿ]';

const buildWordPattern = (topic: Topic): string => `(?<!${LETTER})${buildTopicPattern(topic)}(?!${LETTER})`;

export const buildKeywordRegex = (topic: Topic): RegExp => new RegExp(buildWordPattern(topic), 'i');
export const buildPrefixRegex = (topic: Topic): RegExp => new RegExp(`^[(（*]?${buildWordPattern(topic)}`, 'i');
export const buildSuffixRegex = (topic: Topic): RegExp => new RegExp(`${buildWordPattern(topic)}$`, 'i');

export const INSTRUCTION = buildKeywordRegex('instruction');
export const CHECK_INSTRUCTION = buildKeywordRegex('ticking');
export const PART = buildPrefixRegex('partWord');
export const NOTE_LEAD = buildPrefixRegex('noteLead');
export const NOTES_HEADING = buildKeywordRegex('notesHeading');
export const CONDITIONAL = buildPrefixRegex('condition');
export const PHOTOGRAPH = buildKeywordRegex('photograph');
export const LINKING_END = buildSuffixRegex('linking');
export const YES = buildPrefixRegex('yesWord');
export const NO = buildPrefixRegex('noWord');
export const COLON_END = new RegExp(`[:：]${SUPERSCRIPT}*$`);
export const QUESTION_END = /[?？]$/;
export const FOOTNOTE = new RegExp(`^(?:${SUPERSCRIPT}+|\\*+\\)?(?!\\d)|\\(\\d\\)|\\d\\))\\s*\\S`);
export const BRACKETED = /^[(（].*[)）]$/;
export const ARROW = /^[▶►▸➤➔→⇨⇒➢]$/;

export const EMPTY_BOX = /^[☐□▢◻❏❐❑❒○◯❍⭘〇]$/;
export const TICKED_BOX = /^[☑☒⊠◉⦿⊗]$/;

export const isCheckboxCharacter = (text: string): boolean => EMPTY_BOX.test(text) || TICKED_BOX.test(text);

export const CURRENCY = `(?:[€$£¥]|${buildWordPattern('currencyName')})`;
export const MEASURE = `(?:%|m²|(?<!${LETTER})(?:qm|km|kg|cm)(?!${LETTER}))`;

const DATE_PART = buildTopicPattern('datePart');
const FORMAT_TOKEN = new RegExp(
  `^(?:${DATE_PART}|${buildTopicPattern('lineWord')}|(?:tt|dd|mm|jj|yy|aa){2,4}|${CURRENCY}|${MEASURE}|${buildTopicPattern('counter')}|00?)$`,
  'i',
);

/** The start of an identifier, preprinted before its input. */
const PREFIX = /^\p{Lu}{1,3} ?-$/u;

/** Returns true if `text` only shows a format or a unit: `TT.MM.JJJJ`, `€`, `,00`, `/`. */
export function isFormatHint(text: string): boolean {
  return PREFIX.test(text) || text.split(/[^\p{L}\p{N}]+/u).every((token) => !token || FORMAT_TOKEN.test(token));
}

const ABBREVIATED = new RegExp(`(?:(?<!${LETTER})(?:${buildTopicPattern('abbreviation')}|${LETTER})|^\\d+)\\.$`, 'i');

/** Returns true if `text` ends with the period of a sentence, rather than that of an abbreviation. */
export const endsSentence = (text: string): boolean => /(?<!\.)[.!。！][)）”"]?$/.test(text) && !ABBREVIATED.test(text);

/** Returns true if `text` ends in a character or word that requires a continuation. */
export const isUnfinished = (text: string): boolean => /[-,/]$/.test(text) || LINKING_END.test(text);

export const isPrompt = (text: string): boolean =>
  /[?？]/.test(text) || COLON_END.test(text) || CHECK_INSTRUCTION.test(text);

export const COMMON_LABEL = buildKeywordRegex('usualCaption');

const ANSWER = new RegExp(`^(?:${buildTopicPattern('yesWord')}|${buildTopicPattern('noWord')})\\P{L}?$`, 'iu');

export const isYesOrNo = (text: string): boolean => ANSWER.test(text);
