import type { JoinedCell, JoinedTable } from '../../model/document.ts';
import type { FieldType } from '../../model/template.ts';
import { hasCheckboxes } from '../checkboxes.ts';
import { getEndColumn, getEndRow, type LabelNeighbourhood } from './neighbourhood.ts';
import { isCurrency, matchesTypePattern } from './pair.ts';

/** A label cell with its adjacent cells. */
export interface LabelContext {
  readonly neighbourhood: LabelNeighbourhood;
  readonly table: JoinedTable;
  readonly label: JoinedCell;
  readonly type: FieldType;
  readonly right: JoinedCell | undefined;
  readonly below: JoinedCell | undefined;
}

const matchesType = (type: FieldType, cell: JoinedCell | undefined): boolean =>
  cell !== undefined && (matchesTypePattern(type, cell.text) || (type === 'number' && isCurrency(cell.text)));

/** Returns true if `cell` has checkboxes, three consecutive digits, or digits and no letters. Labels rarely do. */
const isLikelyValue = (cell: JoinedCell | undefined): boolean =>
  cell !== undefined && (hasCheckboxes(cell.text) || /\d{3}|^(?=\P{L}*$)\D*\d/u.test(cell.text));

export const createLabelContext = (
  label: JoinedCell,
  neighbourhood: LabelNeighbourhood,
  table: JoinedTable,
): LabelContext => ({
  neighbourhood,
  table,
  label,
  type: neighbourhood.labelledCells.get(label)?.inlinePairsInCell[0]?.matches[0]?.type ?? 'text',
  right: neighbourhood.getCellAt(label.row, getEndColumn(label)),
  below: neighbourhood.getCellAt(getEndRow(label), label.col),
});

/**
 * A positive weight indicates that the values of a row are below their labels, and a negative one that they are to the
 * right.
 */
const DIRECTION_FEATURES: readonly { readonly weight: number; readonly matches: (context: LabelContext) => unknown }[] =
  [
    { weight: 4, matches: ({ neighbourhood, right }) => neighbourhood.isLabel(right) },
    { weight: -4, matches: ({ neighbourhood, below }) => neighbourhood.isLabel(below) },
    {
      weight: -2,
      matches: ({ neighbourhood, label }) => neighbourhood.isLabel(neighbourhood.getCellAt(label.row - 1, label.col)),
    },
    { weight: 3, matches: ({ table, label }) => getEndColumn(label) === table.columnCount },
    { weight: 2, matches: ({ label, right, below }) => label.bold && right?.bold && !below?.bold },
    { weight: -2, matches: ({ label, right }) => label.bold && right && !right.bold },
    { weight: -1, matches: ({ label, below }) => label.bold && below?.bold },
    { weight: 3, matches: ({ type, below }) => matchesType(type, below) },
    { weight: -3, matches: ({ type, right }) => matchesType(type, right) },
    { weight: 3, matches: ({ below }) => isLikelyValue(below) },
    { weight: -3, matches: ({ right }) => isLikelyValue(right) },
    {
      weight: 3,
      matches: ({ neighbourhood, label, below }) =>
        below?.col !== 0 &&
        isLikelyValue(neighbourhood.getCellAt(getEndRow(label), 0)) &&
        !neighbourhood.rows.get(label.row)?.some(isLikelyValue),
    },
  ];

/** Weight of the table's majority direction in the score of each row. */
const TABLE_PRIOR_WEIGHT = 1.5;

/**
 * Returns the indexes of the rows whose labels have their values below them. One table may have rows of both
 * directions.
 */
export function findRowsWithValuesBelow(neighbourhood: LabelNeighbourhood, table: JoinedTable): Set<number> {
  const scoresByRow = new Map<number, number>();
  for (const label of neighbourhood.labelledCells.keys()) {
    if (!neighbourhood.isTemplateLabel(label)) continue;
    const context = createLabelContext(label, neighbourhood, table);
    const score = DIRECTION_FEATURES.reduce((sum, { weight, matches }) => sum + (matches(context) ? weight : 0), 0);
    scoresByRow.set(label.row, (scoresByRow.get(label.row) ?? 0) + score);
  }
  const prior =
    TABLE_PRIOR_WEIGHT * Math.sign([...scoresByRow.values()].reduce((sum, score) => sum + Math.sign(score), 0));
  return new Set([...scoresByRow].flatMap(([row, score]) => (score + prior > 0 ? row : [])));
}
