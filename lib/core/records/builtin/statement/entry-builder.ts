import { sumBy, toMinorUnits } from '../amounts.ts';
import { toKey } from '../rows/keywords.ts';
import {
  type DateSpan,
  findWidestGap,
  getDistanceEm,
  getGapX,
  getRowBox,
  type NumberSpan,
  type PrintedRow,
} from '../rows/printed-row.ts';
import { type RowAmounts, toPrintedAmount } from './columns.ts';
import {
  type Description,
  findColumnDate,
  findMarkBelow,
  findSignWord,
  getDescription,
  isInDescriptionColumn,
  type ListGeometry,
  measureGeometry,
  translateGeometry,
} from './entry-row.ts';
import type { Entry, PrintedDate } from './items.ts';
import { classifyText, isEmphasized, type SectionTracker } from './sections.ts';
import { getUncertainty, hasPayeeWords, isTotalLabel } from './uncertainty.ts';

/** Rows that are further apart are not consecutive rows of a list. */
const MAX_ROW_DISTANCE_EM = 4;
/** Maximum distance between the lines of one description. */
const MAX_LINE_DISTANCE_EM = 1.9;
/** A shorter run of entries is taken for a list only under a heading, or in the columns of an earlier list. */
const MIN_RUN_ENTRY_COUNT = 3;
/** A row without an amount. It belongs to the entry before it or after it. */
interface TextLine {
  readonly row: PrintedRow;
  readonly text: string;
  readonly date: DateSpan | undefined;
}

/** Turns the rows of a statement, given in reading order, into entries. */
export class EntryBuilder {
  readonly #sections: SectionTracker;
  #entries: Entry[] = [];
  /** The rows that became part of an entry. */
  #usedRows = new Set<PrintedRow>();
  #geometry: ListGeometry | undefined;
  #date: PrintedDate | undefined;
  /** The current run: its entries, the row of the last one, and the rows since. */
  #run: Entry[] = [];
  #runId = 0;
  #isRunIntroduced = false;
  #isRunAligned = false;
  #hasRunDate = false;
  #lastRow: PrintedRow | undefined;
  #lines: TextLine[] = [];
  /** True if the list prints an amount on the last line of its entry. */
  #isBottomAligned = false;
  /** True if the list has entries without a date of their own, and no total has ended it. */
  #inheritsDates = false;

  constructor(sections: SectionTracker) {
    this.#sections = sections;
  }

