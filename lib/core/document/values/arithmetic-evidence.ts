import type { ColumnFormat } from './column-formats.ts';

/** Returns for each column how many sums hold if the table's cells are typed with `columns`. */
type SumCounter = (columns: readonly ColumnFormat[]) => readonly number[];

/** A property of a column's format that has two possible readings. */
interface Uncertainty {
  readonly readings: readonly [Partial<ColumnFormat>, Partial<ColumnFormat>];
  /** Whether the evidence of one column also decides the table's other columns. */
  readonly isTableWide: boolean;
  appliesTo(column: ColumnFormat): boolean;
}

const UNCERTAINTIES: readonly Uncertainty[] = [
  {
    readings: [{ decimal: '.' }, { decimal: ',' }],
    isTableWide: true,
    appliesTo: ({ decimal, explicitLocale, hasCodes, stats }) =>
      !decimal && !explicitLocale.decimal && !hasCodes && stats.examples.ambiguous !== undefined,
  },
  {
    readings: [{ uncertainSign: -1 }, { uncertainSign: 1 }],
    isTableWide: false,
    appliesTo: ({ stats, negativeBrackets, areCreditsPositive, isDetachedMinusCertain, hasNegativeTriangles }) =>
      (stats.getSignCount('brackets') > 0 && negativeBrackets !== 'all') ||
      (stats.examples.credit !== undefined && !areCreditsPositive) ||
      (stats.examples.dash !== undefined && !isDetachedMinusCertain) ||
      (stats.examples.triangle !== undefined && !hasNegativeTriangles),
  },
];

/**
 * Returns `columns` with each uncertain decimal separator and sign set to the reading under which more of the table's
 * totals and balances add up. If both readings do equally well, the cells stay text. No digit is changed.
 */
export function resolveByArithmetic(columns: readonly ColumnFormat[], countSums: SumCounter): readonly ColumnFormat[] {
  return UNCERTAINTIES.reduce((resolved, uncertainty) => resolveUncertainty(resolved, uncertainty, countSums), columns);
}

function resolveUncertainty(
  columns: readonly ColumnFormat[],
  { readings: [firstReading, secondReading], isTableWide, appliesTo }: Uncertainty,
  countSums: SumCounter,
): readonly ColumnFormat[] {
  if (!columns.some(appliesTo)) return columns;
  const countSumsWith = (reading: Partial<ColumnFormat>): readonly number[] =>
    countSums(columns.map((column) => (appliesTo(column) ? { ...column, ...reading } : column)));
  const [firstCounts, secondCounts] = [countSumsWith(firstReading), countSumsWith(secondReading)];
  const preferences = columns.map((column, col) =>
    appliesTo(column) ? Math.sign((firstCounts[col] ?? 0) - (secondCounts[col] ?? 0)) : 0,
  );
  const tablePreference = isTableWide ? Number(preferences.includes(1)) - Number(preferences.includes(-1)) : 0;
  return columns.map((column, col) => {
    const preference = appliesTo(column) && (preferences[col] || tablePreference);
    return preference ? { ...column, ...(preference > 0 ? firstReading : secondReading) } : column;
  });
}
