import type { TypedCell, TypedTable } from '../../model/document.ts';
import { isDataNumber } from '../../text/patterns.ts';
import type { LabelMatcher } from '../labels.ts';
import { type Header, parseHeader } from './header.ts';

/**
 * Number of leading rows that are searched for a header, which may follow a title and other details in the same table.
 */
const HEADER_SEARCH_ROW_COUNT = 12;
/** More text-only rows than this are the start of a list, unless table detection classified them as the header. */
const MAX_HEADER_ROW_COUNT = 3;

export type HeaderPredicate = (header: Header) => boolean;

/** A header in the rows from `from` up to `firstRow`. */
interface FoundHeader {
  readonly header: Header;
  readonly from: number;
  readonly firstRow: number;
}

export const isTextRow = (cells: readonly TypedCell[]): boolean => cells.every((cell) => cell.type === 'text');

/** Returns the leading rows of `table` that may contain a header. */
export function getTopRows(table: TypedTable): (readonly TypedCell[])[] {
  const topRows: (readonly TypedCell[])[] = [];
  for (const { cells } of table.rows()) if (topRows.push(cells) === HEADER_SEARCH_ROW_COUNT) break;
  return topRows;
}

/**
 * Returns the detected header (`headerRows`), unless another range of `topRows` matches more `labels`: labels locate a
 * header more reliably than formatting does.
 */
export function findBestHeader(
  topRows: readonly (readonly TypedCell[])[],
  headerRows: number,
  labels: LabelMatcher,
): FoundHeader | undefined {
  if (!topRows.some((cells) => cells.some((cell) => labels.canMatch(cell.text)))) return undefined;
  // A first row of amounts may have been misclassified as part of the header.
  const firstAmountRow = topRows.findIndex(
    (cells, row) => row > 0 && cells.some(({ text }) => isDataNumber(text) && /\d[.,]\d/.test(text)),
  );
  const headerRowCount = firstAmountRow > 0 ? Math.min(firstAmountRow, headerRows) : headerRows;
  const ranges: [from: number, to: number][] = headerRowCount > 0 ? [[0, headerRowCount]] : [];
  for (let to = 1; to <= topRows.length; to++) {
    for (let from = to - 1; from >= Math.max(0, to - MAX_HEADER_ROW_COUNT) && isTextRow(topRows[from] ?? []); from--) {
      ranges.push([from, to]);
    }
  }
  let best: FoundHeader | undefined;
  for (const [from, to] of ranges) {
    if (!topRows[to - 1]?.some((cell) => labels.canMatch(cell.text)) && to !== headerRowCount) continue;
    const header = parseHeader(topRows.slice(from, to), labels);
    if (countMatchedLabels(header) > (best ? countMatchedLabels(best.header) : 0))
      best = { header, from, firstRow: to };
  }
  return best;
}

/** Returns the header of another list in `rowsAbove`, the rows above the best header, if numbers or dates follow it. */
export function findHeaderAbove(
  rowsAbove: readonly (readonly TypedCell[])[],
  labels: LabelMatcher,
  isMatch: HeaderPredicate,
): FoundHeader | undefined {
  for (const [from, cells] of rowsAbove.entries()) {
    const header = isTextRow(cells) && !isTextRow(rowsAbove[from + 1] ?? []) && parseHeader([cells], labels);
    if (header && isMatch(header)) return { header, from, firstRow: from + 1 };
  }
  return undefined;
}

const countMatchedLabels = ({ groups }: Header): number => new Set(groups[0]?.map(({ match }) => match.label)).size;
