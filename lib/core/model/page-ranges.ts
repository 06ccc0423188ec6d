import { groupAdjacent } from '../collections/arrays.ts';

/** Formats ascending `pageNumbers` in the syntax of the option `pages`, such as `1-3,7`. */
export function formatPageRanges(pageNumbers: readonly number[]): string {
  return groupAdjacent(pageNumbers, (previous, next) => next === previous + 1)
    .map((range) => (range.length > 1 ? `${range[0]}-${range.at(-1)}` : range[0]))
    .join(',');
}