  /** Returns the entries and rows since the last call. */
  takeResults(): { entries: Entry[]; usedRows: Set<PrintedRow> } {
    this.endRun();
    const results = { entries: this.#entries, usedRows: this.#usedRows };
    [this.#entries, this.#usedRows] = [[], new Set()];
    return results;
  }

  /** Moves the expected positions of the dates and descriptions by `offset` points. */
  translateList(offset: number): void {
    this.#geometry &&= translateGeometry(this.#geometry, offset);
  }

  addRow(row: PrintedRow, amounts: RowAmounts): void {
    const previousRow = this.#lines.at(-1)?.row ?? this.#lastRow;
    if (previousRow && getDistanceEm(previousRow, row) > MAX_ROW_DISTANCE_EM) this.endRun();
    const { amount, balance } = amounts;
    const date = findColumnDate(
      row,
      this.#sections.isAfterHeader && this.#lines.length === 0 ? undefined : this.#geometry,
      amount !== undefined,
    );
    const description = getDescription(row, amounts, date, this.#run.length > 0 ? this.#geometry : undefined);
    if (amount) {
      this.#addAmountRow(row, { ...amounts, amount }, date, description);
      return;
    }
    const lastEntry = this.#run.at(-1);
    const mark = lastEntry && this.#lastRow && findMarkBelow(row, this.#lastRow, lastEntry);
    if (mark && lastEntry && !lastEntry.balance) lastEntry.mark ??= mark;
    if (balance?.isMoney && !date && lastEntry && !isTotalLabel(row.key, false))
      lastEntry.balance ??= toPrintedAmount(balance);
    if (date || this.#isDescriptionLine(row, description)) this.#lines.push({ row, text: description.text, date });
    else if (description.left !== undefined && !mark) this.#addOtherText(row);
  }

  /** Ends the current run of entries. Lines directly below its last entry continue that entry's description. */
  endRun(): void {
    const lines = this.#lines.splice(0);
    const firstDetached = lines.findIndex(
      ({ row }, index) => getDistanceEm(lines[index - 1]?.row ?? this.#lastRow ?? row, row) > MAX_LINE_DISTANCE_EM,
    );
    this.#appendLines(firstDetached < 0 ? lines : lines.slice(0, firstDetached));
    // An entry that starts at the bottom of a page gives its date to the rows of the next page.
    const lastDate = lines.findLast(({ date }) => date && this.#run.length > 0 && this.#inheritsDates)?.date;
    if (lastDate) this.#date = { token: lastDate.token, hasYear: lastDate.hasYear };
    const isListed = this.#isRunIntroduced || this.#isRunAligned || this.#run.length >= MIN_RUN_ENTRY_COUNT;
    for (const entry of this.#run) {
      if (!this.#hasRunDate && !this.#inheritsDates) entry.date = undefined;
      const hasListDate = this.#hasRunDate || entry.date !== undefined;
      const isLoneAmount = this.#run.length === 1 && !entry.description && !this.#isRunIntroduced;
      if (
        entry.uncertainty !== 'excluded-section' &&
        (!hasListDate || isLoneAmount || !(isListed || (entry.balance && entry.description)))
      )
        entry.uncertainty = 'unlisted';
    }
    this.#run = [];
    this.#runId++;
    this.#lastRow = undefined;
    this.#hasRunDate = false;
  }

  #addOtherText(row: PrintedRow): void {
    this.endRun();
    this.#sections.addText(row, this.#geometry?.size ?? row.size);
  }

  #isDescriptionLine(row: PrintedRow, { left }: Description): boolean {
    const geometry = this.#geometry;
    const previousRow = this.#lines.at(-1)?.row ?? this.#lastRow;
    const isAdjacent = previousRow !== undefined && getDistanceEm(previousRow, row) <= MAX_LINE_DISTANCE_EM;
    if (left === undefined) return false;
    if (this.#lines.some(({ date }) => date) && isAdjacent && !isEmphasized(row, row.size)) return true;
    return geometry !== undefined && isInDescriptionColumn(row, left, geometry, isAdjacent);
  }

  #addAmountRow(
    row: PrintedRow,
    amounts: RowAmounts & { readonly amount: NumberSpan },
    rowDate: DateSpan | undefined,
    description: Description,
  ): void {
    const { amount, balance, column, side } = amounts;
    const ownLines = this.#takeOwnLines(row, rowDate, description);
    const date = ownLines.find((line) => line.date)?.date ?? rowDate;
    const text = [...ownLines.map((line) => line.text), description.text].filter(Boolean).join(' ');
    const key = toKey(text);
    const isTotal = isTotalLabel(key, date !== undefined);
    const continuesList =
      this.#run.length > 0 ||
      this.#sections.isAfterHeader ||
      (this.#date !== undefined && (balance !== undefined || this.#inheritsDates));
    if (!date && !this.#isUndatedEntry(key, amount, isTotal, continuesList)) {
      this.endRun();
      if (isTotal) this.#endList();
      return;
    }

    const { block, isIntroduced } = this.#sections.enterList();
    const geometry = this.#geometry;
    const isAligned =
      geometry !== undefined &&
      getGapX(geometry.amount, amount) < 0 &&
      Math.abs((date?.left ?? geometry.dateLeft) - geometry.dateLeft) < row.size;
    if (this.#run.length === 0) [this.#isRunIntroduced, this.#isRunAligned] = [isIntroduced, isAligned];
    const uncertainty = getUncertainty({ row, key, amounts, hasDate: date !== undefined }, block, geometry);
    if (date && (!uncertainty || uncertainty === 'total')) this.#date = { token: date.token, hasYear: date.hasYear };
    const { left, right, bottom } = getRowBox(row, row.phrases[0], balance ?? amount);
    const entry: Entry = {
      kind: 'entry',
      page: row.page,
      left,
      top: getRowBox(ownLines[0]?.row ?? row).top,
      right,
      bottom,
      date: uncertainty && date ? date : this.#date,
      description: text,
      magnitude: toMinorUnits(amount.magnitude),
      mark: amount.mark ?? (column ? undefined : findSignWord(row)),
      currency: amount.currency,
      hasDecimals: amount.decimalCount > 0,
      column,
      side,
      balance: balance && toPrintedAmount(balance),
      block,
      runId: this.#runId,
      uncertainty,
    };
    this.#entries.push(entry);
    this.#run.push(entry);
    this.#lastRow = row;
    this.#inheritsDates ||= uncertainty === 'inherited-date' && this.#hasRunDate;
    this.#hasRunDate ||= date !== undefined;
    for (const usedRow of uncertainty === 'unlisted' ? [] : [row, ...ownLines.map((line) => line.row)])
      this.#usedRows.add(usedRow);
    if (date && !uncertainty) this.#geometry = measureGeometry(ownLines[0]?.row ?? row, row, date, amounts);
    if (isTotal && !this.#inheritsDates) this.#sections.addTotal();
  }

  #endList(): void {
    this.#sections.addTotal();
    this.#inheritsDates = false;
  }

  /** Without a date, an amount is an entry only in a list, or as a fee or interest after one. */
  #isUndatedEntry(key: string, amount: NumberSpan, isTotal: boolean, continuesList: boolean): boolean {
    if (amount.magnitude === 0) return false;
    // "Total Fuel" is a payee, unless its amount is the sum of the entries above it.
    if (isTotal)
      return (
        continuesList &&
        hasPayeeWords(key) &&
        toMinorUnits(amount.magnitude) !== sumBy(this.#run, ({ magnitude }) => magnitude)
      );
    if (continuesList) return true;
    const isAligned = this.#geometry !== undefined && getGapX(this.#geometry.amount, amount) < 0;
    const topic = classifyText(key);
    return this.#date !== undefined && (isAligned || topic === 'interest' || topic === 'debit');
  }

  /** Returns the lines above `row` that start its entry, and gives the others to the previous entry. */
  #takeOwnLines(row: PrintedRow, rowDate: DateSpan | undefined, description: Description): TextLine[] {
    const lines = this.#lines.splice(0);
    const datedIndex = lines.findLastIndex(({ date }) => date);
    const isSameColumn = rowDate && Math.abs(rowDate.left - (lines[datedIndex]?.date?.left ?? 0)) < row.size;
    let start = datedIndex;
    if (datedIndex >= 0 && !isSameColumn) {
      this.#isBottomAligned = lines[datedIndex]?.text !== '';
    } else {
      const precedesAmount = !rowDate && (this.#isBottomAligned || !description.text);
      const gapIndex = this.#lastRow && findWidestGap([this.#lastRow, ...lines.map((line) => line.row), row]);
      start = gapIndex ?? (precedesAmount ? 0 : lines.length);
      start = Math.max(start, datedIndex + 1);
    }
    this.#appendLines(lines.slice(0, start));
    return lines.slice(start);
  }

  #appendLines(lines: readonly TextLine[]): void {
    const entry = this.#run.at(-1);
    if (!entry || lines.length === 0) return;
    entry.description = [entry.description, ...lines.map(({ text }) => text)].filter(Boolean).join(' ');
    for (const { row } of lines) this.#usedRows.add(row);
  }
}
