import type { JoinedCell, JoinedTable } from '../../model/document.ts';
import type { LabelMatcher } from '../labels.ts';
import { findInlinePairs, type InlinePair } from './inline.ts';
import { type Heading, startsWithLabel } from './pair.ts';

export const getEndColumn = (cell: JoinedCell): number => cell.col + (cell.colSpan ?? 1);
export const getEndRow = (cell: JoinedCell): number => cell.row + (cell.rowSpan ?? 1);

/** Number of rows below a label that are needed to distinguish its value from the first item of a list. */
const LOOKAHEAD_ROW_COUNT = 2;

/** The rows of a table that are near its labels. Other rows are not stored, so a long list uses no memory. */
export class LabelNeighbourhood {
  /** The non-empty cells that cover each row, by row index. */
  readonly rows = new Map<number, JoinedCell[]>();
  readonly labelledCells = new Map<
    JoinedCell,
    { inlinePairsInCell: InlinePair[]; groupHeading: Heading | undefined }
  >();

  /** The header cells of several value columns, such as one per person, if the label column has no header cell. */
  readonly valueColumnHeaders: JoinedCell[] = [];

  constructor(table: JoinedTable, labels: LabelMatcher, heading: string | undefined) {
    let groupHeading: Heading | undefined;
    let coveringCells: JoinedCell[] = [];
    let [row, endRow] = [0, -1];
    for (const { cells } of table.rows()) {
      const nonEmptyCells = cells.filter((cell) => cell.text);
      if (row === 0 && nonEmptyCells.length > 1 && nonEmptyCells.every((cell) => cell.col > 0))
        this.valueColumnHeaders.push(...nonEmptyCells);
      coveringCells = [...coveringCells.filter((cell) => getEndRow(cell) > row), ...nonEmptyCells].sort(
        (a, b) => a.col - b.col,
      );
      for (const cell of nonEmptyCells) {
        const stubs = coveringCells.filter((other) => other.col < cell.col && (other.rowSpan ?? 1) > 1);
        const parentHeadings = [
          heading,
          ...[groupHeading, ...stubs, ...this.valueColumnHeaders].map((parent) => parent?.text),
        ].filter((text) => text !== undefined);
        const inlinePairsInCell = /\p{L}/u.test(cell.text) ? findInlinePairs(cell.text, labels, parentHeadings) : [];
        if (inlinePairsInCell.length > 0) {
          this.labelledCells.set(cell, { inlinePairsInCell, groupHeading });
          endRow = Math.max(endRow, getEndRow(cell) + LOOKAHEAD_ROW_COUNT);
        } else if (coveringCells.length === 1 && cell.colSpan === table.columnCount) groupHeading = { text: cell.text };
      }
      if (row < endRow) this.rows.set(row, coveringCells);
      row++;
    }
  }

  getCellAt(row: number, col: number): JoinedCell | undefined {
    return this.rows.get(row)?.find((cell) => cell.col <= col && col < getEndColumn(cell));
  }

  /** Returns true if `cell` contains only a label of the template. */
  isTemplateLabel(cell: JoinedCell | undefined): boolean {
    return cell !== undefined && this.labelledCells.get(cell)?.inlinePairsInCell[0]?.text === '';
  }

  isLabel(cell: JoinedCell | undefined): boolean {
    return this.isTemplateLabel(cell) || (cell !== undefined && /[:：]$/.test(cell.text) && startsWithLabel(cell.text));
  }
}
