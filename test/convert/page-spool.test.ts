import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createPageReader, PageSpool } from '../../lib/convert/page-spool.ts';
import { createTempDirectory } from '../temp-directory.ts';

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('a\u2028b', 'a\r\nb', '\ud800'));
const pages = fc.uniqueArray(fc.record({ number: fc.integer({ min: 1, max: 99 }), text }), {
  selector: ({ number }) => number,
  maxLength: 30,
  size: 'max',
});
const budget = fc.constantFrom(0, 200, Infinity);

function createSpool(pages, budget) {
  const spool = new PageSpool(budget);
  for (const page of pages) spool.add({ number: page.number, json: JSON.stringify(page) });
  return spool;
}

function readAndDispose(spool) {
  using ownedSpool = spool;
  const pages = createPageReader(ownedSpool.getSnapshot());
  return pages.numbers.map((number) => pages.get(number));
}

const sortByPageNumber = (pages) => pages.toSorted((a, b) => a.number - b.number);

it('returns its pages in order, from memory or from disk', async () => {
  const property = fc.property(pages, budget, (pages, budget) => {
    expect(readAndDispose(createSpool(pages, budget))).toEqual(sortByPageNumber(pages));
  });
  await fc.assert(property, { seed: 1 });
});

it('loads saved spools in any order, and ignores duplicate pages', async () => {
  const directory = createTempDirectory();
  const property = fc.property(pages, budget, budget, async (pages, saveBudget, loadBudget) => {
    for (const [name, pageSubset] of Object.entries({ a: pages.slice(0, 5), b: pages.slice(5) })) {
      using spool = createSpool(pageSubset, saveBudget);
      await spool.save(join(directory, name));
    }
    const spool = new PageSpool(loadBudget);
    for (const name of ['b', 'a', 'b']) await spool.load(join(directory, name));
    expect(readAndDispose(spool)).toEqual(sortByPageNumber(pages));
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});
