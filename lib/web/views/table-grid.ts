import { groupBy } from '../../core/collections/arrays.ts';
import { JOIN_REASONS } from '../../core/model/join-reasons.ts';
import type { Join, Table } from '../../core/model/result.ts';
import { getEnclosingResultBox } from '../../core/model/result-box.ts';
import { getTableSize } from '../../core/model/table-size.ts';
import { translateCode } from '../../core/sheets/messages.ts';
import { findNumericColumns, getAlignment } from '../../core/sheets/table-sheet.ts';
import { createBandRow, type Grid, type GridCell, type SourceLocation } from '../grid/grid.ts';
import type { UiMessages } from '../messages/en.ts';
import type { CellMarks } from '../review/cell-marks.ts';

/** Builds the grid of `table`, with a separator row at each join that lists the reasons for the join. */
export function buildTableGrid(table: Table, messages: UiMessages, marks?: CellMarks): Grid {
  const { cellMatrix, gridRowIndexes } = createEmptyRows(table, messages);

  const numericColumnIndexes = findNumericColumns(table.cells.filter((cell) => cell.row >= table.headerRows));
  for (const source of table.cells) {
    const { text, indent, col, colSpan = 1 } = source;
    const coveredRows = gridRowIndexes.slice(source.row, source.row + (source.rowSpan ?? 1));
    const [row, lastRow] = [coveredRows[0], coveredRows.at(-1)] as [number, number];
    const align = getAlignment(source, numericColumnIndexes.has(col), source.row < table.headerRows);
    const variant = marks?.get(source)?.variant;
    const cell = { text, indent, align, variant, location: source, row, col, rowSpan: lastRow - row + 1, colSpan };
    for (const index of coveredRows) cellMatrix[index]?.fill(cell, col, col + colSpan);
  }
  return { headerRows: table.headerRows, cellMatrix };
}

/**
 * `gridRowIndexes` maps each table row to its grid row. An empty cell has no box, so it gets the location of its row.
 */
function createEmptyRows(table: Table, messages: UiMessages): { cellMatrix: GridCell[][]; gridRowIndexes: number[] } {
  const { rowCount, columnCount } = getTableSize(table);
  const cellsByRow = groupBy(table.cells, (cell) => cell.row);
  const joins = [...table.joins];
  const [cellMatrix, gridRowIndexes]: [GridCell[][], number[]] = [[], []];

  function addJoinRowsBefore(page: number, nextLocation?: SourceLocation): void {
    for (; joins[0] && joins[0].after < page; joins.shift()) {
      const join = joins[0];
      const location = { ...(join.after + 1 === page ? nextLocation : { page: join.after + 1 }), join };
      cellMatrix.push(
        createBandRow(
          { text: formatJoinText(join, messages), variant: 'seam', location },
          cellMatrix.length,
          columnCount,
        ),
      );
    }
  }

  let page = table.pages[0] as number;
  for (let row = 0; row < rowCount; row++) {
    const cells = cellsByRow.get(row);
    page = cells?.[0].page ?? page;
    const location = { page, box: cells && getEnclosingResultBox(cells.filter((cell) => cell.page === page)) };
    if (row >= table.headerRows) addJoinRowsBefore(page, location);
    gridRowIndexes.push(cellMatrix.length);
    const emptyCell = { text: '', location, row: cellMatrix.length, rowSpan: 1, colSpan: 1 };
    cellMatrix.push(Array.from({ length: columnCount }, (_, col) => ({ ...emptyCell, col })));
  }
  // The last page may contain only the end of a split row.
  addJoinRowsBefore(Infinity);
  return { cellMatrix, gridRowIndexes };
}

function formatJoinText({ after, score, reasons }: Join, messages: UiMessages): string {
  const scoreText = score.toLocaleString(messages.lang, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  return `${messages.joinLabel(after, scoreText)}\n${reasons.map((code) => translateCode(code, JOIN_REASONS, messages)).join(' · ')}`;
}
