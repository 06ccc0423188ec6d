import { type Metrics, type Report, type Sample, type Suite, subtractMultiset } from '../metrics.ts';
import { scoreTables } from './tables.ts';
import { parseNumber } from './values.ts';

/** Keeps letters, digits, separators and dashes, so that 679 does not match 67.9. */
const toSignedText = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{Pd}−\u00ad]/gu, '-')
    .replace(/[^\p{L}\p{N}.,-]/gu, '');

const toKey = (value: unknown): string => Number(value).toPrecision(10);

/** A typed number is wrong if neither a labelled cell nor another token of its page has that value. */
function scoreScans(samples: readonly Sample[], report: Report): Metrics {
  const counts = { amounts: 0, untyped: 0, typed: 0, wrong: 0 };
  for (const { name, labels, result } of samples) {
    const parseTexts = (texts: string[]) =>
      texts.flatMap((text) => parseNumber(text.replace(/^([-−–]?)\./, '$10.'), labels.decimal) ?? []);
    const cellTexts = labels.readings[0].flatMap(({ cells }) => cells.map(({ text }) => text));
    const tokens = labels.tokens.flatMap((token: string) => [token, token.replace(/^[^\d.−–-]+|\D+$/g, '')]);
    const printed = new Set(
      parseTexts([...cellTexts, ...tokens]).flatMap(({ value }) => [value, value / 100].map(toKey)),
    );
    const amounts = parseTexts(cellTexts).flatMap(({ value, isAmount }) => (isAmount ? toKey(value) : []));
    const numbers = result.tables.flatMap(({ cells }) => cells.filter(({ type }) => type === 'number'));
    const wrongCells = numbers.filter(({ value }) => !printed.has(toKey(value)));
    for (const { text } of wrongCells) report(`${name}: ${text} is not on the page`);
    counts.amounts += amounts.length;
    counts.untyped += subtractMultiset(
      amounts,
      numbers.map(({ value }) => toKey(value)),
    ).length;
    counts.typed += numbers.length;
    counts.wrong += wrongCells.length;
  }
  return {
    pages: samples.length,
    tableF1: scoreTables(samples, report, toSignedText).f1,
    amountsTyped: 1 - counts.untyped / counts.amounts,
    wrongPerThousand: (1000 * counts.wrong) / counts.typed,
  };
}

export const suite: Suite = {
  directories: ['scans'],
  score: scoreScans,
  development: { floors: { tableF1: 0.96, amountsTyped: 0.97 }, ceilings: { wrongPerThousand: 1 } },
  validation: { floors: { tableF1: 0.95, amountsTyped: 0.95 }, ceilings: { wrongPerThousand: 2 } },
};
