import { buildTopicPattern } from '../../language/vocabulary.ts';
import type { BoundaryTable } from '../../model/fingerprint.ts';
import { getFilledTexts } from '../../page/fingerprint/boundary-table.ts';
import { groupIntoTextRows } from '../../page/fingerprint/item-geometry.ts';
import { parseTableNumber } from '../../text/captions.ts';
import { memoize, toComparisonKey } from '../../text/cell-text.ts';
import { parseContinuedTitle, removePageReference } from '../../text/markers.ts';
import { getItemsAbove, getLineTexts, type PlacedTable } from './placed-table.ts';

const PART_COUNTER = `\\d{1,3} ?(?:/|${buildTopicPattern('pageOf')}) ?\\d{1,3}`;
const PART_COUNTER_REGEX = new RegExp(`^${PART_COUNTER}$|\\(${PART_COUNTER}\\)`, 'i');
const CLOCK_TIME = /\d\d?:\d\d:\d\d/;
/** In characters. A shorter key may occur in another title by chance. */
const MIN_EXCERPT_LENGTH = 5;
/** An account or file number has at least six digits, unlike a year or a table number. */
const REFERENCE_NUMBER = /\d{6}/;

/**
 * Returns the comparison key of a title, without the parts that change between the pages of one table: "continued",
 * page and part numbers, and the time of day.
 */
export const getTitleKey = memoize((text) =>
  toComparisonKey(
    removePageReference(parseContinuedTitle(text) ?? text)
      .replace(PART_COUNTER_REGEX, '')
      .replace(CLOCK_TIME, ''),
  ),
);

/** Returns the caption of `placedTable` and the texts above it. A later page may repeat any of them. */
export function getTitleTexts(placedTable: PlacedTable): string[] {
  const { caption = '' } = placedTable.table;
  const items = getItemsAbove(placedTable);
  const rowTexts = groupIntoTextRows(items).map((textRow) => getLineTexts(textRow).join(' '));
  return [caption, ...getLineTexts(items), ...rowTexts];
}

/**
 * Returns the header cell texts and their individual lines, since a later page may have the header as lines outside the
 * table.
 */
export function getHeaderTexts({ firstRows, headerRows }: BoundaryTable): string[] {
  return firstRows
    .slice(0, headerRows)
    .flatMap(getFilledTexts)
    .flatMap((text) => [text, ...text.split('\n')]);
}

export class TitleSet {
  readonly #texts: readonly string[];
  #cachedKeys?: ReadonlySet<string>;

  constructor(texts: readonly string[]) {
    this.#texts = [...new Set(texts)];
  }

  /** Computed lazily, since most tables end on their first page and never need the keys. */
  get #keys(): ReadonlySet<string> {
    this.#cachedKeys ??= new Set(['', ...this.#texts.map(getTitleKey)]);
    return this.#cachedKeys;
  }

  has(text: string): boolean {
    return this.#keys.has(getTitleKey(text));
  }

  /** Returns true if `text` is a substring of the concatenated titles. */
  containsExcerpt(text: string): boolean {
    const key = getTitleKey(text);
    return this.#keys.has(key) || (key.length >= MIN_EXCERPT_LENGTH && [...this.#keys].join('').includes(key));
  }

  /**
   * Returns true if `title` is a short form of one of these titles, false if it has another table's number, and
   * otherwise `undefined`.
   */
  matchesShortTitle(title: string): boolean | undefined {
    const number = parseTableNumber(title);
    const numbers = this.#texts.flatMap((text) => parseTableNumber(parseContinuedTitle(text) ?? text) ?? []);
    if (number !== undefined && numbers.length > 0) return numbers.includes(number);
    const key = getTitleKey(title);
    return [...this.#keys].some((knownKey) => knownKey.includes(key)) || undefined;
  }

  /**
   * Returns true if `text` has an account or file number, and all of its numbers occur in these titles. This identifies
   * a reworded running title.
   */
  hasSameReference(text: string): boolean {
    if (!REFERENCE_NUMBER.test(text)) return false;
    const extractNumbers = (source: string): string[] => removePageReference(source).match(/\d+(?:[-/]\d+)*/g) ?? [];
    const knownNumbers = new Set(this.#texts.flatMap(extractNumbers));
    return extractNumbers(text).every((number) => knownNumbers.has(number));
  }
}
