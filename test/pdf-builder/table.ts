import type { Block } from './blocks.ts';
import {
  ALIGN_OFFSET_RATIO,
  type Align,
  type Area,
  type Canvas,
  DEFAULT_FONT_SIZE,
  LEADING_EM,
  type Stroke,
} from './canvas.ts';
import type { TextStyle } from './fonts.ts';
import { withTag } from './tags.ts';

export interface CellSpec extends TextStyle {
  /** Breaks at `\n`, and wraps to its column. */
  readonly text: string;
  readonly colSpan?: number;
  readonly rowSpan?: number;
  readonly align?: Align;
  /** In ems. */
  readonly indent?: number;
  readonly fill?: number;
  /** Draws a dot leader from the text to the cell's right edge. */
  readonly leader?: boolean;
  /** Drawn separately at the cell's left edge, as a currency sign often is. `text` is then right-aligned. */
  readonly prefix?: string;
}

/** As in HTML, a row omits the positions that other cells span. */
export type Rows = readonly (readonly (string | CellSpec)[])[];

export interface TableStyle extends TextStyle {
  /** `header` draws a rule above and below the header, and one at the bottom. `shading` fills every other row. */
  readonly ruling?: 'grid' | 'rows' | 'columns' | 'header' | 'shading' | 'none';
  /** Omits the left and right borders. */
  readonly open?: boolean;
  readonly stroke?: Stroke;
  /** In points, by column. By default as wide as the text needs and the frame allows. */
  readonly widths?: readonly number[];
  readonly align?: readonly Align[];
  readonly verticalAlign?: 'top' | 'middle' | 'bottom';
  /** Number of bold rows at the top. The default is 1 if `ruling` is `header`, and otherwise 0. */
  readonly headerRows?: number;
  /** Horizontal and vertical distance between a cell's edge and its text, in points. */
  readonly padding?: readonly [number, number];
  /** Writes structure tags for the table, its rows and its cells. */
  readonly tagged?: boolean;
}

type Cell = CellSpec & { row: number; col: number; colSpan: number; rowSpan: number };
type PositionedCell = Cell & Area & { lines: string[] };

export function drawTable(rows: Rows, options: TableStyle = {}): Block {
  const style = { headerRows: options.ruling === 'header' ? 1 : 0, padding: [6, 3], ...options } as const;
  const [padX, padY] = style.padding;
  return (canvas, frame) => {
    const cells = createCells(rows, style);
    const xs = computeEdges(frame.x, style.widths ?? fitColumnWidths(canvas, cells, frame.width, padX));
    const wrapped = cells.map((cell) => {
      const width = xs[cell.col + cell.colSpan] - xs[cell.col];
      return {
        ...cell,
        x: xs[cell.col],
        width,
        lines: canvas.wrapText(cell.text, width - 2 * padX - getIndent(cell), cell),
      };
    });
    const heights = rows.map(() => LEADING_EM * (style.size ?? DEFAULT_FONT_SIZE) + 2 * padY);
    for (const cell of wrapped.toSorted((a, b) => a.rowSpan - b.rowSpan)) {
      const availableHeight = sum(heights.slice(cell.row, cell.row + cell.rowSpan));
      heights[cell.row + cell.rowSpan - 1] += Math.max(0, getTextHeight(cell) + 2 * padY - availableHeight);
    }
    const ys = computeEdges(frame.y, heights);
    const positionedCells = wrapped.map((cell) => ({
      ...cell,
      y: ys[cell.row],
      height: ys[cell.row + cell.rowSpan] - ys[cell.row],
    }));
    for (const cell of positionedCells) if (cell.fill !== undefined) canvas.fillArea(cell, cell.fill);
    drawRules(canvas, positionedCells, xs, ys, style);
    if (style.tagged) withTag(canvas, { role: 'Table' }, () => drawTaggedRows(canvas, positionedCells, style));
    else for (const cell of positionedCells) if (cell.text) drawCellText(canvas, cell, style);
    return sum(heights);
  };
}

export const drawRuledTable = (rows: Rows, style: TableStyle = {}): Block =>
  drawTable(rows, { ruling: 'grid', ...style });

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const getIndent = (cell: CellSpec): number => (cell.indent ?? 0) * cell.size;
const getTextHeight = (cell: CellSpec & { lines: string[] }): number => cell.lines.length * LEADING_EM * cell.size;

function computeEdges(start: number, lengths: readonly number[]): number[] {
  const edges = [start];
  for (const length of lengths) edges.push(edges.at(-1) + length);
  return edges;
}

