import { SheetliftError } from './errors.ts';
import type { Source } from './result.ts';

/** Page numbers, or ranges in the syntax of a print dialog: `1-3,7,12-`. `undefined` selects all pages. */
export type PageSelection = string | readonly number[] | undefined;

type PageRange = readonly [first: number, last: number];

const RANGE = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/;

function parseRange(text: string): PageRange {
  const [, first, dash, last] = RANGE.exec(text) ?? [];
  return [Number(first), dash ? Number(last || Infinity) : Number(first)];
}

const parseRanges = (text: string): PageRange[] =>
  text
    .replace(/[,;]\s*$/, '')
    .split(/[,;]/)
    .map(parseRange);

export const isPageSelection = (text: string): boolean =>
  parseRanges(text).every(([first, last]) => first >= 1 && last >= first);

export const isPageSelected = (selection: string, page: number): boolean =>
  parseRanges(selection).some(([first, last]) => first <= page && page <= last);

export const getFirstSelectedPage = (selection: string): number =>
  Math.min(...parseRanges(selection).map(([first]) => first));

/**
 * Returns the page numbers of `selection` that the document has, ascending. Numbers beyond its end are ignored, so one
 * selection can be applied to documents of different lengths.
 */
export function selectPages(selection: PageSelection, { name, pages }: Pick<Source, 'name' | 'pages'>): number[] {
  const allPages = Array.from({ length: pages }, (_, index) => index + 1);
  if (selection === undefined) return allPages;

  const ranges =
    typeof selection === 'string' ? parseRanges(selection) : selection.map((page): PageRange => [page, page]);
  const selected = allPages.filter((page) => ranges.some(([first, last]) => first <= page && page <= last));
  if (selected.length === 0 && ranges.length > 0) {
    throw new SheetliftError(
      'bad-options',
      `${name} ends with page ${pages}, so "${selection}" selects none of its pages. Choose other pages.`,
    );
  }
  return selected;
}
