import { countMatches } from '../../../../lib/core/collections/statistics.ts';
import { computeMean, type Metrics, type Report, type Sample, type Suite } from '../metrics.ts';

/**
 * Parses each body cell with its document's labelled decimal separator, and compares that number with the cell's
 * `value`.
 */
function scoreValues(samples: readonly Sample[], report: Report): Metrics {
  const documents = samples
    .filter(({ labels }) => labels.decimal)
    .map(({ name, labels, result }) =>
      result.tables
        .flatMap(({ cells, headerRows }) => {
          const percentCols = new Set(cells.flatMap(({ text, col }) => (text.includes('%') ? col : [])));
          return cells.flatMap((cell) =>
            cell.row >= headerRows ? { cell, mayBePercent: percentCols.has(cell.col) } : [],
          );
        })
        .flatMap(({ cell, mayBePercent }) => {
          const number = parseNumber(cell.text, labels.decimal);
          if (!number) return [];
          const typed = cell.type === 'number';
          const isClose = (expected: number): boolean => Math.abs(Number(cell.value) - expected) < 1e-9;
          // A column may print its percent sign only once.
          const right =
            typed &&
            (isClose(number.value) || (mayBePercent && !cell.text.includes('%') && isClose(number.value / 100)));
          if (!right && (typed || number.isAmount))
            report(`${name}, page ${cell.page}: ${cell.text} is ${cell.value ?? 'text'}`);
          return [{ ...number, typed, right }];
        }),
    );
  return {
    documents: documents.length,
    typed: computeMean(
      documents.map((cells) => computeMean(cells.filter((cell) => cell.isAmount).map((cell) => cell.right))),
    ),
    wrong: countMatches(documents.flat(), (cell) => cell.typed && !cell.right),
  };
}

/**
 * Parses `text` with the separator `decimal`. `isAmount` is true for a number with grouped thousands or two decimals.
 */
export function parseNumber(text: string, decimal: '.' | ','): { value: number; isAmount: boolean } | undefined {
  const stripped = text.replace(/(?!\n)\s|\p{Sc}/gu, '').replace(/[−–]/g, '-');
  const normalized =
    decimal === '.' ? stripped : stripped.replace(/[.,]/g, (separator) => (separator === '.' ? ',' : '.'));
  const [, digits] = /^[-+(]?((?:0|[1-9]\d*|[1-9]\d?\d?(?:,\d\d\d)+)(?:\.\d+)?)[-+%)]*$/.exec(normalized) ?? [];
  if (digits === undefined) return undefined;
  const factor = (/[-(]/.test(normalized) ? -1 : 1) / (normalized.includes('%') ? 100 : 1);
  return { value: factor * Number(digits.replaceAll(',', '')), isAmount: /,|\.\d\d$/.test(digits) };
}

export const suite: Suite = {
  directories: ['joins'],
  score: scoreValues,
  development: { floors: { typed: 0.995 }, ceilings: { wrong: 0 } },
};
