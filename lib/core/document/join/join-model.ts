import { countMatches, getRatio } from '../../collections/statistics.ts';
import type { BoundaryTable } from '../../model/fingerprint.ts';
import type { JoinReason } from '../../model/join-reasons.ts';
import { hasColumnRules } from '../../page/fingerprint/boundary-table.ts';
import type { Feature, Model } from '../../scoring/model.ts';
import { getValueKind, isNumberOrDateKind, toComparisonKey } from '../../text/cell-text.ts';
import { hasFirstPageReference, isTotal, parseContinuedTitle } from '../../text/markers.ts';
import { isSameSize } from '../../text/text-style.ts';
import { getMatchedPairs, isContentComparable, type PositionedColumn } from './align-columns.ts';
import type { JoinCandidate } from './join-candidate.ts';
import weights from './join-weights.json' with { type: 'json' };
import type { ItemRole } from './placed-table.ts';
import {
  isBalanceContinued,
  isDateSequenceContinued,
  isNumberingContinued,
  isNumberingRestarted,
  isTotalAcrossBreak,
} from './sequences.ts';

/** Fraction of the columns whose value kind may change within one table, for example where "n/a" replaces numbers. */
const MAX_KIND_CHANGE_RATIO = 0.4;
/** Number of distinct row labels that must repeat to indicate a new table. Half suffice in tables of equal length. */
const MIN_REPEATED_LABEL_COUNT = 4;

const FEATURES: Record<Exclude<JoinReason, 'new-caption' | 'duplicate' | 'override'>, Feature<JoinCandidate>> = {
  'same-columns': ({ alignment }) => alignment.fit === 'same',
  'columns-aligned': ({ alignment }) => alignment.fit === 'nested',
  'other-widths': ({ alignment }) => alignment.fit === 'count',
  'other-columns': ({ alignment }) => alignment.fit === 'none',
  'header-repeated': hasRepeatedHeader,
  'no-header': hasNoHeader,
  'starts-with-data': startsWithData,
  'header-stranded': ({ isHeaderOnly, endsInHeaderRow }) => isHeaderOnly || endsInHeaderRow,
  'other-header': ({ hasDifferentHeader }) => hasDifferentHeader,
  'same-kinds': (candidate) =>
    !hasDifferentKinds(candidate) &&
    getColumnPairs(candidate).some(([a, b]) => isNumberOrDateKind(a.kind) && a.kind === b.kind),
  'other-kinds': hasDifferentKinds,
  'other-style': hasDifferentStyle,
  'marked-continued': isMarkedContinued,
  // A balance that is only brought forward may start the table of a new account.
  'carried-forward': (candidate) => hasCarryLine(candidate, 'upper') && hasCarryLine(candidate, 'lower'),
  'numbers-run-on': ({ upperRows, lowerRows }) => isNumberingContinued(upperRows[0] ?? [], lowerRows[0] ?? []),
  'balance-runs-on': ({ upperRows, lowerRows }) => isBalanceContinued(upperRows[0] ?? [], lowerRows[0] ?? []),
  'total-spans-break': isTotalAcrossBreak,
  'dates-run-on': ({ upperRows, lowerRows }) => isDateSequenceContinued(upperRows, lowerRows[0] ?? []),
  'row-cut': ({ hasSplitRow, hasDifferentHeader }) => hasSplitRow && !hasDifferentHeader,
  'numbers-restart': hasRowNumberRestart,
  'pages-restart': hasPageNumberRestart,
  'same-row-labels': hasSameRowLabels,
  'ends-in-total': ({ upperRows }) => isTotal(upperRows[0] ?? []),
  'notes-between': (candidate) => hasRole(candidate, 'ignorable'),
  'text-after': (candidate) => hasRole(candidate, 'prose', 'upper'),
  'text-before': (candidate) => hasRole(candidate, 'prose', 'lower'),
  'head-changed': (candidate) => hasRole(candidate, 'changed-running-header') && !startsWithData(candidate),
  'heading-between': (candidate) => hasRole(candidate, 'heading'),
};

/** Decides whether a fragment continues the table so far. The names of its features are public reason codes. */
export const JOIN_MODEL: Model<JoinCandidate> = { features: FEATURES, weights };

type Side = 'upper' | 'lower';

function hasRole({ interveningItems, lower }: JoinCandidate, role: ItemRole, side?: Side): boolean {
  return interveningItems.some(
    (item) => item.role === role && (!side || (item.annotatedPage === lower.annotatedPage) === (side === 'lower')),
  );
}

