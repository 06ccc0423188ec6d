import {
  createSpan,
  getDistanceEm,
  getEnclosingPhrase,
  getGapX,
  getSpanText,
  type PrintedRow,
  type Span,
} from './printed-row.ts';

/** Maximum distance from a label to a value below it. */
const MAX_VALUE_DISTANCE_EM = 3.2;
/** A value below its label may be offset by this much, if the two are aligned differently. */
const MAX_VALUE_OFFSET_EM = 1;

/** Text that may be the value of a label. */
export interface ValueCandidate extends Span {
  readonly row: PrintedRow;
  readonly text: string;
}

/** Yields the rows below `rows[index]` that are at most `maxDistanceEm` away from it. */
export function* iterateRowsBelow(
  rows: readonly PrintedRow[],
  index: number,
  maxDistanceEm = MAX_VALUE_DISTANCE_EM,
): Generator<PrintedRow> {
  for (let next = index + 1; next < rows.length; next++) {
    const row = rows[next] as PrintedRow;
    if (getDistanceEm(rows[index] as PrintedRow, row) > maxDistanceEm) return;
    yield row;
  }
}

/**
 * Yields the texts that may be the value of `label` in `rows[index]`, in order of preference: the rest of its phrase or
 * the next phrase, then the phrases below it.
 */
export function* iterateValueCandidates(
  rows: readonly PrintedRow[],
  index: number,
  label: Span,
): Generator<ValueCandidate> {
  const row = rows[index] as PrintedRow;
  const createCandidate = (valueRow: PrintedRow, span: Span): ValueCandidate => ({
    ...span,
    row: valueRow,
    text: getSpanText(valueRow, span),
  });
  const start = label.end + (/^[\s:.#=)-]*/.exec(row.text.slice(label.end))?.[0].length ?? 0);
  const nextPhrase = row.phrases.find((phrase) => phrase.end > start);
  if (nextPhrase) yield createCandidate(row, createSpan(row, start, nextPhrase.end));
  const labelPhrase = getEnclosingPhrase(row, label);
  for (const lowerRow of iterateRowsBelow(rows, index)) {
    const phrase = lowerRow.phrases.find((other) => getGapX(other, labelPhrase) < MAX_VALUE_OFFSET_EM * row.size);
    if (phrase) yield createCandidate(lowerRow, phrase);
  }
}
