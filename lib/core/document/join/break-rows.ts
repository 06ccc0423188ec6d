import type { BoundaryRow } from '../../model/fingerprint.ts';
import { getFilledTexts } from '../../page/fingerprint/boundary-table.ts';
import { getValueKind } from '../../text/cell-text.ts';
import { canBeCarried, isCarried, isPageNumber } from '../../text/markers.ts';
import { type AnnotatedPage, getDepthRatio, MAX_FURNITURE_DEPTH_RATIO } from '../furniture/furniture.ts';
import { isMarkerRow } from './header.ts';
import type { PlacedTable } from './placed-table.ts';

/**
 * The rows on each side of a page break that become furniture if the fragments are joined: reason code by row index.
 */
export interface BreakRows {
  readonly upper: ReadonlyMap<number, string>;
  readonly lower: ReadonlyMap<number, string>;
}

/**
 * Finds the repeated header rows, "continued" rows and carry-forward rows at the break between `upper` and `lower`. The
 * first `repeatedRowCount` rows of `lower` repeat the header.
 */
export function findBreakRows(upper: PlacedTable, lower: PlacedTable, repeatedRowCount: number): BreakRows {
  const [upperRows, lowerRows] = [upper.table.lastRows.toReversed(), lower.table.firstRows.slice(repeatedRowCount)];
  const getExclusionReasons = (
    rows: readonly BoundaryRow[],
    oppositeRows: readonly BoundaryRow[],
    footerTexts?: ReadonlySet<string>,
  ): string[] => {
    const oppositeRow = oppositeRows.find((row) => getAmounts(row).length > 0);
    const reasons: string[] = [];
    for (const row of rows) {
      const texts = getFilledTexts(row);
      if (isCarryForwardRow(row, oppositeRow)) reasons.push('carried-forward');
      else if (isMarkerRow(row)) reasons.push('repeated-title');
      else if (texts.length > 0 && texts.every((text) => footerTexts?.has(text))) reasons.push('running-head');
      else break;
    }
    return reasons;
  };
  const headerReasons = lower.table.firstRows.slice(0, repeatedRowCount).map(() => 'repeated-header');
  const upperReasons = getExclusionReasons(upperRows, lowerRows, predictFooterTexts(upper, lower.annotatedPage));
  return {
    upper: new Map(upperReasons.map((reason, offset) => [upper.table.rowCount - 1 - offset, reason])),
    lower: new Map([...headerReasons, ...getExclusionReasons(lowerRows, upperRows)].entries()),
  };
}

/**
 * Returns the expected texts of the running footer on the table's page, derived from the footer of `nextPage`. A table
 * that touches the footer may have included it as its last row.
 */
function predictFooterTexts({ annotatedPage, table }: PlacedTable, nextPage: AnnotatedPage): Set<string> {
  const sameHeightLines = nextPage.lines.filter(
    (line) => line.top < table.bottom && line.bottom > table.bottom - 2 * line.size,
  );
  const footerLines = sameHeightLines.filter(
    (line) => getDepthRatio(line, nextPage) < MAX_FURNITURE_DEPTH_RATIO && line.top > annotatedPage.height / 2,
  );
  return new Set(
    footerLines.map(({ text }) =>
      isPageNumber(text) ? text.replace(/\d+/, (number) => `${Number(number) - 1}`) : text,
    ),
  );
}

const getAmounts = (row: BoundaryRow | undefined): string[] =>
  (row?.texts ?? []).filter((text) => getValueKind(text) === 'number');

/**
 * Returns true if `row` only carries a sum over the page break. A subtotal, a dated transfer ("Übertrag") and the cost
 * of a report are data, unless `oppositeRow` has the same amounts and either has a similar label or is the entry that
 * results in this balance.
 */
function isCarryForwardRow(row: BoundaryRow, oppositeRow: BoundaryRow | undefined): boolean {
  if (!canBeCarried(row.texts)) return false;
  const hasCarryLabel = isCarried(row.texts);
  if (hasCarryLabel && !row.texts.some((text) => getValueKind(text) === 'date')) return true;
  const [amounts, oppositeAmounts] = [getAmounts(row), getAmounts(oppositeRow)];
  const isRepeated = amounts.length > 0 && amounts.every((amount) => oppositeAmounts.includes(amount));
  return (
    isRepeated && (canBeCarried(oppositeRow?.texts ?? []) || (hasCarryLabel && oppositeAmounts.length > amounts.length))
  );
}
