import type { Random } from '../../../../fit/random.ts';
import { addDays, formatCents } from './formats.ts';
import type { PrintedCell, Printer } from './printer.ts';
import type { Account, Design, Transaction } from './statement-design.ts';

export const LEFT_PT = 30;
const COLUMN_WIDTH_PT = 70;
const SIDE_PANEL_LEFT_PT = 505;

export const sumCents = (transactions: readonly Transaction[]): number =>
  transactions.reduce((sum, { cents }) => sum + cents, 0);

/** Prints lists of transactions. */
export class ListPrinter {
  readonly #printer: Printer;
  readonly #design: Design;
  readonly #random: Random;
  /** Moves the amounts of the current list left. */
  #offset = 0;

  constructor(printer: Printer, design: Design, random: Random) {
    [this.#printer, this.#design, this.#random] = [printer, design, random];
  }

  get #columns() {
    const { balances, signs, hasValueDates, isAmountFirst, isCreditFirst } = this.#design;
    const balance = 490 - this.#offset;
    const last = balance - (balances === 'never' ? 0 : COLUMN_WIDTH_PT);
    const first = last - (signs === 'columns' ? COLUMN_WIDTH_PT : 0);
    const text = LEFT_PT + (hasValueDates ? 2 : 1) * 52;
    const [debit, credit] = isAmountFirst ? [text + 60, text + 60] : isCreditFirst ? [last, first] : [first, last];
    return {
      valueDate: LEFT_PT + 52,
      description: isAmountFirst ? text + 75 : text,
      debit,
      credit,
      balance,
      extra: isAmountFirst ? balance : first - COLUMN_WIDTH_PT,
    };
  }

  printHeader(currency: string): void {
    const { words, signs, balances, hasValueDates, extraColumn, region } = this.#design;
    const columns = this.#columns;
    const suffix = currency === region.currency ? '' : ` (${currency})`;
    const amountCells =
      signs === 'columns'
        ? [
            { text: words.debit, x: columns.debit },
            { text: words.credit, x: columns.credit },
          ]
        : [{ text: words.amount + suffix, x: columns.debit }];
    const rightCells = [
      ...amountCells,
      { text: balances === 'never' ? undefined : words.balance, x: columns.balance },
      { text: { foreign: 'Foreign amount', points: 'Reward points' }[extraColumn], x: columns.extra },
    ];
    const cells: PrintedCell[] = [
      { text: words.date, x: LEFT_PT },
      { text: hasValueDates ? words.valueDate : undefined, x: columns.valueDate },
      { text: words.description, x: columns.description },
      ...rightCells.map((cell) => ({ ...cell, align: 'right' as const })),
    ];
    // A heading of two words wraps.
    const getLine = (line: number) =>
      cells.map((cell) => ({ ...cell, bold: true, text: cell.text?.split(' ').at(line - 2) }));
    this.#printer.reserveLines(5);
    this.#printer.print(getLine(0), getLine(1));
  }

