import type { Box } from '../../../../lib/core/geometry/box.ts';
import type { Random } from '../../random.ts';
import type { LabelledTable } from '../labels.ts';
import { measureText, type Surface, type TextStyle, wrapText } from './surface.ts';
import type { CellContent, TableContent } from './table-content.ts';

type TableStyle = ReturnType<typeof generateTableStyle>;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Lengths are in ems. */
export function generateTableStyle(random: Random, font: TextStyle, { kind, needsGrid }: TableContent) {
  const ruling = needsGrid
    ? 'grid'
    : {
        financial: () => random.pick('totals', 'totals', 'totals', 'totals', 'rows', 'rows', 'header', 'none', 'grid'),
        list: () => random.pick('grid', 'grid', 'booktabs'),
        prose: () => random.pick('grid', 'grid', 'grid', 'rows', 'rows', 'booktabs', 'header', 'none'),
        other: () =>
          random.pick(
            'grid',
            'grid',
            'grid',
            'rows',
            'columns',
            'columns',
            'booktabs',
            'booktabs',
            'header',
            'none',
            'none',
            'frame',
          ),
      }[['financial', 'list', 'prose'].includes(kind) ? kind : 'other']();
  const hasRowRules = ruling === 'grid' || ruling === 'rows';
  return {
    ruling,
    font: { ...font, size: font.size * random.pick(1, 1, 0.9, 0.8) },
    leading: random.number(1.08, kind === 'financial' || kind === 'statistics' ? 1.4 : random.pick(1.3, 1.3, 1.6, 2.1)),
    rowGap:
      hasRowRules || kind === 'prose'
        ? random.number(0.25, random.pick(0.8, 0.8, 2))
        : kind === 'items'
          ? random.number(0.2, 2)
          : random.pick(0, 0, random.number(0, 0.5), random.number(0.2, 1.2)),
    groupGap: hasRowRules ? 0 : random.pick(0, 0, 0.5, 1.2),
    headerGap: hasRowRules ? 0 : random.pick(0, 0.2, 0.6, 1.2),
    padding: random.pick(0.16, 0.3, 0.45, 0.5, 0.6, 0.6, 0.8, 1, 1.5) + (ruling === 'grid' ? 0 : 0.05),
    stretches: random.chance(0.65),
    /** The fraction of the spare width that goes to the first column. */
    stubShare: kind === 'financial' || kind === 'items' ? random.pick(0, 0.6, 0.9) : 0,
    verticalAlignment:
      kind === 'financial'
        ? random.pick(1, 1, 1, 0)
        : random.pick(0, 0, 0, 0, 0, 0.5, hasRowRules ? 0.5 : 0, kind === 'statistics' || kind === 'records' ? 1 : 0),
    headerVerticalAlignment: random.pick(1, 1, 1, 0.5, 0),
    headerAlignment: random.pick(undefined, undefined, undefined, 'centre', 'centre', 'left'),
    hasBoldHeader: random.chance(0.6),
    hangingIndent: kind === 'financial' || kind === 'statistics' ? random.pick(0, 0.8) : 0,
    hasLeaders: ruling !== 'grid' && (kind === 'financial' || kind === 'statistics') && random.chance(0.12),
    shading: random.pick(
      ...Array(6).fill('none'),
      'stripes',
      'stripes',
      'header',
      'header',
      'subheadings',
      'column',
      'cells',
      kind === 'financial' ? 'stripes' : 'none',
    ),
    /** Shading that is drawn cell by cell leaves this gap between columns, in points. */
    fillGap: random.pick(0, 0, 0.8, 3),
    /** A grid of numbers may have a rule only below every so many rows. */
    ruleInterval:
      ruling === 'grid' && (kind === 'financial' || kind === 'statistics') && !needsGrid
        ? random.pick(1, 1, 1, 1, 2, 3, 5)
        : 1,
    isLegible: random.chance(0.9),
    hasOpenSides: random.chance(0.2),
    hasRuledHeader: needsGrid || random.chance(0.93),
    underlinesGroups: random.chance(0.7),
  };
}