function hasCarryLine(candidate: JoinCandidate, side: Side): boolean {
  return [...candidate.breakRows[side].values()].includes('carried-forward') || hasRole(candidate, 'carried', side);
}

function hasRepeatedHeader({ headerMatch, hasDifferentHeader }: JoinCandidate): boolean {
  return headerMatch.repeatedRowCount > 0 && !hasDifferentHeader;
}

function hasNoHeader({ headerMatch, hasDifferentHeader }: JoinCandidate): boolean {
  return headerMatch.repeatedRowCount === 0 && !hasDifferentHeader;
}

/** Returns true if the table has a header and the later fragment clearly has none, as few new tables do. */
function startsWithData(candidate: JoinCandidate): boolean {
  const { builder, lower } = candidate;
  return hasNoHeader(candidate) && builder.first.table.headerRows > 0 && !lower.table.headerRows && !lower.orphanRows;
}

const getColumnPairs = ({ builder, laterColumns, alignment }: JoinCandidate): [PositionedColumn, PositionedColumn][] =>
  getMatchedPairs(builder.columns, laterColumns, alignment.matches).filter(([a, b]) =>
    isContentComparable(a, b, alignment),
  );

/** Columns with one cell are ignored: the remainder of a split row or a single total is weak evidence. */
function hasDifferentKinds(candidate: JoinCandidate): boolean {
  if (candidate.isHeaderOnly || candidate.endsInHeaderRow) return false;
  const pairs = getColumnPairs(candidate).filter((pair) =>
    pair.every(({ kind, filledCount }) => kind && filledCount > 1),
  );
  return getRatio(pairs, ([a, b]) => a.kind !== b.kind) > MAX_KIND_CHANGE_RATIO;
}

function hasDifferentStyle({ builder: { last }, lower, isHeaderOnly }: JoinCandidate): boolean {
  if (isHeaderOnly || lower.orphanRows || last.orphanRows) return false;
  const [a, b] = [last.table, lower.table];
  return countMatches([hasColumnRules(a) !== hasColumnRules(b), !isSameSize(a, b), a.font !== b.font], Boolean) > 1;
}

/** Returns true if a "continued" marker refers to the table. One before prose or a heading refers to a section. */
function isMarkedContinued({ interveningItems, lower, breakRows, headerMatch }: JoinCandidate): boolean {
  const headerTexts = lower.table.firstRows.slice(0, headerMatch.repeatedRowCount).flatMap((row) => row.texts);
  const lastItem = interveningItems.findLast(({ role }) => ['continued', 'prose', 'heading'].includes(role));
  return (
    lastItem?.role === 'continued' ||
    [...breakRows.upper.values(), ...breakRows.lower.values()].includes('repeated-title') ||
    headerTexts.some((text) => parseContinuedTitle(text) !== undefined)
  );
}

function hasRowNumberRestart(candidate: JoinCandidate): boolean {
  const [last = [], beforeLast = []] = candidate.upperRows.filter((row) => !isTotal(row));
  return hasRepeatedHeader(candidate) && isNumberingRestarted(beforeLast, last, candidate.lowerRows[0] ?? []);
}

/** Returns true if the later page repeats the header and is "Page 1 of", as in a file of concatenated statements. */
function hasPageNumberRestart(candidate: JoinCandidate): boolean {
  const { lines, furniture } = candidate.lower.annotatedPage;
  return (
    hasRepeatedHeader(candidate) && lines.some(({ line, text }) => furniture.has(line) && hasFirstPageReference(text))
  );
}

/** Returns true if the later fragment repeats the first fragment's row labels, for another period or person. */
function hasSameRowLabels({ builder: { first }, lower, headerMatch, isHeaderOnly }: JoinCandidate): boolean {
  const getRowLabels = ({ firstRows }: BoundaryTable, startRow: number): string[] =>
    firstRows
      .slice(startRow)
      .map(({ texts: [label = ''] }) => (getValueKind(label) === 'text' ? toComparisonKey(label) : ''));
  const earlierLabels = getRowLabels(first.table, headerMatch.headerRows);
  const labels = getRowLabels(lower.table, headerMatch.repeatedRowCount).slice(0, earlierLabels.length);
  const minCount = MIN_REPEATED_LABEL_COUNT / (first.table.rowCount === lower.table.rowCount ? 2 : 1);
  const areEqual = labels.every((label, row) => label === earlierLabels[row]);
  return !isHeaderOnly && areEqual && new Set(labels.filter(Boolean)).size >= minCount;
}
