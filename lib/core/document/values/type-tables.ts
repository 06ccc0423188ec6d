import { createLazy } from '../../collections/lazy.ts';
import type { JoinedCell, JoinedTable, Row, TypedCell, TypedTable } from '../../model/document.ts';
import type { Line, Warning } from '../../model/result.ts';
import { joinWrappedLines } from '../../text/line-text.ts';
import type { Conventions, Value } from '../../text/tokens/conventions.ts';
import { isNilDash, toNilValue } from '../../text/tokens/nil.ts';
import { isDefiniteAmount } from '../../text/tokens/number-token.ts';
import { createAmbiguityWarnings } from './ambiguity-warnings.ts';
import { resolveByArithmetic } from './arithmetic-evidence.ts';
import { type ColumnFormat, inferColumnFormats } from './column-formats.ts';
import { isLabelledCode } from './column-roles.ts';
import { LocaleStats } from './locale-stats.ts';
import { countProseVotes } from './prose-votes.ts';
import {
  computeTableStats,
  getRowLabel,
  isColumnNumberRow,
  parseValueCandidate,
  type TableStats,
} from './table-stats.ts';
import { resolveDateValue, resolveNumberValue } from './type-cell.ts';

/** A table with at most this many columns may be a list of labels, each with its value to the right. */
const MAX_KEY_VALUE_COLUMN_COUNT = 4;

/** The rows of a document's first tables are typed once and retained, up to this many cells: about 20 MB. */
const MAX_RETAINED_CELL_COUNT = 100_000;

export interface TypingOptions {
  /** A BCP 47 tag, which overrides the conventions inferred from the document. */
  readonly locale?: string | undefined;
  readonly language?: string | undefined;
  readonly lines: () => Iterable<Line>;
  /** Returns for each column of `table` how many sums hold. They are the evidence for uncertain values. */
  readonly countProvedSums: (table: TypedTable) => readonly number[];
}

export interface TypingResult {
  readonly tables: TypedTable[];
  readonly warnings: Warning[];
  /** Returns the document-wide conventions, for parsing values outside tables. */
  conventions(): Conventions;
}

/** Computes column statistics, infers each column's format, and returns tables whose cells are typed lazily. */
export function inferTableTypes(joinedTables: readonly JoinedTable[], options: TypingOptions): TypingResult {
  const tableStats = joinedTables.map((table) => computeTableStats(table, options.language));
  const localeStats = new LocaleStats(tableStats, () => countProseVotes(options.lines()), options);
  const { language, countProvedSums } = options;
  const formatsByTable = tableStats.map((stats) => ({
    stats,
    columns: resolveByArithmetic(inferColumnFormats(stats, localeStats), (columns) =>
      countProvedSums(createTypedTable(stats, columns, language)),
    ),
  }));
  return {
    tables: cacheRows(formatsByTable.map(({ stats, columns }) => createTypedTable(stats, columns, language))),
    warnings: formatsByTable.flatMap(({ columns }, index) => createAmbiguityWarnings(columns, index)),
    conventions: () => localeStats.getConventions(),
  };
}

/** The checks, the templates and each writer all iterate over the rows. */
function cacheRows(tables: readonly TypedTable[]): TypedTable[] {
  let cellCount = 0;
  return tables.map((table) => {
    cellCount += table.rowCount * table.columnCount;
    return cellCount > MAX_RETAINED_CELL_COUNT ? table : { ...table, rows: createLazy(() => [...table.rows()]) };
  });
}

function createTypedTable(
  stats: TableStats,
  columns: readonly ColumnFormat[],
  language: string | undefined,
): TypedTable {
  const { table, rowCount, widths, percentRuns } = stats;

  function parseCellValue(cell: JoinedCell, index: number, row: readonly JoinedCell[]): Value | undefined {
    const column = columns[cell.col];
    if (!column || cell.uncertain) return undefined;
    const { numberToken, date } = parseValueCandidate(cell.text, language);
    // A year or date in a header row stays text. A definite amount there is data in a table without a header.
    if (
      cell.row < table.headerRows &&
      !(numberToken && isDefiniteAmount(numberToken) && /[.,]/.test(numberToken.digits))
    )
      return undefined;
    if (date) return resolveDateValue(date, column);
    // A lone dash that OCR read may be a piece of a rule, so it is not taken for a zero.
    if (!numberToken && cell.confidence !== undefined && !cell.corrected) return undefined;
    if (!numberToken)
      return isNilDash(cell.text) && (column.isDashZero || cell.text.endsWith('%')) ? toNilValue(cell.text) : undefined;
    if (numberToken.sign === 'brackets' && isColumnNumberRow(row)) return undefined;
    const label = table.columnCount <= MAX_KEY_VALUE_COLUMN_COUNT && row[index - 1]?.text;
    if (label && isLabelledCode(numberToken, joinWrappedLines(label), column.stats)) return undefined;
    const isBarePercentage = percentRuns.isBarePercentage(numberToken, cell, column.decimal ?? '.', () =>
      getRowLabel(row),
    );
    return resolveNumberValue(isBarePercentage ? { ...numberToken, suffix: '%' } : numberToken, column);
  }

  function* iterateRows(): Iterable<Row<TypedCell>> {
    for (const { page, cells } of table.rows()) {
      yield { page, cells: cells.map((cell, index) => createTypedCell(cell, parseCellValue(cell, index, cells))) };
    }
  }

  return { ...table, rowCount, widths, rows: iterateRows };
}

/** Copies the properties explicitly, since spreading `cell` would cost more than the rest of type inference. */
function createTypedCell(cell: JoinedCell, value: Value | undefined): TypedCell {
  const { page, box, row, col, rowSpan, colSpan, indent, bold } = cell;
  const text = value?.type === 'number' ? cell.text.replaceAll('\n', '') : joinWrappedLines(cell.text);
  const typed: { -readonly [Key in keyof TypedCell]: TypedCell[Key] } = value
    ? { page, box, row, col, text, type: value.type, value: value.value, format: value.format, bold }
    : { page, box, row, col, text, type: 'text', bold };
  if (rowSpan) typed.rowSpan = rowSpan;
  if (colSpan) typed.colSpan = colSpan;
  if (indent) typed.indent = indent;
  if (cell.corrected) typed.corrected = true;
  if (cell.confidence !== undefined) typed.confidence = cell.confidence;
  if (cell.uncertain) typed.uncertain = true;
  return typed;
}
