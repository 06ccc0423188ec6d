import { readFileSync } from 'node:fs';
import { openPdf } from '../../../../lib/sources/pdf/open-pdf.ts';
import { type Metrics, type Report, type Sample, type Suite, subtractMultiset } from '../metrics.ts';

/**
 * Returns the characters of `texts` in NFKD form, so that superscripts equal plain characters. Drops white space and
 * dots (possible leaders), and unifies minus signs and brackets (possibly mirrored).
 */
const getNormalizedCharacters = (texts: readonly string[]): string[] => [
  ...texts
    .join('')
    .normalize('NFKD')
    .replace(/[\s.·]/gu, '')
    .replace(/−/g, '-')
    .replace(/[)[\]]/g, '('),
];

/** Checks that every visible character of a page occurs exactly once in the result, in a line or in a cell. */
async function scoreCharacters(samples: readonly Sample[], report: Report): Promise<Metrics> {
  const metrics = { pages: 0, characters: 0, lost: 0, doubled: 0 };
  for (const { name, path, result } of samples.filter((sample) => sample.result.source)) {
    using pdf = await openPdf(new Uint8Array(readFileSync(path)), { name });
    const glyphs: string[] = [];
    for (let page = 1; page <= pdf.pageCount; page++)
      glyphs.push((await pdf.draw(page)).glyphs.map((glyph) => glyph.text).join(''));
    const visibleCharacters = getNormalizedCharacters(glyphs);
    const outputCharacters = getNormalizedCharacters(
      [...result.lines, ...result.tables.flatMap((table) => table.cells)].map((item) => item.text ?? ''),
    );
    const [lost, doubled] = [
      subtractMultiset(visibleCharacters, outputCharacters),
      subtractMultiset(outputCharacters, visibleCharacters),
    ];
    if (lost.length + doubled.length > 0)
      report(`${name}: lost ${lost.slice(0, 60).join('')}; doubled ${doubled.slice(0, 60).join('')}`);
    metrics.pages += glyphs.length;
    metrics.characters += visibleCharacters.length;
    metrics.lost += lost.length;
    metrics.doubled += doubled.length;
  }
  return metrics;
}

export const suite: Suite = {
  directories: ['tables', 'layout', 'filings', 'faults', 'joins', 'forms', 'long'],
  flags: ['--ocr', 'off'],
  score: scoreCharacters,
  development: { ceilings: { lost: 0, doubled: 0 } },
  validation: { ceilings: { lost: 0, doubled: 0 } },
};
