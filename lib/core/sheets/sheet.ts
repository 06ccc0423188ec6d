/** The role of a cell, which determines its formatting. */
export type CellStyleName =
  'body' | 'header' | 'title' | 'heading' | 'section' | 'muted' | 'link' | 'problem' | 'alert';

export interface SheetCell {
  readonly col: number;
  /** A string is always written as text, never as a formula. A date is its serial number, with a `format`. */
  readonly value: string | number | boolean;
  readonly format?: string | undefined;
  /** Defaults to the `styleName` of the row. */
  readonly styleName?: CellStyleName | undefined;
  readonly align?: 'left' | 'center' | 'right' | undefined;
  readonly bold?: boolean | undefined;
  readonly indent?: number | undefined;
  readonly rowSpan?: number | undefined;
  readonly colSpan?: number | undefined;
  /** The name of the sheet that the cell links to. */
  readonly link?: string | undefined;
}

export interface SheetRow {
  /** Ascending by column. Empty cells may be left out. */
  readonly cells: readonly SheetCell[];
  /** Applied to the whole width of the row, including empty cells. */
  readonly styleName?: CellStyleName | undefined;
  /** The row's outline level, from 0. */
  readonly level?: number;
}

/** A sheet as plain data. `rows` is iterated once, so the rows need not be in memory. */
export interface Sheet {
  readonly name: string;
  /** In digit widths. */
  readonly widths: readonly number[];
  /** Number of frozen rows. A sheet without any is displayed without grid lines if `report` is true. */
  readonly headerRows: number;
  readonly report?: boolean;
  /** Whether the last header row has an auto-filter, unless merged cells prevent one. */
  readonly filter?: boolean;
  /** The maximum outline level of any row. */
  readonly levels?: number;
  rows(): Iterable<SheetRow>;
}

/** In digit widths. Longer text wraps. */
const MAX_COLUMN_WIDTH = 60;
const MIN_COLUMN_WIDTH = 6;
const COLUMN_PADDING = 2;
/** In digit widths. */
export const FILTER_BUTTON_WIDTH = 3;

/** Returns the padded and clamped width of a column whose widest cell needs `contentWidth` digit widths. */
export const computeColumnWidth = (contentWidth: number): number =>
  Math.max(MIN_COLUMN_WIDTH, Math.min(MAX_COLUMN_WIDTH, Math.ceil(contentWidth) + COLUMN_PADDING));

export type CellInput = string | number | boolean | Omit<SheetCell, 'col'> | undefined;

/** Creates cells for consecutive columns. An undefined or empty input leaves its column empty. */
export function createCells(inputs: readonly CellInput[]): SheetCell[] {
  const cells: SheetCell[] = [];
  inputs.forEach((input, col) => {
    if (input === undefined || input === '') return;
    cells.push(typeof input === 'object' ? { col, ...input } : { col, value: input });
  });
  return cells;
}

export const createHeaderRow = (headings: readonly CellInput[]): SheetRow => ({
  styleName: 'header',
  cells: createCells(headings),
});

/** The indent level at which the filter button does not cover a right-aligned heading. */
export const FILTER_BUTTON_INDENT = 2;

/** Creates a right-aligned header cell for a numeric column, indented so that the filter button does not cover it. */
export const createNumericHeading = (value: string): CellInput => ({
  value,
  align: 'right',
  indent: FILTER_BUTTON_INDENT,
});
