import { minBy } from '../../../collections/statistics.ts';
import { ITEM_COLUMN_WORDS } from '../../../language/invoice-words.ts';
import { sumBy } from '../amounts.ts';
import { type Extent, findCellNumbers } from '../rows/cell-numbers.ts';
import { removeCurrencies } from '../rows/currency.ts';
import { findHeaderCells, getHeaderLines, type HeaderCell, isStacked } from '../rows/header-cells.ts';
import { KeywordMatcher, toKey } from '../rows/keywords.ts';
import {
  getDistanceEm,
  getGapX,
  getSpanText,
  hasLetters,
  type NumberSpan,
  type PrintedRow,
} from '../rows/printed-row.ts';
import { classifyLabel, getKeywordRatio, getValue } from './labelled-amounts.ts';
import { findFactors } from './quantity.ts';

export type ItemColumn = HeaderCell<keyof typeof ITEM_COLUMN_WORDS>;

/** The row that has the amount of an item. */
export interface ItemRow {
  readonly index: number;
  readonly row: PrintedRow;
  readonly amount: NumberSpan;
  readonly columns: readonly ItemColumn[];
}

const COLUMN_MATCHER = new KeywordMatcher(ITEM_COLUMN_WORDS);

/** Amounts may be this far from their heading, if the two are aligned differently. */
const MAX_HEADING_OFFSET_EM = 7;
/** Text is the label of a total if at least this share of its letters are the words of one. */
const MIN_TOTAL_KEYWORD_RATIO = 0.5;
/** Without a header, items that are further apart belong to different lists. */
const MAX_ITEM_DISTANCE_EM = 8;
/** Number of rows above a total in which its items are searched for, if they have no header. */
const MAX_SEARCHED_ROW_COUNT = 100;

/** Returns the rows of the items in `rows`. Of several readings, the first whose sum is printed after it wins. */
export function findItemRows(rows: readonly PrintedRow[]): ItemRow[] {
  const listed = readList(rows);
  return (
    findPrefixWithTotal(rows, listed) ??
    (listed.some(({ columns }) => columns.length > 0) ? listed : (findRowsAboveSum(rows) ?? listed))
  );
}

/** Returns the columns of the header of a list of items that starts at `rows[index]`, if there is one. */
export function parseItemHeader(rows: readonly PrintedRow[], index: number): ItemColumn[] | undefined {
  const cellsByLine = getHeaderLines(rows, index).map((row, line) => findHeaderCells(row, line, COLUMN_MATCHER));
  if ((cellsByLine[0]?.length ?? 0) < 2) return undefined;
  const cells = cellsByLine.filter((lineCells) => lineCells.some(({ role }) => role)).flat();
  const isQualified = (cell: ItemColumn): boolean =>
    cell.role === undefined && cells.some((other) => other.role && isStacked(cell, other));
  const roles = new Set(cells.map(({ role }) => role));
  const hasAmount = roles.has('amount') || roles.has('unitPrice');
  const isItemHeader =
    hasAmount && (roles.has('description') || roles.has('quantity')) && cellsByLine[0]?.some(({ role }) => role);
  return isItemHeader ? cells.filter((cell) => !isQualified(cell)) : undefined;
}

/** Returns the amount of `row` in the last column of amounts. */
function findAmount(row: PrintedRow, columns: readonly ItemColumn[]): NumberSpan | undefined {
  const numbers = findCellNumbers(row);
  const column = minBy(columns, ({ role, right }) => (role === 'amount' || role === 'unitPrice' ? -right : Infinity));
  if (!column) return numbers.findLast(({ isMoney }) => isMoney);
  const findNearest = (number: Extent): ItemColumn | undefined => minBy(columns, (other) => getGapX(other, number));
  const isInColumn = (number: NumberSpan): boolean =>
    getGapX(column, number) < 0 ||
    (number.isMoney &&
      getGapX(column, number) < MAX_HEADING_OFFSET_EM * row.size &&
      getGapX(column, findNearest(number) ?? column) < 0);
  const ownNumbers = numbers.filter(isInColumn);
  return (
    ownNumbers.findLast(({ isMoney }) => isMoney) ??
    (hasLetters(row.text) && numbers.length > 1 ? ownNumbers[0] : undefined)
  );
}

/** Returns the key of the last text before `amount`. */
function getLabel(row: PrintedRow, amount: NumberSpan): string {
  return (
    toKey(removeCurrencies(row.text.slice(0, amount.start)))
      .split('\t')
      .filter(hasLetters)
      .at(-1) ?? ''
  );
}

/** "Tax advice" and "Total station" are items. Their share of keywords is low, or they have a quantity and a price. */
function isTotalRow(row: PrintedRow, amount: NumberSpan, sum: number): boolean {
  const label = getLabel(row, amount);
  const hasKeyword = classifyLabel(label) !== undefined;
  if (findFactors(row, amount, []).isProduct) return false;
  return hasKeyword && (getKeywordRatio(label) >= MIN_TOTAL_KEYWORD_RATIO || getValue(amount) === sum);
}

