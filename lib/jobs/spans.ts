import * as z from 'zod';
import { getAdjacentPairs } from '../core/collections/arrays.ts';

/** A half-open interval of indexes into a run's page list: `from` is inclusive and `to` is exclusive. */
export const spanSchema = z.object({ from: z.int().min(0), to: z.int().min(0) });

export type Span = Readonly<z.infer<typeof spanSchema>>;

export const getSpanLength = ({ from, to }: Span): number => to - from;

/** One to two seconds of work, which amortizes downloading and opening the PDF again for each range. */
export const MAX_RANGE_PAGE_COUNT = 100;

/** Splits `span` into ranges of at most `MAX_RANGE_PAGE_COUNT` pages, one per `read` task. */
export function splitIntoRanges(span: Span): Span[] {
  return Array.from({ length: Math.ceil(getSpanLength(span) / MAX_RANGE_PAGE_COUNT) }, (_, index) => {
    const from = span.from + index * MAX_RANGE_PAGE_COUNT;
    return { from, to: Math.min(from + MAX_RANGE_PAGE_COUNT, span.to) };
  });
}

/** Bounds the batches of a job, which are listed in its record. A longer scan has several pages per task. */
const MAX_OCR_RANGE_COUNT = 500;

/**
 * Splits `span` at its pages that need OCR, each of which costs as much as a thousand others. `ocrIndexes` are
 * those pages, and `pageCount` is that of the whole job.
 */
export function splitByOcrCost(span: Span, ocrIndexes: readonly number[], pageCount: number): Span[] {
  const pagesPerRange = Math.ceil(pageCount / MAX_OCR_RANGE_COUNT);
  const starts = ocrIndexes.toSorted((a, b) => a - b).filter((_, i) => i > 0 && i % pagesPerRange === 0);
  return getAdjacentPairs([span.from, ...starts, span.to]).map(([from, to]) => ({ from, to }));
}

export function splitInHalf({ from, to }: Span): Span[] {
  const middle = Math.ceil((from + to) / 2);
  return [
    { from, to: middle },
    { from: middle, to },
  ];
}

/**
 * Returns the intervals of `bounds` that none of `spans` covers. `spans` may overlap each other and extend beyond
 * `bounds`.
 */
export function findGaps(bounds: Span, spans: readonly Span[]): Span[] {
  const gaps: Span[] = [];
  let from = bounds.from;
  for (const span of [...spans.toSorted((a, b) => a.from - b.from), { from: bounds.to, to: bounds.to }]) {
    const to = Math.min(span.from, bounds.to);
    if (to > from) gaps.push({ from, to });
    from = Math.max(from, span.to);
  }
  return gaps;
}
