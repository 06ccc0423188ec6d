import { VoteCounter } from '../../collections/vote-counter.ts';
import {
  type Conventions,
  type DateOrder,
  type DecimalSeparator,
  getLanguageConventions,
  getLocaleConventions,
  getOtherSeparator,
} from '../../text/tokens/conventions.ts';
import { canBeTimesOrLists, canContainShortDates, isCodeColumn, startsWithYear } from './column-roles.ts';
import { type ColumnStats, STRONG_VOTE_WEIGHT } from './column-stats.ts';
import type { ConventionVotes } from './prose-votes.ts';
import { hasAccountingBrackets } from './signs.ts';
import type { TableStats } from './table-stats.ts';

/** Minimum votes for a decimal separator to apply to other columns. */
export const MIN_VOTE_COUNT = 2;
/** With this many votes from tables, prose is unlikely to change the outcome, and is not scanned. */
const MIN_DECISIVE_VOTE_COUNT = 10 * STRONG_VOTE_WEIGHT;
/** This many decimal numbers are unlikely to all have three decimal digits and an integer part from 1 to 999. */
const MIN_SAMPLE_SIZE = 10;

/** Counts of numbers like `1.234`, and of smaller integers in the same columns. */
interface AmbiguousCounts {
  readonly ambiguousCount: number;
  readonly smallIntegerCount: number;
}

/**
 * Document-wide statistics on number and date conventions. Prose is scanned at most once, and only if a column needs
 * it.
 */
export class LocaleStats {
  readonly explicitLocale: Conventions;

  /** Whether the document's language writes dates year-first. */
  readonly isYearFirst: boolean;
  /** Whether the document's language marks debits and credits with "S" and "H". */
  readonly hasGermanDebitMarkers: boolean;
  /** Whether the document prints negative amounts in brackets. */
  readonly usesAccountingBrackets: boolean;
  /** Whether a space may be a thousands separator. If other separators dominate, `100 200` is two numbers. */
  readonly allowsSpaceGrouping: boolean;
  readonly #languageConventions: Conventions;
  /** Keyed by separator. */
  readonly #ambiguousCounts: Record<DecimalSeparator, AmbiguousCounts>;
  readonly #tableVotes: ConventionVotes;
  readonly #countProseVotes: () => ConventionVotes;
  #allVotes: ConventionVotes | undefined;

  constructor(
    tableStats: readonly TableStats[],
    countProseVotes: () => ConventionVotes,
    { locale, language }: { locale?: string | undefined; language?: string | undefined },
  ) {
    this.explicitLocale = locale ? getLocaleConventions(locale) : {};
    this.#languageConventions = getLanguageConventions(language);
    this.isYearFirst = language === 'zh';
    this.hasGermanDebitMarkers = language === 'de';
    this.usesAccountingBrackets = tableStats.some(hasAccountingBrackets);
    this.#tableVotes = mergeVotes(tableStats.map(countTableVotes));
    this.#countProseVotes = countProseVotes;
    const columns = tableStats.flatMap((stats) => stats.columns);
    this.allowsSpaceGrouping =
      sumCounts(columns, 'spaceGroupedCount') * MIN_SAMPLE_SIZE >= sumCounts(columns, 'groupedCount');
    this.#ambiguousCounts = { '.': countAmbiguous(columns, '.'), ',': countAmbiguous(columns, ',') };
  }

  /** The usual decimal separator of the document's language. */
  get languageDecimal(): DecimalSeparator | undefined {
    return this.#languageConventions.decimal;
  }

  get decimal(): DecimalSeparator | undefined {
    return this.reliableDecimal ?? this.#getAllVotes().decimalVotes.getWinner(MIN_VOTE_COUNT);
  }

  get reliableDecimal(): DecimalSeparator | undefined {
    return (
      this.#tableVotes.reliableDecimalVotes.getWinner(MIN_DECISIVE_VOTE_COUNT) ??
      this.#getAllVotes().reliableDecimalVotes.getWinner(MIN_VOTE_COUNT)
    );
  }

