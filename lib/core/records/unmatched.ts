import type { Warning } from '../model/result.ts';
import type { Template } from '../model/template.ts';
import type { DocumentContent } from './content.ts';
import { getLabelKey, LabelMatcher } from './labels.ts';
import { findPairLabels, getColumnNames } from './printed-labels.ts';

/** Two labels with a lower Dice coefficient of their bigrams are unrelated. */
const MIN_SIMILARITY = 0.4;
/** Keeps the warning message readable. */
const MAX_LISTED_LABEL_COUNT = 10;

function getBigrams(text: string): Set<string> {
  const key = ` ${getLabelKey(text)} `;
  return new Set(Array.from({ length: key.length - 1 }, (_, index) => key.slice(index, index + 2)));
}

function computeSimilarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * [...a].filter((bigram) => b.has(bigram)).length) / (a.size + b.size);
}

const quoteLabels = (texts: readonly string[]): string =>
  texts
    .slice(0, MAX_LISTED_LABEL_COUNT)
    .map((text) => `"${text}"`)
    .join(', ');

/** Returns a warning that names the most similar printed label for each field that `content` lacks. */
export function createUnmatchedWarning({ name, kind, fields }: Template, content: DocumentContent): Warning {
  const printedLabels =
    kind === 'rows' ? [...new Set(content.tables.flatMap(getColumnNames))].filter(Boolean) : findPairLabels(content);
  const labels = new LabelMatcher(Object.entries(fields));
  const matchedFields = new Set(printedLabels.flatMap((text) => labels.match(text).map(({ field }) => field)));
  const unmatchedLabels = printedLabels
    .filter((text) => labels.match(text).length === 0)
    .map((text) => ({ text, bigrams: getBigrams(text) }));
  const missingFields = Object.entries(fields).filter(([field, { shared }]) => !matchedFields.has(field) && !shared);
  const hints = missingFields.map(([field, { labels = [], minus = [] }]) => {
    const labelBigrams = [...labels, ...minus].map(getBigrams);
    const scored = unmatchedLabels.map(({ text, bigrams }) => ({
      text,
      score: Math.max(...labelBigrams.map((candidate) => computeSimilarity(candidate, bigrams))),
    }));
    const [nearest] = scored.filter(({ score }) => score >= MIN_SIMILARITY).sort((a, b) => b.score - a.score);
    return nearest ? `${field} (nearest: "${nearest.text}")` : field;
  });
  const noun = kind === 'rows' ? 'column headings' : 'labels';
  const message = [
    `The template "${name}" matches nothing.`,
    hints.length > 0
      ? `No label was found for: ${hints.join(', ')}.`
      : 'Its labels were found, but not together over any value.',
    printedLabels.length > 0
      ? `The document's ${noun} include ${quoteLabels(printedLabels)}.`
      : `The document has no ${noun}.`,
  ];
  return { code: 'template-unmatched', template: name, message: message.join(' ') };
}
