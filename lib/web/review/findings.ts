import { findPartitionPoint } from '../../core/collections/arrays.ts';
import type { Cell, Check, Problem, Result, ResultBox, ResultRecord, Warning } from '../../core/model/result.ts';
import { containsResultBoxCentre, getEnclosingResultBox } from '../../core/model/result-box.ts';
import type { SourceLocation } from '../grid/grid.ts';
import type { PageItems } from './page-items.ts';

export type FindingCause =
  | { readonly kind: 'warning'; readonly warning: Warning }
  | { readonly kind: 'check'; readonly check: Check }
  | { readonly kind: 'problem'; readonly problem: Problem; readonly template: string };

/** A row of the Warnings tab. */
export interface Finding extends SourceLocation {
  readonly cause: FindingCause;
  /** The cells of `table` that it is about, if it names any. */
  readonly cells: readonly Cell[];
}

/** Returns the failed checks, the other warnings, and the problems of the records. */
export function listFindings(result: Result, getPageItems: (page: number) => PageItems): Finding[] {
  const { checks, warnings, records } = result;

  /** Records name their source by a box. Returns the table that has cells in it, and those cells. */
  function findCellsInBox(page: number, box: ResultBox | undefined): [table: number | undefined, cells: Cell[]] {
    for (const { table, cells } of getPageItems(page).fragments) {
      const cellsInBox = cells.filter((cell) => box && containsResultBoxCentre(box, cell.box));
      if (cellsInBox.length > 0) return [table, cellsInBox];
    }
    return [undefined, []];
  }

  function createCheckFinding(check: Check): Finding {
    const [table, cells] =
      check.row === undefined ? findCellsInBox(check.page, check.box) : [check.table, findRowCells(result, check)];
    const checkedCells = cells.filter(({ col, value }) =>
      check.col === undefined ? Math.abs(Number(value)) === Math.abs(check.printed) : col === check.col,
    );
    const location = { ...check, table: table ?? check.table };
    return createFinding({ kind: 'check', check }, location, checkedCells.length > 0 ? checkedCells : cells);
  }

  function createProblemFinding(problem: Problem, { template, ...record }: ResultRecord): Finding {
    const page = problem.page ?? record.page;
    const [table, cells] = findCellsInBox(page, problem.box);
    const location = problem.box ? { page, box: problem.box, table } : record;
    return createFinding({ kind: 'problem', problem, template }, location, cells);
  }

  return [
    ...checks.filter(({ passed }) => !passed).map(createCheckFinding),
    ...warnings
      .filter(({ code }) => code !== 'check-failed')
      .map((warning) => createFinding({ kind: 'warning', warning }, warning, findWarningCells(result, warning))),
    ...records.flatMap((record) => record.problems.map((problem) => createProblemFinding(problem, record))),
  ];
}

function createFinding(cause: FindingCause, { page, box, table }: SourceLocation, cells: readonly Cell[]): Finding {
  const firstPage = cells[0]?.page;
  if (!firstPage) return { cause, cells, page, box, table };
  const cellsBox = getEnclosingResultBox(cells.filter((cell) => cell.page === firstPage));
  return { cause, cells, page: firstPage, box: cellsBox, table };
}

function findRowCells({ tables }: Result, { table = -1, row = -1 }: Check): Cell[] {
  const cells = tables[table]?.cells ?? [];
  const [start, end] = [row, row + 1].map((bound) => findPartitionPoint(cells, (cell) => cell.row >= bound));
  return cells.slice(start, end);
}

/** Returns the cells in the column of `warning` that stayed text: the uncertain ones, or else those with a digit. */
function findWarningCells({ tables }: Result, { code, table = -1, col }: Warning): Cell[] {
  const { cells = [], headerRows = 0 } = (col !== undefined && tables[table]) || {};
  const textCells = cells.filter((cell) => cell.col === col && cell.row >= headerRows && cell.type === 'text');
  return textCells.filter(({ uncertain, text }) => (code === 'uncertain-number' ? uncertain : /\d/.test(text)));
}
