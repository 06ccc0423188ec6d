import type { Result } from '../../../lib/core/model/result.ts';

export const PRICE_ROWS = [
  ['Item', 'Count', 'Price'],
  ['Hex bolt', '12', '1,200.50'],
  ['Washer', '40', '310.00'],
  ['Wing nut', '7', '89.50'],
  ['Rivet', '25', '400.00'],
];

/** Every combination of a page's /Rotate and of a rotation of its content that displays it differently. */
export const PAGE_SETUPS = [
  {},
  { rotate: 90 },
  { rotate: 270, crop: 20 },
  { sideways: 90 },
  { sideways: 180 },
  { sideways: 270 },
];

export const findCell = (result: Result, text: string) =>
  result.tables.flatMap((table) => table.cells).find((cell) => cell.text === text);

export const getCentre = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

/** Returns the override that changes the cell of `result` with `oldText` to `text`. */
export function createCellOverride(result: Result, oldText: string, text: string) {
  const { page, box } = findCell(result, oldText);
  return { page, point: getCentre(box), text };
}

export const getUnmatchedKeys = (result: Result) =>
  result.warnings.filter(({ code }) => code === 'override-unmatched').map(({ override }) => override);
