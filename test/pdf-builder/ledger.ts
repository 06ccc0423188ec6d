import { drawHeading, drawRunningFooter, drawRunningHeader } from './blocks.ts';
import { buildPdfWithSetup, createPage, type PageSpec } from './pdf.ts';
import { drawTable, type TableStyle } from './table.ts';

export interface LedgerSetup {
  readonly pages: number;
  /** At most 44 fit; 40 by default. */
  readonly rowsPerPage?: number;
  /** `grid` by default. */
  readonly ruling?: TableStyle['ruling'];
  /** Whether each page repeats the header, as it does by default. */
  readonly repeatHeader?: boolean;
}

export const LEDGER_HEADER = ['Entry', 'Date', 'Description', 'Amount', 'Balance'];

const PURPOSES = [
  'Office rent',
  'Freight and customs',
  'Sale of goods',
  'Wages',
  'Repairs to plant',
  'Interest',
  'Fuel',
];
const ENTRIES_PER_DAY = 25;
const amountFormat = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2 });

/** Yields `rowCount` deterministic ledger rows as printed, without the header. */
export function* generateLedgerRows(rowCount: number): Generator<string[]> {
  let balance = 5_000_000;
  for (let entry = 1; entry <= rowCount; entry++) {
    const cents = ((entry * 7_919_003) % 400_001) - 200_000;
    balance += cents;
    const date = new Date(Date.UTC(2001, 0, 1 + Math.floor(entry / ENTRIES_PER_DAY))).toISOString().slice(0, 10);
    const purpose = `${PURPOSES[entry % PURPOSES.length]}, voucher ${1000 + ((entry * 37) % 9000)}`;
    yield [String(entry), date, purpose, amountFormat.format(cents / 100), amountFormat.format(balance / 100)];
  }
}

/** Builds a PDF with one multi-page table, a running header and page numbers. */
export function buildLedgerPdf(setup: LedgerSetup): Promise<Uint8Array> {
  return buildPdfWithSetup({}, generateLedgerPages(setup));
}

function* generateLedgerPages({
  pages,
  rowsPerPage = 40,
  ruling = 'grid',
  repeatHeader = true,
}: LedgerSetup): Generator<PageSpec> {
  const rows = generateLedgerRows(pages * rowsPerPage);
  const align = ['right', 'left', 'left', 'right', 'right'] as const;
  for (let number = 1; number <= pages; number++) {
    const header = number === 1 || repeatHeader ? [LEDGER_HEADER] : [];
    const body = Array.from({ length: rowsPerPage }, () => rows.next().value);
    yield createPage(
      drawRunningHeader('Example Trading Ltd'),
      ...(number === 1 ? [drawHeading('General ledger')] : []),
      drawTable([...header, ...body], {
        ruling,
        align,
        widths: [50, 70, 190, 80, 90],
        size: 9,
        padding: [6, 2.5],
        headerRows: header.length,
      }),
      drawRunningFooter(`Page ${number} of ${pages}`),
    );
  }
}
