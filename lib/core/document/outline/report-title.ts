import { compareProminence } from '../../text/text-style.ts';
import type { Heading, PageSummary } from './page-summary.ts';

/** A title is preceded by less text than this, such as a journal's name. A cover page has less in total. */
const MAX_COVER_CHAR_COUNT = 400;
/** A cover page has less text than this fraction of the fullest page. */
const MAX_COVER_TEXT_RATIO = 0.25;
/** Minimum font size of each part of a title on a cover page, relative to the largest. */
const MIN_COVER_SIZE_RATIO = 0.8;

/**
 * Returns the headings that form the title of a document that is not a form: the largest on its cover page, or else
 * the most prominent on its first page, if no heading with other text has its style.
 */
export function findReportTitle([first, ...rest]: readonly PageSummary[]): Heading[] {
  if (first?.number !== 1) return [];
  const isCover =
    first.charCount < MAX_COVER_CHAR_COUNT &&
    first.tableCount === 0 &&
    rest.some((page) => first.charCount < MAX_COVER_TEXT_RATIO * page.charCount);
  if (isCover) {
    const maxSize = Math.max(...first.headings.map((heading) => heading.size));
    return first.headings.filter((heading) => heading.size >= MIN_COVER_SIZE_RATIO * maxSize);
  }
  const title = first.headings.reduce((a, b) => (compareProminence(b, a) > 0 ? b : a), first.headings[0] as Heading);
  if (!title || title.number || title.charOffset > MAX_COVER_CHAR_COUNT) return [];
  const hasPeer = [first, ...rest].some((page) =>
    page.headings.some((other) => other.title !== title.title && compareProminence(other, title) === 0),
  );
  return hasPeer ? [] : [title];
}