  /** Prints `label`, and `cents` where the balance is. Without a balance column, the column gives its sign. */
  printBalanceRow(label: string, cents: number): void {
    const { signs, balances, hasHeader, formatBalance, formatDigits } = this.#design;
    const { description, balance, debit, credit } = this.#columns;
    const isSignedByColumn = signs === 'columns' && balances === 'never' && hasHeader;
    const amount = isSignedByColumn
      ? { text: formatDigits(cents), x: cents < 0 ? debit : credit }
      : { text: formatBalance(cents), x: balance };
    this.#printer.print([
      { text: label, x: description },
      { ...amount, align: 'right' },
    ]);
  }

  printTotal(transactions: readonly Transaction[]): void {
    const { words, signs, formatAmount } = this.#design;
    const { debit, credit } = this.#columns;
    const createCell = (x: number, matches: (cents: number) => boolean): PrintedCell => ({
      text: formatAmount(sumCents(transactions.filter(({ cents }) => matches(cents)))),
      x,
      align: 'right',
    });
    const amounts =
      signs === 'columns'
        ? [createCell(debit, (cents) => cents < 0), createCell(credit, (cents) => cents > 0)]
        : [createCell(debit, () => true)];
    this.#printer.print([{ text: words.total, x: LEFT_PT, bold: true }, ...amounts]);
  }

  /** Prints `transactions` under `heading`, and repeats what the design repeats after a page break. */
  printList(account: Account, transactions: readonly Transaction[], heading?: string, printFirstRow = () => {}): void {
    const [printer, design] = [this.#printer, this.#design];
    const { onPageStart, onPageEnd } = printer;
    this.#offset = heading ? this.#random.pick(0, 0, 30) : 0;
    printer.skipLines(1);
    printer.reserveLines(7);
    if (heading) printer.print([{ text: heading, x: LEFT_PT, bold: design.font !== 'mono' }]);
    if (design.hasHeader) this.printHeader(account.currency);
    printFirstRow();
    let previous: Transaction | undefined;
    const carryBalance = () =>
      design.carriesBalance && previous && this.printBalanceRow(design.words.carried, previous.balance);
    printer.onPageEnd = () => {
      carryBalance();
      onPageEnd();
    };
    printer.onPageStart = () => {
      onPageStart();
      if (design.hasHeaderOnEachPage && heading)
        printer.print([{ text: `${heading} ${design.words.continued}`, x: LEFT_PT, bold: true }]);
      if (design.hasHeaderOnEachPage) this.printHeader(account.currency);
      carryBalance();
    };
    for (const [index, transaction] of transactions.entries()) {
      const hasBalance =
        design.balances === 'row' || (design.balances === 'day' && transactions[index + 1]?.date !== transaction.date);
      const hasDate = !transaction.isUndated && !(design.inheritsDates && previous?.date === transaction.date);
      const panel: PrintedCell[] =
        design.hasSidePanel && index < 3
          ? [
              { text: 'Rate', x: SIDE_PANEL_LEFT_PT },
              { text: design.formatDigits(125 * (index + 1)), x: 575, align: 'right' },
            ]
          : [];
      this.#printTransaction(transaction, hasDate, hasBalance, panel);
      previous = transaction;
    }
    Object.assign(printer, { onPageStart, onPageEnd });
  }

  #printTransaction(transaction: Transaction, hasDate: boolean, hasBalance: boolean, panel: PrintedCell[]): void {
    const [design, random, columns] = [this.#design, this.#random, this.#columns];
    const { date, printedCents, balance, description } = transaction;
    const dateText = hasDate ? design.formatListDate(date) : undefined;
    const isJoined =
      design.isTextNextToDate && !design.hasValueDates && !design.isAmountFirst && !design.inheritsDates && hasDate;
    const remark =
      random.chance(0.3) && !transaction.isUndated
        ? random.pick(
            `${design.formatListDate(addDays(date, -2))} REF 88${random.integer(100, 999)}`,
            `JPY ${formatCents(123_400, design.region)}`,
            'Card 4417 Main Street',
          )
        : undefined;
    const lineOffset = remark ? design.amountLine : 0;
    const extra = {
      foreign: random.chance(0.3) ? `THB ${formatCents(3 * printedCents, design.region)}` : undefined,
      points: String(random.integer(1, 90)),
    };
    const amounts = [
      { text: design.formatAmount(printedCents), x: printedCents < 0 ? columns.debit : columns.credit },
      {
        text: design.signs === 'columns' ? design.emptyCell : undefined,
        x: printedCents < 0 ? columns.credit : columns.debit,
      },
      { text: hasBalance ? design.formatBalance(balance) : undefined, x: columns.balance },
      { text: design.hasHeader || !design.isAmountFirst ? extra[design.extraColumn] : undefined, x: columns.extra },
    ];
    const firstLine: PrintedCell[] = [
      {
        text: isJoined ? `${dateText} ${description}` : dateText,
        x: LEFT_PT,
        lineOffset: lineOffset === 0.5 && !isJoined ? 0.5 : 0,
      },
      {
        text: design.hasValueDates && hasDate ? design.formatListDate(addDays(date, 1)) : undefined,
        x: columns.valueDate,
      },
      { text: isJoined ? undefined : description, x: columns.description, isRedacted: random.chance(0.05) },
      ...amounts.map((cell) => ({ ...cell, align: 'right' as const, lineOffset })),
      ...panel,
    ];
    this.#printer.print(firstLine, ...(remark ? [[{ text: remark, x: columns.description }]] : []));
  }

  /** Prints `rows` of short cells under `heading`, `groupCount` side by side. */
  printGrid(
    heading: string,
    header: readonly string[],
    rows: readonly (readonly string[])[],
    groupCount: number,
  ): void {
    const createLine = (groups: readonly (readonly string[])[], bold: boolean): PrintedCell[] =>
      groups.flatMap((texts, group) =>
        texts.map((text, index): PrintedCell => {
          const isLast = index === texts.length - 1;
          return {
            text,
            bold,
            x: LEFT_PT + 175 * group + (isLast ? 155 : 48 * index),
            align: isLast ? 'right' : 'left',
          };
        }),
      );
    if (rows.length === 0) return;
    this.#printer.skipLines(1);
    this.#printer.reserveLines(4);
    this.#printer.print([{ text: heading, x: LEFT_PT, bold: true }]);
    if (this.#design.hasHeader) this.#printer.print(createLine(Array(groupCount).fill(header), true));
    for (let start = 0; start < rows.length; start += groupCount)
      this.#printer.print(createLine(rows.slice(start, start + groupCount), false));
  }
}
