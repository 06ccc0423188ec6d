import { Random } from '../../../../fit/random.ts';
import { addDays } from './formats.ts';
import { type PrintedCell, Printer } from './printer.ts';
import { type Account, createAccounts, createDesign, type Design } from './statement-design.ts';
import { LEFT_PT, ListPrinter, sumCents } from './statement-lists.ts';

export interface GeneratedStatement {
  readonly design: Design;
  readonly accounts: readonly Account[];
  /** Prints the accounts, with any changes to their `printedCents`. */
  buildPdf(): Promise<Uint8Array>;
}

/** Returns the file of bank or card statements that `seed` determines. */
export function generateStatement(seed: number): GeneratedStatement {
  const random = new Random(seed);
  const design = createDesign(random);
  const accounts = createAccounts(random, design);
  return { design, accounts, buildPdf: () => printAccounts(design, accounts, new Random(seed)) };
}

const fillPattern = (pattern: string, ...values: string[]): string => pattern.replace(/#/g, () => values.shift());

function printAccounts(design: Design, accounts: readonly Account[], random: Random): Promise<Uint8Array> {
  const { words, isCard, font, mirrorOffset } = design;
  const printer = new Printer({ style: { font, size: font === 'mono' ? 7 : 8 }, mirrorOffset });
  const lists = new ListPrinter(printer, design, random);
  printer.onPageEnd = () => {
    printer.skipLines(2);
    printer.print([
      { text: 'Example Bank', x: LEFT_PT },
      { text: `${printer.pageNumber}`, x: 490, align: 'right' },
    ]);
  };
  for (const [index, account] of accounts.entries()) {
    const period = fillPattern(words.period, design.formatFullDate(account.from), design.formatFullDate(account.to));
    const accountCell = { text: `${words.account} ${account.number} ${account.currency}`, x: LEFT_PT };
    printer.onPageStart = () => {
      printer.print([{ text: isCard ? words.cardTitle : words.bankTitle, x: LEFT_PT, bold: true, size: 12 }]);
      printer.print([accountCell, { text: period, x: 260 }]);
      printer.skipLines(2);
    };
    if (index === 0) printer.onPageStart();
    else printer.breakPage();
    if (isCard) printPaymentSlip(printer, design, account);
    if (design.summary !== 'end') printSummary(printer, design, account);
    if (design.hasSections) printSections(lists, design, account);
    else printSingleList(lists, design, account);
    if (design.summary === 'end') printSummary(printer, design, account);
    printAppendices(printer, lists, design, account);
  }
  return printer.buildPdf();
}

function printPaymentSlip(printer: Printer, { words, formatFullDate, formatDigits }: Design, { to }: Account): void {
  const createLine = (...texts: string[]): PrintedCell[] =>
    texts.map((text, index) => ({ text, x: LEFT_PT + 140 * index }));
  printer.print(
    createLine(words.date, words.minimum, words.limit),
    createLine(formatFullDate(addDays(to, 21)), formatDigits(2500), formatDigits(1_200_000)),
    [],
  );
}

function printSummary(printer: Printer, design: Design, { opening, closing, transactions }: Account): void {
  const { words, summary, isCard, formatBalance, formatDigits } = design;
  const sumSign = (sign: number) => formatDigits(sumCents(transactions.filter(({ cents }) => sign * cents > 0)));
  const pairs = [
    [words.opening, formatBalance(opening)],
    [isCard ? words.payments : words.credit, sumSign(1)],
    [isCard ? words.purchases : words.debit, sumSign(-1)],
    [words.closing, formatBalance(closing)],
  ];
  const createLine = (getText: (pair: string[]) => string): PrintedCell[] =>
    pairs.map((pair, index) => ({ text: getText(pair), x: 140 + 125 * index, align: 'right' }));
  if (summary === 'rows' || summary === 'dated') return;
  printer.skipLines(1);
  if (summary === 'box') {
    printer.print(
      ...pairs.map(([label, amount]): PrintedCell[] => [
        { text: label, x: LEFT_PT },
        { text: amount, x: 260, align: 'right' },
      ]),
    );
  } else {
    const labelLines = summary === 'wrapped' ? [/^\S+/, /(?<= ).*/] : [/.*/];
    printer.print(
      ...labelLines.map((part) => createLine(([label]) => part.exec(label)?.[0])),
      createLine(([, amount]) => amount),
    );
  }
}

function printSingleList(lists: ListPrinter, design: Design, account: Account): void {
  const { words, summary, isNewestFirst } = design;
  const createRowPrinter = (label: string, date: string, cents: number) => () => {
    if (summary === 'rows') lists.printBalanceRow(label, cents);
    if (summary === 'dated') lists.printBalanceRow(fillPattern(words.datedBalance, design.formatFullDate(date)), cents);
  };
  const rowPrinters = [
    createRowPrinter(words.opening, account.from, account.opening),
    createRowPrinter(words.closing, account.to, account.closing),
  ];
  const [printFirstRow, printLastRow] = isNewestFirst ? rowPrinters.reverse() : rowPrinters;
  lists.printList(
    account,
    isNewestFirst ? account.transactions.toReversed() : account.transactions,
    undefined,
    printFirstRow,
  );
  if (design.signs === 'columns') lists.printTotal(account.transactions);
  printLastRow();
}

function printSections(lists: ListPrinter, design: Design, account: Account): void {
  const { words, isCard } = design;
  const { credits, debits, checks, interest } = Object.groupBy(
    account.transactions,
    ({ cents, checkNumber, isUndated }) =>
      isUndated ? 'interest' : checkNumber ? 'checks' : cents > 0 ? 'credits' : 'debits',
  );
  const sections = [
    [credits, isCard ? words.payments : words.credits],
    [debits, isCard ? words.purchases : words.debits],
    [interest, 'Interest Charged'],
  ] as const;
  for (const [transactions, heading] of sections.filter(([transactions]) => transactions)) {
    lists.printList(account, transactions, heading);
    lists.printTotal(transactions);
  }
  printChecks(lists, design, words.checks, checks ?? []);
}

function printChecks(lists: ListPrinter, design: Design, heading: string, checks: Account['transactions']): void {
  const rows = checks.map(({ checkNumber, date, printedCents }) => [
    `${checkNumber}${checkNumber % 4 === 0 ? ' *' : ''}`,
    design.formatListDate(date),
    design.formatDigits(printedCents),
  ]);
  lists.printGrid(heading, ['Number', 'Date', 'Amount'], rows, design.checksAbreast);
}

/** Prints the tables that have dates and amounts, but no further transactions. */
function printAppendices(printer: Printer, lists: ListPrinter, design: Design, { transactions }: Account): void {
  const { words, formatListDate, formatBalance, formatDigits } = design;
  if (design.hasCheckRecap)
    printChecks(
      lists,
      design,
      words.checks,
      transactions.filter(({ checkNumber }) => checkNumber),
    );
  if (design.hasDailyBalances) {
    const rows = [...new Map(transactions.map(({ date, balance }) => [formatListDate(date), formatBalance(balance)]))];
    lists.printGrid(words.dailyBalances, ['Date', words.checks ? 'Amount' : words.balance], rows, 3);
  }
  if (design.isCard && words.checks) {
    const createLine = (...texts: string[]): PrintedCell[] =>
      texts.map((text, index) => ({ text, x: LEFT_PT + 110 * index }));
    printer.print(
      [],
      [{ text: 'Interest Charge Calculation', x: LEFT_PT, bold: true }],
      createLine('Type of Balance', 'Rate', 'Expires', 'Subject to Interest', 'Interest'),
      createLine('Purchases', '21.99%', design.formatFullDate('2026-12-31'), formatDigits(81_234), formatDigits(1488)),
      createLine('Cash Advances', '27.99%', '', formatDigits(0), formatDigits(0)),
    );
  }
}
