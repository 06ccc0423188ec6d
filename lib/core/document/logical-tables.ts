import type { JoinedTable } from '../model/document.ts';
import type { Page, Pages } from '../model/page.ts';
import type { JoinPlan, TableFragment, TablePlan } from '../model/plan.ts';
import type { Warning } from '../model/result.ts';
import { computeDigest, toComparisonKey } from '../text/cell-text.ts';
import { parseContinuedTitle } from '../text/markers.ts';
import { isTableCaption } from '../text/patterns.ts';
import { type CorrectedCells, getFragmentTable, iterateLogicalRows } from './logical-rows.ts';
import type { Outline } from './outline/outline.ts';

/** A fragment and the index of the logical table that contains it. */
export interface FragmentRef {
  readonly tableIndex: number;
  readonly fragment: TableFragment;
}

interface CollectedTable extends TablePlan {
  readonly caption?: string;
  readonly introduction?: string;
  readonly unit?: string;
  readonly notes: Set<string>;
  /**
   * Column count and first cell text. Tables with different keys cannot be duplicates, so their rows need not be read.
   */
  readonly duplicateKey: string;
}

const getLineKey = (page: number, line: number): string => `${page}/${line}`;

/** Collects the document's logical tables page by page. It stores the location of each fragment, not the cells. */
export class LogicalTableCollector {
  readonly warnings: Warning[] = [];
  private readonly collectedTables: CollectedTable[] = [];
  private readonly fragmentRefs = new Map<string, FragmentRef>();
  private readonly tablePlans = new Map<string, TablePlan>();
  private readonly plan: JoinPlan;
  /** A caption that is the last line of its page, and therefore belongs to the first table of the next page. */
  private pendingCaption?: { readonly page: number; readonly text: string };

  constructor(plan: JoinPlan) {
    this.plan = plan;
    for (const tablePlan of plan.tablePlans) {
      for (const { page, line } of tablePlan.fragments.slice(0, 1))
        this.tablePlans.set(getLineKey(page, line), tablePlan);
    }
  }

  /** Registers the tables of `page`. Pages must be added in ascending order. */
  addPage(page: Page): void {
    for (const [line, { table, text, class: lineClass }] of page.lines.entries()) {
      if (lineClass === 'furniture' || this.plan.furniture.get(page.number)?.has(line)) continue;
      const tablePlan = this.tablePlans.get(getLineKey(page.number, line));
      if (tablePlan) this.startTable(tablePlan, page);
      else if (table !== undefined && !this.getFragmentRef(page.number, line))
        this.startTable(createSingleFragmentPlan(page, line), page);
      const tableIndex = this.getFragmentRef(page.number, line)?.tableIndex ?? -1;
      const collectedTable = this.collectedTables[tableIndex];
      if (collectedTable && page.tables[table ?? -1]?.isUncertain)
        this.warnings.push(createUncertainTableWarning(tableIndex, page.number));
      for (const note of page.tables[table ?? -1]?.notes ?? []) {
        if (parseContinuedTitle(note) === undefined) collectedTable?.notes.add(note);
      }
      this.pendingCaption = isTableCaption(text) ? { page: page.number, text } : undefined;
    }
  }

  /**
   * Returns the fragment that contains line index `line` of `page`, if that line is a table placeholder or part of an
   * orphan row.
   */
  getFragmentRef(page: number, line: number): FragmentRef | undefined {
    return this.fragmentRefs.get(getLineKey(page, line));
  }

  /** `findHeading` supplies the name of a table that has neither a caption nor an introduction. */
  buildJoinedTables(pages: Pages, findHeading: Outline['findHeading'], correctedCells: CorrectedCells): JoinedTable[] {
    const tables = this.collectedTables.map((collectedTable) => {
      const [{ page, line }] = collectedTable.fragments;
      const name = collectedTable.caption ?? collectedTable.introduction ?? findHeading(page, line);
      return { ...(name && { name }), ...buildJoinedTable(collectedTable, pages, correctedCells) };
    });
    const duplicateKeyCounts = new Map<string, number>();
    for (const { duplicateKey } of this.collectedTables)
      duplicateKeyCounts.set(duplicateKey, (duplicateKeyCounts.get(duplicateKey) ?? 0) + 1);
    const firstIndexByDigest = new Map<number, number>();
    return tables.map((table, index) => {
      if (duplicateKeyCounts.get(this.collectedTables[index]?.duplicateKey ?? '') === 1) return table;
      const digest = computeContentDigest(table);
      const duplicateOf = firstIndexByDigest.get(digest);
      if (duplicateOf !== undefined) return { ...table, duplicateOf };
      firstIndexByDigest.set(digest, index);
      return table;
    });
  }

  private startTable(tablePlan: TablePlan, page: Page): void {
    const { cells, unit, caption, introduction } = getFragmentTable(page, tablePlan.fragments[0]);
    const duplicateKey = `${tablePlan.columnCount} ${toComparisonKey(cells.find((cell) => cell.text)?.text ?? '')}`;
    const { pendingCaption } = this;
    const precedingCaption =
      pendingCaption && (tablePlan.fragments[0].orphanRows || pendingCaption.page === page.number - 1)
        ? pendingCaption.text
        : undefined;
    const furniture = [...(this.plan.furniture.get(page.number)?.keys() ?? [])];
    const isRunningHeader = furniture.some((line) => page.lines[line]?.text === caption);
    const tableIndex = this.collectedTables.length;
    this.collectedTables.push({
      ...tablePlan,
      caption: (!isRunningHeader && caption) || precedingCaption,
      introduction,
      unit,
      notes: new Set(),
      duplicateKey,
    });
    for (const fragment of tablePlan.fragments) {
      for (const line of fragment.orphanRows?.rows.flat() ?? [fragment.line])
        this.fragmentRefs.set(getLineKey(fragment.page, line), { tableIndex, fragment });
    }
  }
}

const createUncertainTableWarning = (table: number, page: number): Warning => ({
  code: 'uncertain-table',
  page,
  table,
  message: `The rows and columns of table ${table + 1} on page ${page} are uncertain. Check it against the page.`,
});

const NO_EXCLUDED_ROWS: ReadonlyMap<number, string> = new Map();

function createSingleFragmentPlan(page: Page, line: number): TablePlan {
  const { columnEdges, headerRows } = getFragmentTable(page, { line });
  const columns = columnEdges.slice(1).map((_, col) => [col, col + 1] as const);
  return {
    fragments: [{ page: page.number, line, columns, excludedRows: NO_EXCLUDED_ROWS }],
    columnCount: columns.length,
    headerRows,
  };
}

function buildJoinedTable(
  { fragments, caption, unit, notes, headerRows, columnCount }: CollectedTable,
  pages: Pages,
  correctedCells: CorrectedCells,
): JoinedTable {
  return {
    pages: [...new Set(fragments.map((fragment) => fragment.page))],
    ...(caption && { caption }),
    ...(unit && { unit }),
    notes: [...notes],
    headerRows,
    joins: fragments.flatMap((fragment) => fragment.fragmentJoin?.join ?? []),
    columnCount,
    rows: () => iterateLogicalRows(fragments, pages, correctedCells),
  };
}

/** Returns a hash of the cell positions and texts of `table` that is independent of line breaks and page breaks. */
function computeContentDigest(table: JoinedTable): number {
  let digest = 0;
  for (const { cells } of table.rows()) {
    for (const { row, col, text } of cells)
      digest = computeDigest(`\t${row}\t${col}\t${text.replace(/\s/g, '')}`, digest);
  }
  return digest;
}
