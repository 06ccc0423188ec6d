import { createCheck } from '../../../model/check.ts';
import { toDisplayedBox } from '../../../model/displayed-box.ts';
import type { Pages } from '../../../model/page.ts';
import type { Check, ResultBox, ResultRecord, Warning } from '../../../model/result.ts';
import { fromMinorUnits } from '../amounts.ts';
import { createCheckProblems, createProblem, omitEmptyValues, type ReaderInput, type ReaderOutput } from '../reader.ts';
import { getRowBox, type NumberSpan, type PrintedRow, type Span } from '../rows/printed-row.ts';
import { type InvoiceHead, readHead } from './head.ts';
import { type Invoice, isWithinTolerance, readInvoice } from './invoice.ts';

/** Reads the invoices in a document. Returns undefined if it is of another kind. */
export function readInvoices(input: ReaderInput): ReaderOutput | undefined {
  const invoices = [
    ...iterateInvoicePages(input)
      .map(({ rows, head }) => ({ ...readInvoice(rows, head, input), isNumberLabelled: head.isNumberLabelled }))
      .filter(
        ({ totals, items, status, isNumberLabelled }) =>
          status === 'passed' ||
          (totals?.total.number.isMoney && items.length > 0) ||
          (isNumberLabelled && (totals || items.length > 0)),
      ),
  ];
  if (invoices.length === 0) return undefined;
  const { pages } = input;
  return {
    records: {
      invoices: () => invoices.map(createInvoiceRecord),
      'invoice-items': () => invoices.flatMap((invoice) => createItemRecords(invoice, pages)),
    },
    checks: invoices.flatMap((invoice) => createChecks(invoice, pages)),
    warnings: invoices.filter(({ status }) => status === 'unverified').map(createUnverifiedWarning),
  };
}

/** Yields the rows and the head of each invoice. A page with another invoice number starts the next. */
function* iterateInvoicePages({ rows }: ReaderInput): Generator<{ rows: PrintedRow[]; head: InvoiceHead }> {
  let current: { rows: PrintedRow[]; head: InvoiceHead } | undefined;
  for (const pageRows of rows.iteratePages()) {
    const head = readHead(pageRows);
    const previous = current?.head;
    const hasOtherNumber = head.isNumberLabelled && previous?.isNumberLabelled && head.number !== previous.number;
    if (current && hasOtherNumber) yield current;
    if (!current || hasOtherNumber) current = head.isInvoice ? { rows: [], head } : undefined;
    if (!current) continue;
    current.rows.push(...pageRows);
    const { number, date, dueDate } = current.head;
    current.head = {
      ...current.head,
      number: number ?? head.number,
      date: date ?? head.date,
      dueDate: dueDate ?? head.dueDate,
    };
  }
  if (current) yield current;
}

const getBox = (pages: Pages, row: PrintedRow, span?: Span): ResultBox =>
  toDisplayedBox(getRowBox(row, span, span), pages.get(row.page));

const getSignedNumber = (number: NumberSpan | undefined): number | undefined =>
  number && (number.mark === 'minus' ? 0 - number.magnitude : number.magnitude);

function createInvoiceRecord(invoice: Invoice): ResultRecord {
  const { page, number, date, dueDate, seller, currency, totals, comparisons, status } = invoice;
  const [net, tax, total] = [totals?.net, totals?.tax, totals?.total.value].map((value) =>
    value === undefined ? undefined : fromMinorUnits(value),
  );
  const failure = comparisons.find((comparison) => !isWithinTolerance(comparison));
  const difference = failure
    ? fromMinorUnits(failure.amount.value - failure.computed)
    : status === 'passed'
      ? 0
      : undefined;
  const values = omitEmptyValues({
    number,
    date,
    dueDate,
    seller,
    currency,
    net,
    tax,
    total,
    check: status,
    difference,
  });
  const dateProblems = invoice.isDateAmbiguous ? [createProblem('date', 'ambiguous-date', { page })] : [];
  return { template: 'invoices', page, values, problems: [...dateProblems, ...createCheckProblems(status, page)] };
}

const createItemRecords = ({ number, currency, items }: Invoice, pages: Pages): ResultRecord[] =>
  items.map(({ row, description, quantity, unitPrice, amount }) => ({
    template: 'invoice-items',
    page: row.page,
    box: getBox(pages, row),
    values: omitEmptyValues({
      invoice: number,
      description,
      quantity: getSignedNumber(quantity),
      unitPrice: getSignedNumber(unitPrice),
      amount: getSignedNumber(amount),
      currency,
    }),
    problems: [],
  }));

const createChecks = ({ number, comparisons }: Invoice, pages: Pages): Check[] =>
  comparisons.map(({ amount, computed, tolerance }) =>
    createCheck(
      {
        kind: 'invoice-total',
        page: amount.row.page,
        box: getBox(pages, amount.row, amount.number),
        ...(number && { label: number }),
        printed: fromMinorUnits(amount.value),
        computed: fromMinorUnits(computed),
      },
      fromMinorUnits(tolerance),
    ),
  );

const createUnverifiedWarning = ({ page, number, totals }: Invoice): Warning => ({
  code: 'unverified',
  page,
  message: `The invoice${number ? ` ${number}` : ''} on page ${page} could not be checked, since no ${totals ? 'items were' : 'total was'} found. Compare its amounts with the PDF.`,
});