/** Returns true if the only amount of `row` has its label in the right half of the list, below the numbers of `item`. */
function isBesideList(row: PrintedRow, item: ItemRow): boolean {
  const [amount, otherAmount] = findCellNumbers(row);
  const label = row.phrases.findLast(
    (phrase) => amount && phrase.start < amount.start && hasLetters(removeCurrencies(getSpanText(row, phrase))),
  );
  const centre = ((item.row.phrases[0]?.left ?? 0) + item.amount.right) / 2;
  return !otherAmount && label !== undefined && label.left > centre;
}

/** Reads from each header, or from a row whose quantity and price give its amount, to the next total. */
function readList(rows: readonly PrintedRow[]): ItemRow[] {
  const items: ItemRow[] = [];
  let columns: readonly ItemColumn[] = [];
  /** A row with its label beside the list. It is a discount on an item if more items follow, and else a total. */
  let pending: ItemRow[] = [];
  let [isOpen, sum] = [false, 0];
  for (const [index, row] of rows.entries()) {
    const header = parseItemHeader(rows, index);
    const isRepeated = header && String(header.map(({ role }) => role)) === String(columns.map(({ role }) => role));
    // The second line of a header, and the header of a tax table, start no list.
    if (header && (items.length === 0 ? !isOpen || header.length >= columns.length : isRepeated))
      [columns, isOpen] = [header, true];
    const amount = header ? undefined : findAmount(row, columns);
    const lastMoney = amount ?? row.numbers.findLast(({ isMoney }) => isMoney);
    if (lastMoney && items.length > 0 && !amount && isTotalRow(row, lastMoney, sum) && getValue(lastMoney) === sum)
      isOpen = false;
    if (!amount) continue;
    const { isProduct } = findFactors(row, amount, columns);
    const previous = items.at(-1);
    const isUnlabelledSum =
      previous &&
      !isProduct &&
      getValue(amount) === sum &&
      (items.length > 1 || findCellNumbers(row).length < findCellNumbers(previous.row).length);
    if (isUnlabelledSum || isTotalRow(row, amount, sum)) {
      pending = [];
      isOpen &&= classifyLabel(getLabel(row, amount)) === 'payment' && getValue(amount) === sum;
    } else if (previous && !isProduct && isBesideList(row, previous)) {
      if (isOpen) pending.push({ index, row, amount, columns });
      isOpen = false;
    } else if (isOpen || (isProduct && (!previous || getGapX(previous.amount, amount) < 0))) {
      const newItems = [...pending, { index, row, amount, columns }];
      items.push(...newItems);
      [isOpen, pending, sum] = [true, [], sum + sumBy(newItems, (item) => getValue(item.amount))];
    }
  }
  return items;
}

/** Returns the longest leading part of `items` whose sum is printed in a later row. */
function findPrefixWithTotal(rows: readonly PrintedRow[], items: readonly ItemRow[]): ItemRow[] | undefined {
  const lastIndexByValue = new Map(
    rows.flatMap((row, index) =>
      classifyLabel(row.key) === 'payment' ? [] : row.numbers.map((number) => [getValue(number), index]),
    ),
  );
  let sum = sumBy(items, ({ amount }) => getValue(amount));
  for (let count = items.length; count > 0; count--) {
    const { index, row, amount, columns } = items[count - 1] as ItemRow;
    if ((lastIndexByValue.get(sum) ?? -1) > index) return items.slice(0, count);
    if (findFactors(row, amount, columns).isProduct) break;
    sum -= getValue(amount);
  }
  return undefined;
}

/** Returns the first rows whose last amounts, in one column, add up to the amount below them. */
function findRowsAboveSum(rows: readonly PrintedRow[]): ItemRow[] | undefined {
  const amountRows = rows.flatMap((row, index) => {
    const amount = findAmount(row, []);
    return amount ? { index, row, amount, columns: [] } : [];
  });
  for (const [position, total] of amountRows.entries()) {
    const items: ItemRow[] = [];
    let sum = 0;
    for (const item of amountRows.slice(Math.max(0, position - MAX_SEARCHED_ROW_COUNT), position).reverse()) {
      const isNear =
        item.row.page < total.row.page || getDistanceEm(item.row, (items[0] ?? total).row) < MAX_ITEM_DISTANCE_EM;
      if (!isNear || isTotalRow(item.row, item.amount, 0) || !hasLetters(item.row.text)) break;
      items.unshift(item);
      sum += getValue(item.amount);
      if (sum === getValue(total.amount) && sum !== 0) return items;
    }
  }
  return undefined;
}
