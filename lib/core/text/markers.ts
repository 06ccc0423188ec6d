import { ADDITIONAL_JOIN_WORDS } from '../language/additional-languages.ts';
import type { JoinWords } from '../language/topics.ts';
import { buildTopicPattern } from '../language/vocabulary.ts';
import { getValueKind, isNumberOrDateKind } from './cell-text.ts';
import { buildWholeWordPattern, containsOnlyWords } from './keywords.ts';
import { isListMarker } from './patterns.ts';

const createRegex = (source: string, flags = ''): RegExp => new RegExp(source, `iu${flags}`);

function buildMarkerPattern(topic: keyof JoinWords): string {
  const extraWords = Object.values(ADDITIONAL_JOIN_WORDS).flatMap((words) => words[topic] ?? []);
  return `(?:${[buildTopicPattern(topic), ...extraWords].join('|')})`;
}

const PAGE_WORD = buildMarkerPattern('pageWord');
const PAGE_COUNTER = `\\d{1,5}(?:\\s*${PAGE_WORD})?(?:[\\s,，/|]*(?:${buildMarkerPattern('pageOf')}|/)\\s*\\d{1,5}(?:\\s*${PAGE_WORD})?)?`;
const PAGE_LABEL = `${PAGE_WORD}(?:[\\s-]*${buildTopicPattern('numberNoun')}\\.?)?[\\s:：]*`;
const PAGE_REFERENCE = createRegex(`(?<![a-z])${PAGE_LABEL}${PAGE_COUNTER}(?![\\d章节条号期])`);
const PAGE_NUMBER = createRegex(`^[-–—·|[( ]*(?:(?:${PAGE_LABEL})?${PAGE_COUNTER}|[ivx]{1,6})[-–—·|\\]) ]*$`);

const FIRST_PAGE_REFERENCE = createRegex(
  `(?<![a-z])${PAGE_LABEL}0*1(?:\\s*${PAGE_WORD})?[\\s,，]*(?:${buildMarkerPattern('pageOf')}|/)\\s*[\\d共]`,
);

export const isPageNumber = (text: string): boolean => PAGE_NUMBER.test(text);
export const hasPageReference = (text: string): boolean => PAGE_REFERENCE.test(text);
export const hasFirstPageReference = (text: string): boolean => FIRST_PAGE_REFERENCE.test(text);
export const removePageReference = (text: string): string => text.replace(PAGE_REFERENCE, '');

const CONTINUED = `(?<!\\p{L})${buildMarkerPattern('continued')}(?!\\p{L})`;
const CONTINUED_REGEX = createRegex(CONTINUED);
const TABLE_LABEL = `${buildTopicPattern('tableLabel')}\\s*[\\p{Lu}\\d.-]*`;
/**
 * "Continued" is a marker in brackets, at the end of the text, or at its start before a reference. Elsewhere it is
 * prose.
 */
const CONTINUED_MARKERS = [
  createRegex(`[(（[][^()（）]{0,12}?${CONTINUED}[^)）\\]]*[)）\\]]`),
  createRegex(
    `^\\P{L}*(?:${TABLE_LABEL}[\\s:–—-]*)?${CONTINUED}.{0,25}${buildWholeWordPattern(buildMarkerPattern('otherPage'))}.{0,12}$`,
  ),
  createRegex(`${CONTINUED}\\P{L}*$`),
  createRegex(`^\\P{L}*${CONTINUED}(?:\\s*[:：–—-]|\\s*(?:\\p{L}{2,3} )?(?=${buildTopicPattern('tableLabel')}))`),
  createRegex(`(?<=^${TABLE_LABEL}[\\s:–—-]*)${CONTINUED}`),
];

/** Returns `text` without its "continued" marker, which may leave '', or `undefined` if it has no marker. */
export function parseContinuedTitle(text: string): string | undefined {
  const marker = CONTINUED_REGEX.test(text) ? CONTINUED_MARKERS.find((regex) => regex.test(text)) : undefined;
  return marker && text.replace(marker, ' ').trim();
}

const ENUMERATOR = /^(?:[（(]?[\d一二三四五六七八九十]+[)）、.．](?!\d)|\p{L}{1,2}：)/u;

export const startsListItem = (text: string): boolean =>
  ENUMERATOR.test(text) || isListMarker(text.split(' ')[0] ?? '');

const CARRIED = createRegex(buildWholeWordPattern(buildMarkerPattern('carried')), 'g');
const FILLER = createRegex(
  buildWholeWordPattern(`(?:${buildMarkerPattern('carriedFiller')}|${buildMarkerPattern('otherPage')})`),
  'g',
);
const MAYBE_CARRIED = createRegex(
  buildWholeWordPattern(
    `(?:${buildMarkerPattern('carried')}|${buildMarkerPattern('maybeCarried')}|${buildMarkerPattern('subtotal')})`,
  ),
  'g',
);
const TOTAL = createRegex(`^${buildWholeWordPattern(buildMarkerPattern('grandTotal'))}`);

/** In characters. A longer text is more than a carry-forward label. */
const MAX_CARRY_LABEL_LENGTH = 80;

/**
 * Returns true if `texts` consist of numbers and a label that matches `labelRegex` with no other words. "Tax losses
 * carried forward" is data.
 */
function isNumberRowWithLabel(labelRegex: RegExp, texts: readonly string[]): boolean {
  if (!texts.some((text) => /\d/.test(text)) || texts.some((text) => text.length > MAX_CARRY_LABEL_LENGTH))
    return false;
  const label = texts
    .filter((text) => !isNumberOrDateKind(getValueKind(text)))
    .join(' ')
    .replaceAll('\n', ' ');
  return containsOnlyWords(label, labelRegex, FILLER);
}

export const isCarried = (texts: readonly string[]): boolean => isNumberRowWithLabel(CARRIED, texts);
export const canBeCarried = (texts: readonly string[]): boolean => isNumberRowWithLabel(MAYBE_CARRIED, texts);
export const isTotal = (texts: readonly string[]): boolean => TOTAL.test(texts.find(Boolean) ?? '');
