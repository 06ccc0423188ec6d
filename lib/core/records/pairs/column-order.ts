import { groupBy } from '../../collections/arrays.ts';
import type { Pair } from './pair.ts';

/** Maximum difference between the top edges of labels in one row. */
const ROW_TOLERANCE_PT = 3;
/** Maximum difference between the left edges of labels in one column. */
const COLUMN_TOLERANCE_PT = 1;

/**
 * Sorts `pairs` column by column if blocks are printed side by side, which is detected by labels that repeat within a
 * row.
 */
export function sortPairsByColumn(pairs: Pair[]): Pair[] {
  const rows = groupBy(pairs, ({ match, labelBox }) => `${match.label} ${Math.round(labelBox[1] / ROW_TOLERANCE_PT)}`);
  const rowsWithRepeats = [...rows.values()].filter((row) => new Set(row.map(({ labelBox }) => labelBox[0])).size > 1);
  if (new Set(rowsWithRepeats.map(([{ match }]) => match.field)).size < 2) return pairs;
  const columnLefts: number[] = [];
  for (const row of rowsWithRepeats) {
    const lefts = row.map(({ labelBox }) => labelBox[0]).sort((a, b) => a - b);
    for (const [columnIndex, left] of lefts.entries())
      columnLefts[columnIndex] = Math.min(columnLefts[columnIndex] ?? left, left);
  }
  const getColumnIndex = ({ labelBox }: Pair): number =>
    Math.max(
      0,
      columnLefts.findLastIndex((columnLeft) => columnLeft <= labelBox[0] + COLUMN_TOLERANCE_PT),
    );
  return pairs.sort((a, b) => getColumnIndex(a) - getColumnIndex(b));
}
