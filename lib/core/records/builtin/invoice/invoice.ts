import type { CheckStatus } from '../../../model/builtin-templates.ts';
import { sumBy } from '../amounts.ts';
import type { ReaderInput } from '../reader.ts';
import { selectCurrency } from '../rows/currency.ts';
import { findCurrencyVotes } from '../rows/currency-votes.ts';
import { getIsoDate, inferDateOrder } from '../rows/date-order.ts';
import { getMoney, type PrintedRow } from '../rows/printed-row.ts';
import type { InvoiceHead } from './head.ts';
import { findItemRows } from './item-rows.ts';
import { buildItems, type InvoiceItem } from './items.ts';
import { findLabelledAmounts, getValue, type LabelledAmount } from './labelled-amounts.ts';
import {
  findTotals,
  isFarBelowItems,
  listAdjustmentSums,
  listRoundings,
  ROUNDING_TOLERANCE,
  type Totals,
} from './totals.ts';

/** A printed amount and what its components give, in minor units. */
export interface Comparison {
  readonly amount: LabelledAmount;
  readonly computed: number;
  readonly tolerance: number;
}

export interface Invoice extends Pick<InvoiceHead, 'number' | 'seller'> {
  readonly page: number;
  readonly date: string | undefined;
  readonly dueDate: string | undefined;
  /** True if a date is printed whose order of day and month is not known. */
  readonly isDateAmbiguous: boolean;
  readonly currency: string | undefined;
  readonly items: readonly InvoiceItem[];
  readonly totals: Totals | undefined;
  readonly comparisons: readonly Comparison[];
  readonly status: CheckStatus;
}

/** The sum of the items may be off by a cent for each, up to this many. */
const MAX_ROUNDED_ITEM_COUNT = 3;

export const isWithinTolerance = ({ amount, computed, tolerance }: Comparison): boolean =>
  Math.abs(amount.value - computed) <= tolerance;

/** Reads the invoice whose pages have `rows`. */
export function readInvoice(
  rows: readonly PrintedRow[],
  head: InvoiceHead,
  { localeOrder, language }: ReaderInput,
): Invoice {
  const itemRows = findItemRows(rows);
  const items = buildItems(rows, itemRows);
  const itemSum = items.length > 0 ? sumBy(items, ({ amount }) => getValue(amount)) : undefined;
  const allowsIntegers =
    items.length > 0 ? items.every(({ amount }) => !amount.isMoney) : rows.every((row) => getMoney(row).length === 0);
  const amounts = findLabelledAmounts(rows, new Set(items.map(({ row }) => row)), allowsIntegers);
  const laterRows = new Set(rows.slice((itemRows.at(-1)?.index ?? -1) + 1));
  const laterAmounts = amounts.filter(({ row }) => laterRows.has(row));
  const totals = findTotals(amounts, laterAmounts, itemSum);
  const comparisons: Comparison[] = [];
  if (totals && itemSum !== undefined) comparisons.push(compareItems(itemSum, items.length, totals, laterAmounts));
  if (totals?.computedTotal !== undefined && (totals.tax || totals.total.value !== itemSum))
    comparisons.push({ amount: totals.total, computed: totals.computedTotal, tolerance: ROUNDING_TOLERANCE });

  const currency = selectCurrency(
    rows.flatMap((row, index) => findCurrencyVotes(rows, index, row === totals?.total.row)),
  );
  const otherDates = rows.flatMap(({ dates }) => dates.flatMap(({ token, hasYear }) => (hasYear ? token : [])));
  const ownDates = [head.date, head.dueDate].filter((date) => date !== undefined);
  const order = inferDateOrder(ownDates, otherDates, { localeOrder, currency, language });
  const date = head.date && getIsoDate(head.date, order);
  return {
    page: rows[0]?.page ?? 1,
    number: head.number,
    seller: head.seller,
    date,
    dueDate: head.dueDate && getIsoDate(head.dueDate, order),
    isDateAmbiguous: head.date !== undefined && date === undefined,
    currency,
    items,
    totals,
    comparisons,
    status: !comparisons.every(isWithinTolerance) ? 'failed' : totals && items.length > 0 ? 'passed' : 'unverified',
  };
}

/** Compares `itemSum` with the net amount, with the total if the prices include tax, or with a subtotal. */
function compareItems(
  itemSum: number,
  itemCount: number,
  { total, net }: Totals,
  laterAmounts: readonly LabelledAmount[],
): Comparison {
  const tolerance = ROUNDING_TOLERANCE * Math.min(itemCount, MAX_ROUNDED_ITEM_COUNT);
  const netAmount = laterAmounts.find(({ value }) => value === net);
  const subtotal = laterAmounts.find(({ topic }) => topic === 'subtotal' || topic === 'net');
  const targets = [netAmount, total, subtotal].filter((amount) => amount !== undefined);
  const changes = [...listRoundings(laterAmounts), ...listAdjustmentSums(laterAmounts).map(({ value }) => value)];
  const comparisons = [
    ...changes.flatMap((change) => targets.map((amount) => ({ amount, computed: itemSum + change, tolerance }))),
    ...(isFarBelowItems(total.value, itemSum) ? [] : laterAmounts.filter(({ topic }) => topic !== 'payment')).map(
      (amount) => ({
        amount,
        computed: itemSum,
        tolerance: 0,
      }),
    ),
  ];
  // If no net amount is printed, the check of the total includes the items.
  const impliedNet = net !== undefined && !netAmount && changes.some((change) => itemSum + change === net);
  const fallback = { amount: netAmount ?? subtotal ?? total, computed: impliedNet ? total.value : itemSum, tolerance };
  return comparisons.find(isWithinTolerance) ?? (impliedNet ? { ...fallback, amount: total } : fallback);
}
