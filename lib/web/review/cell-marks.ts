import type { Cell, Table } from '../../core/model/result.ts';
import type { Finding } from './findings.ts';

/** Why a cell is highlighted in both panes. */
export interface CellMark {
  readonly variant: 'problem' | 'uncertain' | 'corrected';
  readonly finding?: Finding;
}

export type CellMarks = ReadonlyMap<Cell, CellMark>;

/** Marks corrected cells and those of `findings`. The first finding takes precedence. */
export function markCells(tables: readonly Table[], findings: readonly Finding[]): CellMarks {
  const marks = new Map<Cell, CellMark>();
  for (const { cells } of tables)
    for (const cell of cells) if (cell.corrected) marks.set(cell, { variant: 'corrected' });
  for (const finding of findings.toReversed()) {
    const mark: CellMark = { variant: finding.cause.kind === 'warning' ? 'uncertain' : 'problem', finding };
    for (const cell of finding.cells) marks.set(cell, mark);
  }
  return marks;
}