/** Returns the columns' widths in points, or undefined if the table cannot fit `maxWidth`. */
function computeColumnWidths(
  { columns, cells, headerRows }: TableContent,
  style: TableStyle,
  maxWidth: number,
  measure,
): number[] | undefined {
  const padding = 2 * style.padding * style.font.size;
  const bounds = columns.map((column, col) => {
    const own = cells.filter((cell) => cell.col === col && cell.colSpan === 1);
    const measureParts = (cell: CellContent, separator: RegExp) =>
      Math.max(...cell.text.split(separator).map((part) => measure(cell, part)));
    const min = Math.max(
      2 * style.font.size,
      ...own.map((cell) =>
        measureParts(cell, column.wraps || cell.row < headerRows ? /\s|(?<=[\u4e00-\u9fff]{3})/ : /\n/),
      ),
    );
    const body = own.filter((cell) => cell.row >= headerRows);
    return {
      min: min + padding,
      body: Math.max(min, ...body.map((cell) => measureParts(cell, cell.overflows ? /\n.*$|\n/ : /\n/))) + padding,
      max: Math.max(min, ...own.map((cell) => measureParts(cell, /\n/))) + padding,
    };
  });
  let widths = bounds.map(({ min }) => min);
  if (sum(widths) > maxWidth) return undefined;
  for (const limit of ['body', 'max']) {
    const deficits = bounds.map((bound, col) => bound[limit] - widths[col]);
    const ratio = Math.min(1, (maxWidth - sum(widths)) / (sum(deficits) || 1));
    widths = widths.map((width, col) => width + ratio * deficits[col]);
  }
  const spareWidth = style.stretches && columns.length > 1 ? maxWidth - sum(widths) : 0;
  return widths.map(
    (width, col) => width + spareWidth * ((1 - style.stubShare) / columns.length + (col === 0 ? style.stubShare : 0)),
  );
}

function drawShading(
  surface: Surface,
  content: TableContent,
  { shading, fillGap }: TableStyle,
  xs: number[],
  ys: number[],
): void {
  for (let row = 0; row < content.rowCount; row++) {
    const isHeader = row < content.headerRows;
    const isSubheading = content.cells.filter((cell) => cell.row === row).length === 1;
    for (let col = 0; col < content.columns.length; col++) {
      const isShaded = {
        stripes: !isHeader && (row - content.headerRows) % 2 === 0,
        header: isHeader,
        subheadings: isHeader || isSubheading,
        column: col === 1 && !isHeader,
        cells: true,
      }[shading];
      const gap = shading === 'cells' ? Math.max(1, fillGap) : isHeader ? 0 : fillGap;
      const owner = content.cells.find(
        (cell) => cell.row <= row && row < cell.row + cell.rowSpan && cell.col <= col && col < cell.col + cell.colSpan,
      );
      const [lastCol, lastRow] = owner ? [owner.col + owner.colSpan - 1, owner.row + owner.rowSpan - 1] : [col, row];
      if (isShaded)
        surface.drawFill(
          {
            left: xs[col],
            right: xs[col + 1] - (col === lastCol ? gap : 0),
            top: ys[row],
            bottom: ys[row + 1] - Number(shading === 'cells' && row === lastRow),
          },
          isHeader ? 0xbbbbbb : undefined,
        );
    }
  }
}

