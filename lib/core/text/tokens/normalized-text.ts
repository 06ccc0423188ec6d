import { SUPERSCRIPT } from '../superscripts.ts';

/** Maximum characters in a number or date, including currency, signs and footnote marks. */
const MAX_VALUE_LENGTH = 48;

const FULL_WIDTH = /[\uff01-\uff5e\uffe0\uffe1\uffe5]/g;
const DASH = /[\u2010-\u2015\u2212\ufe63]/g;
const HORIZONTAL_WHITESPACE = /[^\S\n]+/g;
const NEEDS_NORMALIZATION_PATTERN = /[^\n -)+-~]| {2}/;

/**
 * An en dash above a number, or an em dash apart from it, means zero. A line may break after a hyphen that is a minus
 * sign, and some typesetters put a space after an en dash that is one.
 */
const NIL_BESIDE_NUMBER = /^–\n\D*\d|^\D*[—―]\s\D*\d|\d\D*\s[—―]\D*$/;

export const isNilBesideNumber = (text: string): boolean =>
  text.length <= MAX_VALUE_LENGTH && NIL_BESIDE_NUMBER.test(text);

const FOOTNOTE_MARK = `(?:[*†‡]|${SUPERSCRIPT})`;
/** Matches only bracketed marks: a superscript sign or digit before a number may be part of the number. */
const LEADING_MARKS = new RegExp(`^(?:⁽${SUPERSCRIPT}{1,2}⁾\\s?)+`);
const TRAILING_MARKS = new RegExp(`\\s?${FOOTNOTE_MARK}(?:${FOOTNOTE_MARK}|[,/ ]+${FOOTNOTE_MARK})*$`);

/** A cell's text, normalized for value parsing. */
export interface NormalizedText {
  /** The text with normalized spaces, dashes and digits. Line breaks are preserved. */
  readonly body: string;
  /** The footnote marks removed from `body`. */
  readonly footnoteMarks: string;
}

/** Returns undefined if `text` cannot be a number or date. */
export function normalizeCellText(text: string): NormalizedText | undefined {
  if (text.length > MAX_VALUE_LENGTH || !/[\d０-９]/.test(text)) return undefined;
  if (!NEEDS_NORMALIZATION_PATTERN.test(text)) return { body: text.trim(), footnoteMarks: '' };
  if (isNilBesideNumber(text)) return undefined;
  const normalized = text
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .replace(DASH, '-')
    .replace(HORIZONTAL_WHITESPACE, ' ');
  const leadingMarks = LEADING_MARKS.exec(normalized)?.[0] ?? '';
  const trailingMarks = TRAILING_MARKS.exec(normalized)?.[0] ?? '';
  const body = normalized.slice(leadingMarks.length, normalized.length - trailingMarks.length).trim();
  return { body, footnoteMarks: trailingMarks.replace('\n', ' ') + leadingMarks.trim() };
}

/** Quotes `text` as a literal in an Excel number format. */
export const quoteFormatLiteral = (text: string): string => (text ? `"${text}"` : '');
