import type { JoinedCell, JoinedTable } from '../../model/document.ts';
import { isTotalLabel } from '../../text/labels.ts';
import { isIdeographic, joinWrappedLines } from '../../text/line-text.ts';
import { measureHeadingWidth, measureTextWidth } from '../../text/text-width.ts';
import { getLanguageConventions } from '../../text/tokens/conventions.ts';
import { type DateToken, parseDateToken } from '../../text/tokens/date.ts';
import { isNilDash } from '../../text/tokens/nil.ts';
import { normalizeCellText } from '../../text/tokens/normalized-text.ts';
import { type NumberToken, parseNumberToken } from '../../text/tokens/number-token.ts';
import { ColumnStats } from './column-stats.ts';
import { ParentheticalCounter } from './parenthetical-counter.ts';
import { PercentRuns, type RowNumber, toRowNumber } from './percent-runs.ts';

const LETTER = /\p{L}/u;
const DOWN_TRIANGLE = /[▽▼]/;

export interface TableStats {
  readonly table: JoinedTable;
  readonly columns: readonly ColumnStats[];
  readonly rowCount: number;
  readonly widths: readonly number[];
  readonly percentRuns: PercentRuns;
  /** Whether a header cell or a row label has Chinese or Japanese characters. */
  readonly hasIdeographs: boolean;
  /** Whether a cell marks a decrease with a triangle that points down. */
  readonly hasDownTriangles: boolean;
}

/** The possible value of a cell, based only on its own text. */
export interface ValueCandidate {
  readonly numberToken?: NumberToken;
  readonly date?: DateToken;
}

export function parseValueCandidate(text: string, language: string | undefined): ValueCandidate {
  const normalizedText = normalizeCellText(text);
  if (!normalizedText) return {};
  const numberToken = parseNumberToken(normalizedText);
  if (numberToken && (numberToken.readings['.'] || numberToken.readings[','])) return { numberToken };
  const date = parseDateToken(normalizedText, language);
  if (date) return { date };
  return numberToken ? { numberToken } : {};
}

/** Returns the text of the first of `cells` that contains a letter, or an empty string. */
export const getRowLabel = (cells: readonly JoinedCell[]): string =>
  cells.find(({ text }) => LETTER.test(text))?.text ?? '';

/** Iterates over `table` once, and retains only counts. */
export function computeTableStats(table: JoinedTable, language: string | undefined): TableStats {
  const columns = Array.from({ length: table.columnCount }, () => new ColumnStats());
  const widths = columns.map(() => 0);
  const parentheticalCounters = columns.map((column) => new ParentheticalCounter(column));
  const percentRuns = new PercentRuns(columns);
  const likelyDecimal = getLanguageConventions(language).decimal ?? '.';
  let [rowCount, hasIdeographs, hasDownTriangles] = [0, false, false];

  function countBodyRow(cells: readonly JoinedCell[]): void {
    const label = getRowLabel(cells);
    const isTotal = isTotalLabel(label);
    const numbers: RowNumber[] = [];
    for (const cell of cells) {
      const { col, text } = cell;
      const column = columns[col];
      if (!column || cell.uncertain) continue;
      const { numberToken, date } = parseValueCandidate(text, language);
      column.spacing.countCell(cell, numberToken);
      if (date) column.countDate(date, cell);
      else if (!numberToken) column.countText(cell);
      if (isTotal && (numberToken || isNilDash(text))) column.hasTotal = true;
      if (!numberToken && text.endsWith('%') && isNilDash(text))
        numbers.push({ col, kind: 'percent', value: 0, decimalCount: 0 });
      hasDownTriangles ||= !numberToken && DOWN_TRIANGLE.test(text);
      if (!numberToken || (numberToken.sign === 'brackets' && isColumnNumberRow(cells))) continue;
      column.countNumber(numberToken, cell);
      parentheticalCounters[col]?.countNumber(numberToken, cell, rowCount, label);
      numbers.push(toRowNumber(numberToken, col, likelyDecimal));
    }
    hasIdeographs ||= isIdeographic(label);
    if (numbers.length > 0) percentRuns.addRow(numbers, rowCount, label);
    else if (cells.length === 1) percentRuns.addHeading(rowCount);
  }

  for (const { cells } of table.rows()) {
    const inHeader = rowCount < table.headerRows;
    for (const cell of cells) {
      const { col, colSpan = 1, text } = cell;
      if (colSpan === 1 && col < widths.length)
        widths[col] = Math.max(widths[col] ?? 0, inHeader ? measureHeadingWidth(text) : measureTextWidth(text, cell));
      if (!inHeader || !text) continue;
      for (const column of columns.slice(col, col + colSpan)) column.addHeader(joinWrappedLines(text), colSpan > 1);
      hasIdeographs ||= isIdeographic(text);
    }
    if (!inHeader) countBodyRow(cells);
    rowCount++;
  }
  percentRuns.finish(rowCount);
  return { table, columns, rowCount, widths: widths.map(Math.ceil), percentRuns, hasIdeographs, hasDownTriangles };
}

/** Returns the sum of `getCount` over the columns of a table. */
export const sumOverColumns = ({ columns }: TableStats, getCount: (column: ColumnStats) => number): number =>
  columns.reduce((sum, column) => sum + getCount(column), 0);

/** Returns true if `cells` contains only column numbers: (1) (2) (3). */
export function isColumnNumberRow(cells: readonly JoinedCell[]): boolean {
  const texts = cells.map((cell) => cell.text).filter(Boolean);
  return texts.length > 1 && texts.every((text, i) => text === `(${i + 1})` || text === `(${i + 2})`);
}