function drawRules(
  surface: Surface,
  { cells, headerRows, rowCount, totalRows }: TableContent,
  style: TableStyle,
  xs: number[],
  ys: number[],
): void {
  const { ruling } = style;
  const [left, right] = [xs[0], xs.at(-1)];
  const firstRuledRow = style.hasRuledHeader ? 0 : headerRows;
  const hasColumnRules = ruling === 'grid' || ruling === 'columns';
  const fullRuleRows = { none: [], totals: [], header: [headerRows], rows: [headerRows, rowCount] }[ruling] ?? [
    firstRuledRow,
    headerRows,
    rowCount,
  ];
  for (const row of fullRuleRows) surface.drawHorizontalRule(left, right, ys[row]);
  if (ruling === 'frame' || (hasColumnRules && !style.hasOpenSides))
    surface.drawFrame({ left, right, top: ys[firstRuledRow], bottom: ys.at(-1) });
  for (const { row, col, rowSpan, colSpan } of cells) {
    const [from, to, top, bottom] = [xs[col], xs[col + colSpan], ys[row], ys[row + rowSpan]];
    const isHeader = row < headerRows;
    if (hasColumnRules && row >= firstRuledRow) {
      const lastCol = ruling === 'columns' || colSpan === 1 ? xs.length - 2 : col + colSpan;
      for (const x of xs.slice(1, lastCol + 1))
        if (x === to || (x > to && !isHeader && rowSpan === 1)) x < right && surface.drawVerticalRule(x, top, bottom);
    }
    const spansRow = cells.every((cell) => cell.row !== row || cell.col === col);
    if (
      (ruling === 'grid' && row >= firstRuledRow && (isHeader || (row + rowSpan) % style.ruleInterval === 0)) ||
      (ruling === 'rows' && !isHeader) ||
      (hasColumnRules && isHeader && firstRuledRow === 0)
    )
      surface.drawHorizontalRule(from, spansRow && !isHeader ? right : to, bottom);
    else if (
      isHeader &&
      col > 0 &&
      (ruling === 'totals' || (colSpan > 1 && style.underlinesGroups && ruling !== 'none'))
    )
      surface.drawHorizontalRule(from + 2, to - 2, bottom);
    else if (totalRows.has(row) && ruling !== 'none' && (col > 0 || ruling !== 'totals')) {
      const inset = ruling === 'totals' ? 2 : 0;
      for (const y of ruling === 'totals' ? [top, bottom] : [top])
        surface.drawHorizontalRule(from + inset, to - inset, y);
    }
  }
}

