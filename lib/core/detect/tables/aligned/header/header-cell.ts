import type { NonEmptyArray } from '../../../../collections/arrays.ts';
import { type Box, getBoundingBox, getOverlapX, getWidth } from '../../../../geometry/box.ts';
import { findRulesInRange } from '../../../../geometry/rules.ts';
import type { Phrase } from '../../../../model/layout.ts';
import type { Rule } from '../../../../model/page-content.ts';

/** An inclusive range of column indexes. */
export interface ColumnRange {
  first: number;
  last: number;
}

/** A header cell with all its lines, and the columns that it spans. */
export interface HeaderCell extends ColumnRange {
  readonly phrases: NonEmptyArray<Phrase>;
  /** True if it is known to span several header cells below it, however narrow its text is. */
  isGroupHeader?: boolean;
}

export const intersectsColumns = (a: ColumnRange, b: ColumnRange): boolean => a.first <= b.last && a.last >= b.first;

export const getHeaderCellBox = (cell: HeaderCell): Box => getBoundingBox(cell.phrases);

export const coversMostWidth = (box: Box, other: Box): boolean => getOverlapX(box, other) > 0.5 * getWidth(other);

/** Returns the first of `rules` under `phrase`, between its baseline and `maxY`. */
export function findUnderline(phrase: Phrase, maxY: number, rules: readonly Rule[]): Rule | undefined {
  return findRulesInRange(rules, phrase.baseline, maxY).find((rule) => coversMostWidth(rule, phrase));
}
