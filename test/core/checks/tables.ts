import { checkTables } from '../../../lib/core/checks/check-tables.ts';
import { type CellSpec, createJoinedTable, inferTypes } from '../document/values/tables.ts';

/** Returns the checks of a table with one header row. A row is a list of cells, or their texts separated by `|`. */
export function getChecks(rows: (string | CellSpec[])[]) {
  const cells = rows.map((row) => (typeof row === 'string' ? row.split('|').map((text) => text.trim()) : row));
  return checkTables(inferTypes([createJoinedTable(cells)], { locale: 'en-US' }).tables, []);
}

/** Returns the kind, row and column of each check that has the given outcome. */
const listChecks = (passed: boolean) => (rows: (string | CellSpec[])[]) =>
  getChecks(rows).flatMap((check) => (check.passed === passed ? `${check.kind} ${check.row}/${check.col}` : []));

export const listPassed = listChecks(true);
export const listFailed = listChecks(false);
