import type { TypedTable } from '../model/document.ts';
import type { Check } from '../model/result.ts';
import { ColumnTotals } from './column-totals.ts';
import type { Relation } from './relation.ts';
import { findRowTotals } from './row-totals.ts';
import { findRunningBalances } from './running-balances.ts';
import { type AmountRow, toAmountRow } from './series.ts';

/** The number of rows in which the relations between columns are searched. */
const SAMPLE_ROW_COUNT = 30;

const getCellKey = ({ table, row, col }: Check): string => `${table}/${row}/${col}`;

/**
 * Returns the checks of `tables`, followed by `recordChecks`. A check of a record replaces that of a table on the same
 * cell.
 */
export function checkTables(tables: readonly TypedTable[], recordChecks: readonly Check[]): Check[] {
  const checkedCells = new Set(recordChecks.map(getCellKey));
  const tableChecks = tables.flatMap((table, index) =>
    checkTable(table).map(({ kind, passed, ...details }) => ({ kind, passed, table: index, ...details })),
  );
  return [...tableChecks.filter((check) => !checkedCells.has(getCellKey(check))), ...recordChecks];
}

/**
 * Returns, for each column of `table`, how many of its totals hold if each amount is taken with the sign that it has. A
 * row in which a relation between columns holds counts for all columns.
 */
export function countProvedSums(table: TypedTable): number[] {
  const { columnChecks, relations } = scanTable(table, false);
  const rowCount = relations.reduce((sum, { confirmationCount }) => sum + confirmationCount, 0);
  const counts = new Array<number>(table.columnCount).fill(rowCount);
  for (const { passed, col = 0 } of columnChecks) if (passed) counts[col] = (counts[col] as number) + 1;
  return counts;
}

/** Returns the checks of `table` in the order of their cells. */
function checkTable(table: TypedTable): Check[] {
  const { columnChecks, relations } = scanTable(table, true);
  // A total that its column proves may include an amount that belongs to no other column.
  const provedCells = new Set(columnChecks.filter(({ passed }) => passed).map(getCellKey));
  const rowChecks = relations
    .flatMap((relation) => relation.getChecks())
    .filter((check) => check.passed || !provedCells.has(getCellKey(check)));
  return [...columnChecks, ...rowChecks].sort((a, b) => (a.row ?? 0) - (b.row ?? 0) || (a.col ?? 0) - (b.col ?? 0));
}

/** Reads the rows of `table` once, and retains a bounded number of them. */
function scanTable(table: TypedTable, allowsSubtraction: boolean): { columnChecks: Check[]; relations: Relation[] } {
  const { columnCount, headerRows, rowCount } = table;
  const headers = new Array<string>(columnCount).fill('');
  const columnTotals = new ColumnTotals(headers, { seriesCount: rowCount, allowsSubtraction });
  const sampleRows: AmountRow[] = [];
  let relations: Relation[] | undefined;

  function findRelations(): Relation[] {
    const found = [
      ...findRowTotals(sampleRows, headers, allowsSubtraction),
      ...findRunningBalances(sampleRows, allowsSubtraction),
    ];
    for (const relation of found) for (const row of sampleRows) relation.addRow(row);
    return found;
  }

  let [rowIndex, followsHeading] = [0, false];
  for (const row of table.rows()) {
    if (rowIndex++ < headerRows) {
      for (const { col, colSpan = 1, text } of row.cells) {
        for (let i = col; i < col + colSpan; i++) headers[i] = `${headers[i]} ${text}`.trim();
      }
      continue;
    }
    const amountRow = toAmountRow(row, columnCount, followsHeading);
    followsHeading = !amountRow;
    if (!amountRow) continue;
    columnTotals.addRow(amountRow);
    if (relations) for (const relation of relations) relation.addRow(amountRow);
    else if (sampleRows.push(amountRow) === SAMPLE_ROW_COUNT) relations = findRelations();
  }
  return { columnChecks: columnTotals.getChecks(), relations: relations ?? findRelations() };
}
