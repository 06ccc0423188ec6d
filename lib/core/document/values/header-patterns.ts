import { buildTopicPattern } from '../../language/vocabulary.ts';
import { buildWholeWordPattern } from '../../text/keywords.ts';
import type { DateOrder } from '../../text/tokens/conventions.ts';

const buildWordRegex = (words: string): RegExp => new RegExp(buildWholeWordPattern(words), 'u');

const IDENTIFIER = new RegExp(
  [
    `${buildWholeWordPattern(buildTopicPattern('identifierEnding'))}$`,
    `^${buildTopicPattern('identifierOpening')} \\p{L}`,
    `\\p{L}(?:[-. ]+${buildTopicPattern('numberNoun')}|#)$`,
  ].join('|'),
  'u',
);
const LEDGER = new RegExp(`${buildWholeWordPattern(buildTopicPattern('ledgerEnding'))}$`, 'u');
const ANY_IDENTIFIER = buildWordRegex(buildTopicPattern('identifierEnding'));
const NUMBER_NOUN = new RegExp(`^${buildTopicPattern('numberNoun')}$`, 'u');
const QUANTITY = buildWordRegex(buildTopicPattern('quantityHeading'));
const TIME = buildWordRegex(buildTopicPattern('timeHeading'));
const NOTES = buildWordRegex(buildTopicPattern('footnotesHeading'));
const BIRTH = buildWordRegex(buildTopicPattern('birthHeading'));
const STATISTIC = buildWordRegex(buildTopicPattern('bracketedStatistic'));
const STATISTIC_ABBREVIATION = buildWordRegex(buildTopicPattern('statisticHeading'));
const HOURS_AND_MINUTES = buildWordRegex('hh?[.,:]mm?');

/** Trailing bracketed text that contains no currency or percent sign. */
const TRAILING_PARENTHETICAL = /\s?[(（][^)）%\p{Sc}]*[)）]$/u;

const normalizeHeader = (headerText: string): string => headerText.toLowerCase().replace(/[\s.:：*¹²³⁰-⁾]+$/u, '');

/**
 * Returns true if `headerText`, a header or label, denotes codes: "Account no.", but not "No. of accounts". Some words
 * match only if `isIntegerColumn`.
 */
export function isIdentifierHeader(headerText: string, isIntegerColumn: boolean): boolean {
  const text = normalizeHeader(headerText);
  const mainText = text.replace(TRAILING_PARENTHETICAL, '');
  return (IDENTIFIER.test(mainText) || (isIntegerColumn && LEDGER.test(mainText))) && !QUANTITY.test(text);
}

/** Returns true if `headerText` contains an identifier word at any position, as in "Postcode of the branch". */
export const containsIdentifierWord = (headerText: string): boolean =>
  ANY_IDENTIFIER.test(normalizeHeader(headerText)) && !QUANTITY.test(normalizeHeader(headerText));

/** Returns true if `headerText` is only "No." or an equivalent, which may denote counts, sequence numbers or codes. */
export const isNumberHeader = (headerText: string): boolean => NUMBER_NOUN.test(normalizeHeader(headerText));

export const isTimeHeader = (headerText: string): boolean =>
  TIME.test(normalizeHeader(headerText)) && !QUANTITY.test(normalizeHeader(headerText));

export const hasHoursMinutesFormat = (headerText: string): boolean => HOURS_AND_MINUTES.test(headerText.toLowerCase());

export const isNotesHeader = (headerText: string): boolean => NOTES.test(normalizeHeader(headerText));

export const isBirthDateHeader = (headerText: string): boolean => BIRTH.test(normalizeHeader(headerText));

export const containsStatisticName = (text: string): boolean => STATISTIC.test(text.toLowerCase());

export const containsStatisticAbbreviation = (headerText: string): boolean =>
  STATISTIC_ABBREVIATION.test(headerText.toLowerCase());

/** Date format placeholders in English, German, French and Spanish: DD/MM/YYYY, TT.MM.JJJJ, JJ/MM/AAAA, DD/MM/AAAA. */
const DATE_PATTERNS = [
  ['day-first', buildWordRegex('(?:dd?|tt|jj)[-/. ]*mm?[-/. ]*(?:y{2,4}|j{2,4}|a{2,4})')],
  ['month-first', buildWordRegex('mm?[-/. ]*(?:dd?|tt|jj)[-/. ]*(?:y{2,4}|j{2,4}|a{2,4})')],
  ['year-first', buildWordRegex('(?:yy|jj|aa)[-/. ]*mmm?[-/. ]*(?:dd|tt|jj)')],
] as const;

/** Returns the date order that `headerText` states, as in "Date (MM/DD/YYYY)". */
export function parseStatedDateOrder(headerText: string): DateOrder | 'year-first' | undefined {
  const text = headerText.toLowerCase();
  return DATE_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
}
