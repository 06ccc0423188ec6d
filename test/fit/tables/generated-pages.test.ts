import { expect, it } from 'vitest';
import { readPage } from '../../../lib/core/read-page.ts';
import { generatePage } from './generator/generate-page.ts';

/** Beyond the seeds that the weights are fitted on. */
const SEEDS = Array.from({ length: 40 }, (_, index) => 1_000_000 + index);

const sortCharacters = (texts) => [...texts.join('').replace(/[\s.]/g, '')].sort().join('');

it('puts every character of an untidy page in exactly one line or cell', () => {
  for (const seed of SEEDS) {
    const { content } = generatePage(seed);
    const { lines, tables } = readPage(content);
    const texts = [...lines, ...tables.flatMap(({ cells }) => cells)].map(({ text }) => text);
    expect(sortCharacters(texts), `seed ${seed}`).toBe(sortCharacters(content.glyphs.map(({ text }) => text)));
  }
});
