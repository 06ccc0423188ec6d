import {
  buildPdf,
  createPage,
  drawHeading,
  drawParagraph,
  drawRunningFooter,
  drawTable,
} from '../pdf-builder/index.ts';

const drawSpecimenNote = () => drawRunningFooter('A specimen: this bank and this account do not exist.');

const drawList = (rows: string[][]) =>
  drawTable(rows, { ruling: 'rows', headerRows: 1, size: 9, widths: [70, 320, 90], align: ['left', 'left', 'right'] });

/** Builds a card statement: its sections give the signs, and its dates have no year. */
const buildCardPdf = () =>
  buildPdf(
    createPage(
      drawHeading('Specimen Card Services', { size: 16 }),
      drawParagraph('Card ending in 4417\nBilling period: December 15, 2025 to January 14, 2026\nCurrency: USD'),
      drawParagraph('Previous balance: $412.60\nNew balance: $689.35\nMinimum payment due: $25.00'),
      drawHeading('Payments and credits', { size: 12 }),
      drawList([
        ['Date', 'Description', 'Amount'],
        ['12/22', 'Payment, thank you', '412.60'],
        ['01/06', 'Refund, hardware shop', '18.40'],
      ]),
      drawHeading('Purchases', { size: 12 }),
      drawList([
        ['Date', 'Description', 'Amount'],
        ['12/18', 'Hardware shop', '96.75'],
        ['12/29', 'Airline ticket', '548.00'],
        ['01/09', 'Software subscription', '63.00'],
      ]),
      drawSpecimenNote(),
    ),
  );

/** Builds a German statement with debit and credit marks. */
const buildGermanPdf = () =>
  buildPdf(
    createPage(
      drawHeading('Musterbank Kontoauszug', { size: 16 }),
      drawParagraph('Kontonummer 7001234\nZeitraum vom 01.02.2026 bis 28.02.2026'),
      drawList([
        ['Datum', 'Vorgang', 'Betrag in EUR'],
        ['', 'Alter Kontostand', '2.310,00 H'],
        ['02.02.', 'Dauerauftrag Miete Werkstatt', '1.150,00 S'],
        ['11.02.', 'Überweisung Rechnung 2604', '3.480,50 H'],
        ['17.02.', 'Lastschrift Strom', '214,30 S'],
        ['27.02.', 'Kontoführung', '9,90 S'],
        ['', 'Neuer Kontostand', '4.416,30 H'],
      ]),
      drawSpecimenNote(),
    ),
  );

/** For each file of examples/statements, the function that builds it. */
export const STATEMENT_BUILDERS = { 'card.pdf': buildCardPdf, 'girokonto.pdf': buildGermanPdf };
