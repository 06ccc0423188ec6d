import { Random } from '../../../../fit/random.ts';
import { addDays, formatCents, formatDate, formatMoney, getLanguage, REGIONS } from './formats.ts';
import { INVOICE_WORDING } from './invoice-wording.ts';
import { type PrintedCell, Printer } from './printer.ts';

const LEFT_PT = 40;
const RIGHT_PT = 550;

export type GeneratedInvoice = ReturnType<typeof generateInvoice>;

/** Returns the invoice that `seed` determines. Amounts are in cents. `buildPdf` prints any changes to them. */
export function generateInvoice(seed: number) {
  const random = new Random(seed);
  const region = random.pick(...REGIONS);
  const wording = INVOICE_WORDING[getLanguage(region)] as typeof INVOICE_WORDING.en;
  const words = Object.fromEntries(
    Object.entries(wording).map(([key, variants]) => [key, random.pick(...variants.split('|'))]),
  ) as typeof wording;
  const rates = random.pick([0], [20], [19, 7], [8.25]);
  const items = random.repeat(1, random.pick(3, 8, 60), () => {
    const [quantity, unitPrice] = [random.pick(1, 1, 2, 12, 2.5), 2 * random.integer(50, 60_000)];
    const description = random.pick(...wording.items.split('|'));
    return { description, quantity, unitPrice, amount: quantity * unitPrice, rate: random.pick(...rates) };
  });
  const sumItems = (rate?: number) =>
    items.reduce((sum, item) => sum + (rate === undefined || item.rate === rate ? item.amount : 0), 0);
  const subtotal = sumItems();
  const discount = rates.length === 1 && random.chance(0.3) ? Math.round(subtotal / 10) : 0;
  const taxLines = rates
    .filter((rate) => rate > 0 && sumItems(rate) > 0)
    .map((rate) => ({
      rate,
      base: sumItems(rate) - discount,
      tax: Math.round(((sumItems(rate) - discount) * rate) / 100),
    }));
  const tax = taxLines.reduce((sum, line) => sum + line.tax, 0);
  const date = addDays('2024-01-01', random.integer(0, 700));
  const invoice = {
    region,
    words,
    number: random.pick(
      `INV-${random.integer(1000, 9999)}`,
      `2024/${random.integer(100, 999)}`,
      `${random.integer(1, 99_999)}`,
    ),
    date,
    dueDate: addDays(date, 30),
    seller: `Northwind ${words.legalForm}`,
    items,
    subtotal,
    discount,
    taxLines,
    net: subtotal - discount,
    tax,
    total: subtotal - discount + tax,
    prepayment: random.chance(0.25) ? Math.round(subtotal / 3) : 0,
    buildPdf: (): Promise<Uint8Array> => printInvoice(invoice, new Random(seed)),
  };
  return invoice;
}

function printInvoice(invoice: GeneratedInvoice, random: Random): Promise<Uint8Array> {
  const { region, words, number, date, dueDate, seller } = invoice;
  const printer = new Printer({ style: { font: random.pick('sans', 'serif', 'mono'), size: 8 } });
  const datePattern = random.pick(...region.fullDatePatterns);
  const pairs = [
    [words.number, number],
    [words.orderDate, formatDate(addDays(date, -9), datePattern, region)],
    [words.date, formatDate(date, datePattern, region)],
    [words.dueDate, formatDate(dueDate, datePattern, region)],
  ];
  const headLayouts: PrintedCell[][][] = [
    pairs.map(([label, value]) => [{ text: `${label}: ${value}`, x: 330 }]),
    pairs.map(([label, value]) => [
      { text: label, x: 330 },
      { text: value, x: RIGHT_PT, align: 'right' },
    ]),
    [0, 1].map((line) =>
      pairs.map((pair, index) => ({ text: pair[line], x: LEFT_PT + 130 * index, bold: line === 0 })),
    ),
  ];
  printer.print(
    [
      { text: seller, x: LEFT_PT, bold: true },
      { text: words.title, x: 330, size: 14 },
    ],
    [{ text: '1 Mill Road', x: LEFT_PT }],
    [],
  );
  printer.print([{ text: words.buyer, x: LEFT_PT }], [{ text: `Contoso ${words.legalForm}`, x: LEFT_PT }], []);
  printer.print(...random.pick(...headLayouts), []);
  const formatAmount = random.chance(0.5) ? formatMoney : formatCents;
  printItems(printer, invoice, random, (cents) => formatAmount(cents, region));
  printTotals(printer, invoice, random, (cents) => formatAmount(cents, region));
  return printer.buildPdf();
}

