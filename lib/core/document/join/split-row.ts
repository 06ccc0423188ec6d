import type { BoundaryRow, ColumnProfile } from '../../model/fingerprint.ts';
import { getValueKind, isNumberOrDateKind } from '../../text/cell-text.ts';
import { isIdeographic } from '../../text/line-text.ts';
import { isTotal, startsListItem } from '../../text/markers.ts';
import { endsMidSentence, startsMidSentence } from '../../text/patterns.ts';
import { parseNumberToken } from '../../text/tokens/number-token.ts';

/** The two cells of one column in the rows on either side of a page break. */
export interface CellPair extends Pick<ColumnProfile, 'kind' | 'hasRowSpan'> {
  readonly upper: CellFragment;
  readonly lower: CellFragment;
  /** True if nearly all other rows have a cell in this column. */
  readonly isUsuallyFilled: boolean;
  /** True if the other cells of this column start with an upper-case letter. */
  readonly capitalised: boolean;
}

export interface CellFragment {
  readonly text: string;
  readonly spansRows: boolean;
  /** Index of the first logical column after the cell, or -1. */
  readonly endColumn: number;
  readonly freeCharacterCount: number;
}

/**
 * Returns the cell of `row` in logical column `logicalIndex`. `columns` maps each logical column to a column index of
 * `row`, or -1.
 */
export function getCellFragment(row: BoundaryRow, columns: readonly number[], logicalIndex: number): CellFragment {
  const col = columns[logicalIndex] ?? -1;
  const rowSpanCell = row.rowSpanCells.find((cell) => cell.col === col);
  const nextColumn = col + (row.colSpanCells.find((cell) => cell.col === col)?.span ?? 1);
  const endColumn = columns.findIndex((other) => other >= nextColumn);
  return {
    text: rowSpanCell?.text ?? row.texts[col] ?? '',
    spansRows: rowSpanCell !== undefined,
    endColumn,
    freeCharacterCount: row.freeCharacterCounts[col] ?? 0,
  };
}

/** Returns true if `text` is an amount with grouped thousands and two decimal digits. */
function isGroupedAmount(text: string): boolean {
  const token = parseNumberToken({ body: text.replace('−', '-'), footnoteMarks: '' });
  const numeral = token?.readings['.'] ?? token?.readings[','];
  return Boolean(numeral?.groupSeparator.trim()) && numeral?.fraction.length === 2;
}

/** A line with space for fewer characters counts as full, since the free width is only an estimate. */
const MIN_FREE_CHARACTER_COUNT = 2;

const hasUnclosedBracket = (text: string): boolean => text.lastIndexOf('（') > text.lastIndexOf('）');
const hasUnopenedBracket = (text: string): boolean => /^[^(（]{3,}[)）]/.test(text);

/**
 * Returns true if the two texts form an amount only when concatenated, as when a long amount wraps in a narrow cell.
 */
function isWrappedAmount({ upper, lower }: CellPair): boolean {
  const mergedText = (upper.text + lower.text).replaceAll('\n', '');
  return (
    upper.text !== '' &&
    lower.text !== '' &&
    isGroupedAmount(mergedText) &&
    upper.freeCharacterCount < MIN_FREE_CHARACTER_COUNT
  );
}

/**
 * Returns true if `pair` must belong to two rows: it has two numbers, or the same text twice. In a text column, two
 * numbers may be lines of one cell.
 */
function hasConflict(pair: CellPair): boolean {
  const { upper, lower, kind } = pair;
  if (upper.text === lower.text) return !upper.spansRows;
  if (kind === 'text' || isWrappedAmount(pair) || endsMidSentence(upper.text)) return false;
  return getValueKind(upper.text) !== 'text' && getValueKind(lower.text) !== 'text' && !isWrappedDate(pair);
}

function isWrappedDate({ upper, lower }: CellPair): boolean {
  return /[年月\d]$/.test(upper.text) && /年[^日]*$/.test(upper.text) && /^[^年]*日$/.test(lower.text);
}

/**
 * Returns true if the rows are two entries, such as a debit above and a credit below. An amount in a usually filled
 * column does not count: one entry may print its balance on its last line.
 */
function hasAmountsInBothRows(pairs: readonly CellPair[]): boolean {
  const getAmountPairs = (side: 'upper' | 'lower'): CellPair[] =>
    pairs.filter((pair) => pair.kind !== 'text' && !pair[side].spansRows && getValueKind(pair[side].text) === 'number');
  return (
    getAmountPairs('upper').length > 0 &&
    getAmountPairs('lower').some(({ upper, isUsuallyFilled }) => !upper.text && !isUsuallyFilled)
  );
}

/** Returns true if punctuation, wording or case shows that `lower.text` continues `upper.text`. */
function isTextContinued({ upper, lower, capitalised }: CellPair): boolean {
  if (!upper.text || !lower.text) return false;
  const endsIncomplete = endsMidSentence(upper.text) || hasUnclosedBracket(upper.text) || /[，、]$/.test(upper.text);
  return (
    endsIncomplete ||
    hasUnopenedBracket(lower.text) ||
    (capitalised && startsMidSentence(lower.text) && !startsListItem(lower.text))
  );
}

/**
 * Returns true if the first word of `lower.text` would not fit on the last line of `upper.text`, and does not start a
 * new item.
 */
