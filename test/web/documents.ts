import { drawObject } from '@cantoo/pdf-lib';
import {
  buildPdf,
  buildPdfWithSetup,
  createPage,
  drawHeading,
  drawImage,
  drawParagraph,
  drawRuledTable,
  withPdfLib,
} from '../pdf-builder/index.ts';

export const PRICES = [
  ['Article', 'Item', 'Price'],
  ['00123', 'Hex bolt', '1,234.50'],
  ['00124', 'Washer', '0.15'],
  ['00125', 'Wing nut', '12.00'],
];

export const buildPriceListPdf = () => buildPdf(createPage(drawHeading('Price list'), drawRuledTable(PRICES)));
export const buildEncryptedPdf = (password: string) =>
  buildPdfWithSetup({ password }, [createPage(drawRuledTable(PRICES))]);

/** Builds a PDF with numbers that are ambiguous without a locale, a non-numeric price and a scanned page. */
export const buildAmbiguousPdf = () =>
  buildPdf(
    createPage(
      drawHeading('Stock'),
      drawParagraph('Counted at the end of the quarter.'),
      drawRuledTable([
        ['Item', 'Weight', 'Price'],
        ['Hex bolt', '1.234', '12'],
        ['Washer', '2.500', 'on request'],
        ['Wing nut', '3.750', '9'],
      ]),
    ),
    createPage(drawImage({ x: 40, y: 40, width: 515, height: 760 })),
  );

/** Builds a PDF whose second page references a missing XObject. */
export const buildDamagedPdf = () =>
  buildPdf(
    createPage(drawRuledTable(PRICES)),
    createPage(
      drawParagraph('Terms of delivery'),
      withPdfLib((pdfPage) => pdfPage.pushOperators(drawObject('Lost'))),
    ),
  );

export const PRICE_TEMPLATE = {
  name: 'prices',
  kind: 'rows',
  fields: { item: { labels: ['Item'] }, price: { labels: ['Price'], type: 'number', required: true } },
};

/** Builds the bank statement of `month`. If `isMisprinted`, the rent is printed as 300.00 instead of 800.00. */
export function buildStatementPdf(month: number, { isMisprinted = false } = {}) {
  const formatDate = (day: number) => new Date(Date.UTC(2025, month - 1, day)).toISOString().slice(0, 10);
  return buildPdf(
    createPage(
      drawHeading('Account statement'),
      drawParagraph(`Statement period: ${formatDate(1)} to ${formatDate(28)}`),
      drawRuledTable([
        ['Date', 'Description', 'Paid in', 'Paid out', 'Balance'],
        [formatDate(1), 'Opening balance', '', '', '1,000.00'],
        [formatDate(2), 'Salary', '2,500.00', '', '3,500.00'],
        [formatDate(5), 'Rent', '', isMisprinted ? '300.00' : '800.00', '2,700.00'],
        [formatDate(19), 'Groceries', '', '45.50', '2,654.50'],
        [formatDate(28), 'Closing balance', '', '', '2,654.50'],
      ]),
    ),
  );
}
