import { measureTextWidth } from '../text/text-width.ts';
import {
  type CellInput,
  computeColumnWidth,
  createCells,
  createHeaderRow,
  createNumericHeading,
  FILTER_BUTTON_WIDTH,
  type Sheet,
  type SheetRow,
} from './sheet.ts';

/** Width of `2024-01-31`, in digit widths. */
const DATE_WIDTH = 10;

/**
 * Creates a sheet with a header, an auto-filter and fitted column widths. `getRows` is iterated twice, to measure and
 * to write, and its rows are not kept in memory.
 */
export function createListSheet(
  name: string,
  headings: readonly string[],
  getRows: () => Iterable<readonly CellInput[]>,
): Sheet {
  const requiredWidths = headings.map((heading) => measureTextWidth(heading, { bold: true }) + FILTER_BUTTON_WIDTH);
  const isNumericColumn = headings.map(() => false);
  for (const row of getRows()) {
    for (const { col, value, format } of createCells(row)) {
      const isDate = format?.includes('yy');
      isNumericColumn[col] ||= typeof value === 'number' && !isDate;
      requiredWidths[col] = Math.max(requiredWidths[col] ?? 0, isDate ? DATE_WIDTH : measureValueWidth(value, format));
    }
  }

  function* generateRows(): Iterable<SheetRow> {
    yield createHeaderRow(headings.map((value, col) => (isNumericColumn[col] ? createNumericHeading(value) : value)));
    for (const row of getRows()) yield { cells: createCells(row) };
  }

  return { name, widths: requiredWidths.map(computeColumnWidth), headerRows: 1, filter: true, rows: generateRows };
}

function measureValueWidth(value: string | number | boolean, format: string | undefined): number {
  if (typeof value === 'number' && format) {
    // The length of `format` approximates the width of the decimals, the currency and one thousands separator.
    return String(Math.trunc(value)).length + (format.split(';')[0]?.length ?? 0);
  }
  return String(value)
    .split('\n')
    .reduce((maxWidth, line) => Math.max(maxWidth, measureTextWidth(line)), 0);
}
