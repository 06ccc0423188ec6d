import type { KeywordMatcher } from './keywords.ts';
import { containsSpan, createSpan, getDistanceEm, getGapX, type PrintedRow, type Span } from './printed-row.ts';

/** Maximum distance between the lines of one header. */
const MAX_HEADER_LINE_DISTANCE_EM = 1.7;
const MAX_HEADER_LINE_COUNT = 3;
/** A phrase with more words for each of its keywords is prose. */
const MAX_WORD_COUNT_PER_KEYWORD = 4;

/** A heading of a column. `role` is undefined if it has no known word. */
export interface HeaderCell<Role> extends Pick<Span, 'left' | 'right'> {
  readonly role: Role | undefined;
  /** Index of its line within the header. */
  readonly line: number;
  /** True if a slash joins it to the cell before it, as in "Debit/Credit". */
  readonly followsSlash?: boolean;
}

/** Returns `rows[index]` and the rows directly below it, as far as they can be lines of a header. */
export function getHeaderLines(rows: readonly PrintedRow[], index: number): PrintedRow[] {
  const lines: PrintedRow[] = [];
  for (const row of rows.slice(index, index + MAX_HEADER_LINE_COUNT)) {
    const previous = lines.at(-1);
    const startsWithValue = [row.dates[0], row.numbers[0]].some(
      (span) => span && span.start < (row.phrases[1]?.end ?? Infinity),
    );
    if (startsWithValue || (previous && getDistanceEm(previous, row) > MAX_HEADER_LINE_DISTANCE_EM)) break;
    lines.push(row);
  }
  return lines;
}

/** Returns the cells of the header line `row`. A phrase with several keywords is divided before each. */
export function findHeaderCells<Role extends string>(
  row: PrintedRow,
  line: number,
  matcher: KeywordMatcher<Role>,
): HeaderCell<Role>[] {
  const keywords = matcher.findAll(row.key);
  return row.phrases.flatMap((phrase): HeaderCell<Role>[] => {
    const ownKeywords = keywords.filter(({ start }) => start >= phrase.start && start < phrase.end);
    const wordCount = row.words.filter((word) => containsSpan(phrase, word)).length;
    if (ownKeywords.length === 0 || wordCount > MAX_WORD_COUNT_PER_KEYWORD * ownKeywords.length)
      return [{ role: undefined, line, left: phrase.left, right: phrase.right }];
    return ownKeywords.map(({ topic, start }, index) => {
      const end = (ownKeywords[index + 1]?.start ?? phrase.end + 1) - 1;
      const { left, right } = createSpan(row, index === 0 ? phrase.start : start, end);
      return { role: topic, line, left, right, followsSlash: /\/ ?$/.test(row.key.slice(phrase.start, start)) };
    });
  });
}

/** Returns true if `a` and `b` are lines of one heading. */
export const isStacked = (a: HeaderCell<unknown>, b: HeaderCell<unknown>): boolean =>
  a.line !== b.line && getGapX(a, b) < 0;
