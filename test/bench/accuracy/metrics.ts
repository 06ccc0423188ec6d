import { groupBy } from '../../../lib/core/collections/arrays.ts';
import type { Cell, Result, Table } from '../../../lib/core/model/result.ts';

export type Metrics = Record<string, number>;

export interface Sample {
  readonly name: string;
  readonly path: string;
  // biome-ignore lint/suspicious/noExplicitAny: each suite has labels of its own shape
  readonly labels: any;
  readonly result: Result;
}

export type Report = (message: string) => void;

export const computeMean = (values: readonly (number | boolean)[]): number =>
  values.length === 0 ? 0 : values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length;

export const computeHarmonicMean = (a: number, b: number): number => (a + b === 0 ? 0 : (2 * a * b) / (a + b));

/** Normalizes `text` for a comparison that ignores case and punctuation. */
export const toAlphanumeric = (text = ''): string =>
  [
    ...(text ?? '')
      .normalize('NFKC')
      .toLowerCase()
      .matchAll(/[\p{L}\p{N}]/gu),
  ].join('');

/** Normalizes `text` for a comparison that ignores only white space. */
export const removeWhitespace = (text = ''): string => text.normalize('NFC').split(/\s/u).join('');

/** Returns the `items` that have no equal in `others`. Each element of `others` matches at most once. */
export function subtractMultiset(items: readonly string[], others: readonly string[]): string[] {
  const remaining = groupBy(others, (other) => other);
  return items.filter((item) => remaining.get(item)?.pop() === undefined);
}

/** Returns the non-empty cells of `table`, grouped by row. */
export function getNonEmptyRows(table: Table): Cell[][] {
  const cells = table.cells
    .filter((cell) => removeWhitespace(cell.text))
    .sort((a, b) => a.row - b.row || a.col - b.col);
  return [...groupBy(cells, (cell) => cell.row).values()];
}

export function matchesRow(
  row: readonly Cell[] | undefined,
  texts: readonly string[],
  normalize: (text: string) => string,
): boolean {
  const serialize = (values: readonly string[]): string =>
    JSON.stringify(values.map(normalize).filter((text) => text !== ''));
  return serialize((row ?? []).map((cell) => cell.text)) === serialize(texts);
}

export const hasRowOnPage = (
  table: Table,
  page: number,
  texts: readonly string[],
  normalize: (text: string) => string,
): boolean =>
  getNonEmptyRows(table).some((row) => row.some((cell) => cell.page === page) && matchesRow(row, texts, normalize));

/** Regression thresholds by metric: `floors` are minimums, and `ceilings` are maximums. */
export interface Thresholds {
  readonly floors?: Metrics;
  readonly ceilings?: Metrics;
}

export interface Suite {
  readonly directories: readonly string[];
  /** Passed to `sheetlift convert`. */
  readonly flags?: readonly string[];
  readonly score: (samples: Sample[], report: Report) => Metrics | Promise<Metrics>;
  readonly development: Thresholds;
  /** For the documents whose labels have `"split": "validation"`. */
  readonly validation?: Thresholds;
}
