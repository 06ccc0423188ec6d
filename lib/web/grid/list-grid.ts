import { type CellContent, createBandRow, type Grid, type GridCell, type SourceLocation } from './grid.ts';

export interface Column<T> extends Pick<CellContent, 'align' | 'variant'> {
  readonly header: string;
  getValue(item: T): string | number | CellContent | undefined;
}

interface ListDefinition<T> {
  readonly columns: readonly Column<T>[];
  /** Returns a full-width row to insert above `item`, such as the title of the section that it starts. */
  getBandAbove?(item: T, previous: T | undefined): CellContent | undefined;
}

/** Builds a grid with one row per item. Empty columns are omitted. */
export function buildListGrid<T extends SourceLocation>(
  items: readonly T[],
  { columns, getBandAbove }: ListDefinition<NoInfer<T>>,
): Grid {
  const visibleColumns = columns.filter(({ getValue }) => items.some((item) => (getValue(item) ?? '') !== ''));
  const cellMatrix: GridCell[][] = [];
  const addRow = (contents: readonly CellContent[]): void =>
    void cellMatrix.push(
      contents.map((content, col) => ({ ...content, row: cellMatrix.length, col, rowSpan: 1, colSpan: 1 })),
    );

  addRow(visibleColumns.map(({ header, align }) => ({ text: header, align })));
  items.forEach((item, index) => {
    const band = getBandAbove?.(item, items[index - 1]);
    if (band) cellMatrix.push(createBandRow(band, cellMatrix.length, visibleColumns.length));
    addRow(
      visibleColumns.map(({ getValue, align, variant }) => ({
        align,
        variant,
        location: item,
        ...toCellContent(getValue(item)),
      })),
    );
  });
  return { headerRows: 1, breaksWordsToFit: true, cellMatrix };
}

const toCellContent = (value: string | number | CellContent = ''): CellContent =>
  typeof value === 'object' ? value : { text: String(value) };
