import { countMatches, getMedian, minBy } from '../../../collections/statistics.ts';
import { toMinorUnits } from '../amounts.ts';
import { type Extent, findCellNumbers, findColumnExtents } from '../rows/cell-numbers.ts';
import { removeCurrencies } from '../rows/currency.ts';
import type { HeaderCell } from '../rows/header-cells.ts';
import { getGapX, hasLetters, maskText, type NumberSpan, type PrintedRow, type Span } from '../rows/printed-row.ts';
import { type ColumnRole, type Header, isAmountRole } from './header.ts';
import type { PrintedAmount, Side, SignedColumn } from './items.ts';
import { countBalanceLinks } from './links.ts';

/** Which of a row's numbers are its amount and its balance. */
export interface RowAmounts {
  readonly amount?: NumberSpan | undefined;
  readonly column?: SignedColumn | undefined;
  readonly side?: Side | undefined;
  readonly balance?: NumberSpan | undefined;
}

/** Right-aligned amounts may start this far to the right of their left-aligned heading. */
const MAX_OFFSET_FROM_HEADING_EM = 9;
/** Left-aligned amounts may end this far to the left of their centred heading. */
const MAX_OFFSET_TO_HEADING_EM = 3;
/** An amount that ends further than this left of the amounts in dated rows is part of a description. */
const MAX_COLUMN_DISTANCE_EM = 7;
/** The header is overruled only if reading by order scores this many times as high. */
const MIN_OVERRULE_SCORE_RATIO = 1.3;
/** The last column is a running balance if at least this fraction of its changes equal the amounts. */
const MIN_LINK_RATIO = 0.3;

export const toPrintedAmount = ({ magnitude, mark }: NumberSpan): PrintedAmount => ({
  magnitude: toMinorUnits(magnitude),
  mark,
});

/**
 * Returns the amounts of each of `rows`, a part of a list on one page. They are assigned by their position under
 * `header`, or by their order in the row if that agrees better with the arithmetic.
 */
export function readAmounts(
  rows: readonly PrintedRow[],
  header: Header | undefined,
  expectsBalance: boolean,
): RowAmounts[] {
  const numbersByRow = rows.map(findCellNumbers);
  const hasBalanceHeading = header?.cells.some(({ role }) => role === 'balance');
  const byOrder = readByOrder(rows, numbersByRow, hasBalanceHeading ?? (expectsBalance || undefined));
  if (!header || header.isRepeated) return byOrder;
  const byHeader = readByHeader(rows, numbersByRow, header);
  const computeScore = (reading: readonly RowAmounts[]): number =>
    countLinks(reading).matchedCount +
    countMatches(reading.keys(), (i) => Boolean(reading[i]?.amount && rows[i]?.dates[0]));
  return computeScore(byOrder) > MIN_OVERRULE_SCORE_RATIO * computeScore(byHeader) ? byOrder : byHeader;
}

function readByHeader(
  rows: readonly PrintedRow[],
  numbersByRow: readonly NumberSpan[][],
  { cells }: Header,
): RowAmounts[] {
  const extents = findColumnExtents(numbersByRow.flat().filter(({ isMoney }) => isMoney));
  const isMoneyRole = (role: ColumnRole | undefined): boolean => isAmountRole(role) || role === 'balance';
  const findOverlapping = (extent: Extent): HeaderCell<ColumnRole> | undefined =>
    minBy(cells, (cell) => (getGapX(cell, extent) < 0 ? getGapX(cell, extent) : Infinity));
  const listRight = Math.max(...cells.map(({ role, right }) => (role ? right : 0)));
  const usedCells = new Set(extents.map(findOverlapping));

  function findRole(number: NumberSpan, size: number): ColumnRole | undefined {
    const extent = (number.isMoney && extents.find((other) => getGapX(other, number) < 0)) || number;
    const cell = findOverlapping(number) ?? findOverlapping(extent);
    if (cell || !number.isMoney) return cell?.role;
    const isFree = (other: HeaderCell<ColumnRole> | undefined, maxGapEm: number): boolean =>
      other !== undefined &&
      isMoneyRole(other.role) &&
      !usedCells.has(other) &&
      getGapX(other, extent) < maxGapEm * size;
    const leftCell = minBy(cells, ({ right }) => (right <= extent.left ? -right : Infinity));
    const rightCell = minBy(cells, ({ left }) => (left >= extent.right ? left : Infinity));
    if (isFree(leftCell, MAX_OFFSET_FROM_HEADING_EM)) return leftCell?.role;
    return isFree(rightCell, MAX_OFFSET_TO_HEADING_EM) ? rightCell?.role : undefined;
  }

  return rows.map((row, index) => {
    const numbers = removePanelNumbers(row, numbersByRow[index] ?? [], listRight).map((number) => ({
      number,
      role: findRole(number, row.size),
    }));
    const balance = numbers.find(({ role }) => role === 'balance')?.number;
    const amounts = numbers.filter(
      ({ number, role }) => isAmountRole(role) && (number.isMoney || balance || row.dates[0]),
    );
    // Of several columns of amounts, the last is in the account's currency.
    const { number: amount, role } = amounts.findLast(({ number }) => number.magnitude > 0) ?? amounts[0] ?? {};
    return { amount, column: role === 'amount' ? undefined : (role as SignedColumn | undefined), balance };
  });
}

