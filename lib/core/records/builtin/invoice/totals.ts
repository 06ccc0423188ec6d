import { groupBy } from '../../../collections/arrays.ts';
import { minBy } from '../../../collections/statistics.ts';
import { sumBy, toMinorUnits } from '../amounts.ts';
import type { LabelledAmount, TotalTopic } from './labelled-amounts.ts';

/** The totals of an invoice, in minor units. */
export interface Totals {
  readonly total: LabelledAmount;
  readonly net: number | undefined;
  readonly tax: number | undefined;
  /** What the net amount, the tax and any rounding give. Undefined if the invoice states only its total. */
  readonly computedTotal: number | undefined;
}

interface Candidate {
  readonly value: number;
  /** How well its label fits its role. */
  readonly score: number;
}

/** Amounts that are each rounded to cents may differ from their sum by this much. */
export const ROUNDING_TOLERANCE = toMinorUnits(0.01);
/** No tax is a larger fraction of its net amount. */
const MAX_TAX_RATE = 0.35;
/** Limits the amounts that are tried in each role, and so the chance that they add up by coincidence. */
const MAX_CANDIDATE_COUNT = 24;
const MAX_ADJUSTMENT_COUNT = 5;

type Scores = Partial<Record<TotalTopic | 'none', number>>;
const TOTAL_SCORES: Scores = { gross: 4, total: 3, due: 2, none: 0 };
const NET_SCORES: Scores = { net: 3, subtotal: 2, total: 1, gross: 0, none: 0 };
const TAX_SCORES: Scores = { tax: 3, total: 0, none: 0 };
/** Added for a net amount or a total that is the sum of the items. */
const ITEM_SUM_SCORE = 3;
/** An amount equals itself, so without tax a net amount needs this score to confirm a total. */
const MIN_UNTAXED_NET_SCORE = 2;
/** No discount leaves a smaller fraction of the sum of the items. */
const MIN_DISCOUNTED_RATIO = 0.4;
/** Subtracted for each discount or charge between the net amount and the total. */
const ADJUSTMENT_PENALTY = 1.5;

/** Returns the best-labelled occurrence of each value of `amounts` that `scores` allows. */
function rankAmounts(amounts: readonly LabelledAmount[], scores: Scores): (Candidate & { amount: LabelledAmount })[] {
  const scored = amounts.flatMap((amount) => {
    const score = scores[amount.topic ?? 'none'];
    return score === undefined ? [] : { value: amount.value, score, amount };
  });
  scored.sort((a, b) => b.score - a.score || Math.abs(b.value) - Math.abs(a.value));
  return [...groupBy(scored, ({ value }) => value).values()].map(([best]) => best).slice(0, MAX_CANDIDATE_COUNT);
}

/** Returns the sums of all subsets of the discounts and charges in `amounts`. An unsigned one may be either. */
export function listAdjustmentSums(amounts: readonly LabelledAmount[]): Candidate[] {
  const adjustments = amounts.filter(({ topic, label, isLast, value }) => isLast && label && !topic && value !== 0);
  let sums: Candidate[] = [{ value: 0, score: 0 }];
  for (const { value } of adjustments.slice(0, MAX_ADJUSTMENT_COUNT)) {
    const changes = value < 0 ? [value] : [value, -value];
    sums = [
      ...sums,
      ...sums.flatMap((sum) =>
        changes.map((change) => ({ value: sum.value + change, score: sum.score - ADJUSTMENT_PENALTY })),
      ),
    ];
  }
  return sums;
}

/** Returns the rounding differences in `amounts`, with either sign, and zero. */
export const listRoundings = (amounts: readonly LabelledAmount[]): number[] => [
  0,
  ...amounts.filter(({ topic }) => topic === 'rounding').flatMap(({ value }) => [value, -value]),
];

export const isFarBelowItems = (total: number, itemSum = 0): boolean =>
  Math.abs(total) < MIN_DISCOUNTED_RATIO * Math.abs(itemSum);

/** Returns the printed taxes, and the sums of the taxes at several rates. */
function listTaxes(amounts: readonly LabelledAmount[]): Candidate[] {
  const lines = amounts.filter(({ topic, value }) => topic === 'tax' && value !== 0).slice(0, MAX_CANDIDATE_COUNT);
  const sums = lines.flatMap((_, start) =>
    [2, 3, 4].flatMap((count) =>
      start + count > lines.length
        ? []
        : { value: sumBy(lines.slice(start, start + count), ({ value }) => value), score: 2.5 },
    ),
  );
  const printed = rankAmounts(amounts, TAX_SCORES).filter(({ value }) => value !== 0);
  return [...printed, ...sums, ...(lines.length === 0 ? [{ value: 0, score: 0.5 }] : [])];
}

