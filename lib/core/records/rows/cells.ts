import type { TypedCell } from '../../model/document.ts';
import { parseSignMark } from '../parse-number.ts';
import type { BoundColumn, Column, Header } from './header.ts';

/** The character count of "Withdrawal". */
const MAX_SIGN_MARK_LENGTH = 10;

export const containsCell = ({ col, span }: Column, cell: TypedCell): boolean =>
  cell.col >= col && cell.col < col + span;

const hasNoHeader = (cell: TypedCell, { columns }: Header): boolean =>
  !columns.some((column) => containsCell(column, cell));

/**
 * Returns the cells of `row` that form the value of `column`. An amount that is separated from its currency may be in a
 * column without a header cell.
 */
export function getValueCells(column: BoundColumn, row: readonly TypedCell[], header: Header): TypedCell[] {
  const cells = row.filter((cell) => containsCell(column, cell));
  if (column.match.type !== 'number' || cells.some((cell) => cell.type !== 'text')) return cells;
  const nextCell = row.find((cell) => cell.col === column.col + column.span);
  return cells.length > 0 && nextCell?.type === 'number' && hasNoHeader(nextCell, header)
    ? [...cells, nextCell]
    : cells;
}

/** Returns true if `heading` names both a debit and a credit mark, as "S/H", "Dr/Cr" and "借贷" do. */
function isSignColumnHeader(heading: string): boolean {
  const [first = '', second = '', third] =
    heading.length === 2 ? heading : heading.split(/\s*[/|]\s*|\s+|(?<=\p{L})-/u);
  return !third && (parseSignMark(first) ?? 0) * (parseSignMark(second) ?? 0) === -1;
}

/** Returns the sign that a mark in another cell of `row` gives to the amount in `column`. */
export function findSignInRow(column: BoundColumn, row: readonly TypedCell[], header: Header): 1 | -1 | undefined {
  if (column.match.type !== 'number' || column.span > 1) return undefined;
  for (const cell of row) {
    const sign =
      cell.type === 'text' && cell.text.length <= MAX_SIGN_MARK_LENGTH ? parseSignMark(cell.text) : undefined;
    if (!sign) continue;
    const markColumn = header.columns.find((other) => containsCell(other, cell));
    if (
      markColumn
        ? isSignColumnHeader(markColumn.heading) && isMarkForColumn(cell, row, column)
        : cell.col === column.col + 1
    )
      return sign;
  }
  return undefined;
}

/**
 * Returns true if `mark` applies to column `col`. A mark applies to the amount directly before it, or else to the first
 * one after it. The balance has its own sign.
 */
function isMarkForColumn(mark: TypedCell, row: readonly TypedCell[], { col }: Column): boolean {
  const amounts = row.filter((cell) => cell.col === col || (cell.type === 'number' && /[.,]/.test(cell.text)));
  const markedAmount =
    amounts.find((cell) => cell.col === mark.col - 1) ?? amounts.find((cell) => cell.col > mark.col) ?? amounts[0];
  return markedAmount?.col === col;
}
