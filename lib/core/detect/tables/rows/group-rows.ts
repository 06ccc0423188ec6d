import { getLast, type NonEmptyArray } from '../../../collections/arrays.ts';
import { computeLogOdds } from '../../../scoring/model.ts';
import { isInterleaved } from '../text-lines.ts';
import {
  type BodyLine,
  type BodyStats,
  computeBodyStats,
  getPitch,
  hasKey,
  hasValueConflict,
  hasValues,
} from './body-stats.ts';
import { type LineTransition, ROW_CONTINUATION_MODEL, type TextPair } from './row-model.ts';

/** Groups the `lines` of a body into rows. A rule or a second value in a column starts a row; otherwise `ROW_CONTINUATION_MODEL` decides. */
export function groupLinesIntoRows<T extends BodyLine>(lines: readonly T[]): NonEmptyArray<T>[] {
  const body = computeBodyStats(lines);
  const rows: NonEmptyArray<T>[] = [];
  lines.forEach((lower, index) => {
    const row = rows.at(-1);
    const continuesRow =
      row &&
      !lower.hasRuleAbove &&
      !hasValueConflict(row, lower, body.valueColumns) &&
      !isBesideNextValues(row, lower, lines[index + 1], body) &&
      computeLogOdds(ROW_CONTINUATION_MODEL, createTransition(row, lower, lines[index + 1], body)) > 0;
    if (continuesRow) row.push(lower);
    else rows.push([lower]);
  });
  return rows;
}

/** Returns true if `lower` is the upper half of a cell beside which the next row's values are centred. */
const isBesideNextValues = (
  row: NonEmptyArray<BodyLine>,
  lower: BodyLine,
  next: BodyLine | undefined,
  body: BodyStats,
): boolean =>
  !!next &&
  isInterleaved(lower.line, next.line) &&
  !isInterleaved(getLast(row).line, lower.line) &&
  hasValueConflict(row, next, body.valueColumns);

function createTransition(
  row: NonEmptyArray<BodyLine>,
  lower: BodyLine,
  next: BodyLine | undefined,
  body: BodyStats,
): LineTransition {
  const upper = getLast(row);
  const pairs: TextPair[] = [];
  for (const [col, below] of lower.cells) {
    const above = upper.cells.get(col) ?? row.at(-2)?.cells.get(col);
    if (above && below.top - above.bottom < upper.line.size + lower.line.top - upper.line.bottom)
      pairs.push({ above, below, columnWidth: body.columnWidths.get(col) ?? Infinity });
  }
  return {
    row,
    upper,
    lower,
    next,
    body,
    pairs,
    pitch: getPitch(upper, lower),
    hasLabel: hasKey(lower, body),
    hasValue: hasValues(lower, body),
    rowHasValue: row.some((line) => hasValues(line, body)),
    rowHasLabel: row.some((line) => hasKey(line, body)),
  };
}
