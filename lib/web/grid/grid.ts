import { type Signal, signal } from '@preact/signals';
import type { Cell, Join, ResultBox } from '../../core/model/result.ts';

/** The location in the PDF of a result item: a cell, line, field, record, problem or warning. */
export interface SourceLocation {
  readonly page?: number;
  readonly box?: ResultBox;
  /** Index of the table that the item refers to. */
  readonly table?: number;
  /** Set for a seam. */
  readonly join?: Join;
}

export interface Position {
  readonly row: number;
  readonly col: number;
}

export interface CellContent {
  readonly text: string;
  readonly variant?: 'seam' | 'band' | 'strong' | 'muted' | 'problem' | 'uncertain' | 'corrected';
  readonly align?: 'left' | 'center' | 'right';
  readonly indent?: number;
  readonly location?: SourceLocation;
  /** The number that `text` displays, for a cell whose `location` is not a table cell. */
  readonly numericValue?: number;
}

export interface GridCell extends CellContent, Position {
  readonly rowSpan: number;
  readonly colSpan: number;
}

/** The view model of every tab. */
export interface Grid {
  readonly headerRows: number;
  /** Whether long words are broken, if all columns then fit the pane. */
  readonly breaksWordsToFit?: boolean;
  /** The cell that covers each position, indexed by row and then by column. */
  readonly cellMatrix: readonly (readonly GridCell[])[];
}

/** The user's position in a grid. It outlives the view. */
export interface GridState {
  readonly cursor: Signal<Position | undefined>;
  /** The last scroll position in pixels, and the cursor at that time. */
  scroll?: { readonly top: number; readonly left: number; readonly cursor: Position | undefined };
}

export const createGridState = (): GridState => ({ cursor: signal() });

/** Returns the table cell that a grid cell shows, if it shows one. */
export const getSourceCell = ({ location }: CellContent): Cell | undefined =>
  location && 'col' in location ? (location as Cell) : undefined;

export const isSameLocation = (a: SourceLocation, b: SourceLocation): boolean =>
  a === b || (a.join !== undefined && a.join === b.join);

/**
 * Returns true for a full-width cell that belongs to no column: a section title (`band`) or a join separator (`seam`).
 */
export const isBand = ({ variant }: CellContent): boolean => variant === 'seam' || variant === 'band';

export const createBandRow = (content: CellContent, row: number, columnCount: number): GridCell[] =>
  new Array<GridCell>(columnCount).fill({ ...content, row, col: 0, rowSpan: 1, colSpan: columnCount });

export const getCellAt = ({ cellMatrix }: Grid, { row, col }: Position): GridCell | undefined => cellMatrix[row]?.[col];

export const getCellsStartingInRow = ({ cellMatrix }: Grid, row: number): GridCell[] =>
  cellMatrix[row]?.filter((cell, col) => cell.row === row && cell.col === col) ?? [];

export function findPosition({ cellMatrix }: Grid, location: SourceLocation): Position | undefined {
  const hasLocation = (cell: GridCell): boolean =>
    cell.location !== undefined && isSameLocation(cell.location, location);
  return cellMatrix.find((cells) => cells.some(hasLocation))?.find(hasLocation);
}
