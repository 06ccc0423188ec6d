import { groupBy } from '../../../collections/arrays.ts';
import { countMatches } from '../../../collections/statistics.ts';
import { sumBy } from '../amounts.ts';
import { toKey } from '../rows/keywords.ts';
import type { Alternative } from './adjustment.ts';
import { type Entry, isLikely, type Section, type SignedColumn } from './items.ts';
import { classifyText } from './sections.ts';
import { hasPayeeWords } from './uncertainty.ts';

/** The cost of contradicting each kind of evidence. */
export const COSTS = { guess: 1, weak: 2, strong: 4, certain: Infinity } as const;

/** How a statement prints its amounts. */
export interface AmountConvention {
  readonly isCard: boolean;
  /** True if money out has no sign and money in has a minus, as on most card statements. */
  readonly isChargePositive: boolean;
}

/** The current reading of an entry. */
export interface Reading {
  readonly entry: Entry;
  /** 1 for money in, -1 for money out, and 0 if the entry is no transaction. */
  factor: number;
  /** The likeliest sign, and the cost of the opposite one. */
  readonly sign: number;
  readonly signCost: number;
  /** The cost of including the entry if it is unlikely, or of omitting it if it is likely. */
  readonly toggleCost: number;
  /** True if a running balance confirms `factor`. */
  isConfirmed: boolean;
}

export const getAmount = ({ entry, factor }: Reading): number => factor * entry.magnitude;

function getTopicSign(topic: Section | SignedColumn | undefined, isCard: boolean): number {
  if (topic === 'payment' || topic === 'interest') return (topic === 'payment') === isCard ? 1 : -1;
  return topic === 'credit' ? 1 : topic === 'debit' ? -1 : 0;
}

const getDescriptionSign = ({ description }: Entry, isCard: boolean): number =>
  getTopicSign(classifyText(toKey(description)), isCard);

/** Number of leading entries whose descriptions are compared with their signs. */
const SAMPLE_ENTRY_COUNT = 200;

/**
 * Infers the convention of `entries`. `cardScore` is positive if the statement's words are those of a card, and
 * negative if they are those of a bank account.
 */
export function inferConvention(entries: readonly Entry[], cardScore: number): AmountConvention {
  const sample = entries.filter((entry) => isLikely(entry) && !entry.column).slice(0, SAMPLE_ENTRY_COUNT);
  const minusEntries = sample.filter(({ mark }) => mark === 'minus');
  const isMinusRare = 2 * minusEntries.length < sample.length;
  const getAgreement = (isCard: boolean): number =>
    sumBy(minusEntries, (entry) => getTopicSign(entry.block.section, isCard) || getDescriptionSign(entry, isCard));
  const isCard = cardScore > 0 || (cardScore === 0 && isMinusRare && getAgreement(false) > 0);
  const agreement = getAgreement(true);
  return {
    isCard,
    isChargePositive:
      isCard &&
      (isMinusRare ||
        (agreement > 0 && !sample.some(({ mark }) => mark === 'plus')) ||
        agreement > minusEntries.length / 2),
  };
}

/** Returns the likeliest reading of each of `entries`. */
export function createReadings(entries: readonly Entry[], convention: AmountConvention): Reading[] {
  const marksByColumn = new Map(
    [...groupBy(entries.filter(isLikely), getColumnKey)].map(([key, group]) => [key, countMarks(group)]),
  );
  const statementMarks = countMarks(entries.filter((entry) => isLikely(entry) && !entry.column));
  const hasLikelyEntry = entries.some(isLikely);
  return entries.map((entry) => {
    const marks = marksByColumn.get(getColumnKey(entry)) ?? countMarks([entry]);
    const [sign, signCost] = inferSign(entry, marks, statementMarks, convention);
    const isIncluded = hasLikelyEntry ? isLikely(entry) : entry.date !== undefined;
    const toggleCost = TOGGLE_COSTS[entry.uncertainty ?? 'none'];
    return { entry, factor: isIncluded ? sign : 0, sign, signCost, toggleCost, isConfirmed: false };
  });
}