function printItems(
  printer: Printer,
  { words, items, region }: GeneratedInvoice,
  random: Random,
  format: (cents: number) => string,
): void {
  const [hasCodes, hasFactors, hasRates, isPriceFirst] = [0.4, 0.85, 0.4, 0.3].map((probability) =>
    random.chance(probability),
  );
  const createLine = ([code, description, quantity, price, rate, amount]: string[]): PrintedCell[] => [
    { text: hasCodes ? code : undefined, x: LEFT_PT },
    { text: description, x: LEFT_PT + (hasCodes ? 50 : 0) },
    { text: hasFactors ? quantity : undefined, x: isPriceFirst ? 420 : 330, align: 'right' },
    { text: hasFactors ? price : undefined, x: isPriceFirst ? 340 : 420, align: 'right' },
    { text: hasRates ? rate : undefined, x: 465, align: 'right' },
    { text: amount, x: RIGHT_PT, align: 'right' },
  ];
  const printHeader = () =>
    printer.print(createLine(['#', words.description, words.quantity, words.price, words.tax, words.amount]));
  let sum = 0;
  const printCarriedSum = () => printer.print(createLine(['', words.carried, '', '', '', format(sum)]));
  printer.onPageEnd = printCarriedSum;
  printer.onPageStart = () => {
    printHeader();
    printCarriedSum();
  };
  printHeader();
  for (const [index, { description, quantity, unitPrice, amount, rate }] of items.entries()) {
    const quantityText = quantity.toLocaleString(region.locale) + random.pick('', ' h');
    const line = createLine([
      `A${100 + index}`,
      description,
      quantityText,
      format(unitPrice),
      `${rate}%`,
      format(amount),
    ]);
    printer.print(line, ...(random.chance(0.3) ? [createLine(['', 'Serial 4417, 2 x 30 cm'])] : []));
    sum += amount;
  }
  Object.assign(printer, { onPageEnd: () => {}, onPageStart: () => {} });
}

function printTotals(
  printer: Printer,
  invoice: GeneratedInvoice,
  random: Random,
  format: (cents: number) => string,
): void {
  const { words, region, subtotal, discount, net, taxLines, total, prepayment } = invoice;
  const hasBases = random.chance(0.3);
  const createLine = (label: string, amount: string, base?: string): PrintedCell[] => [
    { text: label, x: 290 },
    { text: base, x: 470, align: 'right' },
    { text: amount, x: RIGHT_PT, align: 'right' },
  ];
  printer.print(
    [],
    ...(discount
      ? [
          createLine(words.subtotal, format(subtotal)),
          createLine(words.discount, random.pick('-', '') + format(discount)),
        ]
      : []),
    ...(taxLines.length > 0 && (!discount || random.chance(0.5)) ? [createLine(words.net, format(net))] : []),
    ...taxLines.map(({ rate, base, tax }) =>
      createLine(`${words.tax} ${rate}%`, format(tax), hasBases ? format(base) : undefined),
    ),
    createLine(`${words.total} (${region.currency})`, format(total)),
    ...(prepayment
      ? [createLine(words.paid, format(prepayment)), createLine(words.due, format(total - prepayment))]
      : []),
  );
}
