import { hasCheckboxes, parseCheckboxOptions, sliceFromFirstCheckbox, startsWithCheckbox } from '../checkboxes.ts';
import {
  EXACT_MATCH_LEVEL,
  type LabelMatch,
  type LabelMatcher,
  MAX_LABEL_LENGTH,
  TRANSLATION_MATCH_LEVEL,
} from '../labels.ts';

/** A label and its value within one text. */
export interface InlinePair {
  readonly matches: readonly LabelMatch[];
  /** Empty if the value must be searched to the right of the text or below it. */
  readonly text: string;
  /** True if the text ends with this value, which may therefore continue outside it. */
  readonly mayContinue: boolean;
}

/** Excludes the colons of `12:30` and `https://`. */
const AFTER_COLON = /(?<=：|(?<!\d):(?!\/\/)|:(?![\d/]))/;
const WORD_START = /(?<=[\s,;|，；、])\S|(?<=[^\p{sc=Han}\s])\p{sc=Han}/gu;
/** Matches non-value text that a label may follow, as in "Statement 3/2024 Date:". */
const AFTER_DIGIT_OR_SEPARATOR = /[\d,;|·，；、\n]\s*$/;
/**
 * Matches a label before a colon that the template does not list: up to three words, of which the first is capitalised.
 */
const UNKNOWN_LABEL =
  /(?<=\S[\s,;|，；]+)(?:\p{Lu}[\p{L}./-]*(?: \p{Ll}[\p{L}./-]*){0,2}|\p{sc=Han}{2,8})\s*$|(?<=\S)\n[^\n]*$/u;
