import type { TypedCell, TypedTable } from '../../model/document.ts';
import type { TemplateField } from '../../model/template.ts';
import { parseYearlessDate } from '../dates/yearless.ts';
import { LabelMatcher } from '../labels.ts';
import { findBestHeader, findHeaderAbove, getTopRows, type HeaderPredicate, isTextRow } from './find-header.ts';
import { type Header, parseHeader } from './header.ts';

/** A table whose rows are records. */
export interface BoundTable {
  readonly index: number;
  readonly table: TypedTable;
  readonly header: Header;
  readonly firstRow: number;
  /** Parses `cells` as a header if they are one, since one table may contain two lists. */
  parseHeaderRow(cells: readonly TypedCell[]): Header | undefined;
}

type Fields = readonly (readonly [string, TemplateField])[];

/** Returns the `tables` whose header matches `fields` strongly, or if there are none, those that match weakly. */
export function bindTables(tables: readonly TypedTable[], fields: Fields): BoundTable[] {
  const labels = new LabelMatcher(fields);
  const requiredNames = fields.filter(([, field]) => field.required).map(([name]) => name);
  const matchesWeakly: HeaderPredicate = (header) =>
    header.fields.size > 1 && requiredNames.every((name) => header.fields.has(name));
  const matchesFully: HeaderPredicate = (header) => header.fields.size * 2 > fields.length && matchesWeakly(header);
  const matchesStrongly: HeaderPredicate = (header) =>
    header.fields.size * 2 > fields.length || (requiredNames.length > 1 && matchesWeakly(header));
  const topRowsByTable = tables.map(getTopRows);
  const bestHeaders = topRowsByTable.map((topRows, index) =>
    findBestHeader(topRows, tables[index]?.headerRows ?? 0, labels),
  );
  const isMatch = bestHeaders.some((bestMatch) => bestMatch && matchesStrongly(bestMatch.header))
    ? matchesStrongly
    : matchesWeakly;

  const parseHeaderRow = (cells: readonly TypedCell[]): Header | undefined => {
    const header = isTextRow(cells) && cells.length > 1 ? parseHeader([cells], labels) : undefined;
    return header && isMatch(header) ? header : undefined;
  };
  const boundTables: BoundTable[] = [];
  for (const [index, table] of tables.entries()) {
    const [bestMatch, previous] = [bestHeaders[index], boundTables.at(-1)];
    if (bestMatch && isMatch(bestMatch.header)) {
      // `parseHeaderRow` detects a later header only if it is a single row.
      const rowsAbove =
        bestMatch.firstRow === bestMatch.from + 1 ? topRowsByTable[index]?.slice(0, bestMatch.from) : undefined;
      const { header, firstRow } = findHeaderAbove(rowsAbove ?? [], labels, matchesFully) ?? bestMatch;
      boundTables.push({ index, table, header, firstRow, parseHeaderRow });
    } else if (previous?.index === index - 1 && isContinuation(previous, table, topRowsByTable[index]?.[0] ?? [])) {
      boundTables.push({ ...previous, index, table, firstRow: 0 });
    }
  }
  return boundTables;
}

/** Returns true if `table` is a headerless fragment that continues `previous` on the next page, as with `--no-join`. */
function isContinuation(
  { table: previous, header }: BoundTable,
  table: TypedTable,
  cells: readonly TypedCell[],
): boolean {
  if (
    table.caption ||
    table.columnCount !== previous.columnCount ||
    table.pages[0] !== (previous.pages.at(-1) ?? 0) + 1
  )
    return false;
  const typeMatches = header.groups.flat().flatMap(({ col, match: { type } }) => {
    const cell = cells.find((candidate) => candidate.col === col);
    if (!cell || (type !== 'number' && type !== 'date')) return [];
    return cell.type === type || (type === 'date' && parseYearlessDate(cell.text) !== undefined);
  });
  return typeMatches.length > 0 && typeMatches.every(Boolean);
}
