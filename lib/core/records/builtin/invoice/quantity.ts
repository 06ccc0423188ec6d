import { minBy } from '../../../collections/statistics.ts';
import { findCellNumbers } from '../rows/cell-numbers.ts';
import type { HeaderCell } from '../rows/header-cells.ts';
import { getEnclosingPhrase, getGapX, type NumberSpan, type PrintedRow } from '../rows/printed-row.ts';

export interface Factors {
  readonly quantity: NumberSpan | undefined;
  readonly unitPrice: NumberSpan | undefined;
  /** True if the quantity times the price is the amount. */
  readonly isProduct: boolean;
}

/** A product may differ from the amount by this much, since the amount is rounded to cents. */
const PRODUCT_TOLERANCE = 0.0051;
/** A quantity may be followed by a unit of at most this many characters. */
const MAX_UNIT_LENGTH = 9;

/** Returns the quantity and the unit price in `row`: by their product if it is `amount`, or else by `columns`. */
export function findFactors(row: PrintedRow, amount: NumberSpan, columns: readonly HeaderCell<string>[]): Factors {
  const cellNumbers = findCellNumbers(row);
  const isQuantityCell = (number: NumberSpan): boolean => {
    const { start, end } = getEnclosingPhrase(row, number);
    return end === number.end || (start === number.start && end - number.end <= MAX_UNIT_LENGTH + 1);
  };
  const numbers = row.numbers.filter(
    (number) => number.end <= amount.start && (cellNumbers.includes(number) || isQuantityCell(number)),
  );
  const getRole = (number: NumberSpan): string | undefined => minBy(columns, (column) => getGapX(column, number))?.role;
  const pairs = numbers.flatMap((quantity) =>
    numbers.flatMap((unitPrice) => {
      const isProduct = Math.abs(quantity.magnitude * unitPrice.magnitude - amount.magnitude) < PRODUCT_TOLERANCE;
      return quantity !== unitPrice && !quantity.currency && amount.magnitude > 0 && isProduct
        ? { quantity, unitPrice }
        : [];
    }),
  );
  const pair = minBy(
    pairs,
    ({ quantity, unitPrice }) =>
      -4 * (Number(getRole(quantity) === 'quantity') + Number(getRole(unitPrice) === 'unitPrice')) -
      2 * (Number(Number.isInteger(quantity.magnitude)) + Number(unitPrice.isMoney)) -
      (quantity.start / row.text.length) * (quantity.start < unitPrice.start ? 1 : -1),
  );
  if (pair) return { ...pair, isProduct: true };
  const findByRole = (role: string): NumberSpan | undefined => numbers.find((number) => getRole(number) === role);
  return { quantity: findByRole('quantity'), unitPrice: findByRole('unitPrice'), isProduct: false };
}