/** Without a colon, the start of a value is indicated by a dash, dots, a digit or a checkbox. */
const VALUE_START = /\s[—–-]\s|\s?[._…]{3,}\s?|\s(?=\S*\d|(?:\p{Sc}|[A-Z]{3}) \d)|(?=[☐☑☒□■√✓○●])/u;
/** Splits "Invoice #A-17" into its label and its value. */
const BEFORE_NUMBER_SIGN = /^([^#\n]+)# ?(\S[^\n]{0,39})$/;
const FILL_MARKS = /_{2,}|\.{4,}|…{2,}/g;
/** In characters. Longer text after a label with no colon is the rest of a sentence. */
const MAX_UNMARKED_VALUE_LENGTH = 40;

const trimValue = (value: string): string => value.replace(FILL_MARKS, ' ').replace(/^\s+|[\s,;|，；]+$/g, '');

/**
 * Returns the pairs in a `text` such as `Name: Ada  Born: 1815`. A `text` that is only a label gives one pair with an
 * empty value.
 */
export function findInlinePairs(text: string, labels: LabelMatcher, parentHeadings: readonly string[]): InlinePair[] {
  if (!labels.canMatch(text)) return [];
  const wholeTextMatches = labels.match(text, parentHeadings);
  if (wholeTextMatches[0] && !containsValue(text, wholeTextMatches[0]))
    return [{ matches: wholeTextMatches, text: '', mayContinue: text.search(FILL_MARKS) < 0 }];
  const pairs = /[:：]/.test(text) ? findPairsWithColon(text, labels, parentHeadings) : [];
  return [
    ...(pairs.length > 0 ? pairs : findPairsWithoutColon(text, labels, parentHeadings)),
    ...(hasCheckboxes(text) ? findCheckboxPairs(text, labels) : []),
  ];
}

/**
 * Returns true if `text`, which matches a label as a whole, also contains a value. The brackets of "Date (as:
 * DD.MM.YYYY):" belong to the label.
 */
function containsValue(text: string, { matchLevel }: LabelMatch): boolean {
  if (matchLevel <= EXACT_MATCH_LEVEL) return false;
  const unbracketed = text.replace(/[(（][^)）]*[)）]/, '');
  return (
    hasCheckboxes(text) ||
    /[:：].*[\p{L}\d]/su.test(unbracketed) ||
    (matchLevel === TRANSLATION_MATCH_LEVEL && /\d/.test(unbracketed))
  );
}

function findPairsWithColon(text: string, labels: LabelMatcher, parentHeadings: readonly string[]): InlinePair[] {
  const [first = '', ...rest] = text.split(AFTER_COLON);
  const pairs: InlinePair[] = [];
  let matches = findTrailingLabel(first, labels, parentHeadings, true)?.matches ?? [];
  let value = '';
  for (const segment of rest) {
    const endsWithColon = /[:：]$/.test(segment);
    const next = endsWithColon ? findTrailingLabel(segment, labels, parentHeadings, false) : undefined;
    const end = next?.start ?? (endsWithColon ? UNKNOWN_LABEL.exec(segment.slice(0, -1))?.index : undefined);
    value += segment.slice(0, end);
    if (end === undefined) continue;
    pairs.push({ matches, text: trimValue(value), mayContinue: false });
    [matches, value] = [next?.matches ?? [], ''];
  }
  pairs.push({ matches, text: trimValue(value), mayContinue: value.search(FILL_MARKS) < 0 });
  return pairs.filter((pair) => pair.matches.length > 0);
}

/**
 * Returns the longest label at the end of `segment`. If `isFirst`, no value precedes the label, so "Due date" does not
 * match "Date".
 */
function findTrailingLabel(
  segment: string,
  labels: LabelMatcher,
  parentHeadings: readonly string[],
  isFirst: boolean,
): { start: number; matches: LabelMatch[] } | undefined {
  const starts = [0, ...[...segment.matchAll(WORD_START)].map(({ index }) => index)];
  const candidates = starts
    // `segment` may be a cell of many pages, and the next filter is linear in its length.
    .filter((start) => segment.length - start <= MAX_LABEL_LENGTH)
    .filter((start) => start === 0 || !isFirst || AFTER_DIGIT_OR_SEPARATOR.test(segment.slice(0, start)))
    .map((start) => ({ start, matches: labels.match(segment.slice(start), parentHeadings) }))
    .filter(({ matches }) => matches.length > 0);
  // At higher match levels, "3 Name:" is a numbered label and "Ada 姓名:" a bilingual one. After a colon, their first
  // part is more likely a value.
  return (
    candidates.find(({ matches }) => isFirst || (matches[0]?.matchLevel ?? 0) <= EXACT_MATCH_LEVEL) ?? candidates.at(-1)
  );
}

/** Finds a pair such as "Invoice no. 4711", or a label with its value on the next line of the same cell. */
function findPairsWithoutColon(text: string, labels: LabelMatcher, parentHeadings: readonly string[]): InlinePair[] {
  const [, label = '', number] = BEFORE_NUMBER_SIGN.exec(text) ?? [];
  const numberMatches = [`${label}#`, label]
    .map((variant) => labels.match(variant, parentHeadings))
    .find(({ length }) => length > 0);
  if (number && numberMatches) return [{ matches: numberMatches, text: trimValue(number), mayContinue: false }];
  for (const separator of [/\n/, VALUE_START]) {
    const separatorMatch = separator.exec(text);
    if (!separatorMatch) continue;
    const value = trimValue(text.slice(separatorMatch.index + separatorMatch[0].length));
    // A sentence may also start with a label and a number.
    if (separatorMatch[0] !== '\n' && value.length > MAX_UNMARKED_VALUE_LENGTH && !startsWithCheckbox(value)) continue;
    const matches = labels.match(text.slice(0, separatorMatch.index), parentHeadings);
    if (matches.length > 0) return [{ matches, text: value, mayContinue: value !== '' && hasCheckboxes(value) }];
  }
  return [];
}

/** Matches the text next to each checkbox as the label of a boolean: `☑ Newsletter`. */
function findCheckboxPairs(text: string, labels: LabelMatcher): InlinePair[] {
  const checkboxText = sliceFromFirstCheckbox(text);
  // In "Post ☑ Email ☐" each box belongs to the text before it.
  const isAfterWords = /\p{L}\s*$/u.test(text.slice(0, -checkboxText.length));
  return parseCheckboxOptions(isAfterWords ? text : checkboxText).flatMap((option, index) => {
    const matches =
      index === 0 && isAfterWords ? [] : labels.match(option.text).filter(({ type }) => type === 'boolean');
    return matches.length > 0 ? { matches, text: option.ticked ? '☑' : '☐', mayContinue: false } : [];
  });
}
