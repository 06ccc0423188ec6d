import { BALANCE_WORDS, COLUMN_WORDS, NOTICE } from '../../../language/statement-words.ts';
import { findHeaderCells, getHeaderLines, type HeaderCell, isStacked } from '../rows/header-cells.ts';
import { buildAlternation, buildWordRegex, KeywordMatcher } from '../rows/keywords.ts';
import { getGapX, getMoney, getSpanKey, type PrintedRow } from '../rows/printed-row.ts';

export type ColumnRole = keyof typeof COLUMN_WORDS;

export interface Header {
  readonly cells: readonly HeaderCell<ColumnRole>[];
  readonly lineCount: number;
  /** True if its columns are repeated side by side. */
  readonly isRepeated: boolean;
  /** True if it has only dates and balances. */
  readonly listsBalances: boolean;
}

const COLUMN_MATCHER = new KeywordMatcher({ ...COLUMN_WORDS, other: buildAlternation(COLUMN_WORDS.other, NOTICE) });
const OPENING_BALANCE = buildWordRegex(BALANCE_WORDS.opening);

/** Headings at most this far apart are words of one heading, such as "Debit/Credit". */
const MAX_WORD_GAP_EM = 0.7;

const SIGNED_ROLES = new Set<ColumnRole | undefined>(['debit', 'credit', 'payment']);

export const isAmountRole = (role: ColumnRole | undefined): boolean => role === 'amount' || SIGNED_ROLES.has(role);

/** Returns the header of a list of transactions that starts at `rows[index]`, if there is one. */
export function parseHeader(rows: readonly PrintedRow[], index: number): Header | undefined {
  const lines = getHeaderLines(rows, index);
  const cellsByLine: HeaderCell<ColumnRole>[][] = [];
  for (const [line, row] of lines.entries()) {
    // An amount in the row belongs to a panel beside the list, as does its label.
    const panelStart = row.phrases.findLast((phrase) => phrase.end <= (getMoney(row)[0]?.start ?? -1))?.left;
    const cells = findHeaderCells(row, line, COLUMN_MATCHER).filter(({ left }) => left < (panelStart ?? Infinity));
    if (isSectionHeading(row, cells, lines) || !cells.some(({ role }) => role)) break;
    cellsByLine.push(cells);
  }
  const cells = mergeCells(cellsByLine.flat(), lines[0]?.size ?? 0);
  const countColumns = (matches: (role: ColumnRole | undefined) => boolean): number =>
    Math.max(0, ...lines.map((_, line) => cells.filter((cell) => cell.line === line && matches(cell.role)).length));
  const dateCount = countColumns((role) => role === 'date');
  const amountCount = countColumns(isAmountRole);
  const balanceCount = countColumns((role) => role === 'balance');
  const hasDescription = cells.some(({ role }) => role === 'description');
  const isSummary = dateCount === 0 && lines.some(({ key }) => OPENING_BALANCE.test(key));
  const hasKeyColumn = dateCount > 0 || (hasDescription && (lines[0]?.phrases.length ?? 0) > 1);
  if (!hasKeyColumn || amountCount + balanceCount === 0 || isSummary) return undefined;
  return {
    cells,
    lineCount: cellsByLine.length,
    isRepeated: dateCount > 1 && countColumns((role) => role === 'amount') > 1 && balanceCount === 0,
    listsBalances: amountCount === 0 && cells.every(({ role }) => role === 'date' || role === 'balance'),
  };
}

/** Returns true if `row`, whose cells are `cells`, heads a section directly above or below the header in `lines`. */
function isSectionHeading(
  row: PrintedRow,
  cells: readonly HeaderCell<ColumnRole>[],
  lines: readonly PrintedRow[],
): boolean {
  const [phrase] = row.phrases;
  if (!phrase || cells.some(({ role }) => role === 'date')) return false;
  const minLeft = Math.min(...lines.map(({ phrases }) => phrases[0]?.left ?? 0));
  if (row.phrases.length === 1 && phrase.left <= minLeft + row.size) return true;
  const isOverKeyColumn = lines.some(
    (other) =>
      other !== row &&
      findHeaderCells(other, 0, COLUMN_MATCHER).some(
        (cell) => (cell.role === 'date' || cell.role === 'description') && getGapX(cell, phrase) < 0,
      ),
  );
  return isOverKeyColumn && SIGNED_ROLES.has(cells[0]?.role) && getSpanKey(row, phrase).includes(' ');
}

/** Combines the words of each heading. Of "Debit" and "amount", the more specific one gives the role. */
function mergeCells(cells: readonly HeaderCell<ColumnRole>[], size: number): HeaderCell<ColumnRole>[] {
  const isAdjacent = (a: HeaderCell<ColumnRole>, b: HeaderCell<ColumnRole>): boolean =>
    a !== b && (isStacked(a, b) || (a.line === b.line && getGapX(a, b) < MAX_WORD_GAP_EM * size));
  const hasOnlyRole = (role: ColumnRole): boolean => cells.filter((cell) => cell.role === role).length === 1;
  return cells.flatMap((cell) => {
    const stackedRoles = cells.filter((other) => isStacked(cell, other)).map(({ role }) => role);
    const adjacentRoles = cells.filter((other) => isAdjacent(cell, other)).map(({ role }) => role);
    const isQualified = stackedRoles.some((role) => SIGNED_ROLES.has(role) || role === 'balance' || role === 'other');
    if (cell.role === undefined && stackedRoles.some(Boolean)) return [];
    if ((cell.role === 'amount' || cell.role === 'description') && isQualified) return [];
    if (cell.role === 'payment' && adjacentRoles.some((role) => role === 'debit' || role === 'credit')) return [];
    const oppositeRole = cell.role === 'debit' ? 'credit' : cell.role === 'credit' ? 'debit' : undefined;
    // "Debit/Credit" heads signed amounts or marks, unless the two words are all that distinguishes two columns.
    const isCombined =
      oppositeRole &&
      hasOnlyRole(oppositeRole) &&
      cells.some((other) => other.role === oppositeRole && (isStacked(cell, other) || hasSlashBetween(cell, other)));
    return isCombined ? { ...cell, role: 'amount' } : cell;
  });
}

const hasSlashBetween = (a: HeaderCell<ColumnRole>, b: HeaderCell<ColumnRole>): boolean =>
  a.line === b.line && (a.left < b.left ? b : a).followsSlash === true;