function isWrappedByWidth({ upper, lower }: CellPair): boolean {
  const requiredCharacterCount = isIdeographic(lower.text.charAt(0)) ? 1 : 1 + lower.text.search(/\s|$/);
  const isSeparateItem = startsListItem(lower.text) || [upper, lower].some(({ text }) => /[:：]$/.test(text));
  return upper.text !== '' && lower.text !== '' && upper.freeCharacterCount < requiredCharacterCount && !isSeparateItem;
}

/**
 * Returns true if the row on `side` lacks a usually filled cell, or has no number although the table has numeric
 * columns.
 */
function isPartial(pairs: readonly CellPair[], side: 'upper' | 'lower'): boolean {
  const emptyPairs = pairs.filter((pair) => !pair[side].text);
  const hasNumber = pairs.some(
    (pair) => isNumberOrDateKind(pair.kind) && isNumberOrDateKind(getValueKind(pair[side].text)),
  );
  return emptyPairs.some(({ isUsuallyFilled, kind }) => isUsuallyFilled || (isNumberOrDateKind(kind) && !hasNumber));
}

/** Returns true if the upper cell is multi-line text that ends with a full line, in the middle of a sentence. */
function isInterruptedProse(pair: CellPair): boolean {
  const { text } = pair.upper;
  return text.includes('\n') && isWrappedByWidth(pair) && !/[.。;；!?)）]$/.test(text);
}

/** Returns true if `pairs` belong to two rows, regardless of which cells are empty. */
function isSeparateRowPair(pairs: readonly CellPair[], ruled: boolean): boolean {
  const lowerFilledPairs = pairs.filter(({ lower }) => lower.text);
  const bothFilledPairs = lowerFilledPairs.filter(({ upper }) => upper.text);
  const isWrappedCode = (pair: CellPair): boolean =>
    ruled && /\p{L}/u.test(pair.lower.text) && isWrappedByWidth(pair) && bothFilledPairs.some(isTextContinued);
  const startsRowGroup = (pair: CellPair): boolean =>
    pair.lower.spansRows && !isTextContinued(pair) && !isWrappedByWidth(pair);
  return (
    bothFilledPairs.some((pair) => (hasConflict(pair) && !isWrappedCode(pair)) || startsRowGroup(pair)) ||
    (ruled && bothFilledPairs.some(({ upper, lower }) => upper.endColumn !== lower.endColumn)) ||
    hasAmountsInBothRows(pairs) ||
    isTotal(lowerFilledPairs.map(({ lower }) => lower.text))
  );
}

/**
 * Returns true if the two rows at a page break are one row. The free width of a cell is known only if `ruled` is true.
 */
export function isSplitRow(pairs: readonly CellPair[], ruled: boolean, hasSameFontWeight: boolean): boolean {
  const lowerFilledPairs = pairs.filter(({ lower }) => lower.text);
  if (lowerFilledPairs.length === 0 || pairs.some(isWrappedAmount)) return true;
  // A cell that spans several rows is no evidence about these two rows.
  const singleRowPairs = pairs.filter(({ upper, lower }) => !upper.spansRows && !lower.spansRows);
  const [keyPair] = singleRowPairs;
  if (!keyPair || isSeparateRowPair(pairs, ruled)) return false;

  const hasContinuedText = lowerFilledPairs.some(isTextContinued);
  const isWrapped = (pair: CellPair): boolean => isTextContinued(pair) || (ruled && isWrappedByWidth(pair));
  if (isPartial(singleRowPairs, 'lower')) {
    // Two keys of one word each are two rows: a narrow cell is always full.
    const hasTwoKeys = [keyPair.upper, keyPair.lower].every(({ text }) => /^[!-~]+$/.test(text) && /\d/.test(text));
    if (keyPair.lower.text)
      return hasSameFontWeight && (hasContinuedText || (!hasTwoKeys && lowerFilledPairs.every(isWrapped)));
    const startsInGroup = keyPair.hasRowSpan && !isPartial(singleRowPairs.slice(1), 'lower');
    return hasContinuedText || (hasSameFontWeight && !startsInGroup);
  }
  if (isPartial(singleRowPairs, 'upper')) {
    // A key cell that is vertically centred in its row may be printed on the later page.
    return hasSameFontWeight && (keyPair.upper.text ? isWrapped(keyPair) : lowerFilledPairs.some(isWrapped));
  }
  if (isIdeographic(keyPair.lower.text)) return ruled && lowerFilledPairs.every(isInterruptedProse);
  return (
    keyPair.capitalised &&
    startsMidSentence(keyPair.lower.text) &&
    lowerFilledPairs.every((pair) => isTextContinued(pair) || isWrappedByWidth(pair))
  );
}

/**
 * Returns true if `pair` is one cell that spans the rows on both sides of the break, in a column that has row spans.
 */
export function isSpanAcrossBreak(pair: CellPair): boolean {
  const { upper, lower, hasRowSpan } = pair;
  if (!upper.text) return upper.spansRows && lower.text !== '';
  // An amount is never extended over a row merely because that row's cell is empty.
  if (!lower.text)
    return lower.spansRows || (hasRowSpan === true && (upper.spansRows || getValueKind(upper.text) !== 'number'));
  return (upper.spansRows || lower.spansRows) && hasRowSpan === true && isTextContinued(pair);
}
