/** Keeps a number that OCR may have misread from being typed. */
import { inferTableTypes, type TypingOptions, type TypingResult } from '../document/values/type-tables.ts';
import { MIN_CERTAIN_CONFIDENCE, MIN_PLAUSIBLE_CONFIDENCE } from '../model/confidence.ts';
import type { JoinedCell, JoinedTable } from '../model/document.ts';
import type { Check, Warning } from '../model/result.ts';
import { checkTables } from './check-tables.ts';

/** A format is usual if at least this fraction of the numbers in a cell's column, or in its row, have it. */
const MIN_USUAL_FORMAT_RATIO = 0.2;

/** If this fraction of a column's numbers have one format, the rest of a row does not excuse another. */
const MIN_UNIFORM_RATIO = 0.7;

/** Counts numbers by their format. */
class FormatCounts {
  readonly #counts = new Map<string, number>();
  #total = 0;

  add(cell: JoinedCell): this {
    const format = getNumberFormat(cell.text);
    if (format === undefined) return this;
    this.#counts.set(format, this.#getCount(format) + 1);
    this.#total++;
    return this;
  }

  get isUniform(): boolean {
    return Math.max(...this.#counts.values()) >= Math.max(2, MIN_UNIFORM_RATIO * this.#total);
  }

  isUsual(format: string): boolean {
    return this.#getCount(format) >= Math.max(2, MIN_USUAL_FORMAT_RATIO * this.#total);
  }

  /** Returns true if more numbers have a comma where `format` has a period, or the reverse. */
  hasOtherSeparator(format: string): boolean {
    const swapped = format.replace(/[.,]/, (separator) => (separator === '.' ? ',' : '.'));
    return this.#getCount(swapped) > this.#getCount(format);
  }

  /** Returns true if `format` has three decimals where more numbers have one or two, as 1,234 misread as 1.234 does. */
  hasFewerDecimals(format: string): boolean {
    const [separator, count] = format;
    return count === '3' && this.#getCount(`${separator}1`) + this.#getCount(`${separator}2`) > this.#getCount(format);
  }

  #getCount(format: string): number {
    return this.#counts.get(format) ?? 0;
  }
}

/**
 * Returns the last separator of a number and the count of digits after it, such as ".2", or "" for plain digits.
 * Returns undefined unless `text` is mostly digits.
 */
function getNumberFormat(text: string): string | undefined {
  const digitCount = text.replace(/\D/g, '').length;
  if (digitCount === 0 || digitCount < text.replace(/\P{L}/gu, '').length) return undefined;
  const [, separator, digits = ''] = /([.,]+)(\d+)\D*$/.exec(text) ?? [];
  return separator ? `${separator}${digits.length}` : '';
}

/** Returns true if `cell` is one of the amounts that `check` adds up, or may be. */
const isInCheck = (cell: JoinedCell, { kind, row = -1, col }: Check): boolean =>
  kind === 'column-total' ? cell.col === col && cell.row <= row : cell.row === row;

function markUncertainCells(table: JoinedTable, failedChecks: readonly Check[]): JoinedTable {
  const columns = Array.from({ length: table.columnCount }, () => new FormatCounts());
  for (const { cells } of table.rows())
    for (const cell of cells) if (cell.row >= table.headerRows) columns[cell.col]?.add(cell);

  function isUncertain(cell: JoinedCell, row: readonly JoinedCell[]): boolean {
    const [format, column] = [getNumberFormat(cell.text), columns[cell.col]];
    if (cell.confidence === undefined || format === undefined || !column || cell.row < table.headerRows) return false;
    if (cell.corrected) return false;
    if (cell.confidence < MIN_PLAUSIBLE_CONFIDENCE || column.hasOtherSeparator(format)) return true;
    if (column.hasFewerDecimals(format) && !/^\D*0?[.,]/.test(cell.text)) return true;
    if (cell.confidence >= MIN_CERTAIN_CONFIDENCE) return false;
    const isUsual =
      column.isUsual(format) ||
      (!column.isUniform && row.reduce((counts, other) => counts.add(other), new FormatCounts()).isUsual(format));
    return !isUsual || failedChecks.some((check) => isInCheck(cell, check));
  }

  return {
    ...table,
    *rows() {
      for (const { page, cells } of table.rows())
        yield { page, cells: cells.map((cell) => (isUncertain(cell, cells) ? { ...cell, uncertain: true } : cell)) };
    },
  };
}

/**
 * Infers the types of tables that OCR has read. A recognized number is typed only if its confidence, the format of its
 * column and any check agree. Otherwise its cell is marked as `uncertain`, in `joined` too.
 */
export function inferRecognizedTableTypes(
  tables: readonly JoinedTable[],
  options: TypingOptions,
): { joined: JoinedTable[]; typed: TypingResult } {
  const tentativeTables = inferTableTypes(
    tables.map((table) => markUncertainCells(table, [])),
    options,
  ).tables;
  const failedChecks = Map.groupBy(
    checkTables(tentativeTables, []).filter(({ passed }) => !passed),
    (check) => check.table,
  );
  const joined = tables.map((table, index) => markUncertainCells(table, failedChecks.get(index) ?? []));
  const typed = inferTableTypes(joined, options);
  return { joined, typed: { ...typed, warnings: [...typed.warnings, ...joined.flatMap(createUncertaintyWarnings)] } };
}

/** Returns one warning for each column of `table` that has uncertain cells. */
function createUncertaintyWarnings(table: JoinedTable, tableIndex: number): Warning[] {
  const columns = new Map<number, { example: JoinedCell; count: number }>();
  for (const { cells } of table.rows()) {
    for (const cell of cells.filter(({ uncertain }) => uncertain))
      columns.getOrInsert(cell.col, { example: cell, count: 0 }).count++;
  }
  return [...columns.values()].map(({ example: { page, col, text }, count }) => ({
    code: 'uncertain-number',
    page,
    table: tableIndex,
    col,
    message: `Table ${tableIndex + 1}, column ${col + 1}: "${text.replaceAll('\n', ' ')}" ${count > 1 ? `and ${count - 1} more stay` : 'stays'} text, since OCR is not certain of the value. Compare with the page.`,
  }));
}
