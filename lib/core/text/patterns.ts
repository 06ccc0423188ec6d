import { buildTopicPattern } from '../language/vocabulary.ts';
import { SUPERSCRIPT } from './superscripts.ts';

/** A unit or a currency code has no more letters. */
const MAX_UNIT_LETTER_COUNT = 3;

const NUMERAL = '(?:[a-z]{1,3}[-.–]?\\s?)?\\d|[ivx]+\\b|[a-z]\\b|[一二三四五六七八九十]';
const TABLE_CAPTION = new RegExp(
  `^${buildTopicPattern('tableLabel')}(?:\\s+(?:${NUMERAL})|[\\d一二三四五六七八九十])`,
  'i',
);
const FIGURE_CAPTION = new RegExp(`^${buildTopicPattern('figureLabel')}(?:\\s+(?:${NUMERAL})|\\d)`, 'i');
const NOTE_LABEL = new RegExp(`^${buildTopicPattern('noteLabel')}\\s*[:：]`, 'i');
const NOTE_MARK = new RegExp(`^(?:${SUPERSCRIPT}|[*†‡§#]|\\((?:\\d{1,2}|[a-z]|${SUPERSCRIPT}+|\\*+)\\)|\\d{1,2}\\))`);
const UNIT = new RegExp(`(?:^|[(（[]\\s*)(${buildTopicPattern('unitPhrase')}[^)）\\]]*)`, 'i');
const PAGE_HEADING = new RegExp(`^${buildTopicPattern('pageHeading')}$`, 'i');
const CONNECTIVE_END = new RegExp(`(?:^|\\s)${buildTopicPattern('connective')}$`);

/** Matches text that represents a missing value in a numeric column. */
const PLACEHOLDER = /^(?:[$€£¥]\s*)?(?:[-–—−‒―*†‡#.…/]{1,3}|n\.?\/?[adm]\.?|\([a-z]{1,2}\)|x)\s*%?$/i;

const LIST_MARKER =
  /^(?:[•·●○◦▪▫■□◆◇►▶➢➤→✓✔☐☑☒*o§\ue000-\uf8ff–—-]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\[\d{1,3}\]|\d+(?:\.\d+)+\.?|[（(]?[\d一二三四五六七八九十]+[）、])$/i;
const TIME_PERIOD =
  /(?<![\d.,])(?:19|20)\d\d(?!\d|[.,]\d{1,2}$)|[./](?:19|20)\d\d$|^\d\d?\/\d\d?\/\d\d$|^(?:[A-Z][a-z]{2}\.? )?\d\d?,$|^(?:[QH][1-4]|[1-4][QH]|FY)/;

/** Percentage points and basis points, which financial reports typeset apart from their number. */
export const POINT_UNITS = '(?:pp|bps?)';

const BULLET = /^[•·●○◦▪▫■◆◇►▶➢➤\ue000-\uf8ff]$/;

/** Returns true if `text` is a number, an amount or a numeric date, with at most a short unit or code. */
export function isNumericText(text: string): boolean {
  let digitCount = 0;
  let letterCount = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 48 && code <= 57) digitCount++;
    else if (isLetter(code) && ++letterCount > MAX_UNIT_LETTER_COUNT) return false;
  }
  return (
    digitCount > 0 &&
    (letterCount === 0 ||
      (letterCount <= digitCount + 2 && /^[^a-z]|^[A-Z]{1,3}[ $]/i.test(text) && !/^\d+[.)、] ?\D/.test(text)))
  );
}

function isLetter(code: number): boolean {
  const lower = code | 32;
  return (
    (lower >= 97 && lower <= 122) ||
    (code >= 0xc0 && code < 0x2b0) ||
    (code >= 0x370 && code < 0x1d00) ||
    (code >= 0x3040 && code < 0xd800)
  );
}

export const isPlaceholder = (text: string): boolean => text.length < 8 && PLACEHOLDER.test(text);
export const isNumberOrPlaceholder = (text: string): boolean => isNumericText(text) || isPlaceholder(text);

/** Returns true if `text` is a year, a range of years, a quarter or a date. Such a number may be a header cell. */
export const isTimePeriod = (text: string): boolean => TIME_PERIOD.test(text);

/** Returns true if `text` is a number that is data in any position, that is, not a time period. */
export const isDataNumber = (text: string): boolean => isNumericText(text) && !isTimePeriod(text);

export const isTableCaption = (text: string): boolean => TABLE_CAPTION.test(text);
export const isFigureCaption = (text: string): boolean => FIGURE_CAPTION.test(text);
export const isCaption = (text: string): boolean => isTableCaption(text) || isFigureCaption(text);
export const endsInColon = (text: string): boolean => /[:：]$/.test(text);
export const hasNoteLabel = (text: string): boolean => NOTE_LABEL.test(text);
export const startsNote = (text: string): boolean => NOTE_LABEL.test(text) || NOTE_MARK.test(text);
export const extractUnit = (text: string): string | undefined => UNIT.exec(text)?.[1]?.trim();
export const isPageHeading = (text: string): boolean => PAGE_HEADING.test(text);
export const isListMarker = (text: string): boolean => LIST_MARKER.test(text);
export const isBullet = (text: string): boolean => BULLET.test(text);

/** Returns true if `text` ends in a way that no complete sentence or label does. */
export const endsMidSentence = (text: string): boolean =>
  /(?:[,&/(]|\S[-–])$/.test(text) || CONNECTIVE_END.test(text) || text.lastIndexOf('(') > text.lastIndexOf(')');

/** Returns true if `text` starts in a way that no sentence or label does. */
export const startsMidSentence = (text: string): boolean =>
  /^(?:\p{Ll}(?![.)] )|[(（&](?!\w{1,3}[)）] ?\p{L}))/u.test(text);

/** Returns the approximate number of words in `text`, also for scripts without spaces. */
export function countWords(text: string): number {
  let count = 1;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === 32 || code === 10) count++;
    else if (code >= 0x3040 && code < 0xa000) count += 0.5;
  }
  return count;
}
