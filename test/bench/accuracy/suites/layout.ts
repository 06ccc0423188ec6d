import type { Result } from '../../../../lib/core/model/result.ts';
import { computeMean, type Metrics, type Report, type Sample, type Suite, toAlphanumeric } from '../metrics.ts';
import { matchItems } from './forms.ts';
import { suite as tableSuite } from './tables.ts';

/** Scores the tables, headings and reading order of single pages. The document's title counts as a heading. */
async function scoreLayout(samples: Sample[], report: Report): Promise<Metrics> {
  const { true: withTables = [], false: withoutTables = [] } = Object.groupBy(
    samples,
    ({ labels }) => `${labels.readings[0].length > 0}`,
  );
  const falseTablePages = withoutTables.filter(({ result }) => result.tables.length > 0);
  for (const { name } of falseTablePages) report(`${name}: false table`);

  let [matchCount, headingCount] = [0, 0];
  for (const { name, labels, result } of samples) {
    const [expected, actual] = [labels.headings, listHeadings(result)].map((titles) =>
      titles.map((title: string) => ({ title })),
    );
    matchCount += matchItems(expected, actual, (message) => report(`${name}: ${message}`)).pairs.length;
    headingCount += expected.length + actual.length;
  }
  return {
    pages: samples.length,
    tableF1: (await tableSuite.score(withTables, report)).f1,
    falseTablePages: falseTablePages.length,
    headingF1: (2 * matchCount) / headingCount,
    readingOrder: computeMean(samples.map(scoreReadingOrder)),
  };
}

function listHeadings({ title, sections }: Result): string[] {
  return [...(title ? [title] : []), ...sections.map((section) => `${section.number ?? ''} ${section.title}`)];
}

/** Returns 1 minus the fraction of words that must be inserted or deleted to turn the lines into the labelled text. */
function scoreReadingOrder({ labels, result }: Sample): number {
  const [expected, actual] = [labels.texts, result.lines.map((line) => line.text ?? '')].map((texts) =>
    texts.join(' ').split(/\s+/).map(toAlphanumeric).filter(Boolean),
  );
  const distances = Array.from({ length: actual.length + 1 }, (_, index) => index);
  for (const word of expected) {
    let diagonal = distances[0]++;
    for (let index = 1; index < distances.length; index++) {
      const distance = word === actual[index - 1] ? diagonal : 1 + Math.min(distances[index], distances[index - 1]);
      [diagonal, distances[index]] = [distances[index], distance];
    }
  }
  return 1 - distances.at(-1) / (expected.length + actual.length || 1);
}

export const suite: Suite = {
  directories: ['layout'],
  score: scoreLayout,
  development: { floors: { tableF1: 0.9, headingF1: 0.86, readingOrder: 0.94 }, ceilings: { falseTablePages: 1 } },
  validation: { floors: { tableF1: 0.65, headingF1: 0.7, readingOrder: 0.88 }, ceilings: { falseTablePages: 1 } },
};
