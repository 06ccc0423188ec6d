import { describe, expect, it } from 'vitest';
import { buildTextPdf, getValues, readInvoice } from './read.ts';

const read = async (...pages: string[]) => readInvoice(await buildTextPdf(...pages));
const getItemAmounts = (result) => getValues(result, 'invoice-items').map(({ amount }) => amount);

describe('the totals', () => {
  it('include tax that the prices include', async () => {
    const result = await read(`
      Tax Invoice 88          ABN 12 345 678 901          Date: 03/04/2024
      Description          Qty      Price      Amount
      Lunch                  2     $22.00      $44.00
      Coffee                 2      $5.50      $11.00
                                    Total      $55.00
                             Includes GST       $5.00`);
    expect(getValues(result, 'invoices')).toMatchObject([
      { number: '88', date: '2024-04-03', currency: 'AUD', net: 50, tax: 5, total: 55, check: 'passed' },
    ]);
  });

  it('count freight as net, and leave out an earlier balance', async () => {
    const result = await read(`
      Invoice # 1042
      Item                 Qty       Rate      Amount
      Desk lamp              4      25.00      100.00
                                 Subtotal      100.00
                                 Shipping       12.00
                           Sales tax (8%)        8.00
                                    Total      120.00
                         Previous balance       30.00
                               Amount due      150.00`);
    expect(getValues(result, 'invoices')).toMatchObject([{ net: 112, tax: 8, total: 120, check: 'passed' }]);
    expect(getItemAmounts(result)).toEqual([100]);
  });

  it('are negative in a credit note that prints them so', async () => {
    const result = await read(`
      Gutschrift Nr. G-7 vom 05.03.2024
      Bezeichnung        Menge      Preis      Betrag
      Rückgabe Lampe        -2      50,00     -100,00
                              Nettobetrag     -100,00
                               MwSt. 19 %      -19,00
                             Gesamtbetrag     -119,00 EUR`);
    expect(getValues(result, 'invoices')).toMatchObject([
      { number: 'G-7', net: -100, tax: -19, total: -119, check: 'passed' },
    ]);
    expect(getValues(result, 'invoice-items')).toMatchObject([{ quantity: -2, unitPrice: 50, amount: -100 }]);
  });

  it('may have no cents', async () => {
    const result = await read(`
      Invoice No: 9
      Description          Hours     Rate     Amount
      Design                  10      120      1,200
      Review                   2      150        300
                                 Subtotal      1,500
                                  VAT 20%        300
                                    Total      1,800`);
    expect(getValues(result, 'invoices')).toMatchObject([{ net: 1500, tax: 300, total: 1800, check: 'passed' }]);
  });
});

describe('the items', () => {
  it('continue after the subtotal of a group', async () => {
    const result = await read(`
      Invoice No: 12
      Description          Qty      Price      Amount
      Labour
      Fitting                3      40.00      120.00
      Testing                1      30.00       30.00
      Subtotal labour                          150.00
      Materials
      Cable                 10       2.00       20.00
      Subtotal materials                        20.00
                                    Total      170.00`);
    expect(getItemAmounts(result)).toEqual([120, 30, 20]);
    expect(getValues(result, 'invoice-items').map(({ description }) => description)).toEqual([
      'Labour Fitting',
      'Testing',
      'Cable',
    ]);
    expect(getValues(result, 'invoices')).toMatchObject([{ total: 170, check: 'passed' }]);
  });

  it('belong to the invoice of their page', async () => {
    const createPage = (number: string, amount: string) =>
      `Invoice No: ${number}\nDescription     Amount\nHosting          ${amount}\nTotal            ${amount}`;
    const result = await read(createPage('A-1', '10.00'), createPage('A-2', '25.00'));
    expect(getValues(result, 'invoice-items')).toMatchObject([
      { invoice: 'A-1', amount: 10 },
      { invoice: 'A-2', amount: 25 },
    ]);
  });
});

describe('warnings', () => {
  it('say that a total without items is unverified', async () => {
    const { warnings } = await read('Invoice No: 5\nAmount due: $80.00');
    expect(warnings).toMatchObject([{ code: 'unverified' }]);
  });

  it('say that a quotation is no invoice', async () => {
    const { warnings, records } = await read(
      'Quotation No: 5\nDescription     Amount\nHosting          10.00\nTotal            10.00',
    );
    expect(warnings).toMatchObject([{ code: 'template-unmatched' }]);
    expect(records).toEqual([]);
  });
});
