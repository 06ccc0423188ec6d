import { isAnnotationLabel, isDeductionLabel } from '../../text/labels.ts';
import type { NumberToken } from '../../text/tokens/number-token.ts';
import type { ColumnStats, ExampleCell } from './column-stats.ts';

/** Below a capitalized label, a lower-case or bracketed label may annotate that row: "of which", "(Last year)". */
const ANNOTATION_LABEL_PATTERN = /^[^\p{L}\d]*\p{Ll}+(?!\p{L})|^\([^()]*\)$/u;
/** A list item is an independent row: "(a) Wages", "ii. Rent". */
const LIST_MARKER_PATTERN = /^\(?(?:[a-z]|[ivx]+)[.)](?:\s|$)/;

/** Scans one column from top to bottom, and counts the bracketed numbers that annotate the number above them. */
export class ParentheticalCounter {
  readonly #column: ColumnStats;
  /** Index of the last row with an unbracketed number. */
  #lastUnbracketedRow = -Infinity;
  /** Index of the last such row that is not an annotation, or of the last annotation row directly below it. */
  #lastAnnotatedRow = -Infinity;

  constructor(column: ColumnStats) {
    this.#column = column;
  }

  countNumber({ sign }: NumberToken, cell: ExampleCell, rowIndex: number, label: string): void {
    const mayBeAnnotation =
      ANNOTATION_LABEL_PATTERN.test(label) && !LIST_MARKER_PATTERN.test(label) && !isDeductionLabel(label);
    const annotatesPreviousRow = mayBeAnnotation && this.#lastAnnotatedRow === rowIndex - 1;
    if (sign !== 'brackets') this.#lastUnbracketedRow = rowIndex;
    else if (annotatesPreviousRow) this.#countAnnotation(cell, label);
    else if (!label && this.#lastUnbracketedRow === rowIndex - 1) this.#column.unlabelledBracketedCount++;
    if (annotatesPreviousRow || (!mayBeAnnotation && sign !== 'brackets')) this.#lastAnnotatedRow = rowIndex;
  }

  #countAnnotation(cell: ExampleCell, label: string): void {
    this.#column.annotationBracketedCount++;
    // Without a keyword or brackets, a lower-case label may also be that of a negative amount.
    if (!isAnnotationLabel(label) && !label.startsWith('(')) this.#column.examples.brackets ??= cell;
  }
}
