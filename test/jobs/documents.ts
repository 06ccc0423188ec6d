import {
  buildLedgerPdf,
  buildPdf,
  buildPdfWithSetup,
  createPage,
  drawRuledTable,
  generateLedgerRows,
  LEDGER_HEADER,
} from '../pdf-builder/index.ts';

export const createSampleRows = (itemName: string) => [
  ['Item', 'Count'],
  [itemName, '12'],
  ['Washer', '40'],
];

export const createSamplePage = (itemName: string) => createPage(drawRuledTable(createSampleRows(itemName)));

/** Builds a one-page PDF with one small table that contains `itemName`. */
export const buildSamplePdf = (itemName: string) => buildPdf(createSamplePage(itemName));

export const buildEncryptedPdf = (password: string) => buildPdfWithSetup({ password }, [createSamplePage('Locked')]);

const ROWS_PER_PAGE = 4;

/**
 * Builds a table of `pageCount` pages with few rows per page, so that it is read quickly. Returns the PDF and the
 * expected rows.
 */
export async function buildSparseLedger(pageCount: number) {
  return {
    pdf: await buildLedgerPdf({ pages: pageCount, rowsPerPage: ROWS_PER_PAGE }),
    rows: [LEDGER_HEADER, ...generateLedgerRows(pageCount * ROWS_PER_PAGE)],
  };
}
