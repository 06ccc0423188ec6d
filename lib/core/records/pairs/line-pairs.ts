import { countMatches } from '../../collections/statistics.ts';
import { getEnclosingResultBox } from '../../model/result-box.ts';
import type { FieldType } from '../../model/template.ts';
import { endsWithCheckbox, hasCheckboxes, startsWithCheckbox } from '../checkboxes.ts';
import type { LabelMatcher } from '../labels.ts';
import { findInlinePairs } from './inline.ts';
import { getLineHeight, type PageLines, type TextLine } from './page-lines.ts';
import { isCurrency, isSeparator, type LabelledEntry, matchesTypePattern, startsWithLabel } from './pair.ts';

/** Maximum vertical gap between the lines of one value, relative to the line height. */
const MAX_VALUE_LINE_GAP_RATIO = 0.6;
/** Maximum vertical gap between a label and the value below it, relative to the line height. */
const MAX_LABEL_VALUE_GAP_RATIO = 1.2;
/** In characters. A line this long that reaches the margin was wrapped. */
const MIN_FULL_LINE_LENGTH = 50;
/** Minimum character count of a wrapped line in a narrow text column. */
const MIN_WRAPPED_LINE_LENGTH = 20;
/** Number of full lines that identifies a column of prose. */
const MIN_PARAGRAPH_LINE_COUNT = 5;
/** Fraction of the column width that a wrapped line may leave empty. */
const MAX_RAGGED_RATIO = 0.3;
/** Maximum relative height difference between lines of the same font size. */
const HEIGHT_TOLERANCE_RATIO = 0.05;

const endsWithColon = ({ text }: TextLine): boolean => /[:：]$/.test(text);
const isSameSize = (a: TextLine, b: TextLine): boolean =>
  Math.abs(getLineHeight(a) - getLineHeight(b)) <= HEIGHT_TOLERANCE_RATIO * getLineHeight(a);

/** Finds the values of labels among the lines of one page. */
export class LinePairFinder {
  readonly #page: PageLines;
  readonly #labels: LabelMatcher;

  constructor(page: PageLines, labels: LabelMatcher) {
    this.#page = page;
    this.#labels = labels;
  }

