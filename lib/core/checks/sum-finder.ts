import { minBy } from '../collections/statistics.ts';
import { isAnnotationLabel } from '../text/labels.ts';
import { type Comparison, compareSum, hasSubtraction, isConfirmation, isExactSum, type Operand } from './comparison.ts';
import { hasOnlyPercentages, type Series } from './series.ts';
import { findSumCandidates } from './sum-candidates.ts';

/** More open operands are merged, so that each series takes constant time and memory. */
const MAX_OPEN_OPERAND_COUNT = 32;

// Evidence is measured in decimal digits: with an evidence of 3, one in a thousand such sums holds by chance.

/** Evidence that a total without a label needs, in addition to the logarithm of the number of series that are tried. */
const MIN_UNLABELLED_EVIDENCE = 2.5;
/** Evidence that the label of a total gives, at each position where it is the exact sum. */
const LABEL_EVIDENCE = 1;
/** Evidence that a bold font or a missing label gives. */
const EMPHASIS_EVIDENCE = 1;
/** Evidence that subtracted operands cost, since there are more ways to choose them. */
const SUBTRACTION_PENALTY = 1;
/** Evidence that each position costs at which the sum does not hold, and the total is no average. */
const MISMATCH_PENALTY = 1;

/** A total with the series that it sums. */
export interface Sum<S extends Series> {
  readonly total: S;
  readonly operands: readonly Operand<S>[];
  /** By position. */
  readonly comparisons: readonly (Comparison | undefined)[];
  /** By how much the evidence for the sum exceeds what it needs. */
  readonly margin: number;
}

/** A series that no total has consumed yet. */
interface OpenOperand<S extends Series> extends Operand<S> {
  readonly isPercent: boolean;
  readonly startsSection: boolean;
  /** Whether it has been found to be the sum of earlier series. */
  readonly isSum: boolean;
  /** Whether another open operand may already include it: it is an "of which" row, or an unproved total follows it. */
  isIncluded: boolean;
}

export interface SumFinderOptions {
  /** The number of series that will be added. */
  readonly seriesCount: number;
  readonly allowsSubtraction: boolean;
}

/**
 * Finds the totals among the rows or the columns of a table. It keeps a stack of open operands. A series that equals the
 * sum of the topmost ones replaces them, so that a total of subtotals is found in the same way as a total of items.
 */
export class SumFinder<S extends Series> {
  readonly #stack: OpenOperand<S>[] = [];
  readonly #options: SumFinderOptions;

  constructor(options: SumFinderOptions) {
    this.#options = options;
  }

  /** Adds `series`, and returns the sum that it completes: as its total, or as the last operand of an earlier total. */
  add(series: S, startsSection = false): Sum<S> | undefined {
    const isPercent = hasOnlyPercentages(series);
    const sum = series.isDated && !series.isTotal ? undefined : this.#findBestSum(series, isPercent);
    const isLeadingTotal = sum !== undefined && sum.total !== series;
    // The operands of a leading total that does not hold everywhere may not be complete yet.
    if (isLeadingTotal && sum.comparisons.every((comparison) => !comparison || comparison.holds)) {
      this.#stack.length = this.#indexOf(sum.total) + 1;
      return sum;
    }
    if (sum && !isLeadingTotal) this.#stack.length = this.#indexOf((sum.operands[0] as Operand<S>).series);
    else if (series.isTotal) for (const item of this.#getSectionItems()) item.isIncluded = true;
    const isSum = sum?.total === series;
    const isIncluded = isAnnotationLabel(series.label);
    this.#stack.push({
      series: isSum ? fillOmittedTotals(sum) : series,
      sign: 1,
      count: 1,
      isPercent,
      startsSection,
      isSum,
      isIncluded,
    });
    if (this.#stack.length > MAX_OPEN_OPERAND_COUNT) this.#mergeOldestItems();
    return sum;
  }

  /** Returns the operands that a total would have at this point: the items of the section, or else the open subtotals. */
  getExpectedOperands(): readonly Operand<S>[] {
    const items = this.#getSectionItems();
    if (items.length > 0) return items.filter(({ isIncluded }) => !isIncluded);
    const open = this.#stack.filter(({ isIncluded }) => !isIncluded);
    return open.every(({ series }) => series.isTotal) ? open : [];
  }