/** `expectsBalance` is undefined if neither a header nor the preceding rows tell whether there is a balance column. */
function readByOrder(
  rows: readonly PrintedRow[],
  numbersByRow: readonly NumberSpan[][],
  expectsBalance: boolean | undefined,
): RowAmounts[] {
  const moneyByRow = removeOutlyingAmounts(rows, numbersByRow);
  const findAmount = (numbers: readonly NumberSpan[]): NumberSpan | undefined =>
    // A foreign amount is printed with the code of its currency.
    numbers.findLast(({ magnitude, currency }) => magnitude > 0 && currency?.length !== 3) ??
    numbers.findLast(({ magnitude }) => magnitude > 0) ??
    numbers.at(-1);
  const fullRows = moneyByRow.filter(({ length }) => length > 1);
  const balanceExtents = findColumnExtents(fullRows.flatMap((numbers) => numbers.slice(-1)));
  // Where empty cells are filled with zeros, a row without a balance also has several numbers.
  const hasZeroCells = fullRows.some((numbers) => numbers.some(({ magnitude }) => magnitude === 0));
  if (hasZeroCells) balanceExtents.splice(0, balanceExtents.length - 1);
  const withBalances = moneyByRow.map((numbers): RowAmounts => {
    const last = numbers.at(-1);
    const isBalance =
      (numbers.length > 1 && !hasZeroCells) || (last && balanceExtents.some((extent) => getGapX(extent, last) < 0));
    return isBalance ? { amount: findAmount(numbers.slice(0, -1)), balance: last } : { amount: findAmount(numbers) };
  });
  const { matchedCount, linkCount } = countLinks(withBalances);
  const isMostlyFull =
    2 * fullRows.length >=
    countMatches(moneyByRow.entries(), ([index, numbers]) => Boolean(numbers[0] && rows[index]?.dates[0]));
  const hasOneCurrency = fullRows.every((numbers) => numbers.at(-1)?.currency === numbers.at(-2)?.currency);
  const isPlausible = expectsBalance
    ? isMostlyFull || linkCount === 0
    : expectsBalance === undefined && isMostlyFull && linkCount === 0;
  const hasBalance = matchedCount >= Math.max(1, MIN_LINK_RATIO * linkCount) || (isPlausible && hasOneCurrency);
  const reading = hasBalance ? withBalances : moneyByRow.map((numbers) => ({ amount: findAmount(numbers) }));
  // The rows of a grid of balances have no text.
  const hasText = (row: PrintedRow | undefined): boolean =>
    row !== undefined && hasLetters(maskText(row.text, [...row.dates, ...row.numbers]));
  const extents = findColumnExtents(
    reading.flatMap(({ amount }, index) => (amount && hasText(rows[index]) ? amount : [])),
  );
  const [, rightExtent, thirdExtent] = extents;
  if (!rightExtent || thirdExtent) return reading;
  return reading.map((amounts) => ({
    ...amounts,
    side: amounts.amount && (amounts.amount.left < rightExtent.left ? 'left' : 'right'),
  }));
}

/** Returns the money in each row, without that of a panel right of the list or in the second line of a description. */
function removeOutlyingAmounts(rows: readonly PrintedRow[], numbersByRow: readonly NumberSpan[][]): NumberSpan[][] {
  const moneyByRow = numbersByRow.map((numbers) => numbers.filter(({ isMoney }) => isMoney));
  const datedRows = moneyByRow.filter((numbers, index) => numbers.length > 0 && rows[index]?.dates[0]);
  if (datedRows.length === 0) return moneyByRow;
  const listRight = getMedian(datedRows.map((numbers) => numbers[0]?.right ?? 0));
  const minLeft = Math.min(...datedRows.map((numbers) => (numbers.at(-2) ?? numbers.at(-1))?.left ?? 0));
  return moneyByRow.map((numbers, index) => {
    const row = rows[index] as PrintedRow;
    const minRight = row.dates[0] ? -Infinity : minLeft - MAX_COLUMN_DISTANCE_EM * row.size;
    return removePanelNumbers(row, numbers, listRight).filter(({ right }) => right > minRight);
  });
}

/** Returns the `numbers` of `row` without those after a label that starts right of `listRight`. */
function removePanelNumbers(row: PrintedRow, numbers: readonly NumberSpan[], listRight: number): readonly NumberSpan[] {
  const isLabel = ({ left, start, end }: Span): boolean =>
    left > listRight &&
    hasLetters(removeCurrencies(maskText(row.text, [...row.dates, ...row.numbers]).slice(start, end)));
  // The right half of a list that is printed in two halves has its dates there too.
  const label = (row.dates[0]?.left ?? 0) > listRight ? undefined : row.phrases.find(isLabel);
  return label ? numbers.filter(({ start }) => start < label.start) : numbers;
}

function countLinks(reading: readonly RowAmounts[]): ReturnType<typeof countBalanceLinks> {
  const rows = reading.flatMap(({ amount, balance }) =>
    amount ? { magnitude: toMinorUnits(amount.magnitude), balance: balance && toPrintedAmount(balance) } : [],
  );
  const [forward, backward] = [countBalanceLinks(rows), countBalanceLinks(rows.toReversed())];
  return forward.matchedCount >= backward.matchedCount ? forward : backward;
}