  /**
   * Returns true if `separator` groups thousands in a document without evidence of decimals. Requires two of three
   * features: the language agrees; `column` has a currency or smaller integers; many numbers all have three digits
   * after `separator`.
   */
  isThousandsSeparator(separator: DecimalSeparator, column: ColumnStats): boolean {
    if (this.#getAllVotes().decimalVotes.total >= MIN_VOTE_COUNT) return false;
    const { ambiguousCount, smallIntegerCount } = this.#ambiguousCounts[separator];
    if (this.#languageConventions.decimal === getOtherSeparator(separator))
      return column.smallIntegerCount + column.priceCount > 0 || ambiguousCount >= MIN_SAMPLE_SIZE;
    if (!this.#languageConventions.decimal && column.dollarGroupedCount > 0) return true;
    return ambiguousCount >= MIN_SAMPLE_SIZE && smallIntegerCount >= MIN_SAMPLE_SIZE;
  }

  /**
   * Returns true if the language uses the other decimal separator, and the votes for `separator` are too few to
   * override it.
   */
  isContradictedByLanguage(separator: DecimalSeparator): boolean {
    return (
      this.#languageConventions.decimal === getOtherSeparator(separator) &&
      !this.#getAllVotes().decimalVotes.getWinner(STRONG_VOTE_WEIGHT)
    );
  }

  get order(): DateOrder | undefined {
    const decisiveOrder = this.#tableVotes.orderVotes.getWinner(MIN_DECISIVE_VOTE_COUNT);
    if (decisiveOrder) return decisiveOrder;
    const { orderVotes } = this.#getAllVotes();
    return orderVotes.total > 0 ? orderVotes.getWinner() : this.#languageConventions.order;
  }

  /**
   * Returns the order of dot-separated dates: day-first, unless the language has both orders and other dot-separated
   * dates show otherwise.
   */
  getDottedOrder(tableVotes?: ConventionVotes): DateOrder | undefined {
    if (this.#languageConventions.order) return this.#languageConventions.order;
    const { dottedOrderVotes } = tableVotes && tableVotes.dottedOrderVotes.total > 0 ? tableVotes : this.#getAllVotes();
    return dottedOrderVotes.total > 0 ? dottedOrderVotes.getWinner() : 'day-first';
  }

  /** Returns true if the first of `localVotes` that has votes, or else the document, favours the other separator. */
  contradictsExplicitDecimal(localVotes: readonly VoteCounter<DecimalSeparator>[] = []): boolean {
    const { decimal } = this.explicitLocale;
    if (!decimal) return false;
    const votes = localVotes.find(({ total }) => total > 0) ?? this.#getAllVotes().reliableDecimalVotes;
    return isOutvoted(decimal, votes, MIN_VOTE_COUNT);
  }

  /**
   * Returns the date order of the user's locale, unless the first of `localVotes` that has votes, or else the document,
   * favours the other order.
   */
  getExplicitOrders(localVotes: readonly VoteCounter<DateOrder>[] = []): Conventions {
    const { order } = this.explicitLocale;
    const confirmOrder = (key: 'orderVotes' | 'dottedOrderVotes'): DateOrder | undefined =>
      order && !isOutvoted(order, localVotes.find(({ total }) => total > 0) ?? this.#getAllVotes()[key], 1)
        ? order
        : undefined;
    return { order: confirmOrder('orderVotes'), dottedOrder: confirmOrder('dottedOrderVotes') };
  }

  /** Returns the conventions for values outside tables. */
  getConventions(): Conventions {
    const { decimal, order } = this.explicitLocale;
    return {
      decimal: this.contradictsExplicitDecimal() ? undefined : (decimal ?? this.decimal),
      ...(order ? this.getExplicitOrders() : { order: this.order, dottedOrder: this.getDottedOrder() }),
    };
  }

  #getAllVotes(): ConventionVotes {
    this.#allVotes ??= mergeVotes([this.#tableVotes, this.#countProseVotes()]);
    return this.#allVotes;
  }
}

/** Returns true if `choice` has no majority in `votes`, and at least `minVoteCount` votes are against it. */
function isOutvoted<Choice>(choice: Choice, votes: VoteCounter<Choice>, minVoteCount: number): boolean {
  return votes.total - votes.getVoteCount(choice) >= Math.max(minVoteCount, votes.getVoteCount(choice));
}

export function countTableVotes({ columns }: TableStats): ConventionVotes {
  const quantityColumns = columns.filter((column, index) => !isCodeColumn(column, index));
  return {
    decimalVotes: VoteCounter.merge(quantityColumns.map((column) => column.decimalVotes)),
    reliableDecimalVotes: VoteCounter.merge(
      quantityColumns.filter((column) => !canBeTimesOrLists(column)).map((column) => column.decimalVotes),
    ),
    orderVotes: VoteCounter.merge(
      columns.filter((column) => !startsWithYear(column)).map((column) => column.orderVotes),
    ),
    dottedOrderVotes: VoteCounter.merge(columns.filter(canContainShortDates).map((column) => column.dottedOrderVotes)),
  };
}

const sumCounts = (
  columns: readonly ColumnStats[],
  countKey: 'spaceGroupedCount' | 'groupedCount' | 'smallIntegerCount',
): number => columns.reduce((sum, column) => sum + column[countKey], 0);

function countAmbiguous(columns: readonly ColumnStats[], separator: DecimalSeparator): AmbiguousCounts {
  const ambiguousColumns = columns.filter((column) => column.ambiguousCounts[separator] > 0);
  return {
    ambiguousCount: ambiguousColumns.reduce((sum, column) => sum + column.ambiguousCounts[separator], 0),
    smallIntegerCount: sumCounts(ambiguousColumns, 'smallIntegerCount'),
  };
}

const mergeVotes = (voteSets: readonly ConventionVotes[]): ConventionVotes => ({
  decimalVotes: VoteCounter.merge(voteSets.map((votes) => votes.decimalVotes)),
  reliableDecimalVotes: VoteCounter.merge(voteSets.map((votes) => votes.reliableDecimalVotes)),
  orderVotes: VoteCounter.merge(voteSets.map((votes) => votes.orderVotes)),
  dottedOrderVotes: VoteCounter.merge(voteSets.map((votes) => votes.dottedOrderVotes)),
});
