import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  findGaps,
  getSpanLength,
  MAX_RANGE_PAGE_COUNT,
  splitByOcrCost,
  splitInHalf,
  splitIntoRanges,
} from '../../lib/jobs/spans.ts';

const spanArbitrary = fc
  .tuple(fc.nat(350), fc.integer({ min: 1, max: 350 }))
  .map(([from, length]) => ({ from, to: from + length }));
const listIndexes = (spans) =>
  spans.flatMap((span) => Array.from({ length: getSpanLength(span) }, (_, offset) => span.from + offset));

it('returns as gaps exactly the indexes that no span covers', async () => {
  const property = fc.property(spanArbitrary, fc.array(spanArbitrary, { maxLength: 5 }), (bounds, spans) => {
    const covered = new Set(listIndexes(spans));
    expect(listIndexes(findGaps(bounds, spans))).toEqual(listIndexes([bounds]).filter((index) => !covered.has(index)));
  });
  await fc.assert(property, { seed: 1 });
});

it('splits a span into ranges or halves that contain each index once', async () => {
  const property = fc.property(spanArbitrary, (bounds) => {
    expect(listIndexes(splitIntoRanges(bounds))).toEqual(listIndexes([bounds]));
    expect(listIndexes(splitInHalf(bounds))).toEqual(listIndexes([bounds]));
    expect(Math.max(...splitIntoRanges(bounds).map(getSpanLength))).toBeLessThanOrEqual(MAX_RANGE_PAGE_COUNT);
  });
  await fc.assert(property, { seed: 1 });
});

it('gives each scanned page of a job a range of its own, unless the job would have more than 500', async () => {
  const property = fc.property(spanArbitrary, fc.integer({ min: 1, max: 5 }), (bounds, interval) => {
    const ocrIndexes = listIndexes([bounds]).filter((_, offset) => offset % interval === 0);
    expect(splitByOcrCost(bounds, ocrIndexes, 500)).toHaveLength(ocrIndexes.length);
    const ranges = splitByOcrCost(bounds, ocrIndexes, 10_000);
    expect(listIndexes(ranges)).toEqual(listIndexes([bounds]));
    expect(ranges).toHaveLength(Math.ceil(ocrIndexes.length / 20));
  });
  await fc.assert(property, { seed: 1 });
});
