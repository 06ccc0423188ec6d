import { findCellNumbers } from '../rows/cell-numbers.ts';
import { removeCurrencies } from '../rows/currency.ts';
import {
  collapseSpaces,
  findWidestGap,
  getDistanceEm,
  getEnclosingPhrase,
  getGapX,
  getSpanText,
  hasLetters,
  type NumberSpan,
  type PrintedRow,
  removeSpans,
  type Span,
} from '../rows/printed-row.ts';
import type { ItemColumn, ItemRow } from './item-rows.ts';
import { type Factors, findFactors } from './quantity.ts';

export interface InvoiceItem extends Omit<Factors, 'isProduct'> {
  readonly row: PrintedRow;
  readonly amount: NumberSpan;
  readonly description: string;
}

/** Maximum distance between the lines of one description. */
const MAX_LINE_DISTANCE_EM = 1.8;

/** Returns the item of each of `itemRows`, with the lines of its description above and below that row. */
export function buildItems(rows: readonly PrintedRow[], itemRows: readonly ItemRow[]): InvoiceItem[] {
  const isAdjacent = (upperIndex: number): boolean => {
    const [upper, lower] = [rows[upperIndex], rows[upperIndex + 1]];
    return upper !== undefined && lower !== undefined && getDistanceEm(upper, lower) <= MAX_LINE_DISTANCE_EM;
  };
  const starts = itemRows.map(({ index, row, columns }, position) => {
    const previous = itemRows[position - 1];
    const gapIndex = previous?.row.page === row.page ? findWidestGap(rows.slice(previous.index, index + 1)) : undefined;
    let start = index;
    // The header has several phrases, and a line of a description has one.
    const isAboveStart = (): boolean =>
      previous?.row.page === row.page
        ? gapIndex !== undefined && start > previous.index + gapIndex + 1
        : columns.length > 0 && rows[start - 1]?.phrases.length === 1;
    while (isAboveStart() && isAdjacent(start - 1)) start--;
    return start;
  });
  return itemRows.map(({ index, row, amount, columns }, position) => {
    const { quantity, unitPrice } = findFactors(row, amount, columns);
    const nextStart = starts[position + 1];
    let end = index + 1;
    while (
      end < (nextStart ?? rows.length) &&
      isAdjacent(end - 1) &&
      isTextOnly(rows[end], nextStart === undefined ? undefined : amount)
    )
      end++;
    const lines = rows
      .slice(starts[position], end)
      .map((line) => getDescriptionText(line, line === row ? quantity : undefined, line === row, columns));
    return { row, amount, quantity, unitPrice, description: collapseSpaces(lines.join(' ')) };
  });
}

/** Returns true if `row` has no money in `column`, or none at all if `column` is undefined. */
const isTextOnly = (row: PrintedRow | undefined, column: Span | undefined): boolean =>
  row?.numbers.every((number) => !number.isMoney || (column && getGapX(number, column) > 0)) ?? false;

/** Returns the text of `row` without its numeric cells, the unit of `quantity`, and any article number. */
function getDescriptionText(
  row: PrintedRow,
  quantity: NumberSpan | undefined,
  isItemRow: boolean,
  columns: readonly ItemColumn[],
): string {
  const quantityPhrase = quantity && getEnclosingPhrase(row, quantity);
  const quantitySpan =
    quantityPhrase?.start === quantity?.start && quantityPhrase?.start !== 0 ? quantityPhrase : quantity;
  const cells = removeSpans(row, isItemRow ? [...findCellNumbers(row), ...(quantitySpan ? [quantitySpan] : [])] : []);
  const phrases = cells.phrases.filter((phrase) => hasLetters(removeCurrencies(getSpanText(cells, phrase))));
  const column = columns.findLast(({ role }) => role === 'description');
  const nextLeft = Math.min(
    ...columns.filter(({ left, role }) => column && left > column.right && role).map(({ left }) => left),
  );
  const isInColumn = (phrase: Span): boolean =>
    !column ||
    (phrase.left < nextLeft &&
      (phrase.right > column.left ||
        !/\d/.test(getSpanText(cells, phrase)) ||
        getSpanText(cells, phrase).includes(' ')));
  return phrases
    .filter(isInColumn)
    .map((phrase) => getSpanText(cells, phrase))
    .join(' ');
}