  #getSectionItems(): OpenOperand<S>[] {
    const lastTotalIndex = this.#stack.findLastIndex(({ series, isSum }) => isSum || series.isTotal);
    return this.#stack.slice(
      Math.max(
        lastTotalIndex + 1,
        this.#stack.findLastIndex((item) => item.startsSection),
      ),
    );
  }

  #indexOf(series: S): number {
    return this.#stack.findLastIndex((operand) => operand.series === series);
  }

  #findBestSum(series: S, isPercent: boolean): Sum<S> | undefined {
    const operands = this.#stack.filter((operand) => operand.isPercent === isPercent);
    const candidates = findSumCandidates(series, operands);
    if (operands.some(({ isIncluded }) => isIncluded))
      candidates.push(
        ...findSumCandidates(
          series,
          operands.filter(({ isIncluded }) => !isIncluded),
        ),
      );
    const sums = candidates.flatMap((candidate) => this.#evaluateCandidate(series, candidate) ?? []);
    // Of equal sums, a labelled total takes the longest, which includes the rows that are 0 where it holds.
    return minBy(series.isTotal ? sums.toReversed() : sums, ({ margin }) => -margin);
  }

  #evaluateCandidate(series: S, operands: readonly Operand<S>[]): Sum<S> | undefined {
    const [first, ...others] = operands as [Operand<S>, ...Operand<S>[]];
    // If a series is the first minus the others, the first is also the total of all that follow it.
    const isLeadingTotal =
      !series.isTotal &&
      !this.#stack[this.#indexOf(first.series)]?.isSum &&
      others.every(({ sign }) => sign < 0) &&
      (first.series.isTotal ||
        [series, ...others.map((other) => other.series)].every(({ indent }) => indent > first.series.indent));
    if (!isLeadingTotal) return this.#evaluateSum(series, operands);
    const components = [...others, { series, count: 1 }].map((operand): Operand<S> => ({ ...operand, sign: 1 }));
    return this.#evaluateSum(first.series, components);
  }

  #evaluateSum(total: S, operands: readonly Operand<S>[]): Sum<S> | undefined {
    if (hasSubtraction(operands) && !this.#options.allowsSubtraction) return undefined;
    const comparisons = total.values.map((_, position) => compareSum(total, operands, position));
    let margin = hasSubtraction(operands) ? -SUBTRACTION_PENALTY : 0;
    if (!total.isTotal) {
      const emphasisEvidence = total.isEmphasized ? EMPHASIS_EVIDENCE : 0;
      margin += emphasisEvidence - MIN_UNLABELLED_EVIDENCE - Math.log10(this.#options.seriesCount);
    }
    const isLabelledSum = total.isTotal && !hasSubtraction(operands);
    for (const comparison of comparisons) {
      if (comparison?.holds)
        margin += comparison.evidence + (isLabelledSum && isExactSum(comparison) ? LABEL_EVIDENCE : 0);
      else if (comparison && !(total.isTotal && (comparison.mayBeAverage || comparison.isPercent)))
        margin -= MISMATCH_PENALTY;
    }
    return margin >= 0 && comparisons.some(isConfirmation) ? { total, operands, comparisons, margin } : undefined;
  }

  /** Merges the two oldest adjacent items of one section, or else the two oldest operands. */
  #mergeOldestItems(): void {
    const isItem = (operand: OpenOperand<S> | undefined): boolean =>
      operand !== undefined && !operand.isSum && !operand.series.isTotal;
    const index = this.#stack.findIndex(
      (operand, i) => isItem(operand) && isItem(this.#stack[i + 1]) && !this.#stack[i + 1]?.startsSection,
    );
    const [first, second] = this.#stack.splice(Math.max(index, 0), 2) as [OpenOperand<S>, OpenOperand<S>];
    this.#stack.splice(Math.max(index, 0), 0, mergeOperands(first, second));
  }
}

/** Returns the total of `sum`, with the sum of the operands at each position where it prints nothing. */
function fillOmittedTotals<S extends Series>({ total, operands }: Sum<S>): S {
  const sumAt = (position: number): number =>
    operands.reduce((sum, { series, sign }) => sum + sign * (series.values[position] as number), 0);
  return {
    ...total,
    values: total.values.map((value, position) =>
      value === 0 && total.units[position] === 0 ? sumAt(position) : value,
    ),
  };
}

/** Returns the sum of two operands. Annotations and rows of another scale are left out of it. */
function mergeOperands<S extends Series>(first: OpenOperand<S>, second: OpenOperand<S>): OpenOperand<S> {
  if (first.isPercent !== second.isPercent) return first.isPercent ? second : first;
  if (first.isIncluded !== second.isIncluded) return first.isIncluded ? second : first;
  const values = first.series.values.map((value, position) => value + (second.series.values[position] as number));
  const percentFlags = first.series.percentFlags.map((flag, position) => flag || second.series.percentFlags[position]);
  return { ...first, series: { ...first.series, values, percentFlags }, count: first.count + second.count };
}