/**
 * Chooses the total, the net amount and the tax among `amounts`: the best-labelled ones that add up, or else the
 * best-labelled ones. `itemSum` is the sum of the items, if there are any. `amountsAfterItems` may hold discounts.
 */
export function findTotals(
  amounts: readonly LabelledAmount[],
  amountsAfterItems: readonly LabelledAmount[],
  itemSum: number | undefined,
): Totals | undefined {
  const totals = rankAmounts(amounts, TOTAL_SCORES);
  const nets: Candidate[] = rankAmounts(amounts, NET_SCORES).map(({ value, score }) => ({
    value,
    score: score + (value === itemSum ? ITEM_SUM_SCORE : 0),
  }));
  if (itemSum !== undefined) nets.push({ value: itemSum, score: ITEM_SUM_SCORE });
  const taxes = listTaxes(amounts);
  const adjustmentsByValue = groupBy(
    listAdjustmentSums(amountsAfterItems).sort((a, b) => b.score - a.score),
    ({ value }) => value,
  );
  const errors = listRoundings(amounts).flatMap((rounding) =>
    [0, ROUNDING_TOLERANCE, -ROUNDING_TOLERANCE].map((error) => ({ rounding, error })),
  );
  const solutions = totals.flatMap((total) =>
    nets.flatMap((net) =>
      taxes.flatMap((tax) =>
        errors.flatMap(({ rounding, error }) => {
          const adjustment = adjustmentsByValue.get(total.value - net.value - tax.value - rounding - error)?.[0];
          // A discount that cancels the tax explains nothing.
          if (!adjustment || (tax.value !== 0 && net.value === total.value)) return [];
          const adjustedNet = net.value + adjustment.value;
          const isPlausible =
            tax.value * adjustedNet >= 0 && Math.abs(tax.value) <= MAX_TAX_RATE * Math.abs(adjustedNet);
          const isTrivial = tax.value === 0 && net.score < MIN_UNTAXED_NET_SCORE;
          const score =
            total.score +
            net.score +
            tax.score +
            adjustment.score -
            (error === 0 ? 0 : 0.1) +
            (tax.value === 0 ? 0 : 2) -
            (isFarBelowItems(total.value, itemSum) ? ITEM_SUM_SCORE : 0);
          return isPlausible && !isTrivial && total.value !== 0
            ? { total, score, net: adjustedNet, tax: tax.value, computedTotal: total.value - error }
            : [];
        }),
      ),
    ),
  );
  const best = minBy(solutions, ({ score }) => -score);
  const [labelled] = totals.filter(({ value }) => value !== 0);
  const isContradicted =
    best &&
    labelled &&
    labelled.score >= 3 &&
    best.total.score === 0 &&
    ![best.net, best.tax, itemSum].includes(labelled.value);
  if (best && !isContradicted) {
    const isTaxPrinted = best.tax !== 0 || amounts.some(({ topic }) => topic === 'tax');
    return {
      total: best.total.amount,
      net: best.net,
      tax: isTaxPrinted ? best.tax : undefined,
      computedTotal: best.computedTotal,
    };
  }
  return labelled?.score ? readByLabels(amounts, totals, itemSum) : undefined;
}

/** Returns the totals that their labels name, for an invoice that does not add up or whose prices include tax. */
function readByLabels(
  amounts: readonly LabelledAmount[],
  totals: ReturnType<typeof rankAmounts>,
  itemSum: number | undefined,
): Totals {
  const [net] = rankAmounts(amounts, { net: 2, subtotal: 1 });
  const lines = rankAmounts(amounts, { tax: 1 }).map(({ value }) => value);
  const [largestLine = 0, ...otherLines] = lines;
  const tax =
    lines.length === 0
      ? undefined
      : sumBy(otherLines, (value) => value) === largestLine
        ? largestLine
        : sumBy(lines, (value) => value);
  const hasPayment = amounts.some(({ topic, value }) => topic === 'payment' && value !== 0);
  const labelledTotals = totals.filter(({ score, value }) => score > 0 && value !== 0);
  // Unless a payment explains the difference, a larger amount that is due is the total, and "Total" is the net amount.
  const total = (hasPayment ? labelledTotals[0] : minBy(labelledTotals, ({ value }) => -Math.abs(value)))
    ?.amount as LabelledAmount;
  const includesTax = total.value === itemSum && (net === undefined || net.value === itemSum);
  if (includesTax) return { total, net: total.value - (tax ?? 0), tax, computedTotal: undefined };
  const base = net?.value ?? itemSum;
  return { total, net: net?.value, tax, computedTotal: base === undefined ? undefined : base + (tax ?? 0) };
}
