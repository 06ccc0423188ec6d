import type { Cell, Table } from '../../../../lib/core/model/result.ts';
import { computeMean, type Metrics, type Report, type Sample, type Suite, toAlphanumeric } from '../metrics.ts';

/** Only this many leading characters of a row's label are compared, since the label may wrap. */
const LABEL_PREFIX_LENGTH = 20;
/** Amounts whose right edges are closer than this are printed in one column. */
const COLUMN_TOLERANCE_PT = 5;

const hasValue = (cell: Cell | undefined, value: number): boolean =>
  [1, 100].some((scale) => Math.abs(Number(cell?.value) * scale - value) < 1e-6);

/** Finds the table of a labelled `row`, and for each of its amounts the cell with the smallest width around it. */
function locateRow(row, tables: readonly Table[]): { table?: Table; cells: (Cell | undefined)[] } {
  const findCells = (table: Table) =>
    row.amounts.map(
      ({ left, right }) =>
        table.cells
          .filter(
            ({ page, box }) =>
              page === row.page &&
              box[0] <= (left + right) / 2 &&
              (left + right) / 2 <= box[2] &&
              box[1] <= row.y &&
              row.y <= box[3],
          )
          .sort((a, b) => a.box[2] - a.box[0] - (b.box[2] - b.box[0]))[0],
    );
  const table = tables.find((candidate) => candidate.pages.includes(row.page) && findCells(candidate)[0]);
  return { table, cells: table ? findCells(table) : [] };
}

/** Returns the names of the checks that a labelled `row` fails. `previous` is the labelled row before it. */
function listRowFaults(row, previous, tables: readonly Table[]): string[] {
  const { table, cells } = locateRow(row, tables);
  if (!table || cells.includes(undefined)) return ['row'];
  const [first] = cells;
  const label = toAlphanumeric(
    table.cells
      .filter((cell) => cell.row === first.row && cell.col < first.col)
      .map(({ text }) => text)
      .join(''),
  );
  const above = row.follows && locateRow(previous, tables);
  const passes = {
    row:
      label.includes(toAlphanumeric(row.label).slice(0, LABEL_PREFIX_LENGTH)) &&
      new Set(cells).size === cells.length &&
      cells.every((cell, i) => cell.row === first.row && hasValue(cell, row.amounts[i].value)),
    value: cells.every((cell, i) => cell.type !== 'number' || hasValue(cell, row.amounts[i].value)),
    column:
      !above ||
      row.amounts.every(({ right }, i) =>
        previous.amounts.every(
          (other, j) =>
            Math.abs(other.right - right) > COLUMN_TOLERANCE_PT ||
            (above.table === table && above.cells[j]?.col === cells[i].col),
        ),
      ),
    year: (row.years ?? []).every((year, i) =>
      table.cells.some(
        (heading) =>
          heading.row < table.headerRows &&
          heading.text.includes(year) &&
          heading.col <= cells[i].col &&
          cells[i].col < heading.col + (heading.colSpan ?? 1),
      ),
    ),
    title: toAlphanumeric(table.caption).includes(toAlphanumeric(row.title)),
    symbol: !table.cells.some((cell) => cell.row >= table.headerRows && /^[$%()\s]+$/.test(cell.text)),
  };
  return Object.keys(passes).filter((name) => !passes[name]);
}

/** A page is right if all of its labelled rows pass every check. */
function scoreFilings(samples: readonly Sample[], report: Report): Metrics {
  const pages = samples.flatMap(({ name, labels: { rows }, result }) => {
    const checkedRows = rows.map((row, index) => ({
      ...row,
      faults: listRowFaults(row, rows[index - 1], result.tables),
    }));
    for (const { page, label, faults } of checkedRows)
      if (faults.length > 0) report(`${name} page ${page}: ${faults} of "${label}"`);
    return [...Map.groupBy(checkedRows, ({ page }) => page)].map(([page, pageRows]) => ({
      faults: pageRows.flatMap(({ faults }) => faults),
      isUncertain: result.warnings.some((warning) => warning.code === 'uncertain-table' && warning.page === page),
    }));
  });
  const countTables = (passed: boolean): number =>
    samples.reduce(
      (sum, { result }) =>
        sum + new Set(result.checks.filter((check) => check.passed === passed).map(({ table }) => table)).size,
      0,
    );
  return {
    pages: pages.length,
    pagesRight: computeMean(pages.map(({ faults }) => faults.length === 0)),
    wrongValues: pages.flatMap(({ faults }) => faults).filter((fault) => fault === 'value').length,
    uncertainPages: computeMean(pages.map(({ isUncertain }) => isUncertain)),
    tablesWithPassedCheck: countTables(true),
    tablesWithFailedCheck: countTables(false),
  };
}

export const suite: Suite = {
  directories: ['filings'],
  flags: ['--no-join'],
  score: scoreFilings,
  development: { floors: { pagesRight: 0.96 }, ceilings: { wrongValues: 0 } },
  validation: { floors: { pagesRight: 0.95 }, ceilings: { wrongValues: 0 } },
};