function createCells(rows: Rows, style: TableStyle): Cell[] {
  const { font, italic, colour, invisible, size = DEFAULT_FONT_SIZE } = style;
  /** For each column, the index of the first row that no cell covers yet. */
  const nextFreeRows: number[] = [];
  return rows.flatMap((specs, row) => {
    let col = 0;
    return specs.map((spec) => {
      while (nextFreeRows[col] > row) col++;
      const bold = style.bold || row < style.headerRows;
      const fill = style.ruling === 'shading' && row % 2 === 0 ? 0xdde6f0 : undefined;
      const defaults = {
        font,
        italic,
        colour,
        invisible,
        size,
        bold,
        fill,
        align: style.align?.[col],
        colSpan: 1,
        rowSpan: 1,
      };
      const cell = { ...defaults, ...(typeof spec === 'string' ? { text: spec } : spec), row, col };
      for (; col < cell.col + cell.colSpan; col++) nextFreeRows[col] = row + cell.rowSpan;
      return cell;
    });
  });
}

/**
 * Returns the width that each column's text needs. If the sum exceeds `availableWidth`, the widest columns are narrowed
 * and wrap.
 */
function fitColumnWidths(canvas: Canvas, cells: readonly Cell[], availableWidth: number, padding: number): number[] {
  const widths = new Array(Math.max(...cells.map((cell) => cell.col + cell.colSpan))).fill(
    2 * padding + DEFAULT_FONT_SIZE,
  );
  for (const cell of cells.toSorted((a, b) => a.colSpan - b.colSpan)) {
    const lines = cell.text
      .split('\n')
      .map((line) => canvas.measureText(cell.prefix ? `${cell.prefix}    ${line}` : line, cell));
    const requiredWidth = Math.max(...lines) + getIndent(cell) + 2 * padding + (cell.leader ? 3 * cell.size : 0);
    const missingWidth = Math.max(0, requiredWidth - sum(widths.slice(cell.col, cell.col + cell.colSpan)));
    for (let step = 0; step < cell.colSpan; step++) widths[cell.col + step] += missingWidth / cell.colSpan;
  }
  let maxWidth = Math.max(...widths);
  while (sum(widths.map((width) => Math.min(width, maxWidth))) > availableWidth) maxWidth -= 1;
  return widths.map((width) => Math.min(width, maxWidth));
}

function drawRules(
  canvas: Canvas,
  cells: readonly PositionedCell[],
  xs: number[],
  ys: number[],
  style: TableStyle,
): void {
  const { ruling = 'none', open, headerRows, stroke } = style;
  const drawHorizontalRule = (y: number, left = xs[0], right = xs.at(-1)): void =>
    canvas.drawLine(
      [
        [left, y],
        [right, y],
      ],
      stroke,
    );
  const drawVerticalRule = (x: number, top = ys[0], bottom = ys.at(-1)): void =>
    canvas.drawLine(
      [
        [x, top],
        [x, bottom],
      ],
      stroke,
    );
  if (ruling === 'header') for (const y of new Set([ys[0], ys[headerRows], ys.at(-1)])) drawHorizontalRule(y);
  if (ruling === 'grid' || ruling === 'rows') {
    for (const cell of cells) if (cell.row > 0) drawHorizontalRule(cell.y, cell.x, cell.x + cell.width);
    for (const y of [ys[0], ys.at(-1)]) drawHorizontalRule(y);
  }
  if (ruling === 'grid' || ruling === 'columns') {
    for (const cell of cells) if (cell.col > 0) drawVerticalRule(cell.x, cell.y, cell.y + cell.height);
    if (!open) for (const x of [xs[0], xs.at(-1)]) drawVerticalRule(x);
  }
}

function drawTaggedRows(canvas: Canvas, cells: readonly PositionedCell[], style: TableStyle): void {
  for (const [row, rowCells] of Map.groupBy(cells, (cell) => cell.row)) {
    const role = row < style.headerRows ? 'TH' : 'TD';
    withTag(canvas, { role: 'TR' }, () => {
      for (const cell of rowCells) withTag(canvas, { ...cell, role }, () => drawCellText(canvas, cell, style));
    });
  }
}

function drawCellText(
  canvas: Canvas,
  cell: PositionedCell,
  { padding: [padX, padY], verticalAlign = 'top' }: TableStyle,
): void {
  const [left, right] = [cell.x + padX + getIndent(cell), cell.x + cell.width - padX];
  const align = cell.prefix ? 'right' : (cell.align ?? 'left');
  const x = left + ALIGN_OFFSET_RATIO[align] * (right - left);
  const spareHeight = cell.height - 2 * padY - getTextHeight(cell);
  const top = cell.y + padY + { top: 0, middle: 0.5, bottom: 1 }[verticalAlign] * spareHeight;
  const baselines = cell.lines.map((_, index) => top + cell.size * (0.9 + index * LEADING_EM));
  if (cell.prefix) canvas.drawText(cell.prefix, { ...cell, x: left, y: baselines[0], align: 'left' });
  for (const [index, line] of cell.lines.entries()) canvas.drawText(line, { ...cell, x, y: baselines[index], align });
  if (!cell.leader) return;
  const dotCount = Math.floor(
    (right - left - canvas.measureText(`${cell.lines.at(-1)} `, cell)) / canvas.measureText('.', cell),
  );
  canvas.drawText('.'.repeat(Math.max(0, dotCount)), { ...cell, x: right, y: baselines.at(-1), align: 'right' });
}