  findPairsInLine(line: TextLine, parentHeadings: readonly string[]): LabelledEntry[] {
    if (line.class === 'hint') return [];
    return findInlinePairs(line.text, this.#labels, parentHeadings).flatMap(({ matches, text, mayContinue }) => {
      const first = text
        ? { ...line, text }
        : mayContinue
          ? this.#findValueStart(line, matches[0]?.type ?? 'text')
          : undefined;
      // Without a value, a colon or fill marks, the text may be a heading or a word of a sentence.
      if (!first && mayContinue && !endsWithColon(line)) return [];
      const lines = first ? [first, ...(mayContinue ? this.#findRestOfValue(first, line) : [])] : [];
      const value = {
        text: lines.map((valueLine) => valueLine.text).join('\n'),
        box: first ? getEnclosingResultBox(lines) : line.box,
      };
      return matches.map((match) => ({ match, ...value, page: line.page, labelBox: line.box }));
    });
  }

  #excludeLabel(line: TextLine | undefined): TextLine | undefined {
    if (!line || startsWithCheckbox(line.text)) return line;
    if (line.class === 'hint' || (line.reason === 'label' && !hasCheckboxes(line.text))) return undefined;
    return startsWithLabel(line.text) || findInlinePairs(line.text, this.#labels, []).length > 0 ? undefined : line;
  }

  /**
   * Returns the first line of the value of `label`: the line to its right, unless only the line below can be the value.
   */
  #findValueStart(label: TextLine, type: FieldType): TextLine | undefined {
    const neighbour = this.#page.findRightNeighbour(label);
    const rightNeighbour =
      neighbour && isSeparator(neighbour.text) ? this.#page.findRightNeighbour(neighbour) : neighbour;
    const right = this.#excludeLabel(rightNeighbour);
    const below = this.#excludeLabel(this.#page.findLineBelow(label, MAX_LABEL_VALUE_GAP_RATIO));
    if (right && below && this.#isInRowOfLabels(label, right, below)) return below;
    if (!below || (below.class === 'section' && endsWithColon(label))) return right;
    if (matchesTypePattern(type, below.text)) return right && matchesTypePattern(type, right.text) ? right : below;
    // If the line below has its own text to the right, it is the next label of a list.
    return right ?? (!rightNeighbour && this.#page.findRightNeighbour(below) ? undefined : below);
  }

  /**
   * Returns true if `right` is another label with a value below it, judging by the font sizes or by `below` being
   * numeric.
   */
  #isInRowOfLabels(label: TextLine, right: TextLine, below: TextLine): boolean {
    const isNumericLine = ({ text }: TextLine): boolean => /^\P{L}*\d\P{L}*$/u.test(text);
    if (
      !isSameSize(label, right) ||
      /\d/.test(right.text) ||
      !this.#page.findLineBelow(right, MAX_LABEL_VALUE_GAP_RATIO)
    )
      return false;
    return !isSameSize(label, below) || isNumericLine(below);
  }

  /**
   * Returns true if the first word of `next` would not fit on `line` before the page margin or the edge of its prose
   * column.
   */
  #isWrapped(line: TextLine, next: TextLine): boolean {
    if (/[.。]$/.test(line.text)) return false;
    const column = this.#page.findLeftAligned(line);
    const rightEdge = getEnclosingResultBox(column)[2];
    const isProse = ({ text, box }: TextLine): boolean =>
      text.length >= MIN_WRAPPED_LINE_LENGTH &&
      box[2] > rightEdge - MAX_RAGGED_RATIO * (rightEdge - box[0]) &&
      !startsWithLabel(text);
    const inColumn = countMatches(column, isProse) >= MIN_PARAGRAPH_LINE_COUNT;
    const word = /^\p{sc=Han}|\S*/u.exec(next.text)?.[0] ?? '';
    const requiredWidth = ((next.box[2] - next.box[0]) * word.length) / next.text.length + getLineHeight(next);
    return (
      (inColumn || line.text.length >= MIN_FULL_LINE_LENGTH) &&
      line.box[2] + requiredWidth > (inColumn ? rightEdge : this.#page.rightMargin)
    );
  }

  #findRestOfValue(first: TextLine, label: TextLine): TextLine[] {
    const rest = this.#findRestOfRow(first);
    const containsCheckboxes = [first, ...rest].some(({ text }) => hasCheckboxes(text));
    for (
      let line = this.#findNextRow(first, label, containsCheckboxes);
      line;
      line = this.#findNextRow(line, label, containsCheckboxes)
    ) {
      rest.push(line, ...this.#findRestOfRow(line));
    }
    return rest;
  }

  /**
   * Returns the lines to the right of `line` that continue its value: more checkboxes, or the amount after a currency.
   */
  #findRestOfRow(line: TextLine): TextLine[] {
    const next = this.#excludeLabel(this.#page.findRightNeighbour(line));
    const isContinuation = next && (hasCheckboxes(next.text) || endsWithCheckbox(line.text) || isCurrency(line.text));
    return isContinuation && (hasCheckboxes(line.text) || !startsWithCheckbox(next.text) || next.text.length === 1)
      ? [next, ...this.#findRestOfRow(next)]
      : [];
  }

  /** Returns the line below `line` that continues the value of `label`, if any. */
  #findNextRow(line: TextLine, label: TextLine, containsCheckboxes: boolean): TextLine | undefined {
    const next = this.#excludeLabel(
      this.#page.findLineBelow(line, containsCheckboxes ? MAX_LABEL_VALUE_GAP_RATIO : MAX_VALUE_LINE_GAP_RATIO),
    );
    if (!next || next.class === 'section' || this.#page.isPreceded(next, label.box[0])) return undefined;
    const isIndented = next.box[0] - label.box[0] > getLineHeight(label);
    const isUnderLabel = line.box[1] > label.box[1] + getLineHeight(label) / 2;
    if (containsCheckboxes) return startsWithCheckbox(next.text) && (isIndented || isUnderLabel) ? next : undefined;
    if (!isSameSize(line, next) || hasCheckboxes(next.text)) return undefined;
    const isAligned = Math.abs(next.box[0] - line.box[0]) < getLineHeight(line) / 2;
    if (isIndented) return isAligned || line.box === label.box ? next : undefined;
    // Below a label, the next line may be another label, unless labels are distinguished by a colon or by their font
    // size.
    const isLabelDistinct =
      isUnderLabel && (endsWithColon(label) || !isSameSize(label, line)) && /\p{L}/u.test(line.text);
    return isAligned && (isLabelDistinct || this.#isWrapped(line.box === label.box ? label : line, next))
      ? next
      : undefined;
  }
}