const TOGGLE_COSTS = {
  none: COSTS.certain,
  'inherited-date': COSTS.weak,
  unlisted: COSTS.weak,
  total: COSTS.weak,
  repeated: COSTS.guess,
  'excluded-section': COSTS.strong,
};

const getColumnKey = ({ block, column }: Entry): string => `${block.id} ${column}`;

type MarkCounts = Record<'in' | 'out' | 'minus' | 'none', number>;

const countMarks = (entries: readonly Entry[]): MarkCounts => ({
  in: countMatches(entries, ({ mark }) => mark === 'credit' || mark === 'plus'),
  out: countMatches(entries, ({ mark }) => mark === 'debit'),
  minus: countMatches(entries, ({ mark }) => mark === 'minus'),
  none: countMatches(entries, ({ mark }) => mark === undefined),
});

/** `marks` counts the marks in the entry's column of its block, and `statementMarks` those of all unheaded columns. */
function inferSign(
  entry: Entry,
  marks: MarkCounts,
  statementMarks: MarkCounts,
  { isCard, isChargePositive }: AmountConvention,
): [sign: number, cost: number] {
  const { mark, column, block } = entry;
  const columnSign = getTopicSign(column, isCard);
  const sectionSign = getTopicSign(block.section, isCard);
  const minusSign = isChargePositive ? 1 : -1;
  if (mark === 'debit' || mark === 'credit') return [mark === 'debit' ? -1 : 1, COSTS.certain];
  if (columnSign) {
    // A minus that most of its column lacks marks a reversal.
    if (mark === 'minus') return [marks.minus > marks.none ? columnSign : -columnSign, COSTS.weak];
    return [columnSign, column === 'payment' ? COSTS.weak : COSTS.strong];
  }
  if (mark === 'minus') {
    const isReversal = sectionSign === minusSign && marks.none > marks.minus && !block.isStale;
    return isReversal ? [-minusSign, COSTS.guess] : [minusSign, sectionSign ? COSTS.strong : COSTS.certain];
  }
  if (mark === 'plus') return isChargePositive && statementMarks.minus > 0 ? [-1, COSTS.weak] : [1, COSTS.strong];
  if (marks.minus > 0 && !(sectionSign && marks.none > marks.minus)) return [-minusSign, COSTS.strong];
  if (sectionSign && !(entry.side && block.isStale))
    return [sectionSign, block.isStale || block.section === 'interest' ? COSTS.weak : COSTS.strong];
  if (statementMarks.minus > 0) return [-minusSign, COSTS.weak];
  if (statementMarks.in > 0 !== statementMarks.out > 0) return [statementMarks.in > 0 ? -1 : 1, COSTS.weak];
  if (entry.side) return [entry.side === 'left' ? -1 : 1, COSTS.guess];
  return [getDescriptionSign(entry, isCard) || -1, COSTS.guess];
}

/** Returns the other ways to read `group`, whose readings are all alike. */
export function listAlternatives(group: readonly Reading[]): Alternative[] {
  const [{ factor, sign, signCost, toggleCost }] = group as [Reading];
  const magnitude = sumBy(group, ({ entry }) => entry.magnitude);
  const costsByFactor: [factor: number, cost: number][] =
    factor === 0
      ? [
          [sign, toggleCost],
          [-sign, toggleCost + signCost],
        ]
      : [
          [-factor, signCost],
          [0, toggleCost],
        ];
  return costsByFactor
    .filter(([, cost]) => cost < COSTS.certain && magnitude > 0)
    .map(([other, cost]) => ({ factor: other, change: (other - factor) * magnitude, cost }));
}

/** Returns the groups of `readings` that the same evidence applies to, and that change together. */
export const groupReadings = (readings: readonly Reading[]): Reading[][] => [
  ...groupBy(readings, getGroupKey).values(),
];

function getGroupKey({ entry, factor, sign, signCost }: Reading): string {
  const { block, column, side, mark, uncertainty, runId } = entry;
  // A payee whose name has the word for a total may recur anywhere in the statement.
  const scope =
    uncertainty === 'total' && hasPayeeWords(toKey(entry.description)) ? [] : [block.id, column, side, mark];
  return [...scope, uncertainty, uncertainty === 'unlisted' && runId, factor, sign, signCost].join();
}
