import { getBoundingBox } from '../geometry/box.ts';
import { toDisplayedBox } from '../model/displayed-box.ts';
import type { Page, PageLine } from '../model/page.ts';
import type { PageTable } from '../model/page-table.ts';
import type { JoinPlan } from '../model/plan.ts';
import type { Line } from '../model/result.ts';
import { joinWrappedLines } from '../text/line-text.ts';
import { getFragmentTable } from './logical-rows.ts';
import type { FragmentRef, LogicalTableCollector } from './logical-tables.ts';

/**
 * Converts the `classifiedLines` of `page` to result lines. Rows excluded from a table become furniture lines before or
 * after the table's placeholder line.
 */
export function buildResultLines(
  page: Page,
  classifiedLines: readonly PageLine[],
  plan: JoinPlan,
  tables: LogicalTableCollector,
): Line[] {
  const furniture = plan.furniture.get(page.number);
  return classifiedLines.flatMap((line, index) => {
    const reason = furniture?.get(index);
    const fragmentRef = tables.getFragmentRef(page.number, index);
    if (fragmentRef)
      return fragmentRef.fragment.line === index
        ? buildFragmentLines(page, getFragmentTable(page, fragmentRef.fragment), fragmentRef)
        : [];
    if (line.table === undefined) return buildTextLine(page, reason ? { ...line, class: 'furniture', reason } : line);
    const table = getFragmentTable(page, { line: index });
    return table.rowEdges.flatMap((_, row) => buildFurnitureRowLines(page, table, row, reason));
  });
}

function buildTextLine(page: Page, line: PageLine): Line {
  const { number, content, text, reason } = line;
  return {
    page: page.number,
    box: toDisplayedBox(line, page),
    class: line.class,
    ...(number && { number }),
    ...(content && { content }),
    text,
    reason,
  };
}

function buildFragmentLines(page: Page, table: PageTable, fragmentRef: FragmentRef): Line[] {
  const { excludedRows } = fragmentRef.fragment;
  const rows = [...excludedRows].sort(([a], [b]) => a - b);
  const buildExcludedLines = (isLeading: boolean): Line[] =>
    rows.flatMap(([row, reason], index) =>
      (row === index) === isLeading ? buildFurnitureRowLines(page, table, row, reason) : [],
    );
  const box = toDisplayedBox(table, page);
  return [
    ...buildExcludedLines(true),
    { page: page.number, box, class: 'table', reason: 'table', table: fragmentRef.tableIndex },
    ...buildExcludedLines(false),
  ];
}

function buildFurnitureRowLines(page: Page, table: PageTable, row: number, reason?: string): Line[] {
  const cells = table.cells.filter((cell) => cell.row === row && cell.text);
  if (cells.length === 0) return [];
  const text = cells.map((cell) => joinWrappedLines(cell.text)).join(' ');
  const box = toDisplayedBox(getBoundingBox(cells), page);
  return [{ page: page.number, box, class: 'furniture', content: text, text, reason }];
}
