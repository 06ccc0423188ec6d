import { getMode } from '../../../collections/statistics.ts';
import { getDistanceEm, getMoney, hasLetters, maskText, type PrintedRow, removeSpans } from '../rows/printed-row.ts';
import { splitAbreastRow } from './abreast.ts';
import { findBalancesBelowLabels, findInlineBalances } from './balances.ts';
import { readAmounts } from './columns.ts';
import { EntryBuilder } from './entry-builder.ts';
import { type Header, parseHeader } from './header.ts';
import type { Item, LabelledBalance } from './items.ts';
import { findMetadata } from './metadata.ts';
import { classifyText, getHeadingKey, isEmphasized, SectionTracker } from './sections.ts';

/** A line of section words with a larger distance to the row above starts a new part of a list. */
const MIN_HEADING_DISTANCE_EM = 1.9;

/** A heading or a serial number starts at most this far left of the date column. */
const MAX_OUTDENT_EM = 10;

/** The left margins of facing pages differ by at most this much. */
const MAX_MARGIN_OFFSET_PT = 40;

/** Finds the items of a statement, one page at a time. A header and a section stay in effect on the following pages. */
export class StatementScanner {
  readonly #sections = new SectionTracker();
  readonly #entryBuilder = new EntryBuilder(this.#sections);
  #header: Header | undefined;
  /** Left edge of the dates since `#header`. */
  #dateLeft: number | undefined;
  #hasBalances = false;
  /** The rows since the last header or heading on this page. They share their columns. */
  #listRows: PrintedRow[] = [];

  /** Returns the items in `rows`, the rows of one page, in reading order. */
  scanPage(rows: readonly PrintedRow[]): Item[] {
    const remainders = rows.map((row) => removeSpans(row, findInlineBalances(row, undefined).spans));
    const { headers, headerLineIndexes } = findHeaders(remainders);
    const balances: LabelledBalance[] = [];
    const summaryRows = new Set<PrintedRow>();
    /** For each row that the entry builder is given, the index of the row that it is a part of. */
    const rowIndexes = new Map<PrintedRow, number>();
    let panelEdge = -Infinity;
    for (const [index, remainder] of remainders.entries()) {
      if (remainder !== rows[index])
        balances.push(...findInlineBalances(rows[index] as PrintedRow, this.#header).balances);
      // A list starts at its opening balance, and may have other columns than the rows above.
      if (remainder !== rows[index] && balances.at(-1)?.role === 'opening' && remainder.numbers.length === 0)
        this.#readListRows();
      const header = headers.get(index);
      if (header) {
        this.#startList(header);
        panelEdge = getPanelEdge(header, remainder.size);
      }
      if (headerLineIndexes.has(index) || summaryRows.has(remainder)) continue;
      const summary = isListRow(remainder) ? [] : findBalancesBelowLabels(remainders, index, headerLineIndexes);
      for (const { balance, row } of summary) {
        balances.push(balance);
        if (!hasLetters(maskText(row.text, [...row.numbers, ...row.dates]))) summaryRows.add(row);
      }
      const row = removeSpans(
        remainder,
        remainder.phrases.filter(({ left }) => left < panelEdge),
      );
      if (isHeading(row, rows[index - 1]) && this.#listRows.some((other) => getMoney(other).length > 0))
        this.#readListRows();
      for (const part of splitAbreastRow(row)) {
        this.#listRows.push(part);
        rowIndexes.set(part, index);
      }
    }
    this.#readListRows();

    const { entries, usedRows } = this.#entryBuilder.takeResults();
    const entryRowIndexes = new Set([...usedRows].map((row) => rowIndexes.get(row)));
    const metadata = rows.flatMap((row, index) =>
      entryRowIndexes.has(index)
        ? []
        : findMetadata(rows, index, headerLineIndexes.has(index) || row !== remainders[index]),
    );
    return [...metadata, ...balances, ...entries].sort((a, b) => a.top - b.top);
  }

  #startList(header: Header): void {
    this.#readListRows();
    this.#entryBuilder.endRun();
    this.#sections.addHeader(header);
    this.#header = header;
    this.#dateLeft = undefined;
  }

  #readListRows(): void {
    const rows = this.#listRows.splice(0);
    const offset = this.#measureOffset(rows);
    this.#header &&= translateHeader(this.#header, offset);
    this.#entryBuilder.translateList(offset);
    const amounts = readAmounts(rows, this.#header, this.#hasBalances);
    if (rows.some(isListRow)) this.#hasBalances = amounts.some(({ amount, balance }) => amount && balance);
    for (const [index, row] of rows.entries()) this.#entryBuilder.addRow(row, amounts[index] ?? {});
  }

  /** Returns how far the dates of `rows` are from those of the list before, since the margins of facing pages differ. */
  #measureOffset(rows: readonly PrintedRow[]): number {
    const datedRows = rows.filter(({ dates, phrases }) => dates[0] && dates[0].start === phrases[0]?.start);
    const left = getMode(datedRows, ({ dates }) => Math.round(dates[0]?.left ?? 0));
    if (left === undefined) return 0;
    const offset = left - (this.#dateLeft ?? left);
    if (Math.abs(offset) > MAX_MARGIN_OFFSET_PT) return 0;
    this.#dateLeft = left;
    return offset;
  }
}

/** Returns the headers in `rows` by the index of their first line, and the indexes of all their lines. */
function findHeaders(rows: readonly PrintedRow[]): { headers: Map<number, Header>; headerLineIndexes: Set<number> } {
  const [headers, headerLineIndexes] = [new Map<number, Header>(), new Set<number>()];
  for (const index of rows.keys()) {
    const header = headerLineIndexes.has(index) ? undefined : parseHeader(rows, index);
    if (!header) continue;
    headers.set(index, header);
    for (let line = 0; line < header.lineCount; line++) headerLineIndexes.add(index + line);
  }
  return { headers, headerLineIndexes };
}

/** Returns the position left of which text starts only in a panel beside the list of `header`. */
function getPanelEdge({ cells }: Header, size: number): number {
  const [first] = cells.filter(({ role }) => role).sort((a, b) => a.left - b.left);
  const isAtEdge =
    first && cells.some(({ role }) => role === 'description') && cells.some(({ role }) => role === 'date');
  return isAtEdge ? first.left - MAX_OUTDENT_EM * size : -Infinity;
}

const isListRow = (row: PrintedRow): boolean => row.dates.length > 0 && getMoney(row).length > 0;

const isHeading = (row: PrintedRow, previousRow: PrintedRow | undefined): boolean =>
  row.phrases.length === 1 &&
  row.dates.length === 0 &&
  hasLetters(row.text) &&
  (!previousRow || isEmphasized(row, previousRow.size) || getDistanceEm(previousRow, row) > MIN_HEADING_DISTANCE_EM) &&
  classifyText(getHeadingKey(row) ?? '') !== undefined;

const translateHeader = (header: Header, offset: number): Header => ({
  ...header,
  cells: header.cells.map((cell) => ({ ...cell, left: cell.left + offset, right: cell.right + offset })),
});