/** Draws `content` at the top of `area`. Returns its labels and box, or undefined without drawing if it does not fit. */
export function drawTable(
  surface: Surface,
  content: TableContent,
  style: TableStyle,
  area: Box,
): { labels: LabelledTable; box: Box } | undefined {
  const { columns, headerRows } = content;
  const em = style.font.size;
  const getFont = (cell: CellContent): TextStyle => ({
    ...style.font,
    bold: cell.row < headerRows ? style.hasBoldHeader : cell.bold,
  });
  const getInset = (cell: CellContent): number => em * ((cell.indent ?? 0) + (cell.currency ? 1 : 0));
  const widths = computeColumnWidths(
    content,
    style,
    area.right - area.left,
    (cell, text) => measureText(text, getFont(cell)) + getInset(cell) + (cell.col === 0 ? style.hangingIndent * em : 0),
  );
  if (!widths) return undefined;
  const xs = [area.left];
  for (const width of widths) xs.push(xs.at(-1) + width);

  // An author keeps rows apart by some means: where labels wrap, by an indent, by rules or by spacing.
  const labelsWrap = content.cells.some(
    (cell) =>
      cell.col === 0 &&
      cell.row >= headerRows &&
      cell.colSpan === 1 &&
      (cell.text.includes('\n') ||
        measureText(cell.text, getFont(cell)) + getInset(cell) > widths[0] - 2 * style.padding * em),
  );
  const isAmbiguous = labelsWrap
    ? style.hangingIndent === 0
    : style.verticalAlignment > 0 && content.kind !== 'financial';
  if (isAmbiguous && style.isLegible) style.rowGap = Math.max(style.rowGap, 0.35);
  const [padding, pitch] = [style.padding * em, style.leading * em];
  const heights = Array.from({ length: content.rowCount }, () => 0);
  const getGapAbove = (row: number): number =>
    em *
    (row === headerRows
      ? style.headerGap
      : content.totalRows.has(row - 1) ||
          (row > headerRows && content.cells.filter((cell) => cell.row === row).length === 1)
        ? style.groupGap
        : 0);
  const cells = content.cells
    .toSorted((a, b) => a.rowSpan - b.rowSpan)
    .map((cell) => {
      const overflows = cell.overflows && !['grid', 'columns'].includes(style.ruling) && style.verticalAlignment === 0;
      const width =
        xs[cell.col + cell.colSpan] -
        xs[cell.col] -
        2 * padding -
        getInset(cell) -
        (cell.col === 0 ? style.hangingIndent * em : 0);
      const lines = cell.text
        .split('\n')
        .flatMap((part, index, parts) =>
          wrapText(
            part,
            getFont(cell),
            overflows && index === parts.length - 1 ? xs.at(-1) - xs[cell.col] - 2 * padding : width,
          ),
        );
      const height =
        Math.max(1, lines.length) * pitch +
        em * (cell.row < headerRows ? Math.max(0.2, style.rowGap) : style.rowGap) +
        getGapAbove(cell.row);
      heights[cell.row + cell.rowSpan - 1] += Math.max(
        0,
        height - sum(heights.slice(cell.row, cell.row + cell.rowSpan)),
      );
      return { ...cell, lines };
    });
  const ys = [area.top];
  for (const height of heights) ys.push(ys.at(-1) + height);
  if (ys.at(-1) > area.bottom) return undefined;

  drawShading(surface, content, style, xs, ys);
  drawRules(surface, content, style, xs, ys);
  const labelledCells = cells.map((cell) => {
    const { row, col, rowSpan, colSpan, lines } = cell;
    const [isHeader, font] = [row < headerRows, getFont(cell)];
    const [left, right] = [xs[col] + padding, xs[col + colSpan] - padding];
    const ownAlignment =
      (isHeader &&
        col > 0 &&
        (colSpan > 1
          ? 'centre'
          : style.headerAlignment === 'left' && style.ruling !== 'grid' && style.stretches
            ? undefined
            : style.headerAlignment)) ||
      (colSpan > 1 ? 'left' : columns[col].alignment);
    const rowTop = ys[row] + getGapAbove(row) + (style.rowGap * em + pitch - em) / 2;
    const spareHeight = ys[row + rowSpan] - ys[row] - getGapAbove(row) - style.rowGap * em - lines.length * pitch;
    const position = isHeader
      ? colSpan > 1
        ? 1
        : style.headerVerticalAlignment
      : rowSpan > 1 && style.ruling !== 'grid'
        ? 0
        : style.verticalAlignment;
    const top = rowTop + position * spareHeight;
    const boxes = lines.map((line, index) => {
      const indent = em * ((cell.indent ?? 0) + (index > 0 && col === 0 && !isHeader ? style.hangingIndent : 0));
      const overhang =
        content.kind === 'financial' && !isHeader && /[)%]$/.test(line) ? Math.min(padding, measureText(')', font)) : 0;
      const x = { left: left + indent, centre: (left + right) / 2, right: right + overhang }[ownAlignment];
      return surface.drawText(line, x, top + index * pitch, font, ownAlignment);
    });
    const last = boxes.at(-1);
    if (last && cell.currency && /^[\d(—]/.test(cell.text))
      boxes.push(surface.drawText(cell.currency, left, last.top, font));
    const dotCount = last && Math.floor((right - last.right - em) / measureText('.', font));
    if (style.hasLeaders && col === 0 && colSpan === 1 && !isHeader && dotCount > 4)
      surface.drawText('.'.repeat(dotCount), right, last.top, font, 'right');
    return { row, col, rowSpan, colSpan, boxes };
  });
  return {
    labels: { headerRows, cells: labelledCells },
    box: { left: xs[0], top: ys[0], right: xs.at(-1), bottom: ys.at(-1) },
  };
}
