import { groupAdjacent } from '../../collections/arrays.ts';
import type { JoinedCell, JoinedTable } from '../../model/document.ts';
import { joinWrappedLines } from '../../text/line-text.ts';
import { hasCheckboxes, startsWithCheckbox } from '../checkboxes.ts';
import { mergeLocations } from '../entry.ts';
import type { LabelMatcher } from '../labels.ts';
import { createLabelContext, findRowsWithValuesBelow, type LabelContext } from './direction.ts';
import { getEndColumn, getEndRow, LabelNeighbourhood } from './neighbourhood.ts';
import { type Heading, isCurrency, isSeparator, type LabelledEntry, matchesTypePattern } from './pair.ts';

export interface TableEntry extends LabelledEntry {
  /** The header cell of the entry's column, or the last preceding row that is one full-width cell. */
  readonly groupHeading: Heading | undefined;
}

/** The labelled values of a table, row by row. */
export function findTablePairs(table: JoinedTable, labels: LabelMatcher, heading: string | undefined): TableEntry[] {
  const neighbourhood = new LabelNeighbourhood(table, labels, heading);
  const stubs = [...neighbourhood.labelledCells.keys()].filter(
    (cell) => cell.col === 0 && neighbourhood.isTemplateLabel(cell),
  );
  if (
    neighbourhood.valueColumnHeaders.length > 0 &&
    stubs.length > 0 &&
    !neighbourhood.valueColumnHeaders.some((headerCell) => neighbourhood.isLabel(headerCell))
  ) {
    return neighbourhood.valueColumnHeaders.flatMap((headerCell) =>
      findColumnPairs(headerCell, stubs, neighbourhood, labels),
    );
  }
  const rowsWithValuesBelow = findRowsWithValuesBelow(neighbourhood, table);
  const valueCells = new Set<JoinedCell>();
  return [...neighbourhood.labelledCells].flatMap(([label, { inlinePairsInCell, groupHeading }]) => {
    if (valueCells.has(label)) return [];
    return inlinePairsInCell.flatMap(({ matches, text, mayContinue }) => {
      const findValue = rowsWithValuesBelow.has(label.row) ? findValueBelow : findValueToRight;
      const cells = text || !mayContinue ? [] : findValue(createLabelContext(label, neighbourhood, table));
      if (!cells) return [];
      // "☑ Newsletter" is a value of the label before it, and a label itself.
      for (const cell of cells) if (!hasCheckboxes(cell.text)) valueCells.add(cell);
      const [first = label, ...rest] = cells;
      const location = { ...mergeLocations([first, ...rest]), labelBox: label.box, groupHeading };
      const uncertain = cells.some((cell) => cell.uncertain);
      return matches.map((match) => ({ match, text: text || joinCellTexts(cells), uncertain, ...location }));
    });
  });
}

const joinCellTexts = (cells: readonly JoinedCell[]): string =>
  groupAdjacent(cells, (a, b) => a.row === b.row)
    .map((row) => row.map(({ text }) => text).join(' '))
    .join('\n');

/** Returns the entries of the value column under `headerCell`, one of several that share the labels in `stubs`. */
function findColumnPairs(
  headerCell: JoinedCell,
  stubs: readonly JoinedCell[],
  neighbourhood: LabelNeighbourhood,
  labels: LabelMatcher,
): TableEntry[] {
  return stubs.flatMap((label) => {
    const cell = neighbourhood.getCellAt(label.row, headerCell.col);
    const { page, box } = cell ?? label;
    const value = {
      text: cell && cell !== label ? cell.text : '',
      page,
      box,
      labelBox: label.box,
      groupHeading: headerCell,
    };
    return labels.match(label.text, [headerCell.text]).map((match) => ({ match, ...value }));
  });
}

/** Returns the value cells to the right of `label`, or undefined if `label` is a stub that only groups other labels. */
function findValueToRight({ neighbourhood, label, type, right }: LabelContext): JoinedCell[] | undefined {
  const rows = Array.from({ length: label.rowSpan ?? 1 }, (_, rowOffset) =>
    (neighbourhood.rows.get(label.row + rowOffset) ?? []).filter(
      (cell) => cell.col > label.col && cell.row === label.row + rowOffset,
    ),
  );
  if (rows.length > 1 && neighbourhood.isLabel(right)) return undefined;
  return rows.flatMap((rowCells) => {
    const hasSeparator = isSeparator(rowCells[0]?.text ?? '');
    const [first, ...rest] = rowCells.slice(Number(hasSeparator));
    // After an empty cell, only a number or a checkbox still belongs to `label`.
    if (
      !first ||
      neighbourhood.isLabel(first) ||
      (first.col > getEndColumn(label) + Number(hasSeparator) && !matchesTypePattern(type, first.text))
    )
      return [];
    const cells = [first];
    for (const cell of rest) {
      const last = cells.at(-1) ?? first;
      const isAmount = isCurrency(last.text);
      const isOption =
        hasCheckboxes(cells.map(({ text }) => text).join()) &&
        (startsWithCheckbox(cell.text) || last.text.length === 1);
      if (!isAmount && !isOption && !(cells.length === 1 && cell.text.length === 1 && hasCheckboxes(cell.text))) break;
      cells.push(cell);
    }
    return cells;
  });
}

const getTextPattern = (cell: JoinedCell | undefined): string | undefined =>
  cell &&
  joinWrappedLines(cell.text)
    .replace(/\d[\d.,]*/g, '0')
    .replace(/\p{L}[\p{L} ]*/gu, 'a');

/** Returns the value cells below `label`, or undefined if `label` is the header cell of a column with many values. */
function findValueBelow({ neighbourhood, table, label, below }: LabelContext): JoinedCell[] | undefined {
  if (!below || neighbourhood.isLabel(below)) return [];
  const nextRowCells = neighbourhood.rows.get(getEndRow(below)) ?? [];
  const hasMoreValues =
    nextRowCells.length > 0 && nextRowCells.every((cell) => !neighbourhood.isLabel(cell) && cell.bold === below.bold);
  const hasSamePattern = nextRowCells.every(
    (cell) => getTextPattern(cell) === getTextPattern(neighbourhood.getCellAt(below.row, cell.col)),
  );
  if (label.row < table.headerRows && hasMoreValues && (label.bold !== below.bold || hasSamePattern)) return undefined;
  const cellsBelow = (neighbourhood.rows.get(below.row) ?? []).filter(
    (cell) => cell.col >= below.col && cell.col < getEndColumn(label),
  );
  const next = neighbourhood.getCellAt(below.row, getEndColumn(below));
  const isAmount =
    isCurrency(below.text) && next && cellsBelow.length === 1 && !neighbourhood.getCellAt(label.row, next.col);
  return isAmount ? [below, next] : cellsBelow;
}
